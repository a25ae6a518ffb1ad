//! Flattens the tree to its tokens, and says what white space may come before each.

use skulk_diagnostic::Span;

use crate::syntax::{Kind, Node, Token, span};

/// A token or a comment. The last piece is the end of the file.
pub struct Piece<'a> {
    pub kind: Kind,
    pub span: Span,
    pub text: &'a str,
    /// The white space before it in the source.
    pub before: &'a str,
    pub gap: Gap,
    /// The piece from whose line this one is indented, should it start a line.
    pub anchor: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    Tight,
    Space,
    /// The author's line break, or else nothing.
    TightOrBreak,
    /// The author's line break, or else a space.
    SpaceOrBreak,
    /// As `SpaceOrBreak`, and a long line is wrapped here. Lower ranks are wrapped first.
    Wrap(u32),
    /// A declaration, or one of the contents of a block.
    Statement,
    /// A tile of a legend after the first, which may stay beside the one before it.
    Listed,
    /// The `}` of a block that holds something, or the end of the file.
    Closing,
}

impl Piece<'_> {
    /// How many lines below the piece before it this one was written.
    pub fn lines_down(&self) -> usize {
        skulk_diagnostic::line_breaks(self.before)
    }
}

pub fn of<'a>(source: &'a str, tree: &Node) -> Vec<Piece<'a>> {
    let mut walk = Walk { source, pieces: Vec::new(), next: Gap::Statement, anchor: None };
    walk.node(tree, None, 0);
    walk.push(Kind::End, Span::new(source.len(), source.len()), Gap::Closing, None);
    walk.pieces
}

struct Walk<'a> {
    source: &'a str,
    pieces: Vec<Piece<'a>>,
    /// For the next token, unless it has a rule of its own.
    next: Gap,
    anchor: Option<usize>,
}

impl Walk<'_> {
    /// `outer` is the first piece of the statement, clause or brackets that the node is in.
    fn node(&mut self, node: &Node, outer: Option<usize>, depth: u32) {
        let kind = node.kind();
        let is_bracketed =
            matches!(kind, Kind::Args | Kind::Params | Kind::Bracketed | Kind::Patterns);
        let parent = node.parent().map(|parent| parent.kind());
        let is_statement = matches!(parent, Some(Kind::File | Kind::Block));
        let is_tuple = kind == Kind::Args && matches!(parent, Some(Kind::Relation | Kind::Entry));
        match kind {
            Kind::Tile if node.prev_sibling().is_some() => {
                (self.next, self.anchor) = (Gap::Listed, outer);
            }
            _ if is_statement => (self.next, self.anchor) = (Gap::Statement, outer),
            // A `whenever` opens its law.
            Kind::Clause if parent == Some(Kind::Law) && node.prev_sibling().is_none() => {}
            Kind::Clause => (self.next, self.anchor) = (Gap::Wrap(0), outer),
            Kind::Args | Kind::Params if !is_tuple => self.next = Gap::Tight,
            _ => {}
        }
        let starts_group = is_statement || is_bracketed || kind == Kind::Clause;
        let anchor = if starts_group { Some(self.pieces.len()) } else { outer };
        for element in node.children_with_tokens() {
            match element {
                rowan::NodeOrToken::Node(child) => self.node(&child, anchor, depth + 1),
                rowan::NodeOrToken::Token(token) => self.token(&token, kind, anchor, depth),
            }
        }
        self.anchor = outer;
    }

    fn token(&mut self, token: &Token, parent: Kind, anchor: Option<usize>, depth: u32) {
        let (kind, mut span) = (token.kind(), span(token.text_range()));
        let follows = |kind| self.pieces.last().is_some_and(|last| last.kind == kind);
        let (before, after) = match (kind, parent) {
            (Kind::Space, _) => return,
            (Kind::Comment, _) => {
                span.end = span.start + token.text().trim_end().len() as u32;
                return self.push(kind, span, Gap::Space, None);
            }
            (Kind::OpenBrace, _) => (Gap::Space, Gap::Space),
            (Kind::CloseBrace, _) if follows(Kind::OpenBrace) => (Gap::Tight, Gap::Space),
            (Kind::CloseBrace, _) => (Gap::Closing, Gap::Space),
            (Kind::OpenParen | Kind::OpenBracket, _) => (self.next, Gap::TightOrBreak),
            (Kind::CloseBracket, _) if follows(Kind::OpenBracket) => (Gap::Tight, Gap::Space),
            (Kind::CloseBracket, _) => (Gap::TightOrBreak, Gap::Space),
            (Kind::Dots, Kind::Seeds) => (Gap::Tight, Gap::Tight),
            (Kind::CloseParen, _) if follows(Kind::OpenParen) => (Gap::Tight, Gap::Space),
            (Kind::CloseParen, _) => (Gap::TightOrBreak, Gap::Space),
            (Kind::Comma | Kind::Semicolon, _) => (Gap::Tight, Gap::Wrap(depth)),
            (Kind::Colon, _) => (Gap::Tight, Gap::Space),
            (Kind::Coordinate, _) => (Gap::Tight, Gap::Space),
            (Kind::Keyword, Kind::If) if token.text() != "if" => {
                (Gap::Wrap(depth), Gap::SpaceOrBreak)
            }
            (Kind::Keyword, Kind::Fact) if token.text() == "with" => {
                (Gap::Wrap(0), Gap::SpaceOrBreak)
            }
            (Kind::Keyword, Kind::Measure) if token.text() == "when" => {
                (Gap::SpaceOrBreak, Gap::SpaceOrBreak)
            }
            (Kind::Minus, Kind::Prefixed) => (self.next, Gap::Tight),
            (Kind::Bar, _) | (_, Kind::Chain) if is_joint(token) => {
                (Gap::Wrap(depth), Gap::SpaceOrBreak)
            }
            (_, Kind::Chain) => (Gap::SpaceOrBreak, Gap::SpaceOrBreak),
            (
                Kind::Assign,
                Kind::TypeDecl | Kind::Relation | Kind::Definition | Kind::Look | Kind::Measure,
            ) => (Gap::Space, Gap::SpaceOrBreak),
            _ => (self.next, Gap::Space),
        };
        self.push(kind, span, before, self.anchor);
        (self.next, self.anchor) = (after, anchor);
    }

    fn push(&mut self, kind: Kind, span: Span, gap: Gap, anchor: Option<usize>) {
        let last_end = self.pieces.last().map_or(0, |last| last.span.end);
        let before = &self.source[Span { start: last_end, end: span.start }.range()];
        self.pieces.push(Piece {
            kind,
            span,
            text: &self.source[span.range()],
            before,
            gap,
            anchor,
        });
    }
}

/// Whether it joins parts that can each be read alone.
fn is_joint(token: &Token) -> bool {
    matches!(token.kind(), Kind::Bar | Kind::Keyword)
}
