//! Writing an exercise.

use serde_wasm_bindgen::from_value;
use skulk_grading::exercise::{Exercise, authoring};
use wasm_bindgen::prelude::*;

use crate::Session;
use crate::convert::{JsResult, to_js};

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(js_name = exerciseItems, unchecked_return_type = "ExerciseItem[]")]
    pub fn exercise_items(&self, source: &str) -> JsResult {
        to_js(&authoring::items(source))
    }

    #[wasm_bindgen(js_name = withRole, unchecked_return_type = "Refusable<string>")]
    pub fn with_role(
        &self,
        source: &str,
        item: usize,
        #[wasm_bindgen(unchecked_param_type = "Role")] role: JsValue,
    ) -> JsResult {
        to_js(&authoring::with_role(source, item, from_value(role)?))
    }

    #[wasm_bindgen(js_name = withStatement)]
    pub fn with_statement(&self, source: &str, markdown: &str) -> String {
        authoring::with_statement(source, markdown)
    }
}

/// Gives nothing if the exercise does not compile.
#[wasm_bindgen(unchecked_return_type = "Audit | undefined")]
pub fn audit(exercise: &str) -> JsResult {
    to_js(&Exercise::new(exercise).ok().map(|exercise| exercise.audit()))
}
