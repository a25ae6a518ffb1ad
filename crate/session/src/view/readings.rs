//! The file's own metrics and outcome.

use skulk_model::{IS_FULL, Measure};
use skulk_run::Run;

/// The most metrics that a view holds.
const MOST: usize = 24;

skulk_run::data! {
    #[serde(rename_all = "camelCase")]
    pub struct Reading {
        pub name: String,
        /// It may be infinite, or NaN.
        pub value: f64,
        /// Whether it is a condition, so that its value is the share of the agents that it holds for.
        pub is_share: bool,
    }
}

pub(super) fn of(run: &Run) -> Vec<Reading> {
    let reading = |metric: &Measure| Reading {
        name: metric.name.clone(),
        value: run.metric(&metric.name).unwrap_or(f64::NAN),
        is_share: metric.yes_or_no,
    };
    let own = &run.program.domain.scenario.metrics;
    if IS_FULL { own.iter().take(MOST).map(reading).collect() } else { Vec::new() }
}

pub(super) fn has_own_outcome(run: &Run) -> bool {
    let own = &run.program.domain.scenario.outcomes;
    IS_FULL && own.iter().any(|outcome| run.outcome() == Some(&outcome.name))
}
