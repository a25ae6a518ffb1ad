//! Who can see what.

use std::f32::consts::TAU;

use skulk_model::{AgentId, Point, TICKS_PER_SECOND, Value, World};

use super::knowledge::Thing;
use super::level::{Camera, Tile};
use super::state::{Infiltration, Spy};
use crate::grid::{self, Cell};

/// What a guard or a camera would see if there were no walls.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cone {
    pub from: Point,
    pub facing: f32,
    /// From the middle to either edge, in radians.
    pub half_angle: f32,
    /// In tiles.
    pub range: f32,
}

impl Cone {
    pub fn holds(&self, point: Point) -> bool {
        grid::distance(self.from, point) <= self.range && self.angle_to(point) <= self.half_angle
    }

    /// How far a point is from the middle line, in radians.
    pub fn angle_to(&self, point: Point) -> f32 {
        if point == self.from {
            return 0.0;
        }
        grid::turn_between(self.facing, grid::bearing(self.from, point)).abs()
    }
}

impl Infiltration {
    /// How far a line of sight gets towards `to`, from 0 to 1.
    pub fn sight_line(&self, from: Point, to: Point) -> f32 {
        grid::cast(from, to, |cell| self.is_blocked(cell))
    }

    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        self.sight_line(from, to) >= 1.0
    }

    pub fn guard_cone(&self, from: Point, facing: f32) -> Cone {
        let half_angle = self.rules.guard_cone.to_radians() / 2.0;
        Cone { from, facing, half_angle, range: self.rules.guard_sight }
    }

    /// Where a camera is looking on this tick.
    pub fn camera_cone(&self, camera: &Camera) -> Cone {
        let seconds = self.tick as f32 / TICKS_PER_SECOND as f32;
        // Each starts at another part of its sweep.
        let phase = seconds / self.rules.camera_period * TAU + camera.item as f32;
        let swing = libm::sinf(phase) * self.rules.camera_sweep.to_radians() / 2.0;
        Cone {
            from: camera.cell.centre(),
            facing: camera.facing + swing,
            half_angle: self.rules.camera_cone.to_radians() / 2.0,
            range: self.rules.camera_sight,
        }
    }

    pub fn cameras_near(&self, point: Point, range: f32) -> impl Iterator<Item = &Camera> {
        let cameras = &self.level.cameras;
        let first = cameras.partition_point(|camera| camera.cell.centre().y < point.y - range);
        (cameras[first..].iter())
            .take_while(move |camera| camera.cell.centre().y <= point.y + range)
            .filter(move |camera| grid::distance(camera.cell.centre(), point) <= range)
    }

    /// Whether a spy at this point would show in the cone.
    pub fn shows(&self, cone: &Cone, point: Point) -> bool {
        cone.holds(point)
            && self.level.tile(Cell::at(point)) != Tile::Cover
            && self.is_clear(cone.from, point)
    }

    /// Whether a point, or a thing that the agent knows, is in its view.
    pub fn sees(&self, agent: AgentId, value: Value) -> bool {
        let (figure, spy) = (self.figure(agent), self.spy(agent));
        let in_view = |point: Point| {
            let in_range = match spy {
                Some(_) => grid::distance(figure.at, point) <= self.rules.spy_sight,
                None => self.guard_cone(figure.at, figure.facing.0).holds(point),
            };
            // A wall or a shut door hides what is beyond it, but not itself.
            let hides = |cell| cell != Cell::at(point) && self.is_blocked(cell);
            in_range && grid::cast(figure.at, point, hides) >= 1.0
        };
        self.is_active(agent)
            && match (self.known_thing(agent, value), spy) {
                (Some(Thing::Guard(guard)), Some(spy)) => {
                    spy.sighting(guard).is_some_and(|seen| seen.age == 0)
                }
                (Some(Thing::Spy(_)), None) => true,
                (Some(Thing::Zone(zone)), _) if !self.level.zone(zone).is_room() => {
                    self.level.zone(zone).cells.iter().any(|cell| in_view(cell.centre()))
                }
                _ => self.place(agent, value).is_some_and(in_view),
            }
    }

    pub fn is_hidden(&self, spy: &Spy) -> bool {
        self.level.tile(spy.figure.cell()) == Tile::Cover
    }
}
