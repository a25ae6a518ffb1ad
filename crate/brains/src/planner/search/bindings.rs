//! Guards: binding a `for`, and ordering by `by` and by `score`.

use skulk_model::{Draft, Expr, Task, Value};

use super::choices::Rest;
use super::{Entry, Move, Search};
use crate::guard::{bind_digits, count_bindings, refusal, rising};
use crate::{Cause, Cursor, FrameId, Note, Observer};

/// A binding that has passed its guard and waits for its turn. Lower keys go first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ranked {
    entry: Entry,
    key: f64,
}

impl Search {
    /// How the binding with which a rival found its plan ranks among its siblings: lower goes first.
    pub(in crate::planner) fn rival_rank(&self) -> f64 {
        self.ranked.get(self.rival_binding).map_or(0.0, |ranked| ranked.key)
    }

    #[inline]
    pub(super) fn bind(
        &mut self,
        entry: Entry,
        draft: &mut Draft,
        observer: &mut impl Observer,
    ) -> Move {
        let compound = &draft.domain()[entry.compound];
        if compound.bound().is_empty() {
            let passes = self.passes(entry, draft, observer);
            return if passes { self.open(entry, draft, observer) } else { Move::Backtrack };
        }
        if compound.guard.by.is_none() {
            return self.next_binding(entry, 0, draft, observer);
        }
        let first = self.ranked.len();
        self.gather(entry, draft, observer);
        self.take_ranked(first, draft, observer)
    }

    /// Opens the first binding from `number` on that passes, and leaves the later ones open.
    pub(super) fn next_binding(
        &mut self,
        entry: Entry,
        number: u64,
        draft: &mut Draft,
        observer: &mut impl Observer,
    ) -> Move {
        let count = self.count_bindings(entry, draft, observer);
        for number in number..count {
            if !draft.budget.step() {
                break;
            }
            if let Some(bound) = self.try_binding(entry, number, draft, observer) {
                if number + 1 < count {
                    self.leave_open(Rest::Bindings { entry, number: number + 1 }, draft);
                }
                return self.open(bound, draft, observer);
            }
        }
        Move::Backtrack
    }

    pub(super) fn rank_children(
        &mut self,
        selector: FrameId,
        draft: &mut Draft,
        observer: &mut impl Observer,
    ) -> Move {
        let first = self.ranked.len();
        for child in 0..draft.domain()[self.plan[selector].compound].steps.len() as u32 {
            self.gather_scored(Cursor::new(selector, child), draft, observer);
        }
        self.sort_ranked(first);
        self.take_ranked(first, draft, observer)
    }

    pub(super) fn outrank(
        &mut self,
        at: Cursor,
        holder: FrameId,
        draft: &mut Draft,
        observer: &mut impl Observer,
    ) -> Move {
        let held = self.plan[holder];
        let bar = -self.number(&draft.domain()[held.compound].guard.score, held.env.range(), draft);
        self.gather_scored(at, draft, observer);
        self.ranked.retain(|ranked| {
            rising(ranked.key, bar).then(at.position.cmp(&held.at.position)).is_lt()
        });
        self.sort_ranked(0);
        self.take_ranked(0, draft, observer)
    }

    pub(super) fn take_ranked(
        &mut self,
        index: usize,
        draft: &mut Draft,
        observer: &mut impl Observer,
    ) -> Move {
        let Some(&Ranked { entry, .. }) = self.ranked.get(index) else { return Move::Backtrack };
        if index + 1 < self.ranked.len() {
            self.leave_open(Rest::Ranked { index: index + 1 }, draft);
        }
        if self.plan.frames.len() == self.inherited.frames as usize {
            self.rival_binding = index;
        }
        if let Some(parent) = entry.at.frame {
            let taken = self.plan.written_index(&self.plan[parent], entry.at.position);
            self.plan.frames[parent.0 as usize].taken = taken;
        }
        self.open(entry, draft, observer)
    }

