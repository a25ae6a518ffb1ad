//! What one tick of a tree or a machine may spend. A branch that runs out of steps is skipped,
//! and the next gets a fresh budget.

use skulk_model::{Budget, StableHasher, Task};

use super::Turn;
use crate::rest::{Branch, Rests, SMALL_BUDGET};
use crate::{Cursor, Event, Plan};

#[derive(Clone, Debug, Default)]
pub struct Effort {
    pub rests: Rests,
    pub reports: Vec<Event>,
    /// The size of a whole budget, and the total of steps after which the tick gets no new one.
    supply: Option<(Budget, u64)>,
    /// The present budget when it was granted, and the steps that were spent before that.
    granted: (Budget, u64),
    /// The branches that are being asked alone, innermost last.
    alone: Vec<u64>,
}

/// Which part of a step is evaluated.
#[derive(Clone, Copy, Hash)]
pub enum Extent {
    Arguments,
    Guard,
    Whole,
}

impl Effort {
    /// For a single question, as from `skulk plan`, which gets no second budget.
    pub fn once(budget: Budget) -> Self {
        Self { granted: (budget, 0), ..Self::default() }
    }

    pub fn of_run(rests: Rests, limit: Budget) -> Self {
        let supply = Some((limit, rests.decision_steps(limit)));
        Self { rests, supply, granted: (limit, 0), ..Self::default() }
    }
}

impl Turn<'_, '_> {
    /// The search steps that this tick has taken.
    #[inline]
    pub fn used(&self) -> u64 {
        self.used_at(self.planning.budget)
    }

    /// The same, when the present budget was at this.
    #[inline]
    pub fn used_at(&self, budget: Budget) -> u64 {
        self.effort.granted.1 + budget.spent_since(&self.effort.granted.0)
    }

    /// Whether over half a budget has been spent since `used()` was `began`.
    pub fn is_heavy(&self, began: u64) -> bool {
        self.effort.supply.is_some_and(|(limit, _)| self.used() - began > limit.steps_left() / 2)
    }

    /// Whether it may go on, with a fresh budget if needed. Never call this during an evaluation.
    #[inline]
    pub fn has_steps(&mut self) -> bool {
        !self.planning.budget.is_spent() || self.renew()
    }

    #[cold]
    pub fn renew(&mut self) -> bool {
        let limit = self.next_budget().filter(|_| self.effort.alone.is_empty());
        limit.map(|limit| self.grant(limit)).is_some()
    }

    /// Ends the tick's decision, because it has used all the budgets that it may.
    pub fn give_up(&mut self) {
        self.effort.supply = None;
        self.grant(Budget::spent());
    }

    /// The step at a place, as something that can run out.
    pub fn branch(&self, at: Cursor, extent: Extent, stack: &Plan) -> Branch {
        let Some(parent) = at.frame.map(|frame| stack[frame].compound) else {
            return Branch::root(self.root);
        };
        let task = stack.written(at, self.domain).and_then(|step| step.task());
        let key = StableHasher::of(&(parent, stack.index_of(at), extent));
        Branch { key, task: task.unwrap_or(Task::Compound(parent)) }
    }

    pub fn ran_out(&mut self, branch: Branch) {
        self.effort.rests.ran_out(branch, &mut self.effort.reports);
    }

    /// Whether a branch has run out lately, and is not being asked alone already.
    pub fn is_suspect(&self, branch: Branch) -> bool {
        self.effort.rests.branches().any(|it| it == branch)
            && !self.effort.alone.contains(&branch.key)
    }

    /// Evaluates part of the guard at a place. `None` if that runs out of steps.
    #[inline]
    pub fn ask_guard<T>(
        &mut self,
        at: Cursor,
        stack: &Plan,
        ask: impl FnMut(&mut Self) -> T,
    ) -> Option<T> {
        self.ask_part(at, Extent::Guard, stack, ask)
    }

    #[inline]
    pub fn ask_part<T>(
        &mut self,
        at: Cursor,
        extent: Extent,
        stack: &Plan,
        mut ask: impl FnMut(&mut Self) -> T,
    ) -> Option<T> {
        let branch = |turn: &Self| turn.branch(at, extent, stack);
        if self.effort.rests.is_empty() || !self.is_suspect(branch(self)) {
            let before = self.planning.budget;
            let answer = ask(self);
            if !self.planning.budget.is_spent() {
                return Some(answer);
            } else if !self.deserves_another_try(branch(self), before) {
                return None;
            }
        }
        let mut answer = None;
        self.ask_alone(branch(self), &mut |turn| answer = Some(ask(turn))).then_some(answer)?
    }

    /// An evaluation has used up a budget, which was `before` at its start. It gets another try,
    /// unless it used more than half of a whole budget itself.
    #[cold]
    fn deserves_another_try(&mut self, branch: Branch, before: Budget) -> bool {
        if self.next_budget().is_none() || !self.effort.alone.is_empty() {
            return false;
        }
        let is_heavy =
            self.is_heavy(self.used().saturating_sub(self.planning.budget.spent_since(&before)));
        self.grant(before);
        if is_heavy {
            self.ran_out(branch);
        }
        !is_heavy
    }

    /// Evaluates a branch with a budget of its own, and returns whether that was enough.
    #[cold]
    pub fn ask_alone(&mut self, branch: Branch, ask: &mut dyn FnMut(&mut Self)) -> bool {
        let Some(limit) = self.next_budget() else {
            self.give_up();
            return false;
        };
        let (outer, began) = (self.planning.budget, self.used());
        self.grant(self.effort.rests.allowance(branch.key, limit));
        self.effort.alone.push(branch.key);
        ask(self);
        self.effort.alone.pop();
        let is_answered = !self.planning.budget.is_spent();
        match is_answered {
            true => self.effort.rests.finished(branch.key),
            false if self.effort.supply.is_some() => self.ran_out(branch),
            false => {}
        }
        // The outer budget is charged a little, so that a recursion of such evaluations also runs
        // out.
        let left = outer.less((self.used() - began).min(SMALL_BUDGET));
        self.grant(self.effort.supply.map_or(Budget::spent(), |_| left));
        is_answered
    }

    fn next_budget(&self) -> Option<Budget> {
        self.effort.supply.filter(|(_, cutoff)| self.used() <= *cutoff).map(|(limit, _)| limit)
    }

    fn grant(&mut self, budget: Budget) {
        self.effort.granted = (budget, self.used());
        self.planning.budget = budget;
    }
}
