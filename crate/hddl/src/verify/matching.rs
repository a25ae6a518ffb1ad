//! Which listed child is which subtask. Under a partial order a plan does not say, so it is searched
//! for.

use std::collections::BTreeSet;

use super::Check;
use super::world::{OPEN, value};
use crate::model::{Schema, Term};
use crate::{Map, Set};

/// For one line.
const MOST_TRIES: usize = 20_000_000;

/// The numbers of the first and the last action under a line, from 1.
pub(super) type Interval = (usize, usize);

#[derive(Clone)]
pub(super) struct Matching {
    /// The line of each subtask.
    pub children: Vec<usize>,
    /// The precondition must hold with one of these.
    pub bindings: Vec<Vec<u32>>,
}

/// A task, with its arguments if they are all known.
type Key = (u32, Option<Vec<u32>>);

/// Gives every matching, the one in the listed order first.
pub(super) struct Matcher<'a> {
    check: &'a Check<'a>,
    schema: &'a Schema,
    /// If given, a matching under which the actions break the order is left out.
    intervals: Option<&'a [Interval]>,
    listed: Vec<usize>,
    values: Vec<u32>,
    keys: Set<Key>,
    subtasks: Vec<Subtask>,
    /// The key and position of each subtask that may be matched next.
    ready: BTreeSet<(usize, usize)>,
    /// For each child so far, its position and the variables that it bound.
    chosen: Vec<(usize, Vec<usize>)>,
    /// The first position that the next child has not tried.
    from: usize,
    /// The most children that have been matched at once.
    pub furthest: usize,
    pub tries: usize,
}

#[derive(Default)]
struct Subtask {
    key: usize,
    later: Vec<usize>,
    waiting: usize,
    /// The last action under it, or under any that it comes after.
    end: usize,
}

impl<'a> Matcher<'a> {
    /// Each id that the line lists must exist.
    pub fn new(
        check: &'a Check<'a>,
        at: usize,
        values: Vec<u32>,
        intervals: Option<&'a [Interval]>,
    ) -> Self {
        let (schema, mut keys) = (check.schema(at), Set::default());
        let mut subtasks: Vec<Subtask> = Vec::new();
        for (position, call) in schema.subtasks.iter().enumerate() {
            let args = Vec::from_iter(call.args.iter().map(|term| value(*term, &values)));
            let key = keys.insert_full((call.task, Some(args).filter(|it| !it.contains(&OPEN)))).0;
            schema.before(position).for_each(|earlier| subtasks[earlier].later.push(position));
            subtasks.push(Subtask {
                key,
                waiting: schema.before(position).count(),
                ..Subtask::default()
            });
        }
        // Subtasks that differ in nothing are matched in their own order.
        let mut twins = Map::default();
        for (position, call) in schema.subtasks.iter().enumerate() {
            let before = Vec::from_iter(schema.before(position));
            let likeness = (call.task, &call.args, before, subtasks[position].later.clone());
            if let Some(twin) = twins.insert(likeness, position) {
                subtasks[twin].later.push(position);
                subtasks[position].waiting += 1;
            }
        }
        let ready = subtasks.iter().enumerate().filter(|it| it.1.waiting == 0);
        let ready = ready.map(|(position, subtask)| (subtask.key, position)).collect();
        let lines = &check.listing.lines;
        let listed = check.ids(at).iter().filter_map(|id| lines.get_index_of(id)).collect();
        let (chosen, from, furthest, tries) = Default::default();
        Self {
            check,
            schema,
            intervals,
            listed,
            values,
            keys,
            subtasks,
            ready,
            chosen,
            from,
            furthest,
            tries,
        }
    }

    pub fn gave_up(&self) -> bool {
        self.tries > MOST_TRIES
    }

    fn candidate(&self, child: usize) -> Option<usize> {
        let entry = &self.check.entries[child];
        let keys =
            [Some(entry.args.clone()), None].map(|it| self.keys.get_index_of(&(entry.task, it)));
        let first = |key| self.ready.range((key, self.from)..(key + 1, 0)).next();
        keys.into_iter().flatten().filter_map(first).map(|it| it.1).min()
    }

    fn take(&mut self, child: usize, position: usize) {
        self.from = position + 1;
        let end = self.schema.before(position).map(|it| self.subtasks[it].end).max().unwrap_or(0);
        let (first, last) = self.intervals.map_or((usize::MAX, 0), |all| all[child]);
        let call = &self.schema.subtasks[position];
        let bound = Vec::from_iter(call.args.iter().filter_map(|term| match *term {
            Term::Variable(id) if self.values[id as usize] == OPEN => Some(id as usize),
            _ => None,
        }));
        if first < end || self.check.unify(self.schema, call, child, &mut self.values).is_err() {
            return bound.into_iter().for_each(|id| self.values[id] = OPEN);
        }
        self.subtasks[position].end = end.max(last);
        self.mark(position, true);
        self.chosen.push((position, bound));
        (self.from, self.furthest) = (0, self.furthest.max(self.chosen.len()));
    }

    fn undo(&mut self) -> Option<()> {
        let (position, bound) = self.chosen.pop()?;
        bound.into_iter().for_each(|id| self.values[id] = OPEN);
        self.mark(position, false);
        self.from = position + 1;
        Some(())
    }

    fn mark(&mut self, position: usize, is_matched: bool) {
        let mut set_ready = |key, position, is_ready| match is_ready {
            true => self.ready.insert((key, position)),
            false => self.ready.remove(&(key, position)),
        };
        set_ready(self.subtasks[position].key, position, !is_matched);
        for later in self.subtasks[position].later.clone() {
            let Subtask { key, waiting, .. } = &mut self.subtasks[later];
            *waiting = if is_matched { *waiting - 1 } else { *waiting + 1 };
            set_ready(*key, later, *waiting == 0);
            self.tries += 1;
        }
    }

    /// Up to about `tries`, the matchings that could make a difference. Those that put the children
    /// in the same order are joined. The flag is whether that is all of them.
    pub fn distinct(&mut self, tries: usize) -> (Vec<Matching>, bool) {
        let (schema, mut found) = (self.schema, Map::<Vec<(usize, usize)>, Matching>::default());
        while self.tries < tries {
            let Some(mut matching) = self.next() else { break };
            let children = &matching.children;
            let pairs = |at| schema.before(at).map(move |it| (children[it], children[at]));
            let mut order = Vec::from_iter((0..children.len()).flat_map(pairs));
            order.sort_unstable();
            self.tries += children.len() + self.values.len();
            match found.get_mut(&order) {
                Some(same) if !schema.conditions.is_empty() => {
                    same.bindings.append(&mut matching.bindings)
                }
                Some(_) if order.is_empty() => break,
                Some(_) => {}
                None => _ = found.insert(order, matching),
            }
        }
        (found.into_values().collect(), self.tries < tries)
    }
}

impl Iterator for Matcher<'_> {
    type Item = Matching;

    fn next(&mut self) -> Option<Matching> {
        while !self.gave_up() {
            self.tries += 1;
            let Some(&child) = self.listed.get(self.chosen.len()) else {
                let mut children = vec![0; self.listed.len()];
                self.chosen
                    .iter()
                    .zip(&self.listed)
                    .for_each(|(it, child)| children[it.0] = *child);
                let matching = Matching { children, bindings: vec![self.values.clone()] };
                self.undo();
                return Some(matching);
            };
            match self.candidate(child) {
                Some(position) => self.take(child, position),
                None => self.undo()?,
            }
        }
        None
    }
}
