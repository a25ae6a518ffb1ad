//! The way down through [quick](skulk_model::Site::is_quick) steps, when nobody observes it. It must leave
//! the path and the budget just as the general moves would, which a property test checks.

use std::ops::ControlFlow;

use skulk_model::{Sparing, Task};

use super::super::{ActivePath, MAX_DEPTH, Node};
use super::Move;
use crate::plan::Env;
use crate::reactive::Turn;
use crate::{Cursor, Frame};

impl ActivePath {
    /// Gives the next move, or else the place at which it came to a step that is not quick.
    #[inline]
    pub(super) fn descend(&mut self, mut at: Cursor, turn: &mut Turn) -> ControlFlow<Move, Cursor> {
        let code = turn.planning.code;
        while turn.planning.budget.is_ample() {
            let (site, env, depth, has_next) = match at
                .frame
                .map(|frame| (frame.0 as usize, &self.stack[frame]))
            {
                Some((index, &Frame { compound, env, depth, order: None, .. })) => {
                    let parent = &code[compound];
                    let site = &parent.sites[at.position as usize];
                    let has_next = parent.is_selector
                        && index >= self.base
                        && at.position as usize + 1 < parent.sites.len();
                    (site, if site.is_nested { env } else { Env::default() }, depth + 1, has_next)
                }
                None if turn.root.args.is_empty() => {
                    (code.call(turn.root.task), Env::default(), 0, false)
                }
                _ => break,
            };
            let Some(task) = site.task.filter(|_| site.is_quick && depth < MAX_DEPTH) else {
                break;
            };
            turn.began = turn.used();
            self.point_at(at);
            turn.planning.budget.step();
            if turn.planning.check(&site.guard, &[]).is_some() {
                if !has_next {
                    return ControlFlow::Break(Move::Return(false));
                }
                at.position += 1;
                continue;
            }
            let env = self.stack.widen(env, 0);
            let compound = match task {
                Task::Compound(compound) => compound,
                Task::Action(action) => {
                    self.stack.steps.push_sparingly(self.stack.step_at(at, action, env));
                    turn.pick();
                    return ControlFlow::Break(Move::Act);
                }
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
        }
        ControlFlow::Continue(at)
    }
}
