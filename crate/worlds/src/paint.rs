//! Painting a level: strokes, and the sheet of characters that they change.

use std::collections::BTreeMap;

use crate::grid::Cell;
use crate::palette::{Manner, Palette};

const MOST_TILES: i32 = skulk_model::rows::MOST_TILES as i32;
const OUTSIDE: char = ' ';
const WALL: char = '#';
const FLOOR: char = '.';

/// A column and a row. The top left tile of a level is `[0, 0]`.
pub type Place = [i32; 2];

#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub rows: Vec<Vec<char>>,
}

impl Palette {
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
            Manner::Only => self.only(sheet, symbol, last),
            Manner::Move => self.moved(sheet, first, last)?,
            Manner::Room => self.room(sheet, first, last)?,
            _ if boxed => area(first, last)?.map(|cell| (cell, symbol)).collect(),
            _ => trail(&path).into_iter().map(|cell| (cell, symbol)).collect(),
        };
        if manner == Manner::Strew && wet.len() > 1 {
            wet.retain(|cell, _| sheet.get(*cell) == FLOOR);
        }
        if self.is_indoors || sheet.is_walled_in() {
            enclose(sheet, &mut wet);
        }
        sheet.with(&wet)
    }

    fn manner_of(&self, symbol: char) -> Option<Manner> {
        self.brush_of(symbol).map(|brush| brush.manner)
    }

    /// A legend may have several tiles for the same thing.
    fn only(&self, sheet: &Sheet, symbol: char, to: Cell) -> BTreeMap<Cell, char> {
        let places = self.brush_of(symbol).and_then(|brush| brush.places);
        let alike = self.brushes.iter().filter(|brush| brush.places == places);
        let symbols: Vec<char> = alike.flat_map(|brush| brush.symbols.chars()).collect();
        let left = sheet.tiles().filter(|(_, old)| symbols.contains(old));
        left.map(|(cell, _)| (cell, FLOOR)).chain([(to, symbol)]).collect()
    }

    fn moved(&self, sheet: &Sheet, from: Cell, to: Cell) -> Result<BTreeMap<Cell, char>, String> {
        let is_thing = |symbol| symbol != FLOOR && !is_solid(symbol);
        let symbol = sheet.get(from);
        let Some(manner) = self.manner_of(symbol).filter(|_| is_thing(symbol)) else {
            return Err("there is nothing to move here: start on an agent or a thing".into());
        };
        if from != to && is_thing(sheet.get(to)) {
            return Err("that tile is taken".into());
        }
        let left = if manner == Manner::Gap { WALL } else { FLOOR };
        Ok([(from, left), (to, symbol)].into_iter().collect())
    }

    /// Walls around floor. The doors on its edge and the things inside it stay.
    fn room(&self, sheet: &Sheet, a: Cell, b: Cell) -> Result<BTreeMap<Cell, char>, String> {
        let paint = |cell: Cell| {
            let on_edge = [a.x, b.x].contains(&cell.x) || [a.y, b.y].contains(&cell.y);
            let old = sheet.get(cell);
            let is_gap = self.manner_of(old) == Some(Manner::Gap);
            match on_edge {
                true => (old == FLOOR || old == OUTSIDE).then_some((cell, WALL)),
                false => (is_solid(old) || is_gap).then_some((cell, FLOOR)),
            }
        };
        Ok(area(a, b)?.filter_map(paint).collect())
    }
}

fn is_solid(symbol: char) -> bool {
    symbol == WALL || symbol == OUTSIDE
}

/// Walls in whatever a stroke digs out, so that a level grows as a building.
fn enclose(sheet: &Sheet, wet: &mut BTreeMap<Cell, char>) {
    let is_dug = |cell: Cell, new: char| !is_solid(new) && is_solid(sheet.get(cell));
    let dug: Vec<Cell> = wet.iter().filter(|(c, new)| is_dug(**c, **new)).map(|w| *w.0).collect();
    for cell in dug {
        for near in (-1..=1).flat_map(|y| (-1..=1).map(move |x| cell.offset(x, y))) {
            if sheet.get(near) == OUTSIDE {
                wet.entry(near).or_insert(WALL);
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

    /// In reading order.
    fn tiles(&self) -> impl Iterator<Item = (Cell, char)> + Clone {
        (0..)
            .zip(&self.rows)
            .flat_map(|(y, row)| (0..).zip(row).map(move |(x, symbol)| (Cell::new(x, y), *symbol)))
    }

    /// Where the tiles are that pass a test, in reading order.
    pub fn places_of(&self, test: impl Fn(char) -> bool) -> impl Iterator<Item = Place> {
        self.tiles().filter(move |it| test(it.1)).map(|(cell, _)| [cell.x, cell.y])
    }

    fn is_walled_in(&self) -> bool {
        let mut floor = self.tiles().filter(|it| !is_solid(it.1));
        floor.all(|(cell, _)| cell.sides().into_iter().all(|side| self.get(side) != OUTSIDE))
    }

    /// Cropped to what is drawn, as the reader of a level would crop it.
    fn with(&self, wet: &BTreeMap<Cell, char>) -> Result<(Self, Place), String> {
        let drawn = (self.tiles().filter(|(cell, _)| !wet.contains_key(cell)))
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
