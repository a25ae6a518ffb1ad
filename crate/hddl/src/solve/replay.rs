//! Carries out a plan's events, to learn the states between them and their costs.

use super::plan::{Event, Passage};
use super::rules::{Known, Rules, Values};
use super::states::{Meter, START, States};
use crate::Cost;

pub(super) struct Replay<'a> {
    pub rules: &'a Rules,
    pub known: &'a mut Known,
    pub states: &'a mut States,
    pub meter: &'a Meter,
}

impl Replay<'_> {
    /// Whether a rule's written precondition holds.
    pub fn allows(&self, rule: u32, values: &[u32], state: u32) -> bool {
        let view = self.states.view(rule, state, self.rules, self.known, self.meter);
        view.objection(&view.rule.tests[..view.rule.written], None, &mut Values::from_slice(values))
            .is_none()
    }

    /// The event's precondition is taken to hold.
    pub fn pass(&mut self, event: &Event, before: u32) -> Passage {
        self.meter.spend(2);
        if !self.rules.is_action(event.rule) {
            return Passage { before, after: before, cost: Cost::default(), weight: 0 };
        }
        let view = self.states.view(event.rule, before, self.rules, self.known, self.meter);
        let changes = view.changes(&mut Values::from_slice(&event.values));
        let after = self.states.after(before, &changes.numbered(self.rules, self.known));
        Passage { before, after, cost: changes.cost, weight: self.rules.scale.action(changes.cost) }
    }

    /// Of a valid plan.
    pub fn all(&mut self, events: &[Event]) -> Vec<Passage> {
        let pass = |state: &mut u32, event| {
            let passage = self.pass(event, *state);
            *state = passage.after;
            Some(passage)
        };
        events.iter().scan(START, pass).collect()
    }
}
