//! The names that each item of a source declares and uses, by syntax alone, so that a source with
//! errors has them too.

use std::collections::BTreeSet;

use crate::normalize;
use crate::parser::parse_file;
use crate::syntax::{Kind, Node, Parts, Token};

/// A name, and whether it is a task's. A fact and a task may share one.
pub type Name = (bool, String);

#[derive(Debug, Default)]
pub struct Mentions {
    /// Its own name, and for a type those of its objects.
    pub declared: Vec<Name>,
    /// It may have too many, as a variable is not told from a fact.
    pub used: BTreeSet<Name>,
}

/// One for each item of the source's [`Outline`](crate::outline::Outline).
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