    /// Adds the bindings of a utility selector's child, keyed so that high scores come first.
    fn gather_scored(&mut self, at: Cursor, draft: &mut Draft, observer: &mut impl Observer) {
        let step = self.plan.written(at, draft.domain()).filter(|_| draft.budget.step());
        let Some((Task::Compound(compound), env)) =
            step.and_then(|step| self.reach(at, step, draft))
        else {
            return;
        };
        let first = self.ranked.len();
        self.gather(Entry { at, compound, env }, draft, observer);
        self.rekey(first, &draft.domain()[compound].guard.score, true, draft, observer);
    }

    /// Adds every binding that passes, by rising `by`.
    fn gather(&mut self, entry: Entry, draft: &mut Draft, observer: &mut impl Observer) {
        let (compound, first) = (&draft.domain()[entry.compound], self.ranked.len());
        for number in 0..self.count_bindings(entry, draft, observer) {
            if !compound.bound().is_empty() && !draft.budget.step() {
                break;
            }
            let bound = self.try_binding(entry, number, draft, observer);
            self.ranked.extend(bound.map(|entry| Ranked { entry, key: 0.0 }));
        }
        if compound.guard.by.is_some() {
            self.rekey(first, &compound.guard.by, false, draft, observer);
            self.sort_ranked(first);
        }
    }

    fn rekey(
        &mut self,
        first: usize,
        expr: &Option<Expr>,
        is_score: bool,
        draft: &mut Draft,
        observer: &mut impl Observer,
    ) {
        for index in first..self.ranked.len() {
            if draft.budget.is_spent() {
                break;
            }
            let Entry { at, compound, env } = self.ranked[index].entry;
            let key = self.number(expr, env.range(), draft);
            self.ranked[index].key = if is_score { -key } else { key };
            let (task, env) = (Task::Compound(compound), &self.plan.values[env.range()]);
            observer.note(Note::Ranked { at, task, env, key, is_score }, &self.plan, draft);
        }
    }

    fn number(&self, expr: &Option<Expr>, env: std::ops::Range<usize>, draft: &mut Draft) -> f64 {
        expr.as_ref().map_or(0.0, |expr| draft.eval(expr, &self.plan.values[env]).number())
    }

    fn sort_ranked(&mut self, first: usize) {
        self.ranked[first..].sort_by(|a, b| rising(a.key, b.key));
    }

    fn count_bindings(&self, entry: Entry, draft: &mut Draft, observer: &mut impl Observer) -> u64 {
        let count = count_bindings(draft.domain()[entry.compound].bound(), draft);
        if count == 0 {
            self.reject(entry, Cause::NoObjects, draft, observer);
        }
        count
    }

    /// Takes the binding with this number, and asks the guard.
    fn try_binding(
        &mut self,
        entry: Entry,
        number: u64,
        draft: &mut Draft,
        observer: &mut impl Observer,
    ) -> Option<Entry> {
        let (compound, start) = (&draft.domain()[entry.compound], self.plan.values.len());
        draft.budget.work(4 * compound.variables.len());
        self.plan.values.extend_from_within(entry.env.range());
        self.plan.values.resize(start + compound.variables.len(), Value::None);
        bind_digits(compound.bound(), number, &mut self.plan.values, draft);
        let bound = Entry { env: self.plan.env_from(start), ..entry };
        if self.passes(bound, draft, observer) {
            return Some(bound);
        }
        self.plan.values.truncate(start);
        None
    }

    #[inline]
    fn passes(&self, entry: Entry, draft: &mut Draft, observer: &mut impl Observer) -> bool {
        let guard = &draft.domain()[entry.compound].guard;
        let cause = refusal(&guard.when, &guard.holds, &self.plan.values[entry.env.range()], draft);
        cause.map(|cause| self.reject(entry, cause, draft, observer)).is_none()
    }
}
