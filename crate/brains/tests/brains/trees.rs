use crate::{compile, story};

fn tree(body: &str, ticks: u32, inputs: &[(u32, &str)]) -> String {
    story(&format!("sequence root {{ {body} }} agent npc = tree root"), ticks, inputs)
}

#[test]
fn a_sequence_runs_its_steps_in_turn_and_the_root_starts_again() {
    assert_eq!(tree("a(2) b(1)", 5, &[]), "0 a(2), 2 b(1), 3 a(2)");
}

#[test]
fn a_tree_does_not_look_ahead() {
    assert_eq!(tree("selector { sequence { a(1) condition x } b(2) }", 3, &[]), "0 a(1), 1 b(2)");
}

#[test]
fn a_guard_aborts_a_lower_branch_on_the_tick_that_it_turns_true() {
    let body = "selector { sequence { condition x  a(2) } sequence { b(1) c(9) } }";
    let told = tree(body, 8, &[(3, "x=true"), (4, "x=false")]);
    assert_eq!(told, "0 b(1), 1 c(9), 3 -c(9), 3 a(2), 5 b(1), 6 c(9)");
}

#[test]
fn a_child_whose_step_failed_interrupts_only_once_it_turns_ready_anew() {
    let told = tree("selector { flop when not x  a(9) }", 7, &[(3, "x=true"), (5, "x=false")]);
    assert_eq!(told, "0 flop, 1 a(9), 5 -a(9), 5 flop, 6 a(9)");
}

#[test]
fn a_false_while_aborts_and_fails() {
    assert_eq!(
        tree("selector { a(9) while not x  b(9) }", 4, &[(2, "x=true")]),
        "0 a(9), 2 -a(9), 2 b(9)"
    );
    assert_eq!(tree("a(3) when not x", 6, &[(1, "x=true")]), "0 a(3), 3 no_plan");
}

#[test]
fn a_failed_binding_gives_way_to_the_next_that_still_passes() {
    let source = "action try(t: T) { do fail() }
        sequence root for t: T when not (x and t == q) { try(t) }  agent npc = tree root";
    assert_eq!(story(source, 2, &[(1, "x=true")]), "0 try(p), 1 try(r)");
}

#[test]
fn a_higher_score_takes_over() {
    let told =
        tree("utility selector { a(9) score 1  b(9) score n }", 6, &[(2, "n=1"), (4, "n=2")]);
    assert_eq!(told, "0 a(9), 4 -a(9), 4 b(9)");
}

#[test]
fn a_random_selector_tries_every_child_and_is_never_interrupted() {
    let told = tree("random selector { a(2) b(2) flop }", 200, &[]);
    assert!(["a(2)", "b(2)", "flop"].iter().all(|step| told.contains(step)), "{told}");
    assert!(!told.contains('-') && !told.contains("no_plan"), "{told}");
}

#[test]
fn a_parallel_waits_for_all_and_halts_the_rest_when_one_fails() {
    assert_eq!(tree("parallel { a(1) b(3) } c(9)", 5, &[]), "0 a(1), 0 b(3), 3 c(9)");
    let told = tree("selector { parallel { a(9) sequence { b(1) flop } } c(9) }", 4, &[]);
    assert_eq!(told, "0 a(9), 0 b(1), 1 flop, 2 -a(9), 2 c(9)");
    assert_eq!(
        tree("parallel any { a(9) flop b(2) } c(9)", 4, &[]),
        "0 a(9), 0 flop, 0 b(2), 2 -a(9), 2 c(9)"
    );
}

#[test]
fn a_body_runs_one_operator_at_a_time() {
    let source = "world infiltration  level \"\"\"\n@...\n...>\n\"\"\"  action go(to: point) { do move_to(to) }
        parallel both { go(tile(1, 0)) go(tile(2, 0)) a(1) }  agent spy = tree both";
    assert_eq!(story(source, 8, &[]), "0 go((1.5, 0.5)), 0 a(1), 5 go((2.5, 0.5))");
}

#[test]
fn decorators_change_the_result() {
    assert_eq!(tree("inverter { flop } succeeder { flop } a(9)", 4, &[]), "0 flop, 1 flop, 2 a(9)");
    assert_eq!(tree("selector { inverter { a(1) } b(9) }", 3, &[]), "0 a(1), 1 b(9)");
    assert_eq!(
        tree("repeater(2) { flop } repeater(0) { b(1) } a(9)", 4, &[]),
        "0 flop, 1 flop, 2 a(9)"
    );
    assert_eq!(
        tree("repeat_until_fail { condition n < 2  count } a(9)", 4, &[]),
        "0 count, 1 count, 2 a(9)"
    );
}

#[test]
fn a_cooldown_starts_when_its_steps_end_and_its_end_interrupts() {
    let told =
        tree("selector { cooldown(5 / 30) { condition x  a(2) } b(20) }", 11, &[(1, "x=true")]);
    assert_eq!(told, "0 b(20), 1 -b(20), 1 a(2), 3 b(20), 8 -b(20), 8 a(2), 10 b(20)");
}

#[test]
fn a_timeout_aborts_only_what_takes_longer() {
    let told = tree(
        "selector { timeout(0.1) { a(3) } d(1) } selector { timeout(0.1) { b(4) } c(9) }",
        8,
        &[],
    );
    assert_eq!(told, "0 a(3), 3 b(4), 6 -b(4), 6 c(9)");
}

#[test]
fn an_aborted_subtree_is_halted_once_and_starts_clean() {
    let body =
        "selector { d(1) when x  timeout(0.2) { repeater(2) { parallel { a(2) b(2) } } c(9) } }";
    let told = tree(body, 9, &[(3, "x=true"), (4, "x=false")]);
    let again = "4 a(2), 4 b(2), 6 a(2), 6 b(2), 8 c(9)";
    assert_eq!(told, format!("0 a(2), 0 b(2), 2 a(2), 2 b(2), 3 -a(2), 3 -b(2), 3 d(1), {again}"));
}

#[test]
fn a_tick_does_bounded_work_whatever_loops() {
    assert_eq!(tree("repeater { repeat_until_fail { condition true } }", 1_000, &[]), "");
    assert_eq!(tree("selector { root a(9) }", 5, &[]), "0 a(9)");
    let endless = |task: &str| story(&format!("{task} agent npc = tree deep(0)"), 3, &[]);
    assert_eq!(endless("sequence deep(k: number) { deep(k + 1) }"), "0 no_plan");
    assert_eq!(endless("parallel deep(k: number) { deep(k + 1) deep(k + 1) }"), "0 no_plan");
    let both_children = "0 unfinished, 0 unfinished";
    assert_eq!(endless("selector deep(k: number) { deep(k + 1) deep(k + 1) }"), both_children);
}

#[test]
fn the_careful_spys_network_gets_out_as_a_tree() {
    let source = skulk_examples::CAREFUL_SPY.source.replace("= htn ", "= tree ");
    let mut run = skulk_run::Run::new(&compile(&source), 1);
    run.run_until(9_000);
    assert_eq!(run.report().outcome, "escaped");
}
