//! How texts fit and where tags go, so that the canvas and a saved picture agree.

use crate::{Finish, Paint, Xy};

/// In pixels to the em. Even so small, an emoji still shows its colour.
pub const SMALLEST_TEXT: f32 = 2.0;
/// The share of its size that a text may shrink to before it is cut.
pub const LEAST_SHARE: f32 = 0.4;
/// In ems.
pub const WIDEST_TAG: f32 = 16.0;
/// In CSS pixels to a tile: from further away, tags would hide what they tell of.
const LEAST_TAGGED_SCALE: f32 = 14.0;
const MOST_TAGS: usize = 80;
/// In tiles: the middle of a mover, which a tag tries not to cover.
const MOVER_RADIUS: f32 = 0.3;

/// A tag's centre and half its size, in pixels.
pub type Placed = (Xy, Xy);

/// `scale` is in CSS pixels to a tile.
pub fn is_tag_wanted(plate: Paint, scale: f32, placed: &[Placed]) -> bool {
    (must_stay(plate) || scale >= LEAST_TAGGED_SCALE) && placed.len() < MOST_TAGS
}

fn must_stay(plate: Paint) -> bool {
    matches!(plate.finish, Finish::AtLeast(_))
}

/// A tag that needs a place. Lengths are in pixels.
pub struct Tag {
    pub at: Xy,
    pub gap: f32,
    pub half: Xy,
    pub plate: Paint,
}

impl Tag {
    /// The centres to try in a picture this wide, the best first.
    pub fn rows(&self, width: f32) -> [Xy; 3] {
        let Self { at, gap, half, .. } = *self;
        let x = at[0].min(width - half[0]).max(half[0]);
        [(1.0, 0.0), (-1.0, 0.0), (1.0, 1.0)].map(|(way, rows)| {
            [x, at[1] + way * (gap + gap.signum() * half[1] * (1.0 + 2.1 * rows))]
        })
    }

    /// The first row that is clear of the earlier tags, and if it can be, of the movers.
    pub fn choose<Movers: Iterator<Item = Xy>>(
        &self,
        rows: [Xy; 3],
        placed: &[Placed],
        movers: impl Fn() -> Movers,
        scale: f32,
    ) -> Option<Xy> {
        let meets = |centre: Xy, other: Xy, reach: Xy| {
            (0..2).all(|axis| (centre[axis] - other[axis]).abs() < self.half[axis] + reach[axis])
        };
        let is_free = |row: &Xy| !placed.iter().any(|it| meets(*row, it.0, it.1));
        let hides_nobody =
            |row: &Xy| !movers().any(|it| meets(*row, it, [MOVER_RADIUS * scale; 2]));
        let free = || rows.into_iter().filter(is_free);
        free().find(hides_nobody).or_else(|| free().find(|_| must_stay(self.plate)))
    }
}
