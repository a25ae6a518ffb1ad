//! A machine as a state diagram, placed by dagre.
//!
//! A state that holds others is a frame around them. Its name is a box like any other, and
//! transitions to and from the whole state join it there.

mod diagram;
mod lanes;
mod placing;

pub(crate) use diagram::Diagram;
pub use diagram::is_diagram;

use dagre::RankDir;

use crate::figure::{Figure, Layout, Medium};

/// Lays the states out across or down, whichever can be shown larger in the room.
/// It gives nothing unless the figures are [a diagram](is_diagram).
pub fn lay_out_machine(figures: &[Figure], room: (f64, f64), medium: Medium) -> Option<Layout> {
    let mut diagram = Diagram::of(figures, medium)?;
    let scale =
        |it: &Layout| (room.0 / f64::from(it.width)).min(room.1 / f64::from(it.height)).min(1.0);
    let across = placing::lay_out(&diagram, RankDir::LR)?;
    if scale(&across) == 1.0 {
        return Some(across);
    }
    diagram.widen();
    let down = placing::lay_out(&diagram, RankDir::TB)?;
    Some(if scale(&down) > scale(&across) { down } else { across })
}
