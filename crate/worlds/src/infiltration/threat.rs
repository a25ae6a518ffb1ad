//! Where a spy believes that it would be seen, from the guards and cameras that it knows of.

use skulk_model::AgentId;

use super::chart::{Chart, Goal, Path};
use super::level::Tile;
use super::sight::Cone;
use super::state::Infiltration;
use crate::grid::{self, Cell};
use crate::path::{self, STRAIGHT, Terrain};

/// How many tiles ahead a spy minds guards. They will have moved before it gets further.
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
    chart: Chart<'a>,
    from: Cell,
    cones: Vec<Cone>,
}

impl Infiltration {
    /// Those that matter to a spy setting off from a cell.
    pub(super) fn threats<'a>(
        &'a self,
        agent: AgentId,
        chart: Chart<'a>,
        from: Cell,
    ) -> Threats<'a> {
        let guards = (self.spy(agent).into_iter().flat_map(|spy| &spy.sightings))
            .map(|sighting| self.guard_cone(sighting.at, sighting.facing.0));
        let cameras = (self
            .cameras_near(from.centre(), SOON as f32 + self.rules.camera_sight + MARGIN.1))
        .filter(|camera| chart.knows(self.level.item(camera.item).zone))
        .map(|camera| self.camera_cone(camera));
        let cones = guards.chain(cameras).collect();
        Threats { world: self, chart, from, cones }
    }

    pub(super) fn threats_ahead(&self, agent: AgentId) -> Threats<'_> {
        self.threats(agent, self.chart(agent), self.figure(agent).cell())
    }
}

impl Threats<'_> {
    pub fn is_empty(&self) -> bool {
        self.cones.is_empty()
    }

    pub fn exposure(&self, cell: Cell) -> Exposure {
        let mut worst = Exposure::Safe;
        if self.world.level.tile(cell) == Tile::Cover && self.chart.is_passable(cell) {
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
        let blind = self.chart.hopeful_path(self.from, to)?;
        if self.is_empty() {
            return Some(blind);
        }
        let known = blind.iter().take_while(|cell| self.chart.is_passable(**cell)).count();
        let last = known.min(HORIZON).checked_sub(1)?;
        let near = if last + 1 == blind.len() { to } else { Goal::Cell(blind[last]) };
        let mut path = self.chart.search(self, self.from, near)?;
        path.extend(&blind[last + 1..]);
        Some(path.into())
    }

    pub fn risk(&self, to: Goal) -> usize {
        let path = if self.is_empty() { None } else { self.path(to) };
        let soon = path.iter().flat_map(|path| &path[1..]).take(SOON);
        soon.filter(|cell| self.exposure(**cell) == Exposure::Watched).count()
    }

    pub fn shelter(&self) -> Option<Cell> {
        let is_safe = |cell| self.exposure(cell) == Exposure::Safe;
        path::search(&Nearby(self), self.from, is_safe, |_| 0)?.pop()
    }
}

impl Terrain for Threats<'_> {
    fn size(&self) -> (i32, i32) {
        self.chart.size()
    }

    fn is_passable(&self, cell: Cell) -> bool {
        self.chart.is_passable(cell)
    }

    fn toll(&self, cell: Cell) -> u32 {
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

    fn toll(&self, cell: Cell) -> u32 {
        self.0.toll(cell)
    }
}
