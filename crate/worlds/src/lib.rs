//! The worlds. Each supplies senses and operators, and holds no decisions.

mod declare;
mod grid;
mod infiltration;
mod marks;
mod path;
mod sandbox;
mod stage;

pub use infiltration::INFILTRATION;
pub use sandbox::SANDBOX;
pub use stage::{Focus, Intent, Poke, Stage, WorldKind};

/// Every world that a file can name.
pub static WORLDS: &[&WorldKind] = &[&SANDBOX, &INFILTRATION];
