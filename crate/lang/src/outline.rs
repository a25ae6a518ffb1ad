//! The items of a source, by syntax alone: enough to list its tests, or to cut and join it.

use skulk_diagnostic::{Diagnostic, Span, split_lines};

use crate::parser::parse_file;
use crate::syntax::{Kind, Node, Parts, span};
use crate::words::NODE_WORDS;
use crate::{MAX_SOURCE_BYTES, unquote};

pub struct Outline {
    /// In order of place.
    pub items: Vec<Item>,
    /// Those between items, in order.
    pub comments: Vec<Span>,
    /// Its errors of syntax.
    pub errors: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub kind: ItemKind,
    /// Empty if it has none. That of an `agent each` line is like `each Villager`, that of a
    /// `look` for a type is the type's, and that of a law is its heading.
    pub name: String,
    /// All of it.
    pub span: Span,
    /// From its start to the end of its name, or to what a law has before its `{`.
    pub heading: Span,
    /// Where it starts, leaving out any `editable` or `hidden`.
    pub unmarked: u32,
    pub editable: bool,
    pub hidden: bool,
    /// Whether it is `goals` or a `lookahead` with no `using`.
    pub uses_all_actions: bool,
    /// Whether it is a type whose objects come from the level.
    pub is_of_level: bool,
    /// The points of a test.
    pub points: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ItemKind {
    World,
    Level,
    Rules,
    Type,
    Fact,
    Relation,
    /// A `define` or a `sense function`.
    Definition,
    Operator,
    Action,
    /// Any task that is not an action.
    Compound,
    Agent,
    Legend,
    Look,
    Solid,
    Law,
    Outcome,
    Metric,
    Test,
    Statement,
    /// What an error made the parser skip.
    Unreadable,
}

impl Outline {
    pub fn of(source: &str) -> Self {
        let mut errors = Vec::new();
        if source.len() > MAX_SOURCE_BYTES {
            errors.push(Diagnostic::error(Span::default(), "it is larger than the limit of 1 MiB"));
            return Self { items: Vec::new(), comments: Vec::new(), errors };
        }
        let file = parse_file(source, &mut errors);
        skulk_model::sort_by_number(&mut errors, |error| error.span.start.into());
        let tokens = file.children_with_tokens().filter_map(|element| element.into_token());
        let comments = tokens.filter(|token| token.kind() == Kind::Comment);
        Self {
            items: file.children().map(|node| item(&node)).collect(),
            comments: comments.map(|comment| span(comment.text_range())).collect(),
            errors,
        }
    }
}

/// How a statement holds the quotes that would end it.
pub const ESCAPED_QUOTES: &str = r#"\"\"\""#;

/// The Markdown of a `statement` item, without the indentation that its lines share.
pub fn statement(item: &str) -> Option<String> {
    let inner = item.split_once("\"\"\"")?.1.strip_suffix("\"\"\"")?;
    let mut lines = split_lines(inner).map(|(_, line)| line);
    let first = lines.next().unwrap_or_default().trim_start();
    let rest = Vec::from_iter(lines);
    let margin = |line: &&str| line.chars().take_while(|c| c.is_whitespace()).count();
    let shared = rest.iter().filter(|line| !line.trim().is_empty()).map(margin).min().unwrap_or(0);
    let mut text = first.to_string();
    for line in rest {
        text.push('\n');
        text.extend(line.chars().skip(shared));
    }
    Some(text.trim_start_matches('\n').trim_end().replace(ESCAPED_QUOTES, "\"\"\""))
}

/// The tokens of a text, which stay the same when only its layout and comments change.
pub fn tokens(text: &str) -> Vec<&str> {
    let lexemes = crate::lexer::lex(text, &mut Vec::new()).into_iter();
    let separates = |kind| matches!(kind, Kind::Comma | Kind::Semicolon);
    let meaningful = lexemes.filter(|lexeme| !lexeme.kind.is_trivia() && !separates(lexeme.kind));
    meaningful.map(|lexeme| lexeme.meaning).collect()
}

/// Every comment of a text, within items too.
pub fn comments(text: &str) -> Vec<Span> {
    let lexemes = crate::lexer::lex(text, &mut Vec::new()).into_iter();
    lexemes.filter(|lexeme| lexeme.kind == Kind::Comment).map(|lexeme| lexeme.span).collect()
}

/// How a text uses the words that stop being keywords in a file that has them as names.
#[derive(Debug, Default)]
pub struct YieldingWords {
    pub keywords: Vec<&'static str>,
    /// In order of place.
    pub names: Vec<(&'static str, Span)>,
}

impl YieldingWords {
    pub fn of(source: &str) -> Self {
        let mut found = Self::default();
        let elements = parse_file(source, &mut Vec::new()).descendants_with_tokens();
        for token in elements.filter_map(|element| element.into_token()) {
            let mut words = NODE_WORDS.iter().chain(&["finally", "reactive", "utility", "if"]);
            let Some(&word) = words.find(|word| **word == token.text()) else { continue };
            if token.kind() != Kind::Keyword {
                found.names.push((word, span(token.text_range())));
            } else if !found.keywords.contains(&word) {
                found.keywords.push(word);
            }
        }
        found
    }
}

fn item(node: &Node) -> Item {
    let (editable, hidden) = (node.keyword("editable").is_some(), node.keyword("hidden").is_some());
    let first_word = node.tokens().nth(usize::from(editable || hidden));
    let other_name = || match node.kind() {
        Kind::Agent => Some(format!("each {}", node.part(Kind::TypeName)?)),
        Kind::Look => Some(node.part(Kind::Param)?.part(Kind::TypeName)?.to_string()),
        Kind::Law => {
            let words = node.all_tokens().take_while(|token| token.kind() != Kind::OpenBrace);
            Some(Vec::from_iter(words.map(|word| word.text().to_string())).join(" "))
        }
        _ => text_of(node),
    };
    Item {
        kind: match node.kind() {
            Kind::World => ItemKind::World,
            Kind::Level => ItemKind::Level,
            Kind::Rules => ItemKind::Rules,
            Kind::TypeDecl => ItemKind::Type,
            Kind::Fact => ItemKind::Fact,
            Kind::Relation => ItemKind::Relation,
            Kind::Definition => ItemKind::Definition,
            Kind::Operator => ItemKind::Operator,
            Kind::Action => ItemKind::Action,
            Kind::Compound => ItemKind::Compound,
            Kind::Agent => ItemKind::Agent,
            Kind::Legend => ItemKind::Legend,
            Kind::Look if node.keyword("solid").is_some() => ItemKind::Solid,
            Kind::Look => ItemKind::Look,
            Kind::Law => ItemKind::Law,
            Kind::Measure if node.keyword("outcome").is_some() => ItemKind::Outcome,
            Kind::Measure => ItemKind::Metric,
            Kind::Test => ItemKind::Test,
            Kind::Statement => ItemKind::Statement,
            _ => ItemKind::Unreadable,
        },
        name: node.name().map(|name| name.0).or_else(other_name).unwrap_or_default(),
        span: node.span(),
        heading: heading(node),
        unmarked: first_word.map_or(node.span().start, |word| span(word.text_range()).start),
        editable,
        hidden,
        uses_all_actions: node.keyword("goals").or(node.keyword("lookahead")).is_some()
            && node.part(Kind::Block).is_some_and(|block| block.clauses("using").next().is_none()),
        is_of_level: node.kind() == Kind::TypeDecl && is_of_level(node),
        points: points(node),
    }
}

pub(crate) fn heading(node: &Node) -> Span {
    let text = node.tokens().find(|token| token.kind() == Kind::Text);
    let name = node.name().map(|name| name.1).or(text.map(|text| span(text.text_range())));
    let last = match node.kind() {
        Kind::Legend | Kind::Statement => node.keywords_span(),
        Kind::Look => name.or(node.part(Kind::Param).map(|param| param.span())),
        Kind::Law => {
            node.children().take_while(|it| it.kind() != Kind::Block).last().map(|it| it.span())
        }
        _ => name,
    };
    last.map_or(node.span(), |last| node.span().to(last))
}

/// The text that a node holds: a test's name, or a hint.
pub(crate) fn text_of(node: &Node) -> Option<String> {
    unquote(node.tokens().find(|token| token.kind() == Kind::Text)?.text())
}

/// Whether a type's declaration lists no objects.
pub(crate) fn is_of_level(node: &Node) -> bool {
    node.tokens().all(|token| token.kind() != Kind::Assign)
}

pub(crate) fn points(test: &Node) -> f64 {
    let number = test.tokens().find(|token| token.kind() == Kind::Number);
    number.and_then(|number| number.text().parse().ok()).unwrap_or(1.0)
}
