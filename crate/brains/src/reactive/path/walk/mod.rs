//! Walks down into nodes and back out of them, until it reaches a step or the path has ended.

mod forks;
mod overrun;
mod quick;

use std::ops::ControlFlow;

use skulk_model::{
    ActionId, CompoundId, Cooldowns, Kind, Order, Rare, Sparing, Step, Task, Value, ticks_in,
};

use self::overrun::Entered;
use super::outcomes::Attempt;
use super::{ActivePath, Candidate, MAX_DEPTH, Node, Tip};
use crate::guard::refusal;
use crate::reactive::Turn;
use crate::scopes::lost_claim;
use crate::{Cause, Cursor, FrameId, Note};

const CLOSING_WORK: usize = 8;

pub(super) enum Move {
    Enter(Cursor),
    /// Enter a quick step whose guard has just passed.
    Pass(Cursor),
    /// Open the last of these that can be opened, and keep those before it for later.
    Take(Rare<Candidate>),
    /// The last node's child has ended, with success or not.
    Return(bool),
    /// The last node ends.
    Close(bool),
    /// The last node begins a round of its steps.
    Round,
    Act,
    Yield,
    Fork(Vec<ActivePath>),
}

/// Where a walk ends. It is much smaller than the [`Tip`] that it stands for.
pub(super) enum Stop {
    Acting,
    Yielded,
    Forked(Vec<ActivePath>),
    Done(bool),
}

impl ActivePath {
    /// Runs what is written at a place in the base, or the root.
    pub fn start(&mut self, at: Cursor, turn: &mut Turn) {
        self.go(Move::Enter(at), turn);
    }

    /// Goes on from whatever ended on the last tick.
    pub fn advance(&mut self, turn: &mut Turn) {
        match &mut self.tip {
            Tip::Returned(success) => {
                let success = *success;
                turn.note(Note::Returned { success }, &self.stack);
                self.end_step(success, None, turn);
            }
            Tip::Yielded => self.go(Move::Round, turn),
            Tip::Forked(forks) => {
                forks.iter_mut().for_each(|fork| fork.advance(turn));
                self.join(turn);
            }
            Tip::Acting { .. } | Tip::Done(_) => {}
        }
    }

    /// `holds` is false if the step's `while` ended it.
    pub(super) fn end_step(&mut self, success: bool, holds: Option<bool>, turn: &mut Turn) {
        if let Some(at) = self.stack.steps.last().filter(|_| !success).map(|step| step.at)
            && self.may_cause_failure(at, false, turn)
        {
            self.remember(at, false, Attempt { holds, ..Attempt::default() }, turn);
        }
        self.pop_step();
        turn.show();
        self.go(Move::Return(success), turn);
    }

    pub(super) fn go(&mut self, first: Move, turn: &mut Turn) {
        match self.walk(first, turn) {
            Stop::Acting => self.tip = Tip::Acting { picked: turn.tick, activity: None },
            Stop::Yielded => self.tip = Tip::Yielded,
            Stop::Forked(forks) => self.tip = Tip::Forked(forks),
            Stop::Done(success) => self.tip = Tip::Done(success),
        }
    }

