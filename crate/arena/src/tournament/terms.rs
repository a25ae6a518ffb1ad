//! What a tournament is played on, and what it ranks by.

use std::sync::Arc;

use serde::Deserialize;
use skulk_grading::exercise::Sides;
use skulk_model::{Level, StableHasher, TICKS_PER_SECOND, Value};
use skulk_run::{Program, read};

use crate::{Column, Named, Refusal, columns, seeds};

/// In infiltration.
const SPY_SCORE: &str = "escaped,-damage,-seconds";
const GUARD_SCORE: &str = "-escaped,damage,seconds";
const MOST_SECONDS: f64 = 3_600.0;

skulk_run::data! {
    #[derive(Deserialize)]
    pub struct Terms {
        /// As [`Program::with_level`] takes them. With none, those of the hidden tests.
        pub levels: Vec<Named>,
        /// Such as `1..5`. With none, they are drawn from the exercise's whole text, which no
        /// student has.
        pub seeds: Option<String>,
        pub seconds: f64,
        /// Figures, with a `-` before one of which less is better, such as `escaped,-damage`.
        pub score: Option<String>,
        /// The name on the opponents' `agent` line. It is `guard` if students write both sides.
        pub versus: Option<String>,
    }

    pub struct Criterion {
        pub name: String,
        /// Whether it is from 0 to 1.
        pub is_share: bool,
        pub is_more_better: bool,
    }
}

impl Default for Terms {
    fn default() -> Self {
        Self { levels: Vec::new(), seeds: None, seconds: 120.0, score: None, versus: None }
    }
}

/// Terms that have been checked.
pub(super) struct Setup {
    pub venues: Vec<Venue>,
    pub seeds: Vec<u32>,
    pub seeds_text: String,
    pub ticks: u32,
    pub figures: Vec<Criterion>,
    /// One for each figure.
    pub columns: Vec<Column>,
    pub caveats: Vec<String>,
}

pub(super) struct Venue {
    pub name: String,
    pub level: Level,
    pub rules: Arc<[Value]>,
}

impl Venue {
    pub fn stage(&self, program: &Program) -> Option<Program> {
        let mut program = program.on(self.level.clone()).ok()?;
        program.rules = self.rules.clone();
        Some(program)
    }
}

/// The names that a tournament on this source can rank by.
pub fn figures(source: &str) -> Vec<String> {
    let columns = columns::columns(Program::compile(source).iter());
    columns.into_iter().map(|column| column.name).collect()
}

impl Setup {
    /// `written` says whether students write the leads, and their opponents.
    pub fn new(
        source: &str,
        sides: &Sides,
        terms: &Terms,
        written: [bool; 2],
        pairings: u64,
    ) -> Result<Self, Box<Refusal>> {
        let refuse = |why: String| Box::new(Refusal::from(why));
        let stage = Program::compile(sides.stage()).ok().filter(Program::has_agents);
        let stage = stage.ok_or_else(|| refuse("the exercise has no agent to run".into()))?;
        if !(0.0..=MOST_SECONDS).contains(&terms.seconds) {
            return Err(refuse("a match lasts at most 3,600 seconds".into()));
        }
        let (venues, is_seen) = venues(source, &stage, terms)?;
        let seeds_text = terms.seeds.clone().unwrap_or_else(|| {
            let hash = source.split_whitespace().fold(0, |sum, it| StableHasher::of(&(sum, it)));
            let first = 10_000 + hash % 900_000;
            format!("{first}..{}", first + if sides.count() == 2 { 4 } else { 19 })
        });
        let seeds = seeds::parse(&seeds_text, pairings * venues.len() as u64).map_err(refuse)?;
        let usual = if written == [false, true] { GUARD_SCORE } else { SPY_SCORE };
        let (figures, columns) = score(&stage, terms.score.as_deref(), usual).map_err(refuse)?;
        let seen = "Students have seen this level. Give other levels, or give a hidden test one.";
        Ok(Self {
            ticks: (terms.seconds * f64::from(TICKS_PER_SECOND)).round() as u32,
            caveats: Vec::from_iter(is_seen.then(|| seen.into())),
            venues,
            seeds,
            seeds_text,
            figures,
            columns,
        })
    }
}

/// Also says whether that is only the drawn level of the handout.
fn venues(
    source: &str,
    stage: &Program,
    terms: &Terms,
) -> Result<(Vec<Venue>, bool), Box<Refusal>> {
    let of = |name: &str, program: &Program| Venue {
        name: name.into(),
        level: (*program.level).clone(),
        rules: program.rules.clone(),
    };
    let world = stage.world.vocabulary;
    if !terms.levels.is_empty() && !world.takes_a_level() {
        return Err(Box::new(format!("the {} takes no level", world.name).into()));
    }
    let given = |it: &Named| match stage.with_level(&it.text) {
        Ok(program) => Ok(of(&it.name, &program)),
        Err(problems) => Err(Refusal::of(it, problems)),
    };
    let mut venues = terms.levels.iter().map(given).collect::<Result<Vec<_>, _>>()?;
    let tests = read(source).tests.into_iter().zip(skulk_editor::outline(source).tests);
    for (test, info) in tests.filter(|it| it.1.hidden && terms.levels.is_empty()) {
        let Some((level, _)) = test.level else { continue };
        let venue = Venue { name: info.name, level, rules: test.rules.into() };
        if venues.iter().all(|it| (&it.level, &it.rules) != (&venue.level, &venue.rules)) {
            venues.push(venue);
        }
    }
    if !venues.is_empty() {
        return Ok((venues, false));
    }
    Ok((vec![of("the exercise's level", stage)], matches!(*stage.level, Level::Drawn(_))))
}

fn score(
    stage: &Program,
    given: Option<&str>,
    usual: &str,
) -> Result<(Vec<Criterion>, Vec<Column>), String> {
    let all = columns::columns([stage].into_iter());
    let names = || Vec::from_iter(all.iter().map(|column| format!("`{}`", column.name))).join(", ");
    // Only a file's author knows whether its outcomes are good or bad.
    let is_usual =
        stage.world.vocabulary.name == "infiltration" && stage.domain.scenario.outcomes.is_empty();
    let text = given.or(is_usual.then_some(usual));
    let text = text.ok_or_else(|| format!("say which figure to rank by: {}", names()))?;
    let figure = |word: &str| {
        let name = word.trim().trim_start_matches('-');
        let column = all.iter().find(|column| column.name == name);
        let column =
            column.ok_or_else(|| format!("`{name}` is not one of the figures: {}", names()))?;
        let (is_share, is_more_better) = (column.yes_or_no, !word.trim().starts_with('-'));
        Ok((Criterion { name: name.into(), is_share, is_more_better }, column.clone()))
    };
    text.split(',').map(figure).collect()
}
