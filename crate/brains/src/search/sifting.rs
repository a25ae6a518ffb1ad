//! Binding a `for` that has a [sieve](skulk_model::Sieve).

use skulk_model::{Clause, IS_FULL, ObjectId, Pc, PlanningState, Task};

use super::choices::{Sifting, Untried};
use super::{Entry, Move, Search};
use crate::Observer;
use crate::plan::Env;
use crate::trace::AnyObserver;

impl Search {
    /// `None` if the compound has no sieve.
    #[inline]
    pub(super) fn sift(
        &self,
        entry: Entry,
        resume: Option<Pc>,
        state: &mut PlanningState,
    ) -> Option<Sifting> {
        let sieve = state.code[entry.compound].sieve.as_ref().filter(|_| IS_FULL)?;
        Some(Sifting {
            entry,
            objects: state.sift(sieve, &self.plan.values[entry.env.range()]),
            next: 0,
            resume,
        })
    }

    pub(super) fn open_sifted(
        &mut self,
        sifting: Sifting,
        state: &mut PlanningState,
        observer: &mut AnyObserver,
    ) -> Move {
        let env = self.next_sifted(sifting, state, observer);
        env.map_or(Move::Backtrack, |env| Move::Open(Entry { env, ..sifting.entry }))
    }

    /// Gives the variables of the first object that passes the guard, and leaves the later ones open.
    #[inline(never)]
    pub(super) fn next_sifted(
        &mut self,
        mut sifting: Sifting,
        state: &mut PlanningState,
        observer: &mut AnyObserver,
    ) -> Option<Env> {
        let (entry, start) = (sifting.entry, self.plan.values.len());
        let sieve = state.code[entry.compound].sieve.as_ref()?;
        loop {
            let object = sifting.objects.trailing_zeros().min(sieve.count);
            if observer.is_listening() || !state.budget.skip(object - sifting.next) {
                let skipped = (sifting.next..object).map(|index| ObjectId::new(sieve.kind, index));
                self.refuse_each(entry, skipped, state, observer);
            }
            if sifting.objects == 0 || !state.budget.step() {
                return None;
            }
            (sifting.objects, sifting.next) = (sifting.objects & (sifting.objects - 1), object + 1);
            let env = self.plan.push_binding(entry.env, ObjectId::new(sieve.kind, object).into());
            state.budget.work(4 * env.range().len());
            if self.passes(Entry { env, ..entry }, &sieve.rest, state, observer) {
                if sifting.next < sieve.count {
                    self.leave_open(Untried::Sifted(sifting), state);
                }
                return Some(env);
            }
            self.plan.values.truncate(start);
        }
    }

    /// Tells the observer of each object that the sieve has held back, as far as the budget goes.
    #[cold]
    fn refuse_each(
        &mut self,
        Entry { at, compound, env }: Entry,
        objects: impl Iterator<Item = ObjectId>,
        state: &mut PlanningState,
        observer: &mut AnyObserver,
    ) {
        for object in objects {
            if !state.budget.step() {
                break;
            }
            let env = self.plan.push_binding(env, object.into());
            self.refuse((at, Task::Compound(compound), env), Clause::When, state, observer);
            self.plan.values.truncate(env.start as usize);
        }
    }
}
