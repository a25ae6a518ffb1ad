//! What stops a running branch: a false `while`, a timeout, or an earlier child turning ready.

use skulk_model::{Kind, Order, Task};

use super::walk::{Move, Stop, take_all};
use super::{ActivePath, Candidate, Ending, Node, Tip};
use crate::guard::{refusal, rising, to_beat};
use crate::reactive::Turn;
use crate::scopes::lost_claim;
use crate::{Cause, Cursor, FrameId, Note};

/// What a child of a `utility` selector must beat: the rank and the place of the running one.
#[derive(Clone, Copy)]
pub(super) struct Threshold(f64, u32);

impl Threshold {
    pub fn is_cleared_by(self, rival: &Candidate) -> bool {
        rising(rival.key, self.0).then(rival.at.position.cmp(&self.1)).is_lt()
    }
}

impl ActivePath {
    /// Checks the nodes that were open before this tick. If that makes a child fail, it checks
    /// again, to record what the child waits for before the next tick changes it.
    #[inline]
    pub fn watch(&mut self, turn: &mut Turn) {
        loop {
            turn.has_new_failure = false;
            self.watch_nodes(turn);
            if !turn.has_new_failure {
                return;
            }
        }
    }

    /// Checks the nodes, outermost first, and acts on the first that must stop or switch.
    fn watch_nodes(&mut self, turn: &mut Turn) {
        let shield = self.shield(turn.scopes, turn.domain);
        for index in self.base..self.nodes.len() {
            let frame = FrameId(index as u32);
            if self.nodes[index].opened == turn.tick || !turn.has_steps() {
                return;
            }
            let running = Cursor::new(frame, self.nodes[index].position);
            let is_heeded = shield.is_none_or(|shield| index >= shield);
            let (at, cause, next) =
                if is_heeded && let Some(cause) = self.reason_to_stop(frame, turn) {
                    (self.stack[frame].at, cause, Move::Close(false))
                } else if let Some((cause, next)) = self.rival(frame, shield.is_some(), turn) {
                    (running, cause, next)
                } else {
                    continue;
                };
            turn.note(Note::Halted { at, cause }, &self.stack);
            self.foresee_halt(index + 1, turn);
            self.halt_from(index + 1, turn.halted);
            self.nodes[index].ending = match cause {
                Cause::Outranked(_) | Cause::Undone(_) => Ending::Steps,
                Cause::Claimed(_) => Ending::Claim,
                Cause::TimedOut | Cause::RanOut => Ending::Halt,
                _ => Ending::While,
            };
            turn.show();
            return self.go(next, turn);
        }
        self.watch_tip(turn);
    }

