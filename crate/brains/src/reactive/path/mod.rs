//! Behaviour trees, run as a path of open nodes from the root to the running step. A `parallel`
//! forks the path.

mod acting;
mod candidates;
mod outcomes;
mod redoing;
mod retrying;
mod scoping;
mod storing;
mod survey;
mod walk;
mod watch;

use serde::{Deserialize, Serialize};
use skulk_model::{CompoundId, Rare, Sparing, Value, prefetch, push_rare};

pub(super) use self::acting::Actor;
pub(super) use self::candidates::Candidate;
use self::outcomes::Outcome;
pub use self::survey::{OpenNode, Survey};
use crate::{Activity, Cursor, Frame, FrameId, Plan};

/// The most nodes on one path. Only a recursion comes near it.
const MAX_DEPTH: u32 = 1_000;
/// About the most branches that run at once. Each `parallel` divides its share among its children.
const MAX_BRANCHES: u32 = 1_024;

/// The open nodes from a tree's root, or from a `parallel`, down to one running step.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct ActivePath {
    /// The open nodes as frames, outermost first, and the step that they lead to.
    stack: Plan,
    /// One for each frame.
    nodes: Vec<Node>,
    /// How many of the frames belong to a machine, or to the path that this one forked from. This
    /// path never closes them.
    base: usize,
    share: u32,
    tip: Tip,
}

/// What an open node remembers.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Node {
    opened: u32,
    /// Tells it from the others that were opened on that tick.
    number: u32,
    /// The search steps that had been used on that tick before it was opened.
    began: u64,
    /// Of its running child, in the order that they are tried.
    position: u32,
    /// A loop's rounds to go, a timeout's deadline, or a cooldown's ticks. While an `uninterruptible` makes
    /// it wait: a `parallel`'s result, as 0 or 1, or the step that a `reactive sequence` must go back to.
    limit: Option<u32>,
    /// When a loop began its present round.
    round_began: u32,
    ending: Ending,
    /// The outcomes of its steps that have run and ended. A child interrupts only when it becomes
    /// ready, or else a selector's child that always fails would starve all those after it.
    outcomes: Rare<Outcome>,
    /// What takes its place if it fails, the next one last.
    next: Rare<Candidate>,
}

