//! Progression search: each step takes a task that nothing must come before, and applies one of its
//! operators. It tries every order, so it is complete.

use super::model::{Model, ROOT};
use super::networks::{DONE, Front, Networks};
use super::relaxation::Relaxation;
use crate::solve::NONE;
use crate::solve::agenda::Agenda;
use crate::solve::interner::{Interner, bytes};
use crate::solve::record::Record;
use crate::solve::rules::Rules;
use crate::solve::rules::weights::{HEAVIEST, sum};
use crate::solve::states::Meter;

/// With no choice to make, the relaxed problem is solved only once in this many steps.
const UNCHECKED_STEPS: u32 = 4;
const PATIENCE: u64 = 100_000;

/// What a step's place in the agenda is made of.
#[derive(Clone, Copy, Default)]
pub(super) struct Weights {
    /// For the least weight of a plan through it. With this alone, the search is A*.
    weight: i64,
    /// For each step so far, and each that is still to come at the least.
    step: i64,
    rest: i64,
    /// For each time that it has left one task for another.
    switch: i64,
    /// For each operator of the relaxed plan.
    relaxed: i64,
    /// For an operator that is not in it.
    detour: i64,
}

const ZERO: Weights = Weights { weight: 0, step: 0, rest: 0, switch: 0, relaxed: 0, detour: 0 };

impl Weights {
    pub const FOR_ANY: &[Self] = &[
        Self { relaxed: 1, detour: 2, switch: 1, ..ZERO },
        Self { relaxed: 2, detour: 1, step: 1, switch: 2, ..ZERO },
        Self { rest: 2, step: 1, switch: 1, ..ZERO },
    ];
    pub const FOR_BEST: &[Self] = &[
        Self { weight: 1, ..ZERO },
        Self { relaxed: 1, detour: 2, switch: 1, ..ZERO },
        Self { relaxed: 2, detour: 1, step: 1, ..ZERO },
    ];
}

/// A step that is yet to be taken.
#[derive(Clone, Copy)]
struct Step {
    from: u32,
    /// Which of the ready tasks.
    index: u32,
    operator: u32,
}

#[derive(Clone, Copy)]
struct Node {
    step: Step,
    /// The least weight of a plan through it, and the fewest steps that are left.
    weight: i64,
    rest: i64,
    steps: u32,
    switches: u32,
    relaxed: u32,
}

pub(super) struct Progression {
    weights: Weights,
    states: Interner,
    networks: Networks,
    /// For each node: its state, its network, and how many ready tasks at each end must wait.
    keys: Interner,
    nodes: Vec<Node>,
    agenda: Agenda<Step>,
    front: Front,
    scratch: Vec<u32>,
    /// Of the smallest relaxed plan.
    record: Record,
    /// Its work, which counts for less while it is gaining.
    pub clock: u64,
}

impl Progression {
    pub fn new(weights: Weights, model: &Model) -> Self {
        let (mut states, mut networks, mut keys) =
            (Interner::default(), Networks::new(), Interner::default());
        keys.intern(&[states.intern(&model.start).0, networks.before(ROOT, DONE), 0, 0]);
        let (root, mut agenda) = (&model.tasks[ROOT as usize], Agenda::new());
        let is_open =
            |it: &&u32| model.needs(**it).iter().all(|need| model.holds(*need, &model.start));
        for &operator in model.operators_of(ROOT).iter().rev().filter(is_open) {
            agenda.push(0, Step { from: 0, index: 0, operator });
        }
        let step = Step { from: NONE, index: 0, operator: NONE };
        let nodes = vec![Node {
            step,
            weight: root.weight,
            rest: root.size,
            steps: 0,
            switches: 0,
            relaxed: 0,
        }];
        let (front, scratch, record, clock) = Default::default();
        Self { weights, states, networks, keys, nodes, agenda, front, scratch, record, clock }
    }

    /// Looks for a plan that weighs less than `bound`. Once it ends, it gives the plan's last node if
    /// there is one.
    pub fn advance(
        &mut self,
        (model, rules): (&Model, &Rules),
        relaxation: &mut Relaxation,
        bound: i64,
        meter: &Meter,
        until: u64,
    ) -> Option<Option<u32>> {
        let (before, mut ending) = (meter.spent(), None);
        while ending.is_none() && meter.spent() < until {
            let Some(step) = self.agenda.pop() else { return Some(None) };
            let Some(id) = self.take(step, (model, rules), bound, meter) else { continue };
            match *self.keys.get(id) {
                [state, DONE, ..] => {
                    ending = model.holds(model.goal, self.states.get(state)).then_some(Some(id))
                }
                _ => self.expand(id, (model, rules), relaxation, bound, meter),
            }
        }
        self.clock += (meter.spent() - before) / if self.is_gaining() { 4 } else { 1 };
        ending
    }

    pub fn is_gaining(&self) -> bool {
        self.record.is_recent(self.clock, PATIENCE)
    }

