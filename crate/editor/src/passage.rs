//! Finds the level in a source, and replaces it without changing anything else.

use std::ops::Range;

use skulk_diagnostic::{LINE_ENDS, Span};
use skulk_lang::Unit;
use skulk_model::{Level, rows};
use skulk_worlds::Sheet;

pub(crate) const QUOTES: &str = "\"\"\"";
const INDENT: &str = "  ";

pub(crate) enum Passage {
    /// The text between the quotes.
    Drawn(Range<usize>),
    /// From `generated` to its closing bracket, and the comments in there.
    Generated(Range<usize>, Vec<Range<usize>>),
    Missing,
}

impl Passage {
    /// Errors elsewhere in the source do not matter, unless they hide the level.
    pub fn find(source: &str, unit: &Unit) -> Result<Self, String> {
        if let Level::Drawn(grid) = &unit.level {
            let start = unit.level_offset as usize;
            return Ok(Self::Drawn(start..start + grid.len()));
        }
        let range = |span: Span| span.start as usize..span.end as usize;
        let tokens: Vec<_> =
            skulk_lang::highlight(unit).into_iter().map(|(s, c)| (range(s), c)).collect();
        let errors = || unit.diagnostics.iter().filter(|problem| problem.is_error());
        let unreadable =
            || "the level cannot be read until the error at or before it is fixed".to_string();
        let keyword =
            tokens.iter().find(|(at, class)| *class == "keyword" && &source[at.clone()] == "level");
        let Some((keyword, _)) = keyword else {
            let starts_level = |line: &str| line.split_whitespace().next() == Some("level");
            let hidden = unit.has_errors() && source.split(LINE_ENDS).any(starts_level);
            return if hidden { Err(unreadable()) } else { Ok(Self::Missing) };
        };

        let comments =
            tokens.iter().filter(|token| token.1 == "comment").map(|token| token.0.clone());
        let comments: Vec<_> = comments.filter(|comment| comment.start >= keyword.end).collect();
        let in_comment = |at: &usize| {
            comments.get(comments.partition_point(|c| c.end <= *at)).is_some_and(|c| c.contains(at))
        };
        let code = |from: usize| {
            let all = source[from..].char_indices().map(move |(at, symbol)| (from + at, symbol));
            all.filter(|(at, symbol)| !symbol.is_whitespace() && !in_comment(at))
        };
        let name =
            code(keyword.end).next().filter(|(at, _)| source[*at..].starts_with("generated"));
        let start = name.ok_or_else(unreadable)?.0;
        let mut end = start + "generated".len();
        if code(end).next().is_some_and(|(_, symbol)| symbol == '(') {
            let mut depth = 0;
            let closes = |(_, symbol): &(usize, char)| {
                depth += i32::from(*symbol == '(') - i32::from(*symbol == ')');
                depth == 0
            };
            end = code(end).find(closes).ok_or_else(unreadable)?.0 + 1;
        }
        if errors().any(|error| (keyword.start..end).contains(&(error.span.start as usize))) {
            return Err(unreadable());
        }
        let inside = comments.iter().filter(|comment| (start..end).contains(&comment.start));
        Ok(Self::Generated(start..end, inside.cloned().collect()))
    }

    /// All that follows the word `level`.
    fn whole(&self, source: &str) -> Option<Range<usize>> {
        match self {
            Self::Drawn(Range { start, end }) => {
                let closing = if source[*end..].starts_with(QUOTES) { QUOTES.len() } else { 0 };
                Some(start - QUOTES.len()..end + closing)
            }
            Self::Generated(range, _) => Some(range.clone()),
            Self::Missing => None,
        }
    }

    /// The level as it is written, which is empty if the source has none.
    pub fn text<'a>(&self, source: &'a str) -> &'a str {
        self.whole(source).map_or("", |range| &source[range])
    }

    /// The source with another [`Passage::text`] in place of its own.
    pub fn replace(&self, source: &str, text: &str) -> String {
        let Some(range) = self.whole(source) else {
            let added = if text.is_empty() { String::new() } else { format!("\nlevel {text}\n") };
            return format!("{source}{added}");
        };
        let (head, tail) = (&source[..range.start], &source[range.end..]);
        match head.strip_suffix("\nlevel ") {
            _ if !text.is_empty() => format!("{head}{text}{tail}"),
            Some(head) => format!("{head}{}", tail.strip_prefix('\n').unwrap_or(tail)),
            None => format!("{head}generated(){tail}"),
        }
    }

    /// The source with this level in it.
    pub fn rewrite(&self, source: &str, sheet: &Sheet) -> String {
        let newline = if source.contains("\r\n") { "\r\n" } else { "\n" };
        let block = || format!("{QUOTES}{}{QUOTES}", fresh(sheet, newline));
        let (range, text) = match self {
            Self::Drawn(range) => (range.clone(), redrawn(&source[range.clone()], sheet, newline)),
            Self::Generated(range, comments) => {
                let kept =
                    comments.iter().map(|at| format!("{newline}{}", source[at.clone()].trim_end()));
                let kept: String = kept.collect();
                // Whatever followed the bracket on its line must not become part of a comment.
                let rest = source[range.end..].split(LINE_ENDS).next().unwrap_or_default();
                let end = if kept.is_empty() || rest.is_empty() { "" } else { newline };
                (range.clone(), format!("{}{kept}{end}", block()))
            }
            Self::Missing => {
                let gap = newline.repeat(if source.ends_with('\n') { 1 } else { 2 });
                (source.len()..source.len(), format!("{gap}level {}{newline}", block()))
            }
        };
        [&source[..range.start], &text, &source[range.end..]].concat()
    }
}

/// What goes between the quotes of a level that had no text before.
pub(crate) fn fresh(sheet: &Sheet, newline: &str) -> String {
    let rows = sheet.rows.iter().map(|row| line(INDENT, row) + newline);
    newline.to_string() + &rows.collect::<String>()
}

fn line(indent: &str, row: &[char]) -> String {
    if row.is_empty() { String::new() } else { indent.chars().chain(row.iter().copied()).collect() }
}

fn redrawn(old: &str, sheet: &Sheet, newline: &str) -> String {
    let rows = rows::ranges(old);
    let (Some(first), Some(last), false) = (rows.first(), rows.last(), sheet.rows.is_empty())
    else {
        return fresh(sheet, newline);
    };
    // A row that shares its line with the quotes gets a line of its own, or none would align.
    let (head, indent) = match old[..first.start].rsplit_once(LINE_ENDS) {
        Some((_, indent)) => (&old[..first.start - indent.len()], indent),
        None => (newline, INDENT),
    };
    let tail = old[last.end..].find(LINE_ENDS).map_or(newline, |at| &old[last.end + at..]);
    let lines: Vec<String> = sheet.rows.iter().map(|row| line(indent, row)).collect();
    [head, &lines.join(newline), tail].concat()
}
