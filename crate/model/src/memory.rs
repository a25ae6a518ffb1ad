mod storing;

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::registers::{Home, Registers};
use crate::{
    Cooldowns, Domain, Entries, FactId, Gather, IS_FULL, Rare, RelationId, Renaming, Slot, Tuples,
    Value, footprint,
};

/// An agent's blackboard: its own copy of the declared facts and relations.
#[derive(Clone, Debug)]
pub struct Memory {
    registers: Arc<Registers>,
    words: Box<[u64]>,
    loose: Box<[Value]>,
    /// Copied on the first write. Those that are packed are in the words as well.
    relations: Box<[Arc<Tuples>]>,
    /// The facts with arguments, in order. They too are copied on the first write.
    tables: Box<[(FactId, Arc<Entries>)]>,
    revision: u64,
    /// The agent's own object, or `none`.
    pub me: Value,
    /// What it has written since it last decided, as far as that is needed to tell what is news.
    pub own_writes: Rare<OwnWrite>,
    /// A planner's. A tree starts its cooldowns as it decides, so it keeps them itself.
    pub cooldowns: Cooldowns,
}

/// One of an agent's own writes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OwnWrite {
    pub slot: Slot,
    pub old: Value,
    pub new: Value,
    /// Whether the new number was worked out from the old one, as by `+=`.
    pub is_relative: bool,
}

