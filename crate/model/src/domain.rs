use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::{Arc, OnceLock};

use skulk_diagnostic::Span;

use crate::{
    Action, ActionId, Code, Compound, CompoundId, DefinitionId, Entries, Expr, FactId, Gather,
    IS_FULL, ObjectId, Operation, OperatorBody, Order, RelationId, Scenario, SenseId, SenseSpec,
    Slot, Step, Target, Task, TextId, Tuples, Type, TypeId, Value, Variable, Vocabulary,
};

/// A planning domain: the facts and tasks of one source, checked against one world.
#[derive(Clone, Debug)]
pub struct Domain {
    pub vocabulary: &'static Vocabulary,
    pub types: Vec<ObjectType>,
    pub facts: Vec<Fact>,
    pub relations: Vec<Relation>,
    pub definitions: Vec<Definition>,
    /// The places where a `define` was written out. The expression there has the place of the call,
    /// and its parts have their places in the definition or among the arguments.
    pub expansions: BTreeMap<Span, DefinitionId>,
    pub operators: Vec<DeclaredOperator>,
    pub actions: Vec<Action>,
    pub compounds: Vec<Compound>,
    pub texts: Texts,
    pub scenario: Arc<Scenario>,
    pub uses: Uses,
    pub(crate) code: OnceLock<Arc<Code>>,
}

/// The parts of the language that add work to every tick. A domain pays only for those that it has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Uses {
    /// Shared facts, shared relations or claims.
    pub shared: bool,
    pub claims: bool,
    /// A `finally`, or a compound task that [is a scope](Compound::is_scope).
    pub scopes: bool,
    pub now: bool,
    pub sense_functions: bool,
    pub reactive_sequences: bool,
    /// A map, anything else of a [`Scenario`], or an operator with a body.
    pub scenario: bool,
}

impl Uses {
    /// Whether a step may be refused between the decision and its start.
    #[inline]
    pub fn admission(self) -> bool {
        self.shared | self.scopes
    }
}

pub type Texts = BTreeMap<TextId, Arc<str>>;

#[derive(Clone, Debug)]
pub struct ObjectType {
    pub name: String,
    pub parent: Option<TypeId>,
    /// The names of a declared type's objects. A world keeps its own.
    pub objects: Vec<String>,
    /// Whether a game supplies its objects. The names are placeholders until a game is attached.
    pub sense: bool,
    /// Whether the world says what objects there are, as an attached game does for a `sense type`.
    pub of_world: bool,
    /// Whether its objects are the tiles of a level.
    pub of_level: bool,
    indexes: OnceLock<BTreeMap<String, u32>>,
}

impl ObjectType {
    pub fn declared(name: String, objects: Vec<String>, sense: bool) -> Self {
        Self {
            name,
            parent: None,
            objects,
            sense,
            of_world: false,
            of_level: false,
            indexes: OnceLock::new(),
        }
    }

    pub fn index_of(&self, object: &str) -> Option<u32> {
        self.indexes
            .get_or_init(|| self.objects.iter().cloned().zip(0..).gather())
            .get(object)
            .copied()
    }
}

/// A variable of the world state. Unless it is shared, each agent keeps its own value in its
/// [`Memory`](crate::Memory).
#[derive(Clone, Debug)]
pub struct Fact {
    pub name: String,
    pub ty: Type,
    /// With parameters, this is the value of each tuple that has no entry.
    pub initial: Value,
    /// Whether only the game or the user writes it, and no action does.
    pub sense: bool,
    pub shared: bool,
    /// If it has any, it holds a value for each tuple of these types.
    pub params: Vec<Type>,
    /// What those values start as.
    pub entries: Arc<Entries>,
}

/// A set of tuples of objects, which the textbook calls a predicate.
#[derive(Clone, Debug)]
pub struct Relation {
    pub name: String,
    pub params: Vec<Type>,
    pub initial: Arc<Tuples>,
    /// Whether only the game or the user writes it, and no action does.
    pub sense: bool,
    pub shared: bool,
}

/// A `define`, which is written out wherever it is called, or a `sense function`.
#[derive(Clone, Debug)]
pub struct Definition {
    pub name: String,
    pub params: Vec<Variable>,
    pub ty: Type,
    /// Whether a game answers it. Its body then only stands in for the game.
    pub sense: bool,
    pub body: Option<Expr>,
    pub span: Span,
}

/// An operator that the user's own game supplies.
#[derive(Clone, Debug)]
pub struct DeclaredOperator {
    pub name: String,
    pub params: Vec<Variable>,
    pub result: Option<Type>,
    pub body: Option<Arc<OperatorBody>>,
    pub span: Span,
}

impl Domain {
    /// A domain with only the world's types.
    pub fn new(vocabulary: &'static Vocabulary) -> Self {
        let types = vocabulary.types.iter().map(|spec| ObjectType {
            name: spec.name.into(),
            parent: spec.parent,
            objects: Vec::new(),
            sense: false,
            of_world: true,
            of_level: false,
            indexes: OnceLock::new(),
        });
        Self {
            vocabulary,
            types: types.collect(),
            facts: Vec::new(),
            relations: Vec::new(),
            definitions: Vec::new(),
            expansions: BTreeMap::new(),
            operators: Vec::new(),
            actions: Vec::new(),
            compounds: Vec::new(),
            texts: Texts::new(),
            scenario: Arc::default(),
            uses: Uses::default(),
            code: OnceLock::new(),
        }
    }

