//! The rules with all that could ever stop being true left out, so that a join over them gives every
//! binding that a plan might use.

use crate::model::{Condition, Effect, Term};
use crate::solve::facts::Facts;
use crate::solve::join::Choice;
use crate::solve::rules::{Known, Rule, Rules, Test, Values, analysis};
use crate::solve::sets::Sets;
use crate::solve::states::{Meter, View};
use crate::solve::{NONE, Shared};

/// Tests are taken from only this many of a rule's subtasks.
const MOST_LIFTED: usize = 64;

pub(in crate::solve) struct Loose {
    /// No predicate has a slot, so every known fact is true.
    pub rules: Rules,
    pub known: Known,
    sets: Sets,
}

fn is_fixed(condition: &Condition, rules: &Rules) -> bool {
    match condition {
        Condition::Atom(atom) => rules.slot(atom.predicate).is_none(),
        Condition::Equal(..) | Condition::Is(..) => true,
        Condition::Not(it) | Condition::Exists(_, it) | Condition::Forall(_, it) => {
            is_fixed(it, rules)
        }
        Condition::All(parts) | Condition::Any(parts) => parts.iter().all(|it| is_fixed(it, rules)),
    }
}

fn additions(effects: &[Effect], rules: &Rules) -> Vec<Effect> {
    let kept = effects.iter().filter_map(|effect| {
        let some = |inner| Some(additions(inner, rules)).filter(|it| !it.is_empty());
        match effect {
            Effect::Set(_, true) => Some(effect.clone()),
            Effect::Set(_, false) | Effect::Cost(_) => None,
            Effect::When(it, then) if is_fixed(it, rules) => {
                Some(Effect::When(it.clone(), some(then)?))
            }
            Effect::When(_, then) => Some(Effect::When(Condition::All(Vec::new()), some(then)?)),
            Effect::Forall(range, each) => Some(Effect::Forall(range.clone(), some(each)?)),
        }
    });
    kept.collect()
}

/// A variable that only one subtask names is left open for that subtask to bind. That turns a
/// product of choices into a sum.
fn loosen(rule: &Rule, rules: &Rules) -> Rule {
    let (mut required, mut is_named) = (rule.required.clone(), vec![false; rule.parameters]);
    for term in rule.subtasks.iter().flat_map(|call| &call.args) {
        if let Term::Variable(id) = term
            && std::mem::replace(&mut is_named[*id as usize], true)
        {
            required.push(*id);
        }
    }
    required.sort_unstable();
    required.dedup();
    let is_bound =
        |id: &u32| rule.lifetime[*id as usize] == NONE || required.binary_search(id).is_ok();
    let lifted = rule.subtasks.iter().take(MOST_LIFTED).flat_map(|call| {
        let tests = rules.task(call.task).tests.iter().take(MOST_LIFTED);
        tests.filter_map(|test| {
            analysis::restate(test, |term| Some(analysis::inward(term, &call.args)))
        })
    });
    let tests = rule.tests[..rule.written]
        .iter()
        .cloned()
        .chain(lifted.filter(|it| it.variables.iter().all(is_bound)));
    let stays_true = |it: &Test| it.wanted && it.atom().is_some() || is_fixed(&it.condition, rules);
    let tests = Vec::from_iter(crate::Set::from_iter(tests.filter(stays_true)));
    Rule { tests, required, effects: additions(&rule.effects, rules), ..rule.clone() }
}

impl Loose {
    pub fn new(Shared { rules: tight, known, .. }: &Shared, meter: &Meter) -> Self {
        let mut rules = tight.clone();
        rules.rules = tight.rules.iter().map(|rule| loosen(rule, tight)).collect();
        rules.slots.fill(NONE);
        let mut facts = Facts::new(rules.slots.len());
        rules.problem.facts.iter().for_each(|(predicate, args)| _ = facts.intern(*predicate, args));
        meter.spend(4 * rules.problem.facts.len() + 40 * rules.rules.len());
        Self { rules, known: Known { sorts: known.sorts.clone(), facts }, sets: Sets::default() }
    }

    pub fn view<'a>(&'a self, rule: u32, meter: &'a Meter) -> View<'a> {
        let Self { rules, known, sets } = self;
        View { rules, known, sets, slots: &[], rule: rules.rule(rule), meter }
    }

    pub fn bytes(&self) -> usize {
        self.known.facts.bytes() + self.known.sorts.bytes()
    }
}

/// The bindings of one rule, a candidate at a time.
#[derive(Default)]
pub(super) struct Join {
    pub rule: u32,
    first: Option<Values>,
    choices: Vec<(Choice, Values)>,
}

impl Join {
    pub fn begin(&mut self, rule: u32, values: Values) {
        (self.rule, self.first) = (rule, Some(values));
    }

    pub fn is_done(&self) -> bool {
        self.first.is_none() && self.choices.is_empty()
    }

    /// Gives the candidate if it is a whole binding.
    pub fn step(&mut self, view: View) -> Option<Values> {
        view.meter.spend(2);
        let (mut values, before) = match self.first.take() {
            Some(values) => (values, None),
            None => {
                let (choice, before) = self.choices.last_mut()?;
                match view.take(choice, before) {
                    Some(values) => (values, Some(&before[..])),
                    None => return self.choices.pop().and(None),
                }
            }
        };
        if view.objection(&view.rule.tests, before, &mut values).is_some() {
            return None;
        }
        let Some(choice) = view.choose(&view.rule.tests, &values) else { return Some(values) };
        self.choices.push((choice, values));
        None
    }
}
