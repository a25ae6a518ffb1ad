//! Checks that the lines form one decomposition tree.

use super::listing::fault;
use super::matching::{Interval, Matcher, Matching};
use super::world::{OPEN, value};
use super::{Check, Checked};
use crate::count;
use crate::model::{Call, Schema, Term};
use crate::wording::Wording;

const NO_ACTIONS: Interval = (usize::MAX, 0);

impl Check<'_> {
    /// One for each line, and the root's. Faults in the tree are passed over.
    pub(super) fn intervals(&self) -> Vec<Interval> {
        let mut intervals = vec![NO_ACTIONS; self.root() + 1];
        (1..).zip(self.actions).for_each(|(number, at)| intervals[*at] = (number, number));
        let (mut seen, mut edges) = (vec![false; self.root()], vec![(self.root(), self.root())]);
        for index in 0.. {
            let Some(&(_, at)) = edges.get(index) else { break };
            let children = self.ids(at).iter().filter_map(|id| self.listing.lines.get_index_of(id));
            edges.extend(
                children.filter(|it| !std::mem::replace(&mut seen[*it], true)).map(|it| (at, it)),
            );
        }
        for (parent, child) in edges.into_iter().rev() {
            let (own, inner) = (intervals[parent], intervals[child]);
            intervals[parent] = (own.0.min(inner.0), own.1.max(inner.1));
        }
        intervals
    }

    /// One way to match each method's line, and the root's.
    pub(super) fn tree(&self, intervals: &[Interval]) -> Checked<Vec<Vec<Matching>>> {
        let (mut used, mut pending) = (vec![false; self.root()], vec![self.root()]);
        let mut matchings = vec![Vec::new(); self.root() + 1];
        while let Some(at) = pending.pop() {
            let matching = self.children(at, intervals, &mut used)?;
            pending.extend(matching.children.iter().rev().filter(|it| !self.is_action(**it)));
            matchings[at].push(matching);
        }
        used.iter().position(|used| !used).map_or(Ok(matchings), |at| {
            let message = format!(
                "{} is not part of the decomposition: nothing under `root` lists its id",
                self.call(at)
            );
            Err(fault(self.span(at), message))
        })
    }

    /// What a method's line says of its variables by itself.
    pub(super) fn head_values(&self, at: usize) -> Checked<Vec<u32>> {
        let mut values = vec![OPEN; self.schema(at).variables.len()];
        if let Some(method) = self.method(at) {
            self.unify(&method.schema, &method.head, at, &mut values).map_err(|misfit| {
                let wanted = self.wanted(&method.schema, &method.head, &values, misfit);
                fault(self.span(at), format!("{} is only for {wanted}", self.owner(at)))
            })?;
        }
        Ok(values)
    }

    fn children(&self, at: usize, intervals: &[Interval], used: &mut [bool]) -> Checked<Matching> {
        let (schema, ids) = (self.schema(at), self.ids(at));
        let refuse = |rest: String| fault(self.span(at), format!("{} {rest}", self.owner(at)));
        if ids.len() != schema.subtasks.len() {
            let has = count(schema.subtasks.len(), "subtask");
            return Err(refuse(format!("has {has}, but this line lists {}", ids.len())));
        }
        let (mut values, mut children) = (self.head_values(at)?, Vec::new());
        for (number, (id, call)) in (1..).zip(ids.iter().zip(&schema.subtasks)) {
            let Some(child) = self.listing.lines.get_index_of(id) else {
                let wanted = match schema.order {
                    Some(_) => "a subtask".into(),
                    None => self.wanted(schema, call, &values, None),
                };
                return Err(refuse(format!("is missing {wanted}: no line has the id {id}")));
            };
            if std::mem::replace(&mut used[child], true) {
                return Err(refuse(format!("lists the id {id}, which is used already")));
            }
            if schema.order.is_none() {
                self.unify(schema, call, child, &mut values).map_err(|misfit| {
                    let (wanted, found) =
                        (self.wanted(schema, call, &values, misfit), self.call(child));
                    refuse(format!("needs {wanted} as subtask {number}, but id {id} is {found}"))
                })?;
            }
            children.push(child);
        }
        if schema.order.is_none() {
            return Ok(Matching { children, bindings: vec![values] });
        }
        // If the actions break the order however it is matched, carrying them out will say where.
        let mut matcher = Matcher::new(self, at, values.clone(), Some(intervals));
        matcher.next().map(Ok).unwrap_or_else(|| {
            let gave_up = matcher.gave_up();
            matcher = Matcher::new(self, at, values, None);
            match matcher.next() {
                Some(matching) if !gave_up => Ok(matching),
                _ if gave_up || matcher.gave_up() => Err(refuse(
                    "cannot be checked: there are too many ways to match its subtasks".into(),
                )),
                _ => {
                    let (id, found) =
                        (ids[matcher.furthest], self.call(children[matcher.furthest]));
                    let message =
                        format!("has no subtask that id {id}, {found}, can be at that place");
                    let help = "list each subtask once, in an order that the constraints allow";
                    Err(refuse(message).help(help).into())
                }
            }
        })
    }

    /// Binds variables so that `call` is the line's task. An error has the variable whose type does
    /// not fit, if that is the cause.
    pub(super) fn unify(
        &self,
        schema: &Schema,
        call: &Call,
        at: usize,
        values: &mut [u32],
    ) -> Result<(), Option<u32>> {
        let entry = &self.entries[at];
        if entry.task != call.task {
            return Err(None);
        }
        for (term, object) in call.args.iter().zip(&entry.args) {
            match *term {
                Term::Variable(id) if values[id as usize] == OPEN => {
                    if !self.problem.is_a(*object, &schema.variables[id as usize].kind) {
                        return Err(Some(id));
                    }
                    values[id as usize] = *object;
                }
                _ if value(*term, values) == *object => {}
                _ => return Err(None),
            }
        }
        Ok(())
    }

    fn wanted(&self, schema: &Schema, call: &Call, values: &[u32], misfit: Option<u32>) -> String {
        let (problem, domain) = (self.problem, &self.problem.domain);
        let call =
            Wording { problem, schema, values }.call(domain.tasks.name(call.task), &call.args);
        match misfit.map(|id| &schema.variables[id as usize]) {
            Some(it) => format!("`{call}` with `{} - {}`", it.name, domain.kind_text(&it.kind)),
            None => format!("`{call}`"),
        }
    }
}
