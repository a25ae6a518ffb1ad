//! A spy, a building that it has never seen, and the guards in it.

mod chart;
mod description;
mod drawing;
mod easel;
mod generator;
mod knowledge;
mod level;
mod operators;
mod preview;
mod rows;
mod rules;
mod senses;
mod sight;
mod spots;
mod stage;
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
    create: |setup, _| Box::new(state::Infiltration::new(setup)),
    is_runnable: true,
    easel: Some(&easel::EASEL),
    has_crowds: false,
    headcount: |level, _| match level {
        Level::Drawn(grid) => grid.matches('@').count(),
        Level::Generated(_) => 1,
    },
    charts: &[],
};
