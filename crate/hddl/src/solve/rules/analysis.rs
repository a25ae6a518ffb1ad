//! Static analysis of each task: how small it can be, what it may change, and what it needs. The
//! results only prune or order the search, so the analysis is skipped on a huge domain.

use super::weights::{HEAVIEST, sum};
use super::{Change, Rule, Rules, Task, Test, value};
use crate::model::{Atom, Call, Condition, Effect, Term, Terms, each_change};
use crate::solve::NONE;
use crate::solve::least::{NEVER, least};
use crate::solve::sorts::{NOTHING, Sorts};
use crate::{Map, Set};

/// The limit on work for each stage.
const MOST_WORK: usize = 5_000_000;
const MOST_LANDMARKS: usize = 256;
/// Tests are lifted from only this many of a rule's subtasks, and only until it has this many more.
const MOST_LIFTED: usize = 64;

pub(super) fn analyse(rules: &mut Rules, sorts: &mut Sorts) {
    sizes(rules);
    recursion(rules);
    rules.is_analysed = changes(rules).is_some();
    if rules.is_analysed {
        lift(rules, sorts);
        drop_unrelated_tests(rules);
    }
}

/// Landmarks: if every action that adds a goal requires some proposition, that must be true at some
/// point too. Each landmark gets its own predicate, which stays true once it is reached.
pub(super) fn add_landmarks(rules: &mut Rules) {
    let propositions = |rule: &Rule| -> Set<u32> {
        let atoms = rule.tests.iter().filter(|test| test.wanted).filter_map(Test::atom);
        atoms.filter(|atom| atom.args.is_empty()).map(|atom| atom.predicate).collect()
    };
    let given: Set<u32> =
        rules.problem.facts.iter().filter(|it| it.1.is_empty()).map(|it| it.0).collect();
    let mut adders: Map<u32, Set<usize>> = Map::default();
    for (id, rule) in rules.rules.iter().enumerate() {
        each_change(&rule.effects, &mut |atom, adds| {
            adders.entry(atom.predicate).or_default().extend(adds.then_some(id))
        });
    }
    let mut landmarks = propositions(rules.rule(rules.goal));
    let goals = landmarks.len();
    for index in 0..MOST_LANDMARKS {
        let Some(&landmark) = landmarks.get_index(index) else { break };
        let Some(adders) = adders.get(&landmark).filter(|_| !given.contains(&landmark)) else {
            continue;
        };
        let each = adders.iter().map(|id| propositions(&rules.rules[*id]));
        landmarks.extend(each.reduce(|a, b| &a & &b).unwrap_or_default());
        if index >= goals {
            let reached = Atom { predicate: rules.slots.len() as u32, args: Terms::new() };
            rules.slots.push(NONE);
            for id in adders {
                rules.rules[*id].effects.push(Effect::Set(reached.clone(), true));
            }
            rules.rules[rules.goal as usize].tests.push(Test::new(
                &Condition::Atom(reached),
                true,
                0,
            ));
        }
    }
}

/// Computes each task's least size and weight.
fn sizes(all: &mut Rules) {
    let measure = |own: &dyn Fn(u32, &Rule) -> i64, most| {
        let ways = (0..all.root).map(|id| {
            let rule = Some(all.rule(id)).filter(|it| it.size != NONE)?;
            Some((rule.task, own(id, rule), rule.subtasks.iter().map(|call| call.task)))
        });
        least(all.tasks.len(), ways, most)
    };
    let weight = |id, rule: &Rule| if all.is_action(id) { all.scale.least(rule) } else { 0 };
    let (sizes, weights) = (measure(&|_, _| 1, 1 << 24), measure(&weight, HEAVIEST));
    let Rules { rules, tasks, root, .. } = all;
    for (id, rule) in rules.iter_mut().enumerate() {
        if let Some(&size) = sizes.1.get(id).filter(|size| **size != NEVER) {
            (rule.size, rule.least) = (size as u32, weights.1[id]);
        }
    }
    for (id, task) in tasks.iter_mut().enumerate() {
        task.size = u32::try_from(sizes.0[id]).unwrap_or(NONE);
        task.least = weights.0[id].min(HEAVIEST);
        task.by_size =
            task.rules.iter().copied().filter(|it| sizes.1[*it as usize] != NEVER).collect();
        task.by_size.sort_by_key(|id| rules[*id as usize].size);
    }
    let root = &mut rules[*root as usize];
    root.least = root.subtasks.iter().fold(0, |all, it| sum(all, tasks[it.task as usize].least));
}

