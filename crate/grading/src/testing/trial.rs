//! One test as it runs: its program, its budget, and how its expressions are read.

use std::collections::BTreeMap;

use skulk_diagnostic::Span;
use skulk_lang::testing::{Line, Test};
use skulk_model::{
    AgentId, Budget, Expr, Memory, PlanningBuffers, PlanningState, Situation, Value,
};
use skulk_run::{Input, Naming, Program, Run};
use web_time::Instant;

use super::Suite;

/// Search steps for one test.
const MAX_STEPS: u64 = 100_000_000;

pub(super) struct Trial<'a> {
    pub suite: &'a Suite,
    pub test: &'a Test,
    /// With the test's level and rules.
    pub program: Program,
    /// Stands in for the memory of an agent with a stock brain, which has other facts.
    blank: Memory,
    buffers: PlanningBuffers,
    spent: u64,
    pub warning: Option<String>,
    /// Whether a run has passed its limit on memory.
    pub has_overflowed: bool,
    deadline: Option<Instant>,
    pub is_timed_out: bool,
    /// For each `credit` line, the sum of its shares and how many they are.
    pub shares: BTreeMap<Span, (f64, u32)>,
    /// The first of the lowest shares, if that is below 1.
    pub least_share: Option<(f64, Fault)>,
}

/// A moment of one of a test's runs.
pub(super) struct ReplayPoint {
    pub seed: u32,
    pub tick: u32,
    pub agent: String,
    pub inputs: Vec<Input>,
    /// A role, and the `agent` line that gives it the task to plan.
    pub task: Option<(String, String)>,
}

impl ReplayPoint {
    pub fn of(run: &Run, agent: AgentId, inputs: &[Input]) -> Self {
        let (seed, agent) = (run.seed as u32, run.name_of(agent).into());
        Self { seed, tick: run.tick(), agent, inputs: inputs.to_vec(), task: None }
    }
}

/// Why a test failed.
pub(super) struct Fault {
    pub span: Span,
    pub message: String,
    pub replay_point: Option<Box<ReplayPoint>>,
}

impl Fault {
    pub fn new(span: Span, message: String) -> Self {
        Self { span, message, replay_point: None }
    }

    pub fn replayed_at(self, replay_point: ReplayPoint) -> Self {
        Self { replay_point: Some(replay_point.into()), ..self }
    }
}

impl<'a> Trial<'a> {
    pub fn new(suite: &'a Suite, test: &'a Test) -> Self {
        let mut program = suite.program.clone();
        program.rules = test.rules.as_slice().into();

        let blank = Memory::new(&program.domain);
        let deadline = suite.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        Self {
            suite,
            test,
            program,
            blank,
            buffers: PlanningBuffers::default(),
            spent: 0,
            warning: None,
            has_overflowed: false,
            deadline,
            is_timed_out: false,
            shares: BTreeMap::new(),
            least_share: None,
        }
    }

    pub fn run(&mut self) -> Result<(), Fault> {
        let test = self.test;
        if let Some((level, _)) = &test.level {
            self.program =
                self.program.on(level.clone()).map_err(|why| Fault::new(test.heading, why))?;
        }
        test.plans.iter().try_for_each(|line| self.check_plan(line))?;
        test.runs.iter().try_for_each(|runs| self.check_runs(runs))
    }

    pub fn steps_left(&self) -> u64 {
        MAX_STEPS.saturating_sub(self.spent)
    }

    /// Whether it is out of steps, or of time.
    pub fn is_spent(&self) -> bool {
        self.spent > MAX_STEPS || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Counts the work done for a line, and fails once the test's budget is used up.
    pub fn spend(&mut self, steps: u64, line: Span) -> Result<(), Fault> {
        self.spent += steps;
        let problem = match self.is_spent() {
            false => return Ok(()),
            true if self.spent > MAX_STEPS => "the test used up its 100,000,000 search steps",
            true => {
                self.is_timed_out = true;
                "the test was stopped at the grader's time limit"
            }
        };
        Err(Fault::new(
            line,
            format!("{problem}: look for a search that is huge, or is made on every tick"),
        ))
    }

    /// Does some work on an agent's present state, and counts it against the budget.
    pub fn with_state<T>(
        &mut self,
        run: &Run,
        id: AgentId,
        span: Span,
        work: impl FnOnce(&mut PlanningState) -> T,
    ) -> Result<T, Fault> {
        let mut now = run.situation(id);
        if run.mind_of(id).stock.is_some() {
            now = Situation { domain: &self.program.domain, memory: &self.blank, ..now };
        }
        let budget = Budget::new(self.steps_left());
        let mut state = PlanningState::new(now, &mut self.buffers, budget);
        let result = work(&mut state);
        let steps = state.budget.spent_since(&budget) + u64::from(state.budget.is_spent());
        self.spend(steps, span).map(|()| result)
    }

    pub fn eval(
        &mut self,
        run: &Run,
        id: AgentId,
        expr: &Expr,
        env: &[Value],
    ) -> Result<Value, Fault> {
        self.with_state(run, id, expr.span, |state| state.eval(expr, env))
    }

    pub fn naming<'b>(&'b self, run: &'b Run) -> Naming<'b> {
        Naming { domain: &self.program.domain, world: &*run.world, texts: &run.texts }
    }

    pub fn quote(&self, span: Span) -> String {
        skulk_run::words::quote(&self.program.source, span)
    }
}

/// The agent that a line is `for`, or else the first lead. Only a sandbox can have none.
pub(super) fn subject<T>(run: &Run, line: &Line<T>) -> Result<Option<AgentId>, Fault> {
    match &line.agent {
        Some(name) => run.agent_named(name).map(Some).map_err(|why| Fault::new(line.span, why)),
        None => Ok(run.first_lead()),
    }
}