    pub(super) fn walk(&mut self, mut next: Move, turn: &mut Turn) -> Stop {
        let (steps, mut entering) = (self.stack.steps.len(), None);
        loop {
            if turn.planning.budget.is_spent() {
                if self.stack.steps.len() > steps {
                    self.pop_step();
                }
                let top = self.stack.frames[self.base..].last().map(|frame| frame.at);
                let entering = entering.filter(|step: &Entered| Some(step.at) != top);
                let Some(recovery) = self.recover(entering, next, turn) else {
                    return Stop::Done(false);
                };
                next = recovery;
            }
            entering = None;
            next = match next {
                Move::Enter(mut at) | Move::Pass(mut at) => {
                    let is_plain = turn.effort.rests.is_empty();
                    if turn.may_hurry() {
                        match self.descend(at, matches!(next, Move::Pass(_)), turn) {
                            ControlFlow::Continue(slow) => at = slow,
                            ControlFlow::Break(false) => {
                                next = Move::Return(false);
                                continue;
                            }
                            ControlFlow::Break(true) => return Stop::Acting,
                        }
                    }
                    turn.began = turn.used();
                    entering = Some(Entered { at, began: turn.began });
                    self.point_at(at);
                    if is_plain || !self.runs_out_again(at, || Move::Enter(at), turn) {
                        self.enter(at, turn)
                    } else {
                        entering = None;
                        self.pass_over(self.nodes.len(), at, turn)
                    }
                }
                Move::Take(candidates) => self.take(candidates, turn),
                Move::Return(success) => {
                    if self.nodes.len() > self.base && turn.may_hurry() {
                        self.ascend(success, turn);
                    }
                    if self.nodes.len() == self.base {
                        return Stop::Done(success);
                    }
                    self.resume(success, turn)
                }
                Move::Close(success) => self.close(success, turn),
                Move::Round => self.round(turn),
                Move::Act => return Stop::Acting,
                Move::Yield => return Stop::Yielded,
                Move::Fork(forks) => return Stop::Forked(forks),
            };
        }
    }

    #[inline(never)]
    fn enter(&mut self, at: Cursor, turn: &mut Turn) -> Move {
        turn.planning.budget.step();
        let has_variables = at.frame.is_some_and(|frame| !self.stack.variables(frame).is_empty());
        // Most nodes have no variables, and copying an empty list of them would be most of the
        // work.
        match self.stack.written(at, turn.domain) {
            Some(Step::Call(call)) if call.args.is_empty() => {
                self.enter_with(at, call.task, &[], turn)
            }
            Some(Step::Nested(id)) if !has_variables => {
                self.enter_with(at, Task::Compound(*id), &[], turn)
            }
            _ => match &self.reach(at, turn) {
                Some((task, given)) => self.enter_with(at, *task, given, turn),
                None => Move::Return(true),
            },
        }
    }

    #[inline]
    fn enter_with(&mut self, at: Cursor, task: Task, given: &[Value], turn: &mut Turn) -> Move {
        match task {
            Task::Action(action) => self.pick(at, action, given, turn),
            Task::Compound(id) if turn.domain[id].bound().is_empty() => {
                let opened = self.passes(at, id, given, turn) && self.open(at, id, given, turn);
                if opened { self.begin(turn) } else { Move::Return(false) }
            }
            Task::Compound(id) => take_all(self.bindings(at, id, given, turn)),
        }
    }

    /// Makes a place its parent's running child.
    #[inline(always)]
    fn point_at(&mut self, at: Cursor) {
        if let Some(parent) = at.frame.map(|frame| frame.0 as usize).filter(|id| *id >= self.base) {
            self.nodes[parent].position = at.position;
            self.stack.frames[parent].taken = self.stack.index_of(at);
        }
    }

    #[inline]
    fn pick(&mut self, at: Cursor, id: ActionId, args: &[Value], turn: &mut Turn) -> Move {
        if let Some(cause) = refusal(Task::Action(id), false, args, turn.planning) {
            self.reject(at, Task::Action(id), args, cause, turn);
            return Move::Return(false);
        }
        let args = self.stack.push_values(args);
        self.stack.steps.push_sparingly(self.stack.step_at(at, id, args));
        turn.note(Note::Added, &self.stack);
        turn.pick();
        Move::Act
    }

    #[inline(never)]
    fn take(&mut self, mut candidates: Rare<Candidate>, turn: &mut Turn) -> Move {
        while let Some(candidate) = candidates.pop() {
            let (&Candidate { at, compound, ref env, asked, .. }, stack) =
                (&candidate, &self.stack);
            let passes = |turn: &mut Turn| self.passes(at, compound, env, turn);
            if asked != turn.tick && turn.ask_guard(at, stack, passes) != Some(true) {
                continue;
            }
            let take = || Move::Take([candidate.clone()].into());
            if !turn.effort.rests.is_empty() && self.runs_out_again(at, take, turn) {
                self.reject_unasked(at, turn);
                candidates.retain(|other| other.at != at);
                continue;
            }
            turn.began = turn.used();
            if self.open(at, compound, env, turn) {
                self.point_at(at);
                let top = self.nodes.len() - 1;
                self.nodes[top].next = candidates;
                return self.begin(turn);
            }
        }
        Move::Return(false)
    }

