//! The names and words that completion offers for each kind of place.

use skulk_model::{Operator, RoleId, SenseKind, Type};

use super::Completion;
use crate::assist::entry::{Entry, outline};
use crate::assist::{MOST_NUMBERED, Worlds};
use crate::semantics::scope::{is_inside, parent_kind, variables};
use crate::semantics::typing::{is_constant, operator_spec, signature, type_named};
use crate::syntax::{Kind, Node, Parts};
use crate::unit::Namespace;
use crate::{Form, Symbol, Unit};

pub const RARE: i32 = -2;
pub const USUAL: i32 = 0;
pub const LIKELY: i32 = 2;

pub struct Offers<'a> {
    pub source: &'a str,
    pub unit: &'a Unit,
    pub found: Vec<Completion>,
    worlds: Worlds<'a>,
}

impl<'a> Offers<'a> {
    pub fn new(source: &'a str, unit: &'a Unit, worlds: Worlds<'a>) -> Self {
        Self { source, unit, found: Vec::new(), worlds }
    }

    pub fn add(&mut self, label: &str, entry: Entry) {
        self.push(label, String::new(), USUAL, entry);
    }

    fn push(&mut self, label: &str, detail: String, rank: i32, entry: Entry) {
        self.found.push(Completion { label: label.into(), detail, params: None, rank, entry });
    }

    pub fn words(&mut self, words: &[&str], rank: i32) {
        self.words_in(Kind::File, words, rank);
    }

    /// Offers words as they are meant in one kind of item.
    pub fn words_in(&mut self, item: Kind, words: &[&str], rank: i32) {
        for word in words {
            if let Some(entry) = Entry::of_word_in(item, word) {
                self.push(word, String::new(), rank, entry);
            }
        }
    }

    /// Offers the names of a namespace for which `rank` returns a rank.
    pub fn names(&mut self, space: Namespace, rank: &dyn Fn(Symbol) -> Option<i32>) {
        let unit = self.unit;
        for (name, definition) in &unit.names[space as usize] {
            let symbol = definition.symbol;
            if matches!(symbol, Symbol::Object(it) if it.index >= MOST_NUMBERED && unit.domain[it.kind].of_level)
            {
                continue;
            }
            let Some(rank) = rank(symbol).filter(|_| self.is_for_our_roles(symbol)) else {
                continue;
            };
            let Some(entry) = Entry::of_name(self.source, unit, name, *definition) else {
                continue;
            };
            let signature = signature(unit, symbol);
            let params = &signature.params[..signature.required()];
            let has_brackets = !params.is_empty() || space == Namespace::Operators;
            self.found.push(Completion {
                label: name.clone(),
                detail: outline(unit, symbol),
                params: has_brackets.then(|| params.iter().map(|param| param.0.into()).collect()),
                rank,
                entry,
            });
        }
    }

    /// A file that gives only the spy a brain has no use for a guard's senses.
    fn is_for_our_roles(&self, symbol: Symbol) -> bool {
        let roles: &[RoleId] = match symbol {
            Symbol::Sense(id) => self.unit.domain[id].roles,
            Symbol::Operator(id) => operator_spec(self.unit, id).map_or(&[], |spec| spec.roles),
            _ => &[],
        };
        let agents = &self.unit.agents;
        roles.is_empty() || agents.is_empty() || agents.iter().any(|a| roles.contains(&a.role))
    }

    pub fn types(&mut self, owner: &Node) {
        let objects_only =
            is_inside(owner, &[Kind::Clause, Kind::Relation, Kind::Agent, Kind::Args, Kind::Look])
                || (owner.kind() == Kind::Params && parent_kind(owner) == Kind::Fact);
        self.names(Namespace::Types, &|symbol| match symbol {
            Symbol::Type(Type::Object(_)) => Some(LIKELY),
            _ => (!objects_only).then_some(USUAL),
        });
    }

    pub fn operators(&mut self, wanted: Type, needs_result: bool) {
        let unit = self.unit;
        self.names(Namespace::Operators, &|symbol| match signature(unit, symbol).result {
            Type::Unknown => (!needs_result).then_some(USUAL),
            result => Some(fit(unit, result, wanted)),
        });
    }

