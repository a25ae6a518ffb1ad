//! Guards: binding a `for`, and ordering by `by` and by `score`.

use std::ops::Range;

use skulk_model::{Condition, IS_FULL, Operand, Order, PlanningState, Site, Task};

use super::choices::Untried;
use super::{Entry, Move, Search};
use crate::guard::{
    bind_digits, count_bindings, draw_ranks, is_worth_skipping, rising, skip_hopeless, to_beat,
};
use crate::trace::AnyObserver;
use crate::{Cause, Cursor, FrameId, Note, Observer};

/// A binding that has passed its guard and waits for its turn. Lower keys go first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ranked {
    entry: Entry,
    key: f64,
    /// Its place before the last sort, which settles ties.
    turn: u32,
}

impl Search {
    /// The rank, among its siblings, of the binding with which a rival found its plan. Lower is
    /// better.
    pub(crate) fn rival_rank(&self) -> f64 {
        self.ranked.get(self.rival_binding).map_or(0.0, |ranked| ranked.key)
    }

    #[inline(always)]
    pub(super) fn bind(
        &mut self,
        entry: Entry,
        site: &Site,
        state: &mut PlanningState,
        observer: &mut AnyObserver,
    ) -> Move {
        match site.binds {
            true => self.bind_for(entry, state, observer),
            false if self.passes(entry, &site.guard, state, observer) => {
                self.open(entry, state, observer)
            }
            false => Move::Backtrack,
        }
    }

    #[inline(never)]
    fn bind_for(
        &mut self,
        entry: Entry,
        state: &mut PlanningState,
        observer: &mut AnyObserver,
    ) -> Move {
        let compound = &state.code[entry.compound];
        if compound.by.is_none() {
            return match self.sift(entry, None, state).filter(|_| IS_FULL) {
                Some(sifting) => self.open_sifted(sifting, state, observer),
                None => self.next_binding(entry, 0, state, observer),
            };
        }
        let first = self.ranked.len();
        self.gather(entry, state, observer);
        self.take_ranked(first, state)
    }

    /// Opens the first binding from `number` on that passes, and leaves the later ones open.
    #[inline(never)]
    pub(super) fn next_binding(
        &mut self,
        entry: Entry,
        number: u64,
        state: &mut PlanningState,
        observer: &mut AnyObserver,
    ) -> Move {
        let count = self.count_bindings(entry, state, observer);
        let start = self.plan.values.len();
        let Some(number) = self.find_binding(entry, number..count, state, observer) else {
            return Move::Backtrack;
        };
        if number + 1 < count {
            self.leave_open(Untried::Bindings { entry, number: number + 1 }, state);
        }
        Move::Open(Entry { env: self.plan.env_from(start), ..entry })
    }

    #[inline(never)]
    pub(super) fn rank_children(
        &mut self,
        selector: FrameId,
        state: &mut PlanningState,
        observer: &mut AnyObserver,
    ) -> Move {
        let (first, compound) = (self.ranked.len(), &state.domain()[self.plan[selector].compound]);
        for child in 0..compound.steps.len() as u32 {
            let at = Cursor::new(selector, child);
            if !self.suspects.is_empty() && self.is_barred(at, state, observer) {
                continue;
            }
            let frame = &mut self.plan.frames[selector.0 as usize];
            (frame.taken, frame.taken_at) = (child, state.budget.gauge());
            let own = self.ranked.len();
            self.gather_scored(at, state, observer);
            if state.budget.is_spent() {
                return Move::Backtrack;
            }
            if IS_FULL
                && let (Order::Weighted, Some(binding)) = (compound.order, self.ranked.get(own))
            {
                let child = &state.domain()[binding.entry.compound];
                draw_ranks(
                    child,
                    self.ranked[own..].iter_mut().map(|it| &mut it.key),
                    Some(&mut self.random),
                );
            }
        }
        self.sort_ranked(first);
        if compound.order == Order::Weighted {
            self.ranked
                .truncate(first + self.ranked[first..].partition_point(|it| !it.key.is_nan()));
        }
        self.take_ranked(first, state)
    }

    #[inline(never)]
    pub(super) fn outrank(
        &mut self,
        at: Cursor,
        (holder, is_running): (FrameId, bool),
        state: &mut PlanningState,
        observer: &mut AnyObserver,
    ) -> Move {
        let held = self.plan[holder];
        let key = -self.number(&state.code[held.compound].score, held.env.range(), state);
        let mut threshold = (key, held.at.position);
        if let Some(selector) = at.frame.filter(|_| is_running) {
            let compound = &state.domain()[self.plan[selector].compound];
            threshold = to_beat(compound, self.plan.variables(selector), threshold, state);
        }
        self.gather_scored(at, state, observer);
        self.ranked.retain(|ranked| {
            rising(ranked.key, threshold.0).then(at.position.cmp(&threshold.1)).is_lt()
        });
        self.sort_ranked(0);
        self.take_ranked(0, state)
    }

    pub(super) fn take_ranked(&mut self, index: usize, state: &mut PlanningState) -> Move {
        let Some(&Ranked { entry, .. }) = self.ranked.get(index) else { return Move::Backtrack };
        self.here = entry.at.frame;
        if index + 1 < self.ranked.len() {
            self.leave_open(Untried::Ranked { index: index + 1 }, state);
        }
        if self.plan.frames.len() == self.inherited.frames as usize {
            self.rival_binding = index;
        }
        if let Some(parent) = entry.at.frame {
            let taken = self.plan.written_index(&self.plan[parent], entry.at.position);
            let parent = &mut self.plan.frames[parent.0 as usize];
            if std::mem::replace(&mut parent.taken, taken) != taken {
                parent.taken_at = state.budget.gauge();
            }
        }
        Move::Open(entry)
    }

