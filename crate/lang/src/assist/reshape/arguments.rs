//! The arguments that can be chosen for a new call, and the text that they make.

use skulk_model::{RoleId, SenseKind, Type, TypeId};

use super::subject::Subject;
use crate::layout::stem;
use crate::semantics::scope::variables;
use crate::semantics::typing::{signature, type_named};
use crate::syntax::{Kind, Parts};
use crate::unit::Namespace;
use crate::words::{GUARD_WORDS, RESERVED};
use crate::{Form, Symbol};

/// Of each sort of choice for one parameter. More would bury the rest.
const MOST: usize = 30;

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// An expression, or else `for` and the name of a type.
    pub id: String,
    pub label: String,
    pub(super) ty: Type,
}

impl Choice {
    pub(super) fn plain(text: &str, ty: Type) -> Self {
        Self { id: text.into(), label: text.into(), ty }
    }
}

/// What a new node can refer to at one place.
pub struct Scope<'a> {
    subject: &'a Subject<'a>,
    /// With none, nothing is left out for being another role's.
    role: Option<RoleId>,
    variables: Vec<Choice>,
    /// The objects, facts, senses and definitions that take no arguments.
    values: Vec<(Choice, Symbol)>,
    /// The types that a `for` can go through, the likeliest first.
    types: Vec<TypeId>,
}

impl<'a> Scope<'a> {
    /// `is_open` says whether a definition may be used.
    pub fn new(
        subject: &'a Subject,
        parent: u32,
        role: Option<RoleId>,
        is_open: &dyn Fn(Symbol) -> bool,
    ) -> Self {
        let (unit, domain) = (&subject.unit, &subject.unit.domain);
        let mut scope =
            Self { subject, role, variables: Vec::new(), values: Vec::new(), types: Vec::new() };
        for param in subject
            .syntax(parent)
            .or(subject.syntax(subject.task_of(parent)))
            .iter()
            .flat_map(variables)
        {
            let name = param.name().map(|name| name.0).unwrap_or_default();
            if !scope.has_variable(&name) {
                scope
                    .variables
                    .push(Choice::plain(&name, type_named(unit, param.part(Kind::TypeName))));
            }
        }
        for (name, definition) in &unit.names[Namespace::Values as usize] {
            let (symbol, takes) = (definition.symbol, signature(unit, definition.symbol));
            let brackets = match symbol {
                Symbol::Sense(id)
                    if !scope.has(domain[id].roles) || domain.vocabulary.is_for_learners(id) =>
                {
                    continue;
                }
                Symbol::Sense(id) if matches!(domain[id].kind, SenseKind::Function { .. }) => "()",
                Symbol::Object(_) | Symbol::Fact(_) | Symbol::Sense(_) | Symbol::Definition(_) => {
                    ""
                }
                Symbol::Form(Form::Me) if unit.agents.iter().all(|it| it.me.is_some()) => "",
                _ => continue,
            };
            let is_shown = definition.span.is_none_or(|span| !subject.is_hidden(span));
            if takes.required() == 0
                && takes.result != Type::Unknown
                && is_shown
                && is_open(symbol)
                && !scope.has_variable(name)
            {
                scope
                    .values
                    .push((Choice::plain(&format!("{name}{brackets}"), takes.result), symbol));
            }
        }
        for (name, ty) in subject.worlds.level_objects(unit) {
            if !scope.has_variable(&name) {
                scope.values.push((Choice::plain(&name, ty), Symbol::Thing));
            }
        }
        scope.values.sort_by_key(|(_, symbol)| match symbol {
            Symbol::Thing => (0, 0, 0),
            Symbol::Object(object) => (0, object.kind.0, object.index),
            Symbol::Fact(_) | Symbol::Definition(_) => (1, 0, 0),
            _ => (2, 0, 0),
        });
        // A `using` has no guard to put a `for` in.
        if subject.node(parent).kind != "using" {
            scope.types = likeliest_types(subject);
        }
        scope
    }

    pub fn has(&self, roles: &[RoleId]) -> bool {
        roles.is_empty() || self.role.is_none_or(|role| roles.contains(&role))
    }

    fn has_variable(&self, name: &str) -> bool {
        self.variables.iter().any(|variable| variable.id == name)
    }

    /// Whether the world can say how far away an object of a type is.
    fn is_measured(&self, ty: Type) -> bool {
        let unit = &self.subject.unit;
        let found = unit.names[Namespace::Values as usize].get("distance");
        found.is_some_and(|it| matches!(it.symbol, Symbol::Sense(_)))
            && unit.domain.fits(ty, Type::Place)
    }

