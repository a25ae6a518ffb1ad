//! The relaxed composition heuristic of Höller, Bercher, Behnke and Biundo (2018), with FF's relaxed
//! plan.
//!
//! In the relaxed problem nothing is deleted and order does not count. A task is done once the
//! subtasks and needs of one of its operators are. Only operators under the network's tasks are used.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::model::Model;
use crate::solve::NONE;
use crate::solve::interner::bytes;
use crate::solve::states::Meter;

/// Formulas come first, then tasks, and then operators.
#[derive(Clone, Copy, Default)]
struct Node {
    /// The run for which the rest holds.
    run: u32,
    /// The additive estimate. For a conjunction, the sum so far.
    cost: u32,
    /// For a conjunction, the parts that are not reached yet. Otherwise the cheapest way to it.
    link: u32,
    is_reached: bool,
    is_planned: bool,
    /// Whether it leads to an action of the relaxed plan.
    is_helpful: bool,
}

pub(super) struct Relaxation {
    nodes: Vec<Node>,
    first_task: u32,
    first_operator: u32,
    /// The gates and operators that need each formula and task.
    starts: Vec<u32>,
    users: Vec<u32>,
    /// The formulas that are needed.
    formulas: Vec<u32>,
    /// For each task, the operator that is the shortest way down to it.
    openers: Vec<u32>,
    run: u32,
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    stack: Vec<u32>,
}

