//! GOAP: A* search from the present state to a goal's `want`.

mod counting;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry as Known;
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use rustc_hash::FxHashMap;
use skulk_model::{
    Amounts, Args, Budget, Compound, CompoundId, Condition, Effects, Expr, Mark, PlanningState,
    Reach, Relevance, Saved, Task,
};

use self::counting::Counting;
use super::repertoire::{Uses, step_cost};
use super::{Entry, Move, Search};
use crate::trace::AnyObserver;
use crate::{Act, Cause, FrameId, Note, Observer, Plan, Verdict};

/// How many states a search explores before it analyses the goal. A goal with no numbers gains less
/// from the analysis, so it waits longer.
const FIRST_PATIENCE: usize = 16;
const PATIENCE_WITHOUT_AMOUNTS: usize = 128;
/// The analysis may take this many search steps, and more in a search that has already taken more.
const LEAST_ALLOWANCE: u64 = 2_000;

/// The storage of one goal's search, kept for the next.
#[derive(Debug, Default)]
pub(super) struct Frontier {
    nodes: Vec<Node>,
    /// The least cost at which each state has been reached, by the state's hash. About one pair of
    /// states in 10^19 has the same hash.
    cheapest: FxHashMap<u64, f64>,
    /// Ordered by estimated total cost, then by remaining cost, then by age. None of these is
    /// negative, so their bits sort in the same order.
    open: BinaryHeap<Reverse<(u64, u64, u32)>>,
    /// The states that have been explored, as what they changed.
    explored: Vec<(Range<usize>, u64)>,
    saved: Vec<Saved>,
    /// The steps that were found, last first.
    path: Vec<Act>,
}

/// A path to a state. Most are never explored, so a node holds the last step and not the state.
#[derive(Debug)]
struct Node {
    from: Option<Arrival>,
    cost: f64,
    hash: u64,
    is_goal: bool,
}

#[derive(Debug)]
struct Arrival {
    node: u32,
    /// That node's number among the explored.
    state: u32,
    /// An index into the goal's relevant actions.
    relevant: usize,
    act: Act,
}

struct Problem<'a> {
    id: CompoundId,
    goal: &'a Compound,
    goals: &'a Compound,
    wants: &'a [Condition],
    /// By relevant action.
    effects: &'a [Effects],
    relevance: &'a Relevance,
    env: Args,
    start: Mark,
}

impl Search {
    /// The `want` of a goal that is not worth a search, since it is true.
    pub(super) fn met_want<'a>(
        &mut self,
        entry: Entry,
        planning: &mut PlanningState<'a>,
    ) -> Option<&'a Expr> {
        let goal = &planning.domain()[entry.compound];
        let env = &self.plan.values[entry.env.range()];
        let want = goal.argument.as_ref().filter(|want| planning.eval(want, env).is_true())?;
        self.all_goals_met.get_or_insert(true);
        Some(want)
    }

    /// Nothing is left to try. If that is because every goal is met, the plan is to do nothing.
    pub(super) fn give_up(&mut self) -> Move {
        if self.all_goals_met != Some(true) || self.inherited.frames > 0 {
            return Move::Done(Verdict::NoPlan);
        }
        self.truncate(self.inherited);
        Move::Done(Verdict::Found)
    }

    /// Adds a cheapest plan for the goal that has just been opened.
    #[inline(never)]
    pub(super) fn plan_goal(
        &mut self,
        frame: FrameId,
        planning: &mut PlanningState,
        observer: &mut AnyObserver,
    ) -> Move {
        let (domain, id) = (planning.domain(), self.plan[frame].compound);
        let goal = &domain[id];
        let (Some(goals), Some(want)) = (goal.outer, &goal.argument) else {
            return Move::Backtrack;
        };
        // Charged even if the relevance is cached, or else a run would depend on earlier runs.
        planning.budget.work(4 * domain[goals].repertoire.len());
        let (relevance, env) = (Relevance::of(id, domain), self.plan.variables(frame).into());
        let problem = Problem {
            id,
            goal,
            goals: &domain[goals],
            wants: &planning.code[id].wants,
            effects: planning.code.relevant_effects(id, relevance),
            relevance,
            env,
            start: planning.mark(),
        };

        let found = self.frontier.search(&problem, &self.plan, planning, observer);
        planning.undo_to(problem.start);
        let Some(last) = found else {
            self.all_goals_met = Some(false);
            if !planning.budget.is_spent() {
                let (at, task, cause) =
                    (self.plan[frame].at, Task::Compound(id), Cause::Unreachable(want));
                observer.note(
                    Note::Rejected { at, task, env: &problem.env, cause },
                    &self.plan,
                    planning,
                );
            }
            return Move::Backtrack;
        };
        let Frontier { nodes, path, .. } = &mut self.frontier;
        let arrival = |node: u32| nodes[node as usize].from.as_ref();
        let arrivals = std::iter::successors(arrival(last), |from| arrival(from.node));
        path.extend(arrivals.map(|from| from.act.clone()));
        while let Some(act) = self.frontier.path.pop() {
            self.add_found(frame, &act, planning, observer);
        }
        self.close(frame)
    }
}

