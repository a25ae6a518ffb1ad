//! Choice points, and backtracking to them.

use skulk_model::{IS_FULL, Mark, Pc, PlanningState};

use super::{Entry, Move, Search};
use crate::trace::AnyObserver;
use crate::{Cursor, Frame, FrameId, Note, Observer};

#[derive(Debug)]
pub(super) struct Choice {
    pub untried: Untried,
    lengths: Lengths,
    state: Mark,
}

/// The alternatives that a choice has not tried.
#[derive(Clone, Copy, Debug)]
pub(super) enum Untried {
    Children {
        selector: FrameId,
        position: u32,
        /// Where the domain's program tries them, if that left the choice.
        pc: Option<Pc>,
    },
    /// The bindings of a `for`, from this number on.
    Bindings {
        entry: Entry,
        number: u64,
    },
    Sifted(Sifting),
    /// The entries of [`Search::ranked`] from this one to its end.
    Ranked {
        index: usize,
    },
}

/// The objects that a `for` has yet to try.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sifting {
    pub entry: Entry,
    /// A bit for each that the sieve has let through. Each of the others costs a step too.
    pub objects: u64,
    pub next: u32,
    /// The op that follows the compound, if the domain's program came to it.
    pub resume: Option<Pc>,
}

/// How long each of a search's lists was.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lengths {
    steps: u32,
    pub frames: u32,
    values: u32,
    orders: u32,
    ranked: u32,
    closed_calls: u32,
}

impl Search {
    #[inline(always)]
    pub(super) fn leave_open(&mut self, untried: Untried, planning: &PlanningState) {
        self.choices.reserve(1);
        self.choices.push(Choice { untried, lengths: self.lengths(), state: planning.mark() });
    }

    /// Takes a selector's first child from `position` on that is not barred, and leaves a choice point
    /// for the later ones.
    #[inline(never)]
    pub(super) fn choose(
        &mut self,
        selector: FrameId,
        position: u32,
        planning: &mut PlanningState,
        observer: &mut AnyObserver,
    ) -> Move {
        let Frame { compound, order, .. } = self.plan[selector];
        let (children, at) = (&planning.code[compound].sites, Cursor::new(selector, position));
        if let Some(pc) = children[position as usize].pc.filter(|_| self.is_unhindered(observer)) {
            return self.execute(selector, pc, planning);
        }
        let taken = self.plan.drawn(order, position);
        let frame = &mut self.plan.frames[selector.0 as usize];
        (frame.taken, frame.taken_at) = (taken, planning.budget.gauge());
        if position as usize + 1 < children.len() {
            self.leave_open(
                Untried::Children { selector, position: position + 1, pc: None },
                planning,
            );
        }
        let is_barred = !self.suspects.is_empty() && self.is_barred(at, planning, observer);
        if is_barred { Move::Backtrack } else { Move::Plan(at) }
    }

    /// Undoes all since the latest choice point, and removes that.
    #[inline(always)]
    pub(super) fn go_back(&mut self, planning: &mut PlanningState) -> Option<Untried> {
        let choice = self.choices.pop()?;
        self.truncate(choice.lengths);
        planning.undo_to(choice.state);
        Some(choice.untried)
    }

    #[inline(never)]
    pub(super) fn backtrack(
        &mut self,
        planning: &mut PlanningState,
        observer: &mut AnyObserver,
    ) -> Move {
        let Some(untried) = self.go_back(planning) else { return self.give_up() };
        observer.note(Note::Backtracked, &self.plan, planning);
        match untried {
            Untried::Children { selector, position, .. } => {
                self.here = Some(selector);
                self.choose(selector, position, planning, observer)
            }
            Untried::Bindings { entry, number } => {
                self.here = entry.at.frame;
                self.next_binding(entry, number, planning, observer)
            }
            Untried::Sifted(_) if !IS_FULL => Move::Backtrack,
            Untried::Sifted(sifting) => {
                self.here = sifting.entry.at.frame;
                self.open_sifted(sifting, planning, observer)
            }
            Untried::Ranked { index } => self.take_ranked(index, planning),
        }
    }

    #[inline]
    pub(super) fn lengths(&self) -> Lengths {
        Lengths {
            steps: self.plan.steps.len() as u32,
            frames: self.plan.frames.len() as u32,
            values: self.plan.values.len() as u32,
            orders: self.plan.orders.len() as u32,
            ranked: self.ranked.len() as u32,
            closed_calls: self.open_calls.closed() as u32,
        }
    }

    #[inline(always)]
    pub(super) fn truncate(&mut self, lengths: Lengths) {
        self.plan.steps.truncate(lengths.steps as usize);
        self.plan.frames.truncate(lengths.frames as usize);
        self.plan.values.truncate(lengths.values as usize);
        self.plan.orders.truncate(lengths.orders as usize);
        self.ranked.truncate(lengths.ranked as usize);
        self.open_calls.undo_to(lengths.frames, lengths.closed_calls as usize);
    }
}
