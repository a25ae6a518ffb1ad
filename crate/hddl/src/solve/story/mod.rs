//! A search as a tree of what was tried, for people to read.
//!
//! If the plain search settled the problem, or there is no plan, this is that search's own record.
//! Otherwise it is the plan's decomposition, with each unused method checked in the state where it
//! could have been used.

mod causes;
mod decomposition;
mod findings;
mod objections;
mod ordering;
mod record;

use std::cmp::Reverse;
use std::sync::Arc;

use skulk_diagnostic::Span;

use self::findings::Source;
use super::replay::Replay;
use super::rules::{Known, Rules};
use super::search::Search;
use super::{Ending, NONE, Shared, Solver};
use crate::model::Schema;
use crate::wording::Wording;
use crate::{Cost, Map};

const MOST_BEATS: usize = 1_200;
const MOST_DEPTH: usize = 64;
const MOST_MOVES: usize = 3_000;

/// In all its texts, what stands between backticks is code.
pub struct Story {
    pub summary: Vec<String>,
    /// Each with the beat that it is about, the likeliest first.
    pub findings: Vec<(String, u32)>,
    /// Each is followed by all that is inside it.
    pub beats: Vec<Beat>,
    pub moves: Vec<Move>,
}

/// One node of the tree: a task, a method or an action, at one place in the search.
#[derive(Clone, Default)]
pub struct Beat {
    pub parent: Option<u32>,
    pub label: String,
    /// `network`, `task`, `method`, `action` or `goal`.
    pub role: &'static str,
    pub fate: Fate,
    /// Its place in the plan, from 1.
    pub step: Option<u32>,
    /// Where it is written and where its task is defined, if that is in the domain.
    pub span: Option<Span>,
    pub definition: Option<Span>,
    /// A method's own choice of objects.
    pub bindings: Option<String>,
    /// Under a partial order: how a method's subtasks are ordered, or what a subtask comes after.
    pub order: Option<String>,
    /// Of an action or a task in the plan, if the domain has costs.
    pub cost: Option<Cost>,
    /// Which subtask it is.
    position: u32,
    pub why: Vec<String>,
    /// What was false.
    pub objection: Option<String>,
    /// The beat of the dead end that made this one fail.
    pub cause: Option<u32>,
    /// After a step: each fact that differs from the start, its truth, and whether this step
    /// changed it.
    pub state: Vec<(String, bool, bool)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Fate {
    Chosen,
    Rejected,
    Abandoned,
    #[default]
    Untried,
}

pub struct Move {
    pub kind: MoveKind,
    pub beat: Option<u32>,
    pub text: String,
    /// How many of the `Enter` and `Add` moves so far have not been undone.
    pub standing: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MoveKind {
    Enter,
    Add,
    Reject,
    Backtrack,
}

struct StoryBuilder<'a> {
    rules: &'a Rules,
    known: &'a mut Known,
    search: &'a Search,
    beats: Vec<Beat>,
    depths: Vec<usize>,
    moves: Vec<Move>,
    /// The beat of the subtask that an item had come to. That of the action which led to an item is
    /// under the complement of the item's id.
    calls: Map<u32, u32>,
    /// The beat of the method that an item is in.
    methods: Map<u32, u32>,
    /// The methods that have a beat, by their task's beat.
    shown: crate::Set<(u32, u32)>,
    /// Why a beat is not in the plan, as the rest of a sentence that begins with its name.
    failures: Map<u32, String>,
    /// The most work that the search's meter may show before no more is looked up.
    allowance: u64,
    is_cut: bool,
}

impl Solver {
    /// The story of the search. If it has not ended, this shows how it began.
    pub fn story(&mut self) -> Story {
        let (plan, is_best) = (self.plan().cloned(), self.is_best());
        let has_none = matches!(self.ending, Some(Ending::NoPlan));
        let cause = (has_none && self.shared.rules.is_partial)
            .then(|| causes::in_every_order(&self.shared));
        let (Shared { rules, known, .. }, search) = (&mut self.shared, &mut self.plain);
        let mut replay = Replay { rules, known, states: &mut search.states, meter: &search.meter };
        let passages = plan.as_ref().map(|plan| replay.all(&plan.events)).unwrap_or_default();
        let mut builder = StoryBuilder::new(rules, known, search);
        let is_recorded = plan.as_ref().map(Arc::as_ptr) == self.recorded.as_ref().map(Arc::as_ptr);
        let mut dead_ends =
            if is_recorded { builder.record(plan.is_some(), has_none) } else { Vec::new() };
        if plan.is_some() && builder.is_cut {
            (builder, dead_ends) = (StoryBuilder::new(rules, known, search), Vec::new());
        }
        let source = match &self.recorded {
            _ if !builder.moves.is_empty() => Source::Record,
            Some(first) if !is_recorded => Source::Shortened(first),
            _ if self.must_reorder => Source::Reordered,
            _ => Source::Other,
        };
        match &plan {
            Some(plan) => builder.decomposition(plan, &passages, is_best),
            None => builder.add_untried_tasks(),
        }
        let ending = plan.map(Ending::Found);
        let ending = ending.as_ref().or(self.ending.as_ref());
        let findings = builder.findings(ending, cause.flatten(), &dead_ends, self.furthest);
        let summary = builder.summary(ending, source, is_best);
        builder.finish(summary, findings)
    }
}

impl<'a> StoryBuilder<'a> {
    fn new(rules: &'a Rules, known: &'a mut Known, search: &'a Search) -> Self {
        let label = "initial tasks".into();
        let order = ordering::of_network(&rules.problem.root);
        let root = Beat { label, order, role: "network", fate: Fate::Abandoned, ..Beat::default() };
        let (moves, calls, methods, shown, failures) = Default::default();
        let (beats, depths, allowance) = (vec![root], vec![0], search.meter.spent() + 5_000_000);
        Self {
            rules,
            known,
            search,
            beats,
            depths,
            moves,
            calls,
            methods,
            shown,
            failures,
            allowance,
            is_cut: false,
        }
    }

