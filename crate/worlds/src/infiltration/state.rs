//! All that changes during a run.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use skulk_model::{AgentId, Body, Domain, Happening, Point, Random, Value};

use super::level::Level;
use super::memo::Memo;
use super::rules::Rules;
use super::vocabulary::Operator;
use crate::grid::Cell;
use crate::marks::Marks;

/// The infiltration world. Its agents are the spies, then the guards.
#[derive(Clone)]
pub(crate) struct Infiltration {
    pub level: Arc<Level>,
    pub bodies: Arc<[Body]>,
    /// The file's domain, if its legend has put things on the level.
    pub props: Option<Arc<Domain>>,
    pub memo: Arc<Memo>,
    pub rules: Rules,
    pub tick: u32,
    pub spies: Vec<Spy>,
    /// One for each of the level's routes.
    pub guards: Vec<Guard>,
    /// The zones that are doors, and shut.
    pub shut: Marks,
    /// The letters whose buttons are down.
    pub pressed: Marks,
    /// The items that are used up.
    pub used: Marks,
    /// Those of the last second, oldest first.
    pub shots: Vec<Shot>,
    /// Those of the last second, oldest first. Guards have heard all but this tick's.
    pub noises: Vec<Noise>,
    /// Those of this tick so far.
    pub happenings: Vec<Happening>,
    /// Rises whenever a steady sense may have changed.
    pub revision: u64,
}

/// What spies and guards have in common.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Figure {
    pub at: Point,
    pub facing: Angle,
    /// The room that it is in, or was in last.
    pub room: u32,
    /// The operator that it is carrying out.
    pub operation: Option<Operation>,
    /// Which way a person is steering it.
    pub steering: Option<(i8, i8)>,
}

/// In radians, clockwise from east.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Angle(pub f32);

#[derive(Clone, Debug)]
pub(crate) struct Spy {
    pub figure: Figure,
    /// Dead at 0.
    pub health: f64,
    pub escaped: bool,
    /// The zones that it has stood in.
    pub visited: Marks,
    /// The rooms that it has stood in, and the accesses beside wherever it has stood. With
    /// `map_known`, every zone. It knows the items in these.
    pub known: Marks,
    pub sightings: Vec<Sighting>,
    /// Ticks left for which it counts as detected.
    pub detected: u32,
    /// The item that is the camera looking at it, and for how many ticks one has been.
    pub filmed: Option<(u32, u32)>,
    pub random: Random,
    pub damage: f64,
    pub detections: u32,
    /// In tiles.
    pub walked: f64,
}

/// A guard as a spy last saw it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub guard: u32,
    pub at: Point,
    pub facing: Angle,
    pub alert: bool,
    pub down: bool,
    /// Ticks since then: 0 while it is in sight.
    pub age: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Guard {
    pub figure: Figure,
    /// Rises by the tick while a spy is in view, up to the rules' `notice_time`, and else falls.
    pub suspicion: u32,
    /// The spy that it has noticed, and sees now.
    pub intruder: Option<u32>,
    /// Where it last saw a spy, or was called to. A guard with a lead is alert.
    pub lead: Option<Point>,
    /// Where the last noise that it heard came from.
    pub noise: Option<Point>,
    /// Ticks left for which it is knocked out.
    pub down: u32,
}

/// A running operator.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Operation {
    pub operator: Operator,
    /// Its argument, or `none`.
    pub target: Value,
    /// How many it has run for.
    pub ticks: u32,
    pub walk: Option<Walk>,
}

#[derive(Clone, Debug)]
pub(crate) struct Walk {
    /// The last is the goal.
    pub cells: Arc<[Cell]>,
    /// The index of the cell that it is heading for.
    pub next: u32,
    /// The digest of what the walker knew of the map when it chose this way.
    pub known_map: u64,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Shot {
    pub from: Point,
    pub to: Point,
    pub tick: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Noise {
    pub at: Point,
    pub spy: u32,
    pub tick: u32,
}

/// Links hold checksums, so noises and knock-outs count only in runs that have them.
impl Hash for Guard {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.figure, self.suspicion, self.intruder, self.lead).hash(hasher);
        if self.noise.is_some() || self.is_down() {
            (self.noise, self.down).hash(hasher);
        }
    }
}

impl Hash for Sighting {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.guard, self.at, self.facing, self.alert, self.age).hash(hasher);
        if self.down {
            self.down.hash(hasher);
        }
    }
}

impl Hash for Angle {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u32(self.0.to_bits());
    }
}

impl Hash for Walk {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.rest(), self.known_map).hash(hasher);
    }
}

impl Hash for Spy {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.figure, self.escaped, &self.visited, &self.known, &self.sightings).hash(hasher);
        (self.detected, self.filmed, &self.random, self.detections).hash(hasher);
        [self.health, self.damage, self.walked].map(Value::Number).hash(hasher);
    }
}

impl Walk {
    /// The cells still to reach.
    pub fn rest(&self) -> &[Cell] {
        &self.cells[self.next as usize..]
    }
}

impl Figure {
    pub fn cell(&self) -> Cell {
        Cell::at(self.at)
    }
}

impl Spy {
    /// Whether it is still in the building, and alive.
    pub fn is_active(&self) -> bool {
        !self.escaped && self.health > 0.0
    }
}

impl Guard {
    pub fn is_down(&self) -> bool {
        self.down > 0
    }

    /// Whether it would heed a camera or a noise.
    pub fn can_be_called(&self) -> bool {
        self.intruder.is_none() && !self.is_down()
    }

    /// A lead is better evidence than the noise before it.
    pub fn take_lead(&mut self, at: Point) {
        (self.lead, self.noise) = (Some(at), None);
    }
}

impl Infiltration {
    /// Whether a body is in the building and alive, even if it is knocked out.
    pub fn is_present(&self, agent: AgentId) -> bool {
        self.spy(agent).map_or(self.guard(agent).is_some(), Spy::is_active)
    }

    pub fn spy(&self, agent: AgentId) -> Option<&Spy> {
        self.spies.get(agent.0 as usize)
    }

    pub fn guard(&self, agent: AgentId) -> Option<&Guard> {
        self.guards.get((agent.0 as usize).checked_sub(self.spies.len())?)
    }

    pub fn guard_mut(&mut self, agent: AgentId) -> Option<&mut Guard> {
        self.guards.get_mut((agent.0 as usize).checked_sub(self.spies.len())?)
    }

    pub fn agent_of_guard(&self, guard: u32) -> AgentId {
        AgentId(self.spies.len() as u32 + guard)
    }

    pub fn figure(&self, agent: AgentId) -> &Figure {
        match (agent.0 as usize).checked_sub(self.spies.len()) {
            Some(guard) => &self.guards[guard].figure,
            None => &self.spies[agent.0 as usize].figure,
        }
    }

    pub fn figure_mut(&mut self, agent: AgentId) -> &mut Figure {
        match (agent.0 as usize).checked_sub(self.spies.len()) {
            Some(guard) => &mut self.guards[guard].figure,
            None => &mut self.spies[agent.0 as usize].figure,
        }
    }

    /// Whether a cell stops feet and sight: a wall, the outside or a shut door.
    #[inline]
    pub fn is_blocked(&self, cell: Cell) -> bool {
        self.level.zone_at(cell).is_none_or(|zone| self.shut.has(zone))
    }
}
