//! The forest's [`Simulation`]: what a run needs from it.

use skulk_model::{AgentId, Fan, ObjectId, Point, RoleId};

use super::animal::Death;
use super::route::Route;
use super::state::Forest;
use super::vocabulary::Kind;
use crate::grid::Cell;
use crate::{Driven, Poke, Presentation, Simulation};

impl Simulation for Forest {
    fn duplicate(&self) -> Box<dyn Simulation> {
        Box::new(self.clone())
    }

    fn presentation(&self) -> &dyn Presentation {
        self
    }

    fn poke(&mut self, poke: Poke) -> bool {
        matches!(poke, Poke::Move { agent, to } if self.put(agent, to))
    }

    fn object_named(&self, name: &str) -> Option<ObjectId> {
        let (word, number) = name.rsplit_once('_')?;
        let index = number.parse::<u32>().ok()?.checked_sub(1)?;
        let fixture = |kind: Kind, all: &[Point]| {
            ((index as usize) < all.len()).then(|| ObjectId::new(kind.id(), index))
        };
        match word {
            "carrot" => fixture(Kind::Carrot, &self.land.carrots),
            "pond" => fixture(Kind::Pond, &self.land.ponds),
            _ => {
                let slot = self.bodies.iter().position(|body| body.name == name)?;
                Some(self.animals[slot].object(slot as u32))
            }
        }
    }

    fn for_learners(&mut self) -> Option<&mut dyn Driven> {
        Some(self)
    }

    fn look(&self, agent: AgentId, sights: &[usize], fan: Fan, rows: &mut [f32]) {
        self.see(agent, sights, fan, rows);
    }

    #[inline]
    fn is_steered(&self, _: AgentId) -> bool {
        false
    }
}

impl Driven for Forest {
    fn set_learners(&mut self, roles: &[RoleId]) {
        self.register_learners(roles);
    }

    fn drive(&mut self, agent: AgentId, choice: [u8; 2]) {
        self.take_controls(agent, choice);
    }

    fn pay(&mut self, reward: f32) {
        self.paid += if reward.is_finite() { reward.into() } else { 0.0 };
    }

    fn has_retired(&self, agent: AgentId) -> bool {
        self.animal(agent).death == Some(Death::OldAge)
    }
}

impl Forest {
    /// Moves an animal, unless it is dead or the place is blocked. It goes on with its task.
    pub(super) fn put(&mut self, agent: AgentId, to: Point) -> bool {
        let animal = &mut self.animals[agent.0 as usize];
        if !animal.is_alive() || !self.land.is_open(Cell::at(to)) {
            return false;
        }
        (animal.at, animal.route) = (to, Route::straight(animal.route.goal));
        self.forget_crowd();
        true
    }
}
