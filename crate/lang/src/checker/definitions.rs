//! `define`s, which are written out wherever they are called, and sense functions.

use std::collections::BTreeSet;

use skulk_diagnostic::{Diagnostic, Span};
use skulk_model::{Call, Definition, DefinitionId, Expr, ExprKind, Gather, IS_FULL, Type};

use super::Checker;
use super::exprs::{BROKEN, Typed, signature_of};
use crate::syntax::{Kind, Node, Parts};
use crate::unit::Namespace;
use crate::{MAX_NESTING, Symbol};

/// The most terms that all the calls in a file may be written out to.
const MAX_EXPANDED: usize = 500_000;

/// How large an expression is once it is written out.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    terms: usize,
    depth: usize,
}

type Items = Vec<(DefinitionId, Node)>;

impl Checker<'_> {
    /// Declares their names. Returns those that read no fact or relation, and then the others. Each comes
    /// after all that it calls.
    pub(super) fn declare_definitions(&mut self, items: &[Node]) -> (Items, Items) {
        let first = self.unit.domain.definitions.len();
        let nodes: Vec<&Node> =
            items.iter().filter(|node| node.kind() == Kind::Definition).collect();
        nodes.iter().for_each(|node| self.declare_definition(node));
        let state = items.iter().filter(|node| matches!(node.kind(), Kind::Fact | Kind::Relation));
        let state: BTreeSet<String> = state
            .take_while(|_| !nodes.is_empty())
            .filter_map(|node| Some(node.name()?.0))
            .gather();
        let (mut callees, mut reads_state) = (Vec::new(), Vec::new());
        for node in &nodes {
            let names = free_names(node);
            reads_state.push(names.iter().any(|name| state.contains(name)));
            let callee = |name: &String| match self.find(Namespace::Values, name)? {
                Symbol::Definition(id) => (id.0 as usize).checked_sub(first),
                _ => None,
            };
            callees.push(names.iter().filter_map(callee).collect::<Vec<_>>());
        }
        let (mut constants, mut others) = (Vec::new(), Vec::new());
        for index in callees_first(&callees) {
            reads_state[index] |= callees[index].iter().any(|callee| reads_state[*callee]);
            let list = if reads_state[index] { &mut others } else { &mut constants };
            list.push((DefinitionId((first + index) as u32), nodes[index].clone()));
        }
        (constants, others)
    }

    fn declare_definition(&mut self, node: &Node) {
        let (params, sense) = (self.params(node), node.keyword("sense").is_some());
        let ty = node.part(Kind::TypeName).map_or(Type::Unknown, |ty| self.type_named(&ty));
        let (name, domain) = (node.name(), &mut self.unit.domain);
        let id = DefinitionId(domain.definitions.len() as u32);
        domain.uses.sense_functions |= sense;
        domain.definitions.push(Definition {
            name: name.clone().unwrap_or_default().0,
            params,
            ty,
            sense,
            body: None,
            span: node.span(),
        });
        self.extents.push(None);
        if let Some(name) = name {
            self.define(Namespace::Values, name, Symbol::Definition(id));
        }
    }

    pub(super) fn definition(&mut self, id: DefinitionId, node: &Node) {
        let (index, declared) = (id.0 as usize, self.unit.domain[id].ty);
        (self.variables, self.in_definition) = (self.unit.domain[id].params.clone(), true);
        self.footing = Default::default();
        let typed = node.exprs().next().map(|body| self.typed(&body, declared));
        if IS_FULL {
            self.footings.resize(self.extents.len(), Default::default());
            self.footings[index] = self.footing;
        }
        (self.variables, self.in_definition) = (Vec::new(), false);
        self.extents[index] =
            Some(typed.as_ref().map(|(body, _)| self.extent(body, &[])).unwrap_or_default());
        if let Some((body, ty)) = typed {
            let definition = &mut self.unit.domain.definitions[index];
            (definition.body, definition.ty) =
                (Some(body), if declared == Type::Unknown { ty } else { declared });
        }
    }

    /// For a domain that has been checked before.
    pub(super) fn measure_definitions(&mut self) {
        self.extents = vec![Some(Extent::default()); self.unit.domain.definitions.len()];
    }

    pub(super) fn call_definition(&mut self, id: DefinitionId, call: &Node) -> Typed {
        let args = self.args(call, &signature_of(&self.unit.domain[id].params));
        if IS_FULL {
            self.note_definition(id);
        }
        let Definition { name, params, ty, sense, body, .. } = &self.unit.domain[id];
        if self.extents[id.0 as usize].is_none() {
            let (is, help) = if self.in_definition {
                (
                    "defined in terms of itself",
                    "a definition cannot call itself, even through others: use `sum`, `count` or a task",
                )
            } else {
                ("not a constant", "a starting value can use only a `define` that reads no fact")
            };
            self.report(Diagnostic::error(call.span(), format!("`{name}` is {is}")).help(help));
            return BROKEN;
        } else if args.len() != params.len() || self.expanded > MAX_EXPANDED {
            return BROKEN;
        } else if *sense {
            let (ask, ty) = (Expr { kind: ExprKind::Ask(id, args.into()), span: call.span() }, *ty);
            let depth = self.extent(&ask, &[]).depth;
            let fits = self.fits_limits(Extent { terms: 0, depth }, call.span());
            return if fits { (ask.kind, ty) } else { BROKEN };
        }
        let Some(body) = body else { return BROKEN };
        let extents: Vec<Extent> = args.iter().map(|arg| self.extent(arg, &[])).collect();
        let (extent, mut body, ty) = (self.extent(body, &extents), body.clone(), *ty);
        if !self.fits_limits(extent, call.span()) {
            return BROKEN;
        }
        put_in_place(&mut body, &args, self.quantified.len() as u32, 0);
        self.unit.domain.expansions.insert(call.span(), id);
        (body.kind, ty)
    }

    fn fits_limits(&mut self, extent: Extent, call: Span) -> bool {
        if extent.depth <= MAX_NESTING {
            let help =
                "a definition that uses another twice is twice as large: keep a result in a fact";
            return self.may_write_out(extent.terms, call, help);
        }
        // Nothing more is written out, so that a long chain gets one error.
        self.expanded = usize::MAX;
        let message =
            format!("written out, this is nested more than {MAX_NESTING} deep, which is the limit");
        self.report(Diagnostic::error(call, message).help("keep a result in a fact"));
        false
    }

    /// Whether each of so many agents may have its own copy of a call.
    pub(super) fn may_copy(&mut self, call: &Call, copies: usize) -> bool {
        let terms: usize = call.args.iter().map(|arg| self.extent(arg, &[]).terms).sum();
        let help = "each agent has a copy of these arguments: move them into a task";
        terms == 0 || self.may_write_out(terms.saturating_mul(copies), call.span, help)
    }

    /// Counts terms against the file's limit, and reports the place that first passes it.
    pub(super) fn may_write_out(&mut self, terms: usize, place: Span, help: &str) -> bool {
        let was_within = self.expanded <= MAX_EXPANDED;
        self.expanded = self.expanded.saturating_add(terms);
        if was_within && self.expanded > MAX_EXPANDED {
            let message = "written out, this takes the file past the limit of 500,000 terms";
            self.report(Diagnostic::error(place, message).help(help));
        }
        self.expanded <= MAX_EXPANDED
    }

    /// With `args` in place of its variables, if there are any.
    fn extent(&self, expr: &Expr, args: &[Extent]) -> Extent {
        /// Answering a sense function takes as much of the stack as this many levels of an expression.
        const CALL_DEPTH: usize = 8;
        let mut whole = match expr.kind {
            ExprKind::Local(index) if !args.is_empty() => return args[index as usize],
            ExprKind::Ask(id, _) => Extent {
                terms: 1,
                depth: CALL_DEPTH + self.extents[id.0 as usize].unwrap_or_default().depth,
            },
            _ => Extent { terms: 1, depth: 1 },
        };
        for part in expr.parts().map(|part| self.extent(part, args)) {
            whole = Extent {
                terms: whole.terms.saturating_add(part.terms),
                depth: whole.depth.max(part.depth + 1),
            };
        }
        whole
    }
}

