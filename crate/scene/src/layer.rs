//! Shapes as numbers. Each is a head, its finish's measure, and its form's own numbers. The head
//! packs the form, finish, colour and opacity into a whole number that an `f32` holds exactly.
//! A text follows its shape, as a length and its code points.

use crate::{Colour, Finish, Form, Paint, Shape, Text, Xy, one_line};

/// From one glyph's centre to the next, as a share of their height.
const GLYPH_PITCH: f32 = 0.88;

/// A list of shapes being written.
#[derive(Clone, Debug, Default)]
pub struct Layer(pub(crate) Vec<f32>);

impl Layer {
    pub fn disc(&mut self, centre: impl Into<Xy>, radius: f32, paint: impl Into<Paint>) {
        self.push(Form::Disc { centre: centre.into(), radius }, paint.into());
    }

    pub fn block<P: Into<Xy>>(&mut self, min: P, max: P, rounding: f32, paint: impl Into<Paint>) {
        self.push(Form::Block { min: min.into(), max: max.into(), rounding }, paint.into());
    }

    pub fn bar<P: Into<Xy>>(
        &mut self,
        from: P,
        to: P,
        width: f32,
        rounding: f32,
        paint: impl Into<Paint>,
    ) {
        self.push(Form::Bar { from: from.into(), to: to.into(), width, rounding }, paint.into());
    }

    pub fn line<P: Into<Xy>>(&mut self, from: P, to: P, width: f32, paint: impl Into<Paint>) {
        self.push(Form::Line { from: from.into(), to: to.into(), width }, paint.into());
    }

    pub fn triangle<P: Into<Xy>>(&mut self, corners: [P; 3], paint: impl Into<Paint>) {
        self.push(Form::Triangle { corners: corners.map(Into::into) }, paint.into());
    }

    pub fn beam<P: Into<Xy>>(&mut self, source: P, ends: [P; 2], reach: f32, paint: Paint) {
        self.push(Form::Beam { source: source.into(), ends: ends.map(Into::into), reach }, paint);
    }

    pub fn glyph(
        &mut self,
        centre: impl Into<Xy>,
        height: f32,
        symbol: char,
        paint: impl Into<Paint>,
    ) {
        self.push(Form::Glyph { centre: centre.into(), height, symbol }, paint.into());
    }

    /// A centred row of glyphs.
    pub fn label(
        &mut self,
        centre: impl Into<Xy>,
        height: f32,
        text: &str,
        paint: impl Into<Paint>,
    ) {
        let ([x, y], paint) = (centre.into(), paint.into());
        let pitch = GLYPH_PITCH * height;
        let first = x - (Self::label_width(height, text) - pitch) / 2.0;
        for (place, symbol) in text.chars().enumerate() {
            self.glyph([first + place as f32 * pitch, y], height, symbol, paint);
        }
    }

    /// A [`Form::Text`] in a space of this width and height.
    pub fn text(&mut self, centre: Xy, [width, height]: Xy, text: &str, paint: impl Into<Paint>) {
        self.push(Form::Text { centre, height, width, text: Text(&[]) }, paint.into());
        self.fill_text(text);
    }

    /// A [`Form::Tag`].
    pub fn tag(&mut self, at: Xy, gap: f32, text: &str, ink: Colour, plate: impl Into<Paint>) {
        self.push(Form::Tag { at, gap, ink, text: Text(&[]) }, plate.into());
        self.fill_text(text);
    }

    /// Fills the empty text that was written last.
    fn fill_text(&mut self, text: &str) {
        let start = self.0.len();
        one_line(text).for_each(|symbol| self.0.push(u32::from(symbol) as f32));
        self.0[start - 1] = (self.0.len() - start) as f32;
    }

    /// Draws under a [`Form::Mover`]. Movers do not nest.
    pub fn moving(&mut self, id: u32, at: Xy, draw: impl FnOnce(&mut Self)) {
        self.push(Form::Mover { id: Some(id), at }, Colour::Void.into());
        draw(self);
        self.push(Form::Mover { id: None, at }, Colour::Void.into());
    }

    /// Adds a [`Form::Stamp`].
    pub fn stamp(&mut self, draw: impl FnOnce(&mut Self)) {
        self.push(Form::Stamp(&[]), Colour::Void.into());
        let start = self.0.len();
        draw(self);
        self.0[start - 1] = (self.0.len() - start) as f32;
    }

    pub fn stamped(&mut self, stamp: u32, id: Option<u32>, at: Xy, dot: Paint) {
        self.push(Form::Stamped { stamp, id, at }, dot);
    }

    /// Draws under a [`Form::Lens`]. Lenses do not nest.
    pub fn magnified(&mut self, centre: impl Into<Xy>, most: f32, draw: impl FnOnce(&mut Self)) {
        let centre = centre.into();
        self.push(Form::Lens { centre, most }, Colour::Void.into());
        draw(self);
        self.push(Form::Lens { centre, most: 1.0 }, Colour::Void.into());
    }

