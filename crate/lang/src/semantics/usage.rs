//! What the uses of an unknown name require of it.

use skulk_diagnostic::Span;
use skulk_model::{Domain, RoleId, SenseId, Type, TypeId};

use super::scope::{is_inside, owner, parent_kind, variables};
use super::typing::{is_constant, result_of, signature, type_named, type_of, wanted};
use crate::layout::writable;
use crate::syntax::{Kind, Node, Parts};
use crate::unit::{Mistake, Namespace};
use crate::{MAX_NESTING, Symbol, Unit, normalize};

/// Looking at more uses than this rarely helps.
const MOST_USES: usize = 8;

pub struct Usage<'a> {
    pub unit: &'a Unit,
    pub space: Namespace,
    pub name: String,
    /// What the name is a part of, at the place in question: mostly a call.
    pub node: Node,
    /// That node, and then the name's other uses.
    pub(super) all: Vec<Node>,
    /// One for each use.
    needs: Vec<Need>,
}

#[derive(Clone, Copy)]
enum Need {
    /// It is given a value of this type.
    Holds(Type),
    /// It is used where this type is expected.
    Serves(Type),
    /// It is compared with a value of this type.
    Meets(Type),
}

impl Need {
    fn of(unit: &Unit, node: &Node) -> Self {
        if node.kind() != Kind::Call {
            return Self::Holds(result_of(unit, node));
        }
        let parent = node.parent().unwrap_or_else(|| node.clone());
        let is_none = parent.exprs().take(2).any(|side| side.keyword("none").is_some());
        let other = || if is_none { Type::None } else { wanted(unit, node) };
        match (parent.kind(), parent.tokens().next().map(|token| token.kind())) {
            (Kind::Effect, _) if node.prev_sibling().is_none() => Self::Holds(other()),
            (Kind::Chain, Some(Kind::Equal | Kind::Unequal)) => Self::Meets(other()),
            _ => Self::Serves(wanted(unit, node)),
        }
    }

    fn ty(self) -> Type {
        let (Self::Holds(ty) | Self::Serves(ty) | Self::Meets(ty)) = self;
        ty
    }

    fn is_met_by(self, ty: Type, domain: &Domain) -> bool {
        match self {
            Self::Holds(given) => domain.fits(given, ty),
            Self::Serves(wanted) => domain.fits(ty, wanted),
            Self::Meets(other) => domain.fits(ty, other) || domain.fits(other, ty),
        }
    }
}

impl<'a> Usage<'a> {
    pub fn at(source: &str, unit: &'a Unit, place: Span, space: Namespace) -> Option<Self> {
        let text = &source[place.range()];
        let is_same = |(span, mistake): &&(Span, Mistake)| {
            matches!(mistake, Mistake::Unknown(other) if *other == space)
                && source[span.range()] == *text
        };
        let (node, others) = (owner(unit, place)?, unit.mistakes.iter().filter(is_same));
        let others = others.take(MOST_USES).filter_map(|mistake| owner(unit, mistake.0));
        let all = Vec::from_iter([node.clone()].into_iter().chain(others));
        let needs = all.iter().map(|node| Need::of(unit, node)).collect();
        Some(Self { unit, space, name: normalize(text), node, all, needs })
    }

    pub fn has_args(&self) -> bool {
        args(&self.node).next().is_some()
    }

    /// Whether an effect or a `do` writes it anywhere.
    pub fn is_written(&self) -> bool {
        self.needs.iter().any(|need| matches!(need, Need::Holds(_)))
    }

    /// Whether only a literal is allowed here.
    pub fn is_literal(&self) -> bool {
        is_inside(&self.node, &[Kind::Fact, Kind::Relation, Kind::Setting])
    }

    /// The type that this place asks for, or `Unknown`.
    pub fn wanted(&self) -> Type {
        self.needs[0].ty()
    }

    pub fn accepts(&self, ty: Type) -> bool {
        self.needs[0].is_met_by(ty, &self.unit.domain)
    }

    /// A type that suits every use or, failing that, this one.
    pub fn value_type(&self) -> Option<Type> {
        let domain = &self.unit.domain;
        let named = self.needs.iter().map(|need| match need.ty() {
            Type::Place if !domain.vocabulary.is_map() => Type::Point,
            ty => ty,
        });
        let mut types = named.flat_map(|ty| widenings(domain, ty));
        let suits_all = |ty: &Type| self.needs.iter().all(|need| need.is_met_by(*ty, domain));
        types.clone().find(suits_all).or_else(|| types.find(|ty| self.accepts(*ty)))
    }

    /// Each argument, with a type that suits every use. `None` if a type cannot be told.
    pub fn typed_args(&self) -> Option<Vec<(Node, Type)>> {
        let (unit, domain) = (self.unit, &self.unit.domain);
        let types = |call| Vec::from_iter(args(call).map(|arg| type_of(unit, &arg)));
        let calls = Vec::from_iter(self.all.iter().map(types));
        let typed = |(index, arg): (usize, Node)| {
            let given = || calls.iter().filter_map(|call| call.get(index).copied());
            let mut types = given().flat_map(|ty| widenings(domain, ty));
            let suits_all = |ty: &Type| given().all(|given| domain.fits(given, *ty));
            let ty = types.clone().find(suits_all).or_else(|| types.next())?;
            Some((arg, ty))
        };
        args(&self.node).enumerate().map(typed).collect()
    }

