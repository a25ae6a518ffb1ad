//! Phrases that the descriptions of several worlds share.

use std::borrow::Borrow;

use skulk_model::{AgentId, Body, IS_FULL, Point};

use crate::Claim;
use crate::grid::Cell;

pub fn list(names: &[impl Borrow<str>], unnamed: usize) -> String {
    let names = names.join(", ");
    if unnamed == 0 { names } else { format!("{names} and {unnamed} more") }
}

/// A name with its look, which a screen reader says by the emoji's own name.
pub fn dressed(name: &str, look: Option<&str>) -> String {
    match look.filter(|_| IS_FULL) {
        None => name.into(),
        Some("") => format!("{name} (hidden)"),
        Some(look) => format!("{name} ({})", String::from_iter(skulk_scene::one_line(look))),
    }
}

pub fn claim(Claim { object, holder, waiting, unnamed }: &Claim, bodies: &[Body]) -> String {
    let name = |id: &AgentId| bodies[id.0 as usize].name.as_str();
    let held = format!("{} holds {object}.", name(holder));
    if waiting.is_empty() {
        return held;
    }
    let waiting = list(&Vec::from_iter(waiting.iter().map(name)), *unnamed as usize);
    format!("{held} Waiting for it: {waiting}.")
}

pub fn tile(at: Point) -> String {
    let Cell { x, y } = Cell::at(at);
    format!("tile({x}, {y})")
}
