//! Exponential backoff for branches that run out of search steps. Such a branch *rests*: for some
//! ticks it gets only a small budget, so that it does not slow down the others.

use serde::{Deserialize, Serialize};
use skulk_model::{Budget, Call, Rare, StableHasher, Task};

use crate::Event;

/// The steps that a branch gets while it rests: enough to find an answer that has become cheap.
pub const SMALL_BUDGET: u64 = 2_000;
/// How many whole budgets one decision may spend on all its branches: normally, and while it rests
/// after reaching that limit.
const MOST_BUDGETS: [u64; 2] = [32, 2];
/// The length of a first rest, in ticks. It doubles each time that the branch runs out again.
const FIRST_REST: u32 = 30;

/// Something that can run out of steps on its own: a selector's child, a goal, an action, a root.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Branch {
    /// Unique among the branches of its brain.
    pub key: u64,
    /// What it is reported as.
    pub task: Task,
}

/// The rests of one brain. Nearly every brain has none.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Rests {
    list: Rare<Rest>,
    /// The tick of the brain's latest decision.
    tick: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Rest {
    branch: Branch,
    until: u32,
    length: u32,
    /// Whether its latest answer is that it ran out.
    is_skipped: bool,
    /// Whether it ran out with only a small budget, so that it gets a whole one when the rest ends.
    is_owed: bool,
}

impl Branch {
    const DECISION: u64 = 1;

    pub fn root(root: &Call) -> Self {
        Self { key: 0, task: root.task }
    }

    /// All the branches of one decision together.
    pub fn decision(root: &Call) -> Self {
        Self { key: Self::DECISION, task: root.task }
    }

    /// A task, wherever it is called from.
    pub fn anywhere(task: Task) -> Self {
        Self { key: StableHasher::of(&task), task }
    }
}

impl Rests {
    /// Begins a decision. Returns the branches to try again: those whose rests have ended, and that
    /// have had only a small budget since their latest news.
    #[inline]
    pub fn wake(&mut self, tick: u32) -> Vec<Branch> {
        self.tick = tick;
        let mut woken = Vec::new();
        for rest in self.list.iter_mut().filter(|rest| rest.is_owed && rest.until <= tick) {
            rest.is_owed = false;
            woken.push(rest.branch);
        }
        woken
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    #[inline]
    pub fn is_resting(&self, key: u64) -> bool {
        self.list.iter().any(|rest| rest.branch.key == key && self.tick < rest.until)
    }

    /// What a branch may spend now, if a whole budget is `limit`.
    #[inline]
    pub fn allowance(&self, key: u64, limit: Budget) -> Budget {
        if self.is_resting(key) { limit.at_most(SMALL_BUDGET) } else { limit }
    }

    /// The steps past which a decision asks no further branch, and runs out as
    /// [`Branch::decision`].
    #[inline]
    pub fn decision_steps(&self, limit: Budget) -> u64 {
        limit
            .steps_left()
            .saturating_mul(MOST_BUDGETS[usize::from(self.is_resting(Branch::DECISION))])
    }

    /// A branch has used up its allowance. It is reported unless it has been already.
    #[cold]
    pub fn ran_out(&mut self, branch: Branch, events: &mut Vec<Event>) {
        let tick = self.tick;
        let Some(rest) = self.list.iter_mut().find(|rest| rest.branch == branch) else {
            let (until, length) = (tick.saturating_add(FIRST_REST), FIRST_REST);
            let is_owed = branch.key == Branch::DECISION;
            self.list.push(Rest { branch, until, length, is_skipped: true, is_owed });
            return events.push(Event::Unfinished(branch.task));
        };
        let was_resting = tick < rest.until;
        (rest.is_skipped, rest.is_owed) = (true, was_resting || branch.key == Branch::DECISION);
        if !was_resting {
            rest.length = rest.length.saturating_mul(2);
            rest.until = tick.saturating_add(rest.length);
        }
    }

    /// Records that a branch finished within its budget. Its rest still continues, or else a value
    /// that changes on every tick would earn it a whole budget every other tick.
    #[inline]
    pub fn finished(&mut self, key: u64) {
        let Some(place) = self.list.iter().position(|rest| rest.branch.key == key) else { return };
        (self.list[place].is_skipped, self.list[place].is_owed) = (false, false);
        if self.tick >= self.list[place].until {
            self.list.remove(place);
        }
    }

    /// The brain starts over from its root, and may not come to the same branches.
    #[inline]
    pub fn pass_over_none(&mut self) {
        self.list.iter_mut().for_each(|rest| rest.is_skipped = false);
    }

    /// All that have run out, and have not had an answer since their rest ended.
    pub fn branches(&self) -> impl Iterator<Item = Branch> {
        self.list.iter().map(|rest| rest.branch)
    }

    /// Those whose latest answer is that they ran out.
    pub fn skipped(&self) -> impl Iterator<Item = Task> {
        self.list.iter().filter(|rest| rest.is_skipped).map(|rest| rest.branch.task)
    }
}
