//! A source's tasks as they are written: the nodes that a picture of the network shows.

use std::collections::BTreeMap;

use skulk_diagnostic::Span;
use skulk_model::{Domain, Task};

use crate::parser::parse_file;
use crate::syntax::{Kind, Node, Parts, span};

/// Every task of a source, with no call expanded. Each node comes before those inside it.
#[derive(Debug, Default)]
pub struct Network {
    pub nodes: Vec<Written>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Written {
    /// A compound's keywords, such as `utility selector`. Or else `action` for a declaration, `call`,
    /// `condition`, `pause`, `goto`, `goal`, or `using` for the actions that a search may use.
    pub kind: String,
    pub label: String,
    /// All else that its heading says, on one line: its guard, or an action's preconditions.
    pub caption: String,
    /// No two nodes start at the same place.
    pub span: Span,
    /// The actions of a brain with no `using` are their declarations, which have no parent.
    pub children: Vec<u32>,
    pub parent: Option<u32>,
    /// The task that it calls, or the state that it goes to.
    pub target: Option<u32>,
}

impl Network {
    /// `domain` is what the source compiled to.
    pub fn of(source: &str, domain: &Domain) -> Self {
        Self::in_tree(&parse_file(source, &mut Vec::new()), domain)
    }

    pub(crate) fn in_tree(file: &Node, domain: &Domain) -> Self {
        let mut reader = Reader::default();
        // A solution has the name of its starter, and the starter is what runs.
        let is_task = |item: &Node| {
            matches!(item.kind(), Kind::Action | Kind::Compound) && item.keyword("hidden").is_none()
        };
        for item in file.children().filter(is_task) {
            let id = reader.read(&item, None);
            reader.declared.insert((None, name_of(&item)), id);
        }
        for (id, key) in &reader.wanted {
            reader.network.nodes[*id as usize].target = reader.declared.get(key).copied();
        }
        let mut network = reader.network;
        network.list_repertoires(&reader.unlisted, domain);
        network
    }

    /// The node that starts at a place.
    pub fn at(&self, start: u32) -> Option<u32> {
        let found = self.nodes.binary_search_by_key(&start, |node| node.span.start);
        found.ok().map(|index| index as u32)
    }

    /// Where a task is declared.
    pub fn task(&self, task: Task, domain: &Domain) -> Option<u32> {
        self.at(domain.definition(task).start)
    }

    /// The node whose kind and children a node shows: for a call, its task.
    pub fn shown(&self, id: u32) -> &Written {
        let node = &self.nodes[id as usize];
        node.target.filter(|_| node.kind == "call").map_or(node, |task| &self.nodes[task as usize])
    }

    fn list_repertoires(&mut self, unlisted: &[u32], domain: &Domain) {
        for brain in domain.compounds.iter().filter(|it| !it.repertoire.is_empty()) {
            let last = self.at(brain.span.start).and_then(|id| self.shown(id).children.last());
            let Some(&using) = last.filter(|id| unlisted.binary_search(id).is_ok()) else {
                continue;
            };
            let declared = |it: &skulk_model::Usable| self.task(Task::Action(it.action), domain);
            let actions = brain.repertoire.iter().filter_map(declared).collect();
            self.nodes[using as usize].children = actions;
        }
    }
}

/// A task by its name, or a state by its machine and its name.
type Key = (Option<u32>, String);

#[derive(Default)]
struct Reader {
    network: Network,
    declared: BTreeMap<Key, u32>,
    wanted: Vec<(u32, Key)>,
    /// The `using` nodes that are not written.
    unlisted: Vec<u32>,
    /// The top-level task that is being read.
    task: u32,
}

impl Reader {
    fn read(&mut self, node: &Node, parent: Option<u32>) -> u32 {
        let (kind, label, caption) = describe(node);
        let is_search = kind.ends_with("goals") || kind == "lookahead";
        let id = self.add(kind, label, caption, node.span(), parent);
        if parent.is_none() {
            self.task = id;
        }
        let call = node.part(Kind::Call).unwrap_or(node.clone());
        match self.network.nodes[id as usize].kind.as_str() {
            "action" => return id,
            "call" => self.wanted.push((id, (None, name_of(&call)))),
            "goto" => self.wanted.push((id, (Some(self.task), name_of(&call)))),
            "state" => _ = self.declared.insert((Some(self.task), name_of(node)), id),
            "using" => node.all(Kind::Call).for_each(|call| _ = self.read(&call, Some(id))),
            _ => {}
        }
        let Some(block) = node.part(Kind::Block) else { return id };
        block.children().filter(is_drawn).for_each(|child| _ = self.read(&child, Some(id)));
        if is_search && block.clauses("using").next().is_none() {
            let end = block.span().end;
            let brace = Span { start: end - 1, end };
            let using = self.add("using".into(), "actions".into(), String::new(), brace, Some(id));
            self.unlisted.push(using);
        }
        id
    }

