//! The start of a source's world, to be drawn and never run. The source may have errors.

use std::collections::BTreeMap;

use skulk_model::{AgentId, Level, ObjectId};
use skulk_worlds::{Focus, Looks, Simulation};

use crate::{Program, Run};

pub struct Likeness {
    pub world: Box<dyn Simulation>,
    /// It has no empty look, so that all that is on the level can be seen.
    pub focus: Focus,
    agents: BTreeMap<ObjectId, AgentId>,
}

impl Likeness {
    /// As much of the source as can be understood, on a drawn level.
    pub fn new(source: &str, grid: &str) -> Self {
        let program = Program::despite_errors(source, &Level::Drawn(grid.into()));
        let mut roles = program.world.vocabulary.roles.iter().enumerate();
        let has_every_brain =
            roles.all(|(at, role)| program.minds.get(at).is_some_and(|it| it.role == role.name));
        let (world, mut looks) = if !program.domain.scenario.looks.is_empty()
            && has_every_brain
            && program.check_headcount().is_ok()
        {
            let run = Run::new(&program, 0);
            let looks = run.looks(run.first_lead());
            (run.world, looks)
        } else {
            (program.create_world(0), Looks::default())
        };
        looks.agents.retain(|_, look| !look.is_empty());
        looks.things.retain(|_, look| !look.is_empty());
        let minds = program.minds.iter().zip((0..).map(AgentId));
        let agents = minds.filter_map(|(mind, id)| Some((mind.me.object()?, id))).collect();
        Self { world, focus: Focus { looks, ..Focus::default() }, agents }
    }

    /// The look of one of the file's own objects, which may be an agent.
    pub fn look_of(&self, object: ObjectId) -> Option<&str> {
        match self.agents.get(&object) {
            Some(agent) => self.focus.looks.of_agent(*agent),
            None => self.focus.looks.of_thing(object),
        }
    }
}
