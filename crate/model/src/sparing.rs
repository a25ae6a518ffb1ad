//! Keeps a crowd's memory small.

use crate::IS_FULL;

/// For the lists that each agent has, and that are nearly always empty. It is one pointer, a third of a `Vec`.
#[cfg(feature = "full")]
pub type Rare<T> = thin_vec::ThinVec<T>;
#[cfg(not(feature = "full"))]
pub type Rare<T> = Vec<T>;

pub trait Sparing<T> {
    /// For the lists that each agent has. Most are very short, and a `Vec` would make room for four items.
    fn push_sparingly(&mut self, item: T);

    /// For the lists that hold every agent, which a `Vec` would double for one more.
    fn push_gently(&mut self, item: T);

    /// Like `clone_from`.
    fn copy_sparingly(&mut self, items: &[T])
    where
        T: Copy;

    /// Like `shrink_to_fit`.
    fn trim(&mut self);
}

impl<T> Sparing<T> for Vec<T> {
    #[inline(always)]
    fn push_sparingly(&mut self, item: T) {
        if self.len() == self.capacity() {
            match (self.len() / 2).max(1) {
                more if IS_FULL => refit(self, self.len() + more),
                more => self.reserve_exact(more),
            }
        }
        self.push(item);
    }

    fn push_gently(&mut self, item: T) {
        if IS_FULL && self.len() == self.capacity() {
            self.reserve_exact(self.len() / 16 + 4);
        }
        self.push(item);
    }

    #[inline]
    fn copy_sparingly(&mut self, items: &[T])
    where
        T: Copy,
    {
        self.clear();
        if !items.is_empty() {
            self.reserve_exact(items.len());
            self.extend_from_slice(items);
        }
    }

    #[inline]
    fn trim(&mut self) {
        if self.len() < self.capacity() {
            refit(self, self.len());
        }
    }
}

/// A new block is one that was freed lately, and so is in the cache. `realloc` would read cold neighbours.
#[cold]
fn refit<T>(list: &mut Vec<T>, capacity: usize) {
    let mut old = std::mem::replace(list, Vec::with_capacity(capacity));
    list.append(&mut old);
}

/// [`Sparing::push_sparingly`], for a list that seldom gets a second item.
pub fn push_rare<T>(list: &mut Rare<T>, item: T) {
    list.reserve_exact(usize::from(list.is_empty()));
    list.push(item);
}
