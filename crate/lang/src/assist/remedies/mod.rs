//! The quick fixes that are too costly for the checker to compute on every keystroke.

mod declaring;
mod legend;

use skulk_diagnostic::{Fix, Span};
use skulk_model::BrainKind;

use super::layout::{indent, line_end, with_comments};
use crate::semantics::scope::token_at;
use crate::semantics::typing::signature;
use crate::syntax::{Kind, Node, Parts};
use crate::unit::Mistake;
use crate::{Symbol, Unit};

#[derive(Clone, Debug, PartialEq)]
pub struct Remedy {
    /// The span of the diagnostic that it fixes.
    pub problem: Span,
    /// Plain text, with code between backticks.
    pub title: String,
    pub fix: Fix,
}

/// The remedies for a unit's diagnostics, besides their own fixes.
pub fn remedies(source: &str, unit: &Unit) -> Vec<Remedy> {
    let Some(file) = unit.tree.clone() else { return Vec::new() };
    let mut finder =
        RemedyFinder { source, unit, file, problem: Span::default(), found: Vec::new() };
    for (span, mistake) in &unit.mistakes {
        if unit.diagnostics.iter().any(|problem| problem.span == *span) {
            finder.problem = *span;
            finder.find_for(*mistake);
        }
    }
    if unit.domain.uses().scenario {
        for problem in unit.diagnostics.iter().filter(|problem| problem.is_error()) {
            finder.problem = problem.span;
            finder.complete_legend();
        }
    }
    finder.found
}

struct RemedyFinder<'a> {
    source: &'a str,
    unit: &'a Unit,
    file: Node,
    problem: Span,
    found: Vec<Remedy>,
}

impl RemedyFinder<'_> {
    fn offer(&mut self, title: String, span: Span, text: String) {
        self.found.push(Remedy { problem: self.problem, title, fix: Fix { span, text } });
    }

    /// The source's kind of line end.
    fn newline(&self) -> &'static str {
        if self.source.contains("\r\n") { "\r\n" } else { "\n" }
    }

    fn find_for(&mut self, mistake: Mistake) -> Option<()> {
        match mistake {
            Mistake::Unknown(space) => self.declare(space),
            Mistake::OfWorld(world) => {
                let line = format!("world {world}");
                match self.file.part(Kind::World) {
                    Some(old) => self.offer(format!("Change to `{line}`"), old.span(), line),
                    None => self.add_above("Add", &line, &self.file.first_child()?),
                }
                Some(())
            }
            Mistake::NoBrain(role) => self.add_agent(role),
            Mistake::Stale { after } => self.insert_pause(after),
            Mistake::Unreachable { blocker, last } => {
                let title = "Move the child that is always chosen to the end";
                self.swap(title, blocker, self.problem.to(last));
                Some(())
            }
        }
    }

    /// Adds an `agent` line. Its root has no parameters and, if possible, no other task calls it.
    fn add_agent(&mut self, role: &str) -> Option<()> {
        let mut called = vec![false; self.unit.domain.compounds.len()];
        for (id, compound) in self.unit.domain.compounds.iter().enumerate() {
            for callee in compound.steps.iter().filter_map(|step| step.compound()) {
                let is_own = self.unit.domain[callee].span.touches(compound.span.start);
                called[callee.0 as usize] |= callee.0 as usize != id && !is_own;
            }
        }
        let tasks = self.unit.names[crate::unit::Namespace::Tasks as usize].iter();
        let (name, root) = tasks
            .filter(|(_, task)| signature(self.unit, task.symbol).params.is_empty())
            .min_by_key(|(_, task)| match task.symbol {
                Symbol::Task(skulk_model::Task::Compound(id)) => u8::from(called[id.0 as usize]),
                _ => 2,
            })?;
        let Symbol::Task(root) = root.symbol else { return None };
        let brain = BrainKind::Htn.for_task(root, &self.unit.domain).word();
        self.add_below(
            "Add",
            &format!("agent {role} = {brain} {name}"),
            &self.file.last_child()?,
            2,
        );
        Some(())
    }

    fn insert_pause(&mut self, after: Span) -> Option<()> {
        let first = token_at(self.unit, after.start)?;
        let title = match first.kind() {
            Kind::Word => format!("Insert `pause` after `{}`", first.text()),
            _ => format!("Insert `pause` after the {}", first.text()),
        };
        let (at, text) = match (indent(self.source, after.start), line_end(self.source, after.end))
        {
            (Some(indent), Some(end)) => (end, format!("{}{indent}pause", self.newline())),
            _ => (after.end, "  pause".into()),
        };
        self.offer(title, Span { start: at, end: at }, text);
        Some(())
    }

    /// Swaps two spans of a block, each with its comments.
    fn swap(&mut self, title: &str, first: Span, second: Span) {
        let widen = |span| with_comments(self.source, self.unit, span);
        let (first, second) = widen(first).zip(widen(second)).unwrap_or((first, second));
        let between = Span { start: first.end, end: second.start };
        let text = [second, between, first].map(|span| &self.source[span.range()]).concat();
        self.offer(title.into(), first.to(second), text);
    }
}
