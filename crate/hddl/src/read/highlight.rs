//! Colours, from the words around each word, so that a text with errors has them too.

use skulk_diagnostic::Span;

use super::tree::{Token, tokens};
use crate::Set;
use crate::names::fold;

const KEYWORDS: &[&str] = &[
    "define", "domain", "problem", "and", "or", "not", "imply", "forall", "exists", "when",
    "either", "sortof", "=", "<", "increase",
];

/// The spans of a domain or a problem that deserve a colour, in order, each with its class.
pub fn highlight(text: &str) -> Vec<(Span, &'static str)> {
    let text = if text.len() > super::MAX_BYTES { "" } else { text };
    let word = |span: Span| fold(&text[span.range()]);
    let after = |(before, (_, span)): ((Token, Span), (Token, Span))| {
        (word(before.1) == ":action").then(|| word(span))
    };
    let actions: Set<_> = tokens(text).zip(tokens(text).skip(1)).filter_map(after).collect();

    let mut stretches = Vec::new();
    // The last token, and the last keyword that began with a colon.
    let (mut before, mut field) = (word(Span::default()), word(Span::default()));
    let (mut tokens, mut in_either) = (tokens(text).peekable(), false);
    while let Some((token, span)) = tokens.next() {
        if token == Token::Comment {
            stretches.push((span, "comment"));
            continue;
        }
        let (this, is_first) = (word(span), before == "(");
        let has_tasks = field.ends_with("tasks") || field == ":task";
        in_either = this == "either" || (in_either && token == Token::Word);
        let class = match &*this {
            "(" | ")" | "-" => None,
            _ if this.starts_with(':') => {
                field = this.clone();
                Some("keyword")
            }
            _ if this.starts_with('?') => Some("variable"),
            _ if is_first && KEYWORDS.contains(&&*this) => Some("keyword"),
            _ if field == ":metric" && this == "minimize" => Some("keyword"),
            _ if before == "-" || in_either || field == ":types" => Some("type"),
            _ if before == ":action" => Some("action"),
            _ if before == ":task" => Some("task"),
            _ if matches!(&*before, ":method" | ":domain") || field.is_empty() => Some("label"),
            _ if field.starts_with(":order") && !has_tasks => Some("label"),
            _ if !is_first && this.parse::<f64>().is_ok() => Some("number"),
            _ if !is_first => Some("object"),
            _ if !has_tasks => Some("fact"),
            _ if tokens.peek().is_some_and(|next| next.0 == Token::Open) => Some("label"),
            _ => Some(if actions.contains(&this) { "action" } else { "task" }),
        };
        stretches.extend(class.map(|class| (span, class)));
        before = this;
    }
    stretches
}
