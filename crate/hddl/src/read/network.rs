//! Subtasks, and the one order that they must be in.

use super::formulas::Scope;
use super::tree::Node;
use super::{Parsed, error, look_up};
use crate::model::Call;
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
        if subtasks.is_some_and(|field| fold(field.0.text()).starts_with(":ordered")) {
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
        let order = total_order(&nodes, pairs, keyword)?;
        self.schema.subtasks = order.into_iter().map(|index| calls[index].clone()).collect();
        Ok(())
    }
}

fn total_order(nodes: &[Node], mut pairs: Vec<(usize, usize)>, at: Node) -> Parsed<Vec<usize>> {
    pairs.sort_unstable();
    let mut waiting = vec![0; nodes.len()];
    pairs.iter().for_each(|pair| waiting[pair.1] += 1);
    let mut ready: Vec<usize> = (0..nodes.len()).filter(|index| waiting[*index] == 0).collect();
    let mut order = Vec::new();
    loop {
        if let [a, b, ..] = ready[..] {
            let [a, b] = [a, b].map(|index| nodes[index].items().next().unwrap_or(at).quoted());
            return Err(error(
                at.span(),
                format!("a partial order is not supported: nothing orders {a} and {b}"),
                "write `:ordered-subtasks`, or put every subtask in one chain with `:ordering`",
            ));
        }
        let Some(next) = ready.pop() else { break };
        order.push(next);
        let from = pairs.partition_point(|pair| pair.0 < next);
        for (_, later) in pairs[from..].iter().take_while(|pair| pair.0 == next) {
            waiting[*later] -= 1;
            ready.extend((waiting[*later] == 0).then_some(*later));
        }
    }
    match order.len() == nodes.len() {
        true => Ok(order),
        false => Err(error(
            at.span(),
            "this order goes in a circle",
            "no subtask can come before itself",
        )),
    }
}