    #[inline]
    pub fn is_world_type(&self, kind: TypeId) -> bool {
        self[kind].of_world
    }

    /// What it uses, as far as this build can run it. The compiler then drops the rest from the lean engine.
    #[inline(always)]
    pub fn uses(&self) -> Uses {
        if IS_FULL { self.uses } else { Uses { now: self.uses.now, ..Uses::default() } }
    }

    /// Whether it has anything that only the full engine runs.
    pub fn needs_full_engine(&self) -> bool {
        self.uses.admission()
            || self.uses.sense_functions
            || self.uses.scenario
            || !self.scenario.openings.is_empty()
            || self.facts.iter().any(|fact| !fact.params.is_empty())
            || self.compounds.iter().any(|compound| compound.order == Order::Weighted)
    }

    pub fn has_openings(&self) -> bool {
        IS_FULL && !self.scenario.openings.is_empty()
    }

    /// Whether a world's function must be told which things are solid.
    #[inline]
    pub fn depends_on_solids(&self, function: SenseId) -> bool {
        self.uses().scenario
            && !self.scenario.solids.is_empty()
            && self.vocabulary.minds_solids(function)
    }

    /// Whether all agents have one copy of a slot.
    #[inline]
    pub fn is_shared(&self, slot: &Slot) -> bool {
        match slot {
            Slot::Fact(fact) | Slot::Entry(fact, _) => self[*fact].shared,
            Slot::Tuple(relation, _) => self[*relation].shared,
            Slot::Sense(..) => false,
        }
    }

    pub fn is_shared_target(&self, target: &Target) -> bool {
        match target {
            Target::Fact(fact) | Target::Entry(fact, _) => self[*fact].shared,
            Target::Tuple(relation, _) => self[*relation].shared,
            Target::Sense(..) => false,
        }
    }

    /// What the body of a declared operator does.
    pub fn operation_of_body(&self, operator: u32) -> Option<&Operation> {
        self.operators[operator as usize].body.as_ref()?.operation.as_ref()
    }

    /// The name of an object of a declared type.
    pub fn object_name(&self, object: ObjectId) -> Option<&str> {
        let name = self[object.kind].objects.get(object.index as usize);
        name.filter(|_| object.generation == 0).map(String::as_str)
    }

    /// Whether a value of type `given` can be used where `wanted` is expected.
    pub fn fits(&self, given: Type, wanted: Type) -> bool {
        match (given, wanted) {
            (Type::Unknown, _) | (_, Type::Unknown) => true,
            (Type::None, Type::Object(_) | Type::Point) => true,
            (Type::None | Type::Point, Type::Place) => true,
            (Type::Object(kind), Type::Place) => {
                self.is_world_type(kind)
                    || self.vocabulary.roles.is_empty()
                    || !self.scenario.legend.is_empty()
            }
            (Type::Object(kind), Type::Object(wanted)) => {
                std::iter::successors(Some(kind), |kind| self[*kind].parent).any(|k| k == wanted)
            }
            _ => given == wanted,
        }
    }

    pub fn type_name(&self, ty: Type) -> &str {
        match ty {
            Type::Bool => "bool",
            Type::Number => "number",
            Type::Text => "text",
            Type::Point => "point",
            Type::Object(kind) => &self[kind].name,
            Type::Place => "place",
            Type::None => "none",
            Type::Unknown => "?",
        }
    }

    /// The parameters that a call of the task must pass. A state also has the variables of the
    /// states around it.
    pub fn params(&self, task: Task) -> &[Variable] {
        match task {
            Task::Action(id) => &self[id].params,
            Task::Compound(id) => {
                let inherited = self[id].outer.map_or(0, |outer| self[outer].variables.len());
                self[id].variables.get(inherited..self[id].given).unwrap_or_default()
            }
        }
    }

    /// The compounds among these tasks and all that they can call, each listed once.
    pub fn reach(&self, tasks: impl IntoIterator<Item = Task>) -> Vec<CompoundId> {
        let (mut seen, mut found) = (vec![false; self.compounds.len()], Vec::new());
        let mut pending = Vec::from_iter(tasks);
        while let Some(task) = pending.pop() {
            if let Task::Compound(id) = task
                && !std::mem::replace(&mut seen[id.0 as usize], true)
            {
                found.push(id);
                pending.extend(self[id].steps.iter().rev().filter_map(Step::task));
            }
        }
        found
    }

    /// Where a task is defined.
    pub fn definition(&self, task: Task) -> Span {
        match task {
            Task::Action(id) => self[id].span,
            Task::Compound(id) => self[id].span,
        }
    }

    pub fn span_of(&self, step: &Step) -> Span {
        match step {
            Step::Call(call) => call.span,
            Step::Nested(id) => self[*id].span,
            Step::Pause(span) => *span,
        }
    }
}

macro_rules! index_by {
    ($($id:ty => $($list:ident).+: $item:ty),* $(,)?) => {$(
        impl Index<$id> for Domain {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$($list).+[id.0 as usize]
            }
        }
    )*};
}

index_by! {
    TypeId => types: ObjectType,
    FactId => facts: Fact,
    RelationId => relations: Relation,
    DefinitionId => definitions: Definition,
    SenseId => vocabulary.senses: SenseSpec,
    ActionId => actions: Action,
    CompoundId => compounds: Compound,
}
