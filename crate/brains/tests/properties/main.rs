//! Properties that hold for every domain, tried on seeded random ones.

mod amounts;
mod attention;
mod brains;
mod candidates;
mod compiled;
mod definitions;
mod domain;
mod executor;
mod observed;
mod planner;
mod reactive;
mod shared_sources;
mod sharing;
mod sources;

use domain::{Effect, Maker, State};
use executor::Executor;
use planner::{Plan, Planned, Planner};
use skulk_run::{Event, InputKind, PlanRequest, PlanResult, Program, Run};
use skulk_session::Session;

const TICKS: u32 = 40;

fn compile(source: &str) -> Program {
    Program::compile(source).unwrap_or_else(|problems| panic!("{source}\n{problems:#?}"))
}

/// The inputs of each tick.
fn inputs(maker: &mut Maker) -> Vec<Vec<Effect>> {
    (0..TICKS)
        .map(|_| (0..maker.below(4).saturating_sub(1)).map(|_| maker.input()).collect())
        .collect()
}

fn events(source: &str, inputs: &[Vec<Effect>], mut each_tick: impl FnMut(&mut Run)) -> Vec<Event> {
    let mut run = Run::new(&compile(source), 1);
    run.record_events();
    for (tick, inputs) in (1..).zip(inputs) {
        inputs.iter().for_each(|input| run.set(&input.assignment()).unwrap());
        each_tick(&mut run);
        run.run_until(tick);
    }
    run.take_events()
}

#[test]
fn the_planner_agrees_with_a_plain_recursive_one() {
    let (mut found, mut failed) = (0, 0);
    for seed in 0..4_000 {
        let mut maker = Maker::new(seed);
        let domain = maker.domain(false);
        let givens: Vec<Effect> = (0..4).map(|_| maker.input()).collect();
        let state = givens.iter().fold(State::default(), |state, given| state.after(*given, &[]));
        let mut plain = Planner { domain: &domain, search: 0, patience: 400 };
        let expected = plain.enter(None, state, Plan::default());
        if plain.patience == 0 {
            continue;
        }
        let request = PlanRequest {
            set: givens.iter().map(Effect::assignment).collect(),
            ..Default::default()
        };
        let report = compile(&domain.to_string()).plan(&request).unwrap();
        let ours = (report.result == PlanResult::Found).then_some((
            report.steps,
            report.record,
            report.paused,
        ));
        let expected = expected
            .map(|p| (p.steps.iter().map(Planned::text).collect(), p.record, p.pause.is_some()));
        assert_eq!(ours, expected, "seed {seed}, {:?}\n{domain}", request.set);
        assert_ne!(report.result, PlanResult::Unfinished);
        *(if ours.is_some() { &mut found } else { &mut failed }) += 1;
    }
    assert!(found > 1_000 && failed > 500, "the domains are too one-sided: {found} and {failed}");
}

#[test]
fn the_executor_agrees_with_one_that_remembers_nothing() {
    let (mut interruptions, mut second_thoughts) = (0, 0);
    for seed in 0..6_000 {
        let mut maker = Maker::new(seed);
        let (domain, inputs) = (maker.domain(false), inputs(&mut maker));
        let mut plain = Executor::new(Planner { domain: &domain, search: 0, patience: 0 });
        let patient = (0..).zip(&inputs).all(|(tick, inputs)| {
            plain.planner.patience = 400;
            plain.tick(tick, inputs);
            plain.planner.patience > 0
        });
        if patient {
            let events = events(&domain.to_string(), &inputs, |_| {}).into_iter();
            let ours: Vec<_> = events
                .filter_map(|e| Some(format!("{} {} {}", e.tick, e.event, e.step?)))
                .collect();
            assert_eq!(ours, plain.events, "seed {seed}\n{domain}");
            interruptions += plain.interruptions;
            second_thoughts += plain.second_thoughts;
        }
    }
    assert!(interruptions > 500, "only {interruptions} interruptions were tried");
    assert!(second_thoughts > 50, "only {second_thoughts} selectors chose otherwise when reached");
}

