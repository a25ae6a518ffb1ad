//! Runs several files over the same seeds and levels, and compares the results.
//!
//! Runs are numbered and independent, so they can be shared out in any way with the same result.
//!
//! ```
//! use skulk_arena::{Arena, Contest, Named};
//!
//! let text = "action wave { do wait(1) }  agent npc = htn wave".into();
//! let files = vec![Named { name: "waver".into(), text }];
//! let contest = Contest { files, seeds: "1..5".into(), seconds: 2.0, ..Contest::default() };
//! let arena = Arena::new(&contest).unwrap();
//! let trials: Vec<_> = (0..arena.runs()).map(|index| arena.run(index)).collect();
//! assert_eq!(arena.standings(&trials).rows[0].overall.runs, 5);
//! ```

mod columns;
mod evidence;
mod fairness;
mod interval;
mod profile;
mod seeds;
mod sheets;
mod standings;
pub mod tournament;

use serde::Deserialize;
use skulk_lang::MAX_SOURCE_BYTES;
use skulk_lang::assist::world_fingerprints;
use skulk_model::TICKS_PER_SECOND;
use skulk_run::{Effort, Policy, Problem, Program, Run, Severity};

pub use self::columns::Column;
pub use self::fairness::{Caveat, Topic};
pub use self::interval::Interval;
pub use self::profile::Profile;
pub use self::standings::{Figures, Row, Standings};

const MAX_RUNS: u64 = 1_000_000;

skulk_run::data! {
    /// What to run.
    #[derive(Deserialize)]
    pub struct Contest {
        pub files: Vec<Named>,
        /// As [`Program::with_level`] takes them. With none, each file keeps its own.
        pub levels: Vec<Named>,
        /// Each `name=value`, for every file.
        pub rules: Vec<String>,
        /// Such as `1..100`, which includes both ends, or `3,7,10..12`.
        pub seeds: String,
        /// When a run's outcome is `timeout`.
        pub seconds: f64,
        /// For each file, the policies of its learners, as [`Policy::to_text`] gives them.
        #[serde(default)]
        #[cfg_attr(feature = "typescript", tsify(optional))]
        pub policies: Vec<Vec<String>>,
    }

    #[derive(Deserialize)]
    pub struct Named {
        pub name: String,
        pub text: String,
    }

    /// Why a contest cannot be run.
    pub struct Refusal {
        /// Complete by itself.
        pub message: String,
        /// The file or the level at fault, if the problems are in its text.
        pub culprit: Option<Named>,
        pub problems: Vec<Problem>,
    }

    /// One run's result.
    #[derive(Deserialize)]
    pub struct Trial {
        /// An index into the contest's files.
        pub file: u32,
        /// An index into the contest's levels, or 0 if it has none.
        pub level: u32,
        pub seed: u32,
        pub outcome: String,
        /// The outcome's column, if the file declares it. Its name then means only what its author means.
        pub own_outcome: Option<u32>,
        pub ticks: u32,
        pub checksum: String,
        /// One for each column. It lacks those of another world or file, and those that are not finite.
        pub metrics: Vec<Option<f64>>,
        pub effort: Effort,
    }
}

impl Default for Contest {
    fn default() -> Self {
        let (files, levels, rules, policies) = Default::default();
        Self { files, levels, rules, policies, seeds: "1..100".into(), seconds: 300.0 }
    }
}

/// A contest that has been checked and compiled.
#[derive(Debug)]
pub struct Arena {
    entrants: Vec<Entrant>,
    /// The names of the levels that were given.
    levels: Vec<String>,
    seeds: Vec<u32>,
    ticks: u32,
    columns: Vec<Column>,
}

#[derive(Debug)]
struct Entrant {
    name: String,
    /// By level, and never empty.
    programs: Vec<Program>,
    /// What its own level places singly, as its legend names them.
    placed: Vec<String>,
    /// The [`world_fingerprints`] of its source.
    fingerprints: Vec<(&'static str, Option<u64>)>,
}

impl Arena {
    /// Fails with every reason why it cannot be run.
    pub fn new(contest: &Contest) -> Result<Self, Vec<Refusal>> {
        let mut refusals: Vec<Refusal> = Vec::new();
        if contest.files.is_empty() {
            refusals.push("there is no file to run".to_string().into());
        }
        let most_seconds = f64::from(u32::MAX / TICKS_PER_SECOND);
        if !(0.0..=most_seconds).contains(&contest.seconds) {
            refusals.push(format!("a run lasts from 0 to {most_seconds} seconds").into());
        }
        let per_seed = contest.files.len().max(1) as u64 * contest.levels.len().max(1) as u64;
        let seeds = seeds::parse(&contest.seeds, per_seed).unwrap_or_else(|why| {
            refusals.push(why.into());
            Vec::new()
        });
        let mut entrants = Vec::new();
        for (index, file) in contest.files.iter().enumerate() {
            match Entrant::new(
                file,
                contest.policies.get(index).map_or(&[], Vec::as_slice),
                contest,
            ) {
                Ok(entrant) => entrants.push(entrant),
                // A bad level or rule is bad for every file.
                Err(refusal) if refusals.contains(&*refusal) => {}
                Err(refusal) => refusals.push(*refusal),
            }
        }
        if !refusals.is_empty() {
            return Err(refusals);
        }
        Ok(Self {
            columns: columns::columns(entrants.iter().map(Entrant::program)),
            entrants,
            levels: contest.levels.iter().map(|level| level.name.clone()).collect(),
            seeds,
            ticks: (contest.seconds * f64::from(TICKS_PER_SECOND)).round() as u32,
        })
    }

