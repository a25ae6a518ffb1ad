//! Walking: to something, away from it, or at random.

use skulk_model::{AgentId, MapOperator, Point, TICKS_PER_SECOND, Value};

use super::floor::Floor;
use super::state::{Errand, Map, Walk};
use crate::grid::{self, Cell};
use crate::path::{self, Terrain};

/// Ticks before a walker looks for another way, if solid things have moved and are not in its own.
const RETHINK: u32 = 15;
/// A way is chosen again once its target has moved by one part in so many of what is left of it. So a
/// long chase needs only a few searches.
const DRIFT: u32 = 4;
const WANDER_STEPS: i32 = 4;
/// How far ahead one who flees looks.
const FLIGHT_STEPS: i32 = 6;
/// One who flees does not pass nearer to the threat than this, in tiles, unless it is nearer already.
const BERTH: f32 = 2.0;
/// Ticks for which one who flees keeps to its way, though the threat moves.
const FLIGHT_RETHINK: u32 = 6;

type Reason = &'static str;

impl Map {
    /// One tick of an operator that walks. `true` once it has succeeded.
    pub(super) fn walk(&mut self, agent: AgentId, errand: &mut Errand) -> Result<bool, Reason> {
        let speed = errand.detail.map_or(self.speed, |speed| speed.number() as f32);
        if speed.is_nan() || speed <= 0.0 {
            return Err("its speed is not above 0");
        }
        let from = self.walker(agent).at.ok_or("the agent is not on the map")?;
        if errand.operator == MapOperator::Wander && errand.target == Value::None {
            let near = path::within(&self.floor_of(agent), Cell::at(from), WANDER_STEPS);
            let picked = self
                .walker_mut(agent)
                .random
                .pick(&near)
                .ok_or("there is no free tile to step to")?;
            errand.target = picked.centre().into();
        }
        let target =
            self.place(errand.target).ok_or("its target is `none`, or is not on the map")?;
        let (floor, stride) = (self.floor_of(agent), speed / TICKS_PER_SECOND as f32);
        let (at, is_done) = match errand.operator {
            MapOperator::FleeFrom => flee(&floor, errand, [from, target], stride, self.sight)?,
            _ => approach(&floor, errand, [from, target], stride)?,
        };
        errand.has_set_off = true;
        self.step(agent, Some(at));
        Ok(is_done)
    }
}

/// Where the walker gets to, and whether it has arrived.
fn approach(
    floor: &Floor,
    errand: &mut Errand,
    [from, target]: [Point; 2],
    stride: f32,
) -> Result<(Point, bool), Reason> {
    let (here, goal) = (Cell::at(from), Cell::at(target));
    let has_drifted = |walk: &Walk| {
        DRIFT * path::span(walk.aim, goal) >= path::STRAIGHT * walk.rest().len() as u32
    };
    let mut walk =
        match errand.walk.take().filter(|walk| !walk.is_stale(floor, here) && !has_drifted(walk)) {
            Some(walk) => walk,
            None => Walk::along(
                floor.path(here, goal).ok_or("there is no open way there")?,
                goal,
                floor,
            ),
        };
    let (at, is_at_end) = walk.follow(floor, from, stride, Some(target));
    errand.walk = (!is_at_end).then_some(walk);
    Ok((at, is_at_end && floor.ends_at(Cell::at(at), goal)))
}

fn flee(
    floor: &Floor,
    errand: &mut Errand,
    [from, threat]: [Point; 2],
    stride: f32,
    sight: f32,
) -> Result<(Point, bool), Reason> {
    let (here, aim) = (Cell::at(from), Cell::at(threat));
    let is_apt =
        |walk: &Walk| !walk.is_stale(floor, here) && (walk.aim == aim || walk.age < FLIGHT_RETHINK);
    let walk = errand
        .walk
        .take()
        .filter(is_apt)
        .or_else(|| Some(Walk::along(way_from(floor, here, threat)?, aim, floor)));
    let Some(mut walk) = walk else {
        return if errand.has_set_off {
            Ok((from, true))
        } else {
            Err("it is cornered: no tile nearby is further away")
        };
    };
    let (at, is_at_end) = walk.follow(floor, from, stride, None);
    errand.walk = (!is_at_end).then_some(walk);
    Ok((at, grid::distance(at, threat) > sight))
}

/// The way to the tile nearby that is furthest from a threat, if that is not `here`.
fn way_from(floor: &Floor, here: Cell, threat: Point) -> Option<Vec<Cell>> {
    let gap = |cell: Cell| grid::distance(cell.centre(), threat);
    let terrain = Berth { floor, threat, least: gap(here).min(BERTH) };
    let near = path::within(&terrain, here, FLIGHT_STEPS).into_iter().rev();
    let refuge =
        near.max_by_key(|cell| gap(*cell).to_bits()).filter(|cell| gap(*cell) > gap(here))?;
    path::search(&terrain, here, |cell| cell == refuge, |cell| path::span(cell, refuge))
}

/// The floor, without what is too near to a threat.
struct Berth<'a> {
    floor: &'a Floor<'a>,
    threat: Point,
    least: f32,
}

impl Terrain for Berth<'_> {
    fn size(&self) -> (i32, i32) {
        self.floor.size()
    }

    fn is_passable(&self, cell: Cell) -> bool {
        self.floor.is_passable(cell) && grid::distance(cell.centre(), self.threat) >= self.least
    }
}

impl Walk {
    fn along(cells: Vec<Cell>, aim: Cell, floor: &Floor) -> Self {
        Self {
            next: u32::from(cells.len() > 1),
            cells: cells.into(),
            aim,
            floor: floor.digest(),
            age: 0,
        }
    }

    /// A walker that is solid itself is not in its own way.
    fn is_barred(&self, floor: &Floor, here: Cell) -> bool {
        let next = self.rest()[0];
        self.floor != floor.digest() && next != here && !path::can_step(floor, here, next)
    }

    fn is_stale(&self, floor: &Floor, here: Cell) -> bool {
        let is_shut = || self.rest().iter().any(|cell| *cell != here && floor.has_solid(*cell));
        let has_changed = self.floor != floor.digest() && !floor.is_restless();
        self.is_barred(floor, here) || (has_changed && (self.age >= RETHINK || is_shut()))
    }

    /// Goes at most `stride` along it. If it ends in the cell of `spot`, it ends on that very point.
    /// From anywhere in a cell, the line to any point of one that can be stepped to is clear.
    fn follow(
        &mut self,
        floor: &Floor,
        mut at: Point,
        mut stride: f32,
        spot: Option<Point>,
    ) -> (Point, bool) {
        self.age += 1;
        while !self.is_barred(floor, Cell::at(at)) {
            let (next, is_last) = (self.rest()[0], self.rest().len() == 1);
            let to =
                spot.filter(|spot| is_last && Cell::at(*spot) == next).unwrap_or(next.centre());
            let (reached, gone) = grid::towards(at, to, stride);
            (at, stride) = (reached, stride - gone);
            if at != to || is_last {
                return (at, at == to);
            }
            self.next += 1;
        }
        (at, false)
    }
}
