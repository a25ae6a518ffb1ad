//! Contests between files that describe their own world.

use skulk_arena::{Arena, Contest, Named, Standings, Trial};
use skulk_run::{Program, Run};

const RACE: &str = r#"type Thing = flag
    level """
      #######
      #r...F#
      #######
    """
    legend { "r" = runner  "F" = flag }
    define near = 0.6
    shared fact clock = 0
    every 1 second { set clock += 1 }
    outcome won when distance(flag) < near
    outcome dead when clock >= 4
    metric left = distance(flag)
    operator nap { takes 1 }
    action dawdle { do wait(0, 6) }  action go { do move_to(flag) }
    sequence race { dawdle  go }  agent runner = htn race
"#;

fn contest(files: &[&str]) -> Contest {
    let named = |(name, text): (char, &&str)| Named { name: name.into(), text: text.to_string() };
    let files = ('a'..).zip(files).map(named).collect();
    Contest { files, seeds: "1..20".into(), seconds: 10.0, ..Contest::default() }
}

fn hold(contest: &Contest) -> (Arena, Vec<Trial>, Standings) {
    let arena = Arena::new(contest).unwrap();
    let trials: Vec<_> = (0..arena.runs()).map(|index| arena.run(index)).collect();
    let standings = arena.standings(&trials);
    (arena, trials, standings)
}

fn warnings(files: &[&str]) -> Vec<String> {
    Arena::new(&contest(files)).unwrap().caveats().into_iter().map(|it| it.text).collect()
}

#[test]
fn each_outcome_has_its_share_of_the_runs() {
    let (_, trials, standings) = hold(&contest(&[RACE, &RACE.replace("{ dawdle  go }", "{ go }")]));
    let columns = standings.columns.iter().map(|it| (&*it.name, it.yes_or_no));
    assert_eq!(
        Vec::from_iter(columns.take(5)),
        [("won", true), ("dead", true), ("timeout", true), ("left", false), ("seconds", false)]
    );
    let program = Program::compile(RACE).unwrap();
    let wins = |seed: &u64| {
        let mut run = Run::new(&program, *seed);
        run.run_until(300);
        run.outcome() == Some("won")
    };
    let won = (1..=20).filter(wins).count() as f64;
    assert!((5.0..15.0).contains(&won));
    let means =
        |file: usize| [0, 1, 2].map(|at| standings.rows[file].overall.metrics[at].unwrap().mean);
    assert_eq!([means(0), means(1)], [[won / 20.0, (20.0 - won) / 20.0, 0.0], [1.0, 0.0, 0.0]]);
    assert!((standings.rows[1].overall.metrics[0].unwrap().low - 0.8389).abs() < 1e-4);
    assert!(trials.iter().all(|it| it.own_outcome == Some((it.outcome == "dead").into())));
}

#[test]
fn a_level_is_read_by_each_legend_and_a_trial_on_it_can_be_repeated() {
    let on = |text: &str| Contest {
        levels: vec![Named { name: "yard".into(), text: text.into() }],
        ..contest(&[RACE])
    };
    let (arena, trials, _) = hold(&on(&format!("r{}F", ".".repeat(30))));
    assert!(trials.iter().all(|trial| trial.outcome == "dead"));
    let mut run = Run::new(&Program::compile(&arena.source(0, 0).unwrap()).unwrap(), 1);
    run.run_until(300);
    assert_eq!(run.checksum(), trials[0].checksum);
    assert_eq!(Arena::new(&on("r.?.F")).unwrap_err()[0].message, "yard has an error");
    let refusal = Arena::new(&on("generated")).unwrap_err().remove(0);
    assert_eq!(refusal.problems[0].message, "a map of your own cannot be generated");
    let caveats = Arena::new(&on("r....")).unwrap().caveats();
    assert_eq!(caveats[0].text, "yard has no tile for `flag`, which starts off the map");
}

#[test]
fn files_that_describe_different_worlds_are_not_one_contest() {
    for (old, new, part) in [
        ("clock += 1", "clock += 0.5", &["laws"][..]),
        ("clock = 0", "clock = -9", &["laws and outcomes"]),
        ("near = 0.6", "near = 9", &["outcomes"]),
        ("left = distance(flag)", "left = 0", &["metrics"]),
        ("takes 1", "takes 2", &["operator bodies"]),
        (r#""r" = runner  "F" = flag"#, r#""F" = runner  "r" = flag"#, &["legends"]),
        (r#""r" = runner  "F" = flag"#, r#""F" = flag  "r" = runner   "#, &[]),
        ("action dawdle { do wait(0, 6) }", r#"action dawdle {}  look flag = "F""#, &[]),
    ] {
        let warning = |part| {
            format!(
                "this is not one contest, as the files' {part} differ: one version in a; another version in b"
            )
        };
        let expected = Vec::from_iter(part.iter().map(warning));
        assert_eq!(warnings(&[RACE, &RACE.replace(old, new)]), expected, "{new}");
    }
    assert_eq!(
        warnings(&[RACE, &format!("{RACE} solid flag = true"), RACE]),
        [
            "this is not one contest, as the files' solid things differ: none in a and c; one version in b"
        ]
    );
    assert!(warnings(&[RACE, &RACE.replace("r...F", "r..F.")])[0].contains("different levels"));
    assert_eq!(
        warnings(&[RACE, "action idle {}  agent npc = htn idle"]),
        ["the files are in different worlds: a map of its own in a; sandbox in b"]
    );
}

#[test]
fn values_that_are_not_finite_are_left_out_with_a_warning() {
    let far = "metric level = if clock < 4 then 7 else distance(none)";
    let (arena, trials, standings) = hold(&contest(&[&format!("{RACE}{far}")]));
    assert_eq!(standings.rows[0].overall.metrics[4].unwrap().mean, 7.0);
    let dead = trials.iter().filter(|trial| trial.outcome == "dead").count();
    let warning = format!("in {dead} of the 20 runs of a, `level` ended infinite or not a number");
    assert!(standings.caveats[0].text.starts_with(&warning), "{:?}", standings.caveats);
    let heading = "file,level,seed,outcome,won,dead,timeout,left,metric level,seconds,";
    assert!(arena.trials_to_csv(&trials).starts_with(heading));
}

#[test]
fn a_condition_that_holds_for_some_agents_is_their_share() {
    let source = "fact lucky = 0  action try { do lucky = roll(0, 1) }
        metric happy = lucky == 1  agent a = htn try  agent b = htn try";
    let (_, trials, standings) = hold(&Contest { seconds: 1.0, ..contest(&[source]) });
    assert!(trials.iter().any(|trial| trial.metrics[0] == Some(0.5)));
    let share = standings.rows[0].overall.metrics[0].unwrap();
    assert_eq!(share.mean, trials.iter().filter_map(|it| it.metrics[0]).sum::<f64>() / 20.0);
    assert!((share.high - share.mean - (share.mean - share.low)).abs() < 1e-9);
}
