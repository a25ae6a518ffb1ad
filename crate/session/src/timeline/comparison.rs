//! What an edit changed: the run replayed from tick 0 under the old source and under the new.

use skulk_model::{AgentId, Point, TICKS_PER_SECOND};
use skulk_run::history::{History, LAST_TICK, arrive};
use skulk_run::{Input, InputKind, Program, Run};
use skulk_scene::Scene;

use super::routes::{self, Routes};
use crate::live::Live;
use crate::{PlanView, view};

/// The two runs are followed for this long, or as far as the live one has got if that is further.
const HORIZON: u32 = 300 * TICKS_PER_SECOND;
/// The most that following them may cost: a search step counts one, and an agent's tick ten.
const MAX_WORK: u64 = 20_000_000;
/// How many steps ahead two plans are compared.
const MAX_STEPS: usize = 200;

skulk_run::data! {
    pub struct Parting {
        /// Whether the runs differ at all.
        pub parts: bool,
        /// The tick on which they first differ, or else how far they were compared.
        pub tick: u32,
        /// A sentence, with code in backticks.
        pub summary: String,
    }

    /// The selected agent in both runs, on the present tick.
    #[serde(rename_all = "camelCase")]
    pub struct Comparison {
        pub agent: String,
        pub old: Side,
        pub new: Side,
        /// Whether the scene shows the two routes.
        pub has_routes: bool,
    }

    pub struct Side {
        pub plan: PlanView,
        /// How the run has ended, if it has by now.
        pub outcome: Option<String>,
    }
}

pub(crate) struct Comparing {
    /// The live run and its selected agent, to be given back untouched.
    pub set_aside: History,
    pub selected: Option<String>,
    pub old: History,
    /// Nothing, if the two maps differ.
    routes: Option<Routes>,
}

impl Comparing {
    /// Finds where a replay under `old` first differs from one under the live source. If it does,
    /// `live` is given the new replay, and this also names the agent that differs.
    pub fn begin(
        live: &mut Live,
        old: &Program,
        selected: Option<&str>,
    ) -> (Parting, Option<(Self, Option<String>)>) {
        let (seed, inputs) = (live.history.journal.seed, live.history.journal.inputs.iter());
        let inputs: Vec<Input> =
            inputs.filter(|input| !matches!(input.kind, InputKind::Edit(_))).cloned().collect();
        let mut runs = [old, &live.program].map(|program| Run::new(program, seed.into()));
        let same_map = live.program.can_take_over(old);
        let horizon = live.history.last_tick.clamp(HORIZON, LAST_TICK);
        let (parting, agent) = match same_map {
            true => follow(&mut runs, &inputs, horizon),
            false => (parted(0, "The map itself is different.".into()), None),
        };
        let replay = |program| History::replaying(program, seed, inputs.clone());
        let comparing = parting.parts.then(|| Self {
            old: replay(old),
            set_aside: std::mem::replace(&mut live.history, replay(&live.program)),
            selected: selected.map(String::from),
            routes: same_map.then(|| Routes::from(runs, &inputs)),
        });
        (parting, comparing.map(|comparing| (comparing, agent)))
    }

    /// An agent's old route and its new.
    pub fn routes_of(&self, agent: Option<AgentId>) -> Option<&[Vec<Point>; 2]> {
        self.routes.as_ref()?.of(agent)
    }

    /// The new run's world, with both routes in place of the plan.
    pub fn draw(&self, run: &Run, agent: Option<AgentId>, known: Option<u32>) -> Scene {
        match self.routes_of(agent) {
            Some(both) => routes::draw(both, [self.old.present(), run], agent, known),
            None => run.world.presentation().draw(&view::focus(run, agent), known),
        }
    }
}

fn parted(tick: u32, summary: String) -> Parting {
    Parting { parts: true, tick, summary }
}

