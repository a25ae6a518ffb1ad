//! Discs, blocks, bars and lines are all rounded rectangles, and each may have any finish.

use std::fmt::{self, Display};

use skulk_scene::{Finish, Form, Paint, Shape, Xy};

use super::View;
use super::sheet::{Fill, Hex, Opacity, Px, Sheet};

/// Patterns finer than this many pixels would only be noise.
const FINEST_DETAIL: f32 = 4.0;
/// The share of a dashed line that is drawn.
const DASH: f32 = 0.54;

/// In pixels. It displays as the start of its element.
#[derive(Clone, Copy)]
pub(super) struct Tablet {
    centre: Xy,
    /// Clockwise, in degrees.
    angle: f32,
    half: Xy,
    rounding: f32,
}

impl Tablet {
    pub fn upright(centre: Xy, half: Xy, rounding: f32) -> Self {
        Self { centre, angle: 0.0, half, rounding }
    }

    pub fn of(Shape { form, paint }: Shape, view: View) -> Option<Self> {
        let scale = view.scale;
        let between = |from: Xy, to: Xy, width: f32, overhang: f32, rounding: f32| {
            let ([x, y], [u, v]) = (view.pixel(from), view.pixel(to));
            Self {
                centre: [(x + u) / 2.0, (y + v) / 2.0],
                angle: libm::atan2f(v - y, u - x).to_degrees(),
                half: [libm::hypotf(u - x, v - y) / 2.0 + overhang * scale, width * scale / 2.0],
                rounding: rounding * scale,
            }
        };
        let mut tablet = match form {
            // A picture shows a whole world, in which a crowd is too small to make out.
            Form::Stamped { at: centre, .. } if paint.opacity > 0 => {
                let form = Form::Disc { centre, radius: skulk_scene::DOT_RADIUS };
                return Self::of(Shape { form, paint }, view);
            }
            Form::Disc { centre, radius } => {
                Self::upright(view.pixel(centre), [radius * scale; 2], f32::INFINITY)
            }
            Form::Block { min, max, rounding } => {
                let ([x, y], [u, v]) = (view.pixel(min), view.pixel(max));
                let snap = |low: f32, high: f32| match rounding == 0.0 && high - low >= 1.0 {
                    true => (low.round(), high.round()),
                    false => (low, high),
                };
                let ((x, u), (y, v)) = (snap(x, u), snap(y, v));
                let half = [u - x, v - y].map(|side| (side / 2.0).max(0.0));
                Self::upright([(x + u) / 2.0, (y + v) / 2.0], half, rounding * scale)
            }
            Form::Bar { from, to, width, rounding } => between(from, to, width, 0.0, rounding),
            Form::Line { from, to, width } => between(from, to, width, width / 2.0, f32::INFINITY),
            _ => return None,
        };
        if let Finish::AtLeast(pixels) = paint.finish {
            tablet.half = tablet.half.map(|half| half.max(pixels / 2.0));
        }
        Some(Self { rounding: tablet.rounding.min(tablet.thinnest()), ..tablet })
    }

    pub fn area(self) -> f32 {
        4.0 * self.half[0] * self.half[1]
    }

