//! Reading the values of flags that several commands have.

use std::num::NonZeroUsize;

pub fn threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "give a whole number, 1 or more")
}

pub fn seconds(text: &str) -> Result<f64, String> {
    let most = f64::from(u32::MAX / skulk_model::TICKS_PER_SECOND);
    let seconds = text.parse().ok().filter(|seconds| (0.0..=most).contains(seconds));
    seconds.ok_or_else(|| format!("give a number from 0 to {most}, such as 2.5"))
}
