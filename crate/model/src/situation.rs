use std::cell::Cell;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::probe::Probe;
use crate::{
    AgentId, Args, Assumption, DefinitionId, Domain, FactId, Memory, ObjectId, RelationId, SenseId,
    Senses, Shared, Slot, StableHasher, TICKS_PER_SECOND, Tuples, TypeId, Value,
};

/// All that one agent can read at one moment.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub domain: &'a Domain,
    pub memory: &'a Memory,
    pub shared: &'a Shared,
    pub world: &'a dyn Senses,
    pub agent: AgentId,
}

/// Anything that an answer can depend on.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub(crate) enum Query {
    Slot(Slot),
    Function(SenseId, Args, Option<Arc<[Assumption]>>),
    /// The known objects of one of the world's types. Its value stands for the whole list.
    Objects(TypeId),
    /// All the tuples of a relation. Its value stands for the whole set.
    Relation(RelationId),
    /// Whether another agent holds an object.
    Claimed(ObjectId),
    Now,
    /// Whether a planner's `cooldown` is cooling, by its [key](crate::Cooldowns::key).
    Cooling(u64),
    /// A `sense function` that the game answered.
    Question(DefinitionId, Args),
    /// One that its own expression answered. What that read is recorded too, so it is not evaluated again.
    StandIn(DefinitionId, Args),
}

crate::checked!(Query, |query, domain| match query {
    Query::Function(sense, args, _) => args.len() <= domain[*sense].params.len(),
    Query::Question(id, args) | Query::StandIn(id, args) => args.len() == domain[*id].params.len(),
    _ => true,
});

impl Probe {
    pub(crate) fn query(&self) -> Query {
        match self.is_function {
            true => Query::Function(self.sense, self.args.clone(), None),
            false => Query::Slot(Slot::Sense(
                self.sense,
                self.args.iter().filter_map(|it| it.object()).collect(),
            )),
        }
    }
}

thread_local! {
    /// Storage for a list that is asked for only to see whether it has changed.
    static OBJECTS: Cell<Vec<ObjectId>> = const { Cell::new(Vec::new()) };
}

impl<'a> Situation<'a> {
    /// An object that has left the world reads as `none`, is in no relation, and has no entry.
    #[inline]
    pub fn read(&self, slot: &Slot) -> Value {
        match slot {
            Slot::Fact(fact) => self.fact(*fact),
            Slot::Entry(fact, tuple) => self.entry(*fact, tuple),
            Slot::Tuple(relation, tuple) => Value::Bool(
                self.tuples(*relation).contains(tuple)
                    && !tuple.iter().any(|object| self.is_gone(*object)),
            ),
            Slot::Sense(sense, tuple) => sense_of(*sense, tuple, self.world, self.agent),
        }
    }

    #[inline]
    pub(crate) fn fact(&self, fact: FactId) -> Value {
        self.if_present(self.memory_of(self.domain[fact].shared).fact(fact))
    }

    fn entry(&self, fact: FactId, tuple: &[ObjectId]) -> Value {
        match tuple.iter().any(|object| self.is_gone(*object)) {
            true => self.domain[fact].initial,
            false => {
                self.if_present(self.memory_of(self.domain[fact].shared).entries(fact).get(tuple))
            }
        }
    }

    pub fn tuples(&self, relation: RelationId) -> &'a Tuples {
        self.memory_of(self.domain[relation].shared).tuples(relation)
    }

    /// Where the agent's own slots are kept, or the shared ones.
    #[inline]
    pub fn memory_of(&self, is_shared: bool) -> &'a Memory {
        if is_shared { &self.shared.memory } else { self.memory }
    }

    /// Changes whenever a fact, a relation or a claim does.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.memory.revision() + self.shared.revision()
    }

    #[inline]
    fn if_present(&self, value: Value) -> Value {
        match value {
            Value::Object(object) if self.is_gone(object) => Value::None,
            value => value,
        }
    }

    /// The objects of a type that the agent knows, in order.
    pub fn objects(&self, kind: TypeId) -> Vec<ObjectId> {
        if !self.domain.is_world_type(kind) {
            let declared = 0..self.domain[kind].objects.len() as u32;
            return declared.map(|index| ObjectId::new(kind, index)).collect();
        }
        let mut objects = Vec::new();
        self.world.objects(self.agent, kind, &mut objects);
        objects
    }

    pub(crate) fn answer(&self, query: &Query) -> Value {
        match query {
            Query::Slot(slot) => self.read(slot),
            Query::Function(sense, args, assumed) => {
                self.world.sense(self.agent, *sense, args, assumed.as_deref().unwrap_or_default())
            }
            Query::Relation(relation) => self.tuples(*relation).digest(),
            Query::Claimed(object) => {
                self.shared.claims.holder(*object).is_some_and(|holder| holder != self.agent).into()
            }
            Query::Now => (f64::from(self.shared.tick) / f64::from(TICKS_PER_SECOND)).into(),
            Query::Cooling(key) => {
                let (cooldowns, tick) = (&self.memory.cooldowns, self.shared.tick);
                cooldowns.until(*key, tick).or(cooldowns.full_until(tick)).is_some().into()
            }
            Query::Question(function, args) | Query::StandIn(function, args) => {
                self.world.ask(self.agent, *function, args).into()
            }
            Query::Objects(kind) => {
                let mut objects = OBJECTS.take();
                objects.clear();
                self.world.objects(self.agent, *kind, &mut objects);
                let digest = digest(&objects);
                OBJECTS.set(objects);
                digest
            }
        }
    }

    fn is_gone(&self, object: ObjectId) -> bool {
        self.domain.is_world_type(object.kind) && !self.world.exists(object)
    }
}

#[inline]
fn sense_of(sense: SenseId, tuple: &[ObjectId], world: &dyn Senses, agent: AgentId) -> Value {
    match *tuple {
        [] => world.sense(agent, sense, &[], &[]),
        [only] => world.sense(agent, sense, &[only.into()], &[]),
        _ => world.sense(
            agent,
            sense,
            &tuple.iter().copied().map(Value::Object).collect::<Args>(),
            &[],
        ),
    }
}

/// A number that stands for a list: as much of its hash as a float holds exactly.
pub(crate) fn digest(objects: &[ObjectId]) -> Value {
    Value::Number((StableHasher::of(objects) >> 11) as f64)
}
