use std::cell::RefCell;

use macroquad::miniquad::{self, EventHandler, conf::Conf};
use macroquad::prelude::vec2;
use skulk_scene::{Shapes, Theme};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::renderer::{Picture, Renderer};
use crate::view::View;

thread_local! {
    static PICTURE: RefCell<Picture> = RefCell::default();
}

impl EventHandler for Renderer {
    fn update(&mut self) {}

    fn draw(&mut self) {
        PICTURE.with_borrow_mut(|picture| self.render(picture));
    }
}

/// Opens the window and returns. Each call of miniquad's `frame` export then draws once.
#[wasm_bindgen]
pub fn start() {
    // Not `macroquad::Window`, whose font rasteriser, image decoders and widgets would double the
    // download. `high_dpi` stays off: the page sizes the window in device pixels.
    miniquad::start(Conf::default(), || Box::new(Renderer::new()));
    // Only now: miniquad installs its own hook as it starts.
    console_error_panic_hook::set_once();
}

#[wasm_bindgen(js_name = setBackdrop)]
pub fn set_backdrop(backdrop: Vec<f32>) {
    PICTURE.with_borrow_mut(|picture| {
        picture.backdrop = backdrop;
        picture.backdrop_is_new = true;
    });
}

/// Says whether anything in them can glide from where it was.
#[wasm_bindgen(js_name = setShapes)]
pub fn set_shapes(shapes: Vec<f32>) -> bool {
    PICTURE.with_borrow_mut(|picture| {
        picture.shapes = shapes;
        picture.glide.arrive(Shapes::read(&picture.shapes))
    })
}

/// At 1, what has moved is shown where it was. At 0 it has arrived.
#[wasm_bindgen(js_name = setLag)]
pub fn set_lag(lag: f32) {
    PICTURE.with_borrow_mut(|picture| picture.glide.lag = lag);
}

/// Puts the world's origin at (`x`, `y`), with tiles `scale` wide, all in CSS pixels, of which
/// each is `density` device pixels.
#[wasm_bindgen(js_name = setView)]
pub fn set_view(x: f32, y: f32, scale: f32, density: f32, dark: bool) {
    let theme = if dark { Theme::Dark } else { Theme::Light };
    let view = View { origin: vec2(x, y) * density, scale: scale * density, density, theme };
    PICTURE.with_borrow_mut(|picture| picture.view = view);
}
