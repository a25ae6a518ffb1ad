//! Local search: does one task of the plan in a lighter way, if the rest of the plan still works.

use std::ops::Range;
use std::sync::Arc;

use crate::solve::Shared;
use crate::solve::interner::bytes;
use crate::solve::plan::{Event, Passage, Plan};
use crate::solve::portfolio::TURN;
use crate::solve::replay::Replay;
use crate::solve::rules::weights::sum;
use crate::solve::search::{Outcome, Search};
use crate::solve::states::{Meter, States};

/// The search for one task has this much work in the first round. That grows in each round that
/// finds nothing.
const FIRST_BUDGET: u64 = 1_000;
const GROWTH: u64 = 4;
const MOST_BUDGET: u64 = 1_100_000;
/// How many events into a task it looks for the same task again.
const MOST_SKIPPED: usize = 200;

pub(super) struct Polisher {
    pub plan: Arc<Plan>,
    states: States,
    passages: Vec<Passage>,
    /// For each event, where its subtree ends, unless other events come in between.
    ends: Vec<Option<usize>>,
    /// The weight before each event, and at the end.
    weights: Vec<i64>,
    /// A round goes from the last event to the first, so a task comes after its subtasks.
    cursor: usize,
    budget: u64,
    has_gained: bool,
    meter: Meter,
}

impl Polisher {
    pub fn new(events: Vec<Event>, shared: &mut Shared) -> Self {
        let (mut states, meter) = (shared.start.clone(), Meter::default());
        let passages = replay(shared, &mut states, &meter).all(&events);
        let (cursor, plan) = (events.len(), Plan::new(&shared.rules, events, &passages).into());
        let (ends, weights, has_gained) = Default::default();
        let mut this = Self {
            plan,
            states,
            passages,
            ends,
            weights,
            cursor,
            budget: FIRST_BUDGET,
            has_gained,
            meter,
        };
        this.survey();
        this
    }

    /// Takes up another plan, if it is lighter.
    pub fn offer(&mut self, events: Vec<Event>, shared: &mut Shared) {
        let other = Self::new(events, shared);
        if other.plan.weight < self.plan.weight {
            *self = other;
        }
    }

    pub fn is_idle(&self) -> bool {
        self.budget > MOST_BUDGET
    }

    /// Whether the quick gains have been had.
    pub fn is_thorough(&self) -> bool {
        self.budget > FIRST_BUDGET * GROWTH
    }

    fn survey(&mut self) {
        let events = &self.plan.events;
        self.meter.spend(events.len());
        let mut spans = Vec::from_iter((0..events.len()).map(|at| (1, at + 1)));
        for (at, event) in events.iter().enumerate().skip(1).rev() {
            let (own, parent) = (spans[at], &mut spans[event.parent as usize]);
            *parent = (parent.0 + own.0, parent.1.max(own.1));
        }
        self.ends =
            spans.iter().enumerate().map(|(at, it)| (at + it.0 == it.1).then_some(it.1)).collect();
        self.weights = vec![0];
        self.passages
            .iter()
            .for_each(|it| self.weights.push(sum(self.weights[self.weights.len() - 1], it.weight)));
    }

    /// Gives its work.
    pub fn take_turn(&mut self, shared: &mut Shared) -> u64 {
        let before = self.meter.spent();
        while self.meter.spent() < before + TURN && !self.is_idle() {
            self.meter.spend(1);
            if self.cursor <= 1 {
                self.budget *= if std::mem::take(&mut self.has_gained) { 1 } else { GROWTH };
                // The searches leave states that are no longer wanted.
                self.states = shared.start.clone();
                self.passages =
                    replay(shared, &mut self.states, &self.meter).all(&self.plan.events);
                self.cursor = self.plan.events.len();
            } else if !self.improve(self.cursor - 1, shared) {
                self.cursor -= 1;
            }
        }
        self.meter.spent() - before
    }

    fn weight(&self, events: &Range<usize>) -> i64 {
        self.weights[events.end] - self.weights[events.start]
    }

    fn improve(&mut self, at: usize, shared: &mut Shared) -> bool {
        let task = shared.rules.task(self.plan.events[at].task);
        let whole = self.ends[at]
            .map(|end| at..end)
            .filter(|it| !task.is_action && self.weight(it) > task.least);
        let is_recursive = task.is_recursive;
        whole.is_some_and(|it| is_recursive && self.skip(&it, shared) || self.search(&it, shared))
    }

