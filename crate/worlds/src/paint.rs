//! Painting a level: brushes, strokes, and the sheet of characters that they change.

use std::collections::BTreeMap;

use skulk_model::Value;
use skulk_scene::Scene;

use crate::grid::Cell;

const MOST_TILES: i32 = skulk_model::rows::MOST_TILES as i32;
const OUTSIDE: char = ' ';

/// What a world supplies so that its levels can be painted.
pub struct LevelPalette {
    pub brushes: &'static [Brush],
    pub wall: char,
    pub floor: char,
    /// The rows of a drawn level, as byte ranges without the indentation that they share.
    pub rows: fn(&str) -> Vec<std::ops::Range<usize>>,
    /// The tiles of those rows.
    pub tiles: fn(&str) -> Vec<Vec<char>>,
    /// The level that the generator makes of its settings and a seed.
    pub generate: fn(&[Value], u64) -> Vec<Vec<char>>,
    /// A drawn level under some rules, all lit and whatever is wrong with it. The backdrop is left
    /// out if its key is the known one.
    pub draw: fn(&str, &[Value], Option<u32>) -> Scene,
}

#[derive(Debug)]
pub struct Brush {
    pub name: &'static str,
    pub doc: &'static str,
    /// The tile that it paints, or several to choose from. Empty for a tool.
    pub symbols: &'static str,
    pub manner: Manner,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manner {
    /// Covers every tile of a stroke.
    Spread,
    /// As `Spread`, for a tile that belongs in a wall and leaves wall behind when it is moved.
    Gap,
    /// Puts one tile where the stroke ends.
    Stamp,
    /// Makes a room between the ends of the stroke.
    Room,
    /// Takes what is where the stroke starts to where it ends.
    Move,
}

/// A column and a row. The top left tile of a level is `[0, 0]`.
pub type Place = [i32; 2];

#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub rows: Vec<Vec<char>>,
}

impl LevelPalette {
    /// The brush that paints a tile.
    pub fn brush_of(&self, symbol: char) -> Option<&'static Brush> {
        self.brushes.iter().find(|brush| brush.symbols.contains(symbol))
    }

    /// The sheet after a stroke along `path`, or over the box between its ends, and where its top
    /// left tile is on the old sheet.
    pub fn paint(
        &self,
        sheet: &Sheet,
        (manner, symbol): (Manner, char),
        path: &[Place],
        boxed: bool,
    ) -> Result<(Sheet, Place), String> {
        if path.iter().flatten().any(|part| !(-MOST_TILES..2 * MOST_TILES).contains(part)) {
            return Err(too_large());
        }
        let path: Vec<Cell> = path.iter().map(|&[x, y]| Cell::new(x, y)).collect();
        let (Some(&first), Some(&last)) = (path.first(), path.last()) else {
            return Ok((sheet.clone(), [0, 0]));
        };
        let mut wet: BTreeMap<Cell, char> = match manner {
            Manner::Stamp => [(last, symbol)].into(),
            Manner::Move => self.moved(sheet, first, last)?,
            Manner::Room => self.room(sheet, first, last)?,
            _ if boxed => area(first, last)?.map(|cell| (cell, symbol)).collect(),
            _ => trail(&path).into_iter().map(|cell| (cell, symbol)).collect(),
        };
        self.enclose(sheet, &mut wet);
        sheet.with(&wet)
    }

    fn is_solid(&self, symbol: char) -> bool {
        symbol == self.wall || symbol == OUTSIDE
    }

    fn manner_of(&self, symbol: char) -> Option<Manner> {
        self.brush_of(symbol).map(|brush| brush.manner)
    }

    fn moved(&self, sheet: &Sheet, from: Cell, to: Cell) -> Result<BTreeMap<Cell, char>, String> {
        let is_thing = |symbol| symbol != self.floor && !self.is_solid(symbol);
        let symbol = sheet.get(from);
        let Some(manner) = self.manner_of(symbol).filter(|_| is_thing(symbol)) else {
            return Err(
                "there is nothing to move here: start on a figure, an item or a door".into()
            );
        };
        if from != to && is_thing(sheet.get(to)) {
            return Err("that tile is taken".into());
        }
        let left = if manner == Manner::Gap { self.wall } else { self.floor };
        Ok([(from, left), (to, symbol)].into_iter().collect())
    }

    /// Walls around floor. The doors on its edge and the things inside it stay.
    fn room(&self, sheet: &Sheet, a: Cell, b: Cell) -> Result<BTreeMap<Cell, char>, String> {
        let paint = |cell: Cell| {
            let on_edge = [a.x, b.x].contains(&cell.x) || [a.y, b.y].contains(&cell.y);
            let old = sheet.get(cell);
            let is_gap = self.manner_of(old) == Some(Manner::Gap);
            match on_edge {
                true => (old == self.floor || old == OUTSIDE).then_some((cell, self.wall)),
                false => (self.is_solid(old) || is_gap).then_some((cell, self.floor)),
            }
        };
        Ok(area(a, b)?.filter_map(paint).collect())
    }

    /// Walls in whatever a stroke digs out, so that a level grows as a building.
    fn enclose(&self, sheet: &Sheet, wet: &mut BTreeMap<Cell, char>) {
        let is_dug = |cell: Cell, new: char| !self.is_solid(new) && self.is_solid(sheet.get(cell));
        let dug: Vec<Cell> =
            wet.iter().filter(|(c, new)| is_dug(**c, **new)).map(|w| *w.0).collect();
        for cell in dug {
            for near in (-1..=1).flat_map(|y| (-1..=1).map(move |x| cell.offset(x, y))) {
                if sheet.get(near) == OUTSIDE {
                    wet.entry(near).or_insert(self.wall);
                }
            }
        }
    }
}

