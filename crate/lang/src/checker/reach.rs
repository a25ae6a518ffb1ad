//! What an agent's tasks use, through all that they call, and whether that agent has it.

use std::collections::{BTreeMap, BTreeSet};

use skulk_diagnostic::{Diagnostic, Span};
use skulk_model::{Gather, Operator, RoleId, Task, TypeId};

use super::Checker;
use super::names::list;
use crate::{Agent, Form, Reference, Symbol};

/// What decides which senses, operators and uses of `me` are open to an agent.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Standing {
    /// Only in a world that has roles.
    role: Option<u32>,
    me: Option<TypeId>,
}

impl Checker<'_> {
    pub(super) fn standing(&self, agent: &Agent) -> Standing {
        let role = Some(agent.role.0).filter(|_| !self.unit.domain.vocabulary.roles.is_empty());
        Standing { role, me: agent.me.map(|object| object.kind) }
    }

    /// The tasks and definitions that use something which one of these agents lacks.
    pub(super) fn barred_to(&self, agents: &[Standing]) -> BTreeSet<Span> {
        self.leading_to(|it| {
            is_limited(it) && agents.iter().any(|agent| self.lack(*agent, "", it).is_some())
        })
    }

    /// Reports what an agent's tasks use but it lacks.
    pub(super) fn check_what_agents_reach(&mut self) {
        if !self.is_anything_limited() {
            return;
        }
        let (mut problems, bodies) = (Vec::new(), self.bodies.iter().copied().gather());
        // A body is read once for each standing, and only if it leads to something limited. A second
        // type of agent there is an error, so the limit on errors bounds the passes.
        let (limited, mut read) = (self.leading_to(is_limited), BTreeSet::new());
        for agent in &self.unit.agents {
            let (standing, root) = (self.standing(agent), agent.root.span);
            let enters =
                |span| (span == root || limited.contains(&span)) && read.insert((standing, span));
            let reached = self.reached_from(root, &bodies, enters);
            problems.extend(reached.iter().filter_map(|it| self.lack(standing, &agent.name, it)));
            if problems.len() > super::MAX_DIAGNOSTICS {
                break;
            }
        }
        self.unit.diagnostics.extend(problems);
    }

    /// Reports a learner's sense that another brain reads through a definition.
    pub(super) fn check_what_learners_sense(&mut self) {
        let domain = &self.unit.domain;
        if domain.definitions.is_empty() || domain.vocabulary.anatomy.is_none() {
            return;
        }
        let is_learner =
            |task: Task| matches!(task, Task::Compound(id) if domain[id].learner.is_some());
        let bodies = self.bodies.iter().filter(|it| !is_learner(it.0));
        let (mut problems, mut read) = (Vec::new(), BTreeSet::new());
        for Reference { span, symbol } in bodies
            .flat_map(|it| self.reached_from(it.1, &BTreeMap::new(), |span| read.insert(span)))
        {
            if let Symbol::Sense(sense) = symbol
                && domain.vocabulary.is_for_learners(sense)
            {
                let problem = Diagnostic::error(
                    span,
                    format!("only a learner senses `{}`", domain[sense].name),
                );
                problems
                    .push(problem.help("use this definition only in an `observe` or a `reward`"));
            }
        }
        self.unit.diagnostics.extend(problems);
    }

    fn is_anything_limited(&self) -> bool {
        !self.unit.domain.vocabulary.roles.is_empty() || !self.uses_of_me.is_empty()
    }

    fn body_of(&self, symbol: Symbol, bodies: &BTreeMap<Task, Span>) -> Option<Span> {
        match symbol {
            Symbol::Task(task) => bodies.get(&task).copied(),
            Symbol::Definition(id) => Some(self.unit.domain[id].span),
            Symbol::Operator(Operator::Declared(index)) => {
                Some(self.unit.domain.operators[index as usize].span)
            }
            _ => None,
        }
    }

    /// The tasks and definitions that use such a name, themselves or through what they call.
    fn leading_to(&self, is_sought: impl Fn(&Reference) -> bool) -> BTreeSet<Span> {
        let (mut found, mut pending, mut calls) = (BTreeSet::new(), Vec::new(), Vec::new());
        if !self.is_anything_limited() {
            return found;
        }
        let bodies = self.bodies.iter().copied().gather();
        let definitions = self.unit.domain.definitions.iter().map(|it| it.span);
        let operators = self.unit.domain.operators.iter().map(|it| it.span);
        for caller in self.bodies.iter().map(|it| it.1).chain(definitions).chain(operators) {
            for reference in self.references_in(caller) {
                calls
                    .extend(self.body_of(reference.symbol, &bodies).map(|callee| (callee, caller)));
                pending.extend(is_sought(reference).then_some(caller));
            }
        }
        skulk_model::sort_by_number(&mut calls, |call| call.0.start.into());
        while let Some(callee) = pending.pop() {
            if found.insert(callee) {
                let from = &calls[calls.partition_point(|call| call.0 < callee)..];
                pending.extend(from.iter().take_while(|call| call.0 == callee).map(|call| call.1));
            }
        }
        found
    }

    /// The names in a span, in the definitions that it calls, and in those of its tasks that have
    /// `bodies`. It reads only what it `enters`, which must refuse a span the second time.
    fn reached_from(
        &self,
        start: Span,
        bodies: &BTreeMap<Task, Span>,
        mut enters: impl FnMut(Span) -> bool,
    ) -> Vec<Reference> {
        let (mut reached, mut pending) = (Vec::new(), vec![start]);
        while let Some(span) = pending.pop() {
            for reference in if enters(span) { self.references_in(span) } else { &[] } {
                pending.extend(self.body_of(reference.symbol, bodies));
                reached.push(*reference);
            }
        }
        reached
    }

    /// The problem with a name, if an agent may not use it.
    fn lack(&self, standing: Standing, agent: &str, reference: &Reference) -> Option<Diagnostic> {
        let domain = &self.unit.domain;
        if let Some(kind) =
            self.uses_of_me.get(&reference.span).filter(|it| standing.me != Some(**it))
        {
            let used_as = self.a_value_of(skulk_model::Type::Object(*kind));
            let (is, help) = match standing.me {
                Some(own) => (
                    self.a_value_of(skulk_model::Type::Object(own)),
                    "give each type of agent a task of its own".into(),
                ),
                None => (
                    "no object".into(),
                    format!("make the agents with `agent each {} = …`", domain[*kind].name),
                ),
            };
            let message = format!(
                "`me` is used here as {used_as}, but `{agent}`, whose brain gets here, is {is}"
            );
            return Some(Diagnostic::error(reference.span, message).help(help));
        }
        let world = domain.vocabulary;
        let (name, roles) = match reference.symbol {
            Symbol::Sense(id) => world.senses.get(id.0 as usize).map(|s| (s.name, s.roles))?,
            Symbol::Operator(Operator::World(id)) => {
                world.operators.get(id.0 as usize).map(|spec| (spec.name, spec.roles))?
            }
            _ => return None,
        };
        (!roles.is_empty() && !roles.contains(&RoleId(standing.role?))).then(|| {
            let owners = list(roles.iter().map(|role| world.roles[role.0 as usize].name));
            let message = format!("the {agent} has no `{name}`, but the {agent}'s tasks use it");
            Diagnostic::error(reference.span, message).help(format!("it is for {owners}"))
        })
    }

    fn references_in(&self, span: Span) -> &[Reference] {
        let all = &self.unit.references;
        let from = |offset| all.partition_point(|reference| reference.span.start < offset);
        &all[from(span.start)..from(span.end)]
    }
}

/// Whether some agent could lack it.
fn is_limited(reference: &Reference) -> bool {
    matches!(
        reference.symbol,
        Symbol::Sense(_) | Symbol::Operator(Operator::World(_)) | Symbol::Form(Form::Me)
    )
}
