//! The names that only a test has: what can be asked about a run.

use skulk_diagnostic::Diagnostic;
use skulk_model::{Arithmetic, Builtin, Comparison, Expr, ExprKind, ObjectId, Type, TypeId, Value};

use crate::checker::Checker;
use crate::checker::exprs::{BROKEN, Signature, Typed};
use crate::syntax::{Kind, Node, Parts};
use crate::testing::{Observation, Probe, Summary, observations, observations_of_world};
use crate::unit::Namespace;
use crate::{Form, Symbol};

/// The limit for one line, after its quantifiers are expanded.
const MAX_PROBES: usize = 1_000;
/// In bytes, for all the lines together.
const MAX_WRITTEN_OUT: usize = 4 << 20;

pub struct LineScope {
    pub probes: Vec<Probe>,
    /// Whether `_` stands for any value here.
    pub in_pattern: bool,
    is_expect: bool,
    /// The variables of the quantifiers that are being written out, each with its present object.
    bound: Vec<(String, ObjectId)>,
    /// How many times the body of such a quantifier has been checked.
    copies: usize,
}

impl LineScope {
    pub fn new(kind: Kind) -> Self {
        let is_expect = kind == Kind::Expect;
        Self { probes: Vec::new(), in_pattern: false, is_expect, bound: Vec::new(), copies: 0 }
    }
}

