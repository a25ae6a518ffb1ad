//! Rabbits and foxes, which eat, drink, mate and die.
//!
//! It is built for crowds. An animal's needs change once a second, so on most ticks a brain has
//! only to ask what is near, and that is answered from buckets.

mod animal;
mod buckets;
mod census;
mod drawing;
mod land;
mod learners;
mod life;
mod operators;
mod pilot;
mod presentation;
mod rays;
mod route;
mod rules;
mod senses;
mod simulation;
mod species;
mod state;
#[cfg(test)]
mod tests;
mod vocabulary;
mod walking;

use skulk_model::IS_FULL;

use crate::{ChartKind, ChartSpec, SANDBOX, WorldKind};

pub static FOREST: WorldKind = WorldKind {
    vocabulary: &vocabulary::VOCABULARY,
    check_level: |_, _| Vec::new(),
    create: |setup, cast| match IS_FULL {
        true => Box::new(state::Forest::new(setup)),
        false => (SANDBOX.create)(setup, cast),
    },
    is_runnable: IS_FULL,
    palette: None,
    has_crowds: true,
    headcount: |_, rules| {
        let rules = rules::Rules::new(rules);
        (rules.rabbits + rules.foxes) as usize
    },
    charts: &[
        ChartSpec { title: "Populations", kind: ChartKind::Lines, metrics: &["rabbits", "foxes"] },
        ChartSpec {
            title: "Foxes against rabbits",
            kind: ChartKind::Phase,
            metrics: &["rabbits", "foxes"],
        },
        ChartSpec {
            title: "Causes of death",
            kind: ChartKind::Rates,
            metrics: &["old_age", "eaten", "starved", "parched", "unhappy"],
        },
    ],
};
