//! Making an exercise of a file, by edits of its text.

use std::collections::{BTreeMap, BTreeSet};

use skulk_diagnostic::{Fix, Lines, Span};
use skulk_lang::assist::apply;
use skulk_lang::mentions::mentions;
use skulk_lang::outline::{ESCAPED_QUOTES, Item, ItemKind, Outline};
use skulk_run::{Severity, check};

use super::template::key;
use super::{Exercise, Marks};
use crate::testing::{Suite, TestResult};

skulk_run::data! {
    #[derive(Copy, serde::Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum Role {
        /// Students get it, and cannot change it.
        Given,
        /// Students get it as their starter.
        Editable,
        /// Students get an empty starter, and it is the solution to that.
        Answer,
        Hidden,
    }

    /// An item that can have more than one role.
    pub struct ExerciseItem {
        /// Such as `selector mission`.
        pub heading: String,
        pub line: u32,
        pub is_test: bool,
        pub role: Role,
        pub roles: Vec<Role>,
    }

    /// How the starter and the solution do.
    pub struct Audit {
        pub starter: Vec<TestResult>,
        /// `None` if there is no solution.
        pub solution: Option<Marks>,
    }
}

/// In written order. A starter and its solution are one item.
pub fn items(source: &str) -> Vec<ExerciseItem> {
    let (all, lines) = (Outline::of(source).items, Lines::new(source));
    let described = |(item, solution): (&Item, Option<&Item>)| {
        let heading = source[item.unmarked as usize..item.heading.end as usize].split_whitespace();
        ExerciseItem {
            heading: Vec::from_iter(heading).join(" "),
            line: lines.position(item.span.start).line,
            is_test: item.kind == ItemKind::Test,
            role: role_of(item, solution),
            roles: match item.kind {
                ItemKind::Test | ItemKind::Type => vec![Role::Given, Role::Hidden],
                ItemKind::Compound => vec![Role::Given, Role::Editable, Role::Answer, Role::Hidden],
                _ if solution.is_some() => {
                    vec![Role::Given, Role::Editable, Role::Answer, Role::Hidden]
                }
                _ => vec![Role::Given, Role::Editable, Role::Hidden],
            },
        }
    };
    listed(&all).into_iter().map(described).collect()
}

fn role_of(item: &Item, solution: Option<&Item>) -> Role {
    match (item.editable, item.hidden) {
        (true, _) if solution.is_some() => Role::Answer,
        (true, _) => Role::Editable,
        (_, true) => Role::Hidden,
        _ => Role::Given,
    }
}

/// Each with its solution.
fn listed(all: &[Item]) -> Vec<(&Item, Option<&Item>)> {
    let keyed = |is_wanted: fn(&Item) -> bool| {
        let items = all.iter().filter(|item| is_wanted(item));
        BTreeMap::from_iter(items.filter_map(|item| Some((key(item)?, item))))
    };
    let (starters, hidden) = (keyed(|it| it.editable), keyed(|it| it.hidden));
    let is_listed = |item: &&Item| match key(item) {
        Some(key) => !(item.is_of_level || (item.hidden && starters.contains_key(&key))),
        None => item.kind == ItemKind::Test,
    };
    let solution = |item: &Item| hidden.get(&key(item).filter(|_| item.editable)?).copied();
    all.iter().filter(is_listed).map(|item| (item, solution(item))).collect()
}

/// Gives one of [`items`] another role. It is refused if the source would then have an error.
pub fn with_role(source: &str, index: usize, role: Role) -> Result<String, String> {
    let all = Outline::of(source).items;
    let (item, solution) = *listed(&all).get(index).ok_or("That item is no longer in the text.")?;
    let body = |item: &Item| &source[item.unmarked as usize..item.span.end as usize];
    let mark = match role {
        Role::Given => "",
        Role::Editable | Role::Answer => "editable ",
        Role::Hidden => "hidden ",
    };
    let marked =
        |item: &Item| Fix { span: Span { end: item.unmarked, ..item.span }, text: mark.into() };
    let text = match solution {
        _ if role == role_of(item, solution) => return Ok(source.into()),
        None if role == Role::Answer => {
            let heading = body(item).split_once('{').ok_or("Only a task can be emptied.")?.0;
            // The comments above it may describe the answer, so they stay with that.
            let top = top_of(source, item);
            let text = format!(
                "editable {heading}{{}}\n\n{}hidden ",
                &source[top..item.span.start as usize]
            );
            let own = Fix { span: Span::new(top, item.unmarked as usize), text };
            with_helpers(source, &all, item, vec![own], true)
        }
        None => apply(source, &[marked(item)]),
        // The solution takes the starter's place, unless someone has written in that.
        Some(solution) if is_empty(body(item)) => {
            let end = source.len() - source[item.span.end as usize..].trim_start().len();
            let starter =
                Fix { span: Span::new(item.span.start as usize, end), text: String::new() };
            with_helpers(
                source,
                &all,
                solution,
                vec![starter, marked(solution)],
                role == Role::Hidden,
            )
        }
        Some(_) => {
            let name = &item.name;
            return Err(format!(
                "`{name}` has both a starter and a solution. Delete one of them in the text first."
            ));
        }
    };
    match check(&text).iter().find(|problem| problem.severity == Severity::Error) {
        Some(error) => Err(format!("That would make an error: {}.", error.message)),
        None => Ok(text),
    }
}

