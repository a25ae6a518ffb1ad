//! Subtasks, and their order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::formulas::Scope;
use super::tree::Node;
use super::{Parsed, error, look_up};
use crate::model::{Call, PartialOrder};
use crate::names::{Names, fold};

pub(super) const SUBTASKS: &[&str] =
    &[":subtasks", ":tasks", ":ordered-subtasks", ":ordered-tasks"];
pub(super) const ORDERING: &[&str] = &[":ordering", ":order"];

/// The parts of `(and a b)`, `(a b)` or `()`, or else the one thing that a list is.
fn parts(list: Node) -> Vec<Node> {
    match list.items().next() {
        Some(first) if first.is("and") => list.items().skip(1).collect(),
        Some(first) if !first.is_list() => vec![list],
        _ => list.items().collect(),
    }
}

impl Scope<'_> {
    pub fn call(&mut self, node: Node) -> Parsed<Call> {
        let mut items = node.list("(go ?to)")?;
        let (name, tasks) = (items.expect("a task", "(go ?to)")?, &self.domain.tasks);
        let help = "declare it in the domain with `(:task …)` or `(:action …)`";
        let task = look_up(tasks, name, "task or action", help)?;
        let args = self.arguments(name, items, tasks[task].schema.parameters())?;
        Ok(Call { task, args, span: node.span() })
    }

    pub fn network(
        &mut self,
        subtasks: Option<(Node, Node)>,
        ordering: Option<(Node, Node)>,
    ) -> Parsed<()> {
        let (mut calls, mut labels) = (Vec::new(), Names::default());
        let nodes = subtasks.map_or(Vec::new(), |field| parts(field.1));
        for (index, node) in nodes.iter().enumerate() {
            let is_labelled = node.items().nth(1).is_some_and(Node::is_list);
            if !is_labelled {
                calls.push(self.call(*node)?);
                continue;
            }
            let [label, call] = node.items().exactly("(LABEL (TASK …))")?;
            if !labels.declare(label.name("a label")?, index).1 {
                let message = format!("two subtasks have the label {}", label.quoted());
                return Err(error(label.span(), message, "give each its own"));
            }
            calls.push(self.call(call)?);
        }

        let mut pairs = Vec::new();
        let is_ordered = subtasks.is_some_and(|field| fold(field.0.text()).starts_with(":ordered"));
        if is_ordered {
            pairs.extend((1..calls.len()).map(|index| (index - 1, index)));
        }
        for node in ordering.map_or(Vec::new(), |field| parts(field.1)) {
            let (first, second) = match node.list("(< t1 t2)")?.exactly("(< t1 t2)")? {
                [sign, a, b] | [a, sign, b] if sign.is("<") => (a, b),
                [sign, a, b] | [a, sign, b] if sign.is(">") => (b, a),
                [other, ..] => return Err(other.unexpected("`<`", "(< t1 t2)")),
            };
            let find =
                |label| look_up(&labels, label, "subtask", "label one as in `(t1 (go ?to))`");
            pairs.push((labels[find(first)?], labels[find(second)?]));
        }
        let Some((keyword, _)) = ordering.or(subtasks) else { return Ok(()) };
        let (sequence, order) = sort(calls.len(), pairs).ok_or_else(|| {
            error(
                keyword.span(),
                "this order goes in a circle",
                match is_ordered {
    true => "the subtasks are already ordered as written: write `:subtasks` to order them only here",
    false => "no subtask can come before itself",
},
            )
        })?;
        if order.is_some() {
            let mut names = vec![None; calls.len()];
            (0..labels.len() as u32)
                .for_each(|id| names[labels[id]] = Some(labels.name(id).into()));
            self.schema.labels = sequence.iter().map(|index| names[*index].take()).collect();
        }
        self.schema.subtasks = sequence.into_iter().map(|index| calls[index].clone()).collect();
        self.schema.order = order;
        Ok(())
    }
}

/// A topological order that takes the first written subtask whenever there is a choice, and the
/// constraints if there ever is one.
fn sort(
    length: usize,
    mut pairs: Vec<(usize, usize)>,
) -> Option<(Vec<usize>, Option<PartialOrder>)> {
    pairs.sort_unstable();
    pairs.dedup();
    let (mut waiting, mut before): (_, PartialOrder) =
        (vec![0; length], vec![Default::default(); length]);
    pairs.iter().for_each(|pair| waiting[pair.1] += 1);
    let mut ready = BinaryHeap::from_iter((0..length).filter(|it| waiting[*it] == 0).map(Reverse));
    let (mut sequence, mut order, mut is_partial) = (Vec::new(), PartialOrder::new(), false);
    while let Some(Reverse(next)) = ready.pop() {
        is_partial |= !ready.is_empty();
        order.push(std::mem::take(&mut before[next]));
        let from = pairs.partition_point(|pair| pair.0 < next);
        for (_, later) in pairs[from..].iter().take_while(|pair| pair.0 == next) {
            before[*later].push(sequence.len() as u32);
            waiting[*later] -= 1;
            ready.extend((waiting[*later] == 0).then_some(Reverse(*later)));
        }
        sequence.push(next);
    }
    (sequence.len() == length).then(|| (sequence, is_partial.then_some(order)))
}
