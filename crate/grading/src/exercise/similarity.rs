//! Finds submissions that are alike in structure. It changes no mark.
//!
//! Each is a set of [features]. One that few others have weighs much, and one that the starter or
//! much of the class has weighs nothing, since the task forces it.

use std::collections::{BTreeMap, BTreeSet};

use skulk_lang::mentions::{Name, mentions};
use skulk_lang::structure::features;

use super::Exercise;
use super::submission::Submission;
use super::template::Fate;

/// The share of their weight that two must have in common.
const LEAST_SCORE: f64 = 0.6;
/// And the weight itself. Short answers are alike by chance.
const LEAST_WEIGHT: f64 = 22.0;
/// A smaller class is weighed as one of this size, as it says little of what is common.
const LEAST_CLASS: f64 = 8.0;
/// A feature weighs nothing if more than a third of the class has it, kept within these bounds.
const COMMON: [usize; 2] = [4, 50];
const MOST_PAIRS: usize = 500;

skulk_run::data! {
    pub struct Similarity {
        /// Those that share most come first.
        pub pairs: Vec<Pair>,
        /// How many more there are.
        pub left_out: u32,
        /// Answers of some length that have the very same structure, and are too many to count as
        /// pairs. Either the task has one answer, or it has gone round.
        pub crowds: Vec<Vec<u32>>,
    }

    pub struct Pair {
        /// Indices into the submissions, the lower first.
        pub indices: [u32; 2],
        /// From 0 to 1.
        pub score: f64,
        /// The weight of what they share.
        pub parts: u32,
        /// The items that were compared. The second's are in the order of the first's.
        pub texts: [String; 2],
    }
}

/// One of a student's items.
struct Piece {
    text: String,
    features: BTreeSet<u64>,
}

#[derive(Default)]
struct Answer {
    pieces: Vec<Piece>,
    features: BTreeSet<u64>,
}

impl Exercise {
    /// Compares each two submissions. One that is `None`, or cannot be read, is like no other.
    pub fn similarity(&self, submissions: &[Option<&str>]) -> Similarity {
        let read = |text: Option<&str>| text.and_then(|text| self.answer(text)).unwrap_or_default();
        let answers = Vec::from_iter(submissions.iter().map(|text| read(*text)));
        let (starter, solution) = (read(Some(&self.shown.text)), read(self.solution()));
        let mut holders = BTreeMap::<u64, Vec<u32>>::new();
        for (index, answer) in (0..).zip(&answers) {
            let own = answer.features.difference(&starter.features);
            own.for_each(|feature| holders.entry(*feature).or_default().push(index));
        }

        let class = answers.iter().filter(|answer| !answer.pieces.is_empty()).count();
        let (common, size) =
            ((class / 3).clamp(COMMON[0], COMMON[1]), LEAST_CLASS.max(class as f64));
        let (mut totals, mut shared) = (vec![0.0; answers.len()], BTreeMap::<[u32; 2], f64>::new());
        for (feature, holders) in holders.iter().filter(|it| it.1.len() <= common) {
            // The teacher is one more who came to it alone.
            let count = holders.len() + usize::from(solution.features.contains(feature));
            let weight = libm::log(size / count.max(2) as f64) / libm::log(size / 2.0);
            for (at, first) in holders.iter().enumerate() {
                totals[*first as usize] += weight;
                holders[at + 1..]
                    .iter()
                    .for_each(|it| *shared.entry([*first, *it]).or_default() += weight);
            }
        }
        let scored = shared.into_iter().filter(|it| it.1 >= LEAST_WEIGHT).map(|(pair, weight)| {
            (pair, 2.0 * weight / (totals[pair[0] as usize] + totals[pair[1] as usize]), weight)
        });
        let mut found = Vec::from_iter(scored.filter(|it| it.1 >= LEAST_SCORE));
        found.sort_by(|a, b| (b.1 * b.2).total_cmp(&(a.1 * a.2)));
        let pair = |&(indices, score, weight): &([u32; 2], f64, f64)| Pair {
            parts: weight.round() as u32,
            indices,
            score: (score * 1000.0).round() / 1000.0,
            texts: side_by_side(indices.map(|index| &answers[index as usize])),
        };
        let left_out = found.len().saturating_sub(MOST_PAIRS) as u32;
        let mut same = BTreeMap::<&BTreeSet<u64>, Vec<u32>>::new();
        (0..).zip(&answers).for_each(|(at, it)| same.entry(&it.features).or_default().push(at));
        let is_long =
            |it: &BTreeSet<u64>| it.difference(&starter.features).count() as f64 >= LEAST_WEIGHT;
        let crowds = same.into_iter().filter(|it| it.1.len() > common && is_long(it.0));
        let pairs = found.iter().take(MOST_PAIRS).map(pair).collect();
        Similarity { pairs, left_out, crowds: crowds.map(|it| it.1).collect() }
    }

    /// Unused items are left out, or they could be padding.
    fn answer(&self, text: &str) -> Option<Answer> {
        let submission = Submission::read(text, &self.shown).ok()?;
        let used = self.whole.usage(&submission, &|_| true).items;
        let items = submission.items.iter().filter(|item| used.contains(&item.span.start));
        let text_of = |item: &skulk_lang::outline::Item| &submission.text[item.span.range()];
        let added = items.clone().filter(|item| self.shown.fate(item) == Fate::Added);
        let added = added.flat_map(|item| mentions(text_of(item))).flat_map(|it| it.declared);
        let own = BTreeSet::from_iter(added);
        let tasks = BTreeSet::from_iter(self.shown.mentions.iter().flat_map(|it| &it.declared));
        // A task that the teacher has not declared is the student's, or one of their states.
        let is_given =
            |name: &Name| if name.0 { tasks.contains(name) } else { !own.contains(name) };
        let piece = |item| Piece {
            text: text_of(item).into(),
            features: features(text_of(item), &is_given),
        };
        let pieces = Vec::from_iter(items.map(piece));
        let all = Vec::from_iter(pieces.iter().map(|it| it.text.as_str())).join("\n");
        Some(Answer { features: features(&all, &is_given), pieces })
    }
}

fn side_by_side([first, second]: [&Answer; 2]) -> [String; 2] {
    let mut places = BTreeMap::new();
    for (at, piece) in first.pieces.iter().enumerate() {
        piece
            .features
            .iter()
            .for_each(|it| _ = places.entry(it).and_modify(|it| *it = None).or_insert(Some(at)));
    }
    let counterpart = |piece: &&Piece| {
        let mut votes = BTreeMap::<usize, u32>::new();
        piece
            .features
            .iter()
            .filter_map(|it| *places.get(it)?)
            .for_each(|at| *votes.entry(at).or_default() += 1);
        votes.into_iter().max_by_key(|it| it.1).map_or(usize::MAX, |it| it.0)
    };
    let mut ordered = Vec::from_iter(&second.pieces);
    ordered.sort_by_cached_key(counterpart);
    [Vec::from_iter(&first.pieces), ordered]
        .map(|all| Vec::from_iter(all.iter().map(|it| it.text.as_str())).join("\n\n"))
}
