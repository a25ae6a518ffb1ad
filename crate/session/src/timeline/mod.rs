//! The timeline of a run: marks, breakpoints, flips between plans, and what an edit changed.

pub(crate) mod breakpoints;
mod comparison;
mod difference;
mod flip_cause;
mod flips;
pub(crate) mod marks;
mod routes;
mod triggers;

pub use self::breakpoints::{BreakpointStatus, Hit};
pub(crate) use self::comparison::Comparing;
pub use self::comparison::{Comparison, Parting, Side};
pub use self::difference::Reading;
pub use self::flip_cause::{Flip, FlipCause};
pub(crate) use self::flips::Findings;
pub use self::marks::{MAX_MARKS, Mark, Timeline};
pub(crate) use self::triggers::tasks;
pub use self::triggers::{Breakpoint, BreakpointKind};
