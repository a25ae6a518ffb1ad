//! The infiltration examples, run to the end on many levels.
//!
//! With `--nocapture`, the tests on guarded levels print the figures in `docs/infiltration.md`.

mod levels;

use std::ops::Range;

use skulk_examples::EXAMPLES;
use skulk_model::TICKS_PER_SECOND;
use skulk_run::{Event, Program, Report, Run, check};
use skulk_worlds::INFILTRATION;

const SPIES: [&str; 7] =
    ["infiltration", "thesis", "heist", "reckless", "spy-tree", "spy-fsm", "spy-goap"];
const FIVE_MINUTES: u32 = 300 * TICKS_PER_SECOND;
/// The rules and the domains were tuned on seeds below 1,000.
const SEEDS: Range<u64> = 5_000..5_200;

fn source(example: &str) -> &'static str {
    EXAMPLES.iter().find(|it| it.name == example).unwrap().source
}

fn compile(source: &str) -> Program {
    let program = Program::compile(source).unwrap();
    assert_eq!(program.warnings(), []);
    program
}

/// The same source on a generated level of eight rooms.
fn generated(source: &str, guards: u32) -> Program {
    let (before, level) = source.split_once("\nlevel ").unwrap();
    let end = if level.starts_with("generated") { ")" } else { "\n\"\"\"" };
    let (_, after) = level.split_once(end).unwrap();
    compile(&format!("{before}\nlevel generated(rooms: 8, guards: {guards}){after}"))
}

fn edited(source: &str, old: &str, new: &str) -> String {
    assert!(source.contains(old), "{old}");
    source.replace(old, new)
}

fn finish(program: &Program, seed: u64) -> Report {
    let mut run = Run::new(program, seed);
    run.run_until(FIVE_MINUTES);
    run.report()
}

/// How the run on seed 1 ends, and what the spies do in it.
fn story(program: &Program) -> (Report, Vec<Event>) {
    let mut run = Run::new(program, 1);
    run.record_events();
    run.run_until(FIVE_MINUTES);
    let mut events = run.take_events();
    events.retain(|event| event.agent.starts_with("spy"));
    (run.report(), events)
}

fn first_start(events: &[Event], action: &str) -> Option<u32> {
    let starts = |it: &&Event| {
        it.event == "start" && it.step.as_ref().is_some_and(|step| step.starts_with(action))
    };
    events.iter().find(starts).map(|event| event.tick)
}

/// Means over many runs.
struct Score {
    escaped: f64,
    damage: f64,
}

fn score(title: &str, reports: impl Iterator<Item = Report>) -> Score {
    let reports: Vec<Report> = reports.collect();
    let mean = |name| {
        reports.iter().map(|it| it.metric(name).unwrap()).sum::<f64>() / reports.len() as f64
    };
    let (escaped, damage, detections) = (mean("escaped"), mean("damage"), mean("detections"));
    println!("| {title} | {:.1}% | {damage:.1} | {detections:.1} |", 100.0 * escaped);
    Score { escaped, damage }
}

fn score_on_generated(title: &str, source: &str) -> Score {
    let program = generated(source, 3);
    score(&format!("generated | {title}"), SEEDS.map(|seed| finish(&program, seed)))
}

#[test]
fn every_spy_gets_out_of_every_generated_level_without_guards() {
    for spy in SPIES {
        let program = generated(source(spy), 0);
        for seed in SEEDS {
            assert_eq!(finish(&program, seed).outcome, "escaped", "{spy}, seed {seed}");
        }
    }
}

#[test]
fn every_spy_gets_out_of_the_drawn_levels_that_have_a_way_out() {
    for spy in SPIES {
        let program = compile(source(spy));
        for (name, level) in levels::drawn("") {
            let unguarded = level.replace(|tile: char| tile.is_ascii_digit(), ".");
            let expected = if name.starts_with("shut") { "timeout" } else { "escaped" };
            let report = finish(&program.with_level(&unguarded).unwrap(), 1);
            assert_eq!(report.outcome, expected, "{spy} on {name}");
        }
    }
}

#[test]
fn every_spy_gets_out_of_awkward_levels_with_or_without_the_map() {
    let solvable = (5_000..).map(levels::awkward).filter(|level| levels::has_way_out(level));
    let programs = SPIES.map(|spy| (spy, compile(source(spy))));
    for (seed, level) in (0..400).zip(solvable) {
        for (spy, program) in &programs {
            let mut program = program.with_level(&level).unwrap();
            if seed % 4 == 0 {
                program = program.with_rule("map_known=true").unwrap();
            }
            assert_eq!(finish(&program, seed).outcome, "escaped", "{spy}, seed {seed}\n{level}");
        }
    }
}

