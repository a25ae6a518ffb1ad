//! The metrics that a run has had.

use std::sync::Arc;

use skulk_model::TICKS_PER_SECOND;

use crate::Run;

/// The readings of a run at the start of a tick.
#[derive(Clone)]
pub struct Sample {
    pub tick: u32,
    /// An edit may change them. Until then, samples share one list.
    pub names: Arc<[String]>,
    pub values: Vec<f64>,
}

impl Sample {
    /// One on each second and at the end, if the program has charts.
    pub(super) fn of(run: &Run, last: Option<&Self>) -> Option<Self> {
        let is_due = run.tick.is_multiple_of(TICKS_PER_SECOND) || run.has_ended();
        if !skulk_model::IS_FULL || !is_due || !run.program.has_charts() {
            return None;
        }
        let names = || run.program.metrics().map(|metric| metric.0);
        let known = last.map(|it| &it.names).filter(|known| known.iter().eq(names()));
        let names = known.cloned().unwrap_or_else(|| names().map(String::from).collect());
        Some(Self { tick: run.tick, names, values: run.readings() })
    }
}
