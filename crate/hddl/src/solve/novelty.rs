use super::interner::{Interner, bytes};
use super::rules::Values;
use super::sets::{EMPTY, SetId};
use super::states::{Slots, States};

/// For each loop, every fact that has been true in some iteration. An iteration that adds none is
/// most likely an old state with only irrelevant differences.
#[derive(Default)]
pub(super) struct Novelty {
    loops: Interner,
    /// For each loop, one set for each slot of a state.
    seen: Vec<SetId>,
}

#[derive(PartialEq)]
pub(super) enum Freshness {
    /// No iteration has had these arguments.
    NewCall,
    NewFact,
    Stale,
}

impl Novelty {
    /// Meeting another goal makes a loop a new one.
    pub fn of(&mut self, key: &[u32], state: u32, states: &mut States) -> Freshness {
        let mut key = Values::from_slice(key);
        key.push(states.gain(state) as u32);
        let (slots, (id, is_new)) =
            (Slots::from_slice(states.slots(state)), self.loops.intern(&key));
        self.seen.resize(self.loops.len() as usize * slots.len(), EMPTY);
        let mut freshness = Freshness::Stale;
        for (seen, now) in self.seen[id as usize * slots.len()..].iter_mut().zip(slots) {
            if !states.sets.all_in(now, *seen, true) {
                (*seen, freshness) = (states.sets.union(*seen, now), Freshness::NewFact);
            }
        }
        if is_new { Freshness::NewCall } else { freshness }
    }

    pub fn bytes(&self) -> usize {
        self.loops.bytes() + bytes(&self.seen)
    }
}
