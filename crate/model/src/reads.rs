mod vigil;

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use self::vigil::Vigil;
use crate::probe::Readings;
use crate::query_index::QueryIndex;
use crate::registers::Within;
use crate::situation::Query;
use crate::stored::with_domain;
use crate::{Domain, IS_FULL, ObjectId, Situation, Slot, Sparing, Value, footprint};

/// A list this short is quicker to read again than to look anything up in.
const FEW: usize = 16;
/// A revision that nothing has, so that the lists are compared again.
const NEVER: u64 = u64::MAX;

/// What a computation read. While that is unchanged, its answer is still valid. The default stands
/// for no answer, and is never valid.
#[derive(Clone, Debug, Default)]
pub struct Reads {
    is_known: bool,
    probes: Readings,
    /// Shared with the copies of a run, and otherwise filled again for each answer. One that has only ever
    /// read probes has none.
    lists: Option<Arc<Lists>>,
    /// The revisions of the memory and of the world at which it last held.
    checked: (u64, u64),
}

/// The reads, grouped by what can change them, so that a quiet tick checks only `volatile`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Lists {
    /// In order.
    words: Vec<Within>,
    stored: Vec<(Query, Value)>,
    steady: Vec<(Query, Value)>,
    volatile: Vec<(Query, Value)>,
    /// An index over `stored`. It is empty until it is needed.
    #[serde(skip)]
    index: QueryIndex,
    /// Whether the expression of a sense function was evaluated. It sees no effect until that is real.
    has_stand_in: bool,
}

impl Reads {
    pub fn is_known(&self) -> bool {
        self.is_known
    }

    /// Marks the answer as unknown, and keeps the storage.
    pub fn forget(&mut self) {
        self.is_known = false;
    }

    /// Frees its lists if they are empty.
    pub fn trim(&mut self) {
        self.lists.take_if(|it| {
            it.words.len() + it.stored.len() + it.steady.len() + it.volatile.len() == 0
        });
    }

    pub fn prefetch(&self) {
        self.lists.as_deref().inspect(|lists| crate::prefetch(*lists));
    }

    pub fn bytes(&self) -> usize {
        self.lists.as_deref().map_or(0, |it| {
            let count = it.stored.len() + it.steady.len() + it.volatile.len();
            footprint::RECORD + it.words.len() * footprint::STEP + count * footprint::READ
        })
    }

    pub(crate) fn refill(
        &mut self,
        now: &Situation,
        probes: Readings,
        words: impl Iterator<Item = Within>,
        mut others: impl Iterator<Item = (Query, Value)>,
    ) {
        let is_large = self.bytes() > footprint::SPARE;
        self.lists.take_if(|lists| is_large || Arc::strong_count(lists) > 1);
        let mut words = words.take_while(|_| IS_FULL).peekable();
        if self.lists.is_some() || words.peek().is_some() || others.size_hint().0 > 0 {
            let lists = Arc::make_mut(self.lists.get_or_insert_default());
            lists.words.clear();
            words.for_each(|word| lists.words.push_sparingly(word));
            lists.group(&mut others, now.domain);
        }
        (self.is_known, self.probes, self.checked) = (true, probes, revisions(now));
    }

    /// Whether everything would read the same now.
    #[inline]
    pub fn hold(&mut self, now: &Situation) -> bool {
        self.is_known && self.still_hold(now)
    }

    fn still_hold(&mut self, now: &Situation) -> bool {
        let revisions = revisions(now);
        let (memory_moved, world_moved) =
            (revisions.0 != self.checked.0, revisions.1 != self.checked.1);
        let same = |list: &[(Query, Value)]| list.iter().all(|(q, value)| now.answer(q) == *value);
        let lists = self.lists.as_deref();
        let hold = lists.is_none_or(|it| !memory_moved || it.words_hold(now))
            && (!IS_FULL
                || now.domain.code().probes.hold(self.probes, world_moved, now.world, now.agent))
            && lists.is_none_or(|it| {
                same(&it.volatile)
                    && (!memory_moved || same(&it.stored))
                    && (!world_moved || same(&it.steady))
            });
        if hold {
            self.checked = revisions;
        }
        hold
    }

