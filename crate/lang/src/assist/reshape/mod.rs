//! Each gesture on the picture of a network, as the smallest edit of its text.
//!
//! A gesture edits a [`Draft`], and says what shape the network should then have. The result is
//! compiled, and refused unless it has no errors and has that shape. Nodes are named by where they
//! start.

mod adding;
mod arguments;
mod draft;
mod lines;
mod moving;
mod palette;
mod placing;
mod subject;
mod wrapping;
mod writing;

use skulk_diagnostic::Fix;
use skulk_model::Order;

pub use self::arguments::Choice;
use self::draft::Draft;
pub use self::palette::PaletteEntry;
use self::subject::{Refusable, Subject, place_for_clause, sentences, shape_of, syntax_at};
pub use self::writing::{Field, Part};
use super::Worlds;
use crate::network::Network;
use crate::syntax::{Kind, Node, Parts};
use crate::{Unit, compile};

#[derive(Clone, Copy, Debug)]
pub enum Gesture<'a> {
    /// With no `before`, it goes last.
    Move {
        node: u32,
        parent: u32,
        before: Option<u32>,
    },
    /// The ids of a [`PaletteEntry`], and of a [`Choice`] for each of its parameters.
    Add {
        entry: &'a str,
        args: &'a [String],
        parent: u32,
        before: Option<u32>,
    },
    Wrap {
        node: u32,
        wrapper: &'a str,
    },
    Unwrap {
        node: u32,
    },
    Delete {
        node: u32,
    },
    Write {
        node: u32,
        part: Part,
        text: &'a str,
    },
    /// From a state or a machine, to a state.
    Connect {
        from: u32,
        to: u32,
    },
}

#[derive(Debug)]
pub struct Reshaped {
    /// In order. There are none if the gesture changes nothing.
    pub changes: Vec<Fix>,
    /// The source after them.
    pub text: String,
    /// Where the node to select starts in that text.
    pub focus: Option<u32>,
}

/// What makes sense for one node.
#[derive(Debug, Default)]
pub struct Options {
    pub wrappers: Vec<&'static str>,
    pub can_unwrap: bool,
    pub parts: Vec<Part>,
}

/// `locked` names the top-level tasks that must not change.
pub fn reshape(
    source: &str,
    worlds: Worlds,
    gesture: Gesture,
    locked: &[String],
) -> Refusable<Reshaped> {
    perform(&Subject::open(source, worlds)?, gesture, locked)
}

/// What an agent's brain may have under a node.
pub fn palette(source: &str, worlds: Worlds, agent: &str, parent: u32) -> Vec<PaletteEntry> {
    let entries = |subject: Subject| Ok(subject.palette(Some(agent), subject.id(parent)?).0);
    Subject::open(source, worlds).and_then(entries).unwrap_or_default()
}

pub fn options(source: &str, worlds: Worlds, node: u32) -> Options {
    let options = |subject: Subject| {
        let (id, can_unwrap) =
            (subject.id(node)?, perform(&subject, Gesture::Unwrap { node }, &[]).is_ok());
        Ok(Options { wrappers: subject.wrappers(id), can_unwrap, parts: subject.parts(id) })
    };
    Subject::open(source, worlds).and_then(options).unwrap_or_default()
}

pub fn field(source: &str, worlds: Worlds, node: u32, part: Part) -> Option<Field> {
    let subject = Subject::open(source, worlds).ok()?;
    subject.field(subject.id(node).ok()?, part)
}

