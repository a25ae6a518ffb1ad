//! The steps that can be taken from a state, for the searches that pick their own actions.

use skulk_model::{Action, Args, Draft, Usable, Value};

use super::Search;
use crate::guard::{Bindings, refusal};
use crate::trace::Audience;
use crate::{Act, Cursor, FrameId, Note, Observer};

/// Goes through the ways in which an action can be used from the state in the draft, at a step each.
pub(super) struct Uses<'a> {
    usable: &'a Usable,
    params: usize,
    bindings: Bindings<'a>,
}

impl<'a> Uses<'a> {
    #[inline]
    pub fn of<'d: 'a>(usable: &'a Usable, draft: &mut Draft<'d>) -> Self {
        let action = &draft.domain()[usable.action];
        let params = if usable.args.is_some() { &[] } else { &action.params[..] };
        Self { usable, params: params.len(), bindings: Bindings::new(params, &action.when, draft) }
    }

    #[inline]
    pub fn next(&mut self, env: &[Value], draft: &mut Draft) -> Option<Act> {
        if self.bindings.is_empty() {
            return None;
        }
        let mut args = Args::new();
        args.resize(self.params, Value::None);
        self.bindings.bind_next(&mut args, draft).then_some(())?;
        draft.budget.work(4 * self.params);
        if let Some(given) = &self.usable.args {
            args = draft.eval_all(given, env);
        }
        Some(Act { action: self.usable.action, args })
    }
}

/// What a step costs from the state in the draft, if it can be taken. A negative cost
/// counts as none, or there would be no cheapest plan.
#[inline]
pub(super) fn price(act: &Act, draft: &mut Draft) -> Option<f64> {
    let action = &draft.domain()[act.action];
    if refusal(&action.when, &action.holds, &act.args, draft).is_some() {
        return None;
    }
    let Some(expr) = &action.cost else { return Some(Action::DEFAULT_COST) };
    let cost = draft.eval(expr, &act.args).number();
    (cost < f64::INFINITY).then(|| cost.max(0.0))
}

impl Search {
    /// Adds a step that a search has found to be possible, and applies its effects.
    pub(super) fn add_found(
        &mut self,
        frame: FrameId,
        act: &Act,
        draft: &mut Draft,
        observer: &mut Audience,
    ) {
        let at = Cursor::new(frame, self.plan.steps.len() as u32);
        let args = self.plan.push_values(&act.args);
        self.plan.steps.push(self.plan.step_at(at, act.action, args));
        draft.apply(&draft.domain()[act.action].effects, &act.args);
        observer.note(Note::Added, &self.plan, draft);
    }
}
