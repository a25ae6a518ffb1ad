//! Partial orders, against the definition: every decomposition, in every order.

use std::collections::BTreeMap;

use skulk_hddl::{Ending, Solver, verify};
use skulk_model::Random;

use super::{ACTIONS, Call, Case, Rule, State, TASKS, bindings, call, cases, ground};
use crate::{MEMORY, checked, read, solver, stories};

/// A case with more decompositions than this is passed over.
const MOST_TREES: usize = 300;

#[derive(Clone)]
struct Tree<'a> {
    rule: &'a Rule,
    values: [u32; 5],
    children: Vec<Tree<'a>>,
}

/// An action or a method's precondition, with a bit for each that must come before it.
struct Leaf<'a> {
    tree: &'a Tree<'a>,
    after: u64,
    children: Vec<usize>,
}

/// Each rule loses some of its order, and is turned round. Unless it may recurse, a task calls only
/// later ones.
fn loosened(seed: u64, may_recurse: bool) -> Case {
    let random = &mut Random::new(seed, "partial");
    let mut case = Case::new(random);
    case.root.subtasks.extend((random.below(2) == 0).then(|| call(random, TASKS + ACTIONS, 2)));
    for rule in case.rules.iter_mut().filter(|it| it.head.0 < TASKS) {
        for call in rule.subtasks.iter_mut().filter(|it| !may_recurse && it.0 <= rule.head.0) {
            call.0 = TASKS + random.below(ACTIONS);
        }
    }
    for rule in case.rules.iter_mut().chain([&mut case.root]) {
        let (length, turn) = (rule.subtasks.len(), random.below(3) as usize);
        let pairs = (0..length)
            .flat_map(|b| (0..b).map(move |a| ((a + turn) % length, (b + turn) % length)));
        let share = random.below(4);
        rule.order = Some(pairs.filter(|_| random.below(4) < share).collect());
    }
    case
}

fn trees<'a>(
    case: &'a Case,
    rule: &'a Rule,
    call: Option<Call>,
    depth: u32,
) -> Option<Vec<Tree<'a>>> {
    let (mut all, mut seen) = (Vec::new(), Vec::new());
    for values in bindings().filter(|it| call.is_none_or(|call| rule.fits(call, it))) {
        let calls = rule.subtasks.iter().chain(rule.tests.iter().map(|it| &it.0));
        let key = Vec::from_iter(calls.map(|it| ground(*it, &values)));
        if seen.contains(&key) {
            continue;
        }
        seen.push(key);
        let mut some = vec![Tree { rule, values, children: Vec::new() }];
        for call in &rule.subtasks {
            let mut ways = Vec::new();
            for rule in case.rules.iter().filter(|it| depth > 0 && it.head.0 == call.0) {
                ways.extend(trees(case, rule, Some(ground(*call, &values)), depth - 1)?);
            }
            (some.len() * ways.len() <= MOST_TREES).then_some(())?;
            let with = |tree: &Tree<'a>, way: &Tree<'a>| Tree {
                children: [&tree.children[..], std::slice::from_ref(way)].concat(),
                ..*tree
            };
            some = some.iter().flat_map(|tree| ways.iter().map(|way| with(tree, way))).collect();
        }
        all.extend(some);
    }
    (all.len() <= MOST_TREES).then_some(all)
}

/// Gives the bits of the leaves that it adds.
fn flatten<'a>(tree: &'a Tree<'a>, leaves: &mut Vec<Leaf<'a>>) -> u64 {
    let own = leaves.len();
    leaves.push(Leaf { tree, after: 0, children: Vec::new() });
    let parts = Vec::from_iter(tree.children.iter().map(|child| flatten(child, leaves)));
    leaves[own].children = parts.iter().map(|it| it.trailing_zeros() as usize).collect();
    let pairs = tree.rule.order.iter().flatten().map(|(a, b)| (parts[*a], parts[*b]));
    for (earlier, later) in pairs.chain(parts.iter().map(|part| (1 << own, *part))) {
        leaves[later.trailing_zeros() as usize].after |= earlier;
    }
    parts.iter().fold(1 << own, |all, part| all | part)
}

fn leaves<'a>(tree: &'a Tree<'a>) -> Vec<Leaf<'a>> {
    let mut leaves = Vec::new();
    flatten(tree, &mut leaves);
    leaves
}

impl Leaf<'_> {
    fn action(&self) -> Option<Call> {
        Some(ground(self.tree.rule.head, &self.tree.values)).filter(|it| it.0 >= TASKS)
    }
}

/// The least of any order of the leaves. If `allows` is false of an action at a step, it is not tried.
fn least(case: &Case, leaves: &[Leaf], allows: impl Fn(usize, usize) -> bool) -> Option<u32> {
    let mut reached = BTreeMap::<(u64, State, usize), u32>::from([((0, case.start(), 0), 0)]);
    for _ in leaves {
        for ((done, state, step), cost) in std::mem::take(&mut reached) {
            for (at, leaf) in leaves
                .iter()
                .enumerate()
                .filter(|(at, it)| done >> at & 1 == 0 && it.after & !done == 0)
            {
                let after = case.apply(leaf.tree.rule, &leaf.tree.values, state);
                let Some((state, own)) =
                    after.filter(|_| leaf.action().is_none() || allows(step, at))
                else {
                    continue;
                };
                let old = reached
                    .entry((done | 1 << at, state, step + usize::from(leaf.action().is_some())))
                    .or_insert(u32::MAX);
                *old = (cost + own).min(*old);
            }
        }
    }
    reached.into_iter().filter(|it| case.is_goal(it.0.1)).map(|it| it.1).min()
}

