use crate::{Colour, Text};

pub type Xy = [f32; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape<'a> {
    pub form: Form<'a>,
    pub paint: Paint,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form<'a> {
    Disc {
        centre: Xy,
        radius: f32,
    },
    /// An upright rectangle. With no rounding its edges snap to pixels, so that blocks which
    /// touch show no seam.
    Block {
        min: Xy,
        max: Xy,
        rounding: f32,
    },
    /// A rectangle at any angle, which ends at these two points.
    Bar {
        from: Xy,
        to: Xy,
        width: f32,
        rounding: f32,
    },
    /// A stroke with round caps centred on these two points.
    Line {
        from: Xy,
        to: Xy,
        width: f32,
    },
    Triangle {
        corners: [Xy; 3],
    },
    /// A slice of light that fades from `source` and ends at `reach`. Slices that share an edge
    /// show no seam.
    Beam {
        source: Xy,
        ends: [Xy; 2],
        reach: f32,
    },
    /// A digit, a capital letter, `?` or `!`. Anything else draws nothing.
    Glyph {
        centre: Xy,
        height: f32,
        symbol: char,
    },
    /// Draws nothing. Until the next lens, shapes grow around `centre` as the viewer backs away,
    /// up to `most` times, so that they stay legible.
    Lens {
        centre: Xy,
        most: f32,
    },
    /// A line of any text, `height` to the em. If it is wider than `width` it shrinks, and then is
    /// cut. Emoji keep their own colours.
    Text {
        centre: Xy,
        height: f32,
        width: f32,
        text: Text<'a>,
    },
    /// Words in `ink` on a plate that fits them, at a size for reading. It gives way to earlier
    /// tags. Unless its finish is [`Finish::AtLeast`], it is left out from far away, and where it
    /// would hide a mover.
    Tag {
        at: Xy,
        /// How far below `at` it starts, or above if negative. It may take the other side.
        gap: f32,
        ink: Colour,
        text: Text<'a>,
    },
    /// Draws nothing. Until the next mover, shapes belong to the thing with this `id`, and a
    /// viewer may glide them from where it was in the last scene. With no `id` they keep still.
    Mover {
        id: Option<u32>,
        at: Xy,
    },
    /// Draws nothing. It holds a figure around the origin, which [`Shapes`](crate::Shapes) can read. A layer's
    /// stamps are numbered from 0.
    Stamp(&'a [f32]),
    /// An earlier stamp, at a place. With an `id` it is a mover. From too far away to make the figure
    /// out, it is a dot of [`DOT_RADIUS`] in this shape's paint.
    Stamped {
        stamp: u32,
        id: Option<u32>,
        at: Xy,
    },
}

pub const DOT_RADIUS: f32 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    pub colour: Colour,
    /// From 0 to 255, which is opaque.
    pub opacity: u8,
    pub finish: Finish,
}

/// How a form is filled. Triangles, beams, glyphs and text are always solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finish {
    Solid,
    /// Only a band this wide, inside the edge.
    Outline(f32),
    /// With an edge blurred over this distance to either side: a shadow or a glow.
    Soft(f32),
    /// Dashes along its length, one in each stretch this long.
    Dashed(f32),
    /// Only the joints of paving with slabs this wide, and a tint on every other slab.
    Paved(f32),
    /// Only diagonal stripes, this far apart.
    Striped(f32),
    /// Solid, and never thinner than this many CSS pixels, however far away the viewer is.
    AtLeast(f32),
}

impl From<Colour> for Paint {
    fn from(colour: Colour) -> Self {
        Self { colour, opacity: u8::MAX, finish: Finish::Solid }
    }
}

impl Colour {
    /// With an opacity from 0 to 1.
    pub fn faded(self, opacity: f32) -> Paint {
        Paint { opacity: (opacity * 255.0 + 0.5) as u8, ..self.into() }
    }

    pub fn with(self, finish: Finish) -> Paint {
        Paint::from(self).with(finish)
    }
}

impl Paint {
    pub fn with(self, finish: Finish) -> Self {
        Self { finish, ..self }
    }
}
