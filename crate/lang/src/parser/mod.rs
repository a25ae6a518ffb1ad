//! A recursive-descent parser with error recovery: after an error it finds its place and goes on.

mod brains;
mod exprs;
mod items;
mod recovery;
mod scenario;
mod steps;
mod testing;

use std::collections::BTreeMap;

use rowan::{Checkpoint, GreenNodeBuilder, Language};
use skulk_diagnostic::{Diagnostic, Span};

use crate::MAX_NESTING;
use crate::lexer::{Lexeme, lex};
use crate::syntax::{Kind, Node, Skulk};
use crate::words::RESERVED;

pub fn parse_file(source: &str, problems: &mut Vec<Diagnostic>) -> Node {
    let Some(problem) = crate::foreign::recognise(source) else {
        return parse(source, problems, Parser::items);
    };
    problems.push(problem);
    parse(source, &mut Vec::new(), |parser| parser.skip_until(|_| false))
}

/// Parses a text that is one call, such as `travel(shop)`.
pub fn parse_call(source: &str, problems: &mut Vec<Diagnostic>) -> Node {
    parse(source, problems, |parser| {
        parser.call("a task");
        if !parser.at(Kind::End) {
            parser.expected("the end of the call");
        }
    })
}

fn parse<'a>(
    source: &'a str,
    problems: &'a mut Vec<Diagnostic>,
    rule: fn(&mut Parser<'a>),
) -> Node {
    let all = lex(source, problems);
    let count = |kind| all.iter().filter(|lexeme| lexeme.kind == kind).count();
    let meaningful: Vec<_> = all.iter().copied().filter(|l| !l.kind.is_trivia()).collect();
    let mut parser = Parser {
        source,
        task_names: brains::task_names(&meaningful),
        has_value_named_if: exprs::has_value_named_if(&meaningful),
        brains_by_item: None,
        meaningful,
        missing_braces: count(Kind::OpenBrace).saturating_sub(count(Kind::CloseBrace)),
        all,
        next: 0,
        emitted: 0,
        depth: 0,
        last_error: None,
        mark: None,
        in_test: false,
        builder: GreenNodeBuilder::new(),
        problems,
    };
    parser.builder.start_node(Skulk::kind_to_raw(Kind::File));
    rule(&mut parser);
    parser.emit_before(u32::MAX);
    parser.builder.finish_node();
    Node::new_root(parser.builder.finish())
}

struct Parser<'a> {
    source: &'a str,
    all: Vec<Lexeme<'a>>,
    meaningful: Vec<Lexeme<'a>>,
    task_names: Vec<&'a str>,
    has_value_named_if: bool,
    /// Worked out for the first `agent` line that lacks its kind of brain.
    brains_by_item: Option<BTreeMap<&'a str, &'static str>>,
    /// Into `meaningful`.
    next: usize,
    /// Into `all`.
    emitted: usize,
    depth: usize,
    /// How many `}` the file lacks. While it lacks some, indentation hints at where.
    missing_braces: usize,
    /// The token at the last error, so that one mistake gets only one message.
    last_error: Option<usize>,
    /// The start of an `editable` or a `hidden`, which becomes part of the next node.
    mark: Option<Checkpoint>,
    in_test: bool,
    builder: GreenNodeBuilder<'static>,
    problems: &'a mut Vec<Diagnostic>,
}

