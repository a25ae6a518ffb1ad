//! Many pieces of work at once, under a progress bar.

use std::num::NonZeroUsize;
use std::thread::available_parallelism;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

/// As much as the main thread has, so that what runs there runs here.
const STACK_BYTES: usize = 8 << 20;
const MOST_THREADS: usize = 256;

/// Does `work` for each index below `count`, and gives the results in that order. By default there
/// is a thread for each core. The bar counts `things`, and shows only on a terminal.
pub fn map<T: Send>(
    count: usize,
    threads: Option<NonZeroUsize>,
    things: &'static str,
    work: impl Fn(usize) -> T + Sync,
) -> Result<Vec<T>, String> {
    let threads = threads.or(available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let threads = threads.min(count).clamp(1, MOST_THREADS);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
    let pool = pool.map_err(|error| format!("cannot start {threads} threads: {error}"))?;

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(count as u64).with_style(style).with_message(things);
    bar.enable_steady_tick(Duration::from_millis(200));
    let counted = |index| {
        let result = work(index);
        bar.inc(1);
        result
    };
    // Singly, as one piece may take a thousand times as long as the next.
    let results =
        pool.install(|| (0..count).into_par_iter().with_max_len(1).map(counted).collect());
    bar.finish_and_clear();
    Ok(results)
}
