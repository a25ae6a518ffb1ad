use std::collections::BTreeMap;

use skulk_diagnostic::{Diagnostic, Span};
use skulk_model::{
    BrainKind, Builtin, Call, CompoundId, DefinitionId, Domain, FactId, Level, ObjectId, Operator,
    RelationId, RoleId, SenseId, Task, Type, Value,
};

use crate::syntax::Node;
use crate::testing::Test;

/// The result of compiling one source. With errors it is incomplete, and useful only for editor
/// help.
#[derive(Debug)]
pub struct Unit {
    pub domain: Domain,
    /// Generated with the world's defaults, if the file gives none.
    pub level: Level,
    /// Where a drawn level's text starts in the source.
    pub level_offset: u32,
    /// One for each of the world's rules.
    pub rules: Vec<Value>,
    pub agents: Vec<Agent>,
    pub tests: Vec<Test>,
    /// In order of place.
    pub diagnostics: Vec<Diagnostic>,
    /// Every name that was understood, in order of place.
    pub references: Vec<Reference>,
    /// The name on the `world` line, if no world has it. One of the diagnostics is about it.
    pub unknown_world: Option<Span>,
    pub(crate) names: Names,
    /// Where each agent on a map that is no declared object is named, by its object's index.
    pub(crate) plain_agents: Vec<Span>,
    /// The diagnostics that have remedies, by place.
    pub(crate) mistakes: Vec<(Span, Mistake)>,
    pub(crate) tree: Option<Node>,
}

impl Unit {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Where an object is named, if it is an agent that no type lists.
    pub(crate) fn line_of_plain_agent(&self, object: ObjectId) -> Option<Span> {
        let is_plain = self.domain[object.kind].name == crate::layout::PLAIN_AGENT;
        self.plain_agents.get(object.index as usize).copied().filter(|_| is_plain)
    }
}

/// An `agent` line, or one of the agents of an `agent each` line.
#[derive(Clone, Debug)]
pub struct Agent {
    pub name: String,
    /// In a world with no roles, the number of the line among its kind.
    pub role: RoleId,
    pub brain_kind: BrainKind,
    pub root: Call,
    /// The declared object that has its name, which is what `me` is for it.
    pub me: Option<ObjectId>,
    /// Whether it is from an `agent each` line.
    pub is_one_of_each: bool,
    /// Where its name is, if it is one body of its role, as `guard_1` is.
    pub body: Option<Span>,
}

#[derive(Clone, Copy, Debug)]
pub struct Reference {
    pub span: Span,
    pub symbol: Symbol,
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symbol {
    Type(Type),
    Object(ObjectId),
    Fact(FactId),
    Relation(RelationId),
    Sense(SenseId),
    Builtin(Builtin),
    Exists,
    Forall,
    Form(Form),
    /// A `define` or a `sense function`.
    Definition(DefinitionId),
    Operator(Operator),
    Task(Task),
    State(CompoundId),
    Variable,
    /// The name of a nested compound, or of an agent.
    Label,
    /// A world, a rule or an argument of the generator.
    Setting,
    /// One of a level's objects, such as `door_A`.
    Thing,
    /// What a test can ask about a run, such as `escaped` or `done`.
    Observation,
    /// `rays`, or what they look for.
    Ray,
}

/// A name of the language's own that is not a function of numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Count,
    Sum,
    Claimed,
    Me,
    Now,
}

impl Form {
    pub(crate) const NAMED: [(Self, &'static str); 5] = [
        (Self::Count, "count"),
        (Self::Sum, "sum"),
        (Self::Claimed, "claimed"),
        (Self::Me, "me"),
        (Self::Now, "now"),
    ];
}

/// The cause of a diagnostic, from which its remedies are worked out.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Mistake {
    Unknown(Namespace),
    /// A name that this other world has.
    OfWorld(&'static str),
    /// A role with no `agent` line.
    NoBrain(&'static str),
    /// A result that is read too early, because no `pause` follows this step.
    Stale {
        after: Span,
    },
    /// A child after one that can always be planned. `last` is the selector's last child.
    Unreachable {
        blocker: Span,
        last: Span,
    },
}

/// Where a name is used decides its namespace, so a fact and an action may have the same name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Namespace {
    Types,
    Values,
    Tasks,
    Operators,
}

pub(crate) type Names = [BTreeMap<String, Definition>; 4];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Definition {
    pub symbol: Symbol,
    /// Where the file declares it. The language's and the world's names have no place.
    pub span: Option<Span>,
}
