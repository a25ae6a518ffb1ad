//! A class's answers to one exercise, on the same levels and seeds: each alone, or each one's spy
//! against each one's guards.
//!
//! Pairings are numbered and independent, so they can be shared out in any way with the same result.

mod ranking;
mod terms;

use serde::Deserialize;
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
const FORFEIT: &str = "forfeit";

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
            let parts = sides.entrants(text);
            let is_idle = parts.iter().all(|part| matches!(part, Ok(None)));
            let mut reasons = Vec::from_iter(
                is_idle.then(|| "nothing that is editable has been changed".to_string()),
            );
            let is_partly_in = parts.iter().any(|part| matches!(part, Ok(Some(_))));
            for (side, part) in parts.into_iter().enumerate() {
                match part {
                    Ok(None) => {}
                    Ok(Some(entrant)) => {
                        names[side].push(name.clone());
                        entrants[side].push(entrant);
                    }
                    Err(why) if is_partly_in => reasons.push(format!("on one side only, {why}")),
                    Err(why) => reasons.push(why),
                }
            }
            left_out
                .extend(reasons.into_iter().take(1).map(|text| Named { name: name.clone(), text }));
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
        let is_a_side = |line: &String| exercise.written_sides(line) == [true; 2];
        let alone =
            exercise.agent_lines().into_iter().rfind(is_a_side).filter(|_| opponent.is_none());
        let alone = alone.map(|line| {
            format!(
                "Each student's agents play together. If `{line}` is an opponent, name it as that."
            )
        });
        let lineup = Lineup {
            sides: names,
            titles,
            levels: setup.venues.iter().map(|venue| venue.name.clone()).collect(),
            seeds: setup.seeds_text.clone(),
            figures: setup.figures.clone(),
            pairings: pairings as u32,
            left_out,
            caveats: setup.caveats.iter().cloned().chain(alone).collect(),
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
        let mut matches: Vec<Match> = Vec::new();
        for (level, venue) in (0..).zip(&self.setup.venues) {
            let program = program.as_ref().and_then(|program| venue.stage(program));
            for &seed in &self.setup.seeds {
                let unplayed = Match {
                    entrants: entrants.clone(),
                    level,
                    seed,
                    outcome: FORFEIT.into(),
                    ticks: 0,
                    checksum: String::new(),
                    values: vec![None; self.setup.figures.len()],
                    forfeit: None,
                };
                // Or a brain that never works could make the whole class wait.
                let hopeless = match &matches[..] {
                    [first, second, ..] if first.forfeit == second.forfeit => first.forfeit,
                    _ => None,
                };
                let played = match (&program, hopeless) {
                    (Some(program), None) => self.run(program, unplayed),
                    (_, side) => {
                        Match { forfeit: side.or(Some(self.larger(&entrants))), ..unplayed }
                    }
                };
                matches.push(self.scored(played));
            }
        }
        matches
    }

    /// Two answers that each compile can fail together only by passing a limit on size.
    fn larger(&self, entrants: &[u32]) -> u32 {
        let sizes = self.entrants.iter().zip(entrants).map(|(all, at)| all[*at as usize].size());
        (0..).zip(sizes).max_by_key(|it| it.1).map_or(0, |it| it.0)
    }

    fn run(&self, program: &Program, unplayed: Match) -> Match {
        let mut run = Run::new(program, unplayed.seed.into());
        run.cut_off_at(Some(MOST_STEPS));
        while run.tick() < self.setup.ticks && !run.has_ended() && run.steps_spent() <= MOST_STEPS {
            run.run_until(run.tick() + 1);
        }
        let is_stopped = run.steps_spent() > MOST_STEPS || run.overflow().is_some();
        let (forfeit, report) = (is_stopped.then(|| self.culprit(&run)).flatten(), run.report());
        Match {
            values: columns::values(&self.setup.columns, program, &report),
            outcome: if forfeit.is_some() { FORFEIT.into() } else { report.outcome },
            ticks: report.ticks,
            checksum: report.checksum,
            forfeit,
            ..unplayed
        }
    }

    /// The side that has spent more search steps, unless the world's laws have spent more still.
    fn culprit(&self, run: &Run) -> Option<u32> {
        let (roots, mut steps) = (self.sides.opponents_roots(), [0, 0]);
        for (mind, spent) in run.steps_by_mind() {
            let root = match mind.root.task {
                Task::Action(id) => Some(mind.domain[id].name.as_str()),
                Task::Compound(id) => mind.domain[id].name.as_deref(),
            };
            steps[usize::from(root.is_some_and(|root| roots.contains(root)))] += spent;
        }
        let of_world = run.steps_spent() - steps[0] - steps[1];
        (steps[0].max(steps[1]) >= of_world).then_some(u32::from(steps[1] > steps[0]))
    }

    /// A forfeit is a loss in each figure that is a share.
    fn scored(&self, mut played: Match) -> Match {
        for (figure, value) in self.setup.figures.iter().zip(&mut played.values) {
            if let Some(side) = played.forfeit.filter(|_| figure.is_share) {
                *value = Some(f64::from(figure.is_more_better == (side == 1)));
            }
        }
        played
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
