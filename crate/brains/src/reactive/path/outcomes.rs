//! What a tree remembers of a branch that has run and failed: the steps that it failed on.

use serde::{Deserialize, Serialize};
use skulk_model::{Args, CompoundId, Domain, Kind, Rare, footprint, push_rare};

use super::{ActivePath, Ending, Node, Tip};
use crate::reactive::Turn;
use crate::{Cursor, FrameId};

/// How a step ended, for a step that contributed to its node's result.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Outcome {
    /// Its written index.
    pub index: u32,
    pub has_failed: bool,
    /// Whether it could run, at the last check.
    pub is_ready: bool,
    /// One for each binding that has run, or is ready. A step with no `for` has one, empty binding.
    pub attempts: Rare<Attempt>,
    /// For a selector's child: the steps that have already caused a retry without news.
    pub retried: Rare<WrittenStep>,
}

/// A compound, and the index of one of its steps.
pub(super) type WrittenStep = (CompoundId, u32);

/// What is remembered of one binding of a step.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Attempt {
    pub binding: Args,
    pub opened: u32,
    pub is_ready: bool,
    /// If its `while` ended it, whether that held when it was last asked.
    pub holds: Option<bool>,
    #[serde(deserialize_with = "skulk_model::stored::nested")]
    pub inside: Rare<Outcome>,
}

impl Outcome {
    /// The outcome of a step that ended at once, or of which only the result is known.
    pub fn plain(index: u32, success: bool) -> Self {
        let (attempts, retried) = Default::default();
        Self { index, has_failed: !success, is_ready: success, attempts, retried }
    }

    pub fn bytes(&self) -> usize {
        let attempt = |attempt: &Attempt| {
            footprint::RECORD + attempt.inside.iter().map(Self::bytes).sum::<usize>()
        };
        footprint::FRAME + self.attempts.iter().map(attempt).sum::<usize>()
    }

    /// Resets it when its child is about to be entered, so that being ready is not a change.
    pub fn clear(&mut self) {
        self.is_ready = true;
        self.attempts.clear();
    }
}

impl Node {
    pub(super) fn outcome(&mut self, index: u32) -> &mut Outcome {
        let place =
            self.outcomes.iter().position(|outcome| outcome.index == index).unwrap_or_else(|| {
                push_rare(&mut self.outcomes, Outcome::plain(index, false));
                self.outcomes.len() - 1
            });
        &mut self.outcomes[place]
    }

    /// Removes and returns the outcome of a step that ended with this result.
    fn take_outcome(&mut self, index: u32, success: bool) -> Outcome {
        let known =
            self.outcomes.iter().position(|it| it.index == index && it.has_failed != success);
        known.map_or_else(
            || Outcome::plain(index, success),
            |place| self.outcomes.swap_remove(place),
        )
    }
}

impl ActivePath {
    /// Whether this result of a step could later make a selector's child fail.
    #[inline]
    pub(super) fn may_cause_failure(&self, at: Cursor, success: bool, turn: &mut Turn) -> bool {
        let (may_cause_it, work) = self.reaches_selector(at, !success, turn.domain);
        turn.planning.budget.work(work);
        may_cause_it
    }

    /// The same, with how many nodes it has looked at.
    #[inline]
    pub(super) fn reaches_selector(
        &self,
        mut at: Cursor,
        mut may_fail: bool,
        domain: &Domain,
    ) -> (bool, usize) {
        let mut nodes = 0;
        while let Some(parent) = at.frame {
            nodes += 1;
            let compound = &domain[self.stack[parent].compound];
            match compound.kind {
                Kind::Succeeder | Kind::Repeater | Kind::UntilFail => break,
                Kind::Selector if may_fail && !compound.order.is_random() => return (true, nodes),
                Kind::Selector => {}
                Kind::Inverter | Kind::Parallel { .. } | Kind::Race => may_fail = true,
                _ => may_fail |= at.position as usize + 1 < compound.steps.len(),
            }
            at = self.stack[parent].at;
        }
        (false, nodes)
    }

    /// Records in its node how a step that took time has ended. It is marked as ready, so that
    /// being able to run again causes no retry.
    pub(super) fn remember(
        &mut self,
        at: Cursor,
        success: bool,
        attempt: Attempt,
        turn: &mut Turn,
    ) {
        let Some(parent) = at.frame else { return };
        let (index, node) = (self.stack.index_of(at), &mut self.nodes[parent.0 as usize]);
        turn.planning.budget.work(node.outcomes.len());
        let outcome = node.outcome(index);
        turn.planning.budget.work(outcome.attempts.len());
        outcome.attempts.retain(|known| !success && known.binding != attempt.binding);
        push_rare(&mut outcome.attempts, Attempt { is_ready: true, ..attempt });
        (outcome.has_failed, outcome.is_ready) = (!success, true);
        turn.has_new_failure |= !success;
    }

    /// What there is to remember of the last node, which is about to end.
    pub(super) fn attempt(&mut self, success: bool, turn: &mut Turn) -> Attempt {
        let top = self.top();
        let (frame, node) = (&self.stack[top], &mut self.nodes[top.0 as usize]);
        let compound = &turn.domain[frame.compound];
        let binding = Args::from_slice(&self.stack.variables(top)[compound.given..]);
        let attempt = Attempt { binding, opened: node.opened, ..Attempt::default() };
        let (count, last) = (compound.steps.len() as u32, node.position);
        let has_passed = match node.ending {
            Ending::Steps => success != (compound.kind == Kind::Inverter),
            Ending::While => return Attempt { holds: Some(false), ..attempt },
            Ending::Claim => return attempt,
            Ending::Halt => true,
        };
        let positions = match compound.kind {
            Kind::Succeeder | Kind::Repeater | Kind::UntilFail => return attempt,
            Kind::Parallel { .. } | Kind::Race => {
                return Attempt { inside: std::mem::take(&mut node.outcomes), ..attempt };
            }
            Kind::Selector if has_passed => last..last + 1,
            Kind::Selector => 0..count,
            _ if has_passed => 0..count.min(last + 1),
            // If the last step ran, it might run again, so the steps before it count too.
            _ if node.outcomes.iter().any(|it| it.index == frame.taken) => 0..last + 1,
            _ => last..last + 1,
        };
        let inside = positions.map(|position| {
            turn.planning.budget.work(8 + node.outcomes.len());
            let passed = has_passed || (compound.kind != Kind::Selector && position < last);
            node.take_outcome(self.stack.written_index(frame, position), passed)
        });
        Attempt { inside: inside.collect(), ..attempt }
    }

    /// Records in the `parallel` at the tip the outcomes of the children that gave it this result.
    pub(super) fn gather(&mut self, success: bool) {
        let FrameId(top) = self.top();
        let Tip::Forked(forks) = &mut self.tip else { return };
        let agree = forks.iter_mut().zip(0..).filter(|(fork, _)| fork.result() == Some(success));
        let outcomes =
            agree.map(|(fork, index)| fork.nodes[top as usize].take_outcome(index, success));
        self.nodes[top as usize].outcomes = outcomes.collect();
    }
}
