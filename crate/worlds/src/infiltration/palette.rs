//! The brushes that a building is painted with.

use skulk_model::{Level, Setup, Value, rows};
use skulk_scene::Scene;

use super::rules::Blueprint;
use super::state::Infiltration;
use super::{drawing, generator};
use crate::paint::Manner::{Gap, Move, Room, Spread, Stamp};
use crate::paint::{Brush, LevelPalette, Manner};

pub(super) static PALETTE: LevelPalette = LevelPalette {
    brushes: &[
        brush("Wall", "#", Spread, "Nothing passes it, or sees through it."),
        brush("Floor", ".", Spread, "Outside the building, walls are added around it."),
        brush("Room", "", Room, "Drag from one corner to the other."),
        brush("Doorway", "+", Gap, "Joins two rooms, and is always open."),
        brush("Door", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", Gap, "Shut until its button is pressed."),
        brush("Button", "abcdefghijklmnopqrstuvwxyz", Stamp, "Opens every door of its letter."),
        brush("Spy", "@", Stamp, "Adds a spy. To move one, use Move."),
        brush("Exit", ">", Stamp, "A spy that goes to it escapes."),
        brush("Guard", "123456789", Stamp, "A guard walks round the tiles of its number."),
        brush("Camera", "!", Stamp, "Sweeps, and calls the guards."),
        brush("Cover", "%", Spread, "A spy on it is not seen."),
        brush("Medkit", "*", Stamp, "Heals a hurt spy, once."),
        brush("Move", "", Move, "Drag a spy, an exit, a guard's post, an item or a door."),
        brush("Outside", " ", Spread, "Erases tiles."),
    ],
    wall: '#',
    floor: '.',
    rows: rows::ranges,
    tiles: rows::grid,
    generate: |settings, seed| generator::generate(Blueprint::new(settings), seed),
    draw,
};

const fn brush(
    name: &'static str,
    symbols: &'static str,
    manner: Manner,
    doc: &'static str,
) -> Brush {
    Brush { name, doc, symbols, manner }
}

fn draw(grid: &str, rules: &[Value], known_backdrop: Option<u32>) -> Scene {
    let setup = Setup { level: Level::Drawn(grid.into()), rules: rules.to_vec(), seed: 0 };
    drawing::sketch(&Infiltration::new(&setup), known_backdrop)
}

#[cfg(test)]
mod tests {
    use super::PALETTE;
    use crate::infiltration::level::Tile;

    #[test]
    fn the_brushes_paint_every_tile_and_nothing_else() {
        for symbol in (0..=255).map(char::from) {
            assert_eq!(
                PALETTE.brush_of(symbol).is_some(),
                Tile::of(symbol).is_some(),
                "{symbol:?}"
            );
        }
    }
}
