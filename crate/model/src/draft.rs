use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;
use indexmap::map::Entry;
use rustc_hash::FxBuildHasher;

use crate::situation::{Query, digest};
use crate::{
    Args, Assumption, Budget, Domain, FactId, ObjectId, Reads, SenseId, SenseKind, Situation, Slot,
    StableHasher, TypeId, Value,
};

/// The work that one question to the world or to a relation counts for.
const LOOKUP_WORK: usize = 4;
/// A world's function may search a map, so its first answer counts for a whole step's work.
const FUNCTION_WORK: usize = 64;

/// An agent's state as a plan would leave it. Values are fetched when first touched, which also
/// records them as read, and every write can be undone.
pub struct Draft<'a> {
    pub(crate) situation: Situation<'a>,
    pub(crate) buffers: &'a mut DraftBuffers,
    pub budget: Budget,
    hash: u64,
}

/// A draft's storage, kept between drafts to spare allocations.
#[derive(Debug, Default)]
pub struct DraftBuffers {
    facts: Vec<Option<Value>>,
    touched_facts: Vec<(FactId, Value)>,
    cells: IndexMap<Query, Cell, FxBuildHasher>,
    /// The cells of senses that have been written at some time.
    predicted: Vec<usize>,
    trail: Vec<(Place, Value)>,
    objects: Vec<ObjectId>,
    /// For each of the world's types, where its known objects are in `objects`.
    object_ranges: Vec<Option<Range<usize>>>,
    /// The variables of the quantifiers being evaluated.
    pub(crate) quantified: Vec<Value>,
}

#[derive(Debug)]
struct Cell {
    real: Value,
    value: Value,
    written: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    Fact(usize),
    Cell(usize),
}

/// A point that a draft can go back to.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    trail: usize,
    hash: u64,
}

/// One value of a state that a draft has put aside.
#[derive(Clone, Copy, Debug)]
pub struct Saved(Place, Value);

impl<'a> Draft<'a> {
    pub fn new(situation: Situation<'a>, buffers: &'a mut DraftBuffers, budget: Budget) -> Self {
        for (fact, _) in buffers.touched_facts.drain(..) {
            buffers.facts[fact.0 as usize] = None;
        }
        buffers.facts.resize(situation.domain.facts.len(), None);
        // Clearing a table takes time in proportion to the most that it ever held.
        if buffers.cells.capacity() > 1024 {
            buffers.cells = IndexMap::default();
        }
        buffers.cells.clear();
        buffers.predicted.clear();
        buffers.trail.clear();
        buffers.objects.clear();
        buffers.object_ranges.clear();
        buffers.object_ranges.resize(situation.domain.types.len(), None);
        Self { situation, buffers, budget, hash: 0 }
    }

