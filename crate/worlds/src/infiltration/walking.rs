//! Walking, and what happens when a spy steps on something.

use std::f32::consts::FRAC_PI_3;

use skulk_model::{AgentId, Point, Status, Value};

use super::knowledge::Thing;
use super::known_map::KnownMap;
use super::level::{Letter, Tile};
use super::memo::{Goal, Path};
use super::rules::per_tick;
use super::state::{Infiltration, Operation, Walk};
use super::vocabulary::Operator;
use crate::grid::{self, Cell};
use crate::path::{self, Terrain};

/// Ticks between new paths, for a walk whose goal or dangers move.
const RETHINK: u32 = 4;

impl Infiltration {
    pub(super) fn walk(&mut self, agent: AgentId, operation: &mut Operation) -> Status {
        if self.needs_a_way(agent, operation) {
            let (known_map, from) = (self.known_map(agent), self.figure(agent).cell());
            let Some(cells) =
                self.way(agent, &known_map, from, operation.operator, operation.target)
            else {
                return Status::Failure(match self.goal(agent, operation.target) {
                    Some(_) => "the agent knows no open way there",
                    None => "its target is `none`, has gone, or is not known to the agent",
                });
            };
            let next = u32::from(cells.len() > 1);
            operation.walk = Some(Walk { cells, next, known_map: known_map.digest() });
        }
        let Some(walk) = &mut operation.walk else {
            return Status::Failure("the agent knows no open way there");
        };
        let (at, heading) = (self.figure(agent).at, walk.rest()[0].centre());
        if at != heading {
            let astray = self.turn_towards(agent, grid::bearing(at, heading));
            if astray > FRAC_PI_3 && self.guard(agent).is_some() {
                return Status::Running;
            }
        }
        let mut stride = self.stride(agent, operation.operator == Operator::RunTo);
        loop {
            let (next, is_last) = (walk.rest()[0], walk.rest().len() == 1);
            stride -= self.step_towards(agent, next.centre(), stride);
            let here = self.figure(agent).cell();
            let reached = self.figure(agent).at == next.centre();
            // A crossing ends at the threshold, so that what the spy finds is not news to it.
            if is_last && (reached || (here == next && operation.operator == Operator::Cross)) {
                self.tread(agent);
                if self.means_to_leave(agent, operation.target) {
                    self.leave(agent);
                }
                return Status::Success(Value::None);
            }
            // What is at the goal waits for the arrival, for the same reason.
            if walk.cells.last() != Some(&here) {
                self.tread(agent);
            }
            walk.next += u32::from(reached);
            if !reached || walk.known_map != self.known_map(agent).digest() {
                return Status::Running;
            }
        }
    }

    fn needs_a_way(&self, agent: AgentId, operation: &Operation) -> bool {
        let Some(walk) = &operation.walk else { return true };
        let target = operation.target.object().and_then(|object| self.thing(object));
        let target_moves = matches!(target, Some(Thing::Spy(_) | Thing::Guard(_)));
        let sneaking = || {
            operation.operator == Operator::SneakTo && !self.threats_ahead(agent, &[]).is_empty()
        };
        walk.known_map != self.known_map(agent).digest()
            || target.is_some_and(|target| !self.is_there(target))
            || (operation.ticks.is_multiple_of(RETHINK) && (target_moves || sneaking()))
    }

    /// The way that an operator would take.
    pub(super) fn way(
        &self,
        agent: AgentId,
        known_map: &KnownMap,
        from: Cell,
        operator: Operator,
        target: Value,
    ) -> Option<Path> {
        let goal = self.goal(agent, target)?;
        if operator == Operator::SneakTo {
            return self.threats(agent, known_map.clone(), from, &[]).path(goal);
        }
        let way = known_map.hopeful_path(from, goal)?;
        let (Operator::Cross, Goal::Zone(access)) = (operator, goal) else { return Some(way) };
        let (spy, level) = (self.spy(agent)?, &self.level);
        let behind = (way.iter().rev().filter_map(|cell| level.zone_at(*cell)))
            .find(|zone| level.zone(*zone).is_room())
            .unwrap_or(spy.figure.room);
        let rooms = level.zone(access).neighbours.iter().filter(|z| level.zone(**z).is_room());
        let ahead = rooms.filter(|room| **room != behind || !spy.visited.has(**room));
        let Some(&room) = ahead.min_by_key(|room| spy.visited.has(**room)) else {
            return Some(way);
        };
        let threshold = Threshold { world: self, zones: [access, room] };
        let through = known_map.search(&threshold, *way.last()?, Goal::Zone(room))?;
        Some(way.iter().chain(&through[1..]).copied().collect())
    }

