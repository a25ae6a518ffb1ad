//! The steps that can be taken from a state, for the searches that pick their own actions.

use skulk_model::{Action, Args, PlanningState, Usable, Value};

use super::Search;
use crate::guard::Bindings;
use crate::trace::AnyObserver;
use crate::{Act, Cursor, FrameId, Note, Observer};

/// Iterates over the arguments with which an action can be used. Each costs one search step.
pub(super) struct Uses<'a> {
    usable: &'a Usable,
    params: usize,
    bindings: Bindings<'a>,
}

impl<'a> Uses<'a> {
    #[inline]
    pub fn of<'d: 'a>(usable: &'a Usable, state: &mut PlanningState<'d>) -> Self {
        let action = &state.domain()[usable.action];
        let params = if usable.args.is_some() { &[] } else { &action.params[..] };
        Self { usable, params: params.len(), bindings: Bindings::new(params, &action.when, state) }
    }

    #[inline]
    pub fn next(&mut self, env: &[Value], state: &mut PlanningState) -> Option<Act> {
        if self.bindings.is_empty() {
            return None;
        }
        let mut args = Args::new();
        args.resize(self.params, Value::None);
        self.bindings.bind_next(&mut args, state).then_some(())?;
        state.budget.work(4 * self.params);
        if let Some(given) = &self.usable.args {
            args = state.eval_all(given, env);
        }
        Some(Act { action: self.usable.action, args })
    }
}

/// What a step costs in the planning state, if it can be taken. A negative cost counts as 0, or
/// else there would be no cheapest plan.
#[inline]
pub(super) fn step_cost(act: &Act, state: &mut PlanningState) -> Option<f64> {
    let action = &state.domain()[act.action];
    if state.check(&state.code[act.action].call.guard, &act.args).is_some() {
        return None;
    }
    let Some(expr) = &action.cost else { return Some(Action::DEFAULT_COST) };
    let cost = state.eval(expr, &act.args).number();
    (cost < f64::INFINITY).then(|| cost.max(0.0))
}

impl Search {
    /// Adds a step that a search has found to be possible, and applies its effects.
    pub(super) fn add_found(
        &mut self,
        frame: FrameId,
        act: &Act,
        state: &mut PlanningState,
        observer: &mut AnyObserver,
    ) {
        let at = Cursor::new(frame, self.plan.steps.len() as u32);
        let args = self.plan.push_values(&act.args);
        self.plan.steps.push(self.plan.step_at(at, act.action, args));
        state.run(&state.code[act.action].call.effects, &act.args);
        observer.note(Note::Added, &self.plan, state);
    }
}
