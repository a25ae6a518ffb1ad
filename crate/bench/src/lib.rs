//! What the benchmarks' programs, their wasm module and their tests share.

pub mod agent;
pub mod planner;
