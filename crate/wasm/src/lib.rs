//! The engine as JavaScript sees it: a thin shell over `skulk-session`, with no rule of its own.
//!
//! Scenes and tokens cross as typed arrays, and all else through serde. The TypeScript types
//! named in `unchecked_return_type` are generated from the Rust ones.
//!
//! What only a click reaches is behind the feature `full`, and so is left out of the first load.

#[cfg(feature = "full")]
mod arena;
mod assist;
#[cfg(feature = "full")]
mod breakpoints;
#[cfg(feature = "full")]
mod comparison;
mod convert;
#[cfg(feature = "full")]
mod explain;
mod functions;
#[cfg(feature = "full")]
mod hddl;
#[cfg(feature = "full")]
mod learning;
#[cfg(feature = "full")]
mod links;
#[cfg(feature = "full")]
mod painting;
#[cfg(feature = "full")]
mod rewriting;
mod scene;
mod session;
#[cfg(feature = "full")]
mod testing;
mod timeline;
mod touch;
#[cfg(feature = "full")]
mod tuning;

pub use functions::*;
pub use scene::Scene;
pub use session::Session;
