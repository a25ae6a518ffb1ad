//! Puts a submission's items into the teacher's file. The result is a plain source, so a link can
//! replay exactly what was graded.

use std::collections::{BTreeMap, BTreeSet};

use skulk_diagnostic::{Fix, Span};
use skulk_lang::Unit;
use skulk_lang::assist::{apply, definition};
use skulk_lang::outline::{Item, ItemKind, Outline};

use super::checks;
use super::submission::{Fate, Submission};
use crate::program::read;
use crate::testing::Suite;

/// A teacher's file with no solution in it.
#[derive(Debug)]
pub(super) struct Template {
    pub text: String,
    pub items: Vec<Item>,
    /// Indices into the items, by namespace and name.
    declared: BTreeMap<(Namespace, String), usize>,
    /// What each editable item must go on being, by its index.
    pub signatures: BTreeMap<usize, String>,
    /// Whether something editable draws on every action in the file.
    takes_new_actions: bool,
    /// For each other item that would, by its index: a `using` that lists the teacher's alone.
    pins: BTreeMap<usize, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Namespace {
    Types,
    Values,
    Tasks,
}

/// The teacher's file with a student's items in it.
pub(super) struct Merged {
    pub text: String,
    pub unit: Unit,
    /// In order of place.
    pub grafts: Vec<Graft>,
}

/// One of the student's items.
pub(super) struct Graft {
    /// In the merged text.
    pub span: Span,
    pub name_end: u32,
    /// Where it starts in the student's own text.
    pub origin: u32,
    pub fate: Fate,
}

impl Template {
    pub fn new(text: String) -> Self {
        let (items, unit) = (Outline::of(&text).items, read(&text));
        let numbered = || items.iter().enumerate();
        let declared = numbered().filter_map(|(at, item)| Some((key(item)?, at))).collect();
        let editable = numbered().filter(|(_, item)| item.editable);
        let signatures =
            editable.map(|(at, item)| (at, checks::signature(&unit, item.heading.end))).collect();
        let takes_new_actions = items.iter().any(|item| item.editable && item.uses_all_actions);
        let unlisted = numbered().filter(|(_, item)| item.uses_all_actions && !item.editable);
        let pins = unlisted.filter_map(|(at, item)| Some((at, using(&unit, item)?))).collect();
        Self { declared, signatures, takes_new_actions, pins, text, items }
    }

    pub fn fate(&self, item: &Item) -> Fate {
        match key(item).map(|key| self.declared.get(&key)) {
            Some(None) => Fate::Added,
            Some(Some(index)) if self.items[*index].editable => Fate::Replaces(*index),
            _ => Fate::Ignored,
        }
    }

    /// Whether it is a new action that has an effect without being called.
    pub fn takes_up(&self, item: &Item) -> bool {
        self.takes_new_actions && item.kind == ItemKind::Action && self.fate(item) == Fate::Added
    }

    pub fn has_fact(&self, name: &str) -> bool {
        self.declared.contains_key(&(Namespace::Values, name.into()))
    }

    /// The tests as they stand with this submission, or why it is refused.
    pub fn suite_for(&self, submission: &Submission) -> Result<Suite, String> {
        let mut submission = submission.clone();
        let mut merged = self.merge(&submission);
        while let Some(text) = merged.without_captures(&submission.text) {
            submission = Submission::read(&text, self)?;
            merged = self.merge(&submission);
        }
        checks::check(self, &merged, &submission.text)?;
        Suite::compile(&merged.text).map_err(|_| "it does not compile within the exercise".into())
    }

