//! Ctrl-C, for the commands that have something to save or to print first.

use std::sync::atomic::{AtomicBool, Ordering};

static HAS_COME: AtomicBool = AtomicBool::new(false);

/// From now on the first Ctrl-C is only noted. A second ends the program at once.
pub fn catch() {
    let _ = ctrlc::set_handler(|| {
        if HAS_COME.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    });
}

pub fn has_come() -> bool {
    HAS_COME.load(Ordering::Relaxed)
}
