//! Where the agents on a map are going.

use skulk_model::{AgentId, MapOperator, Point};
use skulk_scene::{Finish, Layer};

use crate::art::pieces;
use crate::art::route::{self, Leg};
use crate::grid::Cell;
use crate::map::state::Map;
use crate::pen::xy;
use crate::{Focus, Intent};

/// Of the selected agent's plan. Each needs a search, and more would only be a tangle.
const MOST_LEGS: usize = 16;
const MOST_TILES: usize = 600;
/// Of other agents, the nearest first.
const MOST_ROUTES: usize = 24;

/// Each leg starts where the last ended, and passes what the plan has opened by then.
pub fn of_plan(map: &Map, agent: AgentId, intents: &[Intent]) -> Vec<Leg> {
    let (mut legs, mut tiles, mut from) = (Vec::new(), 0, map.walker(agent).at);
    for intent in intents {
        let Some(start) = from.filter(|_| legs.len() < MOST_LEGS && tiles < MOST_TILES) else {
            break;
        };
        let (operator, arg) = (MapOperator::of(intent.operator), |at| intent.args.get(at).copied());
        if operator == Some(MapOperator::Put) {
            if arg(0) == Some(map.stage.selves[agent.0 as usize]) {
                from = arg(1).and_then(|place| map.place(place));
            }
            continue;
        }
        let is_move = operator == Some(MapOperator::MoveTo);
        let target = arg(0).filter(|_| is_move).and_then(|target| map.place(target));
        let search = || {
            let assumed = intent.surroundings.as_ref();
            let floor = assumed.map_or_else(|| map.floor_of(agent), |it| map.floor(it));
            Some(line(start, &floor.path(Cell::at(start), Cell::at(target?))?[1..]))
        };
        let under_way = intent.current.then(|| under_way(map, agent)).flatten();
        let Some(way) = under_way.or_else(search) else { break };
        let end = way[way.len() - 1];
        // Where a flight or a stroll ends is not known beforehand.
        (from, tiles) = (is_move.then_some(end), tiles + way.len());
        legs.push(Leg {
            number: intent.number,
            is_current: intent.current,
            lines: vec![route::corners(way)],
            goal: target.unwrap_or(end),
        });
    }
    legs
}

pub fn of_others(layer: &mut Layer, map: &Map, focus: &Focus) {
    let is_shown = |it: &AgentId| Some(*it) != focus.agent && focus.looks.of_agent(*it) != Some("");
    let agents = focus.doings.iter().map(|doing| doing.agent).filter(is_shown);
    for (agent, way) in agents.filter_map(|it| Some((it, under_way(map, it)?))).take(MOST_ROUTES) {
        let (paint, way) = (pieces::hue(agent).faded(0.5), route::corners(way));
        route::trail(layer, &way, 0.07, paint.with(Finish::Dashed(0.25)));
        layer.disc(xy(way[way.len() - 1]), 0.1, paint);
    }
}

fn under_way(map: &Map, agent: AgentId) -> Option<Vec<Point>> {
    let walker = map.walker(agent);
    Some(line(walker.at?, walker.errand.as_ref()?.walk.as_ref()?.rest()))
}

fn line(from: Point, cells: &[Cell]) -> Vec<Point> {
    [from].into_iter().chain(cells.iter().map(|cell| cell.centre())).collect()
}
