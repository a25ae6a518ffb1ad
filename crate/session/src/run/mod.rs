//! A run: a world and its agents, as plain data that moves one tick at a time.

mod inputs;
mod report;

use std::sync::Arc;

use skulk_brains::{Brain, Hands, Observer, Perception, Unobserved, Workspace};
use skulk_model::{AgentId, Memory, Random, Situation, Slot, Texts, Value};
use skulk_worlds::Stage;

pub use self::report::{Effort, Event, Metric, Report};
use crate::Program;
use crate::naming::Naming;
use crate::program::Mind;

/// A pure function of its program, its seed and the inputs that it is given.
#[derive(Clone)]
pub struct Run {
    pub(crate) program: Program,
    pub(crate) seed: u64,
    pub(crate) tick: u32,
    pub(crate) world: Box<dyn Stage>,
    /// The world as the agents saw it on the last tick.
    pub(crate) world_before: Box<dyn Stage>,
    pub(crate) agents: Vec<Agent>,
    pub(crate) texts: Arc<Texts>,
    /// Whether the agents have decided on this tick.
    decided: bool,
    plans: u32,
    failed_actions: u32,
    wasted_ticks: u64,
    effort: Effort,
    pub(crate) scratch: Scratch,
}

#[derive(Clone, Debug)]
pub(crate) struct Agent {
    pub memory: Memory,
    pub brain: Brain,
    /// What inputs have changed on this tick, with the old values.
    pub overwritten: Vec<(Slot, Value)>,
}

/// What a run works with but does not depend on. A copy of a run starts without it.
#[derive(Default)]
pub(crate) struct Scratch {
    pub work: Workspace,
    raised: Vec<skulk_brains::Event>,
    pub log: Option<report::Log>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Agent {
    fn new(mind: &Mind, name: &str, seed: u64) -> Self {
        let brain = Brain::new(mind.method, Random::new(seed, &format!("brain of {name}")));
        Self { memory: Memory::new(&mind.domain), brain, overwritten: Vec::new() }
    }
}

impl Run {
    pub fn new(program: &Program, seed: u64) -> Self {
        let world = program.create_world(seed);
        let bodies = world.bodies().iter();
        Self {
            agents: bodies
                .map(|body| Agent::new(program.mind(body.role), &body.name, seed))
                .collect(),
            program: program.clone(),
            seed,
            tick: 0,
            world_before: world.clone(),
            world,
            texts: Arc::default(),
            decided: false,
            plans: 0,
            failed_actions: 0,
            wasted_ticks: 0,
            effort: Effort::default(),
            scratch: Scratch::default(),
        }
    }

    /// The tick that is next to run, which is also how many have.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Whether the world has reached an outcome.
    pub fn has_ended(&self) -> bool {
        self.world.outcome().is_some()
    }

    /// Runs every tick before `tick`, unless the run ends sooner.
    pub fn run_until(&mut self, tick: u32) {
        while self.tick < tick && !self.has_ended() {
            self.decide();
            self.act();
        }
    }

    /// The first half of a tick: every agent settles on a plan, while the world stands still.
    pub(crate) fn decide(&mut self) {
        self.decide_with(|run, id| run.decide_for(id, &mut Unobserved));
    }

    /// The same, for a caller that wants to watch: `each` must let the agent decide.
    pub(crate) fn decide_with(&mut self, mut each: impl FnMut(&mut Self, AgentId)) {
        if std::mem::replace(&mut self.decided, true) || self.has_ended() {
            return;
        }
        self.agent_ids().for_each(|id| each(self, id));
    }

    pub(crate) fn decide_for(&mut self, id: AgentId, observer: &mut impl Observer) {
        if !self.thinks(id) {
            return;
        }
        let mind = self.program.mind(self.world.bodies()[id.0 as usize].role);
        let Agent { memory, brain, overwritten } = &mut self.agents[id.0 as usize];
        let perception = Perception {
            tick: self.tick,
            now: Situation { domain: &mind.domain, memory, world: &*self.world, agent: id },
            world_before: &*self.world_before,
            overwritten,
        };
        let Scratch { work, raised, .. } = &mut self.scratch;
        let spent_before = work.spent;
        brain.decide(&mind.root, &perception, work, raised, observer);
        self.count_decision(id, self.scratch.work.spent - spent_before);
        self.collect_events(id);
    }

