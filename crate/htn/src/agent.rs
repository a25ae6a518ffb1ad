//! One agent's state, and the collection of all agents.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use skulk_brains::Brain;
use skulk_model::stored::MOST_COUNTED;
use skulk_model::{AgentId, Memory, ObjectId, Random, Renaming, Shared, Slot, TypeId, Value};
use smallvec::SmallVec;

use crate::domain::Compiled;
use crate::function::Answers;
use crate::sleeper::Sleeper;
use crate::{Call, Error, ErrorKind, Map};

const MAX_AGENTS: usize = 100_000;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Agent {
    pub id: u64,
    /// Its place among the agents, under which it holds claims.
    pub index: AgentId,
    /// An index into the domain's kinds.
    pub kind: usize,
    pub brain: Sleeper,
    pub memory: Memory,
    pub known: Known,
    pub calls: Calls,
    /// What the game has changed since its last decision, each with the value that it had then.
    pub overwritten: Map<Slot, Value>,
    /// The entities that it knew at its last decision, if they have changed since.
    pub known_before: Option<Box<Known>>,
    /// Where it was at its last decision.
    pub position_before: Value,
    /// The shared state of its last decision, in a domain that reads any. A save holds each only once.
    #[serde(skip)]
    pub shared_before: Option<Arc<Shared>>,
    /// Those of the tick of its last decision, if it asked anything.
    pub answers: Option<Arc<Answers>>,
    /// The first tick on which it has not decided.
    pub undecided_from: u32,
}

/// The operators that an agent is running. A ticket is an index.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Calls {
    pub running: SmallVec<[Option<Call>; 1]>,
    /// The ticket of the map's operator that it is running. It has one at a time.
    pub on_map: Option<u32>,
}

/// What one agent knows besides its facts: its entities, and its `position` in a file with a map.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Known {
    /// Those of one type are in the order that the game gave.
    pub objects: Vec<ObjectId>,
    pub revision: u64,
    pub position: Value,
}

impl Known {
    #[inline]
    pub fn of(&self, kind: TypeId) -> impl Iterator<Item = ObjectId> {
        self.objects.iter().copied().filter(move |object| object.kind == kind)
    }
}

impl Agent {
    /// With its facts' initial values. It first decides on `tick`.
    pub fn new(
        id: u64,
        index: AgentId,
        (kind, me): (usize, Value),
        domain: &Compiled,
        seed: u64,
        tick: u32,
    ) -> Self {
        let (name, mut memory) = (&domain.kinds.keys()[kind], Memory::new(&domain.model));
        memory.me = me;
        let random = Random::new(seed.wrapping_add(id), &format!("brain of {name}"));
        Self {
            id,
            index,
            kind,
            brain: Brain::new(domain.kinds[kind].brain_kind, random).into(),
            memory,
            known: Known { objects: Vec::new(), revision: 0, position: Value::None },
            calls: Calls::default(),
            overwritten: Map::default(),
            known_before: None,
            position_before: Value::None,
            shared_before: None,
            answers: None,
            undecided_from: tick,
        }
    }

    /// Changes a value from outside, which is news. Returns whether it differs from the old one.
    pub fn write(&mut self, slot: &Slot, value: Value, domain: &Compiled) -> bool {
        let old = self.memory.get(slot);
        if old != value {
            self.memory.write(slot, value);
            if domain.mentions.has(slot) {
                self.overwritten.entry(slot.clone()).or_insert(old);
            }
        }
        old != value
    }

    /// Takes all but its brain across to an edited file.
    pub fn carry_over(&mut self, (kind, me): (usize, Value), old: &Compiled, new: &Compiled) {
        self.kind = kind;
        self.memory = self.memory.carried_over(&old.model, &new.model);
        self.memory.me = me;
        self.known.objects = renamed(&self.known.objects, &Renaming::new(&old.model, &new.model));
        (self.known_before, self.answers) = (None, None);
        self.overwritten.clear();
    }

    /// The entities that it knows, for the caller to change, which is news too.
    pub fn revise_known(&mut self) -> &mut Vec<ObjectId> {
        self.known_before.get_or_insert_with(|| self.known.clone().into());
        self.known.revision += 1;
        &mut self.known.objects
    }
}

/// Those whose type an edited file still has.
pub(crate) fn renamed(entities: &[ObjectId], renaming: &Renaming) -> Vec<ObjectId> {
    entities.iter().filter_map(|it| renaming.value((*it).into())?.object()).collect()
}

/// Serde sees only the order of their turns. A save lists the agents after that.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Agents {
    /// Contiguous, because a crowd is read in order. An agent never moves to another index.
    #[serde(skip)]
    entries: Vec<Option<Agent>>,
    vacant: Vec<u32>,
    #[serde(skip)]
    by_id: FxHashMap<u64, u32>,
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

    /// How many indexes there are, vacant ones included.
    pub fn places(&self) -> usize {
        self.queue.len()
    }

    /// Seats the agents of a save, in the order of their indexes. `None` if they and the turns disagree.
    pub fn filled(mut self, mut next: impl FnMut() -> Option<Agent>) -> Option<Self> {
        let (places, mut queued) = (self.places(), Vec::from(self.queue.clone()));
        let vacant: BTreeSet<u32> = self.vacant.iter().copied().collect();
        queued.sort_unstable();
        let is_sound = places <= MAX_AGENTS
            && queued.into_iter().eq(0..places as u32)
            && self.served <= places
            && self.rounds < MOST_COUNTED;
        for index in (0..places as u32).take_while(|_| is_sound) {
            let agent = if vacant.contains(&index) {
                None
            } else {
                Some(next().filter(|it| it.index.0 == index)?)
            };
            self.by_id.extend(agent.as_ref().map(|agent| (agent.id, index)));
            self.entries.push(agent);
        }
        (is_sound && self.len() + self.vacant.len() == places && self.iter().count() == self.len())
            .then_some(self)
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
        let index = self.by_id.remove(&id);
        self.vacant.extend(index);
        index
            .and_then(|index| self.entries[index as usize].take())
            .ok_or_else(|| Error::no_agent(id))
    }

    #[inline]
    pub fn find(&self, id: u64) -> Option<&Agent> {
        self.entries[*self.by_id.get(&id)? as usize].as_ref()
    }

    pub fn at(&self, AgentId(index): AgentId) -> Option<&Agent> {
        self.entries.get(index as usize)?.as_ref()
    }

    pub fn at_mut(&mut self, AgentId(index): AgentId) -> Option<&mut Agent> {
        self.entries.get_mut(index as usize)?.as_mut()
    }

    /// Those that are at these indexes, in this order.
    pub fn pick_mut(&mut self, indexes: &[AgentId]) -> Vec<&mut Agent> {
        let mut all: Vec<_> = self.entries.iter_mut().map(Option::as_mut).collect();
        indexes.iter().filter_map(|index| all[index.0 as usize].take()).collect()
    }

    #[inline]
    pub fn get(&self, id: u64) -> Result<&Agent, Error> {
        self.find(id).ok_or_else(|| Error::no_agent(id))
    }

    #[inline]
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