fn small_trees(case: &Case, depth: u32) -> Option<Vec<Tree<'_>>> {
    fn size(tree: &Tree) -> usize {
        1 + tree.children.iter().map(size).sum::<usize>()
    }
    trees(case, &case.root, None, depth).filter(|all| all.iter().all(|tree| size(tree) <= 14))
}

fn least_of_all(case: &Case, trees: &[Tree]) -> Option<u32> {
    trees.iter().filter_map(|tree| least(case, &leaves(tree), |_, _| true)).min()
}

#[test]
fn there_is_a_plan_exactly_when_some_order_works_and_the_best_is_found() {
    let (mut solvable, mut unsolvable, mut interleaved) = (0, 0, 0);
    for seed in 0..cases(1_500) {
        let case = loosened(seed, false);
        let Some(trees) = small_trees(&case, 9) else { continue };
        let (expected, domain, problem) =
            (least_of_all(&case, &trees), case.domain(), case.problem(""));
        let mut solver = solver(&domain, &problem);
        assert_eq!(checked(&solver).is_some(), expected.is_some(), "{domain}\n{problem}");
        assert_eq!(case.best(""), expected, "{domain}\n{problem}");
        let story = solver.story();
        stories::check_shape(&story);
        *if expected.is_some() { &mut solvable } else { &mut unsolvable } += 1;
        interleaved += u32::from(!story.beats.iter().filter_map(|it| it.step).is_sorted());
    }
    assert!(
        solvable > 150 && unsolvable > 150 && interleaved > 25,
        "{solvable} {unsolvable} {interleaved}"
    );
}

/// With recursion the question is undecidable, so the solver need not end. But what it says is true.
#[test]
fn under_recursion_no_shallow_plan_is_denied_or_said_to_be_worse() {
    let mut proofs = 0;
    for seed in 0..cases(800) {
        let case = loosened(seed, true);
        let Some(shallow) = small_trees(&case, 3).map(|trees| least_of_all(&case, &trees)) else {
            continue;
        };
        let (domain, problem) = (case.domain(), case.problem(""));
        let mut solver = Solver::new(read(&domain, &problem), MEMORY);
        solver.search_on();
        let has_ended = solver.advance(500_000).is_some();
        assert!(shallow.is_none() || solver.plan().is_some(), "{domain}\n{problem}");
        if has_ended && !matches!(solver.ending(), Some(Ending::NoPlan)) {
            let found = case.measure(&checked(&solver).unwrap());
            assert!(solver.is_best() && found <= shallow.unwrap_or(found), "{domain}\n{problem}");
            proofs += 1;
        }
    }
    assert!(proofs > 50, "{proofs}");
}

/// Each leaf's index is its id. Children are listed in any order that their constraints allow.
fn listing(case: &Case, leaves: &[Leaf], actions: &[usize], random: &mut Random) -> String {
    let call = |at: usize| {
        let (name, [a, b]) = ground(leaves[at].tree.rule.head, &leaves[at].tree.values);
        format!("\n{at} t{name} o{a} o{b}")
    };
    let mut text = String::from("==>") + &String::from_iter(actions.iter().map(|at| call(*at)));
    for (at, leaf) in leaves.iter().enumerate().filter(|it| it.1.action().is_none()) {
        text += &match case.rules.iter().position(|it| std::ptr::eq(it, leaf.tree.rule)) {
            Some(id) => format!("{} -> m{id}", call(at)),
            None => "\nroot".into(),
        };
        let mut left = leaf.children.clone();
        while !left.is_empty() {
            let child = left.remove(random.below(left.len() as u32) as usize);
            match left.iter().any(|it| leaves[child].after >> it & 1 == 1) {
                true => left.push(child),
                false => text += &format!(" {child}"),
            }
        }
    }
    text + "\n<=="
}

#[test]
fn the_verifier_accepts_just_the_orders_that_the_constraints_allow() {
    let (mut accepted, mut out_of_order) = (0, 0);
    for seed in 0..cases(1_000) {
        let (case, random) = (loosened(seed, false), &mut Random::new(seed, "orders"));
        let Some(trees) = small_trees(&case, 9) else { continue };
        let (problem, all) =
            (read(&case.domain(), &case.problem("")), Vec::from_iter(trees.iter().map(leaves)));
        for leaves in all.iter().filter(|it| least(&case, it, |_, _| true).is_some()).take(8) {
            let mut actions =
                Vec::from_iter((0..leaves.len()).filter(|at| leaves[*at].action().is_some()));
            for _ in 0..actions.len() {
                let (a, b) =
                    (random.below(actions.len() as u32), random.below(actions.len() as u32));
                actions.swap(a as usize, b as usize);
                let text = listing(&case, leaves, &actions, random);
                let is_valid = least(&case, leaves, |step, at| actions[step] == at).is_some();
                // The same lines may also stand for another tree, in which like subtasks change places.
                let has_same_actions = |other: &Vec<Leaf>| {
                    let is_same = |step: usize, at: usize| {
                        actions.get(step).map(|it| leaves[*it].action()) == Some(other[at].action())
                    };
                    other.len() == leaves.len() && least(&case, other, is_same).is_some()
                };
                let about = || format!("{}\n{}\n{text}", case.domain(), case.problem(""));
                match verify(&problem, &text) {
                    Ok(_) => {
                        assert!(is_valid || all.iter().any(has_same_actions), "{}", about());
                        accepted += 1;
                    }
                    Err(fault) => {
                        assert!(!is_valid, "{}\n{fault:?}", about());
                        out_of_order += u32::from(fault.message.contains("out of order"));
                    }
                }
            }
        }
    }
    assert!(accepted > 200 && out_of_order > 200, "{accepted} {out_of_order}");
}
