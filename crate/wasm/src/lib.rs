//! The engine as JavaScript sees it: a thin shell over `skulk-htn`, with no rule of its own.
//!
//! Scenes and tokens cross as typed arrays, and all else through serde. The TypeScript types
//! named in `unchecked_return_type` are generated from the Rust ones.

mod assist;
mod convert;
mod explain;
mod functions;
mod scene;
mod session;
mod timeline;
mod touch;

pub use functions::{examples, highlight, highlights, run, start};
pub use scene::Scene;
pub use session::Session;
