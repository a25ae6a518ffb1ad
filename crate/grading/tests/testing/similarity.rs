//! The report on submissions that are alike.

use skulk_grading::exercise::Exercise;

fn exercise() -> Exercise {
    let example = skulk_examples::EXAMPLES.iter().find(|it| it.name == "exercise").unwrap();
    Exercise::new(example.source).unwrap()
}

const ORIGINAL: &str = "fact rests = 0
selector infiltrate {
  sequence lie_low for spot: Cover when detected and rests < 3 by distance(spot) { go(spot) rest }
  go(out) for out: Exit
  sequence onward for way: Access when not explored(way) by distance(way) { opened(way) enter(way) }
}
selector opened(way: Access) {
  sequence when open(way) {}
  sequence for key: Button when opens(key, way) and not pressed(key) { go(key) press(key) }
}
action rest { while detected do wait(4) set rests += 1 }";

/// Every name and number is changed, the items are in another order, and it has padding.
const COPY: &str = "// All my own work.
action breathe {
  while detected
  do wait(5)
  set breaths += 1
}
selector padding { listen when health > 1 and health < 2  listen when health == 3  enter(a) for a: Access }
selector get_through(d: Access) {
  sequence fine when open(d) {
  }
  sequence button for b: Button when opens(b, d) and not pressed(b) { go(b); press(b) }
}
editable selector infiltrate {
  sequence for c: Cover when detected and breaths < 2 by distance(c) { go(c), breathe } // hide
  go(e) for e: Exit
  sequence explore for a: Access when not explored(a) by distance(a) { get_through(a) enter(a) }
}
fact breaths = 0";

const OTHER: &str = "selector infiltrate {
  go(k) for k: Medkit when health < 5
  go(x) for x: Exit
  enter(w) for w: Access when open(w) and not explored(w) by distance(w)
  sequence for b: Button when not pressed(b) by distance(b) { go(b) press(b) }
  listen
}";

fn pairs(submissions: &[&str]) -> Vec<[u32; 2]> {
    let found = exercise().similarity(&Vec::from_iter(submissions.iter().copied().map(Some)));
    found.pairs.iter().map(|pair| pair.indices).collect()
}

#[test]
fn a_disguised_copy_is_found_and_shown_in_the_same_order() {
    let exercise = exercise();
    let class = [Some(ORIGINAL), Some(OTHER), None, exercise.solution(), Some(COPY), Some("{")];
    let [pair] = &exercise.similarity(&class).pairs[..] else { panic!("not one pair") };
    assert_eq!((pair.indices, pair.score), ([0, 4], 1.0));
    let place = |word| pair.texts[1].find(word).unwrap();
    assert!(place("selector infiltrate") < place("selector get_through"));
    assert!(place("selector get_through") < place("action breathe"));
    assert!(!pair.texts[1].contains("padding"));
    assert_eq!(pairs(&[ORIGINAL, COPY]), [[0, 1]]);
}

#[test]
fn a_copy_with_a_branch_more_is_found_too() {
    let grown = COPY.replace("go(e) for", "go(m) for m: Medkit when health < 4\n  go(e) for");
    assert_eq!(pairs(&[ORIGINAL, OTHER, &grown]), [[0, 2]]);
}

#[test]
fn swapped_operands_and_fillers_hide_nothing() {
    let swapped = COPY
        .replace("detected and breaths < 2", "2 > breaths and detected and true")
        .replace("opens(b, d) and not pressed(b)", "not pressed(b) and opens(b, d)")
        .replace("when open(d)", "when true and open(d)");
    assert_eq!(exercise().similarity(&[Some(ORIGINAL), Some(&swapped)]).pairs[0].score, 1.0);
}

#[test]
fn an_answer_that_has_gone_round_is_listed_once() {
    let found = exercise().similarity(&[ORIGINAL, COPY, OTHER, COPY, COPY, ORIGINAL].map(Some));
    assert_eq!((found.pairs, found.crowds), (vec![], vec![vec![0, 1, 3, 4, 5]]));
}

#[test]
fn what_the_starter_or_the_task_forces_is_no_likeness() {
    let short = "selector infiltrate { go(way) for way: Exit  listen }";
    assert_eq!(pairs(&[short, short, OTHER]), [[0; 2]; 0]);
    let mut class = vec![OTHER; 12];
    class.extend([ORIGINAL, COPY]);
    assert_eq!(pairs(&class), [[12, 13]]);

    let given = format!(
        "world infiltration agent spy = htn infiltrate action listen {{}}
        action go(to: Thing) {{}} action press(b: Button) {{}} action enter(w: Access) {{}}
        {}",
        ORIGINAL.replace("selector", "editable selector")
    );
    let edited = given.replace("rests < 3", "rests < 4");
    let found = Exercise::new(&given).unwrap().similarity(&[Some(&edited), Some(&edited)]);
    assert_eq!(found.pairs, []);
}
