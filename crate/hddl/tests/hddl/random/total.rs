//! Total orders with any recursion, against a fixed point.

use std::collections::BTreeMap;

use skulk_model::Random;

use super::{Call, Case, State, bindings, cases, ground};
use crate::{checked, solver, stories};

/// The least that it takes to reach each state.
type Reached = BTreeMap<State, u32>;
type Ends = BTreeMap<(Call, State), Reached>;

fn merge(all: &mut Reached, more: impl IntoIterator<Item = (State, u32)>) {
    for (state, cost) in more {
        all.entry(state).and_modify(|old| *old = cost.min(*old)).or_insert(cost);
    }
}

fn run(ends: &mut Ends, subtasks: &[Call], values: &[u32], start: (State, u32)) -> Reached {
    subtasks.iter().fold(Reached::from([start]), |states, call| {
        let mut after = Reached::new();
        for (state, cost) in states {
            let found = ends.entry((ground(*call, values), state)).or_default();
            merge(&mut after, found.iter().map(|it| (*it.0, it.1 + cost)));
        }
        after
    })
}

/// Grows the states that each call can end in, until nothing changes.
fn least(case: &Case) -> Option<u32> {
    let mut ends = Ends::new();
    loop {
        let (before, mut last) = (ends.clone(), Reached::new());
        for values in bindings() {
            merge(&mut last, run(&mut ends, &case.root.subtasks, &values, (case.start(), 0)));
            for &(call, state) in before.keys() {
                for rule in case.rules.iter().filter(|rule| rule.fits(call, &values)) {
                    let Some(start) = case.apply(rule, &values, state) else { continue };
                    let found = run(&mut ends, &rule.subtasks, &values, start);
                    merge(ends.entry((call, state)).or_default(), found);
                }
            }
        }
        if ends == before {
            return last.into_iter().filter(|it| case.is_goal(it.0)).map(|it| it.1).min();
        }
    }
}

#[test]
fn the_solver_finds_a_plan_exactly_when_there_is_one_and_can_find_the_best() {
    let (cases, mut solvable) = (cases(400), 0);
    for seed in 0..cases {
        let case = Case::new(&mut Random::new(seed, "hddl"));
        let (expected, domain) = (least(&case), case.domain());
        solvable += u64::from(expected.is_some());
        for first in ["", "(top)"] {
            let problem = case.problem(first);
            let mut solver = solver(&domain, &problem);
            assert_eq!(checked(&solver).is_some(), expected.is_some(), "{domain}\n{problem}");
            if first.is_empty() || seed % 16 == 0 {
                stories::check_shape(&solver.story());
                assert_eq!(case.best(first), expected, "{domain}\n{problem}");
            }
        }
    }
    assert!(solvable > cases / 5 && solvable < cases * 4 / 5, "{solvable} had a plan");
}