    /// Adds the bindings of a utility selector's child, keyed so that high scores come first.
    fn gather_scored(&mut self, at: Cursor, state: &mut PlanningState, observer: &mut AnyObserver) {
        let Some(frame) = at.frame.map(|frame| self.plan[frame]).filter(|_| state.budget.step())
        else {
            return;
        };
        let site = &state.code[frame.compound].sites[self.plan.index_of(at) as usize];
        let (env, Some(Task::Compound(compound))) =
            (self.arguments(site, frame.env, state), site.task)
        else {
            return;
        };
        let first = self.ranked.len();
        self.gather(Entry { at, compound, env }, state, observer);
        self.rekey(first, &state.code[compound].score, true, state, observer);
    }

    /// Adds every binding that passes, by rising `by`.
    #[inline(never)]
    fn gather(&mut self, entry: Entry, state: &mut PlanningState, observer: &mut AnyObserver) {
        let (compound, first) = (&state.code[entry.compound], self.ranked.len());
        let mut numbers = 0..self.count_bindings(entry, state, observer);
        let mut start = self.plan.values.len();
        while let Some(number) = self.find_binding(entry, numbers.clone(), state, observer) {
            let entry = Entry { env: self.plan.env_from(start), ..entry };
            self.ranked.push(Ranked { entry, key: 0.0, turn: 0 });
            (numbers.start, start) = (number + 1, self.plan.values.len());
        }
        if compound.by.is_some() {
            self.rekey(first, &compound.by, false, state, observer);
            self.sort_ranked(first);
        }
    }

    fn rekey(
        &mut self,
        first: usize,
        expr: &Option<Operand>,
        is_score: bool,
        state: &mut PlanningState,
        observer: &mut AnyObserver,
    ) {
        for index in first..self.ranked.len() {
            if state.budget.is_spent() {
                break;
            }
            let Entry { at, compound, env } = self.ranked[index].entry;
            let key = self.number(expr, env.range(), state);
            self.ranked[index].key = if is_score { -key } else { key };
            let (task, env) = (Task::Compound(compound), &self.plan.values[env.range()]);
            observer.note(Note::Ranked { at, task, env, key, is_score }, &self.plan, state);
        }
    }

    fn number(&self, expr: &Option<Operand>, env: Range<usize>, state: &mut PlanningState) -> f64 {
        expr.as_ref().map_or(0.0, |expr| state.value(expr, &self.plan.values[env]).number())
    }

    fn sort_ranked(&mut self, first: usize) {
        // A stable sort would allocate, so `turn` breaks ties instead.
        let ranked = &mut self.ranked[first..];
        (0..).zip(&mut *ranked).for_each(|(turn, ranked)| ranked.turn = turn);
        ranked.sort_unstable_by(|a, b| rising(a.key, b.key).then(a.turn.cmp(&b.turn)));
    }

    #[inline(always)]
    fn count_bindings(
        &self,
        entry: Entry,
        state: &mut PlanningState,
        observer: &mut AnyObserver,
    ) -> u64 {
        let count = count_bindings(state.domain()[entry.compound].bound(), state);
        if count == 0 {
            self.reject(entry, Cause::NoObjects, state, observer);
        }
        count
    }

    /// The first of these bindings that passes the guard. Its variables are left as the plan's
    /// last.
    #[inline(never)]
    fn find_binding(
        &mut self,
        entry: Entry,
        mut numbers: Range<u64>,
        state: &mut PlanningState,
        observer: &mut AnyObserver,
    ) -> Option<u64> {
        let (compound, start) = (&state.domain()[entry.compound], self.plan.values.len());
        let (variables, work) = (compound.bound(), 4 * compound.variables.len());
        let guard = &state.code[entry.compound].call.guard;
        let mut bound = None;
        loop {
            if is_worth_skipping(&numbers) {
                bound.get_or_insert_with(|| self.plan.widen(entry.env, compound.variables.len()));
                let (when, env) = (&compound.guard.when, &mut self.plan.values[start..]);
                numbers.start = skip_hopeless(variables, when, &numbers, env, state);
            }
            let next = numbers.next().filter(|_| variables.is_empty() || state.budget.step());
            let Some(number) = next else { break };
            state.budget.work(work);
            let env =
                *bound.get_or_insert_with(|| self.plan.widen(entry.env, compound.variables.len()));
            bind_digits(variables, number, &mut self.plan.values, state);
            if self.passes(Entry { env, ..entry }, guard, state, observer) {
                return Some(number);
            }
        }
        self.plan.values.truncate(start);
        None
    }

    #[inline(always)]
    pub(super) fn passes(
        &self,
        Entry { at, compound, env }: Entry,
        guard: &Condition,
        state: &mut PlanningState,
        observer: &mut AnyObserver,
    ) -> bool {
        if guard.is_missing() {
            return true;
        }
        let clause = state.check(guard, &self.plan.values[env.range()]);
        clause
            .map(|clause| self.refuse((at, Task::Compound(compound), env), clause, state, observer))
            .is_none()
    }
}
