//! One guard's goal and actions, in Skulk and in `dogoap`.

use std::fmt::Write;

use dogoap::prelude::{Action, Compare, Datum, Goal, LocalState, Mutator, make_plan};

use skulk_bench::agent::Agent;

const FACTS: [&str; 8] =
    ["armed", "loaded", "sees_spy", "near", "has_ammo", "in_cover", "alarm", "spy_down"];
/// Plans start from each of the states that the first so many facts make.
const VARIED: u32 = 4;
const PLANS: u32 = 8_000;

type Literals = &'static [(&'static str, bool)];

/// A name, what it needs, what it sets, and its cost.
const ACTIONS: [(&str, Literals, Literals, usize); 9] = [
    ("draw", &[("armed", false)], &[("armed", true)], 1),
    ("fetch_ammo", &[("has_ammo", false)], &[("has_ammo", true), ("near", false)], 3),
    ("reload", &[("armed", true), ("has_ammo", true)], &[("loaded", true), ("has_ammo", false)], 1),
    ("search", &[("sees_spy", false)], &[("sees_spy", true), ("in_cover", false)], 3),
    ("approach", &[("sees_spy", true)], &[("near", true), ("in_cover", false)], 4),
    ("take_cover", &[("in_cover", false)], &[("in_cover", true)], 2),
    ("raise_alarm", &[("sees_spy", true), ("in_cover", true)], &[("alarm", true)], 1),
    (
        "shoot",
        &[("armed", true), ("loaded", true), ("sees_spy", true)],
        &[("spy_down", true), ("loaded", false)],
        1,
    ),
    ("strike", &[("near", true)], &[("spy_down", true)], 4),
];
const WANT: Literals = &[("spy_down", true), ("alarm", true)];

fn source() -> String {
    let list = |literals: Literals, joint| {
        let texts =
            literals.iter().map(|(fact, on)| format!("{}{fact}", if *on { "" } else { "not " }));
        texts.collect::<Vec<_>>().join(joint)
    };
    let mut source =
        format!("goals duty {{ goal want {} }} agent npc = goap duty", list(WANT, " and "));
    for fact in FACTS {
        write!(source, " fact {fact} = false").unwrap();
    }
    for (name, needs, sets, cost) in ACTIONS {
        let (needs, sets) = (list(needs, " and "), list(sets, ", "));
        write!(source, " action {name} {{ when {needs} set {sets} cost {cost} }}").unwrap();
    }
    source
}

fn peer_action((name, needs, sets, cost): (&str, Literals, Literals, usize)) -> Action {
    let mut action = Action::new(name);
    for (fact, on) in needs {
        action = action.with_precondition(fact, Compare::Equals(Datum::Bool(*on)));
    }
    for (fact, on) in sets {
        action = action.add_mutator(Mutator::Set(fact.to_string(), Datum::Bool(*on)));
    }
    action.set_cost(cost)
}

/// Plans a second, ours and then the peer's.
pub fn rates() -> [f64; 2] {
    let starts = || (0..PLANS).map(|number| number % (1 << VARIED));
    let mut agent = Agent::new(&source());
    let mut ours = || -> Vec<usize> {
        let cost = |bits| {
            agent.set_flags(VARIED, bits);
            let steps = agent.plan().cloned().expect("the goal can be reached").steps;
            steps.iter().map(|step| ACTIONS[step.action.0 as usize].3).sum()
        };
        starts().map(cost).collect()
    };

    let actions = ACTIONS.map(peer_action);
    let want = |goal: Goal, (fact, on): &(&str, bool)| {
        goal.with_req(fact, Compare::Equals(Datum::Bool(*on)))
    };
    let goal = WANT.iter().fold(Goal::new(), want);
    let state = |bits: u32| {
        let with = |state: LocalState, (bit, fact)| {
            state.with_datum(fact, Datum::Bool(bits >> bit & 1 == 1))
        };
        FACTS.into_iter().enumerate().fold(LocalState::new(), with)
    };
    let states: Vec<LocalState> = (0..1 << VARIED).map(state).collect();
    let mut theirs = || -> Vec<usize> {
        let plans = starts().map(|bits| make_plan(&states[bits as usize], &actions, &goal));
        plans.map(|plan| plan.expect("the goal can be reached").1).collect()
    };
    assert!(ours() == theirs(), "the two planners found plans of different costs");
    crate::rates(PLANS, [&mut ours, &mut theirs])
}
