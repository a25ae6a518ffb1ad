//! The plan executor: how a planning agent keeps, changes and runs its plan on each tick.

mod acting;
mod checking;
mod choices;
mod contest;
mod deciding;
mod folding;
mod goals;
mod lookahead;
mod rivals;
mod scoping;
mod turn;
mod vigil;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skulk_model::{Random, Rare, Reads, footprint};

use self::choices::Foresight;
use self::goals::ActiveGoal;
use self::rivals::Rivals;
use self::scoping::Attachment;
use self::turn::Turn;
use crate::activity::Prediction;
use crate::rest::Rests;
use crate::scopes::Scopes;
use crate::{Activity, Plan, PlannedStep, Verdict};

/// An `htn`, `goap` or `lookahead` brain. They differ only in the root that they search from.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Planner {
    random: Random,
    plan: Option<Arc<Plan>>,
    /// A dropped plan, whose storage the next one reuses.
    #[serde(skip)]
    spare: Option<Arc<Plan>>,
    /// The index of the current step.
    next: usize,
    made_at: u32,
    running: Option<Activity>,
    /// The predictions of the step that succeeded on the last tick.
    just_predicted: Rare<Prediction>,
    /// Whether a step has succeeded or failed since the last decision.
    has_step_ended: bool,
    foresight: Foresight,
    active_goal: Option<Box<ActiveGoal>>,
    /// How the last search that mattered ended.
    verdict: Option<Verdict>,
    pub(crate) rests: Rests,
    /// What the last search from the root read, if it found nothing to do or nothing better.
    idle: Reads,
    /// What the last successful check of the plan read.
    unbroken: Reads,
    rivals: Rivals,
    pub(crate) scopes: Scopes,
    attachment: Attachment,
}

skulk_model::checked!(Planner, |it, domain| {
    let (none, open) = (Plan::default(), &it.scopes.open);
    let plan = it.plan.as_deref().unwrap_or(&none);
    // A step that outlives an edit counts as the first of no plan.
    it.next <= it.plan.as_ref().map_or(1, |plan| plan.steps.len())
        && plan.steps.is_sorted_by_key(|step| step.frames_before)
        && it.rivals.fit(plan, domain)
        && it.attachment.count <= open.len()
        && open.iter().all(|scope| scope.serial < open.len() as u64)
});

impl Planner {
    /// `running` is a step from before an edit, which goes on if the first plan begins with it.
    pub(crate) fn new(random: Random, running: Option<Activity>) -> Self {
        Self {
            random,
            plan: None,
            spare: None,
            next: 0,
            made_at: 0,
            running,
            just_predicted: Rare::new(),
            verdict: None,
            has_step_ended: false,
            foresight: Foresight::default(),
            active_goal: None,
            rests: Rests::default(),
            idle: Reads::default(),
            unbroken: Reads::default(),
            rivals: Rivals::default(),
            scopes: Scopes::default(),
            attachment: Attachment::default(),
        }
    }

    /// The plan, and the index of its current step.
    pub fn plan(&self) -> Option<(&Plan, usize)> {
        self.plan.as_deref().map(|plan| (plan, self.next))
    }

    pub fn current(&self) -> Option<(&Plan, &PlannedStep)> {
        self.plan().and_then(|(plan, next)| Some((plan, plan.steps.get(next)?)))
    }

    pub fn random(&self) -> &Random {
        &self.random
    }

    /// The tick of the search that gave the plan, or that left the agent without one.
    pub fn made_at(&self) -> u32 {
        self.made_at
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    pub(crate) fn rests(&self) -> &Rests {
        &self.rests
    }

    pub(crate) fn bytes(&self) -> usize {
        let pursued = self.active_goal.as_ref().map(|active_goal| &active_goal.plan);
        let plans = self.plan.as_ref().or(pursued).into_iter().chain(&self.spare);
        plans.map(|plan| plan.bytes()).sum::<usize>()
            + self
                .active_goal
                .as_ref()
                .map_or(0, |active_goal| active_goal.always_passing.len() * footprint::VALUE)
            + self.foresight.bytes()
            + self.idle.bytes()
            + self.unbroken.bytes()
            + self.rivals.bytes()
            + self.scopes.bytes()
    }

    fn drop_plan(&mut self) {
        self.spare =
            self.plan.take().filter(|it| it.bytes() <= footprint::SPARE).or(self.spare.take());
        (self.next, self.attachment.count, self.attachment.is_whole) = (0, 0, false);
        self.foresight.forget();
        self.idle.forget();
        self.unbroken.forget();
        self.rivals.clear();
    }
}
