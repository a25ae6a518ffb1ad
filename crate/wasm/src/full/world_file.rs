//! The world as a file.

use wasm_bindgen::prelude::*;

use crate::Session;

#[wasm_bindgen]
impl Session {
    /// The present tick as SVG. Gives nothing until a source has compiled.
    #[wasm_bindgen(js_name = worldFile)]
    pub fn world_file(&self, title: &str) -> Option<String> {
        Some(skulk_picture::world_svg(&self.0.scene(None)?, title))
    }
}
