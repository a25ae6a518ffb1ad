//! Running the current step of the plan.

use skulk_model::Rare;
use skulk_model::Status;

use super::Planner;
use super::checking::follow_step;
use crate::activity::Prediction;
use crate::{Act, ActContext, Activity};

impl Planner {
    /// Aborts a step that the plan has left behind, and runs the current one.
    pub(crate) fn act(&mut self, context: &mut ActContext) {
        let current =
            self.plan.as_deref().and_then(|plan| Some((plan, plan.steps.get(self.next)?)));
        let is_current = |act: &Act| {
            current.is_some_and(|(plan, step)| {
                act.action == step.action && *act.args == *plan.args(step)
            })
        };
        let is_left_behind = self.running.as_ref().is_some_and(|running| !is_current(&running.act));
        let revision = context.memory.revision();
        if is_left_behind {
            self.abort_running(context);
        }
        let mut is_stale = false;
        if context.domain.uses().admission() {
            self.close_scopes_left_behind(context);
            is_stale = context.shared.has_moved() || context.memory.revision() != revision;
            if !self.admit(is_stale, context) {
                return;
            }
        }
        let Some((plan, step)) =
            self.plan.as_deref().and_then(|plan| Some((plan, plan.steps.get(self.next)?)))
        else {
            return;
        };
        self.running.get_or_insert_with(|| {
            let storage = std::mem::take(&mut self.just_predicted);
            Activity::start(plan.act(step), storage, &mut self.random, &mut self.rests, context)
        });
        self.run(is_stale, context);
    }

    pub(super) fn abort_running(&mut self, context: &mut ActContext) {
        if let Some(mut running) = self.running.take() {
            recycle(&mut running, &mut self.just_predicted);
            running.abort(context);
            self.foresight.record_surprises(&context.buffers.overwritten);
        }
    }

    pub(crate) fn carry_on(&mut self, context: &mut ActContext) {
        if self.running.is_some() {
            // The plan has not been checked since the last news, so check it again even if the step
            // succeeds.
            self.unbroken.forget();
            if !context.domain.uses().admission() || self.admit(true, context) {
                self.run(true, context);
            }
        }
    }

    /// If `is_stale`, the state has changed since the plan was checked.
    fn run(&mut self, is_stale: bool, context: &mut ActContext) {
        let (Some(activity), revision) = (&mut self.running, context.situation().revision()) else {
            return;
        };
        match activity.run(&mut self.rests, context) {
            Status::Running => return,
            Status::Failure(_) => {
                recycle(activity, &mut self.just_predicted);
                self.drop_plan();
                if context.domain.uses().scopes {
                    self.scopes.close(&|_| true, true, context);
                }
            }
            Status::Success(_) => {
                let operation = context.domain[activity.act.action].operation.as_ref();
                let may_surprise = !activity.predictions.is_empty()
                    || activity.has_body()
                    || operation.is_some_and(|operation| operation.result.is_some());
                self.foresight.record_writes(&context.buffers.overwritten, may_surprise);
                self.next += 1;
                let is_as_checked = !is_stale && self.scopes.open.is_empty();
                match is_as_checked
                    && self.plan.as_ref().is_some_and(|plan| self.next < plan.steps.len())
                {
                    true => follow_step(&mut self.unbroken, activity, revision, context),
                    false => self.unbroken.forget(),
                }
                self.just_predicted = std::mem::take(&mut activity.predictions);
                self.idle.forget();
                if context.domain.uses().scopes && !self.scopes.open.is_empty() {
                    self.close_ended_scopes(context);
                }
            }
        }
        (self.running, self.has_step_ended) = (None, true);
    }

    /// Gives up the running step, for the caller to abort or to hand on.
    pub(crate) fn release(&mut self) -> Option<Activity> {
        self.running.take()
    }
}

/// Keeps the storage of the predictions of a step that did not succeed, for the next step's.
fn recycle(activity: &mut Activity, storage: &mut Rare<Prediction>) {
    *storage = std::mem::take(&mut activity.predictions);
    storage.clear();
}
