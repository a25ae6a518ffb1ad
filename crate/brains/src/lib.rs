//! Brains: what turns a domain and an agent's situation into running operators.

mod activity;
mod event;
mod htn;
mod perception;

pub use activity::{Act, Activity, Hands};
pub use event::Event;
pub use htn::{
    Cause, Cursor, Frame, FrameId, Htn, Note, Observer, Plan, PlannedStep, Search, Start,
    Unobserved, Verdict, Workspace,
};
pub use perception::Perception;
