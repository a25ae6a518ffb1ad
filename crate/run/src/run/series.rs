//! The file's and the world's metrics as lines of a CSV file.

use skulk_model::TICKS_PER_SECOND;

use super::Run;

impl Run {
    /// The heading of a CSV file whose lines are [`Run::series_line`]s.
    pub fn series_heading(&self) -> String {
        let names = self.program.metrics().map(|metric| metric.0);
        ["seconds"].into_iter().chain(names).collect::<Vec<_>>().join(",")
    }

    /// The time, and the metrics as they are now.
    pub fn series_line(&self) -> String {
        series_line(self.tick, &self.readings())
    }
}

/// The time, and the metrics that the run had then.
pub fn series_line(tick: u32, metrics: &[f64]) -> String {
    let seconds = f64::from(tick) / f64::from(TICKS_PER_SECOND);
    let cell = |number: &f64| ((number * 1e3).round() / 1e3).to_string();
    [seconds].iter().chain(metrics).map(cell).collect::<Vec<_>>().join(",")
}
