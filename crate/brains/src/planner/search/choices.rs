//! Open choices, and going back to them.

use skulk_model::{Draft, Mark};

use super::{Entry, Move, Search};
use crate::{FrameId, Note, Observer};

#[derive(Debug)]
pub(super) struct Choice {
    rest: Rest,
    extent: Extent,
    state: Mark,
}

/// The alternatives that a choice has not tried.
#[derive(Clone, Copy, Debug)]
pub(super) enum Rest {
    Children {
        selector: FrameId,
        position: u32,
    },
    /// The bindings of a `for`, from this number on.
    Bindings {
        entry: Entry,
        number: u64,
    },
    /// The entries of [`Search::ranked`] from this one to its end.
    Ranked {
        index: usize,
    },
}

/// How long each of a search's lists was.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extent {
    steps: u32,
    pub frames: u32,
    values: u32,
    orders: u32,
    ranked: u32,
    open_calls: u32,
}

impl Search {
    #[inline]
    pub(super) fn leave_open(&mut self, rest: Rest, draft: &Draft) {
        self.choices.push(Choice { rest, extent: self.extent(), state: draft.mark() });
    }

    pub(super) fn backtrack(&mut self, draft: &mut Draft, observer: &mut impl Observer) -> Move {
        let Some(choice) = self.choices.pop() else { return self.give_up() };
        self.truncate(choice.extent);
        draft.undo_to(choice.state);
        observer.note(Note::Backtracked, &self.plan, draft);
        match choice.rest {
            Rest::Children { selector, position } => self.choose(selector, position, draft),
            Rest::Bindings { entry, number } => self.next_binding(entry, number, draft, observer),
            Rest::Ranked { index } => self.take_ranked(index, draft, observer),
        }
    }

    #[inline]
    pub(super) fn extent(&self) -> Extent {
        Extent {
            steps: self.plan.steps.len() as u32,
            frames: self.plan.frames.len() as u32,
            values: self.plan.values.len() as u32,
            orders: self.plan.orders.len() as u32,
            ranked: self.ranked.len() as u32,
            open_calls: self.open_calls.changes() as u32,
        }
    }

    #[inline]
    pub(super) fn truncate(&mut self, extent: Extent) {
        self.plan.steps.truncate(extent.steps as usize);
        self.plan.frames.truncate(extent.frames as usize);
        self.plan.values.truncate(extent.values as usize);
        self.plan.orders.truncate(extent.orders as usize);
        self.ranked.truncate(extent.ranked as usize);
        self.open_calls.undo_to(extent.open_calls as usize);
    }
}
