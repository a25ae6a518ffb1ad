//! The results of a contest: means and confidence intervals for each file.

use crate::{Arena, Caveat, Column, Interval, Trial};

skulk_run::data! {
    pub struct Standings {
        pub columns: Vec<Column>,
        /// One for each file, in order.
        pub rows: Vec<Row>,
        /// Those of [`Arena::caveats`], and any that only the runs reveal.
        pub caveats: Vec<Caveat>,
    }

    pub struct Row {
        pub file: String,
        /// The brain's [size](skulk_run::Program::nodes).
        pub nodes: u32,
        pub overall: Figures,
        /// One for each level of the contest.
        pub levels: Vec<Figures>,
    }

    pub struct Figures {
        /// The level that they are confined to, if any.
        pub level: Option<String>,
        pub runs: u32,
        /// One for each column. A file lacks those of another world or file.
        pub metrics: Vec<Option<Interval>>,
        /// The total search steps of all the runs, divided by their total decisions.
        pub steps_per_decision: f64,
        /// The most that any one decision took.
        pub peak_steps: u64,
    }
}

impl Arena {
    /// Sums up trials, given in any order. If some are missing, only the seeds count that every
    /// file has run on every level.
    pub fn standings(&self, trials: &[Trial]) -> Standings {
        let trials = self.settled(trials);
        let mut rows = Vec::new();
        let by_seed: Vec<_> = trials.chunks(self.runs_per_seed() as usize).collect();
        for (file, entrant) in self.entrants.iter().enumerate() {
            let of_seeds =
                by_seed.iter().map(|seed| seed[file..].iter().step_by(self.entrants.len()));
            let own: Vec<&Trial> = of_seeds.flatten().copied().collect();
            let levels = entrant.programs.len();
            let on_level = |(level, name): (usize, &String)| {
                let own: Vec<_> = own.iter().skip(level).step_by(levels).copied().collect();
                Figures { level: Some(name.clone()), ..self.figures(&own) }
            };
            rows.push(Row {
                file: entrant.name.clone(),
                nodes: entrant.program().nodes(),
                overall: self.figures(&own),
                levels: self.levels.iter().enumerate().map(on_level).collect(),
            });
        }
        let mut caveats = self.caveats();
        caveats.extend(self.gap_caveats(&trials));
        caveats.extend(self.spread_caveats(&by_seed));
        Standings { columns: self.columns.clone(), rows, caveats }
    }

    /// The trials of the seeds for which no trial is missing, in the order of their runs.
    pub(crate) fn settled<'a>(&self, trials: &'a [Trial]) -> Vec<&'a Trial> {
        let is_ours = |trial: &&Trial| {
            let entrant = self.entrants.get(trial.file as usize);
            entrant.is_some_and(|entrant| (trial.level as usize) < entrant.programs.len())
                && trial.metrics.len() == self.columns.len()
        };
        let mut trials: Vec<&Trial> = trials.iter().filter(is_ours).collect();
        trials.sort_by_key(|trial| (trial.seed, trial.level, trial.file));
        trials.dedup_by_key(|trial| (trial.seed, trial.level, trial.file));
        let seeds = trials.chunk_by(|a, b| a.seed == b.seed);
        seeds
            .filter(|seed| seed.len() == self.runs_per_seed() as usize)
            .flatten()
            .copied()
            .collect()
    }

    fn figures(&self, trials: &[&Trial]) -> Figures {
        let interval = |(index, column): (usize, &Column)| {
            let values: Vec<f64> = trials.iter().filter_map(|trial| trial.metrics[index]).collect();
            if column.yes_or_no { Interval::of_shares(&values) } else { Interval::student(&values) }
        };
        let steps: u64 = trials.iter().map(|trial| trial.effort.search_steps).sum();
        let decisions: u64 = trials.iter().map(|trial| trial.effort.decisions).sum();
        Figures {
            level: None,
            runs: trials.len() as u32,
            metrics: self.columns.iter().enumerate().map(interval).collect(),
            steps_per_decision: steps as f64 / decisions.max(1) as f64,
            peak_steps: trials.iter().map(|trial| trial.effort.peak_steps).max().unwrap_or(0),
        }
    }
}
