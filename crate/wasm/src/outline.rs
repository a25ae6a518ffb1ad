//! The tests and editable items of a source, which an exercise shows on its first screen.

use wasm_bindgen::prelude::*;

use crate::Session;
use crate::convert::{JsResult, to_js};

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(unchecked_return_type = "Outline")]
    pub fn outline(&self, source: &str) -> JsResult {
        to_js(&skulk_editor::outline(source))
    }
}
