//! Depth-first decomposition, as a loop over explicit stacks that can stop and go on.

mod bindings;
mod choices;
mod goals;
mod lookahead;
mod open_calls;
mod repertoire;

use std::hash::{Hash, Hasher};

use skulk_model::{
    ActionId, Call, CompoundId, Domain, Draft, Kind, Order, Random, StableHasher, Step, Task,
};

use self::choices::{Choice, Extent, Rest};
use self::open_calls::OpenCalls;
use crate::plan::Env;
use crate::{ALL_BRAINS, Cause, Cursor, Frame, FrameId, Note, Observer, Plan, PlannedStep, Start};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    Found,
    NoPlan,
    /// The budget ran out first.
    Unfinished,
}

/// One search at a time. Its storage is kept for the next.
#[derive(Debug)]
pub struct Search {
    plan: Plan,
    random: Random,
    next: Move,
    choices: Vec<Choice>,
    ranked: Vec<bindings::Ranked>,
    open_calls: OpenCalls,
    /// The frames taken over from an earlier plan, which outlast a restart.
    inherited: Extent,
    /// The entry of `ranked` that opened the first frame of this search's own.
    rival_binding: usize,
    frontier: goals::Frontier,
    /// Whether the goals tried so far leave nothing to wish for. `None` before the first.
    content: Option<bool>,
    outlook: lookahead::Outlook,
}

#[derive(Clone, Copy, Debug)]
enum Move {
    /// Plan the step at this place.
    Enter(Cursor),
    /// The step at this place is planned: go on to what follows.
    Leave(Cursor),
    /// Plan this child of a utility selector, but only with bindings that outrank the `holder`.
    Outrank {
        at: Cursor,
        holder: FrameId,
    },
    Backtrack,
    Done(Verdict),
}

/// A compound about to be tried, with the variables that it has so far.
#[derive(Clone, Copy, Debug)]
struct Entry {
    at: Cursor,
    compound: CompoundId,
    env: Env,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            plan: Plan::default(),
            random: Random::new(0, ""),
            next: Move::Done(Verdict::NoPlan),
            choices: Vec::new(),
            ranked: Vec::new(),
            open_calls: OpenCalls::default(),
            inherited: Extent::default(),
            rival_binding: 0,
            frontier: goals::Frontier::default(),
            content: None,
            outlook: lookahead::Outlook::default(),
        }
    }
}

impl Search {
    /// The decomposition so far: after [`Verdict::Found`], the plan.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The stream, after the draws that this search has made.
    pub fn random(&self) -> &Random {
        &self.random
    }

    /// Gets ready to plan the root call.
    pub fn begin(&mut self, random: &Random) {
        self.inherited = Extent::default();
        self.restart(Move::Enter(Cursor::ROOT), random);
    }

    /// Gets ready to plan what follows a `pause`.
    pub(super) fn begin_after(
        &mut self,
        plan: &Plan,
        pause: Cursor,
        domain: &Domain,
        random: &Random,
    ) {
        let pause = self.inherit_around(plan, pause, domain);
        self.restart(Move::Leave(pause), random);
    }

    /// Gets ready to ask what another child of a plan's selector would give, whatever its rank.
    pub fn begin_instead(&mut self, plan: &Plan, child: Cursor, domain: &Domain, random: &Random) {
        let child = self.inherit_around(plan, child, domain);
        self.restart(Move::Enter(child), random);
    }

    /// Inherits the frames around a place, and gives that place among them.
    fn inherit_around(&mut self, plan: &Plan, at: Cursor, domain: &Domain) -> Cursor {
        let mut around: Vec<FrameId> = plan.around(at).collect();
        around.reverse();
        self.inherit(plan, &around, domain);
        Cursor { frame: at.frame.map(|frame| FrameId(plan[frame].depth)), ..at }
    }

    /// Gets ready to plan another child of the inherited selector at `depth`, and all that
    /// follows. Under `utility`, the running child must have been inherited too.
    pub(super) fn begin_rival(&mut self, depth: u32, child: u32, domain: &Domain, random: &Random) {
        let at = Cursor::new(FrameId(depth), child);
        let first = match domain[self.plan[FrameId(depth)].compound].order {
            Order::Utility => Move::Outrank { at, holder: FrameId(depth + 1) },
            _ => Move::Enter(at),
        };
        self.restart(first, random);
        self.plan.frames[depth as usize].taken = child;
    }

