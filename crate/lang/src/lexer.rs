//! Splits a source into tokens, and explains the ones that belong to other languages.

use logos::Logos;
use skulk_diagnostic::{Diagnostic, Span};

use crate::syntax::Kind;

type Lexer<'a> = logos::Lexer<'a, Kind>;

#[derive(Clone, Copy, Debug)]
pub struct Lexeme<'a> {
    pub kind: Kind,
    /// What the parser should read: the text itself, or our word for a foreign one.
    pub meaning: &'a str,
    pub span: Span,
    /// How far its line is indented, in bytes.
    pub indent: u32,
    pub first_on_line: bool,
}

pub fn lex<'a>(source: &'a str, problems: &mut Vec<Diagnostic>) -> Vec<Lexeme<'a>> {
    let mut lexer = Kind::lexer(source);
    let mut lexemes: Vec<Lexeme> = Vec::new();
    let (mut line_start, mut indent, mut fresh_line) = (0, 0, true);
    while let Some(result) = lexer.next() {
        let mut kind = result.unwrap_or_else(|()| unmatched(&mut lexer));
        let mut meaning = lexer.slice();
        let span = Span::new(lexer.span().start, lexer.span().end);
        match kind {
            Kind::Foreign => (kind, meaning) = mend(meaning, span, problems),
            Kind::Stray => match lexemes.last() {
                Some(last) if last.kind == Kind::Stray => {}
                _ => problems.push(stray(meaning, span)),
            },
            Kind::Text | Kind::TextBlock => problems.extend(quoting(kind, meaning, span)),
            _ => {}
        }
        let first_on_line = fresh_line && kind != Kind::Space;
        if first_on_line {
            (indent, fresh_line) = (span.start - line_start, false);
        }
        if kind == Kind::Space
            && let Some(end) = meaning.rfind(['\n', '\r'])
        {
            (line_start, fresh_line) = (span.start + end as u32 + 1, true);
        }
        lexemes.push(Lexeme { kind, meaning, span, indent, first_on_line });
    }
    lexemes
}

/// Letters beyond ASCII start here, so that their tables are not compiled into the automaton.
fn unmatched(lexer: &mut Lexer) -> Kind {
    let first = lexer.slice().chars().next().unwrap_or_default();
    if unicode_ident::is_xid_start(first) {
        rest_of_word(lexer);
        return Kind::Word;
    }
    let closers: &[char] = match first {
        '\'' | '‘' => &['\'', '’'],
        '“' | '”' | '„' => &['”', '“', '"'],
        _ => return Kind::Stray,
    };
    let rest = lexer.remainder();
    match rest.char_indices().find(|(_, c)| closers.contains(c) || matches!(c, '\n' | '\r')) {
        Some((at, c)) if closers.contains(&c) => {
            lexer.bump(at + c.len_utf8());
            Kind::Text
        }
        _ => Kind::Stray,
    }
}

fn bump_until(lexer: &mut Lexer, stop: impl FnMut(char) -> bool) {
    let rest = lexer.remainder();
    lexer.bump(rest.find(stop).unwrap_or(rest.len()));
}

fn bump_past(lexer: &mut Lexer, end: &str) {
    let rest = lexer.remainder();
    lexer.bump(rest.find(end).map_or(rest.len(), |at| at + end.len()));
}

pub fn rest_of_word(lexer: &mut Lexer) {
    bump_until(lexer, |c| !unicode_ident::is_xid_continue(c));
}

pub fn rest_of_line(lexer: &mut Lexer) {
    bump_until(lexer, |c| matches!(c, '\n' | '\r'));
}

pub fn rest_of_text(lexer: &mut Lexer) {
    let mut escaped = false;
    bump_until(lexer, |c| {
        let ends = matches!(c, '\n' | '\r') || (c == '"' && !escaped);
        escaped = c == '\\' && !escaped;
        ends
    });
    if lexer.remainder().starts_with('"') {
        lexer.bump(1);
    }
}

pub fn rest_of_text_block(lexer: &mut Lexer) {
    bump_past(lexer, "\"\"\"");
}

