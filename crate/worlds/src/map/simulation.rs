//! The map's [`Simulation`]: what a run needs from it.

use std::sync::Arc;

use skulk_model::{AgentId, Assumption, ObjectId, Point, Renaming, Setup, TypeId};

use super::stage::Ground;
use super::state::Map;
use crate::grid::{self, Cell};
use crate::path::Terrain;
use crate::{Cast, Poke, Presentation, Simulation};

impl Simulation for Map {
    fn duplicate(&self) -> Box<dyn Simulation> {
        Box::new(self.clone())
    }

    fn presentation(&self) -> &dyn Presentation {
        self
    }

    fn poke(&mut self, poke: Poke) -> bool {
        match poke {
            Poke::Move { agent, to } => {
                self.stage.selves[agent.0 as usize].object().is_some_and(|me| self.carry(me, to))
            }
            Poke::Put { thing, to } => self.carry(thing, to),
            Poke::Steer { agent, x, y }
                if self.walker(agent).at.is_some() || self.is_steered(agent) =>
            {
                let steering = self.walker_mut(agent).steering.get_or_insert_default();
                steering.push((x.signum(), y.signum()));
                true
            }
            Poke::Release { agent } => self.walker_mut(agent).steering.take().is_some(),
            Poke::Steer { .. } | Poke::Toggle { .. } => false,
        }
    }

    fn object_named(&self, name: &str) -> Option<ObjectId> {
        let mut types = (0..).map(TypeId).zip(&self.stage.domain.types);
        types.find_map(|(id, kind)| Some(ObjectId::new(id, kind.index_of(name)?)))
    }

    fn edited(
        &self,
        setup: &Setup,
        cast: &Cast,
        renaming: &Renaming,
    ) -> Option<Box<dyn Simulation>> {
        let mut map = Map::new(setup, cast);
        map.take_over(self, renaming);
        Some(Box::new(map))
    }

    fn set_solids(&mut self, agent: Option<AgentId>, solids: Arc<[Assumption]>) {
        match agent {
            Some(agent) => self.walker_mut(agent).solids = Some(solids),
            None => self.solids = solids,
        }
    }

    fn is_steered(&self, agent: AgentId) -> bool {
        self.walker(agent).steering.is_some()
    }
}

impl Map {
    /// Puts a thing or an agent on the free tile nearest to a point, if there is one within two.
    pub(super) fn carry(&mut self, object: ObjectId, to: Point) -> bool {
        let floor = self
            .stage
            .agent_of(object)
            .map_or_else(|| self.floor(&self.solids), |agent| self.floor_of(agent));
        let own = self
            .place_of(object)
            .map(Cell::at)
            .filter(|cell| self.stage.ground(*cell) == Ground::Floor);
        let at = grid::nearest_free(to, |cell| floor.is_passable(cell) || Some(cell) == own);
        at.inspect(|at| self.put(object, Some(*at))).is_some()
    }
}
