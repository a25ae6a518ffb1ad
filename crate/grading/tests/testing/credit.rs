//! Partial credit, and bounds on a network's size.

use skulk_grading::testing::{Suite, TestResult};

use crate::in_shop;

fn result(source: &str) -> TestResult {
    Suite::compile(source).unwrap_or_else(|why| panic!("{why:?}")).run(0)
}

fn of_ten(lines: &str) -> TestResult {
    result(&in_shop(lines).replace("\"it\"", "\"it\" points 10"))
}

#[test]
fn credit_earns_its_share_clamped() {
    for (lines, points) in [
        ("credit cash / 80", 2.5),
        ("credit cash", 10.0),
        ("credit -cash", 0.0),
        ("credit 1 / 0", 10.0),
        ("credit 0 / 0", 0.0),
        ("credit at == shop", 10.0),
        ("credit raining", 0.0),
        ("credit timeout / 2", 5.0),
        ("credit done(walk) / 2 after 1.5 seconds", 5.0),
        ("credit 0.2  credit 0.6", 4.0),
        ("credit 0.5  expect at == shop", 5.0),
        ("credit 0.5  expect at == home", 0.0),
        ("credit 1  plan == none", 0.0),
    ] {
        let result = of_ten(&format!("run for 5 seconds  {lines}"));
        assert_eq!((result.points, result.passed), (points, points == 10.0), "{lines}");
    }
}

const DIE: &str = "fact die = 0  action throw { when die == 0 do die = roll(1, 6) }
    agent npc = htn throw\n";

fn over_seeds(seeds: &str, share: &str) -> TestResult {
    result(&format!("{DIE}test \"it\" {{ run seeds {seeds} for 1 second  credit {share} }}"))
}

#[test]
fn each_run_is_clamped_before_the_mean() {
    let faces =
        Vec::from_iter((1..=8).map(|seed| over_seeds(&seed.to_string(), "die / 10").points * 10.0));
    let mean = |share: fn(f64) -> f64| faces.iter().map(|it| share(it.round())).sum::<f64>() / 8.0;
    let clamped = over_seeds("1..8", "(die - 2) / 2");
    assert_eq!(clamped.points, mean(|die| ((die - 2.0) / 2.0).clamp(0.0, 1.0)));
    assert!(0.0 < clamped.points && clamped.points < 1.0);
    assert_eq!(over_seeds("1..8", "mean(die) / 8").points, mean(|die| die / 8.0));

    let least = faces.iter().copied().fold(6.0, f64::min);
    let seed = faces.iter().position(|it| *it == least).map(|at| at as u32 + 1);
    for share in ["die / 6", "mean(die) / 6"] {
        assert_eq!(over_seeds("1..8", share).failure.unwrap().replay.unwrap().seed, seed);
    }
    let spoilt = over_seeds("1..8", &format!("if die == {least} then 0 / 0 else 1"));
    assert_eq!(spoilt.points, 0.0);
    assert!(spoilt.message.contains("is not a number"), "{}", spoilt.message);
}

#[test]
fn a_lost_share_is_explained() {
    let result = of_ten("run for 5 seconds  credit cash / 80  hint \"Save up.\"");
    assert_eq!(result.message, "`cash / 80` gives 25%, as `cash` is 20 (seed 1)");
    assert_eq!(result.hint.unwrap(), "Save up.");
}

#[test]
fn the_new_words_are_still_names() {
    let source = "fact credit = false  fact nodes = 7  fact statement = 1  fact poor = false
        action depth {}  agent npc = htn depth
        test \"it\" { given poor, credit  run for 1 tick  expect credit and nodes == 7 and depth == 1 }";
    assert!(result(source).passed);
}

#[test]
fn a_student_cannot_declare_a_small_size() {
    let exercise = "action a {}  agent npc = htn top  editable selector top {}
        test \"small\" { expect nodes <= 2 and depth <= 2 }";
    let exercise = skulk_grading::exercise::Exercise::new(exercise).unwrap();
    let points = |answer| exercise.grade(answer).points;
    assert_eq!(points("selector top { a }"), 1.0);
    assert_eq!(points("fact nodes = 0  define depth = 0  selector top { sequence { a a } }"), 0.0);
}

#[test]
fn nodes_and_depth_measure_the_agents_network() {
    for (brain, nodes, depth) in [
        ("agent npc = htn a", 1, 1),
        ("agent npc = htn top  selector top {}", 1, 1),
        ("agent npc = htn top  selector top { a when true  b }  sequence unused { a }", 4, 2),
        ("agent npc = htn top  selector top { deep  top }  sequence deep { selector { a } }", 6, 4),
        ("agent npc = tree top  selector top { inverter { a } }", 3, 3),
        ("agent npc = fsm top  machine top { state one { a  goto two } state two { b } }", 6, 3),
        ("agent npc = goap top  goals top { goal want false }", 4, 2),
    ] {
        let lines = format!("expect nodes == {nodes}  expect depth == {depth}");
        let result =
            result(&format!("action a {{}} action b {{}} {brain}\ntest \"it\" {{ {lines} }}"));
        assert!(result.passed, "{brain}: {}", result.message);
    }
    assert_eq!(of_ten("expect nodes <= 3").message, "expected `nodes <= 3`, but `nodes` is 6");
    assert!(of_ten("run seeds 1..2 for 1 tick  expect rate(timeout) == 1 and depth < 9").passed);
}

#[test]
fn a_long_chain_of_calls_has_a_depth() {
    let chain = String::from_iter((0..9_000).map(|n| format!("sequence t{n} {{ t{} }}\n", n + 1)));
    let source = format!(
        "{chain}action t9000 {{}} agent npc = htn t0 test \"it\" {{ expect depth == 9001 }}"
    );
    assert_eq!(result(&source).message, "");
}
