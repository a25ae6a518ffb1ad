//! Text to nested lists, stored flat.

use skulk_diagnostic::{Diagnostic, Span};

use super::{Parsed, error};

pub const MAX_BYTES: usize = 256 << 20;
const MAX_NESTING: usize = 128;

/// Words that can only begin a section. One in a nested list shows where a `)` is missing.
const SECTIONS: &[&str] = &[
    ":types",
    ":constants",
    ":predicates",
    ":functions",
    ":task",
    ":method",
    ":action",
    ":objects",
    ":htn",
    ":init",
    ":goal",
    ":metric",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token {
    Open,
    Close,
    Word,
    Comment,
}

pub(super) fn tokens(text: &str) -> impl Iterator<Item = (Token, Span)> {
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}');
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + text[at..].find(|c| !is_blank(c))?;
        let rest = &text[start..];
        let (token, length) = match rest.as_bytes() {
            [b'(', ..] => (Token::Open, Some(1)),
            [b')', ..] => (Token::Close, Some(1)),
            [b';', ..] => (Token::Comment, rest.find(['\n', '\r'])),
            // No name starts with a dash, so `?x -room` has a type.
            [b'-', next, ..] if next.is_ascii_alphabetic() => (Token::Word, Some(1)),
            _ => {
                let ends = |c| is_blank(c) || matches!(c, '(' | ')' | ';' | '?');
                (Token::Word, rest.char_indices().skip(1).find(|it| ends(it.1)).map(|it| it.0))
            }
        };
        at = start + length.unwrap_or(rest.len());
        Some((token, Span::new(start, at)))
    })
}

struct Cell {
    span: Span,
    /// The index after all that is inside it.
    after: u32,
}

pub(super) struct Tree<'a> {
    text: &'a str,
    cells: Vec<Cell>,
}

impl<'a> Tree<'a> {
    /// Reads a text that is one list.
    pub fn parse(text: &'a str) -> Parsed<Self> {
        if text.len() > MAX_BYTES {
            return Err(error(Span::default(), "this is too large", "the limit is 256 MiB"));
        }
        let mut tree = Self { text, cells: Vec::new() };
        let mut open: Vec<usize> = Vec::new();
        for (token, span) in tokens(text).filter(|it| it.0 != Token::Comment) {
            let index = tree.cells.len();
            if open.is_empty() && (index > 0 || token != Token::Open) {
                return Err(tree.outside(token, span));
            }
            if token == Token::Close {
                let cell = &mut tree.cells[open.pop().unwrap_or_default()];
                (cell.span.end, cell.after) = (span.end, index as u32);
                continue;
            }
            if token == Token::Open {
                open.push(index);
            } else if open.len() > 2 && open.last() == Some(&(index - 1)) {
                let word = &text[span.range()];
                if SECTIONS.iter().any(|section| section.eq_ignore_ascii_case(word)) {
                    return Err(tree.unclosed(open[open.len() - 2], &format!("`({word}`")));
                }
            }
            if open.len() > MAX_NESTING {
                return Err(error(span, "this is nested too deeply", "the limit is 128 levels"));
            }
            tree.cells.push(Cell { span, after: index as u32 + 1 });
        }
        match open.last() {
            Some(index) => Err(tree.unclosed(*index, "the end of the file")),
            None if tree.cells.is_empty() => Err(tree.outside(Token::Word, Span::default())),
            None => Ok(tree),
        }
    }

    fn outside(&self, token: Token, span: Span) -> Box<Diagnostic> {
        match self.cells.first() {
            None => error(
                span,
                "expected `(define`",
                "an HDDL file begins `(define (domain NAME)` or `(define (problem NAME)`, and a comment begins with `;`",
            ),
            Some(_) if token == Token::Close => {
                error(span, "this `)` closes nothing", "remove it, or an earlier one")
            }
            Some(first) => error(
                Span { start: first.span.end - 1, ..first.span },
                "this `)` ends the definition, but more follows",
                "look for an extra `)` here or just above. A file holds one domain or one problem",
            ),
        }
    }

    fn unclosed(&self, index: usize, before: &str) -> Box<Diagnostic> {
        let (span, next) = (self.cells[index].span, self.cells.get(index + 1));
        let span = next.filter(|it| it.span.start == span.end).map_or(span, |it| span.to(it.span));
        error(span, "this `(` is never closed", format!("a `)` is missing before {before}"))
    }

    pub fn root(&self) -> Node<'_> {
        Node { tree: self, index: 0 }
    }
}

/// A word or a list.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    tree: &'a Tree<'a>,
    index: u32,
}

/// What is left of a list.
#[derive(Clone)]
pub(super) struct Items<'a> {
    next: Node<'a>,
    end: u32,
    list: Span,
}

impl<'a> Node<'a> {
    pub fn span(self) -> Span {
        self.tree.cells[self.index as usize].span
    }

    pub fn text(self) -> &'a str {
        &self.tree.text[self.span().range()]
    }

    pub fn is_list(self) -> bool {
        self.text().starts_with('(')
    }

    pub fn is(self, word: &str) -> bool {
        self.text().eq_ignore_ascii_case(word)
    }

    /// The items of a list. A word has none.
    pub fn items(self) -> Items<'a> {
        let end = self.tree.cells[self.index as usize].after;
        Items { next: Node { index: self.index + 1, ..self }, end, list: self.span() }
    }

    pub fn list(self, such_as: &str) -> Parsed<Items<'a>> {
        self.is_list().then(|| self.items()).ok_or_else(|| self.unexpected("a list", such_as))
    }

    pub fn name(self, what: &str) -> Parsed<&'a str> {
        let text = self.text();
        match text.starts_with(['(', '?', ':']) || text == "-" {
            true => Err(self.unexpected(what, "front-door")),
            false => Ok(text),
        }
    }

    pub fn unexpected(self, wanted: &str, such_as: &str) -> Box<Diagnostic> {
        let found = if self.is_list() { "a list".into() } else { self.quoted() };
        error(
            self.span(),
            format!("expected {wanted}, not {found}"),
            format!("such as `{such_as}`"),
        )
    }

    pub fn quoted(self) -> String {
        super::quoted(self.text())
    }
}

impl<'a> Items<'a> {
    pub fn expect(&mut self, what: &str, such_as: &str) -> Parsed<Node<'a>> {
        let close = Span { start: self.list.end - 1, ..self.list };
        self.next().ok_or_else(|| {
            error(close, format!("expected {what} before this `)`"), format!("such as `{such_as}`"))
        })
    }

    /// All that is left, which must be `N` things.
    pub fn exactly<const N: usize>(self, form: &str) -> Parsed<[Node<'a>; N]> {
        let span = self.list;
        self.take(N + 1).collect::<Vec<_>>().try_into().map_err(|found: Vec<Node>| {
            let help = format!("write `{form}`");
            match found.get(N) {
                Some(extra) if extra.is_list() => {
                    let help = format!("{help}, and join several parts with `(and …)`");
                    error(extra.span(), "this is one part too many", help)
                }
                Some(extra) => error(extra.span(), "this is one part too many", help),
                None => error(span, "a part is missing here", help),
            }
        })
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        let node = Some(self.next).filter(|node| node.index < self.end)?;
        self.next.index = node.tree.cells[node.index as usize].after;
        Some(node)
    }
}
