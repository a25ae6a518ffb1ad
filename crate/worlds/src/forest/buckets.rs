//! Finds what is near a place, in time that depends on the density and not on the size of the map.

use skulk_model::Point;

use crate::grid::whole_part;

/// Points sorted by the square that they are in, in reading order. The squares of one row are
/// therefore one stretch of the list.
#[derive(Clone, Debug, Default)]
pub(super) struct Buckets {
    /// Squares along a side.
    across: u32,
    /// The last one's place.
    last: f32,
    /// Squares to a tile.
    fineness: f32,
    /// Where each square's points start, and then where the last ends.
    starts: Vec<u32>,
    items: Vec<Item>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Item {
    pub at: Point,
    pub id: u32,
}

impl Buckets {
    /// `square` is a power of two, so that no rounding can put a point in another square.
    pub fn new(side: i32, square: u32, unsorted: &[Item]) -> Self {
        let across = (side as u32).div_ceil(square);
        let grid = Self {
            across,
            last: (across - 1) as f32,
            fineness: 1.0 / square as f32,
            ..Self::default()
        };
        let squares: Vec<u32> = unsorted.iter().map(|item| grid.square(item.at)).collect();
        let (mut starts, mut items) = (vec![0; (across * across) as usize + 1], unsorted.to_vec());
        sort(unsorted, &squares, &mut starts[1..], &mut items);
        Self { starts, items, ..grid }
    }

    /// The column or the row of the squares at this distance from the edge.
    #[inline(always)]
    fn along(&self, tiles: f32) -> u32 {
        // `clamp` would keep a NaN, and `min` and `max` are slower.
        let squares = if tiles > 0.0 { tiles * self.fineness } else { 0.0 };
        whole_part(if squares < self.last { squares } else { self.last })
    }

    #[inline(always)]
    fn square(&self, at: Point) -> u32 {
        self.along(at.y) * self.across + self.along(at.x)
    }

    /// Gives each id within the radius, with the square of its distance, in a fixed order.
    #[inline(always)]
    pub fn visit(&self, at: Point, radius: f32, mut visit: impl FnMut(u32, f32)) {
        if radius.is_nan() || radius < 0.0 {
            return;
        }
        let [left, right, top, bottom] =
            [at.x - radius, at.x + radius, at.y - radius, at.y + radius].map(|it| self.along(it));
        for row in top..bottom + 1 {
            let [first, end] =
                [left, right + 1].map(|it| self.starts[(row * self.across + it) as usize]);
            for item in &self.items[first as usize..end as usize] {
                let (x, y) = (item.at.x - at.x, item.at.y - at.y);
                let squared = x * x + y * y;
                if squared <= radius * radius {
                    visit(item.id, squared);
                }
            }
        }
    }

    #[inline(always)]
    pub fn nearest(&self, at: Point, radius: f32, counts: impl Fn(u32) -> bool) -> Option<u32> {
        let mut best = (None, f32::INFINITY);
        self.visit(at, radius, |id, squared| {
            if squared < best.1 && counts(id) {
                best = (Some(id), squared);
            }
        });
        best.0
    }
}

/// A counting sort. It leaves the end of each square's items in `ends`, which starts as zeros.
#[inline(never)]
fn sort(unsorted: &[Item], squares: &[u32], ends: &mut [u32], items: &mut [Item]) {
    squares.iter().for_each(|square| ends[*square as usize] += 1);
    ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    for (item, square) in unsorted.iter().zip(squares) {
        let end = &mut ends[*square as usize];
        items[*end as usize] = *item;
        *end += 1;
    }
}

#[cfg(test)]
mod tests {
    use skulk_model::Random;

    use super::*;
    use crate::grid::distance;

    #[test]
    fn it_finds_what_a_look_at_every_point_finds() {
        let mut random = Random::new(1, "points");
        let mut point = || Point { x: 50.0 * random.fraction(), y: 50.0 * random.fraction() };
        let items: Vec<Item> = (0..300).map(|id| Item { at: point(), id }).collect();
        let buckets = Buckets::new(50, 8, &items);
        for radius in (0..200).map(|step| step as f32 / 7.0) {
            let (at, mut found) = (point(), Vec::new());
            buckets.visit(at, radius, |id, _| found.push(id));
            found.sort_unstable();
            let near = items.iter().filter(|item| distance(item.at, at) <= radius);
            assert_eq!(found, near.map(|item| item.id).collect::<Vec<_>>());
        }
    }
}
