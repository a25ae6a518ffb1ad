//! The scopes around the current step of a plan, and whether that step may run when its turn comes.
//!
//! Every scope around a step that has started is open. So the open scopes of a plan are always the
//! outermost of those around its current step, and a scope's serial is its place among them.

use serde::{Deserialize, Serialize};
use skulk_model::{Bid, Cooldowns, Domain, Kind, PlanningState, Rare};

use super::rivals::Deferred;
use super::{Planner, Turn};
use crate::scopes::{Admission, Around, cleans_up};
use crate::{ActContext, FrameId, Plan, Refusal, Unobserved};

/// The serial of a scope that is about to close.
const OVER: u64 = u64::MAX;

/// How the open scopes relate to the plan.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Attachment {
    /// How many belong to it. The others close when the agent next acts.
    pub count: usize,
    /// Whether those others came to their end, and are not being aborted.
    pub have_ended: bool,
    /// Whether they are all the scopes around the step that last ran.
    pub is_whole: bool,
    /// Whether that step has a `while` on it or around it.
    pub is_guarded: bool,
    pub deferred: Rare<Deferred>,
    /// The `timeout`s that the plan from the root was made without.
    pub expired: Rare<u64>,
}

impl Planner {
    #[inline]
    pub(super) fn is_shielded(&self, domain: &Domain) -> bool {
        self.scopes.shield(self.attachment.count, domain).is_some()
    }

    /// The innermost open `uninterruptible`, among the frames around the place that the plan has reached.
    pub(super) fn shield_in(
        &self,
        plan: &Plan,
        frame: Option<FrameId>,
        domain: &Domain,
    ) -> Option<FrameId> {
        let shield = self.scopes.shield(self.attachment.count, domain)?;
        let inner = plan.scopes_around(frame, domain).count().checked_sub(shield + 1)?;
        plan.scopes_around(frame, domain).nth(inner)
    }

    /// How many of the open scopes a new plan has inherited, and is still inside.
    #[inline]
    pub(super) fn scopes_kept_in(&self, plan: &Plan, domain: &Domain) -> usize {
        let Some(origin) =
            plan.origin.filter(|_| domain.uses().scopes && self.attachment.count > 0)
        else {
            return 0;
        };
        let inherited = plan.scopes_around(plan.frame_of(0), domain).filter(|it| it.0 <= origin.0);
        inherited.count().min(self.attachment.count)
    }

    /// Drops the plan if a `timeout` has expired. One around an `uninterruptible` waits.
    pub(super) fn check_timeouts(&mut self, turn: &mut Turn) {
        let (now, count) = (turn.perception.now, self.attachment.count);
        let mut heeded =
            self.scopes.open[self.scopes.shield(count, now.domain).unwrap_or(0)..count].iter();
        let expired = heeded.find(|it| {
            now.domain[it.compound].kind == Kind::Timeout
                && now.shared.tick.wrapping_sub(it.opened) >= it.ticks
        });
        if let Some(scope) = expired {
            turn.expired = std::mem::take(&mut self.attachment.expired);
            let key = Cooldowns::key(scope.compound, &scope.env);
            turn.expired.extend((!turn.expired.contains(&key)).then_some(key));
            turn.timed_out = self.scopes.open[scope.serial as usize..].to_vec();
            self.attachment.have_ended = true;
            self.drop_plan();
        }
    }

    /// Whether its step has run before under this plan, so that the scopes around it are open.
    fn is_settled(&self) -> bool {
        self.running.is_some() && self.attachment.is_whole
    }

    pub(crate) fn bid(&self, state: &mut PlanningState, bids: &mut Vec<Bid>) {
        if let Some(plan) = self.plan.as_ref().filter(|_| !self.is_settled()) {
            let around = scopes_of(plan, self.next, state.domain());
            self.scopes.bid(around.get(self.attachment.count..).unwrap_or_default(), state, bids);
        }
    }

    /// Closes the scopes that the plan has left. If a new plan has kept the running step, those that it is
    /// still inside stay open.
    pub(super) fn close_scopes_left_behind(&mut self, context: &mut ActContext) {
        let (count, have_ended) =
            (self.attachment.count, std::mem::take(&mut self.attachment.have_ended));
        if count == self.scopes.open.len() {
            return;
        }
        let plan = self.plan.as_ref().filter(|_| self.running.is_some());
        let around =
            plan.map(|plan| scopes_of(plan, self.next, context.domain)).unwrap_or_default();
        let mut rest = around.get(count..).unwrap_or_default();
        for scope in &mut self.scopes.open[count..] {
            let same =
                rest.iter().position(|it| it.compound == scope.compound && *it.env == *scope.env);
            scope.serial = same.map_or(OVER, |same| rest[same].serial);
            rest = &rest[same.map_or(0, |same| same + 1)..];
        }
        let overwritten = self.scopes.close(&|scope| scope.serial == OVER, have_ended, context);
        self.foresight.record_surprises(&overwritten);
    }

