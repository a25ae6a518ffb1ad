//! When a selector's child that has run and failed is worth another try.

use skulk_model::{Args, CompoundId, Kind, Task, Value};

use super::outcomes::{Attempt, Outcome, WrittenStep};
use super::walk::Move;
use super::watch::Threshold;
use super::{ActivePath, Node};
use crate::reactive::Turn;
use crate::reactive::turn::Extent;
use crate::{Cursor, FrameId, Note};

/// How a child's outcomes have changed since the last check.
#[derive(Default)]
struct Changes {
    /// The steps that have changed in a way that helps the child.
    gains: Vec<WrittenStep>,
    has_lost: bool,
}

impl ActivePath {
    /// For a child that is ready, and was at the last check: whether a step that it failed on has
    /// changed for the better.
    #[inline(never)]
    pub(super) fn is_worth_retrying(&mut self, child: Cursor, turn: &mut Turn) -> bool {
        let Some(selector) = child.frame else { return false };
        let known = self.nodes[selector.0 as usize].outcome(child.position);
        let mut outcome = std::mem::replace(known, Outcome::plain(child.position, false));
        let mut gains = self.poll_child(selector, &mut outcome, turn).gains;
        // Without news, each step causes only one retry. Otherwise two branches that undo each
        // other's work would alternate for ever, and a child that undoes its own would starve those
        // after it.
        let is_worth_it = !gains.is_empty() && {
            let ask =
                |turn: &mut Turn| self.poll_child(selector, &mut outcome.clone(), turn).has_lost;
            turn.without_news(ask).unwrap_or(false) || {
                gains.retain(|step| !outcome.retried.contains(step));
                outcome.retried.extend_from_slice(&gains);
                !gains.is_empty()
            }
        };
        *self.nodes[selector.0 as usize].outcome(child.position) = outcome;
        is_worth_it
    }

    fn poll_child(&mut self, selector: FrameId, outcome: &mut Outcome, turn: &mut Turn) -> Changes {
        let mut changes = Changes::default();
        let outer = turn.trial.replace(turn.tick);
        let threshold = self.threshold(selector, turn);
        self.poll(selector, outcome, (true, threshold), &mut changes, turn);
        turn.trial = outer;
        changes
    }

    /// Checks an outcome again, and those inside it. `helps` is whether being ready is good for the
    /// child, which an `inverter` reverses.
    fn poll(
        &mut self,
        parent: FrameId,
        outcome: &mut Outcome,
        (helps, threshold): (bool, Option<Threshold>),
        changes: &mut Changes,
        turn: &mut Turn,
    ) {
        let at = Cursor::new(parent, outcome.index);
        let reached =
            turn.ask_part(at, Extent::Arguments, &self.stack, |turn| self.reach(at, turn));
        let Some((task, given)) = reached.flatten() else { return };
        let mut is_gain = match task {
            Task::Compound(id) if helps && outcome.has_failed => {
                self.poll_bindings(at, (id, &given), threshold, outcome, changes, turn)
            }
            _ => self.poll_whole(at, helps, outcome, changes, turn),
        };
        for attempt in &mut outcome.attempts {
            let env: Args = given.iter().chain(&attempt.binding).copied().collect();
            if let Some(held) = attempt.holds.as_mut().filter(|_| helps) {
                let condition = match task {
                    Task::Action(id) => &turn.domain[id].holds,
                    Task::Compound(id) => &turn.domain[id].guard.holds,
                };
                let ask = |turn: &mut Turn| turn.planning.allows(condition, &env);
                let holds = turn.ask_guard(at, &self.stack, ask) == Some(true);
                if changes.note(held, holds, true) {
                    is_gain = true;
                    turn.tell(Note::Tried { at, task, env: &env, passes: true }, &self.stack);
                }
            }
            if let (Task::Compound(id), false) = (task, attempt.inside.is_empty()) {
                let frame =
                    self.push(at, id, &env, Node { opened: attempt.opened, ..Node::default() });
                let helps = helps != (turn.domain[id].kind == Kind::Inverter);
                for inner in &mut attempt.inside {
                    if turn.planning.budget.step() {
                        self.poll(frame, inner, (helps, None), changes, turn);
                    }
                }
                self.pop();
            }
        }
        changes.gains.extend(is_gain.then_some((self.stack[parent].compound, outcome.index)));
    }

