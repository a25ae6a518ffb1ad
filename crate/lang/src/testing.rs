//! A checked `test`, as plain data for a runner.

use std::ops::RangeInclusive;

use skulk_diagnostic::Span;
use skulk_model::{
    ActionId, Call, Domain, Effect, Expr, ExprKind, Level, TICKS_PER_SECOND, Value, Vocabulary,
};

/// How long a run lasts unless it says otherwise.
pub const DEFAULT_TICKS: u32 = 300 * TICKS_PER_SECOND;

#[derive(Clone, Debug)]
pub struct Test {
    pub heading: Span,
    pub hint: Option<String>,
    /// Its own level, and where the text of a drawn one starts in the source.
    pub level: Option<(Level, u32)>,
    /// One for each of the world's rules.
    pub rules: Vec<Value>,
    pub givens: Vec<Line<Given>>,
    pub plans: Vec<Line<Plan>>,
    pub runs: Vec<Runs>,
}

#[derive(Clone, Debug)]
pub struct Line<T> {
    pub says: T,
    pub span: Span,
    /// The agent that it is `for`.
    pub agent: Option<String>,
    /// What its expressions read as `Local(0)`, `Local(1)`, …. Each reads only those before it.
    pub probes: Vec<Probe>,
}

#[derive(Clone, Debug)]
pub struct Given {
    pub effects: Vec<Effect>,
    /// `None` for the starting state.
    pub after: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Plan {
    /// With none, the agent's own brain plans.
    pub task: Option<Call>,
    /// `==`, and not `!=`.
    pub equal: bool,
    /// `None` for `none`.
    pub patterns: Option<Vec<Pattern>>,
    /// Where the patterns, or `none`, are written.
    pub wanted: Span,
}

#[derive(Clone, Debug)]
pub enum Pattern {
    Step(StepPattern),
    AnySteps,
    Pause,
}

#[derive(Clone, Debug)]
pub struct StepPattern {
    pub action: ActionId,
    /// `None` is `_`. A bare name has none at all.
    pub args: Vec<Option<Expr>>,
}

/// A `run` line, written or not, and what is expected of it.
#[derive(Clone, Debug)]
pub struct Runs {
    pub span: Span,
    pub seeds: Vec<RangeInclusive<u32>>,
    pub ticks: u32,
    pub expects: Vec<Line<Expect>>,
}

#[derive(Clone, Debug)]
pub struct Expect {
    /// For a `credit`, the number.
    pub condition: Expr,
    pub is_credit: bool,
    pub after: Option<u32>,
}

/// A value that the runner works out for an expression.
#[derive(Clone, Debug)]
pub enum Probe {
    /// 1 if the run has this outcome, else 0.
    Outcome(String),
    Metric(String),
    /// How often a step has had this event.
    Count(&'static str, StepPattern),
    Always(Expr),
    Ever(Expr),
    Summary(Summary, Expr),
    /// Of the agent's brain.
    Nodes,
    Depth,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Summary {
    Rate,
    Mean,
    Min,
    Max,
}

impl<T> Line<T> {
    /// Whether it judges the runs together, and not each one.
    pub fn sums_up(&self) -> bool {
        self.probes.iter().any(|probe| matches!(probe, Probe::Summary(..)))
    }
}

impl Line<Expect> {
    /// Whether it asks only about the size of a brain, so that no run bears on it.
    pub fn is_of_size(&self) -> bool {
        let reads_state = |kind: &ExprKind| {
            use ExprKind::*;
            matches!(
                kind,
                Fact(_) | Entry(..) | Related(..) | Sense(..) | Ask(..) | Claimed(_) | Now
            ) || matches!(kind, Exists(..) | Forall(..) | Count(..) | Sum(..))
        };
        !self.probes.is_empty()
            && self.probes.iter().all(|probe| matches!(probe, Probe::Nodes | Probe::Depth))
            && !self.says.condition.has(reads_state)
    }
}

/// What one of the names of an `expect` stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Observation {
    Outcome,
    Metric,
    /// With the event that it counts.
    Count(&'static str),
    Always,
    Ever,
    Summary(Summary),
    Nodes,
    Depth,
}

/// A name, what it tells, and what it stands for.
pub(crate) type Known<'a> = (&'a str, &'static str, Observation);

const OF_EVERY_RUN: &[Known] = &[
    ("timeout", "The time ran out with no outcome.", Observation::Outcome),
    ("seconds", "How long the run has lasted.", Observation::Metric),
    ("ticks", "How many ticks have run, at 30 a second.", Observation::Metric),
    ("plans", "How many plans were made.", Observation::Metric),
    ("failed_actions", "How many actions failed.", Observation::Metric),
    ("wasted_seconds", "The time spent on actions that failed.", Observation::Metric),
    (
        "nodes",
        "The size of the agent's brain: its tasks, and the calls in them.",
        Observation::Nodes,
    ),
    ("depth", "How many levels the agent's network has, with the root as one.", Observation::Depth),
    ("done", "How often the action has succeeded.", Observation::Count("success")),
    ("started", "How often the action has started.", Observation::Count("start")),
    ("aborted", "How often the action was interrupted.", Observation::Count("abort")),
    ("failed", "How often the action has failed.", Observation::Count("failure")),
    ("always", "Whether it has held on every tick so far.", Observation::Always),
    ("ever", "Whether it has held on some tick.", Observation::Ever),
    (
        "rate",
        "The share of the runs in which it holds, from 0 to 1.",
        Observation::Summary(Summary::Rate),
    ),
    ("mean", "The average over the runs.", Observation::Summary(Summary::Mean)),
    ("min", "The least over the runs.", Observation::Summary(Summary::Min)),
    ("max", "The greatest over the runs.", Observation::Summary(Summary::Max)),
];

/// Of two with one name, the first counts.
pub(crate) fn observations(domain: &Domain) -> impl Iterator<Item = Known<'_>> {
    let outcomes = domain
        .scenario
        .outcomes
        .iter()
        .map(|it| (&*it.name, "The run has ended with this `outcome`.", Observation::Outcome));
    let metrics = domain
        .scenario
        .metrics
        .iter()
        .map(|it| (&*it.name, "One of the file's `metric`s.", Observation::Metric));
    outcomes.chain(metrics).chain(observations_of_world(domain.vocabulary))
}

pub(crate) fn observations_of_world<'a>(
    world: &'static Vocabulary,
) -> impl Iterator<Item = Known<'a>> {
    let outcomes = world.outcomes.iter().map(|it| (it.name, it.doc, Observation::Outcome));
    let metrics = world.metrics.iter().map(|it| (it.name, it.doc, Observation::Metric));
    outcomes.chain(metrics).chain(OF_EVERY_RUN.iter().copied())
}
