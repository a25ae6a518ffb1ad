//! Adding an entry of the palette, with the action that it needs.

use skulk_model::{Task, Type};

use super::arguments::{Choice, unused};
use super::draft::Draft;
use super::lines::{has_break, indent_at, line_end};
use super::palette::{Makes, PaletteEntry};
use super::placing::{List, Piece};
use super::subject::{Refusable, Shape, Subject};
use super::wrapping::kind_of_heading;
use crate::Symbol;
use crate::outline::tokens;
use crate::syntax::{Kind, Node, Parts};
use crate::unit::Namespace;
use crate::words::{ITEM_WORDS, NODE_WORDS, NOT_TASK_NAMES};

/// Besides the items and the nodes, the words that a task of that name would switch off.
const STEP_WORDS: &[&str] = &["condition", "finally", "goto", "state", "on", "goal", "depth"];

impl Subject<'_> {
    /// With no `args`, it takes the best choices.
    pub(super) fn add(
        &self,
        draft: &mut Draft,
        (entry, args): (&str, Option<&[String]>),
        parent: u32,
        before: Option<u32>,
    ) -> Refusable<Shape> {
        let (entries, scope) = self.palette(None, parent);
        let Some(entry) = entries.iter().find(|it| it.id == entry) else {
            let label = entry.split_once(':').map_or(entry, |(_, label)| label);
            return Err(format!("`{label}` cannot go in {}.", self.quoted(parent)));
        };
        let chosen = chosen(entry, args)?;
        let mut declaration = None;
        let text = match &entry.makes {
            Makes::Text(text) => text.clone(),
            Makes::State => format!("state {} {{}}", self.name_for_state(parent)),
            Makes::Goal => format!("goal want {}", chosen[0].id),
            Makes::Call(words) => scope.call(words, &chosen),
            Makes::Operator(params) => {
                let name = self.action_for(&entry.label, params, &chosen).unwrap_or_else(|| {
                    let (name, text) = self.new_action(&entry.label, params);
                    declaration = Some(text);
                    name
                });
                scope.call(&name, &chosen)
            }
        };
        let mut shape = self.shape.clone();
        if !self.is_unlisted(parent) {
            let place = self.place(parent, before)?;
            let list = List { node: place.list, gone: None, style: &self.style };
            list.put(draft, place.before.as_ref(), &Piece::new(text));
            shape.insert(place.index, (place.depth, entry.kind.clone()));
        } else if !chosen.is_empty() {
            // Only a list can give arguments, so write out the one that was implied.
            let names =
                self.node(parent).children.iter().map(|id| kind_of_heading(&self.node(*id).label));
            let calls = Vec::from_iter(names.chain([text.as_str()]));
            let (list, written) =
                (self.list(self.task_of(parent))?, format!("using {}", calls.join(", ")));
            let at = written.len() - text.len();
            List { node: list, gone: None, style: &self.style }.put(
                draft,
                None,
                &Piece::new(written),
            );
            draft.focus = draft.focus.map(|start| start + at);
            let rows =
                [(1, "using".into())].into_iter().chain(calls.iter().map(|_| (2, "call".into())));
            shape.splice(self.subtree(parent), rows);
        }
        if let Some(text) = declaration {
            let start = self.declare(draft, parent, &text)?;
            draft.focus = draft.focus.or(Some(start));
        }
        Ok(shape)
    }

    pub(super) fn connect(&self, draft: &mut Draft, from: u32, to: u32) -> Refusable<Shape> {
        let (source, target) = (self.node(from), self.node(to));
        if !matches!(&*source.kind, "state" | "machine") || target.kind != "state" {
            return Err(
                "A transition leads from a state, or from the whole machine, to a state.".into()
            );
        } else if self.task_of(from) != self.task_of(to) {
            return Err(format!("{} is in another machine.", self.quoted(to)));
        }
        let entered = std::iter::successors(target.parent, |id| self.node(*id).parent);
        let mut entered = entered.filter(|id| !self.subtree(*id).contains(&(from as usize)));
        if let Some(outer) = entered.find(|id| self.node(*id).label.contains('(')) {
            let (to, outer) = (self.quoted(to), self.quoted(outer));
            return Err(format!(
                "{to} is inside {outer}, which needs arguments. Go to {outer} instead."
            ));
        }
        // After the other transitions, which keep their priority, and else above inner states.
        let children = source.children.iter().rev().take_while(|id| self.node(**id).kind != "goto");
        let before = children.filter(|id| self.node(**id).kind == "state").last().copied();
        let entry = format!("goto:goto {}", kind_of_heading(&target.label));
        self.add(draft, (&entry, None), from, before)
    }

    fn name_for_state(&self, parent: u32) -> String {
        let machine = &self.network.nodes[self.subtree(self.task_of(parent))];
        let states = machine.iter().filter(|it| it.kind == "state");
        let names =
            std::collections::BTreeSet::from_iter(states.map(|it| kind_of_heading(&it.label)));
        unused("new_state", |name| names.contains(name))
    }

    /// An action of the file that does only this operator, and takes these arguments.
    fn action_for(
        &self,
        operator: &str,
        params: &[(String, Type)],
        chosen: &[Choice],
    ) -> Option<String> {
        let domain = &self.unit.domain;
        let given = Vec::from_iter(
            params.iter().enumerate().map(|(at, it)| chosen.get(at).map_or(it.1, |it| it.ty)),
        );
        self.shown_actions().find_map(|action| {
            let name = action.name()?.0;
            let Symbol::Task(task @ Task::Action(_)) =
                self.unit.names[Namespace::Tasks as usize].get(&name)?.symbol
            else {
                return None;
            };
            let own = domain.params(task);
            let names = Vec::from_iter(own.iter().map(|param| param.name.as_str())).join(", ");
            let body = tokens(&self.source[action.part(Kind::Block)?.span().range()]);
            let is_same =
                [format!("{{ do {operator}({names}) }}"), format!("{{ do {operator} {names} }}")]
                    .iter()
                    .any(|it| tokens(it) == body);
            // With nothing chosen a search goes through the type, so that must be the same.
            let fits = |(own, given): (&skulk_model::Variable, &Type)| {
                if chosen.is_empty() { own.ty == *given } else { domain.fits(*given, own.ty) }
            };
            (is_same && own.len() == given.len() && own.iter().zip(&given).all(fits))
                .then_some(name)
        })
    }

    fn shown_actions(&self) -> impl Iterator<Item = Node> {
        self.file.all(Kind::Action).filter(|action| action.keyword("hidden").is_none())
    }

    /// Its name and its declaration.
    fn new_action(&self, operator: &str, params: &[(String, Type)]) -> (String, String) {
        let items =
            self.file.children().filter(|it| matches!(it.kind(), Kind::Action | Kind::Compound));
        let taken =
            std::collections::BTreeSet::from_iter(items.filter_map(|it| Some(it.name()?.0)));
        let name = unused(operator, |name| {
            taken.contains(name)
                || [NOT_TASK_NAMES, NODE_WORDS, ITEM_WORDS, STEP_WORDS]
                    .iter()
                    .any(|it| it.contains(&name))
        });
        let typed =
            params.iter().map(|(name, ty)| format!("{name}: {}", self.unit.domain.type_name(*ty)));
        let typed = if params.is_empty() {
            String::new()
        } else {
            format!("({})", Vec::from_iter(typed).join(", "))
        };
        let args = Vec::from_iter(params.iter().map(|param| param.0.as_str())).join(", ");
        let text = format!("action {name}{typed} {{ do {operator}({args}) }}");
        (name, text)
    }

    /// Puts an action after the last one, or else after the task that calls it. Gives its start.
    fn declare(&self, draft: &mut Draft, caller: u32, text: &str) -> Refusable<usize> {
        let after =
            self.shown_actions().last().map_or_else(|| self.syntax(self.task_of(caller)), Ok)?;
        let (range, newline) = (draft.range(after.span()), self.style.line_end);
        let is_close = after.kind() == Kind::Action && !has_break(&draft.text[range.clone()]);
        let head =
            [newline, if is_close { "" } else { newline }, indent_at(&draft.text, range.start)]
                .concat();
        let at = line_end(&draft.text, range.end).unwrap_or(range.end);
        draft.insert(at, &format!("{head}{text}"));
        Ok(at + head.len())
    }
}

fn chosen(entry: &PaletteEntry, args: Option<&[String]>) -> Refusable<Vec<Choice>> {
    let Some(args) = args else {
        return Ok(entry.params.iter().map(|it| it.1[0].clone()).collect());
    };
    if args.len() != entry.params.len() {
        return Err(format!("`{}` needs one choice for each of its parameters.", entry.label));
    }
    let find = |((name, choices), id): (&(String, Vec<Choice>), &String)| {
        let found = choices.iter().find(|choice| choice.id == *id).cloned();
        found.ok_or_else(|| format!("`{id}` is not a choice for `{name}` here."))
    };
    entry.params.iter().zip(args).map(find).collect()
}
