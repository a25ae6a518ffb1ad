//! The link that opens a failed run at the tick that went wrong.

use skulk_diagnostic::Fix;
use skulk_lang::assist::{apply, restage};
use skulk_lang::outline::{ItemKind, Outline};
use skulk_model::AgentId;

use super::trial::Trial;
use crate::history::arrive;
use crate::link::{Link, Moment};
use crate::program::read;
use crate::{Input, Program, Run};

/// A moment of one of a test's runs.
pub(super) struct Scene {
    pub seed: u32,
    pub tick: u32,
    pub agent: String,
    pub inputs: Vec<Input>,
    /// A role, and the `agent` line that gives it the task to plan.
    pub task: Option<(String, String)>,
}

impl Scene {
    pub fn of(run: &Run, agent: AgentId, inputs: &[Input]) -> Self {
        let (seed, agent) = (run.seed as u32, run.name_of(agent).into());
        Self { seed, tick: run.tick(), agent, inputs: inputs.to_vec(), task: None }
    }
}

impl Trial<'_> {
    /// `None` if no source can say what the test does, as when a task takes a level's object.
    pub fn replay(&self, scene: Scene) -> Option<Link> {
        let Scene { seed, tick, agent, inputs, task } = scene;
        let source = &*self.program.source;
        let mut start = restage(source, &read(source), &self.program.level, &self.program.rules);
        if let Some((role, line)) = task {
            start = with_agent(&start, &role, line);
        }
        let mut run = Run::new(&Program::compile(&start).ok()?, seed.into());
        // A run that has used up the budget is not worth as much again.
        let checksum = (!self.is_spent()).then(|| {
            while run.tick() < tick && !run.has_ended() {
                arrive(&mut run, &inputs);
                run.run_until(run.tick() + 1);
            }
            run.report().checksum
        });
        let start = (start != source).then_some(start);
        let moment = Moment { tick, checksum, start, inputs, agent: Some(agent) };
        Some(Link { seed: Some(seed), moment: Some(moment), ..Link::new(source) })
    }
}

fn with_agent(source: &str, role: &str, line: String) -> String {
    let items = Outline::of(source).items;
    match items.iter().find(|item| item.kind == ItemKind::Agent && item.name == role) {
        Some(old) => apply(source, &[Fix { span: old.span, text: line }]),
        None => format!("{source}\n{line}\n"),
    }
}
