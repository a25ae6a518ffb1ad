use std::sync::Arc;

use crate::{Act, Plan};

/// Something that a brain did.
#[derive(Clone, Debug)]
pub enum Event {
    Plan(Arc<Plan>),
    NoPlan,
    Unfinished,
    Start(Act),
    Success(Act),
    /// With the ticks that it ran for, this one included.
    Failure(Act, u32),
    Abort(Act),
}
