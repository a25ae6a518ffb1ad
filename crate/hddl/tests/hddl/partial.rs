use skulk_hddl::{Ending, Limit, Solver, verify};

use crate::verifying::fault;
use crate::{PLENTY, each, edit, problem, read, solve, solver, stories};

/// Neither can bow until the other has stepped in.
const DANCE: &str = "(define (domain dance) (:predicates (in ?a) (music))
  (:task dance :parameters (?a ?b))
  (:method figure :parameters (?a ?b) :task (dance ?a ?b) :ordered-subtasks (and (step ?a) (bow ?b)))
  (:action step :parameters (?a) :effect (in ?a)) (:action bow :parameters (?b) :precondition (in ?b))
  (:action play :effect (music)) (:action hush :effect (not (music))))";

fn ball(tasks: &str) -> String {
    problem("fox owl", tasks, "", "")
}

#[test]
fn the_written_order_is_kept_where_it_works() {
    assert_eq!(
        solve(DANCE, &ball(":subtasks (and (play) (step fox) (hush))")).unwrap(),
        ["play", "step(fox)", "hush"]
    );
    assert_eq!(
        solve(DANCE, &ball(":subtasks (and (bow fox) (step fox))")).unwrap(),
        ["step(fox)", "bow(fox)"]
    );
}

#[test]
fn tasks_interleave_unless_they_are_ordered() {
    let both = ":subtasks (and (a (dance fox owl)) (b (dance owl fox)))";
    assert_eq!(solve(DANCE, &ball(both)).unwrap()[..2], ["step(fox)", "step(owl)"]);
    assert_eq!(solve(DANCE, &ball(&format!("{both} :ordering (< b a)"))), None);
}

/// The music must stop before the step, so the method's precondition holds only earlier.
#[test]
fn a_methods_precondition_may_hold_at_any_time_before_its_first_action() {
    let domain = edit(DANCE, ":task (dance ?a ?b)", ":task (dance ?a ?b) :precondition (music)");
    let domain = edit(&domain, ":effect (in ?a)", ":precondition (not (music)) :effect (in ?a)");
    let tasks = ":subtasks (and (a (dance fox fox)) (b (play)) (c (hush)))";
    assert_eq!(solve(&domain, &ball(tasks)).unwrap(), ["play", "hush", "step(fox)", "bow(fox)"]);
    let late = ball(&format!("{tasks} :ordering (< c a)"));
    assert_eq!(solve(&domain, &late), None);
    let plan = "==>\n0 play\n1 hush\n2 step fox\n3 bow fox\nroot 0 1 4\n4 dance fox fox -> figure 2 3\n<==";
    assert!(verify(&read(&domain, &ball(tasks)), plan).is_ok());
    assert!(fault(&domain, &late, plan).ends_with("fails its precondition: `(music)` is false"));
}

#[test]
fn a_plan_that_breaks_an_ordering_is_refused() {
    let problem = ball(":subtasks (and (a (play)) (b (hush)) (c (step fox))) :ordering (< a b)");
    let plan = |actions: &str, root: &str| format!("==>\n{actions}\nroot {root}\n<==");
    for root in ["0 1 2", "2 0 1", "0 2 1"] {
        assert!(verify(&read(DANCE, &problem), &plan("0 play\n2 step fox\n1 hush", root)).is_ok());
    }
    assert_eq!(
        fault(DANCE, &problem, &plan("1 hush\n2 step fox\n0 play", "0 1 2")),
        "1 hush: step 1, `hush`, is out of order: the initial network puts `play` (id 0) before it"
    );
    for root in ["1 0 2", "2 1 0"] {
        let fault = fault(DANCE, &problem, &plan("0 play\n1 hush\n2 step fox", root));
        assert!(
            fault.ends_with("has no subtask that id 1, `hush`, can be at that place"),
            "{fault}"
        );
    }
}