    /// What an operator's body can do.
    pub fn operators_of_world(&mut self) {
        self.names(Namespace::Operators, &|symbol| {
            (!matches!(symbol, Symbol::Operator(Operator::Declared(_)))).then_some(USUAL)
        });
    }

    /// What an effect can change.
    pub fn targets(&mut self, predicted: bool) {
        let domain = &self.unit.domain;
        self.names(Namespace::Values, &|symbol| {
            let is_sense = match symbol {
                Symbol::Fact(id) => domain[id].sense,
                Symbol::Relation(id) => domain[id].sense,
                Symbol::Sense(id) if !matches!(domain[id].kind, SenseKind::Function { .. }) => true,
                _ => return None,
            };
            if is_sense { predicted.then_some(LIKELY) } else { Some(USUAL) }
        });
    }

    pub fn constants(&mut self, wanted: Type) {
        let domain = &self.unit.domain;
        self.names(Namespace::Values, &|symbol| match symbol {
            Symbol::Object(id) => domain.fits(Type::Object(id.kind), wanted).then_some(LIKELY),
            Symbol::Definition(id) if is_constant(&domain[id]) => {
                domain.fits(domain[id].ty, wanted).then_some(USUAL)
            }
            _ => None,
        });
        if domain.fits(Type::Bool, wanted) {
            self.words(&["true", "false"], USUAL);
        }
        if domain.fits(Type::None, wanted) {
            self.words(&["none"], USUAL);
        }
    }

    /// All that can start an expression, with what has the wanted type first.
    pub fn values(&mut self, place: &Node, wanted: Type) {
        let unit = self.unit;
        for param in variables(place).iter().take(2 * crate::MAX_NESTING) {
            let Some((name, _)) = param.name() else { continue };
            if self.found.iter().all(|inner| inner.label != name) {
                let ty = type_named(unit, param.part(Kind::TypeName));
                let entry = Entry::declared(self.source, unit, "variable", param);
                let detail = format!(": {}", unit.domain.type_name(ty));
                self.push(&name, detail, fit(unit, ty, wanted) + 1, entry);
            }
        }
        let variables: Vec<String> = self.found.iter().map(|found| found.label.clone()).collect();
        self.names(Namespace::Values, &|symbol| {
            let is_builtin = matches!(
                symbol,
                Symbol::Builtin(_) | Symbol::Form(_) | Symbol::Exists | Symbol::Forall
            );
            match (symbol, signature(unit, symbol).result) {
                (Symbol::Form(Form::Me), Type::Unknown) => None,
                (Symbol::Form(Form::Me), ty) => Some(fit(unit, ty, wanted)),
                (_, ty) => Some(fit(unit, ty, wanted) - i32::from(is_builtin)),
            }
        });
        for (name, ty) in self.worlds.level_objects(unit) {
            let Some(entry) = Entry::of_thing(unit, &name) else { continue };
            if !variables.contains(&name) {
                let detail = format!(": {}", unit.domain.type_name(ty));
                self.push(&name, detail, fit(unit, ty, wanted) - 1, entry);
            }
        }
        // A variable shadows a name, unless that name is called.
        self.found.retain(|found| {
            found.entry.class == "variable"
                || found.params.is_some()
                || !variables.contains(&found.label)
        });
        if self.found.iter().all(|found| found.label != "if") {
            self.words(&["if"], RARE);
        }
        self.words(&["not", "true", "false"], fit(unit, Type::Bool, wanted) - 1);
        self.words(&["none"], fit(unit, Type::None, wanted) - 1);
    }
}

fn fit(unit: &Unit, given: Type, wanted: Type) -> i32 {
    match wanted {
        Type::Unknown => USUAL,
        _ if unit.domain.fits(given, wanted) => LIKELY,
        // A condition may start with anything, and go on to compare it.
        Type::Bool => USUAL,
        _ => RARE,
    }
}
