//! What to draw, as plain data: worlds write it, and a viewer reads it.
//!
//! Lengths are in tiles, with x to the right and y down. Later shapes cover earlier ones.

pub mod fitting;
mod layer;
mod palette;
mod scene;
mod shape;
mod text;

pub use layer::{Layer, Shapes};
pub use palette::{Colour, Theme};
pub use scene::{Backdrop, Scene};
pub use shape::{DOT_RADIUS, Finish, Form, Paint, Shape, Xy};
pub use text::{Text, one_line};
