//! The rows of a drawn level, whatever its indentation, line ends and kind of spaces.

use std::ops::Range;

use skulk_diagnostic::{Diagnostic, Span, as_seen, is_blank, split_lines};

/// The longest side of a level, in tiles.
pub const MOST_TILES: usize = 1024;

/// A character as a tile. The mark that asks for an emoji in colour is part of the tile before it.
pub fn as_tile(c: char) -> Option<char> {
    as_seen(c).filter(|c| !matches!(c, '\u{fe0e}' | '\u{fe0f}'))
}

/// A line without the common indentation or the blanks at its end.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// In bytes from the start of the text.
    start: usize,
    text: &'a str,
}

impl<'a> Row<'a> {
    pub fn span(self) -> Span {
        Span::new(self.start, self.start + self.text.len())
    }

    /// Its tiles, each with its place.
    pub fn symbols(self) -> impl Iterator<Item = (char, Span)> + 'a {
        self.text.char_indices().filter_map(move |(at, c)| {
            Some((as_tile(c)?, Span::new(self.start + at, self.start + at + c.len_utf8())))
        })
    }

    fn tiles(self) -> impl Iterator<Item = char> + 'a {
        self.text.chars().filter_map(as_tile)
    }
}

pub fn rows(text: &str) -> Vec<Row<'_>> {
    let row = |(start, line)| Row { start, text: str::trim_end_matches(line, is_blank) };
    let mut rows: Vec<Row> = split_lines(text).map(row).skip_while(|r| r.text.is_empty()).collect();
    rows.truncate(rows.iter().rposition(|row| !row.text.is_empty()).map_or(0, |last| last + 1));
    let Some(&first) = rows.first() else { return rows };
    let indent: Vec<char> = first.tiles().take_while(|c| c.is_whitespace()).collect();
    let shared = |row: &Row| row.tiles().zip(&indent).take_while(|(a, b)| a == *b).count();
    let common = rows.iter().filter(|row| !row.text.is_empty()).map(shared).min().unwrap_or(0);
    for row in &mut rows {
        let start = row.symbols().nth(common).map_or(row.start, |(_, span)| span.start as usize);
        *row = Row { start, text: &row.text[start - row.start..] };
    }
    rows
}

pub fn grid(text: &str) -> Vec<Vec<char>> {
    rows(text).into_iter().map(|row| row.tiles().collect()).collect()
}

/// Where each row is in the text, in bytes.
pub fn ranges(text: &str) -> Vec<Range<usize>> {
    rows(text).into_iter().map(|row| row.span().range()).collect()
}

/// Every tile, with its place.
pub fn symbols<'a>(rows: &'a [Row]) -> impl Iterator<Item = (char, Span)> + 'a {
    rows.iter().flat_map(|row| row.symbols())
}

/// What stops the rows of a text from being read as a grid at all.
pub fn check_shape(text: &str, rows: &[Row]) -> Option<Diagnostic> {
    let limit = |span, way| {
        let message = format!("this level is too {way}: the limit is 1,024 × 1,024 tiles");
        Some(Diagnostic::error(span, message))
    };
    if let Some(row) = rows.get(MOST_TILES) {
        return limit(row.span(), "tall");
    }
    for row in rows {
        if let Some((_, first)) = row.symbols().nth(MOST_TILES) {
            return limit(first.to(row.span().after()), "wide");
        }
    }
    symbols(rows).find(|(symbol, _)| *symbol == '\t').map(|(_, tab)| misplaced_tab(text, tab))
}

/// The problem of a character that is no tile. `help` says which tiles there are.
pub fn unknown_tile(symbol: char, span: Span, help: &str) -> Diagnostic {
    if symbol == '…' {
        let message = "`…` is one character, which a word processor made of three dots";
        let problem = Diagnostic::error(span, message);
        problem.help("Write `...` for three tiles of floor.").replace_with("...")
    } else if symbol.is_control() || symbol == '\u{ad}' {
        let message = format!("unknown tile U+{:04X}, which is invisible", u32::from(symbol));
        Diagnostic::error(span, message).help(help).replace_with("")
    } else {
        Diagnostic::error(span, format!("unknown tile `{symbol}`")).help(help)
    }
}

/// The problem of a tab among the tiles. Its fix takes the width that leaves the fewest gaps.
fn misplaced_tab(text: &str, tab: Span) -> Diagnostic {
    let widths = [4, 8, 2].map(|width| (width, with_tabs_of(width, text)));
    let [usual, others @ ..] = widths.map(|(width, text)| (gaps(&grid(&text)), width, text));
    let (_, width, spaced) = others.into_iter().fold(usual, |a, b| if b.0 < a.0 { b } else { a });
    let help = format!(
        "Use spaces: here a tab seems to be {width}. Tabs may only indent every row alike."
    );
    Diagnostic::error(tab, "a tab is not a tile, as its width is not fixed")
        .help(help)
        .fix(Span::new(0, text.len()), spaced)
}

fn with_tabs_of(width: usize, text: &str) -> String {
    let (mut spaced, mut column) = (String::new(), 0);
    for c in text.chars() {
        let (c, count) = if c == '\t' { (' ', width - column % width) } else { (c, 1) };
        spaced.extend(std::iter::repeat_n(c, count));
        column = if skulk_diagnostic::LINE_ENDS.contains(&c) { 0 } else { column + count };
    }
    spaced
}

/// How often the inside of the building meets the outside, from one row to the next.
fn gaps(grid: &[Vec<char>]) -> usize {
    let between = |inner: &[char], outer: &[char]| {
        let is_open = |x: &usize| !matches!(inner[*x], '#' | ' ');
        (0..inner.len()).filter(is_open).filter(|x| outer.get(*x).is_none_or(|c| *c == ' ')).count()
    };
    grid.windows(2).map(|pair| between(&pair[0], &pair[1]) + between(&pair[1], &pair[0])).sum()
}
