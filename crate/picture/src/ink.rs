//! The colours of saved pictures. They are pale, and differ in shade, so they print in grey too.

use crate::figure::Shape;

pub(crate) const INK: &str = "#1c2128";
pub(crate) const CAPTION: &str = "#3d444d";
pub(crate) const LINE: &str = "#59636e";
pub(crate) const FRAME: &str = "#f7f8fa";

pub(crate) fn fill(shape: Shape) -> &'static str {
    match shape {
        Shape::Action => "#d5e3f3",
        Shape::Condition | Shape::Goal => "#fff6d9",
        Shape::State => "#e9f0f9",
        _ => "#ffffff",
    }
}
