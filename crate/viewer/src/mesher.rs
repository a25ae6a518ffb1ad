//! Turns shapes into quads for `shape.frag`, leaving out those off screen or too small to see.

mod stamps;
#[cfg(test)]
mod tests;
mod text;

use macroquad::prelude::{Vec2, Vec4, Vertex, vec2, vec4};
use skulk_scene::fitting::Placed;
use skulk_scene::{Finish, Form, Paint, Shape};

use crate::font;
use crate::glide::Glide;
use crate::lettering::Printer;
use crate::view::View;

/// Pixels around a shape for its smoothed edge.
const FRINGE: f32 = 1.0;
/// Glyphs lower than this many pixels, and patterns finer, would only be noise.
const FINEST_DETAIL: f32 = 4.0;
/// Nor would a shape show that covers less of a pixel than this.
const LEAST_AREA: f32 = 0.1;

pub type Quad = [Vertex; 4];

/// In the order of the shader's branches.
#[derive(Clone, Copy)]
enum Mode {
    Solid,
    Outline,
    Soft,
    Dashed,
    Paved,
    Striped,
    Triangle,
    Beam,
    Text,
}

/// A rounded rectangle in pixels, which is what most forms are.
struct Tablet {
    centre: Vec2,
    /// The direction of its own x, of length 1.
    axis: Vec2,
    half: Vec2,
    rounding: f32,
}

impl Tablet {
    fn upright(centre: Vec2, half: Vec2, rounding: f32) -> Self {
        Self { centre, axis: Vec2::X, half, rounding }
    }

    fn between(from: Vec2, to: Vec2, width: f32, overhang: f32, rounding: f32) -> Self {
        let half = vec2(from.distance(to) / 2.0 + overhang, width / 2.0);
        let axis = (to - from).try_normalize().unwrap_or(Vec2::X);
        Self { centre: (from + to) / 2.0, axis, half, rounding }
    }

    fn stroke(from: Vec2, to: Vec2, width: f32) -> Self {
        Self::between(from, to, width, width / 2.0, f32::INFINITY)
    }
}

pub struct Mesher<'a, F> {
    plain_view: View,
    glide: &'a Glide,
    /// How far the latest mover is shown from its place, in pixels.
    shift: Vec2,
    print: Printer,
    /// The centre and half the size of each tag so far.
    tags: Vec<Placed>,
    stamps: Vec<&'a [f32]>,
    /// Through the latest lens.
    view: View,
    /// In pixels.
    screen: Vec2,
    emit: F,
}

impl<'a, F: FnMut(Quad)> Mesher<'a, F> {
    pub fn new(view: View, screen: Vec2, glide: &'a Glide, print: Printer, emit: F) -> Self {
        let (shift, tags) = (Vec2::ZERO, Vec::new());
        Self { plain_view: view, glide, shift, print, tags, stamps: Vec::new(), view, screen, emit }
    }

    pub fn add(&mut self, Shape { form, paint }: Shape<'a>) {
        let view = View { origin: self.view.origin + self.shift, ..self.view };
        let scale = view.scale;
        let tablet = match form {
            Form::Disc { centre, radius } => {
                Tablet::upright(view.pixel(centre), Vec2::splat(radius * scale), f32::INFINITY)
            }
            Form::Block { min, max, rounding } => {
                let (mut min, mut max) = (view.pixel(min), view.pixel(max));
                if rounding == 0.0 {
                    ((min.x, max.x), (min.y, max.y)) = (snap(min.x, max.x), snap(min.y, max.y));
                }
                Tablet::upright((min + max) / 2.0, (max - min) / 2.0, rounding * scale)
            }
            Form::Bar { from, to, width, rounding } => Tablet::between(
                view.pixel(from),
                view.pixel(to),
                width * scale,
                0.0,
                rounding * scale,
            ),
            Form::Line { from, to, width } => {
                Tablet::stroke(view.pixel(from), view.pixel(to), width * scale)
            }
            Form::Triangle { corners } => {
                return self.triangle(corners.map(|corner| view.pixel(corner)), paint);
            }
            Form::Beam { source, ends: [a, b], reach } => {
                return self.beam([source, a, b].map(|at| view.pixel(at)), reach * scale, paint);
            }
            Form::Glyph { centre, height, symbol } => {
                return self.glyph(view.pixel(centre), height * scale, symbol, paint);
            }
            Form::Lens { centre, most } => {
                self.view = self.plain_view.through_lens(centre, most);
                return;
            }
            Form::Text { centre, height, width, text } => {
                return self.text(view.pixel(centre), vec2(width, height) * scale, text, paint);
            }
            Form::Tag { at, gap, ink, text } => {
                return self.tag(view.pixel(at), gap * scale, text, ink, paint);
            }
            Form::Mover { id, .. } => {
                self.shift = self.glide.offset(id) * self.plain_view.scale;
                return;
            }
            Form::Stamp(shapes) => return self.stamps.push(shapes),
            Form::Stamped { stamp, id, at } => return self.stamped(stamp, id, at, paint),
        };
        self.tablet(tablet, paint);
    }

