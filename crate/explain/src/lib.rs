//! Why an agent did what it did, from a history, an agent and a tick.
//!
//! A run keeps no trace. Since it repeats exactly, the tick on which the plan was made is run
//! again with an observer. Start at [`Explainer::explain`].

mod brain;
mod definitions;
mod explainer;
mod explanation;
mod hddl;
mod impasse;
mod labels;
mod line;
mod obstructions;
mod once;
mod origins;
mod planner;
mod reactive;
mod reason;
mod subject;
mod text;
mod turns;
mod values;
mod writers;

pub use self::brain::Question;
pub use self::explainer::Explainer;
pub use self::explanation::{Explanation, Finding, Move, MoveKind, Node, Predicted, Status};
pub use self::hddl::explain_hddl;
pub use self::once::{ExplainedPlan, plan};
