//! Steps that fail again and again on a file's own map, which most often means that it lacks a way.

use std::sync::Arc;

use skulk_brains::Act;
use skulk_model::{AgentId, Operator};

use super::Run;

/// Of different actions and reasons.
const MOST_COUNTED: usize = 8;
/// A second's worth, for one agent.
const OFTEN: u32 = 30;
/// The most ticks between the failures of a streak, and the fewest failures that are worth telling of.
const STREAK_GAP: u32 = 30;
const STREAK: u32 = 3;

#[derive(Clone)]
pub(super) struct Failures {
    action: Arc<str>,
    reason: &'static str,
    count: u32,
    /// The first of them: its step, agent and tick.
    first: Arc<str>,
}

/// One agent's latest failures, while they come close together and have one reason.
#[derive(Clone, Debug)]
pub(super) struct Streak {
    act: Act,
    reason: &'static str,
    count: u32,
    last_tick: u32,
}

impl Run {
    pub(super) fn count_failure(&mut self, id: AgentId, act: &Act, reason: &'static str) {
        let (domain, action) = (&self.program.domain, &self.program.domain[act.action]);
        let inner = action.operation.as_ref().and_then(|operation| match operation.operator {
            Operator::Declared(index) => domain.operation_of_body(index),
            _ => Some(operation),
        });
        if !inner.is_some_and(|it| it.operator.is_of_world()) {
            return;
        }
        let (streak, last_tick) = (&mut self.agents[id.0 as usize].streak, self.tick);
        let so_far = streak
            .as_ref()
            .filter(|it| it.reason == reason && last_tick <= it.last_tick + STREAK_GAP);
        *streak = Some(Box::new(Streak {
            act: act.clone(),
            reason,
            count: 1 + so_far.map_or(0, |it| it.count),
            last_tick,
        }));
        if let Some(known) =
            self.failures.iter_mut().find(|it| it.reason == reason && *it.action == action.name)
        {
            known.count += 1;
        } else if self.failures.len() < MOST_COUNTED {
            let step = self.naming(id).step(act.action, &act.args);
            let first = format!("`{step}` for `{}` on tick {}", self.name_of(id), self.tick).into();
            self.failures.push(Failures {
                action: action.name.as_str().into(),
                reason,
                count: 1,
                first,
            });
        }
    }

    /// The step that an agent on a map is failing again and again, with the reason.
    pub fn keeps_failing(&self, id: AgentId) -> Option<String> {
        let Streak { act, reason, count, last_tick } =
            self.agent(id).streak.as_deref().filter(|_| skulk_model::IS_FULL)?;
        let is_on = *count >= STREAK && self.tick <= last_tick + STREAK_GAP;
        is_on
            .then(|| format!("`{}`, because {reason}", self.naming(id).step(act.action, &act.args)))
    }

    /// A message for each action that has failed often on a map.
    pub fn repeated_failures(&self) -> impl Iterator<Item = String> {
        self.failures.iter().filter(|it| it.count >= OFTEN).map(
            |Failures { action, reason, count, first }| {
                format!(
                    "`{action}` failed {} times, because {reason}. The first was {first}",
                    crate::words::grouped(*count)
                )
            },
        )
    }
}
