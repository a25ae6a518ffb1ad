//! How a run ends, other than by its world's own outcomes: by one of the file's, or at a limit.

use std::sync::Arc;

use skulk_diagnostic::{Lines, Span};
use skulk_model::{Budget, PlanningBuffers};

use super::Run;

/// No agent takes a turn after this, and it takes effect at the end of its tick.
#[derive(Clone)]
pub(super) struct Ending {
    tick: u32,
    outcome: Arc<str>,
    /// If it is a limit, what passed it.
    why: Option<Arc<str>>,
}

impl Run {
    /// The run's own outcome, or else its world's.
    pub fn outcome(&self) -> Option<&str> {
        self.ended().map(|it| &*it.outcome).or_else(|| self.world.outcome())
    }

    /// Why it ended, if it has run out of memory, or its laws have run out of steps.
    pub fn overflow(&self) -> Option<&str> {
        self.ended()?.why.as_deref()
    }

    fn ended(&self) -> Option<&Ending> {
        self.ending.as_ref().filter(|it| it.tick < self.tick)
    }

    pub(super) fn end(&mut self, outcome: &str, why: Option<String>) {
        self.ending =
            Some(Ending { tick: self.tick, outcome: outcome.into(), why: why.map(Arc::from) });
    }

    pub(super) fn run_out_of_steps(&mut self, what: &str, place: Span) {
        let (line, tick) = (Lines::new(&self.program.source).position(place.start).line, self.tick);
        let limit = crate::words::grouped(self.scenario_budget().steps_left() as u32);
        let why = format!(
            "{what} passed their limit of {limit} steps on tick {tick}, at line {line}: go through fewer objects"
        );
        self.end("out_of_steps", Some(why));
    }

    /// Ends the run on the first of the file's outcomes that holds.
    pub(super) fn judge(&mut self, buffers: &mut PlanningBuffers, budget: &mut Budget) {
        for outcome in &self.program.domain.scenario.clone().outcomes {
            let holds = |who| {
                self.evaluate(who, (buffers, budget), |state| {
                    state.eval(&outcome.value, &[]).is_true()
                })
            };
            let holds = self.audience(outcome.audience).into_iter().any(holds);
            if budget.is_spent() {
                return self.run_out_of_steps("the outcomes", outcome.span);
            } else if holds {
                return self.end(&outcome.name, None);
            }
        }
    }
}
