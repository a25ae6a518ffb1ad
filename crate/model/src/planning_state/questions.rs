//! Sense functions: a game answers them, or else their own expressions do.

use super::{FIRST_LOOKUP_WORK, FUNCTION_WORK, LOOKUP_WORK, PlanningState, Storage};
use crate::situation::Query;
use crate::{Args, DefinitionId, Slot, TextId, Type, Value};

impl PlanningState<'_> {
    /// Takes a value to be the real one, for the expressions of sense functions. They do not see writes.
    pub fn suppose(&mut self, slot: Slot, value: Value) {
        self.buffers.supposed.push((slot, value));
    }

    /// Each question is asked only once in a planning state.
    pub(crate) fn ask(&mut self, function: DefinitionId, args: Args) -> Value {
        let queries = [Query::Question, Query::StandIn].map(|query| query(function, args.clone()));
        self.budget.work(LOOKUP_WORK);
        if let Some(cell) = queries.iter().find_map(|query| self.buffers.cells.find(query)) {
            return self.buffers.cells.values[cell];
        }
        self.budget.work(FUNCTION_WORK);
        let [question, stand_in] = queries;
        let (query, value) = match self.situation.world.ask(self.situation.agent, function, &args) {
            Some(value) => (question, value),
            None => (stand_in, self.stand_in(function, &args)),
        };
        // An answer that was cut short must not outlive the budget.
        if !self.budget.is_spent() {
            self.buffers.cells.add(query, value, None);
        }
        value
    }

    fn stand_in(&mut self, function: DefinitionId, args: &[Value]) -> Value {
        let function = &self.domain()[function];
        let Some(body) = function.body.as_ref().filter(|_| !self.budget.is_spent()) else {
            return match function.ty {
                Type::Bool => false.into(),
                Type::Number => 0.0.into(),
                Type::Text => Value::Text(TextId::of("")),
                _ => Value::None,
            };
        };
        let mut buffers = self.buffers.inner.take().unwrap_or_else(Storage::boxed);
        let mut real = PlanningState::on(self.situation, &mut buffers, self.budget);
        for (slot, value) in &self.buffers.supposed {
            real.budget.work(LOOKUP_WORK);
            real.write(slot.clone(), *value);
            real.suppose(slot.clone(), *value);
        }
        let value = real.eval(body, args);
        self.budget = real.budget;
        // The answer stays valid for as long as all that it read does.
        let words = self.code.registers.initial.len();
        for (outer, inner) in
            self.buffers.registers.read.iter_mut().zip(&buffers.registers.read[..words])
        {
            *outer |= inner;
        }
        self.budget.work(words / 8);
        for (query, _) in buffers.fetched() {
            match query {
                Query::Slot(slot) => _ = self.get(slot),
                Query::Objects(kind) => _ = self.known(kind),
                Query::StandIn(..) => {}
                query => _ = self.cell(query, FIRST_LOOKUP_WORK),
            }
        }
        self.buffers.inner = Some(buffers);
        value
    }
}
