//! A file's and a world's metrics, second by second, for charts and spreadsheets.

use std::collections::BTreeMap;
use std::sync::Arc;

use skulk_model::{Gather, TICKS_PER_SECOND};
use skulk_run::history::{History, Sample};
use skulk_run::{Program, series_line};
use skulk_worlds::ChartKind;

/// The most points that a chart is given.
const MOST_POINTS: usize = 360;
/// The most of a file's own metrics that are plotted.
const MOST_OWN: usize = 24;

skulk_run::data! {
    #[serde(rename_all = "camelCase")]
    pub struct Charts {
        /// The time of each point, as far as the run has ever got.
        pub seconds: Vec<f64>,
        pub charts: Vec<Chart>,
        /// How many of the file's own metrics have no chart.
        pub left_out: u32,
    }

    pub struct Chart {
        pub title: String,
        /// `lines` against time, the second against the first as a `phase`, or running totals that
        /// are best shown as `rates`. One of the file's own metrics is a `number`, or the `share`
        /// of the agents for which a condition holds.
        pub kind: &'static str,
        pub series: Vec<Series>,
    }

    pub struct Series {
        pub name: String,
        /// One for each of the [`Charts::seconds`]. NaN where the file had no such metric.
        pub values: Vec<f64>,
        /// On the present tick.
        pub now: f64,
    }
}

/// The metrics are those of `edited`, the program in the editor, whatever tick is shown.
pub(crate) fn of(history: &History, edited: &Program) -> Charts {
    let (run, samples) = (history.present(), &history.samples);
    let stride = (samples.len().saturating_sub(1) / MOST_POINTS + 1).next_power_of_two();
    let (last, earlier) = samples.split_last().unzip();
    let shown: Vec<&Sample> =
        earlier.unwrap_or_default().iter().step_by(stride).chain(last).collect();
    let own = &edited.domain.scenario.metrics;
    let names: Vec<&str> = edited.metrics().map(|metric| metric.0).collect();
    let rows = readings(&shown, &names);
    let series = |name: &str| {
        let index = names.iter().position(|other| *other == name)?;
        let values = rows.iter().map(|row| row[index]).collect();
        Some(Series { name: name.into(), values, now: run.metric(name).unwrap_or(f64::NAN) })
    };
    let of_file = own.iter().take(MOST_OWN).map(|metric| Chart {
        title: metric.name.clone(),
        kind: if metric.yes_or_no { "share" } else { "number" },
        series: Vec::from_iter(series(&metric.name)),
    });
    let of_world = edited.world.charts.iter().map(|chart| Chart {
        title: chart.title.into(),
        kind: match chart.kind {
            ChartKind::Lines => "lines",
            ChartKind::Phase => "phase",
            ChartKind::Rates => "rates",
        },
        series: chart.metrics.iter().filter_map(|name| series(name)).collect(),
    });
    Charts {
        seconds: shown.iter().map(|it| f64::from(it.tick) / f64::from(TICKS_PER_SECOND)).collect(),
        charts: of_file.chain(of_world).collect(),
        left_out: own.len().saturating_sub(MOST_OWN) as u32,
    }
}

pub(crate) fn csv(history: &History, edited: &Program) -> String {
    let samples: Vec<&Sample> = history.samples.iter().collect();
    let rows = readings(&samples, &Vec::from_iter(edited.metrics().map(|metric| metric.0)));
    let lines = samples.iter().zip(&rows).map(|(sample, row)| series_line(sample.tick, row));
    [edited.series_heading()].into_iter().chain(lines).map(|line| line + "\n").collect()
}

/// For each sample, the values of these metrics. They go by name, since edits move them about.
fn readings(samples: &[&Sample], names: &[&str]) -> Vec<Vec<f64>> {
    let mut rows = Vec::new();
    for alike in samples.chunk_by(|a, b| Arc::ptr_eq(&a.names, &b.names)) {
        let had: BTreeMap<&str, usize> = alike[0].names.iter().map(|it| &**it).zip(0..).gather();
        let places: Vec<_> = names.iter().map(|name| had.get(name)).collect();
        rows.extend(alike.iter().map(|sample| {
            places.iter().map(|place| place.map_or(f64::NAN, |at| sample.values[*at])).collect()
        }));
    }
    rows
}
