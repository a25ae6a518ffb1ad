//! The examples do what they say.

use skulk_examples::{EXAMPLES, STARTERS};
use skulk_grading::testing::Suite;
use skulk_run::{Program, Run, check};

fn source(name: &str) -> &'static str {
    EXAMPLES.iter().find(|example| example.name == name).unwrap().source
}

/// The outcome, and the seconds that it took.
fn ending(source: &str, seed: u64) -> (String, u32) {
    let mut run = Run::new(&Program::compile(source).unwrap(), seed);
    run.run_until(9_000);
    (run.report().outcome, run.tick() / 30)
}

fn edited(name: &str, old: &str, new: &str) -> String {
    let (header, rest) = source(name).split_once("\n\n").unwrap();
    assert!(header.contains("Try it") && rest.matches(old).count() == 1, "{name}");
    rest.replace(old, new)
}

#[test]
fn each_world_passes_its_own_tests() {
    for example in EXAMPLES.iter().filter(|example| example.source.contains("\nlegend ")) {
        let suite = Suite::compile(example.source).unwrap();
        assert!(!suite.tests().is_empty(), "{}", example.name);
        for result in (0..suite.tests().len()).map(|test| suite.run(test)) {
            assert!(result.passed, "{}: {}: {}", example.name, result.name, result.message);
        }
    }
}

#[test]
fn a_try_it_turns_the_outcome() {
    for (name, old, new, usual, tried) in [
        ("troll", "sturdy = 4", "sturdy = 1", "goats_give_up", "clover_eaten"),
        ("ghosts", "pace = 1.5", "pace = 3", "cleared", "caught"),
        ("squad", "  flank(r)\n", "", "yard_cleared", "driven_off"),
    ] {
        assert_eq!(ending(source(name), 1).0, usual);
        assert_eq!(ending(&edited(name, old, new), 1).0, tried);
    }
}

#[test]
fn more_saws_save_the_village_a_third_of_its_time() {
    let (_, usual) = ending(source("village"), 1);
    let (outcome, tried) = ending(&edited("village", "..S..", "S.S.S"), 1);
    assert!(outcome == "street_built" && tried * 3 < usual * 2, "{tried} s against {usual} s");
}

#[test]
fn a_starter_is_short_and_runs_with_no_failure() {
    for starter in STARTERS {
        assert_eq!(check(starter.source), [], "{}", starter.name);
        assert_eq!(skulk_editor::formatting(starter.source), Ok(Vec::new()), "{}", starter.name);
        assert!(starter.source.lines().count() <= 12);
        assert_eq!(ending(starter.source, 1).1, 300);
    }
}
