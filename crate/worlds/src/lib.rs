//! The worlds. Each supplies senses and operators, and makes no decisions for its agents.

mod art;
mod cast;
mod declare;
mod forest;
mod grid;
mod infiltration;
mod kind;
mod map;
mod marks;
mod paint;
mod palette;
mod path;
mod pen;
mod poke;
mod presentation;
mod sandbox;
mod simulation;
mod telling;

pub use cast::Cast;
pub use forest::FOREST;
pub use infiltration::INFILTRATION;
pub use kind::{ChartKind, ChartSpec, MOST_AGENTS, WorldKind};
pub use map::OWN_MAP;
pub use paint::{Place, Sheet};
pub use palette::{Brush, LevelPalette, Manner, Palette};
pub use poke::Poke;
pub use presentation::{Claim, Doing, Focus, Handling, Intent, Looks, Presentation, Spot};
pub use sandbox::SANDBOX;
pub use simulation::naps::{Nap, Naps};
pub use simulation::{Driven, Simulation};

/// Every world that a file can name.
pub static WORLDS: &[&WorldKind] = &[&SANDBOX, &INFILTRATION, &FOREST];

/// The world that has this vocabulary.
pub fn kind_of(vocabulary: &skulk_model::Vocabulary) -> &'static WorldKind {
    if vocabulary.is_map() {
        return &OWN_MAP;
    }
    WORLDS.iter().find(|kind| kind.vocabulary.name == vocabulary.name).unwrap_or(&WORLDS[0])
}
