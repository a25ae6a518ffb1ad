//! Running the steps at the tips of a path.

use skulk_model::{Budget, Domain, Operator, Random, Rare, Status};

use super::{ActivePath, Tip};
use crate::activity::Prediction;
use crate::rest::Rests;
use crate::scopes::Scopes;
use crate::{ActContext, Activity};

/// The parts of a brain that its steps need in order to run.
pub struct Actor<'a> {
    pub rests: &'a mut Rests,
    pub random: &'a mut Random,
    pub scopes: &'a mut Scopes,
    pub just_predicted: &'a mut Rare<Prediction>,
    /// Whether the agent's own state has changed since it decided.
    pub is_stale: bool,
    /// Whether steps have been taken over after an edit, so that their scopes are not open.
    pub is_edited: bool,
}

impl ActivePath {
    /// Runs every step once, starting it first if need be. Says whether one started or ended.
    pub fn act(&mut self, actor: &mut Actor, context: &mut ActContext) -> bool {
        if !matches!(self.tip, Tip::Forked(_)) {
            return self.run_step(actor, context);
        }
        // A body does one thing at a time, so a second of the world's operators waits its turn.
        // The one that has waited longest is next, or a loop in an earlier branch would starve it.
        let (mut body_is_busy, first_picked) = self.body_queue(context.domain);
        let (mut moved, limit) = (false, *context.spent + Budget::DEFAULT_STEPS);
        self.for_each_branch_mut(&mut |branch| {
            let Tip::Acting { picked, activity } = &branch.tip else { return };
            // The steps of a `parallel` share one budget.
            let must_wait = *context.spent >= limit
                || activity.is_none()
                    && branch.needs_body(context.domain)
                    && (*picked > first_picked || std::mem::replace(&mut body_is_busy, true));
            moved |= !must_wait && branch.run_step(actor, context);
        });
        moved
    }

    /// Whether one of the world's operators is running, and the first tick on which one was picked.
    pub(super) fn body_queue(&self, domain: &Domain) -> (bool, u32) {
        let (mut is_busy, mut first_picked) = (false, u32::MAX);
        self.for_each_branch(&mut |branch| {
            if let Tip::Acting { picked, activity } = &branch.tip
                && branch.needs_body(domain)
            {
                is_busy |= activity.is_some();
                first_picked = first_picked.min(*picked);
            }
        });
        (is_busy, first_picked)
    }

    #[inline]
    fn run_step(&mut self, actor: &mut Actor, context: &mut ActContext) -> bool {
        let uses = context.domain.uses();
        if uses.admission() && matches!(self.tip, Tip::Acting { .. }) && !self.admit(actor, context)
        {
            return true;
        }
        let (Tip::Acting { activity, .. }, Some(step)) = (&mut self.tip, self.stack.steps.last())
        else {
            return false;
        };
        let is_new = activity.is_none();
        let activity = activity.get_or_insert_with(|| {
            Activity::start(self.stack.act(step), Rare::new(), actor.random, actor.rests, context)
        });
        let success = match activity.run(actor.rests, context) {
            Status::Running => return is_new,
            status => matches!(status, Status::Success(_)),
        };
        if success && uses.reactive_sequences {
            actor.just_predicted.append(&mut activity.predictions);
        }
        self.end_activity(success, actor.scopes, context);
        true
    }

    /// Takes over the activities that match the steps that it is about to start.
    pub fn adopt(&mut self, activities: &mut Rare<Activity>) {
        self.for_each_branch_mut(&mut |Self { tip, stack, .. }| {
            if let (Tip::Acting { activity: activity @ None, .. }, Some(step)) =
                (tip, stack.steps.last())
            {
                let act = stack.act(step);
                let found = activities.iter().position(|running| running.act == act);
                *activity = found.map(|index| activities.remove(index));
            }
        });
    }

    /// Visits the paths that fork no further.
    pub(super) fn for_each_branch(&self, visit: &mut dyn FnMut(&Self)) {
        match &self.tip {
            Tip::Forked(forks) => forks.iter().for_each(|fork| fork.for_each_branch(visit)),
            _ => visit(self),
        }
    }

    pub(super) fn for_each_branch_mut(&mut self, visit: &mut dyn FnMut(&mut Self)) {
        match &mut self.tip {
            Tip::Forked(forks) => forks.iter_mut().for_each(|fork| fork.for_each_branch_mut(visit)),
            _ => visit(self),
        }
    }

    pub(super) fn needs_body(&self, domain: &Domain) -> bool {
        let operation =
            self.stack.steps.last().and_then(|step| domain[step.action].operation.as_ref());
        // A declared operator may do one of the world's.
        let inner = operation.and_then(|operation| match operation.operator {
            Operator::Declared(index) if domain.uses().scenario => domain.operation_of_body(index),
            _ => Some(operation),
        });
        inner.is_some_and(|operation| operation.operator.is_of_world())
    }
}
