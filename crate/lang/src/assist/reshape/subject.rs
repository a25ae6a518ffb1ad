//! The source that a gesture is made on: its network, and the syntax of each node.

use std::ops::Range;

use skulk_diagnostic::{Diagnostic, Span};
use skulk_model::BrainKind;

use super::lines::Style;
use crate::assist::Worlds;
use crate::assist::layout::line_number;
use crate::network::{Network, Written};
use crate::semantics::scope::token_at;
use crate::syntax::{Kind, Node, Parts};
use crate::{Reference, Unit, compile};

/// The error is whole sentences for a designer, with code between backticks.
pub type Refusable<T> = Result<T, String>;

/// The depth and kind of each node, in written order. Two texts that differ only where a gesture
/// meant them to, and have the same shape, were read in the same way.
pub type Shape = Vec<(usize, String)>;

pub struct Subject<'a> {
    pub source: &'a str,
    pub worlds: Worlds<'a>,
    pub unit: Unit,
    pub file: Node,
    pub network: Network,
    pub style: Style,
    pub shape: Shape,
    hidden: Vec<Span>,
}

impl<'a> Subject<'a> {
    pub fn open(source: &'a str, worlds: Worlds<'a>) -> Refusable<Self> {
        let unit = compile(source, worlds.vocabularies);
        let error = unit.diagnostics.iter().find(|problem| problem.is_error());
        let Some(file) = unit.tree.clone().filter(|_| error.is_none()) else {
            let line = line_number(source, error.map_or(0, |error| error.span.start));
            return Err(format!("Fix the error on line {line} first."));
        };
        let (network, style) = (Network::in_tree(&file, &unit.domain), Style::of(source, &file));
        let hidden = file.children().filter(|item| item.keyword("hidden").is_some());
        let hidden = hidden.map(|item| item.span()).collect();
        Ok(Self { hidden, source, worlds, shape: shape_of(&network), unit, file, network, style })
    }

    pub fn id(&self, start: u32) -> Refusable<u32> {
        self.network.at(start).ok_or_else(|| "That node is no longer in the text.".into())
    }

    pub fn node(&self, id: u32) -> &Written {
        &self.network.nodes[id as usize]
    }

    /// Its label, as a message quotes it.
    pub fn quoted(&self, id: u32) -> String {
        format!("`{}`", self.node(id).label)
    }

    /// Whether it is the `using` of a brain that writes none.
    pub fn is_unlisted(&self, id: u32) -> bool {
        is_unlisted(self.node(id))
    }

    pub fn syntax(&self, id: u32) -> Refusable<Node> {
        syntax_at(&self.unit, self.node(id).span).filter(|_| !self.is_unlisted(id)).ok_or_else(
            || "This brain has no `using`, so it takes every action that it can do.".into(),
        )
    }

    /// A node that is inside another, and its parent. `done` is like "moved".
    pub fn nested(&self, id: u32, done: &str) -> Refusable<(Node, u32)> {
        let parent = self.node(id).parent.ok_or_else(|| {
            let name = self.quoted(id);
            format!("{name} is declared at the top of the file, where any task or agent may use it, so it cannot be {done} here.")
        })?;
        Ok((self.syntax(id)?, parent))
    }

    /// What holds its children: its block, or the `using` itself.
    pub fn list(&self, id: u32) -> Refusable<Node> {
        let node = self.syntax(id)?;
        Ok(node.part(Kind::Block).unwrap_or(node))
    }

    /// A node and all inside it.
    pub fn subtree(&self, id: u32) -> Range<usize> {
        let (start, depth) = (id as usize, self.shape[id as usize].0);
        start..start + 1 + self.shape[start + 1..].iter().take_while(|it| it.0 > depth).count()
    }

    /// The top-level task that a node is in.
    pub fn task_of(&self, id: u32) -> u32 {
        std::iter::successors(Some(id), |id| self.node(*id).parent).last().unwrap_or(id)
    }

    /// Whether an HTN gets to a node, so that a tree's own nodes cannot go there.
    pub fn is_planned(&self, id: u32) -> bool {
        let (domain, task) = (&self.unit.domain, self.node(self.task_of(id)).span);
        let planners = self.unit.agents.iter().filter(|it| it.brain_kind == BrainKind::Htn);
        domain.reach(planners.map(|it| it.root.task)).iter().any(|id| domain[*id].span == task)
    }

