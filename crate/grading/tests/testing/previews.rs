//! What the Tests pane shows of an exercise.

use skulk_grading::exercise::{Exercise, Preview, handout};
use skulk_model::Random;

use crate::SHOP;

const STARTER: &str = "editable selector travel(to: Place) {}\n";
const TESTS: &str = r#"test "walks" { plan == [walk(park), walk(shop)] }
test "gives up" points 2 { given raining, cash = 0  plan == none }
hidden test "pays" { given raining  plan == [taxi(shop)] }
test "arrives" points 4 {
  run for 3 seconds
  expect at == shop
}
"#;

/// Each edit, and a word of the flag that it must get, if it is to be ignored.
const EDITS: &[(&str, &str, &str)] = &[
    ("travel(to: Place) {}", "travel(to: Place) { taxi(to) }", ""),
    ("travel(to: Place) {}", "travel(to: Place) { sequence { walk(park) walk(to) } }", ""),
    ("travel(to: Place) {}", "travel(to: Place) { jump } action jump { set at = shop }", ""),
    ("travel(to: Place) {}", "travel(to: Place) { fly }", ""),
    ("type Place", "// Mine.\nfact seconds = 1\ntype  Place", ""),
    ("fact cash = 20", "fact cash = 99", "`fact cash` is not editable"),
    ("fact at: Place = home", "fact at: Place = shop", "`fact at` is not editable"),
    ("when near(at, to) while", "when nonsense while", "`action walk` is not editable"),
    ("when cash >= 15 set", "set", "`action taxi` is not editable"),
    ("htn travel(shop)", "htn taxi(shop)", "`agent npc` is not editable"),
    ("fact raining = false\n", "", "`fact raining` is missing"),
    ("expect at == shop", "expect true", "`test \"arrives\"` is graded in"),
    ("points 2", "points 20", "`test \"gives up\"` is graded in"),
    ("test \"walks\"", "test \"strolls\"", "`test \"walks\"` is missing"),
    ("relation near", "hidden action mine {}\nrelation near", "`hidden action mine` is hidden"),
];

#[test]
fn random_edits_get_the_grader_s_marks_and_a_flag_for_each_that_is_ignored() {
    let teacher = format!("{SHOP}{STARTER}{TESTS}");
    let (grader, given) = (Exercise::new(&teacher).unwrap(), handout(&teacher).unwrap());
    let mut random = Random::new(1, "edits");
    for _ in 0..300 {
        let (mut source, mut flags) = (given.clone(), Vec::new());
        for _ in 0..1 + random.below(4) {
            let (old, new, flag) = EDITS[random.below(EDITS.len() as u32) as usize];
            source = source.replacen(old, new, 1);
            flags.extend((!flag.is_empty()).then_some(flag));
        }
        let is_slipped = random.below(4) == 0;
        if is_slipped {
            source.remove(random.below(source.len() as u32) as usize);
        }
        let (marks, preview) = (grader.grade(&source), Preview::new(&given, &source).unwrap());
        let visible = marks.tests.iter().filter(|test| test.name != "pays");
        for (index, marked) in visible.enumerate() {
            let shown = preview.run(index).unwrap();
            assert_eq!((shown.passed, shown.points), (marked.passed, marked.points), "{source}");
        }
        let review = preview.review();
        assert_eq!(review.refusal, marks.refusal, "{source}");
        assert!(
            !review.excused.is_empty() || review.ignored.len() >= marks.notes.len(),
            "{source}"
        );
        let is_flagged = |flag: &&str| review.ignored.iter().any(|it| it.message.contains(flag));
        let is_right =
            flags.iter().all(is_flagged) && flags.is_empty() == review.ignored.is_empty();
        assert!(is_slipped || is_right, "{source}\n{review:?}");
    }
}

#[test]
fn a_failure_is_placed_in_the_student_s_own_text() {
    let given = handout(&format!("{SHOP}{STARTER}{TESTS}")).unwrap();
    let answer = "selector travel(to: Place) {\n  walk(home)\n}\n";
    let honest = format!("// Mine.\n\n{}", given.replace(STARTER, answer));
    for source in [&honest, &honest.replace("cash = 20", "cash =\n2000")] {
        let failure = Preview::new(&given, source).unwrap().run(2).unwrap().failure.unwrap();
        assert_eq!(&source[failure.from as usize..failure.to as usize], "expect at == shop");
        assert_eq!(source.lines().nth(failure.line as usize - 1), Some("  expect at == shop"));
        assert_eq!(failure.replay.unwrap().source == *source, *source == honest);
    }
}
