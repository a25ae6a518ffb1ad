//! Grounds the tasks that the initial network can lead to, from the top down.

use super::formulas::{Formula, Formulas, Parts};
use super::loosening::{Join, Loose};
use super::model::{Model, Operator};
use crate::model::Effect;
use crate::solve::interner::{Interner, bytes};
use crate::solve::rules::{Rules, Test, Values, unify, values_of, weights};
use crate::solve::states::{Meter, View};
use crate::solve::{Limit, NONE};

const MOST_OPERATORS: usize = 3_000_000;

pub(super) struct Builder {
    formulas: Formulas,
    /// A task and its arguments. An open one may become anything that fits.
    tasks: Interner,
    /// The tasks that have been begun, and the rules that are left for the last.
    begun: u32,
    due: Vec<u32>,
    join: Join,
    operators: Vec<Operator>,
    words: Vec<u32>,
    surcharges: Vec<(Formula, i64)>,
    goal: Formula,
}

impl Builder {
    pub fn new(rules: &Rules, loose: &Loose, meter: &Meter) -> Self {
        let (mut tasks, goal) = (Interner::default(), rules.rule(rules.goal));
        tasks.intern(&[NONE]);
        let formulas = Formulas::new(rules, &loose.known);
        let (begun, due, join, operators, words, surcharges) = Default::default();
        let mut this =
            Self { formulas, tasks, begun, due, join, operators, words, surcharges, goal: 0 };
        let parts = this.needs(
            &goal.tests[..goal.written],
            loose.view(rules.goal, meter),
            &mut Values::new(),
        );
        this.goal = this.formulas.join(false, parts);
        this
    }

    /// Whether it has finished.
    pub fn advance(
        &mut self,
        rules: &Rules,
        loose: &mut Loose,
        meter: &Meter,
        until: u64,
    ) -> Result<bool, Limit> {
        while meter.spent() < until {
            meter.spend(1);
            if !self.join.is_done() {
                let view = loose.view(self.join.rule, meter);
                self.join.step(view).into_iter().for_each(|values| self.add(rules, view, values));
            } else if let Some(id) = self.due.pop() {
                let (rule, mut values) = (rules.rule(id), rules.rule(id).start());
                let args = &self.tasks.get(self.begun - 1)[1..];
                if rule.size != NONE && unify(&mut loose.known.sorts, &rule.head, args, &mut values)
                {
                    self.join.begin(id, values);
                }
            } else if self.begun < self.tasks.len() {
                match self.tasks.get(self.begun)[0] {
                    NONE => self.due.push(rules.root),
                    task => self.due.extend(rules.task(task).rules.iter().rev()),
                }
                self.begun += 1;
            } else {
                return Ok(true);
            }
        }
        if self.operators.len() > MOST_OPERATORS { Err(Limit::Grounding) } else { Ok(false) }
    }

    fn needs(&mut self, tests: &[Test], view: View, values: &mut Values) -> Parts {
        let mut parts = Parts::from_iter(tests.iter().map(|test| {
            view.meter.begin_formula();
            self.formulas.of(&test.condition, test.wanted, view, values)
        }));
        parts.retain(|part| *part != self.formulas.constant(true));
        parts
    }

    fn add(&mut self, rules: &Rules, view: View, mut values: Values) {
        let (id, rule) = (self.join.rule, rules.rule(self.join.rule));
        let needs = self.needs(&rule.tests[..rule.written], view, &mut values);
        if needs.contains(&self.formulas.constant(false)) {
            return;
        }
        view.meter.spend(8 + 4 * rule.subtasks.len());
        let mut ends = [self.words.len() as u32; 5];
        self.words.extend_from_slice(&values);
        ends[1] = self.words.len() as u32;
        self.words.extend(needs);
        ends[2] = self.words.len() as u32;
        for call in &rule.subtasks {
            let mut key = values_of(&call.args, &values);
            key.insert(0, call.task);
            self.words.push(self.tasks.intern(&key).0);
        }
        ends[3] = self.words.len() as u32;
        let first = self.surcharges.len();
        view.meter.begin_formula();
        self.effects(&rule.effects, self.formulas.constant(true), view, &mut values);
        ends[4] = self.words.len() as u32;

        let mut weight =
            if rules.is_action(id) { rules.scale.action(Default::default()) } else { 0 };
        let is_certain = |it: &mut (Formula, i64)| it.0 == self.formulas.constant(true);
        self.surcharges
            .extract_if(first.., is_certain)
            .for_each(|it| weight = weights::sum(weight, it.1));
        let surcharges = first as u32..self.surcharges.len() as u32;
        let task = self.begun - 1;
        self.operators.push(Operator { task, rule: id, ends, surcharges, weight, size: 0 });
    }

    fn effects(&mut self, effects: &[Effect], given: Formula, view: View, values: &mut Values) {
        for effect in effects {
            view.meter.spend(2);
            match effect {
                Effect::Set(atom, truth) => {
                    let literal = self.formulas.literal(atom, *truth, view, values);
                    self.words.extend(literal.into_iter().flat_map(|literal| [given, literal]));
                }
                Effect::Cost(amount) => {
                    let cost = view.rules.problem.amount(amount, values);
                    self.surcharges.push((given, view.rules.scale.extra(cost)));
                }
                Effect::When(condition, then) => {
                    let own = self.formulas.of(condition, true, view, values);
                    let both = self.formulas.join(false, Parts::from_slice(&[given, own]));
                    if both != self.formulas.constant(false) {
                        self.effects(then, both, view, values);
                    }
                }
                Effect::Forall(range, each) => {
                    view.any(range, values, &mut |values| {
                        self.effects(each, given, view, values);
                        false
                    });
                }
            }
        }
    }

    pub fn finish(self, Loose { rules, known, .. }: Loose) -> Model {
        let Self { formulas, tasks, operators, words, surcharges, goal, .. } = self;
        let given = rules.problem.facts.iter().filter_map(|it| formulas.fact(it.0, &it.1, &known));
        let given = Vec::from_iter(given);
        Model::new(
            formulas,
            tasks.len(),
            (operators, words, surcharges),
            (&given, goal),
            known.sorts,
        )
    }

    pub fn bytes(&self) -> usize {
        let lists = bytes(&self.operators) + bytes(&self.words) + bytes(&self.surcharges);
        lists + self.tasks.bytes() + self.formulas.gates.bytes()
    }
}
