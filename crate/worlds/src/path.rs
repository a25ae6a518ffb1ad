//! A* over tiles, in eight directions, with whole-number costs.
//!
//! It runs for many agents on many ticks, so its tables are dense and kept between searches.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::grid::Cell;

/// The cost of a step to the side.
pub(crate) const STRAIGHT: u32 = 100;
const DIAGONAL: u32 = 141;
const STEPS: [(i8, i8); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// Where a search may go.
pub(crate) trait Terrain {
    /// Columns and rows. No cell outside them is passable.
    fn size(&self) -> (i32, i32);

    fn is_passable(&self, cell: Cell) -> bool;

    /// Whether a diagonal step may touch the cell. It touches all four around its corner.
    fn is_clear(&self, cell: Cell) -> bool {
        self.is_passable(cell)
    }

    /// What it costs to enter the cell, beyond the step.
    fn extra_cost(&self, _cell: Cell) -> u32 {
        0
    }
}

/// The cost of the shortest way between two cells on an empty floor.
pub(crate) fn span(a: Cell, b: Cell) -> u32 {
    let (x, y) = (a.x.abs_diff(b.x), a.y.abs_diff(b.y));
    x.min(y) * DIAGONAL + x.abs_diff(y) * STRAIGHT
}

/// In tiles.
pub(crate) fn length(path: &[Cell]) -> f64 {
    let cost: u32 = path.windows(2).map(|pair| span(pair[0], pair[1])).sum();
    f64::from(cost) / f64::from(STRAIGHT)
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// The search that wrote this. A node from any other is unvisited.
    search: u64,
    cost: u32,
    extra_cost: u32,
    came_by: (i8, i8),
}

thread_local! {
    static NODES: RefCell<(u64, Vec<Node>)> = const { RefCell::new((0, Vec::new())) };
}

/// The cheapest way from `from` to a goal, both ends included. `estimate` must not overstate.
pub(crate) fn search(
    terrain: &impl Terrain,
    from: Cell,
    is_goal: impl Fn(Cell) -> bool,
    estimate: impl Fn(Cell) -> u32,
) -> Option<Vec<Cell>> {
    let (width, height) = terrain.size();
    let index = |cell: Cell| (cell.y * width + cell.x) as usize;
    NODES.with_borrow_mut(|(searches, nodes)| {
        *searches += 1;
        let search = *searches;
        nodes.resize(nodes.len().max((width * height) as usize), Node::default());
        nodes[index(from)] = Node { search, ..Node::default() };
        // Among equals the furthest along goes first, which crosses open floor in a line.
        let mut open = BinaryHeap::from([(Reverse(estimate(from)), 0, from)]);
        while let Some((_, cost, cell)) = open.pop() {
            if cost > nodes[index(cell)].cost {
                continue;
            }
            if is_goal(cell) {
                let back = |cell: &Cell| {
                    let (x, y) = nodes[index(*cell)].came_by;
                    (*cell != from).then(|| cell.offset(-i32::from(x), -i32::from(y)))
                };
                let mut path: Vec<Cell> = std::iter::successors(Some(cell), back).collect();
                path.reverse();
                return Some(path);
            }
            for came_by in STEPS {
                let next = cell.offset(came_by.0.into(), came_by.1.into());
                if !can_step(terrain, cell, next) {
                    continue;
                }
                let node = &mut nodes[index(next)];
                if node.search != search {
                    *node = Node {
                        search,
                        cost: u32::MAX,
                        extra_cost: terrain.extra_cost(next),
                        came_by,
                    };
                }
                let cost = cost.saturating_add(span(cell, next) + node.extra_cost);
                if cost < node.cost {
                    (node.cost, node.came_by) = (cost, came_by);
                    open.push((Reverse(cost.saturating_add(estimate(next))), cost, next));
                }
            }
        }
        None
    })
}

/// The cost of the cheapest way to each cell, in reading order, or `u32::MAX` if there is none.
pub(crate) fn costs(terrain: &impl Terrain, from: Cell) -> Vec<u32> {
    search(terrain, from, |_| false, |_| 0);
    let (width, height) = terrain.size();
    NODES.with_borrow(|(last, nodes)| {
        let nodes = nodes[..(width * height) as usize].iter();
        nodes.map(|node| if node.search == *last { node.cost } else { u32::MAX }).collect()
    })
}

/// The other cells that are at most so many steps away, nearest first. It is for a few steps only.
pub(crate) fn within(terrain: &impl Terrain, from: Cell, steps: i32) -> Vec<Cell> {
    let side = 2 * steps + 1;
    let index = |cell: Cell| ((cell.y - from.y + steps) * side + cell.x - from.x + steps) as usize;
    let (mut cells, mut is_met, mut ring) = (vec![from], vec![false; (side * side) as usize], 0..1);
    is_met[index(from)] = true;
    for _ in 0..steps {
        for at in ring.clone() {
            for (x, y) in STEPS {
                let next = cells[at].offset(x.into(), y.into());
                if !is_met[index(next)] && can_step(terrain, cells[at], next) {
                    is_met[index(next)] = true;
                    cells.push(next);
                }
            }
        }
        ring = ring.end..cells.len();
    }
    cells.split_off(1)
}

/// The cell that a person's steering leads to. Against a wall it slides, or else stays where it is.
pub(crate) fn steered(terrain: &impl Terrain, here: Cell, x: i32, y: i32) -> Cell {
    let mut steps = [(x, y), (x, 0), (0, y)].into_iter().map(|(x, y)| here.offset(x, y));
    steps.find(|next| *next != here && can_step(terrain, here, *next)).unwrap_or(here)
}

/// Whether one can step to a neighbouring cell, cutting no corner.
#[inline]
pub(crate) fn can_step(terrain: &impl Terrain, from: Cell, to: Cell) -> bool {
    if from.x == to.x || from.y == to.y {
        return terrain.is_passable(to);
    }
    [to, Cell::new(from.x, to.y), Cell::new(to.x, from.y)].into_iter().all(|c| terrain.is_clear(c))
}
