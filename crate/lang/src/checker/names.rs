//! Defining names, finding them, and guessing what an unknown one was meant to be.

use skulk_diagnostic::{Diagnostic, Lines, Span};
use skulk_model::{
    Builtin, COMMON_OPERATORS, Operator, OperatorId, SenseId, Type, TypeId, Vocabulary,
};

use super::Checker;
use crate::lookalikes::{did_you_mean, likeliest};
use crate::semantics::typing::signature;
use crate::syntax::{Kind, Node, Parts};
use crate::unit::{Definition, Mistake, Namespace};
use crate::words::{habit, translation};
use crate::{Form, Symbol, normalize};

impl Checker<'_> {
    /// The language's names and the world's. A file's own may shadow them.
    pub(super) fn define_given_names(&mut self) {
        let world = self.unit.domain.vocabulary;
        let mut give = |space: Namespace, name: &str, symbol| {
            self.unit.names[space as usize].insert(name.into(), Definition { symbol, span: None });
        };
        let types = [
            ("bool", Type::Bool),
            ("number", Type::Number),
            ("text", Type::Text),
            ("point", Type::Point),
            ("place", Type::Place),
        ];
        for (name, ty) in types {
            give(Namespace::Types, name, Symbol::Type(ty));
        }
        for (builtin, name, _) in Builtin::NAMED {
            give(Namespace::Values, name, Symbol::Builtin(builtin));
        }
        for (form, name) in Form::NAMED {
            give(Namespace::Values, name, Symbol::Form(form));
        }
        give(Namespace::Values, "exists", Symbol::Exists);
        give(Namespace::Values, "forall", Symbol::Forall);
        for (operator, spec) in &COMMON_OPERATORS {
            give(Namespace::Operators, spec.name, Symbol::Operator(*operator));
        }
        for (id, spec) in (0..).zip(world.types) {
            give(Namespace::Types, spec.name, Symbol::Type(Type::Object(TypeId(id))));
        }
        for (id, spec) in (0..).zip(world.senses).filter(|it| !world.is_level_name(SenseId(it.0))) {
            give(Namespace::Values, spec.name, Symbol::Sense(SenseId(id)));
        }
        for (id, spec) in (0..).zip(world.operators) {
            give(
                Namespace::Operators,
                spec.name,
                Symbol::Operator(Operator::World(OperatorId(id))),
            );
        }
    }

    pub(super) fn collect_near_names(&mut self, file: &Node) {
        for node in file.descendants() {
            let at_top = || node.parent().is_some_and(|parent| parent.kind() == Kind::File);
            match node.kind() {
                Kind::Skipped if at_top() => {
                    self.skipped.extend(node.tokens().map(|token| normalize(token.text())));
                }
                Kind::Compound if !at_top() && node.keyword("state").is_some() => {
                    self.states.extend(node.name().map(|name| name.0));
                }
                Kind::Compound if !at_top() => self.labels.extend(node.name().map(|name| name.0)),
                Kind::Measure => self.measures.extend(node.name().map(|name| name.0)),
                Kind::Definition if !at_top() => self.skipped.extend(node.name().map(|it| it.0)),
                _ => {}
            }
        }
        self.skipped.sort_unstable();
    }

    pub(super) fn define(
        &mut self,
        space: Namespace,
        (name, span): (String, Span),
        symbol: Symbol,
    ) {
        // A solution's item uses the symbol of the item that it replaces.
        if self.answers.binary_search(&span).is_ok() {
            return self.refer(span, self.find(space, &name).unwrap_or(symbol));
        }
        self.refer(span, symbol);
        let names = &mut self.unit.names[space as usize];
        match names.get(&name).and_then(|definition| definition.span) {
            None => {
                names.insert(name, Definition { symbol, span: Some(span) });
            }
            Some(other) => self.declared_twice(&format!("`{name}`"), other, span),
        }
    }

    pub(super) fn declared_twice(&mut self, what: &str, one: Span, other: Span) {
        if !self.has_too_many_errors() {
            let (first, second) = (one.min(other), one.max(other));
            let line = Lines::new(self.source).position(first.start).line;
            let problem = Diagnostic::error(second, format!("{what} is declared twice"));
            let help = format!("the first is on line {line}: rename or remove one");
            self.report(Diagnostic { cites_a_line: true, ..problem.help(help) });
        }
    }

    pub(super) fn find(&self, space: Namespace, name: &str) -> Option<Symbol> {
        self.unit.names[space as usize].get(name).map(|definition| definition.symbol)
    }

    /// Finds a name, or reports it.
    pub(super) fn resolve(&mut self, space: Namespace, name: &str, span: Span) -> Option<Symbol> {
        let symbol = self.find(space, name);
        // Its declaration may be in what the parser skipped, which has its own error.
        let skipped = || self.skipped.binary_search_by(|word| word.as_str().cmp(name)).is_ok();
        match symbol {
            Some(symbol) => self.refer(span, symbol),
            None if self.has_too_many_errors() || skipped() => {}
            None => self.report_unknown(space, name, span),
        }
        symbol
    }

    /// Reports an unknown name, with help based on the name alone. Help that depends on its uses is
    /// added by [`Self::advise`].
    fn report_unknown(&mut self, space: Namespace, name: &str, span: Span) {
        let what = match space {
            Namespace::Types => "type",
            Namespace::Values => "fact, relation or object",
            Namespace::Tasks => "action or task",
            Namespace::Operators => "operator",
        };
        let problem = Diagnostic::error(span, format!("there is no {what} called `{name}`"));
        let locals = self.variables.iter().chain(&self.quantified);
        let locals =
            locals.map(|variable| variable.name.as_str()).filter(|_| space == Namespace::Values);
        let names = self.unit.names[space as usize].keys().map(String::as_str);
        let ours = translation(name).filter(|word| match space {
            Namespace::Values => {
                matches!(*word, "true" | "false" | "none" | "not")
                    || (*word == "me" && !self.agent_types.is_empty())
            }
            Namespace::Tasks => matches!(*word, "when" | "and" | "or"),
            _ => self.find(space, word).is_some(),
        });
        let words: &[&str] = match space {
            Namespace::Values => &["true", "false", "none"],
            Namespace::Tasks => &["pause", "when", "while", "score", "condition", "goto"],
            _ => &[],
        };
        let observed = crate::testing::observations(&self.unit.domain).map(|it| it.0);
        let observed = observed.filter(|_| self.line.is_some() && space == Namespace::Values);
        let of_level = self.level_names_near(name);
        let of_level = of_level.iter().map(String::as_str).filter(|_| space == Namespace::Values);
        let known =
            locals.chain(names).chain(words.iter().copied()).chain(observed).chain(of_level);
        let meant = ours.or_else(|| likeliest(name, known));
        if let Some(help) = self.explain_misplaced(space, name, span) {
            return self.report(problem.help(help));
        }
        self.report(match meant {
            Some(meant) => did_you_mean(problem, name, meant),
            None => problem,
        });
        self.unit.mistakes.push((span, Mistake::Unknown(space)));
    }

    fn is_outside_tests_of_a_scenario(&self) -> bool {
        self.unit.domain.uses().scenario && self.line.is_none()
    }

    /// Help for a name that exists, but not for this purpose.
    fn explain_misplaced(&self, space: Namespace, name: &str, span: Span) -> Option<String> {
        let signature = |space| Some(signature(&self.unit, self.find(space, name)?));
        Some(match space {
            _ if self.hidden.iter().any(|hidden| hidden == name) => {
                format!("`{name}` is `hidden`, so only the rest of the solution can use it")
            }
            Namespace::Tasks if self.states.iter().any(|state| state == name) => {
                format!("`{name}` is a state: go there with `goto {name}`")
            }
            Namespace::Tasks if self.labels.iter().any(|label| label == name) => {
                format!(
                    "`{name}` labels a nested compound task: move it to the top level to call it"
                )
            }
            Namespace::Tasks if name == "method" => {
                "a method is written `sequence NAME when CONDITION { SUBTASKS }`, inside a \
                 `selector`"
                    .into()
            }
            Namespace::Tasks if name == "precondition" => {
                "a precondition is written `when CONDITION`, after a call or before a `{`".into()
            }
            Namespace::Values | Namespace::Operators if matches!(name, "random" | "rand") => {
                "for chance, write `do n = roll(1, 6)` in an action".into()
            }
            Namespace::Values if self.is_outside_tests_of_a_scenario() && matches!(name, "seconds" | "ticks" | "time") => {
"outside a test, the seconds that have run are `now`, as in `now >= 60`".into()
}
Namespace::Values if self.is_outside_tests_of_a_scenario() && self.measures.iter().any(|it| it == name) => {
format!("`{name}` is a metric or an outcome, which only a test can read: give its expression a name with `define`, and use that in both")
}
Namespace::Values if name == "roll" && self.is_outside_tests_of_a_scenario() => {
"`roll` is an operator, so only an action can use it, as in `do n = roll(1, 6)`. For chance in the world, give that action to an agent with no tile".into()
}
Namespace::Values if name == "mod" => habit(name)?.into(),
            Namespace::Operators if name == "claim" => habit(name)?.into(),
            Namespace::Types => {
                let Symbol::Object(object) = self.find(Namespace::Values, name)? else {
                    return None;
                };
                let domain = &self.unit.domain;
                let ty =
                    domain.type_name(crate::layout::writable(domain, Type::Object(object.kind)));
                format!("`{name}` is an object, and a type goes here, such as `{ty}`")
            }
            Namespace::Operators => {
                let Symbol::Task(task) = self.find(Namespace::Tasks, name)? else { return None };
                // An action is often named for the operator that it is meant to have.
                (!self.unit.domain.definition(task).touches(span.start)).then(|| {
                    format!(
                        "`{name}` is a task: call it from a `sequence`, since `do` takes an operator"
                    )
                })?
            }
            Namespace::Values if name == "rays" && self.in_learner => {
                "`rays` is many numbers, so it must be alone after `observe`".into()
            }
            Namespace::Values => match self.find(Namespace::Types, name) {
                Some(Symbol::Type(Type::Object(_))) => format!(
                    "`{name}` is a type: go through its objects with `for x: {name}` in a step's \
                     guard, or with `exists(x: {name}, …)` in a condition"
                ),
                _ => {
                    let it =
                        signature(Namespace::Operators).filter(|it| it.result != Type::Unknown)?;
                    let args = if it.params.is_empty() { "" } else { "…" };
                    format!(
                        "`{name}` is an operator: keep its result in a fact with `do my_fact = {name}({args})`"
                    )
                }
            },
            _ => return None,
        })
    }
}

/// The line that selects another world, and the names that agents have there.
pub fn world_line(world: &Vocabulary) -> String {
    let roles = list(world.roles.iter().map(|role| role.name));
    format!("`world {}`, whose agents are {roles}", world.name)
}

/// Names in backticks, for a message.
pub fn list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.take(40).map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

/// Reports a name that is none of a short list.
pub fn not_among(problem: Diagnostic, name: &str, known: &[&str], plural: &str) -> Diagnostic {
    match likeliest(name, known.iter().copied()) {
        Some(meant) => did_you_mean(problem, name, meant),
        None if known.is_empty() => problem.help(format!("this world has no {plural}")),
        None => problem.help(format!("the {plural} are {}", list(known.iter().copied()))),
    }
}