#[test]
fn cameras_with_no_guards_to_call_hold_no_spy_back() {
    for spy in SPIES {
        let program = compile(source(spy));
        for seed in SEEDS.take(100) {
            let level = levels::guarded(seed, 8).replace(['1', '2', '3', '*'], "!");
            let report = finish(&program.with_level(&level).unwrap(), seed);
            assert_eq!(report.outcome, "escaped", "{spy}\n{level}");
        }
    }
}

#[test]
fn the_checker_warns_of_just_those_levels_that_have_no_way_out() {
    let program = compile(source("heist"));
    for level in (0..1_000).map(levels::awkward) {
        let warned = program.check_level(&level).iter().any(|it| it.message.contains("no way out"));
        assert_eq!(warned, !levels::has_way_out(&level), "\n{level}");
    }
}

#[test]
fn with_no_way_out_a_spy_waits_and_neither_thrashes_nor_searches_for_ever() {
    let shut = (5_000..).map(levels::awkward).filter(|level| !levels::has_way_out(level));
    let many_buttons = "@abcdefghijklmnop#>\nABCDEFGHIJKLMNOP".to_string();
    for level in shut.take(8).chain([many_buttons]) {
        for spy in SPIES {
            let (report, events) = story(&compile(source(spy)).with_level(&level).unwrap());
            let most_plans = 700.0 * level.matches('@').count() as f64;
            assert_eq!(report.outcome, "timeout", "{spy}\n{level}");
            assert!(report.metric("plans").unwrap() < most_plans, "{spy}\n{level}");
            assert!(events.iter().all(|event| event.event != "unfinished"), "{spy}\n{level}");
        }
    }
}

#[test]
fn spies_take_turns_to_open_doors_for_each_other_before_any_leaves() {
    let solvable = (0..).map(levels::relay).filter(|level| levels::has_way_out(level));
    let programs = SPIES.map(|spy| (spy, compile(source(spy))));
    for level in solvable.take(200).chain([">@.a.B..c\n#\n>C@A.b".into()]) {
        for (spy, program) in &programs {
            let report = finish(&program.with_level(&level).unwrap(), 1);
            assert_eq!(report.outcome, "escaped", "{spy}\n{level}");
        }
    }
}

#[test]
fn among_three_guards_the_careful_spy_gets_out_and_the_reckless_one_mostly_does_not() {
    let careful = score_on_generated("`infiltration`", source("infiltration"));
    let reckless = score_on_generated("`reckless`", source("reckless"));
    assert!(careful.escaped >= 0.9 && reckless.escaped <= 0.6);
    assert!(careful.damage <= reckless.damage / 2.0);
}

#[test]
fn the_careful_spy_owes_more_to_its_domain_than_to_its_way_of_walking() {
    let careful = edited(source("infiltration"), "sneak_to", "move_to");
    let reckless = edited(source("reckless"), "move_to", "sneak_to");
    let careful = score_on_generated("`infiltration`, with `move_to`", &careful);
    let reckless = score_on_generated("`reckless`, with `sneak_to`", &reckless);
    assert!(careful.escaped > reckless.escaped && careful.damage < reckless.damage);
}

#[test]
fn the_careful_spy_gets_past_guards_that_hold_the_only_route() {
    let program = compile(source("infiltration"));
    let on = |level: &str, seed| finish(&program.with_level(level).unwrap(), seed);
    let drawn = levels::drawn("guarded").into_iter().map(|(_, level)| on(&level, 1));
    assert!(score("`guarded-*` | `infiltration`", drawn).escaped >= 0.85);
    for cover in [8, 0] {
        let reports = SEEDS.map(|seed| on(&levels::guarded(seed, cover), seed));
        let title = format!("blocks, cover in {cover} rooms of 10 | `infiltration`");
        assert!(score(&title, reports).escaped >= 0.85);
    }
}

#[test]
fn the_simpler_spies_get_past_the_guards_more_often_than_not() {
    for spy in ["thesis", "heist"] {
        assert!(score_on_generated(&format!("`{spy}`"), source(spy)).escaped > 0.5);
    }
}

#[test]
fn on_its_own_level_the_careful_spy_hides_within_five_seconds_and_gets_out_unhurt() {
    let (report, events) = story(&compile(source("infiltration")));
    assert_eq!((report.outcome.as_str(), report.metric("damage")), ("escaped", Some(0.0)));
    assert!(events[0].steps.as_ref().unwrap().len() >= 3);
    assert!(first_start(&events, "duck").unwrap() < 5 * TICKS_PER_SECOND);
    assert!(source("infiltration").lines().all(|line| line.chars().count() < 72));
}

