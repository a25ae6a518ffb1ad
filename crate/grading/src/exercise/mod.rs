//! Exercises: a teacher's file, the handout made from it, and the marking of what comes back.
//!
//! ```
//! use skulk_grading::exercise::{Exercise, handout};
//!
//! let source = r#"
//!     action wave {}
//!     agent npc = htn greet
//!     editable selector greet {}
//!     hidden test "waves" points 2 { plan == [wave] }"#;
//! assert!(!handout(source).unwrap().contains("waves"));
//! let exercise = Exercise::new(source).unwrap();
//! assert_eq!(exercise.grade("selector greet { wave }").points, 2.0);
//! ```

pub mod authoring;
mod captures;
mod changes;
mod checks;
mod commented;
mod handout;
mod links;
mod merge;
mod preview;
mod sharing;
mod sides;
mod signature;
mod similarity;
mod submission;
mod template;
mod usage;

use std::sync::Arc;
use std::time::Duration;

use skulk_editor::TestInfo;
use skulk_lang::outline::{Item, ItemKind, Outline};
use skulk_run::Problem;

pub use self::changes::IgnoredChange;
use self::checks::Admitted;
use self::handout::without_hidden;
pub use self::handout::{handout, has_hidden};
pub use self::links::{link_for_students, link_has_hidden};
pub use self::preview::{Preview, Review};
pub use self::sides::{Entrant, Sides};
pub use self::similarity::{Pair, Similarity};
use self::submission::{MOST_NOTES, Submission};
use self::template::Template;
use self::usage::Counts;
use crate::testing::{Suite, TestResult};

const UNCHANGED: &str = "nothing that is editable has been changed";

/// A teacher's file that has compiled.
#[derive(Debug)]
pub struct Exercise {
    /// The handout. Visible tests run in this alone, so that their messages and links reveal
    /// nothing about the hidden ones.
    shown: Template,
    /// With the hidden tests too.
    whole: Template,
    tests: Vec<TestInfo>,
    solution: Option<String>,
    time_limit: Option<Duration>,
}

skulk_run::data! {
    /// What one submission has earned.
    #[derive(serde::Deserialize)]
    pub struct Marks {
        pub points: f64,
        pub out_of: f64,
        /// Why it has earned nothing, if its tests did not count.
        pub refusal: Option<String>,
        /// Whether that is because it is the starter.
        pub is_unchanged: bool,
        /// The changes in it that were ignored, and the mistakes that cost nothing.
        pub notes: Vec<String>,
        /// One for each of [`Exercise::tests`]. Those of hidden tests are for the teacher alone.
        pub tests: Vec<TestResult>,
    }
}

impl Exercise {
    /// Fails as [`skulk_run::Program::compile`] does.
    pub fn new(source: &str) -> Result<Self, Vec<Problem>> {
        let tests = Suite::compile(source)?.tests().to_vec();
        let items = Outline::of(source).items;
        let answers = items.iter().filter(|item| item.hidden && item.kind != ItemKind::Test);
        let (mut whole, mut solution) = (source.to_string(), Vec::new());
        for answer in answers.rev() {
            whole.replace_range(answer.span.range(), "");
            solution.push(&source[answer.unmarked as usize..answer.span.end as usize]);
        }
        solution.reverse();
        Ok(Self {
            shown: Template::new(without_hidden(source)),
            whole: Template::new(whole),
            tests,
            solution: (!solution.is_empty()).then(|| solution.join("\n\n") + "\n"),
            time_limit: None,
        })
    }

    /// Stops any test that takes longer than this. It is a last resort against a submission whose
    /// steps are few but slow, and the one thing that makes marks depend on the machine.
    pub fn with_time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// In written order, hidden ones included.
    pub fn tests(&self) -> &[TestInfo] {
        &self.tests
    }

    /// What its `agent` lines are for: a role, an agent, or the type of an `agent each`.
    pub fn agent_lines(&self) -> Vec<String> {
        let lines = self.shown.items.iter().filter(|item| item.kind == ItemKind::Agent);
        lines.map(|item| item.name.trim_start_matches("each ").into()).collect()
    }

    /// Its `hidden` items other than tests, as a submission.
    pub fn solution(&self) -> Option<&str> {
        self.solution.as_deref()
    }

