//! Reading a drawn level, and saying what is wrong with it.

use std::collections::BTreeSet;

use skulk_diagnostic::{Diagnostic, Span};

use super::level::{Level, Tile};
use crate::grid::Cell;
use crate::marks::Marks;

const MOST_TILES: usize = 1024;
const MOST_AGENTS: usize = 100_000;
/// Of one kind of problem. More would only bury the first.
const MOST_REPORTED: usize = 20;
const LEGEND: &str = "The tiles are # wall, . floor, @ spy, > exit, + doorway, A-Z door, \
    a-z button, % cover, * medkit, ! camera, 1-9 guard and space for outside.";

/// A line without the common indentation or the blanks at its end.
struct Row<'a> {
    /// In bytes from the start of the text.
    start: usize,
    text: &'a str,
}

fn rows(text: &str) -> Vec<Row<'_>> {
    let body = text.trim_start_matches('\u{feff}');
    let mut start = text.len() - body.len();
    let mut rows = Vec::new();
    for (number, line) in body.split('\n').enumerate() {
        start += usize::from(number > 0);
        let mut at = start;
        for part in line.strip_suffix('\r').unwrap_or(line).split('\r') {
            rows.push(Row { start: at, text: part.trim_end() });
            at += part.len() + 1;
        }
        start += line.len();
    }
    rows.truncate(rows.iter().rposition(|row| !row.text.is_empty()).map_or(0, |last| last + 1));
    rows.drain(..rows.iter().take_while(|row| row.text.is_empty()).count());
    let indent = |text: &'_ str| text.len() - text.trim_start_matches([' ', '\t']).len();
    let first = rows.first().map_or("", |row| &row.text[..indent(row.text)]);
    let shared =
        |row: &Row| first.bytes().zip(row.text.bytes()).take_while(|(a, b)| a == b).count();
    let common = rows.iter().filter(|row| !row.text.is_empty()).map(shared).min().unwrap_or(0);
    for row in rows.iter_mut().filter(|row| !row.text.is_empty()) {
        *row = Row { start: row.start + common, text: &row.text[common..] };
    }
    rows
}

pub(super) fn grid(text: &str) -> Vec<Vec<char>> {
    rows(text).iter().map(|row| row.text.chars().collect()).collect()
}

/// Where each row is in the text, in bytes.
pub(super) fn ranges(text: &str) -> Vec<std::ops::Range<usize>> {
    rows(text).iter().map(|row| row.start..row.start + row.text.len()).collect()
}

/// Every character, with its place.
fn symbols<'a>(rows: &'a [Row]) -> impl Iterator<Item = (char, Span)> + 'a {
    rows.iter().flat_map(|row| {
        let span = |at, symbol: char| Span::new(row.start + at, row.start + at + symbol.len_utf8());
        row.text.char_indices().map(move |(at, symbol)| (symbol, span(at, symbol)))
    })
}

pub(super) fn check(text: &str) -> Vec<Diagnostic> {
    let rows = rows(text);
    if let Some(problem) = too_large(&rows) {
        return vec![problem];
    }
    let unknown = symbols(&rows).filter(|(symbol, _)| Tile::of(*symbol).is_none());
    let mut problems: Vec<Diagnostic> = unknown.take(MOST_REPORTED).map(unknown_tile).collect();
    let drawn: BTreeSet<char> = symbols(&rows).map(|(symbol, _)| symbol).collect();
    let top = rows.first().map_or(Span::default(), |r| Span::new(r.start, r.start + r.text.len()));
    for (symbol, name) in [('@', "spy"), ('>', "exit")] {
        if !drawn.contains(&symbol) {
            let problem = Diagnostic::error(top, format!("this level has no {name}"));
            problems.push(problem.help(format!("Put `{symbol}` on a floor tile.")));
        }
    }
    if !problems.is_empty() {
        return problems;
    }
    let mut warned = BTreeSet::new();
    for (door, span) in symbols(&rows).filter(|(symbol, _)| symbol.is_ascii_uppercase()) {
        let button = door.to_ascii_lowercase();
        if !drawn.contains(&button) && warned.insert(door) {
            let problem = Diagnostic::warning(span, format!("door `{door}` has no button"));
            problems
                .push(problem.help(format!("Put `{button}` on a floor tile, or it never opens.")));
        }
    }
    for cell in trapped(&Level::new(&grid(text))).into_iter().take(MOST_REPORTED) {
        // Every tile is one byte by now.
        let at = rows[cell.y as usize].start + cell.x as usize;
        let problem = Diagnostic::warning(Span::new(at, at + 1), "this spy has no way out");
        problems.push(problem.help(
            "Walls, or doors whose buttons no spy can reach, stand between it and every exit.",
        ));
    }
    problems
}

fn too_large(rows: &[Row]) -> Option<Diagnostic> {
    let limit = |span, way| {
        let message = format!("this level is too {way}: the limit is 1,024 × 1,024 tiles");
        Some(Diagnostic::error(span, message))
    };
    if let Some(row) = rows.get(MOST_TILES) {
        return limit(Span::new(row.start, row.start + row.text.len()), "tall");
    }
    for row in rows {
        if let Some((at, _)) = row.text.char_indices().nth(MOST_TILES) {
            return limit(Span::new(row.start + at, row.start + row.text.len()), "wide");
        }
    }
    let guards = ('1'..='9').filter(|digit| rows.iter().any(|row| row.text.contains(*digit)));
    let (_, span) = symbols(rows).filter(|it| it.0 == '@').nth(MOST_AGENTS - guards.count())?;
    Some(Diagnostic::error(span, "this level has too many spies: the limit is 100,000 agents"))
}

fn unknown_tile((symbol, span): (char, Span)) -> Diagnostic {
    match symbol {
        '\t' => Diagnostic::error(span, "a tab is not a tile, as its width is not fixed")
            .help("Use spaces here. Tabs may only indent every row alike."),
        '0' => Diagnostic::error(span, "unknown tile `0`").help("Guards are numbered from 1 to 9."),
        _ if symbol.is_whitespace() || symbol.is_control() => {
            let message = format!("unknown tile U+{:04X}, which is invisible", u32::from(symbol));
            Diagnostic::error(span, message).help(LEGEND).replace_with(" ")
        }
        _ => Diagnostic::error(span, format!("unknown tile `{symbol}`")).help(LEGEND),
    }
}

/// The spies that cannot reach an exit, even when all of them press every button that they can.
pub(super) fn trapped(level: &Level) -> Vec<Cell> {
    let spread = |from: Vec<u32>, letters: &Marks| {
        let (mut reached, mut pending) = (Marks::default(), from);
        while let Some(zone) = pending.pop() {
            let shut = matches!(level.zone(zone).tile, Tile::Door(it) if !letters.has(it.into()));
            if !shut && reached.set(zone, true) {
                pending.extend(&level.zone(zone).neighbours);
            }
        }
        reached
    };
    let mut letters = Marks::default();
    loop {
        let reached =
            spread(level.spies.iter().filter_map(|c| level.zone_at(*c)).collect(), &letters);
        let mut more = false;
        for item in level.items.iter().filter(|item| reached.has(item.zone)) {
            if let Tile::Button(letter) = item.tile {
                more |= letters.set(letter.into(), true);
            }
        }
        if !more {
            break;
        }
    }
    let free = spread(level.exits.clone(), &letters);
    let is_trapped = |cell: &Cell| level.zone_at(*cell).is_none_or(|zone| !free.has(zone));
    level.spies.iter().copied().filter(is_trapped).collect()
}