/// Where the comment lines straight above an item start, or else the item.
fn top_of(source: &str, item: &Item) -> usize {
    let before = &source[..item.span.start as usize];
    let comments = before.split_inclusive('\n').rev().take_while(|line| line.starts_with("//"));
    before.len() - comments.map(str::len).sum::<usize>()
}

/// Makes some edits, and hides or shows the tasks and definitions that only one task leads to.
fn with_helpers(
    source: &str,
    all: &[Item],
    task: &Item,
    mut edits: Vec<Fix>,
    hides: bool,
) -> String {
    let mentions = mentions(source);
    let declared =
        (0..all.len()).flat_map(|at| mentions[at].declared.iter().map(move |it| (it, at)));
    let declarers = BTreeMap::from_iter(declared.filter(|it| all[it.1].span != task.span));
    let reached = |mut pending: Vec<usize>| {
        let mut seen = BTreeSet::new();
        while let Some(at) = pending.pop() {
            let used = mentions[at].used.iter().filter_map(|name| declarers.get(name));
            pending.extend(seen.insert(at).then_some(used).into_iter().flatten());
        }
        seen
    };
    let own = reached(Vec::from_iter(all.iter().position(|it| it.span == task.span)));
    let is_answer = |at: usize| all.iter().any(|it| it.editable && key(it) == key(&all[at]));
    let is_other =
        |at: &usize| !own.contains(at) || all[*at].editable || all[*at].kind == ItemKind::Action;
    let shared =
        if hides { reached((0..all.len()).filter(is_other).collect()) } else { BTreeSet::new() };
    for at in own.difference(&shared).filter(|at| all[**at].span != task.span) {
        let item = &all[*at];
        let is_changed = match hides {
            true => !item.hidden && matches!(item.kind, ItemKind::Compound | ItemKind::Definition),
            false => item.hidden && !is_answer(*at),
        };
        let text = if hides { "hidden " } else { "" }.into();
        edits.extend(
            is_changed.then_some(Fix { span: Span { end: item.unmarked, ..item.span }, text }),
        );
    }
    edits.sort_by_key(|edit| edit.span);
    apply(source, &edits)
}

fn is_empty(item: &str) -> bool {
    item.split_once('{').is_some_and(|(_, rest)| rest.trim() == "}")
}

/// A new statement goes last, so that the file still opens on its code. An empty one is removed.
pub fn with_statement(source: &str, markdown: &str) -> String {
    let old = Outline::of(source).items.into_iter().find(|item| item.kind == ItemKind::Statement);
    let text = markdown.trim_start_matches('\n').trim_end().replace("\"\"\"", ESCAPED_QUOTES);
    let item = format!("statement \"\"\"\n{text}\n\"\"\"");
    match old {
        Some(old) if text.is_empty() => crate::cutting::cut(source, [old.span].into_iter()),
        Some(old) => apply(source, &[Fix { span: old.span, text: item }]),
        None if text.is_empty() => source.into(),
        None => format!("{}\n\n{item}\n", source.trim_end()),
    }
}

impl Exercise {
    /// The starter's results are those of its tests. As a hand-in, it would earn nothing.
    pub fn audit(&self) -> Audit {
        let suite = Suite::compile(&self.whole.text).ok();
        let results = |suite: &Suite| Vec::from_iter((0..self.tests.len()).map(|at| suite.run(at)));
        let solution = self.solution().map(|solution| self.grade(solution));
        Audit { starter: suite.as_ref().map(results).unwrap_or_default(), solution }
    }
}
