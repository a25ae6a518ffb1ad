//! The errors and warnings of a drawn level.

use std::collections::BTreeSet;

use skulk_diagnostic::{Diagnostic, Span};
use skulk_model::rows::{self, Row, check_shape, rows, symbols};
use skulk_model::{Gather, LegendEntry};

use super::level::{Level, Tile};
use super::props::{bare_grid, without_props};

use crate::MOST_AGENTS;
use crate::grid::Cell;
use crate::marks::Marks;

/// Of one kind of problem. More would only bury the first.
const MOST_REPORTED: usize = 20;
const LEGEND: &str = "The tiles are # wall, . floor, @ spy, > exit, + doorway, A-Z door, \
    a-z button, % cover, * medkit, ! camera, 1-9 guard and space for outside. A `legend` adds tiles of your own.";

pub(super) fn check(text: &str, legend: &[LegendEntry]) -> Vec<Diagnostic> {
    let (rows, bare) = (rows(text), without_props(legend));
    let tiles = || symbols(&rows).map(|(symbol, span)| (bare(symbol), span));
    if let Some(problem) = check_shape(text, &rows).or_else(|| too_many_spies(&rows)) {
        return vec![problem];
    }

    let unknown = tiles().filter(|(symbol, _)| Tile::of(*symbol).is_none());
    let mut problems: Vec<Diagnostic> = unknown.take(MOST_REPORTED).map(unknown_tile).collect();
    let drawn: BTreeSet<char> = tiles().map(|(symbol, _)| symbol).gather();
    let top = rows.first().map_or(Span::default(), |row| row.span());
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
    for (door, span) in tiles().filter(|(symbol, _)| symbol.is_ascii_uppercase()) {
        let button = door.to_ascii_lowercase();
        if !drawn.contains(&button) && warned.insert(door) {
            let problem = Diagnostic::warning(span, format!("door `{door}` has no button"));
            problems
                .push(problem.help(format!("Put `{button}` on a floor tile, or it never opens.")));
        }
    }
    for cell in trapped(&Level::new(&bare_grid(text, legend))).into_iter().take(MOST_REPORTED) {
        let (_, span) = rows[cell.y as usize].symbols().nth(cell.x as usize).unwrap_or_default();
        let problem = Diagnostic::warning(span, "this spy has no way out");
        problems.push(problem.help(
            "Walls, or doors whose buttons no spy can reach, stand between it and every exit.",
        ));
    }
    problems
}

fn too_many_spies(rows: &[Row]) -> Option<Diagnostic> {
    let guards = symbols(rows).map(|it| it.0).filter(|symbol| matches!(symbol, '1'..='9'));
    let room = MOST_AGENTS as usize - guards.gather::<BTreeSet<_>>().len();
    let (_, span) = symbols(rows).filter(|it| it.0 == '@').nth(room)?;
    Some(Diagnostic::error(span, "this level has too many spies: the limit is 100,000 agents"))
}

fn unknown_tile((symbol, span): (char, Span)) -> Diagnostic {
    match symbol {
        '0' => Diagnostic::error(span, "unknown tile `0`").help("Guards are numbered from 1 to 9."),
        _ => rows::unknown_tile(symbol, span, LEGEND),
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
