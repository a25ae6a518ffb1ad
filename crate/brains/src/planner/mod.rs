//! Brains that plan: a search, and an executor that knows when to ask it again.

mod contest;
mod executor;
mod rivals;
mod search;

pub use executor::Planner;
pub use search::{Search, Verdict};
