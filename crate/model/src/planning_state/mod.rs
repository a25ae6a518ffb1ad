mod cells;
mod questions;
mod running;
mod seek;
mod solids;
mod trail;

use std::ops::Range;
use std::sync::Arc;

use self::cells::Cells;
use self::seek::Additions;
pub use self::seek::{FEW_OBJECTS, Unknown};
pub(crate) use self::trail::Place;
use self::trail::Write;
pub use self::trail::{Mark, Saved};
use crate::probe::Readings;
use crate::registers::{MOST_WORDS, Within};
use crate::situation::{Query, digest};
use crate::{
    Args, Assumption, Budget, Code, Domain, FactId, IS_FULL, ObjectId, Reads, RelationId, SenseId,
    SenseKind, Situation, Slot, Tuple, TypeId, Value,
};

/// The cost, in units of work, of one look-up in the world or in a relation.
const LOOKUP_WORK: usize = 4;
const FIRST_LOOKUP_WORK: usize = 16;
/// A world's function may search a map, so its first answer counts for a whole step's work.
const FUNCTION_WORK: usize = 64;
/// Beyond this many writes or cells, each one costs extra work, so that a budget also limits
/// memory.
const MANY_WRITES: usize = 1 << 20;
const MANY_CELLS: usize = 1 << 18;

/// The world state during planning: an agent's state as the plan so far would leave it. It starts
/// with a copy of the registers, and fetches any other value on first use. It records what is read, and
/// every write can be undone.
pub struct PlanningState<'a> {
    pub(crate) situation: Situation<'a>,
    pub code: &'a Code,
    pub(crate) buffers: &'a mut Storage,
    pub budget: Budget,
}

/// A planning state's storage, reused between searches to avoid allocations.
#[derive(Debug, Default)]
pub struct PlanningBuffers {
    /// It is large, and most copies of a run never need it.
    storage: Option<Box<Storage>>,
    /// For the run: the agent's own slots that operators' bodies have written, each with its old value.
    pub written_by_bodies: Vec<(Slot, Value)>,
    /// For the acting code: the slots that the last step wrote, each with its old value.
    pub overwritten: Vec<(Slot, Value)>,
    /// Storage for the values that the plan expected in those slots.
    pub foreseen: Vec<(Slot, Value)>,
}

#[derive(Debug, Default)]
pub(crate) struct Storage {
    registers: RegisterFile,
    readings: Readings,
    /// The probes that have been read, each with the value of its sense.
    pub(crate) probed: Vec<(u8, Value)>,
    /// The loose facts, by id.
    facts: Vec<Option<Value>>,
    touched_facts: Vec<(FactId, Value)>,
    cells: Cells,
    /// The cells of senses that have been written at some time, and for each cell whether it has.
    predicted: Vec<usize>,
    is_predicted: Vec<bool>,
    trail: Vec<Write>,
    /// The hash of the state after each write on the trail, as far as they have been computed.
    hashes: Vec<u64>,
    objects: Vec<ObjectId>,
    /// For each of the world's types, where its known objects are in `objects`.
    object_ranges: Vec<Option<Range<usize>>>,
    /// The types among those whose objects are not in the order of their ids.
    unordered: Vec<TypeId>,
    additions: Additions,
    /// The variables of the quantifiers being evaluated.
    pub(crate) quantified: Vec<Value>,
    /// How the real state differs from the situation, for the expressions of sense functions.
    supposed: Vec<(Slot, Value)>,
    /// The storage that those are evaluated in.
    inner: Option<Box<Storage>>,
    /// The last [`PlanningState::surroundings`], with the hash of its state.
    surroundings: Option<(u64, Arc<[Assumption]>)>,
}

/// Any `u8` is an index of it, which spares a check of bounds. Only the memory's words are in use.
#[derive(Debug)]
struct RegisterFile {
    bits: [u64; MOST_WORDS],
    /// Those that have been read or written.
    read: [u64; MOST_WORDS],
}

impl Default for RegisterFile {
    fn default() -> Self {
        Self { bits: [0; MOST_WORDS], read: [0; MOST_WORDS] }
    }
}