#[test]
fn a_fact_that_nothing_reads_changes_no_event() {
    for seed in 0..400 {
        let mut maker = Maker::new(seed);
        let (source, inputs) = (maker.domain(true).to_string(), inputs(&mut maker));
        let noisy =
            events(&source, &inputs, |run| run.set(&format!("noise={}", maker.below(3))).unwrap());
        assert_eq!(noisy, events(&source, &inputs, |_| {}), "seed {seed}\n{source}");
    }
}

#[test]
fn every_start_is_followed_by_exactly_one_ending() {
    for seed in 0..400 {
        let mut maker = Maker::new(seed);
        let (source, inputs) = (maker.domain(true).to_string(), inputs(&mut maker));
        let mut running = None;
        for event in
            events(&source, &inputs, |_| {}).into_iter().filter(|event| event.step.is_some())
        {
            let expected = event.step.clone().filter(|_| event.event != "start");
            assert_eq!(running, expected, "seed {seed}, {event:?}\n{source}");
            running = event.step.filter(|_| event.event == "start");
        }
    }
}

#[test]
fn rewinding_gives_the_state_that_the_run_had_there() {
    for seed in 0..40 {
        let mut maker = Maker::new(seed);
        let mut session = Session::new(1);
        session.load(&maker.domain(true).to_string());
        let mut seen = Vec::new();
        for _ in 0..150 {
            if maker.one_in(20) {
                session.edit(&maker.domain(true).to_string());
            }
            if maker.one_in(3) {
                session.perform(InputKind::Set(maker.input().assignment())).unwrap();
            }
            seen.push(session.view().unwrap().checksum);
            session.advance(1);
        }
        for _ in 0..12 {
            let tick = maker.below(150);
            session.seek(tick as u32);
            assert_eq!(session.view().unwrap().checksum, seen[tick], "seed {seed}, tick {tick}");
        }
        let restored = Session::restore(&session.journal(), 149).unwrap();
        assert_eq!(restored.view().unwrap().checksum, seen[149], "seed {seed}");
    }
}

#[test]
fn every_node_of_every_explanation_has_an_answer() {
    for seed in 0..750 {
        let mut maker = Maker::new(seed);
        let mut session = Session::new(1);
        let kind = seed as usize % 5;
        let source = sources::source(kind, &mut maker);
        session.load(&source);
        for tick in 0..16 {
            if maker.one_in(16) {
                session.edit(&format!("{source} // {tick}"));
            }
            if maker.one_in(2) {
                session.perform(InputKind::Set(maker.input().assignment())).unwrap();
            }
            let (plan, explanation) =
                (session.view().unwrap().plan, session.explain(true).unwrap());
            let context = format!("seed {seed}, tick {tick}\n{source}\n{explanation}");
            let mut steps: Vec<_> =
                explanation.nodes.iter().filter_map(|n| Some((n.step?, &n.label))).collect();
            steps.sort();
            assert!(
                steps.iter().map(|step| step.1).eq(plan.steps.iter().map(|step| &step.text)),
                "{context}"
            );
            assert!(explanation.nodes.iter().all(|node| !node.why.is_empty()), "{context}");
            assert!(!explanation.dropped.is_empty(), "{context}");
            let mut around = Vec::new();
            for (id, node) in (0..).zip(&explanation.nodes) {
                while around.last().is_some_and(|last| Some(*last) != node.parent) {
                    around.pop();
                }
                assert_eq!(
                    around.last().copied(),
                    node.parent,
                    "node {id} is out of order: {context}"
                );
                around.push(id);
            }
            let keys: std::collections::BTreeSet<_> =
                explanation.nodes.iter().map(|n| n.key).collect();
            assert_eq!(keys.len(), explanation.nodes.len(), "{context}");
            session.advance(1);
        }
    }
}
