//! What can be added under a node.

use std::collections::{BTreeMap, BTreeSet};

use skulk_model::{BrainKind, CompoundId, Operator, RoleId, Task, Type, TypeId};

use super::arguments::{Choice, Scope};
use super::subject::{Subject, is_step};
use super::wrapping::{headings, kind_of_heading};
use crate::Symbol;
use crate::assist::Entry;
use crate::semantics::typing::{operator_spec, signature};
use crate::syntax::Parts;
use crate::unit::Namespace;

#[derive(Debug)]
pub struct PaletteEntry {
    pub id: String,
    pub label: String,
    pub group: &'static str,
    /// That of the node that it makes.
    pub kind: String,
    pub doc: String,
    pub params: Vec<(String, Vec<Choice>)>,
    pub(super) makes: Makes,
}

#[derive(Debug)]
pub enum Makes {
    Text(String),
    State,
    Goal,
    /// The words before the arguments.
    Call(String),
    /// With the parameters of the action that does it.
    Operator(Vec<(String, Type)>),
}

const STRUCTURE: &str = "Structure";

struct Palette<'a> {
    subject: &'a Subject<'a>,
    scope: &'a Scope<'a>,
    parent: u32,
    entries: Vec<PaletteEntry>,
    /// Many parameters have the same choices, and finding them goes through every name.
    choices: BTreeMap<(String, bool), Vec<Choice>>,
}

impl Subject<'_> {
    /// With no agent, it has what any agent could use there.
    pub(super) fn palette(
        &self,
        agent: Option<&str>,
        parent: u32,
    ) -> (Vec<PaletteEntry>, Scope<'_>) {
        let agent = self.unit.agents.iter().find(|it| Some(it.name.as_str()) == agent);
        let role =
            agent.map(|it| it.role).filter(|_| !self.unit.domain.vocabulary.roles.is_empty());
        let is_planned =
            self.is_planned(parent) || agent.is_some_and(|it| it.brain_kind == BrainKind::Htn);
        let barred = self.barred(role, is_planned);
        let is_open = |symbol| self.item_of(symbol).is_none_or(|item| !barred.contains(&item));
        let scope = Scope::new(self, parent, role, &is_open);
        let mut palette = Palette {
            subject: self,
            scope: &scope,
            parent,
            entries: Vec::new(),
            choices: BTreeMap::new(),
        };
        palette.structure(is_planned, agent.is_none_or(|it| it.brain_kind == BrainKind::Htn));
        palette.transitions();
        palette.tasks(&is_open);
        palette.operators(&is_open);
        palette.conditions();
        let mut entries = palette.entries;
        let children =
            Vec::from_iter(self.node(parent).children.iter().map(|id| &*self.node(*id).kind));
        let has_steps = children.iter().any(|kind| is_step(kind));
        let (has_states, holder) = (children.contains(&"state"), &*self.node(parent).kind);
        entries.retain(|entry| {
            let fits = match &*entry.kind {
                "enter" | "exit" => !children.contains(&&*entry.kind),
                "state" => !has_steps,
                "goto" => true,
                "pause" | "condition" => !has_states && holder != "utility selector",
                _ => !has_states,
            };
            fits && self.admits(parent, &entry.kind).is_ok()
        });
        (entries, scope)
    }

    /// Where the task, definition or operator that a name stands for starts.
    fn item_of(&self, symbol: Symbol) -> Option<u32> {
        let domain = &self.unit.domain;
        match symbol {
            Symbol::Task(task) => Some(domain.definition(task).start),
            Symbol::Definition(id) => Some(domain[id].span.start),
            Symbol::Operator(Operator::Declared(at)) => {
                Some(domain.operators[at as usize].span.start)
            }
            _ => None,
        }
    }

    /// The starts of the items that lead to what a role lacks, or to what cannot be planned.
    fn barred(&self, role: Option<RoleId>, is_planned: bool) -> BTreeSet<u32> {
        let (unit, domain) = (&self.unit, &self.unit.domain);
        let starts = Vec::from_iter(self.file.children().map(|item| item.span().start));
        let around =
            |at: u32| starts[..starts.partition_point(|start| *start <= at)].last().copied();
        let ticking = domain.compounds.iter().filter(|it| is_planned && it.kind.needs_ticks());
        let mut pending = Vec::from_iter(ticking.filter_map(|it| around(it.span.start)));
        let mut callers = BTreeMap::<u32, Vec<u32>>::new();
        for reference in &unit.references {
            let roles = match reference.symbol {
                Symbol::Sense(id) => domain[id].roles,
                Symbol::Operator(id) => operator_spec(unit, id).map_or(&[][..], |spec| spec.roles),
                _ => &[],
            };
            let user = around(reference.span.start);
            if role.is_some_and(|role| !roles.is_empty() && !roles.contains(&role)) {
                pending.extend(user);
            } else if let Some(item) = self.item_of(reference.symbol) {
                callers.entry(item).or_default().extend(user);
            }
        }
        let mut barred = BTreeSet::new();
        while let Some(item) = pending.pop() {
            barred.insert(item);
            pending.extend(callers.remove(&item).unwrap_or_default());
        }
        barred
    }
}

