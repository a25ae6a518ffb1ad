//! Keeping a goal across replanning, and switching to a more urgent one.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skulk_model::{Args, PlanningState, StableHasher, Value};

use super::contest::{Contest, Rival, When};
use super::{Planner, Turn};
use crate::guard::{Bindings, refusal};
use crate::rest::SMALL_BUDGET;
use crate::{FrameId, Plan, Start, Verdict};

/// The goal that an agent is working on.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub(super) struct ActiveGoal {
    /// The latest plan for it, which may have been dropped.
    pub plan: Arc<Plan>,
    pub goal: FrameId,
    /// The bindings of the other goals whose guards have passed at every check since this one was
    /// taken.
    pub always_passing: Vec<Passing>,
}

skulk_model::checked!(ActiveGoal, |it, domain| it
    .plan
    .goal(domain)
    .is_some_and(|goal| goal.0 == it.goal));

/// A goal's written index, and a hash of its variables.
type Passing = (u32, u64);

impl Planner {
    /// Makes the new plan's goal the active one, if the plan has a goal.
    pub(super) fn take_goal(&mut self, turn: &mut Turn) {
        let Some(plan) = self.plan.clone() else { return };
        if let Some((goal, _)) = plan.goal(turn.perception.now.domain) {
            let always_passing = self.passing(&plan, goal, turn);
            self.active_goal = Some(Box::new(ActiveGoal { plan, goal, always_passing }));
        }
    }

    /// Plans for the same goal again, without asking its `when`. Says whether that gave a plan.
    pub(super) fn plan_same_goal(&mut self, turn: &mut Turn) -> bool {
        let Some(ActiveGoal { plan, goal, always_passing }) = self.active_goal.take().map(|it| *it)
        else {
            return false;
        };
        turn.work.search.begin_again(&plan, goal, turn.perception.now.domain, &self.random);
        drop(plan);
        let is_found = turn.search(&mut self.rests) == Verdict::Found;
        if is_found {
            self.take_plan(turn);
            self.active_goal
                .iter_mut()
                .zip([always_passing])
                .for_each(|(it, old)| it.always_passing = old);
        }
        is_found
    }

    /// Between two steps, a higher goal whose guard has turned true takes over.
    pub(super) fn switch_to_raised_goal(&mut self, turn: &mut Turn) {
        let Some((plan, goal)) = self.active_goal.as_ref().map(|it| (it.plan.clone(), it.goal))
        else {
            return;
        };
        let (passing, Some(active_goal)) = (self.passing(&plan, goal, turn), &mut self.active_goal)
        else {
            return;
        };
        active_goal.always_passing.retain(|binding| passing.binary_search(binding).is_ok());
        let raised =
            passing.iter().filter(|it| active_goal.always_passing.binary_search(it).is_err());
        let mut children: Vec<u32> = raised.map(|(child, _)| *child).collect();
        children.dedup();
        let mut contest = Contest::new(&plan, &self.random, &mut self.rests, turn);
        for rival in children.into_iter().map(|child| Rival { selector: FrameId(0), child }) {
            if contest.is_over_before(rival) {
                break;
            }
            contest.inherit(goal);
            if let Some(rank) = contest.ask(rival, When::Now) {
                contest.enter(rival, rank);
            }
        }
        if contest.conclude(|at, _| Start::Raised(at)) {
            drop(plan);
            self.take_plan(turn);
        }
    }

    /// The bindings of a goal's rivals whose guards pass now, sorted. A guard that takes too long
    /// to check is left to that rival's own search.
    fn passing(&self, plan: &Plan, goal: FrameId, turn: &mut Turn) -> Vec<Passing> {
        let (now, work, mut passing) = (turn.perception.now, &mut *turn.work, Vec::new());
        let Some(goals) = plan[goal].at.frame else { return passing };
        let mut state = PlanningState::new(now, &mut work.buffers, work.limit);
        for rival in Rival::all_of(goals, plan, now.domain) {
            let written = plan.written(rival.place(), now.domain).and_then(|step| step.compound());
            let Some(id) = written else { continue };
            let (other, task) = (&now.domain[id], skulk_model::Task::Compound(id));
            let is_costly = self.rests.branches().any(|branch| branch.task == task);
            let budget = if is_costly { work.limit.at_most(SMALL_BUDGET) } else { work.limit };
            state.budget = budget;
            let mut env = Args::from_slice(plan.variables(goals));
            env.resize(other.variables.len(), Value::None);
            let mut bindings = Bindings::new(other.bound(), &other.guard.when, &mut state);
            while bindings.bind_next(&mut env, &mut state) {
                if refusal(task, false, &env, &mut state).is_none() {
                    passing.push((rival.child, StableHasher::of(&env[..])));
                }
            }
            work.spent += state.budget.spent_since(&budget);
        }
        passing.sort_unstable();
        passing
    }
}
