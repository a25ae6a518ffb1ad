//! Levels made from a seed.
//!
//! Rooms grow as a tree over a grid of plots. A door's button is always in an older room than the
//! one behind the door, so every room can be reached. Loops are added last and only add ways.

use skulk_model::Random;

use super::rules::Blueprint;
use crate::grid::Cell;

struct Room {
    plot: Cell,
    /// The first and the last tile of its floor.
    low: Cell,
    high: Cell,
    /// The room that it grew from. The first is its own.
    parent: usize,
    depth: u32,
    /// The last door on the tree's way to it.
    behind: Option<char>,
}

struct Builder {
    random: Random,
    rows: Vec<Vec<char>>,
    rooms: Vec<Room>,
}

pub(super) fn generate(blueprint: Blueprint, seed: u64) -> Vec<Vec<char>> {
    let mut builder = Builder::with_rooms(blueprint.rooms.max(1), Random::new(seed, "level"));
    let rooms = &builder.rooms;
    let last = (0..rooms.len()).max_by_key(|room| rooms[*room].depth).unwrap_or(0);
    let back = |room: &usize| (*room != 0).then(|| rooms[*room].parent);
    let main: Vec<usize> = std::iter::successors(Some(last), back).collect();
    builder.join_tree(&main);
    builder.add_loops(last);
    builder.put(0, '@');
    builder.put(last, '>');
    builder.add_guards(blueprint.guards, &main);
    builder.furnish();
    builder.rows
}

impl Builder {
    fn with_rooms(count: u32, mut random: Random) -> Self {
        let down = (count + 1).isqrt();
        let across = count.div_ceil(down) + u32::from(count > 5);
        let mut walls = |plots: u32, least: i32, spread: u32| {
            let mut at = vec![0];
            for plot in 0..plots as usize {
                at.push(at[plot] + 1 + least + random.below(spread) as i32);
            }
            at
        };
        let (columns, lines) = (walls(across, 8, 5), walls(down, 7, 4));
        let room = |plot: Cell, parent, depth| {
            let (x, y) = (plot.x as usize, plot.y as usize);
            let low = Cell::new(columns[x] + 1, lines[y] + 1);
            let high = Cell::new(columns[x + 1] - 1, lines[y + 1] - 1);
            Room { plot, low, high, parent, depth, behind: None }
        };
        let mut rooms = vec![room(Cell::new(0, random.below(down) as i32), 0, 0)];
        while rooms.len() < count as usize {
            // Mostly from the newest room, for a long way; else from any, for dead ends.
            let any = random.below(rooms.len() as u32) as usize;
            let parent = if random.below(2) == 0 { any } else { rooms.len() - 1 };
            let plot = rooms[parent].plot.sides()[random.below(4) as usize];
            let inside = (0..across as i32).contains(&plot.x) && (0..down as i32).contains(&plot.y);
            if inside && rooms.iter().all(|room| room.plot != plot) {
                rooms.push(room(plot, parent, rooms[parent].depth + 1));
            }
        }
        // Plots at the top may have stayed empty.
        let top = rooms.iter().map(|room| room.low.y - 1).min().unwrap_or(0);
        let mut rows = Vec::<Vec<char>>::new();
        for room in &mut rooms {
            (room.low, room.high) = (room.low.offset(0, -top), room.high.offset(0, -top));
            rows.resize(rows.len().max(room.high.y as usize + 2), Vec::new());
            for y in room.low.y - 1..=room.high.y + 1 {
                let row = &mut rows[y as usize];
                row.resize(row.len().max(room.high.x as usize + 2), ' ');
                for x in room.low.x - 1..=room.high.x + 1 {
                    let floor = (room.low.x..=room.high.x).contains(&x)
                        && (room.low.y..=room.high.y).contains(&y);
                    row[x as usize] = if floor { '.' } else { '#' };
                }
            }
        }
        Self { random, rows, rooms }
    }

    fn at(&mut self, cell: Cell) -> &mut char {
        &mut self.rows[cell.y as usize][cell.x as usize]
    }

    fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.random.below((high - low + 1) as u32) as i32
    }

    /// The free floor of a room, but for a walkway along its walls.
    fn free_cells(&self, room: usize) -> Vec<Cell> {
        let Room { low, high, .. } = self.rooms[room];
        let cells =
            (low.y + 1..high.y).flat_map(|y| (low.x + 1..high.x).map(move |x| Cell::new(x, y)));
        cells.filter(|cell| self.rows[cell.y as usize][cell.x as usize] == '.').collect()
    }

    fn put(&mut self, room: usize, symbol: char) -> Option<Cell> {
        let free = self.free_cells(room);
        let cell = *self.random.pick(&free)?;
        *self.at(cell) = symbol;
        Some(cell)
    }

    /// Cuts through the wall between two rooms that are side by side.
    fn join(&mut self, a: usize, b: usize, symbol: char) {
        let (a, b) = (&self.rooms[a], &self.rooms[b]);
        let Room { low, high, .. } = *if a.plot < b.plot { a } else { b };
        let (cell, along) = if a.plot.y == b.plot.y {
            (Cell::new(high.x + 1, self.between(low.y + 1, high.y - 2)), (0, 1))
        } else {
            (Cell::new(self.between(low.x + 1, high.x - 2), high.y + 1), (1, 0))
        };
        *self.at(cell) = symbol;
        if self.random.below(4) == 0 {
            *self.at(cell.offset(along.0, along.1)) = symbol;
        }
    }

    fn join_tree(&mut self, main: &[usize]) {
        let mut letters = 'A'..='Z';
        let sure_doors = [main[0], main[main.len() * 2 / 3]];
        for room in 1..self.rooms.len() {
            let parent = self.rooms[room].parent;
            let locked = sure_doors.contains(&room) || self.random.below(6) == 0;
            let door = if locked { letters.next() } else { None };
            self.join(parent, room, door.unwrap_or('+'));
            self.rooms[room].behind = door.or(self.rooms[parent].behind);
            if let Some(door) = door {
                // Of two older rooms the one behind the later door, so that buttons make chains.
                let picks = [(); 2].map(|()| self.random.below(room as u32) as usize);
                let host = picks.into_iter().max_by_key(|host| self.rooms[*host].behind);
                self.put(host.unwrap_or(0), door.to_ascii_lowercase());
            }
        }
    }

    fn add_loops(&mut self, last: usize) {
        let rooms = &self.rooms;
        let pairs = (0..rooms.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let mut spare: Vec<(usize, usize)> = pairs
            .filter(|&(a, b)| {
                rooms[b].parent != a && rooms[a].plot.sides().contains(&rooms[b].plot)
            })
            .collect();
        self.random.shuffle(&mut spare);
        // A dead end stays one, if there is a choice.
        let is_dead_end = |room| room != last && rooms.iter().all(|other| other.parent != room);
        skulk_model::sort_by_number(&mut spare, |&(a, b)| {
            i64::from(is_dead_end(a)) + i64::from(is_dead_end(b))
        });
        for (a, b) in spare.into_iter().take(self.rooms.len().div_ceil(8)) {
            // A way round a door would make its button pointless, so it gets the same door.
            let (a_behind, b_behind) = (self.rooms[a].behind, self.rooms[b].behind);
            let door = a_behind.max(b_behind).filter(|_| a_behind != b_behind);
            self.join(a, b, door.unwrap_or('+'));
        }
    }

    /// Guards hold the rooms on the way to the exit first, and the spy's own only if it is alone.
    fn add_guards(&mut self, count: u32, main: &[usize]) {
        let mut rooms: Vec<usize> = (usize::from(self.rooms.len() > 1)..self.rooms.len()).collect();
        self.random.shuffle(&mut rooms);
        skulk_model::sort_by_number(&mut rooms, |room| (!main.contains(room)).into());
        for (digit, &room) in ('1'..='9').take(count as usize).zip(rooms.iter().cycle()) {
            let Some(first) = self.put(room, digit) else { continue };
            let mut free = self.free_cells(room);
            skulk_model::sort_by_number(&mut free, |cell| {
                -i64::from(crate::path::span(*cell, first))
            });
            if let Some(&second) = self.random.pick(&free[..free.len().div_ceil(3)]) {
                *self.at(second) = digit;
            }
        }
    }

    fn furnish(&mut self) {
        for room in 0..self.rooms.len() {
            for _ in 0..=self.random.below(2) {
                self.put(room, '%');
            }
            if room % 3 == 1 {
                self.put(room, '*');
            }
            if room % 6 == 3 {
                let Room { low, high, .. } = self.rooms[room];
                let x = if self.random.below(2) == 0 { low.x } else { high.x };
                let y = if self.random.below(2) == 0 { low.y } else { high.y };
                *self.at(Cell::new(x, y)) = '!';
            }
            // One pillar, clear of the walls, cannot cut anything off.
            if self.random.below(2) == 0 {
                self.put(room, '#');
            }
        }
    }
}
