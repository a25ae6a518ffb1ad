//! Compiled effects.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::operands::{Bit, Number, Operand, Scope};
use crate::registers::{Coding, Field};
use crate::{Change, Effect, IS_FULL, Target};

#[derive(Clone, Debug, Default)]
pub struct Effects(pub(crate) Arc<[Assignment]>);

#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Assignment {
    Put(Put),
    Add(Add),
    Number { word: u8, change: Change, value: Number },
    Field(Field, Operand),
    Relate(Bit, bool),
    Other(Box<Effect>),
}

/// Sets one or more fields of a word to constants.
#[derive(Clone, Copy, Debug)]
pub struct Put {
    pub(crate) word: u8,
    pub(crate) mask: u64,
    pub(crate) bits: u64,
}

/// Adds a constant to a number.
#[derive(Clone, Copy, Debug)]
pub struct Add {
    pub(crate) word: u8,
    pub(crate) amount: f64,
}

impl Assignment {
    /// The words that it may change. `None` if it may change anything else.
    pub fn words(&self) -> Option<RangeInclusive<u8>> {
        match self {
            Self::Put(Put { word, .. })
            | Self::Add(Add { word, .. })
            | Self::Number { word, .. }
            | Self::Field(Field { word, .. }, _) => Some(*word..=*word),
            Self::Relate(Bit { first, objects }, _) => {
                let last = first
                    + objects.iter().map(|(_, axis)| (axis.count - 1) * axis.stride).sum::<u32>();
                Some(Field::of_bit(*first).word..=Field::of_bit(last).word)
            }
            Self::Other(_) => None,
        }
    }
}

impl Effects {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Scope<'_> {
    pub fn effects<'e>(self, effects: impl Iterator<Item = &'e Effect>) -> Effects {
        let mut list = Vec::new();
        for effect in effects {
            let next =
                self.assignment(effect).unwrap_or_else(|| Assignment::Other(effect.clone().into()));
            match (list.last_mut(), next) {
                // Only in rising order, so that an explanation lists the changes as they are written.
                (Some(Assignment::Put(put)), Assignment::Put(next))
                    if IS_FULL
                        && put.word == next.word
                        && put.mask < 1 << next.mask.trailing_zeros() =>
                {
                    (put.mask, put.bits) = (put.mask | next.mask, put.bits | next.bits);
                }
                (_, next) => list.push(next),
            }
        }
        if list.is_empty() { Effects::default() } else { Effects(list.into()) }
    }

    fn assignment(self, Effect { target, change, value, over, .. }: &Effect) -> Option<Assignment> {
        let value = (IS_FULL && over.is_empty()).then(|| self.operand(value))?;
        let field = match target {
            Target::Fact(fact) => *self.registers.fact(*fact)?,
            Target::Tuple(relation, args) => match self.bit(*relation, args)? {
                bit if bit.objects.is_empty() => Field::of_bit(bit.first),
                bit => return Some(Assignment::Relate(bit, value.constant()?.is_true())),
            },
            Target::Entry(..) | Target::Sense(..) => return None,
        };
        let word = field.word;
        Some(match (*change, value.constant()) {
            (Change::Assign, Some(value)) => {
                Assignment::Put(Put { word, mask: field.mask, bits: field.pack(value) })
            }
            (Change::Assign, None) if field.coding != Coding::Number => {
                Assignment::Field(field, value)
            }
            _ if field.coding != Coding::Number => return None,
            (Change::Add, Some(amount)) => Assignment::Add(Add { word, amount: amount.number() }),
            (Change::Subtract, Some(amount)) => {
                Assignment::Add(Add { word, amount: -amount.number() })
            }
            (change, _) => Assignment::Number { word, change, value: value.into_number() },
        })
    }
}
