//! A world's metrics, second by second, for charts and spreadsheets.

use skulk_model::TICKS_PER_SECOND;
use skulk_run::history::History;
use skulk_run::series_line;
use skulk_worlds::ChartKind;

/// The most points that a chart is given.
const MOST_POINTS: usize = 360;

skulk_run::data! {
    pub struct Charts {
        /// The time of each point, as far as the run has ever got.
        pub seconds: Vec<u32>,
        pub charts: Vec<Chart>,
    }

    pub struct Chart {
        pub title: &'static str,
        /// `lines` against time, the second against the first as a `phase`, or running totals that
        /// are best shown as `rates`.
        pub kind: &'static str,
        pub series: Vec<Series>,
    }

    pub struct Series {
        pub name: &'static str,
        /// One for each of the [`Charts::seconds`].
        pub values: Vec<f64>,
        /// On the present tick.
        pub now: f64,
    }
}

pub(crate) fn of(history: &History) -> Option<Charts> {
    let (world, last) = (history.present().program.world, history.samples.len().checked_sub(1)?);
    let stride = (last / MOST_POINTS + 1).next_power_of_two();
    let seconds: Vec<usize> = (0..last).step_by(stride).chain([last]).collect();
    let now = history.present().readings();
    let series = |name: &&'static str| {
        let index = history.present().program.metrics().position(|metric| metric.0 == *name)?;
        let values = seconds.iter().map(|second| history.samples[*second][index]).collect();
        Some(Series { name, values, now: now[index] })
    };
    let chart = |chart: &skulk_worlds::ChartSpec| Chart {
        title: chart.title,
        kind: match chart.kind {
            ChartKind::Lines => "lines",
            ChartKind::Phase => "phase",
            ChartKind::Rates => "rates",
        },
        series: chart.metrics.iter().filter_map(series).collect(),
    };
    let charts = world.charts.iter().map(chart).collect();
    Some(Charts { seconds: seconds.iter().map(|second| *second as u32).collect(), charts })
}

pub(crate) fn csv(history: &History) -> String {
    let line =
        |(second, metrics): (u32, &Vec<f64>)| series_line(second * TICKS_PER_SECOND, metrics);
    let lines = (0..).zip(&history.samples).map(line);
    [history.present().series_heading()].into_iter().chain(lines).map(|line| line + "\n").collect()
}
