//! Finds every fact that actions could make true if nothing were ever deleted.

use super::loosening::{Join, Loose};
use crate::solve::NONE;
use crate::solve::interner::Interner;
use crate::solve::rules::unify;
use crate::solve::states::Meter;

/// Each new fact is joined with those before it, so no binding is found over and over.
pub(in crate::solve) struct Reach {
    /// A predicate and its arguments. The first `taken` are known.
    found: Interner,
    taken: u32,
    /// For each predicate, the actions that test it, each with the test.
    triggers: Vec<Vec<(u32, u32)>>,
    /// The joins that are left for the last fact. With no test, one starts from nothing.
    due: Vec<(u32, u32)>,
    join: Join,
}

impl Reach {
    pub fn new(Loose { rules, .. }: &mut Loose, meter: &Meter) -> Self {
        let (mut triggers, mut due) = (vec![Vec::new(); rules.slots.len()], Vec::new());
        for id in rules.reachable().filter(|id| !rules.rule(*id).effects.is_empty()) {
            due.push((id, NONE));
            for (index, test) in (0..).zip(&rules.rule(id).tests).filter(|it| it.1.wanted) {
                meter.spend(1);
                test.atom().inspect(|atom| triggers[atom.predicate as usize].push((id, index)));
            }
        }
        Self { found: Interner::default(), taken: 0, triggers, due, join: Join::default() }
    }

    /// Whether it has finished.
    pub fn advance(&mut self, loose: &mut Loose, meter: &Meter, until: u64) -> bool {
        while meter.spent() < until {
            meter.spend(1);
            if !self.join.is_done() {
                let view = loose.view(self.join.rule, meter);
                let Some(mut values) = self.join.step(view) else { continue };
                for (predicate, args, _) in view.changes(&mut values).each() {
                    if loose.known.facts.find(predicate, args).is_none() {
                        self.found.intern(&[&[predicate], args].concat());
                    }
                }
            } else if let Some((id, test)) = self.due.pop() {
                let (rule, mut values) = (loose.rules.rule(id), loose.rules.rule(id).start());
                let atom = rule.tests.get(test as usize).and_then(|test| test.atom());
                let last = || &self.found.get(self.taken - 1)[1..];
                if atom
                    .is_none_or(|it| unify(&mut loose.known.sorts, &it.args, last(), &mut values))
                {
                    self.join.begin(id, values);
                }
            } else if self.taken < self.found.len() {
                let fact = self.found.get(self.taken);
                loose.known.facts.intern(fact[0], &fact[1..]);
                self.due.clone_from(&self.triggers[fact[0] as usize]);
                self.taken += 1;
            } else {
                return true;
            }
        }
        false
    }

    pub fn bytes(&self) -> usize {
        self.found.bytes()
    }
}