impl Checker<'_> {
    /// `None` if the call means here what it would outside a test.
    pub(in crate::checker) fn observation(&mut self, node: &Node, wanted: Type) -> Option<Typed> {
        let (scope, (name, span)) = (self.line.as_ref()?, node.name()?);
        let args = node.part(Kind::Args);
        if args.is_none() {
            if name == "_" && scope.in_pattern {
                return Some(BROKEN);
            }
            if self.variable(&name).is_some() {
                return None;
            }
            if let Some(&(_, object)) = scope.bound.iter().rfind(|bound| bound.0 == name) {
                self.refer(span, Symbol::Variable);
                return Some((ExprKind::Constant(object.into()), Type::Object(object.kind)));
            }
        }
        let (is_expect, world) = (scope.is_expect, self.unit.domain.vocabulary);
        let found = self.unit.names[Namespace::Values as usize].get(&name).copied();
        match found.map(|found| (found.symbol, found.span)) {
            None => {}
            Some((symbol, _))
                if is_expect
                    && args.is_none()
                    && self.means_measure(node, &name, symbol, wanted) => {}
            Some((
                symbol @ (Symbol::Exists | Symbol::Forall | Symbol::Form(Form::Count | Form::Sum)),
                _,
            )) if is_expect => {
                return self.written_out(node, symbol);
            }
            // `min(a, b)` and `distance(exit)` keep their meaning, but `escaped` is the outcome.
            Some((Symbol::Builtin(Builtin::Min | Builtin::Max), _))
                if args.as_ref().is_some_and(|args| args.children().count() == 1) => {}
            Some((Symbol::Sense(id), _))
                if args.is_none() && (is_expect || !self.unit.domain[id].params.is_empty()) => {}
            Some(_) => return None,
        }
        // A file's metric may be called `rate`, and `rate(…)` is still the function.
        let of_call = observations_of_world(world).find(|known| args.is_some() && known.0 == name);
        let known =
            of_call.or_else(|| observations(&self.unit.domain).find(|known| known.0 == name));
        let (.., observation) = known?;
        if !is_expect || self.line.as_ref()?.in_pattern {
            let problem = Diagnostic::error(span, format!("`{name}` tells how a run went"));
            self.report(problem.help("ask it in an `expect` line"));
            return Some(BROKEN);
        }
        self.refer(span, Symbol::Observation);
        // It is evaluated separately from the expression around it, so it cannot use that
        // expression's variables.
        let outer = std::mem::take(&mut self.quantified);
        let mut names = args.iter().flat_map(Node::descendants).filter_map(|call| call.name());
        let typed = match names.find(|name| outer.iter().any(|variable| variable.name == name.0)) {
            Some((variable, span)) => {
                let message =
                    format!("`{name}` cannot go through the world's objects with `{variable}`");
                let help = "name each object, or put the quantifier inside `always` or `ever`";
                self.report(Diagnostic::error(span, message).help(help));
                None
            }
            None => self.observe(node, &name, observation),
        };
        self.quantified = outer;
        Some(typed.unwrap_or(BROKEN))
    }

    /// Whether a name that is a value and also one of the file's outcomes or metrics means the latter.
    fn means_measure(&self, node: &Node, name: &str, value: Symbol, wanted: Type) -> bool {
        let domain = &self.unit.domain;
        let beside_number = || {
            node.parent().is_some_and(|it| {
                it.kind() == Kind::Chain && it.all_tokens().any(|it| it.kind() == Kind::Number)
            })
        };
        domain.scenario.outcomes.iter().chain(&domain.scenario.metrics).any(|it| it.name == name)
            && match value {
                Symbol::Fact(id) => !domain[id].params.is_empty(),
                Symbol::Definition(id) => !domain[id].params.is_empty(),
                Symbol::Object(_) => matches!(wanted, Type::Number | Type::Bool) || beside_number(),
                _ => true,
            }
    }

    fn observe(&mut self, node: &Node, name: &str, observation: Observation) -> Option<Typed> {
        let mut bare = |probe| {
            self.args(node, &Signature::new());
            (probe, Type::Number)
        };
        let (probe, ty) = match observation {
            Observation::Outcome => bare(Probe::Outcome(name.into())),
            Observation::Metric => bare(Probe::Metric(name.into())),
            Observation::Nodes => bare(Probe::Nodes),
            Observation::Depth => bare(Probe::Depth),
            Observation::Count(event) => {
                let step = self.only_argument(node, name, "an action", "walk")?;
                if step.kind() != Kind::Call {
                    self.report(Diagnostic::error(
                        step.span(),
                        format!("`{name}` takes an action"),
                    ));
                }
                (Probe::Count(event, self.step_pattern(&step)?), Type::Number)
            }
            Observation::Always => (Probe::Always(self.inner(node, name, Type::Bool)?), Type::Bool),
            Observation::Ever => (Probe::Ever(self.inner(node, name, Type::Bool)?), Type::Bool),
            Observation::Summary(summary) => {
                let ty = if summary == Summary::Rate { Type::Bool } else { Type::Number };
                (Probe::Summary(summary, self.inner(node, name, ty)?), Type::Number)
            }
        };
        Some((self.probe(probe), ty))
    }

    fn only_argument(
        &mut self,
        call: &Node,
        name: &str,
        what: &str,
        example: &str,
    ) -> Option<Node> {
        let args: Vec<Node> = call.part(Kind::Args).iter().flat_map(Node::children).collect();
        match &args[..] {
            [only] if only.kind().is_expr() => Some(only.clone()),
            _ => {
                let problem = Diagnostic::error(call.span(), format!("`{name}` takes {what}"));
                self.report(problem.help(format!("write it like `{name}({example})`")));
                None
            }
        }
    }

    /// The argument of a function that looks at a single run.
    fn inner(&mut self, call: &Node, name: &str, ty: Type) -> Option<Expr> {
        let (what, example) = if ty == Type::Bool {
            ("one condition", "cash > 0")
        } else {
            ("one number", "seconds")
        };
        let node = self.only_argument(call, name, what, example)?;
        let expr = self.expr(&node, ty);
        expr.walk(&mut |part| {
            if self.is_summary(part) {
                let message = format!(
                    "{} is about all the runs, and `{name}` looks at each",
                    self.quote(part.span)
                );
                self.report(Diagnostic::error(part.span, message));
            }
        });
        Some(expr)
    }

    fn probe(&mut self, probe: Probe) -> ExprKind {
        let Some(scope) = &mut self.line else { return BROKEN.0 };
        scope.probes.push(probe);
        ExprKind::Local(scope.probes.len() as u32 - 1)
    }

    fn probe_of(&self, kind: &ExprKind) -> Option<&Probe> {
        let ExprKind::Local(index) = kind else { return None };
        self.line.as_ref()?.probes.get(*index as usize)
    }

    fn is_summary(&self, expr: &Expr) -> bool {
        matches!(self.probe_of(&expr.kind), Some(Probe::Summary(..)))
    }

    /// Outcomes and counts are numbers that serve as conditions too.
    pub(in crate::checker) fn count_as_condition(
        &self,
        typed: Typed,
        wanted: Type,
        node: &Node,
    ) -> Typed {
        if !matches!(self.probe_of(&typed.0), Some(Probe::Outcome(_) | Probe::Count(..))) {
            return typed;
        }
        let is_truth = |other: Node| other.keyword("true").or(other.keyword("false")).is_some();
        let beside = node.parent().filter(|parent| parent.kind() == Kind::Chain);
        let is_compared_with_truth =
            beside.is_some_and(|chain| chain.exprs().take(2).any(is_truth));
        if wanted != Type::Bool && !(wanted == Type::Unknown && is_compared_with_truth) {
            return typed;
        }
        let sides = [typed.0, ExprKind::Constant(Value::Number(0.0))];
        let sides = sides.map(|kind| Expr { kind, span: node.span() });
        (ExprKind::Compare(Comparison::Greater, sides.into()), Type::Bool)
    }

    /// Turns a quantifier over one of the file's types into a long `and`, `or` or sum, so that
    /// `forall(p: Place, done(walk(p)))` has a probe for each object.
    fn written_out(&mut self, node: &Node, quantifier: Symbol) -> Option<Typed> {
        let parts: Vec<Node> = node.part(Kind::Args)?.children().collect();
        let [param, body] = &parts[..] else { return None };
        let type_name = crate::normalize(&param.part(Kind::TypeName)?.to_string());
        let Symbol::Type(Type::Object(kind)) = self.find(Namespace::Types, &type_name)? else {
            return None;
        };
        let observes =
            |name: (String, _)| observations(&self.unit.domain).any(|known| known.0 == name.0);
        let (variable, mut names) = (param.name()?.0, body.descendants().filter_map(|n| n.name()));
        if self.unit.domain.is_world_type(kind)
            || !body.kind().is_expr()
            || self.variable(&variable).is_some()
            || !names.any(observes)
        {
            return None;
        }
        self.refer(node.name()?.1, quantifier);
        self.variables_of(&node.part(Kind::Args)?, None);
        let ty = if quantifier == Symbol::Form(Form::Sum) { Type::Number } else { Type::Bool };
        let copies = self.copies((body, ty), &variable, kind)?;
        let number =
            |value: f64| Expr { kind: ExprKind::Constant(value.into()), span: node.span() };
        let term = |copy: Expr| match ty {
            Type::Bool => Expr {
                span: copy.span,
                kind: ExprKind::If([copy, number(1.0), number(0.0)].into()),
            },
            _ => copy,
        };
        Some(match quantifier {
            Symbol::Exists => (ExprKind::Any(copies.into()), Type::Bool),
            Symbol::Forall => (ExprKind::All(copies.into()), Type::Bool),
            _ => {
                let terms = copies.into_iter().map(|copy| (Arithmetic::Add, term(copy)));
                (ExprKind::Arithmetic(number(0.0).into(), terms.collect()), Type::Number)
            }
        })
    }

    fn copies(
        &mut self,
        (body, ty): (&Node, Type),
        variable: &str,
        kind: TypeId,
    ) -> Option<Vec<Expr>> {
        let (mut copies, errors, mut references) = (Vec::new(), self.errors, None);
        for index in 0..self.unit.domain[kind].objects.len() as u32 {
            let scope = self.line.as_mut()?;
            scope.copies += 1;
            if scope.copies.max(scope.probes.len()) > MAX_PROBES {
                let message = "one line can ask this of at most 1,000 objects";
                self.report(Diagnostic::error(body.span(), message));
                break;
            }
            self.written_out += body.span().range().len();
            if self.written_out > MAX_WRITTEN_OUT {
                let message = "written out for each object, the tests pass the limit of 4 MiB";
                self.report(Diagnostic::error(body.span(), message));
                break;
            }
            scope.bound.push((variable.into(), ObjectId::new(kind, index)));
            copies.push(self.expr(body, ty));
            self.line.as_mut()?.bound.pop();
            let first = *references.get_or_insert(self.unit.references.len());
            self.unit.references.truncate(first);
            if self.errors > errors {
                break;
            }
        }
        Some(copies)
    }

    /// A line that summarises the runs is evaluated once, so it cannot read the state of a single
    /// run.
    pub(super) fn check_summing_up(&mut self, condition: &Expr) {
        let (mut sums_up, mut of_one_run) = (false, None);
        condition.walk(&mut |part| match part.kind {
            _ if self.is_summary(part) => sums_up = true,
            _ if matches!(self.probe_of(&part.kind), Some(Probe::Nodes | Probe::Depth)) => {}
            ExprKind::Local(_)
            | ExprKind::Fact(_)
            | ExprKind::Entry(..)
            | ExprKind::Ask(..)
            | ExprKind::Claimed(_)
            | ExprKind::Now
            | ExprKind::Related(..)
            | ExprKind::Sense(..) => {
                of_one_run = of_one_run.or(Some(part.span));
            }
            _ => {}
        });
        if let Some(span) = of_one_run.filter(|_| sums_up) {
            let message = format!(
                "{} is about one run, but this line is about all the runs",
                self.quote(span)
            );
            let help = "put it inside `rate` or `mean`, or give it an `expect` of its own";
            self.report(Diagnostic::error(span, message).help(help));
        }
    }
}