    fn merge(&self, submission: &Submission) -> Merged {
        let (mut answers, mut added) = (BTreeMap::new(), Vec::new());
        for item in &submission.items {
            match self.fate(item) {
                Fate::Replaces(index) if !answers.contains_key(&index) => {
                    answers.insert(index, item);
                }
                // A second answer is added too, for the checker to report.
                Fate::Replaces(_) | Fate::Added => added.push(item),
                Fate::Ignored => {}
            }
        }
        let (mut text, mut grafts, mut done) = (String::new(), Vec::new(), 0);
        let mut graft = |text: &mut String, item: &Item, fate| {
            let start = text.len();
            *text += &submission.text[item.unmarked as usize..item.span.end as usize];
            let (span, origin) = (Span::new(start, text.len()), item.unmarked);
            grafts.push(Graft {
                span,
                name_end: span.start + item.heading.end - origin,
                origin,
                fate,
            });
        };
        let adds_actions = added.iter().any(|item| item.kind == ItemKind::Action);
        for (index, item) in self.items.iter().enumerate() {
            if let Some(answer) = answers.get(&index) {
                text += &self.text[done..item.unmarked as usize];
                graft(&mut text, answer, Fate::Replaces(index));
                done = item.span.end as usize;
            } else if let Some(pin) = self.pins.get(&index).filter(|_| adds_actions) {
                let closing_brace = item.span.end as usize - 1;
                text += &self.text[done..closing_brace];
                text += pin;
                done = closing_brace;
            }
        }
        text += &self.text[done..];
        for item in added {
            text += "\n";
            graft(&mut text, item, Fate::Added);
            text += "\n";
        }
        Merged { unit: read(&text), text, grafts }
    }
}

/// The clause that spells out what a brain with no `using` can do, if that is anything.
fn using(unit: &Unit, item: &Item) -> Option<String> {
    let brain = unit.domain.compounds.iter().find(|compound| compound.span == item.span)?;
    let names = brain.repertoire.iter().map(|usable| unit.domain[usable.action].name.as_str());
    let names: Vec<&str> = names.collect();
    (!names.is_empty()).then(|| format!("  using {}\n", names.join(", ")))
}

pub(super) fn key(item: &Item) -> Option<(Namespace, String)> {
    let namespace = match item.kind {
        ItemKind::Type => Namespace::Types,
        ItemKind::Fact | ItemKind::Relation => Namespace::Values,
        ItemKind::Action | ItemKind::Compound => Namespace::Tasks,
        _ => return None,
    };
    Some((namespace, item.name.clone()))
}

impl Merged {
    pub fn graft_at(&self, offset: u32) -> Option<&Graft> {
        let index = self.grafts.partition_point(|graft| graft.span.end <= offset);
        self.grafts.get(index).filter(|graft| graft.span.start <= offset)
    }

    /// Where a place in the merged text is in the student's own, if it came from there.
    pub fn origin(&self, offset: u32) -> Option<u32> {
        self.graft_at(offset).map(|graft| graft.origin + offset - graft.span.start)
    }

    /// A file's own names shadow the world's and a test's, so `fact escaped = true` would change
    /// what the teacher wrote. Gives the student's text with such names renamed, if it has any.
    /// To refuse them would punish an innocent `fact damage`, and tell what hidden tests read.
    fn without_captures(&self, student: &str) -> Option<String> {
        let declared = |span: Span| definition(&self.text, &self.unit, span.start);
        let is_added =
            |span: &Span| self.graft_at(span.start).is_some_and(|g| g.fate == Fate::Added);
        let uses = self.unit.references.iter().map(|reference| reference.span);
        let of_teacher = uses.clone().filter(|span| self.graft_at(span.start).is_none());
        let captors: BTreeSet<Span> = of_teacher.filter_map(declared).filter(is_added).collect();
        if captors.is_empty() {
            return None;
        }
        let words = self.text.split(|c: char| !c.is_ascii_alphanumeric());
        let taken: BTreeSet<&str> = words.collect();
        let mut stems = ["own".to_string()].into_iter().chain((2..).map(|n| format!("own{n}")));
        let prefix = stems.find(|stem| !taken.contains(stem.as_str()))? + "_";
        let rename = |span: Span| {
            let start = self.origin(span.start)?;
            let fix = Fix { span: Span { start, end: start }, text: prefix.clone() };
            captors.contains(&declared(span)?).then_some(fix)
        };
        let mut edits: Vec<Fix> = uses.filter_map(rename).collect();
        skulk_model::sort_by_number(&mut edits, |edit| edit.span.start.into());
        edits.dedup();
        Some(apply(student, &edits))
    }
}
