//! The interface that a run uses for every kind of brain.

mod storing;

use skulk_model::{
    Bid, BrainKind, Call, Coast, Domain, FULL, Full, IS_FULL, Lull, PlanningState, Random, Rare,
    Status, Task, prefetch,
};

use crate::scopes::Scopes;
use crate::{
    Act, ActContext, Activity, Event, Observer, Perception, Plan, PlannedStep, Planner, Reactive,
    Refusal, Scope, Search, Verdict, Workspace,
};

#[derive(Clone, Debug)]
#[allow(
    clippy::large_enum_variant,
    reason = "a crowd's brains are read in order, which a box would scatter"
)]
pub enum Brain {
    Planner(Planner),
    Reactive(Reactive, Full),
}

/// Runs the same code on either variant.
macro_rules! either {
    ($brain:expr, $inner:ident => $work:expr) => {
        match $brain {
            Brain::Planner($inner) => $work,
            Brain::Reactive($inner, _) => $work,
        }
    };
}

impl Brain {
    pub fn new(brain_kind: BrainKind, random: Random) -> Self {
        match FULL.filter(|_| brain_kind.is_reactive()) {
            Some(built_in) => Self::Reactive(Reactive::new(random, Rare::new()), built_in),
            None => Self::Planner(Planner::new(random, None)),
        }
    }

    pub fn planner(&self) -> Option<&Planner> {
        if let Self::Planner(planner) = self { Some(planner) } else { None }
    }

    pub fn reactive(&self) -> Option<&Reactive> {
        if let Self::Reactive(reactive, _) = self { Some(reactive) } else { None }
    }

    /// The plan, and the index of its current step. The plan of a tree or a machine is what it is
    /// doing now: every step of it is running.
    pub fn plan(&self) -> Option<(&Plan, usize)> {
        either!(self, brain => brain.plan())
    }

    pub fn current(&self) -> Option<(&Plan, &PlannedStep)> {
        self.plan().and_then(|(plan, next)| Some((plan, plan.steps.get(next)?)))
    }

    /// Its current steps: one for a plan, or all the running steps of a tree or a machine.
    pub fn current_steps(&self) -> impl Iterator<Item = Act> {
        let most = if self.reactive().is_some() { usize::MAX } else { 1 };
        self.plan().into_iter().flat_map(move |(plan, next)| {
            plan.steps.iter().skip(next).take(most).map(|step| plan.act(step))
        })
    }

    /// Whether it has an unfinished step, which a change of plan would interrupt.
    pub fn is_busy(&self) -> bool {
        self.reactive().map_or(self.current().is_some(), Reactive::is_busy)
    }

    pub fn random(&self) -> &Random {
        either!(self, brain => brain.random())
    }

    /// The tick of the decision that gave the plan, or that left the agent without one.
    pub fn made_at(&self) -> u32 {
        either!(self, brain => brain.made_at())
    }

    pub fn verdict(&self) -> Option<Verdict> {
        either!(self, brain => brain.verdict())
    }

    /// The branches that it skips for now, because they ran out of search steps.
    pub fn skipped(&self) -> impl Iterator<Item = Task> {
        either!(self, brain => brain.rests()).skipped()
    }

    /// The memory that it holds, as [`skulk_model::footprint`] counts it.
    pub fn bytes(&self) -> usize {
        either!(self, brain => brain.bytes())
    }

    /// The first half of a tick: decides what to do, and changes nothing but the brain. If there was nothing
    /// to change, the caller may use a lull in place of the brain, from the second half on.
    /// An observer gets none, as it would hear nothing.
    pub fn decide(
        &mut self,
        root: &Call,
        perception: &Perception,
        work: &mut Workspace,
        events: &mut Vec<Event>,
        observer: &mut impl Observer,
    ) -> Option<Lull> {
        let is_calm =
            either!(self, brain => brain.decide(root, perception, work, events, observer));
        if IS_FULL && is_calm && !observer.is_listening() { self.lull(perception) } else { None }
    }

    fn lull(&mut self, perception: &Perception) -> Option<Lull> {
        let (scopes, rests) = either!(&*self, brain => (&brain.scopes, brain.rests()));
        let is_plain = scopes.open.is_empty() && scopes.refusals.is_empty() && rests.is_empty();
        (is_plain && perception.now.memory.own_writes.is_empty()).then_some(())?;
        let (vigil, until) = either!(self, brain => brain.vigil(perception))?;
        let coast = either!(self, brain => brain.lone_activity())?
            .map_or(Some(Coast::Idle), |it| it.coast())?;
        Some(Lull::new(vigil, coast, perception.tick, until))
    }

