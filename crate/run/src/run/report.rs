//! What a run says about itself: events as they happen, and figures at the end.

use std::hash::{Hash, Hasher};

use skulk_brains::{Event as Raised, Unobserved};
use skulk_model::{AgentId, Happening, StableHasher, Task};

use super::Run;
use crate::naming::{TOO_LONG_TO_PRINT, printed_steps};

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
        /// That branch alone.
        #[serde(skip)]
        pub branch: Option<String>,
    }

    pub struct Report {
        /// The file's or the world's outcome, `out_of_memory`, `out_of_steps`, or `timeout` if it has none yet.
        pub outcome: String,
        pub ticks: u32,
        /// A hash of the world, the facts and the running steps, in hex.
        pub checksum: String,
        pub metrics: Vec<Metric>,
    }

    pub struct Metric {
        pub name: String,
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
    /// Whether a plan was left out, as too long to print.
    has_refused: bool,
}

/// How many of the branches that run out of search steps a run remembers.
const MOST_OVERRUNS: usize = 8;

impl Run {
    /// Keeps events from now on, for [`Run::take_events`].
    pub fn record_events(&mut self) {
        self.record_up_to(usize::MAX);
    }

    pub fn record_up_to(&mut self, most_steps: usize) {
        self.scratch.log = Some(Log { events: Vec::new(), most_steps, has_refused: false });
    }

    /// The events since this was last called, in order.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.scratch.log.as_mut().map(|log| std::mem::take(&mut log.events)).unwrap_or_default()
    }

    /// Runs a tick, and reports each event soon after it happens, so that a crowd's plans are not
    /// all held as text at once. It stops reporting after a plan that is too long to print.
    pub fn tell_tick(&mut self, mut tell: impl FnMut(Event)) -> Result<(), String> {
        self.record_events();
        let (tick, mut refused) = (self.tick, None);
        self.decide_with(|run, id| {
            if refused.is_none() {
                run.decide_for(id, &mut Unobserved);
                run.take_events().into_iter().for_each(&mut tell);
                refused = run.scratch.log.as_ref().filter(|log| log.has_refused).map(|_| id);
            }
        });
        if let Some(id) = refused {
            return Err(format!("on tick {tick}, for `{}`, {TOO_LONG_TO_PRINT}", self.name_of(id)));
        }
        self.run_until(tick + 1);
        self.take_events().into_iter().for_each(tell);
        Ok(())
    }

    /// Messages about the first branches that have run out of search steps.
    pub fn overruns(&self) -> impl Iterator<Item = &str> {
        self.overruns.iter().map(|overrun| &*overrun.1)
    }

    fn note_overrun(&mut self, id: AgentId, task: Task) {
        let key = (self.agent(id).mind, task);
        if self.overruns.len() < MOST_OVERRUNS && self.overruns.iter().all(|it| it.0 != key) {
            let (why, name) = (self.mind_of(id).why_unfinished(task), self.name_of(id));
            self.overruns.push((key, format!("for `{name}` on tick {}, {why}", self.tick).into()));
        }
    }

    pub fn report(&self) -> Report {
        Report {
            outcome: self.outcome().unwrap_or("timeout").into(),
            ticks: self.tick,
            checksum: self.checksum(),
            metrics: self.metrics(),
        }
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

    /// Hashes only observable state, so that a change to a brain's internals does not invalidate
    /// links.
    pub fn checksum(&self) -> String {
        let mut hasher = StableHasher::default();
        self.tick.hash(&mut hasher);
        self.world.hash_state(&mut hasher);
        if self.program.domain.uses().shared {
            self.shared.hash(&mut hasher);
        }
        if self.program.domain.uses().scenario {
            self.held.hash(&mut hasher);
        }
        for agent in self.agents.iter() {
            agent.memory.hash(&mut hasher);
            agent.brain.current_steps().for_each(|act| act.hash(&mut hasher));
            agent.learning.iter().for_each(|learning| learning.hash(&mut hasher));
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
            if let Raised::Failure { act, reason, .. } = &event
                && self.program.world.vocabulary.is_map()
            {
                self.count_failure(id, act, reason);
            }
            match event {
                Raised::Plan(_) | Raised::SkippedPlan if self.is_lead(id) => self.plans += 1,
                Raised::Failure { ticks, .. } if self.is_lead(id) => {
                    self.failed_actions += 1;
                    self.wasted_ticks += u64::from(ticks);
                }
                Raised::Unfinished(task) => self.note_overrun(id, task),
                _ => {}
            }
            if let Some(most_steps) = self.scratch.log.as_ref().map(|log| log.most_steps) {
                match self.describe(id, &event, most_steps) {
                    Some(event) => self.log(event),
                    None => self.scratch.log.iter_mut().for_each(|log| log.has_refused = true),
                }
            }
        }
        self.scratch.raised = raised;
    }

    fn describe(&self, id: AgentId, event: &Raised, most_steps: usize) -> Option<Event> {
        let naming = self.naming(id);
        let (name, act) = match event {
            Raised::Plan(plan) => {
                let steps = Some(printed_steps(plan, most_steps, naming)?);
                return Some(Event { steps, ..self.event(id, "plan") });
            }
            Raised::SkippedPlan => return Some(self.event(id, "plan")),
            Raised::NoPlan => return Some(self.event(id, "no_plan")),
            Raised::Unfinished(task) => {
                let mind = self.mind_of(id);
                let (reason, branch) =
                    (Some(mind.why_unfinished(*task)), Some(mind.branch_label(*task)));
                return Some(Event { reason, branch, ..self.event(id, "unfinished") });
            }
            Raised::Start(act) => ("start", act),
            Raised::Success(act) => ("success", act),
            Raised::Failure { act, .. } => ("failure", act),
            Raised::Abort(act) => ("abort", act),
        };
        let reason = if let Raised::Failure { reason, .. } = event { Some(*reason) } else { None };
        let (step, reason) = (Some(naming.step(act.action, &act.args)), reason.map(String::from));
        Some(Event { step, reason, ..self.event(id, name) })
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
        let (step, steps, object, reason, branch) = Default::default();
        Event { tick: self.tick, agent, event, step, steps, object, reason, branch }
    }

    fn log(&mut self, event: Event) {
        if let Some(log) = &mut self.scratch.log {
            log.events.push(event);
        }
    }
}