    /// The second half: every agent runs its step, and the world moves on.
    pub(crate) fn act(&mut self) {
        self.world_before = self.world.clone();
        for id in self.agent_ids() {
            self.agents[id.0 as usize].overwritten.clear();
            self.with_hands(id, if self.thinks(id) { Brain::act } else { Brain::halt });
        }
        let mut happenings = Vec::new();
        self.world.advance(&mut happenings);
        self.log_happenings(happenings);
        // Every start is followed by one ending, also for an agent that has no next tick.
        for id in self.agent_ids() {
            if self.has_ended() || !self.world.is_active(id) {
                self.with_hands(id, Brain::halt);
            }
        }
        self.tick += 1;
        self.decided = false;
    }

    fn with_hands(&mut self, id: AgentId, work: impl FnOnce(&mut Brain, &mut Hands)) {
        let mind = self.program.mind(self.world.bodies()[id.0 as usize].role);
        let Agent { memory, brain, .. } = &mut self.agents[id.0 as usize];
        let mut hands = Hands {
            domain: &mind.domain,
            memory,
            world: &mut *self.world,
            agent: id,
            buffers: &mut self.scratch.work.buffers,
            events: &mut self.scratch.raised,
            spent: &mut self.scratch.work.spent,
        };
        work(brain, &mut hands);
        self.collect_events(id);
    }

    pub(crate) fn thinks(&self, id: AgentId) -> bool {
        self.world.is_active(id) && !self.world.is_steered(id)
    }

    pub(crate) fn agent_ids(&self) -> impl Iterator<Item = AgentId> + use<> {
        (0..self.agents.len() as u32).map(AgentId)
    }

    pub(crate) fn agent(&self, id: AgentId) -> &Agent {
        &self.agents[id.0 as usize]
    }

    pub(crate) fn name_of(&self, id: AgentId) -> &str {
        &self.world.bodies()[id.0 as usize].name
    }

    pub(crate) fn agent_named(&self, name: &str) -> Result<AgentId, String> {
        let names = || self.agent_ids().map(|id| self.name_of(id));
        let found = self.agent_ids().find(|id| self.name_of(*id) == name);
        found.ok_or_else(|| crate::assignment::unknown("agent", name, names()))
    }

    pub(crate) fn mind_of(&self, id: AgentId) -> &Mind {
        self.program.mind(self.world.bodies()[id.0 as usize].role)
    }

    /// Whether a run is about this agent: its role is one that a file must give a brain.
    pub(crate) fn is_lead(&self, id: AgentId) -> bool {
        let role = self.world.bodies()[id.0 as usize].role;
        let spec = self.program.world.vocabulary.roles.get(role.0 as usize);
        spec.is_none_or(|spec| spec.stock.is_none())
    }

    pub(crate) fn first_lead(&self) -> Option<AgentId> {
        self.agent_ids().find(|id| self.is_lead(*id)).or(self.agent_ids().next())
    }

    pub(crate) fn situation(&self, id: AgentId) -> Situation<'_> {
        let (domain, memory) = (&*self.mind_of(id).domain, &self.agent(id).memory);
        Situation { domain, memory, world: &*self.world, agent: id }
    }

    pub(crate) fn perception(&self, id: AgentId) -> Perception<'_> {
        let (now, overwritten) = (self.situation(id), &self.agent(id).overwritten);
        Perception { tick: self.tick, now, world_before: &*self.world_before, overwritten }
    }

    pub(crate) fn naming(&self, id: AgentId) -> Naming<'_> {
        Naming { domain: &self.mind_of(id).domain, world: &*self.world, texts: &self.texts }
    }
}
