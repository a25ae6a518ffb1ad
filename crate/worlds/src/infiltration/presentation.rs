//! The building's [`Presentation`]: drawing, descriptions and picking.

use skulk_model::{AgentId, IS_FULL, ObjectId, Point};
use skulk_scene::Scene;

use super::knowledge::Thing;
use super::state::Infiltration;
use crate::{Focus, Handling, Looks, Poke, Presentation, Spot, grid};

impl Presentation for Infiltration {
    fn draw(&self, focus: &Focus, known_backdrop: Option<u32>) -> Scene {
        super::drawing::draw(self, focus, known_backdrop)
    }

    fn sketch(&self, focus: &Focus, known_backdrop: Option<u32>) -> Scene {
        super::drawing::sketch(self, &focus.looks, known_backdrop)
    }

    fn describe(&self, focus: &Focus) -> Vec<String> {
        self.description(focus)
    }

    fn agent_at(&self, point: Point) -> Option<AgentId> {
        // In tiles: wider than a figure, as it may be moving.
        const REACH: f32 = 1.2;
        let gap = |agent: &AgentId| grid::distance(self.figure(*agent).at, point);
        (0..self.bodies.len() as u32)
            .map(AgentId)
            .filter(|agent| self.is_present(*agent) && gap(agent) <= REACH)
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    fn handling(&self) -> Handling {
        Handling {
            movable: Some("a guard or the spy"),
            has_doors: true,
            aim: Some("Step on buttons, and reach the exit."),
        }
    }

    fn spot(&self, point: Point, _: &Looks) -> Option<Spot> {
        Some(self.spot_at(point))
    }

    fn landmarks(&self, _: &Looks) -> Vec<Point> {
        self.figures_and_doors()
    }

    fn own_objects(&self) -> Vec<(ObjectId, Option<AgentId>)> {
        if !IS_FULL {
            return Vec::new();
        }
        let zones = (0..self.level.zones.len() as u32).map(Thing::Zone);
        let things = zones.chain((0..self.level.items.len() as u32).map(Thing::Item));
        let agents = (0..self.bodies.len() as u32).map(AgentId);
        let all =
            things.map(|it| (it, None)).chain(agents.map(|it| (self.thing_of_agent(it), Some(it))));
        all.map(|(thing, agent)| (self.object(thing), agent)).collect()
    }

    fn objection(&self, poke: Poke) -> Option<String> {
        self.reason_against(poke)
    }
}
