//! A decomposition, in the order in which it is carried out.

use std::fmt::{self, Display, Formatter};
use std::sync::Arc;

use skulk_diagnostic::Span;
use smallvec::SmallVec;

use super::NONE;
use super::rules::{Rules, Values, values_of, weights};
use crate::{Cost, Problem};

/// An action, or the beginning of a method, where its precondition is tested.
#[derive(Clone)]
pub(super) struct Event {
    pub task: u32,
    pub rule: u32,
    /// Of the rule's parameters.
    pub values: SmallVec<[u32; 4]>,
    /// The earlier event whose subtask it is, and which one.
    pub parent: u32,
    pub position: u32,
    /// In a tabled search, the item that had come to this task, and the item with which its method
    /// began or the one after the action.
    pub caller: u32,
    pub item: u32,
}

impl Event {
    pub fn new(rules: &Rules, rule: u32, values: &[u32], parent: u32, position: u32) -> Self {
        let (task, values) = (rules.rule(rule).task, SmallVec::from_slice(values));
        Self { task, rule, values, parent, position, caller: NONE, item: NONE }
    }

    pub fn args(&self, rules: &Rules) -> Values {
        values_of(&rules.rule(self.rule).head, &self.values)
    }
}

/// The states on each side of an event, and what it costs there.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    pub before: u32,
    pub after: u32,
    pub cost: Cost,
    pub weight: i64,
}

/// It displays in the format of the competitions.
pub struct Plan {
    problem: Arc<Problem>,
    /// The first is the initial network.
    pub(super) events: Vec<Event>,
    actions: Vec<u32>,
    cost: Cost,
    pub(super) weight: i64,
}

/// One action of a plan.
pub struct Step {
    /// `name(a, b)`.
    pub text: String,
    /// Where the domain defines it.
    pub definition: Span,
    /// The task that it is for, in the same form: the nearest that others may interleave with, or else
    /// the one whose subtask it is.
    pub task: Option<String>,
}

impl Plan {
    pub(super) fn new(rules: &Rules, events: Vec<Event>, passages: &[Passage]) -> Self {
        let is_action = |at: &u32| rules.is_action(events[*at as usize].rule);
        let actions = (0..events.len() as u32).filter(is_action).collect();
        let cost = passages.iter().fold(Cost::default(), |sum, it| sum + it.cost);
        let weight = passages.iter().fold(0, |sum, it| weights::sum(sum, it.weight));
        Self { problem: rules.problem.clone(), events, actions, cost, weight }
    }

    /// The number of actions.
    pub fn length(&self) -> usize {
        self.actions.len()
    }

    /// Its `total-cost`, if the domain has costs.
    pub fn cost(&self) -> Option<Cost> {
        self.problem.total_cost(self.cost)
    }

    /// `3 actions`, or `3 actions, costing 7`.
    pub fn measure(&self) -> String {
        let cost = self.cost().map(|cost| format!(", costing {cost}")).unwrap_or_default();
        crate::count(self.length(), "action") + &cost
    }

    /// The task's name, and its arguments.
    fn words(&self, event: &Event) -> (&str, Vec<&str>) {
        let Problem { domain, objects, .. } = &*self.problem;
        let args = match domain.methods.get(event.rule as usize) {
            Some(method) => values_of(&method.head.args, &event.values),
            None => Values::from_slice(&event.values),
        };
        (domain.tasks.name(event.task), args.iter().map(|it| objects.name(*it)).collect())
    }

    /// The actions from index `first` on.
    pub fn steps(&self, first: usize) -> impl Iterator<Item = Step> {
        let text = |event| match self.words(event) {
            (name, args) if args.is_empty() => name.into(),
            (name, args) => format!("{name}({})", args.join(", ")),
        };
        let Problem { domain, root, .. } = &*self.problem;
        let mut strands = vec![0];
        for (at, event) in (0..).zip(&self.events).skip(1) {
            let around = domain.methods.get(self.events[event.parent as usize].rule as usize);
            let is_loose = around.map_or(root, |method| &method.schema).order.is_some();
            let is_task = !domain.tasks[event.task].is_action;
            strands.push(if is_loose && is_task { at } else { strands[event.parent as usize] });
        }
        self.actions.iter().skip(first).map(move |at| {
            let event = &self.events[*at as usize];
            let owner = [strands[*at as usize], event.parent].into_iter().find(|it| *it > 0);
            let task = owner.map(|it| text(&self.events[it as usize]));
            Step {
                text: text(event),
                definition: self.problem.domain.tasks[event.task].schema.span,
                task,
            }
        })
    }
}

impl Display for Plan {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (events, methods) = (&self.events, &self.problem.domain.methods);
        let all = || 1..events.len() as u32;
        let tasks = || all().filter(|at| (events[*at as usize].rule as usize) < methods.len());
        let mut ids = vec![0; events.len()];
        (0u32..)
            .zip(self.actions.iter().copied().chain(tasks()))
            .for_each(|(id, at)| ids[at as usize] = id);
        let place =
            |at: u32| (events[at as usize].parent, events[at as usize].position, ids[at as usize]);
        let mut children = Vec::from_iter(all().map(place));
        children.sort_unstable();
        // Parents are written in rising order too.
        let mut children = children.into_iter().peekable();
        let mut list = |f: &mut Formatter, parent: u32| {
            std::iter::from_fn(|| children.next_if(|it| it.0 == parent))
                .try_for_each(|it| write!(f, " {}", it.2))
        };
        let call = |f: &mut Formatter, at: u32| {
            let (name, args) = self.words(&events[at as usize]);
            write!(f, "\n{} {name}", ids[at as usize])?;
            args.iter().try_for_each(|arg| write!(f, " {arg}"))
        };
        write!(f, "==>")?;
        self.actions.iter().try_for_each(|at| call(f, *at))?;
        write!(f, "\nroot")?;
        list(f, 0)?;
        for at in tasks() {
            call(f, at)?;
            write!(f, " -> {}", methods[events[at as usize].rule as usize].name)?;
            list(f, at)?;
        }
        writeln!(f, "\n<==")
    }
}
