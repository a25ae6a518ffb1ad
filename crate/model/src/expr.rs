use skulk_diagnostic::Span;

use crate::{Builtin, DefinitionId, FactId, RelationId, SenseId, Type, TypeId, Value};

/// A checked expression. A chain such as `a + b + c` is one flat node, so the nesting limit bounds
/// the depth however long the expression is.
#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

/// `repr(u8)` gives it a separate tag, which is quicker to read than one packed into a `Value`'s.
#[derive(Clone, Debug)]
#[repr(u8)]
pub enum ExprKind {
    Constant(Value),
    /// A parameter or a `for` variable, by its place among the task's variables.
    Local(u32),
    /// A quantifier's variable, counted from the outermost quantifier.
    Quantified(u32),
    Fact(FactId),
    /// A fact with arguments.
    Entry(FactId, Box<[Expr]>),
    Related(RelationId, Box<[Expr]>),
    Sense(SenseId, Box<[Expr]>),
    /// A call of a `sense function`.
    Ask(DefinitionId, Box<[Expr]>),
    Me,
    Now,
    /// Whether another agent holds this object.
    Claimed(Box<Expr>),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    All(Box<[Expr]>),
    Any(Box<[Expr]>),
    Compare(Comparison, Box<[Expr; 2]>),
    /// Evaluated from left to right.
    Arithmetic(Box<Expr>, Box<[(Arithmetic, Expr)]>),
    Builtin(Builtin, Box<[Expr]>),
    Exists(TypeId, Box<Expr>),
    Forall(TypeId, Box<Expr>),
    Count(TypeId, Box<Expr>),
    Sum(TypeId, Box<Expr>),
    /// The condition, and the values for true and for false.
    If(Box<[Expr; 3]>),
}

/// A parameter, or a variable that a `for` or a quantifier binds.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub ty: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Expr {
    /// The parts that its outermost `and` joins, or else itself.
    pub fn conjuncts(&self) -> &[Expr] {
        match &self.kind {
            ExprKind::All(parts) => parts,
            _ => std::slice::from_ref(self),
        }
    }

    /// The type that it goes through, if it binds a variable for its body.
    pub fn quantified_type(&self) -> Option<TypeId> {
        use ExprKind::{Count, Exists, Forall, Sum};
        match self.kind {
            Exists(kind, _) | Forall(kind, _) | Count(kind, _) | Sum(kind, _) => Some(kind),
            _ => None,
        }
    }

    /// The expressions that are directly inside it, in written order.
    pub fn parts(&self) -> impl Iterator<Item = &Expr> {
        use ExprKind::*;
        let (list, terms): (&[Expr], &[_]) = match &self.kind {
            Constant(_) | Local(_) | Quantified(_) | Fact(_) | Me | Now => (&[], &[]),
            Entry(_, list)
            | Related(_, list)
            | Sense(_, list)
            | Ask(_, list)
            | All(list)
            | Any(list)
            | Builtin(_, list) => (list, &[]),
            Compare(_, sides) => (&**sides, &[]),
            If(parts) => (&**parts, &[]),
            Not(inner)
            | Negate(inner)
            | Claimed(inner)
            | Exists(_, inner)
            | Forall(_, inner)
            | Count(_, inner)
            | Sum(_, inner) => (std::slice::from_ref(inner), &[]),
            Arithmetic(first, rest) => (std::slice::from_ref(first), rest),
        };
        list.iter().chain(terms.iter().map(|term| &term.1))
    }

    pub fn parts_mut(&mut self) -> impl Iterator<Item = &mut Expr> {
        use ExprKind::*;
        let (list, terms): (&mut [Expr], &mut [_]) = match &mut self.kind {
            Constant(_) | Local(_) | Quantified(_) | Fact(_) | Me | Now => (&mut [], &mut []),
            Entry(_, list)
            | Related(_, list)
            | Sense(_, list)
            | Ask(_, list)
            | All(list)
            | Any(list)
            | Builtin(_, list) => (list, &mut []),
            Compare(_, sides) => (&mut **sides, &mut []),
            If(parts) => (&mut **parts, &mut []),
            Not(inner)
            | Negate(inner)
            | Claimed(inner)
            | Exists(_, inner)
            | Forall(_, inner)
            | Count(_, inner)
            | Sum(_, inner) => (std::slice::from_mut(inner), &mut []),
            Arithmetic(first, rest) => (std::slice::from_mut(first), rest),
        };
        list.iter_mut().chain(terms.iter_mut().map(|term| &mut term.1))
    }

    /// Calls `visit` on this expression and on every one inside it.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        visit(self);
        self.parts().for_each(|part| part.walk(visit));
    }

    /// Whether this expression, or one inside it, passes a test.
    pub fn has(&self, test: impl Fn(&ExprKind) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |part| found |= test(&part.kind));
        found
    }

    /// Its value, if it is arithmetic on constants.
    pub fn constant(&self) -> Option<Value> {
        match &self.kind {
            ExprKind::Constant(value) => Some(*value),
            ExprKind::Negate(inner) => Some(Value::Number(-inner.constant()?.number())),
            ExprKind::Arithmetic(first, rest) => {
                let next = |total, (operation, term): &(Arithmetic, Expr)| {
                    Some(operation.of(total, term.constant()?.number()))
                };
                rest.iter().try_fold(first.constant()?.number(), next).map(Value::Number)
            }
            ExprKind::Builtin(builtin, args) => Some(
                builtin.of(args
                    .iter()
                    .map(Self::constant)
                    .collect::<Option<Vec<_>>>()?
                    .into_iter()),
            ),
            _ => None,
        }
    }
}

impl Comparison {
    #[inline]
    pub(crate) fn holds(self, a: Value, b: Value) -> bool {
        match (self, a) {
            (Self::Equal | Self::Unequal, Value::Number(_))
            | (Self::Less | Self::AtMost | Self::Greater | Self::AtLeast, _) => {
                self.orders(a.number(), b.number())
            }
            _ => (a == b) == (self == Self::Equal),
        }
    }

    #[inline]
    pub(crate) fn orders(self, a: f64, b: f64) -> bool {
        match self {
            Self::Equal => a == b,
            Self::Unequal => a != b,
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::Greater => a > b,
            Self::AtLeast => a >= b,
        }
    }

    /// The same comparison, for when its sides have changed places.
    pub(crate) fn mirrored(self) -> Self {
        match self {
            Self::Equal | Self::Unequal => self,
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
        }
    }
}

impl Arithmetic {
    #[inline]
    pub(crate) fn of(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            // 0 and -0 are the same value in a state, so dividing by either must give the same result.
            Self::Divide => left / (right + 0.0),
            Self::Remainder => remainder(left, right),
        }
    }
}

/// It has the divisor's sign.
#[inline(never)]
fn remainder(left: f64, right: f64) -> f64 {
    let rest = left % right;
    let result = if rest != 0.0 && (rest < 0.0) != (right < 0.0) { rest + right } else { rest };
    // Rounding can make the sum as large as the divisor.
    if result == right { 0.0 } else { result }
}
