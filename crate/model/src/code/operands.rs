//! Compiled expressions that give a value.

use crate::registers::{Axis, Coding, Field, Registers};
use crate::{Arithmetic, Builtin, Expr, ExprKind, IS_FULL, RelationId, Value};

#[derive(Clone, Debug)]
pub struct Operand(pub(crate) Source);

#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Source {
    Constant(Value),
    Local(u32),
    Field(Field),
    Chain(Box<Chain>),
    Other(Box<Expr>),
}

/// An operand that is known to be a number, which then needs no tag.
#[derive(Clone, Debug)]
pub(crate) enum Number {
    Constant(f64),
    Word(u8),
    Other(Box<Operand>),
}

/// Arithmetic on one running total.
#[derive(Clone, Debug)]
pub(crate) struct Chain {
    pub first: Number,
    pub rest: Vec<(Link, Number)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Link {
    Arithmetic(Arithmetic),
    Min,
    Max,
}

/// The bit of a tuple in a packed relation: `first`, plus the offsets of the objects that are not constant.
#[derive(Clone, Debug)]
pub(crate) struct Bit {
    pub first: u32,
    pub objects: Vec<(Operand, Axis)>,
}

/// What is known where an expression is compiled.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub registers: &'a Registers,
    /// By variable, in an action that is inlined.
    pub constants: &'a [Option<Value>],
}

impl Operand {
    pub(crate) fn constant(&self) -> Option<Value> {
        if let Source::Constant(value) = self.0 { Some(value) } else { None }
    }

    /// Its value, if that depends on nothing but the task's variables.
    #[inline]
    pub fn given(&self, env: &[Value]) -> Option<Value> {
        if let Source::Local(index) = self.0 { Some(env[index as usize]) } else { self.constant() }
    }

    pub(super) fn into_number(self) -> Number {
        match self.0 {
            Source::Constant(value) => Number::Constant(value.number()),
            Source::Field(Field { word, coding: Coding::Number, .. }) => Number::Word(word),
            _ => Number::Other(self.into()),
        }
    }
}

impl Link {
    #[inline(always)]
    pub fn of(self, a: f64, b: f64) -> f64 {
        match self {
            Link::Arithmetic(operation) => operation.of(a, b),
            Link::Min => crate::builtin::min(a, b),
            Link::Max => crate::builtin::max(a, b),
        }
    }
}

impl Scope<'_> {
    pub fn operands(self, exprs: &[Expr]) -> Box<[Operand]> {
        exprs.iter().map(|expr| self.operand(expr)).collect()
    }

    pub fn operand(self, expr: &Expr) -> Operand {
        let other = || Source::Other(expr.clone().into());
        Operand(match &expr.kind {
            _ if !IS_FULL => other(),
            ExprKind::Constant(value) => Source::Constant(*value),
            ExprKind::Local(index) => match self.constants.get(*index as usize) {
                Some(Some(value)) => Source::Constant(*value),
                _ => Source::Local(*index),
            },
            ExprKind::Fact(fact) => {
                self.registers.fact(*fact).map_or_else(other, |it| Source::Field(*it))
            }
            ExprKind::Negate(inner) => {
                let times = Link::Arithmetic(Arithmetic::Multiply);
                link(self.operand(inner).0, times, Number::Constant(-1.0))
            }
            ExprKind::Arithmetic(first, rest) => {
                rest.iter().fold(self.operand(first).0, |total, it| {
                    link(total, Link::Arithmetic(it.0), self.number(&it.1))
                })
            }
            ExprKind::Builtin(builtin @ (Builtin::Min | Builtin::Max), args) if args.len() > 1 => {
                let how = if *builtin == Builtin::Min { Link::Min } else { Link::Max };
                args[1..]
                    .iter()
                    .fold(self.operand(&args[0]).0, |total, it| link(total, how, self.number(it)))
            }
            _ => expr.constant().map_or_else(other, Source::Constant),
        })
    }

    pub fn number(self, expr: &Expr) -> Number {
        self.operand(expr).into_number()
    }

    /// The bit of a tuple. With one argument too few, it is the first of a row.
    pub fn bit(self, relation: RelationId, args: &[Expr]) -> Option<Bit> {
        let matrix = self.registers.matrix(relation)?;
        let mut bit = Bit { first: matrix.bits.start, objects: Vec::new() };
        for (arg, axis) in args.iter().zip(&matrix.axes) {
            let operand = self.operand(arg);
            match operand.constant().and_then(|value| axis.offset(value.object()?)) {
                Some(offset) => bit.first += offset,
                None => bit.objects.push((operand, *axis)),
            }
        }
        Some(bit)
    }
}

fn link(total: Source, how: Link, term: Number) -> Source {
    match (total, term) {
        (Source::Constant(total), Number::Constant(term)) => {
            Source::Constant(how.of(total.number(), term).into())
        }
        (Source::Chain(mut chain), term) => {
            chain.rest.push((how, term));
            Source::Chain(chain)
        }
        (first, term) => Source::Chain(
            Chain { first: Operand(first).into_number(), rest: vec![(how, term)] }.into(),
        ),
    }
}