/// Runs both until they differ, and returns the agent that differs. Both stop after deciding.
fn follow(runs: &mut [Run; 2], inputs: &[Input], horizon: u32) -> (Parting, Option<String>) {
    let mut cursors = [Vec::new(), Vec::new()];
    loop {
        for run in runs.iter_mut() {
            arrive(run, inputs);
            run.decide();
        }
        let ([old, new], tick) = (&*runs, runs[0].tick);
        if let Some((summary, agent)) = difference(old, new, &mut cursors) {
            return (parted(tick, summary), agent);
        }
        let work = old.steps_spent() + new.steps_spent();
        let work = work + 20 * u64::from(tick) * new.agents.len() as u64;
        if new.has_ended() || tick >= horizon || work > MAX_WORK {
            let until = match new.outcome() {
                Some(outcome) => format!("to the end (`{outcome}`, on tick {tick})"),
                None => format!("for the {} seconds that were compared", tick / TICKS_PER_SECOND),
            };
            let summary = format!("Every agent plans and moves the same {until}.");
            return (Parting { parts: false, tick, summary }, None);
        }
        runs.iter_mut().for_each(Run::act);
    }
}

/// The tick of an agent's plan, and the index of its step.
type Cursor = Option<(u32, usize)>;

/// `cursors` hold those of the last tick: plans are compared only when one has moved.
fn difference(
    old: &Run,
    new: &Run,
    cursors: &mut [Vec<Cursor>; 2],
) -> Option<(String, Option<String>)> {
    let mut moved = [Vec::new(), Vec::new()];
    for (side, run) in [old, new].into_iter().enumerate() {
        let brains = run.agents.iter().map(|agent| &agent.brain);
        let now: Vec<Cursor> = brains.map(|b| Some((b.made_at(), b.plan()?.1))).collect();
        moved[side] = (0..now.len()).map(|i| cursors[side].get(i) != Some(&now[i])).collect();
        cursors[side] = now;
    }
    if new.agents.len() < old.agents.len() {
        let moved_up = |id: &AgentId| {
            id.0 as usize >= new.agents.len() || new.name_of(*id) != old.name_of(*id)
        };
        let name = old
            .agent_ids()
            .filter(moved_up)
            .map(|id| old.name_of(id))
            .find(|n| new.find_agent(n).is_none());
        return name.map(|name| (format!("{name} is only in the old run."), Some(name.into())));
    }
    for id in new.agent_ids() {
        let name = new.name_of(id);
        let found = |what: String| Some((format!("{name} {what}."), Some(name.into())));
        let in_place = (id.0 as usize) < old.agents.len() && old.name_of(id) == name;
        let Some(twin) = in_place.then_some(id).or_else(|| old.find_agent(name)) else {
            return found("is only in the new run".into());
        };
        let (old_moved, new_moved) = (moved[0][twin.0 as usize], moved[1][id.0 as usize]);
        if old_moved || new_moved {
            let (was, is) = (steps_left(old, twin), steps_left(new, id));
            let same = was.iter().zip(&is).take_while(|(a, b)| a == b).count();
            match (was.get(same), is.get(same)) {
                _ if old_moved != new_moved && was == is => {
                    let when = if new_moved { "sooner" } else { "later" };
                    return found(format!("has the same steps, but does them {when}"));
                }
                (Some(was), Some(is)) => return found(format!("now plans `{is}`, not `{was}`")),
                (Some(was), None) => return found(format!("no longer plans `{was}`")),
                (None, Some(is)) => return found(format!("now plans `{is}` too")),
                (None, None) => {}
            }
        }
        if old.position(twin) != new.position(id) {
            return found("has the same plan, but moves differently".into());
        }
    }
    let (specs, [was, is]) =
        (new.program.world.vocabulary.metrics, [old, new].map(|r| r.world.metrics()));
    if let Some(((spec, was), is)) = specs.iter().zip(was).zip(is).find(|((_, a), b)| a != b) {
        return Some((format!("`{}` is now {is}, not {was}.", spec.name), None));
    }
    (old.outcome() != new.outcome()).then(|| ("Only one run ends here.".into(), None))
}

fn steps_left(run: &Run, id: AgentId) -> Vec<String> {
    let Some((plan, next)) = run.agent(id).brain.plan() else { return Vec::new() };
    let steps = plan.steps[next..].iter().take(MAX_STEPS);
    steps.map(|step| run.naming(id).step(step.action, plan.args(step))).collect()
}
