//! Running tests and grading. Each call may take seconds, so they are for a spare Worker.

use std::cell::RefCell;

use skulk_session::exercise::{self, Exercise};
use skulk_session::testing::{Suite, outline};
use wasm_bindgen::prelude::*;

use crate::convert::{JsResult, to_js};
use crate::functions::does_not_compile;

thread_local! {
    /// The last source that was tested. Its tests come one call at a time, and it is compiled once.
    static COMPILED: RefCell<Option<(String, Suite)>> = const { RefCell::new(None) };
}

/// As many of a source's tests as can be read, even if it has errors.
#[wasm_bindgen(js_name = listTests, unchecked_return_type = "TestInfo[]")]
pub fn list_tests(source: &str) -> JsResult {
    to_js(&outline(source).tests)
}

/// Runs one of `listTests`. Throws if the source does not compile.
#[wasm_bindgen(js_name = runTest, unchecked_return_type = "TestResult")]
pub fn run_test(source: &str, index: usize) -> JsResult {
    let suite = match COMPILED.take().filter(|(compiled, _)| compiled == source) {
        Some((_, suite)) => suite,
        None => Suite::compile(source).map_err(does_not_compile)?,
    };
    if index >= suite.tests().len() {
        return Err(JsError::new("there is no such test"));
    }
    let result = suite.run_in_editor(index);
    COMPILED.set(Some((source.into(), suite)));
    to_js(&result)
}

/// The source without its hidden tests and its solution.
#[wasm_bindgen]
pub fn handout(source: &str) -> String {
    exercise::handout(source)
}

/// Marks a submission as `skulk grade` does. Throws if the exercise does not compile.
#[wasm_bindgen(unchecked_return_type = "Marks")]
pub fn grade(exercise: &str, submission: &str) -> JsResult {
    to_js(&Exercise::new(exercise).map_err(does_not_compile)?.grade(submission))
}
