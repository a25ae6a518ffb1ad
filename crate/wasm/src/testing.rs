//! Running tests and grading. Each call may take seconds, so they are for a spare Worker.

use skulk_session::exercise::{self, Exercise};
use skulk_session::testing::{Suite, outline};
use wasm_bindgen::prelude::*;

use crate::convert::{JsResult, to_js};
use crate::functions::does_not_compile;

/// As many of a source's tests as can be read, even if it has errors.
#[wasm_bindgen(js_name = listTests, unchecked_return_type = "TestInfo[]")]
pub fn list_tests(source: &str) -> JsResult {
    to_js(&outline(source).tests)
}

/// Runs one of `listTests`. Throws if the source does not compile.
#[wasm_bindgen(js_name = runTest, unchecked_return_type = "TestResult")]
pub fn run_test(source: &str, index: usize) -> JsResult {
    let suite = Suite::compile(source).map_err(does_not_compile)?;
    if index >= suite.tests().len() {
        return Err(JsError::new("there is no such test"));
    }
    to_js(&suite.run(index))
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
