//! Marks, breakpoints and comparisons.

use skulk_htn::timeline::Breakpoint;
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

    #[wasm_bindgen(unchecked_return_type = "Hit | undefined")]
    pub fn play(
        &mut self,
        ticks: u32,
        #[wasm_bindgen(unchecked_param_type = "Breakpoint[]")] breakpoints: JsValue,
    ) -> JsResult {
        let breakpoints: Vec<Breakpoint> = serde_wasm_bindgen::from_value(breakpoints)?;
        to_js(&self.0.play(ticks, &breakpoints))
    }

    #[wasm_bindgen(js_name = checkBreakpoints, unchecked_return_type = "BreakpointStatus[]")]
    pub fn check_breakpoints(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Breakpoint[]")] breakpoints: JsValue,
    ) -> JsResult {
        let breakpoints: Vec<Breakpoint> = serde_wasm_bindgen::from_value(breakpoints)?;
        to_js(&self.0.check_breakpoints(&breakpoints))
    }

    #[wasm_bindgen(js_name = taskNames, unchecked_return_type = "string[]")]
    pub fn task_names(&self) -> JsResult {
        to_js(&self.0.task_names())
    }

    #[wasm_bindgen(js_name = taskOnLine)]
    pub fn task_on_line(&self, line: u32) -> Option<String> {
        self.0.task_on_line(line)
    }

    /// A refusal comes back as its text.
    #[wasm_bindgen(unchecked_return_type = "Parting | string")]
    pub fn compare(&mut self, old: &str) -> JsResult {
        match self.0.compare(old) {
            Ok(parting) => to_js(&parting),
            Err(refusal) => to_js(&refusal),
        }
    }

    #[wasm_bindgen(unchecked_return_type = "Comparison | undefined")]
    pub fn comparison(&self) -> JsResult {
        to_js(&self.0.comparison())
    }

    #[wasm_bindgen(js_name = endComparison)]
    pub fn end_comparison(&mut self) {
        self.0.end_comparison();
    }
}
