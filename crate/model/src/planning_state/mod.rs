mod cells;
mod prefilter;
mod questions;
mod seek;
mod solids;
mod trail;

use std::ops::Range;
use std::sync::Arc;

use self::cells::Cells;
pub use self::prefilter::Prefilter;
use self::seek::Additions;
pub use self::seek::{FEW_OBJECTS, Unknown};
pub(crate) use self::trail::Place;
use self::trail::Write;
pub use self::trail::{Mark, Saved};
use crate::situation::{Query, digest};
use crate::{
    Args, Assumption, Budget, Domain, FactId, ObjectId, Reads, RelationId, SenseId, SenseKind,
    Situation, Slot, Tuple, TypeId, Value,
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

/// The world state during planning: an agent's state as the plan so far would leave it. Each value
/// is fetched on first use, which also records it as read. Every write can be undone.
pub struct PlanningState<'a> {
    pub(crate) situation: Situation<'a>,
    pub(crate) buffers: &'a mut PlanningBuffers,
    pub budget: Budget,
}

/// A planning state's storage, reused between searches to avoid allocations.
#[derive(Debug, Default)]
pub struct PlanningBuffers {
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
    inner: Option<Box<PlanningBuffers>>,
    /// The last [`PlanningState::surroundings`], with the hash of its state.
    surroundings: Option<(u64, Arc<[Assumption]>)>,
    /// For the run: the agent's own slots that operators' bodies have written, each with its old value.
    pub written_by_bodies: Vec<(Slot, Value)>,
    /// For the acting code: the slots that the last step wrote, each with its old value.
    pub overwritten: Vec<(Slot, Value)>,
    /// Storage for the values that the plan expected in those slots.
    pub foreseen: Vec<(Slot, Value)>,
}

impl PlanningBuffers {
    /// Puts into `reads` everything that the last planning state fetched from the real state.
    pub fn record(&self, now: &Situation, reads: &mut Reads) {
        reads.refill(now, self.fetched());
    }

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
        buffers.clear(situation.domain);
        Self { situation, buffers, budget }
    }

    #[inline]
    pub fn domain(&self) -> &'a Domain {
        self.situation.domain
    }

    #[inline(always)]
    pub fn fact(&mut self, fact: FactId) -> Value {
        *self.fact_in_place(fact)
    }

    /// Returns a reference, so that a caller that needs only part of the value does not copy it
    /// all.
    #[inline(always)]
    pub(crate) fn fact_in_place(&mut self, fact: FactId) -> &Value {
        let PlanningBuffers { facts, touched_facts, .. } = &mut *self.buffers;
        match &mut facts[fact.0 as usize] {
            Some(value) => value,
            place => fetch(fact, &self.situation, place, touched_facts),
        }
    }

    pub fn get(&mut self, slot: Slot) -> Value {
        let place = self.locate(slot);
        self.buffers.value(place)
    }

    pub fn write(&mut self, slot: Slot, value: Value) {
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

    /// Like [`PlanningState::record`], but into a new [`Reads`].
    pub fn reads(&self) -> Reads {
        let mut reads = Reads::default();
        self.record(&mut reads);
        reads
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
        let PlanningBuffers { predicted, cells, .. } = &*self.buffers;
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
        let PlanningBuffers { objects, object_ranges, unordered, cells, .. } = &mut *self.buffers;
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
    pub(crate) fn cell_is_true(&self, cell: usize) -> bool {
        self.buffers.cells.values[cell].is_true()
    }

    #[inline(always)]
    pub(crate) fn tuple_cell(&mut self, relation: RelationId, tuple: &[ObjectId]) -> usize {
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

impl PlanningBuffers {
    fn clear(&mut self, domain: &Domain) {
        for (fact, _) in &self.touched_facts {
            self.facts[fact.0 as usize] = None;
        }
        self.touched_facts.clear();
        if self.facts.len() < domain.facts.len() {
            self.facts.resize(domain.facts.len(), None);
        }
        self.cells.clear(domain);
        self.supposed.clear();
        self.surroundings = None;
        self.predicted.clear();
        self.is_predicted.clear();
        self.trail.clear();
        self.hashes.clear();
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

#[inline(never)]
fn fetch<'a>(
    fact: FactId,
    situation: &Situation,
    place: &'a mut Option<Value>,
    touched: &mut Vec<(FactId, Value)>,
) -> &'a Value {
    let value = situation.fact(fact);
    touched.push((fact, value));
    place.insert(value)
}
