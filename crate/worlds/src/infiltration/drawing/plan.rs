//! Intentions, drawn on the floor: the selected agent's plan, and the guards' rounds.

use std::f32::consts::FRAC_PI_4;

use skulk_model::{AgentId, Point};
use skulk_scene::{Colour, Finish, Layer, Paint};

use super::legs::{self, Leg, MOST_POSTS};
use crate::grid::{self};
use crate::infiltration::state::Infiltration;
use crate::pen::{Pen, heading, xy};

const ARROW_SPACING: f32 = 2.5;
const NUMBER_HEIGHT: f32 = 0.36;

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

/// The step under way as a solid line, and those to come as dashes.
pub fn route(layer: &mut Layer, legs: &[Leg]) {
    for (leg, line) in
        legs.iter().rev().flat_map(|leg| leg.lines.iter().map(move |line| (leg, line)))
    {
        if leg.is_current {
            trail(layer, line, 0.12, Colour::Accent.with(Finish::AtLeast(1.5)));
        } else {
            trail(layer, line, 0.08, Colour::Accent.faded(0.8).with(Finish::Dashed(0.3)));
        }
        arrows(layer, line, if leg.is_current { 1.0 } else { 0.75 });
    }
}

/// Each step's number, beside its goal so as not to hide it. Those with goals side by side
/// share a row.
pub fn numbers(layer: &mut Layer, legs: &[Leg]) {
    let mut rows: Vec<(Point, f32)> = Vec::new();
    for leg in legs {
        let text = leg.number.to_string();
        let width = Layer::label_width(NUMBER_HEIGHT, &text) + 0.32;
        let row = rows.iter().position(|(start, _)| grid::distance(*start, leg.goal) < 1.1);
        let row = row.unwrap_or_else(|| {
            rows.push((leg.goal, 0.24));
            rows.len() - 1
        });
        let (start, left) = &mut rows[row];
        let centre = [*left + width / 2.0, -0.56];
        *left += width + 0.04;

        let (fill, ink) = match leg.is_current {
            true => (Colour::Accent, Colour::Paper),
            false => (Colour::Paper, Colour::Accent),
        };
        Pen::at(layer, *start).legibly(2.4, |pen| {
            pen.slab(centre, [width + 0.05, 0.67], 0.34, ink);
            pen.slab(centre, [width - 0.06, 0.56], 0.28, fill);
            pen.label(centre, NUMBER_HEIGHT, &text, ink);
        });
    }
}

/// Drawn from the far end, so that dashes keep still while the near end moves.
fn trail(layer: &mut Layer, way: &[Point], width: f32, paint: Paint) {
    for pair in way.windows(2) {
        layer.line(xy(pair[1]), xy(pair[0]), width, paint);
    }
}

/// Spaced from the far end, for the same reason.
fn arrows(layer: &mut Layer, way: &[Point], size: f32) {
    let mut next = 0.0;
    for pair in way.windows(2).rev() {
        let length = grid::distance(pair[0], pair[1]);
        let mut pen = Pen::at(layer, pair[1]);
        let mut pen = pen.turned(heading(grid::bearing(pair[0], pair[1])));
        // None sits on a corner.
        next = f32::max(next, 0.4);
        while next < length - 0.3 {
            let arrow = [[0.2, 0.0], [-0.14, 0.2], [-0.14, -0.2]];
            pen.moved([-next, 0.0]).scaled(size).triangle(arrow, Colour::Accent);
            next += ARROW_SPACING;
        }
        next -= length;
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