#[test]
fn the_cause_of_no_plan_holds_in_every_order_or_says_that_it_may_not() {
    let cause = |domain: &str, tasks, goal| {
        solver(domain, &problem("fox owl", tasks, "", goal)).story().findings[0].0.clone()
    };
    let domain = edit(
        &edit(DANCE, "(music))", "(music) (shoes ?a))"),
        ":effect (in ?a)",
        ":precondition (shoes ?a) :effect (in ?a)",
    );
    assert_eq!(
        cause(&domain, ":subtasks (and (bow owl) (step owl))", ""),
        "`bow owl` cannot be done in any order, as `(in owl)` is never true. `step` would change that, but `(shoes owl)` is never true."
    );
    let both = ":subtasks (and (dance fox owl) (dance owl fox))";
    assert!(
        cause(DANCE, both, "(not (in fox))").starts_with("With subtasks in their written order: ")
    );
}

#[test]
fn like_subtasks_are_matched_so_that_the_precondition_holds() {
    let domain = edit(
        DANCE,
        ":ordered-subtasks (and (step ?a) (bow ?b))",
        ":subtasks (and (step ?x) (step ?y)) :constraints (= ?x ?a)",
    );
    let domain = edit(&domain, "figure :parameters (?a ?b)", "figure :parameters (?a ?b ?x ?y)");
    let problem = ball(&format!(":ordered-tasks (and {})", "(dance fox fox)".repeat(60)));
    let actions = each(60, |n| format!("\n{} step owl\n{} step fox", 2 * n, 2 * n + 1));
    let methods =
        each(60, |n| format!("\n{} dance fox fox -> figure {} {}", 200 + n, 2 * n, 2 * n + 1));
    let plan = format!("==>{actions}\nroot {}{methods}\n<==", each(60, |n| (200 + n).to_string()));
    assert_eq!(verify(&read(&domain, &problem), &plan).unwrap().actions, 120);
    assert!(
        fault(&domain, &problem, &edit(&plan, "step fox", "step owl"))
            .contains("`(= owl fox)` is false")
    );
}

#[test]
fn many_unordered_tasks_are_solved_and_verified() {
    let objects = each(20_000, |n| format!("d{n}"));
    let tasks = format!(
        ":subtasks (and {} {})",
        each(20_000, |n| format!("(step d{n})")),
        "(play)".repeat(20_000)
    );
    assert_eq!(solve(DANCE, &problem(&objects, &tasks, "", "")).unwrap().len(), 40_000);
    let tasks =
        format!(":subtasks (and {})", each(100, |n| format!("(dance d{n} d{})", (n + 1) % 100)));
    assert_eq!(solve(DANCE, &problem(&objects, &tasks, "", "")).unwrap().len(), 200);
}

/// The two must take turns for ever, and never agree.
#[test]
fn a_search_that_cannot_rule_out_every_order_is_unfinished() {
    let domain = "(define (domain d) (:predicates (up)) (:task rise) (:task fall)
      (:method more :task (rise) :ordered-tasks (and (rise) (on) (on))) (:method once :task (rise) :tasks (on))
      (:method more :task (fall) :ordered-tasks (and (fall) (off) (off))) (:method none :task (fall))
      (:action on :precondition (not (up)) :effect (up)) (:action off :precondition (up) :effect (not (up))))";
    let mut solver = Solver::new(
        read(domain, &problem("", ":tasks (and (rise) (fall))", "", "(not (up))")),
        2 << 20,
    );
    assert!(matches!(solver.advance(PLENTY), Some(Ending::Unfinished(Limit::Memory))));
}

#[test]
fn the_story_shows_the_order_and_whose_each_step_is() {
    let tasks = ":subtasks (and (a (dance fox owl)) (b (dance owl fox)) (c (hush))) :ordering (and (< a c) (< b c))";
    let mut solver = solver(DANCE, &ball(tasks));
    let owners =
        Vec::from_iter(solver.plan().unwrap().steps(0).map(|it| it.task.unwrap_or_default()));
    assert_eq!([&owners[0], &owners[1], &owners[4]], ["dance(fox, owl)", "dance(owl, fox)", ""]);
    let story = solver.story();
    assert!(story.summary[1].starts_with("No plan keeps to the written order"));
    stories::check_shape(&story);
    let orders = Vec::from_iter(story.beats.iter().filter_map(|beat| beat.order.as_deref()));
    assert_eq!(orders, ["partly ordered", "a", "b", "c: after a, b"]);
    let second = story.beats.iter().find(|beat| beat.step == Some(2)).unwrap();
    let method = &story.beats[second.parent.unwrap() as usize];
    assert_eq!(story.beats[method.parent.unwrap() as usize].label, "dance(owl, fox)");
}
