//! Where the animals are as a tick begins, sorted for finding those near a place.

use skulk_model::Point;

use super::animal::Animal;
use super::buckets::{Buckets, Item};
use super::species::Species;
use crate::grid::whole_part;

pub(super) struct Crowd {
    /// By species, as are those that are ready.
    pub all: [Buckets; 2],
    pub ready: [Buckets; 2],
    pub near_foxes: Vicinity,
}

/// The squares that have one of some points in them, or in a square next to them. Most rabbits look for a fox on
/// every tick, and this tells most of them at once that there is none.
pub(super) struct Vicinity {
    /// With a border of one square.
    across: usize,
    squares: Vec<bool>,
}

impl Crowd {
    /// `alive` is how many of each species there are.
    pub fn new(animals: &[Animal], alive: [u32; 2], side: i32) -> Self {
        // Each animal is written to both lists of its species, and stays in those that it belongs to. That needs no branch.
        let [rabbits, foxes] = alive.map(|count| count as usize + 1);
        let mut items = vec![Item::default(); 2 * (rabbits + foxes)];
        let starts = [0, rabbits, rabbits + foxes, 2 * rabbits + foxes];
        let mut ends = starts;
        for (id, animal) in animals.iter().enumerate() {
            let (item, species) = (Item { at: animal.at, id: id as u32 }, animal.species as usize);
            items[ends[species]] = item;
            items[ends[2 + species]] = item;
            ends[species] += usize::from(animal.is_alive());
            ends[2 + species] += usize::from(animal.is_ready && animal.is_alive());
        }
        let list = |index: usize| &items[starts[index]..ends[index]];
        Self {
            all: [0, 1].map(|it| Buckets::new(side, 8, list(it))),
            ready: [2, 3].map(|it| Buckets::new(side, 16, list(it))),
            near_foxes: Vicinity::new(side, list(Species::Fox as usize)),
        }
    }
}

impl Vicinity {
    /// The side of a square, in tiles.
    const SQUARE: u32 = 4;

    fn new(side: i32, items: &[Item]) -> Self {
        let across = (side as u32 / Self::SQUARE) as usize + 3;
        let mut vicinity = Self { across, squares: vec![false; across * across] };
        for item in items {
            let corner = vicinity.corner(item.at);
            for row in 0..3 {
                vicinity.squares[corner + row * across..][..3].fill(true);
            }
        }
        vicinity
    }

    /// The square above and to the left of a point's, which must be on the map.
    #[inline(always)]
    fn corner(&self, at: Point) -> usize {
        let [x, y] = [at.x, at.y].map(|it| (whole_part(it) / Self::SQUARE) as usize);
        y * self.across + x
    }

    /// Whether it is certain that none of the points is within the radius.
    #[inline(always)]
    pub fn rules_out(&self, at: Point, radius: f64) -> bool {
        // The margin is for the rounding of distances.
        radius < f64::from(Self::SQUARE) - 0.01 && !self.squares[self.corner(at) + self.across + 1]
    }
}

#[cfg(test)]
mod tests {
    use skulk_model::Random;

    use super::*;
    use crate::grid::distance;

    #[test]
    fn a_vicinity_rules_out_only_what_is_not_there() {
        let mut random = Random::new(1, "points");
        let mut point = || Point { x: 50.0 * random.fraction(), y: 50.0 * random.fraction() };
        let items: Vec<Item> = (0..12).map(|id| Item { at: point(), id }).collect();
        let (vicinity, mut ruled_out) = (Vicinity::new(50, &items), 0);
        for radius in (0..20_000).map(|step| step as f32 / 4_000.0) {
            let at = point();
            if vicinity.rules_out(at, radius.into()) {
                assert!(items.iter().all(|item| distance(item.at, at) > radius));
                ruled_out += 1;
            }
        }
        assert!(ruled_out > 5_000, "{ruled_out}");
    }
}
