//! A game's senses are in each agent's memory, so its world only has to answer questions, and say where
//! an agent is and which entities it knows.

use skulk_model::{
    AgentId, Assumption, DefinitionId, MapSense, ObjectId, SenseId, Senses, TypeId, Value,
};

use crate::agent::Known;
use crate::entity::entity_id;
use crate::function::Function;
use crate::map;

/// What a game has told its agents, at some time.
pub(crate) trait Informant {
    fn known(&self, agent: AgentId) -> Option<&Known>;

    fn position(&self, agent: AgentId) -> Value;

    fn me(&self, agent: AgentId) -> Value;

    fn answer(&self, agent: AgentId, function: Function, args: &[Value]) -> Option<Value>;
}

impl Informant for &dyn Informant {
    fn known(&self, agent: AgentId) -> Option<&Known> {
        (**self).known(agent)
    }

    fn position(&self, agent: AgentId) -> Value {
        (**self).position(agent)
    }

    fn me(&self, agent: AgentId) -> Value {
        (**self).me(agent)
    }

    fn answer(&self, agent: AgentId, function: Function, args: &[Value]) -> Option<Value> {
        (**self).answer(agent, function, args)
    }
}

/// An informant, as a brain senses it.
#[derive(Clone)]
pub(crate) struct Sensed<T>(pub T);

impl<T: Informant> Senses for Sensed<T> {
    fn objects(&self, agent: AgentId, kind: TypeId, out: &mut Vec<ObjectId>) {
        out.extend(self.0.known(agent).into_iter().flat_map(|known| known.of(kind)));
    }

    fn revision(&self, agent: AgentId) -> u64 {
        self.0.known(agent).map_or(0, |known| known.revision)
    }

    fn ask(&self, agent: AgentId, function: DefinitionId, args: &[Value]) -> Option<Value> {
        self.0.answer(agent, Function::Declared(function), args)
    }

    fn sense(&self, agent: AgentId, id: SenseId, args: &[Value], plan: &[Assumption]) -> Value {
        if id == MapSense::Position.id() {
            return self.0.position(agent);
        }
        let args = map::as_planned(id, args, self.0.me(agent), plan);
        self.0.answer(agent, Function::OfMap(id), &args).unwrap_or_else(|| map::default_answer(id))
    }

    /// An entity that is gone has been removed from every memory.
    fn exists(&self, _: ObjectId) -> bool {
        true
    }

    fn name(&self, object: ObjectId) -> String {
        entity_id(object).map(|id| format!("#{id}")).unwrap_or_default()
    }
}
