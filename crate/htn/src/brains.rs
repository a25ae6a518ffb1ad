use std::fmt;

use skulk_brains::Brain;
use skulk_model::{Memory, Random};

use crate::agent::{Agent, Agents, Known};
use crate::key::Keys;
use crate::runtime::Runtime;
use crate::{Domain, Error, Map, Operators};

/// The brains of all the agents that think with one [`Domain`], each with its own facts.
///
/// An agent is identified by an id that you choose, such as its entity's. This type is `Send` and
/// `Sync`, and holds no reference to your game, so it can be a resource in an ECS. To think on
/// several threads, give each thread its own.
pub struct Brains {
    pub(crate) agents: Agents,
    pub(crate) keys: Keys,
    pub(crate) runtime: Runtime,
    /// Game time that has passed but is less than a whole tick, in ticks.
    pub(crate) owed: f64,
    seed: u64,
}

impl Brains {
    /// With no agents, at tick 0.
    pub fn new(domain: &Domain) -> Self {
        let mut keys = Keys::default();
        keys.learn(domain);
        Self { agents: Agents::default(), keys, runtime: Runtime::new(domain), owed: 0.0, seed: 1 }
    }

    /// The domain that they think with now.
    pub fn domain(&self) -> &Domain {
        &self.runtime.translator.domain
    }

    /// Seeds the `random` choices of agents that are spawned from now on. At first it is 1.
    ///
    /// An agent makes the same choices as in the playground with a seed of this plus its id.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// The most search steps for one branch or goal, past which it is skipped and reported as
    /// [unfinished](crate::EventKind::Unfinished). At first it is 1,000,000, as in the playground,
    /// which can take longer than a frame.
    pub fn set_search_limit(&mut self, steps: u64) {
        self.runtime.work.limit = skulk_model::Budget::new(steps);
    }

    /// Adds an agent with the brain of the file's line `agent KIND = …`, and the facts' initial
    /// values. It first decides on the next tick. There may be up to 100,000.
    ///
    /// For `agent each T`, the kind is the name of one of the type's objects, which is then `me`. If
    /// `T` is a `sense type`, the kind is `T`, and `me` is the entity that has the agent's id.
    pub fn spawn(&mut self, agent: u64, kind: &str) -> Result<(), Error> {
        let (domain, tick) = (&self.runtime.translator.domain, self.runtime.tick);
        let kind = domain.kind(kind)?;
        let (name, mut memory) = (&domain.0.kinds.keys()[kind], Memory::new(&domain.0.model));
        memory.me = domain.0.me(kind, agent)?;
        let random = Random::new(self.seed.wrapping_add(agent), &format!("brain of {name}"));
        self.agents.add(agent, |index| Agent {
            id: agent,
            index,
            kind,
            brain: Brain::new(domain.0.kinds[kind].brain_kind, random),
            memory,
            known: Known::default(),
            overwritten: Map::default(),
            known_before: None,
            position_before: None,
            shared_before: None,
            answers: None,
            undecided_from: tick,
        })
    }

    /// Aborts what an agent is running, applies its `finally`s, releases its claims, and removes it.
    /// If others know it as an entity, they still do: see [`Brains::forget`].
    pub fn remove(&mut self, agent: u64, operators: &mut dyn Operators) -> Result<(), Error> {
        let mut agent = self.agents.remove(agent)?;
        let domain = self.domain().clone();
        self.runtime.with_context(&mut agent, &domain, operators, Brain::halt);
        Ok(())
    }

    /// Whether there is an agent with this id.
    pub fn contains(&self, agent: u64) -> bool {
        self.agents.find(agent).is_some()
    }

    /// The ids of all agents, in the order that their operators run.
    pub fn agents(&self) -> impl Iterator<Item = u64> {
        self.agents.iter().map(|agent| agent.id)
    }
}

impl fmt::Debug for Brains {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("Brains");
        fields.field("agents", &self.agents.len()).field("tick", &self.runtime.tick);
        fields.finish_non_exhaustive()
    }
}
