//! The building's [`Simulation`]: what a run needs from it.

use skulk_model::{AgentId, ObjectId, Point, Renaming, Setup, TextId};

use super::level::Tile;
use super::state::Infiltration;
use crate::grid::{self, Cell};
use crate::{Cast, Poke, Presentation, Simulation};

impl Simulation for Infiltration {
    fn duplicate(&self) -> Box<dyn Simulation> {
        Box::new(self.clone())
    }

    fn presentation(&self) -> &dyn Presentation {
        self
    }

    fn poke(&mut self, poke: Poke) -> bool {
        match poke {
            Poke::Move { agent, to } => self.is_present(agent) && self.carry(agent, to),
            Poke::Toggle { at } => (self.level.zone_at(Cell::at(at)))
                .is_some_and(|zone| self.set_door(zone, self.shut.has(zone))),
            Poke::Steer { agent, x, y } if self.is_present(agent) => {
                self.figure_mut(agent).steering = Some((x.signum(), y.signum()));
                true
            }
            Poke::Release { agent } if self.is_present(agent) => {
                self.figure_mut(agent).steering.take().is_some()
            }
            Poke::Steer { .. } | Poke::Release { .. } | Poke::Put { .. } => false,
        }
    }

    fn object_named(&self, name: &str) -> Option<ObjectId> {
        self.find_named(TextId::of(name))
    }

    fn level_objects(&self) -> Vec<ObjectId> {
        self.all_named().collect()
    }

    /// The same things stand on the same tiles, but they may have new names.
    fn edited(&self, _: &Setup, cast: &Cast, _: &Renaming) -> Option<Box<dyn Simulation>> {
        self.props.as_ref()?;
        Some(Box::new(Self { props: Some(cast.domain.clone()), ..self.clone() }))
    }

    fn is_steered(&self, agent: AgentId) -> bool {
        self.is_present(agent) && self.figure(agent).steering.is_some()
    }
}

impl Infiltration {
    /// Puts a body on the free tile nearest to a point, if there is one within two.
    pub(super) fn carry(&mut self, agent: AgentId, to: Point) -> bool {
        let Some(at) = grid::nearest_free(to, |cell| !self.is_blocked(cell)) else {
            return false;
        };
        self.put(agent, at);
        if let Some(operation) = &mut self.figure_mut(agent).operation {
            operation.walk = None;
        }
        self.tread(agent);
        self.leave(agent);
        true
    }

    /// A door does not shut on anyone. Shutting one releases its buttons, so that they work again.
    pub(super) fn set_door(&mut self, zone: u32, open: bool) -> bool {
        let Tile::Door(letter) = self.level.zone(zone).tile else { return false };
        if !open {
            let mut figures =
                (0..self.bodies.len() as u32).map(|agent| self.figure(AgentId(agent)));
            if figures.any(|figure| self.level.zone_at(figure.cell()) == Some(zone)) {
                return false;
            }
            self.pressed.set(letter.into(), false);
        }
        self.shut.set(zone, !open);
        self.revision += 1;
        true
    }
}
