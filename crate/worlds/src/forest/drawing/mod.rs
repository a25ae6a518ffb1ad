//! The art of the forest: the ground from above, and all that stands on it from the side. Lengths
//! are in tiles.

mod crowd;
mod figures;
mod rays;
mod scenery;

use skulk_model::{Point, ticks_in};
use skulk_scene::{Colour, Finish, Layer, Scene};

use super::animal::{Animal, Task};
use super::state::{DEAD_TICKS, Forest};
use crate::Focus;
use crate::grid::distance;
use crate::pen::{Pen, xy};

/// With more animals or carrots than this, only those around the selected animal have figures of their own.
const MOST_IN_FULL: usize = 1_500;
const NEIGHBOURHOOD: f32 = 36.0;

pub(super) fn draw(forest: &Forest, focus: &Focus, known: Option<u32>) -> Scene {
    let selected = focus.agent.and_then(|agent| forest.animals.get(agent.0 as usize));
    let is_near = |at: Point| selected.is_some_and(|it| distance(it.at, at) < NEIGHBOURHOOD);
    let mut layer = Layer::default();
    let followed = focus.agent.zip(selected).filter(|(_, animal)| animal.is_alive());
    if let Some((agent, animal)) = followed {
        underlay(&mut layer, forest, animal);
        layer.moving(agent.0, xy(animal.at), |layer| ring(layer, animal));
    }
    if let (Some(agent), Some((sights, fan))) = (focus.agent, &focus.rays) {
        rays::draw(&mut layer, forest, agent, sights, *fan);
    }

    let mut stamps = crowd::Stamps::new();
    let regrow = ticks_in(forest.rules.regrow_time.into()).max(1) as f32;
    for (at, ripe_from) in forest.land.carrots.iter().zip(&forest.ripe_from) {
        let growth = 1.0 - ripe_from.saturating_sub(forest.tick) as f32 / regrow;
        match forest.ripe_from.len() <= MOST_IN_FULL || is_near(*at) {
            true => scenery::carrot(&mut layer, *at, growth),
            false => stamps.carrot(&mut layer, *at, growth),
        }
    }
    let (count, mut in_full) = (forest.animals.len(), Vec::new());
    for (slot, animal) in forest.animals.iter().enumerate().filter(|(_, it)| it.is_alive()) {
        if (count <= MOST_IN_FULL || is_near(animal.at)) && in_full.len() < MOST_IN_FULL {
            in_full.push((slot as u32, animal));
        } else {
            stamps.animal(&mut layer, forest, slot as u32, animal);
        }
    }
    for (slot, died) in forest.graves.iter().rev().take(MOST_IN_FULL) {
        let (animal, ago) = (&forest.animals[*slot as usize], forest.tick - died);
        if ago < DEAD_TICKS && (count <= MOST_IN_FULL || is_near(animal.at)) {
            figures::passing(&mut layer, animal, ago as f32 / DEAD_TICKS as f32);
        }
    }
    skulk_model::sort_by_number(&mut in_full, |(_, animal)| (animal.at.y * 16.0) as i64);
    for (slot, animal) in in_full {
        layer.moving(slot, xy(animal.at), |layer| figures::animal(layer, forest, animal));
    }
    if let Some((agent, animal)) = followed {
        layer.moving(agent.0, xy(animal.at), |layer| needs(layer, animal));
    }

    let (size, key) = ([forest.land.side as f32; 2], forest.land.digest as u32);
    Scene::new(size, key, known, |layer| scenery::draw(layer, &forest.land), layer)
}

/// What the selected animal sees, the pond that it knows, and where it is going.
fn underlay(layer: &mut Layer, forest: &Forest, animal: &Animal) {
    let sight = forest.rules.nature(animal.species).sight;
    const ARCS: u32 = 48;
    let round = |step: f32| {
        xy(crate::grid::ahead(animal.at, step * std::f32::consts::TAU / ARCS as f32, sight))
    };
    // A ring as one shape would have every pixel inside it shaded.
    for arc in (0..ARCS).map(|arc| arc as f32) {
        layer.line(
            round(arc),
            round(arc + 0.6),
            0.07,
            Colour::Accent.faded(0.8).with(Finish::AtLeast(1.2)),
        );
    }
    if let Some(pond) = animal.pond.filter(|_| !animal.is_learner) {
        let paint = Colour::Accent.faded(0.7).with(Finish::Outline(0.08));
        layer.disc(xy(forest.land.ponds[pond as usize]), 1.55, paint);
    }
    if !animal.is_learner && !matches!(animal.task, Task::Idle | Task::Failing(_) | Task::Busy(..))
    {
        let mut from = animal.at;
        for to in animal.route.points() {
            layer.line(xy(from), xy(to), 0.08, Colour::Accent.with(Finish::Dashed(0.35)));
            from = to;
        }
        layer.disc(xy(from), 0.16, Colour::Accent);
    }
}

fn ring(layer: &mut Layer, animal: &Animal) {
    Pen::at(layer, animal.at).legibly(5.0, |pen| {
        pen.disc([0.0, 0.0], 0.72, Colour::Accent.faded(0.25));
        pen.ring([0.0, 0.0], 0.72, 0.08, Colour::Accent);
    });
}

/// Three bars over its head, each with a sign: a carrot, a drop and a heart. A learner has two.
fn needs(layer: &mut Layer, animal: &Animal) {
    let bars = [
        (animal.hunger, Colour::Fur),
        (animal.thirst, Colour::Beam),
        (animal.happiness, Colour::Heart),
    ];
    Pen::at(layer, animal.at).legibly(5.0, |pen| {
        let unused = if animal.is_learner { 0.29 } else { 0.0 };
        pen.slab([0.0, -1.62 + unused / 2.0], [1.9, 1.0 - unused], 0.16, Colour::Black.faded(0.8));
        for (row, (need, colour)) in (0..3 - u8::from(animal.is_learner)).zip(bars) {
            let (y, length) = (-1.91 + unused + 0.29 * row as f32, 1.3 * need / 100.0);
            pen.slab([0.17, y], [1.3, 0.15], 0.07, Colour::White.faded(0.2));
            pen.slab([length / 2.0 - 0.48, y], [length, 0.15], 0.07, colour);
            let mut sign = pen.moved([-0.7, y]);
            match row {
                0 => sign.triangle([[-0.1, -0.11], [0.1, -0.11], [0.0, 0.13]], colour),
                1 => {
                    sign.disc([0.0, 0.04], 0.085, colour);
                    sign.triangle([[-0.075, 0.0], [0.075, 0.0], [0.0, -0.13]], colour);
                }
                _ => figures::heart(&mut sign.scaled(0.5), colour.into()),
            }
        }
    });
}
