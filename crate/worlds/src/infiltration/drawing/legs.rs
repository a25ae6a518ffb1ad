//! The lines to draw on the floor, from the ways that the world would walk.

use skulk_model::{AgentId, Point};

use super::fixtures;
use crate::Intent;
use crate::art::route::{Leg, corners};
use crate::grid::Cell;
use crate::infiltration::level::Route;
use crate::infiltration::memo::Goal;
use crate::infiltration::state::Infiltration;

/// Each needs a search, and more would only be a tangle.
const MOST_STEPS: usize = 200;
/// Of one guard's round, to bound the cost of a level that is all posts.
pub const MOST_POSTS: usize = 64;

pub fn of_plan(world: &Infiltration, agent: AgentId, intents: &[Intent]) -> Vec<Leg> {
    let intents = &intents[..intents.len().min(MOST_STEPS)];
    let leg = |(intent, way): (&Intent, Vec<Point>)| {
        let goal = *way.last()?;
        Some(Leg {
            number: intent.number,
            is_current: intent.current,
            lines: lines(world, &way),
            goal,
        })
    };
    intents.iter().zip(world.ways(agent, intents)).filter_map(leg).collect()
}

/// From each post to the next. There and back between two posts is one line.
pub fn of_round(world: &Infiltration, route: &Route) -> Vec<Vec<Point>> {
    let (known_map, posts) = (world.true_chart(), &route.posts);
    let count = if posts.len() > 2 { posts.len().min(MOST_POSTS) } else { posts.len() - 1 };
    let way =
        |post: usize| known_map.path(posts[post], Goal::Cell(posts[(post + 1) % posts.len()]));
    (0..count)
        .filter_map(way)
        .map(|cells| corners(cells.iter().map(|cell| cell.centre())))
        .collect()
}

/// A way from tile to tile, broken where it would cover a letter or the exit's sign.
fn lines(world: &Infiltration, way: &[Point]) -> Vec<Vec<Point>> {
    let is_sign = |point: Point| fixtures::is_sign(world.level.tile(Cell::at(point)));
    let (mut lines, mut line) = (Vec::new(), Vec::new());
    for pair in way.windows(2) {
        let (from, to) = (pair[0], pair[1]);
        let halfway = Point { x: (from.x + to.x) / 2.0, y: (from.y + to.y) / 2.0 };
        line.extend([from, to].map(|end| if is_sign(end) { halfway } else { end }));
        if is_sign(to) {
            lines.push(corners(line.drain(..)));
        }
    }
    lines.push(corners(line));
    lines
}
