//! Sequences, selectors and their guards.

use skulk_diagnostic::Diagnostic;
use skulk_model::{self as model, Call, Compound, CompoundId, Domain, Order, Step, Task, Type};

use super::Checker;
use super::exprs::signature_of;
use crate::syntax::{Kind, Node, Parts, span};
use crate::unit::Namespace;
use crate::{MAX_NESTING, Symbol};

impl Checker<'_> {
    pub(super) fn top_compound(&mut self, id: CompoundId, node: &Node) {
        self.variables = self.unit.domain[id].variables.clone();
        self.compound(id, node);
    }

    /// Fills in a compound from a `Compound` node, or from a `Step` node that has a guard.
    fn compound(&mut self, id: CompoundId, node: &Node) {
        let mut compound = self.unit.domain[id].clone();
        if node.keyword("selector").is_some() {
            compound.kind = model::Kind::Selector;
        }
        if node.keyword("random").is_some() {
            compound.order = Order::Random;
        }
        if let Some(utility) = node.keyword("utility") {
            if compound.kind == model::Kind::Selector {
                compound.order = Order::Utility;
            } else {
                let message = "`utility` picks one child, so it needs a `selector`";
                self.report(Diagnostic::error(span(utility.text_range()), message));
            }
        }

        let outer = self.variables.len();
        for clause in node.clauses("for") {
            let bound = self.variables_of(&clause, Some("`for` goes through objects"));
            self.variables.extend(bound);
            if self.variables.len() > MAX_NESTING {
                let message = format!(
                    "more than {MAX_NESTING} variables are in use here, which is the limit"
                );
                self.report(Diagnostic::error(clause.span(), message));
                return self.variables.truncate(outer);
            }
        }
        compound.variables = self.variables.clone();
        compound.guard.when = self.conditions(node, "when");
        compound.guard.holds = self.conditions(node, "while");
        compound.guard.by = node.clauses("by").last().map(|by| self.clause_expr(&by, Type::Number));
        compound.guard.score =
            node.clauses("score").last().map(|s| self.clause_expr(&s, Type::Number));
        compound.steps = match node.part(Kind::Block) {
            Some(block) => block.children().filter_map(|step| self.step(&step)).collect(),
            None => self.plain_step(node).into_iter().collect(),
        };
        self.variables.truncate(outer);
        self.unit.domain.compounds[id.0 as usize] = compound;
    }

    fn step(&mut self, node: &Node) -> Option<Step> {
        match node.kind() {
            Kind::Pause => Some(Step::Pause(node.span())),
            Kind::Step if node.part(Kind::Clause).is_none() => self.plain_step(node),
            Kind::Step | Kind::Compound => Some(Step::Nested(self.nested(node))),
            _ => None,
        }
    }

    fn plain_step(&mut self, node: &Node) -> Option<Step> {
        self.task_call(&node.part(Kind::Call)?).map(Step::Call)
    }

    fn nested(&mut self, node: &Node) -> CompoundId {
        if let Some(params) = node.part(Kind::Params) {
            let problem = Diagnostic::error(params.span(), "a nested compound takes no parameters");
            self.report(
                problem.help("its name is only a label: move it to the top level to call it"),
            );
        }
        let name = node.name().map(|(name, span)| {
            self.refer(span, Symbol::Label);
            name
        });
        let compounds = &mut self.unit.domain.compounds;
        let id = CompoundId(compounds.len() as u32);
        let (given, variables) = (self.variables.len(), self.variables.clone());
        compounds.push(Compound {
            name,
            given,
            variables,
            span: node.span(),
            ..Compound::default()
        });
        self.compound(id, node);
        id
    }

    pub(super) fn task_call(&mut self, node: &Node) -> Option<Call> {
        let (name, span) = node.name()?;
        let Symbol::Task(task) = self.resolve(Namespace::Tasks, &name, span)? else { return None };
        let domain = &self.unit.domain;
        let params = signature_of(match task {
            Task::Action(id) => &domain[id].params,
            Task::Compound(id) => &domain[id].variables[..domain[id].given],
        });
        Some(Call { task, args: self.args(node, &params), span: node.span() })
    }

    /// Waits for every body, since a child may take its score from the compound that it calls.
    pub(super) fn check_scores(&mut self) {
        let domain = &self.unit.domain;
        let selectors = domain.compounds.iter().filter(|compound| compound.order == Order::Utility);
        let unscored = (selectors.flat_map(|selector| &selector.steps))
            .filter(|child| child.compound().is_none_or(|id| domain[id].guard.score.is_none()))
            .map(|child| {
                Diagnostic::error(
                    domain.span_of(child),
                    "each child of a `utility selector` needs a `score`",
                )
                .help("add one to its guard, as in `eat score hunger`")
            });
        self.unit.diagnostics.extend(unscored);
    }
}

/// Peels off the compounds that lead to no others, again and again. What is left leads to a loop.
pub fn mark_recursion(domain: &mut Domain) {
    let mut callers = vec![Vec::new(); domain.compounds.len()];
    let mut unsettled = vec![0; domain.compounds.len()];
    let mut called = vec![false; domain.compounds.len()];
    for (caller, compound) in domain.compounds.iter().enumerate() {
        for step in &compound.steps {
            if let Some(callee) = step.compound() {
                callers[callee.0 as usize].push(caller);
                called[callee.0 as usize] |= matches!(step, Step::Call(_));
                unsettled[caller] += 1;
            }
        }
    }
    let mut settled: Vec<usize> = (0..callers.len()).filter(|id| unsettled[*id] == 0).collect();
    while let Some(callee) = settled.pop() {
        for caller in &callers[callee] {
            unsettled[*caller] -= 1;
            if unsettled[*caller] == 0 {
                settled.push(*caller);
            }
        }
    }
    for (id, compound) in domain.compounds.iter_mut().enumerate() {
        compound.may_recur = called[id] && unsettled[id] > 0;
    }
}