    pub fn domain(&self) -> &'a Domain {
        self.situation.domain
    }

    /// Equal for equal states of this draft, however they were reached.
    pub fn state_hash(&self) -> u64 {
        self.hash
    }

    #[inline]
    pub fn fact(&mut self, fact: FactId) -> Value {
        if let Some(value) = self.buffers.facts[fact.0 as usize] {
            return value;
        }
        let value = self.situation.read(&Slot::Fact(fact));
        self.buffers.facts[fact.0 as usize] = Some(value);
        self.buffers.touched_facts.push((fact, value));
        value
    }

    pub fn get(&mut self, slot: Slot) -> Value {
        self.locate(slot).1
    }

    pub fn write(&mut self, slot: Slot, value: Value) {
        let is_sense = matches!(slot, Slot::Sense(..));
        // The old value counts as read: whether this changes the state decides what is a cycle.
        let (place, old) = self.locate(slot);
        if old == value {
            return;
        }
        let key = match place {
            Place::Fact(index) => 2 * index,
            Place::Cell(index) => {
                if is_sense && !std::mem::replace(&mut self.buffers.cells[index].written, true) {
                    self.buffers.predicted.push(index);
                }
                2 * index + 1
            }
        };
        self.hash ^= StableHasher::of(&(key, old)) ^ StableHasher::of(&(key, value));
        self.buffers.trail.push((place, old));
        self.put(place, value);
    }

    pub fn mark(&self) -> Mark {
        Mark { trail: self.buffers.trail.len(), hash: self.hash }
    }

    pub fn undo_to(&mut self, mark: Mark) {
        while self.buffers.trail.len() > mark.trail
            && let Some((place, old)) = self.buffers.trail.pop()
        {
            self.put(place, old);
        }
        self.hash = mark.hash;
    }

    /// Appends all that differs from `base`. Up to `restored`, no value has been written twice.
    pub fn save(&mut self, base: Mark, restored: Mark, out: &mut Vec<Saved>) {
        let (first, DraftBuffers { trail, facts, cells, .. }) = (out.len(), &*self.buffers);
        for (change, (place, _)) in trail.iter().enumerate().skip(base.trail) {
            if change >= restored.trail {
                self.budget.work(out.len() - first);
                if out[first..].iter().any(|saved| saved.0 == *place) {
                    continue;
                }
            }
            let value = match *place {
                Place::Fact(index) => facts[index].unwrap_or(Value::None),
                Place::Cell(index) => cells[index].value,
            };
            out.push(Saved(*place, value));
        }
        // Counted dearly, so that a budget bounds memory too.
        self.budget.work(4 * LOOKUP_WORK * (out.len() - first));
    }

    /// Goes to a state that was saved from `base`, and then had this [`Draft::state_hash`].
    pub fn restore(&mut self, base: Mark, saved: &[Saved], hash: u64) {
        self.undo_to(base);
        self.budget.work(saved.len());
        for &Saved(place, value) in saved {
            let old = match place {
                Place::Fact(index) => self.buffers.facts[index].unwrap_or(Value::None),
                Place::Cell(index) => self.buffers.cells[index].value,
            };
            self.buffers.trail.push((place, old));
            self.put(place, value);
        }
        self.hash = hash;
    }

    /// How many writes have changed a value, and not been undone.
    pub fn change_count(&self) -> usize {
        self.buffers.trail.len()
    }

    /// What one of those writes changed.
    pub fn changed_slot(&self, change: usize) -> Option<Slot> {
        match self.buffers.trail.get(change)?.0 {
            Place::Fact(index) => Some(Slot::Fact(FactId(index as u32))),
            Place::Cell(index) => match self.buffers.cells.get_index(index)?.0 {
                Query::Slot(slot) => Some(slot.clone()),
                _ => None,
            },
        }
    }

    /// How many objects of a type the agent knows.
    pub fn count(&mut self, kind: TypeId) -> usize {
        if self.domain().is_world_type(kind) {
            self.known(kind).len()
        } else {
            self.domain()[kind].objects.len()
        }
    }

    /// One of the objects that [`Draft::count`] counts.
    pub fn object(&mut self, kind: TypeId, index: usize) -> ObjectId {
        if self.domain().is_world_type(kind) {
            let start = self.known(kind).start;
            self.buffers.objects[start + index]
        } else {
            ObjectId::new(kind, index as u32)
        }
    }

    /// Everything that has been fetched from the real state.
    pub fn reads(&self) -> Reads {
        let facts = self.buffers.touched_facts.iter();
        let facts = facts.map(|(fact, value)| (Query::Slot(Slot::Fact(*fact)), *value));
        let cells = self.buffers.cells.iter().map(|(query, cell)| (query.clone(), cell.real));
        Reads::new(&self.situation, facts.chain(cells))
    }

    pub(crate) fn call(&mut self, function: SenseId, args: Args) -> Value {
        let assumed = match self.domain()[function].kind {
            SenseKind::Function { follows } if !follows.is_empty() => self.assumptions(follows),
            _ => None,
        };
        let index = self.cell(Query::Function(function, args, assumed), FUNCTION_WORK);
        self.buffers.cells[index].value
    }

    fn assumptions(&mut self, senses: &[SenseId]) -> Option<Arc<[Assumption]>> {
        let DraftBuffers { predicted, cells, .. } = &*self.buffers;
        self.budget.work(predicted.len());
        let assumed: Vec<Assumption> = (predicted.iter())
            .filter_map(|index| match cells.get_index(*index)? {
                (Query::Slot(Slot::Sense(sense, tuple)), cell)
                    if cell.value != cell.real && senses.contains(sense) =>
                {
                    Some(Assumption { sense: *sense, tuple: tuple.clone(), value: cell.value })
                }
                _ => None,
            })
            .collect();
        (!assumed.is_empty()).then(|| assumed.into())
    }

    fn known(&mut self, kind: TypeId) -> Range<usize> {
        let DraftBuffers { objects, object_ranges, cells, .. } = &mut *self.buffers;
        let range = object_ranges[kind.0 as usize].get_or_insert_with(|| {
            let start = objects.len();
            self.situation.world.objects(self.situation.agent, kind, objects);
            let real = digest(&objects[start..]);
            cells.insert(Query::Objects(kind), Cell { real, value: real, written: false });
            start..objects.len()
        });
        range.clone()
    }

    #[inline]
    fn locate(&mut self, slot: Slot) -> (Place, Value) {
        if let Slot::Fact(fact) = slot {
            return (Place::Fact(fact.0 as usize), self.fact(fact));
        }
        let index = self.cell(Query::Slot(slot), 4 * LOOKUP_WORK);
        (Place::Cell(index), self.buffers.cells[index].value)
    }

    fn cell(&mut self, query: Query, first_work: usize) -> usize {
        match self.buffers.cells.entry(query) {
            Entry::Occupied(entry) => {
                self.budget.work(LOOKUP_WORK);
                entry.index()
            }
            Entry::Vacant(entry) => {
                self.budget.work(first_work);
                let (index, real) = (entry.index(), self.situation.answer(entry.key()));
                entry.insert(Cell { real, value: real, written: false });
                index
            }
        }
    }

    #[inline]
    fn put(&mut self, place: Place, value: Value) {
        match place {
            Place::Fact(index) => self.buffers.facts[index] = Some(value),
            Place::Cell(index) => self.buffers.cells[index].value = value,
        }
    }
}
