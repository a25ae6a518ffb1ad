//! What is under the pointer, and why the world may refuse a change there.

use skulk_model::{AgentId, Point};

use super::level::Tile;
use super::state::Infiltration;
use crate::grid::{self, Cell};
use crate::{Poke, Spot};

/// In tiles: from the middle of a tile, this reaches a figure anywhere on it.
const PICK_RADIUS: f32 = 0.72;

impl Infiltration {
    pub(super) fn spot_at(&self, point: Point) -> Spot {
        let cell = Cell::at(point);
        let zone = self.level.zone_at(cell);
        let is_door = matches!(self.level.tile(cell), Tile::Door(_));
        let gap = |agent: &AgentId| grid::distance(self.figure(*agent).at, point);
        // An agent beside a door must not stop a person from clicking the door.
        let near = |agent: &AgentId| {
            gap(agent) <= PICK_RADIUS && (!is_door || self.figure(*agent).cell() == cell)
        };
        let agent = self.present().filter(near).min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let shut = zone.is_some_and(|zone| self.shut.has(zone));
        let item = self.level.item_at(cell).filter(|item| !self.used.has(*item));
        let item = (item.map(|item| self.level.item(item).name.as_str()))
            .or_else(|| self.prop_at(cell).map(|prop| self.name_of_prop(prop)));
        let ground = match (zone.map(|zone| &self.level.zone(zone).name), item) {
            (None, _) if self.level.tile(cell) == Tile::Wall => "wall".into(),
            (None, _) => "outside".into(),
            (Some(door), _) if is_door => format!("{door}, {}", if shut { "shut" } else { "open" }),
            (Some(room), Some(item)) => format!("{item} in {room}"),
            (Some(zone), None) => zone.clone(),
        };
        Spot {
            ground,
            agent,
            thing: None,
            toggle: is_door.then_some(if shut { "open" } else { "shut" }),
        }
    }

    pub(super) fn figures_and_doors(&self) -> Vec<Point> {
        let doors = self.level.doors.iter().flatten().map(|door| self.level.zone(*door).centre);
        self.present().map(|agent| self.figure(agent).at).chain(doors.map(Cell::centre)).collect()
    }

    pub(super) fn reason_against(&self, poke: Poke) -> Option<String> {
        let name = |agent: AgentId| &self.bodies[agent.0 as usize].name;
        Some(match poke {
            Poke::Move { agent, .. } | Poke::Steer { agent, .. } | Poke::Release { agent }
                if !self.is_present(agent) =>
            {
                format!("{} has left the building", name(agent))
            }
            Poke::Move { agent, .. } => format!("there is no floor near there for {}", name(agent)),
            Poke::Release { agent } => format!("nobody is playing {}", name(agent)),
            Poke::Steer { .. } | Poke::Put { .. } => return None,
            Poke::Toggle { at } if matches!(self.level.tile(Cell::at(at)), Tile::Door(_)) => {
                let door = self.level.zone_at(Cell::at(at))?;
                let mut agents = (0..self.bodies.len() as u32).map(AgentId);
                let inside = |a: &AgentId| self.level.zone_at(self.figure(*a).cell()) == Some(door);
                format!(
                    "{} cannot shut on {}",
                    self.level.zone(door).name,
                    name(agents.find(inside)?)
                )
            }
            Poke::Toggle { .. } => "there is no door there".into(),
        })
    }

    fn present(&self) -> impl Iterator<Item = AgentId> {
        (0..self.bodies.len() as u32).map(AgentId).filter(|agent| self.is_present(*agent))
    }
}
