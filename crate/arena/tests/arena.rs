//! Contests: what is run, what it comes to, and that any run can be repeated.

use skulk_arena::{Arena, Contest, Named, Topic, Trial};
use skulk_examples::EXAMPLES;
use skulk_run::{Program, Run};

const CORRIDOR: &str = "#######\r\n#@...>#\r\n#######\r\n";
const SMALL: &str = "generated(rooms: 3, guards: 1)";

fn named(name: &str, text: &str) -> Named {
    Named { name: name.into(), text: text.into() }
}

fn example(name: &str) -> Named {
    named(name, EXAMPLES.iter().find(|example| example.name == name).unwrap().source)
}

fn contest(files: &[&str], levels: &[&str]) -> Contest {
    Contest {
        files: files.iter().map(|name| example(name)).collect(),
        levels: levels.iter().map(|level| named("level", level)).collect(),
        seeds: "1..3".into(),
        seconds: 10.0,
        ..Contest::default()
    }
}

fn run_all(arena: &Arena) -> Vec<Trial> {
    (0..arena.runs()).map(|index| arena.run(index)).collect()
}

fn refusals(contest: &Contest) -> Vec<String> {
    Arena::new(contest).unwrap_err().into_iter().map(|refusal| refusal.message).collect()
}

#[test]
fn the_source_of_a_trial_repeats_it() {
    let heist = example("heist").text;
    let mut contest = contest(&["infiltration", "heist", "reckless"], &[CORRIDOR, SMALL, &heist]);
    let bare = "world infiltration  action sit { do wait(1) }  agent spy = htn sit // no level";
    contest.files.push(named("bare", bare));
    contest.seeds = "5".into();
    for rules in [vec![], vec!["map_known=false".into()], vec!["map_known=true".into()]] {
        let arena = Arena::new(&Contest { rules, ..contest.clone() }).unwrap();
        for trial in run_all(&arena) {
            let source = arena.source(trial.file, trial.level).unwrap();
            let mut run = Run::new(&Program::compile(&source).unwrap(), trial.seed.into());
            run.run_until(300);
            assert_eq!(run.report().checksum, trial.checksum, "{source}");
        }
    }
}

#[test]
fn standings_sum_up_the_trials_in_any_order() {
    let arena = Arena::new(&contest(&["infiltration", "reckless"], &[CORRIDOR, SMALL])).unwrap();
    let mut trials = run_all(&arena);
    let standings = arena.standings(&trials);
    let seconds = standings.columns.iter().position(|column| column.name == "seconds").unwrap();
    let own = trials.iter().filter(|trial| (trial.file, trial.level) == (1, 1));
    let mean = own.map(|trial| f64::from(trial.ticks) / 30.0).sum::<f64>() / 3.0;
    let row = &standings.rows[1];
    assert!((row.levels[1].metrics[seconds].unwrap().mean - mean).abs() < 1e-9);
    assert_eq!((row.overall.runs, row.levels[0].metrics[0].unwrap().mean), (6, 1.0));
    assert!(row.nodes < standings.rows[0].nodes && row.overall.steps_per_decision > 0.0);

    trials.reverse();
    assert_eq!(arena.standings(&trials), standings);
}

#[test]
fn an_unfinished_contest_counts_only_the_seeds_that_every_file_has_run() {
    let arena = Arena::new(&contest(&["infiltration", "reckless"], &[CORRIDOR])).unwrap();
    let trials = run_all(&arena);
    for (done, runs) in [(0, 0), (1, 0), (3, 1), (5, 2)] {
        let rows = arena.standings(&trials[..done]).rows;
        assert_eq!([rows[0].overall.runs, rows[1].overall.runs], [runs; 2]);
    }
}

#[test]
fn an_uneven_contest_says_how() {
    let topics = |files, levels| {
        let arena = Arena::new(&contest(files, levels)).unwrap();
        let caveats = arena.standings(&run_all(&arena)).caveats;
        caveats.into_iter().map(|caveat| caveat.topic).collect::<Vec<_>>()
    };
    assert_eq!(topics(&["infiltration", "reckless"], &[SMALL]), []);
    assert_eq!(topics(&["thesis", "reckless"], &[]), [Topic::Levels]);
    assert_eq!(topics(&["heist", "reckless"], &[SMALL]), [Topic::Rules]);
    assert_eq!(topics(&["reckless"], &[SMALL, CORRIDOR]), [Topic::Spread]);
    assert_eq!(topics(&["sandbox", "reckless"], &[])[0], Topic::Worlds);
}

#[test]
fn one_guard_with_a_brain_of_its_own_is_another_opponent() {
    let mut contest = contest(&["reckless"], &[SMALL]);
    let source = format!("{}\nagent guard_1 = htn listen", contest.files[0].text);
    contest.files.push(named("idle guard", &source));
    let arena = Arena::new(&contest).unwrap();
    let caveats = arena.standings(&run_all(&arena)).caveats;
    assert_eq!(caveats.iter().map(|it| it.topic).collect::<Vec<_>>(), [Topic::Opponents]);
}

#[test]
fn seeds_are_ranges_and_lists() {
    let with = |seeds: &str| Contest { seeds: seeds.into(), ..contest(&["sandbox"], &[]) };
    for (seeds, count) in [("7", 1), ("1..100", 100), (" 3, 7,10..=12, 11", 5), ("1-4", 4)] {
        assert_eq!(Arena::new(&with(seeds)).unwrap().runs(), count, "{seeds}");
    }
    for (seeds, why) in [
        ("", "write a range"),
        ("1..", "write a range"),
        ("9..2", "as in 2..9"),
        ("4294967296", "at most 4294967295"),
        ("0..4294967295", "1,000,000 runs"),
    ] {
        assert!(refusals(&with(seeds))[0].contains(why), "{seeds}");
    }
}

#[test]
fn every_fault_is_named_once() {
    let mut broken = contest(&["infiltration", "reckless", "sandbox"], &["generated(rooms: x)"]);
    broken.files.push(named("typo", "agent npc = htn nothing"));
    let expected = [
        "level has an error",
        "sandbox is in the sandbox, which takes no level",
        "typo has an error",
    ];
    assert_eq!(refusals(&broken), expected);
}
