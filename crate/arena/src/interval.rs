//! Means with their 95% confidence intervals, in arithmetic that is the same on every platform.

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;

/// Student's 97.5th percentile, for 1 to 20 degrees of freedom.
#[rustfmt::skip]
const T: [f64; 20] = [
    12.70620474, 4.30265273, 3.18244631, 2.77644511, 2.57058184, 2.44691185, 2.36462425,
    2.30600414, 2.26215716, 2.22813885, 2.20098516, 2.17881283, 2.16036866, 2.14478669,
    2.13144955, 2.11990530, 2.10981558, 2.10092204, 2.09302405, 2.08596345,
];

/// Past the table it is a series in 1 / degrees (Cornish–Fisher), good to a millionth.
const T_SERIES: [f64; 5] = [Z, 2.372_271_230, 2.822_498_616, 2.555_849_680, 1.589_534_053];

skulk_run::data! {
    /// A mean, and the ends of its 95% confidence interval.
    #[derive(Copy)]
    pub struct Interval {
        pub mean: f64,
        pub low: f64,
        pub high: f64,
    }
}

impl Interval {
    /// For values from 0 to 1. A condition that holds for only some of a run's agents lies between.
    pub(crate) fn of_shares(values: &[f64]) -> Option<Self> {
        if values.len() < 2 || values.iter().all(|value| [0.0, 1.0].contains(value)) {
            return Self::wilson(values);
        }
        Self::student(values).map(|it| Self { low: it.low.max(0.0), high: it.high.min(1.0), ..it })
    }

    /// Wilson's score interval, for values of 0 or 1. It has a width even when they all agree.
    pub(crate) fn wilson(values: &[f64]) -> Option<Self> {
        let (mean, count) = (mean(values)?, values.len() as f64);
        let pull = Z * Z / count;
        let centre = (mean + pull / 2.0) / (1.0 + pull);
        let reach = Z * ((mean * (1.0 - mean) + pull / 4.0) / count).sqrt() / (1.0 + pull);
        // Exactly, where rounding would leave an end just short.
        let low = if mean == 0.0 { 0.0 } else { centre - reach };
        let high = if mean == 1.0 { 1.0 } else { centre + reach };
        Some(Self { mean, low, high })
    }

    /// Student's t interval. One value shows no spread, so both its ends are that value.
    pub(crate) fn student(values: &[f64]) -> Option<Self> {
        let (mean, count) = (mean(values)?, values.len() as f64);
        let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
        let reach = match values.len() - 1 {
            0 => 0.0,
            degrees => t(degrees) * (squares / (count - 1.0) / count).sqrt(),
        };
        // The squares of huge values overflow.
        Some(Self { mean, low: mean - reach, high: mean + reach }).filter(|_| reach.is_finite())
    }
}

fn mean(values: &[f64]) -> Option<f64> {
    let first = *values.first()?;
    // A sum of equal values, divided, may not be that value.
    let is_constant = values.iter().all(|value| *value == first);
    Some(if is_constant { first } else { values.iter().sum::<f64>() / values.len() as f64 })
}

fn t(degrees: usize) -> f64 {
    let series = || T_SERIES.iter().rev().fold(0.0, |sum, term| sum / degrees as f64 + term);
    T.get(degrees - 1).copied().unwrap_or_else(series)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ends(interval: Option<Interval>) -> String {
        let Interval { mean, low, high } = interval.unwrap();
        format!("{mean:.4} {low:.4} {high:.4}")
    }

    #[test]
    fn wilson_matches_known_intervals() {
        let of = |yes, no| ends(Interval::wilson(&[vec![1.0; yes], vec![0.0; no]].concat()));
        assert_eq!(of(81, 182), "0.3080 0.2553 0.3662");
        assert_eq!(of(0, 20), "0.0000 0.0000 0.1611");
        assert_eq!(of(100, 0), "1.0000 0.9630 1.0000");
        assert_eq!(of(1, 0), "1.0000 0.2065 1.0000");
    }

    #[test]
    fn student_matches_known_intervals() {
        assert_eq!(ends(Interval::student(&[1.0, 2.0, 3.0, 4.0, 5.0])), "3.0000 1.0368 4.9632");
        assert_eq!(ends(Interval::student(&[7.5])), "7.5000 7.5000 7.5000");
        assert_eq!(Interval::student(&[0.1; 3]), Some(Interval { mean: 0.1, low: 0.1, high: 0.1 }));
        assert_eq!(Interval::student(&[]), None);
        for (degrees, exact) in [(21, 2.079_613_845), (99, 1.984_216_952), (999, 1.962_341_461)] {
            assert!((t(degrees) - exact).abs() < 1e-6, "{degrees}");
        }
    }
}
