//! HDDL: a reader, a solver, and a verifier that shares only the reader with it.

mod cost;
mod model;
mod names;
mod read;
mod solve;
mod verify;
mod wording;

pub use cost::Cost;
pub use model::{Domain, Problem};
pub use read::{MAX_BYTES, Reading, highlight, read_domain, read_problem};
pub use solve::{Ending, Limit, Plan, Solver, Step, story};
pub use verify::{Valid, verify};

type Map<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;
type Set<T> = indexmap::IndexSet<T, rustc_hash::FxBuildHasher>;

/// `1 action`, `2 actions`, `1,024 actions`.
fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let mut digits = number.try_into().unwrap_or(u64::MAX).to_string();
    let plural = if digits == "1" { "" } else { "s" };
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    format!("{digits} {noun}{plural}")
}
