//! What a run's brains spent, in search and in time.

use skulk_examples::CAREFUL_SPY;
use skulk_run::{Program, Run};

fn run(source: &str, ticks: u32) -> Run {
    let mut run = Run::new(&Program::compile(source).unwrap(), 1);
    run.run_until(ticks);
    run
}

#[test]
fn effort_counts_the_leads_decisions_and_their_search() {
    let source = |dead_ends| {
        let dead_ends = "no ".repeat(dead_ends);
        format!(
            "fact f = false  action no {{ when f }}  action sit {{ do wait(1) }}
            selector root {{ {dead_ends} sit }}  agent npc = htn root"
        )
    };
    let [short, long] = [1, 11].map(|dead_ends| run(&source(dead_ends), 30).effort());
    assert_eq!((short.decisions, long.decisions), (30, 30));
    assert!(long.search_steps >= short.search_steps + 10, "{short:?} {long:?}");
    assert!((11..=long.search_steps).contains(&long.peak_steps), "{long:?}");

    // The guards decide too.
    assert_eq!(run(CAREFUL_SPY.source, 50).effort().decisions, 50);
}

#[test]
fn a_copy_of_a_run_goes_on_counting() {
    let mut copy = run(CAREFUL_SPY.source, 40).clone();
    copy.run_until(200);
    assert_eq!(copy.effort(), run(CAREFUL_SPY.source, 200).effort());
}

#[test]
fn wasted_seconds_are_those_of_the_actions_that_failed() {
    let source = "action sit { do wait(1) }  action trip { do fail }
        sequence root { sit  trip }  agent npc = htn root";
    let report = run(source, 93).report();
    assert_eq!(report.metric("failed_actions"), Some(3.0));
    assert_eq!(report.metric("wasted_seconds"), Some(0.1));
}

#[test]
fn a_search_that_ran_out_is_not_made_again_until_what_it_read_changes() {
    let source = "fact lost = true  action rest { do wait(99) }  agent npc = htn root
        sequence deeper(n: number) { deeper(n + 1) }
        selector root { deeper(0) when lost  rest when not lost }";
    let mut run = run(source, 0);
    run.record_events();
    run.run_until(100);
    assert_eq!(Vec::from_iter(run.take_events().iter().map(|it| it.event)), ["unfinished"]);
    assert_eq!(run.effort().search_steps, run.effort().peak_steps);
    run.set("lost=false").unwrap();
    run.run_until(101);
    assert_eq!(run.take_events()[0].event, "plan");
}

/// A line of stops, which `npc` walks from end to end.
fn route(stops: usize, brain: &str) -> String {
    let names = Vec::from_iter((0..stops).map(|index| format!("s{index}")));
    let pairs = Vec::from_iter(names.windows(2).map(|pair| format!("({})", pair.join(", "))));
    format!(
        "type Stop = {}  fact at: Stop = s0  fact end: Stop = s{}  relation seen(Stop)
        relation near(Stop, Stop) = {}
        action walk(to: Stop) {{ when near(at, to) or near(to, at)  set at = to }}  {brain}",
        names.join(" | "),
        stops - 1,
        pairs.join(", ")
    )
}

#[test]
fn a_route_costs_steps_in_proportion_to_its_length() {
    let go = |guard: &str| {
        format!(
            "action mark {{ set seen(at) }}  agent npc = htn go
            selector go {{ sequence when at == end {{}}  sequence for next: Stop when {guard} {{ mark  walk(next)  go }} }}"
        )
    };
    for brain in [
        go("near(at, next)"),
        go("not seen(next) and (near(next, at) or near(at, next))"),
        go("near(at, next) and (next == end or exists(on: Stop, near(next, on)))"),
        "goals g { goal want at == end }  agent npc = goap g".into(),
        "sequence go for next: Stop when near(at, next) { walk(next) }  agent npc = tree go".into(),
    ] {
        let run = run(&route(2_000, &brain), 1_999);
        assert_eq!(run.overruns().next(), None, "{brain}");
        assert!(run.effort().search_steps < 40 * 2_000, "{brain}: {:?}", run.effort());
        assert!(run.report().metric("plans") > Some(0.0), "{brain}");
    }
}

#[test]
fn a_prediction_that_never_comes_true_does_not_make_a_long_plan_quadratic() {
    let source = "fact n = 0  fact seen = 0  action step { set n += 1  predict seen += 1 }
        selector all { sequence when n >= 10000 {}  sequence { step  all } }  agent npc = htn all";
    let run = run(source, 10_000);
    assert_eq!(run.report().metric("plans"), Some(1.0));
    assert!(run.effort().search_steps < 60 * 10_000, "{:?}", run.effort());
}

const GREEDY: &str = "fact n = 0  action count(a: number, b: number) { set n += 1 }
    selector all { sequence when n >= 100000 {}  sequence { count(n, n)  all } }";

#[test]
fn a_run_that_holds_too_much_ends_with_the_reason() {
    let agents = |count| String::from_iter((0..count).map(|it| format!(" agent a{it} = htn all")));
    assert_eq!(run(&format!("{GREEDY}{}", agents(10)), 3).report().outcome, "timeout");
    let mut run = run(&format!("{GREEDY}{}", agents(1_000)), 0);
    run.record_events();
    run.run_until(3);
    assert_eq!((&*run.report().outcome, run.tick()), ("out_of_memory", 1));
    let reason = run.overflow().unwrap();
    assert!(reason.contains("over 384 MiB") && reason.contains("`a0` holds the most"), "{reason}");
    assert!(reason.contains("a plan of 100,000 steps"), "{reason}");
    assert!(run.take_events().len() < 25);
}
