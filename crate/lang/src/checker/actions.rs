//! The clauses of an action.

use std::hash::{Hash, Hasher};

use skulk_diagnostic::{Diagnostic, Span};
use skulk_model::{
    Action, ActionId, COMMON_OPERATORS, Expr, ExprKind, FactId, Mentions, Operation, Operator,
    StableHasher, Target, Type,
};

use super::Checker;
use super::exprs::{Signature, drop_optional, signature_of, world_signature};
use crate::Symbol;
use crate::semantics::declaring::fact_line;
use crate::syntax::{Kind, Node, Parts};
use crate::unit::Namespace;

impl Checker<'_> {
    pub(super) fn action(&mut self, id: ActionId, node: &Node) {
        let Some(block) = node.part(Kind::Block) else { return };
        let mut action = self.unit.domain[id].clone();
        self.variables = action.params.clone();
        action.when = self.conditions(&block, "when");
        action.holds = self.conditions(&block, "while");
        for (index, clause) in block.clauses("do").enumerate() {
            action.operation = self.operation(&clause);
            if index > 0 {
                let problem = Diagnostic::error(clause.span(), "an action has only one `do`");
                self.report(problem.help("make two actions, and call them in a `sequence`"));
            }
        }
        for (index, clause) in block.clauses("cost").enumerate() {
            action.cost = Some(self.clause_expr(&clause, Type::Number));
            if index > 0 {
                self.report(Diagnostic::error(clause.span(), "an action has only one `cost`"));
            }
        }
        for clause in block.all(Kind::Clause) {
            let list = match clause.first_token().as_ref().map(|token| token.text()) {
                Some("failed") => &mut action.failed,
                Some("finally") => &mut action.finally,
                _ => &mut action.effects,
            };
            list.extend(self.effects(&clause));
        }
        self.warn_of_unguarded_share(&action, &block);
        action.effects.extend_from_slice(&action.finally);
        action.failed.extend_from_slice(&action.finally);
        action.finally_wording = wording(block.clauses("finally"));
        self.unit.domain.uses.scopes |= !action.finally.is_empty();
        self.unit.domain.actions[id.0 as usize] = action;
    }

    /// All of a node's `when` or `while` clauses, as one condition.
    pub(super) fn conditions(&mut self, node: &Node, word: &str) -> Option<Expr> {
        let mut all: Vec<Expr> =
            node.clauses(word).map(|c| self.clause_expr(&c, Type::Bool)).collect();
        match all.as_slice() {
            [first, .., last] => {
                Some(Expr { span: first.span.to(last.span), kind: ExprKind::All(all.into()) })
            }
            _ => all.pop(),
        }
    }

    pub(super) fn operation(&mut self, clause: &Node) -> Option<Operation> {
        let call = clause.part(Kind::Call)?;
        let (name, span) = call.name()?;
        let Symbol::Operator(operator) = self.resolve(Namespace::Operators, &name, span)? else {
            return None;
        };
        let (mut params, gives) = self.operator_signature(operator);
        if let Some(times) =
            call.part(Kind::Args).filter(|it| operator == Operator::Wait && it.exprs().count() == 2)
        {
            self.warn_of_split_number(&times);
            params.push(params[0].clone());
        }
        if let Operator::World(id) = operator {
            drop_optional(
                &mut params,
                self.unit.domain.vocabulary.operators[id.0 as usize].optional,
                &call,
            );
        }
        let args = self.args(&call, &params);
        let result = clause.name().and_then(|fact| self.result_fact(fact, &name, gives));
        Some(Operation { operator, args, result, wording: wording([clause.clone()].into_iter()) })
    }

    pub(super) fn operator_signature(&self, operator: Operator) -> (Signature, Option<Type>) {
        let spec = match operator {
            Operator::Declared(index) => {
                let declared = &self.unit.domain.operators[index as usize];
                return (signature_of(&declared.params), declared.result);
            }
            Operator::World(id) => &self.unit.domain.vocabulary.operators[id.0 as usize],
            Operator::Wait => &COMMON_OPERATORS[0].1,
            Operator::Fail => &COMMON_OPERATORS[1].1,
            Operator::Roll => &COMMON_OPERATORS[2].1,
        };
        (world_signature(spec.params), spec.result)
    }

    fn result_fact(
        &mut self,
        (name, span): (String, Span),
        operator: &str,
        gives: Option<Type>,
    ) -> Option<FactId> {
        let Some(gives) = gives else {
            let problem = Diagnostic::error(span, format!("`{operator}` gives no result to store"));
            self.report(problem.help(format!("remove `{name} =`")));
            return None;
        };
        let declaration = fact_line("result", gives, &self.unit.domain);
        let symbol = match self.variable(&name) {
            Some(_) => Symbol::Variable,
            None => self.resolve(Namespace::Values, &name, span)?,
        };
        let problem = match symbol {
            Symbol::Fact(fact) if !self.unit.domain[fact].params.is_empty() => format!(
                "a result goes into a fact with one value, and `{name}` has one for each object"
            ),
            Symbol::Fact(fact) if !self.unit.domain[fact].sense => {
                let holds = self.unit.domain[fact].ty;
                if self.unit.domain.fits(gives, holds) {
                    return Some(fact);
                }
                let (gives, holds) = (self.a_value_of(gives), self.a_value_of(holds));
                format!("`{operator}` gives {gives}, but `{name}` holds {holds}")
            }
            _ => format!("a result goes into a fact of your own, and `{name}` is not one"),
        };
        let help = format!("keep it in a fact of that type, such as `{declaration}`");
        self.report(Diagnostic::error(span, problem).help(help));
        None
    }

    /// A lasting action's `when` is asked only as it starts, so other agents may take what it counts on.
    fn warn_of_unguarded_share(&mut self, action: &Action, block: &Node) {
        let domain = &self.unit.domain;
        let lasts = action
            .operation
            .as_ref()
            .is_some_and(|it| !matches!(it.operator, Operator::Fail | Operator::Roll));
        let Some(when) = action.when.as_ref().filter(|_| lasts && domain.uses.shared) else {
            return;
        };
        let [mut asked, mut watched] = [(); 2].map(|()| Mentions::default());
        asked.note([when]);
        watched.note(&action.holds);
        let mut targets = action.effects.iter().filter(|it| !it.predicted).map(|it| &it.target);
        let name = match targets.find(|it| {
            domain.is_shared_target(it)
                && asked.has_target(it)
                && !watched.has_target(it)
                && !it.args().iter().any(|arg| matches!(arg.kind, ExprKind::Me))
        }) {
            Some(Target::Fact(fact) | Target::Entry(fact, _)) => &domain[*fact].name,
            Some(Target::Tuple(relation, _)) => &domain[*relation].name,
            _ => return,
        };
        let keywords: Vec<_> =
            block.clauses("when").filter_map(|clause| clause.first_token()).collect();
        let Some(keyword) = keywords.first().map(|it| crate::syntax::span(it.text_range())) else {
            return;
        };
        let message = format!(
            "another agent may change `{name}` while `{}` runs, and `when` is asked only at its start",
            action.name
        );
        let warning = Diagnostic::warning(keyword, message)
            .help("write `while`, which is asked until the effects apply");
        self.report(if keywords.len() == 1 { warning.replace_with("while") } else { warning });
    }
}

/// A hash of some clauses' tokens.
pub(super) fn wording(clauses: impl Iterator<Item = Node>) -> u64 {
    let mut hasher = StableHasher::default();
    clauses.for_each(|clause| clause.all_tokens().for_each(|token| token.text().hash(&mut hasher)));
    hasher.finish()
}
