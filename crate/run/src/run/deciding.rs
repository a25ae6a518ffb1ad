//! The first half of a tick: every agent chooses a plan, and the world does not change.

use std::sync::Arc;

use skulk_brains::{Event as Raised, Observer, Perception, Unobserved, Workspace};
use skulk_model::{AgentId, FULL, IS_FULL, Shared, Situation, Status};
use skulk_worlds::{Nap, Simulation};

use super::agents::{Agent, wake};
use super::memory_use::weight;
use super::{Run, Scratch};
use crate::Program;

/// Beyond this many agents, memory matters more than the time to allocate it again.
const MANY: usize = 256;

/// All that agents decide on, besides themselves.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub tick: u32,
    pub program: &'a Program,
    pub world: &'a dyn Simulation,
    pub world_before: &'a dyn Simulation,
    pub shared: &'a Shared,
    pub shared_before: &'a Shared,
    pub agents: usize,
    pub is_logged: bool,
}

/// What a decision leaves for the run to count.
#[derive(Clone, Copy)]
pub(super) struct Decision {
    pub steps: u64,
    /// If the agent may have grown: what it held before, and holds now.
    pub bytes: Option<(u64, u64)>,
}

/// Borrows a run's scene, and leaves its agents and its scratch free.
macro_rules! scene {
    ($run:ident) => {
        Scene {
            tick: $run.tick,
            program: &$run.program,
            world: &*$run.world,
            world_before: &*$run.world_before,
            shared: &$run.shared,
            shared_before: &$run.shared_before,
            agents: $run.agents.list.len(),
            is_logged: $run.scratch.log.is_some(),
        }
    };
}
pub(super) use scene;

impl Scene<'_> {
    #[inline(always)]
    fn sleeps_on(&self, id: AgentId, nap: &mut Nap) -> bool {
        self.shared.revision() == self.shared_before.revision()
            && nap.lull.lasts(self.tick, self.program.mind(nap.mind).domain.code(), self.world, id)
    }

    pub fn decide(
        &self,
        (id, agent, nap): (AgentId, &mut Arc<Agent>, &mut Option<Nap>),
        work: &mut Workspace,
        events: &mut Vec<Raised>,
        observer: &mut impl Observer,
    ) -> Decision {
        let (agent, spent) = (wake(agent, nap, Status::Running), work.spent);
        work.skips_plans = !self.is_logged;
        let (mind, Self { tick, world, world_before, shared, shared_before, .. }) =
            (self.program.mind(agent.mind), *self);
        let now =
            Situation { domain: &mind.domain, memory: &agent.memory, shared, world, agent: id };
        let perception =
            Perception { tick, now, world_before, shared_before, overwritten: &agent.overwritten };
        let lull = agent.brain.decide(&mind.root, &perception, work, events, observer);
        // What is overwritten is cleared in its turn to act.
        let lull = lull.filter(|_| agent.overwritten.is_empty());
        *nap = lull.map(|lull| Nap { lull, mind: agent.mind, is_lead: agent.is_lead });
        if nap.is_some() && self.agents > MANY {
            agent.brain.trim();
        }
        agent.is_halted = false;
        let steps = work.spent - spent;
        let bytes = (steps > 0)
            .then(|| weight(agent, mind))
            .map(|it| (std::mem::replace(&mut agent.bytes, it), it));
        Decision { steps, bytes }
    }
}

impl Run {
    pub fn decide(&mut self) {
        match FULL.filter(|_| self.is_a_plain_crowd()) {
            Some(full) => self.decide_as_crowd(full),
            None => self.decide_with(|run, id| run.decide_for(id, &mut Unobserved)),
        }
    }

    /// The same, for a caller that wants to watch: `each` must let the agent decide.
    pub fn decide_with(&mut self, mut each: impl FnMut(&mut Self, AgentId)) {
        if self.begin_deciding() {
            self.agent_ids().for_each(|id| each(self, id));
        }
    }

    pub(super) fn begin_deciding(&mut self) -> bool {
        let is_due = !std::mem::replace(&mut self.decided, true) && !self.has_ended();
        if is_due {
            self.begin_tick();
        }
        is_due
    }

    #[inline]
    pub fn decide_for(&mut self, id: AgentId, observer: &mut impl Observer) {
        if !self.thinks(id) || self.is_cut_off() {
            return;
        }
        if let Some(nap) =
            self.agents.naps[id.0 as usize].as_mut().filter(|_| IS_FULL && !observer.is_listening())
            && scene!(self).sleeps_on(id, nap)
        {
            self.effort.decisions += u64::from(nap.is_lead);
            return;
        }
        self.decide_awake(id, observer);
    }

    #[inline(never)]
    pub(super) fn decide_awake(&mut self, id: AgentId, observer: &mut impl Observer) {
        if let Some(director) = self.director() {
            self.scratch.work.spent += director.decide(self, id, observer);
        } else if self.is_learner(id) {
            self.count_decision(id, 0);
            self.decide_as_learner(id);
        } else {
            let scene = scene!(self);
            let (index, Scratch { work, raised, .. }) = (id.0 as usize, &mut self.scratch);
            let seat = (id, &mut self.agents.list[index], &mut self.agents.naps[index]);
            let decision = scene.decide(seat, work, raised, observer);
            self.count(id, decision);
        }
    }

    pub(super) fn count(&mut self, id: AgentId, Decision { steps, bytes }: Decision) {
        self.count_decision(id, steps);
        self.charge(id, steps);
        if let Some((before, now)) = bytes {
            self.count_bytes(before, now);
        }
        self.collect_events(id);
    }
}
