//! Texts and tags. They are drawn pixel for pixel as the page printed them, so they are sharp.

use macroquad::prelude::{Vec2, Vec4, Vertex, vec2};
use skulk_scene::fitting::{LEAST_SHARE, SMALLEST_TEXT, Tag, WIDEST_TAG, is_tag_wanted};
use skulk_scene::{Colour, Finish, Paint, Text};

use super::{Mesher, Mode, Quad, Tablet};
use crate::lettering::{Order, Stamp};

impl<F: FnMut(Quad)> Mesher<'_, F> {
    pub(super) fn text(&mut self, centre: Vec2, space: Vec2, text: Text, paint: Paint) {
        if space.y < SMALLEST_TEXT || !self.shows(centre - space, centre + space) {
            return;
        }
        // The width goes by the rounded size, so that a slow zoom prints each size once.
        let size = space.y.round();
        let (least_size, width) = ((size * LEAST_SHARE).ceil(), (size * space.x / space.y).round());
        let rgb = paint.colour.rgb(self.view.theme);
        if let Some(stamp) = (self.print)(Order { text, size, least_size, width, rgb }) {
            self.stamp(centre, stamp, paint);
        }
    }

    pub(super) fn tag(&mut self, at: Vec2, gap: f32, text: Text, ink: Colour, plate: Paint) {
        let density = self.view.density;
        let scale = self.plain_view.scale / density;
        if !is_tag_wanted(plate, scale, &self.tags) || !self.shows(at, at) {
            return;
        }
        let size = ((0.24 * scale).clamp(11.0, 15.0) * density).round();
        let rgb = ink.rgb(self.view.theme);
        let order = Order { text, size, least_size: size, width: WIDEST_TAG * size, rgb };
        let Some(stamp) = (self.print)(order) else { return };

        let half = vec2(stamp.size.x / 2.0 + 0.4 * size, 0.75 * size);
        let tag = Tag { at: at.into(), gap, half: half.into(), plate };
        let rows = tag.rows(self.screen.x).map(|row| Vec2::from(row).round().into());
        let view = self.plain_view;
        let movers = || self.glide.places().map(|it| view.pixel(it.into()).into());
        let Some(centre) = tag.choose(rows, &self.tags, movers, view.scale) else { return };
        self.tags.push((centre, tag.half));
        let centre = Vec2::from(centre);
        let rounding = 0.5 * size;
        self.tablet(Tablet::upright(centre, half + density, rounding + density), ink.faded(0.2));
        self.tablet(Tablet::upright(centre, half, rounding), plate.with(Finish::Solid));
        self.stamp(centre, stamp, ink.into());
    }

    fn stamp(&mut self, centre: Vec2, Stamp { size, min, max }: Stamp, paint: Paint) {
        let (corner, color) = ((centre - size / 2.0).round(), self.colour(paint, 1.0));
        let vertex = |share: Vec2| Vertex {
            position: (corner + size * share).extend(Mode::Text as u8 as f32),
            uv: min + (max - min) * share,
            color,
            normal: Vec4::ZERO,
        };
        (self.emit)([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(vertex));
    }
}