impl Frontier {
    /// The last node of a cheapest path to the goal. Most searches end too soon for an analysis of
    /// the goal to be worth its cost, so that is done only once a search has become long.
    fn search(
        &mut self,
        problem: &Problem,
        plan: &Plan,
        planning: &mut PlanningState,
        observer: &mut AnyObserver,
    ) -> Option<u32> {
        self.clear();
        self.start(problem, planning);
        let (began, mut patience) = (planning.budget, FIRST_PATIENCE);
        loop {
            if let Break(found) = self.explore(patience, problem, plan, planning, observer) {
                return found;
            }
            let has_amounts = problem.relevance.has_amounts(planning.domain());
            if !has_amounts && patience == FIRST_PATIENCE {
                patience = PATIENCE_WITHOUT_AMOUNTS;
                continue;
            }
            planning.undo_to(problem.start);
            let allowance = LEAST_ALLOWANCE + planning.budget.spent_since(&began) / 4;
            let Some(mut reach) = Reach::of(problem.id, &problem.env, planning, allowance) else {
                patience = patience.saturating_mul(4);
                continue;
            };
            if !reach.may_meet_want(planning) {
                return give_up(&mut reach, plan, planning, observer);
            }
            if !has_amounts {
                patience = usize::MAX;
                continue;
            }
            let mut amounts = Amounts::of(&mut reach, planning, allowance);
            let estimate = amounts.as_mut().map(|it| it.estimate(planning)).unwrap_or_default();
            if estimate.cost == f64::INFINITY {
                return give_up(&mut reach, plan, planning, observer);
            }
            observer.note(Note::Counting, plan, planning);
            let mut counting = Counting::new(amounts, problem, planning);
            return counting.search(estimate, self, problem, plan, planning, observer);
        }
    }

    /// Starts again, with the planning state as the only node in the queue.
    #[inline]
    fn start(&mut self, problem: &Problem, planning: &mut PlanningState) {
        self.cheapest.clear();
        self.open.clear();
        self.is_cheapest(0.0, planning);
        self.queue(None, 0.0, heuristic(problem, planning), planning);
    }

    /// Goes on until the search is over, or has explored so many states and has more to try.
    fn explore(
        &mut self,
        most: usize,
        problem: &Problem,
        plan: &Plan,
        planning: &mut PlanningState,
        observer: &mut AnyObserver,
    ) -> ControlFlow<Option<u32>> {
        while let Some(Reverse((_, left, index))) = self.open.pop() {
            if self.is_stale(index) {
                continue;
            }
            self.go_to(index, problem, planning);
            self.tell_explored(index, f64::from_bits(left), plan, planning, observer);
            if self.nodes[index as usize].is_goal {
                return Break(Some(index));
            }
            self.expand(index, |_| true, problem, plan, planning, observer);
            if planning.budget.is_spent() {
                break;
            }
            if self.explored.len() >= most && !self.open.is_empty() {
                return Continue(());
            }
        }
        Break(None)
    }

    /// Whether a cheaper way to a node's state has been found since.
    #[inline]
    fn is_stale(&self, index: u32) -> bool {
        let node = &self.nodes[index as usize];
        self.cheapest.get(&node.hash).is_some_and(|cheapest| *cheapest < node.cost)
    }

    #[inline]
    fn tell_explored(
        &self,
        index: u32,
        left: f64,
        plan: &Plan,
        planning: &mut PlanningState,
        observer: &mut AnyObserver,
    ) {
        let Node { from, cost, .. } = &self.nodes[index as usize];
        let from = from.as_ref().map(|from| (from.state, &from.act));
        observer.note(Note::Explored { from, cost: *cost, value: left }, plan, planning);
    }

    fn clear(&mut self) {
        // Clearing a table takes time in proportion to the most that it ever held.
        if self.cheapest.capacity() > 4096 {
            *self = Self::default();
        }
        self.nodes.clear();
        self.explored.clear();
        self.saved.clear();
    }

