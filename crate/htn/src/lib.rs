#![doc = include_str!("../README.md")]
#![deny(missing_docs)]

mod agent;
mod brains;
mod budget;
mod deciding;
mod declarations;
mod domain;
mod entity;
mod envelope;
mod error;
mod events;
mod facts;
mod forgetting;
mod function;
mod host;
mod inspection;
mod key;
mod kind;
mod map;
mod operators;
mod recorder;
mod recording;
mod reload;
#[doc(hidden)]
pub mod replay;
mod runtime;
mod saving;
mod sensing;
mod shared;
mod sleeper;
mod store;
mod sweep;
mod ticking;
mod translate;
mod value;

pub use brains::Brains;
pub use budget::Budget;
pub use declarations::{Declaration, DeclarationKind, Parameter};
pub use domain::Domain;
pub use error::{Error, ErrorKind, Problem};
pub use events::{Event, EventKind, Plan, Step};
pub use key::{AsKey, Key};
pub use operators::{Call, Operators, Question, Status};
pub use recorder::RecordingLimits;
pub use ticking::Report;
pub use value::Value;

/// The tick rate of every brain. `wait`, `cooldown`, `timeout` and `every` count these ticks.
pub const TICKS_PER_SECOND: u32 = 30;
const _: () = assert!(TICKS_PER_SECOND == skulk_model::TICKS_PER_SECOND);

type Map<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;
