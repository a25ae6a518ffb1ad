//! Brains that pick what to do now and make no plan for later: behaviour trees, and state
//! machines, whose states hold trees.

mod inspection;
mod machine;
mod path;
mod turn;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skulk_model::{
    Bid, BrainKind, Call, Cooldowns, Domain, PlanningState, Random, Rare, Reads, Status, Task,
    Vigil,
};

use self::machine::Machine;
use self::path::{ActivePath, Actor};
pub use self::path::{OpenNode, Survey};
use self::turn::{Effort, Turn};
use crate::activity::Prediction;
use crate::rest::{Branch, Rests};
use crate::scopes::Scopes;
use crate::{
    ActContext, Activity, Cursor, Event, Note, Observer, Perception, Plan, Start, Verdict,
    Workspace,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Reactive {
    random: Random,
    path: ActivePath,
    /// If the root is a machine.
    machine: Option<Box<Machine>>,
    cooldowns: Cooldowns,
    /// Running steps that no node holds: halted on this tick, or left by an edit.
    detached: Rare<Activity>,
    /// Whether an edit left the detached steps, so that a node that picks the same step takes it
    /// over.
    edited: bool,
    shown: Shown,
    made_at: u32,
    verdict: Option<Verdict>,
    pub(crate) rests: Rests,
    /// What was read by the last tick, if it changed nothing.
    quiet: Reads,
    /// The next tick on which a timer that it read runs out.
    wake: u32,
    pub(crate) scopes: Scopes,
    /// The predictions of the steps that succeeded on the last tick, if a `reactive sequence` may need them.
    just_predicted: Rare<Prediction>,
}

/// The open nodes and the running steps, as of the last change.
#[derive(Clone, Debug, Serialize, Deserialize)]
enum Shown {
    Nothing,
    /// The path has not forked, so its own stack has them.
    Stack {
        has_step: bool,
    },
    Forks(Arc<Plan>),
}

skulk_model::checked!(Reactive, |it, domain| match &it.machine {
    Some(machine) => machine.fits(&it.path, domain),
    None => it.path.base().is_empty(),
});

impl Shown {
    fn has_step(&self) -> bool {
        match self {
            Self::Nothing => false,
            Self::Stack { has_step } => *has_step,
            Self::Forks(plan) => !plan.steps.is_empty(),
        }
    }
}

impl Reactive {
    pub(crate) fn new(random: Random, kept: Rare<Activity>) -> Self {
        Self {
            random,
            path: ActivePath::default(),
            machine: None,
            cooldowns: Cooldowns::default(),
            edited: !kept.is_empty(),
            detached: kept,
            shown: Shown::Nothing,
            made_at: 0,
            verdict: None,
            rests: Rests::default(),
            quiet: Reads::default(),
            wake: 0,
            scopes: Scopes::default(),
            just_predicted: Rare::new(),
        }
    }

    /// Goes on in the states that a machine was in before an edit, as far as they are still there.
    pub(crate) fn keep_states(&mut self, before: &Self, root: &Call, old: &Domain, new: &Domain) {
        self.machine =
            before.machine.as_ref().map(|it| it.carried_over(&before.path, root, old, new).into());
    }

    pub(crate) fn plan(&self) -> Option<(&Plan, usize)> {
        match &self.shown {
            Shown::Nothing => None,
            Shown::Stack { .. } => Some((self.path.stack(), 0)),
            Shown::Forks(plan) => Some((plan, 0)),
        }
    }

    pub(crate) fn random(&self) -> &Random {
        &self.random
    }

    pub(crate) fn made_at(&self) -> u32 {
        self.made_at
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    pub fn skipped(&self) -> impl Iterator<Item = Task> {
        self.rests.skipped()
    }

    pub(crate) fn rests(&self) -> &Rests {
        &self.rests
    }

    pub(crate) fn bytes(&self) -> usize {
        let shown = if let Shown::Forks(plan) = &self.shown { plan.bytes() } else { 0 };
        self.path.bytes()
            + self.cooldowns.bytes()
            + self.quiet.bytes()
            + shown
            + self.scopes.bytes()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.path.is_busy()
    }

    /// Returns whether it found nothing to change.
    pub(crate) fn decide(
        &mut self,
        root: &Call,
        perception: &Perception,
        work: &mut Workspace,
        events: &mut Vec<Event>,
        observer: &mut dyn Observer,
    ) -> bool {
        let Perception { tick, now, .. } = *perception;
        let is_woken = !self.rests.wake(tick).is_empty();
        if !is_woken && tick < self.wake && self.quiet.hold(&now) {
            return true;
        }
        self.rests.pass_over_none();
        let mut effort = Effort::of_run(std::mem::take(&mut self.rests), work.limit);
        let mut planning = PlanningState::new(now, &mut work.buffers, work.limit);
        let (verdict, progress) =
            self.think(root, Some(perception), &mut effort, &mut planning, observer);
        self.rests = effort.rests;
        if !effort.reports.is_empty() {
            events.append(&mut effort.reports);
        }
        work.spent += progress.used;
        self.wake = progress.wake;
        match progress.changed {
            true => self.quiet.forget(),
            false => planning.record(&mut self.quiet),
        }

        let is_new = self.verdict.replace(verdict) != Some(verdict);
        if planning.budget.is_spent() {
            self.give_up(root, tick, events);
            return false;
        }
        if !is_new && !progress.shows {
            return !progress.changed;
        }
        let was_busy = self.shown.has_step();
        self.shown = match self.path.has_forked() {
            true => Shown::Forks(self.picture(work)),
            false => Shown::Stack { has_step: !self.path.stack().steps.is_empty() },
        };
        self.made_at = tick;
        // Like `no_plan`, having nothing to do is reported once.
        let fell_idle = was_busy && !self.shown.has_step();
        match verdict {
            Verdict::NoPlan => events.extend(is_new.then_some(Event::NoPlan)),
            Verdict::Unfinished => {}
            _ if is_new || fell_idle || progress.picked => events.push(match &self.shown {
                _ if work.skips_plans => Event::SkippedPlan,
                Shown::Forks(plan) => Event::Plan(plan.clone()),
                _ => Event::Plan(self.picture(work)),
            }),
            _ => {}
        }
        false
    }

    /// A copy of the open nodes and the running steps.
    fn picture(&self, work: &mut Workspace) -> Arc<Plan> {
        let plan = work.picture.get_or_insert_default();
        match Arc::get_mut(plan) {
            Some(unshared) => self.path.show(unshared),
            None => {
                let mut fresh = Plan::default();
                self.path.show(&mut fresh);
                *plan = fresh.into();
            }
        }
        plan.clone()
    }

    /// After a decision that changed nothing: what must hold for the next to do the same, and until which tick.
    pub(crate) fn vigil(&self, perception: &Perception) -> Option<(Vigil, u32)> {
        (!self.edited && self.detached.is_empty() && self.just_predicted.is_empty())
            .then_some(())?;
        Some((Vigil::new(&perception.now, false).and(&self.quiet)?, self.wake))
    }

    pub(crate) fn prefetch(&self) {
        self.path.prefetch();
        self.quiet.prefetch();
    }

    /// For a brain in a lull, which has no detached step.
    pub(crate) fn trim(&mut self) {
        self.detached = Rare::new();
        self.quiet.trim();
        self.path.trim();
    }

    pub(crate) fn lone_activity(&mut self) -> Option<Option<&mut Activity>> {
        self.path.lone_activity()
    }

    /// Stops everything, because the tick has used all the budgets that it may.
    fn give_up(&mut self, root: &Call, tick: u32, events: &mut Vec<Event>) {
        self.path.reset(&mut self.detached);
        self.machine = None;
        (self.shown, self.verdict, self.made_at) =
            (Shown::Nothing, Some(Verdict::Unfinished), tick);
        self.quiet.forget();
        self.rests.ran_out(Branch::decision(root), events);
    }

    /// One tick of the tree or the machine. `perception` is `None` for a single, first tick.
    fn think(
        &mut self,
        root: &Call,
        perception: Option<&Perception>,
        effort: &mut Effort,
        planning: &mut PlanningState,
        observer: &mut dyn Observer,
    ) -> (Verdict, turn::Progress) {
        let Self { random, path, machine, cooldowns, detached, scopes, just_predicted, .. } = self;
        let is_machine = BrainKind::owning(root.task, planning.domain()) == Some(BrainKind::Fsm);
        let tick = perception.map_or(0, |it| it.tick);
        let mut turn =
            Turn::new((root, tick), (planning, effort), observer, random, cooldowns, detached);
        turn.perception = perception;
        (turn.scopes, turn.just_predicted) = (scopes, just_predicted);
        turn.note(Note::Began(Start::Root), path.stack());
        if is_machine {
            machine.get_or_insert_default().tick(path, &mut turn);
        } else {
            path.advance(&mut turn);
            path.watch(&mut turn);
            // The root starts again on the tick that it is found to have ended, but only once.
            if path.result().is_some() {
                path.start(Cursor::ROOT, &mut turn);
            }
        }
        let verdict = match path.result() {
            _ if !turn.has_steps() => Verdict::Unfinished,
            Some(false) if turn.effort.rests.skipped().next().is_some() => Verdict::Unfinished,
            Some(false) => Verdict::NoPlan,
            _ => Verdict::Found,
        };
        (verdict, turn::Progress { used: turn.used(), ..turn.progress })
    }

    pub(crate) fn bid(&self, state: &mut PlanningState, bids: &mut Vec<Bid>) {
        self.path.bid(&self.scopes, state, bids);
    }

    pub(crate) fn act(&mut self, context: &mut ActContext) {
        self.act_on(false, context);
    }

    /// If `is_stale`, the brain has not decided on the present state.
    fn act_on(&mut self, mut is_stale: bool, context: &mut ActContext) {
        let (is_edited, revision) = (std::mem::take(&mut self.edited), context.memory.revision());
        if is_edited {
            self.path.adopt(&mut self.detached);
        }
        if !self.detached.is_empty() {
            self.detached.drain(..).for_each(|activity| activity.abort(context));
        }
        if context.domain.uses().admission() {
            self.scopes.refusals.clear();
            self.path.close_scopes_left_behind(&mut self.scopes, context);
            if context.memory.revision() != revision {
                is_stale = true;
                self.quiet.forget();
            }
        }
        let Self { rests, random, scopes, just_predicted, .. } = self;
        just_predicted.clear();
        let actor = &mut Actor { rests, random, scopes, just_predicted, is_stale, is_edited };
        if self.path.act(actor, context) {
            self.quiet.forget();
        }
    }

    pub(crate) fn carry_on(&mut self, context: &mut ActContext) {
        if self.edited {
            self.detached
                .retain_mut(|activity| activity.run(&mut self.rests, context) == Status::Running);
        } else {
            self.act_on(true, context);
        }
    }

    pub(crate) fn abort_inside_clean_ups(&mut self, context: &mut ActContext) {
        if !self.scopes.open.is_empty() {
            self.path.abort_inside_clean_ups(context);
        }
    }

    /// Gives up all running steps, for the caller to abort or to hand on.
    pub(crate) fn release(&mut self) -> Rare<Activity> {
        self.path.stop(&mut self.detached);
        std::mem::take(&mut self.detached)
    }
}
