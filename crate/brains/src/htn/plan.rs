use std::ops::{Index, Range};

use skulk_model::{ActionId, CompoundId, Domain, Draft, Kind, Step, Task, Value};

use super::search::refusal;
use super::{Cause, Note, Observer};
use crate::Act;

/// Steps, with the decomposition that led to them. A search builds one in place, by pushing and
/// truncating flat lists.
#[derive(Clone, Debug, Default, Hash)]
pub struct Plan {
    pub steps: Vec<PlannedStep>,
    /// The `pause` that ended it, after which planning goes on.
    pub pause: Option<Cursor>,
    /// In the order that they were entered.
    pub(super) frames: Vec<Frame>,
    /// The variables of frames and the arguments of steps.
    pub(super) values: Vec<Value>,
    /// The drawn orders of random compounds.
    pub(super) orders: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FrameId(pub u32);

/// One use of a compound, with its variables bound.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Frame {
    pub compound: CompoundId,
    /// Where it was entered from.
    pub at: Cursor,
    /// How many compounds are around it.
    pub depth: u32,
    /// The written index of the child that a selector took.
    pub taken: u32,
    pub(super) env: Env,
    pub(super) order: Option<u32>,
    /// The nearest frame that has a `while`: this one, or one around it.
    pub(super) watched: Option<FrameId>,
    /// Its entry among the open calls, if it has one.
    pub(super) call_key: Option<u64>,
}

/// A place among a compound's steps, counted in the order that they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct Cursor {
    /// `None` at the root call.
    pub frame: Option<FrameId>,
    pub position: u32,
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct PlannedStep {
    pub action: ActionId,
    pub at: Cursor,
    pub(super) args: Env,
}

/// A stretch of [`Plan::values`].
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(super) struct Env {
    pub start: u32,
    pub end: u32,
}

impl Env {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Cursor {
    pub(super) const ROOT: Self = Self { frame: None, position: 0 };

    pub(super) fn new(frame: FrameId, position: u32) -> Self {
        Self { frame: Some(frame), position }
    }
}

impl Index<FrameId> for Plan {
    type Output = Frame;

    #[inline]
    fn index(&self, id: FrameId) -> &Frame {
        &self.frames[id.0 as usize]
    }
}

impl Plan {
    pub fn args(&self, step: &PlannedStep) -> &[Value] {
        &self.values[step.args.range()]
    }

    pub fn act(&self, step: &PlannedStep) -> Act {
        Act { action: step.action, args: self.args(step).into() }
    }

    /// In the order that they were entered.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// The written index of the step at a place.
    pub fn index_of(&self, at: Cursor) -> u32 {
        at.frame.map_or(0, |frame| self.written_index(&self[frame], at.position))
    }

    pub fn variables(&self, frame: FrameId) -> &[Value] {
        &self.values[self[frame].env.range()]
    }

    /// The written index of the child taken at each selector, in the order that they were entered.
    pub fn record(&self, domain: &Domain) -> Vec<u32> {
        let selectors = self.frames.iter().filter(|f| domain[f.compound].kind == Kind::Selector);
        selectors.map(|frame| frame.taken).collect()
    }

    /// The frames around a place, innermost first.
    pub fn around(&self, at: Cursor) -> impl Iterator<Item = FrameId> {
        std::iter::successors(at.frame, |frame| self[*frame].at.frame)
    }

    /// The step that is written at a place. The root call is not among a domain's steps.
    pub fn written<'a>(&self, at: Cursor, domain: &'a Domain) -> Option<&'a Step> {
        let frame = &self[at.frame?];
        Some(&domain[frame.compound].steps[self.written_index(frame, at.position) as usize])
    }

    #[inline]
    pub(super) fn written_index(&self, frame: &Frame, position: u32) -> u32 {
        frame.order.map_or(position, |order| self.orders[(order + position) as usize])
    }

    /// The innermost frame around a place whose `while` is false.
    #[inline]
    fn lapsed_while(&self, at: Cursor, draft: &mut Draft) -> Option<FrameId> {
        let watched = |at: Cursor| self[at.frame?].watched;
        std::iter::successors(watched(at), |frame| watched(self[*frame].at)).find(|frame| {
            let guard = &draft.domain()[self[*frame].compound].guard;
            !draft.allows(&guard.holds, self.variables(*frame))
        })
    }

    /// Applies a step's effects, if it meets its conditions. A `started` step's `when` is not asked.
    #[inline]
    pub(super) fn play(
        &self,
        step: &PlannedStep,
        started: bool,
        draft: &mut Draft,
        observer: &mut impl Observer,
    ) -> bool {
        let (action, env) = (&draft.domain()[step.action], self.args(step));
        let when = if started { &None } else { &action.when };
        let cause = refusal(when, &action.holds, env, draft)
            .or_else(|| self.lapsed_while(step.at, draft).map(Cause::OuterWhile));
        match cause {
            Some(cause) => {
                let task = Task::Action(step.action);
                observer.note(Note::Rejected { at: step.at, task, env, cause }, self, draft);
            }
            None => draft.apply(&action.effects, env),
        }
        cause.is_none()
    }

    /// Whether the steps from `first` on would meet all their conditions.
    pub(super) fn plays_out(
        &self,
        first: usize,
        started: bool,
        draft: &mut Draft,
        observer: &mut impl Observer,
    ) -> bool {
        self.steps[first..].iter().enumerate().all(|(index, step)| {
            let played = self.play(step, started && index == 0, draft, observer);
            if played {
                observer.note(Note::Added, self, draft);
            }
            played && !draft.budget.is_spent()
        })
    }

    /// The stretch of values that has been pushed since there were `start` of them.
    #[inline]
    pub(super) fn env_from(&self, start: usize) -> Env {
        Env { start: start as u32, end: self.values.len() as u32 }
    }
}