    /// Accepts that a slot that was read as `was` now has its current value, as the answer
    /// expected. Returns whether it was read as `was`.
    pub fn come_true(&mut self, now: &Situation, slot: &Slot, was: Value) -> bool {
        let read = (Query::Slot(slot.clone()), now.read(slot));
        // A value that may vanish would belong in another list.
        let is_plain = matches!(slot, Slot::Sense(..)) || !may_vanish(&read, now.domain);
        let is_news = self.is_known && is_plain && was != read.1 && !self.has_stand_in();
        let Some(lists) = self.lists.as_mut().filter(|_| is_news).map(Arc::make_mut) else {
            return false;
        };
        let was_read =
            lists.revise(slot, now, |seen| if seen == was { read.1 } else { seen }) == Some(was);
        if was_read {
            self.checked = (NEVER, NEVER);
        }
        was_read
    }

    /// Updates the reads to the state after the `foreseen` writes, for an answer that is valid
    /// there too. Only the `overwritten` slots of the memory have been written since revision
    /// `before`.
    pub fn follow(
        &mut self,
        now: &Situation,
        before: u64,
        foreseen: &[(Slot, Value)],
        overwritten: &[(Slot, Value)],
    ) {
        if self.has_stand_in() {
            return self.forget();
        }
        let Some(lists) = self.lists.as_mut().filter(|_| self.is_known).map(Arc::make_mut) else {
            return;
        };
        let (mut is_volatile, mut senses_moved) = (false, false);
        for (slot, value) in foreseen {
            if lists.revise(slot, now, |_| *value).is_some() {
                is_volatile |= may_vanish(&(Query::Slot(slot.clone()), *value), now.domain);
                senses_moved |= matches!(slot, Slot::Sense(..));
            }
        }
        // Without this, checking each step of a long plan would cost as much as checking the whole
        // plan.
        let is_in_step = before == self.checked.0
            && lists.words_hold(now)
            && foreseen.iter().chain(overwritten).all(|(slot, _)| {
                match (slot, lists.revise(slot, now, |seen| seen)) {
                    (Slot::Sense(..), _) | (Slot::Fact(_) | Slot::Entry(..), None) => true,
                    (_, Some(seen)) => seen == now.read(slot),
                    (Slot::Tuple(relation, _), None) => {
                        lists.answer(Query::Relation(*relation)).is_none()
                    }
                }
            });
        self.checked = (
            if is_in_step { now.revision() } else { NEVER },
            if senses_moved { NEVER } else { self.checked.1 },
        );
        let of_world = || lists.steady.iter().chain(&lists.volatile);
        // A function was given the predictions, and will now be called without them.
        if senses_moved && of_world().any(|read| matches!(read.0, Query::Function(..))) {
            self.forget();
        } else if is_volatile {
            let seen: Vec<_> = lists.stored.iter().chain(of_world()).cloned().collect();
            lists.group(&mut seen.into_iter(), now.domain);
        }
    }

    fn has_stand_in(&self) -> bool {
        self.lists.as_ref().is_some_and(|lists| lists.has_stand_in)
    }
}

