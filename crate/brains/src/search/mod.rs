//! HTN planning: depth-first decomposition of compound tasks into primitive ones. It is a loop over
//! explicit stacks, so it can stop after any step. Goals and lookaheads are expanded by searches
//! of their own.

mod bindings;
mod choices;
mod effort;
mod frames;
mod goals;
mod lookahead;
mod machine;
mod open_calls;
mod repertoire;
mod scopes;
mod sifting;
mod starts;

use skulk_model::{
    ActionId, Call, Clause, CompoundId, IS_FULL, Operand, PlanningState, Random, Site, Task,
};

use self::choices::{Choice, Lengths};
pub(crate) use self::effort::Effort;
use self::open_calls::OpenCalls;
use crate::guard::cause_of;
use crate::plan::Env;
use crate::trace::AnyObserver;
use crate::{Cause, Cursor, Frame, FrameId, Note, Observer, Plan, Start, Verdict};

/// Beyond this many arguments in a plan, each costs extra work, so that a budget also limits
/// memory.
const MANY_VALUES: usize = 1 << 21;
const CLOSING_WORK: usize = 8;

/// One search at a time. Its storage is kept for the next.
#[derive(Debug)]
pub struct Search {
    plan: Plan,
    random: Random,
    start: Start,
    next: Move,
    /// The innermost frame around the last move.
    here: Option<FrameId>,
    /// Empty, unless a branch has run out of steps.
    suspects: Vec<effort::Suspect>,
    choices: Vec<Choice>,
    ranked: Vec<bindings::Ranked>,
    open_calls: OpenCalls,
    /// The frames copied from an earlier plan, which a restart keeps.
    inherited: Lengths,
    /// Storage for the chain of frames to inherit.
    around: Vec<FrameId>,
    /// The entry of `ranked` that opened the first frame of this search's own.
    rival_binding: usize,
    frontier: goals::Frontier,
    /// If the plan is to stop at the end of this scope, as at a `pause`.
    last_scope: Option<FrameId>,
    /// Whether all the goals tried so far are already met. `None` before the first.
    all_goals_met: Option<bool>,
    explorer: lookahead::Explorer,
}

#[derive(Clone, Copy, Debug)]
enum Move {
    /// Plan the step at this place.
    Plan(Cursor),
    /// The step at this place is planned: go on to what follows.
    Leave(Cursor),
    /// Go into a compound whose variables are all bound and whose guard has passed.
    Open(Entry),
    /// Plan this child of a utility selector, but only with bindings that outrank the `holder`.
    Outrank {
        at: Cursor,
        holder: FrameId,
        /// Whether the holder has begun, so that the selector's margin counts.
        is_running: bool,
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
            start: Start::Root,
            next: Move::Done(Verdict::NoPlan),
            here: None,
            suspects: Vec::new(),
            choices: Vec::new(),
            ranked: Vec::new(),
            open_calls: OpenCalls::default(),
            inherited: Lengths::default(),
            around: Vec::new(),
            rival_binding: 0,
            frontier: goals::Frontier::default(),
            last_scope: None,
            all_goals_met: None,
            explorer: lookahead::Explorer::default(),
        }
    }
}

impl Search {
    /// The decomposition so far: after [`Verdict::Found`], the plan.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The random stream, after the draws that this search has made.
    pub fn random(&self) -> &Random {
        &self.random
    }

    /// Searches to the end, or until the planning state's budget is spent.
    #[inline]
    pub fn run(
        &mut self,
        root: &Call,
        state: &mut PlanningState,
        observer: &mut impl Observer,
    ) -> Verdict {
        observer.note(Note::Began(self.start), &self.plan, state);
        self.make_moves(root, state, &mut AnyObserver::of(observer))
    }

    #[inline(never)]
    fn make_moves(
        &mut self,
        root: &Call,
        state: &mut PlanningState,
        observer: &mut AnyObserver,
    ) -> Verdict {
        let mut next = self.next;
        let verdict = loop {
            next = match next {
                Move::Plan(at) => self.plan_step(at, root, state, observer),
                Move::Open(entry) => self.open(entry, state, observer),
                Move::Leave(at) => self.leave(at, state, observer),
                Move::Outrank { at, holder, is_running } => {
                    self.outrank(at, (holder, is_running), state, observer)
                }
                Move::Backtrack => self.backtrack(state, observer),
                Move::Done(verdict) => break verdict,
            };
            // The step that checked the guard has already paid for opening the compound.
            if state.budget.is_spent() && !matches!(next, Move::Open(_)) {
                break Verdict::Unfinished;
            }
        };
        self.next = Move::Done(verdict);
        verdict
    }

    /// Whether the domain's program may run, which tells nothing and skips no branch.
    #[inline(always)]
    fn is_unhindered(&self, observer: &AnyObserver) -> bool {
        IS_FULL && !observer.is_listening() && self.suspects.is_empty()
    }

