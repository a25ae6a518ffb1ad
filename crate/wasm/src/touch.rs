//! Changes that a person makes to a run. A method that can be refused returns the reason, or
//! nothing.

use serde_wasm_bindgen::from_value;
use skulk_editor::Painter;
use wasm_bindgen::prelude::*;

use crate::Session;
use crate::convert::{JsResult, to_js};

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(unchecked_return_type = "SpotView | undefined")]
    pub fn spot(&self, x: f32, y: f32) -> JsResult {
        to_js(&self.0.spot(x, y))
    }

    #[wasm_bindgen(unchecked_return_type = "[number, number] | undefined")]
    pub fn landmark(&self, number: i32) -> JsResult {
        to_js(&self.0.landmark(number))
    }

    #[wasm_bindgen(unchecked_return_type = "Abilities")]
    pub fn abilities(&self) -> JsResult {
        to_js(&self.0.abilities())
    }

    pub fn touch(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "InputKind")] kind: JsValue,
    ) -> JsResult<Option<String>> {
        Ok(self.0.touch(from_value(kind)?).err())
    }

    pub fn carry(&mut self, name: &str, x: f32, y: f32) -> Option<String> {
        self.0.carry(name, x, y).err()
    }

    #[wasm_bindgen(js_name = putBack)]
    pub fn put_back(&mut self) {
        self.0.put_back();
    }

    #[wasm_bindgen(js_name = lockedSenses)]
    pub fn locked_senses(&self) -> Vec<String> {
        self.0.locked_senses()
    }

    #[wasm_bindgen(js_name = factForm, unchecked_return_type = "FactForm | undefined")]
    pub fn fact_form(&self, name: &str, args: Vec<String>) -> JsResult {
        to_js(&self.0.fact_form(name, &args))
    }

    #[wasm_bindgen(js_name = setFact)]
    pub fn set_fact(&mut self, name: &str, args: Vec<String>, value: &str) -> Option<String> {
        self.0.set_fact(name, &args, value).err()
    }

    #[wasm_bindgen(js_name = canPaint)]
    pub fn can_paint(&self, source: &str) -> bool {
        Painter::suits(source)
    }
}
