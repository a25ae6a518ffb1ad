use skulk_model::Point;
use skulk_scene::{Colour, Finish, Layer, Paint, Xy};

/// Draws one thing in coordinates of its own, which may be moved, turned and scaled.
pub struct Pen<'a> {
    layer: &'a mut Layer,
    origin: Xy,
    /// Where a step of 1 along its own x goes.
    axis: Xy,
    scale: f32,
}

pub fn xy(point: Point) -> Xy {
    [point.x, point.y]
}

/// A step of length 1.
pub fn heading(angle: f32) -> Xy {
    [libm::cosf(angle), libm::sinf(angle)]
}

impl<'a> Pen<'a> {
    pub fn at(layer: &'a mut Layer, origin: Point) -> Self {
        Self { layer, origin: xy(origin), axis: [1.0, 0.0], scale: 1.0 }
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self { axis: self.axis.map(|part| part * factor), scale: self.scale * factor, ..self }
    }

    /// Draws something that grows, up to `most` times, when it would be too small to read.
    pub fn legibly(&mut self, most: f32, draw: impl FnOnce(&mut Pen)) {
        let Self { origin, axis, scale, .. } = *self;
        self.layer.magnified(origin, most, |layer| draw(&mut Pen { layer, origin, axis, scale }));
    }

    pub fn moved(&mut self, to: Xy) -> Pen<'_> {
        Pen { origin: self.place(to), layer: self.layer, axis: self.axis, scale: self.scale }
    }

    /// With its x along a step of length 1. Glyphs stay upright.
    pub fn turned(&mut self, [x, y]: Xy) -> Pen<'_> {
        let [u, v] = self.axis;
        let axis = [u * x - v * y, u * y + v * x];
        Pen { origin: self.origin, layer: self.layer, axis, scale: self.scale }
    }

    pub fn disc(&mut self, centre: Xy, radius: f32, paint: impl Into<Paint>) {
        self.layer.disc(self.place(centre), radius * self.scale, paint);
    }

    pub fn ring(&mut self, centre: Xy, radius: f32, width: f32, paint: impl Into<Paint>) {
        self.disc(centre, radius, paint.into().with(Finish::Outline(width * self.scale)));
    }

    /// A rounded rectangle.
    pub fn slab(&mut self, [x, y]: Xy, size: Xy, rounding: f32, paint: impl Into<Paint>) {
        let (from, to) = (self.place([x - size[0] / 2.0, y]), self.place([x + size[0] / 2.0, y]));
        self.layer.bar(from, to, size[1] * self.scale, rounding * self.scale, paint);
    }

    pub fn line(&mut self, from: Xy, to: Xy, width: f32, paint: impl Into<Paint>) {
        self.layer.line(self.place(from), self.place(to), width * self.scale, paint);
    }

    pub fn triangle(&mut self, corners: [Xy; 3], paint: impl Into<Paint>) {
        self.layer.triangle(corners.map(|corner| self.place(corner)), paint);
    }

    pub fn glyph(&mut self, centre: Xy, height: f32, symbol: impl Into<char>, colour: Colour) {
        self.layer.glyph(self.place(centre), height * self.scale, symbol.into(), colour);
    }

    pub fn label(&mut self, centre: Xy, height: f32, text: &str, colour: Colour) {
        self.layer.label(self.place(centre), height * self.scale, text, colour);
    }

    /// Any text, upright, in a space of this width and height.
    pub fn text(&mut self, centre: Xy, space: Xy, text: &str, paint: impl Into<Paint>) {
        self.layer.text(self.place(centre), space.map(|side| side * self.scale), text, paint);
    }

    /// What something this wide casts on the floor.
    pub fn shadow(&mut self, centre: Xy, width: f32) {
        let paint = Colour::Shadow.faded(0.35).with(Finish::Soft(0.08));
        self.slab(centre, [width, width * 0.42], width, paint);
    }

    pub fn glow(&mut self, centre: Xy, radius: f32, paint: Paint) {
        self.disc(centre, radius, paint.with(Finish::Soft(radius * self.scale * 0.7)));
    }

    fn place(&self, [x, y]: Xy) -> Xy {
        let [u, v] = self.axis;
        [self.origin[0] + u * x - v * y, self.origin[1] + v * x + u * y]
    }
}
