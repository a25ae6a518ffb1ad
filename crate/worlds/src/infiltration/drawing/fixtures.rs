//! Doors, and the things that lie in rooms.

use skulk_model::Point;
use skulk_scene::{Colour, Finish, Layer};

use crate::art::patches::Patch;
use crate::grid::Cell;
use crate::infiltration::level::{Letter, Tile};
use crate::infiltration::state::Infiltration;
use crate::pen::Pen;

/// The most that a button, a door's letter or the exit grows to stay legible.
const SIGN_GROWTH: f32 = 1.4;

/// Red and green are left for danger and the exit.
fn hue(letter: Letter) -> Colour {
    Colour::HUES[usize::from(letter) % 5]
}

/// Whether a tile bears something to read, which nothing should hide.
pub fn is_sign(tile: Tile) -> bool {
    matches!(tile, Tile::Door(_) | Tile::Button(_) | Tile::Exit)
}

pub fn item(layer: &mut Layer, world: &Infiltration, index: u32, is_detailed: bool) {
    let item = world.level.item(index);
    let pen = &mut Pen::at(layer, item.cell.centre());
    match item.tile {
        Tile::Exit => pen.legibly(SIGN_GROWTH, |pen| exit(pen, is_detailed)),
        Tile::Button(letter) => {
            pen.legibly(SIGN_GROWTH, |pen| button(pen, letter, world.pressed.has(letter.into())));
        }
        Tile::Medkit if world.used.has(index) => {
            pen.slab(
                [0.0; 2],
                [0.6, 0.46],
                0.1,
                Colour::Muted.faded(0.4).with(Finish::Outline(0.04)),
            );
        }
        Tile::Medkit => medkit(pen),
        Tile::Cover if is_detailed => bush(pen),
        Tile::Cover => pen.disc([0.0; 2], 0.45, Colour::Leaf),
        _ => camera_mount(pen),
    }
}

/// Dims what lies on a tile.
pub fn veil(layer: &mut Layer, cell: Cell) {
    let paint = Colour::FloorDim.faded(0.45).with(Finish::Soft(0.05));
    Pen::at(layer, cell.centre()).slab([0.0; 2], [1.05, 1.05], 0.4, paint);
}

/// A green pad, with an arrow that leaves by a door.
fn exit(pen: &mut Pen, is_detailed: bool) {
    if is_detailed {
        pen.glow([0.0; 2], 0.85, Colour::Green.faded(0.4));
    }
    pen.disc([0.0; 2], 0.3, Colour::Green.with(Finish::AtLeast(8.0)));
    pen.slab([0.0; 2], [0.96, 0.96], 0.18, Colour::Green);
    let strokes = [
        ([-0.04, -0.28], [-0.28, -0.28]),
        ([-0.28, -0.28], [-0.28, 0.28]),
        ([-0.28, 0.28], [-0.04, 0.28]),
        ([-0.08, 0.0], [0.3, 0.0]),
        ([0.14, -0.16], [0.3, 0.0]),
        ([0.14, 0.16], [0.3, 0.0]),
    ];
    strokes.into_iter().for_each(|(from, to)| pen.line(from, to, 0.09, Colour::Paper));
}

/// Raised and filled until pressed, then flat and hollow, as its doors are.
fn button(pen: &mut Pen, letter: Letter, is_pressed: bool) {
    let (hue, symbol) = (hue(letter), b'A' + letter);
    if is_pressed {
        pen.disc([0.0; 2], 0.4, hue.faded(0.14));
        pen.ring([0.0; 2], 0.4, 0.06, hue);
        return pen.glyph([0.0; 2], 0.38, symbol, hue);
    }
    pen.disc([0.0, 0.03], 0.46, Colour::Slate);
    pen.disc([0.0, 0.04], 0.37, hue);
    pen.disc([0.0, 0.04], 0.37, Colour::Black.faded(0.35));
    pen.disc([0.0, -0.06], 0.37, hue);
    pen.ring([0.0, -0.06], 0.37, 0.04, Colour::White.faded(0.3));
    pen.glyph([0.0, -0.06], 0.42, symbol, Colour::Paper);
}