fn recursion(Rules { rules, tasks, .. }: &mut Rules) {
    let mut work = 0;
    for id in 0..tasks.len() {
        let (mut reached, mut next) = (Set::default(), Some(id));
        for index in 0.. {
            let Some(task) = next.filter(|_| work < MOST_WORK) else { break };
            for rule in &tasks[task].by_size {
                work += rules[*rule as usize].subtasks.len();
                reached.extend(rules[*rule as usize].subtasks.iter().map(|it| it.task as usize));
            }
            next = reached.get_index(index).copied();
        }
        tasks[id].is_recursive = reached.contains(&id);
    }
}

/// From a task's parameters to the arguments of a call of it.
pub(in crate::solve) fn inward(term: Term, args: &[Term]) -> Term {
    match term {
        Term::Variable(parameter) => args[parameter as usize],
        object => object,
    }
}

/// From a rule's variables to its task's parameters, or else to all that the variable may be.
fn outward(term: Term, rule: &Rule) -> Term {
    match rule.head.iter().position(|it| *it == term && matches!(term, Term::Variable(_))) {
        Some(parameter) => Term::Variable(parameter as u32),
        None => Term::Object(value(term, &rule.sorts)),
    }
}

fn map(atom: &Atom, change: impl Fn(Term) -> Term) -> Atom {
    Atom { predicate: atom.predicate, args: atom.args.iter().copied().map(change).collect() }
}

fn changes(Rules { rules, tasks, .. }: &mut Rules) -> Option<()> {
    let mut found: Vec<Set<Change>> = vec![Set::default(); tasks.len()];
    let (mut callers, mut pending) = (vec![Vec::new(); tasks.len()], Vec::new());
    for (id, task) in tasks.iter().enumerate() {
        for rule in task.by_size.iter().map(|rule| &rules[*rule as usize]) {
            rule.subtasks
                .iter()
                .for_each(|call| callers[call.task as usize].push((id, rule, call)));
            each_change(&rule.effects, &mut |atom, adds| {
                pending.push((id, (map(atom, |term| outward(term, rule)), adds)))
            });
        }
    }
    let mut work = MOST_WORK;
    while let Some((task, change)) = pending.pop() {
        if found[task].insert(change.clone()) {
            for (owner, rule, call) in &callers[task] {
                work = work.checked_sub(4 + change.0.args.len() * rule.head.len() / 8)?;
                let atom = map(&change.0, |term| outward(inward(term, &call.args), rule));
                pending.push((*owner, (atom, change.1)));
            }
        }
    }
    tasks.iter_mut().zip(found).for_each(|(task, found)| keep_changes(task, found));
    Some(())
}

/// Of its changes to one predicate, a task is taken to intend those that name most of its
/// parameters.
fn keep_changes(task: &mut Task, changes: Set<Change>) {
    let named = |atom: &Atom| atom.args.iter().filter(|it| matches!(it, Term::Variable(_))).count();
    let mut most: Map<(u32, bool), usize> = Map::default();
    for (atom, adds) in &changes {
        let most = most.entry((atom.predicate, *adds)).or_default();
        *most = named(atom).max(*most);
    }
    let is_intended = |(atom, adds): &Change| named(atom) == most[&(atom.predicate, *adds)];
    let (intended, others): (Vec<_>, Vec<_>) = changes.into_iter().partition(is_intended);
    (task.intended, task.changes) = (intended.len(), [intended, others].concat());
}

/// The same test of other terms, if it is a plain one and `change` has each.
pub(in crate::solve) fn restate(
    test: &Test,
    change: impl Fn(Term) -> Option<Term>,
) -> Option<Test> {
    let condition = match &test.condition {
        Condition::Atom(Atom { predicate, args }) => {
            let args = args.iter().map(|term| change(*term)).collect::<Option<_>>()?;
            Condition::Atom(Atom { predicate: *predicate, args })
        }
        Condition::Equal(a, b) => Condition::Equal(change(*a)?, change(*b)?),
        _ => return None,
    };
    Some(Test::new(&condition, test.wanted, usize::MAX))
}

