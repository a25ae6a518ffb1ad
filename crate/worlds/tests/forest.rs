//! The forest's examples, and crowds in a session. The world's own properties are tested beside it.

use std::collections::{BTreeMap, BTreeSet};

use skulk_examples::EXAMPLES;
use skulk_grading::testing::Suite;
use skulk_model::TICKS_PER_SECOND;
use skulk_run::{InputKind, Program, Report, Run};
use skulk_session::Session;

const BRAINS: [&str; 3] = ["forest", "forest-htn", "forest-lookahead"];
/// A quarter of the usual map.
const SMALL: &str = "rabbits = 25 foxes = 5";

fn source(example: &str, rules: &str) -> String {
    let source = EXAMPLES.iter().find(|it| it.name == example).unwrap().source;
    format!("{source}\nrules {{ {rules} }}")
}

fn finish(source: &str, seed: u64, seconds: u32) -> Report {
    let mut run = Run::new(&Program::compile(source).unwrap(), seed);
    run.run_until(seconds * TICKS_PER_SECOND);
    run.report()
}

fn session(source: &str, tick: u32) -> Session {
    let mut session = Session::new(1);
    assert_eq!(session.load(source), []);
    session.seek(tick);
    session
}

#[test]
fn both_species_last_while_foxes_keep_a_territory() {
    let report = finish(&source("forest", ""), 1, 600);
    assert_eq!(report.outcome, "timeout");
    assert!(
        report.metric("rabbits") > Some(100.0) && report.metric("foxes") > Some(20.0),
        "{report:?}"
    );
}

#[test]
fn the_edit_that_it_suggests_ends_in_extinction() {
    let greedy = source("forest", "").replace("and kin(16) <= 2", "and kin(16) <= 99");
    assert_eq!(finish(&greedy, 1, 600).outcome, "extinct");
}

#[test]
fn foxes_with_no_rabbits_die_out() {
    for seed in 0..10 {
        let report = finish(&source("forest", "rabbits = 0"), seed, 400);
        assert_eq!(
            (&*report.outcome, report.metric("foxes")),
            ("extinct", Some(0.0)),
            "seed {seed}"
        );
    }
}

#[test]
fn a_file_with_no_brains_gets_the_examples() {
    let [stock, own] = [format!("world forest rules {{ {SMALL} }}"), source("forest", SMALL)]
        .map(|source| finish(&source, 3, 90).metrics[..9].to_vec());
    assert_eq!(stock, own);
}

#[test]
fn a_rabbit_flees_on_the_tick_that_a_fox_comes_near() {
    for example in BRAINS {
        let mut session = session(&source(example, "rabbits = 1 foxes = 1 size = 200"), 20);
        let [x, y] = session.view().unwrap().follow.unwrap();
        session.perform(InputKind::Move { agent: "fox_1".into(), x, y }).unwrap();
        // A lookahead has asked to look only every half a second.
        session.advance(if example == "forest-lookahead" { 15 } else { 0 });
        assert_eq!(session.view().unwrap().plan.steps[0].text, "escape", "{example}");
    }
}

#[test]
fn in_every_brain_each_start_has_one_ending_and_each_life_one_end() {
    for example in BRAINS {
        let mut run = Run::new(&Program::compile(&source(example, SMALL)).unwrap(), 2);
        run.record_events();
        run.run_until(150 * TICKS_PER_SECOND);
        let (mut running, mut dead, mut births) = (BTreeMap::new(), BTreeSet::new(), 0);
        for event in run.take_events() {
            match event.event {
                "start" => {
                    assert!(!dead.contains(&event.agent), "{example}: {event:?}");
                    assert_eq!(running.insert(event.agent, event.step), None, "{example}");
                }
                "success" | "failure" | "abort" => {
                    assert_eq!(running.remove(&event.agent), Some(event.step), "{example}");
                }
                "eaten" | "starved" | "parched" | "unhappy" | "old_age" => {
                    assert!(dead.insert(event.agent), "{example}");
                }
                other => births += usize::from(other == "born"),
            }
        }
        assert!(running.keys().all(|agent| !dead.contains(agent)), "{example}");
        let metric = |name| run.report().metric(name).unwrap() as usize;
        assert_eq!(30 + births - dead.len(), metric("rabbits") + metric("foxes"), "{example}");
        assert!(births > 50 && metric("eaten") > 5, "{example}: {:?}", run.report());
    }
}