    /// Each `bool` that needs no arguments, and its opposite.
    pub fn conditions(&self) -> Vec<String> {
        let bools = self.values.iter().filter(|it| it.0.ty == Type::Bool);
        bools.flat_map(|(it, _)| [it.id.clone(), format!("not {}", it.id)]).collect()
    }

    /// The best first, and never none.
    pub fn choices(&self, param: &str, wanted: Type) -> Vec<Choice> {
        let domain = &self.subject.unit.domain;
        let fits = |it: &&Choice| it.ty != Type::None && domain.fits(it.ty, wanted);
        let mut found = Vec::from_iter(self.variables.iter().filter(fits).cloned());
        let literals: &[&str] = match (wanted, param) {
            (Type::Number, "degrees") => &["90", "180", "-90"],
            (Type::Number, _) => &["1", "0.5", "2", "5", "10"],
            (Type::Bool, _) => &["true", "false"],
            (Type::Text, _) => &["\"\""],
            _ => &[],
        };
        found.extend(literals.iter().map(|text| Choice::plain(text, wanted)));
        let mut types = Vec::from_iter(self.types.iter().map(|id| Type::Object(*id)));
        types.sort_by_key(|ty| *ty != wanted);
        found.extend(types.into_iter().filter(|ty| domain.fits(*ty, wanted)).take(MOST).map(
            |ty| {
                let (name, which) = (
                    domain.type_name(ty),
                    if self.is_measured(ty) { "the nearest" } else { "any" },
                );
                Choice { id: format!("for {name}"), label: format!("{which} {name}"), ty }
            },
        ));
        for are_objects in [true, false] {
            let is_object = |symbol| matches!(symbol, Symbol::Object(_) | Symbol::Thing);
            let values = self.values.iter().filter(|it| is_object(it.1) == are_objects);
            found.extend(values.map(|it| &it.0).filter(fits).take(MOST).cloned());
        }
        if found.is_empty() {
            found.push(Choice::plain("none", wanted));
        }
        found
    }

    /// A call, and the guard that binds those of its arguments that are not named.
    pub fn call(&self, name: &str, chosen: &[Choice]) -> String {
        let (mut args, mut bound, mut distances) = (Vec::new(), Vec::new(), Vec::new());
        for choice in chosen {
            let Some(ty) = choice.id.strip_prefix("for ") else {
                args.push(choice.id.clone());
                continue;
            };
            let variable = unused(&stem(ty), |name| {
                [RESERVED, GUARD_WORDS, &["if", "on"]].iter().any(|words| words.contains(&name))
                    || self.has_variable(name)
                    || args.iter().chain(chosen.iter().map(|it| &it.id)).any(|other| other == name)
            });
            bound.push(format!("{variable}: {ty}"));
            distances.extend(self.is_measured(choice.ty).then(|| format!("distance({variable})")));
            args.push(variable);
        }
        let list = |open: &str, items: Vec<String>, joint, close| {
            if items.is_empty() {
                String::new()
            } else {
                format!("{open}{}{close}", items.join(joint))
            }
        };
        [
            name.into(),
            list("(", args, ", ", ")"),
            list(" for ", bound, ", ", ""),
            list(" by ", distances, " + ", ""),
        ]
        .concat()
    }
}

/// First those that the file uses most, then a level's landmarks, and last the broad ones.
fn likeliest_types(subject: &Subject) -> Vec<TypeId> {
    let (unit, domain) = (&subject.unit, &subject.unit.domain);
    let (mut uses, mut is_broad) =
        (vec![0_i32; domain.types.len()], vec![false; domain.types.len()]);
    for reference in &unit.references {
        if let Symbol::Type(Type::Object(id)) = reference.symbol {
            uses[id.0 as usize] += 1;
        }
    }
    domain.types.iter().filter_map(|ty| ty.parent).for_each(|id| is_broad[id.0 as usize] = true);
    let named = unit.names[Namespace::Types as usize].values();
    let shown = named.filter(|it| it.span.is_none_or(|span| !subject.is_hidden(span)));
    let mut types = Vec::from_iter(shown.filter_map(|it| match it.symbol {
        Symbol::Type(Type::Object(id)) => Some(id),
        _ => None,
    }));
    types.sort_by_key(|id| {
        let is_landmark = domain.vocabulary.level_type(&stem(&domain[*id].name)).is_some();
        (is_broad[id.0 as usize], -uses[id.0 as usize], !is_landmark, id.0)
    });
    types
}

/// A name, with a number after it if it is taken.
pub fn unused(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = [name.to_string()].into_iter().chain((2..).map(|n| format!("{name}_{n}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