impl<'a> Parser<'a> {
    fn ahead(&self, count: usize) -> Lexeme<'a> {
        self.meaningful.get(self.next + count).copied().unwrap_or(Lexeme {
            kind: Kind::End,
            meaning: "",
            span: self.meaningful.last().map(|last| last.span.after()).unwrap_or_default(),
            indent: 0,
            first_on_line: true,
        })
    }

    fn here(&self) -> Lexeme<'a> {
        self.ahead(0)
    }

    fn previous(&self) -> Lexeme<'a> {
        self.meaningful.get(self.next.wrapping_sub(1)).copied().unwrap_or(self.here())
    }

    fn at(&self, kind: Kind) -> bool {
        self.here().kind == kind
    }

    fn at_word(&self, word: &str) -> bool {
        self.at_any(&[word])
    }

    fn at_any(&self, words: &[&str]) -> bool {
        self.at(Kind::Word) && words.contains(&self.here().meaning)
    }

    fn is_name(&self, ahead: usize) -> bool {
        let lexeme = self.ahead(ahead);
        lexeme.kind == Kind::Word && !RESERVED.contains(&lexeme.meaning)
    }

    fn at_name(&self) -> bool {
        self.is_name(0) && !self.at_item()
    }

    fn emit_before(&mut self, offset: u32) {
        while let Some(lexeme) = self.all.get(self.emitted).filter(|l| l.span.start < offset) {
            self.builder.token(Skulk::kind_to_raw(lexeme.kind), &self.source[lexeme.span.range()]);
            self.emitted += 1;
        }
    }

    fn bump_as(&mut self, kind: Kind) {
        if !self.at(Kind::End) {
            let span = self.here().span;
            self.emit_before(span.start);
            self.builder.token(Skulk::kind_to_raw(kind), &self.source[span.range()]);
            self.emitted += 1;
            self.next += 1;
        }
    }

    fn bump(&mut self) {
        self.bump_as(self.here().kind);
    }

    fn keyword(&mut self) {
        self.bump_as(Kind::Keyword);
    }

    fn eat(&mut self, kind: Kind) -> bool {
        let found = self.at(kind);
        if found {
            self.bump();
        }
        found
    }

    fn eat_keyword(&mut self, word: &str) -> bool {
        let found = self.at_word(word);
        if found {
            self.keyword();
        }
        found
    }

    fn eat_separator(&mut self) -> bool {
        self.eat(Kind::Comma) || self.eat(Kind::Semicolon)
    }

    /// Where a node could start. Trivia stay outside it, so that spans are tight.
    fn checkpoint(&mut self) -> Checkpoint {
        self.emit_before(self.here().span.start);
        self.mark.take().unwrap_or_else(|| self.builder.checkpoint())
    }

    fn wrap(&mut self, start: Checkpoint, kind: Kind) {
        self.builder.start_node_at(start, Skulk::kind_to_raw(kind));
        self.builder.finish_node();
    }

    fn node(&mut self, kind: Kind, content: impl FnOnce(&mut Self)) {
        let start = self.checkpoint();
        content(self);
        self.wrap(start, kind);
    }

    /// Goes one level deeper. Past the limit the rest of the file is left unread.
    fn nested(&mut self, content: impl FnOnce(&mut Self)) {
        if self.depth == MAX_NESTING {
            let message =
                format!("this is nested more than {MAX_NESTING} deep, which is the limit");
            let problem = Diagnostic::error(self.here().span, message);
            self.problems.push(problem.help("give the inner part a task of its own"));
            self.skip_until(|_| false);
            self.last_error = Some(self.next);
            return;
        }
        self.depth += 1;
        content(self);
        self.depth -= 1;
    }

    fn name(&mut self, kind: Kind, what: &str) -> bool {
        let here = self.here();
        if self.at_name() {
            self.node(kind, Self::bump);
            return true;
        }
        let follower = self.ahead(1).kind;
        let used_as_name = matches!(follower, Kind::Assign | Kind::Colon | Kind::Bar)
            || (matches!(follower, Kind::OpenBrace | Kind::OpenParen) && !here.first_on_line);
        if self.at_any(RESERVED) && used_as_name {
            let message = format!("`{}` is a word of the language, not a name", here.meaning);
            self.error(Diagnostic::error(here.span, message).help("choose another name"));
            self.node(Kind::Skipped, Self::bump);
            return true;
        }
        self.expected(what);
        false
    }

    /// `( element, … )`, with a trailing comma allowed.
    fn brackets(&mut self, kind: Kind, element: impl Fn(&mut Self)) {
        self.node(kind, |parser| {
            parser.nested(|parser| {
                parser.bump();
                while !parser.at(Kind::CloseParen) {
                    element(parser);
                    if !parser.eat(Kind::Comma) {
                        break;
                    }
                }
                parser.close_paren("`,` or `)`");
            });
        });
    }

    fn close_paren(&mut self, what: &str) {
        if self.eat(Kind::CloseParen) {
            return;
        }
        self.expected(what);
        let ends = |l: Lexeme| {
            l.first_on_line
                || matches!(l.kind, Kind::CloseParen | Kind::OpenBrace | Kind::CloseBrace)
        };
        // If the bracket does close on this line, the mistake is in the tokens before it.
        let end = (0..64).find(|count| ends(self.ahead(*count)));
        if end.is_some_and(|count| self.ahead(count).kind == Kind::CloseParen) {
            self.skip_until(|parser| parser.at(Kind::CloseParen));
            self.bump();
        }
    }

    /// `{ element … }`. An element must take at least one token.
    fn braces(&mut self, element: impl Fn(&mut Self)) {
        let opening = self.here();
        if !self.at(Kind::OpenBrace) {
            return self.expected("`{`");
        }
        self.node(Kind::Block, |parser| {
            parser.nested(|parser| {
                parser.bump();
                while parser.at_inner_define() || !parser.at_block_end(opening) {
                    if parser.at_inner_define() {
                        let help = "move it to the top level, with a parameter for each variable";
                        parser.refuse("a `define` cannot be inside a block", help);
                        parser
                            .node(Kind::Skipped, |it| it.node(Kind::Definition, Self::definition));
                    } else if !parser.eat_separator() {
                        element(parser);
                    }
                }
                if parser.is_outdented(opening) || !parser.eat(Kind::CloseBrace) {
                    parser.unclosed(opening.span);
                }
            });
        });
    }

    fn at_inner_define(&self) -> bool {
        self.at_word("define") && self.missing_braces == 0 && self.at_item()
    }

    fn at_block_end(&self, opening: Lexeme) -> bool {
        self.at(Kind::CloseBrace)
            || self.at(Kind::End)
            || self.at_item()
            || self.is_outdented(opening)
    }

    fn is_outdented(&self, opening: Lexeme) -> bool {
        let here = self.here();
        let level = here.indent + u32::from(here.kind == Kind::CloseBrace);
        self.missing_braces > 0 && here.first_on_line && level <= opening.indent
    }

    fn unclosed(&mut self, opening: Span) {
        self.missing_braces = self.missing_braces.saturating_sub(1);
        let problem = Diagnostic::error(opening, "this `{` is never closed");
        self.error(
            problem.help("add a `}` where the block ends").fix(self.previous().span.after(), " }"),
        );
    }
}