    /// Opens a node whose guard has passed, unless something else bars it.
    #[inline]
    fn open(&mut self, at: Cursor, id: CompoundId, env: &[Value], turn: &mut Turn) -> bool {
        if let Some(cause) = self.obstacle(at, id, env, turn) {
            self.reject(at, Task::Compound(id), env, cause, turn);
            return false;
        }
        let compound = &turn.domain[id];
        let number = compound
            .argument
            .as_ref()
            .filter(|_| !matches!(compound.kind, Kind::Claim | Kind::Selector));
        let limit = number.map(|argument| {
            let number = turn.planning.eval(argument, env).number();
            match compound.kind {
                Kind::Timeout => turn.tick.saturating_add(ticks_in(number)),
                Kind::Cooldown => ticks_in(number),
                _ => number.round() as u32,
            }
        });
        turn.opened += 1;
        let node = Node {
            opened: turn.tick,
            number: turn.opened,
            began: turn.began,
            limit,
            ..Node::default()
        };
        let frame = self.push(at, id, env, node);
        if compound.order == Order::Random && turn.trial.is_none() {
            turn.planning.budget.work(8 * compound.steps.len());
            turn.change();
            let order = self.stack.push_order(compound.steps.len() as u32, turn.random);
            self.stack.frames[frame.0 as usize].order = Some(order);
        }
        turn.note(Note::Opened(frame), &self.stack);
        true
    }

