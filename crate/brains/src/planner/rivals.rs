//! Whether news interrupts the plan: the children that have priority over the running one, and
//! whether each has a plan.

use serde::{Deserialize, Serialize};
use skulk_model::{Domain, Rare, Reads, Vigil, footprint};

use super::contest::{Contest, Rival, When};
use crate::activity::Prediction;
use crate::{Cursor, FrameId, Plan};

/// The rivals of the current step. Their answers are cached, so a quiet tick makes no search.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "StoredRivals")]
pub(super) struct Rivals {
    /// The frames around the step, outermost first.
    chain: Vec<FrameId>,
    /// Outermost first, and then in written order. Each has the rank of its plan, if it gave one.
    list: Vec<(Rival, Option<f64>)>,
    /// What each one's answer read. Those past the end of the list are only storage.
    reads: Vec<Reads>,
    /// The total size of `reads`' lists, in bytes.
    #[serde(skip)]
    read_bytes: usize,
}

#[derive(Deserialize)]
struct StoredRivals(Vec<FrameId>, Vec<(Rival, Option<f64>)>, Vec<Reads>);

impl From<StoredRivals> for Rivals {
    fn from(StoredRivals(chain, list, reads): StoredRivals) -> Self {
        Self { chain, list, read_bytes: reads.iter().map(Reads::bytes).sum(), reads }
    }
}

/// A rival whose news waits for the end of an `uninterruptible`: its selector's depth, and its index.
pub(super) type Deferred = (u32, u32);

impl Rivals {
    pub fn bytes(&self) -> usize {
        self.read_bytes + self.reads.len() * footprint::RECORD
    }

    /// Whether those of a saved game belong to this plan.
    pub fn fit(&self, plan: &Plan, domain: &Domain) -> bool {
        let is_in_plan = |frame: &FrameId| (frame.0 as usize) < plan.frames().len();
        let innermost = Cursor { frame: self.chain.last().copied(), position: 0 };
        let rivals = self.chain.iter().flat_map(|selector| Rival::all_of(*selector, plan, domain));
        self.chain.iter().all(is_in_plan)
            && plan.around(innermost).eq(self.chain.iter().rev().copied())
            && rivals.eq(self.list.iter().map(|it| it.0))
            && self.list.len() <= self.reads.len()
    }

    pub fn add_to(&self, vigil: Vigil) -> Option<Vigil> {
        self.reads[..self.list.len()].iter().try_fold(vigil, Vigil::and)
    }

    pub fn clear(&mut self) {
        if self.bytes() > footprint::SPARE {
            *self = Self::default();
        }
        self.chain.clear();
        self.list.clear();
    }

    /// Moves to a step of the same plan, keeping the rivals of the frames that are still open.
    pub fn follow(&mut self, plan: &Plan, step: Cursor, domain: &Domain) {
        let is_new = |frame: &FrameId| self.chain.get(plan[*frame].depth as usize) != Some(frame);
        let entered = plan.around(step).take_while(is_new).count();
        let kept = step.frame.map_or(0, |frame| plan[frame].depth + 1) - entered as u32;
        if entered == 0 && self.chain.len() == kept as usize {
            return;
        }
        self.chain.truncate(kept as usize);
        self.list.truncate(self.list.partition_point(|it| plan[it.0.selector].depth < kept));
        self.chain.extend(plan.around(step).take(entered));
        self.chain[kept as usize..].reverse();
        let answered = self.list.len();
        for &selector in &self.chain[kept as usize..] {
            self.list.extend(Rival::all_of(selector, plan, domain).map(|rival| (rival, None)));
        }
        self.reads.resize_with(self.reads.len().max(self.list.len()), Reads::default);
        self.reads[answered..self.list.len()].iter_mut().for_each(Reads::forget);
    }

    /// Enters in the contest the first rival that news has given a plan. While `is_shielded`, such rivals are
    /// only added to `deferred`.
    pub fn challenge(
        &mut self,
        contest: &mut Contest,
        expected: [&[Prediction]; 2],
        deferred: &mut Rare<Deferred>,
        is_shielded: bool,
    ) {
        let (perception, Some(&innermost)) = (contest.turn.perception, self.chain.last()) else {
            return;
        };
        for ((rival, rank), reads) in self.list.iter_mut().zip(&mut self.reads) {
            let is_stale = !reads.hold(&perception.now);
            let place = (contest.plan[rival.selector].depth, rival.child);
            let is_due = deferred.contains(&place);
            if !is_stale && (rank.is_none() || !(is_due || perception.may_undo_own_effect())) {
                continue;
            } else if contest.is_over_before(*rival) {
                break;
            }
            contest.inherit(innermost);
            if is_stale {
                *rank = contest.ask(*rival, When::Now);
                self.read_bytes -= reads.bytes();
                contest.record(reads);
                self.read_bytes += reads.bytes();
            }
            if let Some(rank) = *rank
                && (is_due
                    || contest.has_unasked_rivals()
                    || contest.ask(*rival, When::WithoutNews(expected)).is_none())
            {
                match is_shielded {
                    true => deferred.extend((!is_due).then_some(place)),
                    false => contest.enter(*rival, rank),
                }
            }
        }
    }
}
