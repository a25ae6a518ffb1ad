//! One search: a loop over jobs, which can stop after any of them.

mod bindings;
mod calls;
mod items;
mod reading;

use skulk_model::Random;

use super::agenda::Agenda;
use super::interner::bytes;
use super::join::Choice;
use super::needs::Needs;
use super::novelty::Novelty;
use super::plan::Event;
use super::record::Record;
use super::rules::{Known, Rules, Test, Values};
use super::states::{Meter, START, States, View};
use super::strategy::{Pruning, Strategy};
use super::tables::{Item, Table, Tables, Target};
use super::{NONE, Shared};

/// What one job costs besides the facts that it looks at.
const JOB_WORK: usize = 6;
const FEW_JOBS: usize = 12;
const PATIENCE: u64 = 500_000;
const MOST_NOTES: usize = 4_000;

const ROOT: Target = Target { table: 0, args: NONE };

/// The tags in `Tables::seen`.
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
    Resume {
        caller: u32,
        answer: u32,
    },
}

/// An entry in the plain search's log.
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
    /// A quantifier had too many bindings.
    Overflowed,
}

pub(super) struct Search {
    pub strategy: Strategy,
    pub tables: Tables,
    pub states: States,
    pub meter: Meter,
    pub notes: Vec<Note>,
    /// The most initial tasks that any branch has finished.
    pub furthest: u32,
    /// Of finished initial tasks and met goals.
    pub record: Record,
    /// Of changes that can never be undone.
    lasting: Record,
    /// An exact search looks only for plans that weigh less.
    pub bound: i64,
    /// In an exact search, the least cost of each item in `Tables::seen`.
    costs: Vec<i64>,
    /// Whether it is for one subtask, and so has no goal.
    is_local: bool,
    agenda: Agenda<Job>,
    needs: Needs,
    novelty: Novelty,
    random: Random,
    found: Option<u32>,
}

impl Search {
    fn blank(strategy: Strategy, seed: u64, states: States) -> Self {
        let mut tables = Tables::default();
        tables.calls.intern(&[]);
        tables.tables.push(Table { needs: NONE, cost: 0, callers: NONE, answers: NONE });
        Self {
            strategy,
            tables,
            states,
            meter: Meter::default(),
            notes: Vec::new(),
            furthest: 0,
            record: Record::default(),
            lasting: Record::default(),
            bound: i64::MAX,
            costs: Vec::new(),
            is_local: false,
            agenda: Agenda::new(),
            needs: Needs::default(),
            novelty: Novelty::default(),
            random: Random::new(seed, "search"),
            found: None,
        }
    }

    pub fn new(
        strategy: Strategy,
        seed: u64,
        Shared { rules, known, start, .. }: &mut Shared,
    ) -> Self {
        let mut search = Self::blank(strategy, seed, start.clone());
        if rules.is_analysed && strategy.pruning != Pruning::None {
            search.tables.tables[0].needs = search.needs.intern(&start.goals);
        }
        let cost = if strategy.is_exact { rules.rule(rules.root).least } else { 0 };
        search.begin(Attempt { caller: NONE, target: ROOT, cost }, rules.root, &[], rules, known);
        search
    }

    /// An exact search for the ways to do one compound subtask of a plan from a state, the lightest
    /// first.
    pub fn for_subtask(
        parent: &Event,
        position: u32,
        (states, state): (States, u32),
        rules: &Rules,
    ) -> Self {
        let mut search = Self { is_local: true, ..Self::blank(Strategy::exact(), 0, states) };
        let (rule, values) = (parent.rule, search.tables.store(&parent.values));
        let task = rules.task(rules.rule(rule).subtasks[position as usize].task);
        let (needs, before, answer, target, cost) = (NONE, NONE, NONE, ROOT, task.least);
        search.tables.items.push(Item {
            rule,
            position,
            values,
            state,
            needs,
            before,
            answer,
            target,
            cost,
        });
        let attempt = Attempt { caller: 0, target, cost };
        search.push(cost, state, Job::Try { attempt, index: 0, left: task.by_size.len() as u32 });
        search
    }

    /// Works until it ends, or has spent `until` in all.
    pub fn advance(&mut self, until: u64, rules: &Rules, known: &mut Known) -> Option<Outcome> {
        while self.meter.spent() < until && self.found.is_none() && !self.meter.overflowed.get() {
            self.meter.spend(JOB_WORK);
            if self.strategy.is_exact && self.agenda.lowest() >= Some(self.bound) {
                return Some(Outcome::Exhausted);
            }
            match self.agenda.pop() {
                None => return Some(Outcome::Exhausted),
                Some(Job::Continue(item)) => self.carry_on(item, rules, known),
                Some(Job::Try { attempt, index, left }) => {
                    self.try_rule(attempt, index, left, rules, known)
                }
                Some(Job::Bind { attempt, rule, values, choice }) => {
                    self.bind(attempt, rule, values, choice, rules, known)
                }
                Some(Job::Resume { caller, answer }) => {
                    let item = self.tables.item(answer);
                    let (args, cost) =
                        (self.tables.answer(rules, &item), self.cost_after(caller, answer));
                    self.step(
                        caller,
                        Done { args: &args, state: item.state, answer, cost },
                        rules,
                        known,
                    );
                }
            }
        }
        self.meter
            .overflowed
            .get()
            .then_some(Outcome::Overflowed)
            .or(self.found.take().map(Outcome::Found))
    }

    pub fn view<'a>(
        &'a self,
        rule: u32,
        state: u32,
        rules: &'a Rules,
        known: &'a Known,
    ) -> View<'a> {
        self.states.view(rule, state, rules, known, &self.meter)
    }

    /// Whether it has so little left to try that no other order could do better.
    pub fn is_forced(&self) -> bool {
        self.strategy.step > 0 && self.agenda.len() < FEW_JOBS
    }

    /// Whether it has set a record lately.
    pub fn is_gaining(&self) -> bool {
        self.record.is_recent(self.meter.spent(), PATIENCE)
    }

    /// A loop with no goal shows its progress only by what it uses up or finishes for good.
    pub fn is_working_through(&self) -> bool {
        self.strategy.entry > 0 && self.lasting.is_recent(self.meter.spent(), 4 * PATIENCE)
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
        if cost < self.bound {
            self.agenda.push(cost - self.strategy.goal * i64::from(self.states.gain(state)), job);
        }
    }

    fn state_of(&self, attempt: Attempt) -> u32 {
        self.tables.items.get(attempt.caller as usize).map_or(START, |caller| caller.state)
    }

    fn rules_of<'a>(&self, task: u32, rules: &'a Rules) -> &'a [u32] {
        if self.strategy.by_size { &rules.task(task).by_size } else { &rules.task(task).rules }
    }

    fn tests<'a>(&self, rule: u32, rules: &'a Rules) -> &'a [Test] {
        let rule = rules.rule(rule);
        if self.strategy.is_plain { &rule.tests[..rule.written] } else { &rule.tests }
    }

    pub fn bytes(&self) -> usize {
        let own = self.agenda.bytes()
            + self.needs.bytes()
            + self.novelty.bytes()
            + bytes(&self.notes)
            + bytes(&self.costs);
        own + self.tables.bytes() + self.states.bytes()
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
