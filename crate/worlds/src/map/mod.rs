//! The sandbox of a file that draws a level: walls, the file's own things, and agents that walk.

mod description;
mod drawing;
mod editing;
mod floor;
mod memo;
mod obstructions;
mod operators;
mod palette;
mod presentation;
mod senses;
mod simulation;
mod stage;
mod state;
mod steering;
mod walking;

use crate::WorldKind;

pub static OWN_MAP: WorldKind = WorldKind {
    vocabulary: &skulk_model::MAP,
    // The checker has done it, since the legend says what the tiles are.
    check_level: |_, _| Vec::new(),
    create: |setup, cast| Box::new(state::Map::new(setup, cast)),
    is_runnable: skulk_model::IS_FULL,
    palette: Some(&palette::PALETTE),
    has_crowds: false,
    headcount: |_, _| 0,
    charts: &[],
};
