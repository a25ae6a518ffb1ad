//! Pokes and painting. A method that can be refused returns the reason, or nothing.

use js_sys::Float32Array;
use serde::Serialize;
use serde_wasm_bindgen::{from_value, preserve};
use skulk_htn::touch::{BrushView, Painted, Painter, Sketch, Stroke};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::Session;
use crate::convert::{JsResult, to_js};

/// A level as the painter shows it.
#[derive(Serialize, Tsify)]
struct Picture {
    painted: Painted,
    sketch: Sketch,
    palette: Vec<BrushView>,
    /// The same for the same tiles.
    key: u32,
    #[serde(with = "preserve")]
    #[tsify(type = "Float32Array")]
    backdrop: Float32Array,
    #[serde(with = "preserve")]
    #[tsify(type = "Float32Array")]
    shapes: Float32Array,
}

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

    pub fn player(&self) -> Option<String> {
        self.0.player()
    }

    pub fn touch(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Deed")] deed: JsValue,
    ) -> JsResult<Option<String>> {
        Ok(self.0.touch(from_value(deed)?).err())
    }

    pub fn carry(&mut self, agent: &str, x: f32, y: f32) -> Option<String> {
        self.0.carry(agent, x, y).err()
    }

    #[wasm_bindgen(js_name = lockedSenses)]
    pub fn locked_senses(&self) -> Vec<String> {
        self.0.locked_senses()
    }

    #[wasm_bindgen(js_name = factForm, unchecked_return_type = "FactForm | undefined")]
    pub fn fact_form(&self, name: &str) -> JsResult {
        to_js(&self.0.fact_form(name))
    }

    #[wasm_bindgen(js_name = setFact)]
    pub fn set_fact(&mut self, name: &str, args: Vec<String>, value: &str) -> Option<String> {
        self.0.set_fact(name, &args, value).err()
    }

    #[wasm_bindgen(js_name = canPaint)]
    pub fn can_paint(&self, source: &str) -> bool {
        Painter::suits(source)
    }

    /// A source's level after a stroke, if one is given, or else the reason why there is none.
    #[wasm_bindgen(unchecked_return_type = "Picture | string")]
    pub fn picture(
        &self,
        source: &str,
        seed: u32,
        #[wasm_bindgen(unchecked_param_type = "Stroke | undefined")] stroke: JsValue,
    ) -> JsResult {
        match picture(source, seed, from_value(stroke)?) {
            Ok(picture) => to_js(&picture),
            Err(reason) => Ok(reason.into()),
        }
    }

    /// What a tile of a source's level is.
    pub fn tile(&self, source: &str, seed: u32, x: i32, y: i32) -> Option<String> {
        Painter::open(source, seed).ok().map(|painter| painter.tile([x, y]))
    }
}

fn picture(source: &str, seed: u32, stroke: Option<Stroke>) -> Result<Picture, String> {
    let painted = match stroke {
        Some(stroke) => Painter::open(source, seed)?.paint(&stroke)?,
        None => Painted { source: source.into(), corner: [0, 0] },
    };
    let painter = Painter::open(&painted.source, seed)?;
    let scene = painter.scene(None);
    Ok(Picture {
        sketch: painter.sketch(),
        palette: painter.palette(),
        key: scene.backdrop_key,
        backdrop: scene.backdrop.unwrap_or_default().as_slice().into(),
        shapes: scene.shapes.as_slice().into(),
        painted,
    })
}
