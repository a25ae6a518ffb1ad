//! Whether the steps that are left would still meet their conditions.

use skulk_model::{Budget, Mentions, PlanningState, Slot, Value};

use super::{Planner, Turn};
use crate::{ActContext, Activity, Observer, Unobserved};

/// With more steps than this left, it pays to find which of their effects can matter.
const FEW_STEPS: usize = 1_000;

impl Planner {
    #[inline]
    pub(super) fn is_broken(&mut self, turn: &mut Turn) -> bool {
        !self.unbroken.hold(&turn.perception.now) && !self.check(turn)
    }

    fn check(&mut self, turn: &mut Turn) -> bool {
        let (now, Some(plan)) = (turn.perception.now, &self.plan) else { return true };
        // The plan stays valid when the running step's prediction comes true.
        let predictions = self.running.iter().flat_map(|activity| &activity.predictions);
        let mut has_followed = false;
        for prediction in predictions.filter(|it| now.read(&it.slot) == it.value) {
            has_followed |= self.unbroken.come_true(&now, &prediction.slot, prediction.was);
        }
        if has_followed && self.unbroken.hold(&now) {
            return true;
        }
        let mut state = PlanningState::new(now, &mut turn.work.buffers, Budget::default());
        // Without this, a prediction that never comes true would make each step check all later
        // effects.
        let watched = (plan.steps.len() - self.next > FEW_STEPS)
            .then(|| plan.watched_from(self.next, now.domain));
        let is_whole = self.plays_out_on(watched.as_ref(), &mut state, &mut Unobserved);
        turn.work.spent += state.budget.spent_since(&Budget::default());
        match is_whole {
            true => state.record(&mut self.unbroken),
            false => self.unbroken.forget(),
        }
        is_whole
    }

    /// Whether the remaining steps would meet their conditions, with all effects applied and each
    /// check reported to the observer.
    pub fn plays_out(&self, state: &mut PlanningState, observer: &mut impl Observer) -> bool {
        self.plays_out_on(None, state, observer)
    }

    /// Inside an `uninterruptible`, only the current step is checked.
    fn plays_out_on(
        &self,
        watched: Option<&Mentions>,
        state: &mut PlanningState,
        observer: &mut impl Observer,
    ) -> bool {
        self.hide_own_success(state);
        let (Some((plan, next)), started) = (self.plan(), self.running.is_some()) else {
            return true;
        };
        let mut first_new = 0;
        if state.domain().uses().scopes && !self.scopes.open.is_empty() {
            let domain = state.domain();
            // These are over, but their turn to close has not come.
            for scope in self.scopes.open[self.attachment.count..].iter().rev() {
                state.apply(&domain[scope.compound].finally, &scope.env);
            }
            if let (Some(shield), Some(step)) =
                (self.shield_in(plan, plan.frame_of(next), domain), plan.steps.get(next))
            {
                return plan.admits_heeding(shield.0, (step, next), started, state, observer);
            }
            let open = plan.scopes_around(plan.frame_of(next), domain).collect::<Vec<_>>();
            first_new =
                open.iter().rev().take(self.attachment.count).next_back().map_or(0, |it| it.0 + 1);
        }
        plan.plays_out((next, started), first_new, watched, state, observer)
    }

    /// Undoes the running step's predictions that have come true, so that an action is never
    /// aborted by its own success.
    pub(super) fn hide_own_success(&self, state: &mut PlanningState) {
        for prediction in self.running.iter().flat_map(|activity| &activity.predictions) {
            prediction.hide(state);
        }
    }
}

/// Updates the reads of the last plan check to the state after a step. If the step did exactly what
/// was expected, the rest of the plan needs no new check. `revision` is the situation's revision
/// before the step.
pub(super) fn follow_step(
    unbroken: &mut skulk_model::Reads,
    activity: &Activity,
    revision: u64,
    context: &mut ActContext,
) {
    let (domain, act) = (context.domain, &activity.act);
    let action = &domain[act.action];
    // The world may have moved on since the plan was checked.
    if !unbroken.is_known() || action.effects.iter().any(|effect| effect.reads_world(domain)) {
        return unbroken.forget();
    }
    let overwritten = std::mem::take(&mut context.buffers.overwritten);
    let mut foreseen: Vec<(Slot, Value)> = std::mem::take(&mut context.buffers.foreseen);
    foreseen.clear();
    let has_result = action.operation.as_ref().is_some_and(|it| it.result.is_some());
    if has_result || activity.has_body() || !activity.predictions.is_empty() {
        let mut state = context.planning_state(Budget::default());
        overwritten.iter().rev().for_each(|(slot, old)| state.write(slot.clone(), *old));
        activity.predictions.iter().for_each(|prediction| prediction.hide(&mut state));
        state.apply_and_list(action.effects.iter(), &act.args, &mut foreseen);
        if state.budget.is_spent() {
            unbroken.forget();
        }
    } else {
        let now = context.situation();
        foreseen.extend(overwritten.iter().map(|(slot, _)| (slot.clone(), now.read(slot))));
    }
    unbroken.follow(&context.situation(), revision, &foreseen, &overwritten);
    (context.buffers.overwritten, context.buffers.foreseen) = (overwritten, foreseen);
}
