//! Gives each fact and each small relation its place in the registers.

use smallvec::SmallVec;

use crate::registers::{Axis, Coding, Field, Home, MOST_WORDS, Matrix, Registers};
use crate::{Domain, FactId, IS_FULL, Type};

const MOST_WORDS_OF_RELATIONS: usize = 128;
/// A row of a relation must fit in a word.
const MOST_OBJECTS: usize = 64;

impl Registers {
    pub fn lay_out(domain: &Domain) -> Self {
        let (mut this, mut loose) = (Self::default(), 0);
        // The word that narrow fields are sharing, and how many of its bits they have taken.
        let (mut open, mut taken) = (0, 64);
        for (id, fact) in (0..).map(FactId).zip(&domain.facts) {
            let shape = match fact.ty {
                _ if !IS_FULL || fact.shared || !fact.params.is_empty() => None,
                Type::Bool => Some((Coding::Bool, 1)),
                Type::Number => Some((Coding::Number, 64)),
                Type::Text => Some((Coding::Text, 64)),
                Type::Object(kind) if !domain.is_world_type(kind) => {
                    Some((Coding::Object(kind), (domain[kind].objects.len() | 1).ilog2() + 1))
                }
                _ => None,
            };
            let fits =
                |shape: &(Coding, u32)| taken + shape.1 <= 64 || this.initial.len() < MOST_WORDS;
            let Some((coding, width)) = shape.filter(fits) else {
                this.homes.push(Home::Loose(loose));
                loose += 1;
                continue;
            };
            let (word, shift) =
                if taken + width <= 64 { (open, taken) } else { (this.initial.len() as u8, 0) };
            this.initial.extend((shift == 0).then_some(0));
            if width < 64 {
                (open, taken) = (word, shift + width);
            }
            let mask = u64::MAX >> (64 - width) << shift;
            let field = Field { word, shift: shift as u8, mask, coding };
            this.initial[word as usize] |= field.pack(fact.initial);
            this.homes.push(Home::Packed(field));
            this.packed.insert(this.packed.partition_point(|it| it.0 <= word), (word, id));
        }
        let last_word = MOST_WORDS.min(this.initial.len() + MOST_WORDS_OF_RELATIONS);
        for relation in &domain.relations {
            let words = |matrix: &Matrix| matrix.bits.end.div_ceil(64) as usize;
            let mut matrix = IS_FULL
                .then(|| Matrix::of(&relation.params, domain))
                .flatten()
                .filter(|it| !relation.shared && this.initial.len() + words(it) <= last_word);
            if let Some(matrix) = &mut matrix {
                let start = 64 * this.initial.len() as u32;
                this.initial.resize(this.initial.len() + words(matrix), 0);
                matrix.bits = start..start + matrix.bits.end;
                matrix.fill(&relation.initial, &mut this.initial);
            }
            this.matrices.push(matrix);
        }
        this
    }
}

impl Matrix {
    /// `None` unless it is among a few declared objects.
    fn of(params: &[Type], domain: &Domain) -> Option<Self> {
        let (mut axes, mut size) = (SmallVec::new(), 1_u32);
        for param in params.iter().rev() {
            let Type::Object(kind) = *param else { return None };
            let count = domain[kind].objects.len();
            if domain.is_world_type(kind) || !(1..=MOST_OBJECTS).contains(&count) {
                return None;
            }
            // So that no row lies across two words.
            let room = if axes.is_empty() { count.next_power_of_two() } else { count };
            axes.insert(0, Axis { kind, count: count as u32, stride: size });
            size = size.checked_mul(room as u32)?;
        }
        (!axes.is_empty()).then_some(Self { bits: 0..size, axes })
    }
}
