//! A run's agents, laid out so that a tick reads little more than their lulls.

use std::ops::{Deref, Index, IndexMut};
use std::sync::Arc;

use skulk_brains::Brain;
use skulk_model::{
    AgentId, Body, IS_FULL, Memory, Random, Rare, RoleId, Slot, Sparing, Status, Value, prefetch,
};
use skulk_worlds::Nap;

use super::failures::Streak;
use super::learners::LearnerState;
use crate::Program;

#[derive(Clone, Debug)]
pub struct Agent {
    pub memory: Memory,
    pub brain: Brain,
    /// If it is a learner.
    pub learning: Option<Box<LearnerState>>,
    /// What inputs, laws and the bodies of operators have changed since it last decided, with the old values.
    pub overwritten: Rare<(Slot, Value)>,
    pub(super) role: RoleId,
    /// Which of the program's minds it has.
    pub(super) mind: RoleId,
    pub(super) is_lead: bool,
    pub(super) streak: Option<Box<Streak>>,
    /// Whether its brain has been halted, and has not run since.
    pub(super) is_halted: bool,
    /// What it held when it was last counted.
    pub(super) bytes: u64,
}

/// By id. To change an agent is to wake it.
#[derive(Clone, Default)]
pub struct Agents {
    /// The copies of a run share an agent until it changes.
    pub(super) list: Vec<Arc<Agent>>,
    pub(super) naps: Vec<Option<Nap>>,
}

impl Agent {
    pub(super) fn new(program: &Program, body: &Body, seed: u64, born: u32) -> Self {
        let (place, name) = (program.place_of_mind(body), &body.name);
        let (mind, random) = (program.mind(place), Random::new(seed, &format!("brain of {name}")));
        let mut memory = Memory::new(&mind.domain);
        memory.me = mind.me;
        Self {
            memory,
            learning: mind
                .learner()
                .map(|learner| LearnerState::new(learner, random.clone(), born)),
            brain: Brain::new(mind.brain_kind, random),
            overwritten: Rare::new(),
            role: body.role,
            mind: place,
            is_lead: program.is_lead(body.role),
            is_halted: false,
            streak: None,
            bytes: 0,
        }
    }
}

/// Ends an agent's nap, if it has one. `status` is as for [`Brain::wake`].
#[inline]
pub(super) fn wake<'a>(
    agent: &'a mut Arc<Agent>,
    nap: &mut Option<Nap>,
    status: Status,
) -> &'a mut Agent {
    let agent = Arc::make_mut(agent);
    if let Some(nap) = nap.take_if(|_| IS_FULL) {
        agent.brain.wake(&nap.lull, status);
    }
    agent
}

pub(super) const LOOK_AHEAD: usize = 3;

/// Prefetches the agents that come after the first of `coming`. It takes three stages, as each needs what the one
/// before has fetched. `agents` start at the id `first`.
#[inline]
pub(super) fn look_ahead(agents: &[Arc<Agent>], first: u32, coming: &[AgentId]) {
    let at = |place: usize| coming.get(place).and_then(|id| agents.get((id.0 - first) as usize));
    at(LOOK_AHEAD).inspect(|pointer| prefetch(*pointer));
    at(2).inspect(|agent| prefetch::<Agent>(agent));
    at(1).inspect(|agent| agent.brain.prefetch());
}

impl Agents {
    pub(super) fn wake(&mut self, index: usize) {
        if self.naps[index].is_some() {
            self.index_mut(index);
        }
    }

    /// Gives an id a new agent. Ids past the last must be seated in order.
    pub(super) fn seat(&mut self, index: usize, agent: Agent) {
        if index < self.list.len() {
            (self.list[index], self.naps[index]) = (agent.into(), None);
        } else {
            self.list.push_gently(agent.into());
            self.naps.push_gently(None);
        }
    }
}

impl FromIterator<Agent> for Agents {
    fn from_iter<T: IntoIterator<Item = Agent>>(agents: T) -> Self {
        let list: Vec<_> = agents.into_iter().map(Arc::new).collect();
        Self { naps: vec![None; list.len()], list }
    }
}

impl Deref for Agents {
    type Target = [Arc<Agent>];

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.list
    }
}

impl Index<usize> for Agents {
    type Output = Agent;

    #[inline]
    fn index(&self, index: usize) -> &Agent {
        &self.list[index]
    }
}

impl IndexMut<usize> for Agents {
    fn index_mut(&mut self, index: usize) -> &mut Agent {
        wake(&mut self.list[index], &mut self.naps[index], Status::Running)
    }
}
