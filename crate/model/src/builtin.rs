//! The language's own functions of numbers and points.

use crate::{Point, Type, Value, Z};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Builtin {
    Min,
    Max,
    Abs,
    Floor,
    Ceil,
    Round,
    Sqrt,
    Pow,
    Exp,
    Clamp,
    Point,
    /// Written `p.x`.
    X,
    Y,
    Z,
}

impl Builtin {
    /// Those that are called by name, each with the names of its parameters, which are all numbers.
    pub const NAMED: [(Self, &'static str, &'static [&'static str]); 11] = [
        (Self::Min, "min", &["a", "b"]),
        (Self::Max, "max", &["a", "b"]),
        (Self::Abs, "abs", &["x"]),
        (Self::Floor, "floor", &["x"]),
        (Self::Ceil, "ceil", &["x"]),
        (Self::Round, "round", &["x"]),
        (Self::Sqrt, "sqrt", &["x"]),
        (Self::Pow, "pow", &["x", "exponent"]),
        (Self::Exp, "exp", &["x"]),
        (Self::Clamp, "clamp", &["x", "low", "high"]),
        (Self::Point, "point", &["x", "y"]),
    ];

    /// `min` and `max` take any number more, and `point` may have a `z`.
    pub fn params(self) -> &'static [&'static str] {
        Self::NAMED.iter().find(|named| named.0 == self).map_or(&[], |named| named.2)
    }

    pub fn result(self) -> Type {
        if self == Self::Point { Type::Point } else { Type::Number }
    }

    #[inline]
    pub(crate) fn of(self, mut args: impl Iterator<Item = Value>) -> Value {
        let first = args.next().unwrap_or(Value::None);
        let (x, mut rest) = (first.number(), args.map(Value::number));
        Value::Number(match self {
            Self::Min => rest.fold(x, min),
            Self::Max => rest.fold(x, max),
            Self::Abs => x.abs(),
            _ => return self.of_few(first, rest.next().unwrap_or(f64::NAN), rest.next()),
        })
    }

    #[inline(never)]
    fn of_few(self, first: Value, y: f64, z: Option<f64>) -> Value {
        // 0 and -0 are the same value in a state, so they must give the same result.
        let x = first.number() + 0.0;
        Value::Number(match (self, first) {
            (Self::Floor, _) => x.floor(),
            (Self::Ceil, _) => x.ceil(),
            (Self::Round, _) => x.round(),
            (Self::Sqrt, _) => x.sqrt(),
            (Self::Pow, _) => libm::pow(x, y),
            (Self::Exp, _) => libm::exp(x),
            (Self::Clamp, _) if !x.is_nan() => x.max(y).min(z.unwrap_or(f64::NAN)),
            (Self::Point, _) => {
                let (x, y, z) = (x as f32, y as f32, z.map_or(Z::NONE, |z| Z::new(z as f32)));
                let is_finite = x.is_finite() && y.is_finite() && z.number().is_finite();
                return if is_finite { Value::Point(Point { x, y }, z) } else { Value::None };
            }
            (Self::X, Value::Point(point, _)) => point.x.into(),
            (Self::Y, Value::Point(point, _)) => point.y.into(),
            (Self::Z, Value::Point(_, z)) => z.number().into(),
            _ => f64::NAN,
        })
    }
}

#[inline]
pub(crate) fn min(a: f64, b: f64) -> f64 {
    if b < a || a.is_nan() { b } else { a }
}

#[inline]
pub(crate) fn max(a: f64, b: f64) -> f64 {
    if b > a || a.is_nan() { b } else { a }
}
