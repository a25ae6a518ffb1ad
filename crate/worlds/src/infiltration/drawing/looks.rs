//! The legend's things, and the level's own objects that the file has given a look.

use skulk_model::{ObjectId, Point};
use skulk_scene::Layer;

use crate::Looks;
use crate::art::pieces::{self, Piece};
use crate::infiltration::knowledge::Thing;
use crate::infiltration::state::Infiltration;

/// The items whose looks take the place of their own pictures, in order.
pub fn dressed_items(world: &Infiltration, looks: &Looks) -> Vec<u32> {
    let is_dressed = |item: &u32| looks.of_thing(world.object(Thing::Item(*item))).is_some();
    let count = if looks.things.is_empty() { 0 } else { world.level.items.len() as u32 };
    (0..count).filter(is_dressed).collect()
}

/// A room's or a door's look lies over its middle.
pub fn things(layer: &mut Layer, world: &Infiltration, looks: &Looks) {
    let place = |object: &ObjectId| -> Option<(ObjectId, Point)> {
        let cell = match world.thing(*object).filter(|thing| world.is_there(*thing))? {
            Thing::Zone(zone) => world.level.zone(zone).centre,
            Thing::Item(item) => world.level.item(item).cell,
            _ => return None,
        };
        Some((*object, cell.centre()))
    };
    let props = world.props().map(|(prop, cell)| (prop, cell.centre()));
    let piece = |(thing, at)| Piece::thing(thing, world.name_of_prop(thing), at, looks);
    pieces::things(layer, looks.things.keys().filter_map(place).chain(props).map(piece));
}
