//! The scopes around a tree's steps, and whether a step may run when its turn comes.

use skulk_model::{Bid, Domain, Kind, PlanningState, Task};

use super::{ActivePath, Actor, Node, Tip};
use crate::guard::refusal;
use crate::reactive::Turn;
use crate::scopes::{Admission, Around, Scopes, cleans_up};
use crate::{ActContext, FrameId, Refusal};

impl Node {
    /// What its scope is known by.
    pub(super) fn serial(&self) -> u64 {
        u64::from(self.opened) << 32 | u64::from(self.number)
    }
}

impl ActivePath {
    /// Whether news must wait, because a step is inside an `uninterruptible` that has started.
    #[inline]
    pub fn is_shielded(&self, turn: &Turn) -> bool {
        self.shield(turn.scopes, turn.domain).is_some()
    }

    /// The depth of the innermost such node, in this path or a fork of it.
    #[inline]
    pub(super) fn shield(&self, scopes: &Scopes, domain: &Domain) -> Option<usize> {
        scopes.shield(scopes.open.len(), domain)?;
        let mut deepest = None;
        self.for_each_branch(&mut |branch| {
            let mut nodes = branch.nodes.iter().zip(&branch.stack.frames);
            deepest = deepest.max(nodes.rposition(|(node, frame)| {
                domain[frame.compound].kind == Kind::Uninterruptible
                    && scopes.is_open(node.serial())
            }));
        });
        deepest
    }

