//! The second half of a tick: every agent runs its step, and the world moves on.

use skulk_brains::Brain;
use skulk_model::{AgentId, Budget, FULL, IS_FULL, PlanningState, prefetch};
use skulk_worlds::Naps;

use super::agents::{Agent, look_ahead, wake};
use super::{CROWD, Run};
use crate::program::Mind;

impl Run {
    pub fn act(&mut self) {
        match self.director() {
            Some(director) => director.act(self),
            None => self.take_turns(),
        }
        self.scratch.upkeep += 8 * self.agents.len().saturating_sub(CROWD) as u64;
        self.tick += 1;
        self.shared.tick = self.tick;
        (self.has_begun, self.decided) = (false, false);
    }

    fn take_turns(&mut self) {
        // Copying the world is a large part of a tick, so it is left out for plain trees and for learners.
        let is_planner = |mind: &Mind| !mind.brain_kind.is_reactive() && mind.learner().is_none();
        let uses = self.program.domain.uses();
        if uses.admission()
            || uses.reactive_sequences
            || uses.scenario
            || uses.sense_functions
            || self.program.minds.iter().any(is_planner)
        {
            self.world_before = self.world.clone();
        }
        self.shared_before.catch_up(&self.shared);
        if uses.shared {
            let bids = if uses.claims { self.bids() } else { Vec::new() };
            self.shared.begin_turns(bids);
        }
        let (mut next, mut done) = (0, 0);
        while let Some((id, thinks)) = self.next_to_act(next) {
            let busy = &self.scratch.crowd.busy[done..];
            if IS_FULL && busy.first() == Some(&id) {
                look_ahead(&self.agents, 0, busy);
                done += 1;
            }
            self.take_turn(id, thinks);
            next = id.0 + 1;
        }
        self.scratch.crowd.busy.clear();
        let mut happenings = Vec::new();
        self.world.advance(&mut happenings);
        self.add_new_agents();
        self.log_happenings(happenings);
        if uses.scenario {
            // An outcome is about the state that the next tick would start from.
            self.shared.tick += 1;
            self.with_budget(Self::judge);
            self.shared.tick -= 1;
        }
        // Every start is followed by one ending, also for an agent that has no next tick.
        let (has_ended, mut ids) =
            (self.has_ended() || self.ending.is_some(), 0..self.agents.len() as u32);
        while let Some(id) = match has_ended {
            true => ids.next().map(AgentId),
            false => self.world.first_inactive(ids.clone()),
        } {
            self.halt(id);
            ids.start = id.0 + 1;
        }
    }

    /// The first agent from this id on whose brain must act. Those before it have coasted through their turns.
    #[inline]
    fn next_to_act(&mut self, first: u32) -> Option<(AgentId, bool)> {
        let naps = self.agents.naps.get_mut(first as usize..).filter(|it| !it.is_empty())?;
        let is_cut_off = self.scratch.is_cut_off() || self.ending.is_some();
        let (id, status) = match FULL.filter(|_| !self.shared.has_moved() && !is_cut_off) {
            Some(full) => self.world.coast(Naps { first, naps }, full)?,
            None => (AgentId(first), None),
        };
        if let Some(status) = status.filter(|_| IS_FULL) {
            let index = id.0 as usize;
            prefetch::<Agent>(&self.agents.list[index]);
            wake(&mut self.agents.list[index], &mut self.agents.naps[index], status)
                .brain
                .prefetch();
        }
        // The step may have taken the agent out of the world, and must still end.
        Some((id, status.is_some() || self.thinks(id)))
    }

    #[inline(never)]
    pub(super) fn take_turn(&mut self, id: AgentId, thinks: bool) {
        if !self.agent(id).overwritten.is_empty() {
            self.agents[id.0 as usize].overwritten.clear();
        }
        let spent_before = self.steps_spent();
        match thinks {
            true if self.is_cut_off() => {}
            true if self.is_learner(id) => self.act_as_learner(id),
            true => self.with_context(id, Brain::act),
            false => self.halt(id),
        }
        self.charge(id, self.steps_spent() - spent_before);
    }

    /// The claims that the agents' steps are about to take.
    fn bids(&mut self) -> Vec<skulk_model::Bid> {
        let (mut bids, mut buffers, mut spent) =
            (Vec::new(), std::mem::take(&mut self.scratch.work.buffers), 0);
        for id in self.agent_ids() {
            // A step that is running has its claims.
            if !self.thinks(id) || self.agents.naps[id.0 as usize].is_some() {
                continue;
            }
            let mut state = PlanningState::new(self.situation(id), &mut buffers, Budget::default());
            self.agent(id).brain.bid(&mut state, &mut bids);
            let steps = state.budget.spent_since(&Budget::default());
            self.charge(id, steps);
            spent += steps;
        }
        self.scratch.work.buffers = buffers;
        self.scratch.work.spent += spent;
        bids
    }

    /// Gives each new agent a brain, replacing that of any earlier agent with its id.
    pub(super) fn add_new_agents(&mut self) {
        for id in self.world.arrivals() {
            let body = &self.world.bodies()[id.0 as usize];
            let agent = Agent::new(&self.program, body, self.seed, self.tick + 1);
            if self.program.domain.uses().scenario {
                self.held.forget(*id);
            }
            self.agents_bytes -= self.agents.get(id.0 as usize).map_or(0, |old| old.bytes);
            self.agents.seat(id.0 as usize, agent);
        }
    }

    pub(super) fn halt(&mut self, id: AgentId) {
        if !self.agent(id).is_halted {
            self.agents[id.0 as usize].is_halted = true;
            if self.is_learner(id) {
                self.end_life(id)
            } else {
                self.with_context(id, Brain::halt)
            }
            self.weigh(id);
        }
    }
}
