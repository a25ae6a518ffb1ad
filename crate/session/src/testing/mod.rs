//! The `test`s of a source.
//!
//! ```
//! use skulk_session::testing::Suite;
//!
//! let source = r#"action wave {}  agent npc = htn wave  test "waves" { plan == [wave] }"#;
//! let suite = Suite::compile(source).unwrap();
//! assert_eq!(suite.tests()[0].name, "waves");
//! assert!(suite.run(0).passed);
//! ```

mod givens;
mod outline;
mod plans;
mod replay;
mod runs;
mod steps;
mod trial;
mod watch;
mod wording;

use skulk_diagnostic::Lines;
use skulk_lang::testing::Test;
use skulk_model::Domain;

pub use self::outline::{Editable, Outline, TestInfo, outline};
use self::trial::Trial;
use crate::link::Link;
use crate::{Problem, Program};

/// A source that has compiled, with its tests. Each can be run apart, on any thread.
#[derive(Debug)]
pub struct Suite {
    program: Program,
    domain: Domain,
    listed: Vec<TestInfo>,
    tests: Vec<Test>,
    /// For each test. See [`crate::exercise::Exercise::with_time_limit`].
    pub(crate) time_limit: Option<std::time::Duration>,
}

crate::data! {
    pub struct TestResult {
        pub name: String,
        pub passed: bool,
        /// What it has earned: all or nothing.
        pub points: f64,
        pub out_of: f64,
        /// Why it failed, or else empty. What stands between backticks is code.
        pub message: String,
        /// The test's `hint`, if it failed.
        pub hint: Option<String>,
        pub failure: Option<TestFailure>,
    }

    /// The line that failed.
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
        let (program, unit) = (Program::compile(source)?, crate::program::read(source));
        Ok(Self {
            program,
            domain: unit.domain,
            listed: outline(source).tests,
            tests: unit.tests,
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
        let Err(fault) = trial.run() else {
            return TestResult { passed: true, points: info.points, ..info.failed(String::new()) };
        };
        let lines = Lines::new(&self.program.source);
        let (start, end) = (lines.position(fault.span.start), lines.position(fault.span.end));
        let replay = fault.scene.and_then(|scene| trial.replay(*scene));
        TestResult {
            hint: trial.test.hint.clone(),
            failure: Some(TestFailure {
                line: start.line,
                from: start.utf16,
                to: end.utf16,
                replay,
            }),
            ..info.failed(fault.message)
        }
    }
}

impl TestInfo {
    /// The result of a test that could not even be tried.
    pub(crate) fn failed(&self, message: String) -> TestResult {
        TestResult {
            name: self.name.clone(),
            passed: false,
            points: 0.0,
            out_of: self.points,
            message,
            hint: None,
            failure: None,
        }
    }
}