impl Memory {
    pub fn new(domain: &Domain) -> Self {
        let registers = domain.code().registers.clone();
        let facts = || (0..).map(FactId).zip(&domain.facts);
        let tables = facts().filter(|it| IS_FULL && !it.1.params.is_empty());
        let loose = facts().filter(|it| registers.fact(it.0).is_none());
        Self {
            words: registers.initial.as_slice().into(),
            loose: loose.map(|it| it.1.initial).collect(),
            relations: domain.relations.iter().map(|relation| relation.initial.clone()).collect(),
            tables: tables.map(|(id, fact)| (id, fact.entries.clone())).collect(),
            registers,
            revision: 0,
            me: Value::None,
            own_writes: Rare::new(),
            cooldowns: Cooldowns::default(),
        }
    }

    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline]
    pub fn fact(&self, fact: FactId) -> Value {
        match &self.registers.homes[fact.0 as usize] {
            _ if !IS_FULL => self.loose[fact.0 as usize],
            Home::Packed(field) => field.unpack(self.words[field.word as usize]),
            Home::Loose(index) => self.loose[*index as usize],
        }
    }

    fn facts(&self) -> impl ExactSizeIterator<Item = Value> {
        (0..self.registers.homes.len() as u32).map(|id| self.fact(FactId(id)))
    }

    /// Returns whether that is a change.
    #[inline(always)]
    pub fn set_fact(&mut self, fact: FactId, value: Value) -> bool {
        let is_change = match &self.registers.homes[fact.0 as usize] {
            Home::Packed(_) if !IS_FULL => false,
            Home::Packed(field) => {
                let word = &mut self.words[field.word as usize];
                let change = (field.pack(value) ^ *word) & field.mask;
                debug_assert_eq!(field.unpack(*word ^ change), value);
                *word ^= change;
                change != 0
            }
            Home::Loose(index) => {
                let old = &mut self.loose[*index as usize];
                *old != value && {
                    *old = value;
                    true
                }
            }
        };
        self.revision += u64::from(is_change);
        is_change
    }

    fn set_tuples(&mut self, relation: RelationId, tuples: Arc<Tuples>) {
        if let Some(matrix) = self.registers.matrix(relation) {
            matrix.fill(&tuples, &mut self.words);
        }
        self.relations[relation.0 as usize] = tuples;
    }

    pub fn tuples(&self, relation: RelationId) -> &Tuples {
        &self.relations[relation.0 as usize]
    }

    /// The values of a fact that has arguments.
    pub fn entries(&self, fact: FactId) -> &Entries {
        &self.tables[self.table_of(fact)].1
    }

    fn table_of(&self, fact: FactId) -> usize {
        self.tables.partition_point(|table| table.0 < fact)
    }

    /// What is stored in a slot, whether or not its objects are still in the world.
    pub fn get(&self, slot: &Slot) -> Value {
        match slot {
            Slot::Fact(fact) => self.fact(*fact),
            Slot::Entry(fact, tuple) => self.entries(*fact).get(tuple),
            Slot::Tuple(relation, tuple) => self.tuples(*relation).contains(tuple).into(),
            Slot::Sense(..) => Value::None,
        }
    }

    /// Every fact without arguments, and every entry and tuple that is stored.
    pub fn slots<'a>(&'a self, domain: &'a Domain) -> impl Iterator<Item = Slot> + 'a {
        let facts = (0..).map(FactId).zip(&domain.facts).filter(|it| it.1.params.is_empty());
        let entries = (self.tables.iter())
            .flat_map(|(id, it)| it.iter().map(|(tuple, _)| Slot::Entry(*id, tuple.clone())));
        let tuples = ((0..).map(RelationId).zip(&self.relations))
            .flat_map(|(id, it)| it.iter().map(move |tuple| Slot::Tuple(id, tuple.clone())));
        facts.map(|it| Slot::Fact(it.0)).chain(entries).chain(tuples)
    }

    /// Changes whenever a value does.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// A world's senses are not kept here, so writing one does nothing.
    #[inline]
    pub fn write(&mut self, slot: &Slot, value: Value) {
        match slot {
            Slot::Fact(fact) => _ = self.set_fact(*fact, value),
            _ => self.write_tuple(slot, value),
        }
    }

    fn write_tuple(&mut self, slot: &Slot, value: Value) {
        match slot {
            Slot::Tuple(id, tuple) if self.tuples(*id).contains(tuple) != value.is_true() => {
                Arc::make_mut(&mut self.relations[id.0 as usize]).toggle(tuple);
                if let Some(field) = self.registers.field(slot) {
                    self.words[field.word as usize] ^= field.mask;
                }
            }
            Slot::Entry(fact, tuple) if IS_FULL && self.get(slot) != value => {
                Arc::make_mut(&mut self.tables[self.table_of(*fact)].1).set(tuple, value);
            }
            _ => return,
        }
        self.revision += 1;
    }

    /// The bytes in its own copies of relations and entries. The checker limits the number of facts.
    pub fn bytes(&self, domain: &Domain) -> usize {
        let own = self
            .relations
            .iter()
            .zip(&domain.relations)
            .filter(|it| !Arc::ptr_eq(it.0, &it.1.initial));
        let tuples = own.map(|(tuples, relation)| tuples.len() * relation.params.len());
        let own = self.tables.iter().filter(|(id, it)| !Arc::ptr_eq(it, &domain[*id].entries));
        let entries =
            own.map(|(id, entries)| entries.iter().len() * (domain[*id].params.len() + 1));
        tuples.chain(entries).sum::<usize>() * footprint::COLUMN + self.cooldowns.bytes()
    }

    /// The memory after an edit. A fact or a relation keeps its value if its name, types and initial
    /// value are unchanged, and it is still shared or still not. That holds for each entry on its own.
    pub fn carried_over(&self, old: &Domain, new: &Domain) -> Self {
        let renaming = Renaming::new(old, new);
        let mut memory = Self::new(new);
        let facts: BTreeMap<_, _> =
            old.facts.iter().map(|fact| &fact.name).zip((0..).map(FactId)).gather();
        for (id, fact) in (0..).map(FactId).zip(&new.facts) {
            let Some(&was) =
                facts.get(&fact.name).filter(|it| renaming.same_fact(&old[**it], fact))
            else {
                continue;
            };
            let mut carry = |from: Slot, to: Slot, began: Value| {
                if renaming.value(began) == Some(memory.get(&to))
                    && let Some(value) = renaming.value(self.get(&from))
                {
                    memory.write(&to, value);
                }
            };
            if fact.params.is_empty() || !IS_FULL {
                carry(Slot::Fact(was), Slot::Fact(id), old[was].initial);
                continue;
            }
            let (began, now) = (&*old[was].entries, self.entries(was));
            let changed = now.iter().chain(began.iter()).take_while(|_| !std::ptr::eq(began, now));
            for (tuple, _) in changed.filter(|(tuple, _)| began.get(tuple) != now.get(tuple)) {
                if let Some(renamed) = renaming.tuple(tuple) {
                    carry(
                        Slot::Entry(was, tuple.clone()),
                        Slot::Entry(id, renamed),
                        began.get(tuple),
                    );
                }
            }
        }
        let relations: BTreeMap<_, _> =
            old.relations.iter().zip(&self.relations).map(|kept| (&kept.0.name, kept)).gather();
        for (id, relation) in (0..).map(RelationId).zip(&new.relations) {
            if let Some((was, tuples)) = relations.get(&relation.name)
                && was.shared == relation.shared
                && renaming.same_types(&was.params, &relation.params)
                && !Arc::ptr_eq(tuples, &was.initial)
                && renaming.tuples(&was.initial) == **relation.initial
            {
                memory.set_tuples(id, Tuples::new(renaming.tuples(tuples)).into());
            }
        }
        memory
    }
}

impl Hash for Memory {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.facts().len().hash(hasher);
        self.facts().for_each(|value| value.hash(hasher));
        self.relations.hash(hasher);
        self.tables.iter().filter(|_| IS_FULL).for_each(|table| table.1.hash(hasher));
    }
}
