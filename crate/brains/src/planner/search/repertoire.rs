//! The steps that can be taken from a state, for the searches that pick their own actions.

use skulk_model::{Action, Args, Draft, Usable, Value};

use super::Search;
use crate::guard::{bind_digits, count_bindings, refusal};
use crate::trace::Audience;
use crate::{Act, Cursor, FrameId, Note, Observer};

/// In how many ways an action can be used from the state in the draft.
#[inline]
pub(super) fn count_uses(usable: &Usable, draft: &mut Draft) -> u64 {
    match usable.args {
        Some(_) => 1,
        None => count_bindings(&draft.domain()[usable.action].params, draft),
    }
}

/// One of the uses that [`count_uses`] counts.
#[inline]
pub(super) fn nth_use(usable: &Usable, number: u64, env: &[Value], draft: &mut Draft) -> Act {
    let params = &draft.domain()[usable.action].params;
    let args = match &usable.args {
        _ if params.is_empty() => Args::new(),
        Some(args) => draft.eval_all(args, env),
        None => {
            let mut args = Args::from_elem(Value::None, params.len());
            draft.budget.work(4 * params.len());
            bind_digits(params, number, &mut args, draft);
            args
        }
    };
    Act { action: usable.action, args }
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