    /// `scale` is for the finish's measure, which is in tiles.
    pub fn draw(self, sheet: &mut Sheet, paint: Paint, scale: f32) {
        match paint.finish {
            Finish::Outline(width) if width * scale < self.thinnest() => {
                let width = width * scale;
                sheet.add(format_args!("{}{}/>", self.grown(-width / 2.0), stroke(paint, width)));
            }
            Finish::Soft(blur) if blur * scale >= 1.0 => self.soft(sheet, paint, blur * scale),
            Finish::Dashed(period) if period * scale >= FINEST_DETAIL => {
                self.dashed(sheet, paint, period * scale);
            }
            Finish::Paved(period) | Finish::Striped(period) => {
                self.patterned(sheet, paint, period * scale);
            }
            _ => {
                // Blocks that touch then show no seam, however the picture is scaled.
                let is_crisp = self.rounding == 0.0 && self.angle == 0.0 && self.thinnest() >= 0.5;
                let edges = if is_crisp { r#" shape-rendering="crispEdges""# } else { "" };
                sheet.add(format_args!("{self}{}{edges}/>", Fill(paint)));
            }
        }
    }

    fn soft(self, sheet: &mut Sheet, paint: Paint, blur: f32) {
        if self.is_disc() {
            // A gradient stays a vector in print, where a filter does not.
            let outer = self.grown(blur);
            let fading = (2.0 * blur / outer.rounding * 20.0).round() / 20.0;
            let stop = |(along, opacity): (f32, f32)| ((1.0 - fading * along).max(0.0), opacity);
            let stops = [(1.0, 1.0), (0.75, 0.84), (0.25, 0.16), (0.0, 0.0)].map(stop);
            let glow = sheet.gradient(r#"r="0.5""#, paint.colour, &stops);
            return sheet.add(format_args!(r#"{outer} fill="{glow}"{}/>"#, Opacity("fill", paint)));
        }
        // The room for the blur is a share of the shape's size. Coarse shares let many use one filter.
        let [x, y] = self.half.map(|half| (2.0 * blur / half.max(0.5)).ceil() / 4.0);
        let (width, height, deviation) = (1.0 + 2.0 * x, 1.0 + 2.0 * y, Px(0.45 * blur));
        let filter = format!(
            r#"x="-{x}" y="-{y}" width="{width}" height="{height}" color-interpolation-filters="sRGB"><feGaussianBlur stdDeviation="{deviation}"/>"#
        );
        let filter = sheet.define("filter", filter);
        sheet.add(format_args!(r#"{self}{} filter="{filter}"/>"#, Fill(paint)));
    }

    fn dashed(self, sheet: &mut Sheet, paint: Paint, period: f32) {
        let (sine, cosine) = libm::sincosf(self.angle.to_radians());
        let ([x, y], [length, width]) = (self.centre, self.half.map(|half| 2.0 * half));
        let (across, down) = (length * cosine, length * sine);
        let [x, y, across, down] = [x - across / 2.0, y - down / 2.0, across, down].map(Px);
        let [dash, gap] = [DASH * period, (1.0 - DASH) * period].map(Px);
        sheet.add(format_args!(
            r#"<path d="M{x} {y}l{across} {down}"{} stroke-dasharray="{dash} {gap}"/>"#,
            stroke(paint, width)
        ));
    }

    fn patterned(self, sheet: &mut Sheet, paint: Paint, period: f32) {
        if period < FINEST_DETAIL {
            return;
        }
        let (colour, [one, two]) = (Hex(paint.colour), [period, 2.0 * period].map(Px));
        let pattern = match paint.finish {
            Finish::Paved(_) => format!(
                r#"width="{two}" height="{two}" viewBox="0 0 2 2"><path d="M1 0h1v1H0v1h1z" fill="{colour}" fill-opacity="0.28"/><path d="M0 0h2v2H0zM1 0v2M0 1h2" fill="none" stroke="{colour}" stroke-width="0.036"/>"#
            ),
            _ => format!(
                r#"width="{one}" height="{one}" viewBox="0 0 1 1" patternTransform="rotate(45)"><path d="M0 0v1M1 0v1" stroke="{colour}" stroke-width="0.2"/>"#
            ),
        };
        let pattern =
            sheet.define("pattern", format!(r#"patternUnits="userSpaceOnUse" {pattern}"#));
        sheet.add(format_args!(r#"{self} fill="{pattern}"{}/>"#, Opacity("fill", paint)));
    }

    fn thinnest(self) -> f32 {
        self.half[0].min(self.half[1])
    }

    fn is_disc(self) -> bool {
        self.rounding >= self.half[0].max(self.half[1])
    }

    pub fn grown(self, by: f32) -> Self {
        let rounding = (self.rounding + by).max(0.0);
        Self { half: self.half.map(|half| half + by), rounding, ..self }
    }
}

impl Display for Tablet {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let ([x, y], [across, down]) = (self.centre, self.half);
        if self.is_disc() {
            return write!(out, r#"<circle cx="{}" cy="{}" r="{}""#, Px(x), Px(y), Px(across));
        }
        let [left, top, width, height] = [x - across, y - down, 2.0 * across, 2.0 * down].map(Px);
        write!(out, r#"<rect x="{left}" y="{top}" width="{width}" height="{height}""#)?;
        if self.rounding > 0.0 {
            write!(out, r#" rx="{}""#, Px(self.rounding))?;
        }
        if self.angle != 0.0 {
            write!(out, r#" transform="rotate({:.2} {} {})""#, self.angle, Px(x), Px(y))?;
        }
        Ok(())
    }
}

fn stroke(paint: Paint, width: f32) -> String {
    let (colour, opacity) = (Hex(paint.colour), Opacity("stroke", paint));
    format!(r#" fill="none" stroke="{colour}" stroke-width="{}"{opacity}"#, Px(width))
}
