//! What a pointer can do to a world and to its level.

mod facts;
mod painter;
mod passage;
mod pokes;
mod rules;

pub use facts::{Control, FactForm, Parameter};
pub use painter::{BrushView, Flaw, Painted, Painter, Sketch, Stroke};
pub use pokes::SpotView;
pub use rules::{RuleView, rules, with_rule};