pub fn rest_of_block_comment(lexer: &mut Lexer) {
    bump_past(lexer, "*/");
}

/// What a text literal says, if it is closed. `\"`, `\\` and `\n` are its escapes.
pub fn unquote(literal: &str) -> Option<String> {
    let mut chars = literal.strip_prefix('"')?.chars();
    let mut text = String::new();
    loop {
        match chars.next()? {
            '"' => return Some(crate::normalize(&text)),
            '\\' => match chars.next()? {
                'n' => text.push('\n'),
                c @ ('"' | '\\') => text.push(c),
                c => text.extend(['\\', c]),
            },
            c => text.push(c),
        }
    }
}

fn quoting(kind: Kind, text: &str, span: Span) -> Option<Diagnostic> {
    if kind == Kind::TextBlock {
        let opening = Span { start: span.start, end: span.start + 3 };
        return (!text[3..].ends_with("\"\"\"")).then(|| {
            Diagnostic::error(opening, "this `\"\"\"` is never closed")
                .help("end the block with another `\"\"\"`")
        });
    }
    if !text.starts_with('"') {
        let mut inner = text.chars();
        let _quotes = (inner.next(), inner.next_back());
        let problem = Diagnostic::error(span, "a text goes between straight double quotes")
            .help("write `\"` at both ends, not single or curly quotes");
        return Some(problem.replace_with(format!("\"{}\"", inner.as_str())));
    }
    unquote(text).is_none().then(|| {
        Diagnostic::error(span, "this text is never closed").help("end it with `\"` on this line")
    })
}

fn mend<'a>(text: &'a str, span: Span, problems: &mut Vec<Diagnostic>) -> (Kind, &'a str) {
    let problem = Diagnostic::error(span, format!("Skulk has no `{text}`"));
    let (kind, ours) = match text {
        "&&" | "&" => (Kind::Word, "and"),
        "||" => (Kind::Word, "or"),
        "!" => (Kind::Word, "not"),
        "===" => (Kind::Equal, "=="),
        "!==" | "<>" => (Kind::Unequal, "!="),
        "=>" => (Kind::AtLeast, ">="),
        "=<" => (Kind::AtMost, "<="),
        ":=" => (Kind::Assign, "="),
        "..." | "…" => (Kind::Dots, ".."),
        "++" => {
            problems.push(problem.help("write `+= 1`").replace_with(" += 1"));
            return (Kind::Foreign, text);
        }
        "*=" | "/=" => {
            problems.push(problem.help(format!("spell it out, as in `x = x {} 2`", &text[..1])));
            return (Kind::Assign, "=");
        }
        _ if text.starts_with('.') => {
            let problem = Diagnostic::error(span, "a number starts with a digit");
            problems
                .push(problem.help(format!("write `0{text}`")).replace_with(format!("0{text}")));
            return (Kind::Number, text);
        }
        _ => {
            let mark = if text.starts_with('#') { "#" } else { "/*" };
            let mark_span = Span { start: span.start, end: span.start + mark.len() as u32 };
            let problem =
                Diagnostic::error(mark_span, format!("`{mark}` does not start a comment"))
                    .help("a comment runs from `//` to the end of its line");
            problems.push(if mark == "#" { problem.replace_with("//") } else { problem });
            return (Kind::Comment, text);
        }
    };
    let spaced = if ours == "not" { "not " } else { ours };
    problems.push(problem.help(format!("write `{ours}` instead")).replace_with(spaced));
    (kind, ours)
}

fn stray(text: &str, span: Span) -> Diagnostic {
    let c = text.chars().next().unwrap_or_default();
    let shown = if c.is_ascii_graphic() {
        format!("`{c}`")
    } else if c.is_control() {
        format!("the character U+{:04X}", u32::from(c))
    } else {
        format!("`{c}` (U+{:04X})", u32::from(c))
    };
    let problem = Diagnostic::error(span, format!("{shown} means nothing here"));
    match c {
        '.' => problem.help("things have no fields: ask a relation or a function, as in `open(d)`"),
        '–' | '—' | '−' => problem.help("write a plain `-`").replace_with("-"),
        _ => problem,
    }
}
