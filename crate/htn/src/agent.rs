//! One agent's state, and the collection of all agents.

use std::collections::VecDeque;
use std::sync::Arc;

use skulk_brains::Brain;
use skulk_model::{
    AgentId, Args, DefinitionId, Memory, ObjectId, Point, Random, SenseId, Shared, Slot, TypeId,
    Value,
};

use crate::domain::Compiled;
use crate::{Error, ErrorKind, Map};

const MAX_AGENTS: usize = 100_000;

/// What the game said to each question of one decision. `None` is no answer.
pub(crate) type Answers = Map<(Function, Args), Option<Value>>;

/// What a game can be asked.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Function {
    Declared(DefinitionId),
    OfMap(SenseId),
}

pub(crate) struct Agent {
    pub id: u64,
    /// Its place among the agents, under which it holds claims.
    pub index: AgentId,
    /// An index into the domain's kinds.
    pub kind: usize,
    pub brain: Brain,
    pub memory: Memory,
    pub known: Known,
    /// What the game has changed since its last decision, each with the value that it had then.
    pub overwritten: Map<Slot, Value>,
    /// The entities that it knew at its last decision, if they have changed since.
    pub known_before: Option<Known>,
    /// Where it was at its last decision.
    pub position_before: Option<Point>,
    /// The shared state of its last decision, in a domain that reads any.
    pub shared_before: Option<Arc<Shared>>,
    /// Those of its last decision, if it asked anything.
    pub answers: Option<Box<Answers>>,
    /// The first tick on which it has not decided.
    pub undecided_from: u32,
}

/// What one agent knows besides its facts: its entities, and its `position` in a file with a map.
#[derive(Clone, Default)]
pub(crate) struct Known {
    /// Those of one type are in the order that the game gave.
    pub objects: Vec<ObjectId>,
    pub revision: u64,
    pub position: Option<Point>,
}

impl Known {
    pub fn of(&self, kind: TypeId) -> impl Iterator<Item = ObjectId> {
        self.objects.iter().copied().filter(move |object| object.kind == kind)
    }
}

impl Agent {
    /// Changes a value from outside, which is news.
    pub fn write(&mut self, slot: Slot, value: Value, domain: &Compiled) {
        let old = self.memory.get(&slot);
        if old != value {
            self.memory.write(&slot, value);
            if domain.mentions.has(&slot) {
                self.overwritten.entry(slot).or_insert(old);
            }
        }
    }

    /// The entities that it knows, for the caller to change, which is news too.
    pub fn revise_known(&mut self) -> &mut Vec<ObjectId> {
        self.known_before.get_or_insert_with(|| self.known.clone());
        self.known.revision += 1;
        &mut self.known.objects
    }
}

#[derive(Default)]
pub(crate) struct Agents {
    /// Contiguous, because a crowd is read in order. An agent never moves to another index.
    entries: Vec<Option<Agent>>,
    vacant: Vec<u32>,
    by_id: Map<u64, u32>,
    /// Every index, the one that has waited longest first. A new one joins at the back, so however
    /// agents come and go, each has a turn before any has two more.
    queue: VecDeque<u32>,
    /// How many places at the back of the queue have had their turn in this round.
    served: usize,
    rounds: u64,
}

impl Agents {
    pub fn len(&self) -> usize {
        self.by_id.len()
    }

    pub fn add(&mut self, id: u64, make: impl FnOnce(AgentId) -> Agent) -> Result<(), Error> {
        let refuse = |why| Err(Error::new(ErrorKind::Agent, why));
        if self.by_id.contains_key(&id) {
            return refuse(format!("there is an agent with the id {id} already"));
        } else if self.len() == MAX_AGENTS {
            return refuse("there are 100,000 agents already, which is the limit".into());
        }
        let index = self.vacant.pop().unwrap_or_else(|| {
            let index = self.entries.len() as u32;
            self.entries.push(None);
            self.queue.push_back(index);
            index
        });
        self.by_id.insert(id, index);
        self.entries[index as usize] = Some(make(AgentId(index)));
        Ok(())
    }

    pub fn remove(&mut self, id: u64) -> Result<Agent, Error> {
        let index = self.by_id.swap_remove(&id);
        self.vacant.extend(index);
        index
            .and_then(|index| self.entries[index as usize].take())
            .ok_or_else(|| Error::no_agent(id))
    }

    pub fn find(&self, id: u64) -> Option<&Agent> {
        self.entries[*self.by_id.get(&id)? as usize].as_ref()
    }

    pub fn at(&self, AgentId(index): AgentId) -> Option<&Agent> {
        self.entries[index as usize].as_ref()
    }

    pub fn get(&self, id: u64) -> Result<&Agent, Error> {
        self.find(id).ok_or_else(|| Error::no_agent(id))
    }

    pub fn get_mut(&mut self, id: u64) -> Result<&mut Agent, Error> {
        let index = self.by_id.get(&id);
        index
            .and_then(|index| self.entries[*index as usize].as_mut())
            .ok_or_else(|| Error::no_agent(id))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Agent> {
        self.entries.iter().flatten()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Agent> {
        self.entries.iter_mut().flatten()
    }

    /// Gives each agent at most one turn, until `turn` says that there is no time for another.
    ///
    /// With `shuffles`, each round that spans several ticks has a new order. In a fixed one, a claim
    /// that lasts a whole number of rounds would always come free just before the same agent's turn.
    pub fn take_turns(&mut self, shuffles: bool, mut turn: impl FnMut(&mut Agent) -> bool) {
        let last = (self.queue.iter())
            .position(|index| self.entries[*index as usize].as_mut().is_some_and(|it| !turn(it)));
        let (Some(last), places) = (last, self.queue.len()) else { return };
        self.queue.rotate_left(last + 1);
        self.served += last + 1;
        if self.served >= places {
            (self.served, self.rounds) = (self.served - places, self.rounds + 1);
            if shuffles && last + 1 < places {
                let waiting = &mut self.queue.make_contiguous()[..places - self.served];
                Random::new(self.rounds, "turns").shuffle(waiting);
            }
        }
    }
}
