//! The state that a search started from, kept as what it read and what has been written since.

use serde::{Deserialize, Serialize};

use crate::query_index::QueryIndex;
use crate::situation::Query;
use crate::{
    AgentId, Args, Assumption, DefinitionId, Domain, IS_FULL, ObjectId, PlanningBuffers,
    PlanningState, SenseId, SenseKind, Senses, Situation, Slot, TypeId, Value, footprint,
};

/// An earlier state. It is exact for the agent's own facts, as it is told of every write. A world is too large to copy for each
/// plan, so it keeps only the answers that the search got, and assumes that all others were as they
/// are now.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "StoredPast")]
pub struct Past {
    answers: Vec<(Query, Value)>,
    #[serde(skip)]
    index: QueryIndex,
    /// The known objects of each type that was asked for, with that type.
    objects: Vec<(TypeId, ObjectId)>,
}

#[derive(Deserialize)]
struct StoredPast(Vec<(Query, Value)>, Vec<(TypeId, ObjectId)>);

impl From<StoredPast> for Past {
    fn from(StoredPast(answers, objects): StoredPast) -> Self {
        let mut past = Self { objects, ..Self::default() };
        answers.into_iter().for_each(|(query, value)| past.add(query, value));
        past
    }
}

/// The world of a [`Past`].
pub struct PastWorld<'a> {
    past: &'a Past,
    now: Situation<'a>,
}

impl Past {
    /// Replaces its contents with what the last planning state read, but for registers.
    pub fn refill(&mut self, buffers: &mut PlanningBuffers, domain: &Domain) {
        let buffers = buffers.storage();
        self.index.clear(&self.answers);
        self.answers.clear();
        buffers.fetched().for_each(|(query, value)| self.add(query, value));
        for &(probe, value) in buffers.probed.iter().filter(|_| IS_FULL) {
            self.keep_answer(domain.code().probes.list[probe as usize].query(), value);
        }
        self.objects.clear();
        self.objects.extend(buffers.known_objects());
    }

    /// Records the old value of a slot that has been written, unless it has one already.
    pub fn keep(&mut self, slot: &Slot, old: Value) {
        self.keep_answer(Query::Slot(slot.clone()), old);
    }

    fn keep_answer(&mut self, query: Query, value: Value) {
        if self.get(&query).is_none() {
            self.add(query, value);
        }
    }

    pub fn world<'a>(&'a self, now: Situation<'a>) -> PastWorld<'a> {
        PastWorld { past: self, now }
    }

    /// Puts the facts, the claims and the time back, in a planning state of [`Past::world`].
    pub fn restore(&self, state: &mut PlanningState) {
        for (query, value) in &self.answers {
            match query {
                Query::Slot(Slot::Sense(..)) => {}
                Query::Slot(slot) => state.write(slot.clone(), *value),
                Query::Claimed(_) | Query::Now | Query::Cooling(_) => {
                    state.overrule(query.clone(), *value)
                }
                _ => {}
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.answers.len() * footprint::READ + self.objects.len() * footprint::VALUE
    }

    fn add(&mut self, query: Query, value: Value) {
        self.answers.push((query, value));
        self.index.add(self.answers.len() - 1, &self.answers);
    }

    fn get(&self, query: &Query) -> Option<Value> {
        self.index.find(query, &self.answers).map(|place| self.answers[place].1)
    }
}

impl Senses for PastWorld<'_> {
    fn sense(&self, agent: AgentId, id: SenseId, args: &[Value], assumed: &[Assumption]) -> Value {
        let query = match self.now.domain[id].kind {
            SenseKind::Function { .. } => {
                let assumed = (!assumed.is_empty()).then(|| assumed.into());
                Query::Function(id, Args::from_slice(args), assumed)
            }
            _ => Query::Slot(Slot::Sense(id, args.iter().filter_map(|it| it.object()).collect())),
        };
        self.past.get(&query).unwrap_or_else(|| self.now.world.sense(agent, id, args, assumed))
    }

    fn objects(&self, agent: AgentId, kind: TypeId, out: &mut Vec<ObjectId>) {
        match self.past.get(&Query::Objects(kind)) {
            Some(_) => {
                out.extend(self.past.objects.iter().filter(|it| it.0 == kind).map(|it| it.1))
            }
            None => self.now.world.objects(agent, kind, out),
        }
    }

    fn ask(&self, agent: AgentId, function: DefinitionId, args: &[Value]) -> Option<Value> {
        let mut queries = [Query::Question, Query::StandIn].into_iter();
        let known = queries.find_map(|query| self.past.get(&query(function, args.into())));
        known.or_else(|| self.now.world.ask(agent, function, args))
    }

    fn exists(&self, object: ObjectId) -> bool {
        self.now.world.exists(object)
    }

    fn revision(&self, agent: AgentId) -> u64 {
        self.now.world.revision(agent)
    }

    fn name(&self, object: ObjectId) -> String {
        self.now.world.name(object)
    }
}
