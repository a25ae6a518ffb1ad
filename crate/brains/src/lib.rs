//! Brains: what turns a domain and an agent's situation into running operators.
//!
//! Start at [`Brain`]. A [`Planner`] runs the plans that a [`Search`] finds, and [`Reactive`] runs
//! behaviour trees and state machines. Both run each action as an [`Activity`].
//!
//! Two words are used throughout. *News* is a change that the agent neither caused nor predicted,
//! and only news can interrupt a plan. A branch *rests* after it has run out of search steps: for a
//! while, it gets only a small budget.

mod act;
mod activity;
mod brain;
mod context;
mod crew;
mod event;
mod guard;
mod perception;
mod plan;
mod planner;
mod reactive;
mod rest;
mod scopes;
mod search;
mod trace;
mod unfinished;
mod validation;
mod verdict;
mod workspace;

pub use act::Act;
pub use activity::Activity;
pub use brain::{Brain, plan_once};
pub use context::ActContext;
pub use crew::{Crew, Decisions};
pub use event::Event;
pub use perception::Perception;
pub use plan::{Cursor, Frame, FrameId, Plan, PlannedStep};
pub use planner::Planner;
pub use reactive::{OpenNode, Reactive, Survey};
pub use scopes::{Refusal, Scope};
pub use search::Search;
pub use trace::{Cause, Note, Observer, Start, Unobserved};
pub use unfinished::{branch_label, branch_name, unfinished_advice, why_unfinished};
pub use verdict::Verdict;
pub use workspace::Workspace;
