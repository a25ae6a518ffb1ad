//! The world of a file that names none: agents with facts, and nothing around them.

mod drawing;

use std::sync::Arc;

use skulk_model::{
    AgentId, Assumption, Body, IS_FULL, ObjectId, Point, SenseId, Senses, Setup, TypeId, Value,
    Vocabulary, World,
};
use skulk_scene::{Layer, Scene};

use self::drawing::Table;
use crate::{Cast, Focus, Poke, Presentation, Simulation, WorldKind, telling};

pub static SANDBOX: WorldKind = WorldKind {
    vocabulary: &VOCABULARY,
    check_level: |_, _| Vec::new(),
    create,
    is_runnable: true,
    palette: None,
    has_crowds: false,
    headcount: |_, _| 0,
    charts: &[],
};

/// The most agents that a description names.
const MAX_NAMED: usize = 200;

static VOCABULARY: Vocabulary = Vocabulary::SANDBOX;

#[derive(Clone)]
struct Sandbox {
    bodies: Arc<[Body]>,
}

fn create(_: &Setup, cast: &Cast) -> Box<dyn Simulation> {
    Box::new(Sandbox { bodies: cast.bodies() })
}

impl Senses for Sandbox {
    fn sense(&self, _: AgentId, _: SenseId, _: &[Value], _: &[Assumption]) -> Value {
        Value::None
    }

    fn objects(&self, _: AgentId, _: TypeId, _: &mut Vec<ObjectId>) {}

    fn exists(&self, _: ObjectId) -> bool {
        false
    }

    fn revision(&self, _: AgentId) -> u64 {
        0
    }

    fn name(&self, _: ObjectId) -> String {
        String::new()
    }
}

impl World for Sandbox {
    fn bodies(&self) -> &[Body] {
        &self.bodies
    }
}

impl Simulation for Sandbox {
    fn duplicate(&self) -> Box<dyn Simulation> {
        Box::new(self.clone())
    }

    fn presentation(&self) -> &dyn Presentation {
        self
    }

    fn poke(&mut self, _: Poke) -> bool {
        false
    }

    fn is_steered(&self, _: AgentId) -> bool {
        false
    }
}

impl Presentation for Sandbox {
    fn draw(&self, focus: &Focus, known_backdrop: Option<u32>) -> Scene {
        let (table, mut shapes) = (Table::seating(self.bodies.len()), Layer::default());
        if IS_FULL {
            table.draw_looks(&mut shapes, &focus.looks);
            table.draw_claims(&mut shapes, &focus.claims, &self.bodies);
        }
        table.draw(focus, known_backdrop, shapes)
    }

    fn describe(&self, focus: &Focus) -> Vec<String> {
        let (named, rest) = self.bodies.split_at(self.bodies.len().min(MAX_NAMED));
        let name = |(agent, body): (u32, &Body)| {
            telling::dressed(&body.name, focus.looks.of_agent(AgentId(agent)))
        };
        let names = telling::list(&Vec::from_iter((0..).zip(named).map(name)), rest.len());
        let mut sentences = vec![format!("The sandbox has no map. Its agents: {names}.")];
        if IS_FULL {
            sentences.extend(focus.claims.iter().map(|claim| telling::claim(claim, &self.bodies)));
        }
        sentences
    }

    fn agent_at(&self, point: Point) -> Option<AgentId> {
        Table::seating(self.bodies.len()).agent_at(point)
    }
}