    /// Whether a place is in an exercise's solution, which nothing else may use.
    pub fn is_hidden(&self, place: Span) -> bool {
        self.hidden[..self.hidden.partition_point(|item| item.start <= place.start)]
            .last()
            .is_some_and(|item| place.start < item.end)
    }

    pub fn references_in(&self, span: Span) -> &[Reference] {
        let all = &self.unit.references;
        let from = |offset| all.partition_point(|reference| reference.span.start < offset);
        &all[from(span.start)..from(span.end)]
    }

    /// Says why a kind of node cannot be a child of `parent`, if it cannot.
    pub fn admits(&self, parent: u32, kind: &str) -> Refusable<()> {
        let (name, holder) = (self.quoted(parent), self.node(parent).kind.as_str());
        let holds = match (holder, kind) {
            ("machine", "state" | "goto") | ("using", "call") | ("lookahead", "using") => None,
            ("goals" | "utility goals", "goal" | "using") => None,
            ("machine", _) => Some("only states and `goto`s"),
            ("using", _) => Some("only actions"),
            ("lookahead", _) => Some("only its list of actions"),
            ("goals" | "utility goals", _) => Some("only goals, and its list of actions"),
            ("action" | "learner" | "call" | "condition" | "pause" | "goto" | "goal", _) => {
                Some("no other nodes")
            }
            (_, "goal" | "using") => Some("steps, and this belongs among `goals`"),
            ("state", _) => None,
            (_, "state" | "goto" | "enter" | "exit") => {
                Some("steps, and this belongs directly in a state")
            }
            _ => None,
        };
        holds.map_or(Ok(()), |holds| Err(format!("{name} holds {holds}.")))
    }
}

/// Whether a kind of node can be a step of a sequence.
pub fn is_step(kind: &str) -> bool {
    !matches!(kind, "state" | "goto" | "enter" | "exit" | "goal" | "using")
}

/// No written node is as short as the `}` that stands for such a list.
pub fn is_unlisted(node: &Written) -> bool {
    node.kind == "using" && node.span.range().len() == 1
}

/// The outermost syntax that has exactly this span.
pub fn syntax_at(unit: &Unit, span: Span) -> Option<Node> {
    let around = token_at(unit, span.start)?.parent_ancestors();
    let is_list = |node: &Node| node.kind() == Kind::File;
    around.filter(|node| node.span() == span && !is_list(node)).last()
}

pub fn shape_of(network: &Network) -> Shape {
    let mut shape: Shape = Vec::new();
    for node in &network.nodes {
        let depth = node.parent.map_or(0, |parent| shape[parent as usize].0 + 1);
        // These come and go as a side effect, so they are marked to be left out of comparisons.
        let is_implied = is_unlisted(node) || node.kind == "action";
        shape.push((depth, if is_implied { String::new() } else { node.kind.clone() }));
    }
    shape
}

/// Where a guard's clause goes: after those that come before it, or else after the heading.
pub fn place_for_clause(node: &Node, word: &str) -> u32 {
    let rank = |word: &str| crate::words::GUARD_WORDS.iter().position(|it| *it == word);
    let is_earlier = |part: &Node| match part.kind() {
        Kind::Clause => rank(&first_word(part)).is_some_and(|it| Some(it) < rank(word)),
        kind => kind != Kind::Block,
    };
    let ends = node.children().filter(is_earlier).map(|part| part.span().end);
    ends.chain(node.keywords_span().map(|words| words.end)).max().unwrap_or(node.span().end)
}

pub fn first_word(node: &Node) -> String {
    node.first_token().map(|token| token.text().into()).unwrap_or_default()
}

/// The checker's message and its help, as sentences.
pub fn sentences(problem: &Diagnostic) -> String {
    let sentence = |text: &String| {
        let (first, rest) = text.split_at(text.chars().next().map_or(0, char::len_utf8));
        let stop = if text.ends_with(['?', '.']) { "" } else { "." };
        format!("{}{rest}{stop}", first.to_uppercase())
    };
    let help = problem.help.as_ref().filter(|_| !problem.cites_a_line);
    Vec::from_iter([&problem.message].into_iter().chain(help).map(sentence)).join(" ")
}
