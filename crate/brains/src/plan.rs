mod storing;

use std::ops::{Index, Range};

use serde::{Deserialize, Serialize};
use skulk_model::{
    ActionId, Args, CompoundId, Domain, Expr, IS_FULL, Kind, Pc, PlanningState, Random, Sparing,
    Step, Value, footprint, prefetch,
};

use crate::Act;

/// A sequence of primitive tasks, with the decomposition that led to it. A search builds one in
/// place, by pushing to and truncating flat lists.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Plan {
    pub steps: Vec<PlannedStep>,
    /// The `pause` that ended it, after which planning goes on.
    pub pause: Option<Cursor>,
    /// In the order that they were entered.
    pub(crate) frames: Vec<Frame>,
    /// The variables of frames and the arguments of steps.
    pub(crate) values: Vec<Value>,
    /// The shuffled orders of `random` compounds.
    pub(crate) orders: Vec<u32>,
    /// The frame in which its search began. That frame and those before it are from an earlier plan.
    pub(crate) origin: Option<FrameId>,
    /// The `while`s of the frames before this one wait, as its steps are inside an `uninterruptible`.
    pub(crate) first_heeded: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FrameId(pub u32);

/// One node of a decomposition: a use of a compound, with its variables bound.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Frame {
    pub compound: CompoundId,
    /// Where it was entered from.
    pub at: Cursor,
    /// How many compounds are around it.
    pub depth: u32,
    /// The written index of the child that a selector chose: its method.
    pub taken: u32,
    pub(crate) env: Env,
    pub(crate) order: Option<u32>,
    /// The nearest frame that has a `while` or is a scope: this one, or one around it.
    pub(crate) watched: Option<FrameId>,
    /// Whether it has an entry among the search's open calls.
    pub(crate) is_open_call: bool,
    /// The op that follows it, if the domain's program opened it.
    #[serde(skip)]
    pub(crate) resume: Option<Pc>,
    /// The budget's gauge when the frame was entered, and when its child was chosen.
    pub(crate) opened_at: u32,
    pub(crate) taken_at: u32,
}

/// A place among a compound's steps, counted in the order that they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cursor {
    /// `None` at the root call.
    pub frame: Option<FrameId>,
    pub position: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PlannedStep {
    pub action: ActionId,
    pub at: Cursor,
    pub(crate) args: Env,
    /// How many frames the plan had when it was added.
    pub(crate) frames_before: u32,
}

/// A range of [`Plan::values`].
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Env {
    pub start: u32,
    pub end: u32,
}

impl Env {
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Frame {
    /// A frame that is made outside a search.
    #[inline]
    pub(crate) fn new(compound: CompoundId, at: Cursor, depth: u32, env: Env) -> Self {
        let (order, watched, is_open_call) = (None, None, false);
        Self {
            compound,
            at,
            depth,
            taken: 0,
            env,
            order,
            watched,
            is_open_call,
            resume: None,
            opened_at: 0,
            taken_at: 0,
        }
    }
}

impl Cursor {
    pub(crate) const ROOT: Self = Self { frame: None, position: 0 };

    pub(crate) fn new(frame: FrameId, position: u32) -> Self {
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
    #[inline]
    pub fn args(&self, step: &PlannedStep) -> &[Value] {
        &self.values[step.args.range()]
    }

    pub fn act(&self, step: &PlannedStep) -> Act {
        Act { action: step.action, args: Args::from_slice(self.args(step)) }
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

    /// The method traversal record: the written index of the child that each selector chose, in the
    /// order that they were entered.
    pub fn record(&self, domain: &Domain) -> Vec<u32> {
        let selectors = self.frames.iter().filter(|f| domain[f.compound].kind.picks_one());
        selectors.map(|frame| frame.taken).collect()
    }

    /// The frames around a place, innermost first.
    pub fn around(&self, at: Cursor) -> impl Iterator<Item = FrameId> {
        std::iter::successors(at.frame, |frame| self[*frame].at.frame)
    }

    /// The frames that are entered between a step and the one before it. Past the last step, those
    /// that are entered before the plan's end.
    pub(crate) fn entered_before(&self, step: usize) -> impl Iterator<Item = FrameId> + use<> {
        let before = |step| self.steps.get(step).map(|step: &PlannedStep| step.frames_before);
        let first = step.checked_sub(1).and_then(before).unwrap_or(0);
        (first..before(step).unwrap_or(self.frames.len() as u32)).map(FrameId)
    }

    /// The frame of the child that a utility selector took.
    pub(crate) fn chosen_child(&self, selector: FrameId) -> FrameId {
        // A plan that interrupted a child still holds that child's frame.
        let place = Cursor::new(selector, self[selector].taken);
        let later = (selector.0 + 1..self.frames.len() as u32).map(FrameId);
        later.into_iter().find(|frame| self[*frame].at == place).unwrap_or(selector)
    }

    /// The step that is written at a place. `None` for the root call, and for an action that a
    /// search picked for a goal or a lookahead.
    pub fn written<'a>(&self, at: Cursor, domain: &'a Domain) -> Option<&'a Step> {
        let frame = &self[at.frame?];
        domain[frame.compound].steps.get(self.written_index(frame, at.position) as usize)
    }

