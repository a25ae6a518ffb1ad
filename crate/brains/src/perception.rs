use skulk_model::{
    Budget, IS_FULL, OwnWrite, PlanningBuffers, PlanningState, Senses, Shared, Situation, Slot,
    Value,
};

use crate::activity::Prediction;

/// What an agent knows when it decides, with enough of the last tick to find what is news.
pub struct Perception<'a> {
    pub tick: u32,
    pub now: Situation<'a>,
    /// The world as the agent saw it on the last tick.
    pub world_before: &'a dyn Senses,
    /// The shared state on which it last decided.
    pub shared_before: &'a Shared,
    /// The facts that were changed from outside on this tick, each with its old value.
    pub overwritten: &'a [(Slot, Value)],
}

impl Perception<'_> {
    /// Without senses, news can only come from outside, from other agents, or with time.
    pub(crate) fn may_have_news(&self) -> bool {
        let Situation { domain, shared, world, agent, .. } = self.now;
        !self.overwritten.is_empty()
            || self.may_always_have_news()
            || world.revision(agent) != self.world_before.revision(agent)
            || domain.uses().shared && shared.revision() != self.shared_before.revision()
    }

    /// Whether there may be news though no revision has changed.
    #[inline]
    pub(crate) fn may_always_have_news(&self) -> bool {
        let Situation { domain, memory, .. } = self.now;
        !domain.vocabulary.senses.is_empty()
            || domain.uses().now
            || domain.uses().sense_functions
            || !memory.cooldowns.is_empty()
    }

    /// Whether an input or another agent may have undone the agent's own effect. That is news, though
    /// nothing reads differently from the last tick.
    #[inline]
    pub(crate) fn may_undo_own_effect(&self) -> bool {
        !self.overwritten.is_empty() || self.own_shared_writes().next().is_some()
    }

    fn own_shared_writes(&self) -> impl Iterator<Item = &OwnWrite> {
        self.now
            .memory
            .own_writes
            .iter()
            .filter(|write| IS_FULL && self.now.domain.is_shared(&write.slot))
    }

    /// The state as it would be without this tick's news. The agent's own effects are in its
    /// memory already, and what it `expected` is not news.
    pub(crate) fn without_news<'b>(
        &'b self,
        expected: impl Iterator<Item = &'b Prediction>,
        buffers: &'b mut PlanningBuffers,
        budget: Budget,
    ) -> PlanningState<'b> {
        let before = Situation { world: self.world_before, shared: self.shared_before, ..self.now };
        let mut state = PlanningState::new(before, buffers, budget);
        for (slot, old) in self.overwritten {
            state.write(slot.clone(), *old);
            state.suppose(slot.clone(), *old);
        }
        // Whatever changed the answer of a sense function, that is news.
        for OwnWrite { slot, old, .. } in self.now.memory.own_writes.iter().rev() {
            if IS_FULL && !self.now.domain.is_shared(slot) {
                state.suppose(slot.clone(), *old);
            }
        }
        for &OwnWrite { ref slot, old, new, is_relative } in self.own_shared_writes() {
            let alone = match (state.get(slot.clone()), new) {
                (Value::Number(start), Value::Number(new))
                    if is_relative && start != old.number() =>
                {
                    (start + (new - old.number())).into()
                }
                _ => new,
            };
            state.write(slot.clone(), alone);
        }
        for prediction in expected.filter(|p| self.now.read(&p.slot) == p.value) {
            state.write(prediction.slot.clone(), prediction.value);
        }
        state
    }
}
