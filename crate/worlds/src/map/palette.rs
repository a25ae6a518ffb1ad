//! The brushes that every map has. Its legend adds the rest.

use crate::palette::Manner::{Move, Room, Spread};
use crate::palette::{Brush, LevelPalette};

pub(super) static PALETTE: LevelPalette = LevelPalette {
    brushes: &[
        Brush::new("Wall", "#", Spread, "Nothing passes it, or sees through it."),
        Brush::new("Floor", ".", Spread, "Also erases things. Past an edge, the map grows."),
        Brush::new("Room", "", Room, "Drag from one corner to the other."),
        Brush::new("Move", "", Move, "Drag an agent or a thing to where it should start."),
        Brush::new("Outside", " ", Spread, "Erases tiles."),
    ],
    is_indoors: false,
    generate: |_, _| Vec::new(),
};