impl PlanningBuffers {
    /// Puts into `reads` everything that the last planning state read of the real state.
    pub fn record(&mut self, now: &Situation, reads: &mut Reads) {
        self.storage().record(now, reads);
    }

    #[inline]
    pub(crate) fn storage(&mut self) -> &mut Storage {
        self.storage.get_or_insert_with(Storage::boxed)
    }
}

impl Storage {
    #[cold]
    fn boxed() -> Box<Self> {
        Box::default()
    }

    fn record(&self, now: &Situation, reads: &mut Reads) {
        reads.refill(now, self.readings, self.words_read(now), self.fetched());
    }

    /// What the words of the memory must be like, for all that was read of them to be the same.
    fn words_read<'a>(&'a self, now: &Situation<'a>) -> impl Iterator<Item = Within> {
        let (words, thresholds) = (now.memory.words(), &now.domain.code().thresholds);
        let read =
            self.registers.read[..words.len()].iter().copied().enumerate().filter(|it| it.1 != 0);
        read.map(move |(index, mask)| {
            let (word, bits, thresholds) = (index as u8, words[index], &thresholds[index]);
            if mask == u64::MAX || thresholds.is_empty() {
                return Within { word, mask, low: bits & mask, span: 0 };
            }
            let (below, above) = thresholds.split_at(thresholds.partition_point(|it| *it <= bits));
            let (low, high) =
                (*below.last().unwrap_or(&0), above.first().map_or(u64::MAX, |it| it - 1));
            Within { word, mask: u64::MAX, low, span: high - low }
        })
    }

    /// All that was read, but for registers and probes.
    pub(crate) fn fetched(&self) -> impl Iterator<Item = (Query, Value)> {
        let facts = self.touched_facts.iter();
        let facts = facts.map(|(fact, value)| (Query::Slot(Slot::Fact(*fact)), *value));
        facts.chain(self.cells.fetched.iter().cloned())
    }

    /// The objects of each of the world's types that the last planning state asked for, with that
    /// type.
    pub(crate) fn known_objects(&self) -> impl Iterator<Item = (TypeId, ObjectId)> {
        (0..).map(TypeId).zip(&self.object_ranges).flat_map(|(kind, range)| {
            self.objects[range.clone().unwrap_or_default()].iter().map(move |it| (kind, *it))
        })
    }
}

impl<'a> PlanningState<'a> {
    #[inline]
    pub fn new(situation: Situation<'a>, buffers: &'a mut PlanningBuffers, budget: Budget) -> Self {
        Self::on(situation, buffers.storage(), budget)
    }

    #[inline]
    fn on(situation: Situation<'a>, buffers: &'a mut Storage, budget: Budget) -> Self {
        buffers.start(situation.memory.words());
        Self { situation, code: situation.domain.code(), buffers, budget }
    }

