use std::sync::Arc;

use skulk_model::Task;

use crate::{Act, Plan};

/// Something that a brain did.
#[derive(Clone, Debug)]
pub enum Event {
    Plan(Arc<Plan>),
    /// A tree's new plan, if the workspace [skips](crate::Workspace::skips_plans) them.
    SkippedPlan,
    NoPlan,
    /// This branch, goal or action ran out of search steps.
    Unfinished(Task),
    Start(Act),
    Success(Act),
    Failure {
        act: Act,
        /// How many ticks it ran for, including this one.
        ticks: u32,
        /// A clause with no full stop.
        reason: &'static str,
    },
    Abort(Act),
}
