use std::mem::take;
use wasm_bindgen::prelude::*;

/// What to draw. Each layer is handed over once.
#[wasm_bindgen]
pub struct Scene(pub(crate) skulk_scene::Scene);

#[wasm_bindgen]
impl Scene {
    #[wasm_bindgen(getter = backdropKey)]
    pub fn backdrop_key(&self) -> u32 {
        self.0.backdrop_key
    }

    /// Nothing if the key is the one that the caller knew.
    #[wasm_bindgen(js_name = takeBackdrop)]
    pub fn take_backdrop(&mut self) -> Option<Vec<f32>> {
        self.0.backdrop.take()
    }

    #[wasm_bindgen(js_name = takeShapes)]
    pub fn take_shapes(&mut self) -> Vec<f32> {
        take(&mut self.0.shapes)
    }
}
