//! Ground conditions, as gates over literals.

use smallvec::SmallVec;

use crate::model::{Atom, Condition};
use crate::solve::interner::Interner;
use crate::solve::rules::{Known, Rules, Values, values_of};
use crate::solve::states::View;

/// A literal, which is twice a fact's number plus its truth, or after all those a gate.
pub(super) type Formula = u32;

pub(super) struct Formulas {
    /// For each predicate that changes, the number of its first fact.
    offsets: Vec<Option<u32>>,
    pub literals: u32,
    /// Whether any part will do, and then the parts.
    pub gates: Interner,
}

pub(super) type Parts = SmallVec<[Formula; 16]>;

impl Formulas {
    pub fn new(rules: &Rules, known: &Known) -> Self {
        let (mut facts, mut gates) = (0, Interner::default());
        let offsets = Vec::from_iter((0..rules.slots.len() as u32).map(|predicate| {
            rules.slot(predicate)?;
            facts += known.facts.known(predicate);
            Some(facts - known.facts.known(predicate))
        }));
        // These are `constant`.
        gates.intern(&[1]);
        gates.intern(&[0]);
        Self { offsets, literals: 2 * facts, gates }
    }

    pub fn constant(&self, truth: bool) -> Formula {
        self.literals + u32::from(truth)
    }

    pub fn len(&self) -> usize {
        (self.literals + self.gates.len()) as usize
    }

    /// Whether any part will do, and the parts.
    pub fn gate(&self, formula: Formula) -> Option<(bool, &[Formula])> {
        let gate = self.gates.get(formula.checked_sub(self.literals)?);
        Some((gate[0] == 1, &gate[1..]))
    }

    /// There is none if the fact can never be true, or never changes.
    pub fn fact(&self, predicate: u32, args: &[u32], known: &Known) -> Option<u32> {
        Some(self.offsets[predicate as usize]? + known.facts.find(predicate, args)?)
    }

    pub fn literal(
        &self,
        atom: &Atom,
        wanted: bool,
        view: View,
        values: &[u32],
    ) -> Option<Formula> {
        let fact = self.fact(atom.predicate, &values_of(&atom.args, values), view.known)?;
        Some(2 * fact + u32::from(wanted))
    }

    pub fn of(
        &mut self,
        condition: &Condition,
        wanted: bool,
        view: View,
        values: &mut Values,
    ) -> Formula {
        view.meter.spend(1);
        let mut parts = Parts::new();
        let is_any = match condition {
            Condition::Not(inner) => return self.of(inner, !wanted, view, values),
            Condition::Atom(atom) if self.offsets[atom.predicate as usize].is_some() => {
                return self.literal(atom, wanted, view, values).unwrap_or(self.constant(!wanted));
            }
            Condition::Atom(_) | Condition::Equal(..) | Condition::Is(..) => {
                return self.constant(view.holds(condition, values) == wanted);
            }
            Condition::All(inner) | Condition::Any(inner) => {
                parts.extend(inner.iter().map(|it| self.of(it, wanted, view, values)));
                matches!(condition, Condition::Any(_)) == wanted
            }
            Condition::Exists(range, inner) | Condition::Forall(range, inner) => {
                let is_any = matches!(condition, Condition::Exists(..)) == wanted;
                view.any(range, values, &mut |values| {
                    let part = self.of(inner, wanted, view, values);
                    parts.extend((part != self.constant(!is_any)).then_some(part));
                    part == self.constant(is_any)
                });
                is_any
            }
        };
        self.join(is_any, parts)
    }

    pub fn join(&mut self, is_any: bool, mut parts: Parts) -> Formula {
        parts.retain(|part| *part != self.constant(!is_any));
        parts.sort_unstable();
        parts.dedup();
        match parts[..] {
            [only] => only,
            _ if parts.contains(&self.constant(is_any)) => self.constant(is_any),
            _ => {
                parts.insert(0, is_any.into());
                self.literals + self.gates.intern(&parts).0
            }
        }
    }
}
