use std::hash::{Hash, Hasher};
use std::sync::Arc;

use skulk_model::StableHasher;

/// A set of small numbers that costs nothing to copy or hash, whatever its size.
#[derive(Clone, Debug, Default)]
pub(crate) struct Marks {
    words: Arc<Vec<u64>>,
    /// The hashes of the members, combined so that their order does not matter.
    digest: u64,
}

impl Marks {
    #[inline]
    pub fn has(&self, member: u32) -> bool {
        self.words.get(member as usize / 64).is_some_and(|word| word >> (member % 64) & 1 == 1)
    }

    /// Whether that changed the set.
    pub fn set(&mut self, member: u32, present: bool) -> bool {
        if self.has(member) == present {
            return false;
        }
        let words = Arc::make_mut(&mut self.words);
        let at = member as usize / 64;
        words.resize(words.len().max(at + 1), 0);
        words[at] ^= 1 << (member % 64);
        self.digest ^= StableHasher::of(&member);
        true
    }

    /// The members, in rising order.
    pub fn iter(&self) -> impl Iterator<Item = u32> + '_ {
        let filled = (0u32..).zip(self.words.iter()).filter(|(_, word)| **word != 0);
        filled.flat_map(|(at, word)| {
            (0..64).filter(move |bit| word >> bit & 1 == 1).map(move |bit| at * 64 + bit)
        })
    }
}

impl FromIterator<u32> for Marks {
    fn from_iter<I: IntoIterator<Item = u32>>(members: I) -> Self {
        let mut marks = Self::default();
        for member in members {
            marks.set(member, true);
        }
        marks
    }
}

impl Hash for Marks {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.digest);
    }
}