    /// How many runs there are.
    pub fn runs(&self) -> u32 {
        self.seeds.len() as u32 * self.runs_per_seed()
    }

    fn runs_per_seed(&self) -> u32 {
        (self.entrants.len() * self.levels.len().max(1)) as u32
    }

    /// Carries out one run. They are numbered seed by seed, then level by level.
    ///
    /// # Panics
    /// If the index is not below [`Arena::runs`].
    pub fn run(&self, index: u32) -> Trial {
        let files = self.entrants.len() as u32;
        let seed = self.seeds[(index / self.runs_per_seed()) as usize];
        let (level, file) = (index % self.runs_per_seed() / files, index % files);
        let program = &self.entrants[file as usize].programs[level as usize];
        let mut run = Run::new(program, seed.into());
        run.run_until(self.ticks);
        let report = run.report();
        let is_own = program.domain.scenario.outcomes.iter().any(|it| it.name == report.outcome);
        let column = self.columns.iter().position(|column| is_own && column.name == report.outcome);
        Trial {
            file,
            level,
            seed,
            metrics: columns::values(&self.columns, program, &report),
            own_outcome: column.map(|column| column as u32),
            outcome: report.outcome,
            ticks: report.ticks,
            checksum: report.checksum,
            effort: run.effort(),
        }
    }

    /// A file's source with a level and the contest's rules written in. Running it on a trial's
    /// seed repeats that trial.
    pub fn source(&self, file: u32, level: u32) -> Result<String, String> {
        let programs = self.entrants.get(file as usize).map(|entrant| &entrant.programs);
        let program = programs.and_then(|all| all.get(level as usize)).ok_or("no such run")?;
        let Program { source, level, rules, .. } = program;
        let source = skulk_lang::assist::with_setup(source, &skulk_run::read(source), level, rules);
        if source.len() > MAX_SOURCE_BYTES {
            return Err("with its level the source would pass its limit of 1 MiB".into());
        }
        Ok(source)
    }
}

impl Entrant {
    fn new(file: &Named, policies: &[String], contest: &Contest) -> Result<Self, Box<Refusal>> {
        let name = &file.name;
        let refuse = |why: String| Box::new(Refusal::from(why));
        let mut program = Program::compile(&file.text).map_err(|found| Refusal::of(file, found))?;
        let world = program.world.vocabulary;
        if !program.has_agents() {
            return Err(refuse(format!("{name} has no agent to run")));
        } else if !program.is_runnable() {
            return Err(refuse(format!("{name} needs a feature that this build leaves out")));
        } else if !world.takes_a_level() && !contest.levels.is_empty() {
            return Err(refuse(format!("{name} is in the {}, which takes no level", world.name)));
        } else if world.rules.is_empty() && !contest.rules.is_empty() {
            return Err(refuse(format!("{name} is in the {}, which has no rules", world.name)));
        }
        for text in policies {
            let given = Policy::from_text(text).and_then(|policy| program.with_policy(&policy));
            program =
                given.map_err(|why| refuse(format!("{name} cannot use its policy: {why}")))?;
        }
        let program = program.with_rules(&contest.rules).map_err(refuse)?;
        let on = |level: &Named| program.with_level(&level.text).map_err(|e| Refusal::of(level, e));
        let placed = fairness::placed_by(&program).map(String::from).collect();
        let mut programs = contest.levels.iter().map(on).collect::<Result<Vec<_>, _>>()?;
        if let Some((level, _)) = contest.levels.iter().zip(&programs).find(|it| !it.1.has_agents())
        {
            return Err(refuse(format!("{name} has no agent to run on {}", level.name)));
        } else if programs.is_empty() {
            programs.push(program);
        }
        let fingerprints = world_fingerprints(&skulk_run::read(&file.text)).into();
        Ok(Self { name: name.clone(), programs, placed, fingerprints })
    }

    /// On the first level. Its programs differ only in their level, and in what that places.
    fn program(&self) -> &Program {
        &self.programs[0]
    }
}

impl Refusal {
    fn of(culprit: &Named, mut problems: Vec<Problem>) -> Box<Self> {
        problems.retain(|problem| problem.severity == Severity::Error);
        let errors = match problems.len() {
            1 => "an error".into(),
            count => format!("{count} errors"),
        };
        let message = format!("{} has {errors}", culprit.name);
        Box::new(Self { message, culprit: Some(culprit.clone()), problems })
    }
}

impl From<String> for Refusal {
    fn from(message: String) -> Self {
        Self { message, culprit: None, problems: Vec::new() }
    }
}
