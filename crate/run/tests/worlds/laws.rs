use super::*;

fn two_agents(rest: &str) -> String {
    format!(
        "type Pet = cat | dog  agent each Pet = htn idle  {IDLE}  shared fact n = 0  fact own = 0\n{rest}"
    )
}

fn n_after(laws: &str, ticks: u32) -> String {
    value(&after(&two_agents(laws), ticks), "cat", "n")
}

#[test]
fn every_first_applies_after_its_time() {
    assert_eq!(
        [60, 61, 120, 121].map(|ticks| n_after("every 2 seconds { set n += 1 }", ticks)),
        ["0", "1", "1", "2"]
    );
}

#[test]
fn a_law_applies_for_each_agent_only_if_it_mentions_an_agents_own_state() {
    let cases = [
        ("every 1 tick { set n += 1 }", "1"),
        ("every 1 tick when own == 0 { set n += 1 }", "2"),
        ("every 1 tick { set n += 1, own = 1 }", "2"),
        ("define fresh = own == 0  every 1 tick when fresh { set n += 1 }", "2"),
        ("every 1 tick when me == dog { set n += 1 }", "1"),
        (
            "agent bird = htn idle  shared fact age(Pet) = 0  every 1 tick { set age(me) += 1, n += 1 }",
            "2",
        ),
        ("every 1 tick for a: Pet, b: Pet when a != b { set n = 10 * n + 1 }", "11"),
    ];
    for (laws, wanted) in cases {
        assert_eq!(n_after(laws, 2), wanted, "{laws}");
    }
}

#[test]
fn whenever_applies_as_its_condition_turns_true() {
    let cases = [
        ("whenever true { set n += 1 }", "1"),
        ("whenever now % 1 < 0.5 { set n += 1 }", "3"),
        ("whenever now >= (if p == cat then 1 else 2) for p: Pet { set n += 1 }", "2"),
        ("whenever now >= 1 when now >= 2 { set n += 1 }", "0"),
        (
            "shared fact full = false  every 1 tick { set full }  whenever full { set not full, n += 1 }",
            "89",
        ),
    ];
    for (laws, wanted) in cases {
        assert_eq!(n_after(laws, 90), wanted, "{laws}");
    }
}

#[test]
fn laws_that_feed_each_other_get_one_turn_a_tick() {
    let laws = "shared fact on = false  whenever on { set not on, n += 1 }  whenever not on { set on, n += 1 }";
    assert_eq!([1, 2, 100].map(|ticks| n_after(laws, ticks)), ["1", "3", "199"]);
}

#[test]
fn laws_come_after_inputs_and_before_plans() {
    let source = format!("fact fire = false  sense fact alarm = false  whenever fire {{ set alarm }}  action flee {{}}  {IDLE}
        selector r {{ flee when alarm  idle }}  agent npc = htn r");
    let request = PlanRequest { set: vec!["fire=true".into()], ..PlanRequest::default() };
    assert_eq!(compile(&source).plan(&request).unwrap().steps, ["flee"]);
    assert_eq!(first_ending(&format!("{source}  every 5 ticks {{ set fire }}")), "6 abort");
    assert_eq!(first_ending(&format!("every 5 ticks {{ set fire }}  {source}")), "5 abort");
}

#[test]
fn laws_past_their_budget_end_the_run_and_change_nothing() {
    let objects = (0..200).map(|it| format!("o{it}")).collect::<Vec<_>>().join(" | ");
    let run = after(
        &two_agents(&format!(
            "type T = {objects}\nevery 3 ticks for a: T, b: T, c: T {{ set n += 1 }}"
        )),
        100,
    );
    assert_eq!(
        (run.outcome(), run.tick, &*value(&run, "cat", "n")),
        (Some("out_of_steps"), 4, "0")
    );
    assert_eq!(
        run.overflow(),
        Some(
            "the laws passed their limit of 1,002,000 steps on tick 3, at line 3: go through fewer objects"
        )
    );
}

#[test]
fn an_outcome_holds_for_any_agent_and_a_metric_is_their_mean() {
    let source = two_agents("every 1 second when me == dog { set own += 3 }  outcome late when now >= 9  outcome full when own >= 6
        metric mean_own = own  metric fed = own > 0  metric total = n + 5");
    let report = after(&source, 900).report();
    assert_eq!((&*report.outcome, report.ticks), ("full", 61));
    assert_eq!(
        ["mean_own", "fed", "total"].map(|name| report.metric(name).unwrap()),
        [3.0, 0.5, 5.0]
    );
    assert_eq!(first_ending(&source), "60 abort");
    assert_eq!(after(&two_agents("outcome late when now >= 2"), 900).tick, 60);
}

#[test]
fn an_agent_cannot_undo_an_outcome_that_a_law_has_brought_about() {
    let source =
        "fact hunger = 0  every 5 ticks { set hunger = 100 }  outcome starved when hunger == 100
        action eat { set hunger = 0 }  agent npc = htn eat";
    let run = after(source, 100);
    assert_eq!((run.outcome(), &*value(&run, "npc", "hunger")), (Some("starved"), "100"));
}

#[test]
fn to_a_law_a_claim_is_anyones() {
    let source = format!("type Seat = bench  shared fact n = 0  {IDLE}  claim(bench) sit {{ idle }}  agent npc = htn sit
        whenever claimed(bench) {{ set n += 1 }}");
    assert_eq!(value(&after(&source, 5), "npc", "n"), "1");
}

#[test]
fn laws_and_measures_work_in_the_forest() {
    let source =
        "world forest  shared fact n = 0  every 1 second when tile(1, 1) != none { set n += 1 }
        outcome enough when n == 2  metric appetite = hunger";
    let run = after(source, 900);
    assert_eq!((run.outcome(), run.tick), (Some("enough"), 61));
    assert!(run.metric("appetite").unwrap().is_finite());
}
