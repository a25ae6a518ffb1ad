//! A run along its length: marks, breakpoints, flips between plans, and what an edit changed.

mod breakpoints;
mod chronicle;
mod comparison;
mod culprit;
mod flips;
mod marks;
mod position;
mod routes;
mod triggers;

pub(crate) use self::position::position;
pub(crate) use breakpoints::Watch;
pub use breakpoints::{Breakpoint, BreakpointKind, BreakpointStatus, Hit};
pub(crate) use chronicle::Chronicle;
pub(crate) use comparison::Comparing;
pub use comparison::{Comparison, Parting, Side};
pub(crate) use flips::Findings;
pub use flips::{Flip, FlipCause};
pub use marks::{MAX_MARKS, Mark, MarkKind, Timeline};
