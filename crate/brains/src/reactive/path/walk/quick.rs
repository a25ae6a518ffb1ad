//! The ways through [quick](skulk_model::Site::is_quick) steps, when nobody observes them. They must leave
//! the path and the budget just as the general moves would, which a property test checks.

use std::ops::ControlFlow;

use skulk_model::{Sparing, Task};

use super::super::{ActivePath, MAX_DEPTH, Node};
use super::{CLOSING_WORK, Move};
use crate::plan::Env;
use crate::reactive::Turn;
use crate::{Cursor, Frame, FrameId};

/// An ample budget pays for closing this many nodes.
const FEW_NODES: usize = 32;

impl Turn<'_, '_> {
    #[inline(always)]
    pub(super) fn may_hurry(&self) -> bool {
        !self.is_observed() && self.effort.rests.is_empty()
    }
}

impl ActivePath {
    /// Says whether it came to an action or failed, or else where it came to a step that is not quick.
    #[inline(never)]
    pub(super) fn descend(
        &mut self,
        mut at: Cursor,
        mut has_passed: bool,
        turn: &mut Turn,
    ) -> ControlFlow<bool, Cursor> {
        let code = turn.planning.code;
        // The steps among which it is, and whether it may try the next of them.
        let (mut sites, mut is_selector, mut env, mut depth) = match at.frame {
            Some(id) if self.stack[id].order.is_none() => {
                let Frame { compound, env, depth, .. } = self.stack[id];
                let is_selector = code[compound].is_selector && id.0 as usize >= self.base;
                (&code[compound].sites[..], is_selector, env, depth + 1)
            }
            None if turn.root.args.is_empty() => {
                (std::slice::from_ref(code.call(turn.root.task)), false, Env::default(), 0)
            }
            _ => return ControlFlow::Continue(at),
        };
        while depth < MAX_DEPTH {
            let mut site = &sites[at.position as usize];
            if !std::mem::take(&mut has_passed) {
                let planning = &mut *turn.planning;
                let (before, passes) = loop {
                    let before = planning.budget;
                    if !site.is_quick || !before.is_ample() {
                        return ControlFlow::Continue(at);
                    }
                    planning.budget.step();
                    let passes = planning.check(&site.guard, &[]).is_none();
                    match sites.get(at.position as usize + 1) {
                        Some(next) if is_selector && !passes => site = next,
                        _ => break (before, passes),
                    }
                    at.position += 1;
                };
                turn.began = turn.used_at(before);
                if let Some(FrameId(parent)) = at.frame.filter(|it| it.0 as usize >= self.base) {
                    self.nodes[parent as usize].position = at.position;
                    self.stack.frames[parent as usize].taken = at.position;
                }
                if !passes {
                    return ControlFlow::Break(false);
                }
            }
            env = match site.is_nested && env.start < env.end {
                true => self.stack.widen(env, 0),
                false => self.stack.env_from(self.stack.values.len()),
            };
            let compound = match site.task {
                Some(Task::Compound(compound)) => compound,
                Some(Task::Action(action)) => {
                    self.stack.steps.push_sparingly(self.stack.step_at(at, action, env));
                    turn.pick();
                    return ControlFlow::Break(true);
                }
                None => unreachable!("a `pause` is not quick"),
            };
            turn.opened += 1;
            let (opened, number, began) = (turn.tick, turn.opened, turn.began);
            self.stack.frames.push_sparingly(Frame::new(compound, at, depth, env));
            self.nodes.push_sparingly(Node {
                opened,
                number,
                began,
                round_began: opened,
                ..Node::default()
            });
            at = Cursor::new(self.top(), 0);
            (sites, is_selector) = (&code[compound].sites, code[compound].is_selector);
            depth += 1;
        }
        ControlFlow::Continue(at)
    }

    /// Closes the nodes that just end with a result, if there is nothing to remember of them.
    #[inline(never)]
    pub(super) fn ascend(&mut self, success: bool, turn: &mut Turn) {
        let (code, open) = (turn.planning.code, self.nodes.len());
        if open > FEW_NODES || !turn.planning.budget.is_ample() {
            return;
        }
        // Those that were open before this tick come first.
        let (mut ending, mut old) = (0, 0);
        for (frame, node) in
            self.stack.frames[self.base..open].iter().zip(&self.nodes[self.base..]).rev()
        {
            let compound = &code[frame.compound];
            let has_more = node.position as usize + 1 < compound.sites.len();
            if !compound.call.is_quick
                || !node.next.is_empty()
                || has_more && success != compound.is_selector
            {
                break;
            }
            ending += 1;
            old += usize::from(node.opened < turn.tick);
        }
        let mut work = CLOSING_WORK * ending;
        if old > 0 {
            // A success passes through all of them unchanged, so the outermost speaks for the others.
            let at = self.stack.frames[open - ending].at;
            let (false, around) = self.reaches_selector(at, false, turn.domain) else { return };
            if !success || turn.domain.uses().scopes {
                return;
            }
            work += old * around + old * (old - 1) / 2;
            turn.show();
        }
        turn.planning.budget.work(work);
        self.pop_to(open - ending);
    }

    /// The move with which a trial of a selector's child goes on, unless its guard is quickly found false.
    #[inline]
    pub(in super::super) fn trial_of_child(
        &self,
        selector: FrameId,
        child: u32,
        turn: &mut Turn,
    ) -> Option<Move> {
        let (frame, at) = (&self.stack[selector], Cursor::new(selector, child));
        let site = &turn.planning.code[frame.compound].sites[child as usize];
        if !(site.is_quick
            && turn.may_hurry()
            && turn.planning.budget.is_ample()
            && frame.depth + 1 < MAX_DEPTH)
        {
            return Some(Move::Enter(at));
        }
        turn.began = turn.used();
        turn.planning.budget.step();
        turn.planning.check(&site.guard, &[]).is_none().then_some(Move::Pass(at))
    }
}
