//! Warnings that a contest's evidence is weak, which only its runs reveal.

use std::collections::BTreeSet;

use crate::fairness::listed;
use crate::{Arena, Caveat, Topic, Trial};

/// The most metrics that one warning names.
const MOST_NAMED: usize = 5;

impl Arena {
    /// Warns where every seed gave the same result. Each seed's trials are in the order of their
    /// runs.
    pub(crate) fn spread_caveats(&self, by_seed: &[&[&Trial]]) -> Vec<Caveat> {
        let caveat = |text| Caveat { topic: Topic::Spread, text };
        let Some((first, others)) = by_seed.split_first() else { return Vec::new() };
        if others.is_empty() {
            return vec![caveat("one seed cannot show how runs vary".into())];
        }
        let on_level = |(level, trials): (usize, &[&Trial])| {
            let is_unvaried = |file: &usize| {
                let run = level * self.entrants.len() + file;
                others.iter().all(|seed| seed[run].metrics == trials[*file].metrics)
            };
            let files = (0..trials.len()).filter(is_unvaried);
            let names: Vec<&str> = files.map(|file| self.entrants[file].name.as_str()).collect();
            let place =
                self.levels.get(level).map(|name| format!(" on {name}")).unwrap_or_default();
            let who = (!names.is_empty()).then(|| listed(&names))?;
            Some(caveat(format!(
                "every seed gave the same figures for {who}{place}, so those runs are no more evidence than one"
            )))
        };
        first.chunks(self.entrants.len()).enumerate().filter_map(on_level).collect()
    }

    /// Warns of runs that were cut short, and of values that the means leave out.
    pub(crate) fn gap_caveats(&self, trials: &[&Trial]) -> Vec<Caveat> {
        let mut texts = Vec::new();
        for (file, entrant) in (0..).zip(&self.entrants) {
            let runs: Vec<&&Trial> = trials.iter().filter(|trial| trial.file == file).collect();
            let share = |count| format!("{count} of the {} runs of {}", runs.len(), entrant.name);
            for limit in skulk_model::LIMIT_OUTCOMES {
                let count = runs.iter().filter(|trial| trial.outcome == limit).count();
                texts.extend((count > 0).then(|| {
                    format!("{} ended as `{limit}`: run one alone to see why", share(count))
                }));
            }
            let own: BTreeSet<&str> = entrant.program().metrics().map(|metric| metric.0).collect();
            let lacks = |at: usize| runs.iter().any(|trial| trial.metrics[at].is_none());
            let gaps: Vec<usize> = (0..self.columns.len())
                .filter(|at| own.contains(&*self.columns[*at].name) && lacks(*at))
                .collect();
            let count = runs.iter().filter(|it| gaps.iter().any(|at| it.metrics[*at].is_none()));
            let mut names: Vec<String> = gaps
                .iter()
                .take(MOST_NAMED)
                .map(|at| format!("`{}`", self.columns[*at].name))
                .collect();
            names.extend((gaps.len() > MOST_NAMED).then(|| "others".into()));
            texts.extend((!gaps.is_empty()).then(|| {
                format!(
                    "in {}, {} ended infinite or not a number, and the means leave those values out",
                    share(count.count()),
                    names.join(" or ")
                )
            }));
        }
        texts.into_iter().map(|text| Caveat { topic: Topic::Gaps, text }).collect()
    }
}
