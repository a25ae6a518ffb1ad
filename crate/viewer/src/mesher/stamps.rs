//! Draws a crowd's figures, as far as they are on screen and large enough to make out.

use macroquad::prelude::Vec2;
use skulk_scene::{DOT_RADIUS, Paint, Shapes, Xy};

use super::{Mesher, Quad, Tablet};

/// In CSS pixels to a tile: from further away, a figure is a dot.
const LEAST_SCALE: f32 = 2.0;
/// In tiles: no figure reaches further from its place, even through a lens.
const REACH: f32 = 4.0;
/// With fewer square pixels than this to a tile, the dots are a sample.
const LEAST_AREA: f32 = 0.4;

impl<F: FnMut(Quad)> Mesher<'_, F> {
    pub(super) fn stamped(&mut self, stamp: u32, id: Option<u32>, at: Xy, dot: Paint) {
        let view = self.plain_view;
        let (centre, scale) =
            (view.pixel(at) + self.glide.offset(id) * view.scale, view.scale / view.density);
        if scale < LEAST_SCALE {
            let every = (LEAST_AREA / (scale * scale)).max(1.0) as u32;
            if dot.opacity > 0 && id.unwrap_or(0).is_multiple_of(every) {
                self.tablet(
                    Tablet::upright(centre, Vec2::splat(DOT_RADIUS * view.scale), f32::INFINITY),
                    dot,
                );
            }
        } else if self.shows(centre - REACH * view.scale, centre + REACH * view.scale) {
            self.plain_view.origin = centre;
            self.view = self.plain_view;
            Shapes::read(self.stamps.get(stamp as usize).copied().unwrap_or_default())
                .for_each(|it| self.add(it));
            (self.plain_view, self.view) = (view, view);
        }
    }
}