impl Sheet {
    pub fn at(&self, [x, y]: Place) -> char {
        let row = usize::try_from(y).ok().and_then(|y| self.rows.get(y));
        row.and_then(|row| row.get(usize::try_from(x).ok()?)).copied().unwrap_or(OUTSIDE)
    }

    /// Columns and rows.
    pub fn size(&self) -> [i32; 2] {
        [self.rows.iter().map(Vec::len).max().unwrap_or(0) as i32, self.rows.len() as i32]
    }

    /// Refuses a sheet that no level could be.
    pub fn check_size(&self) -> Result<(), String> {
        if self.size().iter().any(|side| *side > MOST_TILES) { Err(too_large()) } else { Ok(()) }
    }

    fn get(&self, cell: Cell) -> char {
        self.at([cell.x, cell.y])
    }

    /// Cropped to what is drawn, as the reader of a level would crop it.
    fn with(&self, wet: &BTreeMap<Cell, char>) -> Result<(Self, Place), String> {
        let dry = (0..)
            .zip(&self.rows)
            .flat_map(|(y, row)| (0..).zip(row).map(move |(x, symbol)| (Cell::new(x, y), *symbol)));
        let drawn = (dry.filter(|(cell, _)| !wet.contains_key(cell)))
            .chain(wet.iter().map(|(cell, symbol)| (*cell, *symbol)))
            .filter(|(_, symbol)| *symbol != OUTSIDE);
        let corner = drawn.clone().map(|(cell, _)| [cell.x, cell.y]);
        let [left, top] = corner.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]).unwrap_or([0, 0]);
        let mut rows: Vec<Vec<char>> = Vec::new();
        for (cell, symbol) in drawn {
            let (x, y) = ((cell.x - left) as usize, (cell.y - top) as usize);
            rows.resize(rows.len().max(y + 1), Vec::new());
            let row = &mut rows[y];
            row.resize(row.len().max(x + 1), OUTSIDE);
            row[x] = symbol;
        }
        let sheet = Self { rows };
        sheet.check_size()?;
        Ok((sheet, [left, top]))
    }

    /// The same level with no blank margin.
    pub fn cropped(&self) -> Result<Self, String> {
        Ok(self.with(&BTreeMap::new())?.0)
    }
}

fn too_large() -> String {
    "a level is at most 1,024 × 1,024 tiles".into()
}

fn area(a: Cell, b: Cell) -> Result<impl Iterator<Item = Cell>, String> {
    if (a.x - b.x).abs().max((a.y - b.y).abs()) >= MOST_TILES {
        return Err(too_large());
    }
    let row = move |y| (a.x.min(b.x)..=a.x.max(b.x)).map(move |x| Cell::new(x, y));
    Ok((a.y.min(b.y)..=a.y.max(b.y)).flat_map(row))
}

/// Joins the points side to side, so that a quick stroke of floor can be walked along.
fn trail(path: &[Cell]) -> Vec<Cell> {
    let mut cells = path[..1].to_vec();
    for pair in path.windows(2) {
        let (from, to) = (pair[0], pair[1]);
        let (across, down) = (to.x - from.x, to.y - from.y);
        let (mut x, mut y) = (0, 0);
        while (x, y) != (across.abs(), down.abs()) {
            if (1 + 2 * x) * down.abs() < (1 + 2 * y) * across.abs() {
                x += 1;
            } else {
                y += 1;
            }
            cells.push(from.offset(x * across.signum(), y * down.signum()));
        }
    }
    cells
}