/// What ends a node.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
enum Ending {
    #[default]
    Steps,
    While,
    /// Another agent took its object before its first step started.
    Claim,
    /// It has run out of time, or of search steps.
    Halt,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Tip {
    /// The stack has a step, which was picked on this tick. It has no activity until it starts.
    Acting { picked: u32, activity: Option<Activity> },
    /// The step has ended with this result, which has not yet been passed to its node.
    Returned(bool),
    /// The last node is a loop that has had its round for this tick.
    Yielded,
    /// The last node is a `parallel`, and these are its children.
    Forked(#[serde(deserialize_with = "skulk_model::stored::nested")] Vec<ActivePath>),
    /// Only the base is left.
    Done(bool),
}

impl Default for ActivePath {
    fn default() -> Self {
        let (stack, nodes) = (Plan::default(), Vec::new());
        Self { stack, nodes, base: 0, share: MAX_BRANCHES, tip: Tip::Done(true) }
    }
}

impl ActivePath {
    pub fn stack(&self) -> &Plan {
        &self.stack
    }

    /// The frames below its own, which it never closes.
    pub fn base(&self) -> &[Frame] {
        &self.stack.frames[..self.base]
    }

    /// Whether it succeeded, once it has ended.
    pub fn result(&self) -> Option<bool> {
        if let Tip::Done(success) = self.tip { Some(success) } else { None }
    }

    pub fn has_forked(&self) -> bool {
        matches!(self.tip, Tip::Forked(_))
    }

    /// Frees the room that deeper paths and trials have needed.
    pub fn trim(&mut self) {
        self.nodes.trim();
        self.stack.frames.trim();
        self.stack.steps.trim();
        self.stack.values.trim();
    }

    pub fn prefetch(&self) {
        prefetch(&self.nodes[..]);
        self.stack.prefetch();
    }

    /// Its one running step, unless it has forked or is about to start one. `Some(None)` if it has none.
    pub fn lone_activity(&mut self) -> Option<Option<&mut Activity>> {
        match &mut self.tip {
            Tip::Acting { activity, .. } => activity.as_mut().map(Some),
            Tip::Forked(_) => None,
            Tip::Returned(_) | Tip::Yielded | Tip::Done(_) => Some(None),
        }
    }

    /// Adds a machine or a state to the base of a path that has ended.
    pub fn push_base(&mut self, at: Cursor, compound: CompoundId, env: &[Value]) {
        self.push(at, compound, env, Node::default());
        self.base += 1;
    }

    pub fn pop_base(&mut self) {
        self.base -= 1;
        self.pop();
    }

    /// Drops all but the base. The steps that were running go to `halted`.
    pub fn stop(&mut self, halted: &mut Rare<Activity>) {
        self.halt_from(self.base, halted);
    }

    /// Ends a path that has nothing to run.
    pub fn succeed(&mut self) {
        self.tip = Tip::Done(true);
    }

    pub fn reset(&mut self, halted: &mut Rare<Activity>) {
        self.stop(halted);
        *self = Self::default();
    }

    /// Makes `plan` hold all open nodes and running steps, of every fork.
    pub fn show(&self, plan: &mut Plan) {
        plan.copy(&self.stack);
        self.show_forks(plan);
    }

    /// The last frame of `plan` is the last of this path's.
    fn show_forks(&self, plan: &mut Plan) {
        let Tip::Forked(forks) = &self.tip else { return };
        let parallel = FrameId(plan.frames.len() as u32 - 1);
        for fork in forks {
            // Each frame, and the step, is a child of the frame before it.
            let (mut parent, stack) = (parallel, &fork.stack);
            for frame in &stack.frames[fork.base..] {
                let env = plan.push_values(&stack.values[frame.env.range()]);
                let order = frame.order.map(|order| {
                    let start = plan.orders.len() as u32;
                    plan.orders.extend(&stack.orders[order as usize..]);
                    start
                });
                let at = Cursor::new(parent, frame.at.position);
                parent = FrameId(plan.frames.len() as u32);
                plan.frames.push(Frame { at, env, order, ..*frame });
            }
            for mut step in stack.steps.iter().copied() {
                step.args = plan.push_values(stack.args(&step));
                step.at.frame = Some(parent);
                plan.steps.push(step);
            }
            fork.show_forks(plan);
        }
    }

    /// The last frame's id.
    fn top(&self) -> FrameId {
        FrameId(self.nodes.len() as u32 - 1)
    }

    #[inline]
    fn push(&mut self, at: Cursor, compound: CompoundId, env: &[Value], node: Node) -> FrameId {
        let depth = at.frame.map_or(0, |parent| self.stack[parent].depth + 1);
        let env = self.stack.push_values(env);
        self.stack.frames.push_sparingly(Frame::new(compound, at, depth, env));
        self.nodes.push_sparingly(node);
        self.top()
    }

    #[inline]
    fn pop(&mut self) -> Node {
        if let Some(frame) = self.stack.frames.pop() {
            self.stack.values.truncate(frame.env.start as usize);
            self.stack.orders.truncate(frame.order.map_or(usize::MAX, |order| order as usize));
        }
        self.nodes.pop().unwrap_or_default()
    }

    #[inline]
    fn pop_step(&mut self) {
        if let Some(step) = self.stack.steps.pop() {
            self.stack.values.truncate(step.args.start as usize);
        }
    }

    /// Drops the tip and the frames from this one on, without ending them normally.
    fn halt_from(&mut self, frame: usize, halted: &mut Rare<Activity>) {
        match std::mem::replace(&mut self.tip, Tip::Done(false)) {
            Tip::Acting { activity, .. } => {
                activity.into_iter().for_each(|it| push_rare(halted, it))
            }
            Tip::Forked(mut forks) => forks.iter_mut().for_each(|fork| fork.stop(halted)),
            Tip::Returned(_) | Tip::Yielded | Tip::Done(_) => {}
        }
        self.pop_step();
        self.pop_to(frame);
    }

    #[inline]
    fn pop_to(&mut self, frames: usize) {
        let Plan { frames: open, values, orders, .. } = &mut self.stack;
        let Some(first) = open.get(frames) else { return };
        values.truncate(first.env.start as usize);
        if !orders.is_empty() {
            let order = open[frames..].iter().find_map(|frame| frame.order);
            orders.truncate(order.map_or(usize::MAX, |order| order as usize));
        }
        open.truncate(frames);
        self.nodes.truncate(frames);
    }
}
