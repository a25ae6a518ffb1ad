//! The example that the playground opens on is caught, until the move that it suggests is made.

use skulk_examples::EXAMPLES;
use skulk_model::TICKS_PER_SECOND;
use skulk_run::{Program, Report, Run, check};
use skulk_session::Session;

const SOURCE: &str = EXAMPLES[0].source;
const MINUTE: u32 = 60 * TICKS_PER_SECOND;

/// The source after the move, as its first comment words it.
fn moved() -> String {
    let header = SOURCE.split_once("\n\n").unwrap().0.replace("\n// ", " ");
    let hint = header.split_once("Try it: ").unwrap().1;
    let [
        "move ",
        name,
        " above ",
        other,
        ", and the spy gets out. You can drag it in the Network.",
    ] = hint.split('`').collect::<Vec<_>>()[..]
    else {
        panic!("{hint}")
    };
    let branch = |name| {
        let rest = &SOURCE[SOURCE.find(&format!("\n  sequence {name} ")).unwrap()..];
        rest.split_inclusive("\n  }").next().unwrap()
    };
    let (lower, upper) = (branch(name), branch(other));
    let neighbours = format!("{upper}{lower}");
    assert!(SOURCE.contains(&neighbours), "it takes more than one move");
    SOURCE.replace(&neighbours, &format!("{lower}{upper}"))
}

fn on_200_seeds(source: &str) -> impl Iterator<Item = (Report, u32)> {
    assert_eq!(check(source), []);
    let program = Program::compile(source).unwrap();
    (1..=200).map(move |seed| {
        let mut run = Run::new(&program, seed);
        run.run_until(MINUTE);
        (run.report(), run.tick() / TICKS_PER_SECOND)
    })
}

fn at(tick: u32) -> Session {
    let mut session = Session::new(1);
    session.load(SOURCE);
    session.seek(tick);
    session
}

fn plan(session: &Session) -> Vec<String> {
    session.view().unwrap().plan.steps.into_iter().map(|step| step.text).collect()
}

fn outcome(mut session: Session) -> String {
    session.seek(MINUTE);
    session.view().unwrap().outcome.unwrap()
}

#[test]
fn it_is_short_and_narrow() {
    let brain = SOURCE.split_once("\n\n// @ spy").unwrap().0;
    assert!(brain.lines().filter(|line| !line.is_empty()).count() <= 35);
    assert!(SOURCE.lines().all(|line| line.chars().count() <= 50));
}

#[test]
fn as_written_the_spy_rushes_and_is_shot() {
    assert_eq!(plan(&at(0)), ["walk(button_a)", "press(button_a)", "walk(exit)"]);
    for (report, seconds) in on_200_seeds(SOURCE) {
        assert_eq!((report.outcome.as_str(), seconds), ("dead", 6));
    }
}

#[test]
fn after_the_move_it_gets_out_unseen() {
    for (report, seconds) in on_200_seeds(&moved()) {
        assert_eq!((report.outcome.as_str(), seconds), ("escaped", 18));
        assert_eq!(report.metric("detections"), Some(0.0));
    }
}

#[test]
fn the_move_rescues_it_on_any_tick_until_the_first_shot_and_starts_an_ended_run_again() {
    let moved = moved();
    for tick in (0..=168).chain([MINUTE]) {
        let mut session = at(tick);
        assert_eq!(session.edit(&moved), []);
        assert_eq!(plan(&session), ["walk(cover_1)", "keep_still"], "on tick {tick}");
        assert_eq!(outcome(session), "escaped", "on tick {tick}");
    }
}
