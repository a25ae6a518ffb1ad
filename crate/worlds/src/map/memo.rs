//! A cache of what solid things make of the floor, and of routes over it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use crate::grid::Cell;
use crate::marks::Marks;

pub(super) struct Obstacles {
    /// The indexes of the cells that have something solid on them.
    pub cells: Marks,
    pub digest: u64,
    /// For each open cell, a number that it shares with those that it connects to.
    pub regions: OnceLock<Vec<u32>>,
}

/// Cached answers. All copies of a world share it, and it changes no answer.
#[derive(Default)]
pub(crate) struct Memo(Mutex<Answers>);

#[derive(Default)]
pub(super) struct Answers {
    /// By a digest of which things are solid, and of where they are.
    pub obstacles: BTreeMap<u64, Arc<Obstacles>>,
    pub lengths: BTreeMap<(u64, Cell, Cell), f64>,
    /// For the end of a route: how many cells the searches from or to it have visited.
    pub efforts: BTreeMap<(u64, Cell), usize>,
    /// For the ends that have cost more than a search of the whole floor: the cost from there to each cell.
    pub fields: BTreeMap<(u64, Cell), Vec<u32>>,
    /// Roughly, in bytes.
    pub size: usize,
}

impl Memo {
    pub(super) fn answers(&self) -> MutexGuard<'_, Answers> {
        const MOST_BYTES: usize = 32 << 20;
        let mut answers = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if answers.size > MOST_BYTES {
            *answers = Answers::default();
        }
        answers
    }
}