    /// Copies a chain of frames, outermost first. Each one's id becomes its depth.
    pub(super) fn inherit(&mut self, from: &Plan, chain: &[FrameId], domain: &Domain) {
        self.truncate(Extent::default());
        let copied = |frame: Option<FrameId>| frame.map(|frame| FrameId(from[frame].depth));
        for id in chain {
            let (frame, start) = (from[*id], self.plan.values.len());
            self.plan.values.extend(from.variables(*id));
            let order = frame.order.map(|order| {
                let (start, count) = (self.plan.orders.len(), domain[frame.compound].steps.len());
                self.plan.orders.extend(&from.orders[order as usize..][..count]);
                start as u32
            });
            self.plan.frames.push(Frame {
                at: Cursor { frame: copied(frame.at.frame), ..frame.at },
                env: self.plan.env_from(start),
                order,
                watched: copied(frame.watched),
                // Cycles are cut within one search only.
                call_key: None,
                ..frame
            });
        }
        self.inherited = self.extent();
    }

    fn restart(&mut self, first: Move, random: &Random) {
        self.truncate(self.inherited);
        self.choices.clear();
        (self.plan.pause, self.content) = (None, None);
        self.random = random.clone();
        self.next = first;
    }

    /// Searches to the end, or until the draft's budget is spent.
    pub fn run(&mut self, root: &Call, draft: &mut Draft, observer: &mut impl Observer) -> Verdict {
        let start = match self.next {
            Move::Enter(at) | Move::Outrank { at, .. } if at.frame.is_some() => Start::Instead(at),
            Move::Leave(at) => Start::After(at),
            _ => Start::Root,
        };
        observer.note(Note::Began(start), &self.plan, draft);
        loop {
            if let Some(verdict) = self.step(root, draft, observer) {
                return verdict;
            }
        }
    }

    /// Makes one move, and gives the verdict once there is one.
    #[inline]
    pub fn step(
        &mut self,
        root: &Call,
        draft: &mut Draft,
        observer: &mut impl Observer,
    ) -> Option<Verdict> {
        let next = match self.next {
            Move::Enter(at) => self.enter(at, root, draft, observer),
            Move::Leave(at) => self.leave(at, draft),
            Move::Outrank { at, holder } => self.outrank(at, holder, draft, observer),
            Move::Backtrack => self.backtrack(draft, observer),
            Move::Done(verdict) => return Some(verdict),
        };
        self.next = if draft.budget.is_spent() { Move::Done(Verdict::Unfinished) } else { next };
        None
    }

    fn enter(
        &mut self,
        at: Cursor,
        root: &Call,
        draft: &mut Draft,
        observer: &mut impl Observer,
    ) -> Move {
        draft.budget.step();
        let (task, env) = match self.plan.written(at, draft.domain()) {
            None => (root.task, self.arguments(root, Env::default(), draft)),
            Some(step) => match self.reach(at, step, draft) {
                Some(reached) => reached,
                None if self.plan.steps.is_empty() => return Move::Leave(at),
                None => {
                    self.plan.pause = Some(at);
                    observer.note(Note::Paused(at), &self.plan, draft);
                    return Move::Done(Verdict::Found);
                }
            },
        };
        match task {
            Task::Action(action) => self.add(at, action, env, draft, observer),
            Task::Compound(compound) => self.bind(Entry { at, compound, env }, draft, observer),
        }
    }

    /// A step's task and the variables that it is given. A `pause` has none.
    #[inline]
    fn reach(&mut self, at: Cursor, step: &Step, draft: &mut Draft) -> Option<(Task, Env)> {
        let outer = self.plan[at.frame?].env;
        match step {
            Step::Call(call) => Some((call.task, self.arguments(call, outer, draft))),
            Step::Nested(compound) => Some((Task::Compound(*compound), outer)),
            Step::Pause(_) => None,
        }
    }

    #[inline]
    fn arguments(&mut self, call: &Call, outer: Env, draft: &mut Draft) -> Env {
        let start = self.plan.values.len();
        for arg in &call.args {
            let value = draft.eval(arg, &self.plan.values[outer.range()]);
            self.plan.values.push(value);
        }
        self.plan.env_from(start)
    }

