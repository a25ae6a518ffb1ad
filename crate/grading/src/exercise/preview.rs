//! The marks that a submission would get, a test at a time, for the editor that it is open in.

use skulk_diagnostic::Lines;
use skulk_editor::TestInfo;
use skulk_lang::outline::{ItemKind, Outline};

use super::changes::{self, IgnoredChange};
use super::submission::Submission;
use super::{Exercise, Suites, UNCHANGED};
use crate::testing::{Suite, TestFailure, TestResult};

/// Gives each test the marks that [`Exercise::grade`] does.
pub struct Preview {
    tests: Vec<TestInfo>,
    suites: Result<Suites, String>,
    review: Review,
    exercise: String,
    submission: String,
    /// The submission as it is written, if that compiles.
    own: Option<Suite>,
}

skulk_run::data! {
    /// What marking makes of a submission, apart from its tests.
    pub struct Review {
        /// Why it earns nothing, if its tests do not count.
        pub refusal: Option<String>,
        /// Whether that is only because it does no more than the starter.
        pub is_starter: bool,
        pub ignored: Vec<IgnoredChange>,
        /// Notes on the mistakes that cost nothing.
        pub excused: Vec<String>,
    }
}

impl Preview {
    /// `None` if the exercise does not compile.
    pub fn new(exercise: &str, submission: &str) -> Option<Self> {
        let marker = Exercise::new(exercise).ok()?;
        let read = Submission::read(submission, &marker.shown);
        let is_unchanged = read.as_ref().is_ok_and(|read| read.is_starter(&marker.shown));
        let (suites, tests) = (read.and_then(|read| marker.suites(&read)), marker.tests);
        let fails = |suites: &Suites| (0..tests.len()).any(|at| !suites.run(&tests, at).passed);
        let is_starter = is_unchanged && suites.as_ref().is_ok_and(fails);
        let refusal = suites.as_ref().err().cloned().or(is_starter.then(|| UNCHANGED.into()));
        let excused = suites.as_ref().map(|it| it.excused.clone()).unwrap_or_default();
        let ignored = changes::ignored(exercise, submission);
        Some(Self {
            review: Review { refusal, is_starter, ignored, excused },
            own: Suite::compile(submission).ok(),
            exercise: exercise.into(),
            submission: submission.into(),
            tests,
            suites,
        })
    }

    pub fn review(&self) -> &Review {
        &self.review
    }

    /// Runs one of the exercise's tests, if it has so many. A failure's place is in the
    /// submission, and is empty if that does not have the test as it was given.
    pub fn run(&self, index: usize) -> Option<TestResult> {
        let test = self.tests.get(index)?;
        let mut result = match &self.suites {
            Ok(suites) => suites.run(&self.tests, index),
            Err(reason) => return Some(TestResult::failed(test, reason.clone())),
        };
        if result.passed {
            // The starter's real failures keep their hints, which say how to begin.
            return Some(if self.review.is_starter {
                TestResult::failed(test, UNCHANGED.into())
            } else {
                result
            });
        }
        if self.review.is_starter {
            result.points = 0.0;
        }
        if let Some(own) = self.own_failure(&result) {
            return Some(TestResult { points: result.points, ..own });
        }
        if let Some(failure) = result.failure.take() {
            let nowhere = TestFailure { from: 0, to: 0, ..failure.clone() };
            result.failure = Some(self.placed(index, failure).unwrap_or(nowhere));
        }
        Some(result)
    }

    /// The same failure in the submission as it is written, which an editor can replay in its text.
    fn own_failure(&self, marked: &TestResult) -> Option<TestResult> {
        let own = self.own.as_ref().filter(|_| self.review.ignored.is_empty())?;
        let result = own.run_in_editor(own.tests().iter().position(|it| it.name == marked.name)?);
        (!result.passed && result.message == marked.message).then_some(result)
    }

    /// Moves a failure from the merged text to the submission's copy of its test.
    fn placed(&self, index: usize, failure: TestFailure) -> Option<TestFailure> {
        let (test, suites) = (&self.tests[index], self.suites.as_ref().ok()?);
        let suite = suites.of_tests[index].as_ref().ok()?;
        let merged = suite.tests().iter().find(|it| it.name == test.name)?;
        let span_in = |text: &str| {
            let mut items = Outline::of(text).items.into_iter();
            items.find(|it| it.kind == ItemKind::Test && it.name == test.name).map(|it| it.span)
        };
        let (given, own) = (span_in(&self.exercise)?, span_in(&self.submission)?);
        let start = Lines::new(&self.submission).position(own.start);
        (self.exercise[given.range()] == self.submission[own.range()]).then(|| TestFailure {
            line: start.line + failure.line - merged.line,
            from: start.utf16 + failure.from - merged.from,
            to: start.utf16 + failure.to - merged.from,
            replay: failure.replay,
        })
    }
}
