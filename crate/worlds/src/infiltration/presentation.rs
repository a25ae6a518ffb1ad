//! The building's [`Presentation`]: drawing, descriptions and picking.

use skulk_model::{AgentId, Point};
use skulk_scene::Scene;

use super::state::Infiltration;
use crate::{Focus, Poke, Presentation, Spot, grid};

impl Presentation for Infiltration {
    fn draw(&self, focus: &Focus, known_backdrop: Option<u32>) -> Scene {
        super::drawing::draw(self, focus, known_backdrop)
    }

    fn describe(&self, focus: &Focus) -> Vec<String> {
        self.description(focus.agent)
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

    fn spot(&self, point: Point) -> Option<Spot> {
        Some(self.spot_at(point))
    }

    fn landmarks(&self) -> Vec<Point> {
        self.figures_and_doors()
    }

    fn objection(&self, poke: Poke) -> Option<String> {
        self.reason_against(poke)
    }
}