#[test]
fn the_edit_that_the_careful_spy_suggests_gets_it_shot() {
    assert!(source("infiltration").contains("Try it: set `patience` to 0"));
    let hasty = edited(source("infiltration"), "patience = 20", "patience = 0");
    let (report, events) = story(&compile(&hasty));
    assert_eq!(first_start(&events, "duck"), None);
    assert!(report.metric("damage").unwrap() >= 7.0);
}

#[test]
fn the_edit_that_reckless_suggests_makes_it_heal() {
    let line = source("reckless").lines().find_map(|line| line.strip_prefix("//   ")).unwrap();
    let top = "selector infiltrate {";
    let program = compile(&edited(source("reckless"), top, &format!("{top}\n{line}")));
    let mut run = Run::new(&program.with_level("*..@..>").unwrap(), 1);
    run.set("health=3").unwrap();
    run.record_events();
    run.run_until(FIVE_MINUTES);
    assert!(run.take_events().iter().any(|event| event.event == "healed"));
}

#[test]
fn the_heist_is_planned_once_and_whole() {
    let (report, events) = story(&compile(source("heist")));
    let presses = ["a", "b", "c", "d", "e"].map(|letter| format!("press(button_{letter})"));
    assert_eq!(events[0].steps, Some([presses.as_slice(), &["leave(exit)".into()]].concat()));
    assert_eq!((report.outcome.as_str(), report.metric("plans")), ("escaped", Some(1.0)));
}

#[test]
fn the_thesis_spy_heals_before_it_hides_and_hides_before_it_goes_on() {
    let program = compile(source("thesis")).with_level("*.%.@....>").unwrap();
    let mut run = Run::new(&program.with_rule("detected_time=3").unwrap(), 1);
    run.set("health=3").unwrap();
    run.set("detected=true").unwrap();
    run.record_events();
    run.run_until(FIVE_MINUTES);
    let events = run.take_events();
    let order = ["find_medkit", "find_cover", "pick_access"].map(|it| first_start(&events, it));
    assert!(order[0].is_some() && order.is_sorted(), "{order:?}");
}

#[test]
fn pasting_the_stock_guard_into_an_example_changes_nothing() {
    let stock = INFILTRATION.vocabulary.roles.iter().find_map(|role| role.stock).unwrap();
    for spy in SPIES {
        let pasted = compile(&format!("{}\n{stock}", source(spy)));
        assert_eq!(finish(&pasted, 1).metrics, finish(&compile(source(spy)), 1).metrics, "{spy}");
    }
}

#[test]
fn a_guard_that_loses_the_spy_searches_and_goes_back_to_its_route() {
    let source = "world infiltration  agent spy = htn lurk
        sequence lurk { stand(1) walk(tile(8, 0)) stand(999) }
        action stand(seconds: number) { do wait(seconds) }
        action walk(to: point) { do move_to(to) }
        level \"\"\"\n1.1.@...%>\n\"\"\"";
    let mut run = Run::new(&compile(source), 1);
    run.record_events();
    run.run_until(30 * TICKS_PER_SECOND);
    let mut events = run.take_events();
    events.retain(|event| event.tick > 0);
    let order = ["guard_shoot", "guard_follow_lead", "guard_give_up", "guard_walk"]
        .map(|action| first_start(&events, action));
    assert!(order[0].is_some() && order.is_sorted(), "{order:?}");
}

#[test]
fn the_scripted_spy_in_the_manual_gets_out() {
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/infiltration.md");
    let page = std::fs::read_to_string(page).unwrap();
    assert_eq!(
        finish(&compile(page.split("```").nth(1).unwrap().strip_prefix("skulk").unwrap()), 1)
            .outcome,
        "escaped"
    );
}

#[test]
fn a_problem_in_a_level_is_reported_at_its_line_and_column_in_the_file() {
    let source = "world infiltration agent spy = htn idle action idle { do wait(1) }\r\n\
                  level \"\"\"\r\n\t@..\r\n\t.?>\r\n\"\"\"";
    let problem = &check(source)[0];
    assert_eq!((problem.line, problem.column), (4, 3), "{}", problem.message);
}

#[test]
fn the_careful_spies_get_out_where_the_exit_is_the_nearest_shelter_or_doors_are_many() {
    for level in
        [include_str!("levels/exit-by-the-wall.txt"), include_str!("levels/many-doors.txt")]
    {
        for spy in ["infiltration", "spy-tree", "spy-fsm", "spy-goap"] {
            let mut run = Run::new(&compile(source(spy)).with_level(level).unwrap(), 1);
            run.run_until(FIVE_MINUTES);
            assert_eq!(
                (run.report().outcome.as_str(), run.overruns().next()),
                ("escaped", None),
                "{spy}\n{level}"
            );
        }
    }
}
