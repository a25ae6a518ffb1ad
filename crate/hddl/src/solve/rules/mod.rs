//! A problem in the form that the search works on.

pub(super) mod analysis;
pub(super) mod weights;

use std::sync::Arc;

use smallvec::SmallVec;

use self::weights::Scale;
use super::NONE;
use super::facts::Facts;
use super::sorts::{NOTHING, Sorts};
use crate::model::{Amount, Atom, Call, Condition, Effect, Schema, Term, Terms, each_change};
use crate::{Problem, Set};

/// A value for each of a rule's parameters, or each of a call's arguments.
pub(super) type Values = SmallVec<[u32; 16]>;

/// A method, an action or the initial network.
#[derive(Clone)]
pub(super) struct Rule {
    /// `NONE` for the initial network and the goal.
    pub task: u32,
    pub head: Terms,
    /// What each variable may be, before anything is known. Parameters come first.
    pub sorts: Vec<u32>,
    pub parameters: usize,
    /// The written preconditions, and then those that the subtasks imply.
    pub tests: Vec<Test>,
    pub written: usize,
    /// The parameters that cannot be left open for a subtask or a later task to bind.
    pub required: Vec<u32>,
    /// For each parameter, the number of subtasks after which it no longer matters.
    pub lifetime: Vec<u32>,
    pub subtasks: Vec<Call>,
    pub effects: Vec<Effect>,
    /// The fewest methods and actions that carry it out, or `NONE` if none do.
    pub size: u32,
    /// The least that those can weigh.
    pub least: i64,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Test {
    pub condition: Condition,
    pub wanted: bool,
    /// The parameters that it names.
    pub variables: SmallVec<[u32; 4]>,
}

/// A fact that a task may add or delete. An object of its atom may be an open value.
pub(super) type Change = (Atom, bool);

#[derive(Clone, Default)]
pub(super) struct Task {
    pub is_action: bool,
    pub is_recursive: bool,
    /// In written order.
    pub rules: Vec<u32>,
    /// Those that can be carried out, the smallest first.
    pub by_size: Vec<u32>,
    pub size: u32,
    pub least: i64,
    /// These two are over the task's own parameters.
    pub changes: Vec<Change>,
    pub tests: Vec<Test>,
    /// How many of the changes, from the first, seem to be its purpose and not side effects.
    pub intended: usize,
}

/// The methods' rules have their methods' ids. Actions' follow, then the root and the goal.
#[derive(Clone)]
pub(super) struct Rules {
    pub problem: Arc<Problem>,
    pub rules: Vec<Rule>,
    pub tasks: Vec<Task>,
    pub root: u32,
    pub goal: u32,
    /// For each predicate, its place in a state, or `NONE` if no action changes it.
    pub slots: Vec<u32>,
    pub fluents: usize,
    /// For each slot, whether some action deletes its facts, and whether some action adds them.
    pub directions: Vec<[bool; 2]>,
    /// Whether the tasks' `changes` are known.
    pub is_analysed: bool,
    /// Whether a plan could use a network that has more than one order.
    pub is_partial: bool,
    pub scale: Scale,
}

/// What every search adds to as it goes.
pub(super) struct Known {
    pub sorts: Sorts,
    pub facts: Facts,
}

pub(super) fn value(term: Term, values: &[u32]) -> u32 {
    match term {
        Term::Object(object) => object,
        Term::Variable(variable) => values[variable as usize],
    }
}

pub(super) fn values_of(terms: &[Term], values: &[u32]) -> Values {
    terms.iter().map(|term| value(*term, values)).collect()
}

/// Narrows `values` so that `terms` fit `args`, if they can.
pub(super) fn unify(sorts: &mut Sorts, terms: &[Term], args: &[u32], values: &mut [u32]) -> bool {
    terms.iter().zip(args).all(|(term, arg)| {
        let both = sorts.meet(value(*term, values), *arg);
        if let Term::Variable(variable) = term {
            values[*variable as usize] = both;
        }
        both != NOTHING
    })
}

fn each_term(effects: &[Effect], visit: &mut impl FnMut(Term)) {
    for effect in effects {
        match effect {
            Effect::Set(atom, _) | Effect::Cost(Amount::Of(atom)) => {
                atom.args.iter().for_each(|term| visit(*term))
            }
            Effect::Cost(Amount::Fixed(_)) => {}
            Effect::When(condition, inner) => {
                condition.each_term(visit);
                each_term(inner, visit);
            }
            Effect::Forall(_, inner) => each_term(inner, visit),
        }
    }
}

fn parameter(term: Term, parameters: usize) -> Option<u32> {
    match term {
        Term::Variable(variable) if (variable as usize) < parameters => Some(variable),
        _ => None,
    }
}

impl Test {
    pub fn new(mut condition: &Condition, mut wanted: bool, parameters: usize) -> Self {
        while let Condition::Not(inner) = condition {
            (condition, wanted) = (inner, !wanted);
        }
        let mut variables = SmallVec::new();
        condition.each_term(&mut |term| variables.extend(parameter(term, parameters)));
        variables.sort_unstable();
        variables.dedup();
        Self { condition: condition.clone(), wanted, variables }
    }

