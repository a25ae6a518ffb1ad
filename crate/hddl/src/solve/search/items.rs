//! New items, and which of them are worth keeping.

use super::{Done, ITEM, Job, Note, Search, joined};
use crate::solve::NONE;
use crate::solve::needs::Remainder;
use crate::solve::rules::{Known, Rules, Values, unify};
use crate::solve::tables::{Item, Target};

/// A longer rule's needs are worked out once, and not again as its parameters are bound.
const MOST_RECONSIDERED: usize = 32;

impl Search {
    /// Moves an item past its subtask.
    pub(super) fn step(&mut self, id: u32, done: Done, rules: &Rules, known: &mut Known) {
        let before = self.tables.item(id);
        let (call, args) = self.tables.call(rules, &before);
        let mut values = None;
        if args[..] != *done.args {
            let values = values.insert(Values::from_slice(self.tables.values(rules, &before)));
            if !unify(&mut known.sorts, &call.args, done.args, values) {
                return;
            }
        }
        let Done { state, answer, mut cost, .. } = done;
        let (position, needs) = (before.position + 1, before.needs.saturating_add(1));
        if before.rule == rules.root {
            cost -= self.strategy.progress;
        } else if rules.task(call.task).is_recursive {
            cost -= self.strategy.finish;
        }
        let item = Item { position, state, needs, before: id, answer, cost, ..before };
        self.add(item, values.as_deref(), rules, known);
    }

    /// Items are made before it is their turn, so in an exact search a cheaper one may come later.
    fn is_cheapest(&mut self, id: usize, cost: i64) -> bool {
        self.strategy.is_exact && {
            self.costs.resize(self.costs.len().max(id + 1), i64::MAX);
            let old = self.costs[id];
            self.costs[id] = old.min(cost);
            cost < old
        }
    }

    /// Adds an item, with new values if they have changed, unless it is sure to fail or is a
    /// duplicate.
    pub(super) fn add(
        &mut self,
        mut item: Item,
        changed: Option<&[u32]>,
        rules: &Rules,
        known: &mut Known,
    ) {
        let rule = rules.rule(item.rule);
        let left = rule.subtasks.len() - item.position as usize;
        let values = changed.unwrap_or_else(|| self.tables.values(rules, &item));
        self.meter.spend(4 + values.len() / 8);
        let may_repeat = match item.position {
            0 => rule.lifetime.contains(&0),
            _ => item.answer != NONE || changed.is_some(),
        };
        if may_repeat && left > 0 {
            let Target { table, args } = item.target;
            let mut key = joined(&[item.state, ITEM, table, args, item.rule, item.position], &[]);
            key.extend(
                values
                    .iter()
                    .zip(&rule.lifetime)
                    .filter(|it| *it.1 > item.position)
                    .map(|it| *it.0),
            );
            let (id, is_new) = self.tables.seen.intern(&key);
            if !(self.is_cheapest(id as usize, item.cost) || is_new) {
                return;
            }
        }
        let then = self.tables.tables[item.target.table as usize].needs;
        if then != NONE {
            if let Some(values) =
                changed.filter(|_| item.position == 0 || (1..=MOST_RECONSIDERED).contains(&left))
            {
                let rest = Remainder {
                    rule: item.rule,
                    position: item.position,
                    values,
                    then,
                    pruning: self.strategy.pruning,
                };
                let Some(needs) =
                    self.needs.run(rest, rules, known, &mut self.states.sets, &self.meter)
                else {
                    return;
                };
                item.needs = needs;
            }
            if !self.needs.are_met(
                self.needs.at(item.needs),
                &self.states.sets,
                self.states.slots(item.state),
            ) {
                return;
            }
        }
        if let Some(values) = changed {
            item.values = self.tables.store(values);
        }
        if item.rule == rules.root {
            self.furthest = self.furthest.max(item.position);
        }
        let score = i64::from(self.furthest) + i64::from(self.states.gain(item.state));
        self.record.note(score, self.meter.spent());
        self.lasting.note(self.states.lasting_changes(item.state).into(), self.meter.spent());
        let id = self.tables.items.len() as u32;
        self.tables.items.push(item);
        self.note(Note::Made(id));
        self.push(item.cost, item.state, Job::Continue(id));
    }
}
