//! Walking as a person steers. It goes from the middle of one tile to the next, and forgives a key
//! that comes a little early or late, so that the turns of a maze are not missed.

use skulk_model::{AgentId, Point, TICKS_PER_SECOND};

use super::floor::Floor;
use super::state::{Map, Steering, Way};
use crate::grid::{self, Cell};
use crate::path;

const STILL: Way = (0, 0);
/// In tiles. Less might round to no move at all, and use up a tap.
const LEAST_STRIDE: f32 = 1e-3;

impl Map {
    pub(super) fn steer(&mut self, agent: AgentId) {
        let walker = self.walker(agent);
        if let (Some(from), Some(mut steering)) = (walker.at, walker.steering) {
            let stride = self.speed / TICKS_PER_SECOND as f32;
            let at = steering.walk(&self.floor_of(agent), from, stride);
            self.walker_mut(agent).steering = Some(steering);
            self.step(agent, Some(at));
        }
    }
}

impl Steering {
    /// A key that goes down counts once, even if it is up again before the next tile.
    pub(super) fn push(&mut self, way: Way) {
        let pressed = |new: i8, old: i8| if new == old { 0 } else { new };
        let tap = (pressed(way.0, self.held.0), pressed(way.1, self.held.1));
        if tap != STILL {
            self.tap = tap;
        }
        self.held = way;
    }

    fn wanted(&self) -> Way {
        let either = |tap: i8, held: i8| if tap == 0 { held } else { tap };
        (either(self.tap.0, self.held.0), either(self.tap.1, self.held.1))
    }

    fn walk(&mut self, floor: &Floor, mut at: Point, mut stride: f32) -> Point {
        while stride > LEAST_STRIDE {
            let Some(next) = self.next_tile(floor, at) else { break };
            let (reached, gone) = grid::towards(at, next.centre(), stride);
            (at, stride) = (reached, stride - gone);
        }
        at
    }

    fn next_tile(&mut self, floor: &Floor, at: Point) -> Option<Cell> {
        let (here, wanted) = (Cell::at(at), self.wanted());
        if at == here.centre() {
            self.heading = self.choose(floor, here)?;
            return Some(beside(here, self.heading));
        }
        if (self.heading, wanted) == (STILL, STILL) {
            return None;
        }
        if wanted == reverse(self.heading) {
            (self.heading, self.tap) = (wanted, STILL);
        }
        let (middle, (x, y)) = (here.centre(), self.heading);
        let is_leaving = (at.x - middle.x) * f32::from(x) + (at.y - middle.y) * f32::from(y) > 0.0;
        let ahead = beside(here, self.heading);
        let has_missed_a_turn = is_across(wanted, self.heading)
            && is_open(floor, here, wanted)
            && !is_open(floor, ahead, wanted);
        let goes_on = is_leaving && is_open(floor, here, self.heading) && !has_missed_a_turn;
        Some(if goes_on { ahead } else { here })
    }

    /// The step to take from the middle of a tile.
    fn choose(&mut self, floor: &Floor, here: Cell) -> Option<Way> {
        let (wanted @ (x, y), heading) = (self.wanted(), self.heading);
        // With two keys down, a turn goes before the way straight on.
        let ways = if heading.1 == 0 { [wanted, (0, y), (x, 0)] } else { [wanted, (x, 0), (0, y)] };
        if let Some(way) = ways.into_iter().find(|way| is_open(floor, here, *way)) {
            self.tap = STILL;
            return Some(way);
        }
        let leads_to_the_turn = |way: &Way| {
            is_across(wanted, *way)
                && is_open(floor, here, *way)
                && is_open(floor, beside(here, *way), wanted)
        };
        let way = [heading, reverse(heading)].into_iter().find(leads_to_the_turn);
        if way.is_none() {
            self.tap = STILL;
        }
        way
    }
}

fn beside(cell: Cell, (x, y): Way) -> Cell {
    cell.offset(x.into(), y.into())
}

fn reverse((x, y): Way) -> Way {
    (-x, -y)
}

fn is_open(floor: &Floor, from: Cell, way: Way) -> bool {
    way != STILL && path::can_step(floor, from, beside(from, way))
}

/// Whether one way runs along a row, and the other along a column.
fn is_across(a: Way, b: Way) -> bool {
    a != STILL && b != STILL && a.0 * b.0 == 0 && a.1 * b.1 == 0
}
