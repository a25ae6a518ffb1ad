//! Conditions and effects.

use std::ops::Range;

use super::tree::{Items, Node};
use super::{Log, Parsed, declarations, error, look_up, refusal, suggest, unsupported};
use crate::model::{Atom, Condition, Effect, Kind, Schema, Term, Terms, Variable};
use crate::names::{Names, fold};
use crate::{Domain, count};

const MOST_VARIABLES: usize = 10_000;

/// Reads the parts of one schema.
pub(super) struct Scope<'a> {
    pub domain: &'a Domain,
    pub schema: Schema,
    pub log: &'a mut Log,
    /// Whether an effect has increased `total-cost`.
    pub has_costs: bool,
    objects: &'a Names<Kind>,
    /// For each name, the variables in scope that have it, the innermost last.
    visible: Names<Vec<u32>>,
    /// Whether it may have `:parameters`, which the initial state and the goal may not.
    takes_parameters: bool,
}

impl<'a> Scope<'a> {
    pub fn new(domain: &'a Domain, objects: &'a Names<Kind>, log: &'a mut Log) -> Self {
        let (schema, visible) = (Schema::default(), Names::default());
        Self { domain, schema, log, has_costs: false, objects, visible, takes_parameters: false }
    }

    pub fn parameters(&mut self, field: Option<(Node, Node)>) -> Parsed<()> {
        self.takes_parameters = true;
        if let Some((_, list)) = field {
            self.schema.parameters = self.declare(list)?.len();
        }
        Ok(())
    }

    fn declare(&mut self, list: Node) -> Parsed<Range<u32>> {
        let start = self.schema.variables.len() as u32;
        for (node, variable) in declarations::variables(self.domain, list.list("(?to - room)")?)? {
            let (name, _) = self.visible.declare(&variable.name, Vec::new());
            if self.visible[name].last().is_some_and(|other| *other >= start) {
                let message = format!("{} is declared twice", node.quoted());
                return Err(error(node.span(), message, "give each variable its own name"));
            }
            if self.schema.variables.len() == MOST_VARIABLES {
                return Err(error(node.span(), "too many variables", "the limit is 10,000"));
            }
            self.visible[name].push(self.schema.variables.len() as u32);
            self.schema.variables.push(variable);
        }
        Ok(start..self.schema.variables.len() as u32)
    }

    fn quantified<T>(
        &mut self,
        items: Items,
        word: &str,
        read: impl FnOnce(&mut Self, Node) -> Parsed<T>,
    ) -> Parsed<(Range<u32>, T)> {
        let [variables, body] = items.exactly(&format!("({word} (?x - type) …)"))?;
        let range = self.declare(variables)?;
        let body = read(self, body)?;
        for variable in &self.schema.variables[range.start as usize..range.end as usize] {
            let (name, _) = self.visible.declare(&variable.name, Vec::new());
            self.visible[name].pop();
        }
        Ok((range, body))
    }

    fn term(&self, node: Node) -> Parsed<Term> {
        if node.is_list() {
            return Err(node.unexpected("an object or a variable", "?to"));
        }
        if !node.text().starts_with('?') {
            let help = match self.variable(&format!("?{}", node.text())) {
                Some(_) => "a variable begins with `?`",
                None => {
                    "declare it in the problem's `:objects`, or in `:constants` if the domain names it"
                }
            };
            return look_up(self.objects, node, "object", help).map(Term::Object);
        }
        self.variable(node.text()).map(Term::Variable).ok_or_else(|| {
            let message = format!("{} is not declared here", node.quoted());
            let help = match self.takes_parameters {
                true => "add it to `:parameters`, with its type",
                false => "write an object here, with no `?`",
            };
            match self.visible.nearest(node.text()).filter(|it| self.variable(it).is_some()) {
                Some(meant) => {
                    let help = format!("did you mean `{meant}`? If not, {help}");
                    suggest(node.span(), message, meant).help(help).into()
                }
                None => error(node.span(), message, help),
            }
        })
    }

    fn variable(&self, name: &str) -> Option<u32> {
        self.visible[self.visible.find(name)?].last().copied()
    }

    /// What follows the `name` of a predicate or a task.
    pub fn arguments(&mut self, name: Node, items: Items, wanted: &[Variable]) -> Parsed<Terms> {
        let args: Terms = items.clone().map(|item| self.term(item)).collect::<Parsed<_>>()?;
        let domain = self.domain;
        if args.len() != wanted.len() {
            let takes = count(wanted.len(), "argument");
            let message = format!("{} takes {takes}, not {}", name.quoted(), args.len());
            let typed = |it: &Variable| format!(" {} - {}", it.name, domain.kind_text(&it.kind));
            let form: String = wanted.iter().take(20).map(typed).collect();
            return Err(error(name.span(), message, format!("it is `({}{form})`", name.text())));
        }
        for ((arg, node), wanted) in args.iter().zip(items).zip(wanted) {
            let (given, may_narrow) = match arg {
                Term::Object(object) => (&self.objects[*object], false),
                Term::Variable(id) => (&self.schema.variables[*id as usize].kind, true),
            };
            if !(domain.fits(given, &wanted.kind) || may_narrow && overlap(domain, given, wanted)) {
                self.log.warn(node.span(), || {
                    let (given, kind) = (domain.kind_text(given), domain.kind_text(&wanted.kind));
                    let (node, name) = (node.quoted(), name.quoted());
                    let message = format!("{node} has type `{given}`, but {name} takes `{kind}`");
                    (message, "check the order of the arguments, and their types".into())
                });
            }
        }
        Ok(args)
    }

