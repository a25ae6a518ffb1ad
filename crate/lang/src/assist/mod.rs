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

use skulk_diagnostic::Fix;

/// A source after edits that are in order and do not overlap.
pub fn apply(source: &str, edits: &[Fix]) -> String {
    let (mut edited, mut done) = (String::new(), 0);
    for edit in edits {
        edited.push_str(&source[done..edit.span.start as usize]);
        edited.push_str(&edit.text);
        done = edit.span.end as usize;
    }
    edited + &source[done..]
}
