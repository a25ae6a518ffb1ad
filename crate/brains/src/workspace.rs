use std::sync::Arc;

use skulk_model::{Budget, PlanningBuffers};

use crate::{Plan, Search};

/// Working storage that all agents share, one at a time. It is not part of a run's state.
#[derive(Debug, Default)]
pub struct Workspace {
    pub search: Search,
    pub buffers: PlanningBuffers,
    /// Search steps spent so far, by which a caller can pace itself.
    pub spent: u64,
    /// What one branch of a decision may spend before it is `unfinished`.
    pub limit: Budget,
    /// Whether nothing reads the plans in events, so that a tree need not copy its own.
    pub skips_plans: bool,
    /// The plan of a tree's latest event, whose storage the next one reuses.
    pub picture: Option<Arc<Plan>>,
}
