//! A spy, a building that it has never seen, and the guards in it.

mod description;
mod drawing;
mod generator;
mod knockout;
mod knowledge;
mod known_map;
mod level;
mod memo;
mod names;
mod noise;
mod operators;
mod palette;
mod presentation;
mod preview;
mod props;
mod rules;
mod senses;
mod sight;
mod simulation;
mod spots;
mod state;
#[cfg(test)]
mod tests;
mod text;
mod threat;
mod vocabulary;
mod walking;
mod watch;
mod world;

use skulk_model::Level;

use crate::WorldKind;

pub static INFILTRATION: WorldKind = WorldKind {
    vocabulary: &vocabulary::VOCABULARY,
    check_level: text::check,
    create: |setup, cast| Box::new(state::Infiltration::furnished(setup, cast.domain)),
    is_runnable: true,
    palette: Some(&palette::PALETTE),
    has_crowds: false,
    headcount: |level, _| match level {
        Level::Drawn(grid) => grid.matches('@').count(),
        Level::Generated(_) => 1,
    },
    charts: &[],
};
