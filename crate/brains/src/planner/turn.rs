use skulk_model::{Call, Domain, IS_FULL, Kind, PlanningState, Rare, Task};

use crate::rest::{Branch, Rests};
use crate::search::Effort;
use crate::trace::AnyObserver;
use crate::{Event, Perception, Scope, Verdict, Workspace};

/// The context of one tick's decision.
pub(super) struct Turn<'a> {
    pub root: &'a Call,
    pub perception: &'a Perception<'a>,
    pub work: &'a mut Workspace,
    pub events: &'a mut Vec<Event>,
    pub observer: AnyObserver<'a>,
    /// Once the workspace has spent more than this, the decision tries no further branch.
    pub cutoff: u64,
    /// The branches that get a whole budget on this tick, because their rests have ended.
    pub woken: Vec<Branch>,
    /// The keys of the `timeout`s that have expired one after another, if one has on this tick. They fail, so
    /// that another method is tried.
    pub expired: Rare<u64>,
    /// The scopes that end with that one, outermost first.
    pub timed_out: Vec<Scope>,
}

impl Turn<'_> {
    #[inline]
    pub fn is_exhausted(&self) -> bool {
        self.work.spent > self.cutoff
    }

    pub fn look_period(&self) -> Option<u32> {
        look_period(self.root, self.perception.now.domain)
    }

    pub fn is_due_to_look(&self, first: u32) -> bool {
        self.look_period()
            .is_none_or(|period| (self.perception.tick - first).is_multiple_of(period))
    }

    /// Runs the search that has been begun. What it read stays in the workspace's buffers.
    pub fn search(&mut self, rests: &mut Rests) -> Verdict {
        let Workspace { search, buffers, spent, limit, .. } = &mut *self.work;
        let mut state = PlanningState::new(self.perception.now, buffers, *limit);
        if IS_FULL && !self.expired.is_empty() {
            self.expired.iter().for_each(|key| state.start_cooling(*key));
            for scope in self.timed_out.iter().rev() {
                state.apply(&state.domain()[scope.compound].finally, &scope.env);
            }
        }
        let (events, limit, cutoff) = (&mut *self.events, *limit, self.cutoff);
        let effort = &mut Effort { rests, events, limit, spent, cutoff, barred: &[] };
        search.run_within(self.root, &mut state, effort, &mut self.observer)
    }
}

/// If the root is a lookahead, the ticks from one of its looks to the next.
pub(super) fn look_period(root: &Call, domain: &Domain) -> Option<u32> {
    let Task::Compound(root) = root.task else { return None };
    match domain[root].kind {
        Kind::Lookahead { every, .. } if IS_FULL => Some(every.max(1)),
        _ => None,
    }
}
