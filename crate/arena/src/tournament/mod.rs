//! A class's answers to one exercise, on the same levels and seeds: each alone, or each one's spy
//! against each one's guards.
//!
//! Pairings are numbered and independent, so they can be shared out in any way with the same result.

mod ranking;
mod terms;

use serde::Deserialize;
use skulk_brains::Unobserved;
use skulk_grading::exercise::{Entrant, Exercise, Sides};
use skulk_lang::MAX_SOURCE_BYTES;
use skulk_lang::assist::with_setup;
use skulk_model::Task;
use skulk_run::link::Link;
use skulk_run::{Program, Run, read};

pub use self::ranking::{Place, Ranking};
pub use self::terms::{Criterion, Terms, figures};
use self::terms::{Setup, Venue};
use crate::{Named, Refusal, columns};

/// Search steps for one match. A thoughtful spy takes a hundredth of it.
const MOST_STEPS: u64 = 5_000_000;

skulk_run::data! {
    /// Who plays, and on what.
    pub struct Lineup {
        /// For each side: the names of its entrants.
        pub sides: Vec<Vec<String>>,
        /// What to call each side.
        pub titles: Vec<String>,
        pub levels: Vec<String>,
        /// As [`Terms::seeds`] takes them.
        pub seeds: String,
        /// What it ranks by, the most important first. The opponents want the opposite.
        pub figures: Vec<Criterion>,
        pub pairings: u32,
        /// Each with the reason.
        pub left_out: Vec<Named>,
        pub caveats: Vec<String>,
    }

    #[derive(Deserialize)]
    pub struct Match {
        /// For each side, an index into its entrants.
        pub entrants: Vec<u32>,
        /// An index into the levels.
        pub level: u32,
        pub seed: u32,
        pub outcome: String,
        pub ticks: u32,
        pub checksum: String,
        /// One for each figure, unless it is not finite.
        pub values: Vec<Option<f64>>,
        /// The side that lost by thinking too much.
        pub forfeit: Option<u32>,
    }
}

pub struct Tournament {
    sides: Sides,
    entrants: Vec<Vec<Entrant>>,
    setup: Setup,
    lineup: Lineup,
}

impl Tournament {
    /// `answers` are the students' sources. Those that grading would refuse are left out.
    pub fn new(source: &str, answers: &[Named], terms: &Terms) -> Result<Self, Box<Refusal>> {
        let refuse = |why: String| Box::new(Refusal::from(why));
        let exercise =
            Exercise::new(source).map_err(|_| refuse("the exercise has errors".into()))?;
        let written = exercise.written_sides(terms.versus.as_deref().unwrap_or("guard"));
        let opponent = terms.versus.as_deref().or((written == [true; 2]).then_some("guard"));
        let sides = exercise.sides(opponent).map_err(refuse)?;

        let (mut names, mut entrants) = (vec![vec![]; sides.count()], vec![vec![]; sides.count()]);
        let mut left_out = Vec::new();
        for Named { name, text } in answers {
            let parts =
                sides.entrants(text).and_then(|parts| match parts.iter().any(Option::is_some) {
                    true => Ok(parts),
                    false => Err("nothing that is editable has been changed".into()),
                });
            match parts {
                Err(text) => left_out.push(Named { name: name.clone(), text }),
                Ok(parts) => {
                    for (side, part) in parts.into_iter().enumerate() {
                        names[side].extend(part.as_ref().map(|_| name.clone()));
                        entrants[side].extend(part);
                    }
                }
            }
        }
        let titles = match opponent {
            Some("guard") => vec!["spies".into(), "guards".into()],
            Some(name) => vec![format!("against {name}"), format!("as {name}")],
            None => vec!["brains".to_string()],
        };
        if let Some(empty) = entrants.iter().position(Vec::is_empty) {
            let first = left_out.first().map(|it| format!(" ({}: {})", it.name, it.text));
            let why = format!(
                "no submission has working {}",
                if opponent.is_some() { &titles[empty] } else { "answers" }
            );
            return Err(refuse(why + &first.unwrap_or_default()));
        }
        let pairings = entrants.iter().map(|side| side.len() as u64).product();
        let setup = Setup::new(source, &sides, terms, written, pairings)?;
        let lineup = Lineup {
            sides: names,
            titles,
            levels: setup.venues.iter().map(|venue| venue.name.clone()).collect(),
            seeds: setup.seeds_text.clone(),
            figures: setup.figures.clone(),
            pairings: pairings as u32,
            left_out,
            caveats: setup.caveats.clone(),
        };
        Ok(Self { sides, entrants, setup, lineup })
    }

