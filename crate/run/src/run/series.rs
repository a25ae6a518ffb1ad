//! The file's and the world's metrics as lines of a CSV file.

use skulk_model::TICKS_PER_SECOND;

use super::Run;
use crate::Program;

impl Program {
    /// The heading of a CSV file whose lines are [`Run::series_line`]s.
    pub fn series_heading(&self) -> String {
        let names = self.metrics().map(|metric| metric.0);
        ["seconds"].into_iter().chain(names).collect::<Vec<_>>().join(",")
    }
}

impl Run {
    /// The time, and the metrics as they are now.
    pub fn series_line(&self) -> String {
        series_line(self.tick, &self.readings())
    }
}

/// The time, and the metrics that the run had then. A spreadsheet has no infinity or NaN, and would
/// take `-inf` for a formula, so those leave a cell empty.
pub fn series_line(tick: u32, metrics: &[f64]) -> String {
    let seconds = f64::from(tick) / f64::from(TICKS_PER_SECOND);
    let cell = |number: &f64| match (number * 1e3).round() / 1e3 {
        _ if !number.is_finite() => String::new(),
        near if near.is_finite() => (near + 0.0).to_string(),
        _ => number.to_string(),
    };
    [seconds].iter().chain(metrics).map(cell).collect::<Vec<_>>().join(",")
}
