//! Intentions, drawn on the floor: the guards' rounds.

use std::f32::consts::FRAC_PI_4;

use skulk_model::{AgentId, Point};
use skulk_scene::{Colour, Finish, Layer};

use super::legs::{self, MOST_POSTS};
use crate::art::route::trail;
use crate::grid::{self};
use crate::infiltration::state::Infiltration;
use crate::pen::{Pen, heading};

/// Each guard's posts, marked with its number, and the ways between them.
pub fn patrols(layer: &mut Layer, world: &Infiltration, selected: Option<AgentId>) {
    for (guard, route) in (0..).zip(&world.level.routes) {
        let is_selected = selected == Some(world.agent_of_guard(guard));
        let colour = if is_selected { Colour::Red } else { Colour::Muted };
        let paint = colour.faded(if is_selected { 0.9 } else { 0.5 });
        for way in legs::of_round(world, route) {
            trail(layer, &trimmed(way, 0.34), 0.05, paint.with(Finish::Dashed(0.25)));
        }
        for post in route.posts.iter().take(MOST_POSTS) {
            let mut pen = Pen::at(layer, post.centre());
            pen.turned(heading(FRAC_PI_4)).slab(
                [0.0; 2],
                [0.48; 2],
                0.08,
                paint.with(Finish::Outline(0.04)),
            );
            pen.glyph([0.0; 2], 0.27, b'0' + route.digit, colour);
        }
    }
}

/// Shorter at both ends.
fn trimmed(mut way: Vec<Point>, length: f32) -> Vec<Point> {
    for _ in 0..2 {
        if let [end, next, ..] = &mut way[..] {
            *end = grid::ahead(*end, grid::bearing(*end, *next), length);
        }
        way.reverse();
    }
    way
}