/// Lifts preconditions upwards. A rule needs what a subtask needs, unless an earlier subtask may
/// make it true. A task needs what all of its rules need.
fn lift(rules: &mut Rules, sorts: &mut Sorts) {
    let (mut work, mut grew) = (0, true);
    while std::mem::take(&mut grew) {
        for task in (0..rules.tasks.len()).rev() {
            let mut common: Option<Set<Test>> = None;
            for id in rules.tasks[task].by_size.clone() {
                if work > MOST_WORK {
                    return;
                }
                work += lift_into(rules, id, sorts);
                let rule = rules.rule(id);
                let own = |term| {
                    Some(outward(term, rule))
                        .filter(|it| *it == term || matches!(it, Term::Variable(_)))
                };
                let tests: Set<Test> =
                    rule.tests.iter().filter_map(|it| restate(it, own)).collect();
                common = Some(common.map_or_else(|| tests.clone(), |common| &common & &tests));
            }
            let common = Vec::from_iter(common.unwrap_or_default());
            grew |= common.len() > rules.tasks[task].tests.len();
            rules.tasks[task].tests = common;
        }
    }
}

/// Returns the work that it took.
fn lift_into(Rules { rules, tasks, .. }: &mut Rules, id: u32, sorts: &mut Sorts) -> usize {
    let rule = &mut rules[id as usize];
    let mut work = 1 + rule.tests.len();
    for (position, call) in rule.subtasks.iter().enumerate().take(MOST_LIFTED) {
        for test in tasks[call.task as usize].tests.iter().take(MOST_LIFTED) {
            work += 1 + rule.tests.len() / 8;
            let lifted = restate(test, |term| Some(inward(term, &call.args)));
            let Some(test) = lifted.filter(|it| !rule.tests.contains(it)) else { continue };
            let may_come_about = test.atom().is_some_and(|atom| {
                rule.subtasks[..position].iter().any(|earlier| {
                    let changes = &tasks[earlier.task as usize].changes;
                    work += changes.len() / 8;
                    changes.iter().any(|(changed, adds)| {
                        let mut pairs = changed.args.iter().zip(&atom.args);
                        (changed.predicate, *adds) == (atom.predicate, test.wanted)
                            && pairs.all(|(a, b)| {
                                let a = value(inward(*a, &earlier.args), &rule.sorts);
                                sorts.meet(a, value(*b, &rule.sorts)) != NOTHING
                            })
                    })
                })
            });
            if !may_come_about && rule.tests.len() < rule.written + MOST_LIFTED {
                rule.tests.push(test);
            }
        }
    }
    work
}

/// Removes the lifted tests that are unrelated to a recursive first subtask. They would bind their
/// variables before it, and then every binding would wait for every one of its answers.
fn drop_unrelated_tests(Rules { rules, tasks, .. }: &mut Rules) {
    for rule in rules {
        let is_recursive = |call: &&Call| tasks[call.task as usize].is_recursive;
        let Some(first) = rule.subtasks.first().filter(is_recursive) else { continue };
        let variable = |term: &Term| match term {
            Term::Variable(variable) => Some(*variable),
            Term::Object(_) => None,
        };
        let mut linked: Set<u32> =
            rule.head.iter().chain(&first.args).filter_map(variable).collect();
        linked.extend(rule.tests[..rule.written].iter().flat_map(|test| &test.variables));
        let mut apart = rule.tests.split_off(rule.written);
        let lifted = apart.clone();
        let bears = |test: &Test, linked: &Set<u32>| {
            test.variables.is_empty() || test.variables.iter().any(|it| linked.contains(it))
        };
        while let Some(at) = apart.iter().position(|test| bears(test, &linked)) {
            linked.extend(apart.swap_remove(at).variables);
        }
        rule.tests.extend(lifted.into_iter().filter(|test| !apart.contains(test)));
    }
}
