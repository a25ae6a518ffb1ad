//! What a search tells whoever is watching.

use skulk_model::{Draft, Expr, Task, Value};

use super::{Cursor, FrameId, Plan};

/// Hears every move of a search. A search is compiled for its observer, so one that does nothing
/// costs nothing.
pub trait Observer {
    /// `so_far` is the decomposition up to this move, and `state` is what it predicts. An observer
    /// that evaluates anything must leave the budget as it found it.
    fn note(&mut self, note: Note, so_far: &Plan, state: &mut Draft);
}

pub struct Unobserved;

impl Observer for Unobserved {
    #[inline(always)]
    fn note(&mut self, _: Note, _: &Plan, _: &mut Draft) {}
}

#[derive(Clone, Copy, Debug)]
pub enum Note<'a> {
    /// A search starts. The plan so far holds the frames that it takes over from an earlier one.
    Began(Start),
    /// A binding passed its guard, and will be tried in the order of this `by` or `score`.
    Ranked {
        at: Cursor,
        task: Task,
        env: &'a [Value],
        key: f64,
        is_score: bool,
    },
    /// A compound passed its guard.
    Opened(FrameId),
    /// The plan has a new last step, whose effects are in the state.
    Added,
    /// `env` holds the task's variables, as far as they were bound.
    Rejected {
        at: Cursor,
        task: Task,
        env: &'a [Value],
        cause: Cause<'a>,
    },
    /// Everything since the latest open choice has been undone.
    Backtracked,
    Paused(Cursor),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Start {
    Root,
    /// What follows this `pause`.
    After(Cursor),
    /// This child of a selector, in place of the one that was taken.
    Instead(Cursor),
}

#[derive(Clone, Copy, Debug)]
pub enum Cause<'a> {
    When(&'a Expr),
    While(&'a Expr),
    /// The `while` of this compound around the action.
    OuterWhile(FrameId),
    /// The same call is open in this frame, and was entered in the same state.
    Cycle(FrameId),
    /// Its `for` has no objects to try.
    NoObjects,
    NoChildren,
}