    /// In tiles a tick.
    fn stride(&self, agent: AgentId, running: bool) -> f32 {
        per_tick(match self.spy(agent) {
            Some(_) => self.rules.spy_speed,
            None if running => self.rules.guard_run_speed,
            None => self.rules.guard_speed,
        })
    }

    /// Moves at most `stride` tiles, and gives how far it went. From anywhere in a cell, the line
    /// to the centre of one that can be stepped to is clear.
    fn step_towards(&mut self, agent: AgentId, to: Point, stride: f32) -> f32 {
        let (at, gone) = grid::towards(self.figure(agent).at, to, stride);
        self.put(agent, at);
        if let Some(spy) = self.spies.get_mut(agent.0 as usize) {
            spy.walked += f64::from(gone);
        }
        gone
    }

    pub(super) fn put(&mut self, agent: AgentId, at: Point) {
        let left = self.level.zone_at(self.figure(agent).cell());
        self.figure_mut(agent).at = at;
        let Some(zone) = self.level.zone_at(Cell::at(at)).filter(|zone| Some(*zone) != left) else {
            return;
        };
        self.revision += 1;
        if self.level.zone(zone).is_room() {
            self.figure_mut(agent).room = zone;
        }
        if self.spy(agent).is_some() {
            self.visit(agent.0, zone);
        }
    }

    /// One tick of a person's steering. Against a wall it slides, and it lines itself up with gaps.
    pub(super) fn steer(&mut self, agent: AgentId, x: i32, y: i32) {
        let here = self.figure(agent).cell();
        let next = path::steered(&self.true_chart(), here, x, y);
        if (x, y) != (0, 0) {
            self.turn_towards(agent, grid::bearing(here.centre(), here.offset(x, y).centre()));
            self.step_towards(agent, next.centre(), self.stride(agent, true));
        }
        self.tread(agent);
        self.leave(agent);
    }

    /// Presses the button, or uses the medkit, that a spy is on.
    pub(super) fn tread(&mut self, agent: AgentId) {
        let Some(spy) = self.spy(agent).filter(|spy| spy.is_active()) else { return };
        let (cell, hurt) = (spy.figure.cell(), spy.health < self.rules.spy_health);
        let Some(item) = self.level.item_at(cell) else { return };
        match self.level.tile(cell) {
            Tile::Button(letter) if !self.pressed.has(letter.into()) => {
                self.press(letter);
                self.announce(agent, "pressed", Some(Thing::Item(item)));
            }
            Tile::Medkit if hurt && !self.used.has(item) => {
                let health = &mut self.spies[agent.0 as usize].health;
                *health = (*health + self.rules.medkit_health).min(self.rules.spy_health);
                self.used.set(item, true);
                self.revision += 1;
                self.announce(agent, "healed", Some(Thing::Item(item)));
            }
            _ => {}
        }
    }

    pub(super) fn press(&mut self, letter: Letter) {
        self.pressed.set(letter.into(), true);
        for door in &self.level.doors[usize::from(letter)] {
            self.shut.set(*door, false);
        }
        self.revision += 1;
    }

    /// A spy may pass over an exit on its way to something else.
    fn means_to_leave(&self, agent: AgentId, target: Value) -> bool {
        matches!(self.known_thing(agent, target), None | Some(Thing::Item(_)))
    }

    /// Lets a spy out, if it is on an exit.
    pub(super) fn leave(&mut self, agent: AgentId) {
        let cell = self.figure(agent).cell();
        if self.level.tile(cell) == Tile::Exit && self.spy(agent).is_some_and(|s| s.is_active()) {
            self.spies[agent.0 as usize].escaped = true;
            self.revision += 1;
            self.announce(agent, "escaped", self.level.item_at(cell).map(Thing::Item));
        }
    }
}

/// An access, and the room beyond it.
struct Threshold<'a> {
    world: &'a Infiltration,
    zones: [u32; 2],
}

impl Terrain for Threshold<'_> {
    fn size(&self) -> (i32, i32) {
        (self.world.level.width, self.world.level.height)
    }

    fn is_passable(&self, cell: Cell) -> bool {
        self.world.level.zone_at(cell).is_some_and(|zone| self.zones.contains(&zone))
    }

    fn is_clear(&self, _: Cell) -> bool {
        false
    }
}
