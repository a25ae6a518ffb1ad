//! Help for an editor. All of it works on a unit with errors, unless it says otherwise.

pub mod reshape;

mod completion;
mod entry;
mod fingerprints;
mod glossary;
mod layout;
mod lookup;
mod remedies;
mod rename;
mod setup;

pub use completion::{Completion, complete};
pub use entry::Entry;
pub use fingerprints::world_fingerprints;
pub use lookup::{definition, hover};
pub use remedies::{Remedy, remedies};
pub use rename::{renamable, rename};
pub use setup::{level_text, setting_text, with_setup};

use skulk_model::{Type, Vocabulary};

use crate::Unit;
pub use crate::edits::apply;
use crate::unit::Namespace;

/// What the help needs to know of the worlds.
#[derive(Clone, Copy)]
pub struct Worlds<'a> {
    pub vocabularies: &'a [&'static Vocabulary],
    /// The names on a file's level, such as `door_A`. Only its world can read them off.
    pub level_names: fn(&Unit) -> Vec<String>,
}

impl Worlds<'_> {
    /// The first few of each type, apart from those whose names the file has taken.
    fn level_objects(&self, unit: &Unit) -> Vec<(String, Type)> {
        let mut counts = std::collections::BTreeMap::new();
        let typed = (self.level_names)(unit).into_iter().filter_map(|name| {
            let ty = unit.domain.vocabulary.level_type(&name)?;
            let count = *counts.entry(ty.0).and_modify(|count| *count += 1).or_insert(0);
            let is_free = !unit.names[Namespace::Values as usize].contains_key(&name);
            (is_free && count < MOST_NUMBERED).then_some((name, Type::Object(ty)))
        });
        typed.collect()
    }
}

/// Of the objects that a level makes of one type. Thousands would bury all else.
const MOST_NUMBERED: u32 = 30;
