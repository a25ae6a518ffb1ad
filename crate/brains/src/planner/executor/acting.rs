//! Carrying out the plan that has been settled on.

use skulk_model::Status;

use super::Planner;
use crate::activity::Prediction;
use crate::{Act, Activity, Hands};

impl Planner {
    /// Rules 4 and 5: aborts a step that the plan has left behind, and runs the current one.
    pub(crate) fn act(&mut self, hands: &mut Hands) {
        let current =
            self.plan.as_deref().and_then(|plan| Some((plan, plan.steps.get(self.next)?)));
        let is_current = |act: &Act| {
            current.is_some_and(|(plan, step)| {
                act.action == step.action && *act.args == *plan.args(step)
            })
        };
        if let Some(mut left_behind) = self.running.take_if(|running| !is_current(&running.act)) {
            recycle(&mut left_behind, &mut self.just_predicted);
            left_behind.abort(hands);
        }
        let Some((plan, step)) = current else { return };
        let spent = *hands.spent;
        self.running.get_or_insert_with(|| {
            Activity::start_with(plan.act(step), std::mem::take(&mut self.just_predicted), hands)
        });
        self.run(hands);
        self.rest.acted(*hands.spent - spent);
    }

    pub(crate) fn carry_on(&mut self, hands: &mut Hands) {
        if self.running.is_some() {
            // It has not been asked since the last news, so a success must not vouch for the rest.
            self.unbroken.forget();
            let spent = *hands.spent;
            self.run(hands);
            self.rest.acted(*hands.spent - spent);
        }
    }

    fn run(&mut self, hands: &mut Hands) {
        let (Some(activity), revision) = (&mut self.running, hands.memory.revision()) else {
            return;
        };
        match activity.run(hands) {
            Status::Running => return,
            Status::Failure => {
                recycle(activity, &mut self.just_predicted);
                self.drop_plan();
            }
            Status::Success(_) => {
                // If the step did just what the plan foresaw, the rest needs no second look.
                let operation = hands.domain[activity.act.action].operation.as_ref();
                if activity.predictions.is_empty() && operation.is_none_or(|it| it.result.is_none())
                {
                    self.unbroken.follow_memory(
                        &hands.situation(),
                        revision,
                        &hands.buffers.writes,
                    );
                } else {
                    self.unbroken.forget();
                }
                self.just_predicted = std::mem::take(&mut activity.predictions);
                self.idle.forget();
                self.next += 1;
            }
        }
        self.running = None;
    }

    /// Gives up the running step, for the caller to abort or to hand on.
    pub(crate) fn release(&mut self) -> Option<Activity> {
        self.running.take()
    }
}

/// Keeps the storage of the predictions of a step that did not succeed, for the next step's.
fn recycle(activity: &mut Activity, storage: &mut Vec<Prediction>) {
    *storage = std::mem::take(&mut activity.predictions);
    storage.clear();
}
