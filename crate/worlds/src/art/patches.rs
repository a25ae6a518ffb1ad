//! Merges tiles into rectangles, so that a level costs shapes by its detail and not by its area.

use skulk_scene::Xy;

use crate::grid::Cell;

/// The cells from `min` up to, but not including, `max`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    pub min: Cell,
    pub max: Cell,
}

impl Patch {
    /// Its corners, each moved by so much.
    pub fn corners(self, min: Xy, max: Xy) -> (Xy, Xy) {
        let moved = |cell: Cell, [x, y]: Xy| [cell.x as f32 + x, cell.y as f32 + y];
        (moved(self.min, min), moved(self.max, max))
    }

    pub fn width(self) -> i32 {
        self.max.x - self.min.x
    }

    pub fn height(self) -> i32 {
        self.max.y - self.min.y
    }
}

/// Covers each cell that has a kind exactly once. A patch is a whole run along a row, with all the
/// like runs right below it.
pub fn merge<K: Copy + PartialEq>(
    (width, height): (i32, i32),
    kind: impl Fn(Cell) -> Option<K>,
) -> Vec<(K, Patch)> {
    let mut patches: Vec<(K, Patch)> = Vec::new();
    // For each column, the latest patch that starts in it.
    let mut latest = vec![usize::MAX; width as usize];
    for y in 0..height {
        let mut x = 0;
        while x < width {
            let (min, first) = (Cell::new(x, y), kind(Cell::new(x, y)));
            x = (x + 1..width).find(|&x| kind(Cell::new(x, y)) != first).unwrap_or(width);
            let Some(first) = first else { continue };
            match patches.get_mut(latest[min.x as usize]) {
                Some((above, patch)) if *above == first && patch.max == Cell::new(x, y) => {
                    patch.max.y += 1;
                }
                _ => {
                    latest[min.x as usize] = patches.len();
                    patches.push((first, Patch { min, max: Cell::new(x, y + 1) }));
                }
            }
        }
    }
    patches
}

pub fn cover(size: (i32, i32), is_in: impl Fn(Cell) -> bool) -> Vec<Patch> {
    merge(size, |cell| is_in(cell).then_some(())).into_iter().map(|(_, patch)| patch).collect()
}

/// Patches that overlap wherever the region goes on, so that shrinking each of them by less than
/// a tile shrinks the region as a whole, with no gap inside it.
pub fn interlock((width, height): (i32, i32), is_in: impl Fn(Cell) -> bool) -> Vec<Patch> {
    // With the cells that have these neighbours as corners, and then grown to hold them.
    let spanning = |x: i32, y: i32| {
        let spans = |cell: Cell| {
            [(0, 0), (x, 0), (0, y), (x, y)].iter().all(|&(x, y)| is_in(cell.offset(x, y)))
        };
        let grown = move |patch: Patch| Patch { max: patch.max.offset(x, y), ..patch };
        cover((width, height), spans).into_iter().map(grown)
    };
    let is_alone = |cell: Cell| is_in(cell) && !cell.sides().into_iter().any(&is_in);
    let spans = spanning(1, 0).chain(spanning(0, 1)).chain(spanning(1, 1));
    spans.chain(cover((width, height), is_alone)).collect()
}

#[cfg(test)]
mod tests {
    use skulk_model::Random;

    use super::*;

    const SIDE: i32 = 9;

    fn noise(seed: u64) -> impl Fn(Cell) -> bool {
        let mut random = Random::new(seed, "patches");
        let bits: Vec<bool> = (0..SIDE * SIDE).map(|_| random.below(3) > 0).collect();
        move |Cell { x, y }| {
            (0..SIDE).contains(&x) && (0..SIDE).contains(&y) && bits[(y * SIDE + x) as usize]
        }
    }

    fn holding(patches: &[Patch], min: Cell, max: Cell) -> usize {
        let holds =
            |p: &&Patch| p.min.x <= min.x && p.min.y <= min.y && max.x < p.max.x && max.y < p.max.y;
        patches.iter().filter(holds).count()
    }

    fn cells() -> impl Iterator<Item = Cell> {
        (0..SIDE * SIDE).map(|at| Cell::new(at % SIDE, at / SIDE))
    }

    #[test]
    fn each_cell_of_a_region_is_covered_once_and_no_other_is() {
        for is_in in (0..50).map(noise) {
            let patches = cover((SIDE, SIDE), &is_in);
            cells().for_each(|cell| {
                assert_eq!(holding(&patches, cell, cell), usize::from(is_in(cell)))
            });
        }
    }

    #[test]
    fn interlocked_patches_bridge_every_pair_and_square_of_cells() {
        for is_in in (0..50).map(noise) {
            let patches = interlock((SIDE, SIDE), &is_in);
            for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                for min in cells() {
                    let span = [min, min.offset(x, 0), min.offset(0, y), min.offset(x, y)];
                    assert_eq!(holding(&patches, min, span[3]) > 0, span.into_iter().all(&is_in));
                }
            }
        }
    }

    #[test]
    fn an_open_hall_is_one_patch() {
        assert_eq!(cover((300, 200), |_| true).len(), 1);
    }
}
