//! Checks the preconditions of a plan's steps, while it is built and while it runs.

use std::collections::BTreeSet;

use skulk_model::{Cooldowns, Domain, Gather, Kind, Mentions, PlanningState, Task, ticks_in};

use crate::guard::refusal;
use crate::scopes::lost_claim;
use crate::{Cause, Cursor, Frame, FrameId, Note, Observer, Plan, PlannedStep};

impl Plan {
    #[inline]
    pub(crate) fn watched(&self, at: Cursor) -> Option<FrameId> {
        self[at.frame?].watched
    }

    /// The frames around a place that have a `while` or are scopes, innermost first.
    #[inline]
    fn watched_around(&self, frame: Option<FrameId>) -> impl Iterator<Item = FrameId> {
        std::iter::successors(frame.and_then(|frame| self[frame].watched), |frame| {
            self.watched(self[*frame].at)
        })
    }

    /// The scopes that a frame is in, itself included, innermost first.
    pub(crate) fn scopes_around(
        &self,
        frame: Option<FrameId>,
        domain: &Domain,
    ) -> impl Iterator<Item = FrameId> {
        self.watched_around(frame).filter(|frame| domain[self[*frame].compound].is_scope)
    }

    /// The frame of a step or, past the last, that of the `pause`.
    pub(crate) fn frame_of(&self, step: usize) -> Option<FrameId> {
        self.steps.get(step).map(|step| step.at).or(self.pause)?.frame
    }

    /// The scopes that end between a step and the one before it, innermost first.
    pub(crate) fn scopes_ended_before(
        &self,
        step: usize,
        domain: &Domain,
    ) -> impl Iterator<Item = FrameId> {
        let before = step.checked_sub(1).map_or(self.origin, |last| self.frame_of(last));
        let mut still_open = self.watched_around(self.frame_of(step)).peekable();
        self.scopes_around(before, domain).take_while(move |scope| {
            while still_open.next_if(|open| open.0 > scope.0).is_some() {}
            still_open.peek() != Some(scope)
        })
    }

    #[inline]
    pub(crate) fn end_scopes_before(&self, step: usize, state: &mut PlanningState) {
        if state.domain().uses().scopes {
            self.scopes_ended_before(step, state.domain()).for_each(|it| self.end_scope(it, state));
        }
    }

    /// Does to a planning state what the end of a scope does.
    #[inline(never)]
    pub(crate) fn end_scope(&self, frame: FrameId, state: &mut PlanningState) {
        let (id, env) = (self[frame].compound, self.variables(frame));
        let compound = &state.domain()[id];
        state.apply(&compound.finally, env);
        let seconds = compound.argument.as_ref().filter(|_| compound.kind == Kind::Cooldown);
        if seconds.is_some_and(|seconds| ticks_in(state.eval(seconds, env).number()) > 0) {
            state.start_cooling(Cooldowns::key(id, env));
        }
    }

    /// The first frame from this one outwards whose `while` is false. Those around an `uninterruptible` wait,
    /// if one of the `earlier` steps is in it.
    #[inline(never)]
    pub(crate) fn first_false_while(
        &self,
        innermost: FrameId,
        first_heeded: u32,
        earlier: usize,
        state: &mut PlanningState,
    ) -> Option<FrameId> {
        for frame in
            self.watched_around(Some(innermost)).take_while(|frame| frame.0 >= first_heeded)
        {
            let compound = &state.domain()[self[frame].compound];
            state.budget.work(compound.guard.holds.is_none().into());
            if !state
                .still_holds(&state.code[self[frame].compound].call.guard, self.variables(frame))
            {
                return Some(frame);
            } else if compound.kind == Kind::Uninterruptible
                && self.steps[..earlier].last().is_some_and(|step| frame.0 < step.frames_before)
            {
                break;
            }
        }
        None
    }

    /// Whether no other agent holds a claim around a step, among the frames from `first_new` on.
    fn may_claim(
        &self,
        step: &PlannedStep,
        first_new: u32,
        state: &mut PlanningState,
        observer: &mut impl Observer,
    ) -> bool {
        let domain = state.domain();
        for frame in self.watched_around(step.at.frame).take_while(|frame| frame.0 >= first_new) {
            let (Frame { compound, at, .. }, env) = (self[frame], self.variables(frame));
            if let Some(object) = lost_claim(&domain[compound], env, state) {
                let (task, cause) = (Task::Compound(compound), Cause::Claimed(object));
                observer.note(Note::Rejected { at, task, env, cause }, self, state);
                return false;
            }
        }
        true
    }

