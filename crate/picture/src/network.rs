//! The figures of a whole network, for a file, where nothing can be unfolded.

use std::collections::{BTreeMap, BTreeSet};

use skulk_lang::network::{Network, Written};

use crate::figure::Figure;
use crate::machine::is_diagram;

/// An action's caption is repeated at every call, unless it has more bytes than this.
/// So a picture grows only as its source does.
const LONGEST_REPEATED: usize = 160;
const CLAUSES: &[&str] = &[
    "for", "when", "while", "by", "cost", "want", "finally", "score", "observe", "reward", "policy",
];
const ELSEWHERE: &str = "(drawn elsewhere)";

/// A machine of a modest size is a diagram. All else is a tree, which shows each task in full
/// where it is first called.
pub fn figures_of(network: &Network, root: u32) -> Vec<Figure> {
    let states = diagram(network, root);
    if is_diagram(&states) { states } else { tree(network, root) }
}

fn tree(network: &Network, root: u32) -> Vec<Figure> {
    let (mut drawn, mut repertoires) = (BTreeSet::new(), BTreeSet::new());
    walk(network, root, |id, node| {
        let shown = network.shown(id);
        let is_new = drawn.insert(shown.span.start)
            && (shown.kind != "using" || repertoires.insert(&shown.children));
        let is_folded = !is_new && !shown.children.is_empty();
        let is_whole = is_new || !is_folded && shown.caption.len() <= LONGEST_REPEATED;
        let own = if node.kind == "call" { node.caption.as_str() } else { "" };
        let task = if is_whole { by_clause(&shown.caption) } else { ELSEWHERE.into() };
        let caption = lines([by_clause(own), task]);
        let figure = Figure { kind: shown.kind.clone(), caption, is_folded, ..Figure::default() };
        (figure, if is_new { shown.children.clone() } else { Vec::new() })
    })
}

/// Only states and `goto`s are figures. A state's steps are its caption.
fn diagram(network: &Network, root: u32) -> Vec<Figure> {
    walk(network, root, |_, node| {
        let is_figure = |id: &u32| matches!(&*network.nodes[*id as usize].kind, "state" | "goto");
        let (figures, steps): (Vec<u32>, Vec<u32>) =
            node.children.iter().copied().partition(is_figure);
        let steps = steps.into_iter().map(|step| in_words(network, step));
        // An arrow shows where a `goto` leads, but not with what arguments.
        let call = (node.kind == "goto" && node.label.ends_with(')')).then(|| node.label.clone());
        let caption = lines(call.into_iter().chain([by_clause(&node.caption)]).chain(steps));
        (Figure { kind: node.kind.clone(), caption, ..Figure::default() }, figures)
    })
}

/// Lists figures from the top down, and gives each its label, parent and target.
/// `visit` gives the rest of a node's figure, and the nodes under it.
fn walk<'a>(
    network: &'a Network,
    root: u32,
    mut visit: impl FnMut(u32, &'a Written) -> (Figure, Vec<u32>),
) -> Vec<Figure> {
    let (mut figures, mut states) = (Vec::new(), BTreeMap::new());
    // A chain of calls can be as long as the file, which is too deep for recursion.
    let mut waiting = vec![(root, None)];
    while let Some((id, parent)) = waiting.pop() {
        let (node, index) = (&network.nodes[id as usize], figures.len() as u32);
        let (figure, children) = visit(id, node);
        if node.kind == "state" {
            states.insert(id, index);
        }
        figures.push(Figure { parent, label: node.label.clone(), target: node.target, ..figure });
        waiting.extend(children.into_iter().rev().map(|child| (child, Some(index))));
    }
    for figure in &mut figures {
        figure.target = figure.target.and_then(|target| states.get(&target).copied());
    }
    figures
}

/// A step and all that is written inside it, on one line.
fn in_words(network: &Network, id: u32) -> String {
    let Written { kind, label, caption, children, .. } = &network.nodes[id as usize];
    let keyword = if kind == "condition" { "condition " } else { "" };
    let heading = format!("{keyword}{label} {caption}");
    let inside = Vec::from_iter(children.iter().map(|child| in_words(network, *child)));
    match inside.is_empty() {
        true => heading.trim_end().into(),
        false => format!("{} {{ {} }}", heading.trim_end(), inside.join("; ")),
    }
}

/// A caption with each clause on a line of its own.
fn by_clause(caption: &str) -> String {
    let (mut text, mut is_quoted, mut is_escaped) = (String::new(), false, false);
    for (at, character) in caption.char_indices() {
        let next_word = || caption[at + 1..].split(' ').next().unwrap_or_default();
        let is_break = character == ' ' && !is_quoted && CLAUSES.contains(&next_word());
        text.push(if is_break { '\n' } else { character });
        is_quoted ^= character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
    }
    text
}

fn lines(parts: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("\n")
}
