//! How a crowd decides: a batch at a time, and on several threads if there is work enough.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use skulk_brains::{Crew, Decisions, Unobserved, Workspace};
use skulk_model::{AgentId, Code, Full, Status};
use skulk_worlds::Naps;

use super::agents::{Agent, LOOK_AHEAD, look_ahead, wake};
use super::deciding::{Decision, Scene, scene};
use super::memory_use::MOST_BYTES;
use super::{CROWD, Run};

const BATCH: usize = 256;
/// A thread that was asked for is started for so many batches.
const BATCHES_PER_THREAD: usize = 8;
/// Any other needs this load, which takes about a millisecond. With less, it would cost more CPU time than it
/// saves, as its agents must be fetched to another core to act.
const LOAD_PER_THREAD: u64 = 100_000;
/// A sleeping agent is a load of 1.
const LOAD_OF_DECISION: u64 = 50;
const LOAD_OF_STEP: u64 = 2;

#[derive(Default)]
pub(super) struct Storage {
    threads: Option<Threads>,
    /// Between the halves of a tick: those that decided and are still awake, in order.
    pub busy: Vec<AgentId>,
    /// That of the last tick.
    load: u64,
}

struct Threads {
    crew: Crew,
    is_asked_for: bool,
    /// Through a pointer, so that a program with one thread links none of that code.
    decide: fn(&mut Run, &[&Code], usize, Full),
}

/// With no decision, an agent is left to the run itself.
type Batch = Decisions<(AgentId, Option<Decision>)>;

impl Run {
    /// Lets a crowd decide on so many threads, or by default on as many cores as it can keep busy. That changes
    /// no result. A copy of the run has one thread again.
    pub fn use_threads(&mut self, threads: Option<NonZeroUsize>) {
        let (crew, is_asked_for) = (Crew::new(threads), threads.is_some());
        self.scratch.crowd.threads = (crew.has_helpers()).then_some(Threads {
            crew,
            is_asked_for,
            decide: Self::decide_together,
        });
    }

    /// Whether its agents can all be asked if they sleep on, before any of them decides.
    pub(super) fn is_a_plain_crowd(&self) -> bool {
        self.agents.len() > CROWD && self.scratch.cutoff.is_none() && !self.is_game()
    }

    pub(super) fn decide_as_crowd(&mut self, full: Full) {
        if !self.begin_deciding() || self.is_cut_off() {
            return;
        } else if self.shared.revision() != self.shared_before.revision() {
            (0..self.agents.len()).for_each(|index| self.agents.wake(index));
        }
        self.scratch.crowd.busy.clear();
        let (minds, spent) = (self.program.minds.clone(), self.steps_spent());
        let codes: Vec<&Code> = minds.iter().map(|mind| mind.domain.code()).collect();
        let (batches, Storage { threads, load, .. }) =
            (self.agents.len().div_ceil(BATCH), &self.scratch.crowd);
        let wanted = match threads.as_ref().is_some_and(|it| it.is_asked_for) {
            true => batches / BATCHES_PER_THREAD,
            false => batches.min((load / LOAD_PER_THREAD) as usize),
        };
        match threads.as_ref().filter(|_| wanted > 1) {
            Some(threads) => (threads.decide)(self, &codes, wanted, full),
            None => self.decide_alone(&codes, full),
        }
        let (steps, Storage { busy, load, .. }) =
            (self.steps_spent() - spent, &mut self.scratch.crowd);
        *load =
            self.agents.len() as u64 + busy.len() as u64 * LOAD_OF_DECISION + steps * LOAD_OF_STEP;
        busy.retain(|id| self.agents.naps[id.0 as usize].is_none());
    }

    fn decide_alone(&mut self, codes: &[&Code], full: Full) {
        let (mut awake, mut done) = (std::mem::take(&mut self.scratch.crowd.busy), 0);
        let agents = self.agents.len();
        for first in (0..agents).step_by(BATCH) {
            let end = agents.min(first + BATCH);
            let naps = Naps { first: first as u32, naps: &mut self.agents.naps[first..end] };
            self.effort.decisions += self.world.sleep(naps, (self.tick, codes), &mut awake, full);
            // The last few wait for the next batch, so that there are always some to prefetch.
            while done + if end < agents { LOOK_AHEAD } else { 0 } < awake.len() {
                look_ahead(&self.agents, 0, &awake[done..]);
                if !self.is_cut_off() {
                    self.decide_awake(awake[done], &mut Unobserved);
                }
                done += 1;
            }
        }
        self.scratch.crowd.busy = awake;
    }

    /// The threads decide in any order, and the run then counts their decisions in the agents' order.
    fn decide_together(&mut self, codes: &[&Code], threads: usize, full: Full) {
        let (held, scene) = (AtomicU64::new(self.bytes_held()), scene!(self));
        let Some(Threads { crew, .. }) = &mut self.scratch.crowd.threads else { return };
        let jobs =
            self.agents.list.chunks_mut(BATCH).zip(self.agents.naps.chunks_mut(BATCH)).enumerate();
        let decide = |(index, (agents, naps)), work: &mut Workspace| {
            let (first, mut awake) = ((index * BATCH) as u32, Vec::new());
            let naps: &mut [_] = naps;
            let leads =
                scene.world.sleep(Naps { first, naps }, (scene.tick, codes), &mut awake, full);
            (leads, scene.decide_batch(&awake, (agents, Naps { first, naps }), &held, work))
        };
        for (leads, batch) in crew.share((jobs, threads), &mut self.scratch.work, decide) {
            self.effort.decisions += leads;
            batch.for_each(|(id, decision), events| {
                self.scratch.crowd.busy.push(id);
                match decision {
                    // One thread would have stopped here, and the run is about to halt them all.
                    _ if self.is_cut_off() => self.uncount(id, decision),
                    None => self.decide_awake(id, &mut Unobserved),
                    Some(decision) => {
                        self.scratch.raised.extend(events);
                        self.scratch.work.spent += decision.steps;
                        self.count(id, decision);
                    }
                }
            });
        }
    }

    fn uncount(&mut self, id: AgentId, decision: Option<Decision>) {
        if let Some((before, _)) = decision.and_then(|it| it.bytes) {
            self.agents[id.0 as usize].bytes = before;
        }
    }
}

impl Scene<'_> {
    /// It stops deciding once the agents of all threads hold too much.
    fn decide_batch(
        &self,
        awake: &[AgentId],
        (agents, Naps { first, naps }): (&mut [Arc<Agent>], Naps),
        held: &AtomicU64,
        work: &mut Workspace,
    ) -> Batch {
        let (mut batch, spent) = (Batch::default(), work.spent);
        for (place, &id) in awake.iter().enumerate() {
            look_ahead(agents, first, &awake[place..]);
            let index = (id.0 - first) as usize;
            let (agent, nap) = (&mut agents[index], &mut naps[index]);
            let is_ours = wake(agent, nap, Status::Running).learning.is_none()
                && held.load(Ordering::Relaxed) <= MOST_BYTES;
            let decision = is_ours
                .then(|| self.decide((id, agent, nap), work, &mut batch.events, &mut Unobserved));
            if let Some((before, now)) = decision.and_then(|it| it.bytes).filter(|it| it.0 < it.1) {
                held.fetch_add(now - before, Ordering::Relaxed);
            }
            batch.push((id, decision));
        }
        work.spent = spent;
        batch
    }
}