    /// See [`prefetch`]. It is for the parts that the brain points to.
    pub fn prefetch(&self) {
        match self {
            Self::Reactive(reactive, _) => reactive.prefetch(),
            Self::Planner(planner) => planner.plan().into_iter().for_each(|it| prefetch(it.0)),
        }
    }

    /// Frees the storage that it keeps for reuse, so that its next change must allocate. In a large crowd, most
    /// brains are in a lull, and that storage is much of their memory.
    pub fn trim(&mut self) {
        if let Self::Reactive(reactive, _) = self {
            reactive.trim();
        }
    }

    /// Ends a lull. `status` is what [`Lull::coast`] has just given, and otherwise `Running`.
    pub fn wake(&mut self, lull: &Lull, status: Status) {
        either!(self, brain => brain.rests.wake(lull.tick));
        if let Some(Some(activity)) = either!(self, brain => brain.lone_activity()) {
            activity.catch_up(lull.coasted, status);
        }
    }

    /// Between the halves, in a domain with claims: bids for those that its steps are about to take.
    pub fn bid(&self, state: &mut PlanningState, bids: &mut Vec<Bid>) {
        either!(self, brain => brain.bid(state, bids));
    }

    /// Its open claims, `finally`s, `uninterruptible`s and timers. An inner one comes after those around it.
    pub fn scopes(&self) -> &[Scope] {
        &either!(self, brain => &brain.scopes).open
    }

    /// The steps that were refused in its latest turn to act.
    pub fn refusals(&self) -> &[Refusal] {
        &either!(self, brain => &brain.scopes).refusals
    }

    /// The second half of a tick: aborts the steps that were dropped, and runs the current ones.
    pub fn act(&mut self, context: &mut ActContext) {
        context.memory.own_writes.clear();
        either!(self, brain => brain.act(context));
    }

    /// For a tick with no time to decide: running steps continue, and nothing starts.
    pub fn carry_on(&mut self, context: &mut ActContext) {
        either!(self, brain => brain.carry_on(context));
    }

    /// Aborts all running steps and resets the brain, for when it no longer controls the agent.
    pub fn halt(&mut self, context: &mut ActContext) {
        self.release().into_iter().for_each(|activity| activity.abort(context));
        let scopes = self.close_scopes(context);
        match self {
            Self::Planner(planner) => *planner = Planner::new(planner.random().clone(), None),
            Self::Reactive(brain, _) => *brain = Reactive::new(brain.random().clone(), Rare::new()),
        }
        either!(self, brain => brain.scopes = scopes);
    }

    /// Resets the brain for an edited domain, in which the agent may have another kind of brain. A
    /// running step continues if the new domain still has it and the brain picks it again, unless it is
    /// inside a claim or a `finally`, which the edit ends. `context` holds the old domain.
    pub fn edit(
        &mut self,
        brain_kind: BrainKind,
        root: &Call,
        new: &Domain,
        context: &mut ActContext,
    ) {
        let reactive = FULL.filter(|_| brain_kind.is_reactive());
        let mut kept = Rare::new();
        either!(self, brain => brain.abort_inside_clean_ups(context));
        for activity in self.release() {
            let has_room = reactive.is_some() || kept.is_empty();
            match activity.carried_over(context.domain, new).filter(|_| has_room) {
                Some(carried) => kept.push(carried),
                None => activity.abort(context),
            }
        }
        let (random, scopes) = (self.random().clone(), self.close_scopes(context));
        *self = match reactive {
            None => Self::Planner(Planner::new(random, kept.pop())),
            Some(built_in) => {
                let mut brain = Reactive::new(random, kept);
                if let Some(before) = self.reactive() {
                    brain.keep_states(before, root, context.domain, new);
                }
                Self::Reactive(brain, built_in)
            }
        };
        either!(self, brain => brain.scopes = scopes);
    }

    /// What is left remembers only when the agent last held a claim.
    fn close_scopes(&mut self, context: &mut ActContext) -> Scopes {
        let mut scopes = std::mem::take(either!(self, brain => &mut brain.scopes));
        scopes.close(&|_| true, false, context);
        scopes.refusals.clear();
        scopes
    }

    fn release(&mut self) -> Vec<Activity> {
        either!(self, brain => brain.release().into_iter().collect())
    }
}

/// What a new brain would decide in the given state.
pub fn plan_once(
    brain_kind: BrainKind,
    root: &Call,
    random: &Random,
    state: &mut PlanningState,
    observer: &mut impl Observer,
) -> (Verdict, Plan) {
    if IS_FULL && brain_kind.is_reactive() {
        let brain = Reactive::after_first_tick(root, random, state, observer);
        return (brain.verdict().unwrap_or(Verdict::Unfinished), brain.survey().plan);
    }
    let mut search = Search::default();
    search.begin(random);
    (search.run(root, state, observer), search.plan().clone())
}