    /// Where a task leads to itself, all that is around the inner one may be a needless detour.
    fn skip(&mut self, whole: &Range<usize>, shared: &mut Shared) -> bool {
        let plan = self.plan.clone();
        let outer = &plan.events[whole.start];
        (whole.start + 1..whole.end.min(whole.start + MOST_SKIPPED)).rev().any(|at| {
            let event = &plan.events[at];
            let is_same =
                event.task == outer.task && event.args(&shared.rules) == outer.args(&shared.rules);
            let inner = self.ends[at].filter(|_| is_same).map(|end| at..end);
            inner
                .filter(|it| self.weight(it) < self.weight(whole))
                .is_some_and(|inner| self.replace(whole, &plan.events[inner], (at, true), shared))
        })
    }

    fn search(&mut self, whole: &Range<usize>, shared: &mut Shared) -> bool {
        let (plan, state) = (self.plan.clone(), self.passages[whole.start].before);
        let event = &plan.events[whole.start];
        let (parent, args) = (&plan.events[event.parent as usize], event.args(&shared.rules));
        let states = std::mem::take(&mut self.states);
        let mut search =
            Search::for_subtask(parent, event.position, (states, state), &shared.rules);
        search.bound = self.weight(whole);
        self.meter.spend(20 + MOST_SKIPPED / 8);
        let mut is_better = false;
        while !is_better
            && let Some(Outcome::Found(answer)) =
                search.advance(self.budget, &shared.rules, &mut shared.known)
        {
            let (sorts, most) = (&mut shared.known.sorts, 4 * whole.len() + 64);
            let Some(events) = search.tables.events(&shared.rules, sorts, answer, &args, most)
            else {
                break;
            };
            search.meter.spend(16 * events.len());
            std::mem::swap(&mut self.states, &mut search.states);
            is_better = self.replace(whole, &events, (0, false), shared);
            std::mem::swap(&mut self.states, &mut search.states);
        }
        self.meter.spend(search.meter.spent() as usize);
        self.states = search.states;
        is_better
    }

    /// Puts `new` in the place of a subtree, if that makes a valid and lighter plan. `first` is the
    /// index that its first event has among its own kind, and `is_old` whether that is the plan.
    fn replace(
        &mut self,
        whole: &Range<usize>,
        new: &[Event],
        (first, is_old): (usize, bool),
        shared: &mut Shared,
    ) -> bool {
        let (old, mut replay) = (&self.plan.events, replay(shared, &mut self.states, &self.meter));
        let own = new.iter().zip(first..).map(|(event, at)| (event, is_old.then_some(at)));
        let rest = old.iter().enumerate().skip(whole.end).map(|(at, event)| (event, Some(at)));
        let (mut passages, mut state) = (Vec::new(), self.passages[whole.start].before);
        for (event, at) in own.chain(rest) {
            passages.push(match at.map(|at| self.passages[at]).filter(|it| it.before == state) {
                Some(same) => same,
                None if replay.allows(event.rule, &event.values, state) => {
                    replay.pass(event, state)
                }
                None => return false,
            });
            state = passages[passages.len() - 1].after;
        }
        self.meter.spend(passages.len() / 8);
        let weight = passages.iter().fold(self.weights[whole.start], |all, it| sum(all, it.weight));
        if weight >= self.plan.weight || !replay.allows(replay.rules.goal, &[], state) {
            return false;
        }

        let (start, end) = (whole.start as u32, whole.end as u32);
        let mut events = old[..whole.start].to_vec();
        events.push(Event {
            parent: old[whole.start].parent,
            position: old[whole.start].position,
            ..new[0].clone()
        });
        events.extend(
            new[1..]
                .iter()
                .map(|it| Event { parent: it.parent - first as u32 + start, ..it.clone() }),
        );
        let moved =
            |parent| if parent < end { parent } else { parent - end + start + new.len() as u32 };
        events.extend(
            old[whole.end..].iter().map(|it| Event { parent: moved(it.parent), ..it.clone() }),
        );
        self.passages.splice(whole.start.., passages);
        self.plan = Plan::new(&shared.rules, events, &self.passages).into();
        self.has_gained = true;
        self.survey();
        true
    }

    pub fn bytes(&self) -> usize {
        self.states.bytes() + bytes(&self.passages) + bytes(&self.plan.events) + bytes(&self.ends)
    }
}

fn replay<'a>(shared: &'a mut Shared, states: &'a mut States, meter: &'a Meter) -> Replay<'a> {
    Replay { rules: &shared.rules, known: &mut shared.known, states, meter }
}
