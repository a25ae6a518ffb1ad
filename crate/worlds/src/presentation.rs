//! How a world is shown to a person. Nothing here changes a run.

use skulk_model::{AgentId, Fan, ObjectId, OperatorId, Point, Value};
use skulk_scene::Scene;

use crate::Poke;

pub trait Presentation {
    /// What the canvas shows. The backdrop is left out if its key is the known one.
    fn draw(&self, focus: &Focus, known_backdrop: Option<u32>) -> Scene;

    /// What the canvas shows, as sentences.
    fn describe(&self, focus: &Focus) -> Vec<String>;

    /// The agent that a click at this point means.
    fn agent_at(&self, point: Point) -> Option<AgentId>;

    /// What is at a point. `None` in a world that has nothing to touch.
    fn spot(&self, _point: Point) -> Option<Spot> {
        None
    }

    /// Where the things are that can be touched, in a stable order.
    fn landmarks(&self) -> Vec<Point> {
        Vec::new()
    }

    /// Why [`Simulation::poke`](crate::Simulation::poke) has just refused this.
    fn objection(&self, _poke: Poke) -> Option<String> {
        None
    }
}

/// What is under the pointer.
#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    /// The tile, in a few words.
    pub ground: String,
    /// The body that [`Poke::Move`] could take from here.
    pub agent: Option<AgentId>,
    /// If there is no such body, the thing that [`Poke::Put`] could take.
    pub thing: Option<ObjectId>,
    /// What [`Poke::Toggle`] would do here, as a verb.
    pub toggle: Option<&'static str>,
}

/// The agent that a person is looking at, and what it means to do.
#[derive(Clone, Debug, Default)]
pub struct Focus {
    pub agent: Option<AgentId>,
    /// The steps left of its plan that use one of the world's operators, in order.
    pub intents: Vec<Intent>,
    /// What its rays look for, if it is a learner.
    pub rays: Option<(Vec<usize>, Fan)>,
    /// The claims to show, whoever holds them.
    pub claims: Vec<Claim>,
}

/// An object that one agent holds against the others.
#[derive(Clone, Debug)]
pub struct Claim {
    pub object: String,
    pub holder: AgentId,
    /// Agents that would take it if it were free.
    pub waiting: Vec<AgentId>,
    /// How many more would.
    pub unnamed: u32,
}

#[derive(Clone, Debug)]
pub struct Intent {
    /// The step's place in the whole plan, from 1, as the plan's list shows it.
    pub number: u32,
    /// Whether this is the current step.
    pub current: bool,
    pub operator: OperatorId,
    /// As the plan expects them to be when the step starts.
    pub args: Vec<Value>,
}
