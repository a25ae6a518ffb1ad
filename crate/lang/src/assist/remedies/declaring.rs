//! The quick fixes for an unknown name, and where in the file a new declaration goes.

use skulk_diagnostic::Span;
use skulk_model::TypeId;

use super::RemedyFinder;
use crate::assist::layout::{comments_above, line_end};
use crate::semantics::scope::owner;
use crate::semantics::usage::Usage;
use crate::syntax::{Kind, Node, Parts};
use crate::unit::Namespace;

impl RemedyFinder<'_> {
    pub(super) fn declare(&mut self, space: Namespace) -> Option<()> {
        let usage = Usage::at(self.source, self.unit, self.problem, space)?;
        if let Some(kind) = usage.variable_type() {
            self.add_object(&usage.name, kind);
            self.bind(&usage, kind);
        }
        usage.declarations().iter().try_for_each(|(kind, line)| self.add(*kind, line, &usage.node))
    }

    pub(super) fn add_object(&mut self, name: &str, kind: TypeId) -> Option<()> {
        let kind = &Some(&self.unit.domain[kind]).filter(|ty| !ty.of_level)?.name;
        let list = owner(self.unit, self.unit.names[Namespace::Types as usize].get(kind)?.span?)?;
        self.offer(format!("Add `{name}` to `{kind}`"), list.span().after(), format!(" | {name}"));
        Some(())
    }

    fn bind(&mut self, usage: &Usage, kind: TypeId) -> Option<()> {
        let param = format!("{}: {}", usage.name, self.unit.domain[kind].name);
        let binder = usage.binder()?;
        let guard = binder.all(Kind::Clause).find(|it| it.keyword("whenever").is_none());
        let next = guard.or(binder.part(Kind::Block));
        let (at, text) = match (binder.clauses("for").next(), next) {
            (Some(clause), _) => (clause.span().end, format!(", {param}")),
            (None, Some(next)) => (next.span().start, format!("for {param} ")),
            (None, None) => (binder.span().end, format!(" for {param}")),
        };
        self.offer(format!("Bind it with `for {param}`"), Span { start: at, end: at }, text);
        Some(())
    }

    /// Puts a task below the item that uses it, and anything else with the last of its kind.
    pub(super) fn add(&mut self, kind: Kind, line: &str, used: &Node) -> Option<()> {
        let item = used.ancestors().find(|node| node.parent().as_ref() == Some(&self.file))?;
        match self.file.all(kind).last() {
            _ if matches!(kind, Kind::Action | Kind::Compound) => {
                self.add_below("Declare", line, &item, 2);
            }
            Some(last) => self.add_below("Declare", line, &last, 1),
            None => self.add_above("Declare", line, &item),
        }
        Some(())
    }

    pub(super) fn add_below(&mut self, verb: &str, line: &str, item: &Node, lines_down: usize) {
        let end = line_end(self.source, item.span().end);
        let at = end.unwrap_or(item.span().end);
        let text = self.newline().repeat(lines_down) + line;
        self.offer(format!("{verb} `{line}`"), Span { start: at, end: at }, text);
    }

    pub(super) fn add_above(&mut self, verb: &str, line: &str, item: &Node) {
        let at = comments_above(self.source, self.unit, item.span().start);
        let text = line.to_string() + &self.newline().repeat(2);
        self.offer(format!("{verb} `{line}`"), Span { start: at, end: at }, text);
    }
}
