//! The whole engine, which the page fetches after its first frame.

pub use skulk_wasm::*;
