//! Worlds that a file describes itself.

mod bodies;
mod editing;
mod laws;
mod levels;
mod properties;
mod walking;

use skulk_model::{PlanningBuffers, Point};
use skulk_run::{Event, PlanRequest, Program, Run, Severity};

const IDLE: &str = "action idle { do wait(1000) }";

fn compile(source: &str) -> Program {
    Program::compile(source).unwrap_or_else(|problems| panic!("{problems:#?}"))
}

fn start(source: &str) -> Run {
    Run::new(&compile(source), 1)
}

fn after(source: &str, ticks: u32) -> Run {
    let mut run = start(source);
    run.run_until(ticks);
    run
}

/// A level whose rows are separated by `/`.
fn level(rows: &str) -> String {
    format!("level \"\"\"\n{}\n\"\"\"\n", rows.replace('/', "\n"))
}

/// An agent's value of an expression, as it prints.
fn value(run: &Run, agent: &str, expr: &str) -> String {
    let types = ["number", "bool", "place"].into_iter();
    let (_, call) = (types.filter_map(|ty| {
        let source = format!("{}\naction probe(it: {ty}) {{}}", run.program.source);
        skulk_lang::compile_call(&skulk_run::read(&source), &format!("probe({expr})")).ok()
    }))
    .next()
    .unwrap_or_else(|| panic!("`{expr}` does not compile"));
    let id = run.find_agent(agent).unwrap();
    let lent = (&mut PlanningBuffers::default(), &mut run.scenario_budget());
    run.naming(id).brief(run.evaluate(Some(id), lent, |state| state.eval(&call.args[0], &[])))
}

fn position(run: &Run, agent: &str) -> Option<(f32, f32)> {
    run.position(run.find_agent(agent).unwrap()).map(|Point { x, y }| (x, y))
}

fn events(source: &str, ticks: u32) -> Vec<Event> {
    let mut run = start(source);
    run.record_events();
    run.run_until(ticks);
    run.take_events()
}

/// The tick and the kind of the first step's ending, with any reason.
fn first_ending(source: &str) -> String {
    let is_ending = |it: &Event| ["success", "failure", "abort"].contains(&it.event);
    let Event { tick, event, reason, .. } =
        events(source, 600).into_iter().find(is_ending).unwrap();
    format!("{tick} {event} {}", reason.unwrap_or_default()).trim().into()
}

fn plan(source: &str) -> String {
    compile(source).plan(&PlanRequest::default()).unwrap().steps.join("; ")
}

/// The first error, as `line:column message: help`.
fn error(source: &str) -> String {
    let mut found = skulk_run::check(source).into_iter();
    let it = found
        .find(|it| it.severity == Severity::Error)
        .unwrap_or_else(|| panic!("no error in {source}"));
    format!("{}:{} {}: {}", it.line, it.column, it.message, it.help.unwrap_or_default())
}
