//! A problem with its variables bound.

use std::ops::Range;

use super::formulas::{Formula, Formulas};
use crate::solve::NONE;
use crate::solve::interner::bytes;
use crate::solve::least::{NEVER, least};
use crate::solve::rules::weights::{HEAVIEST, sum};
use crate::solve::sorts::Sorts;
use crate::solve::states::Meter;

/// The task whose operators are the initial network.
pub(super) const ROOT: u32 = 0;
const LARGEST: i64 = 1 << 24;

/// A method or an action, with one binding.
pub(super) struct Operator {
    pub task: u32,
    pub rule: u32,
    /// In the model's words: its values, its needs, its subtasks, and its effects, each of which is a
    /// condition and a literal.
    pub ends: [u32; 5],
    /// The costs that depend on the state.
    pub surcharges: Range<u32>,
    /// Its own. In a complete model, these two are what it adds to its task's least.
    pub weight: i64,
    pub size: i64,
}

#[derive(Clone, Default)]
pub(super) struct Task {
    /// A place in the model's list of live operators.
    operators: Range<u32>,
    pub weight: i64,
    /// The fewest operators that carry it out.
    pub size: i64,
    /// Whether it changes nothing, however it is done.
    pub is_idle: bool,
}

pub(super) struct Model {
    pub formulas: Formulas,
    pub tasks: Vec<Task>,
    pub operators: Vec<Operator>,
    live: Vec<u32>,
    words: Vec<u32>,
    surcharges: Vec<(Formula, i64)>,
    pub goal: Formula,
    /// A state has a bit for each fact that both changes and matters. The rest stay as they were given.
    bits: Vec<u32>,
    given: Vec<bool>,
    pub start: Vec<u32>,
    pub sorts: Sorts,
}

impl Model {
    pub fn new(
        formulas: Formulas,
        tasks: u32,
        (operators, words, surcharges): (Vec<Operator>, Vec<u32>, Vec<(Formula, i64)>),
        (facts, goal): (&[u32], Formula),
        sorts: Sorts,
    ) -> Self {
        let mut given = vec![false; formulas.literals as usize / 2];
        facts.iter().for_each(|fact| given[*fact as usize] = true);
        let (tasks, bits) = (vec![Task::default(); tasks as usize], vec![NONE; given.len()]);
        let (live, start) = ((0..operators.len() as u32).collect(), Vec::new());
        let mut this = Self {
            formulas,
            tasks,
            operators,
            live,
            words,
            surcharges,
            goal,
            bits,
            given,
            start,
            sorts,
        };
        this.keep(|_| true);
        this
    }

    fn part(&self, operator: u32, part: usize) -> &[u32] {
        let ends = &self.operators[operator as usize].ends;
        &self.words[ends[part] as usize..ends[part + 1] as usize]
    }

    pub fn values(&self, operator: u32) -> &[u32] {
        self.part(operator, 0)
    }

    pub fn needs(&self, operator: u32) -> &[Formula] {
        self.part(operator, 1)
    }

    pub fn subtasks(&self, operator: u32) -> &[u32] {
        self.part(operator, 2)
    }

    pub fn effects(&self, operator: u32) -> &[[Formula; 2]] {
        self.part(operator, 3).as_chunks().0
    }

    fn surcharges(&self, operator: u32) -> &[(Formula, i64)] {
        let Range { start, end } = self.operators[operator as usize].surcharges;
        &self.surcharges[start as usize..end as usize]
    }

    pub fn operators_of(&self, task: u32) -> &[u32] {
        let Range { start, end } = self.tasks[task as usize].operators;
        &self.live[start as usize..end as usize]
    }

    pub fn live(&self) -> &[u32] {
        &self.live
    }

    pub fn keep(&mut self, is_kept: impl Fn(u32) -> bool) {
        self.live.retain(|operator| is_kept(*operator));
        self.tasks.fill(Task::default());
        for (at, operator) in (0..).zip(&self.live) {
            let own = &mut self.tasks[self.operators[*operator as usize].task as usize].operators;
            *own = if own.end == 0 { at } else { own.start }..at + 1;
        }
    }

