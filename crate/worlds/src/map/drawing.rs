//! The picture of a map, from the floor up. Lengths are in tiles.

mod agents;
mod ways;

use skulk_scene::{Colour, Finish, Layer, Scene};

use self::agents::Troupe;
use super::stage::{Ground, Stage};
use super::state::Map;
use crate::Focus;
use crate::art::pieces::{self, Piece};
use crate::art::walls::{self, Walls};
use crate::art::{patches, route};
use crate::grid::Cell;
use crate::pen::{Pen, xy};

pub fn draw(map: &Map, focus: &Focus, known_backdrop: Option<u32>) -> Scene {
    let (stage, mut shapes) = (&map.stage, Layer::default());
    let selected = focus.agent.filter(|agent| (agent.0 as usize) < map.walkers.len());
    let legs = selected.map_or(Vec::new(), |agent| ways::of_plan(map, agent, &focus.intents));
    let troupe = Troupe::new(map, focus, selected);

    solids(&mut shapes, map, focus);
    claims(&mut shapes, map, focus);
    ways::of_others(&mut shapes, map, focus);
    route::draw(&mut shapes, &legs);
    let piece = |(thing, at)| Piece::thing(thing, stage.name(thing), at, &focus.looks);
    pieces::things(&mut shapes, map.things().map(piece));
    route::numbers(&mut shapes, &legs);
    troupe.draw(&mut shapes);
    troupe.tag(&mut shapes, map, focus);

    let size = [stage.width as f32, stage.height as f32];
    Scene::new(size, stage.digest as u32, known_backdrop, |layer| ground(layer, stage), shapes)
}

fn ground(layer: &mut Layer, stage: &Stage) {
    let size = (stage.width, stage.height);
    let floors = patches::cover(size, |cell| stage.ground(cell) == Ground::Floor);
    let walls = Walls::new(size, |cell| stage.ground(cell) == Ground::Wall, 0);
    for patch in floors {
        walls::fill(layer, patch, Colour::Floor);
        if walls.is_detailed {
            walls::fill(layer, patch, Colour::Joint.faded(0.13).with(Finish::Paved(1.0)));
        }
    }
    walls.draw_shadows(layer);
    walls.draw(layer);
}

/// A low block under each thing that is solid now, for the selected agent.
fn solids(layer: &mut Layer, map: &Map, focus: &Focus) {
    let is_solid = map.solidity(focus.agent);
    for (thing, at) in map.things().filter(|it| is_solid(it.0, it.1)) {
        if focus.looks.of_thing(thing) != Some("") {
            let [x, y] = xy(Cell::at(at).centre());
            let (min, paint) = ([x - 0.48, y - 0.48], Colour::WallEdge.faded(0.35));
            layer.block(min, [x + 0.48, y + 0.48], 0.14, paint);
            layer.block(
                min,
                [x + 0.48, y + 0.48],
                0.14,
                Colour::WallTop.with(Finish::Outline(0.04)),
            );
        }
    }
}

/// A frame round each claimed thing, in its holder's colour.
fn claims(layer: &mut Layer, map: &Map, focus: &Focus) {
    for &(object, holder) in &focus.holdings {
        let agent = map.stage.agent_of(object);
        let look = agent.map_or(focus.looks.of_thing(object), |it| focus.looks.of_agent(it));
        if let Some(at) = map.place_of(object).filter(|_| look != Some("")) {
            let (mut pen, hue) = (
                Pen::at(layer, at),
                if focus.agent == Some(holder) { Colour::Accent } else { pieces::hue(holder) },
            );
            pen.slab([0.0; 2], [1.1; 2], 0.26, hue.faded(0.18));
            pen.slab([0.0; 2], [1.1; 2], 0.26, hue.with(Finish::Outline(0.07)));
        }
    }
}
