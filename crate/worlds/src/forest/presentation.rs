//! The forest's [`Presentation`]: drawing, descriptions and picking.

use skulk_model::{AgentId, Point, Senses};
use skulk_scene::Scene;

use super::land::Ground;
use super::species::Species;
use super::state::Forest;
use crate::grid::{Cell, distance};
use crate::{Focus, Looks, Poke, Presentation, Spot};

/// In tiles: how near the pointer must be to pick an animal up.
const PICK_RADIUS: f32 = 0.75;
const MOST_LANDMARKS: usize = 200;

impl Presentation for Forest {
    fn draw(&self, focus: &Focus, known_backdrop: Option<u32>) -> Scene {
        super::drawing::draw(self, focus, known_backdrop)
    }

    fn describe(&self, focus: &Focus) -> Vec<String> {
        let ([rabbits, foxes], side) = (self.tally.alive, self.land.side);
        let ripe = self.ripe_from.iter().filter(|from| **from <= self.tick).count();
        let mut lines = vec![format!(
            "A forest of {side} by {side} tiles. Rabbits: {rabbits}. Foxes: {foxes}. Ripe carrots: {ripe} of {}. Ponds: {}.",
            self.ripe_from.len(),
            self.land.ponds.len()
        )];
        lines.extend(focus.agent.map(|agent| self.describe_animal(agent)));
        lines
    }

    /// The larger the map, the smaller its animals are on screen, so the further a click reaches.
    fn agent_at(&self, point: Point) -> Option<AgentId> {
        self.nearest_animal(point, (self.land.side as f32 / 40.0).max(1.5))
    }

    fn spot(&self, point: Point, _: &Looks) -> Option<Spot> {
        let ground = words_for(self.land.ground(Cell::at(point))).1.into();
        Some(Spot {
            thing: None,
            ground,
            agent: self.nearest_animal(point, PICK_RADIUS),
            toggle: None,
        })
    }

    fn landmarks(&self, _: &Looks) -> Vec<Point> {
        self.animals
            .iter()
            .filter(|it| it.is_alive())
            .take(MOST_LANDMARKS)
            .map(|it| it.at)
            .collect()
    }

    fn objection(&self, poke: Poke) -> Option<String> {
        let Poke::Move { agent, to } = poke else { return None };
        Some(match self.land.ground(Cell::at(to)) {
            _ if !self.animal(agent).is_alive() => "it is dead".into(),
            ground => format!("an animal cannot stand {}", words_for(ground).0),
        })
    }
}

impl Forest {
    fn nearest_animal(&self, point: Point, radius: f32) -> Option<AgentId> {
        let gap = |slot: u32| distance(self.animals[slot as usize].at, point);
        let found = self.crowd().all.iter().filter_map(|all| all.nearest(point, radius, |_| true));
        found.reduce(|a, b| if gap(b) < gap(a) { b } else { a }).map(AgentId)
    }

    fn describe_animal(&self, agent: AgentId) -> String {
        let (me, name) = (self.animal(agent), &self.bodies[agent.0 as usize].name);
        if let Some(death) = me.death {
            return format!(
                "{name} has died, aged {} seconds: {}.",
                me.age,
                death.word().replace('_', " ")
            );
        }
        let [rabbits, foxes] = Species::BOTH.map(|species| {
            let mut seen = Vec::new();
            self.objects(agent, species.kind().id(), &mut seen);
            seen.len()
        });
        let (Cell { x, y }, age) = (Cell::at(me.at), me.age);
        let [hunger, thirst, happiness] =
            [me.hunger, me.thirst, me.happiness].map(|it| it.round() as u32);
        format!(
            "{name} is at tile({x}, {y}), aged {age} seconds, with hunger {hunger}, thirst {thirst} and happiness {happiness}. Rabbits in sight: {rabbits}. Foxes in sight: {foxes}."
        )
    }
}

/// Words for a kind of ground: a phrase to follow "stand", and a noun.
fn words_for(ground: Option<Ground>) -> (&'static str, &'static str) {
    match ground {
        Some(Ground::Grass) => ("there", "grass"),
        Some(Ground::Obstacle) => ("in a tree or a rock", "a tree or a rock"),
        Some(Ground::Water) => ("in a pond", "a pond"),
        None => ("outside the forest", "outside the forest"),
    }
}
