//! What stops a running branch: a false `while`, a timeout, or an earlier child turning ready.

use skulk_model::{Kind, Order};

use super::walk::{Move, take_all};
use super::{Node, Strand, Tip};
use crate::guard::{refusal, rising};
use crate::reactive::Turn;
use crate::{Cause, Cursor, FrameId, Note};

impl Strand {
    /// Asks the nodes that were open before this tick, outermost first, and heeds the first that
    /// objects.
    pub fn watch(&mut self, turn: &mut Turn) {
        for index in self.base..self.nodes.len() {
            let frame = FrameId(index as u32);
            if self.nodes[index].opened == turn.tick || turn.draft.budget.is_spent() {
                return;
            }
            let (at, cause, next) = if let Some(cause) = self.lapse(frame, turn) {
                (self.stack[frame].at, cause, Move::Close(false))
            } else if let Some((rival, next)) = self.rival(frame, turn) {
                (Cursor::new(frame, self.nodes[index].position), Cause::Outranked(rival), next)
            } else {
                continue;
            };
            turn.note(Note::Halted { at, cause }, &self.stack);
            self.halt_from(index + 1, turn.halted);
            turn.show();
            return self.go(next, turn);
        }
        self.watch_tip(turn);
    }

    fn watch_tip(&mut self, turn: &mut Turn) {
        match (&mut self.tip, self.stack.steps.last()) {
            (Tip::Forked(forks), _) => {
                forks.iter_mut().for_each(|fork| fork.watch(turn));
                self.join(turn);
            }
            (Tip::Acting { picked, activity }, Some(step)) if *picked < turn.tick => {
                let action = &turn.domain[step.action];
                let when = if activity.is_some() { &None } else { &action.when };
                if let Some(cause) = refusal(when, &action.holds, self.stack.args(step), turn.draft)
                {
                    turn.halted.extend(activity.take());
                    turn.note(Note::Halted { at: step.at, cause }, &self.stack);
                    self.end_step(false, turn);
                }
            }
            _ => {}
        }
    }

    /// Why a node may not go on.
    #[inline]
    fn lapse<'d>(&self, frame: FrameId, turn: &mut Turn<'_, 'd>) -> Option<Cause<'d>> {
        let compound = &turn.domain[self.stack[frame].compound];
        turn.draft.budget.work(4);
        if let (Kind::Timeout, Some(deadline)) = (compound.kind, self.nodes[frame.0 as usize].limit)
        {
            if turn.tick >= deadline {
                return Some(Cause::TimedOut);
            }
            turn.wake_at(deadline);
        }
        refusal(&None, &compound.guard.holds, self.stack.variables(frame), turn.draft)
    }

    /// The child that takes over from a selector's running one, and the move into it.
    #[inline]
    fn rival(&mut self, selector: FrameId, turn: &mut Turn) -> Option<(Cursor, Move)> {
        let compound = &turn.domain[self.stack[selector].compound];
        let running = self.nodes[selector.0 as usize].position;
        match (compound.kind, compound.order) {
            (Kind::Selector, Order::Written) => {
                let mut earlier = (0..running).map(|child| Cursor::new(selector, child));
                let rival = earlier.find(|at| {
                    let is_ready = self.could_run(selector, Move::Enter(*at), turn);
                    self.turns_ready(*at, is_ready, turn)
                })?;
                Some((rival, Move::Enter(rival)))
            }
            (Kind::Selector, Order::Utility) => self.outscoring(selector, running, turn),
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
        let holder = FrameId(selector.0 + 1);
        let compound = &turn.domain[self.stack[holder].compound];
        let bar =
            -turn.draft.eval(compound.guard.score.as_ref()?, self.stack.variables(holder)).number();
        let outer = turn.trial.replace(self.nodes[selector.0 as usize].opened);
        let rivals = self.scored(selector, Some(running), turn);
        turn.trial = outer;

        let mut ready = Vec::new();
        for rival in rivals {
            let child = rival.at.position;
            if rising(rival.key, bar).then(child.cmp(&running)).is_ge() {
                break;
            }
            turn.draft.budget.work(ready.len());
            if ready.contains(&child)
                || !self.could_run(selector, Move::Take(vec![rival.clone()]), turn)
            {
                continue;
            }
            if self.turns_ready(rival.at, true, turn) {
                let mut all = self.scored(selector, None, turn);
                let first = all.iter().position(|c| (c.at, &c.env) == (rival.at, &rival.env));
                return Some((rival.at, take_all(all.split_off(first.unwrap_or(0)))));
            }
            ready.push(child);
        }
        let known = &mut self.nodes[selector.0 as usize].ready;
        if known.len() != ready.len() {
            *known = ready;
            turn.change();
        }
        None
    }

    /// Whether entering a selector's child now would come to a step, or succeed with none.
    #[inline]
    fn could_run(&mut self, selector: FrameId, first: Move, turn: &mut Turn) -> bool {
        // The trial's frames go on top of the real ones, and are taken off again.
        let (frames, steps) = (self.nodes.len(), self.stack.steps.len());
        let values = self.stack.values.len();
        let base = std::mem::replace(&mut self.base, frames);
        turn.trial = Some(self.nodes[selector.0 as usize].opened);
        let tip = self.walk(first, turn);
        (self.base, turn.trial) = (base, None);
        self.nodes.truncate(frames);
        self.stack.frames.truncate(frames);
        self.stack.steps.truncate(steps);
        self.stack.values.truncate(values);
        !matches!(tip, Tip::Done(false))
    }

    /// Remembers whether a selector's child is ready, and says if it has only now become so.
    #[inline]
    fn turns_ready(&mut self, child: Cursor, is_ready: bool, turn: &mut Turn) -> bool {
        let Some(selector) = child.frame else { return false };
        let node = &mut self.nodes[selector.0 as usize];
        turn.draft.budget.work(node.ready.len());
        let changed = node.set_ready(child.position, is_ready);
        if changed {
            turn.change();
        }
        changed && is_ready
    }
}

impl Node {
    /// Says whether that is a change.
    pub(super) fn set_ready(&mut self, child: u32, is_ready: bool) -> bool {
        match (self.ready.iter().position(|known| *known == child), is_ready) {
            (None, true) => self.ready.push(child),
            (Some(index), false) => _ = self.ready.swap_remove(index),
            _ => return false,
        }
        true
    }
}
