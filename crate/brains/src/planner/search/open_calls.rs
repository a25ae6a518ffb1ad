use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::FrameId;

/// The calls that are open around the search's position, by a 64-bit hash of the compound, its
/// arguments and the state that it was entered in. Two different calls share a hash about once in
/// 10^19 pairs, which we accept in return for a look-up that does not grow with depth.
#[derive(Debug, Default)]
pub struct OpenCalls {
    frames: IndexMap<u64, FrameId, FxBuildHasher>,
    /// Each change, with what the key held before: backtracking reopens finished calls.
    trail: Vec<(u64, Option<FrameId>)>,
}

impl OpenCalls {
    /// Refuses, with the earlier frame, if the same call is open already.
    pub fn open(&mut self, key: u64, frame: FrameId) -> Option<FrameId> {
        let holder = *self.frames.entry(key).or_insert(frame);
        if holder != frame {
            return Some(holder);
        }
        self.trail.push((key, None));
        None
    }

    pub fn close(&mut self, key: u64) {
        self.trail.push((key, self.frames.swap_remove(&key)));
    }

    pub fn changes(&self) -> usize {
        self.trail.len()
    }

    #[inline]
    pub fn undo_to(&mut self, changes: usize) {
        for (key, before) in self.trail.drain(changes..).rev() {
            match before {
                Some(frame) => self.frames.insert(key, frame),
                None => self.frames.swap_remove(&key),
            };
        }
    }
}