    fn tablet(&mut self, Tablet { centre, axis, mut half, rounding }: Tablet, paint: Paint) {
        let scale = self.view.scale;
        let (mut mode, measure) = match paint.finish {
            Finish::Solid => (Mode::Solid, 0.0),
            Finish::Outline(width) => (Mode::Outline, width * scale),
            Finish::Soft(blur) => (Mode::Soft, (blur * scale).max(0.5)),
            Finish::Dashed(period) => (Mode::Dashed, period * scale),
            Finish::Paved(period) => (Mode::Paved, period * scale),
            Finish::Striped(period) => (Mode::Striped, period * scale),
            Finish::AtLeast(pixels) => {
                half = half.max(Vec2::splat(pixels * self.view.density / 2.0));
                (Mode::Solid, 0.0)
            }
        };
        match mode {
            Mode::Paved | Mode::Striped if measure < FINEST_DETAIL => return,
            Mode::Dashed if measure < FINEST_DETAIL => mode = Mode::Solid,
            _ => {}
        }
        let outer = half + FRINGE + if let Mode::Soft = mode { measure } else { 0.0 };
        let reach = axis.abs() * outer.x + axis.perp().abs() * outer.y;
        let area = 4.0 * half.x * half.y;
        if area < LEAST_AREA || !self.shows(centre - reach, centre + reach) {
            return;
        }

        // What is thinner than a pixel is drawn a pixel wide, and fainter to match.
        let drawn = half.max(Vec2::splat(0.5));
        let color = self.colour(paint, area / (4.0 * drawn.x * drawn.y));
        let normal = vec4(drawn.x, drawn.y, rounding.min(drawn.min_element()), measure);
        let vertex = |uv: Vec2| Vertex {
            position: (centre + axis.rotate(uv)).extend(mode as u8 as f32),
            uv,
            color,
            normal,
        };
        let Vec2 { x, y } = outer;
        (self.emit)([
            vertex(vec2(-x, -y)),
            vertex(vec2(x, -y)),
            vertex(outer),
            vertex(vec2(-x, y)),
        ]);
    }

    /// Covers the triangle's bounds, and tells each vertex how far inside each edge it is.
    fn triangle(&mut self, [a, b, c]: [Vec2; 3], paint: Paint) {
        let (min, max) = (a.min(b).min(c) - FRINGE, a.max(b).max(c) + FRINGE);
        let area = (b - a).perp_dot(c - a) / 2.0;
        if area.abs() < 1.0 || !self.shows(min, max) {
            return;
        }
        let color = self.colour(paint, 1.0);
        let vertex = |at: Vec2| {
            let depth = |from: Vec2, to: Vec2| (to - from).normalize().perp_dot(at - from);
            let normal = vec4(depth(a, b), depth(b, c), depth(c, a), 0.0) * area.signum();
            Vertex {
                position: at.extend(Mode::Triangle as u8 as f32),
                uv: Vec2::ZERO,
                color,
                normal,
            }
        };
        (self.emit)([min, vec2(max.x, min.y), max, vec2(min.x, max.y)].map(vertex));
    }

    fn beam(&mut self, [source, a, b]: [Vec2; 3], reach: f32, paint: Paint) {
        if !self.shows(source.min(a).min(b), source.max(a).max(b)) {
            return;
        }
        let (color, normal) = (self.colour(paint, 1.0), Vec4::W * reach);
        let vertex = |at: Vec2| Vertex {
            position: at.extend(Mode::Beam as u8 as f32),
            uv: at - source,
            color,
            normal,
        };
        (self.emit)([source, a, b, source].map(vertex));
    }

    fn glyph(&mut self, centre: Vec2, height: f32, symbol: char, paint: Paint) {
        if height < FINEST_DETAIL || !self.shows(centre - height, centre + height) {
            return;
        }
        let paint = paint.with(Finish::Solid);
        // Each overlap darkens a smoothed edge, so a small glyph gets few pieces to a curve, and
        // strokes are thinned to make up for the rest.
        let pieces = (height.sqrt() * 0.9).clamp(2.0, 12.0) as u32;
        font::trace(symbol, pieces, |from, to| {
            let (from, to) = (centre + from * height, centre + to * height);
            self.tablet(Tablet::stroke(from, to, font::WEIGHT * height - 0.25), paint);
        });
    }

    fn shows(&self, min: Vec2, max: Vec2) -> bool {
        max.x > 0.0 && max.y > 0.0 && min.x < self.screen.x && min.y < self.screen.y
    }

    fn colour(&self, paint: Paint, strength: f32) -> [u8; 4] {
        let [red, green, blue] = paint.colour.rgb(self.view.theme);
        [red, green, blue, (f32::from(paint.opacity) * strength + 0.5) as u8]
    }
}

/// Moves both ends to whole pixels, unless that could make the span vanish.
fn snap(low: f32, high: f32) -> (f32, f32) {
    if high - low < 1.0 { (low, high) } else { ((low + 0.5).floor(), (high + 0.5).floor()) }
}
