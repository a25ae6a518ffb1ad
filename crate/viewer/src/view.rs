use macroquad::prelude::Vec2;
use skulk_scene::{Theme, Xy};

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
}

impl Default for View {
    fn default() -> Self {
        Self { origin: Vec2::ZERO, scale: 1.0, density: 1.0, theme: Theme::Light }
    }
}
