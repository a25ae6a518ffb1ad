use crate::{checked, each, problem, solve, solver, steps};

/// Its first method wanders, and only its last stays.
const ROOMS: &str = "(define (domain d) (:predicates (at ?r) (door ?a ?b) (seen ?r))
  (:task reach :parameters (?r)) (:task visit :parameters (?r))
  (:method look :parameters (?r) :task (visit ?r) :ordered-subtasks (and (reach ?r) (see ?r)))
  (:method direct :parameters (?a ?b) :task (reach ?b) :ordered-subtasks (walk ?a ?b))
  (:method via :parameters (?a ?b) :task (reach ?b) :ordered-subtasks (and (reach ?a) (walk ?a ?b)))
  (:method here :parameters (?b) :task (reach ?b) :ordered-subtasks (stay ?b))
  (:action walk :parameters (?a ?b) :precondition (and (at ?a) (door ?a ?b)) :effect (and (not (at ?a)) (at ?b)))
  (:action see :parameters (?a) :effect (seen ?a))
  (:action stay :parameters (?a) :precondition (at ?a)))";

#[test]
fn a_needless_detour_is_dropped_with_no_flag() {
    let problem =
        problem("hall den", ":tasks (reach hall)", "(at hall) (door hall den) (door den hall)", "");
    let mut solver = solver(ROOMS, &problem);
    assert_eq!(solve(ROOMS, &problem).unwrap(), ["stay(hall)"]);
    assert!(solver.is_best());
    assert!(solver.story().summary[1].contains("first gave 2 actions"));
}

#[test]
fn each_leg_of_a_long_plan_is_shortened() {
    let doors = each(40, |n| format!("(door r{n} r{0}) (door r{0} r{n})", (n + 1) % 40));
    let tasks = format!(
        ":ordered-tasks (and {})",
        each(200, |n| format!("(visit r{})", (n + 1) * 17 % 40))
    );
    let problem = problem(&each(40, |n| format!("r{n}")), &tasks, &(doors + "(at r0)"), "");
    assert_eq!(solve(ROOMS, &problem).unwrap().len(), 200 * (17 + 1));
}

/// The written order rings the bell and presses every switch. No search can prove the best in the usual effort.
#[test]
fn a_loop_loses_its_idle_turns_and_the_same_files_give_the_same_plan() {
    let domain = "(define (domain d) (:predicates (on ?a) (rung)) (:task t)
      (:method fidget :task (t) :precondition (not (rung)) :ordered-tasks (and (ring) (t)))
      (:method more :parameters (?a) :task (t) :ordered-tasks (and (press ?a) (t))) (:method stop :task (t))
      (:action press :parameters (?a) :precondition (not (on ?a)) :effect (on ?a)) (:action ring :effect (rung)))";
    let problem = problem(
        &each(30, |n| format!("s{n}")),
        ":tasks (t)",
        "",
        &format!("(and {})", each(20, |n| format!("(on s{n})"))),
    );
    let solver = solver(domain, &problem);
    let plan = checked(&solver).unwrap();
    assert_eq!((plan.length(), solver.is_best()), (20, false));
    assert_eq!(solve(domain, &problem).unwrap(), steps(&plan));
}

/// Any of the switches can be pressed, and only a chain of them leads to the goal. No count of goals
/// or of new facts tells them apart, but a relaxed plan does.
#[test]
fn a_relaxed_plan_guides_the_search() {
    let domain = "(define (domain d) (:predicates (on ?a) (feeds ?a ?b) (last ?a))
      (:task wire) (:task trace :parameters (?a))
      (:method more :parameters (?a) :task (wire) :ordered-tasks (and (press ?a) (wire)))
      (:method test :parameters (?a) :task (wire) :precondition (feeds ?a ?a) :tasks (trace ?a))
      (:method along :parameters (?a ?b) :task (trace ?a) :precondition (and (on ?a) (feeds ?a ?b)) :tasks (trace ?b))
      (:method end :parameters (?a) :task (trace ?a) :precondition (last ?a))
      (:action press :parameters (?a) :precondition (not (on ?a)) :effect (on ?a)))";
    let init =
        each(25, |n| format!("(feeds s{} s{})", 3 * n, 3 * n + 3)) + "(feeds s0 s0) (last s75)";
    let steps = solve(domain, &problem(&each(76, |n| format!("s{n}")), ":tasks (wire)", &init, ""))
        .unwrap();
    assert_eq!(steps.len(), 25);
}
