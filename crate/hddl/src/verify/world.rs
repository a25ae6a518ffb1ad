//! The verifier's own state and evaluator: a plain set of facts.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use smallvec::SmallVec;

use crate::model::{Atom, Condition, Effect, Fact, Kind, Problem, Schema, Term};
use crate::wording::Wording;
use crate::{Cost, Map, Set};

/// The value of a variable that has none yet.
pub(super) const OPEN: u32 = u32::MAX;
/// The most bindings that checking one line may try.
const MOST_TRIES: u32 = 100_000_000;

type Tuple = SmallVec<[u32; 4]>;

pub(super) struct World<'a> {
    problem: &'a Problem,
    /// By predicate.
    facts: Vec<Set<Tuple>>,
    /// The facts with an object at a place, by predicate, place and object.
    mentions: Map<(u32, usize, u32), Set<Tuple>>,
    members: RefCell<Map<Kind, Rc<[u32]>>>,
    tries: Cell<u32>,
    /// Of the actions so far.
    pub cost: Cost,
}

#[derive(Default)]
struct Changes {
    facts: Vec<(Fact, bool)>,
    cost: Cost,
}

pub(super) fn value(term: Term, values: &[u32]) -> u32 {
    match term {
        Term::Object(object) => object,
        Term::Variable(variable) => values[variable as usize],
    }
}

fn tuple(atom: &Atom, values: &[u32]) -> Tuple {
    atom.args.iter().map(|term| value(*term, values)).collect()
}

