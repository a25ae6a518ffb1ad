//! Compiled conditions: lists of tests, each of which names the next for either result. So `and`, `or` and
//! `not` cost nothing, and neighbouring tests of one word become one.

use std::sync::Arc;

use super::SHORT;
use super::operands::{Bit, Number, Operand, Scope, Source};
use crate::probe::Probes;
use crate::registers::{Axis, Coding, Field, Within, pack_number};
use crate::{Comparison, Compound, Expr, ExprKind, IS_FULL, TypeId, Value};

/// The places past the end of a list, at which it has its result.
pub(crate) const PASSES: u32 = u32::MAX;

/// The part of a guard that is false.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u32)]
pub enum Clause {
    When = PASSES - 1,
    While = PASSES - 2,
}

/// A task's `when`, and then its `while`.
#[derive(Clone, Debug)]
pub struct Condition {
    pub(crate) tests: Arc<[Test]>,
    pub(crate) first: u32,
    pub(crate) first_of_while: u32,
}

#[derive(Clone, Debug)]
pub struct Test {
    pub(crate) check: Check,
    pub(crate) yes: u32,
    pub(crate) no: u32,
}

#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Check {
    Within(WordTest),
    Order(Comparison, Number, Number),
    Same(Box<[Operand; 2]>),
    Related(Bit),
    Probe(u8),
    Other(Box<Expr>),
}

#[derive(Clone, Copy, Debug)]
pub struct WordTest {
    pub(crate) within: Within,
    /// The bits that it marks as read. For a number that is only the lowest, to say that its exact value
    /// did not matter.
    pub(crate) marks: u64,
}

/// Finds all the objects of a `for` at once, as in `for next: Room when door(here, next) and not seen(next)`.
#[derive(Debug)]
pub struct Sieve {
    /// The variable's type, and how many objects that has.
    pub kind: TypeId,
    pub count: u32,
    /// The first parts of the `when`: each is a row of a relation, with whether an object must be in it.
    pub(crate) rows: Vec<(Bit, bool)>,
    /// All of the guard that follows those.
    pub rest: Condition,
}

impl Check {
    fn of_bits(within: Within) -> Self {
        Self::Within(WordTest { within, marks: within.mask })
    }
}

impl Default for Condition {
    fn default() -> Self {
        Self { tests: Arc::default(), first: PASSES, first_of_while: PASSES }
    }
}

impl Condition {
    /// Whether it takes no search step, and little work.
    pub fn is_instant(&self) -> bool {
        self.tests.len() <= SHORT
            && self.tests.iter().all(|it| matches!(it.check, Check::Within(_) | Check::Probe(_)))
    }

    #[inline(always)]
    pub fn is_missing(&self) -> bool {
        self.first == PASSES
    }
}

/// Compiles the conditions of a domain.
pub(crate) struct Tests {
    /// Those of the present condition. Each comes after those that may follow it.
    list: Vec<Test>,
    probes: Probes,
    thresholds: Box<[Vec<u64>]>,
}

impl Tests {
    pub fn new(probes: Probes, words: usize) -> Self {
        Self { list: Vec::new(), probes, thresholds: vec![Vec::new(); words].into() }
    }

    pub fn finish(mut self) -> (Probes, Box<[Vec<u64>]>) {
        for thresholds in self.thresholds.iter_mut().filter(|_| IS_FULL) {
            crate::sort_by_number(thresholds, |bits| *bits as i64);
            thresholds.dedup();
        }
        (self.probes, self.thresholds)
    }

    /// All of `when` must be true.
    pub fn guard(&mut self, when: &[Expr], holds: &Option<Expr>, scope: Scope) -> Condition {
        let first_of_while = self.all(holds.as_slice(), PASSES, Clause::While as u32, scope);
        let first = self.all(when, first_of_while, Clause::When as u32, scope);
        match self.list.is_empty() {
            true => Condition { first, first_of_while, ..Condition::default() },
            false => Condition { tests: self.list.drain(..).collect(), first, first_of_while },
        }
    }

    pub fn sieve(&mut self, compound: &Compound, scope: Scope) -> Option<Sieve> {
        let parts =
            compound.guard.when.as_ref().filter(|_| compound.bound().len() == 1)?.conjuncts();
        let is_bound =
            |arg: &Expr| matches!(arg.kind, ExprKind::Local(it) if it as usize == compound.given);
        let mut axis = None;
        let row = |part: &Expr| {
            let (test, wanted) = match &part.kind {
                ExprKind::Not(inner) => (&inner.kind, false),
                test => (test, true),
            };
            let ExprKind::Related(relation, args) = test else { return None };
            let (_, others) = args
                .split_last()
                .filter(|(last, others)| is_bound(last) && !others.iter().any(is_bound))?;
            axis = scope.registers.matrix(*relation)?.axes.last().copied();
            let is_plain =
                |it: &(Operand, _)| matches!(it.0.0, Source::Local(_) | Source::Field(_));
            Some((
                scope.bit(*relation, others).filter(|row| row.objects.iter().all(is_plain))?,
                wanted,
            ))
        };
        let rows: Vec<_> = parts.iter().map_while(row).collect();
        let Axis { kind, count, .. } = axis.filter(|_| !rows.is_empty())?;
        Some(Sieve {
            kind,
            count,
            rest: self.guard(&parts[rows.len()..], &compound.guard.holds, scope),
            rows,
        })
    }

    fn all(&mut self, parts: &[Expr], yes: u32, no: u32, scope: Scope) -> u32 {
        parts.iter().rev().fold(yes, |next, part| self.branch(part, next, no, scope))
    }

