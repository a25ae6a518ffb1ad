//! Applying effects to a planning state.

use crate::{Change, Effect, PlanningState, Slot, Target, TypeId, Value};

impl PlanningState<'_> {
    /// Applies an effect, and reports each write: one for each binding of its `forall`s, and none for a
    /// tuple with `none` in it.
    pub fn apply_and_tell(
        &mut self,
        effect: &Effect,
        env: &[Value],
        tell: &mut dyn FnMut(Slot, Value),
    ) {
        self.apply_over(&effect.over, effect, env, tell);
    }

    fn apply_over(
        &mut self,
        kinds: &[TypeId],
        effect: &Effect,
        env: &[Value],
        tell: &mut dyn FnMut(Slot, Value),
    ) {
        if let [kind, inner @ ..] = kinds {
            self.for_each_object(*kind, &mut |state| state.apply_over(inner, effect, env, tell));
        } else if let Some((slot, value)) = self.resolve(effect, env) {
            self.write(slot.clone(), value);
            tell(slot, value);
        }
    }

    fn resolve(&mut self, effect: &Effect, env: &[Value]) -> Option<(Slot, Value)> {
        let slot = match &effect.target {
            Target::Fact(fact) => Slot::Fact(*fact),
            Target::Entry(fact, args) => Slot::Entry(*fact, self.tuple(args, env)?),
            Target::Tuple(relation, args) => Slot::Tuple(*relation, self.tuple(args, env)?),
            Target::Sense(sense, args) => Slot::Sense(*sense, self.tuple(args, env)?),
        };
        let given = self.eval(&effect.value, env);
        if effect.change == Change::Assign {
            return Some((slot, given));
        }
        let old = self.get(slot.clone());
        Some((slot, changed(old, effect.change, given.number())))
    }

    /// Applies effects in order, each seeing those before it.
    pub fn apply(&mut self, effects: &[Effect], env: &[Value]) {
        for effect in effects {
            self.apply_and_tell(effect, env, &mut |_, _| {});
        }
    }

    /// The same, and appends each write to `writes`.
    pub fn apply_and_list<'e>(
        &mut self,
        effects: impl Iterator<Item = &'e Effect>,
        env: &[Value],
        writes: &mut Vec<(Slot, Value)>,
    ) {
        for effect in effects {
            self.apply_and_tell(effect, env, &mut |slot, value| writes.push((slot, value)));
        }
    }
}

/// The value after a `+=` or a `-=`.
#[inline]
fn changed(old: Value, change: Change, by: f64) -> Value {
    Value::Number(if change == Change::Add { old.number() + by } else { old.number() - by })
}
