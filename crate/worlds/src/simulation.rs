//! What a run needs from a world.

pub(crate) mod naps;

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use skulk_model::{
    AgentId, Assumption, Code, Fan, Full, ObjectId, Renaming, RoleId, Setup, Status, World,
};

use self::naps::Naps;
use crate::{Cast, Poke, Presentation};

/// A world that can be copied, and that takes a person's inputs.
pub trait Simulation: World + Any + Send + Sync {
    /// Called on every tick, since brains detect news by comparing with the previous tick's world.
    /// So share whatever is large.
    fn duplicate(&self) -> Box<dyn Simulation>;

    fn presentation(&self) -> &dyn Presentation;

    /// Does what a person asked, or as near as the world allows. `false` if that is nothing.
    fn poke(&mut self, poke: Poke) -> bool;

    /// The object with this name, whether or not anyone knows it, and even if it is gone.
    fn object_named(&self, _name: &str) -> Option<ObjectId> {
        None
    }

    /// The objects that a file can name though it does not declare them, such as `door_A`.
    fn level_objects(&self) -> Vec<ObjectId> {
        Vec::new()
    }

    /// The world under an edited file, with all that can be kept of this one. `None` if a new one will do.
    fn edited(
        &self,
        _setup: &Setup,
        _cast: &Cast,
        _renaming: &Renaming,
    ) -> Option<Box<dyn Simulation>> {
        None
    }

    /// Says what is solid for one walker, or for all, as [`skulk_model::PlanningState::surroundings`] gives it.
    fn set_solids(&mut self, _agent: Option<AgentId>, _solids: Arc<[Assumption]>) {}

    /// The body that a world with an [`Anatomy`](skulk_model::Anatomy) has for learners.
    fn for_learners(&mut self) -> Option<&mut dyn Driven> {
        None
    }

    /// A learner's rays: a row for each sight, with a nearness from 0 to 1 for each ray.
    fn look(&self, _agent: AgentId, _sights: &[usize], _fan: Fan, _rows: &mut [f32]) {}

    /// Whether a person is playing this body, so that its brain should rest.
    fn is_steered(&self, agent: AgentId) -> bool;

    fn thinks(&self, agent: AgentId) -> bool {
        self.is_active(agent) && !self.is_steered(agent)
    }

    /// The first of these agents that is not active.
    fn first_inactive(&self, mut ids: Range<u32>) -> Option<AgentId> {
        ids.find(|id| !self.is_active(AgentId(*id))).map(AgentId)
    }

    /// Stands for the decisions of those whose lulls last on a tick, and counts the leads among them. The others
    /// that think are added to `awake`. The codes are by mind.
    fn sleep(&self, naps: Naps, now: (u32, &[&Code]), awake: &mut Vec<AgentId>, _: Full) -> u64 {
        naps.sleep(self, now, awake)
    }

    /// Takes the agents' turns, up to the first that needs its brain. If that one's step has just ended, it
    /// comes with the status.
    fn coast(&mut self, naps: Naps, _: Full) -> Option<(AgentId, Option<Status>)> {
        naps.coast(self)
    }
}

/// A world whose bodies a network can drive.
pub trait Driven {
    /// Says which roles are learners, from now on.
    fn set_learners(&mut self, roles: &[RoleId]);

    /// Holds an option of each branch until the next decision, and clears what has happened to the
    /// agent since the last.
    fn drive(&mut self, agent: AgentId, choice: [u8; 2]);

    /// Adds to the metric `reward`.
    fn pay(&mut self, reward: f32);

    /// Whether an agent that is no longer active came to its natural end, and did not fail.
    fn has_retired(&self, agent: AgentId) -> bool;
}

impl Clone for Box<dyn Simulation> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}
