//! A tidy tree, from the top down: subtrees are packed as closely as their contours allow.

use crate::figure::{Figure, Layout, Medium, Placed, parent_of};
use crate::shape::{measure, path};

const BETWEEN_SIBLINGS: i32 = 10;
const BETWEEN_LEVELS: i32 = 34;
/// How far above a level its edges run sideways, and the radius of their corners.
const BUS: i32 = 15;
const CORNER: i32 = 6;

/// How far some subtrees reach to the left and right on each level.
#[derive(Default)]
struct Contour {
    /// The deepest level is first, so that a parent is pushed on.
    levels: Vec<(i32, i32)>,
    /// What to add to each of those, so that moving it takes one step.
    shift: i32,
    /// The middle of the leftmost root. That of the rightmost is 0.
    first: i32,
}

impl Contour {
    /// Packs a subtree against the left side, and gives the middle of its root.
    /// It takes as many steps as the shallower of the two has levels, so a whole tree's are linear.
    fn prepend(&mut self, mut tree: Contour) -> i32 {
        let mut middle = 0;
        for (ours, theirs) in self.levels.iter().rev().zip(tree.levels.iter().rev()) {
            middle = middle.min(ours.0 + self.shift - BETWEEN_SIBLINGS - theirs.1 - tree.shift);
        }
        tree.shift += middle;
        let apart = tree.shift - self.shift;
        for (ours, theirs) in self.levels.iter_mut().rev().zip(tree.levels.iter_mut().rev()) {
            ours.0 = theirs.0 + apart;
            theirs.1 = ours.1 - apart;
        }
        if tree.levels.len() > self.levels.len() {
            *self = tree;
        }
        self.first = middle;
        middle
    }
}

/// Children go from left to right in their order, under the middle of their parent.
pub fn lay_out(figures: &[Figure], medium: Medium) -> Layout {
    let (mut boxes, mut below) = (Vec::new(), Vec::new());
    // Each figure's level, and each level's height.
    let (mut levels, mut heights) = (vec![0; figures.len()], vec![0; figures.len()]);
    for (index, figure) in figures.iter().enumerate() {
        let placed = measure(figure, medium);
        levels[index] = if index == 0 { 0 } else { levels[parent_of(figures, index)] + 1 };
        let height = &mut heights[levels[index] as usize];
        *height = placed.height.max(*height);
        boxes.push(placed);
        below.push(Contour::default());
    }

    // From the leaves up. For now, `x` is a box's middle, measured from that of its last sibling.
    let mut left = 0;
    for index in (0..figures.len()).rev() {
        let mut tree = std::mem::take(&mut below[index]);
        below[index].first = tree.first;
        tree.shift -= tree.first / 2;
        let half = boxes[index].width / 2;
        tree.levels.push((-half - tree.shift, half - tree.shift));
        if index == 0 {
            left = tree.levels.iter().fold(0, |left, level| left.min(level.0 + tree.shift));
        } else {
            boxes[index].x = below[parent_of(figures, index)].prepend(tree);
        }
    }

    let (mut width, mut height) = (0, 0);
    for index in 0..figures.len() {
        let (earlier, later) = boxes.split_at_mut(index);
        let (placed, parent) = (&mut later[0], parent_of(figures, index));
        placed.x -= placed.width / 2;
        if let Some(above) = earlier.get(parent) {
            placed.x += above.x + above.width / 2 - below[parent].first / 2;
            placed.y = above.y + heights[levels[parent] as usize] + BETWEEN_LEVELS;
            placed.edge = elbow(above, placed);
        } else {
            placed.x -= left;
        }
        width = width.max(placed.x + placed.width);
        height = height.max(placed.y + placed.height);
    }
    Layout { width, height, boxes }
}

/// Down, along and down. Siblings share the first two parts, so any number of them stay legible.
fn elbow(parent: &Placed, child: &Placed) -> String {
    let (from, to) = (parent.x + parent.width / 2, child.x + child.width / 2);
    let (top, bus) = (parent.y + parent.height, child.y - BUS);
    // A slight step aside would look like a flaw.
    if (to - from).abs() < 2 * CORNER {
        return path("M# #V#", &[from, top, child.y]);
    }
    let turn = if to > from { CORNER } else { -CORNER };
    path("M# #V#H#Q# # # #V#", &[from, top, bus, to - turn, to, bus, to, bus + CORNER, child.y])
}
