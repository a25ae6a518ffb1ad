//! What a run says about itself: events as they happen, and figures at the end.

use std::hash::{Hash, Hasher};

use skulk_brains::Event as Raised;
use skulk_model::{AgentId, Happening, StableHasher, TICKS_PER_SECOND};

use super::Run;

crate::data! {
    pub struct Event {
        pub tick: u32,
        pub agent: String,
        /// `plan`, `no_plan`, `unfinished`, `start`, `success`, `failure`, `abort`, or one of
        /// the world's own.
        pub event: &'static str,
        /// The step that started or ended.
        pub step: Option<String>,
        /// The steps of a new plan.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub steps: Option<Vec<String>>,
        /// The other party in one of the world's events.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub object: Option<String>,
        /// Why a step failed, or which branch ran out of search steps and what may help.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub reason: Option<String>,
    }

    pub struct Report {
        /// The world's outcome, or `timeout` if it has none yet.
        pub outcome: &'static str,
        pub ticks: u32,
        /// A hash of the world, the facts and the running steps, in hex.
        pub checksum: String,
        pub metrics: Vec<Metric>,
    }

    pub struct Metric {
        pub name: &'static str,
        pub value: f64,
    }

    /// What the lead agents' brains have cost. It is counted, never timed, so it repeats exactly.
    #[derive(Copy, Default, serde::Deserialize)]
    pub struct Effort {
        /// One for each agent on each tick, whether or not it changed its mind.
        pub decisions: u64,
        pub search_steps: u64,
        /// The most that one decision took.
        pub peak_steps: u64,
    }
}

impl Report {
    pub fn metric(&self, name: &str) -> Option<f64> {
        self.metrics.iter().find(|metric| metric.name == name).map(|metric| metric.value)
    }
}

pub(crate) struct Log {
    events: Vec<Event>,
    /// How many steps of a plan are written out.
    most_steps: usize,
}

impl Run {
    /// Keeps events from now on, for [`Run::take_events`].
    pub fn record_events(&mut self) {
        self.record_up_to(usize::MAX);
    }

    pub(crate) fn record_up_to(&mut self, most_steps: usize) {
        self.scratch.log = Some(Log { events: Vec::new(), most_steps });
    }

    /// The events since this was last called, in order.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.scratch.log.as_mut().map(|log| std::mem::take(&mut log.events)).unwrap_or_default()
    }

    pub fn report(&self) -> Report {
        Report {
            outcome: self.world.outcome().unwrap_or("timeout"),
            ticks: self.tick,
            checksum: self.checksum(),
            metrics: self.metrics(),
        }
    }

    pub(crate) fn metrics(&self) -> Vec<Metric> {
        let of_world = self.program.world.vocabulary.metrics.iter().map(|spec| spec.name);
        let of_all = [
            ("seconds", f64::from(self.tick) / f64::from(TICKS_PER_SECOND)),
            ("plans", self.plans.into()),
            ("failed_actions", self.failed_actions.into()),
            ("wasted_seconds", self.wasted_ticks as f64 / f64::from(TICKS_PER_SECOND)),
        ];
        let metrics = of_world.zip(self.world.metrics()).chain(of_all);
        metrics.map(|(name, value)| Metric { name, value }).collect()
    }

    pub fn effort(&self) -> Effort {
        self.effort
    }

    pub(super) fn count_decision(&mut self, id: AgentId, steps: u64) {
        if self.is_lead(id) {
            self.effort.decisions += 1;
            self.effort.search_steps += steps;
            self.effort.peak_steps = self.effort.peak_steps.max(steps);
        }
    }

    /// Of what can be observed alone, so that tuning a brain's insides makes no link differ.
    pub(crate) fn checksum(&self) -> String {
        let mut hasher = StableHasher::default();
        self.tick.hash(&mut hasher);
        self.world.hash_state(&mut hasher);
        for agent in &self.agents {
            agent.memory.hash(&mut hasher);
            agent.brain.current_steps().for_each(|act| act.hash(&mut hasher));
            agent.pupil.iter().for_each(|pupil| pupil.hash(&mut hasher));
        }
        format!("{:016x}", hasher.finish())
    }

    /// Counts what a brain has just raised, and logs it while its names can still be looked up.
    #[inline]
    pub(super) fn collect_events(&mut self, id: AgentId) {
        if !self.scratch.raised.is_empty() {
            self.collect_raised(id);
        }
    }

    fn collect_raised(&mut self, id: AgentId) {
        let mut raised = std::mem::take(&mut self.scratch.raised);
        for event in raised.drain(..) {
            match event {
                Raised::Plan(_) if self.is_lead(id) => self.plans += 1,
                Raised::Failure { ticks, .. } if self.is_lead(id) => {
                    self.failed_actions += 1;
                    self.wasted_ticks += u64::from(ticks);
                }
                _ => {}
            }
            if let Some(most_steps) = self.scratch.log.as_ref().map(|log| log.most_steps) {
                self.log(self.describe(id, &event, most_steps));
            }
        }
        self.scratch.raised = raised;
    }

    fn describe(&self, id: AgentId, event: &Raised, most_steps: usize) -> Event {
        let naming = self.naming(id);
        let (name, act) = match event {
            Raised::Plan(plan) => {
                let steps = plan.steps.iter().take(most_steps);
                let steps = steps.map(|step| naming.step(step.action, plan.args(step)));
                return Event { steps: Some(steps.collect()), ..self.event(id, "plan") };
            }
            Raised::NoPlan => return self.event(id, "no_plan"),
            Raised::Unfinished(task) => {
                let reason = Some(self.mind_of(id).why_unfinished(*task));
                return Event { reason, ..self.event(id, "unfinished") };
            }
            Raised::Start(act) => ("start", act),
            Raised::Success(act) => ("success", act),
            Raised::Failure { act, .. } => ("failure", act),
            Raised::Abort(act) => ("abort", act),
        };
        let reason = if let Raised::Failure { reason, .. } = event { Some(*reason) } else { None };
        let (step, reason) = (Some(naming.step(act.action, &act.args)), reason.map(String::from));
        Event { step, reason, ..self.event(id, name) }
    }

    pub(super) fn log_happenings(&mut self, happenings: Vec<Happening>) {
        if self.scratch.log.is_some() {
            for Happening { agent, name, object } in happenings {
                let object = object.map(|object| self.world.name(object));
                self.log(Event { object, ..self.event(agent, name) });
            }
        }
    }

    fn event(&self, id: AgentId, event: &'static str) -> Event {
        let agent = self.name_of(id).into();
        Event { tick: self.tick, agent, event, step: None, steps: None, object: None, reason: None }
    }

    fn log(&mut self, event: Event) {
        if let Some(log) = &mut self.scratch.log {
            log.events.push(event);
        }
    }
}
