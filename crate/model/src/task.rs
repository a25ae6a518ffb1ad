use skulk_diagnostic::Span;

use crate::{Expr, FactId, OperatorId, RelationId, SenseId, Variable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActionId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CompoundId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Task {
    Action(ActionId),
    Compound(CompoundId),
}

#[derive(Clone, Debug, Default)]
pub struct Action {
    pub name: String,
    pub params: Vec<Variable>,
    pub when: Option<Expr>,
    /// Its `while`.
    pub holds: Option<Expr>,
    pub operation: Option<Operation>,
    /// `set` and `predict`, in written order.
    pub effects: Vec<Effect>,
    pub failed: Vec<Effect>,
    pub cost: Option<Expr>,
    pub span: Span,
}

/// A `do` clause.
#[derive(Clone, Debug)]
pub struct Operation {
    pub operator: Operator,
    pub args: Vec<Expr>,
    /// Where its result is stored.
    pub result: Option<FactId>,
    /// A hash of the clause's tokens, which tells whether an edit touched it.
    pub wording: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Wait,
    Fail,
    /// An index into the domain's operators.
    Declared(u32),
    World(OperatorId),
}

#[derive(Clone, Debug)]
pub struct Effect {
    pub target: Target,
    pub change: Change,
    pub value: Expr,
    /// For planning alone.
    pub predicted: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Target {
    Fact(FactId),
    Tuple(RelationId, Box<[Expr]>),
    Sense(SenseId, Box<[Expr]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Assign,
    Add,
    Subtract,
}

#[derive(Clone, Debug, Default)]
pub struct Compound {
    /// A top-level compound's name, or a nested one's label.
    pub name: Option<String>,
    pub kind: Kind,
    pub order: Order,
    /// All that its expressions can name: parameters and outer variables, then its own `for`.
    pub variables: Vec<Variable>,
    /// How many of the variables it is given.
    pub given: usize,
    pub guard: Guard,
    pub steps: Vec<Step>,
    /// Whether it may be called from inside itself. Only then need a search look for a cycle.
    pub may_recur: bool,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    #[default]
    Sequence,
    Selector,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Order {
    #[default]
    Written,
    Random,
    Utility,
}

#[derive(Clone, Debug, Default)]
pub struct Guard {
    pub when: Option<Expr>,
    /// Its `while`.
    pub holds: Option<Expr>,
    pub by: Option<Expr>,
    pub score: Option<Expr>,
}

#[derive(Clone, Debug)]
pub enum Step {
    Call(Call),
    Nested(CompoundId),
    Pause(Span),
}

#[derive(Clone, Debug)]
pub struct Call {
    pub task: Task,
    pub args: Vec<Expr>,
    pub span: Span,
}

impl Operator {
    pub fn is_of_world(self) -> bool {
        matches!(self, Operator::World(_))
    }
}

impl Compound {
    /// The variables of its `for`.
    pub fn bound(&self) -> &[Variable] {
        &self.variables[self.given..]
    }
}

impl Step {
    pub fn task(&self) -> Option<Task> {
        match self {
            Step::Call(call) => Some(call.task),
            Step::Nested(id) => Some(Task::Compound(*id)),
            Step::Pause(_) => None,
        }
    }

    pub fn compound(&self) -> Option<CompoundId> {
        match self.task() {
            Some(Task::Compound(id)) => Some(id),
            _ => None,
        }
    }
}
