use std::sync::Arc;

use skulk_model::Task;

use crate::{Act, Plan};

/// Something that a brain did.
#[derive(Clone, Debug)]
pub enum Event {
    Plan(Arc<Plan>),
    NoPlan,
    /// This branch, goal or action ran out of search steps.
    Unfinished(Task),
    Start(Act),
    Success(Act),
    Failure {
        act: Act,
        /// How many it ran for, this one included.
        ticks: u32,
        /// A clause with no full stop.
        reason: &'static str,
    },
    Abort(Act),
}
