//! Task networks as shared lists, so that a step changes little and equal networks have one id.
//!
//! A list's tasks are done in turn. An element is one task, or a partially ordered method, which has
//! a list for what is left of each of its subtasks.

use crate::solve::NONE;
use crate::solve::interner::Interner;
use crate::solve::rules::Rules;

pub(super) type Network = u32;
pub(super) const DONE: Network = 0;

/// Each cell is the rest of the list, and then `NONE` and a task, or a rule and its parts.
pub(super) struct Networks(Interner);

/// The tasks that nothing must come before, in written order.
#[derive(Default)]
pub(super) struct Front {
    /// A list, the entry that it is a part of, and which part.
    entries: Vec<(Network, u32, u32)>,
    /// Each task with its entry.
    pub ready: Vec<(u32, u32)>,
    pending: Vec<(Network, u32, u32)>,
}

impl Front {
    /// About the work that it took.
    pub fn len(&self) -> usize {
        self.entries.len()
    }
}

impl Networks {
    pub fn new() -> Self {
        let mut cells = Interner::default();
        cells.intern(&[]);
        Self(cells)
    }

    pub fn before(&mut self, task: u32, rest: Network) -> Network {
        self.0.intern(&[rest, NONE, task]).0
    }

    /// Gives the number of words that it read.
    pub fn front(&self, network: Network, rules: &Rules, front: &mut Front) -> usize {
        let (Front { entries, ready, pending }, mut words) = (front, 0);
        entries.clear();
        ready.clear();
        pending.extend((network != DONE).then_some((network, NONE, 0)));
        while let Some(entry) = pending.pop() {
            let (at, cell) = (entries.len() as u32, self.0.get(entry.0));
            entries.push(entry);
            words += cell.len();
            let (rule, parts) = (cell[1], &cell[2..]);
            if rule == NONE {
                ready.push((parts[0], at));
                continue;
            }
            let schema = rules.schema(rule);
            for (position, &part) in parts.iter().enumerate().rev().filter(|it| *it.1 != DONE) {
                let is_free = schema.before(position).all(|earlier| parts[earlier] == DONE);
                pending.extend(is_free.then_some((part, at, position as u32)));
            }
        }
        words
    }

    /// The network with one ready task replaced by a rule's subtasks.
    pub fn replace(
        &mut self,
        front: &Front,
        index: usize,
        rule: u32,
        subtasks: &[u32],
        rules: &Rules,
    ) -> Network {
        let (list, mut outer, mut position) = front.entries[front.ready[index].1 as usize];
        let rest = self.0.get(list)[0];
        let mut list = match rules.schema(rule).order {
            None => subtasks.iter().rev().fold(rest, |rest, task| self.before(*task, rest)),
            Some(_) => {
                let parts = subtasks.iter().map(|task| self.before(*task, DONE));
                let cell = Vec::from_iter([rest, rule].into_iter().chain(parts));
                self.0.intern(&cell).0
            }
        };
        while let Some(&entry) = front.entries.get(outer as usize) {
            let mut cell = self.0.get(entry.0).to_vec();
            cell[2 + position as usize] = list;
            let mut left = cell[2..].iter().filter(|part| **part != DONE);
            list = match (left.next(), left.next()) {
                (Some(only), None) => self.chain(*only, cell[0]),
                _ => self.0.intern(&cell).0,
            };
            (_, outer, position) = entry;
        }
        list
    }

    fn chain(&mut self, first: Network, second: Network) -> Network {
        if second == DONE {
            return first;
        }
        Vec::from_iter(self.cells(first)).into_iter().rev().fold(second, |rest, id| {
            let mut cell = self.0.get(id).to_vec();
            cell[0] = rest;
            self.0.intern(&cell).0
        })
    }

    fn cells(&self, list: Network) -> impl Iterator<Item = Network> {
        std::iter::successors(Some(list), |it| self.0.get(*it).first().copied())
            .filter(|it| *it != DONE)
    }

    pub fn tasks(&self, network: Network, tasks: &mut Vec<u32>) {
        tasks.clear();
        let mut lists = vec![network];
        while let Some(list) = lists.pop() {
            for cell in self.cells(list).map(|id| self.0.get(id)) {
                if cell[1] == NONE { &mut *tasks } else { &mut lists }.extend(&cell[2..]);
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.0.bytes()
    }
}