    fn add(
        &mut self,
        kind: String,
        label: String,
        caption: String,
        span: Span,
        parent: Option<u32>,
    ) -> u32 {
        let nodes = &mut self.network.nodes;
        let (id, children) = (nodes.len() as u32, Vec::new());
        nodes.push(Written { kind, label, caption, span, children, parent, target: None });
        parent.into_iter().for_each(|parent| nodes[parent as usize].children.push(id));
        id
    }
}

/// Whether something that is written in a block is a node of its own.
pub(crate) fn is_drawn(node: &Node) -> bool {
    match node.kind() {
        Kind::Compound | Kind::Step | Kind::Pause => true,
        Kind::Clause => node.keyword("condition").or(node.keyword("using")).is_some(),
        _ => false,
    }
}

/// A node's kind, label and caption.
fn describe(node: &Node) -> (String, String, String) {
    let has = |word| node.keyword(word).is_some();
    let part = |kind| node.part(kind).map(|part| one_line(&part)).unwrap_or_default();
    let guard = node.all(Kind::Clause);
    let inside = node.part(Kind::Block).into_iter().flat_map(|block| block.children());
    let (kind, label, caption) = match node.kind() {
        Kind::Pause => ("pause", "pause".into(), String::new()),
        Kind::Call => ("call", one_line(node), String::new()),
        Kind::Clause if has("using") => ("using", "actions".into(), String::new()),
        Kind::Clause => ("condition", joined(node.exprs()), String::new()),
        Kind::Action => {
            let is_shown =
                |it: &Node| ["when", "while", "cost"].iter().any(|w| it.keyword(w).is_some());
            ("action", signature(node), joined(inside.filter(is_shown)))
        }
        Kind::Step if has("goto") => {
            let on = ["success", "failure"].into_iter().find(|result| has(result));
            let on = on.map(|result| format!("on {result} ")).unwrap_or_default();
            let label = format!("goto {}", part(Kind::Call));
            ("goto", label, format!("{on}{}", joined(guard)).trim_end().into())
        }
        Kind::Step if has("goal") => {
            let name = Some(name_of(node)).filter(|name| !name.is_empty());
            ("goal", name.unwrap_or_else(|| "goal".into()), joined(guard))
        }
        Kind::Step => ("call", part(Kind::Call), joined(guard)),
        _ => {
            return describe_compound(node, joined(guard.chain(inside.filter(|it| !is_drawn(it)))));
        }
    };
    (kind.into(), label, caption)
}

fn describe_compound(node: &Node, rest: String) -> (String, String, String) {
    let words = node.tokens().filter(|it| it.kind() == Kind::Keyword && it.text() != "editable");
    let kind = Vec::from_iter(words.map(|word| word.text().to_string())).join(" ");
    let args = node.part(Kind::Args).map(|args| one_line(&args)).unwrap_or_default();
    let (first, others) = kind.split_at(kind.find(' ').unwrap_or(kind.len()));
    let heading = format!("{first}{args}{others}");
    if node.name().is_none() {
        return (kind, heading, rest);
    }
    // The shape of a node says that much.
    let is_plain =
        matches!(heading.as_str(), "selector" | "sequence" | "machine" | "state" | "goals");
    let caption = if is_plain { rest } else { format!("{heading} {rest}").trim_end().into() };
    (kind, signature(node), caption)
}

fn name_of(node: &Node) -> String {
    node.name().map(|name| name.0).unwrap_or_default()
}

/// Its name and the names of its parameters.
fn signature(node: &Node) -> String {
    let params = node.part(Kind::Params).into_iter().flat_map(|params| params.children());
    match Vec::from_iter(params.map(|param| name_of(&param))).join(", ") {
        params if params.is_empty() => name_of(node),
        params => format!("{}({params})", name_of(node)),
    }
}

fn joined(nodes: impl Iterator<Item = Node>) -> String {
    Vec::from_iter(nodes.map(|node| one_line(&node))).join(" ")
}

/// A node's text, with one space in place of any comments and line breaks.
pub(crate) fn one_line(node: &Node) -> String {
    let (mut text, mut end) = (String::new(), node.span().start);
    for token in node.all_tokens() {
        let at = span(token.text_range());
        if at.start > end {
            text.push(' ');
        }
        text.push_str(token.text());
        end = at.end;
    }
    text
}
