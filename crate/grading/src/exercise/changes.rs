//! The changes to an exercise that marking will ignore, for an editor to point out.

use std::collections::{BTreeMap, BTreeSet};

use skulk_diagnostic::Lines;
use skulk_lang::outline::{Item, ItemKind, Outline};

use super::submission::{title, without_syntax_errors, wording};
use super::template::{Namespace, key};

skulk_run::data! {
    pub struct IgnoredChange {
        pub message: String,
        /// Of the item, from 1. `None` if the change is that it is gone.
        pub line: Option<u32>,
        /// All of the item, in UTF-16 units.
        pub from: u32,
        pub to: u32,
    }
}

/// What makes an item of one file the same as an item of another, whatever it says.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Identity {
    Declared(Namespace, String),
    Solution(Namespace, String),
    Other(ItemKind, String),
}

/// Unlike the grader's notes, it takes the submission to be the whole exercise after editing.
pub(super) fn ignored(exercise: &str, submission: &str) -> Vec<IgnoredChange> {
    let (sound, broken) = without_syntax_errors(submission);
    let (given, own) = (Outline::of(exercise).items, Outline::of(&sound));
    if !own.errors.is_empty() {
        return Vec::new();
    }
    let originals: BTreeMap<Identity, &Item> = given.iter().map(|it| (identity(it), it)).collect();
    // Several laws may have one heading, and a file may have several legends.
    let unnamed = given.iter().filter(|item| key(item).is_none() && item.kind != ItemKind::Test);
    let unnamed: BTreeSet<_> = unnamed.map(|item| wording(exercise, item)).collect();
    let lines = Lines::new(submission);
    let changed = own.items.iter().filter_map(|item| {
        let why = match originals.get(&identity(item)) {
            Some(original) if original.editable => return None,
            _ if unnamed.contains(&wording(submission, item)) => return None,
            Some(original) if wording(exercise, original) == wording(submission, item) => {
                return None;
            }
            Some(_) if item.kind == ItemKind::Test => "is graded in the exercise's version",
            None if item.kind == ItemKind::Test => "is your own, and earns no points",
            _ if item.hidden => "is hidden, and is not part of an answer",
            None if key(item).is_some() && !item.is_of_level => return None,
            _ => "is not editable",
        };
        let (start, end) = (lines.position(item.span.start), lines.position(item.span.end));
        let message = format!("`{}` {why}", title(submission, item));
        Some(IgnoredChange { message, line: Some(start.line), from: start.utf16, to: end.utf16 })
    });
    let kept: BTreeSet<Identity> = own.items.iter().map(identity).collect();
    // An item with a syntax error is not missing.
    let counts = |item: &&Item| broken.is_empty() && (!item.hidden || item.kind == ItemKind::Test);
    let gone = given.iter().filter(counts).filter(|item| !kept.contains(&identity(item)));
    let gone = gone.map(|item| IgnoredChange {
        message: format!(
            "`{}` is missing, so the exercise's version is used",
            title(exercise, item)
        ),
        line: None,
        from: 0,
        to: 0,
    });
    changed.chain(gone).collect()
}

fn identity(item: &Item) -> Identity {
    match (key(item), item.kind) {
        (Some((space, name)), _) if item.hidden => Identity::Solution(space, name),
        (Some((space, name)), _) => Identity::Declared(space, name),
        (None, ItemKind::World | ItemKind::Level | ItemKind::Statement) => {
            Identity::Other(item.kind, String::new())
        }
        (None, kind) => Identity::Other(kind, item.name.clone()),
    }
}
