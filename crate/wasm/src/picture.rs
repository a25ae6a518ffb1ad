//! The layout of the network, which the first screen shows.

use skulk_picture::{Figure, Medium};
use wasm_bindgen::prelude::*;

use crate::Session;
use crate::convert::{JsResult, to_js};

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(js_name = layOut, unchecked_return_type = "Layout")]
    pub fn lay_out(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Figure[]")] figures: JsValue,
    ) -> JsResult {
        let figures: Vec<Figure> = serde_wasm_bindgen::from_value(figures)?;
        to_js(&skulk_picture::lay_out(&figures, Medium::Page))
    }
}
