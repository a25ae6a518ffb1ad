//! What never changes: obstacles, ponds, and where carrots grow. All open ground is connected.

use skulk_model::{Point, Random, StableHasher};

use super::buckets::{Buckets, Item};
use super::rules::Rules;
use crate::grid::Cell;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ground {
    Grass,
    /// A tree or a rock.
    Obstacle,
    Water,
}

#[derive(Debug)]
pub(super) struct Land {
    pub side: i32,
    ground: Vec<Ground>,
    /// One bit for each tile that is open. Every step looks here, so it is kept small.
    open: Vec<u64>,
    /// A pond covers the four tiles around its point.
    pub ponds: Vec<Point>,
    pub carrots: Vec<Point>,
    pub ponds_near: Buckets,
    pub carrots_near: Buckets,
    pub digest: u64,
}

impl Land {
    pub fn new(rules: &Rules, seed: u64) -> Self {
        let (side, random) = (rules.side(), &mut Random::new(seed, "land"));
        let tiles = (side * side) as usize;
        let mut ground =
            || if random.fraction() < rules.obstacles { Ground::Obstacle } else { Ground::Grass };
        let mut land = Self {
            side,
            ground: (0..tiles).map(|_| ground()).collect(),
            open: vec![0; tiles.div_ceil(64)],
            ponds: Vec::new(),
            carrots: Vec::new(),
            ponds_near: Buckets::default(),
            carrots_near: Buckets::default(),
            digest: StableHasher::of(&(
                seed,
                side,
                [rules.obstacles, rules.ponds, rules.carrots].map(f32::to_bits),
            )),
        };
        land.dig_ponds((rules.ponds * tiles as f32 / 1000.0).ceil() as u32, random);
        land.open_the_largest_clearing();
        let shore = |pond: &Point| Cell::at(*pond).offset(1, 0);
        land.ponds = land.ponds.iter().copied().filter(|it| land.is_open(shore(it))).collect();
        let is_sown = |cell: &Cell| land.is_open(*cell) && random.fraction() < rules.carrots;
        land.carrots = land.cells().filter(is_sown).map(Cell::centre).collect();

        let buckets = |points: &[Point], square| {
            let items: Vec<Item> = (0..).zip(points).map(|(id, at)| Item { at: *at, id }).collect();
            Buckets::new(side, square, &items)
        };
        (land.ponds_near, land.carrots_near) =
            (buckets(&land.ponds, 16), buckets(&land.carrots, 8));
        land
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let side = self.side;
        (0..side).flat_map(move |y| (0..side).map(move |x| Cell::new(x, y)))
    }

    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        let is_inside = (cell.x as u32) < self.side as u32 && (cell.y as u32) < self.side as u32;
        is_inside.then(|| (cell.y * self.side + cell.x) as usize)
    }

    /// Nothing outside the map.
    pub fn ground(&self, cell: Cell) -> Option<Ground> {
        self.index(cell).map(|index| self.ground[index])
    }

    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|index| self.open[index / 64] >> (index % 64) & 1 == 1)
    }

    pub fn any_open_point(&self, random: &mut Random) -> Point {
        loop {
            let [x, y] = [(); 2].map(|()| random.below(self.side as u32) as i32);
            if self.is_open(Cell::new(x, y)) {
                return Cell::new(x, y).centre();
            }
        }
    }

    /// The middles of the eight tiles that touch a pond's sides. They are all open.
    pub fn shore(&self, pond: u32) -> [Point; 8] {
        let Point { x, y } = self.ponds[pond as usize];
        let (near, far) = (0.5, 1.5);
        let quarter = [(far, near), (far, -near), (near, far), (-near, far)];
        std::array::from_fn(|index| {
            let ((across, down), sign) =
                (quarter[index / 2], if index % 2 == 0 { 1.0 } else { -1.0 });
            Point { x: x + sign * across, y: y + sign * down }
        })
    }

    /// Each has a ring of grass around it. One that finds no room is left out.
    fn dig_ponds(&mut self, count: u32, random: &mut Random) {
        let patch = |corner: Cell| (0..16).map(move |it| corner.offset(it % 4, it / 4));
        for _ in 0..count * 4 {
            let [x, y] = [(); 2].map(|()| random.below(self.side as u32 - 3) as i32);
            let corner = Cell::new(x, y);
            if self.ponds.len() == count as usize {
                break;
            } else if patch(corner).any(|cell| self.ground(cell) == Some(Ground::Water)) {
                continue;
            }
            for cell in patch(corner) {
                let is_wet = (1..3).contains(&(cell.x - x)) && (1..3).contains(&(cell.y - y));
                self.ground[(cell.y * self.side + cell.x) as usize] =
                    if is_wet { Ground::Water } else { Ground::Grass };
            }
            self.ponds.push(Point { x: x as f32 + 2.0, y: y as f32 + 2.0 });
        }
    }

    /// Grass that cannot be reached from there grows over.
    fn open_the_largest_clearing(&mut self) {
        if !self.ground.contains(&Ground::Grass) {
            self.ground[0] = Ground::Grass;
        }
        let mut largest = (0, Cell::default());
        for cell in self.cells() {
            let size = self.flood(cell);
            largest = if size > largest.0 { (size, cell) } else { largest };
        }
        self.open.fill(0);
        self.flood(largest.1);
        for (index, cell) in self.cells().enumerate() {
            if self.ground[index] == Ground::Grass && !self.is_open(cell) {
                self.ground[index] = Ground::Obstacle;
            }
        }
    }

    /// Opens the grass that joins a tile, and says how much was not open before.
    fn flood(&mut self, start: Cell) -> usize {
        let (mut pending, mut count) = (std::collections::VecDeque::new(), 0);
        let mut reach = |land: &mut Self, cell: Cell| {
            let index = land
                .index(cell)
                .filter(|it| land.ground[*it] == Ground::Grass && !land.is_open(cell))?;
            land.open[index / 64] |= 1 << (index % 64);
            count += 1;
            Some(cell)
        };
        pending.extend(reach(self, start));
        while let Some(cell) = pending.pop_front() {
            pending.extend(cell.sides().into_iter().filter_map(|side| reach(self, side)));
        }
        count
    }
}
