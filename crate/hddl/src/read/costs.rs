//! Action costs: `total-cost`, the functions that give amounts, and the metric.

use super::formulas::Scope;
use super::tree::{Items, Node};
use super::{Parsed, declarations, error, look_up, refusal};
use crate::model::{Amount, Atom, Condition, Effect, Fact, Task, Term, each_change};
use crate::wording::Wording;
use crate::{Cost, Domain, Problem};

const TOTAL: &str = "total-cost";

/// `(total-cost)`, with or without its brackets.
fn names(node: Node, function: &str) -> bool {
    node.is(function) || node.items().exactly("").is_ok_and(|[name]| name.is(function))
}

fn number(node: Node) -> Parsed<Cost> {
    let number = node.text().parse::<f64>().ok().filter(|it| it.is_finite());
    match number.ok_or_else(|| node.unexpected("a number", "2.5"))? {
        ..0.0 => Err(error(node.span(), "a cost cannot be negative", "the least is 0")),
        number if number > Cost::MOST => {
            Err(error(node.span(), "this cost is too large", "the limit is 1,000,000,000"))
        }
        number => Ok(Cost::rounded(number)),
    }
}

/// Each function gets a predicate, which is true of the arguments that it has a value for.
pub(super) fn functions(domain: &mut Domain, mut items: Items) -> Parsed<()> {
    while let Some(node) = items.next() {
        if node.is("-") {
            let kind = items.expect("a type", "number")?;
            if !kind.is("number") {
                return Err(refusal(kind.span(), "functions that are not numbers"));
            }
            continue;
        }
        let mut parts = node.list("(total-cost)")?;
        let name = parts.expect("a function's name", "(total-cost)")?;
        if name.is(TOTAL) {
            domain.has_costs = true;
            continue;
        }
        let parameters = declarations::variables(domain, parts)?.into_iter().map(|it| it.1);
        let predicate = format!("has-value {}", name.name("a function's name")?);
        let (predicate, _) = domain.predicates.declare(&predicate, parameters.collect());
        if !domain.functions.declare(name.text(), predicate).1 {
            let message = format!("there is already a function called {}", name.quoted());
            return Err(error(name.span(), message, "names are not case-sensitive"));
        }
    }
    Ok(())
}

/// Whether plans are compared by cost. With no durations, `total-time` is the number of actions.
pub(super) fn metric(domain: &Domain, items: Items) -> Parsed<bool> {
    let form = "(:metric minimize (total-cost))";
    let [direction, measure] = items.exactly(form)?;
    let is_cost = names(measure, TOTAL);
    if !direction.is("minimize") {
        Err(direction.unexpected("`minimize`", form))
    } else if !is_cost && !names(measure, "total-time") {
        Err(error(measure.span(), "this metric is not supported", format!("write `{form}`")))
    } else if is_cost && !domain.has_costs {
        let help = "add `(:functions (total-cost))` to the domain, and `(increase (total-cost) 1)` to effects";
        Err(error(measure.span(), "the domain has no `total-cost`", help))
    } else {
        Ok(is_cost)
    }
}

/// As in PDDL, an action cannot be done if its cost has no value.
pub(super) fn values_needed(effects: &[Effect]) -> Vec<Condition> {
    let all = |inner| Some(values_needed(inner)).filter(|it| !it.is_empty()).map(Condition::All);
    let needed = effects.iter().filter_map(|effect| match effect {
        Effect::Cost(Amount::Of(atom)) => Some(Condition::Atom(atom.clone())),
        Effect::Cost(_) | Effect::Set(..) => None,
        Effect::When(condition, then) => {
            Some(Condition::Any(vec![all(then)?, Condition::Not(Box::new(condition.clone()))]))
        }
        Effect::Forall(range, each) => Some(Condition::Forall(range.clone(), all(each)?.into())),
    });
    needed.collect()
}

/// A cost that was most likely forgotten: a fact that never changes allows the action, but the
/// function has no value for that fact's objects.
pub(super) fn forgotten(problem: &Problem) -> Option<String> {
    let domain = Some(&problem.domain).filter(|domain| domain.functions.len() > 0)?;
    let mut changes = vec![false; domain.predicates.len()];
    for task in domain.tasks.values() {
        each_change(&task.schema.effects, &mut |atom, _| changes[atom.predicate as usize] = true);
    }
    (0..).zip(domain.tasks.values()).find_map(|(id, Task { schema, .. })| {
        let mut fixed = schema.conditions.iter().filter_map(|condition| match condition {
            Condition::Atom(atom) if !changes[atom.predicate as usize] => Some((atom, condition)),
            _ => None,
        });
        // The reader has put the function's own condition last.
        let (Some((given, allowing)), Some((function, needed)), None) =
            (fixed.next(), fixed.next(), fixed.next())
        else {
            return None;
        };
        let is_function = |atom: &Atom| domain.functions.values().any(|it| *it == atom.predicate);
        let places = function.args.iter().map(|term| given.args.iter().position(|it| it == term));
        let places = places
            .collect::<Option<Vec<_>>>()
            .filter(|_| is_function(function) && !is_function(given))?;
        let mut facts = problem.facts.iter().filter(|fact| fact.0 == given.predicate);
        let (_, args) = facts.find(|(_, args)| {
            let fact: Fact = (function.predicate, places.iter().map(|at| args[*at]).collect());
            !problem.amounts.contains_key(&fact)
        })?;
        let mut values = vec![u32::MAX; schema.variables.len()];
        for (term, object) in given.args.iter().zip(args) {
            if let Term::Variable(variable) = term {
                values[*variable as usize] = *object;
            }
        }
        let (wording, action) =
            (Wording { problem, schema, values: &values }, domain.tasks.name(id));
        let (missing, allowing) = (wording.missing_value(needed)?, wording.condition(allowing));
        Some(format!("{missing}, so `{action}` cannot use `{allowing}`"))
    })
}

impl Scope<'_> {
    fn function(&mut self, node: Node) -> Parsed<Atom> {
        let mut items = node.list("(distance ?from ?to)")?;
        let (name, domain) = (items.expect("a function", "(distance ?from ?to)")?, self.domain);
        if ["+", "-", "*", "/", TOTAL].iter().any(|it| name.is(it)) {
            let help = "a cost is a number, or a function that the problem's `:init` gives values";
            return Err(error(node.span(), "arithmetic is not supported", help));
        }
        let help = "declare it in the domain's `(:functions …)`";
        let predicate = domain.functions[look_up(&domain.functions, name, "function", help)?];
        Ok(Atom { predicate, args: self.arguments(name, items, &domain.predicates[predicate])? })
    }

    /// What follows `increase`.
    pub fn increase(&mut self, items: Items) -> Parsed<Effect> {
        let [target, amount] = items.exactly("(increase (total-cost) 1)")?;
        if !names(target, TOTAL) {
            let help = "only `(total-cost)` can be increased";
            return Err(error(target.span(), "numeric fluents are not supported", help));
        }
        self.has_costs = true;
        Ok(Effect::Cost(match amount.is_list() {
            true => Amount::Of(self.function(amount)?),
            false => Amount::Fixed(number(amount)?),
        }))
    }

    /// What follows `=` in the initial state. There is no atom for `total-cost`.
    pub fn assignment(&mut self, items: Items) -> Parsed<(Option<Atom>, Cost)> {
        let [target, value] = items.exactly("(= (distance hall den) 3)")?;
        let atom = (!names(target, TOTAL)).then(|| self.function(target)).transpose()?;
        Ok((atom, number(value)?))
    }
}