/// The names in a definition's body that are not its own variables.
fn free_names(definition: &Node) -> Vec<String> {
    let binds = |list: Node, name: &str| {
        list.all(Kind::Param).any(|it| it.name().is_some_and(|it| it.0 == name))
    };
    let calls = definition.descendants().filter(|node| node.kind() == Kind::Call);
    let free = calls.filter_map(|call| {
        let name = call.name()?.0;
        // A quantifier's variable comes first in its brackets.
        let around = call
            .ancestors()
            .filter(|it| it.first_child().is_some_and(|it| it.kind() == Kind::Param));
        let mut lists = around.chain(definition.part(Kind::Params));
        (call.part(Kind::Args).is_some() || !lists.any(|list| binds(list, &name))).then_some(name)
    });
    free.collect()
}

/// A depth-first order with no recursion, since a chain of definitions may be very long.
fn callees_first(callees: &[Vec<usize>]) -> Vec<usize> {
    let (mut order, mut seen) = (Vec::new(), vec![false; callees.len()]);
    let mut pending: Vec<(usize, bool)> = (0..callees.len()).rev().map(|it| (it, false)).collect();
    while let Some((index, is_done)) = pending.pop() {
        if is_done {
            order.push(index);
        } else if !std::mem::replace(&mut seen[index], true) {
            pending.push((index, true));
            pending.extend(callees[index].iter().map(|callee| (*callee, false)));
        }
    }
    order
}

/// Puts the arguments into a definition's body. `outer` quantifiers are around the call, and `inner` more
/// around this part of the body.
fn put_in_place(expr: &mut Expr, args: &[Expr], outer: u32, inner: u32) {
    match &mut expr.kind {
        ExprKind::Local(index) => {
            *expr = args[*index as usize].clone();
            renumber(expr, outer, inner);
        }
        ExprKind::Quantified(index) => *index += outer,
        _ => {
            let inner = inner + u32::from(expr.quantified_type().is_some());
            expr.parts_mut().for_each(|part| put_in_place(part, args, outer, inner));
        }
    }
}

/// Moves an argument's own quantifiers, which are numbered from `first`, this much further in.
fn renumber(expr: &mut Expr, first: u32, by: u32) {
    match &mut expr.kind {
        ExprKind::Quantified(index) if *index >= first => *index += by,
        _ => expr.parts_mut().for_each(|part| renumber(part, first, by)),
    }
}