    pub fn atom(&mut self, node: Node) -> Parsed<Atom> {
        let mut items = node.list("(at thief hall)")?;
        let name = items.expect("a predicate", "(at thief hall)")?;
        let domain = self.domain;
        if name.is("=") && items.clone().any(Node::is_list) {
            return Err(refusal(node.span(), "numeric fluents"));
        }
        if name.is("at") && items.clone().nth(1).is_some_and(Node::is_list) {
            return Err(refusal(node.span(), "timed facts and conditions"));
        }
        if name.is_list() {
            let help = "join several parts with `(and …)`, or remove the extra brackets";
            return Err(error(name.span(), "expected a predicate, not a list", help));
        }
        let help = "declare it in the domain's `(:predicates …)`";
        let predicate =
            look_up(&domain.predicates, name, "predicate", help).map_err(|unknown| {
                if ["and", "or", "not", "imply", "exists", "forall", "when", "=", "increase"]
                    .iter()
                    .any(|it| name.is(it))
                {
                    let message = format!("{} cannot stand here", name.quoted());
                    return error(
                        name.span(),
                        message,
                        "expected a fact, such as `(at thief hall)`",
                    );
                }
                let is_label = |it: Node| !it.is_list() && it.text().parse::<f64>().is_err();
                if (name.is("<") || name.is(">")) && items.clone().all(is_label) {
                    let help = "put it under `:ordering`, if these are subtasks' labels";
                    return error(node.span(), "an ordering cannot stand here", help);
                }
                if domain.functions.find(name.text()).is_some() {
                    let message = format!("{} is a function, not a predicate", name.quoted());
                    let help =
                        format!("give it a value in `:init` with `(= ({} …) 1)`", name.text());
                    return error(name.span(), message, help);
                }
                unsupported(name).unwrap_or(unknown)
            })?;
        Ok(Atom { predicate, args: self.arguments(name, items, &domain.predicates[predicate])? })
    }

    /// Adds to what the schema requires.
    pub fn require(&mut self, field: Option<(Node, Node)>) -> Parsed<()> {
        match field.map(|field| self.condition(field.1)).transpose()? {
            Some(Condition::All(parts)) => self.schema.conditions.extend(parts),
            other => self.schema.conditions.extend(other),
        }
        Ok(())
    }

    fn condition(&mut self, node: Node) -> Parsed<Condition> {
        let mut items = node.list("(at ?who ?room)")?;
        let Some(head) = items.next() else { return Ok(Condition::All(Vec::new())) };
        let not = |inner| Condition::Not(Box::new(inner));
        Ok(match &*fold(if head.is_list() { "" } else { head.text() }) {
            "and" => {
                let mut parts = Vec::new();
                for item in items {
                    match self.condition(item)? {
                        Condition::All(inner) => parts.extend(inner),
                        part => parts.push(part),
                    }
                }
                Condition::All(parts)
            }
            "or" => Condition::Any(items.map(|item| self.condition(item)).collect::<Parsed<_>>()?),
            "not" => not(self.condition(items.exactly::<1>("(not CONDITION)")?[0])?),
            "imply" => {
                let [given, then] = items.exactly("(imply CONDITION CONDITION)")?;
                Condition::Any(vec![not(self.condition(given)?), self.condition(then)?])
            }
            word @ ("forall" | "exists") => {
                let (range, body) = self.quantified(items, word, Self::condition)?;
                let make = if word == "forall" { Condition::Forall } else { Condition::Exists };
                make(range, Box::new(body))
            }
            "=" if !items.clone().any(Node::is_list) => {
                let [a, b] = items.exactly("(= ?a ?b)")?;
                Condition::Equal(self.term(a)?, self.term(b)?)
            }
            "sortof" | "typeof" if self.domain.predicates.find(head.text()).is_none() => {
                let [term, dash, kind] = items.exactly("(sortof ?x - type)")?;
                if !dash.is("-") {
                    return Err(dash.unexpected("`-`", "(sortof ?x - type)"));
                }
                Condition::Is(self.term(term)?, declarations::kind(self.domain, Some(kind))?)
            }
            _ => Condition::Atom(self.atom(node)?),
        })
    }

    pub fn effects(&mut self, node: Node) -> Parsed<Vec<Effect>> {
        let mut items = node.list("(at ?who ?room)")?;
        let Some(head) = items.next() else { return Ok(Vec::new()) };
        let effect = if head.is("and") {
            let parts = items.map(|item| self.effects(item)).collect::<Parsed<Vec<_>>>()?;
            return Ok(parts.into_iter().flatten().collect());
        } else if head.is("not") {
            Effect::Set(self.atom(items.exactly::<1>("(not FACT)")?[0])?, false)
        } else if head.is("when") {
            let [condition, then] = items.exactly("(when CONDITION EFFECT)")?;
            Effect::When(self.condition(condition)?, self.effects(then)?)
        } else if head.is("increase") && self.domain.predicates.find("increase").is_none() {
            self.increase(items)?
        } else if head.is("forall") {
            let (range, body) = self.quantified(items, "forall", Self::effects)?;
            Effect::Forall(range, body)
        } else {
            Effect::Set(self.atom(node)?, true)
        };
        Ok(vec![effect])
    }
}

/// Whether some type is below both.
fn overlap(domain: &Domain, given: &[u32], wanted: &Variable) -> bool {
    let is_below_both = |low: u32| domain.fits(&[low], given) && domain.fits(&[low], &wanted.kind);
    domain.fits(&wanted.kind, given) || (0..domain.types.len() as u32).any(is_below_both)
}
