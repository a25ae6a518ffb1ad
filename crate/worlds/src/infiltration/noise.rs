//! Noises: making them, and who hears them.

use skulk_model::{AgentId, Point, Status, TICKS_PER_SECOND, Value};

use super::knowledge::Thing;
use super::state::{Infiltration, Noise, Operation};
use crate::grid::{self, Cell};

/// From the start of a call or a throw to its sound.
pub(super) const NOISE_TICKS: u32 = TICKS_PER_SECOND / 2;

impl Infiltration {
    pub(super) fn make_noise(&mut self, spy: AgentId, operation: &Operation, at: Point) -> Status {
        if operation.ticks < NOISE_TICKS {
            return Status::Running;
        }
        self.noises.push(Noise { at, spy: spy.0, tick: self.tick });
        self.announce(spy, "noise", None);
        Status::Success(Value::None)
    }

    /// Keeps the place where the stone will land as the operation's target.
    pub(super) fn throw(&mut self, spy: AgentId, operation: &mut Operation) -> Status {
        let Some(to) = self.place(spy, operation.target) else {
            return Status::Failure("its target is `none`, has gone, or is not known to the agent");
        };
        if operation.ticks == 1 {
            if grid::distance(self.figure(spy).at, to) > self.rules.throw_range {
                return Status::Failure("its target is further away than `throw_range`");
            } else if !self.sees(spy, operation.target) {
                return Status::Failure("its target is out of sight");
            } else if self.is_blocked(Cell::at(to)) {
                return Status::Failure("its target is a wall or a shut door");
            }
            operation.target = to.into();
            self.figure_mut(spy).facing.0 = grid::bearing(self.figure(spy).at, to);
        }
        self.make_noise(spy, operation, to)
    }

    /// Tells each guard of the nearest of this tick's noises. This comes after every agent's turn,
    /// so that a guard cannot forget a noise before its brain has had the news.
    pub(super) fn listen(&mut self) {
        let first = self.noises.partition_point(|noise| noise.tick < self.tick);
        for index in 0..self.guards.len() {
            let guard = &self.guards[index];
            let gap = |noise: &&Noise| grid::distance(noise.at, guard.figure.at);
            let heard = (self.noises[first..].iter())
                .filter(|noise| gap(noise) <= self.rules.noise_range)
                .min_by_key(|noise| gap(noise).to_bits());
            if let Some(&Noise { at, spy, .. }) = heard.filter(|_| guard.can_be_called()) {
                self.guards[index].noise = Some(at);
                self.announce(self.agent_of_guard(index as u32), "heard", Some(Thing::Spy(spy)));
            }
        }
    }
}
