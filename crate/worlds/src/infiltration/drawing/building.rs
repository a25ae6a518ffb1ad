//! The backdrop: floors, walls, and all that is fixed to them.

use skulk_scene::{Colour, Finish, Layer};

use super::survey::Survey;
use super::{Lights, fixtures};
use crate::art::walls::fill;
use crate::infiltration::state::Infiltration;

pub fn draw(layer: &mut Layer, world: &Infiltration, lights: &Lights, dressed: &[u32]) {
    let survey = &Survey::of(&world.level);
    let is_detailed = survey.walls.is_detailed;
    let lit = lights.by_zone(world.level.zones.len());
    let is_lit = |zone: u32| lit[zone as usize];
    let level = &world.level;

    for &(zone, patch) in &survey.floors {
        fill(layer, patch, if is_lit(zone) { Colour::Floor } else { Colour::FloorDim });
        if is_detailed && is_lit(zone) {
            fill(layer, patch, Colour::Joint.faded(0.13).with(Finish::Paved(1.0)));
        } else if is_detailed {
            fill(layer, patch, Colour::Joint.faded(0.075).with(Finish::Striped(0.354)));
        }
    }
    survey.walls.draw_shadows(layer);
    let items = || (0..).zip(&level.items).filter(|it| dressed.binary_search(&it.0).is_err());
    for (index, item) in items().filter(|(_, item)| !fixtures::is_sign(item.tile)) {
        fixtures::item(layer, world, index, is_detailed);
        // A person sees what the spy has yet to find, but faintly.
        if !is_lit(item.zone) && is_detailed {
            fixtures::veil(layer, item.cell);
        }
    }
    for &(zone, patch) in &survey.floors {
        fixtures::access(layer, world, zone, patch, is_detailed);
    }
    survey.walls.draw(layer);
    // Last, as they may outgrow their tiles.
    for (index, _) in items().filter(|(_, item)| fixtures::is_sign(item.tile)) {
        fixtures::item(layer, world, index, is_detailed);
    }
}