    pub fn label_width(height: f32, text: &str) -> f32 {
        text.chars().count() as f32 * GLYPH_PITCH * height
    }

    #[inline]
    fn push(&mut self, form: Form, paint: Paint) {
        let (finish, measure) = match paint.finish {
            Finish::Solid => (0, 0.0),
            Finish::Outline(width) => (1, width),
            Finish::Soft(blur) => (2, blur),
            Finish::Dashed(period) => (3, period),
            Finish::Paved(period) => (4, period),
            Finish::Striped(period) => (5, period),
            Finish::AtLeast(pixels) => (6, pixels),
        };
        let mut write = |form: u8, numbers: &[f32]| {
            let head =
                u32::from_le_bytes([form | finish << 4, paint.colour as u8, paint.opacity, 0]);
            self.0.extend_from_slice(&[head as f32, measure]);
            self.0.extend_from_slice(numbers);
        };
        match form {
            Form::Disc { centre: [x, y], radius } => write(0, &[x, y, radius]),
            Form::Block { min: [x, y], max: [u, v], rounding } => write(1, &[x, y, u, v, rounding]),
            Form::Bar { from: [x, y], to: [u, v], width, rounding } => {
                write(2, &[x, y, u, v, width, rounding])
            }
            Form::Line { from: [x, y], to: [u, v], width } => write(3, &[x, y, u, v, width]),
            Form::Triangle { corners } => write(4, corners.as_flattened()),
            Form::Beam { source: [x, y], ends: [[a, b], [c, d]], reach } => {
                write(5, &[x, y, a, b, c, d, reach])
            }
            Form::Glyph { centre: [x, y], height, symbol } => {
                write(6, &[x, y, height, u32::from(symbol) as f32])
            }
            Form::Lens { centre: [x, y], most } => write(7, &[x, y, most]),
            Form::Text { centre: [x, y], height, width, text: Text(text) } => {
                write(8, &[x, y, height, width, text.len() as f32]);
                self.0.extend_from_slice(text);
            }
            Form::Tag { at: [x, y], gap, ink, text: Text(text) } => {
                write(9, &[x, y, gap, ink as u8 as f32, text.len() as f32]);
                self.0.extend_from_slice(text);
            }
            Form::Mover { id, at: [x, y] } => write(10, &[x, y, id.map_or(-1.0, |id| id as f32)]),
            Form::Stamp(shapes) => {
                write(11, &[shapes.len() as f32]);
                self.0.extend_from_slice(shapes);
            }
            Form::Stamped { stamp, id, at: [x, y] } => {
                write(12, &[x, y, id.map_or(-1.0, |id| id as f32), stamp as f32])
            }
        }
    }
}

/// A list of shapes being read. It ends early at anything that is not a shape.
#[derive(Clone, Debug)]
pub struct Shapes<'a>(&'a [f32]);

impl<'a> Shapes<'a> {
    pub fn read(numbers: &'a [f32]) -> Self {
        Self(numbers)
    }

    #[inline]
    fn numbers<const N: usize>(&mut self) -> Option<[f32; N]> {
        let (numbers, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*numbers)
    }

    /// A length, and then so many numbers.
    fn list(&mut self) -> Option<&'a [f32]> {
        let [length] = self.numbers()?;
        let (list, rest) = self.0.split_at_checked(length as usize)?;
        self.0 = rest;
        Some(list)
    }
}

impl<'a> Iterator for Shapes<'a> {
    type Item = Shape<'a>;

