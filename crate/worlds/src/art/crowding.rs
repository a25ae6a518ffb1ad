//! Makes room for those that stand in one place.

use std::f32::consts::{PI, TAU};

use skulk_model::Point;

use crate::grid::{self, Cell};

/// The most that are shown on one tile. It also bounds the work for each.
pub const MOST_ON_A_TILE: usize = 9;
/// Those nearer than this make room for each other.
const REACH: f32 = 0.49;

/// Where one is shown, and how large.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seat {
    pub at: Point,
    pub size: f32,
}

pub struct Seating {
    /// For each place, unless its tile is full.
    pub seats: Vec<Option<Seat>>,
    /// The tiles that are more than full, and how many are on each.
    pub throngs: Vec<(Cell, usize)>,
}

/// Those in one place form a ring. It opens as they come near, so that nobody jumps aside.
pub fn seat(places: &[Point]) -> Seating {
    let mut order: Vec<(Cell, usize)> = places.iter().map(|at| Cell::at(*at)).zip(0..).collect();
    skulk_model::sort_by_number(&mut order, |(cell, _)| {
        (i64::from(cell.y) << 20) + i64::from(cell.x)
    });
    let (mut shown, mut throngs) = (Vec::new(), Vec::new());
    for tile in order.chunk_by(|a, b| a.0 == b.0) {
        shown.extend(tile.iter().take(MOST_ON_A_TILE).copied());
        throngs.extend((tile.len() > MOST_ON_A_TILE).then_some((tile[0].0, tile.len())));
    }

    let mut seats = vec![None; places.len()];
    for &(_, index) in &shown {
        let at = places[index];
        let [min, max] = [-REACH, REACH].map(|by| Cell::at(Point { x: at.x + by, y: at.y + by }));
        // How many others are here, and how many of them come first, each counted by its nearness.
        let (mut others, mut earlier) = (0.0, 0.0);
        for y in min.y..=max.y {
            let row = &shown[shown.partition_point(|it| it.0 < Cell::new(min.x, y))..];
            for &(_, other) in row.iter().take_while(|it| it.0 <= Cell::new(max.x, y)) {
                let nearness = (1.0 - grid::distance(at, places[other]) / REACH).max(0.0);
                others += if other == index { 0.0 } else { nearness };
                earlier += if other < index { nearness } else { 0.0 };
            }
        }
        let radius = 0.46 * others / (others + 0.8);
        let at = grid::ahead(at, PI + TAU * earlier / (others + 1.0), radius);
        seats[index] = Some(Seat { at, size: 0.3 + 0.7 / (1.0 + 0.5 * others) });
    }
    Seating { seats, throngs }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIDDLE: Point = Point { x: 3.5, y: 2.5 };

    fn seats(places: &[Point]) -> Vec<Seat> {
        seat(places).seats.into_iter().flatten().collect()
    }

    #[test]
    fn neighbours_keep_their_places_and_sizes() {
        let places = [MIDDLE, Point { x: 4.5, ..MIDDLE }, Point { y: 3.1, ..MIDDLE }];
        assert_eq!(seats(&places), places.map(|at| Seat { at, size: 1.0 }));
    }

    #[test]
    fn those_in_one_place_are_all_in_sight_on_their_tile() {
        for count in 2..=MOST_ON_A_TILE {
            let seats = seats(&vec![MIDDLE; count]);
            assert_eq!(seats.len(), count);
            for (index, one) in seats.iter().enumerate() {
                assert_eq!(Cell::at(one.at), Cell::at(MIDDLE));
                let is_clear = |other: &Seat| grid::distance(one.at, other.at) > 0.6 * one.size;
                assert!(seats[..index].iter().all(is_clear), "{count}");
            }
        }
    }

    #[test]
    fn nobody_jumps_as_another_walks_by() {
        let at = |step: u32| seats(&[MIDDLE, Point { x: 2.0 + step as f32 / 100.0, ..MIDDLE }]);
        for step in 0..300 {
            for (before, after) in at(step).iter().zip(at(step + 1)) {
                assert!(grid::distance(before.at, after.at) < 0.03, "{step}");
            }
        }
    }

    #[test]
    fn a_throng_is_counted() {
        let Seating { seats, throngs } = seat(&vec![MIDDLE; 10_000]);
        assert_eq!(seats.iter().flatten().count(), MOST_ON_A_TILE);
        assert_eq!(throngs, [(Cell::new(3, 2), 10_000)]);
    }
}
