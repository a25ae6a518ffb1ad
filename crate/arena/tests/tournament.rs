//! A class's brains alone, and its spies against its guards.

use skulk_arena::Named;
use skulk_arena::tournament::{Match, Ranking, Terms, Tournament};
use skulk_run::{Program, Run};

const DUEL: &str = r#"world infiltration
rules { map_known = true  aim_time = 0.1  spy_speed = 1 }
agent spy = htn sneak
agent guard = htn watch
editable selector sneak { idle }
editable selector watch { idle }
editable action helper {}
action idle { do wait(1) }
level """
  #####
  #@.>#
  #####
"""
test "plans" { plan != none }
hidden test "a hall" {
  level """
    ################
    #@...........>.#
    #1............1#
    ################
  """
  expect escaped
}
"#;

/// Both have a `go` and a `helper`, and one takes the name of a sense that the other reads.
const SHARP: &str = "selector sneak { helper }
action helper { do move_to(exit) }
selector watch { go when intruder != none  look }
action go { do shoot(intruder) }
action look { do turn(180) }";
const SLEEPY: &str = "fact intruder = 0
selector sneak { go when intruder == 0 }
action go { do move_to(exit) }
selector watch { helper }
action helper { do wait(9) }";
const STILL: &str = "selector sneak { idle  idle }";

fn class(answers: &[(&str, &str)]) -> Vec<Named> {
    answers.iter().map(|it| Named { name: it.0.into(), text: it.1.into() }).collect()
}

fn held(source: &str, answers: &[(&str, &str)], terms: Terms) -> (Tournament, Vec<Match>) {
    let tournament = Tournament::new(source, &class(answers), &terms).unwrap();
    let matches = (0..tournament.lineup().pairings).flat_map(|at| tournament.play(at)).collect();
    (tournament, matches)
}

fn short() -> Terms {
    Terms { seconds: 20.0, ..Terms::default() }
}

fn places(ranking: &Ranking) -> Vec<(u32, &str, f64)> {
    ranking.places.iter().map(|it| (it.rank, &*it.name, it.figures[0].unwrap().mean)).collect()
}

#[test]
fn each_spy_meets_each_guard_with_its_own_names() {
    let answers = [
        ("sharp", SHARP),
        ("sleepy", SLEEPY),
        ("still", STILL),
        ("broken", "selector sneak { x }"),
    ];
    let (tournament, mut matches) = held(DUEL, &answers, short());
    let lineup = tournament.lineup();
    assert_eq!(lineup.sides, [vec!["sharp", "sleepy", "still"], vec!["sharp", "sleepy"]]);
    assert_eq!((&*lineup.left_out[0].name, &*lineup.levels[0]), ("broken", "a hall"));
    assert_eq!(matches.len(), 3 * 2 * 5);

    let rankings = tournament.rankings(&matches);
    assert_eq!(places(&rankings[0]), [(1, "sharp", 0.5), (1, "sleepy", 0.5), (3, "still", 0.0)]);
    assert_eq!(places(&rankings[1]), [(1, "sharp", 0.0), (2, "sleepy", 2.0 / 3.0)]);
    matches.reverse();
    assert_eq!(tournament.rankings(&matches), rankings);

    for played in matches.iter().step_by(5) {
        let link = tournament.replay(played).unwrap();
        assert!(!link.source.contains("test"));
        let mut run = Run::new(&Program::compile(&link.source).unwrap(), link.seed.unwrap().into());
        run.run_until(played.ticks);
        assert_eq!(run.report().checksum, played.checksum);
    }
}

#[test]
fn a_search_takes_up_only_its_own_sides_actions() {
    let exercise = DUEL
        .replace("spy = htn", "spy = goap")
        .replace("editable selector sneak { idle }", "editable goals sneak {}");
    let planner = "fact out = false  goals sneak { goal want out }
        action leave { do move_to(exit) predict out  cost 5 }";
    let tempter = "selector watch { nap }  action nap { do wait(9)  cost 0 }";
    let (tournament, matches) = held(&exercise, &[("a", planner), ("b", tempter)], short());
    assert!(matches[..5].iter().all(|it| it.outcome == "escaped"), "{matches:?}");
    let source = tournament.replay(&matches[0]).unwrap().source;
    assert!(source.lines().any(|line| line.contains("using") && !line.contains("nap")), "{source}");
}

