//! The worlds. Each supplies senses and operators, and holds no decisions.

mod declare;
mod grid;
mod infiltration;
mod marks;
mod paint;
mod path;
mod sandbox;
mod stage;

pub use infiltration::INFILTRATION;
pub use paint::{Brush, Easel, Manner, Place, Sheet};
pub use sandbox::SANDBOX;
pub use stage::{Focus, Intent, Poke, Spot, Stage, WorldKind};

/// Every world that a file can name.
pub static WORLDS: &[&WorldKind] = &[&SANDBOX, &INFILTRATION];