    #[inline]
    pub(crate) fn written_index(&self, frame: &Frame, position: u32) -> u32 {
        self.drawn(frame.order, position)
    }

    #[inline]
    pub(crate) fn drawn(&self, order: Option<u32>, position: u32) -> u32 {
        order.map_or(position, |order| self.orders[(order + position) as usize])
    }

    pub(crate) fn apply(&self, step: &PlannedStep, state: &mut PlanningState) {
        state.run(&state.code[step.action].call.effects, self.args(step));
    }

    /// Applies the effects of its first `steps` steps, without checking their conditions.
    pub fn apply_first(&self, steps: usize, state: &mut PlanningState) {
        self.end_scopes_before(0, state);
        for (index, step) in self.steps[..steps].iter().enumerate() {
            self.apply(step, state);
            self.end_scopes_before(index + 1, state);
        }
    }

    /// Makes its next step, whose arguments have already been pushed.
    #[inline(always)]
    pub(crate) fn step_at(&self, at: Cursor, action: ActionId, args: Env) -> PlannedStep {
        PlannedStep { action, at, args, frames_before: self.frames.len() as u32 }
    }

    /// The goal that the steps lead to, with its `want`.
    pub fn goal<'a>(&self, domain: &'a Domain) -> Option<(FrameId, &'a Expr)> {
        let frame = self.steps.first().filter(|_| IS_FULL)?.at.frame?;
        let goal = Some(&domain[self[frame].compound]).filter(|goal| goal.kind == Kind::Goal)?;
        Some((frame, goal.argument.as_ref()?))
    }

    /// Adds values, and returns their range.
    #[inline]
    pub(crate) fn push_values(&mut self, values: &[Value]) -> Env {
        let start = self.values.len();
        values.iter().for_each(|value| self.values.push_sparingly(*value));
        self.env_from(start)
    }

    /// Adds a copy of some variables, with room for more up to this many.
    #[inline]
    pub(crate) fn widen(&mut self, env: Env, width: usize) -> Env {
        let start = self.values.len();
        env.range().for_each(|index| self.values.push(self.values[index]));
        (env.range().len()..width).for_each(|_| self.values.push(Value::None));
        self.env_from(start)
    }

    /// Adds a copy of some variables, and one more.
    #[inline]
    pub(crate) fn push_binding(&mut self, env: Env, value: Value) -> Env {
        let start = self.values.len();
        env.range().for_each(|index| self.values.push(self.values[index]));
        self.values.push(value);
        self.env_from(start)
    }

    pub(crate) fn prefetch(&self) {
        prefetch(&self.frames[..]);
        prefetch(&self.steps[..]);
        prefetch(&self.values[..]);
        prefetch(&self.orders[..]);
    }

    pub(crate) fn bytes(&self) -> usize {
        self.steps.len() * footprint::STEP
            + self.frames.len() * footprint::FRAME
            + self.values.len() * footprint::VALUE
            + self.orders.len() * size_of::<u32>()
    }

    /// Like `clone_from`: copies another plan, and reuses this one's storage.
    pub(crate) fn copy(&mut self, other: &Self) {
        self.steps.copy_sparingly(&other.steps);
        (self.pause, self.origin, self.first_heeded) =
            (other.pause, other.origin, other.first_heeded);
        self.frames.copy_sparingly(&other.frames);
        self.values.copy_sparingly(&other.values);
        self.orders.copy_sparingly(&other.orders);
    }

    /// Copies a shuffled order from another plan, and returns where it starts.
    pub(crate) fn copy_order(&mut self, from: &Self, order: u32, steps: usize) -> u32 {
        self.orders.extend(&from.orders[order as usize..][..steps]);
        (self.orders.len() - steps) as u32
    }

    /// Shuffles a `random` compound's steps, and returns where the order starts.
    pub(crate) fn push_order(&mut self, steps: u32, random: &mut Random) -> u32 {
        let start = self.orders.len();
        self.orders.extend(0..steps);
        random.shuffle(&mut self.orders[start..]);
        start as u32
    }

    /// The range of the values that have been pushed from index `start` on.
    #[inline]
    pub(crate) fn env_from(&self, start: usize) -> Env {
        Env { start: start as u32, end: self.values.len() as u32 }
    }
}
