//! A run that nobody observes takes short cuts: the domain's program, a tree's quick steps, lulls and
//! threads. None of them may change an event, a checksum or a count of search steps.

use std::num::NonZeroUsize;

use skulk_brains::{Note, Observer, Plan};
use skulk_examples::EXAMPLES;
use skulk_model::{Budget, PlanningState, Random};
use skulk_run::{Program, Run};

use crate::domain::Maker;
use crate::{compile, shared_sources, sources};

struct Listener;

impl Observer for Listener {
    fn note(&mut self, _: Note, _: &Plan, _: &mut PlanningState) {}
}

fn observed_tick(run: &mut Run) {
    run.decide_with(|run, id| run.decide_for(id, &mut Listener));
    run.act();
}

/// Runs a program twice in step: as it is, and with `other`. `input` gives what is set on a tick, if anything.
fn assert_same(
    program: &Program,
    ticks: u32,
    mut input: impl FnMut() -> Option<String>,
    mut other: impl FnMut(&mut Run),
    what: &str,
) {
    let mut runs = [(); 2].map(|()| Run::new(program, 1));
    runs.iter_mut().for_each(Run::record_events);
    for tick in 0..ticks {
        if let Some(assignment) = input() {
            runs.iter_mut().for_each(|run| run.set(&assignment).unwrap());
        }
        runs[0].run_until(tick + 1);
        other(&mut runs[1]);
        let [plain, other] =
            runs.each_mut().map(|run| (run.take_events(), run.steps_spent(), run.effort()));
        assert_eq!(plain, other, "on tick {tick} of {what}");
        if runs[0].has_ended() {
            break;
        }
    }
    assert_eq!(runs[0].checksum(), runs[1].checksum(), "{what}");
}

#[test]
fn an_observer_changes_nothing_in_any_kind_of_brain() {
    for seed in 0..2_500 {
        let mut maker = Maker::new(seed);
        let source = sources::source(seed as usize % 5, &mut maker);
        let input = || maker.one_in(5).then(|| maker.input().assignment());
        assert_same(&compile(&source), 60, input, observed_tick, &format!("seed {seed}\n{source}"));
    }
}

#[test]
fn an_observer_changes_nothing_among_claims_and_shared_facts() {
    for seed in 0..400 {
        let random = &mut Random::new(seed, "observed");
        let source = shared_sources::domain(random);
        let input = || (random.below(12) == 0).then(|| format!("x={}", random.below(2) == 0));
        assert_same(&compile(&source), 90, input, observed_tick, &format!("seed {seed}\n{source}"));
    }
}

#[test]
fn an_observer_changes_nothing_in_any_example() {
    for example in EXAMPLES {
        if let Some(program) = Program::compile(example.source).ok().filter(Program::has_agents) {
            assert_same(&program, 1_200, || None, observed_tick, example.name);
        }
    }
}

#[test]
fn a_search_runs_out_on_the_same_step_whether_or_not_it_is_observed() {
    let mut unfinished = 0;
    for seed in 0..1_000 {
        let source = sources::source(seed as usize % 2, &mut Maker::new(seed));
        let run = Run::new(&compile(&source), 1);
        let (id, random) = (run.first_lead().unwrap(), Random::new(seed, "search"));
        let (mind, mut buffers) = (run.mind_of(id), Default::default());
        for steps in 1..16 {
            let mut plan = |observer: &mut dyn Observer| {
                let state =
                    &mut PlanningState::new(run.situation(id), &mut buffers, Budget::new(steps));
                skulk_brains::plan_once(mind.brain_kind, &mind.root, &random, state, &mut {
                    observer
                })
                .0
            };
            let verdict = plan(&mut skulk_brains::Unobserved);
            assert_eq!(verdict, plan(&mut Listener), "{steps} steps, seed {seed}\n{source}");
            unfinished += u32::from(verdict == skulk_brains::Verdict::Unfinished);
        }
    }
    assert!(unfinished > 1_000, "only {unfinished} searches ran out");
}

#[test]
fn threads_change_nothing_in_a_crowd() {
    for (name, threads) in [("forest", 2), ("forest-htn", 7)] {
        let source = EXAMPLES.iter().find(|it| it.name == name).unwrap().source;
        let crowd = format!("{source} rules {{ rabbits = 5500 foxes = 1000 start_needs = 52 }}");
        let threaded = |run: &mut Run| {
            run.use_threads(NonZeroUsize::new(threads));
            run.run_until(run.tick() + 1);
        };
        assert_same(&compile(&crowd), 120, || None, threaded, name);
    }
}
