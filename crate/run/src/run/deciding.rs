//! The first half of a tick: every agent chooses a plan, and the world does not change.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use skulk_brains::{Crew, Event as Raised, Observer, Perception, Unobserved, Workspace};
use skulk_model::{AgentId, IS_FULL, Shared, Situation, Status};
use skulk_worlds::Simulation;

use super::agents::{Agent, Nap, wake};
use super::memory_use::{MOST_BYTES, weight};
use super::{Run, Scratch};
use crate::Program;

/// The agents that a thread takes at a time, and how many such batches are worth starting one for.
const BATCH: usize = 256;
const BATCHES_PER_THREAD: usize = 8;

/// All that agents decide on, besides themselves.
#[derive(Clone, Copy)]
struct Scene<'a> {
    tick: u32,
    program: &'a Program,
    world: &'a dyn Simulation,
    world_before: &'a dyn Simulation,
    shared: &'a Shared,
    shared_before: &'a Shared,
    is_crowded: bool,
}

/// What a decision leaves for the run to count.
#[derive(Clone, Copy)]
struct Decision {
    steps: u64,
    /// If the agent may have grown: what it held before, and holds now.
    bytes: Option<(u64, u64)>,
    events: usize,
}

/// What a thread has done for some agents.
#[derive(Default)]
struct Batch {
    /// The lead agents that slept through the tick.
    sleeping_leads: u64,
    /// Those that were awake. One with no decision is left to the run itself.
    awake: Vec<(AgentId, Option<Decision>)>,
    events: Vec<Raised>,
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
            is_crowded: $run.agents.list.len() > BATCH,
        }
    };
}

impl Scene<'_> {
    #[inline(always)]
    fn sleeps_on(&self, id: AgentId, nap: &mut Nap) -> bool {
        self.shared.revision() == self.shared_before.revision()
            && nap.lull.lasts(self.tick, self.program.mind(nap.mind).domain.code(), self.world, id)
    }

    fn decide(
        &self,
        (id, agent, nap): (AgentId, &mut Arc<Agent>, &mut Option<Nap>),
        work: &mut Workspace,
        events: &mut Vec<Raised>,
        observer: &mut impl Observer,
    ) -> Decision {
        let (agent, spent, raised) = (wake(agent, nap, Status::Running), work.spent, events.len());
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
        if nap.is_some() && self.is_crowded {
            agent.brain.trim();
        }
        agent.is_halted = false;
        let steps = work.spent - spent;
        let bytes = (steps > 0)
            .then(|| weight(agent, mind))
            .map(|it| (std::mem::replace(&mut agent.bytes, it), it));
        Decision { steps, bytes, events: events.len() - raised }
    }

    /// It stops deciding once the agents of all threads hold too much.
    fn decide_batch(
        &self,
        first: usize,
        (agents, naps): (&mut [Arc<Agent>], &mut [Option<Nap>]),
        held: &AtomicU64,
        work: &mut Workspace,
    ) -> Batch {
        let (mut batch, spent) = (Batch::default(), work.spent);
        for (id, (agent, nap)) in (first as u32..).map(AgentId).zip(agents.iter_mut().zip(naps)) {
            if !self.world.thinks(id) {
                continue;
            } else if let Some(nap) = nap.as_mut()
                && self.sleeps_on(id, nap)
            {
                batch.sleeping_leads += u64::from(nap.is_lead);
                continue;
            }
            // A lull that has failed once must not be asked again.
            let is_ours = wake(agent, nap, Status::Running).learning.is_none()
                && held.load(Ordering::Relaxed) <= MOST_BYTES;
            let decision = is_ours
                .then(|| self.decide((id, agent, nap), work, &mut batch.events, &mut Unobserved));
            if let Some((before, now)) = decision.and_then(|it| it.bytes).filter(|it| it.0 < it.1) {
                held.fetch_add(now - before, Ordering::Relaxed);
            }
            batch.awake.push((id, decision));
        }
        work.spent = spent;
        batch
    }
}

impl Run {
    /// Lets a crowd decide on so many threads, or by default on all cores. That changes no result. A copy of
    /// the run has one thread again.
    pub fn use_threads(&mut self, threads: Option<NonZeroUsize>) {
        let crew = Crew::new(threads);
        self.scratch.crew = crew.has_helpers().then_some((crew, Self::decide_together));
    }

    pub fn decide(&mut self) {
        let is_large =
            self.agents.len() >= 2 * BATCH * BATCHES_PER_THREAD && self.scratch.cutoff.is_none();
        match &self.scratch.crew {
            Some((_, together)) if IS_FULL && is_large && !self.is_game() => together(self),
            _ => self.decide_with(|run, id| run.decide_for(id, &mut Unobserved)),
        }
    }

    /// The same, for a caller that wants to watch: `each` must let the agent decide.
    pub fn decide_with(&mut self, mut each: impl FnMut(&mut Self, AgentId)) {
        if self.begin_deciding() {
            self.agent_ids().for_each(|id| each(self, id));
        }
    }

    fn begin_deciding(&mut self) -> bool {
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
    fn decide_awake(&mut self, id: AgentId, observer: &mut impl Observer) {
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

    fn count(&mut self, id: AgentId, Decision { steps, bytes, .. }: Decision) {
        self.count_decision(id, steps);
        self.charge(id, steps);
        if let Some((before, now)) = bytes {
            self.count_bytes(before, now);
        }
        self.collect_events(id);
    }

    /// The threads decide in any order, and the run then counts their decisions in the agents' order.
    fn decide_together(&mut self) {
        if !self.begin_deciding() || self.is_cut_off() {
            return;
        }
        let (held, scene) = (AtomicU64::new(self.bytes_held()), scene!(self));
        let Scratch { crew: Some((crew, _)), work, .. } = &mut self.scratch else { return };
        let jobs =
            self.agents.list.chunks_mut(BATCH).zip(self.agents.naps.chunks_mut(BATCH)).enumerate();
        let decide = |(index, seats), work: &mut Workspace| {
            scene.decide_batch(index * BATCH, seats, &held, work)
        };
        for batch in crew.share((jobs, BATCHES_PER_THREAD), work, decide) {
            self.effort.decisions += batch.sleeping_leads;
            let mut events = batch.events.into_iter();
            for (id, decision) in batch.awake {
                match decision {
                    // One thread would have stopped here, and the run is about to halt them all.
                    _ if self.is_cut_off() => self.uncount(id, decision),
                    None => self.decide_awake(id, &mut Unobserved),
                    Some(decision) => {
                        self.scratch.raised.extend(events.by_ref().take(decision.events));
                        self.scratch.work.spent += decision.steps;
                        self.count(id, decision);
                    }
                }
            }
        }
    }

    fn uncount(&mut self, id: AgentId, decision: Option<Decision>) {
        if let Some((before, _)) = decision.and_then(|it| it.bytes) {
            self.agents[id.0 as usize].bytes = before;
        }
    }
}
