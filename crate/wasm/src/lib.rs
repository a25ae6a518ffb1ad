//! The engine as JavaScript sees it: a thin shell over the other crates, with no rule of its own.
//!
//! Scenes and tokens cross as typed arrays, and all else through serde. The TypeScript types
//! named in `unchecked_return_type` are generated from the Rust ones.

mod convert;
#[cfg(feature = "full")]
mod full;
mod outline;
mod picture;
mod scene;
mod session;
mod startup;
mod timeline;
mod touch;

pub use scene::Scene;
pub use session::Session;
pub use startup::*;
