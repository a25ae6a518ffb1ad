//! The marks on the timeline.

use wasm_bindgen::prelude::*;

use crate::Session;
use crate::convert::{JsResult, to_js};

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(unchecked_return_type = "Timeline")]
    pub fn timeline(&mut self, spacing: u32) -> JsResult {
        to_js(&self.0.timeline(spacing))
    }

    #[wasm_bindgen(js_name = seekMark)]
    pub fn seek_mark(&mut self, forward: bool) -> Option<u32> {
        self.0.seek_mark(forward)
    }

    #[wasm_bindgen(js_name = describeTick, unchecked_return_type = "string[]")]
    pub fn describe_tick(&self, tick: u32) -> JsResult {
        to_js(&self.0.describe_tick(tick))
    }
}
