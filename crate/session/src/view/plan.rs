use skulk_brains::{Frame, FrameId, Plan, PlannedStep, Verdict};
use skulk_diagnostic::Lines;
use skulk_model::{AgentId, Kind, Task};
use skulk_run::{Naming, Run};

/// How many steps of a long plan are listed before the current one, and in all.
const STEPS_BEFORE: usize = 50;
pub(super) const MAX_STEPS: usize = 200;
/// How many of the compounds around a step are looked at for its path.
const MAX_PATH: usize = 12;
/// The same, for lighting it in the network.
const MAX_LIT: usize = 64;
const MAX_SKIPPED_BRANCHES: usize = 3;

skulk_run::data! {
    #[derive(Default)]
    #[serde(rename_all = "camelCase")]
    pub struct PlanView {
        pub status: PlanStatus,
        /// The kind of brain. All the steps of a `tree` or an `fsm` are running.
        pub brain_kind: &'static str,
        /// The states that a machine is in, outermost first.
        pub states: Vec<String>,
        /// The steps, or of a long plan those near the current one.
        pub steps: Vec<StepView>,
        /// How many steps of the whole plan come before the listed ones.
        pub skipped: u32,
        pub total: u32,
        /// An index into `steps`.
        pub current: Option<u32>,
        /// Where the current step and the compounds around it are written, in UTF-16 units, if that
        /// is in the editor's source.
        pub running_at: Vec<u32>,
        pub paused: bool,
        /// For each branch that is skipped because it ran out of search steps: its name, and
        /// advice.
        pub skipped_branches: Vec<String>,
        /// A step that fails again and again, and why.
pub failing: Option<String>,
/// The tick of the search that gave this.
        pub made_at: u32,
    }

    #[derive(Copy, Default)]
    #[serde(rename_all = "snake_case")]
    pub enum PlanStatus {
        Found,
        NoPlan,
        /// It has no plan without the branches that ran out of search steps.
        Unfinished,
        /// A person is playing it.
Played,
/// Its plan is empty, or its brain is not running.
        #[default]
        Idle,
    }

    pub struct StepView {
        pub text: String,
        /// The named compounds around it, outermost first.
        pub path: Vec<String>,
        /// Where it is called, in UTF-16 units, if that is in the editor's source.
        pub from: Option<u32>,
        pub to: Option<u32>,
    }
}

pub(super) fn of(run: &Run, id: AgentId, edited: &str) -> PlanView {
    let (brain, mind) = (&run.agent(id).brain, run.mind_of(id));
    if !run.thinks(id) {
        let is_played = run.world.is_steered(id) && !run.has_ended();
        return PlanView {
            status: if is_played { PlanStatus::Played } else { PlanStatus::Idle },
            ..PlanView::default()
        };
    }
    let status = match brain.verdict() {
        Some(Verdict::Unfinished) => PlanStatus::Unfinished,
        Some(Verdict::NoPlan) => PlanStatus::NoPlan,
        _ if brain.current().is_some() => PlanStatus::Found,
        _ => PlanStatus::Idle,
    };
    let (brain_kind, made_at) = (mind.brain_kind.word(), brain.made_at());
    let skipped_branches =
        brain.skipped().take(MAX_SKIPPED_BRANCHES).map(|task| mind.why_unfinished(task)).collect();
    let view = PlanView {
        status,
        brain_kind,
        made_at,
        skipped_branches,
        failing: run.keeps_failing(id),
        ..PlanView::default()
    };
    let Some((plan, next)) = brain.plan() else { return view };

    let lines = (*mind.source == *edited).then(|| Lines::new(edited));
    let step = |step: &PlannedStep| {
        let span = match (plan.written(step.at, &mind.domain), step.at.frame) {
            (Some(written), _) => mind.domain.span_of(written),
            (None, Some(_)) => mind.domain[step.action].span,
            (None, None) => mind.root.span,
        };
        let utf16 = |byte| lines.as_ref().map(|lines| lines.position(byte).utf16);
        StepView {
            text: run.naming(id).step(step.action, plan.args(step)),
            path: path(plan, step, &mind.domain),
            from: utf16(span.start),
            to: utf16(span.end),
        }
    };
    let around = |step: &PlannedStep| {
        let frames = plan.around(step.at).take(MAX_LIT).map(|frame| plan[frame].at);
        let written = frames.chain([step.at]).filter_map(|at| plan.written(at, &mind.domain));
        let utf16 = |step| Some(lines.as_ref()?.position(mind.domain.span_of(step).start).utf16);
        written.filter_map(utf16).collect()
    };
    let skipped = if plan.steps.len() > MAX_STEPS { next.saturating_sub(STEPS_BEFORE) } else { 0 };
    PlanView {
        steps: plan.steps[skipped..].iter().take(MAX_STEPS).map(step).collect(),
        skipped: skipped as u32,
        total: plan.steps.len() as u32,
        current: (next < plan.steps.len()).then(|| (next - skipped) as u32),
        running_at: plan.steps.get(next).map(around).unwrap_or_default(),
        paused: plan.pause.is_some(),
        states: states(plan, run.naming(id)),
        ..view
    }
}

fn states(plan: &Plan, naming: Naming) -> Vec<String> {
    let state = |(id, frame): (FrameId, &Frame)| {
        let state = Some(&naming.domain[frame.compound]).filter(|it| it.kind == Kind::State)?;
        let (env, own) = (plan.variables(id), naming.domain.params(Task::Compound(frame.compound)));
        Some(naming.call(state.name.as_deref()?, &env[env.len() - own.len()..]))
    };
    (0..).map(FrameId).zip(plan.frames()).take(MAX_PATH).filter_map(state).collect()
}

/// Each name appears once, so recursion does not lengthen it.
fn path(plan: &Plan, step: &PlannedStep, domain: &skulk_model::Domain) -> Vec<String> {
    let mut path: Vec<String> = Vec::new();
    for frame in plan.around(step.at).take(MAX_PATH) {
        path.extend(domain[plan[frame].compound].name.clone().filter(|name| !path.contains(name)));
    }
    path.reverse();
    path
}

pub(super) fn running_step(run: &Run, id: AgentId) -> Option<String> {
    let (plan, step) = run.agent(id).brain.current().filter(|_| run.thinks(id))?;
    Some(run.naming(id).step(step.action, plan.args(step)))
}
