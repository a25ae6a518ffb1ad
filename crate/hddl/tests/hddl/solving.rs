use skulk_hddl::{Ending, Limit, Solver};

use crate::{MEMORY, PLENTY, POST, ROUND, each, edit, problem, read, solve};

#[test]
fn left_recursion_is_solved_and_ends_when_there_is_no_way() {
    assert_eq!(solve(POST, ROUND).unwrap().len(), 4);
    assert_eq!(solve(POST, &edit(ROUND, "(road elm oak)", "")), None);
}

#[test]
fn recursion_goes_as_deep_as_the_goal_needs_with_no_change_on_the_way_down() {
    let domain = "(define (domain d) (:predicates (at ?n) (next ?a ?b)) (:task climb)
      (:method more :parameters (?a ?b) :task (climb) :ordered-tasks (and (climb) (up ?a ?b)))
      (:method stop :task (climb))
      (:action up :parameters (?a ?b) :precondition (and (at ?a) (next ?a ?b)) :effect (and (not (at ?a)) (at ?b))))";
    let init = each(3_000, |n| format!("(next n{n} n{})", n + 1)) + "(at n0)";
    let problem = problem(&each(3_001, |n| format!("n{n}")), ":tasks (climb)", &init, "(at n2999)");
    assert_eq!(solve(domain, &problem).unwrap().len(), 2_999);
}

#[test]
fn types_constants_and_constraints_narrow_what_is_bound() {
    let domain =
        "(define (domain d) (:types cat dog - pet bat - wild  pet wild - beast  bat - flier)
      (:constants Rex - dog) (:task t :parameters (?x - (either pet flier)))
      (:method m :parameters (?x - object ?y ?z - beast) :task (t ?x)
        :constraints (and (not (= ?x Rex)) (sortof ?y - dog) (= ?z ?x)) :tasks (meet ?z ?y))
      (:action meet :parameters (?a - wild ?b)))";
    let tasks = ":parameters (?who) :tasks (t ?who)";
    assert_eq!(
        solve(domain, &problem("tom - cat wolf - wild bruce - bat", tasks, "", "")).unwrap(),
        ["meet(bruce, Rex)"]
    );
    assert_eq!(solve(domain, &problem("tom - cat wolf - wild", tasks, "", "")), None);
}

#[test]
fn effects_are_conditional_on_the_state_before_and_adding_wins() {
    let domain = "(define (domain d) (:predicates (lit ?l) (wired ?l) (ok))
      (:action flip :effect (and (ok) (not (ok)) (forall (?l) (when (wired ?l)
        (and (when (lit ?l) (not (lit ?l))) (when (not (lit ?l)) (lit ?l))))))))";
    let flip = |goal| {
        solve(
            domain,
            &problem("a b c", ":tasks (flip)", "(wired a) (wired b) (lit a) (lit c)", goal),
        )
    };
    assert!(flip("(and (ok) (not (lit a)) (lit b) (lit c))").is_some());
    assert!(flip("(forall (?l) (imply (not (wired ?l)) (lit ?l)))").is_some());
    assert!(flip("(or (lit a) (exists (?l) (and (not (lit ?l)) (not (wired ?l)))))").is_none());
}

/// Thirty choices that do not matter come between the one that does and its test.
#[test]
fn a_wrong_turn_is_seen_long_before_the_goal_is_tested() {
    let domain = "(define (domain d) (:predicates (set ?s ?v)) (:task pick :parameters (?s))
      (:method any :parameters (?s ?v) :task (pick ?s) :tasks (put ?s ?v))
      (:action put :parameters (?s ?v) :effect (set ?s ?v)))";
    let tasks = format!(":ordered-tasks (and {})", each(30, |n| format!("(pick s{n})")));
    let pick = |goal| solve(domain, &problem(&each(30, |n| format!("s{n}")), &tasks, "", goal));
    assert_eq!(pick("(set s0 s29)").unwrap()[0], "put(s0, s29)");
    assert_eq!(pick("(and (set s0 s1) (set s0 s2))"), None);
}

/// Only a side effect of the second task meets the goal, which a bold search does not count on.
#[test]
fn a_search_that_may_miss_a_plan_never_says_that_there_is_none() {
    let domain = "(define (domain d) (:predicates (seen ?a) (done ?a) (next ?a ?b))
      (:task roam :parameters (?a)) (:task work :parameters (?a))
      (:method on :parameters (?a ?b) :task (roam ?a) :precondition (next ?a ?b) :ordered-tasks (and (see ?a) (roam ?b)))
      (:method end :parameters (?a) :task (roam ?a) :precondition (next ?a ?a))
      (:method both :parameters (?a ?b) :task (work ?a) :ordered-tasks (and (do ?a) (do ?b)))
      (:action see :parameters (?a) :effect (seen ?a)) (:action do :parameters (?a) :effect (done ?a)))";
    let init = each(2_001, |n| format!("(next n{n} n{})", (n + 1).min(2_000)));
    let problem = problem(
        &each(2_001, |n| format!("n{n}")),
        ":ordered-tasks (and (roam n0) (work n0))",
        &init,
        "(done n7)",
    );
    assert_eq!(solve(domain, &problem).unwrap().last().unwrap(), "do(n7)");
}

