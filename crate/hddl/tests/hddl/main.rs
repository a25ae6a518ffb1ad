mod costs;
mod partial;
mod random;
mod reading;
mod shortening;
mod solving;
mod stories;
mod verifying;

use std::sync::Arc;

use skulk_hddl::{Ending, Plan, Problem, Solver, read_domain, read_problem, verify};

const MEMORY: u64 = 1 << 30;
/// Far more work than any problem here needs, so that a search that is lost fails and does not
/// hang.
const PLENTY: u64 = 100_000_000;

/// A porter who carries parcels along roads, by a left-recursive task.
const POST: &str = "(define (domain post)
  (:types town parcel)
  (:predicates (at ?t - town) (road ?a ?b - town) (lies ?p - parcel ?t - town) (holds ?p - parcel) (rested))
  (:task send :parameters (?p - parcel ?to - town))
  (:task reach :parameters (?to - town))
  (:method carry :parameters (?p - parcel ?from ?to - town) :task (send ?p ?to)
    :ordered-subtasks (and (reach ?from) (lift ?p ?from) (reach ?to) (drop ?p ?to)))
  (:method by-way-of :parameters (?via ?to - town) :task (reach ?to)
    :ordered-subtasks (and (reach ?via) (Drive ?via ?to)))
  (:method there :parameters (?to - town) :task (reach ?to) :precondition (at ?to))
  (:method dream :parameters (?to - town) :task (reach ?to) :precondition (rested))
  (:action Drive :parameters (?a ?b - town) :precondition (and (at ?a) (road ?a ?b))
    :effect (and (not (at ?a)) (at ?b)))
  (:action lift :parameters (?p - parcel ?t - town) :precondition (and (at ?t) (lies ?p ?t))
    :effect (and (not (lies ?p ?t)) (holds ?p)))
  (:action drop :parameters (?p - parcel ?t - town) :precondition (and (at ?t) (holds ?p))
    :effect (and (not (holds ?p)) (lies ?p ?t))))";

const ROUND: &str = "(define (problem round) (:domain post)
  (:objects Ash elm oak - town box bag - parcel)
  (:htn :ordered-subtasks (send box oak))
  (:init (at Ash) (road Ash elm) (road elm oak) (road elm Ash) (lies box Ash) (lies bag Ash))
  (:goal (lies box oak)))";

fn read(domain: &str, problem: &str) -> Arc<Problem> {
    let domain = read_domain(domain);
    let problem = read_problem(problem, domain.value.as_ref());
    problem.value.unwrap_or_else(|| panic!("{:?} {:?}", domain.diagnostics, problem.diagnostics))
}

fn solver(domain: &str, problem: &str) -> Solver {
    let mut solver = Solver::new(read(domain, problem), MEMORY);
    solver.advance(PLENTY);
    solver
}

/// A plan that the verifier accepts, or none if there is no plan.
fn checked(solver: &Solver) -> Option<Arc<Plan>> {
    match solver.ending() {
        Some(Ending::Found(plan)) => {
            let valid = verify(solver.problem(), &plan.to_string())
                .unwrap_or_else(|it| panic!("{plan}{it:?}"));
            assert_eq!(
                (valid.actions, valid.cost, valid.warning),
                (plan.length(), plan.cost(), None)
            );
            Some(plan.clone())
        }
        Some(Ending::NoPlan) => None,
        _ => panic!("the search is unfinished"),
    }
}

fn steps(plan: &Plan) -> Vec<String> {
    plan.steps(0).map(|step| step.text).collect()
}

fn solve(domain: &str, problem: &str) -> Option<Vec<String>> {
    checked(&solver(domain, problem)).map(|plan| steps(&plan))
}

/// A plan that is proved the best.
fn best(domain: &str, problem: &str) -> Option<Arc<Plan>> {
    let mut solver = Solver::new(read(domain, problem), MEMORY);
    solver.search_on();
    assert!(solver.advance(PLENTY).is_some(), "{domain}\n{problem}");
    checked(&solver).inspect(|_| assert!(solver.is_best()))
}

fn problem(objects: &str, tasks: &str, init: &str, goal: &str) -> String {
    format!(
        "(define (problem p) (:objects {objects}) (:htn {tasks}) (:init {init}) (:goal {goal}))"
    )
}

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect::<Vec<_>>().join(" ")
}

/// `text` with a part changed, which must be there.
fn edit(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "no `{old}`");
    text.replacen(old, new, 1)
}
