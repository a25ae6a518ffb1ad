//! Packs an agent's facts and its small relations into 64-bit words, so that one mask can test or
//! set several of them. What has no place there is *loose*, and is kept as a [`Value`].
//! In the lean engine, all is loose.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{FactId, IS_FULL, ObjectId, RelationId, Slot, TextId, Tuple, Tuples, TypeId, Value};

/// Every search starts with a copy of the words, so they must be few. A `u8` can name each.
pub(crate) const MOST_WORDS: usize = 256;

/// Where a domain's facts and relations are kept.
#[derive(Debug, Default, Hash)]
pub(crate) struct Registers {
    /// By fact.
    pub homes: Vec<Home>,
    /// By relation.
    pub matrices: Vec<Option<Matrix>>,
    /// The facts that are packed, by word and then by bit.
    pub packed: Vec<(u8, FactId)>,
    /// The words that an agent starts with.
    pub initial: Vec<u64>,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) enum Home {
    Packed(Field),
    /// Its place among a memory's loose facts.
    Loose(u32),
}

/// The bits of one value. Equal values have equal bits.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Field {
    pub word: u8,
    pub shift: u8,
    pub mask: u64,
    pub coding: Coding,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) enum Coding {
    Bool,
    Number,
    Text,
    /// 0 for `none`, and otherwise one more than its index.
    Object(TypeId),
}

/// A relation, as one bit for each tuple. Tuples that differ only in their last object are a *row*.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Matrix {
    pub bits: Range<u32>,
    pub axes: SmallVec<[Axis; 2]>,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Axis {
    pub kind: TypeId,
    pub count: u32,
    /// How many bits lie between one object and the next.
    pub stride: u32,
}

/// A test of one word: its masked bits, as a number, are from `low` to `low + span`. The bits of
/// numbers from 0 up are in the numbers' order, so this can also compare one with a constant.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Within {
    pub word: u8,
    pub mask: u64,
    pub low: u64,
    pub span: u64,
}

impl Within {
    #[inline(always)]
    pub fn admits(&self, word: u64) -> bool {
        (word & self.mask).wrapping_sub(self.low) <= self.span
    }
}

/// Platforms disagree on the bits of a NaN, and the two zeros are one value.
#[inline(always)]
pub(crate) fn pack_number(number: f64) -> u64 {
    if number.is_nan() { 0x7ff8 << 48 } else { (number + 0.0).to_bits() }
}

impl Field {
    #[inline(always)]
    pub fn of_bit(bit: u32) -> Self {
        let shift = (bit % 64) as u8;
        Self { word: (bit / 64) as u8, shift, mask: 1 << shift, coding: Coding::Bool }
    }

    /// The value must be of its type.
    #[inline(always)]
    pub fn pack(&self, value: Value) -> u64 {
        match value {
            Value::Bool(truth) => self.mask & u64::from(truth).wrapping_neg(),
            Value::Number(number) => pack_number(number) & self.mask,
            Value::Text(text) => text.0 & self.mask,
            Value::Object(object) => (u64::from(object.index) + 1) << self.shift & self.mask,
            Value::None | Value::Point(..) => 0,
        }
    }

    #[inline(always)]
    pub fn unpack(&self, word: u64) -> Value {
        match (self.coding, (word & self.mask) >> self.shift) {
            (Coding::Bool, bits) => Value::Bool(bits != 0),
            (Coding::Number, bits) => Value::Number(f64::from_bits(bits)),
            (Coding::Text, bits) => Value::Text(TextId(bits)),
            (Coding::Object(_), 0) => Value::None,
            (Coding::Object(kind), bits) => ObjectId::new(kind, bits as u32 - 1).into(),
        }
    }

    /// The word with this value in it.
    #[inline(always)]
    pub fn put(&self, value: Value, word: u64) -> u64 {
        debug_assert_eq!(self.unpack(self.pack(value)), value);
        word & !self.mask | self.pack(value)
    }

    pub fn equal_to(&self, value: Value) -> Within {
        Within { word: self.word, mask: self.mask, low: self.pack(value), span: 0 }
    }
}

impl Axis {
    /// In bits. `None` if the object is not on this axis.
    #[inline(always)]
    pub fn offset(&self, object: ObjectId) -> Option<u32> {
        (object.kind == self.kind && object.index < self.count).then(|| object.index * self.stride)
    }
}

impl Matrix {
    #[inline]
    pub fn field(&self, tuple: &[ObjectId]) -> Option<Field> {
        let add = |bit, (axis, object): (&Axis, &ObjectId)| Some(bit + axis.offset(*object)?);
        self.axes.iter().zip(tuple).try_fold(self.bits.start, add).map(Field::of_bit)
    }

    /// Makes its words hold just these tuples.
    pub fn fill(&self, tuples: &Tuples, words: &mut [u64]) {
        words[self.bits.start as usize / 64..self.bits.end.div_ceil(64) as usize].fill(0);
        for field in tuples.iter().filter_map(|tuple| self.field(tuple)) {
            words[field.word as usize] |= field.mask;
        }
    }

    fn tuple_at(&self, bit: u32) -> Tuple {
        let mut left = bit - self.bits.start;
        let object = |axis: &Axis| {
            let index = left / axis.stride;
            left %= axis.stride;
            ObjectId::new(axis.kind, index)
        };
        self.axes.iter().map(object).collect()
    }
}

impl Registers {
    #[inline(always)]
    pub fn fact(&self, fact: FactId) -> Option<&Field> {
        match &self.homes[fact.0 as usize] {
            Home::Packed(field) if IS_FULL => Some(field),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn matrix(&self, relation: RelationId) -> Option<&Matrix> {
        self.matrices[relation.0 as usize].as_ref().filter(|_| IS_FULL)
    }

    #[inline(always)]
    pub fn field(&self, slot: &Slot) -> Option<Field> {
        match slot {
            Slot::Fact(fact) => self.fact(*fact).copied(),
            Slot::Tuple(relation, tuple) => self.matrix(*relation)?.field(tuple),
            Slot::Entry(..) | Slot::Sense(..) => None,
        }
    }

    /// Appends the slots that have any of these bits of a word, in the order of their bits.
    pub fn slots_in(&self, word: u8, bits: u64, slots: &mut Vec<Slot>) {
        let facts = self.packed[self.packed.partition_point(|it| it.0 < word)..].iter();
        for &(_, fact) in facts.take_while(|it| it.0 == word) {
            slots
                .extend(self.fact(fact).filter(|it| it.mask & bits != 0).map(|_| Slot::Fact(fact)));
        }
        let first = 64 * u32::from(word);
        for (id, matrix) in (0..).map(RelationId).zip(&self.matrices) {
            if let Some(matrix) = matrix.as_ref().filter(|it| it.bits.contains(&first)) {
                for bit in (0..64).filter(|bit| bits >> bit & 1 == 1) {
                    slots.push(Slot::Tuple(id, matrix.tuple_at(first + bit)));
                }
            }
        }
    }
}
