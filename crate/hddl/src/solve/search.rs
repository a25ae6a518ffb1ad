//! One search: a loop over jobs, which can stop after any of them.

use skulk_model::Random;

use super::NONE;
use super::agenda::Agenda;
use super::chart::{Chart, Item, Table, Target};
use super::interner::bytes;
use super::join::Choice;
use super::needs::{Needs, Rest};
use super::novelty::Novelty;
use super::rules::{Known, Rules, Values, unify};
use super::sorts::is_open;
use super::states::{Meter, START, States, View};
use super::strategy::Strategy;

/// What one job costs besides the facts that it looks at.
const JOB_WORK: usize = 6;
/// A join hands back control after this many candidates that came to nothing.
const MOST_MISSES: usize = 1_000;
/// A longer rule's needs are worked out once, and not again as its parameters are bound.
const MOST_RECONSIDERED: usize = 32;
const MOST_NOTES: usize = 4_000;

const ROOT: Target = Target { table: 0, args: NONE };

/// The tags in `Chart::seen`.
const ITEM: u32 = 0;
const ANSWER: u32 = 1;
const LAST_CALL: u32 = 2;

/// An attempt at the subtask that an item has come to.
#[derive(Clone, Copy)]
struct Attempt {
    /// `NONE` for the initial network.
    caller: u32,
    target: Target,
    cost: i64,
}

enum Job {
    Continue(u32),
    /// Try `left` more of the task's rules, from this one on and round again.
    Try {
        attempt: Attempt,
        index: u32,
        left: u32,
    },
    Bind {
        attempt: Attempt,
        rule: u32,
        values: u32,
        choice: Choice,
    },
    Hear {
        caller: u32,
        answer: u32,
    },
}

/// What a plain search tells of itself.
#[derive(Clone, Copy)]
pub(super) enum Note {
    Tried {
        caller: u32,
        rule: u32,
    },
    Made(u32),
    /// The call that this item has come to was made before in the same state.
    Repeated {
        caller: u32,
        has_answers: bool,
    },
    /// This item finished the initial network, with the goal unmet.
    Missed(u32),
}

pub(super) enum Outcome {
    /// With the item that finished the initial network.
    Found(u32),
    Exhausted,
}

pub(super) struct Search {
    pub strategy: Strategy,
    pub chart: Chart,
    pub states: States,
    pub meter: Meter,
    pub notes: Vec<Note>,
    /// The most initial tasks that any branch has finished.
    pub furthest: u32,
    agenda: Agenda<Job>,
    needs: Needs,
    novelty: Novelty,
    random: Random,
    found: Option<u32>,
}

impl Search {
    pub fn new(
        strategy: Strategy,
        seed: u64,
        start: &States,
        rules: &Rules,
        known: &mut Known,
    ) -> Self {
        let mut search = Self {
            strategy,
            chart: Chart::default(),
            states: start.clone(),
            meter: Meter::default(),
            notes: Vec::new(),
            furthest: 0,
            agenda: Agenda::new(),
            needs: Needs::default(),
            novelty: Novelty::default(),
            random: Random::new(seed, "search"),
            found: None,
        };
        let prunes = rules.is_analysed && !strategy.is_plain;
        let needs = if prunes { search.needs.intern(&start.goals) } else { NONE };
        search.chart.calls.intern(&[]);
        search.chart.tables.push(Table { needs, cost: 0, callers: NONE, answers: NONE });
        let attempt = Attempt { caller: NONE, target: ROOT, cost: 0 };
        search.begin(attempt, rules.root, &[], rules, known);
        search
    }

    /// Works until it ends, or has spent `until` in all.
    pub fn advance(&mut self, until: u64, rules: &Rules, known: &mut Known) -> Option<Outcome> {
        while self.meter.spent() < until && self.found.is_none() {
            self.meter.spend(JOB_WORK);
            match self.agenda.pop() {
                None => return Some(Outcome::Exhausted),
                Some(Job::Continue(item)) => self.carry_on(item, rules, known),
                Some(Job::Try { attempt, index, left }) => {
                    self.try_rule(attempt, index, left, rules, known)
                }
                Some(Job::Bind { attempt, rule, values, choice }) => {
                    self.bind(attempt, rule, values, choice, rules, known)
                }
                Some(Job::Hear { caller, answer }) => {
                    let item = self.chart.item(answer);
                    let (args, cost) =
                        (self.chart.answer(rules, &item), self.cost_after(caller, answer));
                    self.step(
                        caller,
                        Done { args: &args, state: item.state, answer, cost },
                        rules,
                        known,
                    );
                }
            }
        }
        self.found.map(Outcome::Found)
    }

