//! Conditions and calls as HDDL again, with what is known of their variables filled in.

use crate::model::{Condition, Problem, Schema, Term};

/// The most parts of an `and` or an `or` that are spelt out.
const MOST_PARTS: usize = 6;

pub(crate) struct Wording<'a> {
    pub problem: &'a Problem,
    pub schema: &'a Schema,
    /// A value that is no object's id leaves its variable open.
    pub values: &'a [u32],
}

impl Wording<'_> {
    pub fn term(&self, term: Term) -> &str {
        let objects = &self.problem.objects;
        match term {
            Term::Object(object) => objects.name(object),
            Term::Variable(variable) => match self.values.get(variable as usize) {
                Some(value) if (*value as usize) < objects.len() => objects.name(*value),
                _ => &self.schema.variables[variable as usize].name,
            },
        }
    }

    /// `name a b`.
    pub fn call(&self, name: &str, args: &[Term]) -> String {
        args.iter().fold(name.to_string(), |text, arg| text + " " + self.term(*arg))
    }

    /// If the condition is that a function has a value, says that it has none.
    pub fn missing_value(&self, condition: &Condition) -> Option<String> {
        let (Condition::Atom(atom), functions) = (condition, &self.problem.domain.functions) else {
            return None;
        };
        let function = functions.values().position(|predicate| *predicate == atom.predicate)?;
        Some(format!(
            "`({})` has no value in `:init`",
            self.call(functions.name(function as u32), &atom.args)
        ))
    }

    pub fn condition(&self, condition: &Condition) -> String {
        let domain = &self.problem.domain;
        let list = |word: &str, parts: &[Condition]| {
            let shown = parts.iter().take(MOST_PARTS);
            let text = shown.fold(word.to_string(), |text, it| text + " " + &self.condition(it));
            text + if parts.len() > MOST_PARTS { " …" } else { "" }
        };
        let quantifier = |word: &str, range: &std::ops::Range<u32>, inner: &Condition| {
            let variables = self.schema.variables[range.start as usize..range.end as usize].iter();
            let typed = variables.map(|it| format!("{} - {}", it.name, domain.kind_text(&it.kind)));
            let values = &self.values[..self.values.len().min(range.start as usize)];
            let inner = Wording { values, ..*self }.condition(inner);
            format!("{word} ({}) {inner}", typed.collect::<Vec<_>>().join(" "))
        };
        let inside = match condition {
            Condition::Atom(atom) => self.call(domain.predicates.name(atom.predicate), &atom.args),
            Condition::Equal(a, b) => self.call("=", &[*a, *b]),
            Condition::Is(term, kind) => {
                format!("sortof {} - {}", self.term(*term), domain.kind_text(kind))
            }
            Condition::Not(inner) => format!("not {}", self.condition(inner)),
            Condition::All(parts) => list("and", parts),
            Condition::Any(parts) => list("or", parts),
            Condition::Exists(range, inner) => quantifier("exists", range, inner),
            Condition::Forall(range, inner) => quantifier("forall", range, inner),
        };
        format!("({inside})")
    }
}
