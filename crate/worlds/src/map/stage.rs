//! All of a map that never changes during a run: its tiles, and who and what can be on it.

use std::sync::{Arc, Mutex};

use skulk_model::{AgentId, Body, Domain, Level, ObjectId, Setup, StableHasher, Value, rows};

use super::memo::Memo;
use crate::Cast;
use crate::grid::Cell;
use crate::marks::Marks;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) enum Ground {
    Outside,
    Wall,
    Floor,
}

pub(crate) struct Stage {
    pub domain: Arc<Domain>,
    pub width: i32,
    pub height: i32,
    /// Tells its ground from any other's.
    pub digest: u64,
    ground: Vec<Ground>,
    pub bodies: Arc<[Body]>,
    /// Each agent's own object.
    pub selves: Vec<Value>,
    /// Every object of the domain has a number. This is the first of each type, and then the count.
    first_of_type: Vec<u32>,
    /// By an object's number.
    agents: Vec<Option<AgentId>>,
    /// The numbers of the objects that have a `solid`.
    pub may_be_solid: Marks,
    pub has_solid_agents: bool,
    pub memo: Memo,
    /// The last that an explanation asked for, since a plan asks about many places from one start.
    pub crossings: Mutex<Option<Crossings>>,
}

/// The ways from a cell that cross the fewest solid things.
pub(crate) struct Crossings {
    pub floor: u64,
    pub from: Cell,
    /// For each cell that walls do not cut off, the last solid cell before it, or else `from`.
    pub after: Vec<Option<Cell>>,
}

impl Stage {
    pub fn new(setup: &Setup, cast: &Cast) -> Self {
        let rows =
            if let Level::Drawn(text) = &setup.level { rows::grid(text) } else { Vec::new() };
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let ground_of = |tile: Option<&char>| match tile {
            None | Some(' ') => Ground::Outside,
            Some('#') => Ground::Wall,
            Some(_) => Ground::Floor,
        };
        let ground: Vec<Ground> =
            rows.iter().flat_map(|row| (0..width).map(|x| ground_of(row.get(x)))).collect();
        let (mut first_of_type, mut count) = (vec![0], 0);
        for kind in &cast.domain.types {
            count += kind.objects.len() as u32;
            first_of_type.push(count);
        }
        let mut stage = Self {
            domain: cast.domain.clone(),
            width: width as i32,
            height: rows.len() as i32,
            digest: StableHasher::of(&(width as u32, &ground)),
            ground,
            bodies: cast.bodies(),
            selves: cast.agents.iter().map(|agent| agent.1).collect(),
            first_of_type,
            agents: vec![None; count as usize],
            may_be_solid: Marks::default(),
            has_solid_agents: false,
            memo: Memo::default(),
            crossings: Mutex::default(),
        };
        for (agent, (_, me)) in (0..).map(AgentId).zip(cast.agents) {
            if let Some(number) = me.object().and_then(|me| stage.number(me)) {
                stage.agents[number] = Some(agent);
            }
        }
        let scenario = &cast.domain.scenario;
        let solids =
            scenario.solids.iter().flat_map(|solid| &solid.things).chain(&scenario.always_solid);
        stage.may_be_solid =
            solids.filter_map(|thing| Some(stage.number(*thing)? as u32)).collect();
        let has_solid_agents =
            stage.may_be_solid.iter().any(|number| stage.agents[number as usize].is_some());
        Self { has_solid_agents, ..stage }
    }

    /// The cell's place in a list of all cells in reading order.
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let inside = (0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y);
        inside.then(|| (cell.y * self.width + cell.x) as usize)
    }

    #[inline]
    pub fn ground(&self, cell: Cell) -> Ground {
        self.index(cell).map_or(Ground::Outside, |at| self.ground[at])
    }

    /// In reading order.
    pub fn grounds(&self) -> &[Ground] {
        &self.ground
    }

    /// Every object, in the order of their numbers.
    pub fn objects(&self) -> impl Iterator<Item = ObjectId> + '_ {
        let of_type = |(kind, range): (u32, &[u32])| {
            (0..range[1] - range[0])
                .map(move |index| ObjectId::new(skulk_model::TypeId(kind), index))
        };
        (0..).zip(self.first_of_type.windows(2)).flat_map(of_type)
    }

    pub fn number(&self, object: ObjectId) -> Option<usize> {
        let &[first, end] = self.first_of_type.get(object.kind.0 as usize..)?.first_chunk()?;
        (object.index < end - first).then(|| (first + object.index) as usize)
    }

    /// The agent that an object is.
    pub fn agent_of(&self, object: ObjectId) -> Option<AgentId> {
        self.agents[self.number(object)?]
    }

    /// Where the level puts an object.
    pub fn start_of(&self, object: ObjectId) -> Option<Cell> {
        self.domain.scenario.layout.tile_of(object).map(|[x, y]| Cell::new(x, y))
    }

    pub fn name(&self, object: ObjectId) -> &str {
        self.domain.object_name(object).unwrap_or("none")
    }
}
