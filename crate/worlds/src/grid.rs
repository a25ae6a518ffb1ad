//! Tiles, and the geometry between them. Angles are in radians, clockwise from east, as y is down.

use std::f32::consts::{PI, TAU};

use skulk_model::Point;

/// A tile's column and row, from 0. Cells sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell {
    pub y: i32,
    pub x: i32,
}

impl Cell {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell under a point. A point that is absurd gives a cell outside every level.
    pub fn at(point: Point) -> Self {
        let whole = |part: f32| if part.abs() < 1e4 { part.floor() as i32 } else { -10_000 };
        Self::new(whole(point.x), whole(point.y))
    }

    pub fn centre(self) -> Point {
        Point { x: self.x as f32 + 0.5, y: self.y as f32 + 0.5 }
    }

    pub fn offset(self, x: i32, y: i32) -> Self {
        Self::new(self.x + x, self.y + y)
    }

    pub fn sides(self) -> [Self; 4] {
        [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(x, y)| self.offset(x, y))
    }
}

pub(crate) fn distance(a: Point, b: Point) -> f32 {
    let (x, y) = (b.x - a.x, b.y - a.y);
    (x * x + y * y).sqrt()
}

pub(crate) fn bearing(from: Point, to: Point) -> f32 {
    libm::atan2f(to.y - from.y, to.x - from.x)
}

/// The point that lies `length` from `from` at this angle.
pub(crate) fn ahead(from: Point, angle: f32, length: f32) -> Point {
    Point { x: from.x + libm::cosf(angle) * length, y: from.y + libm::sinf(angle) * length }
}

/// The point that is at most `stride` along the line to `to`, and how far that is.
pub(crate) fn towards(from: Point, to: Point, stride: f32) -> (Point, f32) {
    let gap = distance(from, to);
    let part = |from: f32, to: f32| from + (to - from) * stride / gap;
    if gap <= stride {
        (to, gap)
    } else {
        (Point { x: part(from.x, to.x), y: part(from.y, to.y) }, stride)
    }
}

/// The middle of the free tile that is nearest to a point, if there is one within two.
pub(crate) fn nearest_free(to: Point, is_free: impl Fn(Cell) -> bool) -> Option<Point> {
    let around = (-2..=2).flat_map(|y| (-2..=2).map(move |x| Cell::at(to).offset(x, y)));
    around
        .filter(|cell| is_free(*cell))
        .map(Cell::centre)
        .min_by_key(|at| distance(*at, to).to_bits())
}

/// The shortest turn between two angles, in `-PI..PI`.
pub(crate) fn turn_between(from: f32, to: f32) -> f32 {
    let turn = to - from;
    turn - TAU * ((turn + PI) / TAU).floor()
}

/// How far a line from `from` gets towards `to`, from 0 to 1, before it meets a blocked cell.
/// It does not pass between two blocked cells that touch at a corner.
pub(crate) fn cast(from: Point, to: Point, blocked: impl Fn(Cell) -> bool) -> f32 {
    let mut cell = Cell::at(from);
    // For each axis: the step, the fraction at which the line next changes cell, and its stride.
    let axis = |start: f32, end: f32, whole: i32| {
        let stride = 1.0 / (end - start).abs();
        if end > start {
            (1, (whole as f32 + 1.0 - start) * stride, stride)
        } else if end < start {
            (-1, (start - whole as f32) * stride, stride)
        } else {
            (0, f32::INFINITY, 0.0)
        }
    };
    let (step_x, mut next_x, stride_x) = axis(from.x, to.x, cell.x);
    let (step_y, mut next_y, stride_y) = axis(from.y, to.y, cell.y);
    loop {
        let reached = next_x.min(next_y);
        if reached >= 1.0 {
            return 1.0;
        }
        if next_x < next_y {
            cell.x += step_x;
            next_x += stride_x;
        } else {
            cell.y += step_y;
            next_y += stride_y;
        }
        if blocked(cell) {
            return reached;
        }
    }
}

/// Rounds down a number from 0 to 2^22. Unlike a cast, it has no special cases, and runs on vectors.
#[inline(always)]
pub(crate) fn whole_part(number: f32) -> u32 {
    // Adding 2^23 leaves the nearest whole number in the low bits.
    const SHIFT: f32 = 8_388_608.0;
    let nearest = number + SHIFT;
    (nearest.to_bits() & 0x7f_ffff).wrapping_sub((nearest - SHIFT > number).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_stops_at_the_gap_between_diagonal_walls() {
        let walls = [Cell::new(1, 0), Cell::new(0, 1)];
        let (a, b) = (Cell::new(0, 0).centre(), Cell::new(1, 1).centre());
        assert_eq!(cast(a, b, |cell| walls.contains(&cell)), 0.5);
        assert_eq!(cast(b, a, |cell| walls.contains(&cell)), 0.5);
        assert_eq!(cast(a, b, |_| false), 1.0);
    }

    #[test]
    fn a_turn_goes_the_short_way() {
        assert!((turn_between(3.0, -3.0) - (TAU - 6.0)).abs() < 1e-5);
    }
}