    #[inline]
    fn next(&mut self) -> Option<Shape<'a>> {
        let [head, measure] = self.numbers()?;
        let [kinds, colour, opacity, _] = (head as u32).to_le_bytes();
        let finish = match kinds >> 4 {
            0 => Finish::Solid,
            1 => Finish::Outline(measure),
            2 => Finish::Soft(measure),
            3 => Finish::Dashed(measure),
            4 => Finish::Paved(measure),
            5 => Finish::Striped(measure),
            6 => Finish::AtLeast(measure),
            _ => return None,
        };
        let form = match kinds & 0xf {
            0 => {
                let [x, y, radius] = self.numbers()?;
                Form::Disc { centre: [x, y], radius }
            }
            1 => {
                let [x, y, u, v, rounding] = self.numbers()?;
                Form::Block { min: [x, y], max: [u, v], rounding }
            }
            2 => {
                let [x, y, u, v, width, rounding] = self.numbers()?;
                Form::Bar { from: [x, y], to: [u, v], width, rounding }
            }
            3 => {
                let [x, y, u, v, width] = self.numbers()?;
                Form::Line { from: [x, y], to: [u, v], width }
            }
            4 => Form::Triangle { corners: [self.numbers()?, self.numbers()?, self.numbers()?] },
            5 => {
                let [x, y, a, b, c, d, reach] = self.numbers()?;
                Form::Beam { source: [x, y], ends: [[a, b], [c, d]], reach }
            }
            6 => {
                let [x, y, height, symbol] = self.numbers()?;
                Form::Glyph { centre: [x, y], height, symbol: char::from_u32(symbol as u32)? }
            }
            7 => {
                let [x, y, most] = self.numbers()?;
                Form::Lens { centre: [x, y], most }
            }
            8 => {
                let [x, y, height, width] = self.numbers()?;
                Form::Text { centre: [x, y], height, width, text: Text(self.list()?) }
            }
            9 => {
                let [x, y, gap, ink] = self.numbers()?;
                let ink = *Colour::ALL.get(ink as usize)?;
                Form::Tag { at: [x, y], gap, ink, text: Text(self.list()?) }
            }
            10 => {
                let [x, y, id] = self.numbers()?;
                Form::Mover { id: (id >= 0.0).then_some(id as u32), at: [x, y] }
            }
            11 => Form::Stamp(self.list()?),
            12 => {
                let [x, y, id, stamp] = self.numbers()?;
                Form::Stamped {
                    stamp: stamp as u32,
                    id: (id >= 0.0).then_some(id as u32),
                    at: [x, y],
                }
            }
            _ => return None,
        };
        let colour = *Colour::ALL.get(usize::from(colour))?;
        Some(Shape { form, paint: Paint { colour, opacity, finish } })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn every_kind_of_shape() -> Vec<Shape<'static>> {
        let (a, b, c) = ([1.0, 2.0], [3.5, -4.0], [1024.0, 6.25]);
        let forms = [
            Form::Disc { centre: a, radius: 0.5 },
            Form::Block { min: a, max: c, rounding: 0.1 },
            Form::Bar { from: a, to: b, width: 0.3, rounding: 0.1 },
            Form::Line { from: b, to: c, width: 0.2 },
            Form::Triangle { corners: [a, b, c] },
            Form::Beam { source: a, ends: [b, c], reach: 8.0 },
            Form::Glyph { centre: c, height: 0.4, symbol: 'Q' },
            Form::Lens { centre: b, most: 1.5 },
            Form::Mover { id: Some(0), at: a },
            Form::Mover { id: None, at: a },
            Form::Stamp(&[0.0, 0.0, 1.0, 2.0, 0.5]),
            Form::Stamped { stamp: 3, id: Some(99_999), at: b },
            Form::Tag { at: b, gap: -0.5, ink: Colour::Pink, text: Text(&[]) },
            Form::Text { centre: a, height: 0.8, width: 1.0, text: Text(&[84.0, 127_794.0]) },
        ];
        let finishes = [
            Finish::Solid,
            Finish::Outline(0.1),
            Finish::Soft(0.2),
            Finish::Dashed(0.3),
            Finish::Paved(1.0),
            Finish::Striped(0.5),
            Finish::AtLeast(6.0),
        ];
        let mut shapes = Vec::new();
        for (form, finish) in forms.into_iter().flat_map(|form| finishes.map(|f| (form, f))) {
            for (&colour, opacity) in Colour::ALL.iter().zip([0, 77, 255].into_iter().cycle()) {
                shapes.push(Shape { form, paint: Paint { colour, opacity, finish } });
            }
        }
        shapes
    }

    fn written(shapes: &[Shape]) -> Vec<f32> {
        let mut layer = Layer::default();
        shapes.iter().for_each(|shape| layer.push(shape.form, shape.paint));
        layer.0
    }

    #[test]
    fn every_shape_reads_back_as_written() {
        let shapes = every_kind_of_shape();
        assert_eq!(Shapes::read(&written(&shapes)).collect::<Vec<_>>(), shapes);
    }

    #[test]
    fn a_list_cut_short_gives_its_whole_shapes() {
        let shapes = every_kind_of_shape();
        let numbers = written(&shapes);
        assert_eq!(Shapes::read(&numbers[..numbers.len() - 1]).count(), shapes.len() - 1);
    }

    #[test]
    fn text_reads_back_among_other_shapes() {
        let mut layer = Layer::default();
        layer.text([1.0; 2], [1.0; 2], "👩🏽‍🚒", Colour::Ink);
        layer.tag([1.0; 2], 0.5, "שומר\n1", Colour::Ink, Colour::Paper);
        layer.disc([1.0; 2], 0.5, Colour::Red);
        let words = |shape: Shape| match shape.form {
            Form::Text { text, .. } | Form::Tag { text, .. } => text.to_string(),
            _ => "a shape".into(),
        };
        let read: Vec<String> = Shapes::read(&layer.0).map(words).collect();
        assert_eq!(read, ["👩🏽‍🚒", "שומר 1", "a shape"]);
    }

    #[test]
    fn a_label_is_centred() {
        let mut layer = Layer::default();
        layer.label([5.0, 1.0], 1.0, "12", Colour::Ink);
        let x = |shape: Shape| match shape.form {
            Form::Glyph { centre, .. } => centre[0],
            form => panic!("{form:?} in a label"),
        };
        let xs: Vec<f32> = Shapes::read(&layer.0).map(x).collect();
        assert!(xs[0] < xs[1] && (xs[0] + xs[1] - 10.0).abs() < 1e-5, "{xs:?}");
    }
}
