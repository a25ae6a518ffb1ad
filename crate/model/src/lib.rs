//! What a domain is, and what a world offers it.

mod hash;
mod random;
mod value;
mod vocabulary;
mod world;

pub use hash::StableHasher;
pub use random::Random;
pub use value::{ObjectId, Point, TextId, Tuple, Type, TypeId, Value};
pub use vocabulary::{
    MetricSpec, OperatorId, OperatorSpec, RoleId, RoleSpec, SenseId, SenseKind, SenseSpec,
    SettingSpec, TypeSpec, Vocabulary,
};
pub use world::{
    AgentId, Assumption, Body, Happening, Level, Senses, Setup, Status, TICKS_PER_SECOND, World,
};
