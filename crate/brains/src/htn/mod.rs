//! Hierarchical task networks: a planner, and an executor that knows when to ask it again.

mod executor;
mod plan;
mod rivals;
mod search;
mod trace;

pub use executor::{Htn, Workspace};
pub use plan::{Cursor, Frame, FrameId, Plan, PlannedStep};
pub use search::{Search, Verdict};
pub use trace::{Cause, Note, Observer, Start, Unobserved};
