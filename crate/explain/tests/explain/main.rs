//! The debugger's answers.

mod definitions;
mod nodes;
mod own_worlds;
mod reactive;
mod searches;
mod sharing;
mod takeovers;
mod waiting;

use skulk_examples::EXAMPLES;
use skulk_explain::{Explanation, MoveKind, Node, Status, plan};
use skulk_run::{InputKind, PlanRequest, PlanResult, Program};
use skulk_session::Session;

/// The session at `tick`, after each `(tick, assignment)` on the way.
fn session(source: &str, sets: &[(u32, &str)], tick: u32) -> Session {
    let mut session = Session::new(1);
    session.load(source);
    for (at, set) in sets {
        session.seek(*at);
        session.perform(InputKind::Set(set.to_string())).unwrap();
    }
    session.seek(tick);
    session
}

fn explain(source: &str, sets: &[(u32, &str)], tick: u32) -> Explanation {
    session(source, sets, tick).explain(true).unwrap()
}

fn case(name: &str) -> String {
    std::fs::read_to_string(format!(
        "{}/../run/tests/cases/{name}.skulk",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

fn node<'a>(explanation: &'a Explanation, label: &str) -> &'a Node {
    explanation
        .nodes
        .iter()
        .find(|node| node.label == label)
        .unwrap_or_else(|| panic!("{explanation}"))
}

#[track_caller]
fn says(lines: &[String], part: &str) {
    assert!(lines.iter().any(|line| line.contains(part)), "{lines:#?}");
}

#[test]
fn a_branch_that_is_written_later_says_so_only_when_asked() {
    let source = "fact health = 9\naction heal {}\naction walk { do wait(9) }\n\
                  selector root { walk when true or false\n  heal when health < 5 }\nagent npc = htn root";
    let hurt = explain(source, &[(3, "health=2")], 8);
    assert_eq!((node(&hurt, "heal").status, &hurt.findings[..]), (Status::Possible, &[][..]));
    says(&node(&hurt, "heal").why, "but `walk` is written before it");
    let well = explain(source, &[(3, "health=7")], 8);
    assert_eq!(well.findings, []);
    says(
        &node(&well, "heal").why,
        "`health < 5` is false, as `health` is 7. `health` got this value on tick 3, when you changed it.",
    );
}

#[test]
fn no_kind_of_brain_gets_unasked_advice_on_its_order() {
    let parts = "fact seen = true  fact fed = false  fact won = false
        action attack { do wait(9)  set won }  action patrol { when not fed  do wait(9)  set fed }";
    for brain in [
        "selector root { attack when seen  patrol }  agent npc = htn root",
        "selector root { attack when seen  patrol }  agent npc = tree root",
        "goals root { goal win want won  goal feed when seen want fed }  agent npc = goap root",
        "machine root { goto a when seen  goto b when not fed  state a { attack }  state b { patrol } }
         agent npc = fsm root",
    ] {
        let explanation = explain(&format!("{parts}\n{brain}"), &[], 3);
        assert_eq!(explanation.findings, [], "{brain}");
        says(&Vec::from_iter(explanation.nodes.into_iter().flat_map(|it| it.why)), "move it up");
    }
}

#[test]
fn a_step_that_fails_on_an_earlier_one_names_it() {
    let source = "fact cash = 20\naction buy { set cash -= 15 }\naction taxi { when cash >= 10 }\n\
                  sequence root { buy  taxi }\nagent npc = htn root";
    let explanation = explain(source, &[], 5);
    assert_eq!(explanation.result, PlanResult::NoPlan);
    let expected = "`taxi` on line 4 is a dead end: `cash >= 10` is false, as `cash` is 5. \
                    The earlier step `buy` makes `cash` 5.";
    assert_eq!(explanation.findings[0].text, expected);
    let buy = node(&explanation, "buy");
    assert_eq!((buy.status, buy.cause), (Status::Abandoned, Some(explanation.findings[0].node)));
}

#[test]
fn a_fact_is_traced_to_the_step_that_really_set_it() {
    let explanation = explain(&case("run/remembers-a-failure"), &[], 4);
    says(
        &node(&explanation, "force_door").why,
        "`tries` got this value on tick 2, when `force_door` failed.",
    );
    says(&explanation.dropped, "`force_door` failed on tick 1: it does `fail()`.");
}

#[test]
fn each_way_of_losing_a_plan_is_told_apart() {
    for (name, set, tick, part) in [
        (
            "doomed-plan",
            (3, "bridge_up=false"),
            4,
            "It broke on tick 3, as `cross` could no longer work: `bridge_up` is false.",
        ),
        (
            "while-interrupts",
            (2, "seen=false"),
            2,
            "the `while` around it does not hold: `seen` is false",
        ),
        (
            "outranks",
            (4, "enemy=true"),
            6,
            "Without the news it had none, because `enemy` was false.",
        ),
        ("score-overtakes", (4, "hunger=6"), 4, "raising the score of `eat` above that of `work`"),
        ("resume-after-pause", (1, "guarded=true"), 3, "ran up to its `pause`"),
        ("wakes-up", (10, "locked=false"), 10, "changed on tick 10"),
        ("outranks", (1, "noise=1"), 30, "`idle` had succeeded"),
    ] {
        says(&explain(&case(&format!("run/{name}")), &[set], tick).dropped, part);
    }
}

#[test]
fn a_kept_plan_says_why() {
    says(
        &explain(&case("run/when-is-for-choosing"), &[(2, "seen=false")], 4).kept,
        "write `while`",
    );
    let own = explain(&case("run/own-effects-do-not-interrupt"), &[], 1);
    says(&own.kept, "only news interrupts");
    says(&node(&own, "fire").why, "the agent's own actions");
}

#[test]
fn each_step_has_the_state_that_it_predicts() {
    let explanation = explain(&case("plan/effects-in-order"), &[], 0);
    let state = |label| {
        node(&explanation, label)
            .state
            .iter()
            .map(|p| format!("{}={} {}", p.name, p.value, p.fresh))
            .collect::<Vec<_>>()
    };
    assert_eq!(state("double"), ["a=6 true", "b=7 true"]);
    assert_eq!(state("show(7)"), ["a=6 false", "b=7 false"]);
}

#[test]
fn the_moves_include_the_backtracking() {
    use MoveKind::*;
    let moves = explain(&case("plan/finished-sibling"), &[], 0).moves;
    let kinds: Vec<_> = moves.iter().map(|m| (m.kind, m.standing)).collect();
    assert_eq!(
        kinds,
        [(Enter, 1), (Enter, 2), (Add, 3), (Reject, 3), (Backtrack, 2), (Add, 3), (Add, 4)]
    );
}

#[test]
fn a_huge_search_gives_a_bounded_summary() {
    let request = PlanRequest::default();
    let report =
        plan(&Program::compile(&case("plan/too-many-branches")).unwrap(), &request).unwrap();
    let explanation = report.explanation;
    says(&explanation.summary, "Entered most: `fork`");
    assert!(explanation.move_count > 1_000_000 && explanation.moves.len() <= 1_500);
    assert!(explanation.to_string().lines().count() < 200);
}

#[test]
fn explaining_changes_no_plan() {
    for entry in
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../run/tests/cases/plan")).unwrap()
    {
        let program =
            Program::compile(&std::fs::read_to_string(entry.unwrap().path()).unwrap()).unwrap();
        let explained = plan(&program, &PlanRequest::default()).unwrap().report;
        assert_eq!(explained, program.plan(&PlanRequest::default()).unwrap());
    }
}

#[test]
fn on_every_tick_the_picture_shows_the_running_step() {
    for example in EXAMPLES {
        let mut session = session(example.source, &[], 0);
        for round in 0..200 {
            session.select(round % session.view().unwrap().agents.len() as u32);
            let (view, explanation) = (session.view().unwrap(), session.explain(round % 40 == 0));
            let running =
                explanation.iter().flat_map(|e| &e.nodes).find(|n| n.running && n.step.is_some());
            let current = view.plan.current.map(|index| &view.plan.steps[index as usize].text);
            assert_eq!(
                running.map(|node| &node.label),
                current,
                "{} at {}",
                example.name,
                view.tick
            );
            session.advance(3);
        }
    }
}