    fn add(
        &mut self,
        at: Cursor,
        id: ActionId,
        args: Env,
        draft: &mut Draft,
        observer: &mut impl Observer,
    ) -> Move {
        let step = PlannedStep { action: id, at, args };
        if !self.plan.play(&step, false, draft, observer) {
            return Move::Backtrack;
        }
        self.plan.steps.push(step);
        observer.note(Note::Added, &self.plan, draft);
        Move::Leave(at)
    }

    /// Goes into a compound whose variables are all bound and whose guard has passed.
    fn open(&mut self, entry: Entry, draft: &mut Draft, observer: &mut impl Observer) -> Move {
        let compound = &draft.domain()[entry.compound];
        let (id, children) = (FrameId(self.plan.frames.len() as u32), compound.steps.len() as u32);
        if compound.kind.picks_one() && children == 0 {
            return self.reject(entry, Cause::NoChildren, draft, observer);
        }
        if ALL_BRAINS && let Some(want) = self.met_want(entry, draft) {
            return self.reject(entry, Cause::Met(want), draft, observer);
        }
        let call_key = compound.may_recur.then(|| {
            let mut hasher = StableHasher::default();
            let args = &self.plan.values[entry.env.range()][..compound.given];
            (entry.compound, draft.state_hash(), args).hash(&mut hasher);
            hasher.finish()
        });
        if let Some(earlier) = call_key.and_then(|key| self.open_calls.open(key, id)) {
            return self.reject(entry, Cause::Cycle(earlier), draft, observer);
        }

        let order = (compound.order == Order::Random).then(|| {
            draft.budget.work(8 * children as usize);
            self.plan.push_order(children, &mut self.random)
        });
        let parent = entry.at.frame.map(|parent| &self.plan[parent]);
        self.plan.frames.push(Frame {
            compound: entry.compound,
            at: entry.at,
            depth: parent.map_or(0, |parent| parent.depth + 1),
            taken: 0,
            env: entry.env,
            order,
            watched: if compound.guard.holds.is_some() {
                Some(id)
            } else {
                parent.and_then(|p| p.watched)
            },
            call_key,
        });
        observer.note(Note::Opened(id), &self.plan, draft);

        match (compound.kind, compound.order) {
            (_, Order::Utility) => self.rank_children(id, draft, observer),
            (Kind::Selector | Kind::Goals, _) => self.choose(id, 0, draft),
            (Kind::Goal, _) if ALL_BRAINS => self.pursue(id, draft, observer),
            (Kind::Lookahead { depth, .. }, _) if ALL_BRAINS => {
                self.look_ahead(id, depth, draft, observer)
            }
            _ if children == 0 => self.close(id),
            _ => Move::Enter(Cursor::new(id, 0)),
        }
    }

    /// Takes a selector's child, and leaves the later ones open.
    #[inline]
    fn choose(&mut self, selector: FrameId, position: u32, draft: &Draft) -> Move {
        let frame = self.plan[selector];
        if position as usize + 1 < draft.domain()[frame.compound].steps.len() {
            self.leave_open(Rest::Children { selector, position: position + 1 }, draft);
        }
        self.plan.frames[selector.0 as usize].taken = self.plan.written_index(&frame, position);
        Move::Enter(Cursor::new(selector, position))
    }

    #[inline]
    fn leave(&mut self, at: Cursor, draft: &mut Draft) -> Move {
        let Some(frame) = at.frame else { return Move::Done(Verdict::Found) };
        let compound = &draft.domain()[self.plan[frame].compound];
        if compound.kind == Kind::Sequence && at.position as usize + 1 < compound.steps.len() {
            return Move::Enter(Cursor::new(frame, at.position + 1));
        }
        draft.budget.work(8);
        self.close(frame)
    }

    #[inline]
    fn close(&mut self, frame: FrameId) -> Move {
        if let Some(key) = self.plan[frame].call_key {
            self.open_calls.close(key);
        }
        Move::Leave(self.plan[frame].at)
    }

    #[inline]
    fn reject(
        &self,
        entry: Entry,
        cause: Cause,
        draft: &mut Draft,
        observer: &mut impl Observer,
    ) -> Move {
        let (task, env) = (Task::Compound(entry.compound), &self.plan.values[entry.env.range()]);
        observer.note(Note::Rejected { at: entry.at, task, env, cause }, &self.plan, draft);
        Move::Backtrack
    }
}