    pub fn atom(&self) -> Option<&Atom> {
        match &self.condition {
            Condition::Atom(atom) => Some(atom),
            _ => None,
        }
    }
}

impl Rule {
    fn new(problem: &Problem, schema: &Schema, head: Option<&Call>, sorts: &mut Sorts) -> Self {
        let parameters = schema.parameters;
        let mut own =
            Vec::from_iter(schema.variables.iter().map(|it| sorts.of_kind(problem, &it.kind)));
        let mut is_possible = true;
        for call in head.into_iter().chain(&schema.subtasks) {
            let wanted = problem.domain.tasks[call.task].schema.parameters().iter();
            let wanted: Values = wanted.map(|it| sorts.of_kind(problem, &it.kind)).collect();
            is_possible &= unify(sorts, &call.args, &wanted, &mut own);
        }
        is_possible &= !own[..parameters].contains(&NOTHING);

        let (mut lifetime, mut required) = (vec![0; parameters], Vec::new());
        for (position, call) in (1..).zip(&schema.subtasks) {
            let named = call.args.iter().filter_map(|term| parameter(*term, parameters));
            named.for_each(|variable| lifetime[variable as usize] = position);
        }
        let (task, head) = head.map_or((NONE, Terms::new()), |call| (call.task, call.args.clone()));
        for variable in head.iter().filter_map(|term| parameter(*term, parameters)) {
            // An open answer could not say that two of its arguments are the same.
            if std::mem::replace(&mut lifetime[variable as usize], NONE) == NONE {
                required.push(variable);
            }
        }
        let tests =
            Vec::from_iter(schema.conditions.iter().map(|it| Test::new(it, true, parameters)));
        required.extend(tests.iter().flat_map(|test| &test.variables));
        each_term(&schema.effects, &mut |term| required.extend(parameter(term, parameters)));
        required.sort_unstable();
        required.dedup();
        Self {
            task,
            head,
            sorts: own,
            parameters,
            written: tests.len(),
            tests,
            required,
            lifetime,
            subtasks: schema.subtasks.clone(),
            effects: schema.effects.clone(),
            size: if is_possible { 1 } else { NONE },
            least: 0,
        }
    }

    pub fn start(&self) -> Values {
        Values::from_slice(&self.sorts[..self.parameters])
    }
}

impl Rules {
    pub fn new(problem: Arc<Problem>) -> (Self, Known) {
        let (domain, mut sorts) = (&*problem.domain, Sorts::default());
        let methods = domain.methods.iter();
        let mut rules = Vec::from_iter(
            methods.map(|it| Rule::new(&problem, &it.schema, Some(&it.head), &mut sorts)),
        );
        let mut tasks = Vec::new();
        for task in domain.tasks.values() {
            let mut own = Vec::from_iter(task.methods.values().copied());
            if task.is_action {
                own.push(rules.len() as u32);
                let head = (0..task.schema.parameters as u32).map(Term::Variable).collect();
                rules.push(Rule {
                    task: tasks.len() as u32,
                    head,
                    ..Rule::new(&problem, &task.schema, None, &mut sorts)
                });
            }
            tasks.push(Task { is_action: task.is_action, rules: own, ..Task::default() });
        }
        let root = rules.len() as u32;
        rules.extend(
            [&problem.root, &problem.goal].map(|it| Rule::new(&problem, it, None, &mut sorts)),
        );

        let slots = vec![NONE; domain.predicates.len()];
        let mut this = Self {
            scale: Scale::of(&problem),
            is_partial: false,
            problem,
            rules,
            tasks,
            root,
            goal: root + 1,
            slots,
            fluents: 0,
            directions: Vec::new(),
            is_analysed: false,
        };
        analysis::add_landmarks(&mut this);
        for rule in &this.rules {
            each_change(&rule.effects, &mut |atom, adds| {
                if this.slots[atom.predicate as usize] == NONE {
                    this.slots[atom.predicate as usize] = this.fluents as u32;
                    this.fluents += 1;
                    this.directions.push([false; 2]);
                }
                this.directions[this.slots[atom.predicate as usize] as usize][usize::from(adds)] =
                    true;
            });
        }
        analysis::analyse(&mut this, &mut sorts);
        let is_partial = this.reachable().any(|id| this.schema(id).order.is_some());
        this.is_partial = is_partial;
        let facts = Facts::new(this.slots.len());
        (this, Known { sorts, facts })
    }

    pub fn rule(&self, id: u32) -> &Rule {
        &self.rules[id as usize]
    }

    pub fn schema(&self, rule: u32) -> &Schema {
        let problem = &*self.problem;
        match problem.domain.methods.get(rule as usize) {
            Some(method) => &method.schema,
            None if rule == self.root => &problem.root,
            None if rule == self.goal => &problem.goal,
            None => &problem.domain.tasks[self.rule(rule).task].schema,
        }
    }

    pub fn is_action(&self, rule: u32) -> bool {
        (self.problem.domain.methods.len() as u32..self.root).contains(&rule)
    }

    /// The rules that the initial network can lead to, and itself.
    pub fn reachable(&self) -> impl Iterator<Item = u32> {
        let (mut rules, mut tasks) = (vec![self.root], Set::default());
        (0..).map_while(move |index| {
            let id = *rules.get(index)?;
            let new = self.rule(id).subtasks.iter().filter(|call| tasks.insert(call.task));
            rules.extend(new.flat_map(|call| &self.task(call.task).by_size));
            Some(id)
        })
    }

    pub fn task(&self, id: u32) -> &Task {
        &self.tasks[id as usize]
    }

    pub fn slot(&self, predicate: u32) -> Option<usize> {
        Some(self.slots[predicate as usize]).filter(|it| *it != NONE).map(|it| it as usize)
    }
}
