//! The backdrop: floors, walls, and all that is fixed to them.

use skulk_scene::{Colour, Finish, Layer, Paint, Xy};

use super::patches::Patch;
use super::survey::Survey;
use super::{Lights, fixtures};
use crate::infiltration::state::Infiltration;

/// How much of a wall's own tile its front takes, so that it hides no floor.
const FRONT: f32 = 0.34;
const BEVEL: f32 = 0.07;

pub fn draw(layer: &mut Layer, world: &Infiltration, lights: &Lights) {
    let survey = &Survey::of(&world.level);
    let lit = lights.by_zone(world.level.zones.len());
    let is_lit = |zone: u32| lit[zone as usize];
    let level = &world.level;

    for &(zone, patch) in &survey.floors {
        fill(layer, patch, if is_lit(zone) { Colour::Floor } else { Colour::FloorDim });
        if survey.is_detailed && is_lit(zone) {
            fill(layer, patch, Colour::Joint.faded(0.13).with(Finish::Paved(1.0)));
        } else if survey.is_detailed {
            fill(layer, patch, Colour::Joint.faded(0.075).with(Finish::Striped(0.354)));
        }
    }
    if survey.is_detailed {
        let shadow = Colour::Shadow.faded(0.24).with(Finish::Soft(0.2));
        blocks(layer, &survey.walls, ([0.06, 0.28], [0.06, 0.2]), 0.01, shadow);
    }
    let items = || (0..).zip(&level.items);
    for (index, item) in items().filter(|(_, item)| !fixtures::is_sign(item.tile)) {
        fixtures::item(layer, world, index, survey.is_detailed);
        // A person sees what the spy has yet to find, but faintly.
        if !is_lit(item.zone) && survey.is_detailed {
            fixtures::veil(layer, item.cell);
        }
    }
    for &(zone, patch) in &survey.floors {
        fixtures::access(layer, world, zone, patch, survey.is_detailed);
    }
    walls(layer, survey);
    // Last, as they may outgrow their tiles.
    for (index, _) in items().filter(|(_, item)| fixtures::is_sign(item.tile)) {
        fixtures::item(layer, world, index, survey.is_detailed);
    }
}

fn walls(layer: &mut Layer, survey: &Survey) {
    let Survey { walls, masonry, .. } = survey;
    if !survey.is_detailed {
        return walls.iter().for_each(|&patch| fill(layer, patch, Colour::WallTop));
    }
    blocks(layer, walls, ([0.0; 2], [0.0; 2]), 0.0, Colour::WallFace.into());
    blocks(layer, masonry, ([0.0; 2], [0.0, -FRONT]), 0.0, Colour::WallEdge.into());
    blocks(layer, masonry, ([BEVEL; 2], [-BEVEL, -FRONT - BEVEL]), 0.03, Colour::WallTop.into());
}

fn blocks(layer: &mut Layer, patches: &[Patch], moves: (Xy, Xy), rounding: f32, paint: Paint) {
    for patch in patches {
        let (min, max) = patch.corners(moves.0, moves.1);
        layer.block(min, max, rounding, paint);
    }
}

fn fill(layer: &mut Layer, patch: Patch, paint: impl Into<Paint>) {
    blocks(layer, &[patch], ([0.0; 2], [0.0; 2]), 0.0, paint.into());
}
