//! A domain and a problem as they are written, with every name resolved.

use std::ops::Range;
use std::sync::Arc;

use skulk_diagnostic::Span;
use smallvec::SmallVec;

use crate::names::Names;
use crate::{Cost, Map};

/// One type, or the several of an `either`.
pub(crate) type Kind = SmallVec<[u32; 2]>;

/// A predicate and its arguments.
pub(crate) type Fact = (u32, SmallVec<[u32; 4]>);

/// The type that every object has.
pub(crate) const OBJECT: u32 = 0;

#[derive(Debug, Default)]
pub struct Domain {
    pub(crate) name: String,
    pub(crate) types: Names<Type>,
    pub(crate) constants: Names<Kind>,
    pub(crate) predicates: Names<Vec<Variable>>,
    /// For each, the predicate that is true wherever it has a value.
    pub(crate) functions: Names<u32>,
    /// Whether it names `total-cost`.
    pub(crate) has_costs: bool,
    /// Compound tasks and actions (primitive tasks), which share one namespace.
    pub(crate) tasks: Names<Task>,
    pub(crate) methods: Vec<Method>,
}

#[derive(Debug)]
pub struct Problem {
    pub(crate) domain: Arc<Domain>,
    /// The domain's constants come first.
    pub(crate) objects: Names<Kind>,
    pub(crate) facts: Vec<Fact>,
    /// The functions' values.
    pub(crate) amounts: Map<Fact, Cost>,
    pub(crate) start_cost: Cost,
    /// Whether plans are compared by cost, and not by length.
    pub(crate) has_metric: bool,
    /// The initial network.
    pub(crate) root: Schema,
    /// Its condition is the goal.
    pub(crate) goal: Schema,
}

#[derive(Debug, Default)]
pub(crate) struct Type {
    pub parents: Vec<u32>,
    /// A bit for itself and for each type above it.
    pub above: Vec<u64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub name: String,
    pub kind: Kind,
}

#[derive(Debug)]
pub(crate) struct Task {
    /// For a compound task, this has only parameters.
    pub schema: Schema,
    pub is_action: bool,
    pub methods: Names<u32>,
}

/// One way to decompose a compound task: a precondition and a list of subtasks.
#[derive(Debug)]
pub(crate) struct Method {
    pub name: String,
    pub head: Call,
    pub schema: Schema,
}

/// What an action, a method and the initial network have in common.
#[derive(Debug, Default)]
pub(crate) struct Schema {
    /// The parameters, and then the variables of every quantifier inside.
    pub variables: Vec<Variable>,
    pub parameters: usize,
    /// All must hold: the precondition, and any constraints.
    pub conditions: Vec<Condition>,
    pub effects: Vec<Effect>,
    /// In an order that the constraints allow, as near to the written one as can be.
    pub subtasks: Vec<Call>,
    /// There is none if that is the only order.
    pub order: Option<PartialOrder>,
    /// Under a partial order, each subtask's label.
    pub labels: Vec<Option<Box<str>>>,
    pub span: Span,
}

/// For each subtask, the positions of those that it is said to come after, in rising order.
pub(crate) type PartialOrder = Vec<SmallVec<[u32; 2]>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Term {
    Variable(u32),
    Object(u32),
}

pub(crate) type Terms = SmallVec<[Term; 3]>;

#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub task: u32,
    pub args: Terms,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Atom {
    pub predicate: u32,
    pub args: Terms,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Condition {
    Atom(Atom),
    Equal(Term, Term),
    /// `sortof`.
    Is(Term, Kind),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Exists(Range<u32>, Box<Condition>),
    Forall(Range<u32>, Box<Condition>),
}

#[derive(Clone, Debug)]
pub(crate) enum Effect {
    Set(Atom, bool),
    When(Condition, Vec<Effect>),
    Forall(Range<u32>, Vec<Effect>),
    /// Increases `total-cost`.
    Cost(Amount),
}

#[derive(Clone, Debug)]
pub(crate) enum Amount {
    Fixed(Cost),
    /// A function's value.
    Of(Atom),
}

/// Visits each fact that may be set, with its truth.
pub(crate) fn each_change<'a>(effects: &'a [Effect], visit: &mut impl FnMut(&'a Atom, bool)) {
    for effect in effects {
        match effect {
            Effect::Set(atom, truth) => visit(atom, *truth),
            Effect::When(_, inner) | Effect::Forall(_, inner) => each_change(inner, visit),
            Effect::Cost(_) => {}
        }
    }
}

impl Schema {
    pub fn parameters(&self) -> &[Variable] {
        &self.variables[..self.parameters]
    }

    /// The subtasks that this one is said to come after.
    pub fn before(&self, position: usize) -> impl Iterator<Item = usize> {
        let listed = self.order.iter().flat_map(move |order| &order[position]);
        listed
            .map(|it| *it as usize)
            .chain(position.checked_sub(1).filter(|_| self.order.is_none()))
    }
}

impl Condition {
    pub fn each_term(&self, visit: &mut impl FnMut(Term)) {
        match self {
            Self::Atom(atom) => atom.args.iter().copied().for_each(visit),
            Self::Equal(a, b) => [*a, *b].into_iter().for_each(visit),
            Self::Is(term, _) => visit(*term),
            Self::Not(inner) | Self::Exists(_, inner) | Self::Forall(_, inner) => {
                inner.each_term(visit)
            }
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().for_each(|part| part.each_term(visit))
            }
        }
    }
}

impl Domain {
    /// Whether an object that was declared as `declared` is a `wanted`.
    pub(crate) fn fits(&self, declared: &[u32], wanted: &[u32]) -> bool {
        let is_above =
            |high: u32, low: u32| self.types[low].above[high as usize / 64] >> (high % 64) & 1 == 1;
        declared.iter().any(|low| wanted.iter().any(|high| is_above(*high, *low)))
    }

    pub(crate) fn kind_text(&self, kind: &[u32]) -> String {
        let names: Vec<&str> = kind.iter().map(|id| self.types.name(*id)).collect();
        match names[..] {
            [name] => name.into(),
            _ => format!("(either {})", names.join(" ")),
        }
    }
}

impl Problem {
    /// Whether plans are compared by cost, and not by length.
    pub fn has_metric(&self) -> bool {
        self.has_metric
    }

    /// `values` are those of the action's variables.
    pub(crate) fn amount(&self, amount: &Amount, values: &[u32]) -> Cost {
        let object = |term: &Term| match *term {
            Term::Object(object) => object,
            Term::Variable(variable) => values[variable as usize],
        };
        match amount {
            Amount::Fixed(cost) => *cost,
            Amount::Of(Atom { predicate, args }) => {
                let fact: Fact = (*predicate, args.iter().map(object).collect());
                self.amounts.get(&fact).copied().unwrap_or_default()
            }
        }
    }

    /// The final `total-cost` of a plan whose actions cost this much, if the domain has costs.
    pub(crate) fn total_cost(&self, actions: Cost) -> Option<Cost> {
        self.domain.has_costs.then(|| self.start_cost + actions)
    }

    pub(crate) fn is_a(&self, object: u32, kind: &[u32]) -> bool {
        self.domain.fits(&self.objects[object], kind)
    }

    pub(crate) fn members(&self, kind: &[u32]) -> Vec<u32> {
        (0..self.objects.len() as u32).filter(|object| self.is_a(*object, kind)).collect()
    }
}