fn perform(subject: &Subject, gesture: Gesture, locked: &[String]) -> Refusable<Reshaped> {
    let (draft, id) = (&mut Draft::new(subject.source), |start| subject.id(start));
    let meant = match gesture {
        Gesture::Move { node, parent, before } => {
            subject.move_node(draft, id(node)?, id(parent)?, before.map(id).transpose()?)
        }
        Gesture::Add { entry, args, parent, before } => {
            let before = before.map(id).transpose()?;
            subject.add(draft, (entry, Some(args)), id(parent)?, before)
        }
        Gesture::Wrap { node, wrapper } => subject.wrap(draft, id(node)?, wrapper),
        Gesture::Unwrap { node } => subject.unwrap(draft, id(node)?),
        Gesture::Delete { node } => subject.delete(draft, id(node)?),
        Gesture::Write { node, part, text } => {
            subject.write(draft, id(node)?, part, text).map(|()| subject.shape.clone())
        }
        Gesture::Connect { from, to } => subject.connect(draft, id(from)?, id(to)?),
    }?;
    let is_typed = matches!(gesture, Gesture::Write { .. });
    let mut unit = compile(&draft.text, subject.worlds.vocabularies);
    if unit.has_errors() && !is_typed && add_scores(draft, &unit) {
        unit = compile(&draft.text, subject.worlds.vocabularies);
    }
    if let Some(file) = &unit.tree {
        check_locks(subject, (&draft.text, file), locked)?;
    }
    if let Some(error) = unit.diagnostics.iter().find(|problem| problem.is_error()) {
        let lead = if is_typed { "" } else { "That would make an error. " };
        return Err(format!("{lead}{}", sentences(error)));
    }
    let network =
        unit.tree.as_ref().map(|file| Network::in_tree(file, &unit.domain)).unwrap_or_default();
    let is_written = |row: &(usize, String)| !row.1.is_empty();
    if !shape_of(&network).into_iter().filter(is_written).eq(meant.into_iter().filter(is_written)) {
        return Err(match is_typed {
            true => "That text would add other steps. Join conditions with `and` or `or`.".into(),
            false => {
                "A name here would be read as part of its neighbour. Make this change in the text."
                    .into()
            }
        });
    }
    if is_typed || matches!(gesture, Gesture::Add { .. } | Gesture::Connect { .. }) {
        fold_long_lines(subject, draft, &unit, &network);
    }
    let (changes, focus) = (draft.changes(), draft.focus.map(|at| at as u32));
    Ok(Reshaped { changes, text: std::mem::take(&mut draft.text), focus })
}

/// Gives `score 1` to each child of a `utility` node that needs a score. Says if there was one.
fn add_scores(draft: &mut Draft, unit: &Unit) -> bool {
    let domain = &unit.domain;
    let children =
        domain.compounds.iter().filter(|it| it.order == Order::Utility).flat_map(|it| &it.steps);
    let unscored =
        children.filter(|it| it.compound().is_none_or(|id| domain[id].guard.score.is_none()));
    let nodes = unscored.filter_map(|child| syntax_at(unit, domain.span_of(child)));
    let nodes = nodes.filter(|node| matches!(node.kind(), Kind::Step | Kind::Compound));
    let mut places = Vec::from_iter(nodes.map(|node| place_for_clause(&node, "score") as usize));
    places.sort_unstable();
    for &at in places.iter().rev() {
        let is_joined = draft.text[at..].starts_with(unicode_ident::is_xid_continue);
        draft.insert(at, if is_joined { " score 1 " } else { " score 1" });
    }
    !places.is_empty()
}

fn check_locks(subject: &Subject, after: (&str, &Node), locked: &[String]) -> Refusable<()> {
    fn texts<'a>((source, file): (&'a str, &Node)) -> std::collections::BTreeMap<String, &'a str> {
        let tasks = file.children().filter(|it| matches!(it.kind(), Kind::Action | Kind::Compound));
        let shown = tasks.filter(|task| task.keyword("hidden").is_none());
        shown.filter_map(|task| Some((task.name()?.0, &source[task.span().range()]))).collect()
    }
    if locked.is_empty() {
        return Ok(());
    }
    let (old, new) = (texts((subject.source, &subject.file)), texts(after));
    match locked.iter().find(|name| old.contains_key(*name) && old.get(*name) != new.get(*name)) {
        Some(name) => Err(format!("That would change `{name}`, which this exercise has locked.")),
        None => Ok(()),
    }
}

/// If the file was formatted, wraps the new text of the focused node as the formatter would.
fn fold_long_lines(subject: &Subject, draft: &mut Draft, unit: &Unit, network: &Network) {
    let Some(id) = draft.focus.and_then(|start| network.at(start as u32)) else { return };
    let node = network.nodes[id as usize].span;
    if !lines::starts_line(&draft.text, node.start as usize) {
        return;
    }
    let mut fixes = crate::format(&draft.text, unit).unwrap_or_default();
    fixes.retain(|fix| node.start < fix.span.start && fix.span.end < node.end);
    if !fixes.is_empty()
        && crate::format(subject.source, &subject.unit).is_ok_and(|it| it.is_empty())
    {
        fixes.iter().rev().for_each(|fix| draft.replace(fix.span.range(), &fix.text));
    }
}
