//! Lays a source out. Only white space ever changes, so comments and levels stay as they are.
//!
//! The author's line breaks are kept wherever they read well, and a block that was written on one
//! line stays on it if it fits. So formatting a second time changes nothing.

mod pieces;
mod printer;

use skulk_diagnostic::{Fix, Span};

use crate::edits::apply;
use crate::parser::parse_file;
use crate::syntax::{Kind, Node};
use crate::{MAX_SOURCE_BYTES, Unit};

/// The changes that format a source, in order, or why there can be none.
pub fn format(source: &str, unit: &Unit) -> Result<Vec<Fix>, String> {
    let Some(tree) = unit.tree.as_ref().filter(|_| !unit.has_errors()) else {
        return Err("it has errors".into());
    };
    let pieces = pieces::of(source, tree);
    let gaps = printer::gaps(&pieces, line_end(source, &pieces));
    let mut edits = Vec::new();
    let mut start = 0;
    for (piece, text) in pieces.iter().zip(gaps) {
        let span = Span { start, end: piece.span.start };
        if source[span.range()] != text {
            edits.push(Fix { span, text });
        }
        start = piece.span.end;
    }
    let formatted = apply(source, &edits);
    if formatted.len() > MAX_SOURCE_BYTES {
        return Err("it would grow past the limit of 1 MiB".into());
    }
    // The parser reads any line that looks like a declaration as one, so check that the tree is the
    // same.
    let mut problems = Vec::new();
    let reread = parse_file(&formatted, &mut problems);
    if !problems.is_empty() || !shape(tree).eq(shape(&reread)) {
        return Err("a name in it would be taken for the start of a declaration".into());
    }
    Ok(edits)
}

fn shape(tree: &Node) -> impl Iterator<Item = Kind> {
    tree.descendants_with_tokens().map(|element| element.kind()).filter(|kind| *kind != Kind::Space)
}

/// The source's first line end, going by a level's only if there is no other.
fn line_end(source: &str, pieces: &[pieces::Piece]) -> &'static str {
    let mut texts = pieces.iter().map(|piece| piece.before).chain([source]);
    match texts.find_map(|text| text.get(text.find(['\r', '\n'])?..)) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    }
}
