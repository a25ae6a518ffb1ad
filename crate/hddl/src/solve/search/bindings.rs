//! Choosing a rule for a call, and values for its parameters.

use super::{Attempt, Done, Job, Note, Search};
use crate::solve::NONE;
use crate::solve::join::Choice;
use crate::solve::rules::weights::sum;
use crate::solve::rules::{Known, Rules, Values, unify};
use crate::solve::strategy::Strategy;
use crate::solve::tables::Item;

/// A join yields after this many failed candidates.
const MOST_MISSES: usize = 1_000;

impl Search {
    pub(super) fn try_rule(
        &mut self,
        mut attempt: Attempt,
        index: u32,
        left: u32,
        rules: &Rules,
        known: &mut Known,
    ) {
        let caller = self.tables.item(attempt.caller);
        let (call, args) = self.tables.call(rules, &caller);
        let (options, Strategy { step, rest, noise, .. }) =
            (self.rules_of(call.task, rules), self.strategy);
        let Some(&rule) = options.get(index as usize) else { return };
        let detour = |rule| {
            rest * (i64::from(rules.rule(rule).size) - i64::from(rules.task(call.task).size))
        };
        if left > 1 {
            let index = (index + 1) % options.len() as u32;
            let cost = attempt.cost
                + if self.strategy.shuffles { 0 } else { detour(options[index as usize]) };
            self.push(cost, caller.state, Job::Try { attempt, index, left: left - 1 });
        }
        attempt.cost += detour(rule) + step - rest;
        if self.strategy.is_exact {
            attempt.cost = sum(attempt.cost, rules.rule(rule).least - rules.task(call.task).least);
        }
        if noise > 0 {
            attempt.cost += i64::from(self.random.below(noise + 1));
        }
        self.note(Note::Tried { caller: attempt.caller, rule });
        self.begin(attempt, rule, &args, rules, known);
    }

    pub(super) fn begin(
        &mut self,
        attempt: Attempt,
        id: u32,
        args: &[u32],
        rules: &Rules,
        known: &mut Known,
    ) {
        let (rule, mut values) = (rules.rule(id), rules.rule(id).start());
        if rule.size != NONE
            && attempt.cost < self.bound
            && unify(&mut known.sorts, &rule.head, args, &mut values)
        {
            let view = self.view(id, self.state_of(attempt), rules, known);
            if view.objection(self.tests(id, rules), None, &mut values).is_none() {
                self.narrow(attempt, id, values, rules, known);
            }
        }
    }

    /// Continues from values that have passed every test that they fully bind.
    fn narrow(
        &mut self,
        attempt: Attempt,
        rule: u32,
        mut values: Values,
        rules: &Rules,
        known: &mut Known,
    ) {
        let state = self.state_of(attempt);
        let view = self.view(rule, state, rules, known);
        if let Some(mut choice) = view.choose(self.tests(rule, rules), &values) {
            let values = self.tables.store(&values);
            if self.strategy.shuffles && choice.to - choice.from > 1 {
                let cut = choice.from + self.random.below(choice.to - choice.from);
                let earlier = Choice { to: cut, ..choice };
                self.push(
                    attempt.cost,
                    state,
                    Job::Bind { attempt, rule, values, choice: earlier },
                );
                choice.from = cut;
            }
            return self.push(attempt.cost, state, Job::Bind { attempt, rule, values, choice });
        }
        let Attempt { caller, target, mut cost } = attempt;
        if rules.is_action(rule) {
            let changes = view.changes(&mut values);
            if self.strategy.is_exact {
                cost = sum(cost, rules.scale.action(changes.cost) - rules.rule(rule).least);
            }
            let state = self.states.after(state, &changes.numbered(rules, known));
            return self.step(
                caller,
                Done { args: &values, state, answer: NONE, cost },
                rules,
                known,
            );
        }
        let item = Item {
            rule,
            position: 0,
            values: NONE,
            state,
            needs: NONE,
            before: caller,
            answer: NONE,
            target,
            cost,
        };
        self.add(item, Some(&values), rules, known);
    }

    pub(super) fn bind(
        &mut self,
        attempt: Attempt,
        rule: u32,
        values: u32,
        mut choice: Choice,
        rules: &Rules,
        known: &mut Known,
    ) {
        let state = self.state_of(attempt);
        let view = self.view(rule, state, rules, known);
        let before = self.tables.stored(values, view.rule.parameters);
        let mut found = None;
        for _ in 0..MOST_MISSES {
            let Some(mut bound) = view.take(&mut choice, before) else { return };
            if view.objection(self.tests(rule, rules), Some(before), &mut bound).is_none() {
                found = Some(bound);
                break;
            }
        }
        if choice.from < choice.to {
            self.push(attempt.cost, state, Job::Bind { attempt, rule, values, choice });
        }
        if let Some(bound) = found {
            self.narrow(attempt, rule, bound, rules, known);
        }
    }
}