/// A trail is left behind, so no two walks end in the same state. Some targets are walls.
#[test]
fn a_loop_is_searched_by_its_arguments_before_its_states() {
    let domain = "(define (domain d) (:predicates (at ?a) (next ?a ?b) (wall ?a) (trail ?a ?b) (crumb ?a))
      (:task feed) (:task go :parameters (?from ?to))
      (:method more :parameters (?c ?from ?to) :task (feed) :precondition (and (crumb ?c) (at ?from) (next ?c ?to))
        :ordered-tasks (and (go ?from ?to) (peck ?c) (feed)))
      (:method full :task (feed) :precondition (forall (?c) (not (crumb ?c))))
      (:method there :parameters (?to) :task (go ?to ?to))
      (:method on :parameters (?a ?b ?to) :task (go ?a ?to) :precondition (next ?a ?b) :ordered-tasks (and (hop ?a ?b) (go ?b ?to)))
      (:action hop :parameters (?a ?b) :precondition (not (wall ?b)) :effect (and (not (at ?a)) (at ?b) (trail ?a ?b)))
      (:action peck :parameters (?c) :effect (not (crumb ?c))))";
    let pairs = (0..400)
        .flat_map(|n| [(n, n + 1), (n, n + 20)])
        .filter(|(a, b)| *b < 400 && (b % 20 > 0 || a % 20 == 0));
    let grid = String::from_iter(pairs.map(|(a, b)| format!("(next c{a} c{b}) (next c{b} c{a})")));
    let crumbs = each(8, |n| format!("(crumb c{}) (wall c{})", 45 + n * 47, 25 + n * 47));
    let problem = problem(
        &each(400, |n| format!("c{n}")),
        ":tasks (feed)",
        &(grid + &crumbs + "(at c0)"),
        "",
    );
    // Straight from each crumb to the next is 84 hops.
    assert!(solve(domain, &problem).unwrap().len() <= 84 + 8);
}

#[test]
fn a_plan_of_100_000_actions_from_4_mb_fits_a_small_stack() {
    let domain = "(define (domain d) (:predicates (at ?n) (follows ?a ?b)) (:task go)
      (:method on :parameters (?a ?b) :task (go) :ordered-tasks (and (step ?a ?b) (go)))
      (:method stop :task (go))
      (:action step :parameters (?a ?b) :precondition (and (at ?a) (follows ?b ?a)) :effect (and (not (at ?a)) (at ?b))))";
    let init = each(100_000, |n| format!("(follows place-{} place-{n})", n + 1)) + "(at place-0)";
    let problem = problem(
        &each(100_001, |n| format!("place-{n}")),
        ":tasks (go)",
        &init,
        "(at place-100000)",
    );
    assert!(problem.len() > 4 << 20);
    let work = move || {
        let problem = read(domain, &problem);
        let mut solver = Solver::new(problem.clone(), MEMORY);
        let Some(Ending::Found(plan)) = solver.advance(PLENTY) else { panic!("no plan") };
        assert_eq!(skulk_hddl::verify(&problem, &plan.to_string()).unwrap().actions, 100_000);
        assert!(solver.story().beats.len() <= 1_200);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

fn limit(domain: &str, problem: &str, memory: u64) -> Limit {
    let mut solver = Solver::new(read(domain, problem), memory);
    let Some(Ending::Unfinished(limit)) = solver.advance(PLENTY) else {
        panic!("no limit was met")
    };
    *limit
}

#[test]
fn running_out_is_unfinished_and_never_no_plan() {
    let subsets = "(define (domain d) (:predicates (on ?a)) (:task t)
      (:method more :parameters (?a ?b) :task (t) :ordered-tasks (and (set ?a) (set ?b) (t))) (:method stop :task (t))
      (:action set :parameters (?a) :precondition (not (on ?a)) :effect (on ?a)))";
    // Two at a time can never set an odd number.
    let objects = each(41, |n| format!("n{n}"));
    assert_eq!(
        limit(subsets, &problem(&objects, ":tasks (t)", "", "(forall (?a) (on ?a))"), 4 << 20),
        Limit::Memory
    );

    let halves = each(50, |n| {
        format!("(:task t{}) (:method m :task (t{0}) :ordered-tasks (and (t{n}) (t{n})))", n + 1)
    });
    let doubling = format!("(define (domain d) (:action t0) {halves})");
    assert_eq!(limit(&doubling, &problem("", ":tasks (t50)", "", ""), 4 << 20), Limit::PlanSize);
}

#[test]
fn the_size_of_the_slices_does_not_change_the_plan() {
    let roads =
        each(200, |n| format!("(road t{n} t{}) (road t{n} t{})", (n + 1) % 200, n * 7 % 200));
    let objects = each(200, |n| format!("t{n}")) + " - town box - parcel";
    let tasks =
        format!(":ordered-tasks (and {})", each(120, |n| format!("(send box t{})", n * 37 % 200)));
    let problem = read(POST, &problem(&objects, &tasks, &(roads + "(at t0) (lies box t150)"), ""));
    let [fine, coarse] = [97, PLENTY].map(|slice| {
        let mut solver = Solver::new(problem.clone(), MEMORY);
        while solver.advance(slice).is_none() {}
        assert!(solver.work() > 40_000, "the plain search must not settle it");
        let Some(Ending::Found(plan)) = solver.ending() else { panic!("no plan") };
        plan.to_string()
    });
    assert_eq!(fine, coarse);
}
