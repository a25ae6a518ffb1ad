//! One line of a test at a time.

use std::ops::RangeInclusive;

use skulk_diagnostic::{Diagnostic, Span};
use skulk_model::{Expr, ExprKind, TICKS_PER_SECOND, Task, Type};

use super::LineScope;
use crate::Symbol;
use crate::checker::Checker;
use crate::checker::exprs::signature_of;
use crate::checker::names::not_among;
use crate::syntax::{Kind, Node, Parts, span};
use crate::testing::{DEFAULT_TICKS, Expect, Given, Line, Pattern, Plan, Runs, StepPattern};
use crate::unit::Namespace;

const TICKS_IN_AN_HOUR: f64 = 3_600.0 * TICKS_PER_SECOND as f64;

impl Checker<'_> {
    pub(super) fn line<T>(&mut self, node: &Node, check: fn(&mut Self, &Node) -> T) -> Line<T> {
        let first_reference = self.unit.references.len();
        self.line = Some(LineScope::new(node.kind()));
        let says = check(self, node);
        let probes = self.line.take().map(|scope| scope.probes).unwrap_or_default();
        let agent = node.part(Kind::Who).and_then(|who| who.name());
        let plans_a_task = node.kind() == Kind::Plan && node.part(Kind::Call).is_some();
        if let Some((name, span)) = &agent
            && self.has_stock_brain(name, *span)
            && !plans_a_task
        {
            self.refuse_own_names(name, first_reference);
        }
        let needs_an_agent = node.kind() != Kind::Given && !plans_a_task;
        let is_empty = self.unit.agents.is_empty() && self.unit.domain.vocabulary.roles.is_empty();
        if needs_an_agent && is_empty && !self.unit.has_errors() {
            let problem =
                Diagnostic::error(node.span(), "there is no agent for this line to check");
            self.report(problem.help("add a line such as `agent npc = htn my_task`"));
        }
        Line { says, span: node.span(), agent: agent.map(|agent| agent.0), probes }
    }

    /// Checks the name after `for`. Only a run can tell how many of a role there are.
    fn has_stock_brain(&mut self, name: &str, span: Span) -> bool {
        self.refer_to_agent(name, span);
        let roles = self.unit.domain.vocabulary.roles;
        let is_of = |role: &str| {
            let rest = name.strip_prefix(role);
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('_') && !roles.is_empty())
        };
        if self.unit.agents.iter().any(|agent| is_of(&agent.name)) {
            return false;
        }
        if let Some(role) = roles.iter().find(|role| is_of(role.name)) {
            return role.stock.is_some();
        }
        // A test's own level may have it, and erasing a tile of the file's must break nothing.
        let layout = &self.unit.domain.scenario.layout;
        if skulk_model::IS_FULL
            && self.level_type_of(name).is_some_and(|object| layout.tile_of(object).is_none())
        {
            if self.object_named(name).is_none() {
                self.report(Diagnostic::warning(span, format!("the level has no `{name}`")));
            }
            return false;
        }
        let problem = Diagnostic::error(span, format!("there is no agent called `{name}`"));
        let known: Vec<&str> = self.unit.agents.iter().map(|agent| agent.name.as_str()).collect();
        let problem = match roles.last() {
            Some(role) => problem.help(format!("agents have names such as `{}_1`", role.name)),
            None if known.is_empty() => problem,
            None => not_among(problem, name, &known, "agents"),
        };
        self.report(problem);
        false
    }

    fn refuse_own_names(&mut self, agent: &str, first_reference: usize) {
        let is_own = |symbol| {
            matches!(symbol, Symbol::Fact(_) | Symbol::Relation(_) | Symbol::Task(_))
                && !self.is_shared_symbol(symbol)
        };
        let used = self.unit.references[first_reference..].iter().find(|used| is_own(used.symbol));
        if let Some(span) = used.map(|used| used.span) {
            let message = format!("`{agent}` has the stock brain, and so no {}", self.quote(span));
            let help = "ask about its senses, or give its role a brain with an `agent` line";
            self.report(Diagnostic::error(span, message).help(help));
        }
    }

    fn is_shared_symbol(&self, symbol: Symbol) -> bool {
        match symbol {
            Symbol::Fact(fact) => self.unit.domain[fact].shared,
            Symbol::Relation(relation) => self.unit.domain[relation].shared,
            _ => false,
        }
    }

    pub(super) fn given(&mut self, node: &Node) -> Given {
        Given { effects: self.effects(node), after: self.ticks(node) }
    }

    pub(super) fn expect(&mut self, node: &Node) -> Expect {
        let is_credit = node.keyword("credit").is_some();
        let condition = match node.exprs().next().filter(|_| is_credit) {
            Some(share) => self.share(&share),
            None => self.clause_expr(node, Type::Bool),
        };
        self.check_summing_up(&condition);
        Expect { condition, is_credit, after: self.ticks(node) }
    }

    /// A condition earns all or nothing.
    fn share(&mut self, node: &Node) -> Expr {
        let (share, ty) = self.typed(node, Type::Unknown);
        if !matches!(ty, Type::Number | Type::Bool | Type::Unknown) {
            let problem = Diagnostic::error(node.span(), "`credit` takes a number or a condition");
            self.report(problem.help("write it like `credit 1 - damage / 10`"));
        }
        share
    }

    pub(super) fn plan(&mut self, node: &Node) -> Plan {
        let task = node.part(Kind::Call).and_then(|call| self.task_call(&call));
        let list = node.part(Kind::Patterns);
        let none = || node.keyword("none").map(|none| span(none.text_range()));
        Plan {
            task,
            equal: node.tokens().all(|token| token.kind() != Kind::Unequal),
            wanted: list.as_ref().map(Parts::span).or_else(none).unwrap_or_default(),
            patterns: list.map(|list| list.children().filter_map(|p| self.pattern(&p)).collect()),
        }
    }

    fn pattern(&mut self, node: &Node) -> Option<Pattern> {
        match node.kind() {
            Kind::AnySteps => Some(Pattern::AnySteps),
            Kind::Pause if node.next_sibling().is_some() => {
                let problem = Diagnostic::error(node.span(), "a plan ends at its `pause`");
                self.report(problem.help("make it the last in the list"));
                None
            }
            Kind::Pause => Some(Pattern::Pause),
            _ => self.step_pattern(node).map(Pattern::Step),
        }
    }

    pub(super) fn step_pattern(&mut self, call: &Node) -> Option<StepPattern> {
        let (name, span) = call.name()?;
        let Symbol::Task(Task::Action(action)) = self.resolve(Namespace::Tasks, &name, span)?
        else {
            let problem = Diagnostic::error(span, format!("`{name}` is not an action"));
            self.report(problem.help("only actions are steps: name one of those that it leads to"));
            return None;
        };
        if call.part(Kind::Args).is_none() {
            return Some(StepPattern { action, args: Vec::new() });
        }
        self.line.as_mut()?.in_pattern = true;
        let args = self.args(call, &signature_of(&self.unit.domain[action].params));
        self.line.as_mut()?.in_pattern = false;
        for arg in &args {
            self.refuse_facts(arg);
        }
        let is_wild = |arg: &Expr| &self.source[arg.span.range()] == "_";
        let args = args.into_iter().map(|arg| (!is_wild(&arg)).then_some(arg)).collect();
        Some(StepPattern { action, args })
    }

    /// A fact changes on the way, so it would be unclear which of its values is meant.
    fn refuse_facts(&mut self, arg: &Expr) {
        arg.walk(&mut |part| {
            if matches!(
                part.kind,
                ExprKind::Fact(_)
                    | ExprKind::Entry(..)
                    | ExprKind::Related(..)
                    | ExprKind::Ask(..)
                    | ExprKind::Claimed(_)
                    | ExprKind::Now
            ) {
                let message =
                    format!("{} can change, so it cannot pick a step", self.quote(part.span));
                let help = "write the value itself, or `_` for any";
                self.report(Diagnostic::error(part.span, message).help(help));
            }
        });
    }

    pub(super) fn runs(&mut self, node: &Node) -> Runs {
        let mut seeds: Vec<_> = node.all(Kind::Seeds).filter_map(|s| self.seeds(&s)).collect();
        if seeds.is_empty() {
            seeds.push(1..=1);
        }
        let ticks = self.ticks(node).unwrap_or(DEFAULT_TICKS);
        Runs { span: node.span(), seeds, ticks, expects: Vec::new() }
    }

    fn seeds(&mut self, node: &Node) -> Option<RangeInclusive<u32>> {
        let numbers = node.tokens().filter(|token| token.kind() == Kind::Number);
        let ends: Vec<_> = numbers.map(|number| number.text().parse::<u32>()).collect();
        let problem = |message| Diagnostic::error(node.span(), message);
        let problem = match (ends.first()?, ends.last()?) {
            (Ok(first), Ok(last)) if first <= last => return Some(*first..=*last),
            (Ok(first), Ok(last)) => problem("this range runs backwards")
                .help("put the lower seed first")
                .replace_with(format!("{last}..{first}")),
            _ => problem("a seed is a whole number from 0 to 4,294,967,295"),
        };
        self.report(problem);
        None
    }

    /// The time that a line gives, if it does.
    pub(in crate::checker) fn ticks(&mut self, line: &Node) -> Option<u32> {
        let time = line.part(Kind::Time)?;
        let tokens: Vec<_> = time.tokens().collect();
        let [_, number, unit] = &tokens[..] else { return None };
        let number: f64 = number.text().parse().ok()?;
        let ticks = match unit.text().trim_end_matches('s') {
            "tick" => number,
            "second" => (number * f64::from(TICKS_PER_SECOND)).round(),
            _ => (number * 60.0 * f64::from(TICKS_PER_SECOND)).round(),
        };
        let problem = if ticks > TICKS_IN_AN_HOUR {
            "the limit for a run is an hour: 108,000 ticks"
        } else if ticks.fract() != 0.0 {
            "a number of ticks must be a whole number"
        } else {
            return Some(ticks as u32);
        };
        self.report(Diagnostic::error(time.span(), problem));
        None
    }
}
