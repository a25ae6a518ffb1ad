//! Effects: in an action's clauses, in a `finally`, and in a test's `given`.

use skulk_diagnostic::Diagnostic;
use skulk_model::{Change, Effect, Expr, ExprKind, SenseKind, Target, Type, Value};

use super::Checker;
use crate::syntax::{Kind, Node, Parts};

impl Checker<'_> {
    pub(super) fn effects(&mut self, clause: &Node) -> Vec<Effect> {
        clause.all(Kind::Effect).filter_map(|effect| self.effect(&effect, clause)).collect()
    }

    /// `forall(x: T, effect)`.
    fn effect_for_each(&mut self, node: &Node, args: &Node, clause: &Node) -> Option<Effect> {
        let effects: Vec<Node> = args.all(Kind::Effect).collect();
        let ([inner], true) =
            (&effects[..], args.last_child().is_some_and(|it| it.kind() == Kind::Effect))
        else {
            let problem =
                Diagnostic::error(node.span(), "here `forall` takes a variable and one effect");
            self.report(
                problem.help("write it like `forall(g: Good, price(g) = 0)`, once for each effect"),
            );
            return None;
        };
        let (variables, outer) =
            (self.variables_of(args, Some("`forall` goes through objects")), self.quantified.len());
        let kinds: Option<Vec<_>> = variables
            .iter()
            .map(|it| if let Type::Object(kind) = it.ty { Some(kind) } else { None })
            .collect();
        self.quantified.extend(variables);
        let effect =
            (self.quantified.len() <= crate::MAX_NESTING).then(|| self.effect(inner, clause));
        self.quantified.truncate(outer);
        let Some(effect) = effect else {
            self.too_many_variables(args.span());
            return None;
        };
        let effect = effect?;
        Some(Effect {
            over: kinds?.into_iter().chain(effect.over).collect(),
            span: node.span(),
            ..effect
        })
    }

    fn effect(&mut self, node: &Node, clause: &Node) -> Option<Effect> {
        if let Some(args) = node.part(Kind::Args) {
            return self.effect_for_each(node, &args, clause);
        }
        let call = node.part(Kind::Call)?;
        let (target, ty) = self.target(&call, clause)?;
        let (span, predicted) = (node.span(), opens_with(clause, "predict"));
        let negated = node.keyword("not").or(node.keyword("!")).is_some();
        let quoted = self.source[call.span().range()].to_string();
        let Some(sign) = node.tokens().find(|token| token.kind() != Kind::Keyword) else {
            if !self.unit.domain.fits(ty, Type::Bool) {
                let message = format!("`{quoted}` is {}, so it needs a value", self.a_value_of(ty));
                let rest = if negated { ", with no `not`" } else { "" };
                self.report(
                    Diagnostic::error(span, message).help(format!("write `{quoted} = …`{rest}")),
                );
            }
            let value = Expr { kind: ExprKind::Constant(Value::Bool(!negated)), span };
            return Some(Effect {
                target,
                change: Change::Assign,
                value,
                predicted,
                over: [].into(),
                span,
            });
        };
        let change = match sign.kind() {
            Kind::PlusAssign => Change::Add,
            Kind::MinusAssign => Change::Subtract,
            _ => Change::Assign,
        };
        let is_tuple =
            matches!(&target, Target::Tuple(_, args) | Target::Sense(_, args) if !args.is_empty());
        if negated || is_tuple {
            let problem = Diagnostic::error(span, format!("`{}` cannot be used here", sign.text()));
            self.report(problem.help(match ty {
                Type::Bool => format!("write just `{quoted}` or `not {quoted}`"),
                _ => "remove the `not`, which is only for what is true or false".into(),
            }));
            return None;
        }
        if change != Change::Assign && !self.unit.domain.fits(ty, Type::Number) {
            let is = self.a_value_of(ty);
            let message = format!("`{}` needs a number, but `{quoted}` is {is}", sign.text());
            self.report(Diagnostic::error(span, message));
            return None;
        }
        let value = self.expr(&node.exprs().nth(1)?, ty);
        Some(Effect { target, change, value, predicted, over: [].into(), span })
    }

    fn target(&mut self, call: &Node, clause: &Node) -> Option<(Target, Type)> {
        let (name, span) = call.name()?;
        let (expr, ty) = self.typed(call, Type::Unknown);
        let domain = &self.unit.domain;
        let (target, is_sense) = match expr.kind {
            _ if domain.expansions.contains_key(&expr.span) => {
                let problem =
                    Diagnostic::error(span, format!("`{name}` is a `define`, so it cannot change"));
                self.report(problem.help("change the facts that it reads, or make it a `fact`"));
                return None;
            }
            ExprKind::Fact(fact) => (Target::Fact(fact), domain[fact].sense),
            ExprKind::Entry(fact, args) => (Target::Entry(fact, args), domain[fact].sense),
            ExprKind::Related(id, args) => (Target::Tuple(id, args), domain[id].sense),
            ExprKind::Sense(id, args) if !matches!(domain[id].kind, SenseKind::Function { .. }) => {
                (Target::Sense(id, args), true)
            }
            _ if ty == Type::Unknown => return None,
            other => {
                let is = match other {
                    ExprKind::Local(_) => "a parameter",
                    ExprKind::Quantified(_) => "a variable",
                    ExprKind::Constant(_) | ExprKind::Me => "an object",
                    ExprKind::Sense(id, _) if domain.vocabulary.is_level_name(id) => "an object",
                    ExprKind::Now => "the time",
                    _ => "a function",
                };
                let problem =
                    Diagnostic::error(span, format!("`{name}` is {is}, so it cannot change"));
                self.report(problem.help("an effect changes a fact or a relation"));
                return None;
            }
        };
        let item = || clause.parent().and_then(|block| block.parent()).map(|item| item.kind());
        if is_sense && matches!(item(), Some(Kind::Law | Kind::Operator)) {
            if let Target::Sense(..) = target {
                let problem =
                    Diagnostic::error(span, format!("the world works out `{name}` for itself"));
                self.report(
                    problem.help("a law or a body sets only the file's own facts and senses"),
                );
            }
        } else if is_sense && !opens_with(clause, "predict") && clause.kind() != Kind::Given {
            let problem = Diagnostic::error(
                span,
                format!("`{name}` is a sense, which only the world writes"),
            )
            .help("use `predict` to tell the planner what the world will do");
            self.report(match clause.first_token() {
                Some(set) if set.text() == "set" && clause.all(Kind::Effect).nth(1).is_none() => {
                    problem.fix(crate::syntax::span(set.text_range()), "predict")
                }
                _ => problem,
            });
        }
        Some((target, ty))
    }
}

/// This is called for each effect, so it avoids reading the whole clause.
fn opens_with(clause: &Node, word: &str) -> bool {
    clause.first_token().is_some_and(|token| token.text() == word)
}
