//! Help for an editor: completion, hover, definitions, renaming, quick fixes and formatting.
//!
//! Each function takes a whole source. Places in it count UTF-16 units, and a place past its end
//! is its end. Docs, titles and reasons are plain text, with code between backticks.
//!
//! ```
//! let tidy = skulk_editor::format("action  wave{do wait( 1 )}").unwrap();
//! assert_eq!(tidy, "action wave { do wait(1) }\n");
//! ```

mod highlight;
mod outline;
mod painter;
mod passage;
mod reshaping;
mod rules;

use skulk_diagnostic::{Fix, Lines, Span};
use skulk_lang::assist as lang;
use skulk_model::Vocabulary;
use skulk_run::{Replacement, analyse, read};
use skulk_worlds::WORLDS;

pub use self::highlight::highlight;
pub use self::outline::{Editable, Outline, TestInfo, outline};
pub use self::painter::{BrushView, Flaw, Painted, Painter, Sketch, Stroke};
pub use self::reshaping::{
    ArgumentChoice, Field, Gesture, NodePart, Options, PaletteEntry, PaletteParam, Reshaped, field,
    node_options, palette, reshape,
};
pub use self::rules::{RuleView, rules, with_rule};

skulk_run::data! {
    #[derive(Copy)]
    pub struct Extent {
        pub from: u32,
        pub to: u32,
    }

    /// What kind of word this is, and its documentation.
    pub struct Meaning {
        /// One of [`skulk_lang::HIGHLIGHTS`].
        pub class: &'static str,
        pub signature: String,
        pub doc: String,
    }

    pub struct Completions {
        /// The word being typed, which may be empty. The options are not filtered by it.
        pub word: Extent,
        pub options: Vec<Completion>,
    }

    pub struct Completion {
        pub label: String,
        /// What follows the label in its signature, such as `(to: Place)`.
        pub detail: String,
        /// Names for its arguments, if it should be given brackets.
        pub params: Option<Vec<String>>,
        /// From -3 to 3. Higher is likelier.
        pub rank: i32,
        pub meaning: Meaning,
    }

    pub struct Hover {
        pub word: Extent,
        pub meaning: Meaning,
    }

    pub struct QuickFix {
        /// The place of the problem that it fixes.
        pub problem: Extent,
        pub title: String,
        pub change: Replacement,
    }
}

/// The completions at a place, even if the source is unfinished.
pub fn complete(source: &str, at: u32) -> Completions {
    let lines = Lines::new(source);
    let (word, found) = lang::complete(source, with_levels(&worlds()), lines.byte(at));
    let convert = |lang::Completion { label, detail, params, rank, entry }| Completion {
        label,
        detail,
        params,
        rank,
        meaning: meaning(entry),
    };
    Completions { word: extent(&lines, word), options: found.into_iter().map(convert).collect() }
}

pub fn hover(source: &str, at: u32) -> Option<Hover> {
    let lines = Lines::new(source);
    let (word, entry) = lang::hover(source, &read(source), lines.byte(at))?;
    Some(Hover { word: extent(&lines, word), meaning: meaning(entry) })
}

/// Where the source declares the name at a place. The world's names are declared nowhere in it.
pub fn definition(source: &str, at: u32) -> Option<Extent> {
    let lines = Lines::new(source);
    lang::definition(source, &read(source), lines.byte(at)).map(|span| extent(&lines, span))
}

/// The name at a place, or why it cannot be renamed.
pub fn renamable(source: &str, at: u32) -> Result<Extent, String> {
    let lines = Lines::new(source);
    let (reference, _) = lang::renamable(source, &read(source), lines.byte(at))?;
    Ok(extent(&lines, reference.span))
}

/// The changes, in order, that rename the name at a place, or why they would change the meaning.
pub fn rename(source: &str, at: u32, name: &str) -> Result<Vec<Replacement>, String> {
    let edits = lang::rename(source, &worlds(), Lines::new(source).byte(at), name)?;
    Ok(replacements(source, edits))
}

/// The fixes for a source's problems, besides each problem's own [`skulk_run::Problem::fix`].
pub fn quick_fixes(source: &str) -> Vec<QuickFix> {
    let lines = Lines::new(source);
    let convert = |lang::Remedy { problem, title, fix }| {
        let Extent { from, to } = extent(&lines, fix.span);
        let change = Replacement { from, to, text: fix.text };
        QuickFix { problem: extent(&lines, problem), title, change }
    };
    lang::remedies(source, &read(source)).into_iter().map(convert).collect()
}

/// The formatted source, or why it cannot be formatted. Only white space changes.
pub fn format(source: &str) -> Result<String, String> {
    Ok(lang::apply(source, &skulk_lang::format(source, &analyse(source))?))
}

/// As [`format()`], but gives the changes, in order, so that an editor can keep its cursor.
pub fn formatting(source: &str) -> Result<Vec<Replacement>, String> {
    Ok(replacements(source, skulk_lang::format(source, &analyse(source))?))
}

/// Decodes a file's bytes with [`skulk_diagnostic::decode`]. Fails if the source is past the size
/// limit.
pub fn read_source(bytes: &[u8]) -> Result<String, String> {
    // No encoding takes more than twice the bytes of UTF-8, plus a byte order mark.
    let may_fit = bytes.len() <= 2 * skulk_lang::MAX_SOURCE_BYTES + 2;
    let text = may_fit.then(|| skulk_diagnostic::decode(bytes)).transpose()?;
    text.filter(|text| text.len() <= skulk_lang::MAX_SOURCE_BYTES)
        .ok_or_else(|| "it is over the limit of 1 MiB".into())
}

fn worlds() -> Vec<&'static Vocabulary> {
    WORLDS.iter().map(|kind| kind.vocabulary).collect()
}

fn with_levels<'a>(vocabularies: &'a [&'static Vocabulary]) -> lang::Worlds<'a> {
    lang::Worlds { vocabularies, level_names: skulk_run::level_names }
}

fn meaning(lang::Entry { class, signature, doc }: lang::Entry) -> Meaning {
    Meaning { class, signature, doc }
}

fn extent(lines: &Lines, span: Span) -> Extent {
    let (from, to) = lines.utf16(span);
    Extent { from, to }
}

fn replacements(source: &str, edits: Vec<Fix>) -> Vec<Replacement> {
    let mut utf16 = skulk_run::utf16_in_order(source);
    let convert =
        |Fix { span, text }| Replacement { from: utf16(span.start), to: utf16(span.end), text };
    edits.into_iter().map(convert).collect()
}
