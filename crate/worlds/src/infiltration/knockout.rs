//! Knocking a guard out from behind, and its waking.

use std::f32::consts::FRAC_PI_2;

use skulk_model::{AgentId, Point, Status, Value};

use super::knowledge::Thing;
use super::rules::ticks;
use super::state::{Figure, Infiltration, Operation};
use crate::grid;

/// In tiles. A walk ends in the middle of the guard's tile, so this must cover all of that tile.
const REACH: f32 = 1.0;

impl Infiltration {
    pub(super) fn knock_out(&mut self, agent: AgentId, operation: &mut Operation) -> Status {
        let Some(Thing::Guard(index)) = self.known_thing(agent, operation.target) else {
            return Status::Failure("its target is no guard that the spy knows of");
        };
        // From afar, the spy goes by what it has seen.
        match self.spy(agent).and_then(|spy| spy.sighting(index)) {
            Some(seen) if seen.down => return Status::Failure("the guard is already down"),
            Some(seen) if seen.alert => return Status::Failure("the guard is alert"),
            _ => {}
        }
        let (at, guard) = (self.figure(agent).at, &self.guards[index as usize]);
        let Figure { at: there, facing, .. } = guard.figure;
        if grid::distance(at, there) > REACH || !self.is_clear(at, there) {
            return match self.walk(agent, operation) {
                // The guard has moved on since the way was chosen.
                Status::Success(_) => {
                    operation.walk = None;
                    Status::Running
                }
                status => status,
            };
        }
        Status::Failure(if guard.is_down() {
            "the guard is already down"
        } else if guard.lead.is_some() {
            "the guard is alert"
        } else if !self.is_behind(at, there, facing.0) {
            "the spy is not behind the guard"
        } else {
            self.fell(index, Some(Thing::Spy(agent.0)));
            return Status::Success(Value::None);
        })
    }

    /// Whether a point is past a guard's shoulders, and outside its view if that is wider.
    pub(super) fn is_behind(&self, point: Point, guard: Point, facing: f32) -> bool {
        let cone = self.guard_cone(guard, facing);
        cone.angle_to(point) > cone.half_angle.max(FRAC_PI_2)
    }

    pub(super) fn fell(&mut self, index: u32, by: Option<Thing>) {
        let guard = &mut self.guards[index as usize];
        guard.down = ticks(self.rules.knockout_time);
        (guard.suspicion, guard.intruder, guard.lead, guard.noise) = (0, None, None, None);
        self.revision += 1;
        self.announce(self.agent_of_guard(index), "knocked_out", by);
    }

    /// It comes round alert, with the place where it lay as its lead.
    pub(super) fn wake(&mut self, index: u32) {
        let guard = &mut self.guards[index as usize];
        (guard.down, guard.lead) = (0, Some(guard.figure.at));
        self.revision += 1;
        self.announce(self.agent_of_guard(index), "woke", None);
    }

    /// One tick of every guard's time on the floor.
    pub(super) fn recover(&mut self) {
        for index in 0..self.guards.len() {
            match self.guards[index].down {
                0 => {}
                1 => self.wake(index as u32),
                _ => self.guards[index].down -= 1,
            }
        }
    }
}
