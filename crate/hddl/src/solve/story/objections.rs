//! Which precondition was false, and on what.

use super::StoryBuilder;
use crate::model::Condition;
use crate::solve::NONE;
use crate::solve::join::Source;
use crate::solve::rules::{Test, Values, unify};
use crate::solve::states::View;

/// A rule that takes more bindings than this to refute is not called rejected.
const MOST_BINDINGS: usize = 20_000;

pub(super) struct Objection {
    pub text: String,
    /// The predicate of a fact that was false, if no action ever changes it.
    pub fixed: Option<u32>,
}

/// If no binding passes every test: the test at which the one that got furthest failed, and its
/// values. It gives up once the meter shows `allowance`.
pub(super) fn closest(
    view: View,
    tests: &[Test],
    mut values: Values,
    allowance: u64,
) -> Option<(usize, Values)> {
    let (mut choices, mut closest) = (Vec::new(), None);
    for _ in (0..MOST_BINDINGS).take_while(|_| view.meter.spent() < allowance) {
        let failed = match view.objection(tests, None, &mut values) {
            Some(failed) => Some(failed),
            None => {
                let choice = view.choose(tests, &values)?;
                choices.push((choice, values.clone()));
                let is_about = |(index, test): (usize, &Test)| match choice.source {
                    Source::Test(chosen) => index == chosen as usize,
                    Source::Variable(variable) => test.variables.contains(&variable),
                };
                let is_empty = view.take(&mut { choice }, &values).is_none();
                tests.iter().enumerate().position(is_about).filter(|_| is_empty)
            }
        };
        if let Some(failed) =
            failed.filter(|_| closest.as_ref().is_none_or(|it: &(_, _, _)| it.0 < choices.len()))
        {
            closest = Some((choices.len(), failed, values.clone()));
        }
        values = loop {
            let Some((choice, before)) = choices.last_mut() else {
                return closest.map(|(_, test, values)| (test, values));
            };
            match view.take(choice, before) {
                Some(bound) => break bound,
                None => choices.pop(),
            };
        };
    }
    None
}

impl StoryBuilder<'_> {
    /// Why a rule cannot be used for these arguments in a state, if it cannot.
    pub(super) fn objection(&mut self, id: u32, args: &[u32], state: u32) -> Option<Objection> {
        let (rule, mut values) = (self.rules.rule(id), self.rules.rule(id).start());
        let plain = |text| Some(Objection { text, fixed: None });
        if rule.size == NONE {
            return plain("no objects have the types that it and its subtasks ask for".into());
        }
        if !unify(&mut self.known.sorts, &rule.head, args, &mut values) {
            let head = self
                .wording(id, &[])
                .call(self.rules.problem.domain.tasks.name(rule.task), &rule.head);
            return plain(format!(
                "it is for `({head})`, which these objects or their types do not fit"
            ));
        }
        let (view, tests) =
            (self.search.view(id, state, self.rules, self.known), &rule.tests[..rule.written]);
        let (test, values) = closest(view, tests, values, self.allowance)?;
        Some(self.word(view, id, &tests[test], values))
    }

    fn word(&self, view: View, rule: u32, test: &Test, mut values: Values) -> Objection {
        let (mut condition, mut wanted, is_bound) =
            (&test.condition, test.wanted, test.is_bound(&values));
        // Narrow the condition down to a single fact, where one is enough to decide it.
        loop {
            match (condition, wanted) {
                _ if !is_bound => break,
                (Condition::Not(inner), _) => (condition, wanted) = (inner, !wanted),
                (Condition::All(parts), true) | (Condition::Any(parts), false) => {
                    let Some(part) = parts.iter().find(|it| view.holds(it, &mut values) != wanted)
                    else {
                        break;
                    };
                    condition = part;
                }
                (Condition::Forall(range, inner), true)
                | (Condition::Exists(range, inner), false) => {
                    let mut witness = None;
                    view.any(range, &mut values, &mut |values| {
                        witness = (view.holds(inner, values) != wanted).then(|| values.clone());
                        witness.is_some()
                    });
                    let Some(witness) = witness else { break };
                    (condition, values) = (inner, witness);
                }
                _ => break,
            }
        }
        if let Some(text) = self.wording(rule, &values).missing_value(condition) {
            return Objection { text, fixed: None };
        }
        let code = self.wording(rule, &values).condition(condition);
        let text = match is_bound {
            true => format!("`{code}` is {}", !wanted),
            false => format!("nothing makes `{code}` {wanted}"),
        };
        let fixed = match condition {
            Condition::Atom(atom) => {
                Some(atom.predicate).filter(|it| self.rules.slot(*it).is_none())
            }
            _ => None,
        };
        Objection { text, fixed }
    }
}
