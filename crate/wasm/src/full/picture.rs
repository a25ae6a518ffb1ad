//! State diagrams, and pictures as files.

use skulk_picture::{Figure, Medium, network_file, picture_file};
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

    /// The selected agent's network, under the last source that compiled.
    #[wasm_bindgen(js_name = networkFile)]
    pub fn network_file(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Format")] format: JsValue,
    ) -> JsResult<Option<String>> {
        let format = serde_wasm_bindgen::from_value(format)?;
        Ok(self.0.edited_mind().and_then(|mind| {
            let agent = mind.body.as_ref().unwrap_or(&mind.role);
            network_file(agent, &mind.source, &mind.domain, mind.root.task, format)
        }))
    }

    #[wasm_bindgen(js_name = pictureFile)]
    pub fn picture_file(
        &self,
        title: &str,
        #[wasm_bindgen(unchecked_param_type = "Figure[]")] figures: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Format")] format: JsValue,
    ) -> JsResult<String> {
        let figures: Vec<Figure> = serde_wasm_bindgen::from_value(figures)?;
        Ok(picture_file(title, &figures, serde_wasm_bindgen::from_value(format)?))
    }
}