fn medkit(pen: &mut Pen) {
    pen.shadow([0.0, 0.28], 0.74);
    pen.slab([0.0, -0.24], [0.32, 0.24], 0.08, Colour::Steel.with(Finish::Outline(0.06)));
    pen.slab([0.0, 0.04], [0.76, 0.6], 0.13, Colour::Crimson);
    pen.slab([0.0, 0.01], [0.69, 0.47], 0.1, Colour::Heart);
    pen.slab([0.0, 0.01], [0.36, 0.12], 0.03, Colour::White);
    pen.slab([0.0, 0.01], [0.12, 0.36], 0.03, Colour::White);
}

fn bush(pen: &mut Pen) {
    pen.shadow([0.0, 0.32], 0.9);
    pen.disc([0.0, -0.15], 0.31, Colour::LeafDark);
    pen.disc([0.0, -0.16], 0.26, Colour::Leaf);
    pen.line([-0.11, -0.27], [-0.02, -0.31], 0.08, Colour::LeafLight);
    foliage(pen);
}

/// The front of a bush, which also goes over whoever hides in it.
pub fn foliage(pen: &mut Pen) {
    for [x, y] in [[-0.25, 0.12], [0.25, 0.12], [0.0, 0.21]] {
        pen.disc([x, y], 0.24, Colour::LeafDark);
        pen.disc([x, y - 0.025], 0.19, Colour::Leaf);
        pen.line([x - 0.08, y - 0.08], [x - 0.02, y - 0.11], 0.065, Colour::LeafLight);
    }
}

fn camera_mount(pen: &mut Pen) {
    pen.disc([0.0; 2], 0.3, Colour::Slate);
    pen.ring([0.0; 2], 0.3, 0.04, Colour::Steel);
}

/// A patch of a doorway or a door. Draws nothing for a room.
pub fn access(layer: &mut Layer, world: &Infiltration, zone: u32, patch: Patch, is_detailed: bool) {
    let letter = match world.level.zone(zone).tile {
        Tile::Door(letter) => Some(letter),
        Tile::Doorway if is_detailed => None,
        _ => return,
    };
    let (min, max) = patch.corners([0.0; 2], [0.0; 2]);
    let pen = &mut Pen::at(layer, Point { x: (min[0] + max[0]) / 2.0, y: (min[1] + max[1]) / 2.0 });
    let (width, height) = (patch.width() as f32, patch.height() as f32);
    // Its x runs from jamb to jamb.
    let (axis, span, depth) = match spans_a_row(world, patch) {
        true => ([1.0, 0.0], width, height),
        false => ([0.0, 1.0], height, width),
    };
    let pen = &mut pen.turned(axis);

    let Some(letter) = letter else {
        return pen.slab([0.0; 2], [span, depth - 0.3], 0.0, Colour::Joint.faded(0.13));
    };
    let (hue, symbol, thickness) = (hue(letter), b'A' + letter, depth - 0.24);
    if world.shut.has(zone) {
        pen.slab([0.0; 2], [span + 0.1, thickness + 0.12], 0.0, Colour::Black.faded(0.55));
        pen.slab([0.0; 2], [span + 0.1, thickness], 0.0, hue);
        for end in [-0.5, 0.5] {
            pen.slab([end * (span - 0.12), 0.0], [0.12, thickness], 0.0, Colour::Black.faded(0.25));
        }
        pen.legibly(SIGN_GROWTH, |pen| pen.glyph([0.0; 2], 0.5, symbol, Colour::Paper));
    } else {
        // Its two leaves have slid into the walls.
        pen.slab([0.0; 2], [span, thickness], 0.0, hue.faded(0.14));
        for end in [-0.5, 0.5] {
            pen.slab([end * (span - 0.1), 0.0], [0.14, thickness], 0.05, hue);
        }
        pen.legibly(SIGN_GROWTH, |pen| pen.glyph([0.0; 2], 0.38, symbol, hue));
    }
}

/// Whether an access has its jambs to the left and right, rather than above and below.
fn spans_a_row(world: &Infiltration, Patch { min, max }: Patch) -> bool {
    let jambs =
        |cells: [Cell; 2]| cells.iter().filter(|&&c| world.level.tile(c).is_solid()).count();
    let beside = jambs([min.offset(-1, 0), Cell::new(max.x, min.y)]);
    let over_and_under = jambs([min.offset(0, -1), Cell::new(min.x, max.y)]);
    (beside, max.x - min.x) >= (over_and_under, max.y - min.y)
}