    #[inline]
    pub fn domain(&self) -> &'a Domain {
        self.situation.domain
    }

    #[inline]
    pub fn fact(&mut self, fact: FactId) -> Value {
        match (self.code.registers.fact(fact), self.buffers.facts.get(fact.0 as usize)) {
            (Some(field), _) => self.read_field(field),
            (_, Some(Some(value))) => *value,
            _ => self.fetch_fact(fact),
        }
    }

    #[inline(never)]
    fn fetch_fact(&mut self, fact: FactId) -> Value {
        let (Storage { facts, touched_facts, .. }, value) =
            (&mut *self.buffers, self.situation.fact(fact));
        facts.resize(facts.len().max(fact.0 as usize + 1), None);
        facts[fact.0 as usize] = Some(value);
        touched_facts.push((fact, value));
        value
    }

    pub fn get(&mut self, slot: Slot) -> Value {
        if let Some(field) = self.code.registers.field(&slot) {
            return self.read_field(&field);
        }
        let place = self.locate(slot);
        self.buffers.value(place)
    }

    pub fn write(&mut self, slot: Slot, value: Value) {
        if let Some(field) = self.code.registers.field(&slot) {
            return self.write_field(&field, value);
        }
        let is_sense = matches!(slot, Slot::Sense(..));
        let place = self.locate(slot);
        let old = self.buffers.value(place);
        if let (true, Place::Cell(cell)) = (is_sense && old != value, place) {
            self.buffers.note_prediction(cell as usize);
        }
        self.replace(place, old, value);
    }

    pub fn now(&mut self) -> Value {
        self.answer(Query::Now)
    }

    /// Whether another agent holds an object.
    pub fn is_claimed(&mut self, object: ObjectId) -> bool {
        self.answer(Query::Claimed(object)).is_true()
    }

    /// Whether the node with this [key](crate::Cooldowns::key) may not be planned.
    pub fn is_cooling(&mut self, key: u64) -> bool {
        self.answer(Query::Cooling(key)).is_true()
    }

    /// Time stands still in a plan, so the node then cools for the rest of it.
    pub fn start_cooling(&mut self, key: u64) {
        self.overrule(Query::Cooling(key), true.into());
    }

    pub fn situation(&self) -> Situation<'a> {
        self.situation
    }

    fn answer(&mut self, query: Query) -> Value {
        let cell = self.cell(query, FIRST_LOOKUP_WORK);
        self.buffers.cells.values[cell]
    }

    /// Like a write, for what is not a slot.
    pub(crate) fn overrule(&mut self, query: Query, value: Value) {
        let cell = self.cell(query, FIRST_LOOKUP_WORK);
        self.replace(Place::Cell(cell as u32), self.buffers.cells.values[cell], value);
    }

    /// How many objects of a type the agent knows.
    #[inline]
    pub fn count(&mut self, kind: TypeId) -> usize {
        if self.domain().is_world_type(kind) {
            self.known(kind).len()
        } else {
            self.domain()[kind].objects.len()
        }
    }

    /// One of the objects that [`PlanningState::count`] counts.
    #[inline]
    pub fn object(&mut self, kind: TypeId, index: usize) -> ObjectId {
        if self.domain().is_world_type(kind) {
            let start = self.known(kind).start;
            self.buffers.objects[start + index]
        } else {
            ObjectId::new(kind, index as u32)
        }
    }

    /// Puts into `reads` everything that has been fetched from the real state.
    pub fn record(&self, reads: &mut Reads) {
        self.buffers.record(&self.situation, reads);
    }

    pub(crate) fn call(&mut self, function: SenseId, args: Args) -> Value {
        let assumed = match self.domain()[function].kind {
            _ if self.domain().depends_on_solids(function) => Some(self.surroundings()),
            SenseKind::Function { follows } if !follows.is_empty() => self.assumptions(follows),
            _ => None,
        };
        let cell = self.cell(Query::Function(function, args, assumed), FUNCTION_WORK);
        self.buffers.cells.values[cell]
    }

    fn assumptions(&mut self, senses: &[SenseId]) -> Option<Arc<[Assumption]>> {
        let Storage { predicted, cells, .. } = &*self.buffers;
        self.budget.work(predicted.len());
        let assumed: Vec<Assumption> = (predicted.iter())
            .filter_map(|cell| match (&cells.fetched[*cell], cells.values[*cell]) {
                ((Query::Slot(Slot::Sense(sense, tuple)), real), value)
                    if value != *real && senses.contains(sense) =>
                {
                    Some(Assumption { sense: *sense, tuple: tuple.clone(), value })
                }
                _ => None,
            })
            .collect();
        (!assumed.is_empty()).then(|| assumed.into())
    }

    fn known(&mut self, kind: TypeId) -> Range<usize> {
        let Storage { objects, object_ranges, unordered, cells, .. } = &mut *self.buffers;
        object_ranges.resize(self.situation.domain.types.len(), None);
        let range = object_ranges[kind.0 as usize].get_or_insert_with(|| {
            let start = objects.len();
            self.situation.world.objects(self.situation.agent, kind, objects);
            cells.add(Query::Objects(kind), digest(&objects[start..]), None);
            if objects.len() - start > FEW_OBJECTS && !objects[start..].is_sorted() {
                unordered.push(kind);
            }
            start..objects.len()
        });
        range.clone()
    }

    /// For a slot that no register holds.
    fn locate(&mut self, slot: Slot) -> Place {
        match slot {
            Slot::Fact(fact) => {
                self.fact(fact);
                Place::Fact(fact.0)
            }
            Slot::Tuple(relation, tuple) => Place::Cell(self.tuple_cell(relation, &tuple) as u32),
            Slot::Entry(..) | Slot::Sense(..) => {
                Place::Cell(self.cell(Query::Slot(slot), FIRST_LOOKUP_WORK) as u32)
            }
        }
    }

    #[inline]
    pub(crate) fn has_tuple(&mut self, relation: RelationId, tuple: &[ObjectId]) -> bool {
        if let Some(field) = self.code.registers.matrix(relation).and_then(|it| it.field(tuple)) {
            self.budget.work(LOOKUP_WORK);
            return self.read_field(&field).is_true();
        }
        let cell = self.tuple_cell(relation, tuple);
        self.buffers.cells.values[cell].is_true()
    }

    #[inline]
    fn tuple_cell(&mut self, relation: RelationId, tuple: &[ObjectId]) -> usize {
        let cells = &self.buffers.cells;
        match cells.place(relation, tuple).and_then(|place| cells.at(place)) {
            Some(cell) => {
                self.budget.work(LOOKUP_WORK);
                cell
            }
            None => self.untabled_cell(relation, tuple),
        }
    }

    /// The cell of a tuple that has not been read yet, or has no place in a table.
    #[inline(never)]
    fn untabled_cell(&mut self, relation: RelationId, tuple: &[ObjectId]) -> usize {
        let query = Query::Slot(Slot::Tuple(relation, Tuple::from_slice(tuple)));
        self.buffers.cells.lay_out(relation, self.situation.domain);
        match self.buffers.cells.place(relation, tuple) {
            None => self.cell(query, FIRST_LOOKUP_WORK),
            place => self.fetch_cell(query, place, FIRST_LOOKUP_WORK),
        }
    }

    fn cell(&mut self, query: Query, first_work: usize) -> usize {
        let Some(cell) = self.buffers.cells.find(&query) else {
            return self.fetch_cell(query, None, first_work);
        };
        self.budget.work(LOOKUP_WORK);
        cell
    }

    fn fetch_cell(&mut self, query: Query, place: Option<usize>, work: usize) -> usize {
        self.budget.work(if self.buffers.cells.values.len() > MANY_CELLS {
            FUNCTION_WORK
        } else {
            work
        });
        let real = self.situation.answer(&query);
        self.buffers.cells.add(query, real, place)
    }
}

