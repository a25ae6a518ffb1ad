//! Checking a selector's choice again when the plan reaches it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skulk_model::{Domain, Past, Slot, Value, footprint};

use super::contest::{Contest, Rival, When};
use super::{Planner, Turn};
use crate::{FrameId, Start};

/// The state that a plan was made in, kept while the plan has selectors ahead.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Foresight {
    /// Shared with the copies of a run, and otherwise filled again for each plan.
    past: Option<Arc<Past>>,
    is_needed: bool,
    /// Whether something unexpected may have happened. Until then, no selector can choose
    /// differently.
    may_be_wrong: bool,
}

impl Foresight {
    /// Records slots that have been written, each with its old value.
    #[inline]
    pub fn record_writes(&mut self, overwritten: &[(Slot, Value)], is_surprise: bool) {
        self.may_be_wrong |= is_surprise;
        if let (true, Some(past), [_, ..]) = (self.is_needed, &mut self.past, overwritten) {
            let past = Arc::make_mut(past);
            overwritten.iter().for_each(|(slot, old)| past.keep(slot, *old));
        }
    }

    /// The same, for writes that the plan did not expect.
    pub fn record_surprises(&mut self, overwritten: &[(Slot, Value)]) {
        self.record_writes(overwritten, !overwritten.is_empty());
    }

    pub fn past(&self) -> Option<&Past> {
        self.past.as_deref().filter(|_| self.is_needed)
    }

    #[inline]
    pub fn is_needed(&self) -> bool {
        self.is_needed
    }

    /// Whether it is needed, and nothing unexpected can have happened yet.
    pub fn is_trusted(&self) -> bool {
        self.is_needed && !self.may_be_wrong
    }

    pub fn bytes(&self) -> usize {
        self.past.as_deref().map_or(0, Past::bytes)
    }

    pub fn forget(&mut self) {
        self.is_needed = false;
        self.past.take_if(|past| past.bytes() > footprint::SPARE);
    }
}

impl Planner {
    /// Saves the state that the new plan was made in.
    pub(super) fn remember_state(&mut self, turn: &mut Turn) {
        self.foresight.is_needed = self.has_choices_ahead(turn.perception.now.domain);
        let Foresight { past, is_needed, may_be_wrong } = &mut self.foresight;
        if *is_needed {
            past.take_if(|past| Arc::strong_count(past) > 1);
            Arc::make_mut(past.get_or_insert_default())
                .refill(&mut turn.work.buffers, turn.perception.now.domain);
            *may_be_wrong = false;
        }
    }

    /// Whether the plan enters, after its current step, a selector that could choose otherwise.
    #[inline]
    pub fn has_choices_ahead(&self, domain: &Domain) -> bool {
        self.current().is_some_and(|(plan, step)| {
            let mut ahead = (step.frames_before..plan.frames().len() as u32).map(FrameId);
            ahead.any(|frame| Rival::all_of(frame, plan, domain).next().is_some())
        })
    }

    /// After a step succeeds, checks the selectors that the plan enters before its next step.
    pub(super) fn ask_again(&mut self, turn: &mut Turn) {
        let past = self.foresight.past().filter(|_| self.foresight.may_be_wrong);
        let (Some(plan), Some(past)) = (&self.plan, past) else { return };
        let domain = turn.perception.now.domain;
        let mut contest = Contest::new(plan, &self.random, &mut self.rests, turn);
        contest.is_running = false;
        let entered = plan.entered_before(self.next);
        for rival in entered.flat_map(|frame| Rival::all_of(frame, plan, domain)) {
            if contest.is_over_before(rival) {
                break;
            } else if contest.fails_nearby(rival) {
                continue;
            }
            contest.inherit(contest.frame_to_inherit(rival));
            if let Some(rank) = contest.ask(rival, When::Now)
                && contest.ask(rival, When::Foreseen(past, self.next)).is_none()
            {
                contest.enter(rival, rank);
            }
        }
        if contest.conclude(|at, selector| Start::Reached { at, selector }) {
            self.take_plan(turn);
        }
    }

    /// The state that the plan's search started from, if the plan has selectors ahead.
    pub fn past(&self) -> Option<&Past> {
        self.foresight.past()
    }
}
