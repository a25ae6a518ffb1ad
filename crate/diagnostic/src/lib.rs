//! Places in a text, and what there is to say about them.

mod encoding;
mod lines;
mod message;
mod span;
mod suggest;

pub use encoding::decode;
pub use lines::{Lines, Position};
pub use message::{Diagnostic, Fix, Severity};
pub use span::Span;
pub use suggest::nearest;
