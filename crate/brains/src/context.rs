//! What an agent acts on, and how effects reach the real state.

use skulk_model::{
    AgentId, Budget, Change, Domain, Effect, ExprKind, Memory, OperatorBody, OwnWrite,
    PlanningBuffers, PlanningState, Shared, Situation, Slot, Target, Task, Value, World,
};

use crate::Event;
use crate::rest::{Branch, Rests};

/// All that an agent needs to act: its memory, its world, and where its events go.
pub struct ActContext<'a> {
    pub domain: &'a Domain,
    pub memory: &'a mut Memory,
    pub shared: &'a mut Shared,
    pub world: &'a mut dyn World,
    /// It holds claims under this id, which must differ from every other agent's.
    pub agent: AgentId,
    pub buffers: &'a mut PlanningBuffers,
    pub events: &'a mut Vec<Event>,
    /// Search steps used so far. A quantifier in an effect or an argument uses some too.
    pub spent: &'a mut u64,
}

impl ActContext<'_> {
    #[inline]
    pub(crate) fn situation(&self) -> Situation<'_> {
        let Self { domain, memory, shared, world, agent, .. } = self;
        Situation { domain, memory, shared, world: *world, agent: *agent }
    }

    pub(crate) fn planning_state(&mut self, budget: Budget) -> PlanningState<'_> {
        let Self { domain, memory, shared, world, agent, buffers, .. } = self;
        let situation = Situation { domain, memory, shared, world: *world, agent: *agent };
        PlanningState::new(situation, buffers, budget)
    }

    /// Evaluates something in the real state. `None` if that runs out of steps.
    pub(crate) fn ask<T>(&mut self, ask: impl FnOnce(&mut PlanningState) -> T) -> Option<T> {
        let mut state = self.planning_state(Budget::default());
        let (answer, left) = (ask(&mut state), state.budget);
        *self.spent += left.spent_since(&Budget::default());
        (!left.is_spent()).then_some(answer)
    }

    /// Stores an operator's result and applies a task's effects to the real state, each seeing those
    /// before it. If they run out of steps, none is applied. Predictions are left out.
    #[inline]
    pub(crate) fn apply(
        &mut self,
        result: Option<(Slot, Value)>,
        effects: &[Effect],
        call: (Task, &[Value]),
        rests: &mut Rests,
    ) -> bool {
        self.buffers.overwritten.clear();
        effects.is_empty() && result.is_none() || self.apply_any(result, effects, call, rests)
    }

    fn apply_any(
        &mut self,
        result: Option<(Slot, Value)>,
        effects: &[Effect],
        (task, env): (Task, &[Value]),
        rests: &mut Rests,
    ) -> bool {
        let (mut writes, budget) =
            (std::mem::take(&mut self.buffers.overwritten), allowance(task, rests));
        let mut state = self.planning_state(budget);
        if let Some((slot, value)) = result {
            state.write(slot.clone(), value);
            writes.push((slot, value));
        }
        let real = effects.iter().filter(|effect| !effect.predicted);
        state.apply_and_list(real, env, &mut writes);
        let left = state.budget;
        let is_done = self.pay(task, budget, left, rests);
        writes.truncate(if is_done { usize::MAX } else { 0 });
        let uses = self.domain.uses();
        for (slot, value) in &mut writes {
            let old = self.situation().read(slot);
            let (new, is_shared) =
                (std::mem::replace(value, old), uses.shared && self.domain.is_shared(slot));
            if is_shared || uses.sense_functions {
                let is_relative = is_shared && effects.iter().any(|effect| adds_to(slot, effect));
                self.memory.own_writes.push(OwnWrite { slot: slot.clone(), old, new, is_relative });
            }
            if is_shared { &mut self.shared.memory } else { &mut *self.memory }.write(slot, new);
        }
        self.buffers.overwritten = writes;
        is_done
    }

    /// Applies the effects of an operator's body that has succeeded, and gives its result. They stand for
    /// the world's doing, so they are news. Each is left in `writes`, with the old value. `None` if it
    /// runs out of steps.
    pub(crate) fn finish_body(
        &mut self,
        (body, env): (&OperatorBody, &[Value]),
        result: Value,
        writes: &mut Vec<(Slot, Value)>,
    ) -> Option<Value> {
        let Some(result) = self.ask(|state| {
            let result = body.gives.as_ref().map_or(result, |gives| state.eval(gives, env));
            state.apply_and_list(body.effects.iter(), env, writes);
            result
        }) else {
            writes.clear();
            return None;
        };
        for (slot, value) in writes {
            let old = self.situation().read(slot);
            let new = std::mem::replace(value, old);
            if self.domain.is_shared(slot) {
                self.shared.memory.write(slot, new);
            } else if old != new {
                self.memory.write(slot, new);
                self.buffers.written_by_bodies.push((slot.clone(), old));
            }
        }
        Some(result)
    }

    /// Adds the steps that a part of a task used to the total. Returns whether its budget was enough.
    #[inline]
    pub(crate) fn pay(
        &mut self,
        task: Task,
        budget: Budget,
        left: Budget,
        rests: &mut Rests,
    ) -> bool {
        *self.spent += left.spent_since(&budget);
        if left.is_spent() {
            rests.ran_out(Branch::anywhere(task), self.events);
        }
        !left.is_spent()
    }
}

#[inline]
pub(crate) fn allowance(task: Task, rests: &Rests) -> Budget {
    match rests.is_empty() {
        true => Budget::default(),
        false => rests.allowance(Branch::anywhere(task).key, Budget::default()),
    }
}

/// Whether an effect works out a slot's fact from its old value.
fn adds_to(slot: &Slot, effect: &Effect) -> bool {
    let (Slot::Fact(fact) | Slot::Entry(fact, _)) = slot else { return false };
    let reads_it =
        |kind: &ExprKind| matches!(kind, ExprKind::Fact(id) | ExprKind::Entry(id, _) if id == fact);
    matches!(&effect.target, Target::Fact(id) | Target::Entry(id, _) if id == fact)
        && (effect.change != Change::Assign || effect.value.has(reads_it))
}
