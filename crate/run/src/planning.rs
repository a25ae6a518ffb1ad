//! One search, outside any run.

use std::sync::Arc;

use skulk_brains::{Plan, Unobserved, Verdict, plan_once};
use skulk_model::{AgentId, BrainKind, Budget, Call, Domain, PlanningBuffers, PlanningState, Slot};

use crate::assignment::Assignment;
use crate::naming::{TOO_LONG_TO_PRINT, printed_steps};
use crate::program::{Mind, read};
use crate::{Program, Run};

/// What to plan. By default: the first agent's root, from its starting state.
#[derive(Clone, Debug)]
pub struct PlanRequest {
    pub agent: Option<String>,
    /// A call to plan instead of the root, such as `travel(shop)`.
    pub task: Option<String>,
    /// Facts and senses to change first, each as `name=value`.
    pub set: Vec<String>,
    /// In search steps.
    pub budget: u64,
    pub seed: u64,
}

impl Default for PlanRequest {
    fn default() -> Self {
        Self { agent: None, task: None, set: Vec::new(), budget: Budget::DEFAULT_STEPS, seed: 1 }
    }
}

crate::data! {
    pub struct PlanReport {
        pub result: PlanResult,
        pub steps: Vec<String>,
        /// The written index of the child taken at each selector, in the order they were entered.
        pub record: Vec<u32>,
        pub paused: bool,
    }

    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum PlanResult {
        Found,
        NoPlan,
        Unfinished,
    }
}

impl From<Verdict> for PlanResult {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Found => Self::Found,
            Verdict::NoPlan => Self::NoPlan,
            Verdict::Unfinished => Self::Unfinished,
        }
    }
}

impl Program {
    /// Plans once, on tick 0. Fails if the request names something that is not there.
    pub fn plan(&self, request: &PlanRequest) -> Result<PlanReport, String> {
        self.plan_with(request, Run::search)
    }

    /// The same, for a caller that makes the search itself in order to watch it.
    pub fn plan_with(
        &self,
        request: &PlanRequest,
        search: impl FnOnce(&Run, AgentId, &mut PlanningState) -> (Verdict, Plan),
    ) -> Result<PlanReport, String> {
        let (run, id) = self.set_up(request)?;
        Self::plan_in(run, id, request, search)
    }

    /// Plans an agent's root in a run that has been set up for it.
    pub fn plan_in(
        mut run: Run,
        id: AgentId,
        request: &PlanRequest,
        search: impl FnOnce(&Run, AgentId, &mut PlanningState) -> (Verdict, Plan),
    ) -> Result<PlanReport, String> {
        if run.is_learner(id) {
            return Err(
                "a learner makes no plan: it chooses one move at a time, so run it instead".into(),
            );
        }
        let (mut givens, has_laws) = (Vec::new(), !run.program.domain.scenario.laws.is_empty());
        for text in &request.set {
            let refused = |why: String| format!("cannot set `{text}`: {why}");
            let set = Assignment::parse(text).map_err(|refusal| refused(refusal.into()))?;
            let puts = match run.resolve(id, &set) {
                Ok((Slot::Sense(sense, _), _)) => Assignment::puts(&run.program.domain, sense),
                _ => false,
            };
            match set.agent.as_ref().map(|name| run.agent_named(name)) {
                // What is set for another agent reaches this one only if it is shared.
                Some(other) if other != Ok(id) => run.set(text).map_err(refused)?,
                // A thing has to be moved, as no planning state holds its place.
                _ if puts => {
                    let own = format!("{}.{}", run.name_of(id), set.without_agent());
                    run.set(&own).map_err(refused)?
                }
                // Laws come after inputs, so they must see it.
                _ if has_laws
                    && run.set(&format!("{}.{}", run.name_of(id), set.without_agent())).is_ok() => {
                }
                _ => givens.push(run.resolve(id, &set).map_err(|it| refused(it.into()))?),
            }
        }

        run.begin_tick();
        let mut buffers = PlanningBuffers::default();
        let mut state =
            PlanningState::new(run.situation(id), &mut buffers, Budget::new(request.budget));
        for (slot, value) in givens {
            state.write(slot.clone(), value);
            state.suppose(slot, value);
        }
        let (verdict, plan) = search(&run, id, &mut state);

        let (naming, plan) = (run.naming(id), Some(&plan).filter(|_| verdict == Verdict::Found));
        let steps = plan.map_or(Some(Vec::new()), |plan| printed_steps(plan, usize::MAX, naming));
        Ok(PlanReport {
            result: verdict.into(),
            steps: steps.ok_or(TOO_LONG_TO_PRINT)?,
            record: plan.map(|plan| plan.record(naming.domain)).unwrap_or_default(),
            paused: plan.is_some_and(|plan| plan.pause.is_some()),
        })
    }

    /// A run at tick 0, and the agent in it whose root is the task to plan.
    fn set_up(&self, request: &PlanRequest) -> Result<(Run, AgentId), String> {
        let run = Run::new(self, request.seed);
        let id = match &request.agent {
            Some(name) => Some(run.agent_named(name)?),
            None => run.first_lead(),
        };
        let Some(task) = &request.task else {
            return Ok((run, id.ok_or("there is no agent: add one, or name a task to plan")?));
        };
        let (domain, root) =
            skulk_lang::compile_call(&read(&self.source), task).map_err(|found| {
                let explain = |problem: &skulk_diagnostic::Diagnostic| match &problem.help {
                    Some(help) => format!("{}: {help}", problem.message),
                    None => problem.message.clone(),
                };
                format!("cannot plan `{task}`: {}", found.first().map(explain).unwrap_or_default())
            })?;
        // An explanation quotes the call, so it needs a place in the source.
        let source: Arc<str> = format!("{}\n{task}", self.source).into();
        let root = Call { span: root.span.shifted(self.source.len() as u32 + 1), ..root };
        Ok(run.with_root(id, domain, root, source))
    }
}

impl Run {
    /// Searches from an agent's root in the given state, as a new brain would.
    pub fn search(&self, id: AgentId, state: &mut PlanningState) -> (Verdict, Plan) {
        let (mind, random) = (self.mind_of(id), self.agent(id).brain.random());
        plan_once(mind.brain_kind, &mind.root, random, state, &mut Unobserved)
    }

    /// The same run from its start, with an agent's role given another task. With no agent, it
    /// gains one.
    pub fn with_root(
        &self,
        id: Option<AgentId>,
        domain: Domain,
        root: Call,
        source: Arc<str>,
    ) -> (Run, AgentId) {
        let mut minds = self.program.minds.to_vec();
        match id
            .map(|id| self.program.place_of_mind(&self.world.bodies()[id.0 as usize]).0 as usize)
        {
            Some(role) => minds[role] = minds[role].with_root(domain, root, source),
            None => minds.push(Mind::new("npc", BrainKind::Htn, domain, root, source)),
        }
        let mut program = self.program.clone();
        program.minds = minds.into();
        (Run::new(&program, self.seed), id.unwrap_or(AgentId(0)))
    }
}
