//! Finds the end of each kind of token that no regular expression describes.

use skulk_diagnostic::LINE_ENDS;

use super::Kind;
use crate::lookalikes::is_quote;

pub type Lexer<'a> = logos::Lexer<'a, Kind>;

/// The length of the `count` quotes that a text starts with, of whatever kinds.
pub fn quotes(text: &str, count: usize) -> Option<usize> {
    let mut chars = text.chars();
    (0..count).map(|_| chars.next().filter(|c| is_quote(*c)).map(char::len_utf8)).sum()
}

fn bump_until(lexer: &mut Lexer, stop: impl FnMut(char) -> bool) {
    let rest = lexer.remainder();
    lexer.bump(rest.find(stop).unwrap_or(rest.len()));
}

pub fn rest_of_word(lexer: &mut Lexer) {
    bump_until(lexer, |c| !unicode_ident::is_xid_continue(c));
}

pub fn rest_of_line(lexer: &mut Lexer) {
    bump_until(lexer, |c| LINE_ENDS.contains(&c));
}

pub fn rest_of_text(lexer: &mut Lexer) {
    let (rest, mut escaped) = (lexer.remainder(), false);
    let end = rest.find(|c| {
        let ends = LINE_ENDS.contains(&c) || (c == '"' && !escaped);
        escaped = c == '\\' && !escaped;
        ends
    });
    let (text, after) = rest.split_at(end.unwrap_or(rest.len()));
    lexer.bump(match text.find(['”', '“']) {
        _ if after.starts_with('"') => text.len() + 1,
        Some(curly) => curly + '”'.len_utf8(),
        None => text.len(),
    });
}

pub fn rest_of_text_block(lexer: &mut Lexer) {
    let rest = lexer.remainder();
    let mut ends = rest.match_indices(is_quote).map(|(at, _)| Some(at + quotes(&rest[at..], 3)?));
    lexer.bump(ends.find_map(|end| end).unwrap_or(rest.len()));
}

/// Markdown has fences of backticks, so only straight quotes end a statement that they began.
pub fn rest_of_statement(lexer: &mut Lexer) {
    let (read, all) = (lexer.slice().len(), &lexer.source()[lexer.span().start..]);
    if let Some(length) = all.strip_prefix("\"\"\"").and_then(|rest| rest.find("\"\"\"")) {
        lexer.bump((length + 6).saturating_sub(read));
    }
}

pub fn rest_of_block_comment(lexer: &mut Lexer) {
    let rest = lexer.remainder();
    lexer.bump(rest.find("*/").map_or(rest.len(), |at| at + 2));
}
