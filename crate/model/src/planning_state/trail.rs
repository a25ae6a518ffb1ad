//! The trail of a planning state's writes, and how to undo, hash, save and restore them.

use super::{LOOKUP_WORK, MANY_WRITES, PlanningState, Storage};
use crate::registers::Field;
use crate::situation::Query;
use crate::{FactId, IS_FULL, Slot, StableHasher, Value};

/// Where a value is that no register holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Place {
    Fact(u32),
    Cell(u32),
}

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(super) enum Write {
    Word { word: u8, old: u64, new: u64 },
    Value { place: Place, old: Value, new: Value },
}

/// A point that a planning state can go back to.
#[derive(Clone, Copy, Debug)]
pub struct Mark(u32);

/// One value of a saved state.
#[derive(Clone, Copy, Debug)]
pub struct Saved(Write);

impl Write {
    /// The same for all writes of one place, and for no others.
    #[inline(always)]
    fn key(&self) -> u64 {
        match *self {
            Write::Word { word, .. } => 3 * u64::from(word),
            Write::Value { place: Place::Fact(index), .. } => 3 * u64::from(index) + 1,
            Write::Value { place: Place::Cell(index), .. } => 3 * u64::from(index) + 2,
        }
    }

    /// What it changes of the state's hash.
    #[inline(always)]
    fn hash(&self) -> u64 {
        match self {
            Write::Word { word, old, new } => {
                // Spread over all bits, so that no other word can cancel it with a few of its own.
                let keyed =
                    StableHasher::after(u64::from(*word).wrapping_mul(0xd6e8_feb8_6659_fd93));
                keyed.finish_with(old) ^ keyed.finish_with(new)
            }
            Write::Value { old, new, .. } => {
                // Above the bits of a value's tag, which is hashed first.
                let keyed = StableHasher::after(self.key() << 8);
                keyed.finish_with(old) ^ keyed.finish_with(new)
            }
        }
    }
}

