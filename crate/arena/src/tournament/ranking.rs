//! Who did best, and how sure that is.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use skulk_run::csv_cell;

use super::{Criterion, Match, Tournament};
use crate::Interval;

skulk_run::data! {
    /// One side's entrants, the best first.
    pub struct Ranking {
        pub title: String,
        /// Such as "the most escaped, then the least damage".
        pub order: String,
        pub places: Vec<Place>,
    }

    pub struct Place {
        /// From 1. Those with the same means share one.
        pub rank: u32,
        /// An index into its side's entrants.
        pub entrant: u32,
        pub name: String,
        /// One for each figure.
        pub figures: Vec<Option<Interval>>,
        pub matches: u32,
        pub forfeits: u32,
    }
}

impl Tournament {
    /// One for each side, from matches in any order.
    pub fn rankings(&self, matches: &[Match]) -> Vec<Ranking> {
        let mut matches = Vec::from_iter(matches);
        matches.sort_by_key(|it| (it.level, it.seed, &it.entrants));
        (0..self.lineup.sides.len()).map(|side| self.ranking(side, &matches)).collect()
    }

    fn ranking(&self, side: usize, matches: &[&Match]) -> Ranking {
        let mut own = BTreeMap::<u32, Vec<&Match>>::new();
        matches.iter().for_each(|it| own.entry(it.entrants[side]).or_default().push(it));
        let place = |(entrant, name): (u32, &String)| {
            let own = own.remove(&entrant).unwrap_or_default();
            let figures = self.lineup.figures.iter().enumerate().map(|it| interval(&own, it));
            let forfeits = own.iter().filter(|it| it.forfeit == Some(side as u32)).count() as u32;
            Place {
                rank: 1,
                entrant,
                name: name.clone(),
                figures: figures.collect(),
                matches: own.len() as u32,
                forfeits,
            }
        };
        let mut places = Vec::from_iter((0..).zip(&self.lineup.sides[side]).map(place));
        let order = |a: &Place, b: &Place| {
            let by = |(at, figure): (usize, &Criterion)| {
                let sign = if figure.is_more_better == (side == 0) { -1.0 } else { 1.0 };
                // Rounded, as the same values in another order have another sum.
                let key = |it: &Place| {
                    it.figures[at].map_or(f64::INFINITY, |it| (sign * it.mean * 1e9).round() + 0.0)
                };
                key(a).total_cmp(&key(b))
            };
            // A forfeit counts as a loss in a share, but a number has no worst value to give it.
            let forfeits = match self.lineup.figures[0].is_share {
                true => Ordering::Equal,
                false => a.forfeits.cmp(&b.forfeits),
            };
            self.lineup.figures.iter().enumerate().map(by).fold(forfeits, Ordering::then)
        };
        places.sort_by(order);
        for at in 1..places.len() {
            let is_tied = order(&places[at - 1], &places[at]).is_eq();
            places[at].rank = if is_tied { places[at - 1].rank } else { at as u32 + 1 };
        }
        let wish = |it: &Criterion| {
            format!(
                "the {} {}",
                if it.is_more_better == (side == 0) { "most" } else { "least" },
                it.name
            )
        };
        let order = Vec::from_iter(self.lineup.figures.iter().map(wish)).join(", then ");
        Ranking { title: self.lineup.titles[side].clone(), order, places }
    }

    pub fn to_csv(&self, rankings: &[Ranking]) -> String {
        let line = |cells: Vec<String>| {
            Vec::from_iter(cells.iter().map(|it| csv_cell(it))).join(",") + "\n"
        };
        let ends = |it: &Criterion| ["", "_low", "_high"].map(|end| format!("{}{end}", it.name));
        let headings = ["side", "rank", "submission", "matches", "forfeits"].map(String::from);
        let mut text =
            line(headings.into_iter().chain(self.lineup.figures.iter().flat_map(ends)).collect());
        for Ranking { title, places, .. } in rankings {
            for Place { rank, name, figures, matches, forfeits, .. } in places {
                let head = [
                    title.clone(),
                    rank.to_string(),
                    name.clone(),
                    matches.to_string(),
                    forfeits.to_string(),
                ];
                let numbers = |it: &Option<Interval>| {
                    it.map_or(Default::default(), |it| {
                        [it.mean, it.low, it.high].map(|it| it.to_string())
                    })
                };
                let numbers = figures.iter().flat_map(numbers).map(|it| format!(",{it}"));
                text += &(line(head.into()).trim_end().to_string()
                    + &String::from_iter(numbers)
                    + "\n");
            }
        }
        // Without the mark, Excel takes a file for the system's own encoding.
        if text.is_ascii() { text } else { format!("\u{feff}{text}") }
    }
}

/// Everyone meets every opponent, so only the level and the seed are left to chance. Each of
/// those is one sample: the mean over the opponents.
fn interval(matches: &[&Match], (at, figure): (usize, &Criterion)) -> Option<Interval> {
    let mean = |same: &[&Match]| {
        let values = Vec::from_iter(same.iter().filter_map(|it| it.values[at]));
        (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
    };
    let samples = matches.chunk_by(|a, b| (a.level, a.seed) == (b.level, b.seed)).filter_map(mean);
    let samples = Vec::from_iter(samples);
    if !figure.is_share {
        return Interval::student(&samples);
    }
    // A few samples may agree by chance.
    Interval::of_shares(&samples).filter(|it| it.low < it.high).or(Interval::wilson(&samples))
}
