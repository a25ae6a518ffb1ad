//! Keeps the probes of one `expect` line up to date through one run.

use skulk_lang::testing::{Expect, Line, Probe};
use skulk_model::{AgentId, ExprKind, Value};
use skulk_run::{Event, Run};

use super::steps::StepMatcher;
use super::trial::{Fault, Trial, subject};

pub(super) struct Watch<'a> {
    pub line: &'a Line<Expect>,
    pub agent: AgentId,
    /// Once the agent has died, its id may pass to another.
    name: String,
    /// One for each probe.
    pub env: Vec<Value>,
    /// For each `always` that has broken and each `ever` that has held: on which tick, and why.
    pub turns: Vec<Option<(u32, String)>>,
    /// For each count: its probe, its event and its step.
    counters: Vec<(usize, &'static str, StepMatcher)>,
    /// Whether it must look at every tick.
    pub is_continuous: bool,
}

impl<'a> Watch<'a> {
    pub fn new(trial: &mut Trial, run: &Run, line: &'a Line<Expect>) -> Result<Self, Fault> {
        let (agent, mut env) =
            (subject(run, line)?.unwrap_or(AgentId(0)), vec![Value::None; line.probes.len()]);
        let (mut counters, mut is_continuous) = (Vec::new(), false);
        for (index, probe) in line.probes.iter().enumerate() {
            match probe {
                Probe::Count(event, step) => {
                    counters.push((index, *event, trial.matcher(run, agent, step)?));
                    env[index] = Value::Number(0.0);
                }
                Probe::Always(_) | Probe::Ever(_) => {
                    env[index] = matches!(probe, Probe::Always(_)).into();
                    is_continuous = true;
                }
                Probe::Nodes => env[index] = f64::from(run.mind_of(agent).nodes()).into(),
                Probe::Depth => env[index] = f64::from(run.mind_of(agent).depth()).into(),
                _ => {}
            }
        }
        let name = run.world.bodies().get(agent.0 as usize).map_or("", |it| &it.name).into();
        Ok(Self { line, agent, name, turns: vec![None; env.len()], env, counters, is_continuous })
    }

    pub fn counts_steps(&self) -> bool {
        !self.counters.is_empty()
    }

    pub fn count(&mut self, event: &Event) {
        let own = event.step.as_ref().filter(|_| event.agent == self.name);
        for (index, counted, matcher) in &self.counters {
            if *counted == event.event && own.is_some_and(|step| matcher.matches(step)) {
                self.env[*index] = Value::Number(self.env[*index].number() + 1.0);
            }
        }
    }

    /// Whether the line reads any fact or sense, and not only what the run has come to.
    fn reads_its_agent(&self, run: &Run) -> bool {
        let inner = self.line.probes.iter().filter_map(|probe| match probe {
            Probe::Always(inner) | Probe::Ever(inner) | Probe::Summary(_, inner) => Some(inner),
            _ => None,
        });
        let mut reads = false;
        for expr in inner.chain([&self.line.says.condition]) {
            let domain = &run.program.domain;
            reads |= expr.has(|kind| match *kind {
                ExprKind::Fact(fact) | ExprKind::Entry(fact, _) => !domain[fact].shared,
                ExprKind::Related(relation, _) => !domain[relation].shared,
                ExprKind::Sense(..)
                | ExprKind::Ask(..)
                | ExprKind::Exists(..)
                | ExprKind::Forall(..)
                | ExprKind::Count(..)
                | ExprKind::Sum(..) => true,
                _ => false,
            });
        }
        reads
    }

    /// Reads the present tick. A summary takes this run's own value.
    pub fn look(&mut self, trial: &mut Trial, run: &Run, is_last_tick: bool) -> Result<(), Fault> {
        let is_gone = run.program.world.has_crowds
            && !self.name.is_empty()
            && run.name_of(self.agent) != self.name;
        if is_gone && self.reads_its_agent(run) {
            let (name, seed, tick) = (&self.name, run.seed, run.tick());
            let why = format!(
                "`{name}` has died, so its facts cannot be read (seed {seed}, tick {tick})"
            );
            return Err(Fault::new(self.line.span, why));
        }
        let outcome = run.outcome().or(is_last_tick.then_some("timeout"));
        for (index, probe) in self.line.probes.iter().enumerate() {
            self.env[index] = match probe {
                Probe::Outcome(name) => f64::from(outcome == Some(name.as_str())).into(),
                Probe::Metric(name) if name == "ticks" => f64::from(run.tick()).into(),
                Probe::Metric(name) => run.metric(name).into(),
                Probe::Always(inner) | Probe::Ever(inner) if self.turns[index].is_none() => {
                    let value = trial.eval(run, self.agent, inner, &self.env)?;
                    if value != self.env[index] {
                        let why = trial.values_in(run, self, inner)?;
                        self.turns[index] = Some((run.tick(), why));
                    }
                    value
                }
                Probe::Summary(_, inner) => match trial.eval(run, self.agent, inner, &self.env)? {
                    Value::Bool(holds) => f64::from(holds).into(),
                    number => number,
                },
                _ => continue,
            };
        }
        Ok(())
    }
}
