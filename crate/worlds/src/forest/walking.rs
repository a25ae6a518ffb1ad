//! Following a route.

use skulk_model::Point;

use super::animal::Animal;
use super::land::Land;
use super::route::Route;
use crate::grid::{Cell, distance, whole_part};
use crate::path::can_step;

#[derive(PartialEq)]
pub(super) enum Progress {
    Going,
    Arrived,
    Stuck,
}

impl Animal {
    /// Moves up to `stride` tiles, which is at most one, and arrives within `reach` of its goal.
    #[inline(always)]
    pub fn walk(&mut self, stride: f32, reach: f32, land: &Land) -> Progress {
        let waypoint = self.route.waypoint();
        let aim = waypoint.unwrap_or(self.route.goal);
        let gap = distance(self.at, aim);
        let share = stride / gap;
        let part = |from: f32, to: f32| if gap <= stride { to } else { from + (to - from) * share };
        let next = Point { x: part(self.at.x, aim.x), y: part(self.at.y, aim.y) };

        let (here, there) = (tile_of(self.at), tile_of(next));
        let is_blocked = match waypoint {
            _ if here == there => false,
            Some(_) => !land.is_open(there),
            None => !can_step(land, here, there),
        };
        if is_blocked {
            let Some(route) = Route::searched(self.at, self.route.goal, land) else {
                return Progress::Stuck;
            };
            self.route = route;
            return Progress::Going;
        }
        self.faces_left = if next.x == self.at.x { self.faces_left } else { next.x < self.at.x };
        self.at = next;
        let left = match waypoint {
            None => gap - stride,
            Some(_) => {
                if gap <= stride {
                    self.route.pass_waypoint();
                }
                distance(next, self.route.goal)
            }
        };
        if left <= reach { Progress::Arrived } else { Progress::Going }
    }
}

/// As [`Cell::at`], for a point that is known to be on the map. It spares a call of `floor`.
#[inline]
fn tile_of(point: Point) -> Cell {
    Cell::new(whole_part(point.x) as i32, whole_part(point.y) as i32)
}
