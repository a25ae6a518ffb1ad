//! Reads a decomposition back out of the tables.

use crate::solve::NONE;
use crate::solve::plan::Event;
use crate::solve::rules::{Rules, Values, unify, values_of};
use crate::solve::sorts::Sorts;
use crate::solve::tables::Tables;

/// Rules of which each is the last subtask of the next, with their last items and values.
type Chain = Vec<(u32, Values)>;

impl Tables {
    fn first_item(&self, last: u32) -> u32 {
        (0..self.item(last).position).fold(last, |id, _| self.item(id).before)
    }

    fn chain(&self, rules: &Rules, sorts: &mut Sorts, answer: u32) -> Chain {
        let own = |id| (id, Values::from_slice(self.values(rules, &self.item(id))));
        let mut chain = vec![own(answer)];
        while let Some((id, values)) = chain.last().filter(|it| self.item(it.0).target.args != NONE)
        {
            let args = values_of(&rules.rule(self.item(*id).rule).head, values);
            let mut caller = own(self.item(self.first_item(*id)).before);
            unify(sorts, &self.call(rules, &self.item(caller.0)).0.args, &args, &mut caller.1);
            chain.push(caller);
        }
        chain
    }

    /// The tables share repeated subplans, so a plan can be far larger than they are. `None` if it
    /// would have more than `most` events.
    pub fn events(
        &self,
        rules: &Rules,
        sorts: &mut Sorts,
        answer: u32,
        args: &[u32],
        most: usize,
    ) -> Option<Vec<Event>> {
        let mut events = Vec::new();
        // Each is a task with its arguments, and is yet to be given its method.
        let top = Event::new(rules, rules.root, args, NONE, 0);
        let mut pending = vec![(top, self.chain(rules, sorts, answer))];
        while let Some((call, mut rest)) = pending.pop() {
            if events.len() + pending.len() > most {
                return None;
            }
            let Some((last, mut values)) = rest.pop() else {
                events.push(Event { rule: rules.task(call.task).rules[0], ..call });
                continue;
            };
            let id = self.item(last).rule;
            let rule = rules.rule(id);
            unify(sorts, &rule.head, &call.values, &mut values);
            sorts.close(&mut values);
            let mut items = vec![last; self.item(last).position as usize + 1];
            (1..items.len()).rev().for_each(|at| items[at - 1] = self.item(items[at]).before);

            for (position, subtask) in rule.subtasks.iter().enumerate().rev() {
                let item = items.get(position + 1).copied().unwrap_or(NONE);
                let inner = match self.items.get(item as usize).map(|after| after.answer) {
                    None => std::mem::take(&mut rest),
                    Some(NONE) => Chain::new(),
                    Some(answer) => self.chain(rules, sorts, answer),
                };
                let args = values_of(&subtask.args, &values);
                let event = Event::new(rules, id, &args, events.len() as u32, position as u32);
                pending.push((
                    Event { task: subtask.task, caller: items[position], item, ..event },
                    inner,
                ));
            }
            let event = Event::new(rules, id, &values, call.parent, call.position);
            events.push(Event { caller: call.caller, item: items[0], ..event });
        }
        Some(events)
    }
}
