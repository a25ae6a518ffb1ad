//! The things and agents of a file, drawn with their looks.

use skulk_model::{AgentId, ObjectId, Point};
use skulk_scene::{Colour, Finish, Layer};

use super::crowding::{self, Seat};
use crate::Looks;
use crate::grid::Cell;
use crate::pen::{Pen, xy};

/// The most that an agent grows, from far away.
pub const GROWTH: f32 = 1.35;

/// A thing or an agent, somewhere.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub at: Point,
    pub name: &'a str,
    pub look: Option<&'a str>,
    pub hue: Colour,
}

impl<'a> Piece<'a> {
    /// Things of one type have one colour.
    pub fn thing(thing: ObjectId, name: &'a str, at: Point, looks: &'a Looks) -> Self {
        let hue = Colour::HUES[thing.kind.0 as usize % Colour::HUES.len()];
        Self { at, name, look: looks.of_thing(thing), hue }
    }

    pub fn is_hidden(&self) -> bool {
        self.look == Some("")
    }
}

/// The colour of all that is an agent's: its base, its route and its claims.
pub fn hue(agent: AgentId) -> Colour {
    // Teal is too like the selection's colour.
    let mut hues = Colour::HUES.into_iter().filter(|hue| *hue != Colour::Teal);
    hues.nth(agent.0 as usize % (Colour::HUES.len() - 1)).unwrap_or(Colour::Blue)
}

/// Those that share a tile make room for each other.
pub fn things<'a>(layer: &mut Layer, pieces: impl Iterator<Item = Piece<'a>>) {
    let shown: Vec<Piece> = pieces.filter(|piece| !piece.is_hidden()).collect();
    let seating = crowding::seat(&Vec::from_iter(shown.iter().map(|piece| piece.at)));
    for (piece, seat) in shown.iter().zip(seating.seats) {
        let Some(Seat { at, size }) = seat else { continue };
        let pen = &mut Pen::at(layer, at).scaled(size);
        match piece.look {
            Some(text) => look(pen, text),
            None => {
                pen.disc([0.0, -0.12], 0.3, piece.hue.faded(0.2).with(Finish::AtLeast(3.0)));
                pen.ring([0.0, -0.12], 0.3, 0.05, piece.hue);
                pen.text([0.0, -0.12], [0.5, 0.34], &initial(piece.name), piece.hue);
                pen.text([0.0, 0.34], [0.98, 0.26], piece.name, Colour::Ink);
            }
        }
    }
    throngs(layer, &seating.throngs, 0.55);
}

/// A look that fills a tile.
pub fn look(pen: &mut Pen, text: &str) {
    pen.text([0.0; 2], [1.02, 0.8], text, Colour::Ink);
}

/// On a base of its own colour, which is all that shows of it from far away. Its name is left to
/// a tag.
pub fn agent(pen: &mut Pen, piece: &Piece) {
    let Some(text) = piece.look else {
        pen.shadow([0.0, 0.32], 0.7);
        pen.disc([0.0; 2], 0.41, Colour::Paper);
        pen.disc([0.0; 2], 0.37, piece.hue.with(Finish::AtLeast(5.0)));
        return pen.text([0.0; 2], [0.6, 0.44], &initial(piece.name), Colour::Paper);
    };
    pen.slab([0.0, 0.36], [0.72, 0.22], 0.11, piece.hue.faded(0.6).with(Finish::AtLeast(4.0)));
    // Wide enough for a figure and what it carries.
    pen.text([0.0; 2], [1.8, 0.8], text, Colour::Ink);
}

/// How many are on each tile that cannot show them all.
pub fn throngs(layer: &mut Layer, throngs: &[(Cell, usize)], gap: f32) {
    for (cell, count) in throngs {
        layer.tag(xy(cell.centre()), gap, &format!("×{count}"), Colour::Paper, Colour::Ink);
    }
}

fn initial(name: &str) -> String {
    name.chars().take(1).map(|first| first.to_ascii_uppercase()).collect()
}
