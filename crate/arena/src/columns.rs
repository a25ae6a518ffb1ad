//! What a contest measures: the files' own outcomes, and all their metrics.

use std::collections::BTreeMap;

use skulk_run::{Program, Report, Run};

/// The outcome of a run that reaches no other.
const TIMEOUT: &str = "timeout";

skulk_run::data! {
    /// A metric, or an outcome.
    pub struct Column {
        pub name: String,
        /// Whether its mean is a share, of the runs or of their agents.
        pub yes_or_no: bool,
    }
}

/// The outcomes come first. Files share a column where they use the same name.
pub(crate) fn columns<'a>(programs: impl Iterator<Item = &'a Program>) -> Vec<Column> {
    let mut programs: Vec<&Program> = programs.collect();
    // The longest list sets the order.
    programs.sort_by_key(|program| std::cmp::Reverse(program.world.vocabulary.metrics.len()));
    let outcomes = || programs.iter().flat_map(|program| &program.domain.scenario.outcomes);
    let timeout = outcomes().next().map(|_| TIMEOUT);
    let outcomes = outcomes().map(|it| it.name.as_str()).chain(timeout).map(|name| (name, true));
    let metrics = programs.iter().flat_map(|program| program.metrics());
    let counts = Run::COUNTS.map(|name| (name, false));

    let (mut columns, mut places) = (Vec::<Column>::new(), BTreeMap::new());
    for (name, yes_or_no) in outcomes.chain(metrics).chain(counts) {
        match *places.entry(name).or_insert(columns.len()) {
            at if at < columns.len() => columns[at].yes_or_no &= yes_or_no,
            _ => columns.push(Column { name: name.into(), yes_or_no }),
        }
    }
    columns
}

/// A run's value in each column, unless its file has no such thing or the value is not finite.
pub(crate) fn values(columns: &[Column], program: &Program, report: &Report) -> Vec<Option<f64>> {
    let outcomes = program.domain.scenario.outcomes.iter().map(|it| it.name.as_str());
    let outcomes = outcomes.chain([TIMEOUT]).map(|name| (name, f64::from(report.outcome == name)));
    let metrics = report.metrics.iter().map(|metric| (metric.name.as_str(), metric.value));
    let known: BTreeMap<&str, f64> = outcomes.chain(metrics).collect();
    let value = |column: &Column| known.get(&*column.name).copied().filter(|it| it.is_finite());
    columns.iter().map(value).collect()
}
