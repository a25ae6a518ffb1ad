//! Replanning for a lookahead. It has no branches that could interrupt it, so it searches again.

use skulk_model::PlanningState;

use super::{Planner, Turn};
use crate::rest::Branch;
use crate::{Search, Unobserved, Verdict, Workspace};

impl Planner {
    /// Changes course only for a plan that ends on a higher score.
    pub(super) fn look_again(&mut self, turn: &mut Turn) {
        let (now, root) = (turn.perception.now, Branch::root(turn.root));
        if !turn.is_due_to_look(self.made_at) || self.idle.hold(&now) {
            return;
        }
        let Workspace { search, buffers, spent, limit, .. } = &mut *turn.work;
        let budget = self.rests.allowance(root.key, *limit);
        let mut state = PlanningState::new(now, buffers, budget);
        let start = state.mark();
        let held = self.held_score(search, &mut state);
        state.undo_to(start);
        self.hide_own_success(&mut state);
        search.begin(&self.random);
        let verdict = search.run(turn.root, &mut state, &mut turn.observer);
        *spent += state.budget.spent_since(&budget);
        match verdict {
            Verdict::Unfinished => self.rests.ran_out(root, turn.events),
            _ => self.rests.finished(root.key),
        }
        if verdict == Verdict::Found && search.outscores(held) {
            self.take_plan(turn);
        }
        turn.work.buffers.record(&now, &mut self.idle);
    }

    /// The highest score that a lookahead can reach within its depth, if it first takes the plan's
    /// remaining steps. If only those steps were scored, the plan would always lose to a copy of
    /// itself with one rewarding step in front, and the agent would never start it.
    pub fn held_score(&self, search: &mut Search, state: &mut PlanningState) -> f64 {
        let Some((plan, next)) = self.plan() else { return f64::NAN };
        self.plays_out(state, &mut Unobserved);
        search.best_score_after(plan, (plan.steps.len() - next) as u32, state)
    }
}