    /// Runs every test on the teacher's file, with a submission's editable and new items put in.
    /// The submission may be the whole handout, or only those items.
    pub fn grade(&self, submission: &str) -> Marks {
        let submission = match Submission::read(submission, &self.shown) {
            Ok(submission) => submission,
            Err(reason) => return self.refuse(&reason),
        };
        let mut notes = submission.ignored(&self.shown);
        let suites = match self.suites(&submission) {
            Ok(suites) => suites,
            Err(reason) => return Marks { notes, ..self.refuse(&reason) },
        };
        let tests = Vec::from_iter((0..self.tests.len()).map(|at| suites.run(&self.tests, at)));
        notes.extend(suites.excused);
        // The unchanged starter earns nothing for tests that it happens to pass, unless it passes
        // them all.
        if submission.is_starter(&self.shown) && tests.iter().any(|test| !test.passed) {
            return Marks { is_unchanged: true, notes, ..self.refuse(UNCHANGED) };
        }
        Marks { notes, ..self.marks(tests) }
    }

    /// Why there is nothing to grade with it, if that is so. It ends a sentence about the file.
    pub fn lack(&self) -> Option<&'static str> {
        if self.tests.is_empty() {
            Some("has no `test`, so there are no points to earn")
        } else if self.shown.items.iter().all(|item| !item.editable) {
            Some("has nothing `editable`: put that word before each task that students may change")
        } else {
            None
        }
    }

    /// The marks of a submission that cannot be read, or is not there.
    pub fn refuse(&self, reason: &str) -> Marks {
        let tests = self.tests.iter().map(|test| TestResult::failed(test, reason.into())).collect();
        Marks { refusal: Some(reason.into()), ..self.marks(tests) }
    }

    fn marks(&self, tests: Vec<TestResult>) -> Marks {
        // In millionths, so that 0.1 and 0.2 make 0.3.
        let sum = |part: fn(&TestResult) -> f64| {
            tests.iter().fold(0.0, |sum, test| sum + (part(test) * 1e6).round()) / 1e6
        };
        let (points, out_of) = (sum(|test| test.points), sum(|test| test.out_of));
        Marks { points, out_of, refusal: None, is_unchanged: false, notes: Vec::new(), tests }
    }

    fn suites(&self, submission: &Submission) -> Result<Suites, String> {
        let suite_in = |template: &Template, counts: Counts| {
            let Admitted { merged, excused } = template.admit(submission, counts)?;
            let mut suite = Suite::compile(&merged.text)
                .map_err(|_| "it does not compile within the exercise")?;
            suite.time_limit = self.time_limit;
            Ok::<_, String>((Arc::new(suite), excused))
        };
        let (shown, excused) = suite_in(&self.shown, &|_| true)?;
        let has_hidden = self.tests.iter().any(|test| test.hidden);
        let whole = has_hidden.then(|| suite_in(&self.whole, &|_| true).ok()).flatten();
        // A mistake that one hidden test uses must not fail the others.
        let suite_for = |test: &TestInfo| match &whole {
            _ if !test.hidden => Ok(shown.clone()),
            Some((whole, _)) => Ok(whole.clone()),
            None => {
                let counts = |item: &Item| item.kind != ItemKind::Test || item.name == test.name;
                suite_in(&self.whole, &counts).map(|it| it.0)
            }
        };
        // It is worded alike whatever the hidden tests use, so as to say nothing of them.
        let note = |mistake| {
            format!(
                "no visible test uses this, so it costs nothing unless a hidden one does: {mistake}"
            )
        };
        let excused = excused.iter().take(MOST_NOTES).map(note).collect();
        Ok(Suites { of_tests: self.tests.iter().map(suite_for).collect(), excused })
    }
}

/// An exercise with a submission in it.
struct Suites {
    /// For each test. That of a visible test has only the visible ones.
    of_tests: Vec<Result<Arc<Suite>, String>>,
    /// Notes on the mistakes that no visible test uses.
    excused: Vec<String>,
}

impl Suites {
    fn run(&self, tests: &[TestInfo], index: usize) -> TestResult {
        match &self.of_tests[index] {
            Ok(whole) if tests[index].hidden => whole.run(index),
            Ok(shown) => shown.run(tests[..index].iter().filter(|test| !test.hidden).count()),
            Err(reason) => TestResult::failed(&tests[index], reason.clone()),
        }
    }
}
