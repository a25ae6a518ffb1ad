//! What a variable may still become. A value is an object, or `OPEN` with the id of a set of them.

use super::interner::Interner;
use crate::model::Kind;
use crate::{Map, Problem};

pub(super) const OPEN: u32 = 1 << 31;
/// The value that no object fits.
pub(super) const NOTHING: u32 = OPEN;

pub(super) fn is_open(value: u32) -> bool {
    value >= OPEN
}

#[derive(Clone)]
pub(super) struct Sorts {
    members: Interner,
    bits: Vec<Vec<u64>>,
    of_kind: Map<Kind, u32>,
    meetings: Map<(u32, u32), u32>,
}

impl Default for Sorts {
    fn default() -> Self {
        let (members, bits, of_kind, meetings) = Default::default();
        let mut sorts = Self { members, bits, of_kind, meetings };
        sorts.of(&[]);
        sorts
    }
}

impl Sorts {
    fn of(&mut self, members: &[u32]) -> u32 {
        let (id, is_new) = self.members.intern(members);
        if is_new {
            let mut bits = vec![0; members.last().map_or(0, |last| *last as usize / 64 + 1)];
            members.iter().for_each(|object| bits[*object as usize / 64] |= 1 << (object % 64));
            self.bits.push(bits);
        }
        OPEN | id
    }

    pub fn of_kind(&mut self, problem: &Problem, kind: &Kind) -> u32 {
        self.of_kind.get(kind).copied().unwrap_or_else(|| {
            let sort = self.of(&problem.members(kind));
            self.of_kind.insert(kind.clone(), sort);
            sort
        })
    }

    /// In rising order.
    pub fn members(&self, open: u32) -> &[u32] {
        self.members.get(open - OPEN)
    }

    /// Gives each open value its first member.
    pub fn close(&self, values: &mut [u32]) {
        values.iter_mut().filter(|it| is_open(**it)).for_each(|it| *it = self.members(*it)[0]);
    }

    pub fn admits(&self, value: u32, object: u32) -> bool {
        if !is_open(value) {
            return value == object;
        }
        let word = self.bits[(value - OPEN) as usize].get(object as usize / 64);
        word.is_some_and(|word| word >> (object % 64) & 1 == 1)
    }

    /// What fits both.
    pub fn meet(&mut self, a: u32, b: u32) -> u32 {
        let (low, high) = (a.min(b), a.max(b));
        if low == high {
            return low;
        }
        if !is_open(low) {
            return if self.admits(high, low) { low } else { NOTHING };
        }
        self.meetings.get(&(low, high)).copied().unwrap_or_else(|| {
            let both = self.members(low).iter().copied().filter(|it| self.admits(high, *it));
            let sort = self.of(&both.collect::<Vec<_>>());
            self.meetings.insert((low, high), sort);
            sort
        })
    }

    pub fn bytes(&self) -> usize {
        self.members.bytes()
    }
}