    #[inline]
    fn obstacle(
        &self,
        at: Cursor,
        id: CompoundId,
        env: &[Value],
        turn: &mut Turn,
    ) -> Option<Cause<'static>> {
        let compound = &turn.domain[id];
        if at.frame.is_some_and(|parent| self.stack[parent].depth + 1 >= MAX_DEPTH) {
            return Some(Cause::TooDeep);
        }
        if compound.may_recur
            && let Some(earlier) = self.same_call(at, id, env, turn)
        {
            return Some(Cause::Cycle(earlier));
        }
        match compound.kind {
            Kind::Selector if compound.steps.is_empty() => Some(Cause::NoChildren),
            Kind::Claim => lost_claim(compound, env, turn.planning).map(Cause::Claimed),
            Kind::Parallel { .. } | Kind::Race if compound.steps.len() > self.share as usize => {
                Some(Cause::TooDeep)
            }
            Kind::Cooldown => {
                turn.planning.budget.work(8 + env.len());
                let cooling = turn
                    .cooldowns
                    .until(Cooldowns::key(id, env), turn.tick)
                    .map(|end| (Cause::Cooling(end), end));
                let (cause, until) = cooling.or_else(|| {
                    Some((Cause::TooManyCooling, turn.cooldowns.full_until(turn.tick)?))
                })?;
                turn.wake_at(until);
                Some(cause)
            }
            _ => None,
        }
    }

    /// An open call with the same arguments, since which no step has run.
    fn same_call(
        &self,
        at: Cursor,
        id: CompoundId,
        env: &[Value],
        turn: &mut Turn,
    ) -> Option<FrameId> {
        let (since, given) = (turn.trial.unwrap_or(turn.tick), turn.domain[id].given);
        let is_recent = |frame: &FrameId| self.nodes[frame.0 as usize].opened >= since;
        self.stack.around(at).take_while(is_recent).find(|frame| {
            turn.planning.budget.work(1 + given);
            self.stack[*frame].compound == id
                && self.stack.variables(*frame)[..given] == env[..given]
        })
    }

    /// The first move in the node that has just been opened.
    #[inline]
    fn begin(&mut self, turn: &mut Turn) -> Move {
        let top = self.top();
        let compound = &turn.domain[self.stack[top].compound];
        match (compound.kind, compound.order) {
            (_, Order::Utility | Order::Weighted) => take_all(self.scored(top, None, turn)),
            (Kind::Parallel { .. } | Kind::Race, _) => self.fork(compound.steps.len() as u32, turn),
            (Kind::Repeater | Kind::Retry, _) if self.nodes[top.0 as usize].limit == Some(0) => {
                Move::Close(compound.kind == Kind::Repeater)
            }
            _ => self.round(turn),
        }
    }

    #[inline]
    fn round(&mut self, turn: &mut Turn) -> Move {
        let top = self.top();
        self.nodes[top.0 as usize].round_began = turn.tick;
        if turn.domain[self.stack[top].compound].steps.is_empty() {
            return self.end_round(true, turn);
        }
        Move::Enter(Cursor::new(top, 0))
    }

    #[inline(never)]
    fn resume(&mut self, success: bool, turn: &mut Turn) -> Move {
        let top = self.top();
        let compound = &turn.domain[self.stack[top].compound];
        let next = self.nodes[top.0 as usize].position + 1;
        let has_more = (next as usize) < compound.steps.len() && !compound.order.goes_by_score();
        if has_more && success != (compound.kind == Kind::Selector) {
            return Move::Enter(Cursor::new(top, next));
        }
        self.end_round(success, turn)
    }

    /// How the last node handles the result of its steps.
    #[inline]
    fn end_round(&mut self, success: bool, turn: &mut Turn) -> Move {
        let top = self.top();
        let (id, node) = (self.stack[top].compound, &mut self.nodes[top.0 as usize]);
        match (turn.domain[id].kind, node.limit) {
            (Kind::Inverter, _) => Move::Close(!success),
            (Kind::Succeeder, _) | (Kind::Repeater, Some(1)) => Move::Close(true),
            (Kind::UntilFail, _) if !success => Move::Close(true),
            // In a trial nothing changes, so the next try would fail too.
            (Kind::Retry, left) if success || left == Some(1) || turn.trial.is_some() => {
                Move::Close(success)
            }
            (Kind::Repeater | Kind::UntilFail | Kind::Retry, _) => {
                node.limit = node.limit.map(|left| left.saturating_sub(1));
                turn.change();
                // One round a tick, so that a loop of instant nodes does bounded work.
                if node.round_began == turn.tick { Move::Yield } else { Move::Round }
            }
            // Being rejected by a condition does not start the cooldown.
            (Kind::Cooldown, Some(ticks)) if success || node.opened < turn.tick => {
                if turn.trial.is_none() {
                    let key = Cooldowns::key(id, self.stack.variables(top));
                    turn.cooldowns.begin(
                        key,
                        turn.tick,
                        turn.tick.saturating_add(ticks),
                        &mut turn.planning.budget,
                    );
                    turn.change();
                }
                Move::Close(success)
            }
            _ => Move::Close(success),
        }
    }

    #[inline(never)]
    fn close(&mut self, success: bool, turn: &mut Turn) -> Move {
        let frame = self.top();
        turn.planning.budget.work(CLOSING_WORK);
        turn.note(Note::Ended { frame, success }, &self.stack);
        if self.nodes[frame.0 as usize].opened < turn.tick {
            turn.show();
            if turn.domain.uses().scopes {
                self.foresee_end(frame, turn);
            }
            let at = self.stack[frame].at;
            if self.may_cause_failure(at, success, turn) {
                let attempt = self.attempt(success, turn);
                self.remember(at, success, attempt, turn);
            }
        }
        let node = self.pop();
        if success || node.next.is_empty() { Move::Return(success) } else { Move::Take(node.next) }
    }
}

/// Tries candidates from the first to the last.
pub(super) fn take_all(mut candidates: Rare<Candidate>) -> Move {
    candidates.reverse();
    Move::Take(candidates)
}
