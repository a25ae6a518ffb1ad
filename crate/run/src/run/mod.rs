//! A run: a world and its agents, as plain data that moves one tick at a time.

mod acting;
mod agents;
mod crowds;
mod deciding;
mod editing;
mod ending;
mod failures;
mod game;
mod inputs;
mod laws;
mod learners;
mod looks;
mod memory_use;
mod metrics;
mod onlooker;
mod report;
mod series;

use std::sync::Arc;

use skulk_brains::{ActContext, Brain, Perception, Workspace};
use skulk_model::{AgentId, IS_FULL, RoleId, Situation, Task, Texts, Value};
use skulk_model::{Point, SenseId, Shared, Type};
use skulk_worlds::Simulation;

pub use self::agents::{Agent, Agents};
pub use self::game::{Director, Findings};
pub use self::learners::observe;
pub(crate) use self::learners::{Experience, Life, Next};

pub use self::report::{Effort, Event, Metric, Report};
pub use self::series::series_line;
use crate::naming::Naming;
use crate::program::Mind;
use crate::{InputKind, Program};

/// More agents than this are a crowd, whose ticks and copies cost enough to be counted.
pub(crate) const CROWD: usize = 64;

/// A pure function of its program, its seed and the inputs that it is given.
#[derive(Clone)]
pub struct Run {
    pub program: Program,
    pub seed: u64,
    pub tick: u32,
    pub world: Box<dyn Simulation>,
    /// The world as the agents saw it on the last tick.
    pub(crate) world_before: Box<dyn Simulation>,
    pub shared: Shared,
    /// What the agents last decided on.
    shared_before: Shared,
    pub agents: Agents,
    pub texts: Arc<Texts>,
    /// Whether the laws have applied on this tick.
    has_begun: bool,
    /// Whether the agents have decided on this tick.
    decided: bool,
    plans: u32,
    failed_actions: u32,
    wasted_ticks: u64,
    effort: Effort,
    /// The sum of the agents' own counts of memory, so code that replaces an agent must subtract its count.
    agents_bytes: u64,
    ending: Option<ending::Ending>,
    held: laws::Held,
    failures: Vec<failures::Failures>,
    /// The first branches to run out of search steps, each with its message.
    overruns: Vec<((RoleId, Task), Arc<str>)>,
    /// If it replays a game.
    director: Option<&'static dyn Director>,
    /// Through a pointer, so that a game's debugger, which takes no input, links no world.
    takes_input: TakesInput,
    pub(crate) scratch: Scratch,
}

type TakesInput = fn(&mut Run, &InputKind) -> Result<(), String>;

/// Working buffers, which do not affect the result. A copy of a run starts without them.
#[derive(Default)]
pub(crate) struct Scratch {
    pub work: Workspace,
    crowd: crowds::Storage,
    /// What the ticks of a crowd have cost, in about the time of a search step.
    upkeep: u64,
    cutoff: Option<u64>,
    /// The search steps of the agents that have each of the program's minds.
    spent_by_mind: Vec<u64>,
    raised: Vec<skulk_brains::Event>,
    pub log: Option<report::Log>,
    pub experience: Option<Box<Experience>>,
    /// A network's inputs, and its layers' outputs.
    inputs: Vec<f32>,
    layers: Vec<f32>,
}