    /// Makes ready for searching, once pruning is over.
    pub fn complete(&mut self, meter: &Meter) {
        meter.spend(self.live.len() * 16 + self.given.len());
        self.choose_bits();
        let measure = |own: &dyn Fn(&Operator) -> i64, most| {
            let ways = self.live.iter().map(|id| {
                let operator = &self.operators[*id as usize];
                Some((operator.task, own(operator), self.subtasks(*id).iter().copied()))
            });
            least(self.tasks.len(), ways, most)
        };
        let (weights, sizes) = (measure(&|it| it.weight, HEAVIEST), measure(&|_| 1, LARGEST));
        for id in 0..self.tasks.len() {
            let is_idle = self.operators_of(id as u32).iter().all(|it| {
                let changes = |[_, literal]: &[u32; 2]| self.bits[*literal as usize / 2] != NONE;
                let is_free = self.surcharges(*it).is_empty();
                is_free && self.subtasks(*it).is_empty() && !self.effects(*it).iter().any(changes)
            });
            let (task, weight, size) = (&mut self.tasks[id], weights.0[id], sizes.0[id]);
            (task.weight, task.size, task.is_idle) =
                (weight.min(HEAVIEST), size.min(LARGEST), is_idle);
        }
        for (at, id) in self.live.iter().enumerate() {
            let operator = &mut self.operators[*id as usize];
            debug_assert!(sizes.1[at] != NEVER, "pruning leaves only what can be finished");
            operator.weight = weights.1[at] - self.tasks[operator.task as usize].weight;
            operator.size = sizes.1[at] - self.tasks[operator.task as usize].size;
        }
    }

    fn choose_bits(&mut self) {
        let (mut is_read, mut changes) =
            (vec![false; self.formulas.len()], vec![false; self.given.len()]);
        is_read[self.goal as usize] = true;
        for &operator in &self.live {
            let effects = self.effects(operator).iter();
            let conditions = effects
                .clone()
                .map(|it| it[0])
                .chain(self.surcharges(operator).iter().map(|it| it.0));
            self.needs(operator)
                .iter()
                .copied()
                .chain(conditions)
                .for_each(|it| is_read[it as usize] = true);
            for [_, literal] in effects {
                changes[*literal as usize / 2] |=
                    self.given[*literal as usize / 2] != (literal % 2 == 1);
            }
        }
        // A gate's parts come before it.
        for formula in (0..is_read.len()).rev() {
            let gate = self.formulas.gate(formula as u32).filter(|_| is_read[formula]);
            gate.iter().flat_map(|it| it.1).for_each(|part| is_read[*part as usize] = true);
        }
        let kept = (0..changes.len())
            .filter(|it| changes[*it] && (is_read[2 * it] || is_read[2 * it + 1]));
        for (bit, fact) in kept.enumerate() {
            self.bits[fact] = bit as u32;
            self.start.resize(bit / 32 + 1, 0);
            self.start[bit / 32] |= u32::from(self.given[fact]) << (bit % 32);
        }
    }

    pub fn holds(&self, formula: Formula, state: &[u32]) -> bool {
        match self.formulas.gate(formula) {
            Some((is_any, parts)) => {
                parts.iter().any(|it| self.holds(*it, state) == is_any) == is_any
            }
            None => match self.bits[formula as usize / 2] {
                NONE => self.given[formula as usize / 2] == (formula % 2 == 1),
                bit => state[bit as usize / 32] >> (bit % 32) & 1 == formula % 2,
            },
        }
    }

    /// Whether an operator has a precondition whose truth can change.
    pub fn is_timely(&self, operator: u32) -> bool {
        self.needs(operator).iter().any(|it| self.bits.get(*it as usize / 2) != Some(&NONE))
    }

    /// Gives what it adds to its task's least weight.
    pub fn apply(&self, operator: u32, before: &[u32], after: &mut Vec<u32>) -> i64 {
        before.clone_into(after);
        for truth in [0, 1] {
            for &[given, literal] in self.effects(operator).iter().filter(|it| it[1] % 2 == truth) {
                let bit = self.bits[literal as usize / 2];
                if bit != NONE && self.holds(given, before) {
                    let word = &mut after[bit as usize / 32];
                    *word = *word & !(1 << (bit % 32)) | truth << (bit % 32);
                }
            }
        }
        let due = self.surcharges(operator).iter().filter(|it| self.holds(it.0, before));
        due.fold(self.operators[operator as usize].weight, |all, it| sum(all, it.1))
    }

    pub fn bytes(&self) -> usize {
        let lists = bytes(&self.operators) + bytes(&self.words) + bytes(&self.surcharges);
        lists
            + bytes(&self.tasks)
            + bytes(&self.live)
            + bytes(&self.bits)
            + self.formulas.gates.bytes()
    }
}
