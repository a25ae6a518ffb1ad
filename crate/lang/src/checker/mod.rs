//! Resolves names and checks types while lowering the tree to a domain.

mod actions;
mod advice;
mod agents;
mod audience;
mod bodies;
mod compounds;
mod declarations;
mod definitions;
mod effects;
mod exprs;
mod forms;
mod learners;
mod legend;
mod level_names;
mod machines;
mod names;
mod nodes;
mod reach;
mod scenario;
mod searches;
mod settings;
mod solution;
mod testing;

use skulk_diagnostic::{Diagnostic, Span};
use skulk_model::{
    Call, CompoundId, Domain, Gather, IS_FULL, Level, MAP, Task, TypeId, Variable, Vocabulary,
};

use crate::parser::{parse_call, parse_file};
use crate::syntax::{Kind, Node, Parts};
use crate::unit::Names;
use crate::{MAX_SOURCE_BYTES, Reference, Unit, lints};

/// More diagnostics than this would not help.
const MAX_DIAGNOSTICS: usize = 100;

/// Checks a source against the world that it names, or else the first of `worlds`.
pub fn compile(source: &str, worlds: &[&'static Vocabulary]) -> Unit {
    check(source, worlds, None)
}

/// Compiles a source that has no errors for another level, whose tiles may make other objects. It
/// leaves out the tests.
pub fn compile_on(source: &str, worlds: &[&'static Vocabulary], level: &Level) -> Unit {
    Unit { level: level.clone(), ..check(source, worlds, Some(level)) }
}

fn check(source: &str, worlds: &[&'static Vocabulary], other_level: Option<&Level>) -> Unit {
    let mut problems = Vec::new();
    if source.len() > MAX_SOURCE_BYTES {
        let message = format!("this source has {} bytes, and the limit is 1 MiB", source.len());
        problems.push(Diagnostic::error(Span::default(), message));
        return Checker::new(source, worlds[0], problems).finish(None);
    }
    let file = parse_file(source, &mut problems);
    let (vocabulary, known) = settings::world(&file, worlds, &mut problems);
    let has_map = vocabulary.roles.is_empty()
        && file.children().any(|it| matches!(it.kind(), Kind::Level | Kind::Legend));
    let mut checker =
        Checker::new(source, if IS_FULL && has_map { &MAP } else { vocabulary }, problems);
    let has_scenario = has_map || file.children().any(|item| scenario::is_of_scenario(&item));
    checker.unit.domain.uses.scenario = has_scenario;
    // The lean engine leaves such a file to the full one.
    if !IS_FULL && has_scenario {
        return checker.finish(Some(file));
    }
    // Without the right world, every one of its names would be reported too.
    if known {
        checker.other_worlds =
            worlds.iter().copied().filter(|w| w.name != vocabulary.name).collect();
        checker.file(&file, other_level);
    } else {
        checker.unit.unknown_world = file.part(Kind::World).and_then(|line| Some(line.name()?.1));
    }
    checker.finish(Some(file))
}

/// Checks one call, such as `travel(shop)`, against a unit. Spans are into `text`. The call may
/// hold texts that are new, so it comes with the domain that has them.
pub fn compile_call(unit: &Unit, text: &str) -> Result<(Domain, Call), Vec<Diagnostic>> {
    let mut problems = Vec::new();
    let tree = parse_call(text, &mut problems);
    let mut checker = Checker::new(text, unit.domain.vocabulary, problems);
    checker.unit.domain = unit.domain.clone();
    checker.unit.names = unit.names.clone();
    checker.measure_definitions();
    checker.agent_types =
        unit.agents.iter().filter_map(|agent| Some(agent.me?.kind)).take(1).collect();
    match tree.part(Kind::Call).and_then(|call| checker.task_call(&call)) {
        Some(call) if !checker.unit.has_errors() => Ok((checker.unit.domain, call)),
        _ => Err(checker.finish(Some(tree)).diagnostics),
    }
}

struct Checker<'a> {
    source: &'a str,
    unit: Unit,
    /// How many the checker itself has reported.
    errors: usize,
    other_worlds: Vec<&'static Vocabulary>,
    /// The variables in scope: a task's, and then those of the quantifiers being checked.
    variables: Vec<Variable>,
    quantified: Vec<Variable>,
    /// The top-level tasks, each with the span of its body.
    bodies: Vec<(Task, Span)>,
    /// What an unknown name may refer to: words that the parser skipped after an error, labels and
    /// states.
    skipped: Vec<String>,
    labels: Vec<String>,
    states: Vec<String>,
    /// The names of the outcomes and metrics, for the same purpose.
    measures: Vec<String>,
    /// The goals and lookaheads that have no `using`.
    unlisted: Vec<CompoundId>,
    /// The names that only an exercise's solution may use.
    hidden: Vec<String>,
    /// How many of the actions, and of the compounds, come before those of the solution.
    shown: (usize, usize),
    /// The names of the `hidden` items that are the solutions to `editable` ones.
    answers: Vec<Span>,
    /// The line of a test that is being checked.
    line: Option<testing::LineScope>,
    /// The bytes of source that the tests' quantifiers have expanded to, with one copy for each
    /// object.
    written_out: usize,
    in_learner: bool,
    in_definition: bool,
    /// The size of each definition's body, once it has been checked.
    extents: Vec<Option<definitions::Extent>>,
    /// How many terms all the calls of definitions have been written out to.
    expanded: usize,
    /// The types that `me` has for some agent.
    agent_types: Vec<TypeId>,
    /// Each `me`, by its place, with the type that it is used as.
    uses_of_me: std::collections::BTreeMap<Span, TypeId>,
    /// The type of the agents on a map that are no declared object.
    plain_agents: Option<TypeId>,
    /// The types whose objects come from the level, by what those are called before their number.
    level_stems: std::collections::BTreeMap<String, TypeId>,
    /// The tiles that the legend has, even if their entries have errors.
    listed_tiles: std::collections::BTreeSet<char>,
    footing: audience::Footing,
    /// That of each definition's body.
    footings: Vec<audience::Footing>,
}

impl<'a> Checker<'a> {
    fn new(source: &'a str, vocabulary: &'static Vocabulary, diagnostics: Vec<Diagnostic>) -> Self {
        let unit = Unit {
            domain: Domain::new(vocabulary),
            level: Level::Generated(settings::defaults(vocabulary.generator)),
            level_offset: 0,
            rules: settings::defaults(vocabulary.rules),
            agents: Vec::new(),
            tests: Vec::new(),
            diagnostics,
            references: Vec::new(),
            unknown_world: None,
            names: Names::default(),
            plain_agents: Vec::new(),
            mistakes: Vec::new(),
            tree: None,
        };
        let mut checker = Self {
            source,
            unit,
            errors: 0,
            other_worlds: Vec::new(),
            variables: Vec::new(),
            quantified: Vec::new(),
            bodies: Vec::new(),
            skipped: Vec::new(),
            labels: Vec::new(),
            states: Vec::new(),
            measures: Vec::new(),
            unlisted: Vec::new(),
            hidden: Vec::new(),
            shown: (0, 0),
            answers: Vec::new(),
            line: None,
            written_out: 0,
            in_learner: false,
            in_definition: false,
            extents: Vec::new(),
            expanded: 0,
            agent_types: Vec::new(),
            uses_of_me: Default::default(),
            plain_agents: None,
            level_stems: Default::default(),
            listed_tiles: Default::default(),
            footing: Default::default(),
            footings: Vec::new(),
        };
        checker.define_given_names();
        checker
    }

    /// Items come in any order, so everything is declared before any body is read.
    fn file(&mut self, file: &Node, other_level: Option<&Level>) {
        self.collect_near_names(file);
        let (hidden, shown): (Vec<_>, Vec<_>) =
            file.children().partition(|node| node.keyword("hidden").is_some());
        self.hidden = hidden.iter().filter_map(|node| Some(node.name()?.0)).collect();
        self.declare_types(&shown);
        let has_scenario = self.unit.domain.uses().scenario;
        if IS_FULL && has_scenario {
            self.place_things(file, other_level);
        }
        self.find_agent_types(file);
        self.items(&shown);
        self.settings(file);
        self.agents(file);
        if IS_FULL && has_scenario {
            self.scenario(file);
        }
        if other_level.is_none() {
            self.tests(file);
        }
        self.shown = (self.unit.domain.actions.len(), self.unit.domain.compounds.len());
        self.solution(&shown, &hidden);
        skulk_model::sort_by_number(&mut self.unit.references, |reference| {
            reference.span.start.into()
        });
        self.check_scores();
        self.check_what_agents_reach();
        self.check_what_learners_sense();
        self.check_planned_nodes();
        self.fill_repertoires();
        compounds::mark_recursion(&mut self.unit.domain);
        if !self.unit.has_errors() {
            let mut warnings =
                lints::find(&self.unit.domain, &self.unit.agents, &mut self.unit.mistakes);
            // An `editable` item is a starting point for a student, and is meant to be empty.
            let starters = shown.iter().filter(|node| node.keyword("editable").is_some());
            let starters: std::collections::BTreeSet<Span> = starters.map(Parts::span).gather();
            warnings.retain(|warning| !starters.contains(&warning.span));
            self.unit.diagnostics.extend(warnings);
        }
    }

    fn declare_types(&mut self, items: &[Node]) {
        let types = items.iter().filter(|node| node.kind() == Kind::TypeDecl);
        types.for_each(|node| self.declare_type(node));
    }

    fn items(&mut self, items: &[Node]) {
        // A fact may start as a constant, and any other definition may read a fact.
        let (constants, others) = self.declare_definitions(items);
        constants.iter().for_each(|(id, node)| self.definition(*id, node));
        let mut tasks = Vec::new();
        let first_operator = self.unit.domain.operators.len();
        for node in items {
            match node.kind() {
                Kind::Fact => self.declare_fact(node),
                Kind::Relation => self.declare_relation(node),
                Kind::Operator => self.declare_operator(node),
                Kind::Action | Kind::Compound => tasks.push((self.declare_task(node), node)),
                _ => {}
            }
        }
        others.iter().for_each(|(id, node)| self.definition(*id, node));
        let operators =
            items.iter().filter(|it| IS_FULL && it.kind() == Kind::Operator && it.name().is_some());
        (first_operator..).zip(operators).for_each(|(index, node)| self.operator_body(index, node));
        for (task, node) in &tasks {
            self.bodies.push((*task, node.span()));
            match *task {
                Task::Action(id) => self.action(id, node),
                Task::Compound(id) => self.top_compound(id, node),
            }
        }
        self.variables.clear();
    }

    fn finish(mut self, tree: Option<Node>) -> Unit {
        let diagnostics = &mut self.unit.diagnostics;
        skulk_model::sort_by_number(diagnostics, |problem| problem.severity as i64);
        diagnostics.truncate(MAX_DIAGNOSTICS);
        skulk_model::sort_by_number(diagnostics, |problem| problem.span.start.into());
        diagnostics.dedup_by(|a, b| a.span == b.span && a.severity == b.severity);
        self.unit.tree = tree;
        self.advise();
        self.unit
    }

    fn report(&mut self, problem: Diagnostic) {
        self.errors += usize::from(problem.is_error());
        self.unit.diagnostics.push(problem);
    }

    /// Whether there are so many errors that writing another helpful message is wasted work.
    fn has_too_many_errors(&self) -> bool {
        self.errors > MAX_DIAGNOSTICS
    }

    fn refer(&mut self, span: Span, symbol: crate::Symbol) {
        self.unit.references.push(Reference { span, symbol });
    }

    /// A span of the source between backticks, or "this" if it cannot be quoted.
    fn quote(&self, span: Span) -> String {
        self.quotable(span).map_or("this".into(), |text| format!("`{text}`"))
    }

    /// The text of a span, if it is short enough to quote and on one line.
    fn quotable(&self, span: Span) -> Option<&str> {
        let text = &self.source[span.range()];
        (text.chars().nth(40).is_none() && !text.contains(skulk_diagnostic::LINE_ENDS))
            .then_some(text)
    }
}
