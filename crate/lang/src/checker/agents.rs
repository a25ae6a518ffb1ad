//! `agent` lines, and what each role may use.

use std::collections::{BTreeMap, BTreeSet};

use skulk_diagnostic::{Diagnostic, Span};
use skulk_model::{Operator, RoleId};

use super::Checker;
use super::names::{list, not_among};
use crate::syntax::{Kind, Node, Parts};
use crate::unit::Slip;
use crate::{Agent, Reference, Symbol};

impl Checker<'_> {
    pub(super) fn agents(&mut self, file: &Node) {
        let world = self.unit.domain.vocabulary;
        let roles: Vec<&str> = world.roles.iter().map(|role| role.name).collect();
        let mut seen = BTreeMap::new();
        let mut all_understood = true;
        for node in file.all(Kind::Agent) {
            let Some((name, span)) = node.name() else { continue };
            self.refer(span, Symbol::Label);
            let root = node.part(Kind::Call).and_then(|call| self.task_call(&call));
            if let Some(first) = seen.insert(name.clone(), span) {
                self.declared_twice(&format!("the agent `{name}`"), first, span);
            }
            let role = match roles.iter().position(|role| *role == name) {
                Some(role) => role,
                None if roles.is_empty() => self.unit.agents.len(),
                None => {
                    let message = format!("the {} world has no role called `{name}`", world.name);
                    self.report(not_among(
                        Diagnostic::error(span, message),
                        &name,
                        &roles,
                        "roles",
                    ));
                    all_understood = false;
                    continue;
                }
            };
            self.unit.agents.extend(root.map(|root| Agent {
                name,
                role: RoleId(role as u32),
                root,
            }));
        }

        if !all_understood || self.skipped.iter().any(|word| word == "agent") {
            return;
        }
        let place = file.part(Kind::World).map_or_else(Span::default, |world| world.span());
        let needed = world.roles.iter().filter(|role| role.stock.is_none());
        for role in needed.map(|role| role.name).filter(|role| !seen.contains_key(*role)) {
            self.unit.slips.push((place, Slip::NoBrain(role)));
            let problem = Diagnostic::error(place, format!("the {role} has no brain"));
            self.report(problem.help(format!("add a line such as `agent {role} = htn my_task`")));
        }
        if roles.is_empty() && seen.is_empty() && !self.unit.has_errors() {
            self.unit.slips.push((place, Slip::NoBrain("npc")));
            let problem = Diagnostic::warning(place, "there is no agent, so nothing will run");
            self.report(problem.help("add a line such as `agent npc = htn my_task`"));
        }
    }

    /// Reports senses and operators that an agent's tasks use but its role lacks.
    pub(super) fn check_roles(&mut self) {
        let world = self.unit.domain.vocabulary;
        if world.roles.is_empty() {
            return;
        }
        let bodies: BTreeMap<_, _> = self.bodies.iter().copied().collect();
        let mut problems = Vec::new();
        for agent in &self.unit.agents {
            let mut visited = BTreeSet::new();
            let mut pending = vec![agent.root.span];
            while let Some(body) = pending.pop() {
                for reference in self.references_in(body) {
                    let (name, roles) = match reference.symbol {
                        Symbol::Task(task) if visited.insert(task) => {
                            pending.extend(bodies.get(&task));
                            continue;
                        }
                        Symbol::Sense(id) => {
                            let spec = &world.senses[id.0 as usize];
                            (spec.name, spec.roles)
                        }
                        Symbol::Operator(Operator::World(id)) => {
                            let spec = &world.operators[id.0 as usize];
                            (spec.name, spec.roles)
                        }
                        _ => continue,
                    };
                    if !roles.is_empty() && !roles.contains(&agent.role) {
                        let owners =
                            list(roles.iter().map(|role| world.roles[role.0 as usize].name));
                        let message = format!(
                            "the {0} has no `{name}`, but the {0}'s tasks use it",
                            agent.name
                        );
                        problems.push(
                            Diagnostic::error(reference.span, message)
                                .help(format!("it is for {owners}")),
                        );
                    }
                }
            }
        }
        self.unit.diagnostics.extend(problems);
    }

    fn references_in(&self, span: Span) -> &[Reference] {
        let all = &self.unit.references;
        let from = |offset| all.partition_point(|reference| reference.span.start < offset);
        &all[from(span.start)..from(span.end)]
    }
}
