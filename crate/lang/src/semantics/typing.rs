//! The types of half-written expressions: what one is, and what its place asks for.

use skulk_model::{
    COMMON_OPERATORS, Definition, Expr, Operator, OperatorSpec, Task, Type, Variable,
};

use super::observations::{names_a_task, observed_type};
use super::scope::{reference_at, variable};
use crate::syntax::{Kind, Node, Parts};
use crate::unit::Namespace;
use crate::{Form, Symbol, Unit, normalize};

/// What something takes and gives. A relation's parameters are named for their types.
pub struct Signature<'a> {
    pub params: Vec<(&'a str, Type)>,
    /// How many of the last of them may be left out.
    pub optional: usize,
    pub result: Type,
}

impl Signature<'_> {
    pub fn required(&self) -> usize {
        self.params.len() - self.optional
    }
}

pub fn operator_spec(unit: &Unit, operator: Operator) -> Option<&'static OperatorSpec> {
    match operator {
        Operator::World(id) => Some(&unit.domain.vocabulary.operators[id.0 as usize]),
        _ => COMMON_OPERATORS.iter().find(|common| common.0 == operator).map(|common| &common.1),
    }
}

pub fn signature(unit: &Unit, symbol: Symbol) -> Signature<'_> {
    fn named(variables: &[Variable]) -> Vec<(&str, Type)> {
        variables.iter().map(|variable| (variable.name.as_str(), variable.ty)).collect()
    }
    let domain = &unit.domain;
    let unnamed = |types: &[Type]| types.iter().map(|ty| (domain.type_name(*ty), *ty)).collect();
    let (params, result) = match symbol {
        Symbol::Object(object) => (Vec::new(), Some(Type::Object(object.kind))),
        Symbol::Fact(id) => (unnamed(&domain[id].params), Some(domain[id].ty)),
        Symbol::Relation(id) => (unnamed(&domain[id].params), Some(Type::Bool)),
        Symbol::Definition(id) => (named(&domain[id].params), Some(domain[id].ty)),
        Symbol::Sense(id) => (domain[id].params.to_vec(), Some(domain[id].result)),
        Symbol::Builtin(builtin) => (
            builtin.params().iter().map(|name| (*name, Type::Number)).collect(),
            Some(builtin.result()),
        ),
        Symbol::Form(Form::Count) => {
            (vec![("x: Type", Type::Unknown), ("condition", Type::Bool)], Some(Type::Number))
        }
        Symbol::Form(Form::Sum) => {
            (vec![("x: Type", Type::Unknown), ("number", Type::Number)], Some(Type::Number))
        }
        Symbol::Form(Form::Claimed) => (vec![("object", Type::Unknown)], Some(Type::Bool)),
        Symbol::Form(Form::Me) => {
            (Vec::new(), unit.agents.iter().find_map(|it| Some(Type::Object(it.me?.kind))))
        }
        Symbol::Form(Form::Now) => (Vec::new(), Some(Type::Number)),
        Symbol::Exists | Symbol::Forall => {
            (vec![("x: Type", Type::Unknown), ("condition", Type::Bool)], Some(Type::Bool))
        }
        Symbol::Operator(Operator::Declared(index)) => {
            let declared = &domain.operators[index as usize];
            (named(&declared.params), declared.result)
        }
        Symbol::Operator(operator) => operator_spec(unit, operator)
            .map_or((Vec::new(), None), |spec| (spec.params.to_vec(), spec.result)),
        Symbol::Task(task) => (named(domain.params(task)), None),
        Symbol::State(id) => (named(domain.params(Task::Compound(id))), None),
        Symbol::Type(_) | Symbol::Variable | Symbol::Label | Symbol::Ray | Symbol::Setting => {
            (Vec::new(), None)
        }
        Symbol::Thing | Symbol::Observation => (Vec::new(), None),
    };
    let optional = match symbol {
        Symbol::Sense(id) => domain[id].optional,
        Symbol::Operator(operator) => operator_spec(unit, operator).map_or(0, |spec| spec.optional),
        _ => 0,
    };
    Signature { params, optional, result: result.unwrap_or(Type::Unknown) }
}

/// Whether it may stand where only a plain value can.
pub fn is_constant(definition: &Definition) -> bool {
    !definition.sense && definition.body.as_ref().and_then(Expr::constant).is_some()
}

/// Where the name of a call is looked up.
pub fn namespace(unit: &Unit, call: &Node) -> Namespace {
    match call.parent() {
        _ if names_a_task(unit, call) => Namespace::Tasks,
        Some(parent) if matches!(parent.kind(), Kind::Step | Kind::Agent | Kind::File) => {
            Namespace::Tasks
        }
        Some(parent) if parent.keyword("using").is_some() => Namespace::Tasks,
        Some(parent) if parent.kind() == Kind::Clause && parent.keyword("do").is_some() => {
            Namespace::Operators
        }
        _ => Namespace::Values,
    }
}

fn find(unit: &Unit, space: Namespace, name: &str) -> Option<Symbol> {
    unit.names[space as usize].get(name).map(|definition| definition.symbol)
}

fn callee<'a>(unit: &'a Unit, call: &Node) -> Option<Signature<'a>> {
    let (name, place) = call.name()?;
    let symbol = match call.parent()?.keyword("goto") {
        Some(_) => reference_at(unit, place.start)?.symbol,
        None => find(unit, namespace(unit, call), &name)?,
    };
    Some(signature(unit, symbol))
}

