//! Writes the missing declaration of an unknown name, based on how the name is used.

use skulk_model::{Domain, Type, TypeId};

use super::scope::parent_kind;
use super::typing::{signature, type_of};
use super::usage::Usage;
use crate::Symbol;
use crate::layout::{PLAIN_AGENT, writable};
use crate::syntax::{Kind, Node, Parts};
use crate::unit::Namespace;
use crate::words::{NOT_TASK_NAMES, RESERVED};

pub fn fact_line(name: &str, ty: Type, domain: &Domain) -> String {
    match ty {
        Type::Bool => format!("fact {name} = false"),
        Type::Number => format!("fact {name} = 0"),
        Type::Text => format!("fact {name} = \"\""),
        _ => format!("fact {name}: {} = none", domain.type_name(writable(domain, ty))),
    }
}

/// A type that can be `none`, for an example: the file's own if it has one.
pub fn some_type(domain: &Domain) -> Type {
    let own = domain.types.iter().position(|ty| !ty.of_world && ty.name != PLAIN_AGENT);
    let first = own.or((!domain.vocabulary.types.is_empty()).then_some(0));
    first.map_or(Type::Point, |index| Type::Object(TypeId(index as u32)))
}

impl Usage<'_> {
    /// The declarations that would each make this use right, the likeliest first.
    pub fn declarations(&self) -> Vec<(Kind, String)> {
        let one = |kind, line: Option<String>| Vec::from_iter(line.map(|line| (kind, line)));
        match self.space {
            Namespace::Types => one(Kind::TypeDecl, self.type_line()),
            Namespace::Tasks => self.task_lines().unwrap_or_default(),
            Namespace::Operators => one(Kind::Operator, self.operator_line()),
            Namespace::Values if self.is_literal() || self.thing().is_some() => Vec::new(),
            Namespace::Values if self.has_args() => Vec::from_iter(self.line_for_call()),
            Namespace::Values => {
                let line = |ty| fact_line(&self.name, ty, &self.unit.domain);
                one(Kind::Fact, self.value_type().map(line))
            }
        }
    }

    /// The type that was most likely meant, when a declaration names a type that does not exist.
    pub fn given_type(&self) -> Option<Type> {
        let start = self.node.exprs().next().filter(|_| self.node.kind() == Kind::Fact);
        let of_start = start.map(|it| type_of(self.unit, &it)).filter(|ty| *ty != Type::Unknown);
        of_start.map(|ty| writable(&self.unit.domain, ty))
    }

    /// The type's objects are the initial values of its facts, if there are any.
    fn type_line(&self) -> Option<String> {
        let (name, stem) = (&self.name, self.name.to_lowercase());
        let facts = self.all.iter().filter(|node| node.kind() == Kind::Fact);
        let mut objects = Vec::new();
        for (object, _) in facts.filter_map(|fact| fact.part(Kind::Call)?.name()) {
            objects.extend((!objects.contains(&object)).then_some(object));
        }
        if objects.is_empty() {
            objects = vec![format!("{stem}_1"), format!("{stem}_2")];
        }
        self.given_type().is_none().then(|| format!("type {name} = {}", objects.join(" | ")))
    }

    fn task_lines(&self) -> Option<Vec<(Kind, String)>> {
        let (name, parent) = (&self.name, self.node.parent()?);
        let (params, names) = self.params().filter(|_| !NOT_TASK_NAMES.contains(&&**name))?;
        let brain = parent.tokens().last().filter(|_| parent.kind() == Kind::Agent);
        let (word, body) = match brain.as_ref().map(|word| word.text()) {
            Some("fsm") => ("machine", "{ state idle {} }"),
            Some("goap") => ("goals", "{}"),
            Some("lookahead") => ("lookahead", "{ score 0 }"),
            Some("ppo") => return None,
            _ if self.names_an_operator() => {
                let args = names.join(", ");
                let line = format!("action {name}{params} {{ do {name}({args}) }}");
                return Some(vec![(Kind::Action, line)]);
            }
            _ => {
                let mut lines = vec![(Kind::Action, format!("action {name}{params} {{}}"))];
                let takes_any = |node: &Node| {
                    matches!(parent_kind(node), Kind::Step | Kind::Agent | Kind::Plan)
                };
                if self.all.iter().all(takes_any) {
                    lines.push((Kind::Compound, format!("sequence {name}{params} {{}}")));
                }
                return Some(lines);
            }
        };
        Some(vec![(Kind::Compound, format!("{word} {name}{params} {body}"))])
    }

    /// Whether its likeliest declaration is an action that does the operator of the same name.
    pub fn wraps_an_operator(&self) -> bool {
        matches!(self.declarations()[..], [(Kind::Action, _), ..]) && self.names_an_operator()
    }

    /// Whether an operator of this name takes these arguments.
    fn names_an_operator(&self) -> bool {
        let operator = self.unit.names[Namespace::Operators as usize].get(&self.name);
        operator.zip(self.typed_args()).is_some_and(|(operator, args)| {
            let signature = signature(self.unit, operator.symbol);
            let mut pairs = args.iter().zip(&signature.params);
            (signature.required()..=signature.params.len()).contains(&args.len())
                && pairs.all(|(a, p)| self.unit.domain.fits(a.1, p.1))
        })
    }

    /// `None` in one of the built-in worlds, which would not carry out a declared one.
    fn operator_line(&self) -> Option<String> {
        let domain = &self.unit.domain;
        let (params, _) = self.params().filter(|_| domain.vocabulary.roles.is_empty())?;
        let result = match self.node.parent()?.name() {
            Some(_) => format!(": {}", domain.type_name(self.value_type()?)),
            None => String::new(),
        };
        Some(format!("operator {}{params}{result}", self.name))
    }

    /// A relation or a fact if its arguments are objects, and else a `define`.
    fn line_for_call(&self) -> Option<(Kind, String)> {
        let (name, domain) = (&self.name, &self.unit.domain);
        let object =
            |(_, ty): (Node, Type)| matches!(ty, Type::Object(_)).then(|| domain.type_name(ty));
        let types: Option<Vec<&str>> = self.typed_args()?.into_iter().map(object).collect();
        let line = |head: &str| Some(fact_line(head, self.value_type()?, domain));
        match types.map(|types| format!("{name}({})", types.join(", "))) {
            Some(head) if self.accepts(Type::Bool) => {
                Some((Kind::Relation, format!("relation {head}")))
            }
            Some(head) => Some((Kind::Fact, line(&head)?)),
            None if self.is_written() => None,
            None => {
                let line = line(&format!("{name}{}", self.params()?.0))?;
                Some((Kind::Definition, line.replacen("fact", "define", 1)))
            }
        }
    }

    /// Parameters that fit the arguments, as they are declared, and their names.
    fn params(&self) -> Option<(String, Vec<String>)> {
        let (mut names, mut params) = (Vec::new(), Vec::new());
        for (arg, ty) in self.typed_args()? {
            let ty = self.unit.domain.type_name(ty);
            // A parameter is named after a variable or a fact, but not after an object, which it
            // would shadow.
            let is_object = |name: &String| {
                let found = self.unit.names[Namespace::Values as usize].get(name);
                found.is_some_and(|found| matches!(found.symbol, Symbol::Object(_)))
            };
            let lent = arg.name().map(|name| name.0).filter(|name| !is_object(name));
            let mut name = lent.unwrap_or_else(|| ty.to_lowercase());
            while names.contains(&name) || RESERVED.contains(&name.as_str()) {
                name = format!("{name}_{}", names.len() + 1);
            }
            params.push(format!("{name}: {ty}"));
            names.push(name);
        }
        let list =
            if params.is_empty() { String::new() } else { format!("({})", params.join(", ")) };
        Some((list, names))
    }
}
