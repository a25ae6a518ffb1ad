//! Floors, and walls seen a little from the front.

use skulk_scene::{Colour, Finish, Layer, Paint, Xy};

use super::patches::{self, Patch};
use crate::grid::Cell;

/// Past this many walls and other details, a level is drawn flat, to keep its backdrop small.
const MOST_DETAILED: usize = 20_000;
/// How much of a wall's own tile its front takes, so that it hides no floor.
const FRONT: f32 = 0.34;
const BEVEL: f32 = 0.07;

pub struct Walls {
    patches: Vec<Patch>,
    /// The walls again, interlocked. Empty unless the level is detailed.
    masonry: Vec<Patch>,
    pub is_detailed: bool,
}

impl Walls {
    /// `details` is how much else the backdrop holds.
    pub fn new(size: (i32, i32), is_wall: impl Fn(Cell) -> bool, details: usize) -> Self {
        let patches = patches::cover(size, &is_wall);
        let is_detailed = patches.len() + details <= MOST_DETAILED;
        let masonry = if is_detailed { patches::interlock(size, is_wall) } else { Vec::new() };
        Self { patches, masonry, is_detailed }
    }

    pub fn draw_shadows(&self, layer: &mut Layer) {
        if self.is_detailed {
            let shadow = Colour::Shadow.faded(0.24).with(Finish::Soft(0.2));
            blocks(layer, &self.patches, ([0.06, 0.28], [0.06, 0.2]), 0.01, shadow);
        }
    }

    pub fn draw(&self, layer: &mut Layer) {
        let Self { patches, masonry, .. } = self;
        if !self.is_detailed {
            return patches.iter().for_each(|&patch| fill(layer, patch, Colour::WallTop));
        }
        blocks(layer, patches, ([0.0; 2], [0.0; 2]), 0.0, Colour::WallFace.into());
        blocks(layer, masonry, ([0.0; 2], [0.0, -FRONT]), 0.0, Colour::WallEdge.into());
        blocks(
            layer,
            masonry,
            ([BEVEL; 2], [-BEVEL, -FRONT - BEVEL]),
            0.03,
            Colour::WallTop.into(),
        );
    }
}

fn blocks(layer: &mut Layer, patches: &[Patch], moves: (Xy, Xy), rounding: f32, paint: Paint) {
    for patch in patches {
        let (min, max) = patch.corners(moves.0, moves.1);
        layer.block(min, max, rounding, paint);
    }
}

pub fn fill(layer: &mut Layer, patch: Patch, paint: impl Into<Paint>) {
    blocks(layer, &[patch], ([0.0; 2], [0.0; 2]), 0.0, paint.into());
}
