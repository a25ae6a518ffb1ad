//! The brushes that a building is painted with.

use super::generator;
use super::rules::Blueprint;
use crate::palette::Manner::{Gap, Move, Room, Spread, Stamp};
use crate::palette::{Brush, LevelPalette};

pub(super) static PALETTE: LevelPalette = LevelPalette {
    brushes: &[
        Brush::new("Wall", "#", Spread, "Nothing passes it, or sees through it."),
        Brush::new("Floor", ".", Spread, "Outside the building, walls are added around it."),
        Brush::new("Room", "", Room, "Drag from one corner to the other."),
        Brush::new("Doorway", "+", Gap, "Joins two rooms, and is always open."),
        Brush::new("Door", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", Gap, "Shut until its button is pressed."),
        Brush::new(
            "Button",
            "abcdefghijklmnopqrstuvwxyz",
            Stamp,
            "Opens every door of its letter.",
        ),
        Brush::new("Spy", "@", Stamp, "Adds a spy. To move one, use Move."),
        Brush::new("Exit", ">", Stamp, "A spy that goes to it escapes."),
        Brush::new("Guard", "123456789", Stamp, "A guard walks round the tiles of its number."),
        Brush::new("Camera", "!", Stamp, "Sweeps, and calls the guards."),
        Brush::new("Cover", "%", Spread, "A spy on it is not seen."),
        Brush::new("Medkit", "*", Stamp, "Heals a hurt spy, once."),
        Brush::new("Move", "", Move, "Drag a spy, an exit, a guard's post, an item or a door."),
        Brush::new("Outside", " ", Spread, "Erases tiles."),
    ],
    is_indoors: true,
    generate: |settings, seed| generator::generate(Blueprint::new(settings), seed),
};

#[cfg(test)]
mod tests {
    use super::PALETTE;
    use crate::infiltration::level::Tile;

    #[test]
    fn the_brushes_paint_every_tile_and_nothing_else() {
        for symbol in (0..=255).map(char::from) {
            assert_eq!(
                PALETTE.with_legend(&[]).brush_of(symbol).is_some(),
                Tile::of(symbol).is_some(),
                "{symbol:?}"
            );
        }
    }
}
