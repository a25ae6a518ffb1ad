//! Texts and tags. They are drawn pixel for pixel as the page printed them, so they are sharp.

use macroquad::prelude::{Vec2, Vec4, Vertex, vec2};
use skulk_scene::{Colour, Finish, Paint, Text};

use super::{Mesher, Mode, Quad, Tablet};
use crate::lettering::{Order, Stamp};

/// In pixels to the em. Even so small, an emoji still shows its colour.
const SMALLEST: f32 = 2.0;
/// The share of its size that a text may shrink to before it is cut.
const LEAST_SHARE: f32 = 0.4;
/// In CSS pixels to a tile: from further away, tags would hide what they tell of.
const LEAST_TAGGED_SCALE: f32 = 14.0;
const MOST_TAGS: usize = 80;
/// In ems.
const WIDEST_TAG: f32 = 16.0;
/// In tiles: the middle of a mover, which a tag tries not to cover.
const MOVER_RADIUS: f32 = 0.3;

impl<F: FnMut(Quad)> Mesher<'_, F> {
    pub(super) fn text(&mut self, centre: Vec2, space: Vec2, text: Text, paint: Paint) {
        if space.y < SMALLEST || !self.shows(centre - space, centre + space) {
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
        let must_stay = matches!(plate.finish, Finish::AtLeast(_));
        let is_wanted = must_stay || scale >= LEAST_TAGGED_SCALE;
        if !is_wanted || self.tags.len() == MOST_TAGS || !self.shows(at, at) {
            return;
        }
        let size = ((0.24 * scale).clamp(11.0, 15.0) * density).round();
        let rgb = ink.rgb(self.view.theme);
        let order = Order { text, size, least_size: size, width: WIDEST_TAG * size, rgb };
        let Some(stamp) = (self.print)(order) else { return };

        let half = vec2(stamp.size.x / 2.0 + 0.4 * size, 0.75 * size);
        let x = at.x.min(self.screen.x - half.x).max(half.x);
        let row = |way: f32, rows: f32| {
            vec2(x, at.y + way * (gap + gap.signum() * half.y * (1.0 + 2.1 * rows))).round()
        };
        let meets =
            |centre: Vec2, other: Vec2, reach| (centre - other).abs().cmplt(half + reach).all();
        let is_free = |centre: &Vec2| !self.tags.iter().any(|it| meets(*centre, it.0, it.1));
        let view = self.plain_view;
        let hides_nobody = |centre: &Vec2| {
            let reach = Vec2::splat(MOVER_RADIUS * view.scale);
            !self.glide.places().any(|it| meets(*centre, view.pixel(it.into()), reach))
        };
        let free = || [row(1.0, 0.0), row(-1.0, 0.0), row(1.0, 1.0)].into_iter().filter(is_free);
        let last_resort = || free().find(|_| must_stay);
        let Some(centre) = free().find(hides_nobody).or_else(last_resort) else { return };
        self.tags.push((centre, half));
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
