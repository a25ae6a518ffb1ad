//! A *lull* is a stretch of ticks on which a brain has nothing to decide, and at most one step to keep
//! running. Its owner then leaves the brain alone, and looks only at a [`Lull`], which is small.

use crate::{AgentId, Code, Senses, Status, Value, Vigil};

/// The owner must wake the brain when a fact or a claim changes, when this does not
/// [last](Lull::lasts), when its step does not [coast](Lull::coast) on, and before any other change to the brain.
#[derive(Clone, Copy, Debug)]
pub struct Lull {
    vigil: Vigil,
    /// The first tick on which a timer runs out.
    until: u32,
    /// The tick of the latest decision, and for how many ticks the step has coasted.
    pub tick: u32,
    pub coasted: u32,
    coast: Coast,
}

/// How a step runs while its brain sleeps.
#[derive(Clone, Copy, Debug)]
pub enum Coast {
    Idle,
    /// The ticks that it had to go as the lull began.
    Counting(u32),
    InWorld,
    InGame(u32),
}

impl Lull {
    pub fn new(vigil: Vigil, coast: Coast, tick: u32, until: u32) -> Self {
        Self { vigil, until, tick, coasted: 0, coast }
    }

    /// Whether [`Lull::lasts`] asks the world for more than its revision.
    pub fn asks_the_world(&self) -> bool {
        self.vigil.asks_the_world()
    }

    /// Stands for a decision: whether that would change nothing.
    #[inline(always)]
    pub fn lasts(
        &mut self,
        tick: u32,
        code: &Code,
        world: &(impl Senses + ?Sized),
        agent: AgentId,
    ) -> bool {
        self.tick = tick;
        tick < self.until && self.vigil.holds(code, world, agent)
    }

    /// Stands for a turn to act. `run` runs the world's operator, or the declared one that has this ticket.
    /// Unless the step is still running, the brain must be woken with this status, and then act.
    #[inline(always)]
    pub fn coast(&mut self, run: impl FnOnce(Option<u32>) -> Status) -> Status {
        let status = match self.coast {
            Coast::Idle => return Status::Running,
            Coast::Counting(left) if left - self.coasted > 1 => Status::Running,
            Coast::Counting(_) => Status::Success(Value::None),
            Coast::InWorld => run(None),
            Coast::InGame(ticket) => run(Some(ticket)),
        };
        self.coasted += u32::from(matches!(status, Status::Running));
        status
    }
}