    /// Loads a node's state into the planning state, and saves it for the node's successors.
    fn go_to(&mut self, index: u32, problem: &Problem, planning: &mut PlanningState) {
        let first = self.saved.len();
        if let Some(from) = &self.nodes[index as usize].from {
            let (saved, hash) = self.explored[from.state as usize].clone();
            planning.restore(problem.start, &self.saved[saved], hash);
            let restored = planning.mark();
            planning.run(&problem.effects[from.relevant], &from.act.args);
            planning.save(problem.start, restored, &mut self.saved);
        }
        self.explored.push((first..self.saved.len(), planning.state_hash()));
    }

    /// Drops the state that was last loaded, which is not to be explored yet.
    fn forget_last(&mut self) {
        if let Some((saved, _)) = self.explored.pop() {
            self.saved.truncate(saved.start);
        }
    }

    fn expand(
        &mut self,
        node: u32,
        is_worth_trying: impl Fn(usize) -> bool,
        problem: &Problem,
        plan: &Plan,
        planning: &mut PlanningState,
        observer: &mut AnyObserver,
    ) {
        let watched = [&problem.goal.guard.holds, &problem.goals.guard.holds];
        if !watched.into_iter().all(|holds| planning.allows(holds, &problem.env)) {
            return;
        }
        let (state, here) = (self.explored.len() as u32 - 1, planning.mark());
        let so_far = self.nodes[node as usize].cost;
        let actions = problem.relevance.actions.iter().enumerate();
        for (relevant, action) in actions.filter(|(relevant, _)| is_worth_trying(*relevant)) {
            let usable = &problem.goals.repertoire[action.usable];
            planning.budget.work(1);
            let mut uses = Uses::of(usable, planning);
            while let Some(act) = uses.next(&problem.env, planning) {
                let Some(cost) = step_cost(&act, planning).map(|step_cost| so_far + step_cost)
                else {
                    observer.note(Note::Barred { from: state, act: &act }, plan, planning);
                    continue;
                };
                planning.run(&problem.effects[relevant], &act.args);
                let is_new = self.is_cheapest(cost, planning);
                let left = is_new.then(|| heuristic(problem, planning));
                let note = Note::Reached {
                    from: state,
                    act: &act,
                    cost,
                    left: left.map(Option::unwrap_or_default),
                };
                observer.note(note, plan, planning);
                if let Some(left) = left {
                    self.queue(Some(Arrival { node, state, relevant, act }), cost, left, planning);
                }
                planning.undo_to(here);
            }
        }
    }

    /// Records a path to the planning state, unless one as cheap is known. Returns whether it did.
    #[inline]
    fn is_cheapest(&mut self, cost: f64, planning: &mut PlanningState) -> bool {
        match self.cheapest.entry(planning.state_hash()) {
            Known::Occupied(known) if *known.get() <= cost => return false,
            Known::Occupied(mut known) => *known.get_mut() = cost,
            Known::Vacant(unknown) => _ = unknown.insert(cost),
        }
        true
    }

    /// Queues the planning state, unless it is a dead end.
    #[inline]
    fn queue(
        &mut self,
        from: Option<Arrival>,
        cost: f64,
        left: Option<f64>,
        planning: &mut PlanningState,
    ) {
        let estimate = left.unwrap_or(0.0);
        if estimate < f64::INFINITY {
            let index = self.nodes.len() as u32;
            // Adding zero turns a negative zero, whose bits would sort last, into a positive one.
            let [total, estimate] = [cost + estimate, estimate].map(|x| (x + 0.0).to_bits());
            self.open.push(Reverse((total, estimate, index)));
            self.nodes.push(Node {
                from,
                cost,
                hash: planning.state_hash(),
                is_goal: left.is_none(),
            });
        }
    }
}

/// Tells the observer why there is no plan, at no cost to the budget.
fn give_up<'a>(
    reach: &mut Reach<'a>,
    plan: &Plan,
    planning: &mut PlanningState<'a>,
    observer: &mut AnyObserver,
) -> Option<u32> {
    if observer.is_listening() && !planning.budget.is_spent() {
        let budget = std::mem::take::<Budget>(&mut planning.budget);
        let impasse = reach.impasse(planning);
        planning.budget = budget;
        observer.note(Note::Hopeless(&impasse), plan, planning);
    }
    None
}

/// A lower bound on the cost of making the `want` true. `None` if it is true.
#[inline]
fn heuristic(problem: &Problem, planning: &mut PlanningState) -> Option<f64> {
    let parts = problem.wants.iter().zip(&problem.relevance.least_costs);
    let unmet = parts.filter(|(part, _)| planning.check(part, &problem.env).is_some());
    unmet.map(|(_, cost)| *cost).reduce(|a, b| a + b)
}