impl Storage {
    #[inline]
    fn start(&mut self, words: &[u64]) {
        let RegisterFile { bits, read } = &mut self.registers;
        // Most memories are this small, and a call to copy them would cost more than the copy.
        if !IS_FULL || words.len() <= 4 {
            bits[..4].iter_mut().zip(words).for_each(|(bits, word)| *bits = *word);
            read[..4].fill(0);
        } else {
            bits[..words.len()].copy_from_slice(words);
            read[..words.len()].fill(0);
        }
        self.readings = Readings::default();
        self.probed.clear();
        self.trail.clear();
        self.hashes.clear();
        let has_fetched = !(self.touched_facts.is_empty() && self.cells.fetched.is_empty());
        if has_fetched || !self.supposed.is_empty() || self.surroundings.is_some() {
            self.forget_fetched();
        }
    }

    #[inline(never)]
    fn forget_fetched(&mut self) {
        for (fact, _) in self.touched_facts.drain(..) {
            self.facts[fact.0 as usize] = None;
        }
        self.cells.clear();
        self.supposed.clear();
        self.surroundings = None;
        self.predicted.clear();
        self.is_predicted.clear();
        self.objects.clear();
        self.object_ranges.clear();
        self.unordered.clear();
        self.additions.clear();
    }

    fn note_prediction(&mut self, cell: usize) {
        self.is_predicted.resize(self.cells.values.len(), false);
        if !std::mem::replace(&mut self.is_predicted[cell], true) {
            self.predicted.push(cell);
        }
    }
}