    /// Whether the conditions of a step, given with its index, hold. The `when` of a step that has `started` is not checked.
    #[inline]
    pub(crate) fn admits(
        &self,
        step: (&PlannedStep, usize),
        started: bool,
        state: &mut PlanningState,
        observer: &mut impl Observer,
    ) -> bool {
        self.admits_heeding(self.first_heeded, step, started, state, observer)
    }

    /// The same, without the `while`s of the frames before `first_heeded`.
    pub(crate) fn admits_heeding(
        &self,
        first_heeded: u32,
        (step, index): (&PlannedStep, usize),
        started: bool,
        state: &mut PlanningState,
        observer: &mut impl Observer,
    ) -> bool {
        let (task, env) = (Task::Action(step.action), self.args(step));
        let cause = refusal(task, started, env, state).or_else(|| {
            self.first_false_while(self.watched(step.at)?, first_heeded, index, state)
                .map(Cause::OuterWhile)
        });
        if let Some(cause) = cause {
            observer.note(Note::Rejected { at: step.at, task, env, cause }, self, state);
        }
        cause.is_none()
    }

    /// All that can decide whether the steps from `first` on meet their conditions.
    pub(crate) fn watched_from(&self, first: usize, domain: &Domain) -> Mentions {
        let actions: BTreeSet<_> = self.steps[first..].iter().map(|step| step.action).gather();
        let compounds: BTreeSet<_> = self.frames.iter().map(|frame| frame.compound).gather();
        let of_actions = actions.iter().flat_map(|id| [&domain[*id].when, &domain[*id].holds]);
        let claims = compounds.iter().map(|id| &domain[*id]).filter(|it| it.kind == Kind::Claim);
        let of_compounds = compounds
            .iter()
            .map(|id| &domain[*id].guard.holds)
            .chain(claims.map(|it| &it.argument));
        let conditions = of_actions.chain(of_compounds).flatten();
        let finally = compounds.iter().flat_map(|id| &domain[*id].finally);
        let effects = actions.iter().flat_map(|id| &domain[*id].effects).chain(finally).collect();
        Mentions::behind(conditions.chain(self.goal(domain).map(|goal| goal.1)), effects, domain)
    }

    /// Whether the steps from `first` on would meet all their conditions. The steps to a goal must
    /// also reach it, and no sooner than the last of them. Effects on what is not `watched` are
    /// left out. The frames before `first_new` have their claims already.
    pub(crate) fn plays_out<O: Observer>(
        &self,
        (first, started): (usize, bool),
        mut first_new: u32,
        watched: Option<&Mentions>,
        state: &mut PlanningState,
        observer: &mut O,
    ) -> bool {
        let goal = self.goal(state.domain());
        let wanted_is = |met: bool, state: &mut PlanningState, observer: &mut O| {
            let Some((goal, want)) = goal else { return true };
            let (task, env) = (Task::Compound(self[goal].compound), self.variables(goal));
            let as_asked = state.eval(want, env).is_true() == met;
            if !as_asked {
                let cause = if met { Cause::Unreachable(want) } else { Cause::Met(want) };
                observer.note(Note::Rejected { at: self[goal].at, task, env, cause }, self, state);
            }
            as_asked
        };
        for (index, step) in self.steps[first..].iter().enumerate() {
            if !wanted_is(false, state, observer)
                || state.domain().uses().claims && !self.may_claim(step, first_new, state, observer)
                || !self.admits((step, first + index), started && index == 0, state, observer)
            {
                return false;
            }
            first_new = step.frames_before;
            match watched {
                None => self.apply(step, state),
                Some(watched) => (state.domain()[step.action].effects.chunks(1))
                    .filter(|effect| watched.has_target(&effect[0].target))
                    .for_each(|effect| state.apply(effect, self.args(step))),
            }
            observer.note(Note::Added, self, state);
            self.end_scopes_before(first + index + 1, state);
            if state.budget.is_spent() {
                return false;
            }
        }
        wanted_is(true, state, observer)
    }
}
