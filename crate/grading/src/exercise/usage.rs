//! Which of a student's items the tests can reach. A mistake in any other costs nothing.

use std::collections::{BTreeMap, BTreeSet};

use skulk_lang::mentions::{Mentions, Name, mentions};
use skulk_lang::outline::{Item, ItemKind, Outline};

use super::submission::{Broken, Submission, blanked};
use super::template::{Fate, Template, key};

/// Picks among the teacher's items that have no name to be called by.
pub(super) type Counts<'a> = &'a dyn Fn(&Item) -> bool;

/// The names that are used, starting from some of a teacher's items.
#[derive(Default)]
pub(super) struct Usage {
    pub names: BTreeSet<Name>,
    /// Where each of the student's items that is used starts.
    pub items: BTreeSet<u32>,
    /// Whether a search takes up every action that the student declares.
    takes_new_actions: bool,
}

/// An item of the teacher's or the student's.
struct Entry<'a> {
    item: &'a Item,
    mentions: &'a Mentions,
    is_students: bool,
}

impl Template {
    /// What is used by the agents, laws and tests that count.
    pub fn usage(&self, submission: &Submission, counts: Counts) -> Usage {
        let is_root = |item: &Item| key(item).is_none() && counts(item);
        let (own, own_mentions) = (Outline::of(&submission.text).items, mentions(&submission.text));
        let is_taken = |item: &Item| !item.hidden && self.fate(item) != Fate::Ignored;
        let students = own.iter().zip(&own_mentions).filter(|it| is_taken(it.0));
        let answered = BTreeSet::from_iter(students.clone().filter_map(|it| key(it.0)));
        let teachers = self.items.iter().zip(&self.mentions);
        let teachers = teachers.filter(|it| key(it.0).is_none_or(|key| !answered.contains(&key)));
        let entry = |is_students| move |(item, mentions)| Entry { item, mentions, is_students };
        let entries = Vec::from_iter(teachers.map(entry(false)).chain(students.map(entry(true))));
        let mut declarers = BTreeMap::<&Name, Vec<usize>>::new();
        for (at, entry) in entries.iter().enumerate() {
            entry.mentions.declared.iter().for_each(|it| declarers.entry(it).or_default().push(at));
        }
        let given = BTreeSet::from_iter(self.mentions.iter().flat_map(|it| &it.declared));

        let roots = |at: &usize| !entries[*at].is_students && is_root(entries[*at].item);
        let mut pending = Vec::from_iter((0..entries.len()).filter(roots));
        let mut usage = Usage::default();
        let (mut seen, mut searchers) = (BTreeSet::new(), BTreeSet::new());
        while let Some(at) = pending.pop() {
            let Entry { item, mentions, is_students } = entries[at];
            if !seen.insert(at) {
                continue;
            }
            usage.items.extend(is_students.then_some(item.span.start));
            // In the teacher's items, no name means one that a student has added.
            for name in mentions.used.iter().filter(|name| is_students || given.contains(name)) {
                if usage.names.insert(name.clone()) {
                    pending.extend(declarers.get(name).into_iter().flatten());
                }
            }
            let takes_new = is_students || item.editable;
            if item.uses_all_actions && searchers.insert(takes_new) {
                let is_taken = |at: &usize| {
                    let Entry { item, is_students, .. } = entries[*at];
                    let is_new = is_students && self.fate(item) == Fate::Added;
                    item.kind == ItemKind::Action && (takes_new || !is_new)
                };
                pending.extend((0..entries.len()).filter(is_taken));
            }
        }
        usage.takes_new_actions = searchers.contains(&true);
        usage
    }

    /// Fails if a part with a syntax error may be an item that is used, or is all that was done.
    pub fn check_broken(&self, submission: &Submission, counts: Counts) -> Result<(), String> {
        let Some(first) = submission.broken.first() else { return Ok(()) };
        if submission.is_starter(self) {
            return Err(first.complaint.clone());
        }
        let usage = self.usage(submission, counts);
        let fixed = self.items.iter().filter(|item| !item.editable);
        let sound = submission.items.iter().chain(fixed).filter(|item| key(item).is_some());
        let is_task = |item: &Item| matches!(item.kind, ItemKind::Action | ItemKind::Compound);
        let sound = BTreeSet::from_iter(sound.map(|item| (is_task(item), item.name.clone())));
        let matters = |part: &&Broken| {
            let mut missing = part.names.iter().filter(|name| !sound.contains(*name));
            missing.any(|name| {
                usage.names.contains(name) || (part.is_action && usage.takes_new_actions)
            })
        };
        submission.broken.iter().find(matters).map_or(Ok(()), |part| Err(part.complaint.clone()))
    }

    /// The submission with blanks for the items that nothing uses, if it has any.
    pub fn without_unused(&self, submission: &Submission, counts: Counts) -> Option<Submission> {
        let used = self.usage(submission, counts).items;
        let is_kept = |it: &Item| self.fate(it) == Fate::Ignored || used.contains(&it.span.start);
        let (items, unused): (Vec<_>, Vec<_>) = submission.items.iter().cloned().partition(is_kept);
        let mut text = submission.text.clone();
        for item in &unused {
            text.replace_range(item.span.range(), &blanked(&submission.text[item.span.range()]));
        }
        (!unused.is_empty()).then(|| Submission { text, items, broken: Vec::new() })
    }
}
