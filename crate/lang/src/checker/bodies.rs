//! The bodies of declared operators.

use skulk_diagnostic::Diagnostic;
use skulk_model::{DeclaredOperator, Effect, Operation, Operator, OperatorBody, Type};

use super::Checker;
use super::actions::wording;
use crate::syntax::{Kind, Node, Parts};

impl Checker<'_> {
    pub(super) fn operator_body(&mut self, index: usize, node: &Node) {
        let (Some(block), Some((name, at))) = (node.part(Kind::Block), node.name()) else { return };
        let DeclaredOperator { params, result, .. } = self.unit.domain.operators[index].clone();
        self.variables = params;
        let mut timings =
            block.all(Kind::Clause).filter(|it| it.keyword("takes").or(it.keyword("do")).is_some());
        if let Some(second) = timings.nth(1) {
            let problem = Diagnostic::error(second.span(), "a body has one `takes` or one `do`");
            self.report(problem.help("a `do` takes as long as its operator does"));
        }
        for word in ["fails", "gives"] {
            if let Some(second) = block.clauses(word).nth(1) {
                self.report(Diagnostic::error(
                    second.span(),
                    format!("a body has only one `{word}`"),
                ));
            }
        }
        if let (Some(gives), None) = (block.clauses("gives").next(), result) {
            let problem =
                Diagnostic::error(gives.span(), format!("`{name}` has no type of result"));
            self.report(
                problem
                    .help(format!("give it one before its `{{`, as in `operator {name}: number`")),
            );
        }
        let mut clause = |word, ty| block.clauses(word).next().map(|it| self.clause_expr(&it, ty));
        let (takes, fails_when) = (clause("takes", Type::Number), clause("fails", Type::Bool));
        let gives = clause("gives", result.unwrap_or(Type::Unknown));
        let operation = block.clauses("do").next().and_then(|clause| self.inner_operation(&clause));
        let passed_on = operation.as_ref().and_then(|it| self.operator_signature(it.operator).1);
        let has_result = gives.is_some()
            || passed_on.zip(result).is_some_and(|it| self.unit.domain.fits(it.0, it.1));
        if result.is_some() && !has_result {
            let problem = Diagnostic::warning(
                at,
                format!("`{name}` has a type of result, but its body gives none"),
            );
            self.report(problem.help("add `gives` and a value"));
        }
        let (effects, wording) =
            (self.effects_of_world(&block), wording([node.clone()].into_iter()));
        let body =
            OperatorBody { takes, operation, fails_when, gives, effects, has_result, wording };
        self.unit.domain.operators[index].body = Some(body.into());
    }

    fn inner_operation(&mut self, clause: &Node) -> Option<Operation> {
        if let Some((_, fact)) = clause.name() {
            let problem = Diagnostic::error(fact, "a body stores no result");
            self.report(problem.help(
                "with no `gives`, the result of its `do` is its own, and the action can store that",
            ));
            return None;
        }
        let operation = self.operation(clause)?;
        if let Operator::Declared(_) = operation.operator {
            let problem = Diagnostic::error(
                clause.span(),
                "a body cannot do another of the file's operators",
            );
            self.report(problem.help(
                "it can do one of the world's, such as `move_to`, or `wait`, `roll` or `fail`",
            ));
            return None;
        }
        Some(operation)
    }

    /// The `set`s of a body or a law, which stand for the world and so may write declared senses.
    pub(super) fn effects_of_world(&mut self, block: &Node) -> Vec<Effect> {
        block.clauses("set").flat_map(|clause| self.effects(&clause)).collect()
    }
}
