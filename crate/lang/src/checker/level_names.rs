//! The names that a world gives to the objects of its levels, such as `exit` and `guard_1`.

use std::sync::Arc;

use skulk_diagnostic::Span;
use skulk_model::{
    Change, Effect, Expr, ExprKind, RoleId, StableHasher, Target, TextId, Type, Value,
};

use super::Checker;
use super::actions::wording;
use super::exprs::Typed;
use crate::Symbol;
use crate::syntax::{Kind, Node, Parts};
use crate::unit::Namespace;

impl Checker<'_> {
    /// The world looks such a name up as the run goes, since one file can run on many levels. Any
    /// other meaning of the name goes first.
    pub(super) fn level_name(&mut self, name: &str, span: Span) -> Option<Typed> {
        let names = self.unit.domain.vocabulary.level_names?;
        let kind =
            (names.type_of)(name).filter(|_| self.find(Namespace::Values, name).is_none())?;
        self.refer(span, Symbol::Thing);
        let text = TextId::of(name);
        self.unit.domain.texts.insert(text, name.into());
        let name = Expr { kind: ExprKind::Constant(Value::Text(text)), span };
        Some((ExprKind::Sense(names.lookup, [name].into()), Type::Object(kind)))
    }

    /// Whether a starting value, or one in a tuple of them, is the name of a level's object.
    pub(super) fn names_level(&self, node: &Node) -> bool {
        let is_name = |node: &Node| {
            node.kind() == Kind::Call
                && node.name().is_some_and(|(name, _)| {
                    self.unit.domain.vocabulary.level_type(&name).is_some()
                        && self.find(Namespace::Values, &name).is_none()
                })
        };
        is_name(node) || (node.kind() == Kind::Args && node.exprs().any(|part| is_name(&part)))
    }

    pub(super) fn starting_value(&mut self, node: &Node, wanted: Type) -> Expr {
        if self.names_level(node) {
            return self.expr(node, wanted);
        }
        Expr { kind: ExprKind::Constant(self.literal(node, wanted).0), span: node.span() }
    }

    /// Objects in brackets, or one alone. `None`, with nothing reported, if there are too many or
    /// too few.
    pub(super) fn opening_args(&mut self, node: &Node, params: &[Type]) -> Option<Box<[Expr]>> {
        let objects: Vec<Node> =
            if node.kind() == Kind::Args { node.exprs().collect() } else { vec![node.clone()] };
        let args = objects.iter().zip(params).map(|(object, ty)| self.starting_value(object, *ty));
        (objects.len() == params.len()).then(|| args.collect())
    }

    pub(super) fn add_opening(&mut self, declaration: &Node, target: Target, value: Expr) {
        let (span, scenario) = (value.span, Arc::make_mut(&mut self.unit.domain.scenario));
        // A declaration is hashed once, however many of these it has.
        if scenario.openings.last().is_none_or(|last| last.span.start < declaration.span().start) {
            let own = wording([declaration.clone()].into_iter());
            scenario.openings_wording = StableHasher::of(&(scenario.openings_wording, own));
        }
        let (change, predicted, over) = (Change::Assign, false, [].into());
        scenario.openings.push(Effect { target, change, value, predicted, over, span });
    }

    /// The role of a body such as `guard_1`.
    pub(super) fn role_of_body(&self, name: &str) -> Option<RoleId> {
        let world = self.unit.domain.vocabulary;
        world.level_type(name)?;
        let (role, _) = name.split_once('_')?;
        world.roles.iter().position(|it| it.name == role).map(|at| RoleId(at as u32))
    }

    /// The names of this kind that a misspelt one may be near to. They keep its letter and number.
    pub(super) fn level_names_near(&self, name: &str) -> Vec<String> {
        let world = self.unit.domain.vocabulary;
        let tail = name.find('_').map_or("", |at| &name[at..]);
        let last = name.chars().next_back().unwrap_or('1');
        let tails = [tail.to_ascii_uppercase(), tail.to_ascii_lowercase(), format!("_{last}")];
        let nouns = world.types.iter().map(|kind| kind.name.to_ascii_lowercase());
        let names = nouns.flat_map(|noun| tails.clone().map(|tail| format!("{noun}{tail}")));
        names.filter(|name| world.level_type(name).is_some()).collect()
    }
}