    /// Returns whether the step has changed in the way that helps.
    #[inline(never)]
    fn poll_whole(
        &mut self,
        at: Cursor,
        helps: bool,
        outcome: &mut Outcome,
        changes: &mut Changes,
        turn: &mut Turn,
    ) -> bool {
        let since = self.since(at, turn);
        let is_ready = self.could_run(since, Move::Enter(at), turn);
        let is_gain = changes.note(&mut outcome.is_ready, is_ready, helps);
        if is_gain {
            self.repeat_for_observer(since, Move::Enter(at), turn);
        }
        is_gain
    }

    /// Returns whether any binding has become ready, even if others already were.
    #[inline(never)]
    fn poll_bindings(
        &mut self,
        at: Cursor,
        (id, given): (CompoundId, &[Value]),
        threshold: Option<Threshold>,
        outcome: &mut Outcome,
        changes: &mut Changes,
        turn: &mut Turn,
    ) -> bool {
        let (since, known) = (self.since(at, turn), outcome.attempts.len());
        let (mut is_ready, mut is_gain) = (vec![false; known], false);
        let candidates = turn.ask_guard(at, &self.stack, |turn| {
            let mut candidates = self.bindings(at, id, given, turn);
            if let Some(threshold) = threshold {
                self.rank(&mut candidates, true, turn);
                candidates.retain(|candidate| threshold.is_cleared_by(candidate));
            }
            candidates
        });
        for candidate in candidates.into_iter().flatten() {
            let take = || Move::Take([candidate.clone()].into());
            if !self.could_run(since, take(), turn) {
                continue;
            }
            turn.planning.budget.work(known);
            let binding = &candidate.env[given.len()..];
            let attempt = outcome.attempts[..known]
                .iter()
                .position(|attempt| attempt.binding[..] == *binding);
            if !attempt.is_some_and(|attempt| outcome.attempts[attempt].is_ready) && !is_gain {
                is_gain = true;
                self.repeat_for_observer(since, take(), turn);
            }
            match attempt {
                Some(attempt) => is_ready[attempt] = true,
                None => {
                    let binding = Args::from_slice(binding);
                    outcome.attempts.push(Attempt {
                        binding,
                        is_ready: true,
                        ..Attempt::default()
                    });
                }
            }
        }
        for (attempt, is_ready) in outcome.attempts.iter_mut().zip(is_ready) {
            changes.note(&mut attempt.is_ready, is_ready, true);
        }
        outcome.attempts.retain(|attempt| {
            attempt.is_ready || attempt.holds.is_some() || !attempt.inside.is_empty()
        });
        outcome.is_ready = outcome.attempts.iter().any(|attempt| attempt.is_ready);
        is_gain
    }

    /// The tick from which an open call counts as a cycle for a step. A step that may be first in
    /// its node uses that node's tick, or else a call that was cut as a cycle then would seem ready
    /// now.
    fn since(&self, at: Cursor, turn: &Turn) -> u32 {
        let is_first = |parent: &FrameId| {
            let kind = turn.domain[self.stack[*parent].compound].kind;
            at.position == 0 || kind == Kind::Selector || kind.forks()
        };
        at.frame.filter(is_first).map_or(turn.tick, |parent| self.nodes[parent.0 as usize].opened)
    }
}

impl Changes {
    /// Replaces the last answer, and returns whether it has changed to the one that helps.
    fn note(&mut self, last: &mut bool, answer: bool, helps: bool) -> bool {
        let has_turned = std::mem::replace(last, answer) != answer;
        self.has_lost |= has_turned && answer != helps;
        has_turned && answer == helps
    }
}
