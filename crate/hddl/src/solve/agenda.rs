use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::interner::bytes;

/// A priority queue: the lowest key first and, among equal keys, the latest. If all keys are equal
/// it is the stack of a depth-first search, and just as fast.
pub(super) struct Agenda<T> {
    /// In falling order.
    stack: Vec<Entry<T>>,
    heap: BinaryHeap<Entry<T>>,
    clock: u32,
}

struct Entry<T> {
    key: i64,
    time: u32,
    job: T,
}

impl<T> Agenda<T> {
    pub fn new() -> Self {
        Self { stack: Vec::new(), heap: BinaryHeap::new(), clock: 0 }
    }

    pub fn push(&mut self, key: i64, job: T) {
        self.clock = self.clock.wrapping_add(1);
        let entry = Entry { key, time: self.clock, job };
        match self.stack.last() {
            Some(top) if top.key < key => self.heap.push(entry),
            _ => self.stack.push(entry),
        }
    }

    pub fn pop(&mut self) -> Option<T> {
        let entry =
            if self.heap.peek() > self.stack.last() { self.heap.pop() } else { self.stack.pop() };
        entry.map(|entry| entry.job)
    }

    pub fn lowest(&self) -> Option<i64> {
        self.heap.peek().max(self.stack.last()).map(|entry| entry.key)
    }

    pub fn len(&self) -> usize {
        self.stack.len() + self.heap.len()
    }

    pub fn bytes(&self) -> usize {
        bytes(&self.stack) + self.heap.capacity() * size_of::<Entry<T>>()
    }
}

impl<T> Ord for Entry<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.key.cmp(&self.key).then(self.time.cmp(&other.time))
    }
}

impl<T> PartialOrd for Entry<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for Entry<T> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<T> Eq for Entry<T> {}