impl Scratch {
    #[inline]
    fn is_cut_off(&self) -> bool {
        self.cutoff.is_some_and(|cutoff| self.work.spent > cutoff)
    }
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Run {
    pub fn new(program: &Program, seed: u64) -> Self {
        let mut run = Self::empty(program, seed, program.create_world(seed), Self::take_input);
        run.agents =
            run.world.bodies().iter().map(|body| Agent::new(program, body, seed, 0)).collect();
        run.open(run.agent_ids(), true);
        run.register_learners();
        run
    }

    fn empty(
        program: &Program,
        seed: u64,
        world: Box<dyn Simulation>,
        takes_input: TakesInput,
    ) -> Self {
        Self {
            agents: Agents::default(),
            program: program.clone(),
            seed,
            tick: 0,
            world_before: world.clone(),
            world,
            shared: Shared::new(&program.domain),
            shared_before: Shared::new(&program.domain),
            texts: Arc::default(),
            decided: false,
            plans: 0,
            failed_actions: 0,
            wasted_ticks: 0,
            effort: Effort::default(),
            agents_bytes: 0,
            ending: None,
            held: Default::default(),
            failures: Vec::new(),
            has_begun: false,
            overruns: Vec::new(),
            director: None,
            takes_input,
            scratch: Scratch::default(),
        }
    }

    /// The tick that is next to run, which is also how many have.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Whether it has reached an outcome.
    pub fn has_ended(&self) -> bool {
        self.outcome().is_some()
    }

    /// Runs every tick before `tick`, unless the run ends sooner.
    pub fn run_until(&mut self, tick: u32) {
        while self.tick < tick && !self.has_ended() {
            self.decide();
            self.act();
        }
    }

    #[inline]
    pub fn is_learner(&self, id: AgentId) -> bool {
        IS_FULL && self.agent(id).learning.is_some()
    }

    #[inline]
    fn is_cut_off(&self) -> bool {
        self.ending.is_some() || self.scratch.is_cut_off()
    }

    /// The search steps that this copy of the run has spent.
    pub fn steps_spent(&self) -> u64 {
        self.scratch.work.spent
    }

    /// The part of that which each brain has spent. The rest is the world's.
    pub fn steps_by_mind(&self) -> impl Iterator<Item = (&Mind, u64)> {
        self.program.minds.iter().zip(self.scratch.spent_by_mind.iter().copied())
    }

    fn charge(&mut self, id: AgentId, steps: u64) {
        if steps > 0 {
            let spent = &mut self.scratch.spent_by_mind;
            spent.resize(self.program.minds.len(), 0);
            spent[self.agents[id.0 as usize].mind.0 as usize] += steps;
        }
    }

    /// Makes agents do nothing once [`Run::steps_spent`] is past this, so that a test can end in
    /// mid-tick.
    pub fn cut_off_at(&mut self, steps: Option<u64>) {
        self.scratch.cutoff = steps;
    }

    /// The total cost of this copy of the run so far, in search steps. Replays use it to limit
    /// their work.
    pub fn work_done(&self) -> u64 {
        self.scratch.work.spent + self.scratch.upkeep
    }

    fn with_context(&mut self, id: AgentId, work: impl FnOnce(&mut Brain, &mut ActContext)) {
        let Agent { memory, brain, mind, .. } = &mut self.agents[id.0 as usize];
        let mind = self.program.mind(*mind);
        let mut context = ActContext {
            domain: &mind.domain,
            memory,
            shared: &mut self.shared,
            world: &mut *self.world,
            agent: id,
            buffers: &mut self.scratch.work.buffers,
            events: &mut self.scratch.raised,
            spent: &mut self.scratch.work.spent,
        };
        let revision = context.memory.revision() + context.shared.revision();
        work(brain, &mut context);
        if memory.revision() + self.shared.revision() != revision {
            self.weigh(id);
        }
        if IS_FULL && !self.scratch.work.buffers.written_by_bodies.is_empty() {
            let written = std::mem::take(&mut self.scratch.work.buffers.written_by_bodies);
            self.note_news(id, written);
        }
        self.collect_events(id);
    }

    #[inline]
    pub fn thinks(&self, id: AgentId) -> bool {
        self.world.thinks(id)
    }

    pub fn agent_ids(&self) -> impl DoubleEndedIterator<Item = AgentId> + use<> {
        (0..self.agents.len() as u32).map(AgentId)
    }

    pub fn agent(&self, id: AgentId) -> &Agent {
        &self.agents[id.0 as usize]
    }

    pub fn name_of(&self, id: AgentId) -> &str {
        &self.world.bodies()[id.0 as usize].name
    }

    pub fn find_agent(&self, name: &str) -> Option<AgentId> {
        let index = self.world.bodies().iter().position(|body| body.name == name)?;
        Some(AgentId(index as u32))
    }

    pub fn agent_named(&self, name: &str) -> Result<AgentId, String> {
        let names = || self.agent_ids().map(|id| self.name_of(id));
        self.find_agent(name).ok_or_else(|| match self.program.world.has_crowds {
            true => format!("there is no agent called `{name}` at this time"),
            false => crate::words::unknown("agent", name, names()),
        })
    }

    pub fn mind_of(&self, id: AgentId) -> &Mind {
        self.program.mind(self.agent(id).mind)
    }

    /// Whether a run is about this agent.
    pub fn is_lead(&self, id: AgentId) -> bool {
        self.agent(id).is_lead
    }

    pub fn first_lead(&self) -> Option<AgentId> {
        self.agent_ids().find(|id| self.is_lead(*id)).or(self.agent_ids().next())
    }

    pub fn situation(&self, id: AgentId) -> Situation<'_> {
        let (domain, memory) = (&*self.mind_of(id).domain, &self.agent(id).memory);
        Situation { domain, memory, shared: &self.shared, world: &*self.world, agent: id }
    }

    /// Where an agent is, in a world that has places.
    pub fn position(&self, id: AgentId) -> Option<Point> {
        let senses = self.program.world.vocabulary.senses;
        let sense = senses.iter().position(|s| s.name == "position" && s.result == Type::Point)?;
        match self.world.sense(id, SenseId(sense as u32), &[], &[]) {
            Value::Point(point, _) => Some(point),
            _ => None,
        }
    }

    pub fn perception(&self, id: AgentId) -> Perception<'_> {
        if let Some(director) = self.director() {
            return director.perception(self, id);
        }
        let (now, overwritten) = (self.situation(id), &self.agent(id).overwritten);
        Perception {
            tick: self.tick,
            now,
            world_before: &*self.world_before,
            shared_before: &self.shared_before,
            overwritten,
        }
    }

    pub fn naming(&self, id: AgentId) -> Naming<'_> {
        Naming { domain: &self.mind_of(id).domain, world: &*self.world, texts: &self.texts }
    }
}
