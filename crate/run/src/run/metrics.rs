//! A run's metrics: the file's own, its world's, and those that every run has.

use skulk_model::{Measure, PlanningBuffers, TICKS_PER_SECOND, Value};

use super::{Metric, Run};

impl Run {
    /// The metrics that every run has.
    pub const COUNTS: [&str; 4] = ["seconds", "plans", "failed_actions", "wasted_seconds"];

    pub fn metrics(&self) -> Vec<Metric> {
        let names = self.program.metrics().map(|metric| metric.0);
        let all = names.zip(self.readings()).chain(self.counts());
        all.map(|(name, value)| Metric { name: name.into(), value }).collect()
    }

    /// One of them, without working out the rest.
    pub fn metric(&self, name: &str) -> Option<f64> {
        if let Some(own) = self.own_metrics().iter().find(|metric| metric.name == name) {
            return Some(self.measure(own));
        }
        let names = self.program.world.vocabulary.metrics.iter().map(|spec| spec.name);
        names.zip(self.world.metrics()).chain(self.counts()).find(|it| it.0 == name).map(|it| it.1)
    }

    /// One for each of [`Program::metrics`](crate::Program::metrics).
    pub fn readings(&self) -> Vec<f64> {
        self.own_metrics()
            .iter()
            .map(|metric| self.measure(metric))
            .chain(self.world.metrics())
            .collect()
    }

    fn own_metrics(&self) -> &[Measure] {
        if skulk_model::IS_FULL { &self.program.domain.scenario.metrics } else { &[] }
    }

    /// The mean over the agents that it is about. NaN if there are none, or it runs out of steps.
    fn measure(&self, metric: &Measure) -> f64 {
        let (mut buffers, mut budget) = (PlanningBuffers::default(), self.scenario_budget());
        let (audience, mut total) = (self.audience(metric.audience), 0.0);
        for who in &audience {
            total += match self
                .evaluate(*who, (&mut buffers, &mut budget), |state| state.eval(&metric.value, &[]))
            {
                _ if budget.is_spent() => return f64::NAN,
                Value::Bool(truth) => f64::from(truth),
                number => number.number(),
            };
        }
        total / audience.len() as f64
    }

    fn counts<'a>(&self) -> [(&'a str, f64); 4] {
        let seconds = |ticks: f64| ticks / f64::from(TICKS_PER_SECOND);
        let values = [
            seconds(self.tick.into()),
            self.plans.into(),
            self.failed_actions.into(),
            seconds(self.wasted_ticks as f64),
        ];
        std::array::from_fn(|at| (Self::COUNTS[at], values[at]))
    }
}
