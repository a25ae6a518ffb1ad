//! What a run's brains spent, in search and in time.

use skulk_session::{EXAMPLES, Program, Run};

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
    assert_eq!(run(EXAMPLES[0].source, 50).effort().decisions, 50);
}

#[test]
fn a_copy_of_a_run_goes_on_counting() {
    let mut copy = run(EXAMPLES[0].source, 40).clone();
    copy.run_until(200);
    assert_eq!(copy.effort(), run(EXAMPLES[0].source, 200).effort());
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
fn a_search_that_would_run_out_again_is_charged_for_until_what_it_read_changes() {
    let source = "fact lost = true  action rest { do wait(99) }  agent npc = htn root
        sequence deeper(n: number) { deeper(n + 1) }  selector root { deeper(0) when lost  rest }";
    let mut run = run(source, 0);
    run.record_events();
    run.run_until(100);
    let searches = run.take_events().iter().filter(|event| event.event == "unfinished").count();
    assert!(searches > 1);
    assert_eq!(run.effort().search_steps, searches as u64 * run.effort().peak_steps);
    run.set("lost=false").unwrap();
    run.run_until(1_000);
    assert_eq!(run.take_events()[0].event, "plan");
}
