//! A memory in a saved game. A table that is still the domain's own is left out, and shared again when it is read.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use super::{Memory, OwnWrite};
use crate::stored::{MOST_COUNTED, misfit, with_domain};
use crate::{Cooldowns, Domain, Entries, FactId, RelationId, Tuples, Value};

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    facts: Vec<Value>,
    relations: Vec<(RelationId, Arc<Tuples>)>,
    tables: Vec<(FactId, Arc<Entries>)>,
    revision: u64,
    me: Value,
    own_writes: Cow<'a, [OwnWrite]>,
    cooldowns: Cow<'a, Cooldowns>,
}

impl<'a> Stored<'a> {
    fn of(memory: &'a Memory, domain: &Domain) -> Self {
        let relations = (0..).map(RelationId).zip(&memory.relations);
        let relations = relations.filter(|(id, it)| !Arc::ptr_eq(it, &domain[*id].initial));
        let tables = memory.tables.iter().filter(|(id, it)| !Arc::ptr_eq(it, &domain[*id].entries));
        Self {
            facts: memory.facts().collect(),
            relations: relations.map(|(id, it)| (id, it.clone())).collect(),
            tables: tables.cloned().collect(),
            revision: memory.revision,
            me: memory.me,
            own_writes: Cow::Borrowed(&memory.own_writes),
            cooldowns: Cow::Borrowed(&memory.cooldowns),
        }
    }

    fn fits(&self, domain: &Domain) -> bool {
        let table_fits = |(id, entries): &(FactId, Arc<Entries>)| {
            let fact = &domain[*id];
            !fact.params.is_empty()
                && entries.get(&[]) == fact.initial
                && (entries.iter())
                    .all(|it| domain.takes(&fact.params, it.0) && domain.admits(fact.ty, it.1))
        };
        self.facts.len() == domain.facts.len()
            && self.facts.iter().zip(&domain.facts).all(|(it, fact)| domain.admits(fact.ty, *it))
            && (self.relations.iter())
                .all(|(id, tuples)| tuples.iter().all(|it| domain.takes(&domain[*id].params, it)))
            && self.tables.iter().all(table_fits)
            && self.revision < MOST_COUNTED
    }

    fn into_memory(self, domain: &Domain) -> Memory {
        let mut memory = Memory {
            me: self.me,
            own_writes: self.own_writes[..].into(),
            cooldowns: self.cooldowns.into_owned(),
            ..Memory::new(domain)
        };
        for (id, value) in (0..).map(FactId).zip(self.facts) {
            memory.set_fact(id, value);
        }
        for (id, tuples) in self.relations {
            memory.set_tuples(id, tuples);
        }
        for (id, entries) in self.tables {
            memory.tables[memory.table_of(id)].1 = entries;
        }
        Memory { revision: self.revision, ..memory }
    }
}

impl Serialize for Memory {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        let stored = with_domain(|domain| Some(Stored::of(self, domain)));
        stored.ok_or_else(|| ser::Error::custom("a memory needs its domain"))?.serialize(writer)
    }
}

impl<'de> Deserialize<'de> for Memory {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let stored = Stored::deserialize(reader)?;
        with_domain(|it| stored.fits(it).then(|| stored.into_memory(it))).ok_or_else(misfit)
    }
}