    fn schema(&self, rule: u32) -> &'a Schema {
        self.rules.schema(rule)
    }

    fn wording<'v>(&self, rule: u32, values: &'v [u32]) -> Wording<'v>
    where
        'a: 'v,
    {
        Wording { problem: &self.rules.problem, schema: self.schema(rule), values }
    }

    fn add(&mut self, parent: u32, beat: Beat) -> Option<u32> {
        let depth = self.depths[parent as usize] + 1;
        if depth > MOST_DEPTH || self.beats.len() >= MOST_BEATS {
            self.is_cut = true;
            return None;
        }
        self.depths.push(depth);
        self.beats.push(Beat { parent: Some(parent), ..beat });
        Some(self.beats.len() as u32 - 1)
    }

    fn has_room(&mut self) -> bool {
        self.is_cut |= self.beats.len() >= MOST_BEATS;
        self.beats.len() < MOST_BEATS
    }

    fn beat(&mut self, id: u32) -> &mut Beat {
        &mut self.beats[id as usize]
    }

    /// A rule's subtask, as `name(a, b)`.
    fn call_beat(&self, rule: u32, position: u32, values: &[u32]) -> Beat {
        let (call, wording) =
            (&self.schema(rule).subtasks[position as usize], self.wording(rule, values));
        let tasks = &self.rules.problem.domain.tasks;
        let args = Vec::from_iter(call.args.iter().map(|arg| wording.term(*arg)));
        let args = if args.is_empty() { String::new() } else { format!("({})", args.join(", ")) };
        let definition = tasks[call.task].schema.span;
        Beat {
            label: format!("{}{args}", tasks.name(call.task)),
            role: if tasks[call.task].is_action { "action" } else { "task" },
            span: Some(if rule == self.rules.root { definition } else { call.span }),
            definition: Some(definition),
            order: ordering::of_subtask(self.schema(rule), position as usize),
            position,
            ..Beat::default()
        }
    }

    fn method_beat(&self, rule: u32, values: &[u32]) -> Beat {
        let (method, wording) =
            (&self.rules.problem.domain.methods[rule as usize], self.wording(rule, values));
        let own = (0..values.len()).filter(|at| self.rules.rule(rule).lifetime[*at] != NONE);
        let pairs = own.map(|at| {
            (
                &method.schema.variables[at].name,
                wording.term(crate::model::Term::Variable(at as u32)),
            )
        });
        let pairs = Vec::from_iter(
            pairs.filter(|it| it.0 != it.1).map(|it| format!("{} = {}", it.0, it.1)),
        );
        let bindings = Some(pairs.join(", ")).filter(|text| !text.is_empty());
        Beat {
            label: method.name.clone(),
            role: "method",
            span: Some(method.schema.span),
            bindings,
            order: ordering::of_network(&method.schema),
            ..Beat::default()
        }
    }

    /// A method with what it chose, or else its plain label, as code.
    fn named(&self, id: u32) -> String {
        let beat = &self.beats[id as usize];
        let with = beat.bindings.as_ref().map(|it| format!(" with `{it}`")).unwrap_or_default();
        format!("`{}`{with}", beat.label)
    }

    fn say(&mut self, kind: MoveKind, beat: Option<u32>, text: String, standing: usize) {
        if self.moves.len() < MOST_MOVES {
            self.moves.push(Move { kind, beat, text, standing: standing as u32 });
        }
    }

    /// The move that enters a task or a method, or adds an action.
    fn say_entered(&mut self, id: u32, standing: usize) {
        let (kind, text) = match self.beats[id as usize].role {
            "action" => (MoveKind::Add, format!("Add {} to the plan.", self.named(id))),
            "method" => (MoveKind::Enter, format!("Try the method {}.", self.named(id))),
            "task" => (MoveKind::Enter, format!("Take up the task {}.", self.named(id))),
            _ => (MoveKind::Enter, "Begin with the initial tasks.".into()),
        };
        self.say(kind, Some(id), text, standing);
    }

    fn reject(&mut self, id: u32, objection: String, standing: usize) {
        self.say(
            MoveKind::Reject,
            Some(id),
            format!("Reject {}: {objection}.", self.named(id)),
            standing,
        );
        // In another order, it might do.
        let when = if self.rules.is_partial { " at this point" } else { "" };
        self.explain_failure(id, format!("was rejected{when}, as {objection}."));
        let beat = self.beat(id);
        (beat.fate, beat.objection) = (Fate::Rejected, Some(objection));
    }

    fn explain_failure(&mut self, id: u32, failure: String) {
        self.beat(id).why = vec![format!("It {failure}")];
        self.failures.insert(id, failure);
    }

    /// Puts the beats in the order of the tree.
    fn finish(mut self, summary: Vec<String>, mut findings: Vec<(String, u32)>) -> Story {
        let mut children = vec![Vec::new(); self.beats.len()];
        for (id, beat) in self.beats.iter().enumerate().skip(1).rev() {
            children[beat.parent.unwrap_or_default() as usize].push(id);
        }
        // Subtasks that were interleaved are shown in their written order.
        children.iter_mut().for_each(|it| it.sort_by_key(|id| Reverse(self.beats[*id].position)));
        let (mut places, mut beats, mut pending) = (vec![0; children.len()], Vec::new(), vec![0]);
        while let Some(id) = pending.pop() {
            places[id] = beats.len() as u32;
            beats.push(std::mem::take(&mut self.beats[id]));
            pending.extend(&children[id]);
        }
        let in_beats =
            beats.iter_mut().flat_map(|beat| beat.parent.iter_mut().chain(&mut beat.cause));
        let in_moves = self.moves.iter_mut().flat_map(|it| &mut it.beat);
        for id in in_beats.chain(in_moves).chain(findings.iter_mut().map(|it| &mut it.1)) {
            *id = places[*id as usize];
        }
        Story { summary, findings, beats, moves: self.moves }
    }
}
