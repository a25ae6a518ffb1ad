//! The floor as solid things leave it: where one can walk, and what one can see.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use skulk_model::{AgentId, Assumption, MapSense, Point, StableHasher};

use super::stage::{Ground, Stage};
use super::state::Map;
use crate::grid::{self, Cell};
use crate::marks::Marks;
use crate::path::{self, Terrain};

pub(crate) struct Floor<'a> {
    stage: &'a Stage,
    obstacles: Arc<Obstacles>,
}

struct Obstacles {
    /// The indexes of the cells that have something solid on them.
    cells: Marks,
    digest: u64,
    /// For each open cell, a number that it shares with those that it connects to.
    regions: OnceLock<Vec<u32>>,
}

/// Cached answers. All copies of a world share it, and it changes no answer.
#[derive(Default)]
pub(crate) struct Memo(Mutex<Answers>);

#[derive(Default)]
struct Answers {
    /// By a digest of which things are solid, and of where they are.
    obstacles: BTreeMap<u64, Arc<Obstacles>>,
    lengths: BTreeMap<(u64, Cell, Cell), f64>,
    /// Roughly, in bytes.
    size: usize,
}

const NO_REGION: u32 = 0;

impl Memo {
    fn answers(&self) -> MutexGuard<'_, Answers> {
        const MOST_BYTES: usize = 32 << 20;
        let mut answers = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if answers.size > MOST_BYTES {
            *answers = Answers::default();
        }
        answers
    }
}

impl Map {
    /// The floor for an agent's feet, as things are now.
    pub fn floor_of(&self, agent: AgentId) -> Floor<'_> {
        self.floor(self.walker(agent).solids.as_ref().unwrap_or(&self.solids))
    }

    /// The floor under a plan's assumptions, which list the things that are solid only at times.
    pub fn floor(&self, assumed: &[Assumption]) -> Floor<'_> {
        let (stage, solid) =
            (&*self.stage, assumed.iter().find(|it| it.sense == MapSense::Reachable.id()));
        let key = StableHasher::of(&(self.arrangement, solid.map(|it| it.value)));
        let Answers { obstacles, size, .. } = &mut *stage.memo.answers();
        let obstacles = obstacles.entry(key).or_insert_with(|| {
            let things =
                solid.iter().flat_map(|it| &it.tuple).chain(&stage.domain.scenario.always_solid);
            let indexes = things.filter_map(|thing| stage.index(Cell::at(self.place_of(*thing)?)));
            let cells: Marks = indexes.map(|index| index as u32).collect();
            *size += 256 + 4 * (stage.width * stage.height) as usize;
            Arc::new(Obstacles {
                digest: StableHasher::of(&cells),
                cells,
                regions: OnceLock::new(),
            })
        });
        Floor { stage, obstacles: obstacles.clone() }
    }
}

impl Floor<'_> {
    pub fn digest(&self) -> u64 {
        self.obstacles.digest
    }

    pub fn has_solid(&self, cell: Cell) -> bool {
        self.stage.index(cell).is_some_and(|index| self.obstacles.cells.has(index as u32))
    }

    /// Whether what is solid may be a crowd, which will have moved on before a walker gets there.
    pub fn is_restless(&self) -> bool {
        self.stage.has_solid_agents
    }

    /// Whether a walk to `goal` ends on a cell. It ends beside something solid.
    pub fn ends_at(&self, cell: Cell, goal: Cell) -> bool {
        cell == goal || (path::span(cell, goal) == path::STRAIGHT && self.has_solid(goal))
    }

    /// One who stands on something solid can step off it.
    pub fn connects(&self, from: Cell, to: Cell) -> bool {
        if [from, to].iter().any(|cell| self.stage.ground(*cell) != Ground::Floor) {
            return false;
        }
        let regions = self.obstacles.regions.get_or_init(|| self.regions());
        let region = |cell: Cell| self.stage.index(cell).map_or(NO_REGION, |index| regions[index]);
        let around = |cell: Cell| {
            if self.has_solid(cell) { cell.sides().map(region) } else { [region(cell); 4] }
        };
        self.ends_at(from, to)
            || around(from).iter().any(|it| *it != NO_REGION && around(to).contains(it))
    }

    /// The shortest way, with both ends.
    pub fn path(&self, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        let short = if self.has_solid(to) { path::STRAIGHT } else { 0 };
        let estimate = |cell| path::span(cell, to).saturating_sub(short);
        self.connects(from, to)
            .then(|| path::search(self, from, |cell| self.ends_at(cell, to), estimate))?
    }

    /// In tiles, and infinite if there is no way.
    pub fn length(&self, from: Cell, to: Cell) -> f64 {
        let Answers { lengths, size, .. } = &mut *self.stage.memo.answers();
        *lengths.entry((self.digest(), from, to)).or_insert_with(|| {
            *size += 64;
            self.path(from, to).map_or(f64::INFINITY, |way| path::length(&way))
        })
    }

    /// Whether nothing stands between two points. What is on their own cells does not count.
    pub fn is_in_line(&self, a: Point, b: Point) -> bool {
        // Always from the same end, so that two agents agree on whether they see each other.
        let (from, to) = if Cell::at(a) <= Cell::at(b) { (a, b) } else { (b, a) };
        grid::cast(from, to, |cell| cell != Cell::at(to) && !self.is_passable(cell)) >= 1.0
    }

    fn regions(&self) -> Vec<u32> {
        let (width, height) = self.size();
        let (mut regions, mut pending) = (vec![NO_REGION; (width * height) as usize], Vec::new());
        for first in 0..width * height {
            pending.push(Cell::new(first % width, first / width));
            while let Some(cell) = pending.pop() {
                if let Some(index) = self
                    .stage
                    .index(cell)
                    .filter(|it| regions[*it] == NO_REGION && self.is_passable(cell))
                {
                    regions[index] = first as u32 + 1;
                    pending.extend(cell.sides());
                }
            }
        }
        regions
    }
}

impl Terrain for Floor<'_> {
    fn size(&self) -> (i32, i32) {
        (self.stage.width, self.stage.height)
    }

    #[inline]
    fn is_passable(&self, cell: Cell) -> bool {
        self.stage.ground(cell) == Ground::Floor && !self.has_solid(cell)
    }
}
