//! Gestures on the picture of a network. Each method takes the source as it is on screen.

use serde_wasm_bindgen::from_value;
use wasm_bindgen::prelude::*;

use crate::Session;
use crate::convert::{JsResult, to_js};

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(unchecked_return_type = "Refusable<Reshaped>")]
    pub fn reshape(
        &self,
        source: &str,
        #[wasm_bindgen(unchecked_param_type = "Gesture")] gesture: JsValue,
        locked: Vec<String>,
    ) -> JsResult {
        to_js(&skulk_editor::reshape(source, &from_value(gesture)?, &locked))
    }

    #[wasm_bindgen(unchecked_return_type = "PaletteEntry[]")]
    pub fn palette(&self, source: &str, agent: &str, parent: u32) -> JsResult {
        to_js(&skulk_editor::palette(source, agent, parent))
    }

    #[wasm_bindgen(js_name = nodeOptions, unchecked_return_type = "Options")]
    pub fn node_options(&self, source: &str, node: u32) -> JsResult {
        to_js(&skulk_editor::node_options(source, node))
    }

    #[wasm_bindgen(unchecked_return_type = "Field | undefined")]
    pub fn field(
        &self,
        source: &str,
        node: u32,
        #[wasm_bindgen(unchecked_param_type = "NodePart")] part: JsValue,
    ) -> JsResult {
        to_js(&skulk_editor::field(source, node, from_value(part)?))
    }
}