#[test]
fn a_crowd_rewinds_and_takes_edits_as_a_plain_run_does() {
    let mut session = session(&source("forest", "rabbit_adult = 2 lifespan = 12"), 0);
    for tick in 0..500 {
        match tick {
            101 => assert_eq!(
                session.edit(&source("forest-htn", "rabbit_adult = 2 lifespan = 12")),
                []
            ),
            215 => session.perform(InputKind::Set("thirst=3".into())).unwrap(),
            333 => {
                assert_eq!(session.edit(&source("forest", "rabbit_adult = 9 lifespan = 20")), [])
            }
            _ => {}
        }
        assert_eq!(session.advance(1), 1);
    }
    let journal = session.journal();
    let mut run = Run::new(&Program::compile(&journal.source).unwrap(), 1);
    let mut checksums = Vec::new();
    for tick in 0..=500 {
        checksums.push(run.report().checksum);
        for input in journal.inputs.iter().filter(|input| input.tick == tick) {
            run.apply(&input.kind).unwrap();
        }
        run.run_until(tick + 1);
    }
    for tick in [500, 37, 216, 215, 499, 101, 340] {
        while !session.approach(tick) {}
        assert_eq!(session.view().unwrap().checksum, checksums[tick as usize], "tick {tick}");
    }
    assert_eq!(session.series_csv().lines().count(), 1 + 17);
}

#[test]
fn any_animal_can_be_explained_from_its_birth_on() {
    for example in BRAINS {
        let mut session =
            session(&source(example, "rabbits = 69 foxes = 0 rabbit_adult = 2 lifespan = 9"), 0);
        let mut young = 0;
        for round in 0..40 {
            session.advance(11);
            session.select(round * 37 % 150);
            let view = session.view().unwrap();
            let explanation = session.explain(round % 4 == 0);
            assert_eq!(explanation.is_some(), view.agents[0].active, "{example}, round {round}");
            let running = explanation
                .iter()
                .flat_map(|it| &it.nodes)
                .find(|it| it.running && it.step.is_some());
            assert_eq!(
                running.map(|node| &node.label),
                view.agents[0].doing.as_ref(),
                "{example}, round {round}"
            );
            young += usize::from(view.selected >= 69);
        }
        assert!(young > 10, "{example}");
    }
}

#[test]
fn a_branch_forgets_the_charts_of_the_future() {
    let mut session = session(&source("forest", SMALL), 300);
    assert_eq!(session.charts().unwrap().seconds.len(), 11);
    session.seek(95);
    assert_eq!(session.charts().unwrap().seconds.len(), 11);
    session.perform(InputKind::Set("rabbit_1.hunger=1".into())).unwrap();
    session.seek(150);
    let charts = session.charts().unwrap();
    let starved = charts.charts[2].series.iter().find(|it| it.name == "starved").unwrap();
    assert_eq!((starved.values.len(), starved.values[3], starved.now), (6, 0.0, 1.0));
}

#[test]
fn a_test_can_ask_about_a_population() {
    let tests = r#"test "hungry" { given hunger = 5  rules { carrots = 0 foxes = 0 }  run  expect extinct and starved == 100 }
        test "summed" { run seeds 1..2 for 130 seconds  expect min(done(sip)) >= 0 for rabbit_1 }
        test "gone" { run for 130 seconds  expect hunger > 0 for rabbit_1 }"#;
    let suite = Suite::compile(&format!("{}{tests}", source("forest", "size = 60"))).unwrap();
    assert_eq!(suite.run(0).message, "");
    assert_eq!(suite.run(1).message, "");
    assert!(suite.run(2).message.contains("`rabbit_1` has died"), "{:?}", suite.run(2));
}

#[test]
fn a_whole_crowd_can_be_changed_at_once() {
    let source = "world forest rules { rabbits = 30000 foxes = 0 size = 600 }";
    let mut run = Run::new(&Program::compile(source).unwrap(), 1);
    run.set("age=60").unwrap();
    run.run_until(20);
    assert!(run.report().metric("births") > Some(1_000.0), "{:?}", run.report());
}

#[test]
fn a_failure_says_why() {
    for (operation, reason) in [
        ("eat(none)", "its target is `none`"),
        ("drink(pond)", "the animal is not thirsty"),
        ("eat(pond)", "the animal is not hungry"),
        ("mate(none)", "not a `ready` animal"),
    ] {
        let source = format!(
            "world forest  rules {{ eat_below = 1 }}  agent rabbit = htn go
            sequence go for pond: Pond {{ try(pond) }}  action try(pond: Pond) {{ do {operation} }}"
        );
        let mut run = Run::new(&Program::compile(&source).unwrap(), 1);
        run.record_events();
        run.run_until(1);
        let is_it = |it: &skulk_run::Event| it.event == "failure" && it.agent.starts_with("rabbit");
        let failure = run.take_events().into_iter().find(is_it).unwrap();
        assert!(failure.reason.as_ref().unwrap().contains(reason), "{failure:?}");
    }
}
