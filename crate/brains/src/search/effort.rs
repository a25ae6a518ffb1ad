//! Shares out search steps in a run, so that a branch that runs out does not block the others.
//!
//! No branch's cost is checked until the budget is spent. Then the branch that used most of it is
//! barred, and the search starts again with a fresh budget.

use skulk_model::{Budget, Call, CompoundId, PlanningState, StableHasher, Task};

use super::{Move, Search};
use crate::rest::{Branch, Rests, SMALL_BUDGET};
use crate::trace::AnyObserver;
use crate::{Cause, Cursor, Event, FrameId, Note, Observer, Plan, Verdict};

/// After this many branches inside one branch have been barred, that whole branch is barred.
const MOST_INSIDE: usize = 8;
/// Deeper than this, a branch is treated as one more round of a recursion.
const DEEPEST: u32 = 64;

/// What the searches of one decision may spend, and what they have spent.
pub(crate) struct Effort<'a> {
    pub rests: &'a mut Rests,
    pub events: &'a mut Vec<Event>,
    /// The budget for one branch.
    pub limit: Budget,
    pub spent: &'a mut u64,
    /// Once `spent` is past this, no search gets a fresh budget.
    pub cutoff: u64,
    /// Branches to skip, whether or not they are resting.
    pub barred: &'a [Branch],
}

/// A branch that has run out, in this search or an earlier one.
#[derive(Debug)]
pub(super) struct Suspect {
    branch: Branch,
    is_barred: bool,
    /// Whether the last attempt came to it.
    was_met: bool,
    /// If it ran out of a whole budget in this search: the outermost branch around it.
    ran_out_in: Option<u64>,
}

impl Search {
    /// Runs the search that has been begun. It is unfinished only if it has no plan without the
    /// branches that ran out.
    #[inline]
    pub(crate) fn run_within(
        &mut self,
        root: &Call,
        state: &mut PlanningState,
        effort: &mut Effort,
        observer: &mut AnyObserver,
    ) -> Verdict {
        let (first, random, start) = (self.next, self.random.clone(), state.mark());
        let limit = effort.limit;
        let mut attempt =
            |search: &mut Self, state: &mut PlanningState, budget, spent: &mut u64| {
                state.budget = budget;
                let verdict = search.run(root, state, observer);
                *spent += state.budget.spent_since(&budget);
                verdict
            };
        let is_plain = effort.rests.is_empty() && effort.barred.is_empty();
        if is_plain {
            let verdict = attempt(self, state, limit, effort.spent);
            if verdict != Verdict::Unfinished {
                return verdict;
            }
        }
        let mut again = |search: &mut Self, state: &mut PlanningState, budget, spent: &mut u64| {
            search.restart(first, &random);
            search.suspects.iter_mut().for_each(|suspect| suspect.was_met = false);
            state.undo_to(start);
            attempt(search, state, budget, spent)
        };
        let whole = self.whole(first, root, state);
        self.pass_over(whole, is_plain, state, effort, &mut again)
    }

    /// Searches again and again, barring each branch that runs out. `whole` stands for the search
    /// itself. If `has_run_out`, it has been tried once already.
    #[cold]
    fn pass_over(
        &mut self,
        whole: Branch,
        has_run_out: bool,
        state: &mut PlanningState,
        effort: &mut Effort,
        attempt: &mut dyn FnMut(&mut Self, &mut PlanningState, Budget, &mut u64) -> Verdict,
    ) -> Verdict {
        if effort.barred.contains(&whole) {
            return Verdict::Unfinished;
        }
        effort.rests.branches().for_each(|branch| self.suspect(branch).is_barred = false);
        effort.barred.iter().for_each(|branch| self.suspect(*branch).is_barred = true);

        let mut verdict = Verdict::Unfinished;
        while verdict == Verdict::Unfinished && self.has_unbarred_rest(effort.rests) {
            let small_budget = effort.limit.at_most(SMALL_BUDGET);
            verdict = attempt(self, state, small_budget, effort.spent);
            if verdict == Verdict::Unfinished {
                // If no resting branch used up the small budget, the search itself needs more than
                // that.
                let mut heavy = self.heavy_branches(small_budget, state).into_iter();
                let taker = heavy.find(|branch| effort.rests.is_resting(branch.key));
                for Suspect { branch, is_barred, .. } in &mut self.suspects {
                    *is_barred |= effort.rests.is_resting(branch.key)
                        && taker.is_none_or(|taker| taker == *branch);
                }
            }
        }

        let (mut budget, mut is_spent) = (effort.limit, has_run_out);
        let mut is_to_blame = effort.rests.is_resting(whole.key);
        while verdict == Verdict::Unfinished && !is_to_blame {
            if std::mem::replace(&mut is_spent, true) {
                let heavy = self.heavy_branches(budget, state);
                match heavy.first().zip(heavy.last()) {
                    Some((innermost, outermost)) => self.blame(*innermost, *outermost),
                    None if self.is_shared_out(budget, state) => budget = budget.doubled(),
                    None => is_to_blame = true,
                }
                if is_to_blame || *effort.spent > effort.cutoff {
                    break;
                }
            }
            verdict = attempt(self, state, budget, effort.spent);
        }

        let mut is_partial = false;
        for Suspect { branch, is_barred, was_met, ran_out_in } in self.suspects.drain(..) {
            if ran_out_in.is_some() || was_met && is_barred {
                effort.rests.ran_out(branch, effort.events);
                is_partial = true;
            } else if was_met && verdict != Verdict::Unfinished {
                effort.rests.finished(branch.key);
            }
        }
        match verdict {
            Verdict::Unfinished if is_to_blame => effort.rests.ran_out(whole, effort.events),
            Verdict::NoPlan if is_partial => return Verdict::Unfinished,
            Verdict::Unfinished => {}
            _ => effort.rests.finished(whole.key),
        }
        verdict
    }

