//! Reads the space between nodes, which holds only blanks, separators and comments. A draft has
//! no tree while it is being edited, so these look at its characters.

use skulk_diagnostic::{LINE_ENDS, is_blank};

use crate::syntax::{Kind, Node, Parts};

/// How a file is laid out.
pub struct Style {
    pub line_end: &'static str,
    /// One level of indentation.
    pub step: String,
}

impl Style {
    pub fn of(source: &str, file: &Node) -> Self {
        let line_end = match source.find(['\r', '\n']).map(|at| &source[at..]) {
            Some(rest) if rest.starts_with("\r\n") => "\r\n",
            Some(rest) if rest.starts_with('\r') => "\r",
            _ => "\n",
        };
        let step = |item: Node| {
            let first = item.part(Kind::Block)?.first_child()?.span().start as usize;
            let inner = starts_line(source, first).then(|| indent_at(source, first))?;
            let step = inner.strip_prefix(indent_at(source, item.span().start as usize))?;
            (!step.is_empty()).then_some(step)
        };
        Self { line_end, step: file.children().find_map(step).unwrap_or("  ").into() }
    }
}

pub fn is_space(c: char) -> bool {
    (c.is_whitespace() || is_blank(c)) && !LINE_ENDS.contains(&c)
}

/// A space, or what may separate two steps.
pub fn is_filler(c: char) -> bool {
    is_space(c) || c == ',' || c == ';'
}

pub fn has_break(text: &str) -> bool {
    text.contains(LINE_ENDS)
}

pub fn has_blank_line(gap: &str) -> bool {
    gap.match_indices(LINE_ENDS).any(|(end, _)| is_blank_line(gap, next_line(gap, end)))
}

pub fn line_start(text: &str, at: usize) -> usize {
    text[..at].trim_end_matches(|c| !LINE_ENDS.contains(&c)).len()
}

/// The indentation of the line that a place is on.
pub fn indent_at(text: &str, at: usize) -> &str {
    let line = text[line_start(text, at)..].trim_start_matches('\u{feff}');
    &line[..line.len() - line.trim_start_matches(is_space).len()]
}

pub fn starts_line(text: &str, at: usize) -> bool {
    let before = text[..at].trim_end_matches(is_space);
    before.is_empty() || before.ends_with(LINE_ENDS)
}

pub fn past_filler(text: &str, at: usize) -> usize {
    text.len() - text[at..].trim_start_matches(is_filler).len()
}

/// The end of the line, if no more code follows on it.
pub fn line_end(text: &str, at: usize) -> Option<usize> {
    let at = past_filler(text, at);
    let length = text[at..].find(|c| !text[at..].starts_with("//") || LINE_ENDS.contains(&c));
    let end = length.map_or(text.len(), |length| at + length);
    (end == text.len() || text[end..].starts_with(LINE_ENDS)).then_some(end)
}

/// The start of the line after the one that ends at a place.
pub fn next_line(text: &str, end: usize) -> usize {
    let rest = &text[end..];
    text.len() - rest.strip_prefix("\r\n").or(rest.strip_prefix(LINE_ENDS)).unwrap_or(rest).len()
}

/// The start of the line above the one that a place is on, if all of that line is after `floor`.
pub fn line_above(text: &str, floor: usize, at: usize) -> Option<usize> {
    let above = &text[..line_start(text, at)];
    let end = above.strip_suffix("\r\n").or(above.strip_suffix(LINE_ENDS))?.len();
    Some(line_start(text, end)).filter(|start| *start > floor)
}

/// Whether the line that starts at a place has only spaces.
pub fn is_blank_line(text: &str, start: usize) -> bool {
    text[start..].trim_start_matches(is_space).starts_with(LINE_ENDS)
}

pub fn next_code(text: &str, mut at: usize) -> usize {
    while let Some(end) = line_end(text, at).filter(|end| *end < text.len()) {
        at = next_line(text, end);
    }
    line_end(text, at).unwrap_or_else(|| past_filler(text, at))
}

/// Where the comment lines straight above a node start, or else the node. `floor` is the end of the
/// code before it.
pub fn top(text: &str, floor: usize, mut at: usize) -> usize {
    while starts_line(text, at)
        && let Some(line) = line_above(text, floor, at)
        && let start = line + indent_at(text, line).len()
        && text[start..].starts_with("//")
    {
        at = start;
    }
    at
}

/// Moves every line but the first from one depth to another.
pub fn reindent(text: &str, from: &str, to: &str) -> String {
    let mut moved = String::new();
    for (index, line) in text.split_inclusive(LINE_ENDS).enumerate() {
        if index == 0 || is_blank_line(line, 0) {
            moved += line;
        } else {
            let same = line.chars().zip(from.chars()).take_while(|(a, b)| a == b);
            moved += to;
            moved += &line[same.map(|(c, _)| c.len_utf8()).sum()..];
        }
    }
    moved
}

pub fn comments_in(text: &str) -> Vec<String> {
    crate::outline::comments(text).into_iter().map(|at| text[at.range()].into()).collect()
}
