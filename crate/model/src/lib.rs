//! What a domain is, what a world offers it, and how its expressions are evaluated.

mod apply;
mod brain_kind;
mod budget;
mod builtin;
mod claims;
mod code;
mod compiler;
mod cooldowns;
mod domain;
mod effect;
mod entries;
mod evaluate;
mod expr;
mod features;
pub mod footprint;
mod hash;
mod ids;
mod learner;
mod lull;
mod map_vocabulary;
mod memory;
mod mentions;
mod past;
mod planning_state;
mod prefetch;
mod probe;
mod prospect;
mod query_index;
mod random;
mod reads;
mod registers;
mod relevance;
mod renaming;
pub mod rows;
mod scenario;
mod shared;
mod situation;
mod slot;
mod sort;
mod sparing;
pub mod specs;
pub mod stored;
mod task;
mod tuples;
mod value;
mod vocabulary;
mod world;

pub use brain_kind::BrainKind;
pub use budget::Budget;
pub use builtin::Builtin;
pub use claims::{Bid, Claims};
pub use code::{
    ActionCode, Add, Clause, Code, CompoundCode, Condition, Effects, Op, Opening, Operand, Pc, Put,
    Sieve, Site, Test, Variables, WordTest,
};
pub use cooldowns::Cooldowns;
pub use domain::{DeclaredOperator, Definition, Domain, Fact, ObjectType, Relation, Texts, Uses};
pub use effect::{Change, Effect, Target};
pub use entries::Entries;
pub use expr::{Arithmetic, Comparison, Expr, ExprKind, Variable};
pub use features::{FULL, Full, IS_FULL};
pub use hash::StableHasher;
pub use ids::{ActionId, CompoundId, DefinitionId, FactId, RelationId};
pub use learner::{Fan, Learner, Observation, Observed, Reward, Tuning};
pub use lull::{Coast, Lull};
pub use map_vocabulary::{MAP, MapOperator, MapSense};
pub use memory::{Memory, OwnWrite};
pub use mentions::Mentions;
pub use past::{Past, PastWorld};
pub use planning_state::{FEW_OBJECTS, Mark, PlanningBuffers, PlanningState, Saved, Unknown};
pub use prefetch::prefetch;
pub use prospect::{Amounts, Estimate, Impasse, Lack, Reach, Stubborn};
pub use random::Random;
pub use reads::{Reads, Vigil};
pub use relevance::{Relevance, Relevant};
pub use renaming::Renaming;
pub use scenario::{
    Audience, Law, Layout, LegendEntry, Look, Measure, Occasion, OperatorBody, Placement, Placing,
    Scenario, Solid, Subject,
};
pub use shared::Shared;
pub use situation::Situation;
pub use slot::Slot;
pub use sort::{Gather, sort_by_number};
pub use sparing::{Rare, Sparing, push_rare};
pub use task::{
    Action, Call, Compound, Guard, Kind, Operation, Order, Part, Step, Task, Trigger, Usable,
};
pub use tuples::Tuples;
pub use value::{Args, ObjectId, Point, TextId, Tuple, Type, TypeId, Value, Z};
pub use vocabulary::{
    Anatomy, COMMON_OPERATORS, LevelNames, MetricSpec, Operator, OperatorId, OperatorSpec, RoleId,
    RoleSpec, SenseId, SenseKind, SenseSpec, SettingSpec, TypeSpec, Vocabulary,
};
pub use world::{
    AgentId, Assumption, Body, Happening, LIMIT_OUTCOMES, Level, Obstruction, Senses, Setup,
    Status, TICKS_PER_SECOND, World, ticks_in,
};
