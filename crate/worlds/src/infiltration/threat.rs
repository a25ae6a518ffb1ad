//! Where a spy believes that it would be seen, from the guards and cameras that it knows of.

use skulk_model::{AgentId, Assumption};

use super::known_map::KnownMap;
use super::level::Tile;
use super::memo::{Goal, Path};
use super::sight::Cone;
use super::state::{Infiltration, Walk};
use crate::grid::{self, Cell};
use crate::path::{self, STRAIGHT, Terrain};

/// How many tiles ahead a spy avoids guards. They will have moved before it gets further.
const HORIZON: usize = 32;
/// How many tiles ahead `risk` counts.
const SOON: usize = 8;
/// What counts as the edge of a view, in radians and in tiles.
const MARGIN: (f32, f32) = (0.25, 0.75);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exposure {
    Safe,
    /// Seen if the watcher turns.
    InRange,
    Watched,
}

pub(super) struct Threats<'a> {
    world: &'a Infiltration,
    known_map: KnownMap<'a>,
    from: Cell,
    /// The walk that the spy is on.
    walk: Option<&'a Walk>,
    cones: Vec<Cone>,
}

impl Infiltration {
    /// Those that matter to a spy setting off from a cell.
    pub(super) fn threats<'a>(
        &'a self,
        agent: AgentId,
        known_map: KnownMap<'a>,
        from: Cell,
        assumed: &[Assumption],
    ) -> Threats<'a> {
        let guards = (self.spy(agent).into_iter().flat_map(|spy| &spy.sightings))
            .filter(|sighting| !self.will_be_down(sighting, assumed))
            .map(|sighting| self.guard_cone(sighting.at, sighting.facing.0));
        let cameras = (self
            .cameras_near(from.centre(), SOON as f32 + self.rules.camera_sight + MARGIN.1))
        .filter(|camera| known_map.knows(self.level.item(camera.item).zone))
        .map(|camera| self.camera_cone(camera));
        let cones = guards.chain(cameras).collect();
        let walk =
            self.figure(agent).operation.as_ref().and_then(|operation| operation.walk.as_ref());
        Threats { world: self, known_map, from, walk, cones }
    }

    pub(super) fn threats_ahead(&self, agent: AgentId, assumed: &[Assumption]) -> Threats<'_> {
        self.threats(agent, self.known_map(agent), self.figure(agent).cell(), assumed)
    }
}

impl Threats<'_> {
    pub fn is_empty(&self) -> bool {
        self.cones.is_empty()
    }

    pub fn exposure(&self, cell: Cell) -> Exposure {
        let mut worst = Exposure::Safe;
        if self.world.level.tile(cell) == Tile::Cover && self.known_map.is_passable(cell) {
            return worst;
        }
        let point = cell.centre();
        for cone in &self.cones {
            if grid::distance(cone.from, point) <= cone.range + MARGIN.1
                && self.world.is_clear(cone.from, point)
            {
                if cone.angle_to(point) <= cone.half_angle + MARGIN.0 {
                    return Exposure::Watched;
                }
                worst = Exposure::InRange;
            }
        }
        worst
    }

    /// The way there that best trades length against being seen.
    pub fn path(&self, to: Goal) -> Option<Path> {
        if self.is_empty() {
            return self.known_map.hopeful_path(self.from, to);
        }
        self.with_detour(to, |near, far| near.iter().chain(far).copied().collect())
    }

    pub fn risk(&self, to: Goal) -> usize {
        let count = |near: &[Cell], _: &[Cell]| {
            let soon = near[1..].iter().take(SOON);
            soon.filter(|cell| self.exposure(**cell) == Exposure::Watched).count()
        };
        if self.is_empty() { 0 } else { self.with_detour(to, count).unwrap_or(0) }
    }

    /// Passes on the path up to the horizon, which avoids the threats, and the rest, which does
    /// not.
    fn with_detour<T>(&self, to: Goal, take: impl Fn(&[Cell], &[Cell]) -> T) -> Option<T> {
        // A long walk keeps its far part: a search of a whole maze at every tile would be slow.
        let under_way = (self.walk.filter(|walk| walk.known_map == self.known_map.digest()))
            .map(Walk::rest)
            .filter(|rest| rest.len() > 8 * HORIZON && Goal::Cell(rest[rest.len() - 1]) == to)
            .filter(|rest| path::span(rest[0], self.from) < 2 * STRAIGHT);
        let fresh;
        let blind = match under_way {
            Some(rest) if self.known_map.is_passable(rest[0]) => rest,
            _ => {
                fresh = self.known_map.hopeful_path(self.from, to)?;
                &fresh
            }
        };
        let known =
            blind.iter().take(HORIZON).take_while(|cell| self.known_map.is_passable(**cell));
        let (near, far) = blind.split_at(known.count());
        let goal = if far.is_empty() { to } else { Goal::Cell(*near.last()?) };
        Some(take(&self.known_map.search(self, self.from, goal)?, far))
    }

    /// Never an exit, since a walk that ends on one takes the spy out of the building.
    pub fn shelter(&self) -> Cell {
        let is_inside = |cell| self.world.level.tile(cell) != Tile::Exit;
        let nearest = |is_it: &dyn Fn(Cell) -> bool| {
            path::search(&Nearby(self), self.from, is_it, |_| 0)?.pop()
        };
        nearest(&|cell| is_inside(cell) && self.exposure(cell) == Exposure::Safe)
            .or_else(|| nearest(&is_inside))
            .unwrap_or(self.from)
    }
}

impl Terrain for Threats<'_> {
    fn size(&self) -> (i32, i32) {
        self.known_map.size()
    }

    fn is_passable(&self, cell: Cell) -> bool {
        self.known_map.is_passable(cell)
    }

    fn extra_cost(&self, cell: Cell) -> u32 {
        let detour = (self.world.rules.sneak_detour * STRAIGHT as f32) as u32;
        match self.exposure(cell) {
            Exposure::Safe => 0,
            Exposure::InRange => detour / 16,
            Exposure::Watched => detour,
        }
    }
}

struct Nearby<'a>(&'a Threats<'a>);

impl Terrain for Nearby<'_> {
    fn size(&self) -> (i32, i32) {
        self.0.size()
    }

    fn is_passable(&self, cell: Cell) -> bool {
        path::span(self.0.from, cell) <= HORIZON as u32 * STRAIGHT && self.0.is_passable(cell)
    }

    fn extra_cost(&self, cell: Cell) -> u32 {
        self.0.extra_cost(cell)
    }
}
