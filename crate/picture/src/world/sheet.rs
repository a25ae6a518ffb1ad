//! The elements of a world's SVG as they are written, and the gradients and patterns that they share.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Write};

use skulk_scene::{Colour, Paint, Theme, Xy};

#[derive(Default)]
pub(super) struct Sheet {
    body: String,
    definitions: String,
    /// Each definition's id, by its tag and all that follows its id.
    ids: BTreeMap<(&'static str, String), usize>,
    /// The fill and the outline of a beam's slices so far. As one path, they show no seams.
    beam: Option<(String, String)>,
}

impl Sheet {
    pub fn add(&mut self, element: fmt::Arguments) {
        self.end_beam();
        let _ = writeln!(self.body, "{element}");
    }

    /// Defines an element once, and gives the reference to it. `rest` is its attributes and content.
    pub fn define(&mut self, tag: &'static str, rest: String) -> String {
        let next = self.ids.len();
        let id = self.ids.entry((tag, rest)).or_insert_with_key(|(_, rest)| {
            let _ = writeln!(self.definitions, "<{tag} id=\"w{next}\" {rest}</{tag}>");
            next
        });
        format!("url(#w{id})")
    }

    /// A radial gradient of one colour. Each stop is an offset and an opacity.
    pub fn gradient(&mut self, place: &str, colour: Colour, stops: &[(f32, f32)]) -> String {
        let mut rest = format!("{place}>");
        for (offset, opacity) in stops {
            let colour = Hex(colour);
            let _ = write!(
                rest,
                r#"<stop offset="{offset:.3}" stop-color="{colour}" stop-opacity="{opacity:.2}"/>"#
            );
        }
        self.define("radialGradient", rest)
    }

    pub fn triangle(&mut self, corners: [Xy; 3], paint: Paint) {
        self.add(format_args!(r#"<path d="{}"{}/>"#, outline(corners), Fill(paint)));
    }

    /// The first corner is the light's source.
    pub fn beam(&mut self, corners: [Xy; 3], reach: f32, paint: Paint) {
        let [x, y] = corners[0].map(Px);
        let place =
            format!(r#"gradientUnits="userSpaceOnUse" cx="{x}" cy="{y}" r="{}""#, Px(reach));
        let light = self.gradient(&place, paint.colour, &[(0.0, 1.0), (0.995, 0.42), (1.0, 0.0)]);
        let fill = format!(r#" fill="{light}"{}"#, Opacity("fill", paint));
        if self.beam.as_ref().is_some_and(|(known, _)| *known != fill) {
            self.end_beam();
        }
        self.beam.get_or_insert((fill, String::new())).1 += &outline(corners);
    }

    fn end_beam(&mut self) {
        if let Some((fill, outline)) = self.beam.take() {
            let _ = writeln!(self.body, r#"<path d="{outline}"{fill}/>"#);
        }
    }

    pub fn finish(mut self) -> String {
        self.end_beam();
        format!("<defs>\n{}</defs>\n{}", self.definitions, self.body)
    }
}

pub(super) fn signed_area([a, b, c]: [Xy; 3]) -> f32 {
    ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2.0
}

fn outline(corners: [Xy; 3]) -> String {
    let [[a, b], [c, d], [e, f]] = corners.map(|corner| corner.map(Px));
    format!("M{a} {b} {c} {d} {e} {f}z")
}

/// A length, to a tenth of a pixel, or to a hundredth if it is small.
#[derive(Clone, Copy)]
pub(super) struct Px(pub f32);

impl Display for Px {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let steps = if self.0.abs() < 4.0 { 100.0 } else { 10.0 };
        // Adding zero turns -0 into 0.
        write!(out, "{}", (self.0 * steps).round() / steps + 0.0)
    }
}

pub(super) struct Hex(pub Colour);

impl Display for Hex {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.0.rgb(Theme::Light);
        write!(out, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// The attribute for the opacity of a `fill` or a `stroke`, unless the paint is opaque.
pub(super) struct Opacity(pub &'static str, pub Paint);

impl Display for Opacity {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.1.opacity {
            u8::MAX => Ok(()),
            opacity => write!(out, r#" {}-opacity="{:.2}""#, self.0, f32::from(opacity) / 255.0),
        }
    }
}

/// The attributes that fill a shape.
pub(super) struct Fill(pub Paint);

impl Display for Fill {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, r#" fill="{}"{}"#, Hex(self.0.colour), Opacity("fill", self.0))
    }
}