    /// Goes on at a step of a sequence.
    #[inline(always)]
    fn go_to(
        &mut self,
        frame: FrameId,
        position: u32,
        sites: &[Site],
        state: &mut PlanningState,
        observer: &AnyObserver,
    ) -> Move {
        match sites[position as usize].pc.filter(|_| self.is_unhindered(observer)) {
            Some(pc) => self.execute(frame, pc, state),
            None => Move::Plan(Cursor::new(frame, position)),
        }
    }

    #[inline(always)]
    fn plan_step(
        &mut self,
        at: Cursor,
        root: &Call,
        state: &mut PlanningState,
        observer: &mut AnyObserver,
    ) -> Move {
        self.here = at.frame;
        state.budget.step();
        let (site, env) = match at.frame.map(|frame| &self.plan[frame]) {
            Some(&Frame { compound, env, order, .. }) => {
                let site =
                    &state.code[compound].sites[self.plan.drawn(order, at.position) as usize];
                (site, self.arguments(site, env, state))
            }
            None => (state.code.call(root.task), self.root_arguments(root, state)),
        };
        match site.task {
            Some(Task::Action(action)) => {
                self.plan_action((at, action, env), site, state, observer)
            }
            Some(Task::Compound(compound)) => {
                self.bind(Entry { at, compound, env }, site, state, observer)
            }
            None => self.pause(at, state, observer),
        }
    }

    #[inline(never)]
    fn plan_action(
        &mut self,
        (at, action, env): (Cursor, ActionId, Env),
        site: &Site,
        state: &mut PlanningState,
        observer: &mut AnyObserver,
    ) -> Move {
        let (task, args) = (Task::Action(action), &self.plan.values[env.range()]);
        if let Some(clause) = state.check(&site.guard, args) {
            return self.refuse((at, task, env), clause, state, observer);
        }
        if let Some(frame) =
            self.plan.watched(at).and_then(|watched| self.false_while(watched, state))
        {
            let cause = Cause::OuterWhile(frame);
            observer.note(Note::Rejected { at, task, env: args, cause }, &self.plan, state);
            return Move::Backtrack;
        }
        state.run(&site.effects, args);
        self.plan.steps.push(self.plan.step_at(at, action, env));
        observer.note(Note::Added, &self.plan, state);
        Move::Leave(at)
    }

    /// The first frame from this one outwards whose `while` bars the next step.
    #[inline]
    fn false_while(&self, watched: FrameId, state: &mut PlanningState) -> Option<FrameId> {
        self.plan.first_false_while(watched, self.plan.first_heeded, self.plan.steps.len(), state)
    }

    #[inline]
    fn pause(&mut self, at: Cursor, state: &mut PlanningState, observer: &mut AnyObserver) -> Move {
        if self.plan.steps.is_empty() {
            return Move::Leave(at);
        }
        self.plan.pause = Some(at);
        observer.note(Note::Paused(at), &self.plan, state);
        Move::Done(Verdict::Found)
    }

    /// The variables that a step gives to its task.
    #[inline(always)]
    fn arguments(&mut self, site: &Site, outer: Env, state: &mut PlanningState) -> Env {
        if site.is_nested { outer } else { self.push_arguments(&site.args, outer, state) }
    }

    #[inline]
    fn push_arguments(&mut self, args: &[Operand], outer: Env, state: &mut PlanningState) -> Env {
        let start = self.plan.values.len();
        state.budget.work(args.len().saturating_sub(1) * if start > MANY_VALUES { 9 } else { 1 });
        for arg in args {
            let value = state.value(arg, &self.plan.values[outer.range()]);
            self.plan.values.push(value);
        }
        self.plan.env_from(start)
    }

    #[inline(always)]
    fn root_arguments(&mut self, root: &Call, state: &mut PlanningState) -> Env {
        match root.args.is_empty() {
            true => self.plan.env_from(self.plan.values.len()),
            false => self.plan.push_values(&state.eval_all(&root.args, &[])),
        }
    }

    /// Rejects a task whose guard is false.
    #[inline(always)]
    fn refuse(
        &self,
        (at, task, env): (Cursor, Task, Env),
        clause: Clause,
        state: &mut PlanningState,
        observer: &mut AnyObserver,
    ) -> Move {
        if observer.is_listening() {
            let (env, cause) =
                (&self.plan.values[env.range()], cause_of(task, clause, state.domain()));
            observer.note(Note::Rejected { at, task, env, cause }, &self.plan, state);
        }
        Move::Backtrack
    }

    #[inline(always)]
    fn reject(
        &self,
        entry: Entry,
        cause: Cause,
        state: &mut PlanningState,
        observer: &mut AnyObserver,
    ) -> Move {
        if observer.is_listening() {
            let (task, env) =
                (Task::Compound(entry.compound), &self.plan.values[entry.env.range()]);
            observer.note(Note::Rejected { at: entry.at, task, env, cause }, &self.plan, state);
        }
        Move::Backtrack
    }
}