impl Palette<'_> {
    fn add(
        &mut self,
        group: &'static str,
        label: &str,
        kind: &str,
        doc: String,
        makes: Makes,
    ) -> &mut PaletteEntry {
        let sort = match makes {
            Makes::Operator(_) => "do",
            _ => kind,
        };
        let (id, label, kind) = (format!("{sort}:{label}"), label.into(), kind.into());
        let at = self.entries.len();
        self.entries.push(PaletteEntry { id, label, group, kind, doc, params: Vec::new(), makes });
        &mut self.entries[at]
    }

    fn word(&mut self, label: &str, makes: Makes) -> &mut PaletteEntry {
        let kind = kind_of_heading(label);
        let entry = kind.split(' ').find_map(Entry::of_word);
        self.add(STRUCTURE, label, kind, entry.map(|it| it.doc).unwrap_or_default(), makes)
    }

    fn structure(&mut self, is_planned: bool, may_pause: bool) {
        self.word("state", Makes::State);
        for heading in ["enter", "exit"].into_iter().chain(headings(is_planned)) {
            self.word(heading, Makes::Text(format!("{heading} {{}}")));
        }
        self.word("condition", Makes::Text("condition true".into()));
        if may_pause {
            self.word("pause", Makes::Text("pause".into()));
        }
        let wants = self.scope.conditions().into_iter().chain(["true".into()]);
        let wants = wants.map(|text| Choice::plain(&text, Type::Bool)).collect();
        self.word("goal", Makes::Goal).params = vec![("want".into(), wants)];
    }

    /// A `goto` for each state of the machine that can be reached from here.
    fn transitions(&mut self) {
        let (subject, domain) = (self.subject, &self.subject.unit.domain);
        let (machine, here) =
            (subject.node(subject.task_of(self.parent)).span, subject.node(self.parent).span);
        for (id, state) in (0..).map(CompoundId).zip(&domain.compounds) {
            let Some(name) = state.name.as_ref().filter(|_| state.kind == skulk_model::Kind::State)
            else {
                continue;
            };
            let outers = std::iter::successors(state.outer, |id| domain[*id].outer);
            let mut entered =
                outers.filter(|id| !domain[*id].span.range().contains(&(here.start as usize)));
            if machine.range().contains(&(state.span.start as usize))
                && entered.all(|id| domain.params(Task::Compound(id)).is_empty())
            {
                let label = format!("goto {name}");
                let params = self.params(&signature(&subject.unit, Symbol::State(id)).params);
                let doc = Entry::of_word("goto").map(|it| it.doc).unwrap_or_default();
                self.add(STRUCTURE, &label, "goto", doc, Makes::Call(label.clone())).params =
                    params;
            }
        }
    }

    fn params(&mut self, params: &[(&str, Type)]) -> Vec<(String, Vec<Choice>)> {
        // A search tries an action with every object by itself.
        let is_countable = |it: &(&str, Type)| matches!(it.1, Type::Object(_) | Type::Bool);
        if self.is_listing() && params.iter().all(is_countable) {
            return Vec::new();
        }
        let with_choices = |(name, ty): &(&str, Type)| {
            let key = (self.subject.unit.domain.type_name(*ty).to_string(), *name == "degrees");
            let choices = self.choices.entry(key).or_insert_with(|| self.scope.choices(name, *ty));
            (name.to_string(), choices.clone())
        };
        params.iter().map(with_choices).collect()
    }

    fn is_listing(&self) -> bool {
        self.subject.node(self.parent).kind == "using"
    }

    fn doc(&self, space: Namespace, name: &str) -> String {
        let Subject { source, unit, .. } = self.subject;
        let found = unit.names[space as usize].get(name);
        found
            .and_then(|it| Entry::of_name(source, unit, name, *it))
            .map(|it| it.doc)
            .unwrap_or_default()
    }

    fn tasks(&mut self, is_open: &dyn Fn(Symbol) -> bool) {
        let (subject, domain) = (self.subject, &self.subject.unit.domain);
        let compounds = (0..domain.compounds.len() as u32).map(|id| Task::Compound(CompoundId(id)));
        let actions =
            (0..domain.actions.len() as u32).map(|id| Task::Action(skulk_model::ActionId(id)));
        let listed = subject.node(self.parent).children.iter().filter(|_| self.is_listing());
        let listed = BTreeSet::from_iter(listed.map(|id| subject.node(*id).target.unwrap_or(*id)));
        for task in compounds.chain(actions) {
            let id =
                subject.network.task(task, domain).filter(|id| subject.node(*id).parent.is_none());
            let Some((id, node)) = id.map(|id| (id, subject.node(id))) else { continue };
            let is_action = node.kind == "action";
            if !is_open(Symbol::Task(task))
                || BrainKind::owning(task, domain).is_some()
                || (self.is_listing() && !is_action)
            {
                continue;
            }
            let params = self.params(&signature(&subject.unit, Symbol::Task(task)).params);
            if params.is_empty() && listed.contains(&id) {
                continue;
            }
            let name = kind_of_heading(&node.label);
            let group = if is_action { "This file's actions" } else { "This file's tasks" };
            let doc = self.doc(Namespace::Tasks, name);
            self.add(group, name, "call", doc, Makes::Call(name.into())).params = params;
        }
    }

    /// Those that give a result are left out: it takes a fact and a `pause` to use one.
    fn operators(&mut self, is_open: &dyn Fn(Symbol) -> bool) {
        let (unit, world) = (&self.subject.unit, self.subject.unit.domain.vocabulary);
        let mut all = Vec::from_iter(&unit.names[Namespace::Operators as usize]);
        all.sort_by_key(|(_, it)| match it.symbol {
            Symbol::Operator(Operator::Declared(index)) => (0, index),
            Symbol::Operator(Operator::World(id)) => (1, id.0),
            symbol => (2, u32::from(symbol != Symbol::Operator(Operator::Wait))),
        });
        // A search can go through things, but not through places.
        let things =
            world.types.iter().position(|ty| ty.parent.is_none()).filter(|_| self.is_listing());
        for (name, definition) in all {
            let Symbol::Operator(operator) = definition.symbol else { continue };
            let takes = signature(unit, definition.symbol);
            let roles = operator_spec(unit, operator).map_or(&[][..], |spec| spec.roles);
            if takes.result != Type::Unknown
                || !self.scope.has(roles)
                || !is_open(definition.symbol)
            {
                continue;
            }
            let declared =
                Vec::from_iter(takes.params[..takes.required()].iter().map(|&(name, ty)| {
                    match (ty, things) {
                        (Type::Place, Some(id)) => (name, Type::Object(TypeId(id as _))),
                        _ => (name, ty),
                    }
                }));
            let (params, doc) = (self.params(&declared), self.doc(Namespace::Operators, name));
            let makes =
                Makes::Operator(declared.into_iter().map(|(name, ty)| (name.into(), ty)).collect());
            self.add("This world's actions", name, "call", doc, makes).params = params;
        }
    }

    fn conditions(&mut self) {
        for text in self.scope.conditions() {
            let doc = match text.strip_prefix("not ") {
                Some(name) => format!("Passes when `{name}` is false."),
                None => self.doc(Namespace::Values, kind_of_heading(&text)),
            };
            self.add(
                "Conditions",
                &text,
                "condition",
                doc,
                Makes::Text(format!("condition {text}")),
            );
        }
    }
}