impl PlanningState<'_> {
    /// Marks some bits of a word as read, and gives the whole word.
    #[inline(always)]
    pub(super) fn read_word(&mut self, word: u8, marks: u64) -> u64 {
        let registers = &mut self.buffers.registers;
        registers.read[word as usize] |= marks;
        registers.bits[word as usize]
    }

    #[inline(always)]
    pub(crate) fn read_field(&mut self, field: &Field) -> Value {
        field.unpack(self.read_word(field.word, field.mask))
    }

    /// What is written counts as read, because cycle detection depends on whether the state changes.
    #[inline(always)]
    pub(super) fn change_word(&mut self, word: u8, mask: u64, change: impl FnOnce(u64) -> u64) {
        let old = self.read_word(word, mask);
        let new = change(old);
        if old != new {
            self.buffers.registers.bits[word as usize] = new;
            self.log(Write::Word { word, old, new });
        }
    }

    #[inline]
    pub(crate) fn write_field(&mut self, field: &Field, value: Value) {
        self.change_word(field.word, field.mask, |old| field.put(value, old));
    }

    /// The caller must have read `old`, for the same reason.
    #[inline]
    pub(crate) fn replace(&mut self, place: Place, old: Value, new: Value) {
        if old != new {
            self.log(Write::Value { place, old, new });
            self.buffers.put(place, new);
        }
    }

    #[inline(always)]
    fn log(&mut self, write: Write) {
        if self.buffers.trail.len() > MANY_WRITES {
            self.budget.work(4 * LOOKUP_WORK);
        }
        self.buffers.trail.push(write);
    }

    /// A hash that is equal for equal states, however they were reached. Most searches never need
    /// it, so writes are hashed only here.
    #[inline]
    pub fn state_hash(&mut self) -> u64 {
        let Storage { trail, hashes, .. } = &mut *self.buffers;
        let mut hash = hashes.last().copied().unwrap_or(0);
        for write in &trail[hashes.len()..] {
            hash ^= write.hash();
            hashes.push(hash);
        }
        hash
    }

    /// Like [`PlanningState::state_hash`], among the states that the actions' effects lead to.
    #[inline]
    pub fn plan_hash(&mut self) -> StableHasher {
        let Some(words) = self.code.changing_words.as_ref().filter(|_| IS_FULL) else {
            return StableHasher::after(self.state_hash());
        };
        let bits = &self.buffers.registers.bits;
        words.iter().fold(StableHasher::default(), |hash, word| hash.then(&bits[*word as usize]))
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        Mark(self.buffers.trail.len() as u32)
    }

    #[inline]
    pub fn undo_to(&mut self, Mark(mark): Mark) {
        let (buffers, mark) = (&mut *self.buffers, mark as usize);
        while buffers.trail.len() > mark
            && let Some(write) = buffers.trail.pop()
        {
            match write {
                Write::Word { word, old, .. } => buffers.registers.bits[word as usize] = old,
                Write::Value { place, old, .. } => buffers.put(place, old),
            }
        }
        buffers.hashes.truncate(mark);
        buffers.additions.trusted = buffers.additions.trusted.min(mark);
    }

    /// Appends all that differs from `base`. Up to `restored`, no place has been written twice.
    pub fn save(&mut self, base: Mark, restored: Mark, out: &mut Vec<Saved>) {
        let first = out.len();
        for (change, mut write) in
            self.buffers.trail.iter().copied().enumerate().skip(base.0 as usize)
        {
            if change >= restored.0 as usize {
                self.budget.work(out.len() - first);
                if out[first..].iter().any(|saved| saved.0.key() == write.key()) {
                    continue;
                }
            }
            match &mut write {
                Write::Word { word, new, .. } => *new = self.buffers.registers.bits[*word as usize],
                Write::Value { place, new, .. } => *new = self.buffers.value(*place),
            }
            out.push(Saved(write));
        }
        // This costs extra work, so that a budget also limits memory.
        self.budget.work(4 * LOOKUP_WORK * (out.len() - first));
    }

    /// Goes to a state that was saved from `base`, and then had this [`PlanningState::state_hash`].
    pub fn restore(&mut self, base: Mark, saved: &[Saved], hash: u64) {
        self.undo_to(base);
        self.state_hash();
        self.budget.work(saved.len());
        for &Saved(write) in saved {
            self.buffers.trail.push(write);
            match write {
                Write::Word { word, new, .. } => self.buffers.registers.bits[word as usize] = new,
                Write::Value { place, new, .. } => self.buffers.put(place, new),
            }
            // No mark lies among these writes, so only the last one's hash is ever read.
            self.buffers.hashes.push(hash);
        }
    }

    /// How many writes have changed something, and not been undone.
    pub fn change_count(&self) -> usize {
        self.buffers.trail.len()
    }

    /// What one of those writes changed.
    pub fn changed_slots(&self, change: usize) -> Vec<Slot> {
        let mut slots = Vec::new();
        match self.buffers.trail.get(change) {
            Some(&Write::Word { word, old, new }) => {
                self.code.registers.slots_in(word, old ^ new, &mut slots)
            }
            Some(&Write::Value { place: Place::Fact(index), .. }) => {
                slots.push(Slot::Fact(FactId(index)))
            }
            Some(&Write::Value { place: Place::Cell(index), .. }) => {
                if let Query::Slot(slot) = &self.buffers.cells.fetched[index as usize].0 {
                    slots.push(slot.clone());
                }
            }
            None => {}
        }
        slots
    }
}

impl Storage {
    #[inline]
    pub(super) fn value(&self, place: Place) -> Value {
        match place {
            Place::Fact(index) => self.facts[index as usize].unwrap_or(Value::None),
            Place::Cell(index) => self.cells.values[index as usize],
        }
    }

    #[inline(always)]
    fn put(&mut self, place: Place, value: Value) {
        match place {
            Place::Fact(index) => self.facts[index as usize] = Some(value),
            Place::Cell(index) => self.cells.values[index as usize] = value,
        }
    }
}
