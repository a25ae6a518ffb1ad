//! States, and how conditions and effects are worked out in them.

use std::cell::Cell;
use std::ops::Range;

use smallvec::SmallVec;

use super::facts::Truth;
use super::interner::{Interner, bytes};
use super::rules::{Known, Rule, Rules, Test, Values, value, values_of};
use super::sets::{EMPTY, SetId, Sets};
use crate::Cost;
use crate::model::{Condition, Effect};

/// The most bindings that the quantifiers of one condition or one action may try.
pub(super) const MOST_BINDINGS: u64 = 20_000_000;

/// A set of facts for each predicate that changes.
pub(super) type Slots = SmallVec<[SetId; 32]>;

#[derive(Clone, Default)]
pub(super) struct States {
    pub sets: Sets,
    states: Interner,
    /// For each state, how many more goals it meets than the first, and how many of its changes can
    /// never be undone.
    gains: Vec<(i32, u32)>,
    /// For each slot, whether its facts change in only one direction.
    is_one_way: Vec<bool>,
    /// For each slot, the facts that the goal wants true, and then likewise those wanted false.
    pub goals: Slots,
}

pub(super) const START: u32 = 0;

impl States {
    pub fn new(rules: &Rules, known: &mut Known) -> Self {
        let (mut sets, mut states) = (Sets::default(), Interner::default());
        let mut start = vec![EMPTY; rules.fluents];
        for (predicate, args) in &rules.problem.facts {
            let number = known.facts.intern(*predicate, args);
            if let Some(slot) = rules.slot(*predicate) {
                start[slot] = sets.with(start[slot], number, true);
            }
        }
        states.intern(&start);
        let mut goals = Slots::from_elem(EMPTY, 2 * rules.fluents);
        for test in &rules.rule(rules.goal).tests {
            if let Some((atom, slot)) =
                test.atom().and_then(|it| Some((it, rules.slot(it.predicate)?)))
            {
                let number = known.facts.intern(atom.predicate, &values_of(&atom.args, &[]));
                let set = &mut goals[slot + if test.wanted { 0 } else { rules.fluents }];
                *set = sets.with(*set, number, true);
            }
        }
        let is_one_way = rules.directions.iter().map(|it| it[0] != it[1]).collect();
        Self { sets, states, gains: vec![(0, 0)], is_one_way, goals }
    }

    pub fn slots(&self, state: u32) -> &[SetId] {
        self.states.get(state)
    }

    pub fn view<'a>(
        &'a self,
        rule: u32,
        state: u32,
        rules: &'a Rules,
        known: &'a Known,
        meter: &'a Meter,
    ) -> View<'a> {
        View {
            rules,
            known,
            sets: &self.sets,
            slots: self.slots(state),
            rule: rules.rule(rule),
            meter,
        }
    }

    pub fn gain(&self, state: u32) -> i32 {
        self.gains[state as usize].0
    }

    pub fn lasting_changes(&self, state: u32) -> u32 {
        self.gains[state as usize].1
    }

    /// The state that `changes` lead to, in their order.
    pub fn after(&mut self, state: u32, changes: &[(usize, u32, bool)]) -> u32 {
        if changes.is_empty() {
            return state;
        }
        let (mut slots, (mut gain, mut lasting)) =
            (Slots::from_slice(self.slots(state)), self.gains[state as usize]);
        for &(slot, number, truth) in changes {
            if self.sets.contains(slots[slot], number) != truth {
                slots[slot] = self.sets.with(slots[slot], number, truth);
                let is_goal = |slot: usize| i32::from(self.sets.contains(self.goals[slot], number));
                gain += (is_goal(slot) - is_goal(slot + slots.len())) * if truth { 1 } else { -1 };
                lasting += u32::from(self.is_one_way[slot]);
            }
        }
        let (id, is_new) = self.states.intern(&slots);
        self.gains.extend(is_new.then_some((gain, lasting)));
        id
    }

    pub fn bytes(&self) -> usize {
        self.sets.bytes() + self.states.bytes() + bytes(&self.gains)
    }
}

/// Counts work, and notices a quantifier that would never end.
#[derive(Default)]
pub(super) struct Meter {
    work: Cell<u64>,
    bindings: Cell<u64>,
    pub overflowed: Cell<bool>,
}

impl Meter {
    pub fn spend(&self, work: usize) {
        self.work.set(self.work.get() + work as u64);
    }

    pub fn spent(&self) -> u64 {
        self.work.get()
    }

    /// The limit on bindings is for each formula.
    pub fn begin_formula(&self) {
        self.bindings.set(0);
    }

    fn may_bind(&self) -> bool {
        self.bindings.set(self.bindings.get() + 1);
        self.overflowed.set(self.overflowed.get() || self.bindings.get() > MOST_BINDINGS);
        !self.overflowed.get()
    }
}

/// One rule in one state.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub rules: &'a Rules,
    pub known: &'a Known,
    pub sets: &'a Sets,
    pub slots: &'a [SetId],
    pub rule: &'a Rule,
    pub meter: &'a Meter,
}