    fn has_unbarred_rest(&self, rests: &Rests) -> bool {
        self.suspects.iter().any(|it| !it.is_barred && rests.is_resting(it.branch.key))
    }

    fn suspect(&mut self, branch: Branch) -> &mut Suspect {
        let known = self.suspects.iter().position(|suspect| suspect.branch == branch);
        let place = known.unwrap_or(self.suspects.len());
        let fresh = Suspect { branch, is_barred: false, was_met: false, ran_out_in: None };
        self.suspects.extend(known.is_none().then_some(fresh));
        &mut self.suspects[place]
    }

    /// Bars the innermost branch that ran out, or the outermost if too many inside it have.
    fn blame(&mut self, innermost: Branch, outermost: Branch) {
        let is_inside = |suspect: &Suspect| suspect.ran_out_in == Some(outermost.key);
        let mut culprit = innermost;
        if self.suspects.iter().filter(|it| is_inside(it)).count() == MOST_INSIDE {
            self.suspects.retain(|it| !is_inside(it));
            culprit = outermost;
        }
        let suspect = self.suspect(culprit);
        (suspect.is_barred, suspect.ran_out_in) = (true, Some(outermost.key));
    }

    /// The search's own selectors around the place where it stopped, innermost first.
    fn selectors_around<'a>(&'a self, state: &'a PlanningState) -> impl Iterator<Item = FrameId> {
        let around = self.plan.around(Cursor { frame: self.here, position: 0 });
        around.filter(|id| {
            let frame = &self.plan[*id];
            id.0 >= self.inherited.frames
                && self.is_shallow(*id)
                && state.domain()[frame.compound].kind.picks_one()
        })
    }

    /// The children of those selectors that used over half of a spent budget.
    fn heavy_branches(&self, budget: Budget, state: &PlanningState) -> Vec<Branch> {
        let is_heavy = |id: &FrameId| is_most(self.plan[*id].taken_at, budget, state.budget);
        let branch = |id: FrameId| {
            let (compound, child) = (self.plan[id].compound, self.plan[id].taken);
            let task = state.domain()[compound].steps.get(child as usize)?.task()?;
            Some(Branch { key: key_of(&self.plan, id, child), task })
        };
        self.selectors_around(state).filter(is_heavy).filter_map(branch).collect()
    }

    /// Whether the budget went to several children of the outermost selector, so that the last
    /// has not had its share.
    fn is_shared_out(&self, budget: Budget, state: &PlanningState) -> bool {
        let outermost = self.selectors_around(state).last();
        outermost.is_some_and(|id| is_most(self.plan[id].opened_at, budget, state.budget))
    }

    fn is_shallow(&self, id: FrameId) -> bool {
        self.plan[id].depth < self.inherited.frames + DEEPEST
    }

    /// The branch that stands for a whole search, given its first move.
    fn whole(&self, first: Move, root: &Call, state: &PlanningState) -> Branch {
        let at = match first {
            Move::Plan(at) | Move::Leave(at) | Move::Outrank { at, .. } => at,
            Move::Open(entry) => entry.at,
            Move::Backtrack | Move::Done(_) => Cursor::ROOT,
        };
        let Some(frame) = at.frame else { return Branch::root(root) };
        let written = self.plan.written(at, state.domain()).and_then(|step| step.task());
        let task = written.unwrap_or(Task::Compound(self.plan[frame].compound));
        Branch { key: key_of(&self.plan, frame, self.plan.index_of(at)), task }
    }

    /// Whether a selector's child is to be skipped. Only asked while there are suspects.
    #[cold]
    pub(super) fn is_barred(
        &mut self,
        at: Cursor,
        state: &mut PlanningState,
        observer: &mut AnyObserver,
    ) -> bool {
        let task = self.plan.written(at, state.domain()).and_then(|step| step.task());
        let is_suspect = |task: &Task| self.suspects.iter().any(|it| it.branch.task == *task);
        let (Some(task), Some(selector)) = (task.filter(is_suspect), at.frame) else {
            return false;
        };
        if !self.is_shallow(selector) {
            return false;
        }
        state.budget.work(self.plan[selector].depth as usize);
        let branch = Branch { key: key_of(&self.plan, selector, self.plan.index_of(at)), task };
        let Some(suspect) = self.suspects.iter_mut().find(|it| it.branch == branch) else {
            return false;
        };
        suspect.was_met = true;
        if !suspect.is_barred {
            return false;
        }
        self.all_goals_met = Some(false);
        observer.note(
            Note::Rejected { at, task, env: &[], cause: Cause::RanOut },
            &self.plan,
            state,
        );
        true
    }
}

/// Whether over half of the spending from `whole` to `left` came after the gauge showed `reading`.
fn is_most(reading: u32, whole: Budget, left: Budget) -> bool {
    reading.wrapping_sub(left.gauge()) > whole.gauge().wrapping_sub(left.gauge()) / 2
}

/// Identifies a child by its path from the root. The rounds of a recursion are left out of the
/// path, so a branch has the same key in each round.
fn key_of(plan: &Plan, parent: FrameId, child: u32) -> u64 {
    let mut path: Vec<(CompoundId, u32)> = vec![(plan[parent].compound, child)];
    for inner in plan.around(Cursor::new(parent, 0)) {
        let at = plan[inner].at;
        let Some(outer) = at.frame.map(|outer| plan[outer].compound) else { break };
        match path.iter().position(|(compound, _)| *compound == outer) {
            Some(same) => path.truncate(same + 1),
            None => path.push((outer, plan.index_of(at))),
        }
    }
    StableHasher::of(&path)
}
