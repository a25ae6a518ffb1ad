//! Moving and deleting nodes.

use super::draft::Draft;
use super::placing::{List, cut, erase, reorder};
use super::subject::{Refusable, Shape, Subject};
use crate::network::one_line;
use crate::semantics::scope::{owner, variable, variables};
use crate::semantics::typing::namespace;
use crate::syntax::{Kind, Node, Parts};
use crate::unit::Namespace;
use crate::{Symbol, normalize};

/// A place among a parent's children.
pub struct Place {
    pub list: Node,
    /// What is written just after it, which may be a `finally`.
    pub before: Option<Node>,
    /// In the network's order.
    pub index: usize,
    pub depth: usize,
}

impl Subject<'_> {
    pub(super) fn place(&self, parent: u32, before: Option<u32>) -> Refusable<Place> {
        let list = self.list(parent)?;
        if let Some(stranger) = before.filter(|id| self.node(*id).parent != Some(parent)) {
            return Err(format!("{} is not in {}.", self.quoted(stranger), self.quoted(parent)));
        }
        let (index, before) = match before.filter(|id| !self.is_unlisted(*id)) {
            Some(id) => (id as usize, Some(self.syntax(id)?)),
            None => (
                self.subtree(parent).end,
                list.last_child().filter(|it| it.kind() == Kind::Finally),
            ),
        };
        Ok(Place { list, before, index, depth: self.shape[parent as usize].0 + 1 })
    }

    pub(super) fn move_node(
        &self,
        draft: &mut Draft,
        id: u32,
        parent: u32,
        before: Option<u32>,
    ) -> Refusable<Shape> {
        let ((node, home), own) = (self.nested(id, "moved")?, self.subtree(id));
        if own.contains(&(parent as usize)) {
            return Err(format!("{} cannot go inside itself.", self.quoted(id)));
        }
        self.admits(parent, &self.node(id).kind)?;
        let place = self.place(parent, before)?;
        let passed = own.end.min(place.index)..place.index;
        let stays = place.index >= own.start && self.shape[passed].iter().all(|it| it.1.is_empty());
        if home == parent && stays {
            draft.focus = Some(node.span().start as usize);
            return Ok(self.shape.clone());
        }
        if home != parent {
            self.check_not_last_listed(id, home)?;
            self.check_names(id, &node, &place.list)?;
        }
        if self.node(parent).kind == "using" && node.part(Kind::Clause).is_some() {
            return Err(format!(
                "{} has a guard, and a `using` lists only actions.",
                self.quoted(id)
            ));
        }

        let last = match &place.before {
            Some(before) if before.span() < node.span() => Some(before.clone()),
            Some(before) => before.prev_sibling(),
            None => place.list.last_child(),
        };
        if last.filter(|_| home == parent).and_then(|last| reorder(draft, &node, &last)).is_none() {
            let piece = cut(draft, &node);
            let list = List { node: place.list, gone: Some(&node), style: &self.style };
            list.put(draft, place.before.as_ref(), &piece);
        }
        let (mut shape, depth) = (self.shape.clone(), self.shape[own.start].0);
        let moved =
            Vec::from_iter(shape.drain(own.clone()).map(|it| (it.0 - depth + place.depth, it.1)));
        let index = if place.index > own.start { place.index - own.len() } else { place.index };
        shape.splice(index..index, moved);
        Ok(shape)
    }

    fn check_not_last_listed(&self, id: u32, parent: u32) -> Refusable<()> {
        if self.node(parent).kind != "using" || self.node(parent).children.len() > 1 {
            return Ok(());
        }
        Err(format!(
            "{} is the only action in its list. Delete the list, and the brain may use any action.",
            self.quoted(id)
        ))
    }

    /// Refuses a move after which one of a node's names would mean something else, or nothing.
    fn check_names(&self, id: u32, node: &Node, list: &Node) -> Refusable<()> {
        let there = variables(list);
        for reference in self.references_in(node.span()) {
            let Some(used) = owner(&self.unit, reference.span) else { continue };
            let is_value = used.kind() == Kind::Call
                && used.part(Kind::Args).is_none()
                && namespace(&self.unit, &used) == Namespace::Values;
            let here = variable(&used).filter(|_| reference.symbol == Symbol::Variable);
            if !is_value || here.as_ref().is_some_and(|it| it.ancestors().any(|it| it == *node)) {
                continue;
            }
            let name = normalize(&self.source[reference.span.range()]);
            let captor = there.iter().find(|param| param.name().is_some_and(|it| it.0 == name));
            let why = match (&here, captor) {
                (here, captor) if here.as_ref() == captor => continue,
                (Some(param), None) => format!("exists only inside `{}`", self.declarer(param)),
                (_, Some(param)) => {
                    format!("means something else inside `{}`", self.declarer(param))
                }
                (None, None) => continue,
            };
            return Err(format!("{} uses `{name}`, which {why}.", self.quoted(id)));
        }
        Ok(())
    }

    /// The label of the node that a variable belongs to.
    fn declarer(&self, param: &Node) -> String {
        let id = param.ancestors().find_map(|around| self.network.at(around.span().start));
        id.map_or_else(|| one_line(param), |id| self.node(id).label.clone())
    }

    pub(super) fn delete(&self, draft: &mut Draft, id: u32) -> Refusable<Shape> {
        let ((node, parent), own) = (self.nested(id, "deleted")?, self.subtree(id));
        self.check_not_last_listed(id, parent)?;
        let is_gone = |other: u32| {
            let target = self.node(other).target.filter(|_| self.node(other).kind == "goto");
            [Some(other), target].iter().flatten().any(|it| own.contains(&(*it as usize)))
        };
        let all = 0..self.shape.len() as u32;
        // From the end, so that what comes before each one is still there.
        for other in all.clone().rev().filter(|other| is_gone(*other)) {
            if other == id {
                cut(draft, &node);
            } else if !own.contains(&(other as usize)) {
                erase(draft, &self.style, &self.syntax(other)?);
            }
        }
        let siblings = self.node(parent).children.iter().copied();
        let mut left = siblings.filter(|it| !is_gone(*it) && !self.is_unlisted(*it));
        let next = left.clone().find(|it| *it > id).or(left.next_back()).unwrap_or(parent);
        draft.focus = Some(draft.start(self.node(next).span.start));
        Ok(all.filter(|it| !is_gone(*it)).map(|it| self.shape[it as usize].clone()).collect())
    }
}