    /// Gives the node that a step leads to, unless that is too heavy or has been met.
    fn take(
        &mut self,
        step: Step,
        (model, rules): (&Model, &Rules),
        bound: i64,
        meter: &Meter,
    ) -> Option<u32> {
        let (from, key) = (self.nodes[step.from as usize], self.keys.get(step.from));
        let (operator, subtasks) =
            (&model.operators[step.operator as usize], model.subtasks(step.operator));
        meter.spend(
            8 + model.start.len() / 8 + model.effects(step.operator).len() + 2 * subtasks.len(),
        );
        let weight = sum(
            from.weight,
            model.apply(step.operator, self.states.get(key[0]), &mut self.scratch),
        );
        if weight >= bound {
            return None;
        }
        let state = if subtasks.is_empty() { self.states.intern(&self.scratch).0 } else { key[0] };
        meter.spend(self.networks.front(key[1], rules, &mut self.front) / 2 + self.front.len());
        let network =
            self.networks.replace(&self.front, step.index as usize, operator.rule, subtasks, rules);
        // With no precondition to test early, a method need not be chosen until a subtask is next.
        let last = self.front.ready.len() as u32 - 1;
        let is_focused = !subtasks.is_empty() && !model.is_timely(step.operator);
        let (first, after) = if is_focused { (step.index, last - step.index) } else { (0, 0) };
        let node = Node {
            step,
            weight,
            rest: from.rest + operator.size - 1,
            steps: from.steps + 1,
            switches: from.switches + u32::from(step.index != from.step.index.min(last)),
            ..from
        };
        let (id, is_new) = self.keys.intern(&[state, network, first, after]);
        match self.nodes.get_mut(id as usize) {
            Some(old) if bound <= HEAVIEST && weight < old.weight => *old = node,
            _ if is_new => self.nodes.push(node),
            _ => return None,
        }
        Some(id)
    }

    fn expand(
        &mut self,
        id: u32,
        (model, rules): (&Model, &Rules),
        relaxation: &mut Relaxation,
        bound: i64,
        meter: &Meter,
    ) {
        let (mut node, key, weights) = (self.nodes[id as usize], self.keys.get(id), self.weights);
        let state = self.states.get(key[0]);
        meter.spend(self.networks.front(key[1], rules, &mut self.front) / 2);
        let (ready, mut steps) = (&self.front.ready, Vec::new());
        for index in key[2]..ready.len() as u32 - key[3] {
            let (task, others) = (ready[index as usize].0, steps.len());
            meter.spend(1 + model.operators_of(task).len());
            for &operator in model.operators_of(task) {
                let is_light = sum(node.weight, model.operators[operator as usize].weight) < bound;
                if is_light && model.needs(operator).iter().all(|need| model.holds(*need, state)) {
                    steps.push(Step { from: id, index, operator });
                }
            }
            // Doing what changes nothing can only free other tasks, so nothing else need be tried.
            let is_lightest = |it: &&Step| model.operators[it.operator as usize].weight == 0;
            if let Some(&only) = steps[others..].iter().find(is_lightest)
                && model.tasks[task as usize].is_idle
            {
                steps = vec![only];
                break;
            }
        }
        let is_due = steps.len() > 1 || steps.len() == 1 && node.steps % UNCHECKED_STEPS == 1;
        let is_checked = weights.relaxed > 0 && is_due;
        if is_checked {
            self.networks.tasks(key[1], &mut self.scratch);
            let Some(size) = relaxation.solve(model, state, &self.scratch, meter) else { return };
            self.record.note(i64::from(u32::MAX - size), self.clock);
            (node.relaxed, self.nodes[id as usize].relaxed) = (size, size);
            steps.retain(|step| relaxation.is_possible(step.operator));
        }
        let near = node.step.index.min(ready.len() as u32 - 1);
        steps.sort_by_key(|step| step.index != near);
        meter.spend(2 * steps.len());
        for step in steps.into_iter().rev() {
            let operator = &model.operators[step.operator as usize];
            let detour =
                if is_checked { relaxation.detour(model, step.operator).min(3) } else { 0 };
            let key = weights.weight * sum(node.weight, operator.weight)
                + weights.step * i64::from(node.steps)
                + weights.rest * (node.rest + operator.size)
                + weights.switch * i64::from(node.switches + u32::from(step.index != near))
                + weights.relaxed * i64::from(node.relaxed)
                + weights.detour * i64::from(detour);
            self.agenda.push(key, step);
        }
    }

    /// For each step to a node, which ready task it took and the operator.
    pub fn way_to(&self, last: u32) -> impl Iterator<Item = (u32, u32)> {
        let earlier =
            |step: &Step| Some(self.nodes[step.from as usize].step).filter(|it| it.from != NONE);
        let steps =
            Vec::from_iter(std::iter::successors(Some(self.nodes[last as usize].step), earlier));
        steps.into_iter().rev().map(|step| (step.index, step.operator))
    }

    pub fn bytes(&self) -> usize {
        let own = self.states.bytes() + self.networks.bytes() + self.keys.bytes();
        own + bytes(&self.nodes) + self.agenda.bytes()
    }
}