    pub fn view<'a>(
        &'a self,
        rule: u32,
        state: u32,
        rules: &'a Rules,
        known: &'a Known,
    ) -> View<'a> {
        let (sets, slots) = (&self.states.sets, self.states.slots(state));
        View { rules, known, sets, slots, rule: rules.rule(rule), meter: &self.meter }
    }

    pub fn has_all_notes(&self) -> bool {
        self.notes.len() < MOST_NOTES
    }

    fn note(&mut self, note: Note) {
        if self.strategy.is_plain && self.has_all_notes() {
            self.notes.push(note);
        }
    }

    fn push(&mut self, cost: i64, state: u32, job: Job) {
        self.agenda.push(cost - self.strategy.goal * i64::from(self.states.gain(state)), job);
    }

    fn state_of(&self, attempt: Attempt) -> u32 {
        self.chart.items.get(attempt.caller as usize).map_or(START, |caller| caller.state)
    }

    fn rules_of<'a>(&self, task: u32, rules: &'a Rules) -> &'a [u32] {
        if self.strategy.by_size { &rules.task(task).by_size } else { &rules.task(task).rules }
    }

    fn tests<'a>(&self, rule: u32, rules: &'a Rules) -> &'a [super::rules::Test] {
        let rule = rules.rule(rule);
        if self.strategy.is_plain { &rule.tests[..rule.written] } else { &rule.tests }
    }

    /// Takes up an item's next subtask, or reports that it has none left.
    fn carry_on(&mut self, id: u32, rules: &Rules, known: &mut Known) {
        let item = self.chart.item(id);
        let subtasks = rules.rule(item.rule).subtasks.len();
        if item.position as usize == subtasks {
            return self.finish(id, rules, known);
        }
        let (call, args) = self.chart.call(rules, &item);
        let mut attempt = Attempt { caller: id, target: item.target, cost: item.cost };
        let task = rules.task(call.task);
        if task.is_action {
            return self.try_rule(attempt, 0, 1, rules, known);
        }
        let is_repeated = |(at, term)| is_open(args[at]) && call.args[..at].contains(term);
        let is_last = item.position as usize + 1 == subtasks
            && !call.args.iter().enumerate().any(is_repeated);
        let answer = is_last.then(|| self.chart.answer(rules, &item));
        if let Some(answer) = answer.filter(|answer| !answer.iter().copied().any(is_open)) {
            attempt.target.args = self.chart.args.intern(&answer).0;
            let key = joined(
                &[item.state, LAST_CALL, item.target.table, attempt.target.args, call.task],
                &args,
            );
            if !self.chart.seen.intern(&key).1 {
                return self.note(Note::Repeated { caller: id, has_answers: false });
            }
            if task.is_recursive
                && self.strategy.staleness > 0
                && !self.novelty.is_fresh(&key[2..], item.state, &mut self.states)
            {
                attempt.cost += self.strategy.staleness;
            }
        } else {
            let needs = if item.needs == NONE { NONE } else { self.needs.at(item.needs + 1) };
            let (table, is_new) =
                self.chart.calls.intern(&joined(&[call.task, item.state, needs], &args));
            if is_new {
                self.chart.tables.push(Table {
                    needs,
                    cost: item.cost,
                    callers: NONE,
                    answers: NONE,
                });
            }
            let Table { callers, mut answers, .. } = self.chart.tables[table as usize];
            self.chart.tables[table as usize].callers = self.chart.link(id, callers);
            if !is_new {
                self.note(Note::Repeated { caller: id, has_answers: answers != NONE });
                while let Some((answer, earlier)) = self.chart.follow(answers) {
                    self.tell(id, answer);
                    answers = earlier;
                }
                return;
            }
            attempt.target = Target { table, args: NONE };
        }
        let left = self.rules_of(call.task, rules).len() as u32;
        let index = if self.strategy.shuffles { self.random.below(left) } else { 0 };
        self.push(attempt.cost, item.state, Job::Try { attempt, index, left });
    }

    fn finish(&mut self, id: u32, rules: &Rules, known: &Known) {
        let item = self.chart.item(id);
        let table = item.target.table;
        if !self
            .chart
            .seen
            .intern(&joined(&[item.state, ANSWER, table], &self.chart.answer(rules, &item)))
            .1
        {
            return;
        }
        if table == ROOT.table {
            self.furthest = rules.rule(rules.root).subtasks.len() as u32;
            let goal = self.view(rules.goal, item.state, rules, known);
            match goal.objection(&goal.rule.tests[..goal.rule.written], None, &mut Values::new()) {
                Some(_) => self.note(Note::Missed(id)),
                None => self.found = Some(id),
            }
            return;
        }
        let Table { mut callers, answers, .. } = self.chart.tables[table as usize];
        self.chart.tables[table as usize].answers = self.chart.link(id, answers);
        while let Some((caller, earlier)) = self.chart.follow(callers) {
            self.tell(caller, id);
            callers = earlier;
        }
    }

    fn cost_after(&self, caller: u32, answer: u32) -> i64 {
        let answer = self.chart.item(answer);
        let inside = answer.cost - self.chart.tables[answer.target.table as usize].cost;
        self.chart.item(caller).cost.saturating_add(inside).clamp(-1 << 60, 1 << 60)
    }

    fn tell(&mut self, caller: u32, answer: u32) {
        self.meter.spend(2);
        let state = self.chart.item(answer).state;
        self.push(self.cost_after(caller, answer), state, Job::Hear { caller, answer });
    }

    fn try_rule(
        &mut self,
        mut attempt: Attempt,
        index: u32,
        left: u32,
        rules: &Rules,
        known: &mut Known,
    ) {
        let caller = self.chart.item(attempt.caller);
        let (call, args) = self.chart.call(rules, &caller);
        let (options, Strategy { step, rest, noise, .. }) =
            (self.rules_of(call.task, rules), self.strategy);
        let Some(&rule) = options.get(index as usize) else { return };
        let detour = |rule| {
            rest * (i64::from(rules.rule(rule).size) - i64::from(rules.task(call.task).size))
        };
        if left > 1 {
            let index = (index + 1) % options.len() as u32;
            let cost = attempt.cost
                + if self.strategy.shuffles { 0 } else { detour(options[index as usize]) };
            self.push(cost, caller.state, Job::Try { attempt, index, left: left - 1 });
        }
        attempt.cost += detour(rule) + step - rest;
        if noise > 0 {
            attempt.cost += i64::from(self.random.below(noise + 1));
        }
        self.note(Note::Tried { caller: attempt.caller, rule });
        self.begin(attempt, rule, &args, rules, known);
    }

    fn begin(&mut self, attempt: Attempt, id: u32, args: &[u32], rules: &Rules, known: &mut Known) {
        let (rule, mut values) = (rules.rule(id), rules.rule(id).start());
        if rule.size != NONE && unify(&mut known.sorts, &rule.head, args, &mut values) {
            let view = self.view(id, self.state_of(attempt), rules, known);
            if view.objection(self.tests(id, rules), None, &mut values).is_none() {
                self.narrow(attempt, id, values, rules, known);
            }
        }
    }

    /// Goes on from values that have passed every test that can be asked of them.
    fn narrow(
        &mut self,
        attempt: Attempt,
        rule: u32,
        mut values: Values,
        rules: &Rules,
        known: &mut Known,
    ) {
        let state = self.state_of(attempt);
        let view = self.view(rule, state, rules, known);
        if let Some(mut choice) = view.choose(self.tests(rule, rules), &values) {
            let values = self.chart.store(&values);
            if self.strategy.shuffles && choice.to - choice.from > 1 {
                let cut = choice.from + self.random.below(choice.to - choice.from);
                let earlier = Choice { to: cut, ..choice };
                self.push(
                    attempt.cost,
                    state,
                    Job::Bind { attempt, rule, values, choice: earlier },
                );
                choice.from = cut;
            }
            return self.push(attempt.cost, state, Job::Bind { attempt, rule, values, choice });
        }
        let Attempt { caller, target, cost } = attempt;
        if (rules.problem.domain.methods.len() as u32..rules.root).contains(&rule) {
            let changes = view.changes(&mut values).numbered(rules, known);
            let state = if changes.is_empty() { state } else { self.states.after(state, &changes) };
            return self.step(
                caller,
                Done { args: &values, state, answer: NONE, cost },
                rules,
                known,
            );
        }
        let item = Item {
            rule,
            position: 0,
            values: NONE,
            state,
            needs: NONE,
            before: caller,
            answer: NONE,
            target,
            cost,
        };
        self.add(item, Some(&values), rules, known);
    }

    fn bind(
        &mut self,
        attempt: Attempt,
        rule: u32,
        values: u32,
        mut choice: Choice,
        rules: &Rules,
        known: &mut Known,
    ) {
        let state = self.state_of(attempt);
        let view = self.view(rule, state, rules, known);
        let before = self.chart.stored(values, view.rule.parameters);
        let mut found = None;
        for _ in 0..MOST_MISSES {
            let Some(mut bound) = view.take(&mut choice, before) else { return };
            if view.objection(self.tests(rule, rules), Some(before), &mut bound).is_none() {
                found = Some(bound);
                break;
            }
        }
        if choice.from < choice.to {
            self.push(attempt.cost, state, Job::Bind { attempt, rule, values, choice });
        }
        if let Some(bound) = found {
            self.narrow(attempt, rule, bound, rules, known);
        }
    }

    /// Moves an item past its subtask.
    fn step(&mut self, id: u32, done: Done, rules: &Rules, known: &mut Known) {
        let before = self.chart.item(id);
        let (call, args) = self.chart.call(rules, &before);
        let mut values = None;
        if args[..] != *done.args {
            let values = values.insert(Values::from_slice(self.chart.values(rules, &before)));
            if !unify(&mut known.sorts, &call.args, done.args, values) {
                return;
            }
        }
        let Done { state, answer, mut cost, .. } = done;
        let (position, needs) = (before.position + 1, before.needs.saturating_add(1));
        if before.rule == rules.root {
            cost -= self.strategy.progress;
            self.furthest = self.furthest.max(position);
        }
        let item = Item { position, state, needs, before: id, answer, cost, ..before };
        self.add(item, values.as_deref(), rules, known);
    }

    /// Adds an item, with new values if they have changed, unless it is doomed or nothing new.
    fn add(&mut self, mut item: Item, changed: Option<&[u32]>, rules: &Rules, known: &mut Known) {
        let rule = rules.rule(item.rule);
        let left = rule.subtasks.len() - item.position as usize;
        let values = changed.unwrap_or_else(|| self.chart.values(rules, &item));
        self.meter.spend(4 + values.len() / 8);
        let may_repeat = match item.position {
            0 => rule.lifetime.contains(&0),
            _ => item.answer != NONE || changed.is_some(),
        };
        if may_repeat && left > 0 {
            let Target { table, args } = item.target;
            let mut key = joined(&[item.state, ITEM, table, args, item.rule, item.position], &[]);
            key.extend(
                values
                    .iter()
                    .zip(&rule.lifetime)
                    .filter(|it| *it.1 > item.position)
                    .map(|it| *it.0),
            );
            if !self.chart.seen.intern(&key).1 {
                return;
            }
        }
        let then = self.chart.tables[item.target.table as usize].needs;
        if then != NONE {
            if let Some(values) =
                changed.filter(|_| item.position == 0 || (1..=MOST_RECONSIDERED).contains(&left))
            {
                let rest = Rest {
                    rule: item.rule,
                    position: item.position,
                    values,
                    then,
                    is_keen: self.strategy.is_keen,
                };
                item.needs = self.needs.run(rest, rules, known, &mut self.states.sets, &self.meter);
            }
            if !self.needs.are_met(
                self.needs.at(item.needs),
                &self.states.sets,
                self.states.slots(item.state),
            ) {
                return;
            }
        }
        if let Some(values) = changed {
            item.values = self.chart.store(values);
        }
        let id = self.chart.items.len() as u32;
        self.chart.items.push(item);
        self.note(Note::Made(id));
        self.push(item.cost, item.state, Job::Continue(id));
    }

    pub fn bytes(&self) -> usize {
        let own =
            self.agenda.bytes() + self.needs.bytes() + self.novelty.bytes() + bytes(&self.notes);
        own + self.chart.bytes() + self.states.bytes()
    }
}

/// How a subtask was carried out.
struct Done<'a> {
    args: &'a [u32],
    state: u32,
    answer: u32,
    cost: i64,
}

fn joined(first: &[u32], second: &[u32]) -> Values {
    let mut both = Values::from_slice(first);
    both.extend_from_slice(second);
    both
}
