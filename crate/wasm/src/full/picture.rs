//! State diagrams, and pictures as files.

use skulk_picture::{Figure, Medium};
use wasm_bindgen::prelude::*;

use crate::Session;
use crate::convert::{JsResult, to_js};

#[wasm_bindgen]
impl Session {
    /// Gives nothing if the machine is too large for a diagram.
    #[wasm_bindgen(js_name = layOutMachine, unchecked_return_type = "Layout | undefined")]
    pub fn lay_out_machine(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Figure[]")] figures: JsValue,
        room_width: f64,
        room_height: f64,
    ) -> JsResult {
        let figures: Vec<Figure> = serde_wasm_bindgen::from_value(figures)?;
        to_js(&skulk_picture::lay_out_machine(&figures, (room_width, room_height), Medium::Page))
    }
}
