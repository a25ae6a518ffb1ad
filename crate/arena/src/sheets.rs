//! A contest's results as CSV.

use skulk_run::{Effort, csv_cell};

use crate::{Arena, Column, Figures, Standings, Trial};

impl Standings {
    /// A line for each file or, `by_level`, for each file on each level that was given.
    pub fn to_csv(&self, by_level: bool) -> String {
        let by_level = by_level && self.rows.iter().all(|row| !row.levels.is_empty());
        let mut csv = format!("file{},runs", if by_level { ",level" } else { "" });
        for column in &self.columns {
            csv += &format!(",{0}_mean,{0}_low,{0}_high", column.name);
        }
        csv += ",nodes,steps_per_decision,peak_steps\n";
        for row in &self.rows {
            let parts = if by_level { &row.levels[..] } else { std::slice::from_ref(&row.overall) };
            for Figures { level, runs, metrics, steps_per_decision, peak_steps } in parts {
                let level = level.as_ref().map(|level| format!(",{}", csv_cell(level)));
                csv += &format!("{}{},{runs}", csv_cell(&row.file), level.unwrap_or_default());
                for metric in metrics {
                    csv += &metric
                        .map_or(",,,".into(), |m| format!(",{},{},{}", m.mean, m.low, m.high));
                }
                csv += &format!(",{},{steps_per_decision},{peak_steps}\n", row.nodes);
            }
        }
        csv
    }
}

impl Arena {
    /// A line for each trial that [`Arena::standings`] counts.
    pub fn trials_to_csv(&self, trials: &[Trial]) -> String {
        let (before, after) = ("file,level,seed,outcome", "decisions,search_steps,peak_steps");
        // No name has a space in it, so no two columns get the same heading.
        let heading = |Column { name, .. }: &Column| {
            let is_taken = before.split(',').chain(after.split(',')).any(|taken| taken == name);
            if is_taken { format!("metric {name}") } else { name.clone() }
        };
        let metrics: Vec<String> = self.columns.iter().map(heading).collect();
        let mut csv = format!("{before},{},{after}\n", metrics.join(","));
        for trial in self.settled(trials) {
            let file = csv_cell(&self.entrants[trial.file as usize].name);
            let level = csv_cell(self.levels.get(trial.level as usize).map_or("", String::as_str));
            csv += &format!("{file},{level},{},{}", trial.seed, csv_cell(&trial.outcome));
            for metric in &trial.metrics {
                csv += &metric.map_or(",".into(), |value| format!(",{value}"));
            }
            let Effort { decisions, search_steps, peak_steps } = trial.effort;
            csv += &format!(",{decisions},{search_steps},{peak_steps}\n");
        }
        csv
    }
}