    /// The scopes around its step that are not open, outermost first. A tree keeps its timers in its nodes.
    fn scopes_to_open(&self, scopes: &Scopes, domain: &Domain) -> Vec<Around<'_>> {
        let around = (0..).map(FrameId).zip(&self.nodes).filter_map(|(id, node)| {
            let (compound, serial) = (self.stack[id].compound, node.serial());
            let is_scope =
                cleans_up(&domain[compound]) || domain[compound].kind == Kind::Uninterruptible;
            (is_scope && !scopes.is_open(serial)).then(|| Around {
                compound,
                env: self.stack.variables(id),
                serial,
            })
        });
        around.collect()
    }

    pub fn bid(&self, scopes: &Scopes, state: &mut PlanningState, bids: &mut Vec<Bid>) {
        let domain = state.domain();
        let (body_is_busy, _) = self.body_queue(domain);
        self.for_each_branch(&mut |branch| {
            if matches!(branch.tip, Tip::Acting { activity: None, .. })
                && !(body_is_busy && branch.needs_body(domain))
            {
                scopes.bid(&branch.scopes_to_open(scopes, domain), state, bids);
            }
        });
    }

    /// Call this before halting the tip and the nodes from `depth` on. Their `finally`s apply only when the
    /// agent acts, but the rest of this decision must already see them.
    #[inline]
    pub fn foresee_halt(&self, depth: usize, turn: &mut Turn) {
        if turn.domain.uses().scopes && turn.trial.is_none() {
            self.foresee_finallys(depth, turn);
        }
    }

    fn foresee_finallys(&self, depth: usize, turn: &mut Turn) {
        match &self.tip {
            Tip::Acting { activity: Some(running), .. } => {
                turn.planning.apply(&turn.domain[running.act.action].finally, &running.act.args)
            }
            Tip::Forked(forks) => {
                forks.iter().for_each(|fork| fork.foresee_finallys(fork.base, turn))
            }
            _ => {}
        }
        (depth..self.nodes.len())
            .rev()
            .for_each(|depth| self.foresee_end(FrameId(depth as u32), turn));
    }

    /// The same, for one node that ends.
    pub(super) fn foresee_end(&self, frame: FrameId, turn: &mut Turn) {
        if turn.trial.is_none() && turn.scopes.is_open(self.nodes[frame.0 as usize].serial()) {
            turn.planning.apply(
                &turn.domain[self.stack[frame].compound].finally,
                self.stack.variables(frame),
            );
        }
    }

    /// Closes the scopes of the nodes that the last decision left.
    pub fn close_scopes_left_behind(&self, scopes: &mut Scopes, context: &mut ActContext) {
        if !scopes.open.is_empty() {
            let mut serials = Vec::new();
            self.for_each_branch(&mut |branch| {
                serials.extend(branch.nodes.iter().map(Node::serial))
            });
            serials.sort_unstable();
            scopes.close(&|scope| serials.binary_search(&scope.serial).is_err(), false, context);
        }
    }

    /// Opens the scopes around its step, and says whether that may run. If the state has changed since the
    /// decision, the step's guards are asked again. A refusal fails the step, with no event.
    pub(super) fn admit(&mut self, actor: &mut Actor, context: &mut ActContext) -> bool {
        let (Tip::Acting { activity, .. }, Some(step)) = (&self.tip, self.stack.steps.last())
        else {
            return false;
        };
        let (domain, tick, has_moved) =
            (context.domain, context.shared.tick, context.shared.has_moved());
        let still_holds = |state: &mut PlanningState| {
            let first_heeded = self.shield(actor.scopes, domain).unwrap_or(0) as u32;
            let mut frames = (first_heeded..self.nodes.len() as u32).map(FrameId);
            refusal(Task::Action(step.action), activity.is_some(), self.stack.args(step), state)
                .is_none()
                && frames.all(|id| {
                    let task = Task::Compound(self.stack[id].compound);
                    let is_new =
                        has_moved && activity.is_none() && self.nodes[id.0 as usize].opened == tick;
                    refusal(task, !is_new, self.stack.variables(id), state).is_none()
                })
        };
        let is_stale = actor.is_stale || has_moved;
        let admission = if is_stale && context.ask(still_holds) != Some(true) {
            Admission::Refused(None)
        } else if activity.is_none() || actor.is_edited {
            actor.scopes.enter(&self.scopes_to_open(actor.scopes, domain), context)
        } else {
            Admission::Granted
        };
        let claim = match admission {
            Admission::Granted => return true,
            Admission::Deferred if activity.is_none() => return false,
            Admission::Deferred => None,
            Admission::Refused(claim) => claim,
        };
        actor.scopes.refusals.push(Refusal {
            tick: context.shared.tick,
            act: self.stack.act(step),
            claim,
        });
        self.abort_activity(context);
        self.end_activity(false, actor.scopes, context);
        false
    }

    /// Ends its step. The scopes that are sure to end with it close now, and not after the next decision,
    /// so that the decision sees what they leave.
    #[inline]
    pub(super) fn end_activity(
        &mut self,
        success: bool,
        scopes: &mut Scopes,
        context: &mut ActContext,
    ) {
        self.tip = Tip::Returned(success);
        if !scopes.open.is_empty() {
            let ending = &self.nodes[self.outermost_to_end(success, context.domain)..];
            scopes.close(
                &|scope| ending.iter().any(|node| node.serial() == scope.serial),
                false,
                context,
            );
        }
    }

    /// The depth from which the nodes end with the step, whatever the state is.
    fn outermost_to_end(&self, mut success: bool, domain: &Domain) -> usize {
        for depth in (self.base..self.nodes.len()).rev() {
            let (node, compound) = (&self.nodes[depth], &domain[self.stack.frames[depth].compound]);
            let is_last = node.position as usize + 1 >= compound.steps.len();
            let result = match compound.kind {
                Kind::Selector => {
                    (success || is_last || compound.order.goes_by_score()).then_some(success)
                }
                _ if success && !is_last => None,
                Kind::Inverter => Some(!success),
                Kind::Succeeder => Some(true),
                Kind::Repeater => (node.limit == Some(1)).then_some(true),
                Kind::UntilFail => (!success).then_some(true),
                Kind::Retry => (success || node.limit == Some(1)).then_some(success),
                _ => Some(success),
            };
            match result {
                None => return depth + 1,
                // Another binding or a sibling may take its place.
                Some(false) if !node.next.is_empty() => return depth,
                Some(result) => success = result,
            }
        }
        self.base
    }

    pub fn abort_inside_clean_ups(&mut self, context: &mut ActContext) {
        self.for_each_branch_mut(&mut |branch| {
            if branch.stack.frames.iter().any(|frame| cleans_up(&context.domain[frame.compound])) {
                branch.abort_activity(context);
            }
        });
    }

    fn abort_activity(&mut self, context: &mut ActContext) {
        if let Tip::Acting { activity, .. } = &mut self.tip
            && let Some(activity) = activity.take()
        {
            activity.abort(context);
        }
    }
}
