//! The engine of the first load, built without the feature `full`.

pub use skulk_wasm::*;
