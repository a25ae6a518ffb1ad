//! What a student has handed in, and which parts of it count.

use skulk_diagnostic::{Diagnostic, LINE_ENDS, Lines};
use skulk_lang::mentions::Name;
use skulk_lang::outline::{Item, ItemKind, Outline, tokens};
use skulk_lang::salvage::{meant_names, paragraphs};
use skulk_run::words::quote;

use super::template::{Fate, Template};

/// More than this would bury the marks.
pub(super) const MOST_NOTES: usize = 10;

#[derive(Clone)]
pub(super) struct Submission {
    pub text: String,
    pub items: Vec<Item>,
    /// The parts with syntax errors, which are blank in the text.
    pub broken: Vec<Broken>,
}

#[derive(Clone)]
pub(super) struct Broken {
    /// What it may have been meant to declare.
    pub names: Vec<Name>,
    pub is_action: bool,
    pub complaint: String,
}

impl Submission {
    pub fn read(text: &str, template: &Template) -> Result<Self, String> {
        let (text, broken) = without_syntax_errors(text);
        let Outline { mut items, errors, .. } = Outline::of(&text);
        if let Some(error) = errors.first() {
            return Err(complaint(error, &text, error.span.start));
        }
        let or_broken = |why: String| broken.first().map_or(why, |it| it.complaint.clone());
        if items.is_empty() {
            return Err(or_broken("it is empty".into()));
        }
        items.retain(|item| !item.hidden && item.kind != ItemKind::Test);
        let counts = |item: &Item| {
            matches!(template.fate(item), Fate::Replaces(_)) || template.takes_up(item)
        };
        if !items.iter().any(counts) {
            let editable = template.items.iter().filter(|item| item.editable);
            let names: Vec<String> = editable.map(|item| format!("`{}`", item.name)).collect();
            return Err(or_broken(format!(
                "it has none of the editable items: {}",
                names.join(", ")
            )));
        }
        Ok(Self { text, items, broken })
    }

    /// For a text that is known to compile.
    pub fn of(text: &str) -> Self {
        Self { text: text.into(), items: Outline::of(text).items, broken: Vec::new() }
    }

    /// Whether it does no more than the handout does.
    pub fn is_starter(&self, template: &Template) -> bool {
        self.items.iter().all(|item| match template.fate(item) {
            Fate::Replaces(index) => {
                wording(&self.text, item) == wording(&template.text, &template.items[index])
            }
            _ => !template.takes_up(item),
        })
    }

    pub fn ignored(&self, template: &Template) -> Vec<String> {
        let given: std::collections::BTreeSet<_> =
            template.items.iter().map(|item| wording(&template.text, item)).collect();
        let lines = Lines::new(&self.text);
        let note = |item: &Item| {
            let (line, what) = (lines.position(item.span.start).line, title(&self.text, item));
            format!("line {line}: `{what}` is not editable, so this change was ignored")
        };
        let ignored = self.items.iter().filter(|item| template.fate(item) == Fate::Ignored);
        let changed = ignored.filter(|item| !given.contains(&wording(&self.text, item)));
        changed.take(MOST_NOTES).map(note).collect()
    }
}

/// Blanks each paragraph that has a syntax error, and keeps its lines.
pub(super) fn without_syntax_errors(text: &str) -> (String, Vec<Broken>) {
    let is_too_long = text.len() > skulk_lang::MAX_SOURCE_BYTES;
    if is_too_long || Outline::of(text).errors.is_empty() {
        return (text.into(), Vec::new());
    }
    let (mut sound, mut broken, lines) = (String::new(), Vec::new(), Lines::new(text));
    for range in paragraphs(text) {
        let (start, part) = (range.start as u32, &text[range]);
        let Some(error) = Outline::of(part).errors.into_iter().next() else {
            sound += part;
            continue;
        };
        sound += &blanked(part);
        let complaint = worded(&error, lines.position(start + error.span.start).line);
        broken.push(Broken {
            names: meant_names(part),
            is_action: tokens(part).starts_with(&["action"]),
            complaint,
        });
    }
    (sound, broken)
}

/// Spaces in place of all but the line ends.
pub(super) fn blanked(text: &str) -> String {
    let blank = |c: char| if LINE_ENDS.contains(&c) { c.into() } else { " ".repeat(c.len_utf8()) };
    text.chars().map(blank).collect()
}

/// What to call an item in a note.
pub(super) fn title(text: &str, item: &Item) -> String {
    match item.kind {
        ItemKind::Level => "level".into(),
        ItemKind::Rules => "rules".into(),
        _ => quote(text, item.heading),
    }
}

/// An item apart from its layout, comments and mark.
pub(super) fn wording<'a>(text: &'a str, item: &Item) -> Vec<&'a str> {
    let tokens = tokens(&text[item.unmarked as usize..item.span.end as usize]);
    tokens.into_iter().flat_map(str::split_whitespace).collect()
}

/// A problem as a reason, with its line in the student's own text.
pub(super) fn complaint(problem: &Diagnostic, text: &str, offset: u32) -> String {
    worded(problem, Lines::new(text).position(offset).line)
}

fn worded(problem: &Diagnostic, line: u32) -> String {
    match &problem.help {
        // That would be a line of the merged file.
        Some(help) if !problem.cites_a_line => {
            format!("line {line}: {}; {help}", problem.message)
        }
        _ => format!("line {line}: {}", problem.message),
    }
}