impl Relaxation {
    pub fn new(model: &Model, meter: &Meter) -> Self {
        let first_task = model.formulas.len() as u32;
        let first_operator = first_task + model.tasks.len() as u32;
        let (mut edges, mut is_needed) = (Vec::new(), vec![false; first_task as usize]);
        is_needed[model.goal as usize] = true;
        for &operator in model.live() {
            model.needs(operator).iter().for_each(|it| is_needed[*it as usize] = true);
            let subtasks = model.subtasks(operator).iter().map(|task| first_task + task);
            let parts = model.needs(operator).iter().copied().chain(subtasks);
            edges.extend(parts.map(|part| (part, first_operator + operator)));
        }
        for gate in (0..first_task).rev() {
            let parts = model.formulas.gate(gate).filter(|_| is_needed[gate as usize]);
            for &part in parts.iter().flat_map(|it| it.1) {
                is_needed[part as usize] = true;
                edges.push((part, gate));
            }
        }
        meter.spend(edges.len() + model.operators.len() / 4 + first_operator as usize);
        let mut starts = vec![0; first_operator as usize + 1];
        edges.iter().for_each(|edge| starts[edge.0 as usize] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut users = vec![0; edges.len()];
        for (part, user) in edges.into_iter().rev() {
            starts[part as usize] -= 1;
            users[starts[part as usize] as usize] = user;
        }
        let formulas = (0..first_task).filter(|it| is_needed[*it as usize]).collect();
        let nodes = vec![Node::default(); first_operator as usize + model.operators.len()];
        let (openers, (run, queue, stack)) = (vec![NONE; model.tasks.len()], Default::default());
        Self {
            nodes,
            first_task,
            first_operator,
            starts,
            users,
            formulas,
            openers,
            run,
            queue,
            stack,
        }
    }

    fn open(&mut self, node: u32, cost: u32, link: u32) {
        self.nodes[node as usize] = Node {
            run: self.run,
            cost,
            link,
            is_reached: false,
            is_planned: false,
            is_helpful: false,
        };
    }

    fn open_task(&mut self, task: u32, opener: u32) {
        if self.nodes[(self.first_task + task) as usize].run != self.run {
            self.open(self.first_task + task, NONE, NONE);
            self.openers[task as usize] = opener;
            self.stack.push(task);
        }
    }

    /// Offers a way to a disjunction, or settles a conjunction.
    fn offer(&mut self, id: u32, cost: u32, way: u32) {
        let node = &mut self.nodes[id as usize];
        if node.run == self.run && cost < node.cost {
            (node.cost, node.link) = (cost, way);
            self.queue.push(Reverse((cost, id)));
        }
    }

    fn fire(&mut self, model: &Model, id: u32) {
        let node = &mut self.nodes[id as usize];
        let cost = node.cost;
        let Some(operator) = id.checked_sub(self.first_operator) else {
            return self.queue.push(Reverse((cost, id)));
        };
        node.is_reached = true;
        self.offer(self.first_task + model.operators[operator as usize].task, cost, id);
        model.effects(operator).iter().for_each(|[_, literal]| self.offer(*literal, cost, id));
    }

    /// The size of a relaxed plan for these tasks and the goal, if there is one.
    pub fn solve(
        &mut self,
        model: &Model,
        state: &[u32],
        tasks: &[u32],
        meter: &Meter,
    ) -> Option<u32> {
        self.run += 1;
        let (mut work, mut free) = (self.formulas.len() + tasks.len(), Vec::new());
        for at in 0..self.formulas.len() {
            let id = self.formulas[at];
            match model.formulas.gate(id) {
                Some((false, parts)) if !parts.is_empty() => self.open(id, 0, parts.len() as u32),
                Some((true, _)) => self.open(id, NONE, NONE),
                _ if !model.holds(id, state) => self.open(id, NONE, NONE),
                _ => {
                    self.open(id, 0, NONE);
                    self.queue.push(Reverse((0, id)));
                }
            }
        }
        tasks.iter().for_each(|task| self.open_task(*task, NONE));
        for index in 0.. {
            let Some(&task) = self.stack.get(index) else { break };
            for &operator in model.operators_of(task) {
                let parts = model.needs(operator).len() + model.subtasks(operator).len();
                self.open(self.first_operator + operator, 1, parts as u32);
                model.subtasks(operator).iter().for_each(|task| self.open_task(*task, operator));
                free.extend((parts == 0).then_some(self.first_operator + operator));
                work += 2;
            }
        }
        self.stack.clear();
        free.into_iter().for_each(|id| self.fire(model, id));
        while let Some(Reverse((cost, id))) = self.queue.pop() {
            if std::mem::replace(&mut self.nodes[id as usize].is_reached, true) {
                continue;
            }
            let users = self.starts[id as usize]..self.starts[id as usize + 1];
            work += 4 + users.len() / 2;
            for at in users {
                let user = self.users[at as usize];
                let node = &mut self.nodes[user as usize];
                if user < self.first_task && model.formulas.gate(user).is_some_and(|it| it.0) {
                    self.offer(user, cost, id);
                } else if node.run == self.run {
                    (node.cost, node.link) =
                        (node.cost.saturating_add(cost).min(NONE - 1), node.link - 1);
                    if node.link == 0 {
                        self.fire(model, user);
                    }
                }
            }
        }
        meter.spend(work / 2);
        self.plan(model, tasks)
    }

    fn plan(&mut self, model: &Model, tasks: &[u32]) -> Option<u32> {
        let wanted = tasks.iter().map(|task| self.first_task + task).chain([model.goal]);
        if !wanted.clone().all(|it| self.nodes[it as usize].is_reached) {
            return None;
        }
        self.stack.extend(wanted);
        let mut size = 0;
        while let Some(id) = self.stack.pop() {
            let node = &mut self.nodes[id as usize];
            let (link, is_again) = (node.link, std::mem::replace(&mut node.is_planned, true));
            if is_again {
                // A task that is wanted twice must be done twice.
                size += u32::from((self.first_task..self.first_operator).contains(&id));
            } else if let Some(operator) = id.checked_sub(self.first_operator) {
                size += 1;
                self.mark_way_down(model, operator);
                self.stack.extend(model.needs(operator));
                self.stack.extend(model.subtasks(operator).iter().map(|it| self.first_task + it));
            } else {
                match (id < self.first_task).then(|| model.formulas.gate(id)).flatten() {
                    Some((false, parts)) => self.stack.extend(parts),
                    _ => self.stack.extend((link != NONE).then_some(link)),
                }
            }
        }
        Some(size)
    }

    fn mark_way_down(&mut self, model: &Model, mut operator: u32) {
        while operator != NONE
            && !std::mem::replace(
                &mut self.nodes[(self.first_operator + operator) as usize].is_helpful,
                true,
            )
        {
            operator = self.openers[model.operators[operator as usize].task as usize];
        }
    }

    fn operator(&self, operator: u32) -> Option<&Node> {
        Some(&self.nodes[(self.first_operator + operator) as usize]).filter(|it| it.run == self.run)
    }

    /// In the last relaxed problem.
    pub fn is_possible(&self, operator: u32) -> bool {
        self.operator(operator).is_some_and(|node| node.is_reached)
    }

    /// How much dearer an operator is than the cheapest for its task, unless it is helpful.
    pub fn detour(&self, model: &Model, operator: u32) -> u32 {
        let task =
            &self.nodes[(self.first_task + model.operators[operator as usize].task) as usize];
        self.operator(operator).filter(|it| !it.is_helpful).map_or(0, |it| 1 + it.cost - task.cost)
    }

    pub fn bytes(&self) -> usize {
        bytes(&self.nodes) + bytes(&self.starts) + bytes(&self.users) + bytes(&self.openers)
    }
}
