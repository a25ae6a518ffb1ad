use std::fmt;
use std::num::NonZeroUsize;

use skulk_brains::{Brain, Crew};
use skulk_model::Shared;

use crate::agent::{Agent, Agents};
use crate::key::Keys;
use crate::recorder::Entry;
use crate::runtime::Runtime;
use crate::translate::Translator;
use crate::{Domain, Error, Operators};

/// The brains of all the agents that think with one [`Domain`], each with its own facts.
///
/// An agent is identified by an id that you choose, such as its entity's. This type is `Send` and
/// `Sync`, and holds no reference to your game, so it can be a resource in an ECS.
pub struct Brains {
    pub(crate) agents: Agents,
    pub(crate) keys: Keys,
    pub(crate) runtime: Runtime,
    /// Game time that has passed but is less than a whole tick, in ticks.
    pub(crate) owed: f64,
    pub(crate) seed: u64,
    /// For each fact and then each relation, whether the game has ever set it. An edit to the initial value of
    /// such a one would have made no difference, which a recording must know.
    pub(crate) fed: Vec<bool>,
}

impl Brains {
    /// With no agents, at tick 0.
    pub fn new(domain: &Domain) -> Self {
        let mut keys = Keys::default();
        keys.learn(domain);
        let runtime = Runtime::new(Translator::new(domain.clone()), Shared::new(&domain.0.model));
        Self { agents: Agents::default(), keys, runtime, owed: 0.0, seed: 1, fed: domain.0.unfed() }
    }

    /// The domain that they think with now.
    pub fn domain(&self) -> &Domain {
        &self.runtime.line.translator.domain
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
        self.note(|| Entry::SearchLimit(steps));
    }

    /// How many threads may decide, the caller's included. At first, and with 0, there is one for each core.
    /// The number changes no result, and your operators are only ever called on your own thread.
    ///
    /// Threads are started for one tick, if over a thousand agents have news on it, the budget is
    /// [`Budget::UNLIMITED`](crate::Budget::UNLIMITED), and the file has no [functions](Domain::functions).
    pub fn set_threads(&mut self, threads: usize) {
        self.runtime.crew = Crew::new(NonZeroUsize::new(threads));
    }

    /// Adds an agent with the brain of the file's line `agent KIND = …`, and the facts' initial
    /// values. It first decides on the next tick. There may be up to 100,000.
    ///
    /// For `agent each T`, the kind is the name of one of the type's objects, which is then `me`. If
    /// `T` is a `sense type`, the kind is `T`, and `me` is the entity that has the agent's id.
    pub fn spawn(&mut self, agent: u64, kind: &str) -> Result<(), Error> {
        self.spawn_kind(agent, self.domain().kind(kind)?)
    }

    pub(crate) fn spawn_kind(&mut self, agent: u64, kind: usize) -> Result<(), Error> {
        let (domain, tick, seed) =
            (&self.runtime.line.translator.domain.0, self.runtime.shared.tick, self.seed);
        let cast = (kind, domain.me(kind, agent)?);
        self.agents.add(agent, |index| Agent::new(agent, index, cast, domain, seed, tick))?;
        self.note(|| Entry::Spawn(agent, kind, seed));
        Ok(())
    }

    /// Aborts what an agent is running, applies its `finally`s, releases its claims, and removes it.
    /// If others know it as an entity, they still do: see [`Brains::forget`].
    pub fn remove(&mut self, agent: u64, operators: &mut dyn Operators) -> Result<(), Error> {
        let mut agent = self.agents.remove(agent)?;
        let domain = self.domain().clone();
        self.runtime.with_context(&mut agent, &domain, operators, Brain::halt);
        self.note(|| Entry::Remove(agent.id));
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
        fields.field("agents", &self.agents.len()).field("tick", &self.runtime.shared.tick);
        fields.finish_non_exhaustive()
    }
}
