//! What must hold for a planner's next decision to change nothing.

use skulk_model::Vigil;

use super::Planner;
use crate::{Activity, Perception};

impl Planner {
    /// After a decision that made no search. It holds until any tick.
    pub(crate) fn vigil(&self, perception: &Perception) -> Option<(Vigil, u32)> {
        // Without this, the rivals are asked only when a revision has changed.
        let is_watchful = perception.may_always_have_news();
        let vigil = Vigil::new(&perception.now, !is_watchful);
        let vigil = match (self.current(), &self.running) {
            (Some((plan, step)), Some(Activity { act, .. })) => {
                let is_running = act.action == step.action && *act.args == *plan.args(step);
                let is_settled =
                    self.attachment.is_whole || !perception.now.domain.uses().admission();
                let vigil = vigil.and(&self.unbroken).filter(|_| is_running && is_settled)?;
                match is_watchful {
                    true => self.rivals.add_to(vigil).filter(|_| !self.foresight.is_trusted())?,
                    false => vigil,
                }
            }
            (None, None) if self.active_goal.is_none() => vigil.and(&self.idle)?,
            _ => return None,
        };
        Some((vigil, u32::MAX))
    }

    pub(crate) fn lone_activity(&mut self) -> Option<Option<&mut Activity>> {
        Some(self.running.as_mut())
    }
}
