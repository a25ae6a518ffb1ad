//! The map's [`Presentation`]: drawing, descriptions and picking.

use skulk_model::{AgentId, ObjectId, Point};
use skulk_scene::Scene;

use super::stage::Ground;
use super::state::Map;
use crate::grid::{self, Cell};
use crate::{Focus, Handling, Looks, Poke, Presentation, Spot};

/// In tiles: from the middle of a tile, this reaches an agent anywhere on it.
const PICK_RADIUS: f32 = 0.72;
/// Wider than an agent, as it may be moving.
const CLICK_RADIUS: f32 = 1.2;

impl Presentation for Map {
    fn draw(&self, focus: &Focus, known_backdrop: Option<u32>) -> Scene {
        super::drawing::draw(self, focus, known_backdrop)
    }

    fn describe(&self, focus: &Focus) -> Vec<String> {
        self.description(focus)
    }

    fn agent_at(&self, point: Point) -> Option<AgentId> {
        nearest(self.agents(), point, CLICK_RADIUS)
    }

    fn handling(&self) -> Handling {
        Handling { movable: Some("an agent or a thing"), ..Handling::default() }
    }

    fn spot(&self, point: Point, looks: &Looks) -> Option<Spot> {
        let cell = Cell::at(point);
        let things = self.things_shown(looks).filter(|it| Cell::at(it.1) == cell);
        let thing = nearest(things, point, f32::INFINITY);
        // An agent beside a thing must not stop a person from taking the thing.
        let agents =
            self.agents_shown(looks).filter(|it| thing.is_none() || Cell::at(it.1) == cell);
        let agent = nearest(agents, point, PICK_RADIUS);
        let ground = match (self.stage.ground(cell), thing) {
            (_, Some(thing)) => self.stage.name(thing),
            _ if agent.is_some() => "",
            (Ground::Outside, _) => "outside",
            (Ground::Wall, _) => "wall",
            (Ground::Floor, _) => "floor",
        };
        let thing = thing.filter(|_| agent.is_none());
        Some(Spot { ground: ground.into(), agent, thing, toggle: None })
    }

    fn landmarks(&self, looks: &Looks) -> Vec<Point> {
        let agents = self.agents_shown(looks).map(|it| it.1);
        agents.chain(self.things_shown(looks).map(|it| it.1)).collect()
    }

    fn objection(&self, poke: Poke) -> Option<String> {
        let name = |agent: AgentId| &self.stage.bodies[agent.0 as usize].name;
        Some(match poke {
            Poke::Move { agent, .. } => {
                format!("there is no free floor near there for {}", name(agent))
            }
            Poke::Put { thing, .. } => {
                format!("there is no free floor near there for {}", self.stage.name(thing))
            }
            Poke::Steer { agent, .. } => format!("{} is not on the map", name(agent)),
            Poke::Release { agent } => format!("nobody is playing {}", name(agent)),
            Poke::Toggle { .. } => "there is no door there".into(),
        })
    }
}

impl Map {
    fn agents_shown(&self, looks: &Looks) -> impl Iterator<Item = (AgentId, Point)> {
        self.agents().filter(|it| looks.of_agent(it.0) != Some(""))
    }

    fn things_shown(&self, looks: &Looks) -> impl Iterator<Item = (ObjectId, Point)> {
        self.things().filter(|it| looks.of_thing(it.0) != Some(""))
    }

    /// Tells whether a thing, at its place, is solid now for an agent.
    pub(super) fn solidity(&self, agent: Option<AgentId>) -> impl Fn(ObjectId, Point) -> bool {
        let agent = agent.filter(|agent| (agent.0 as usize) < self.walkers.len());
        let floor = agent.map_or_else(|| self.floor(&self.solids), |agent| self.floor_of(agent));
        move |thing, at| {
            let may_be = |number| self.stage.may_be_solid.has(number as u32);
            self.stage.number(thing).is_some_and(may_be) && floor.has_solid(Cell::at(at))
        }
    }
}

fn nearest<T>(placed: impl Iterator<Item = (T, Point)>, point: Point, radius: f32) -> Option<T> {
    let gaps = placed.map(|(it, at)| (it, grid::distance(at, point)));
    gaps.filter(|it| it.1 <= radius).min_by_key(|it| it.1.to_bits()).map(|it| it.0)
}
