//! A tick: agents decide in turn while the budget lasts, and then all of them act.

use skulk_brains::Unobserved;

use crate::budget::Meter;
use crate::{Brains, Budget, Error, Operators, TICKS_PER_SECOND};

/// After a slow frame, running every missed tick would make the next frame late as well.
const MAX_TICKS_PER_UPDATE: f64 = 8.0;
/// In ticks. Without it, two frames of 1/60 s could fall a rounding error short of a tick.
const SLACK: f64 = 1e-4;

/// What a call of [`Brains::update`] or [`Brains::tick`] did.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// How many ticks ran.
    pub ticks: u32,
    /// How many agents had no turn to decide on the last of them, as the budget was spent.
    pub waiting: usize,
    /// The search steps that all the decisions took.
    pub search_steps: u64,
    /// One for each operator whose result did not fit its declaration. Its action has failed.
    /// And one for each such answer to a `sense function`, whose own expression has stood in.
    pub errors: Vec<Error>,
}

impl Brains {
    /// Call this once a frame, with the game time that has passed. It runs the ticks that have
    /// fallen due, so `wait(1)` takes a second at any frame rate. At 60 frames a second, every
    /// other frame has one.
    ///
    /// The ticks share one budget. At most 8 run, and any further time is dropped. A time that is
    /// negative or NaN counts as 0.
    pub fn update(
        &mut self,
        seconds: f64,
        budget: Budget,
        operators: &mut dyn Operators,
    ) -> Report {
        self.owed += seconds.max(0.0) * f64::from(TICKS_PER_SECOND);
        self.owed = self.owed.min(MAX_TICKS_PER_UPDATE);
        let due = (self.owed + SLACK).floor();
        self.owed -= due;
        self.run(due as u32, budget, operators)
    }

    /// Runs exactly one tick, for a game that keeps its own pace: one with turns, or with a fixed
    /// step of a thirtieth of a second.
    pub fn tick(&mut self, budget: Budget, operators: &mut dyn Operators) -> Report {
        self.run(1, budget, operators)
    }

    fn run(&mut self, ticks: u32, budget: Budget, operators: &mut dyn Operators) -> Report {
        let domain = self.domain().clone();
        let has_claims = domain.0.model.uses.claims;
        let (mut report, mut meter) = (Report { ticks, ..Report::default() }, Meter::new(budget));
        for _ in 0..ticks {
            let Self { agents, runtime, .. } = self;
            report.waiting = agents.len();
            runtime.line.recorder.iter_mut().for_each(|recorder| recorder.digest = 0);
            meter.resume();
            let snapshot = runtime.snapshot();
            let mut has_budget = true;
            if meter.is_unlimited() && !domain.0.asks {
                report.search_steps += runtime.decide_all(agents, &domain, snapshot.as_ref());
                report.waiting = 0;
            } else {
                agents.take_turns(has_claims, |agent| {
                    let steps = runtime.decide(
                        agent,
                        &domain,
                        snapshot.as_ref(),
                        operators,
                        &mut Unobserved,
                    );
                    report.search_steps += steps;
                    report.waiting -= 1;
                    has_budget = meter.charge(steps);
                    has_budget
                });
            }
            runtime.begin_turns(agents, &domain, operators);
            agents.iter_mut().for_each(|agent| runtime.act(agent, &domain, operators));
            runtime.end_tick();
            if let Some(recorder) = &mut runtime.line.recorder {
                recorder.end_tick((!has_budget).then_some(agents.len() - report.waiting));
                self.cut_if_due();
            }
        }
        report.errors = std::mem::take(&mut self.runtime.line.errors);
        if self.runtime.line.translator.is_due_a_sweep() {
            self.sweep_texts();
        }
        report
    }
}
