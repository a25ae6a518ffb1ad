//! How a world is shown to a person. Nothing here changes a run.

use std::collections::BTreeMap;
use std::sync::Arc;

use skulk_model::{AgentId, Assumption, Fan, ObjectId, OperatorId, Point, Value};
use skulk_scene::Scene;

use crate::Poke;

pub trait Presentation {
    /// What the canvas shows. The backdrop is left out if its key is the known one.
    fn draw(&self, focus: &Focus, known_backdrop: Option<u32>) -> Scene;

    /// The level as a painter shows it: all lit, and perhaps with nobody in it.
    fn sketch(&self, focus: &Focus, known_backdrop: Option<u32>) -> Scene {
        self.draw(focus, known_backdrop)
    }

    /// What the canvas shows, as sentences.
    fn describe(&self, focus: &Focus) -> Vec<String>;

    /// The agent that a click at this point means.
    fn agent_at(&self, point: Point) -> Option<AgentId>;

    fn handling(&self) -> Handling {
        Handling::default()
    }

    /// What is at a point. `None` in a world that has nothing to touch. What a look hides
    /// cannot be touched.
    fn spot(&self, _point: Point, _looks: &Looks) -> Option<Spot> {
        None
    }

    /// Where the things are that can be touched, in a stable order.
    fn landmarks(&self, _looks: &Looks) -> Vec<Point> {
        Vec::new()
    }

    /// The world's own objects that a `look` can be for, each with the agent that it is.
    fn own_objects(&self) -> Vec<(ObjectId, Option<AgentId>)> {
        Vec::new()
    }

    /// Why [`Simulation::poke`](crate::Simulation::poke) has just refused this.
    fn objection(&self, _poke: Poke) -> Option<String> {
        None
    }
}

/// What a page should tell a person about touching a world.
#[derive(Clone, Copy, Debug, Default)]
pub struct Handling {
    /// What can be dragged, such as "a guard or the spy".
    pub movable: Option<&'static str>,
    pub has_doors: bool,
    /// What a person who plays should try to do, as a sentence.
    pub aim: Option<&'static str>,
}

/// What is under the pointer.
#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    /// The tile, in a few words. It may be empty under an agent.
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
    pub looks: Looks,
    /// On a map: the selected agent, and then those nearest to it.
    pub doings: Vec<Doing>,
    /// On a map: every claimed object and its holder, in the order of the holders.
    pub holdings: Vec<(ObjectId, AgentId)>,
}

impl Focus {
    pub(crate) fn holdings_of(&self, agent: AgentId) -> impl Iterator<Item = ObjectId> {
        let own = &self.holdings[self.holdings.partition_point(|it| it.1 < agent)..];
        own.iter().take_while(move |it| it.1 == agent).map(|it| it.0)
    }
}

/// What the file's `look`s are now. An empty one hides its subject.
#[derive(Clone, Debug, Default)]
pub struct Looks {
    pub agents: BTreeMap<AgentId, Arc<str>>,
    pub things: BTreeMap<ObjectId, Arc<str>>,
}

impl Looks {
    pub fn of_agent(&self, agent: AgentId) -> Option<&str> {
        self.agents.get(&agent).map(|look| &**look)
    }

    pub fn of_thing(&self, thing: ObjectId) -> Option<&str> {
        self.things.get(&thing).map(|look| &**look)
    }
}

#[derive(Clone, Debug)]
pub struct Doing {
    pub agent: AgentId,
    /// Its running step.
    pub step: Option<String>,
    /// Whether it waits or works where it is, and is not just passing.
    pub stays: bool,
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
    /// What the plan expects to be solid then, if that can change.
    pub surroundings: Option<Arc<[Assumption]>>,
}
