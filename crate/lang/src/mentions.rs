//! The names that each item of a source declares and uses, by syntax alone, so that a source with
//! errors has them too.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::lexer::lex;
use crate::normalize;
use crate::outline::Outline;
use crate::parser::parse_file;
use crate::syntax::{Kind, Node, Parts, Token};
use crate::words::{ITEM_WORDS, NODE_WORDS};

/// A name, and whether it is a task's. A fact and a task may share one.
pub type Name = (bool, String);

#[derive(Debug, Default)]
pub struct Mentions {
    /// Its own name, and for a type those of its objects.
    pub declared: Vec<Name>,
    /// It may have too many, as a variable is not told from a fact.
    pub used: BTreeSet<Name>,
}

/// One for each item of the source's [`Outline`].
pub fn mentions(source: &str) -> Vec<Mentions> {
    parse_file(source, &mut Vec::new()).children().map(|item| of_item(&item)).collect()
}

fn of_item(item: &Node) -> Mentions {
    let mut found = Mentions::default();
    let is_task = matches!(item.kind(), Kind::Action | Kind::Compound);
    let declares = is_task
        || matches!(item.kind(), Kind::TypeDecl | Kind::Fact | Kind::Relation | Kind::Definition);
    for word in item.all_tokens().filter(|token| token.kind() == Kind::Word) {
        let name = normalize(word.text());
        match owner_of_name(&word) {
            Some(owner) if owner == *item && declares => found.declared.push((is_task, name)),
            Some(owner) if matches!(owner.kind(), Kind::Compound | Kind::Param | Kind::Step) => {}
            // As in `done(walk)`, a test has tasks among its values.
            _ if item.kind() == Kind::Test => {
                found.used.extend([(true, name.clone()), (false, name)])
            }
            owner => _ = found.used.insert((owner.is_some_and(|it| is_call_of_task(&it)), name)),
        }
    }
    found
}

pub(crate) fn owner_of_name(word: &Token) -> Option<Node> {
    word.parent().filter(|it| it.kind() == Kind::Name)?.parent()
}

pub(crate) fn is_call_of_task(call: &Node) -> bool {
    let holds_tasks =
        |it: Node| matches!(it.kind(), Kind::Step | Kind::Agent) || it.keyword("using").is_some();
    call.kind() == Kind::Call && call.parent().is_some_and(holds_tasks)
}

/// Splits a source with syntax errors where a person would see a new item begin: at its left
/// margin. The parser cannot know where an item with no `}` ends.
pub fn paragraphs(source: &str) -> Vec<Range<usize>> {
    let Outline { items, errors, .. } = Outline::of(source);
    let is_within_a_sound_item = |at: u32| {
        let next = items.partition_point(|item| item.span.start < at);
        let end = items.get(next).map_or(u32::MAX, |item| item.span.start);
        items[..next].last().is_some_and(|item| {
            let error = errors.get(errors.partition_point(|it| it.span.start < item.span.start));
            at < item.span.end && error.is_none_or(|error| error.span.start > end)
        })
    };
    let lexemes = lex(source, &mut Vec::new());
    let margin = lexemes.iter().find(|it| !it.kind.is_trivia()).map_or(0, |it| it.indent);
    let (mut starts, mut is_set_apart) = (vec![0], false);
    for lexeme in lexemes {
        if lexeme.kind.is_trivia() {
            is_set_apart |= skulk_diagnostic::line_breaks(lexeme.meaning) > 1;
            continue;
        }
        let is_item = [ITEM_WORDS, NODE_WORDS].iter().any(|it| it.contains(&lexeme.meaning));
        let opens = lexeme.kind == Kind::Word && (is_item || is_set_apart);
        let is_at_margin = lexeme.first_on_line && lexeme.indent <= margin;
        if opens && is_at_margin && !is_within_a_sound_item(lexeme.span.start) {
            starts.push(lexeme.span.start as usize);
        }
        is_set_apart = false;
    }
    starts.push(source.len());
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}