    /// Closes the scopes that end with the step that has just succeeded.
    pub(super) fn close_ended_scopes(&mut self, context: &mut ActContext) {
        let ended = self
            .plan
            .as_ref()
            .map_or(0, |it| it.scopes_ended_before(self.next, context.domain).count());
        let count = self.attachment.count.saturating_sub(ended);
        self.attachment.count = count;
        let overwritten = self.scopes.close(&|scope| scope.serial >= count as u64, true, context);
        self.foresight.record_writes(&overwritten, false);
    }

    /// Opens the scopes around the current step, and says whether it may run. If the decision `is_stale`,
    /// the step's guards are asked again. A refusal drops the plan.
    pub(super) fn admit(&mut self, is_stale: bool, context: &mut ActContext) -> bool {
        self.scopes.refusals.clear();
        // In a crowd, most steps are running, and reading their plans would be the main cost.
        if self.is_settled() && !(is_stale && self.attachment.is_guarded) {
            return true;
        }
        let Some(plan) = self.plan.clone().filter(|plan| self.next < plan.steps.len()) else {
            return false;
        };
        let (step, domain) = (&plan.steps[self.next], context.domain);
        let is_contested = context.shared.has_moved()
            && self.running.is_none()
            && self.next == 0
            && self.made_at == context.shared.tick;
        let still_holds = |state: &mut PlanningState| {
            let first_heeded = self.shield_in(&plan, step.at.frame, domain).map_or(0, |it| it.0);
            self.hide_own_success(state);
            plan.admits_heeding(
                first_heeded,
                (step, self.next),
                self.running.is_some(),
                state,
                &mut Unobserved,
            ) && (!is_contested || is_still_chosen(&plan, state))
        };
        let admission = match is_stale && context.ask(still_holds) != Some(true) {
            true => Admission::Refused(None),
            false => self.enter_scopes(&plan, context),
        };
        let claim = match admission {
            Admission::Granted => {
                self.attachment.is_whole = true;
                self.attachment.is_guarded =
                    domain[step.action].holds.is_some() || plan.watched(step.at).is_some();
                return true;
            }
            Admission::Deferred if self.running.is_none() => return false,
            Admission::Deferred => None,
            Admission::Refused(claim) => claim,
        };
        self.scopes.refusals.push(Refusal {
            tick: context.shared.tick,
            act: plan.act(step),
            claim,
        });
        self.abort_running(context);
        self.drop_plan();
        self.scopes.close(&|_| true, false, context);
        false
    }

    fn enter_scopes(&mut self, plan: &Plan, context: &mut ActContext) -> Admission {
        let mut around = scopes_of(plan, self.next, context.domain);
        let count = around.len();
        if count > self.scopes.open.len() {
            let open = &self.scopes.open;
            around
                .retain(|it| open.binary_search_by_key(&it.serial, |scope| scope.serial).is_err());
            let admission = self.scopes.enter(&around, context);
            if admission != Admission::Granted {
                return admission;
            }
            skulk_model::sort_by_number(&mut self.scopes.open, |scope| scope.serial as i64);
        }
        self.attachment.count = count;
        Admission::Granted
    }

    pub(crate) fn abort_inside_clean_ups(&mut self, context: &mut ActContext) {
        if self.scopes.open.iter().any(|scope| cleans_up(&context.domain[scope.compound])) {
            self.abort_running(context);
        }
    }
}

/// The scopes around a step, outermost first.
fn scopes_of<'a>(plan: &'a Plan, step: usize, domain: &Domain) -> Vec<Around<'a>> {
    let frame = plan.steps.get(step).and_then(|step| step.at.frame);
    let frames: Vec<FrameId> = plan.scopes_around(frame, domain).collect();
    let around = |(id, serial): (FrameId, u64)| Around {
        compound: plan[id].compound,
        env: plan.variables(id),
        serial,
    };
    frames.into_iter().rev().zip(0..).map(around).collect()
}

/// Whether the `when`s that a new plan passed on the way to its first step still hold. A goal's is asked only once.
fn is_still_chosen(plan: &Plan, state: &mut PlanningState) -> bool {
    let mut entered = plan
        .around(plan.steps[0].at)
        .take_while(|id| plan.origin.is_none_or(|origin| id.0 > origin.0));
    entered.all(|id| {
        let compound = &state.domain()[plan[id].compound];
        compound.kind == Kind::Goal || state.allows(&compound.guard.when, plan.variables(id))
    })
}
