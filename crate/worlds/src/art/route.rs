//! An agent's plan, drawn on the floor.

use skulk_model::Point;
use skulk_scene::{Colour, Finish, Layer, Paint};

use crate::grid;
use crate::pen::{Pen, heading, xy};

const ARROW_SPACING: f32 = 2.5;
const NUMBER_HEIGHT: f32 = 0.36;

/// A step of a plan that goes somewhere.
pub struct Leg {
    pub number: u32,
    pub is_current: bool,
    pub lines: Vec<Vec<Point>>,
    pub goal: Point,
}

/// The step under way as a solid line, and those to come as dashes.
pub fn draw(layer: &mut Layer, legs: &[Leg]) {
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
pub fn trail(layer: &mut Layer, way: &[Point], width: f32, paint: Paint) {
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

/// Only the ends of a way, and where it turns.
pub fn corners(way: impl IntoIterator<Item = Point>) -> Vec<Point> {
    let mut corners: Vec<Point> = Vec::new();
    for next in way {
        match corners[..] {
            [.., last] if last == next => {}
            [.., before, ref mut last] if is_between(before, *last, next) => *last = next,
            _ => corners.push(next),
        }
    }
    corners
}

fn is_between(a: Point, b: Point, c: Point) -> bool {
    let ([x, y], [u, v]) = ([b.x - a.x, b.y - a.y], [c.x - b.x, c.y - b.y]);
    (x * v - y * u).abs() < 1e-3 && x * u + y * v > 0.0
}