impl View<'_> {
    pub fn truth(&self, predicate: u32) -> Truth<'_> {
        self.rules.slot(predicate).map_or(Truth::All, |slot| Truth::In(self.sets, self.slots[slot]))
    }

    /// Every variable of the test must be bound.
    pub fn passes(&self, test: &Test, values: &mut Values) -> bool {
        self.meter.begin_formula();
        self.holds(&test.condition, values) == test.wanted
    }

    pub fn holds(&self, condition: &Condition, values: &mut Values) -> bool {
        self.meter.spend(1);
        match condition {
            Condition::Atom(atom) => {
                let find = || self.known.facts.find(atom.predicate, &values_of(&atom.args, values));
                match self.truth(atom.predicate) {
                    Truth::All => find().is_some(),
                    Truth::In(sets, set) => {
                        set != EMPTY && find().is_some_and(|it| sets.contains(set, it))
                    }
                }
            }
            Condition::Equal(a, b) => value(*a, values) == value(*b, values),
            Condition::Is(term, kind) => self.rules.problem.is_a(value(*term, values), kind),
            Condition::Not(inner) => !self.holds(inner, values),
            Condition::All(parts) => parts.iter().all(|part| self.holds(part, values)),
            Condition::Any(parts) => parts.iter().any(|part| self.holds(part, values)),
            Condition::Exists(range, inner) => {
                self.any(range, values, &mut |it| self.holds(inner, it))
            }
            Condition::Forall(range, inner) => {
                !self.any(range, values, &mut |it| !self.holds(inner, it))
            }
        }
    }

    /// Counts through the quantified variables' values, which stand after those in `values`.
    pub fn any(
        &self,
        range: &Range<u32>,
        values: &mut Values,
        test: &mut dyn FnMut(&mut Values) -> bool,
    ) -> bool {
        let (outer, start) = (values.len(), range.start as usize);
        let sorts = self.rule.sorts[start..range.end as usize].iter();
        let lists: SmallVec<[_; 4]> = sorts.map(|sort| self.known.sorts.members(*sort)).collect();
        let mut digits = Values::from_elem(0, lists.len());
        let (mut found, mut more) = (false, lists.iter().all(|list| !list.is_empty()));
        while more && !found && self.meter.may_bind() {
            values.resize(start, super::NONE);
            values.extend(lists.iter().zip(&digits).map(|(list, digit)| list[*digit as usize]));
            found = test(values);
            more = digits.iter_mut().zip(&lists).rev().any(|(digit, list)| {
                *digit = (*digit + 1) % list.len() as u32;
                *digit > 0
            });
        }
        values.truncate(outer);
        found
    }

    /// What the rule's effects delete and add, with each condition asked in this state.
    pub fn changes(&self, values: &mut Values) -> Changes {
        let mut changes = Changes::default();
        self.meter.begin_formula();
        self.collect(&self.rule.effects, values, &mut changes);
        changes
    }

    fn collect(&self, effects: &[Effect], values: &mut Values, changes: &mut Changes) {
        for effect in effects {
            self.meter.spend(2);
            match effect {
                Effect::Set(atom, truth) => {
                    changes.words.extend(atom.args.iter().map(|term| value(*term, values)));
                    changes.facts.push((atom.predicate, atom.args.len(), *truth));
                }
                Effect::Cost(amount) => {
                    changes.cost = changes.cost + self.rules.problem.amount(amount, values)
                }
                Effect::When(condition, then) => {
                    if self.holds(condition, values) {
                        self.collect(then, values, changes);
                    }
                }
                Effect::Forall(range, each) => {
                    self.any(range, values, &mut |values| {
                        self.collect(each, values, changes);
                        false
                    });
                }
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Changes {
    /// A predicate, how many of the words are its arguments, and whether it becomes true.
    facts: SmallVec<[(u32, usize, bool); 16]>,
    words: SmallVec<[u32; 32]>,
    pub cost: Cost,
}

impl Changes {
    /// A predicate, its arguments, and whether it becomes true.
    pub fn each(&self) -> impl Iterator<Item = (u32, &[u32], bool)> {
        self.facts.iter().scan(&self.words[..], |words, &(predicate, length, truth)| {
            Some((predicate, words.split_off(..length)?, truth))
        })
    }

    /// As slots and numbers. Deletions come first, so what is both deleted and added stays.
    pub fn numbered(&self, rules: &Rules, known: &mut Known) -> SmallVec<[(usize, u32, bool); 16]> {
        let mut numbered = SmallVec::<[_; 16]>::new();
        for (predicate, args, truth) in self.each() {
            let number = match truth {
                true => Some(known.facts.intern(predicate, args)),
                false => known.facts.find(predicate, args),
            };
            numbered.extend(rules.slot(predicate).zip(number).map(|it| (it.0, it.1, truth)));
        }
        numbered.sort_unstable_by_key(|change| change.2);
        numbered
    }
}
