//! `agent` lines.

use std::collections::BTreeMap;

use skulk_diagnostic::{Diagnostic, Span};
use skulk_model::{BrainKind, Call, ObjectId, RoleId, Type, TypeId};

use super::Checker;
use super::names::not_among;
use crate::lookalikes::{did_you_mean, likeliest};
use crate::syntax::{Kind, Node, Parts, span};
use crate::unit::{Mistake, Namespace};
use crate::{Agent, Symbol, Unit, normalize};

impl Checker<'_> {
    /// Finds the types of the agents that have an object, before any `me` is checked.
    pub(super) fn find_agent_types(&mut self, file: &Node) {
        for node in file.all(Kind::Agent) {
            let each = node
                .part(Kind::TypeName)
                .and_then(|ty| self.find(Namespace::Types, &normalize(&ty.to_string())));
            let kind = match each {
                Some(Symbol::Type(Type::Object(kind))) => Some(kind),
                _ => node.name().and_then(|name| Some(self.object_named(&name.0)?.kind)),
            };
            self.agent_types.extend(kind);
        }
        skulk_model::sort_by_number(&mut self.agent_types, |kind| kind.0.into());
        self.agent_types.dedup();
        // These are objects only to be places, so they do not make `me` ambiguous.
        if self.agent_types.len() > 1 {
            self.agent_types.retain(|kind| Some(*kind) != self.plain_agents);
        }
    }

    pub(super) fn object_named(&self, name: &str) -> Option<ObjectId> {
        // A fact of the same name hides the objects that the file does not declare.
        let is_there = |it: &ObjectId| self.unit.domain.object_name(*it).is_some();
        let plain = || {
            self.plain_agents
                .and_then(|kind| Some(ObjectId::new(kind, self.unit.domain[kind].index_of(name)?)))
        };
        if skulk_model::IS_FULL
            && let Some(object) = self.level_type_of(name).filter(is_there).or_else(plain)
        {
            return Some(object);
        }
        let Symbol::Object(object) = self.find(Namespace::Values, name)? else { return None };
        Some(object)
    }

    /// An agent with an object's name is that object, so the two are renamed together.
    pub(super) fn refer_to_agent(&mut self, name: &str, span: Span) {
        let absent = || self.level_type_of(name).filter(|_| skulk_model::IS_FULL);
        let object = self.object_named(name).or_else(absent);
        let object = object.filter(|_| self.unit.domain.vocabulary.roles.is_empty());
        self.refer(span, object.map_or(Symbol::Label, Symbol::Object));
    }

    /// Adds an agent for each object of a type, but for those that have an `agent` line of their own.
    fn agent_for_each(
        &mut self,
        node: &Node,
        ty: &Node,
        file_agents: &[String],
        seen: &mut BTreeMap<TypeId, Span>,
    ) {
        let (named, root) =
            (self.type_named(ty), node.part(Kind::Call).and_then(|call| self.task_call(&call)));
        let world = self.unit.domain.vocabulary;
        let (message, help) = match named {
            Type::Unknown => return,
            _ if !world.roles.is_empty() => (
                format!("the {} world makes its own agents", world.name),
                format!(
                    "give a role its brain, as in `agent {} = htn my_task`",
                    world.roles[0].name
                ),
            ),
            Type::Object(kind) => {
                if let Some(first) = seen.insert(kind, ty.span()) {
                    return self.declared_twice(&format!("`agent each {ty}`"), first, ty.span());
                }
                let copies = self.unit.domain[kind].objects.len();
                let Some(root) = root.filter(|root| self.may_copy(root, copies)) else { return };
                let (brain_kind, Unit { domain, agents, .. }) =
                    (self.brain_kind(node, &root), &mut self.unit);
                let objects = (0..)
                    .zip(&domain[kind].objects)
                    .filter(|it| file_agents.binary_search(it.1).is_err());
                for (index, name) in objects {
                    let (role, me) =
                        (RoleId(agents.len() as u32), Some(ObjectId::new(kind, index)));
                    agents.push(Agent {
                        name: name.clone(),
                        role,
                        brain_kind,
                        root: root.clone(),
                        me,
                        is_one_of_each: true,
                        body: None,
                    });
                }
                return;
            }
            _ => (
                format!("`agent each` goes through objects, and `{ty}` has none"),
                "use a type such as `type Villager = ana | bo`".into(),
            ),
        };
        self.report(Diagnostic::error(ty.span(), message).help(help));
    }

    pub(super) fn agents(&mut self, file: &Node) {
        let world = self.unit.domain.vocabulary;
        let roles: Vec<&str> = world.roles.iter().map(|role| role.name).collect();
        let mut seen = BTreeMap::new();
        let (mut all_understood, mut seen_types) = (true, BTreeMap::new());
        let mut named: Vec<String> =
            file.all(Kind::Agent).filter_map(|node| Some(node.name()?.0)).collect();
        named.sort_unstable();
        for node in file.all(Kind::Agent) {
            if let Some(ty) = node.part(Kind::TypeName) {
                self.agent_for_each(&node, &ty, &named, &mut seen_types);
                all_understood &= roles.is_empty();
            }
            let Some((name, span)) = node.name() else { continue };
            let of_body = self.role_of_body(&name);
            match of_body {
                Some(_) => self.refer(span, Symbol::Thing),
                None => self.refer_to_agent(&name, span),
            }
            let root = node.part(Kind::Call).and_then(|call| self.task_call(&call));
            if let Some(first) = seen.insert(name.clone(), span) {
                self.declared_twice(&format!("the agent `{name}`"), first, span);
                continue;
            }
            // It is one of the level's, as `ghost_3` is, and this level has no such tile.
            if skulk_model::IS_FULL
                && self.object_named(&name).is_none()
                && self.level_type_of(&name).is_some()
            {
                self.report(Diagnostic::warning(
                    span,
                    format!("the level has no `{name}`, so this brain is not used"),
                ));
                continue;
            }
            let own = roles.iter().position(|role| *role == name);
            let role = match own.or(of_body.map(|role| role.0 as usize)) {
                Some(role) => role,
                None if roles.is_empty() => self.unit.agents.len(),
                None => {
                    let message = format!("the {} world has no role called `{name}`", world.name);
                    let (problem, near) =
                        (Diagnostic::error(span, message), self.level_names_near(&name));
                    let bodies = near.iter().filter(|it| self.role_of_body(it).is_some());
                    self.report(match likeliest(&name, bodies.map(String::as_str)) {
                        Some(meant) if name.ends_with(|last: char| last.is_ascii_digit()) => {
                            did_you_mean(problem, &name, meant)
                        }
                        _ => not_among(problem, &name, &roles, "roles"),
                    });
                    all_understood = false;
                    continue;
                }
            };
            if let Some(root) = root {
                let (role, brain_kind) = (RoleId(role as u32), self.brain_kind(&node, &root));
                let me = self.object_named(&name).filter(|_| roles.is_empty());
                self.unit.agents.push(Agent {
                    name,
                    role,
                    brain_kind,
                    root,
                    me,
                    is_one_of_each: false,
                    body: of_body.map(|_| span),
                });
            }
        }

        if !all_understood || self.skipped.iter().any(|word| word == "agent") {
            return;
        }
        let place = file.part(Kind::World).map_or_else(Span::default, |world| world.span());
        let needed = world.roles.iter().filter(|role| role.stock.is_none());
        for role in needed.map(|role| role.name).filter(|role| !seen.contains_key(*role)) {
            self.unit.mistakes.push((place, Mistake::NoBrain(role)));
            let problem = Diagnostic::error(place, format!("the {role} has no brain"));
            let has_some = self.unit.agents.iter().any(|it| roles[it.role.0 as usize] == role);
            let rest = if has_some { ", for any that has no line of its own" } else { "" };
            self.report(
                problem.help(format!("add a line such as `agent {role} = htn my_task`{rest}")),
            );
        }
        if roles.is_empty() && seen.is_empty() && seen_types.is_empty() && !self.unit.has_errors() {
            self.unit.mistakes.push((place, Mistake::NoBrain("npc")));
            let problem = Diagnostic::warning(place, "there is no agent, so nothing will run");
            self.report(problem.help("add a line such as `agent npc = htn my_task`"));
        }
    }

    /// The kind of brain that an `agent` line names, which must be one that can run its root.
    fn brain_kind(&mut self, node: &Node, root: &Call) -> BrainKind {
        let owner = BrainKind::owning(root.task, &self.unit.domain);
        let mut named =
            BrainKind::ALL.into_iter().filter_map(|m| Some((m, node.keyword(m.word())?)));
        let Some((brain_kind, word)) = named.next() else {
            return owner.unwrap_or(BrainKind::Tree);
        };
        let (name, brain) = (self.quote(root.span), brain_kind.word());
        let (message, meant) = match (owner, brain_kind) {
            (None, BrainKind::Htn | BrainKind::Tree) => return brain_kind,
            (Some(owner), _) if owner == brain_kind => return brain_kind,
            (Some(owner), _) => (format!("{name} is {}", item_for(owner)), owner),
            (None, _) => {
                let meant = BrainKind::Htn.for_task(root.task, &self.unit.domain);
                (format!("`{brain}` needs {}, and {name} is a task", item_for(brain_kind)), meant)
            }
        };
        let problem = Diagnostic::error(span(word.text_range()), message);
        let help = if meant != BrainKind::Htn {
            format!("write `{}`", meant.word())
        } else {
            "write `htn` or `tree`".into()
        };
        self.report(problem.help(help).replace_with(meant.word()));
        owner.unwrap_or(BrainKind::Tree)
    }

    /// Reports a tree's own nodes in a network that is to be planned.
    pub(super) fn check_planned_nodes(&mut self) {
        let Unit { domain, agents, diagnostics, .. } = &mut self.unit;
        let planners = agents.iter().filter(|agent| agent.brain_kind == BrainKind::Htn);
        for id in domain.reach(planners.map(|agent| agent.root.task)) {
            let (word, start) = (domain[id].kind.word(), domain[id].span.start);
            if domain[id].kind.needs_ticks() {
                let text = &self.source[domain[id].span.range()];
                let end = text.find(|c: char| !c.is_alphabetic() && c != '_').unwrap_or(0);
                let message = format!(
                    "`htn` cannot plan through `{word}`, whose result is known only as it runs"
                );
                let problem = Diagnostic::error(Span { start, end: start + end as u32 }, message);
                diagnostics.push(problem.help("write `tree` for `htn` in the `agent` line"));
            }
        }
    }
}

/// The kind of item that a brain needs as its root, if that is not an ordinary task.
fn item_for(brain_kind: BrainKind) -> &'static str {
    match brain_kind {
        BrainKind::Fsm => "a `machine`",
        BrainKind::Goap => "a list of `goals`",
        BrainKind::Ppo => "a `learner`",
        _ => "a `lookahead`",
    }
}