impl Lists {
    /// Replaces all but the words.
    fn group(&mut self, seen: &mut dyn Iterator<Item = (Query, Value)>, domain: &Domain) {
        self.index.clear(&self.stored);
        self.stored.clear();
        self.steady.clear();
        self.volatile.clear();
        self.has_stand_in = false;
        for mut read in seen {
            let list = match &read.0 {
                Query::Slot(Slot::Sense(sense, _)) | Query::Function(sense, ..)
                    if domain[*sense].steady =>
                {
                    &mut self.steady
                }
                Query::Objects(kind)
                    if domain[*kind].sense || domain.vocabulary.types[kind.0 as usize].steady =>
                {
                    &mut self.steady
                }
                Query::Slot(Slot::Sense(..)) | Query::Function(..) | Query::Objects(_) => {
                    &mut self.volatile
                }
                Query::Slot(_) if may_vanish(&read, domain) => &mut self.volatile,
                Query::Slot(_) | Query::Relation(_) | Query::Claimed(_) => &mut self.stored,
                Query::Now | Query::Cooling(_) | Query::Question(..) => &mut self.volatile,
                // It holds for as long as the game gives no answer.
                Query::StandIn(..) => {
                    (self.has_stand_in, read.1) = (true, Value::None);
                    &mut self.volatile
                }
            };
            list.push_sparingly(read);
        }
    }

    #[inline]
    fn words_hold(&self, now: &Situation) -> bool {
        let words = now.memory.words();
        self.words.iter().all(|it| words.get(it.word as usize).is_some_and(|word| it.admits(*word)))
    }

    /// If the value of a slot was read, replaces it, and gives the old one.
    fn revise(
        &mut self,
        slot: &Slot,
        now: &Situation,
        change: impl FnOnce(Value) -> Value,
    ) -> Option<Value> {
        let Some(field) = now.domain.code().registers.field(slot) else {
            let seen = self.answer(Query::Slot(slot.clone()))?;
            return Some(std::mem::replace(seen, change(*seen)));
        };
        let place = self.words.partition_point(|it| it.word < field.word);
        let is_exact = |it: &&mut Within| {
            (it.word, it.mask & field.mask, it.span) == (field.word, field.mask, 0)
        };
        let read = self.words.get_mut(place).filter(is_exact)?;
        let seen = field.unpack(read.low);
        read.low = field.put(change(seen), read.low);
        Some(seen)
    }

    fn answer(&mut self, query: Query) -> Option<&mut Value> {
        let Lists { stored, steady, volatile, index, .. } = self;
        if stored.len() > FEW && index.is_empty() {
            (0..stored.len()).for_each(|place| index.add(place, stored));
        }
        let place = match index.is_empty() {
            true => stored.iter().position(|read| read.0 == query),
            false => index.find(&query, stored),
        };
        let mut others = volatile.iter_mut().chain(steady);
        let read =
            place.map(|place| &mut stored[place]).or_else(|| others.find(|it| it.0 == query));
        read.map(|read| &mut read.1)
    }
}

fn fingerprint() -> Option<u32> {
    with_domain(|domain| Some(domain.code().fingerprint))
}

/// What an unknown answer holds is only storage, and is left out.
impl Serialize for Reads {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        self.is_known
            .then(|| (fingerprint(), self.probes, &self.lists, self.checked))
            .serialize(writer)
    }
}

/// If the domain has been compiled in another way since, the answer must be worked out again.
impl<'de> Deserialize<'de> for Reads {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let known = Option::<(Option<u32>, _, _, _)>::deserialize(reader)?
            .filter(|it| it.0 == fingerprint());
        Ok(known.map_or_else(Self::default, |(_, probes, lists, checked)| Self {
            is_known: true,
            probes,
            lists,
            checked,
        }))
    }
}

/// Whether a value in the memory names one of the world's objects, which may disappear at any time.
/// A game takes an entity that has gone out of every memory itself.
fn may_vanish((query, value): &(Query, Value), domain: &Domain) -> bool {
    let is_of_world =
        |object: &ObjectId| domain.is_world_type(object.kind) && !domain[object.kind].sense;
    match query {
        Query::Slot(Slot::Tuple(_, tuple)) => value.is_true() && tuple.iter().any(is_of_world),
        Query::Slot(Slot::Entry(_, tuple)) => tuple.iter().chain(&value.object()).any(is_of_world),
        _ => value.object().as_ref().is_some_and(is_of_world),
    }
}

#[inline]
fn revisions(now: &Situation) -> (u64, u64) {
    (now.revision(), now.world.revision(now.agent))
}
