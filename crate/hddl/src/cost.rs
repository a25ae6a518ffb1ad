use std::fmt::{self, Display, Formatter};

/// A cost in millionths, so that sums are exact and the same everywhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost(pub(crate) u128);

const ONE: u128 = 1_000_000;

impl Cost {
    /// Of one number in a file.
    pub(crate) const MOST: f64 = 1e9;

    pub(crate) fn rounded(number: f64) -> Self {
        Self((number * ONE as f64).round() as u128)
    }

    pub fn as_f64(self) -> f64 {
        self.0 as f64 / ONE as f64
    }
}

impl std::ops::Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Display for Cost {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let text = format!("{}.{:06}", self.0 / ONE, self.0 % ONE);
        f.write_str(text.trim_end_matches('0').trim_end_matches('.'))
    }
}
