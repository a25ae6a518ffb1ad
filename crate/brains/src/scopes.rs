//! Scopes: compound tasks that hold something from the start of their first step until they end.
//! That is a claim, a `finally` to apply, a shield against news, or a timer. Scopes open and close
//! only in an agent's turn to act.

use serde::{Deserialize, Serialize};
use skulk_model::{
    Args, Bid, Budget, Compound, CompoundId, Cooldowns, Domain, IS_FULL, Kind, ObjectId,
    PlanningState, Rare, Slot, Task, Tuple, Value, footprint, ticks_in,
};

use crate::rest::Rests;
use crate::{Act, ActContext};

/// A scope that is open.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Scope {
    pub compound: CompoundId,
    pub env: Args,
    /// The object that it holds.
    pub claim: Option<ObjectId>,
    /// The tick on which its first step started.
    pub opened: u32,
    /// The ticks of a planner's `cooldown` or `timeout`.
    pub ticks: u32,
    /// How its brain tells it from the others.
    pub(crate) serial: u64,
}

skulk_model::checked!(Scope, |it, domain| it.env.len() == domain[it.compound].variables.len());

/// A scope around a step, which may not be open yet.
#[derive(Clone, Copy)]
pub(crate) struct Around<'a> {
    pub compound: CompoundId,
    pub env: &'a [Value],
    pub serial: u64,
}

/// A step that the agent decided on, but could not start or go on with when its turn came.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Refusal {
    pub tick: u32,
    pub act: Act,
    /// The object that it could not claim. With `None`, a guard had turned false.
    pub claim: Option<ObjectId>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Admission {
    Granted,
    /// A claim that the step needs was released on this tick. The step waits, and bids again on the next.
    Deferred,
    Refused(Option<ObjectId>),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Scopes {
    /// An inner one comes after those around it.
    pub open: Rare<Scope>,
    /// Those of the agent's latest turn.
    pub refusals: Rare<Refusal>,
    /// The tick after it last released a claim.
    empty_handed_since: u32,
}

impl Scopes {
    pub const NONE: &'static Self =
        &Self { open: Rare::new(), refusals: Rare::new(), empty_handed_since: 0 };

    pub fn is_open(&self, serial: u64) -> bool {
        self.open.iter().rev().any(|scope| scope.serial == serial)
    }

    pub fn bytes(&self) -> usize {
        self.open.len() * footprint::RECORD
    }

    /// Bids for the claims that a step would take by opening these scopes.
    pub fn bid(&self, entering: &[Around], state: &mut PlanningState, bids: &mut Vec<Bid>) {
        let domain = state.domain();
        let objects: Tuple = entering
            .iter()
            .filter_map(|it| claim_of(&domain[it.compound], it.env, state))
            .collect();
        if !objects.is_empty() {
            let is_holding = self.open.iter().any(|scope| scope.claim.is_some());
            let empty_handed_since = if is_holding { u32::MAX } else { self.empty_handed_since };
            bids.push(Bid { agent: state.situation().agent, empty_handed_since, objects });
        }
    }

    /// Opens all of these scopes, outermost first, or none.
    pub fn enter(&mut self, entering: &[Around], context: &mut ActContext) -> Admission {
        if entering.is_empty() {
            return Admission::Granted;
        }
        let (agent, opened) = (context.agent, context.shared.tick);
        let scopes = context.ask(|state| {
            let scope = |&Around { compound: id, env, serial }| {
                let compound = &state.domain()[id];
                let seconds = compound.argument.as_ref().filter(|_| compound.kind.is_timer());
                let ticks = seconds.map_or(0, |it| ticks_in(state.eval(it, env).number()));
                let is_cooling =
                    compound.kind == Kind::Cooldown && state.is_cooling(Cooldowns::key(id, env));
                let claim = claim_of(compound, env, state);
                (!is_cooling).then(|| Scope {
                    compound: id,
                    env: env.into(),
                    claim,
                    opened,
                    ticks,
                    serial,
                })
            };
            entering.iter().map(scope).collect::<Option<Vec<_>>>()
        });
        let Some(scopes) = scopes.flatten() else { return Admission::Refused(None) };

        let claims = &mut context.shared.claims;
        let wanted = scopes.iter().filter_map(|scope| scope.claim);
        let mut closed =
            wanted.clone().filter(|object| !claims.is_open_to(*object, agent)).peekable();
        if closed.peek().is_some() {
            let taken = closed.find(|object| !claims.is_just_released(*object));
            return taken.map_or(Admission::Deferred, |object| Admission::Refused(Some(object)));
        }
        wanted.for_each(|object| claims.take(object, agent));
        self.open.extend(scopes);
        Admission::Granted
    }

    /// Closes the scopes that are over, innermost first. If they `have_ended`, and were not aborted, their
    /// cooldowns begin. Returns what their `finally`s wrote, each slot with its old value.
    pub fn close(
        &mut self,
        is_over: &dyn Fn(&Scope) -> bool,
        have_ended: bool,
        context: &mut ActContext,
    ) -> Vec<(Slot, Value)> {
        let (mut overwritten, next_tick) = (Vec::new(), context.shared.tick.saturating_add(1));
        for index in (0..self.open.len()).rev().filter(|_| IS_FULL) {
            if !is_over(&self.open[index]) {
                continue;
            }
            let Scope { compound: id, env, claim, ticks, .. } = self.open.remove(index);
            let compound = &context.domain[id];
            context.apply(
                None,
                &compound.finally,
                (Task::Compound(id), &env),
                &mut Rests::default(),
            );
            overwritten.append(&mut context.buffers.overwritten);
            if let Some(object) = claim.filter(|_| self.open.iter().all(|it| it.claim != claim)) {
                context.shared.claims.release(object);
                self.empty_handed_since = next_tick;
            }
            if have_ended && compound.kind == Kind::Cooldown && ticks > 0 {
                let (key, end) = (Cooldowns::key(id, &env), next_tick.saturating_add(ticks));
                context.memory.cooldowns.begin(
                    key,
                    context.shared.tick,
                    end,
                    &mut Budget::unlimited(),
                );
            }
        }
        overwritten
    }

    /// The innermost of the first `count` that is `uninterruptible`.
    #[inline]
    pub fn shield(&self, count: usize, domain: &Domain) -> Option<usize> {
        self.open[..count].iter().rposition(|it| domain[it.compound].kind == Kind::Uninterruptible)
    }
}

/// Whether its end changes the state, so that a step inside it cannot outlive it.
pub(crate) fn cleans_up(compound: &Compound) -> bool {
    compound.kind == Kind::Claim || !compound.finally.is_empty()
}

/// The object that a compound would claim. A claim on `none` holds nothing.
pub(crate) fn claim_of(
    compound: &Compound,
    env: &[Value],
    state: &mut PlanningState,
) -> Option<ObjectId> {
    let object = compound.argument.as_ref().filter(|_| compound.kind == Kind::Claim)?;
    state.eval(object, env).object()
}

/// The same, if another agent holds that object.
pub(crate) fn lost_claim(
    compound: &Compound,
    env: &[Value],
    state: &mut PlanningState,
) -> Option<ObjectId> {
    claim_of(compound, env, state).filter(|object| state.is_claimed(*object))
}