pub fn type_named(unit: &Unit, name: Option<Node>) -> Type {
    match name.and_then(|name| find(unit, Namespace::Types, &normalize(&name.to_string()))) {
        Some(Symbol::Type(ty)) => ty,
        _ => Type::Unknown,
    }
}

/// The type of the fact that a `do` keeps its result in, or that a `fact` declares.
pub fn kept_type(unit: &Unit, clause: &Node) -> Type {
    let fact = clause.name().and_then(|name| find(unit, Namespace::Values, &name.0));
    fact.map_or(Type::Unknown, |fact| signature(unit, fact).result)
}

fn is_arithmetic(kind: Kind) -> bool {
    matches!(kind, Kind::Plus | Kind::Minus | Kind::Star | Kind::Slash | Kind::Percent)
}

pub fn type_of(unit: &Unit, expr: &Node) -> Type {
    let Some(token) = expr.tokens().next() else {
        return match variable(expr).filter(|_| expr.part(Kind::Args).is_none()) {
            Some(param) => type_named(unit, param.part(Kind::TypeName)),
            None => callee(unit, expr).map(|callee| callee.result).unwrap_or_else(|| {
                let kind = expr.name().and_then(|name| unit.domain.vocabulary.level_type(&name.0));
                kind.map_or(Type::Unknown, Type::Object)
            }),
        };
    };
    match token.kind() {
        Kind::OpenParen => expr.exprs().next().map_or(Type::Unknown, |inner| type_of(unit, &inner)),
        Kind::Text => Type::Text,
        Kind::Coordinate => Type::Number,
        _ if expr.kind() == Kind::If => type_of_branches(unit, expr),
        kind if kind == Kind::Number || is_arithmetic(kind) => Type::Number,
        _ if token.text() == "none" => Type::Unknown,
        _ => Type::Bool,
    }
}

fn type_of_branches(unit: &Unit, conditional: &Node) -> Type {
    let mut types = conditional.exprs().skip(1).map(|branch| type_of(unit, &branch));
    types.find(|ty| *ty != Type::Unknown).unwrap_or(Type::Unknown)
}

/// The type that is expected where an expression is, or `Unknown` if that cannot be told.
pub fn wanted(unit: &Unit, expr: &Node) -> Type {
    let Some(parent) = expr.parent() else { return Type::Unknown };
    let other = || {
        let other = parent.exprs().find(|other| other != expr);
        other.map_or(Type::Unknown, |other| type_of(unit, &other))
    };
    if let Some(fact) = parent.parent().filter(|_| parent.kind() == Kind::Entry) {
        return match expr.prev_sibling() {
            None => column_type(unit, &fact, 0),
            Some(_) => kept_type(unit, &fact),
        };
    }
    let Some(token) = parent.tokens().next() else {
        return if parent.kind() == Kind::Effect { Type::Bool } else { Type::Unknown };
    };
    match (parent.kind(), token.text()) {
        (Kind::Args, _) => argument_type(unit, &parent, expr).unwrap_or(Type::Unknown),
        (Kind::Bracketed, _) => wanted(unit, &parent),
        (Kind::Field, _) => Type::Point,
        (Kind::If, _) if expr.prev_sibling().is_none() => Type::Bool,
        (Kind::If, _) => match wanted(unit, &parent) {
            Type::Unknown => type_of_branches(unit, &parent),
            ty => ty,
        },
        (Kind::Fact | Kind::Definition, _) => type_named(unit, parent.part(Kind::TypeName)),
        (Kind::Clause, "do") => kept_type(unit, &parent),
        (Kind::Clause, "gives") => {
            let operator = parent.ancestors().find(|it| it.kind() == Kind::Operator);
            type_named(unit, operator.and_then(|it| it.part(Kind::TypeName)))
        }
        (Kind::Look, "look") => Type::Text,
        (_, "solid" | "whenever" | "outcome" | "fails") => Type::Bool,
        (_, "when" | "while" | "condition" | "want" | "expect" | "and" | "or" | "not") => {
            Type::Bool
        }
        (_, "&&" | "&" | "||" | "!") => Type::Bool,
        (_, "=" | "==" | "!=") => other(),
        _ => Type::Number,
    }
}

/// One of the types in the brackets of a relation or a fact.
fn column_type(unit: &Unit, item: &Node, index: usize) -> Type {
    type_named(unit, item.part(Kind::Params).and_then(|types| types.children().nth(index)))
}

fn argument_type(unit: &Unit, args: &Node, arg: &Node) -> Option<Type> {
    let (owner, index) = (args.parent()?, args.children().position(|other| other == *arg)?);
    match owner.kind() {
        Kind::Compound => return owner.keyword("claim").is_none().then_some(Type::Number),
        Kind::Relation => return Some(column_type(unit, &owner, index)),
        Kind::Entry => return Some(column_type(unit, &owner.parent()?, index)),
        _ => {}
    }
    let observed = || observed_type(unit, &owner);
    observed().or_else(|| Some(callee(unit, &owner)?.params.get(index)?.1))
}

/// The type of what a `do` gives.
pub fn result_of(unit: &Unit, clause: &Node) -> Type {
    let callee = clause.part(Kind::Call).and_then(|call| callee(unit, &call));
    callee.map_or(Type::Unknown, |callee| callee.result)
}