    /// Compiles a test that goes on at `yes` or at `no`, and gives its place.
    fn branch(&mut self, expr: &Expr, yes: u32, no: u32, scope: Scope) -> u32 {
        let is_true = |field: Field| Check::of_bits(field.equal_to(true.into()));
        let check = match &expr.kind {
            _ if !IS_FULL => None,
            ExprKind::Not(inner) => return self.branch(inner, no, yes, scope),
            ExprKind::All(parts) => return self.all(parts, yes, no, scope),
            ExprKind::Any(parts) => {
                return parts
                    .iter()
                    .rev()
                    .fold(no, |next, part| self.branch(part, yes, next, scope));
            }
            ExprKind::Compare(Comparison::Unequal, sides) => {
                return self.compare(Comparison::Equal, sides, no, yes, scope);
            }
            ExprKind::Compare(comparison, sides) => {
                return self.compare(*comparison, sides, yes, no, scope);
            }
            ExprKind::Related(relation, args) => {
                scope.bit(*relation, args).map(|bit| match bit.objects.is_empty() {
                    true => is_true(Field::of_bit(bit.first)),
                    false => Check::Related(bit),
                })
            }
            ExprKind::Sense(..) => {
                self.probes.add(expr, Comparison::Equal, true.into()).map(Check::Probe)
            }
            _ => match scope.operand(expr).0 {
                Source::Constant(value) => return if value.is_true() { yes } else { no },
                Source::Field(field) => Some(is_true(field)),
                _ => None,
            },
        };
        self.push(check.unwrap_or_else(|| Check::Other(expr.clone().into())), yes, no)
    }

    fn compare(
        &mut self,
        mut comparison: Comparison,
        sides: &[Expr; 2],
        yes: u32,
        no: u32,
        scope: Scope,
    ) -> u32 {
        let (mut left, [mut a, mut b]) =
            (&sides[0], [scope.operand(&sides[0]), scope.operand(&sides[1])]);
        if a.constant().is_some() {
            (left, a, b, comparison) = (&sides[1], b, a, comparison.mirrored());
        }
        let check = match (&a.0, b.constant()) {
            (Source::Constant(a), Some(b)) => {
                return if comparison.holds(*a, b) { yes } else { no };
            }
            (Source::Field(field), Some(Value::Number(limit)))
                if field.coding == Coding::Number && limit >= 0.0 =>
            {
                let (within, is_inside) = ordered(field.word, comparison, limit);
                self.thresholds[field.word as usize]
                    .extend([within.low, within.low + within.span + 1]);
                let check = Check::Within(WordTest { within, marks: 1 });
                return if is_inside {
                    self.push(check, yes, no)
                } else {
                    self.push(check, no, yes)
                };
            }
            (Source::Field(field), Some(value))
                if field.coding != Coding::Number && field.unpack(field.pack(value)) == value =>
            {
                Some(Check::of_bits(field.equal_to(value)))
            }
            (Source::Other(_), Some(value)) => {
                self.probes.add(left, comparison, value).map(Check::Probe)
            }
            _ => None,
        };
        let check = check.unwrap_or_else(|| match comparison {
            Comparison::Equal => Check::Same([a, b].into()),
            _ => Check::Order(comparison, a.into_number(), b.into_number()),
        });
        self.push(check, yes, no)
    }

    fn push(&mut self, check: Check, yes: u32, no: u32) -> u32 {
        let test = Test { check, yes, no };
        let test = if IS_FULL { self.fused(&test).unwrap_or(test) } else { test };
        self.list.push(test);
        self.list.len() as u32 - 1
    }

    /// One test that does the work of this one and of the next.
    fn fused(&self, test: &Test) -> Option<Test> {
        for (first, next, no) in equalities(test) {
            for (second, yes, also_no) in
                self.list.get(next as usize).into_iter().flat_map(equalities)
            {
                if first.word == second.word && first.mask & second.mask == 0 && no == also_no {
                    let both = Within {
                        mask: first.mask | second.mask,
                        low: first.low | second.low,
                        ..first
                    };
                    return Some(Test { check: Check::of_bits(both), yes, no });
                }
            }
        }
        None
    }
}

/// The ways to see a test as "these bits have these values", each with its `yes` and its `no`.
fn equalities(test: &Test) -> impl Iterator<Item = (Within, u32, u32)> + use<> {
    let plain = match test.check {
        Check::Within(WordTest { within, marks }) if marks == within.mask => {
            Some((within, test.yes, test.no))
        }
        _ => None,
    };
    let of_one_bit = plain.filter(|it| it.0.mask.is_power_of_two());
    plain
        .into_iter()
        .chain(of_one_bit.map(|(it, yes, no)| (Within { low: it.low ^ it.mask, ..it }, no, yes)))
}

/// A comparison with a constant from 0 up, as a range of bits, and whether a number must be inside it.
/// The bits of NaN come after those of infinity, and before those of all negative numbers.
fn ordered(word: u8, comparison: Comparison, limit: f64) -> (Within, bool) {
    let [limit, infinity, nan] = [limit, f64::INFINITY, f64::NAN].map(pack_number);
    let (low, high, is_inside) = match comparison {
        Comparison::Equal | Comparison::Unequal => (limit, limit, true),
        Comparison::AtLeast => (limit, infinity, true),
        // No number has the bits just past infinity's.
        Comparison::Greater => (limit + 1, infinity + 1, true),
        Comparison::Less => (limit, nan, false),
        Comparison::AtMost => (limit + 1, nan, false),
    };
    (Within { word, mask: u64::MAX, low, span: high - low }, is_inside)
}
