//! Text from the system's fonts. The page draws each text once, into a texture that it keeps.

use macroquad::prelude::{Vec2, vec2};
use skulk_scene::Text;
use wasm_bindgen::prelude::wasm_bindgen;

/// Where the page keeps that texture bound. macroquad uses only the first two units.
pub const TEXTURE_UNIT: i32 = 7;

/// A text to be drawn, in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Order<'a> {
    pub text: Text<'a>,
    pub size: f32,
    /// To fit the width, it shrinks as far as this size before it is cut.
    pub least_size: f32,
    pub width: f32,
    pub rgb: [u8; 3],
}

/// A text in the texture.
#[derive(Clone, Copy, Debug)]
pub struct Stamp {
    /// In whole pixels.
    pub size: Vec2,
    /// Its corners, as shares of the texture.
    pub min: Vec2,
    pub max: Vec2,
}

/// Gives nothing if the text has to wait for a later frame.
pub type Printer = fn(Order) -> Option<Stamp>;

// Numbers only, as the generated bindings know the memory of just the newest instance.
#[wasm_bindgen(raw_module = "env")]
extern "C" {
    #[wasm_bindgen(js_name = printText)]
    fn print_text(
        text: *const f32,
        length: usize,
        size: f32,
        least_size: f32,
        width: f32,
        rgb: u32,
        stamp: *mut f32,
    ) -> bool;
}

pub fn print(Order { text: Text(text), size, least_size, width, rgb }: Order) -> Option<Stamp> {
    let rgb = u32::from_be_bytes([0, rgb[0], rgb[1], rgb[2]]);
    let mut stamp = [0.0; 6];
    let is_ready =
        print_text(text.as_ptr(), text.len(), size, least_size, width, rgb, stamp.as_mut_ptr());
    let pair = |at: usize| vec2(stamp[at], stamp[at + 1]);
    is_ready.then(|| Stamp { size: pair(0), min: pair(2), max: pair(4) })
}
