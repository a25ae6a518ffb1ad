use macroquad::prelude::Vec2;
use skulk_scene::{Theme, Xy};

/// CSS pixels to a tile, below which a lens starts to magnify.
const LEGIBLE_SCALE: f32 = 27.0;

/// How a scene is looked at. Pixels are the device's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The pixel where the world's origin falls.
    pub origin: Vec2,
    /// Pixels to a tile.
    pub scale: f32,
    /// Pixels to a CSS pixel.
    pub density: f32,
    pub theme: Theme,
}

impl View {
    #[inline]
    pub fn pixel(&self, point: Xy) -> Vec2 {
        self.origin + Vec2::from(point) * self.scale
    }

    pub fn through_lens(self, centre: Xy, most: f32) -> Self {
        let scale = (LEGIBLE_SCALE * self.density).min(self.scale * most).max(self.scale);
        Self { origin: self.origin + Vec2::from(centre) * (self.scale - scale), scale, ..self }
    }
}

impl Default for View {
    fn default() -> Self {
        Self { origin: Vec2::ZERO, scale: 1.0, density: 1.0, theme: Theme::Light }
    }
}
