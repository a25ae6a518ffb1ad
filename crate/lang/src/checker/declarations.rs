//! Types, facts, relations, operators, and the names and parameters of tasks.

use std::collections::BTreeMap;
use std::sync::Arc;

use skulk_diagnostic::Diagnostic;
use skulk_model::{
    Action, ActionId, Builtin, Compound, CompoundId, DeclaredOperator, Entries, Expr, ExprKind,
    Fact, FactId, Gather, ObjectId, ObjectType, Operator, Relation, RelationId, Target, Task,
    Tuple, Type, TypeId, Value, Variable,
};

use super::Checker;
use crate::semantics::declaring::{fact_line, some_type};
use crate::syntax::{Kind, Node, Parts};
use crate::unit::Namespace;
use crate::words::NOT_TASK_NAMES;
use crate::{MAX_NESTING, Symbol, normalize};

impl Checker<'_> {
    pub(super) fn declare_type(&mut self, node: &Node) {
        let Some(name) = node.name() else { return };
        let kind = TypeId(self.unit.domain.types.len() as u32);
        let mut objects = Vec::new();
        for (index, object) in (0..).zip(node.all(Kind::Name).skip(1)) {
            let text = normalize(&object.to_string());
            objects.push(text.clone());
            let symbol = Symbol::Object(ObjectId::new(kind, index));
            self.define(Namespace::Values, (text, object.span()), symbol);
        }
        let sense = node.keyword("sense").is_some();
        let mut ty = ObjectType::declared(name.0.clone(), objects, sense);
        ty.of_level = crate::outline::is_of_level(node);
        self.unit.domain.types.push(ty);
        self.define(Namespace::Types, name, Symbol::Type(Type::Object(kind)));
    }

    pub(super) fn declare_fact(&mut self, node: &Node) {
        let Some(name) = node.name() else { return };
        let declared = node.part(Kind::TypeName).map(|ty| self.type_named(&ty));
        let id = FactId(self.unit.domain.facts.len() as u32);
        let (initial, mut ty) = match node.exprs().next() {
            Some(value) if self.names_level(&value) && node.part(Kind::Params).is_none() => {
                let (value, ty) = self.typed(&value, declared.unwrap_or(Type::Unknown));
                self.add_opening(node, Target::Fact(id), value);
                (Value::None, ty)
            }
            Some(value) => self.literal(&value, declared.unwrap_or(Type::Unknown)),
            None => (Value::None, Type::Unknown),
        };
        if declared.is_none() && ty == Type::None {
            let problem = Diagnostic::error(name.1, "a fact that starts as `none` needs a type");
            let example = some_type(&self.unit.domain);
            let line = fact_line(&name.0, example, &self.unit.domain);
            self.report(problem.help(format!("write it like `{line}`")));
            ty = Type::Unknown;
        }
        let (sense, shared, ty) =
            (node.keyword("sense").is_some(), self.is_shared(node), declared.unwrap_or(ty));
        let params = node
            .part(Kind::Params)
            .map_or(Some(Vec::new()), |types| self.object_types(&types, "fact", &name.0));
        let Some(params) = params else { return };
        let entries = Arc::new(self.entries(node, &name.0, &params, (initial, ty)));
        let fact = Fact { name: name.0.clone(), ty, initial, sense, shared, params, entries };
        self.unit.domain.facts.push(fact);
        self.define(Namespace::Values, name, Symbol::Fact(id));
    }

    fn is_shared(&mut self, node: &Node) -> bool {
        let is_shared = node.keyword("shared").is_some();
        self.unit.domain.uses.shared |= is_shared;
        is_shared
    }

    /// The values that follow a fact's `with`.
    fn entries(
        &mut self,
        node: &Node,
        name: &str,
        params: &[Type],
        (default, ty): (Value, Type),
    ) -> Entries {
        let (mut entries, mut places) = (Entries::new(default), BTreeMap::new());
        for entry in node.all(Kind::Entry) {
            if params.is_empty() {
                let problem = Diagnostic::error(
                    entry.span(),
                    format!("`{name}` has one value, so it takes no `with`"),
                );
                self.report(problem.help(format!(
                    "for a value for each object, give it a type: `fact {name}(Type) = …`"
                )));
                break;
            }
            let mut parts =
                entry.children().filter(|it| it.kind().is_expr() || it.kind() == Kind::Args);
            let (Some(key), Some(value)) = (parts.next(), parts.next()) else { continue };
            if (self.names_level(&key) || self.names_level(&value))
                && let Some(args) = self.opening_args(&key, params)
            {
                let id = FactId(self.unit.domain.facts.len() as u32);
                let value = self.starting_value(&value, ty);
                self.add_opening(node, Target::Entry(id, args), value);
                continue;
            }
            let (tuple, (value, _)) = (self.tuple(&key, name, params), self.literal(&value, ty));
            let Some(tuple) = tuple else { continue };
            entries.set(&tuple, value);
            if let Some(first) = places.insert(tuple, key.span()) {
                self.declared_twice(
                    &format!("the value for {}", self.quote(key.span())),
                    first,
                    key.span(),
                );
            }
        }
        entries
    }

    /// The types of a relation, or of a fact with arguments. `None` if there are too many.
    fn object_types(&mut self, types: &Node, what: &str, name: &str) -> Option<Vec<Type>> {
        if let Some(extra) = types.all(Kind::TypeName).nth(MAX_NESTING) {
            let message = format!("a {what} has at most {MAX_NESTING} types, which is the limit");
            self.report(Diagnostic::error(extra.span(), message));
            return None;
        }
        let (reason, needs, help) = match what {
            "fact" => (
                "a fact's arguments are objects",
                "brackets need",
                format!("for one value, write `fact {name} = …`"),
            ),
            _ => (
                "a relation holds objects",
                "relation needs",
                format!("for a yes or no, write `fact {name} = false`"),
            ),
        };
        if types.children().next().is_none() {
            let subject = if what == "fact" { "a fact's" } else { "a" };
            self.report(
                Diagnostic::error(types.span(), format!("{subject} {needs} at least one type"))
                    .help(help),
            );
        }
        Some(types.all(Kind::TypeName).map(|ty| self.object_type(&ty, reason)).collect())
    }

    pub(super) fn declare_relation(&mut self, node: &Node) {
        let (Some(name), Some(types)) = (node.name(), node.part(Kind::Params)) else { return };
        let Some(params) = self.object_types(&types, "relation", &name.0) else { return };
        let id = RelationId(self.unit.domain.relations.len() as u32);
        let tuples = node.all(Kind::Args).filter_map(|tuple| {
            if self.names_level(&tuple)
                && let Some(args) = self.opening_args(&tuple, &params)
            {
                let holds = Expr { kind: ExprKind::Constant(true.into()), span: tuple.span() };
                self.add_opening(node, Target::Tuple(id, args), holds);
                return None;
            }
            self.tuple(&tuple, &name.0, &params)
        });
        let initial = Arc::new(skulk_model::Tuples::new(tuples.gather()));
        let sense = node.keyword("sense").is_some();
        let shared = self.is_shared(node);
        self.unit.domain.relations.push(Relation {
            name: name.0.clone(),
            params,
            initial,
            sense,
            shared,
        });
        self.define(Namespace::Values, name, Symbol::Relation(id));
    }

    /// Objects in brackets, or one object alone.
    fn tuple(&mut self, node: &Node, relation: &str, params: &[Type]) -> Option<Tuple> {
        let objects: Vec<Node> =
            if node.kind() == Kind::Args { node.exprs().collect() } else { vec![node.clone()] };
        let given = objects.len();
        if given != params.len() {
            let wanted = params.len();
            let message =
                format!("a tuple of `{relation}` has length {wanted}, but this one has {given}");
            self.report(
                Diagnostic::error(node.span(), message).help("give one object for each type"),
            );
            return None;
        }
        let mut tuple = Tuple::new();
        for (object, ty) in objects.into_iter().zip(params) {
            match self.literal(&object, *ty) {
                (_, Type::None) => {
                    self.report(Diagnostic::error(
                        object.span(),
                        format!("a tuple of `{relation}` cannot hold `none`"),
                    ));
                }
                (value, _) => tuple.extend(value.object()),
            }
        }
        // A level may lack one of the objects.
        Some(tuple).filter(|tuple| tuple.len() == params.len())
    }

    pub(super) fn declare_operator(&mut self, node: &Node) {
        let Some(name) = node.name() else { return };
        let params = self.params(node);
        let result = node.part(Kind::TypeName).map(|ty| self.type_named(&ty));
        let operator = Operator::Declared(self.unit.domain.operators.len() as u32);
        let (world, span) = (self.unit.domain.vocabulary, node.span());
        // In a level, a step that did nothing would look like one that worked.
        if !world.generator.is_empty() && node.part(Kind::Block).is_none() {
            let problem = Diagnostic::error(
                name.1,
                format!(
                    "`{}` has no body, so it would do nothing in the {} world",
                    name.0, world.name
                ),
            );
            self.report(problem.help("say what it does, as in `{ takes 1  set hacked }`, or use one of the world's operators").fix(span.after(), " { takes 1 }"));
        }
        self.unit.domain.operators.push(DeclaredOperator {
            name: name.0.clone(),
            params,
            result,
            body: None,
            span,
        });
        self.define(Namespace::Operators, name, Symbol::Operator(operator));
    }

    pub(super) fn declare_task(&mut self, node: &Node) -> Task {
        let (params, span, named) = (self.params(node), node.span(), node.name());
        let name = named.as_ref().map(|name| name.0.clone());
        let domain = &mut self.unit.domain;
        let task = if node.kind() == Kind::Action {
            let name = name.unwrap_or_default();
            domain.actions.push(Action { name, params, span, ..Action::default() });
            Task::Action(ActionId(domain.actions.len() as u32 - 1))
        } else {
            let (kind, given, variables) = (super::nodes::kind_of(node), params.len(), params);
            let compound = Compound { name, kind, given, variables, span, ..Compound::default() };
            domain.compounds.push(compound);
            Task::Compound(CompoundId(domain.compounds.len() as u32 - 1))
        };
        match named {
            Some((name, span)) if NOT_TASK_NAMES.contains(&name.as_str()) => {
                let message =
                    format!("`{name}` means something else among steps, so it cannot name one");
                self.report(Diagnostic::error(span, message).help("choose another name"));
            }
            Some(name) => self.define(Namespace::Tasks, name, Symbol::Task(task)),
            None if node.kind() == Kind::Compound => {
                let keyword =
                    node.tokens().last().map_or(span, |k| crate::syntax::span(k.text_range()));
                let problem =
                    Diagnostic::error(keyword, "a compound task at the top level needs a name");
                self.report(problem.help("name it, or look for an extra `}` above it"));
            }
            None => {}
        }
        task
    }

    pub(super) fn params(&mut self, node: &Node) -> Vec<Variable> {
        node.part(Kind::Params).map_or_else(Vec::new, |params| self.variables_of(&params, None))
    }

    /// The `name: Type` pairs in a node. `objects_only` is the reason, if only objects will do.
    pub(super) fn variables_of(
        &mut self,
        node: &Node,
        objects_only: Option<&str>,
    ) -> Vec<Variable> {
        let mut variables: Vec<Variable> = Vec::new();
        for param in node.all(Kind::Param) {
            let Some((name, span)) = param.name() else { continue };
            if variables.len() == MAX_NESTING {
                let message =
                    format!("there are more than {MAX_NESTING} variables here, which is the limit");
                self.report(Diagnostic::error(span, message));
                break;
            }
            if variables.iter().any(|variable| variable.name == name) {
                let problem = Diagnostic::error(span, format!("`{name}` is declared twice"));
                self.report(problem.help("give each variable its own name"));
            }
            self.refer(span, Symbol::Variable);
            let ty = param.part(Kind::TypeName).map_or(Type::Unknown, |ty| match objects_only {
                Some(reason) => self.object_type(&ty, reason),
                None => self.type_named(&ty),
            });
            if let (Type::Object(kind), Some(_)) = (ty, objects_only) {
                self.note_going_through(kind);
            }
            variables.push(Variable { name, ty });
        }
        variables
    }

    pub(super) fn type_named(&mut self, node: &Node) -> Type {
        match self.resolve(Namespace::Types, &normalize(&node.to_string()), node.span()) {
            Some(Symbol::Type(ty)) => ty,
            _ => Type::Unknown,
        }
    }

    fn object_type(&mut self, node: &Node, reason: &str) -> Type {
        let ty = self.type_named(node);
        if matches!(ty, Type::Object(_) | Type::Unknown) {
            return ty;
        }
        let problem = Diagnostic::error(node.span(), format!("{reason}, and `{node}` has none"));
        self.report(problem.help("use a type such as `type Place = home | park`"));
        Type::Unknown
    }

    /// A value that is written out: a number, a text, an object, `true`, `false` or `none`.
    pub(super) fn literal(&mut self, node: &Node, wanted: Type) -> (Value, Type) {
        let (expr, ty) = self.typed(node, wanted);
        match expr.constant().filter(|_| self.is_plain(&expr)) {
            Some(value) => (value, ty),
            None => {
                let message = format!("{} is not a plain value", self.quote(expr.span));
                let help = match self.names_level(node) {
                    true => "a level's object cannot be the value for all: give it after `with`",
                    false => "write a number, a text, an object, `true`, `false` or `none`",
                };
                self.report(Diagnostic::error(expr.span, message).help(help));
                (Value::None, Type::Unknown)
            }
        }
    }

    /// A constant that has a name is plain too.
    fn is_plain(&self, expr: &Expr) -> bool {
        match &expr.kind {
            _ if self.unit.domain.expansions.contains_key(&expr.span) => true,
            ExprKind::Negate(_) | ExprKind::Builtin(Builtin::Point, _) => {
                expr.parts().all(|part| self.is_plain(part))
            }
            kind => matches!(kind, ExprKind::Constant(_)),
        }
    }
}
