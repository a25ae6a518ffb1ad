//! Interval arithmetic. Rounding preserves order, so bounds that are computed in floats hold for
//! every float between them.

use crate::{Arithmetic, Comparison};

/// A range of numbers, with both ends included. It never holds NaN.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Interval {
    pub low: f64,
    pub high: f64,
    /// A whole number that divides them all. Among multiples of 10, `> 0` means `>= 10`.
    pub grain: Option<u32>,
}

impl Interval {
    pub const ALL: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY, grain: None };

    pub fn only(number: f64) -> Self {
        let grain = if number.abs() < 1e9 { number.abs() as u32 } else { 1 };
        Self { low: number, high: number, grain: (number == number.floor()).then_some(grain) }
    }

    pub fn is_whole(self) -> bool {
        self.grain.is_some()
    }

    fn common_grain(self, other: Self) -> Option<u32> {
        let (mut divisor, mut rest) = self.grain.zip(other.grain)?;
        while rest > 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        Some(divisor)
    }

    pub fn single(self) -> Option<f64> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn union(self, other: Self) -> Self {
        let grain = self.common_grain(other);
        Self { low: self.low.min(other.low), high: self.high.max(other.high), grain }
    }

    /// The interval of `min` or `max`, whichever `pick` is, of a number from each.
    pub fn pairwise(self, other: Self, pick: fn(f64, f64) -> f64) -> Self {
        let grain = self.common_grain(other);
        Self { low: pick(self.low, other.low), high: pick(self.high, other.high), grain }
    }

    pub fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low, ..self }
    }

    /// Negated if the sign is negative.
    pub fn signed(self, sign: f64) -> Self {
        if sign < 0.0 { self.negated() } else { self }
    }

    pub fn abs(self) -> Self {
        let low = self.low.max(-self.high).max(0.0);
        Self { low, high: self.high.max(-self.low), ..self }
    }

    /// `None` if the result may be NaN, or has no useful bounds.
    pub fn calculate(self, operation: Arithmetic, other: Self) -> Option<Self> {
        let has_zero = |it: Self| it.low <= 0.0 && it.high >= 0.0;
        let is_endless = |it: Self| it.low.is_infinite() || it.high.is_infinite();
        let is_undefined = match operation {
            Arithmetic::Multiply => {
                (has_zero(self) && is_endless(other)) || (has_zero(other) && is_endless(self))
            }
            Arithmetic::Divide => has_zero(other),
            Arithmetic::Add | Arithmetic::Subtract => false,
            Arithmetic::Remainder => return self.remainder(other),
        };
        let corners =
            [self.low, self.high].map(|a| [other.low, other.high].map(|b| operation.of(a, b)));
        let corners = corners.as_flattened();
        if is_undefined || corners.iter().any(|corner| corner.is_nan()) {
            return None;
        }
        let [low, high] = [f64::min, f64::max].map(|pick| corners.iter().copied().reduce(pick));
        let (low, high) = (low?, high?);
        let grain = self.common_grain(other).filter(|_| operation != Arithmetic::Divide);
        Some(if low == high { Self::only(low) } else { Self { low, high, grain } })
    }

    fn remainder(self, other: Self) -> Option<Self> {
        let is_finite = [self.low, self.high, other.high].iter().all(|end| end.is_finite());
        (is_finite && other.low > 0.0).then(|| match self.single().zip(other.single()) {
            Some((left, right)) => Self::only(Arithmetic::Remainder.of(left, right)),
            None => Self { low: 0.0, high: other.high, grain: self.common_grain(other) },
        })
    }

    /// Its image under a rounding function, which never falls as its argument rises.
    pub fn rounded(self, round: fn(f64) -> f64) -> Self {
        Self { low: round(self.low), high: round(self.high), grain: self.grain.or(Some(1)) }
    }

    /// The numbers for which the comparison holds with some number of `other`. `None` if there are
    /// none.
    pub fn such_that(self, comparison: Comparison, other: Self) -> Option<Self> {
        let (low, high) = match comparison {
            Comparison::Less => (self.low, other.high.next_down()),
            Comparison::AtMost => (self.low, other.high),
            Comparison::Greater => (other.low.next_up(), self.high),
            Comparison::AtLeast => (other.low, self.high),
            Comparison::Equal => (other.low, other.high),
            Comparison::Unequal => match other.single() {
                Some(it) if self.single() == Some(it) => return None,
                Some(it) if it == self.low => (it.next_up(), self.high),
                Some(it) if it == self.high => (self.low, it.next_down()),
                _ => return Some(self),
            },
        };
        let (low, high) = (low.max(self.low), high.min(self.high));
        let (low, high) = match self.grain.map(|grain| f64::from(grain.max(1))) {
            Some(by) => ((low.ceil() / by).ceil() * by, (high.floor() / by).floor() * by),
            None => (low, high),
        };
        (low <= high).then_some(Self { low, high, ..self })
    }
}

impl Comparison {
    /// The comparison that is true when this one is false.
    pub(super) fn opposite(self) -> Self {
        match self {
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Greater => Self::AtMost,
            Self::AtLeast => Self::Less,
        }
    }
}