    pub fn lineup(&self) -> &Lineup {
        &self.lineup
    }

    /// All the matches of one pairing: level by level, and seed by seed.
    ///
    /// # Panics
    /// If the index is not below [`Lineup::pairings`].
    pub fn play(&self, pairing: u32) -> Vec<Match> {
        let entrants = match &self.entrants[..] {
            [_, opponents] => {
                vec![pairing / opponents.len() as u32, pairing % opponents.len() as u32]
            }
            _ => vec![pairing],
        };
        let program = Program::compile(&self.source(&entrants)).ok();
        let mut matches = Vec::new();
        for (level, venue) in (0..).zip(&self.setup.venues) {
            let program = program.as_ref().and_then(|program| venue.stage(program));
            for &seed in &self.setup.seeds {
                let void = Match {
                    entrants: entrants.clone(),
                    level,
                    seed,
                    outcome: "void".into(),
                    ticks: 0,
                    checksum: String::new(),
                    values: vec![None; self.setup.figures.len()],
                    forfeit: None,
                };
                matches.push(program.as_ref().map_or(void.clone(), |it| self.run(it, void)));
            }
        }
        matches
    }

    fn run(&self, program: &Program, blank: Match) -> Match {
        let roots = self.sides.opponents_roots();
        let (mut run, mut steps) = (Run::new(program, blank.seed.into()), [0, 0]);
        run.cut_off_at(Some(MOST_STEPS));
        while run.tick() < self.setup.ticks && !run.has_ended() && run.steps_spent() <= MOST_STEPS {
            run.decide_with(|run, id| {
                let before = run.steps_spent();
                run.decide_for(id, &mut Unobserved);
                if run.steps_spent() > before {
                    let mind = run.mind_of(id);
                    let root = match mind.root.task {
                        Task::Action(id) => Some(mind.domain[id].name.as_str()),
                        Task::Compound(id) => mind.domain[id].name.as_deref(),
                    };
                    let is_opponent = root.is_some_and(|root| roots.contains(root));
                    steps[usize::from(is_opponent)] += run.steps_spent() - before;
                }
            });
            run.act();
        }
        let is_stopped = run.steps_spent() > MOST_STEPS || run.overflow().is_some();
        let forfeit = is_stopped.then_some(u32::from(steps[1] > steps[0]));
        let report = run.report();
        let all = columns::values(&self.setup.columns, program, &report);
        let value = |(figure, value): (&Criterion, Option<f64>)| match forfeit {
            Some(side) if figure.is_share => Some(f64::from(figure.is_more_better == (side == 1))),
            _ => value,
        };
        Match {
            values: self.setup.figures.iter().zip(all).map(value).collect(),
            outcome: if is_stopped { "forfeit".into() } else { report.outcome },
            ticks: report.ticks,
            checksum: report.checksum,
            forfeit,
            ..blank
        }
    }

    fn source(&self, entrants: &[u32]) -> String {
        let parts =
            self.entrants.iter().zip(entrants).filter_map(|(all, at)| all.get(*at as usize));
        self.sides.source(&Vec::from_iter(parts))
    }

    /// A link that repeats a match from its start. It shows the level, and both entrants' code.
    pub fn replay(&self, played: &Match) -> Result<Link, String> {
        let Venue { level, rules, .. } =
            self.setup.venues.get(played.level as usize).ok_or("no such match")?;
        let source = self.source(&played.entrants);
        let source = with_setup(&source, &read(&source), level, rules);
        if source.len() > MAX_SOURCE_BYTES {
            return Err("with its level the source would pass its limit of 1 MiB".into());
        }
        Ok(Link { seed: Some(played.seed), ..Link::new(source) })
    }
}
