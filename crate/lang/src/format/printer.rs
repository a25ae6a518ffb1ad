//! Chooses the white space before each piece.

use super::pieces::{Gap, Piece};
use crate::syntax::Kind;

/// In characters. Comments do not count, and are never wrapped.
const WIDTH: usize = 80;
const INDENT: &str = "  ";

pub fn gaps(pieces: &[Piece], line_end: &str) -> Vec<String> {
    let mut gaps = Vec::new();
    // How deep each piece's line is indented.
    let mut levels: Vec<usize> = Vec::new();
    let (mut column, mut level) = (0, 0);
    // The pieces up to this one are in a block that stays on its line.
    let mut flat_until = 0;
    // A comment is indented as what follows it, which is the piece at this index.
    let mut subject = 0;
    for (index, piece) in pieces.iter().enumerate() {
        while subject < index || pieces[subject].kind == Kind::Comment {
            subject += 1;
        }
        let lines =
            if index <= flat_until { 0 } else { lines_before(pieces, index, subject, column) };
        let gap = if lines > 0 {
            let Piece { anchor, kind, .. } = pieces[subject];
            let closes = subject == index
                && matches!(kind, Kind::CloseBrace | Kind::CloseParen | Kind::CloseBracket);
            level = anchor.map_or(0, |anchor| levels[anchor] + usize::from(!closes));
            column = level * INDENT.len();
            line_end.repeat(lines) + &INDENT.repeat(level)
        } else {
            let spaces = spaces_before(pieces, index);
            column += spaces;
            " ".repeat(spaces)
        };
        gaps.push(gap);
        levels.push(level);
        column += piece.text.chars().count();
        if piece.kind == Kind::OpenBrace && index > flat_until {
            flat_until = flat_end(pieces, index, column).unwrap_or(flat_until);
        }
    }
    gaps
}

/// None to stay on the line, one to start the next, two to leave a blank one.
fn lines_before(pieces: &[Piece], index: usize, subject: usize, column: usize) -> usize {
    let (previous, piece) = (&pieces[index - 1], &pieces[index]);
    let written = piece.lines_down();
    let keeps_blank = matches!(pieces[subject].gap, Gap::Statement | Gap::Listed | Gap::Closing)
        && previous.kind != Kind::OpenBrace;
    let most = if keeps_blank { 2 } else { 1 };
    match piece.gap {
        _ if piece.kind == Kind::Comment => written.min(most),
        Gap::Listed if written == 0 && fits(pieces, index, 0, column) => 0,
        Gap::Statement | Gap::Listed => written.clamp(1, most),
        Gap::Closing => 1,
        _ if previous.kind == Kind::Comment => 1,
        Gap::Tight | Gap::Space => 0,
        Gap::Wrap(rank) if written == 0 => usize::from(!fits(pieces, index, rank, column)),
        Gap::Wrap(_) | Gap::TightOrBreak | Gap::SpaceOrBreak => written.min(1),
    }
}

/// What stands before a piece that does not start a line.
fn spaces_before(pieces: &[Piece], index: usize) -> usize {
    let Some(previous) = index.checked_sub(1).map(|index| pieces[index].kind) else { return 0 };
    match pieces[index].gap {
        Gap::Tight | Gap::TightOrBreak => 0,
        // If no comma or semicolon separates the steps on a line, keep the author's wider gap.
        Gap::Statement | Gap::Listed
            if !matches!(previous, Kind::OpenBrace | Kind::Comma | Kind::Semicolon) =>
        {
            pieces[index].before.len().clamp(1, 2)
        }
        _ => 1,
    }
}

fn width(pieces: &[Piece], index: usize) -> usize {
    spaces_before(pieces, index) + pieces[index].text.chars().count()
}

/// Whether the line has room for all from `start` to the next place that is as good to wrap at.
fn fits(pieces: &[Piece], start: usize, rank: u32, mut column: usize) -> bool {
    for (index, piece) in pieces.iter().enumerate().skip(start) {
        let ends = match piece.gap {
            Gap::Statement | Gap::Listed | Gap::Closing => true,
            Gap::Wrap(other) if other <= rank => true,
            Gap::Tight | Gap::Space => piece.kind == Kind::Comment,
            _ => piece.lines_down() > 0,
        };
        if ends && index > start {
            break;
        }
        column += width(pieces, index);
        if column > WIDTH {
            return false;
        }
    }
    true
}

/// The `}` of the block that opens at `open`, if it was written on one line and fits on this one.
fn flat_end(pieces: &[Piece], open: usize, mut column: usize) -> Option<usize> {
    let mut depth = 1;
    for (index, piece) in pieces.iter().enumerate().skip(open + 1) {
        column += width(pieces, index);
        if column > WIDTH || piece.lines_down() > 0 {
            break;
        }
        match piece.kind {
            Kind::OpenBrace => depth += 1,
            Kind::CloseBrace if depth == 1 => return Some(index),
            Kind::CloseBrace => depth -= 1,
            _ => {}
        }
    }
    None
}
