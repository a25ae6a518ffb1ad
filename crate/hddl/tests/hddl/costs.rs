use crate::reading::said;
use crate::{best, checked, edit, solver, steps};

const TRIP: &str = "(define (domain trip) (:predicates (at ?t))
  (:functions (total-cost) - number (fare ?a ?b) - number)
  (:task go :parameters (?to))
  (:method there :parameters (?to) :task (go ?to) :precondition (at ?to))
  (:method by-air :parameters (?a ?to) :task (go ?to) :subtasks (fly ?a ?to))
  (:method by-bus :parameters (?a ?b ?to) :task (go ?to) :ordered-subtasks (and (ride ?a ?b) (go ?to)))
  (:action fly :parameters (?a ?b) :precondition (at ?a)
    :effect (and (not (at ?a)) (at ?b) (increase (total-cost) 10)))
  (:action ride :parameters (?a ?b) :precondition (at ?a)
    :effect (and (not (at ?a)) (at ?b) (increase (total-cost) (fare ?a ?b)))))";

const HOME: &str = "(define (problem home) (:domain trip) (:objects ash elm oak) (:htn :subtasks (go oak))
  (:init (at ash) (= (total-cost) 0) (= (fare ash elm) 0.1) (= (fare elm oak) 0.2) (= (fare ash ash) 0))
  (:metric minimize (total-cost)))";

fn outcome(problem: &str) -> (String, String) {
    let plan = best(TRIP, problem).unwrap();
    (steps(&plan).join(" "), plan.measure())
}

#[test]
fn the_metric_says_which_plan_is_best_and_sums_are_exact() {
    assert_eq!(
        outcome(HOME),
        ("ride(ash, elm) ride(elm, oak)".into(), "2 actions, costing 0.3".into())
    );
    assert_eq!(
        outcome(&edit(HOME, "(total-cost) 0", "(total-cost) 99.7")).1,
        "2 actions, costing 100"
    );
    assert_eq!(outcome(&edit(HOME, "0.2", "999999999.000001")).1, "1 action, costing 10");
    for metric in ["", "(:metric minimize (total-time))"] {
        assert_eq!(
            outcome(&edit(HOME, "(:metric minimize (total-cost))", metric)).1,
            "1 action, costing 10"
        );
    }
}

#[test]
fn an_action_whose_cost_has_no_value_cannot_be_done() {
    let mut solver = solver(TRIP, &edit(HOME, "(go oak)", "(ride ash oak)"));
    assert!(checked(&solver).is_none());
    assert!(solver.story().findings[0].0.contains("`(fare ash oak)` has no value in `:init`"));

    let domain = edit(TRIP, "(at ?t))", "(at ?t) (road ?a ?b))");
    let domain = edit(
        &domain,
        "ride :parameters (?a ?b) :precondition (at ?a)",
        "ride :parameters (?a ?b) :precondition (and (at ?a) (road ?a ?b))",
    );
    assert_eq!(said(&domain, &edit(HOME, "(at ash)", "(at ash) (road ash elm)")), [""; 0]);
    let said = said(&domain, &edit(HOME, "(at ash)", "(at ash) (road ash elm) (road elm ash)"));
    assert!(
        said[0].starts_with(
            ":init: `(fare elm ash)` has no value in `:init`, so `ride` cannot use `(road elm ash)`"
        ),
        "{said:?}"
    );
}

#[test]
fn the_story_gives_each_tasks_cost_and_why_a_method_is_not_used() {
    let story = solver(TRIP, HOME).story();
    let costs = story.beats.iter().filter_map(|it| Some(format!("{}={}", it.label, it.cost?)));
    assert_eq!(Vec::from_iter(costs)[..3], ["go(oak)=0.3", "ride(ash, elm)=0.1", "go(oak)=0.2"]);
    let by_air = story.beats.iter().find(|beat| beat.label == "by-air").unwrap();
    assert!(by_air.why[0].ends_with("no plan that uses it is cheaper."));
}

#[test]
fn a_slip_in_a_cost_is_named() {
    for (old, new, expected) in [
        ("0.1", "-1", "-1: a cost cannot be negative"),
        ("0.1", "1e12", "1e12: this cost is too large"),
        ("0.1", "cheap", "cheap: expected a number"),
        ("0.1", "NaN", "NaN: expected a number"),
        (
            "(fare ash elm)",
            "(far ash elm)",
            "far: there is no function called `far`: did you mean `fare`?",
        ),
        (
            "(fare elm oak)",
            "(fare ash elm)",
            "(= (fare ash elm) 0.2): this already has another value",
        ),
        (
            "(= (fare ash elm) 0.1)",
            "(fare ash elm 1)",
            "fare: `fare` is a function, not a predicate",
        ),
        ("minimize", "maximize", "maximize: expected `minimize`"),
        ("minimize (total-cost)", "minimize (fare ash elm)", "(fare ash elm): this metric is not"),
        (
            "(:metric minimize (total-cost))",
            "",
            "home: with no `:metric`, plans are compared by length",
        ),
    ] {
        let said = said(TRIP, &edit(HOME, old, new));
        assert!(said.len() == 1 && said[0].starts_with(expected), "{new}: {said:?}");
    }
}