    /// The world's type that the name suggests, as `guard` and `cover_spot` do.
    pub fn thing(&self) -> Option<TypeId> {
        let (noun, types) = (self.name.split('_').next()?, self.unit.domain.vocabulary.types);
        let kind = TypeId(types.iter().position(|it| it.name.to_ascii_lowercase() == noun)? as u32);
        (self.could_be_variable() && self.accepts(Type::Object(kind))).then_some(kind)
    }

    /// The type of the variable that the name may be meant as.
    pub fn variable_type(&self) -> Option<TypeId> {
        match writable(&self.unit.domain, self.wanted()) {
            Type::Object(kind) if self.could_be_variable() => self.thing().or(Some(kind)),
            _ => self.thing(),
        }
    }

    fn could_be_variable(&self) -> bool {
        self.space == Namespace::Values && !self.has_args() && !self.is_written()
    }

    /// The step, the compound or the law whose guard could bind the name.
    pub fn binder(&self) -> Option<Node> {
        let is_plain = |node: &Node| {
            ["sequence", "selector", "claim"].iter().any(|word| node.keyword(word).is_some())
        };
        self.node
            .ancestors()
            .find(|node| matches!(node.kind(), Kind::Step | Kind::Law) || is_plain(node))
    }

    /// Whether another name, which the checker knows, could stand in its place.
    pub fn could_be(&self, name: &str) -> bool {
        let found = self.unit.names[self.space as usize].get(name).map(|found| found.symbol);
        let is_plain = |ty| !self.has_args() && !self.is_target() && self.accepts(ty);
        let is_it = |param: &Node| param.name().is_some_and(|own| own.0 == name);
        match (self.space, name, found) {
            (Namespace::Tasks, "pause", None) => self.is_bare_step(),
            // A keyword that something follows, which is then taken for another step.
            (Namespace::Tasks, _, None) => self.is_bare_step() && !self.is_before_a_task(),
            (Namespace::Values, "true" | "false", _) => is_plain(Type::Bool),
            (Namespace::Values, "none", _) => is_plain(Type::None),
            (Namespace::Values, ..) => match variables(&self.node).into_iter().find(is_it) {
                Some(param) if !self.has_args() || found.is_none() => {
                    is_plain(type_named(self.unit, param.part(Kind::TypeName)))
                }
                _ => found.is_none_or(|symbol| {
                    self.has_args() != signature(self.unit, symbol).params.is_empty()
                        && self.suits(symbol)
                }),
            },
            (Namespace::Types, ..) => self.given_type().is_none_or(|given| {
                let named = found
                    .and_then(|symbol| if let Symbol::Type(ty) = symbol { Some(ty) } else { None });
                named.is_none_or(|ty| self.unit.domain.fits(given, ty))
            }),
            _ => true,
        }
    }

    /// Whether a value, given its arguments, could stand here.
    pub fn suits(&self, symbol: Symbol) -> bool {
        self.accepts(signature(self.unit, symbol).result)
            && match symbol {
                Symbol::Object(_) => !self.is_target(),
                Symbol::Definition(id) if is_constant(&self.unit.domain[id]) => !self.is_target(),
                _ if self.is_literal() => false,
                Symbol::Sense(id) => self.can_sense(id),
                Symbol::Fact(_) | Symbol::Relation(_) => true,
                _ => !self.is_target(),
            }
    }

    /// Whether an agent of the file has what only these roles have. With none, every role has it.
    pub fn is_for(&self, roles: &[RoleId]) -> bool {
        let agents = &self.unit.agents;
        roles.is_empty()
            || agents.is_empty()
            || is_inside(&self.node, &[Kind::Test])
            || agents.iter().any(|agent| roles.contains(&agent.role))
    }

    fn can_sense(&self, id: SenseId) -> bool {
        let domain = &self.unit.domain;
        let in_learner = || self.node.ancestors().any(|node| node.keyword("learner").is_some());
        self.is_for(domain[id].roles) && (!domain.vocabulary.is_for_learners(id) || in_learner())
    }

    fn is_target(&self) -> bool {
        matches!(self.needs[0], Need::Holds(_))
    }

    fn is_bare_step(&self) -> bool {
        parent_kind(&self.node) == Kind::Step && !self.has_args()
    }

    /// Whether the next step is a known task. The end of the block counts too.
    fn is_before_a_task(&self) -> bool {
        let next = self.node.parent().and_then(|step| step.next_sibling());
        let name = next.and_then(|next| next.part(Kind::Call)?.name());
        name.is_none_or(|name| self.unit.names[Namespace::Tasks as usize].contains_key(&name.0))
    }
}

fn args(call: &Node) -> impl Iterator<Item = Node> + use<> {
    let all = call.part(Kind::Args).into_iter().flat_map(|args| args.children());
    all.filter(|arg| arg.kind().is_expr()).take(MAX_NESTING)
}

/// A type that can be declared, and those above it.
fn widenings(domain: &Domain, ty: Type) -> impl Iterator<Item = Type> + Clone {
    let first = Some(writable(domain, ty)).filter(|ty| !matches!(ty, Type::None | Type::Unknown));
    std::iter::successors(first, |ty| match ty {
        Type::Object(kind) => domain[*kind].parent.map(Type::Object),
        _ => None,
    })
}
