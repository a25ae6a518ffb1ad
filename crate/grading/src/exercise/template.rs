//! A teacher's file, and the places in it that a submission may fill.

use std::collections::{BTreeMap, BTreeSet};

use skulk_lang::Unit;
use skulk_lang::mentions::{Mentions, mentions};
use skulk_lang::outline::{Item, ItemKind, Outline, YieldingWords};
use skulk_model::{Domain, Effect, Target};
use skulk_run::read;

use super::sharing::Sharing;
use super::signature::Signature;

/// A teacher's file with no solution in it.
#[derive(Debug)]
pub(super) struct Template {
    pub text: String,
    pub items: Vec<Item>,
    /// One for each item.
    pub mentions: Vec<Mentions>,
    /// Indices into the items, by namespace and name.
    declared: BTreeMap<(Namespace, String), usize>,
    /// The signature that each editable item must keep, by its index.
    pub signatures: BTreeMap<usize, Signature>,
    /// Whether something editable can use every action in the file.
    takes_new_actions: bool,
    /// For each other item that would, by its index: a `using` that lists the teacher's alone.
    pub pins: BTreeMap<usize, String>,
    /// The facts and relations that a starter's `finally` changes, each with that starter's index.
    pub cleaned_up: BTreeSet<(usize, String)>,
    pub sharing: Sharing,
    pub words: YieldingWords,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Namespace {
    Types,
    Values,
    Tasks,
}

/// What becomes of one of a submission's items.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    /// It takes the place of this editable item of the template.
    Replaces(usize),
    Added,
    Ignored,
}

impl Template {
    pub fn new(text: String) -> Self {
        let (items, unit) = (Outline::of(&text).items, read(&text));
        let numbered = || items.iter().enumerate();
        let declared = numbered().filter_map(|(at, item)| Some((key(item)?, at))).collect();
        let editable = numbered().filter(|(_, item)| item.editable);
        let signatures =
            editable.map(|(at, item)| (at, Signature::of(&unit, item.heading.end))).collect();
        let takes_new_actions = items.iter().any(|item| item.editable && item.uses_all_actions);
        let unlisted = numbered().filter(|(_, item)| item.uses_all_actions && !item.editable);
        let pins = unlisted.filter_map(|(at, item)| Some((at, using(&unit, item)?))).collect();
        let effects = unit.domain.compounds.iter().flat_map(|compound| &compound.finally);
        let cleaned_up = effects.filter_map(|effect| {
            let at = items.partition_point(|item| item.span.end <= effect.span.start);
            Some((at, target_name(&unit.domain, effect).filter(|_| items[at].editable)?.into()))
        });
        Self {
            cleaned_up: cleaned_up.collect(),
            sharing: Sharing::of(&unit, &items),
            words: YieldingWords::of(&text),
            mentions: mentions(&text),
            declared,
            signatures,
            takes_new_actions,
            pins,
            text,
            items,
        }
    }

    pub fn fate(&self, item: &Item) -> Fate {
        match key(item).map(|key| self.declared.get(&key)) {
            // Only the teacher's legend could give such a type its objects.
            Some(None) if !item.is_of_level => Fate::Added,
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
}

/// The clause that spells out what a brain with no `using` can do, if that is anything.
pub(super) fn using(unit: &Unit, item: &Item) -> Option<String> {
    let brain = unit.domain.compounds.iter().find(|compound| compound.span == item.span)?;
    let names = brain.repertoire.iter().map(|usable| unit.domain[usable.action].name.as_str());
    let names: Vec<&str> = names.collect();
    (!names.is_empty()).then(|| format!("  using {}\n", names.join(", ")))
}

/// The file's fact or relation that an effect changes.
pub(super) fn target_name<'a>(domain: &'a Domain, effect: &Effect) -> Option<&'a str> {
    match effect.target {
        Target::Fact(fact) | Target::Entry(fact, _) => Some(&domain[fact].name),
        Target::Tuple(relation, _) => Some(&domain[relation].name),
        Target::Sense(..) => None,
    }
}

pub(super) fn key(item: &Item) -> Option<(Namespace, String)> {
    let namespace = match item.kind {
        ItemKind::Type => Namespace::Types,
        ItemKind::Fact | ItemKind::Relation | ItemKind::Definition => Namespace::Values,
        ItemKind::Action | ItemKind::Compound => Namespace::Tasks,
        _ => return None,
    };
    Some((namespace, item.name.clone()))
}
