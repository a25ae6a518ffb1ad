//! What stands in the way of a walk or a look, for explanations.

use std::collections::{BTreeMap, VecDeque};
use std::sync::PoisonError;

use skulk_model::{Assumption, MapSense, ObjectId, Obstruction, Point};

use super::floor::Floor;
use super::stage::{Crossings, Ground};
use super::state::Map;
use crate::grid::{self, Cell};
use crate::path::Terrain;

impl Map {
    pub(super) fn in_way(
        &self,
        from: Cell,
        to: Cell,
        assumed: &[Assumption],
    ) -> Option<Obstruction> {
        let floor = self.floor(assumed);
        if floor.connects(from, to) {
            return None;
        }
        let mut last = self.stage.crossings.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|it| (it.floor, it.from) != (floor.digest(), from));
        let Crossings { after, .. } = last.get_or_insert_with(|| self.crossings(&floor, from));
        let before = |cell: &Cell| after[self.stage.index(*cell)?].filter(|it| *it != from);
        let mut cells: Vec<Cell> = std::iter::successors(before(&to), before).collect();
        cells.reverse();
        Some(self.standing_on(&cells, assumed))
    }

    pub(super) fn in_view(
        &self,
        from: Point,
        to: Point,
        assumed: &[Assumption],
    ) -> Option<Obstruction> {
        let (floor, distance) = (self.floor(assumed), grid::distance(from, to));
        if distance > self.sight {
            return Some(Obstruction::TooFar(distance.into(), self.sight.into()));
        } else if floor.is_in_line(from, to) {
            return None;
        }
        // From the same end as `is_in_line`, and on to a wall, which would hide it anyway.
        let (a, b) = if Cell::at(from) <= Cell::at(to) { (from, to) } else { (to, from) };
        let solid = std::cell::RefCell::new(Vec::new());
        let is_wall = |cell: Cell| {
            solid
                .borrow_mut()
                .extend((cell != Cell::at(b) && floor.has_solid(cell)).then_some(cell));
            cell != Cell::at(b) && self.stage.ground(cell) != Ground::Floor
        };
        if grid::cast(a, b, is_wall) < 1.0 {
            return Some(Obstruction::Walls);
        }
        let mut cells = solid.into_inner();
        if a != from {
            cells.reverse();
        }
        Some(self.standing_on(&cells, assumed))
    }

    /// With no cells, it can only be walls that are in the way.
    fn standing_on(&self, cells: &[Cell], assumed: &[Assumption]) -> Obstruction {
        if cells.is_empty() {
            return Obstruction::Walls;
        }
        let at_times = assumed.iter().filter(|it| it.sense == MapSense::Reachable.id());
        let solid =
            at_times.flat_map(|it| &it.tuple).chain(&self.stage.domain.scenario.always_solid);
        let order: BTreeMap<Cell, usize> = cells.iter().copied().zip(0..).collect();
        let ranked =
            |thing: &ObjectId| Some((*order.get(&Cell::at(self.place_of(*thing)?))?, *thing));
        let things: BTreeMap<usize, ObjectId> = solid.filter_map(ranked).collect();
        Obstruction::Things(things.into_values().collect())
    }

    fn crossings(&self, floor: &Floor, from: Cell) -> Crossings {
        let (width, height) = floor.size();
        let mut after = vec![None; (width * height) as usize];
        // Solid cells go to the back, so cells come out in order of how many lie before them.
        let mut pending = VecDeque::new();
        pending.extend((self.stage.ground(from) == Ground::Floor).then_some((from, from)));
        while let Some((cell, last)) = pending.pop_front() {
            for side in
                cell.sides().into_iter().filter(|it| self.stage.ground(*it) == Ground::Floor)
            {
                let Some(index) = self.stage.index(side).filter(|at| after[*at].is_none()) else {
                    continue;
                };
                after[index] = Some(last);
                match floor.has_solid(side) && side != from {
                    true => pending.push_back((side, side)),
                    false => pending.push_front((side, last)),
                }
            }
        }
        Crossings { floor: floor.digest(), from, after }
    }
}
