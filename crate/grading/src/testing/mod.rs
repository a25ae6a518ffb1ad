//! The `test`s of a source.
//!
//! ```
//! use skulk_grading::testing::Suite;
//!
//! let source = r#"action wave {}  agent npc = htn wave  test "waves" { plan == [wave] }"#;
//! let suite = Suite::compile(source).unwrap();
//! assert_eq!(suite.tests()[0].name, "waves");
//! assert!(suite.run(0).passed);
//! ```

mod credit;
mod givens;
mod plans;
mod replay;
mod runs;
mod steps;
mod trial;
mod watch;
mod wording;

use std::sync::OnceLock;

use skulk_diagnostic::{Lines, Span};
use skulk_editor::{TestInfo, outline};
use skulk_lang::outline::ItemKind;
use skulk_lang::testing::Test;

use skulk_run::link::Link;
use skulk_run::{Problem, Program};

use self::trial::Trial;

/// A source that has compiled, with its tests. Each can be run separately, on any thread.
#[derive(Debug)]
pub struct Suite {
    program: Program,

    listed: Vec<TestInfo>,
    tests: Vec<Test>,
    /// All of each test.
    spans: Vec<Span>,
    /// The source without its tests, once a link has needed that.
    untested: OnceLock<String>,
    /// For each test. See [`crate::exercise::Exercise::with_time_limit`].
    pub(crate) time_limit: Option<std::time::Duration>,
}

skulk_run::data! {
    #[derive(serde::Deserialize)]
    pub struct TestResult {
        pub name: String,
        /// Whether it has earned all of its points.
        pub passed: bool,
        /// What it has earned. Only a `credit` line gives a part.
        pub points: f64,
        pub out_of: f64,
        /// Why it failed, or else empty. What stands between backticks is code.
        pub message: String,
        /// The test's `hint`, if it failed.
        pub hint: Option<String>,
        pub failure: Option<TestFailure>,
        /// The first search in its runs that ran out of steps, whether or not the test passed.
        pub warning: Option<String>,
        /// Whether it failed by reaching the grader's time limit.
        pub is_timed_out: bool,
    }

    /// The line that failed.
    #[derive(serde::Deserialize)]
    pub struct TestFailure {
        /// From 1.
        pub line: u32,
        /// In UTF-16 units.
        pub from: u32,
        pub to: u32,
        /// The run, at the tick that went wrong. It starts from another source if the test has
        /// its own level, rules or task. `None` if no run can be set up as the test has it.
        pub replay: Option<Link>,
    }
}

impl Suite {
    /// Fails as [`Program::compile`] does.
    pub fn compile(source: &str) -> Result<Self, Vec<Problem>> {
        let (program, unit) = (Program::compile(source)?, skulk_run::read(source));
        let items = skulk_lang::outline::Outline::of(source).items.into_iter();
        Ok(Self {
            program,

            listed: outline(source).tests,
            tests: unit.tests,
            spans: items.filter(|item| item.kind == ItemKind::Test).map(|it| it.span).collect(),
            untested: OnceLock::new(),
            time_limit: None,
        })
    }

    pub fn warnings(&self) -> &[Problem] {
        self.program.warnings()
    }

    /// In written order.
    pub fn tests(&self) -> &[TestInfo] {
        &self.listed
    }

    /// Runs one of [`Suite::tests`], as far as its first failure.
    ///
    /// # Panics
    /// If there is no test at that index.
    pub fn run(&self, index: usize) -> TestResult {
        let (info, mut trial) = (&self.listed[index], Trial::new(self, &self.tests[index]));
        let (result, warning) = (trial.run(), trial.warning.take());
        let Some((share, fault)) =
            result.err().map(|it| (0.0, it)).or_else(|| trial.partial_credit())
        else {
            return TestResult {
                passed: true,
                points: info.points,
                warning,
                ..TestResult::failed(info, String::new())
            };
        };
        // Counted from the test's own start, so that a failure costs no more in a long file.
        let own = self.spans[index];
        let lines = Lines::new(&self.program.source[own.range()]);
        let [start, end] = [fault.span.start, fault.span.end]
            .map(|byte| lines.position(byte.saturating_sub(own.start)));
        let replay = fault
            .replay_point
            .and_then(|replay_point| trial.replay(*replay_point, self.link_source(index)));
        TestResult {
            points: (share * info.points * 1e6).round() / 1e6,
            hint: trial.test.hint.clone(),
            is_timed_out: trial.is_timed_out,
            warning,
            failure: Some(TestFailure {
                line: info.line + start.line - 1,
                from: info.from + start.utf16,
                to: info.from + end.utf16,
                replay,
            }),
            ..TestResult::failed(info, fault.message)
        }
    }

    /// As [`Suite::run`], for an editor that has the source open: a failure is replayed in that
    /// very text where it can be, however many tests it has.
    pub fn run_in_editor(&self, index: usize) -> TestResult {
        let mut result = self.run(index);
        if let Some(link) = result.failure.as_mut().and_then(|failure| failure.replay.as_mut()) {
            link.source = self.program.source.to_string();
        }
        result
    }
}

impl TestResult {
    /// The result of a test that could not even be tried.
    pub(crate) fn failed(test: &TestInfo, message: String) -> TestResult {
        TestResult {
            name: test.name.clone(),
            passed: false,
            points: 0.0,
            out_of: test.points,
            message,
            hint: None,
            failure: None,
            warning: None,
            is_timed_out: false,
        }
    }
}
