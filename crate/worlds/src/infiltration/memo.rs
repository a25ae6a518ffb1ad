//! A cache of paths, regions and names.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use skulk_model::ObjectId;

use crate::grid::Cell;

/// Both ends included.
pub(crate) type Path = Arc<[Cell]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Goal {
    Cell(Cell),
    /// Whichever of its cells is nearest.
    Zone(u32),
}

/// Cached answers, by the digest of the known map. All copies of a world share it, and it changes
/// no answer.
#[derive(Default)]
pub(crate) struct Memo {
    answers: Mutex<Answers>,
    /// The level's objects, in order of the hashes of their names.
    pub(super) names: OnceLock<Vec<(i64, ObjectId)>>,
}

#[derive(Default)]
pub(super) struct Answers {
    pub regions: BTreeMap<u64, Vec<u32>>,
    pub paths: BTreeMap<(u64, Cell, Goal), Option<Path>>,
    /// Roughly, in bytes.
    pub size: usize,
}

impl Memo {
    pub(super) fn answers(&self) -> MutexGuard<'_, Answers> {
        const MOST_BYTES: usize = 16 << 20;
        let mut answers = self.answers.lock().unwrap_or_else(PoisonError::into_inner);
        if answers.size > MOST_BYTES {
            *answers = Answers::default();
        }
        answers
    }
}
