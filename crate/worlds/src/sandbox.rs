//! The world of a file that names none: agents with facts, and nothing around them.

mod drawing;

use std::sync::Arc;

use skulk_model::{
    AgentId, Assumption, Body, IS_FULL, ObjectId, Point, SenseId, Senses, Setup, TypeId, Value,
    Vocabulary, World,
};
use skulk_scene::{Layer, Scene};

use self::drawing::Table;
use crate::{Cast, Claim, Focus, Poke, Presentation, Simulation, WorldKind};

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

impl Sandbox {
    fn describe_claim(&self, Claim { object, holder, waiting, unnamed }: &Claim) -> String {
        let name = |id: &AgentId| self.bodies[id.0 as usize].name.as_str();
        let held = format!("{} holds {object}.", name(holder));
        if waiting.is_empty() {
            return held;
        }
        let waiting = list(waiting.iter().map(name).collect(), *unnamed as usize);
        format!("{held} Waiting for it: {waiting}.")
    }
}

fn list(names: Vec<&str>, unnamed: usize) -> String {
    let names = names.join(", ");
    if unnamed == 0 { names } else { format!("{names} and {unnamed} more") }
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
            table.draw_claims(&mut shapes, &focus.claims, &self.bodies);
        }
        table.draw(focus.agent, known_backdrop, shapes)
    }

    fn describe(&self, focus: &Focus) -> Vec<String> {
        let (named, rest) = self.bodies.split_at(self.bodies.len().min(MAX_NAMED));
        let names = list(named.iter().map(|body| body.name.as_str()).collect(), rest.len());
        let mut sentences = vec![format!("The sandbox has no map. Its agents: {names}.")];
        if IS_FULL {
            sentences.extend(focus.claims.iter().map(|claim| self.describe_claim(claim)));
        }
        sentences
    }

    fn agent_at(&self, point: Point) -> Option<AgentId> {
        Table::seating(self.bodies.len()).agent_at(point)
    }
}