#[test]
fn a_side_that_never_stops_thinking_forfeits() {
    let hog = "fact n = 0  action more { set n += 1 }  action twice { set n = n * 2 + 1 }
        selector watch { sequence { grow  idle when n < 0 } }
        selector grow { sequence when n < 1e12 { selector { more twice } grow }  sequence when now > 0 {} }";
    let terms = Terms { seeds: Some("1".into()), ..short() };
    let (tournament, matches) = held(DUEL, &[("still", STILL), ("hog", hog)], terms);
    assert_eq!((matches[0].forfeit, matches[0].values[0]), (Some(1), Some(1.0)));
    assert_eq!(tournament.rankings(&matches)[1].places[0].forfeits, 1);
}

#[test]
fn steps_that_are_spent_while_acting_count_too() {
    let objects = Vec::from_iter((0..90).map(|n| format!("o{n}"))).join(" | ");
    let burner = format!(
        "type N = {objects}  fact z = 0  selector watch {{ x }}
        action x {{ do wait(0.01 * count(a: N, count(b: N, count(c: N, z >= 0 and a != b) < 0) > 0)) }}"
    );
    let (_, matches) = held(DUEL, &[("still", STILL), ("burner", &burner)], short());
    assert_eq!(Vec::from_iter(matches.iter().map(|it| it.forfeit)), [Some(1); 5]);
    assert_eq!(matches[4].ticks, 0, "after two forfeits, the rest are not played");
}

#[test]
fn a_side_that_is_too_large_or_broken_is_left_out_alone() {
    let padded = format!(
        "selector sneak {{ idle idle }}\nselector watch {{\n{}idle idle }}",
        "// padding\n".repeat(60_000)
    );
    let typo = SHARP.replace("turn(180)", "trun(180)");
    let (tournament, _) =
        held(DUEL, &[("padded", &padded), ("typo", &typo), ("sharp", SHARP)], short());
    let lineup = tournament.lineup();
    assert_eq!(lineup.sides, [vec!["padded", "typo", "sharp"], vec!["sharp"]]);
    assert!(lineup.left_out.iter().all(|it| it.text.starts_with("on one side only")));
}

#[test]
fn brains_alone_are_ranked_on_seeds_that_the_handout_does_not_give() {
    let solo = DUEL.replace("editable selector watch", "selector watch");
    let (tournament, matches) = held(&solo, &[("still", STILL), ("=walker", SLEEPY)], short());
    let rankings = tournament.rankings(&matches);
    assert_eq!(places(&rankings[0]), [(1, "=walker", 1.0), (2, "still", 0.0)]);
    assert!((rankings[0].places[0].figures[0].unwrap().low - 0.8389).abs() < 1e-4);
    assert!(tournament.to_csv(&rankings).contains("\nbrains,1,'=walker,20,0,1,"));

    let seeds = |source: &str| {
        Tournament::new(source, &class(&[("a", STILL)]), &short()).unwrap().lineup().seeds.clone()
    };
    assert_eq!(seeds(&solo), seeds(&solo.replace('\n', "\r\n")));
    assert_ne!(seeds(&solo), seeds(&skulk_grading::exercise::handout(&solo).unwrap()));
}

#[test]
fn guards_alone_want_the_spy_caught() {
    let source =
        DUEL.replace("editable selector sneak { idle }", "action sneak { do move_to(exit) }");
    let (tournament, matches) = held(&source, &[("sleepy", SLEEPY), ("sharp", SHARP)], short());
    assert_eq!(places(&tournament.rankings(&matches)[0]), [(1, "sharp", 0.0), (2, "sleepy", 1.0)]);
}

#[test]
fn what_cannot_be_played_says_why() {
    let why = |source: &str, terms| {
        Tournament::new(source, &class(&[("a", SHARP)]), &terms).err().unwrap().message
    };
    let shared = DUEL.replace("guard = htn watch", "guard = htn sneak");
    assert_eq!(
        why(&shared, short()),
        "`sneak` is editable, and both sides use it: give each its own"
    );
    assert!(
        why(DUEL, Terms { score: Some("fun".into()), ..short() })
            .starts_with("`fun` is not one of")
    );
    assert!(why(DUEL, Terms { versus: Some("cat".into()), ..short() }).contains("`agent cat = …`"));
    assert!(why(DUEL, Terms { seeds: Some("1..2000000".into()), ..short() }).contains("limit"));
}
