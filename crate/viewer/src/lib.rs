//! Draws the scene that the page last handed over, and knows nothing of any world.
//!
//! The page owns the input, the camera and the decision to draw a frame, since this module loses
//! its state with the WebGL context.

mod bindings;
mod cache;
mod font;
mod glide;
mod lettering;
mod mesher;
mod renderer;
mod view;

pub use bindings::{set_backdrop, set_lag, set_shapes, set_view, start};
