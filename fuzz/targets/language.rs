//! A source: checked, given editor help and, if it compiles, formatted, reshaped, planned, explained and run.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use skulk_editor::{Gesture, NodePart};
use skulk_fuzz::{apply, assert_placed, is_light, watch};
use skulk_grading::exercise;
use skulk_run::{PlanRequest, Program, Severity};
use skulk_session::Session;

fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = skulk_editor::read_source(bytes) else { return };
    let problems = skulk_run::check(&source);
    assert_placed(&source, &problems);
    let chance = bytes.iter().fold(0_u32, |sum, byte| sum.wrapping_mul(31) ^ u32::from(*byte));
    help(&source, chance);
    if problems.iter().all(|problem| problem.severity != Severity::Error) {
        format(&source);
        reshape(&source, chance);
        run(&source);
    }
});

/// One kind of help, at one place: each reads the whole source again.
fn help(source: &str, chance: u32) {
    let at = chance / 8 % (source.len() as u32 + 2);
    match chance % 8 {
        0 | 1 => drop(skulk_editor::complete(source, at)),
        2 => drop((skulk_editor::hover(source, at), skulk_editor::definition(source, at))),
        3 => drop(skulk_editor::rename(source, at, "renamed")),
        4 => skulk_editor::quick_fixes(source)
            .iter()
            .for_each(|fix| drop(apply(source, &fix.change))),
        5 => drop(skulk_editor::highlight(source)),
        6 => drop(exercise::handout(source)),
        _ => drop(skulk_editor::outline(source)),
    }
}

fn format(source: &str) {
    let Ok(tidy) = skulk_editor::format(source) else { return };
    let ink =
        |text: &str| text.replace(|c: char| !c.is_alphanumeric() && !c.is_ascii_graphic(), "");
    assert_eq!(ink(&tidy), ink(source), "only white space changes");
    assert_eq!(skulk_editor::format(&tidy).as_ref(), Ok(&tidy), "a second pass changes nothing");
}

/// One gesture on the network. It may be refused, but must not leave an error.
fn reshape(source: &str, chance: u32) {
    let mut session = Session::new(1);
    if is_light(source) {
        session.load(source);
    }
    let Some(network) = session.network(false) else { return };
    let pick = |salt: u32| &network.nodes[(chance / salt) as usize % network.nodes.len()];
    let (node, parent) = (pick(7).from, pick(701).from);
    let gesture = match chance % 6 {
        0 => Gesture::Move { node, parent, before: None },
        1 => Gesture::Wrap { node, wrapper: "sequence".into() },
        2 => Gesture::Unwrap { node },
        3 => Gesture::Delete { node },
        4 => Gesture::Connect { from: node, to: parent },
        _ => Gesture::Write { node, part: NodePart::Guard, text: pick(701).caption.clone() },
    };
    let Ok(done) = skulk_editor::reshape(source, &gesture, &[]) else { return };
    let text = done.changes.iter().rfold(source.to_string(), |text, change| apply(&text, change));
    assert!(skulk_run::check(&text).iter().all(|problem| problem.severity != Severity::Error));
}

fn run(source: &str) {
    let Some(program) = is_light(source).then(|| Program::compile(source).unwrap()) else { return };
    let request = PlanRequest { budget: 2_000, ..PlanRequest::default() };
    let plain = program.plan(&request).map(|plan| plan.steps);
    let explained = skulk_explain::plan(&program, &request).map(|it| it.report.steps);
    assert_eq!(explained, plain, "explaining does not change the plan");
    let mut session = Session::new(1);
    session.load(source);
    watch(&mut session);
}

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    skulk_fuzz::mutate_text(data, size, most, seed)
});