impl<'a> World<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let facts = vec![Set::default(); problem.domain.predicates.len()];
        let (mentions, members, tries, cost) = Default::default();
        let mut world = Self { problem, facts, mentions, members, tries, cost };
        problem.facts.iter().for_each(|fact| world.set(fact.0, &fact.1, true));
        world
    }

    fn set(&mut self, predicate: u32, tuple: &Tuple, truth: bool) {
        let change = |set: &mut Set<Tuple>| match truth {
            true => set.insert(tuple.clone()),
            false => set.swap_remove(tuple),
        };
        if change(&mut self.facts[predicate as usize]) && tuple.len() > 1 {
            for (place, object) in tuple.iter().enumerate() {
                change(self.mentions.entry((predicate, place, *object)).or_default());
            }
        }
    }

    fn members(&self, schema: &Schema, variable: usize) -> Rc<[u32]> {
        let (kind, mut known) = (&schema.variables[variable].kind, self.members.borrow_mut());
        known.entry(kind.clone()).or_insert_with(|| self.problem.members(kind).into()).clone()
    }

    fn may_try(&self) -> bool {
        self.tries.set(self.tries.get().saturating_add(1));
        self.tries.get() <= MOST_TRIES
    }

    /// Whether the answers since the last call of this are invalid, because they took too many
    /// tries.
    pub fn gave_up(&self) -> bool {
        self.tries.take() > MOST_TRIES
    }

    /// Whether `test` is true of some values of the variables, which then keep them.
    fn some(
        &self,
        schema: &Schema,
        range: &Range<u32>,
        values: &mut [u32],
        test: &mut dyn FnMut(&mut [u32]) -> bool,
    ) -> bool {
        let lists: Vec<_> = range.clone().map(|id| self.members(schema, id as usize)).collect();
        let total = lists.iter().fold(1usize, |total, list| total.saturating_mul(list.len()));
        (0..total).take_while(|_| self.may_try()).any(|mut number| {
            for (variable, list) in range.clone().zip(&lists) {
                values[variable as usize] = list[number % list.len()];
                number /= list.len();
            }
            test(values)
        })
    }

    fn holds(&self, schema: &Schema, condition: &Condition, values: &mut [u32]) -> bool {
        match condition {
            Condition::Atom(atom) => {
                self.facts[atom.predicate as usize].contains(&tuple(atom, values))
            }
            Condition::Equal(a, b) => value(*a, values) == value(*b, values),
            Condition::Is(term, kind) => self.problem.is_a(value(*term, values), kind),
            Condition::Not(inner) => !self.holds(schema, inner, values),
            Condition::All(parts) => parts.iter().all(|part| self.holds(schema, part, values)),
            Condition::Any(parts) => parts.iter().any(|part| self.holds(schema, part, values)),
            Condition::Exists(range, inner) => {
                self.some(schema, range, values, &mut |values| self.holds(schema, inner, values))
            }
            Condition::Forall(range, inner) => {
                !self.some(schema, range, values, &mut |values| !self.holds(schema, inner, values))
            }
        }
    }

    /// Says what is false, unless some values of the open parameters meet every condition.
    pub fn objection(&self, schema: &Schema, values: &[u32]) -> Option<String> {
        let mut closest: Option<(usize, &Condition, Vec<u32>)> = None;
        // Each level holds the values so far, a variable, and the objects left to try for it.
        let mut levels: Vec<(Vec<u32>, usize, Vec<u32>)> = Vec::new();
        let mut values = values.to_vec();
        while self.may_try() {
            let mut open = None;
            let mut failed = None;
            for condition in &schema.conditions {
                match open_variable(schema, condition, &values) {
                    Some(variable) => open = open.or(Some((variable, condition))),
                    None if self.holds(schema, condition, &mut values) => {}
                    None => {
                        failed = Some(condition);
                        break;
                    }
                }
            }
            if failed.is_none() {
                let Some((variable, condition)) = open else {
                    return self.unfillable(schema, &values);
                };
                let (variable, objects, condition) =
                    self.choice(schema, &values).unwrap_or_else(|| {
                        (variable, self.members(schema, variable).to_vec(), condition)
                    });
                failed = objects.is_empty().then_some(condition);
                levels.push((values.clone(), variable, objects));
            }
            if let Some(failed) =
                failed.filter(|_| closest.as_ref().is_none_or(|it| it.0 < levels.len()))
            {
                closest = Some((levels.len(), failed, values.clone()));
            }
            while levels.pop_if(|level| level.2.is_empty()).is_some() {}
            let Some((before, variable, objects)) = levels.last_mut() else { break };
            values.clone_from(before);
            values[*variable] = objects.pop()?;
        }
        let (_, mut condition, mut values) = closest?;
        // It is more useful to name the object for which a `forall` is false.
        while let Condition::Forall(range, inner) = condition
            && open_variable(schema, condition, &values).is_none()
            && self.some(schema, range, &mut values, &mut |it| !self.holds(schema, inner, it))
        {
            condition = inner;
        }
        let wording = Wording { problem: self.problem, schema, values: &values };
        let text = wording.condition(condition);
        wording.missing_value(condition).or(Some(match open_variable(schema, condition, &values) {
            Some(_) => format!("nothing makes `{text}` true"),
            None => format!("`{text}` is false"),
        }))
    }

    /// A fact that must change before the conditions can hold, if it is plain to see.
    pub fn blocker(&self, schema: &Schema, values: &[u32]) -> Option<Fact> {
        schema.conditions.iter().find_map(|condition| {
            let (inner, wanted) = match condition {
                Condition::Not(inner) => (&**inner, false),
                _ => (condition, true),
            };
            let Condition::Atom(atom) = inner else { return None };
            let tuple = Some(tuple(atom, values)).filter(|it| !it.contains(&OPEN))?;
            let holds = self.facts[atom.predicate as usize].contains(&tuple);
            (holds != wanted).then_some((atom.predicate, tuple))
        })
    }

    fn unfillable(&self, schema: &Schema, values: &[u32]) -> Option<String> {
        let is_empty = |id: &usize| values[*id] == OPEN && self.members(schema, *id).is_empty();
        let variable = &schema.variables[(0..schema.parameters).find(is_empty)?];
        Some(format!("there is no object for `{}`", variable.name))
    }

    /// An open variable, and the only objects that a required fact allows it.
    fn choice<'s>(
        &self,
        schema: &'s Schema,
        values: &[u32],
    ) -> Option<(usize, Vec<u32>, &'s Condition)> {
        let options = schema.conditions.iter().filter_map(|condition| {
            let Condition::Atom(atom) = condition else { return None };
            let known = tuple(atom, values);
            let place = known.iter().position(|value| *value == OPEN)?;
            let bound = known.iter().enumerate().filter(|it| *it.1 != OPEN);
            let lists = bound.map(|(at, object)| self.mentions.get(&(atom.predicate, at, *object)));
            let all = Some(&self.facts[atom.predicate as usize]);
            let facts = lists.min_by_key(|list| list.map(Set::len)).unwrap_or(all);
            Some((facts, atom.args[place], place, condition))
        });
        let (facts, term, place, condition) = options.min_by_key(|it| it.0.map(Set::len))?;
        let Term::Variable(variable) = term else { return None };
        let kind = &schema.variables[variable as usize].kind;
        let objects = facts.into_iter().flatten().map(|fact| fact[place]);
        let objects: Set<u32> = objects.filter(|object| self.problem.is_a(*object, kind)).collect();
        Some((variable as usize, objects.into_iter().collect(), condition))
    }

    /// Every condition is asked in the state before, and what is both deleted and added stays.
    /// Gives the facts that it sets.
    pub fn apply(&mut self, schema: &Schema, values: &mut [u32]) -> Vec<Fact> {
        let mut changes = Changes::default();
        self.collect(schema, &schema.effects, values, &mut changes);
        let Changes { mut facts, cost } = changes;
        facts.sort_by_key(|change| change.1);
        facts.iter().for_each(|((predicate, tuple), truth)| self.set(*predicate, tuple, *truth));
        self.cost = self.cost + cost;
        facts.into_iter().map(|change| change.0).collect()
    }

    fn collect(
        &self,
        schema: &Schema,
        effects: &[Effect],
        values: &mut [u32],
        changes: &mut Changes,
    ) {
        for effect in effects {
            match effect {
                Effect::Set(atom, truth) => {
                    changes.facts.push(((atom.predicate, tuple(atom, values)), *truth))
                }
                Effect::Cost(amount) => {
                    changes.cost = changes.cost + self.problem.amount(amount, values)
                }
                Effect::When(condition, then) => {
                    if self.holds(schema, condition, values) {
                        self.collect(schema, then, values, changes);
                    }
                }
                Effect::Forall(range, each) => {
                    self.some(schema, range, values, &mut |values| {
                        self.collect(schema, each, values, changes);
                        false
                    });
                }
            }
        }
    }
}

fn open_variable(schema: &Schema, condition: &Condition, values: &[u32]) -> Option<usize> {
    let mut open = None;
    condition.each_term(&mut |term| match term {
        Term::Variable(id) if (id as usize) < schema.parameters && values[id as usize] == OPEN => {
            open = open.or(Some(id as usize))
        }
        _ => {}
    });
    open
}