    fn watch_tip<'d>(&mut self, turn: &mut Turn<'_, 'd>) {
        match (&mut self.tip, self.stack.steps.last()) {
            (Tip::Forked(forks), _) => {
                forks.iter_mut().for_each(|fork| fork.watch_nodes(turn));
                self.join(turn);
            }
            (Tip::Acting { picked, activity }, Some(step)) if *picked < turn.tick => {
                let action = &turn.domain[step.action];
                let (task, args) = (Task::Action(step.action), self.stack.args(step));
                let ask = |turn: &mut Turn<'_, 'd>| {
                    refusal(task, activity.is_some(), args, turn.planning)
                };
                if let Some(cause) =
                    turn.ask_guard(step.at, &self.stack, ask).unwrap_or(Some(Cause::RanOut))
                {
                    if activity.is_some() {
                        turn.planning.apply(&action.finally, args);
                    }
                    turn.halted.extend(activity.take());
                    turn.note(Note::Halted { at: step.at, cause }, &self.stack);
                    let holds = matches!(cause, Cause::While(_)).then_some(false);
                    self.end_step(false, holds, turn);
                }
            }
            _ => {}
        }
    }

    /// Why a node may not go on.
    #[inline]
    fn reason_to_stop<'d>(&self, frame: FrameId, turn: &mut Turn<'_, 'd>) -> Option<Cause<'d>> {
        let compound = &turn.domain[self.stack[frame].compound];
        turn.planning.budget.work(4);
        if let (Kind::Timeout, Some(deadline)) = (compound.kind, self.nodes[frame.0 as usize].limit)
        {
            if turn.tick >= deadline {
                return Some(Cause::TimedOut);
            }
            turn.wake_at(deadline);
        }
        if compound.kind == Kind::Claim
            && !turn.scopes.is_open(self.nodes[frame.0 as usize].serial())
        {
            let ask =
                |turn: &mut Turn| lost_claim(compound, self.stack.variables(frame), turn.planning);
            if let Some(Some(object)) = turn.ask_guard(self.stack[frame].at, &self.stack, ask) {
                return Some(Cause::Claimed(object));
            }
        }
        let (holds, env) = (compound.guard.holds.as_ref()?, self.stack.variables(frame));
        let guard = &turn.planning.code[self.stack[frame].compound].call.guard;
        let ask = |turn: &mut Turn| turn.planning.still_holds(guard, env);
        match turn.ask_guard(self.stack[frame].at, &self.stack, ask) {
            Some(is_true) => (!is_true).then_some(Cause::While(holds)),
            None => Some(Cause::RanOut),
        }
    }

    /// Why another child takes over from a node's running one, and the move into it.
    #[inline]
    fn rival(
        &mut self,
        selector: FrameId,
        is_shielded: bool,
        turn: &mut Turn,
    ) -> Option<(Cause<'static>, Move)> {
        let compound = &turn.domain[self.stack[selector].compound];
        let running = self.nodes[selector.0 as usize].position;
        match (compound.kind, compound.order) {
            (Kind::ReactiveSequence, _) => self
                .step_to_redo(selector, is_shielded, turn)
                .map(|at| (Cause::Undone(at), Move::Enter(at))),
            _ if is_shielded => None,
            (Kind::Selector, Order::Written) => {
                let since = self.nodes[selector.0 as usize].opened;
                let mut earlier = (0..running).map(|child| Cursor::new(selector, child));
                let rival = earlier.find(|at| {
                    let first = self.trial_of_child(selector, at.position, turn);
                    let is_ready = first.is_some_and(|first| self.could_run(since, first, turn));
                    self.turns_ready(*at, is_ready, || Move::Enter(*at), turn)
                })?;
                // Those after it get their turn again if it fails.
                let node = &mut self.nodes[selector.0 as usize];
                node.outcomes.retain(|outcome| outcome.index <= rival.position);
                Some((Cause::Outranked(rival), Move::Enter(rival)))
            }
            (Kind::Selector, Order::Utility) => self
                .outscoring(selector, running, turn)
                .map(|(rival, next)| (Cause::Outranked(rival), next)),
            _ => None,
        }
    }

    /// Under `utility`, a child is ready if it outscores the running one, and could run.
    fn outscoring(
        &mut self,
        selector: FrameId,
        running: u32,
        turn: &mut Turn,
    ) -> Option<(Cursor, Move)> {
        let (threshold, since) =
            (self.threshold(selector, turn)?, self.nodes[selector.0 as usize].opened);
        let outer = turn.trial.replace(since);
        let rivals = self.scored(selector, Some(running), turn);
        turn.trial = outer;

        let mut ready = vec![running];
        let winner =
            rivals.iter().take_while(|rival| threshold.is_cleared_by(rival)).find(|rival| {
                let take = || Move::Take([(*rival).clone()].into());
                turn.planning.budget.work(ready.len());
                !ready.contains(&rival.at.position) && self.could_run(since, take(), turn) && {
                    ready.push(rival.at.position);
                    self.turns_ready(rival.at, true, take, turn)
                }
            });
        let outcomes = &mut self.nodes[selector.0 as usize].outcomes;
        let Some(winner) = winner else {
            outcomes
                .iter_mut()
                .for_each(|outcome| outcome.is_ready &= ready.contains(&outcome.index));
            return None;
        };
        outcomes.retain(|outcome| ready.contains(&outcome.index));
        // The running child has not failed, so nothing is held against it.
        outcomes
            .iter_mut()
            .filter(|outcome| outcome.index == running)
            .for_each(|outcome| outcome.retried.clear());
        let mut all = self.scored(selector, None, turn);
        let first = all.iter().position(|c| (c.at, &c.env) == (winner.at, &winner.env));
        Some((winner.at, take_all(all.split_off(first.unwrap_or(0)))))
    }

    /// What a rival must beat. `None` unless this is a `utility` selector.
    pub(super) fn threshold(&self, selector: FrameId, turn: &mut Turn) -> Option<Threshold> {
        let (domain, holder) = (turn.domain, FrameId(selector.0 + 1));
        if domain[self.stack[selector].compound].order != Order::Utility {
            return None;
        }
        let score = domain[self.stack[holder].compound].guard.score.as_ref()?;
        let (compound, position) =
            (&domain[self.stack[selector].compound], self.nodes[selector.0 as usize].position);
        let ask = |turn: &mut Turn| {
            let key = -turn.planning.eval(score, self.stack.variables(holder)).number();
            to_beat(compound, self.stack.variables(selector), (key, position), turn.planning)
        };
        let (key, position) =
            turn.ask_guard(self.stack[holder].at, &self.stack, ask).unwrap_or((f64::NAN, position));
        Some(Threshold(key, position))
    }

    /// Whether entering a step now would come to an action, or not fail without one. A call that
    /// has been open `since` that tick counts as a cycle.
    #[inline]
    pub(super) fn could_run(&mut self, since: u32, first: Move, turn: &mut Turn) -> bool {
        self.trial(since, first, turn) != Some(false)
    }

    /// The result with which a step would end now, or `None` if it would come to an action.
    #[inline]
    pub(super) fn trial(&mut self, since: u32, first: Move, turn: &mut Turn) -> Option<bool> {
        // The trial's frames go on top of the real ones, and are taken off again.
        let (frames, steps) = (self.nodes.len(), self.stack.steps.len());
        let values = self.stack.values.len();
        let base = std::mem::replace(&mut self.base, frames);
        let outer = turn.trial.replace(since);
        let stop = self.walk(first, turn);
        (self.base, turn.trial) = (base, outer);
        self.nodes.truncate(frames);
        self.stack.frames.truncate(frames);
        self.stack.steps.truncate(steps);
        self.stack.values.truncate(values);
        if let Stop::Done(success) = stop { Some(success) } else { None }
    }

    /// Repeats a trial, so that the observer sees what has changed.
    pub(super) fn repeat_for_observer(&mut self, since: u32, first: Move, turn: &mut Turn) {
        turn.for_observer(|turn| _ = self.could_run(since, first, turn));
    }

    /// Remembers whether a selector's child is ready, and says if it has only now become so.
    #[inline]
    fn turns_ready(
        &mut self,
        child: Cursor,
        is_ready: bool,
        entry: impl FnOnce() -> Move,
        turn: &mut Turn,
    ) -> bool {
        let Some(FrameId(selector)) = child.frame else { return false };
        let Node { outcomes, opened, .. } = &mut self.nodes[selector as usize];
        turn.planning.budget.work(outcomes.len());
        let known = outcomes.iter_mut().find(|outcome| outcome.index == child.position);
        let was_ready =
            known.is_some_and(|outcome| std::mem::replace(&mut outcome.is_ready, is_ready));
        if !is_ready {
            return false;
        }
        if !was_ready {
            let since = *opened;
            self.repeat_for_observer(since, entry(), turn);
        } else if !self.is_worth_retrying(child, turn) {
            return false;
        }
        self.nodes[selector as usize].outcome(child.position).clear();
        true
    }
}
