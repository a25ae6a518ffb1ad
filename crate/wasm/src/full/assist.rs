//! Help for the editor. Each method takes the source as it is on screen, compiled or not.

use wasm_bindgen::prelude::*;

use crate::Session;
use crate::convert::{JsResult, to_js};

#[wasm_bindgen(typescript_custom_section)]
const REFUSABLE: &str = "/** An answer, or the reason for a refusal. */
export type Refusable<T> = { Ok: T } | { Err: string };";

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(unchecked_return_type = "Completions")]
    pub fn complete(&self, source: &str, at: u32) -> JsResult {
        to_js(&skulk_editor::complete(source, at))
    }

    #[wasm_bindgen(unchecked_return_type = "Hover | undefined")]
    pub fn hover(&self, source: &str, at: u32) -> JsResult {
        to_js(&skulk_editor::hover(source, at))
    }

    #[wasm_bindgen(unchecked_return_type = "Extent | undefined")]
    pub fn definition(&self, source: &str, at: u32) -> JsResult {
        to_js(&skulk_editor::definition(source, at))
    }

    #[wasm_bindgen(js_name = quickFixes, unchecked_return_type = "QuickFix[]")]
    pub fn quick_fixes(&self, source: &str) -> JsResult {
        to_js(&skulk_editor::quick_fixes(source))
    }

    #[wasm_bindgen(unchecked_return_type = "Refusable<Extent>")]
    pub fn renamable(&self, source: &str, at: u32) -> JsResult {
        to_js(&skulk_editor::renamable(source, at))
    }

    #[wasm_bindgen(unchecked_return_type = "Refusable<Replacement[]>")]
    pub fn rename(&self, source: &str, at: u32, name: &str) -> JsResult {
        to_js(&skulk_editor::rename(source, at, name))
    }

    #[wasm_bindgen(unchecked_return_type = "Refusable<Replacement[]>")]
    pub fn formatting(&self, source: &str) -> JsResult {
        to_js(&skulk_editor::formatting(source))
    }
}
