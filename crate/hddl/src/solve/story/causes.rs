//! Under a partial order, the written order's dead ends may not be why there is no plan. A fact that
//! could not be true even with no deletions is a cause in every order.

use super::objections::closest;
use crate::model::{Atom, each_change};
use crate::solve::ground::{Loose, Reach};
use crate::solve::rules::{Values, unify, values_of};
use crate::solve::states::Meter;
use crate::solve::{NONE, Shared};
use crate::wording::Wording;

const MOST_WORK: u64 = 3_000_000;
const MOST_DEPTH: usize = 8;
const MOST_LINKS: usize = 4;

/// A rule's test that never passes.
struct Lack {
    rule: u32,
    test: usize,
    values: Values,
}

struct Inquiry {
    loose: Loose,
    meter: Meter,
}

pub(super) fn in_every_order(shared: &Shared) -> Option<String> {
    let meter = Meter::default();
    let mut loose = Loose::new(shared, &meter);
    Reach::new(&mut loose, &meter).advance(&mut loose, &meter, MOST_WORK).then_some(())?;
    let (rules, mut inquiry) = (&shared.rules, Inquiry { loose, meter });
    let root = rules.rule(rules.root);
    let stuck = root.subtasks.iter().find_map(|call| {
        let lack = inquiry.of_task(call.task, &values_of(&call.args, &root.sorts), 0)?;
        let wording = Wording { problem: &rules.problem, schema: &rules.problem.root, values: &[] };
        let call = wording.call(rules.problem.domain.tasks.name(call.task), &call.args);
        Some((format!("`{call}` cannot be done in any order"), lack))
    });
    let unmet =
        || Some(("No order meets the goal".into(), inquiry.of_rule(rules.goal, Values::new(), 0)?));
    let (lead, mut lack) = stuck.or_else(unmet)?;

    let mut text = format!("{lead}, as {}.", inquiry.word(&lack));
    let mut seen = Vec::new();
    for _ in 0..MOST_LINKS {
        let test = &inquiry.loose.rules.rule(lack.rule).tests[lack.test];
        let Some(atom) = test.atom().filter(|_| test.wanted).cloned() else { break };
        seen.push(atom.predicate);
        let Some(next) = inquiry.of_adder(&atom, &lack.values, &seen) else { break };
        let action = rules.problem.domain.tasks.name(rules.rule(next.rule).task);
        text += &format!(" `{action}` would change that, but {}.", inquiry.word(&next));
        lack = next;
    }
    Some(text)
}

impl Inquiry {
    /// Its first method's lack, if every method has one.
    fn of_task(&mut self, task: u32, args: &[u32], depth: usize) -> Option<Lack> {
        let mut first = None;
        for id in self.loose.rules.task(task).rules.clone() {
            let (rule, sorts) = (self.loose.rules.rule(id), &mut self.loose.known.sorts);
            let mut values = rule.start();
            if rule.size != NONE && unify(sorts, &rule.head, args, &mut values) {
                first = first.or(Some(self.of_rule(id, values, depth)?));
            }
        }
        first
    }

    fn of_rule(&mut self, rule: u32, values: Values, depth: usize) -> Option<Lack> {
        self.meter.spend(20);
        (depth < MOST_DEPTH && self.meter.spent() < 2 * MOST_WORK).then_some(())?;
        let view = self.loose.view(rule, &self.meter);
        let own = closest(view, &view.rule.tests, values.clone(), 2 * MOST_WORK);
        let calls = view.rule.subtasks.clone();
        own.map(|(test, values)| Lack { rule, test, values }).or_else(|| {
            calls
                .iter()
                .find_map(|it| self.of_task(it.task, &values_of(&it.args, &values), depth + 1))
        })
    }

    /// What stops an action that would make a fact true, unless that goes in a circle.
    fn of_adder(&mut self, wanted: &Atom, values: &[u32], seen: &[u32]) -> Option<Lack> {
        let (args, rules) = (values_of(&wanted.args, values), &self.loose.rules);
        let mut adders = Vec::new();
        for id in rules.reachable() {
            each_change(&rules.rule(id).effects, &mut |atom, _| {
                let mut values = Values::from_slice(&rules.rule(id).sorts);
                if atom.predicate == wanted.predicate
                    && unify(&mut self.loose.known.sorts, &atom.args, &args, &mut values)
                {
                    values.truncate(rules.rule(id).parameters);
                    adders.push((id, values));
                }
            });
        }
        adders.into_iter().find_map(|(id, values)| {
            let lack = self.of_rule(id, values, 0)?;
            let atom = self.loose.rules.rule(id).tests[lack.test].atom();
            atom.is_none_or(|it| !seen.contains(&it.predicate)).then_some(lack)
        })
    }

    fn word(&self, Lack { rule, test, values }: &Lack) -> String {
        let rules = &self.loose.rules;
        let (test, schema) = (&rules.rule(*rule).tests[*test], rules.schema(*rule));
        let wording = Wording { problem: &rules.problem, schema, values };
        wording.missing_value(&test.condition).unwrap_or_else(|| {
            format!("`{}` is never {}", wording.condition(&test.condition), test.wanted)
        })
    }
}
