//! The floor as solid things leave it: where one can walk, and what one can see.

use std::sync::{Arc, OnceLock};

use skulk_model::{AgentId, Assumption, MapSense, Point, StableHasher};

use super::memo::{Answers, Obstacles};
use super::stage::{Ground, Stage};
use super::state::Map;
use crate::grid::{self, Cell};
use crate::marks::Marks;
use crate::path::{self, Terrain};

pub(crate) struct Floor<'a> {
    stage: &'a Stage,
    obstacles: Arc<Obstacles>,
}

const NO_REGION: u32 = 0;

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
        self.connects(from, to).then(|| self.search(from, to).0)?
    }

    /// Also gives how many cells it visited.
    fn search(&self, from: Cell, to: Cell) -> (Option<Vec<Cell>>, usize) {
        let (short, visited) =
            (if self.has_solid(to) { path::STRAIGHT } else { 0 }, std::cell::Cell::new(0));
        let is_goal = |cell| {
            visited.set(visited.get() + 1);
            self.ends_at(cell, to)
        };
        (
            path::search(self, from, is_goal, |cell| path::span(cell, to).saturating_sub(short)),
            visited.get(),
        )
    }

    /// In tiles, and infinite if there is no way. Ranking many things by it costs about two searches of
    /// the whole floor, and not one for each.
    pub fn length(&self, from: Cell, to: Cell) -> f64 {
        if !self.connects(from, to) {
            return f64::INFINITY;
        }
        let (Answers { lengths, efforts, fields, size, .. }, floor) =
            (&mut *self.stage.memo.answers(), self.digest());
        // Between open cells, the way back is as long.
        let ends = [(from, to), (to, from)];
        let ends = &ends[..if self.has_solid(from) || self.has_solid(to) { 1 } else { 2 }];
        if let Some((costs, goal)) =
            ends.iter().find_map(|it| Some((fields.get(&(floor, it.0))?, it.1)))
        {
            let arrivals =
                goal.sides().into_iter().chain([goal]).filter(|cell| self.ends_at(*cell, goal));
            let least = arrivals.filter_map(|cell| Some(costs[self.stage.index(cell)?])).min();
            return least.map_or(f64::INFINITY, |cost| f64::from(cost) / f64::from(path::STRAIGHT));
        }
        *lengths.entry((floor, from, to)).or_insert_with(|| {
            let ((way, visited), area) =
                (self.search(from, to), (self.stage.width * self.stage.height) as usize);
            *size += 192;
            for (end, _) in ends {
                let effort = efforts.entry((floor, *end)).or_default();
                *effort += visited;
                if *effort > area {
                    *size += 4 * area;
                    fields.insert((floor, *end), path::costs(self, *end));
                }
            }
            way.map_or(f64::INFINITY, |way| path::length(&way))
        })
    }

    /// Whether nothing stands between two points. What is on their own cells does not count.
    pub fn is_in_line(&self, a: Point, b: Point) -> bool {
        // Always from the same end, so that two agents agree on whether they see each other.
        let (from, to) = if Cell::at(a) <= Cell::at(b) { (a, b) } else { (b, a) };
        grid::cast(from, to, |cell| cell != Cell::at(to) && !self.is_passable(cell)) >= 1.0
    }

    /// A crowd of solid agents needs this many times a tick, so it fills whole runs of a row at once.
    fn regions(&self) -> Vec<u32> {
        const UNFILLED: u32 = u32::MAX;
        let width = self.stage.width as usize;
        let mut regions = Vec::from_iter(
            self.stage
                .grounds()
                .iter()
                .map(|it| if *it == Ground::Floor { UNFILLED } else { NO_REGION }),
        );
        self.obstacles.cells.iter().for_each(|index| regions[index as usize] = NO_REGION);
        let mut pending = Vec::new();
        for first in 0..regions.len() {
            pending.extend((regions[first] == UNFILLED).then_some(first));
            while let Some(seed) = pending.pop() {
                let (row, is_open) = (seed - seed % width, |at: &usize| regions[*at] == UNFILLED);
                let Some(end) = (seed..row + width).take_while(is_open).last() else { continue };
                let start = (row..seed).rev().take_while(is_open).last().unwrap_or(seed);
                let beside = [
                    start.checked_sub(width),
                    Some(start + width).filter(|it| *it < regions.len()),
                ];
                for from in beside.into_iter().flatten() {
                    let begins_a_run =
                        |at: &usize| is_open(at) && (*at == from || !is_open(&(at - 1)));
                    pending.extend((from..=from + end - start).filter(begins_a_run));
                }
                regions[start..=end].fill(first as u32 + 1);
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
