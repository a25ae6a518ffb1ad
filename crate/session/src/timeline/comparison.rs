//! What an edit changed: the run replayed from tick 0 under the old source and under the new.

use skulk_model::{AgentId, TICKS_PER_SECOND};
use skulk_run::history::{History, LAST_TICK, arrive};
use skulk_run::{Input, InputKind, Program, Run};
use skulk_scene::Scene;

use super::difference::{Differences, Reading, changed_metrics};
use super::routes::Routes;
use crate::live::Live;
use crate::{PlanView, view};

/// The two runs are followed for this long, or as far as the live one has got if that is further.
const HORIZON: u32 = 300 * TICKS_PER_SECOND;
/// The most that following them may cost: a search step counts one, and an agent's tick ten.
const MAX_WORK: u64 = 20_000_000;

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
        /// Those of the file's own that differ.
        pub metrics: Vec<Reading>,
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
    /// Nothing, if the edit would start the run again.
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
        let mut differences = Differences::new(old, &live.program);
        let shift = differences.shift();
        let (parting, agent) = match same_map {
            true => follow(&mut runs, &mut differences, &inputs, horizon),
            false => (parted(0, "The map itself is different.".into()), None),
        };
        let replay = |program| History::replaying(program, seed, inputs.clone());
        let comparing = parting.parts.then(|| Self {
            old: replay(old),
            set_aside: std::mem::replace(&mut live.history, replay(&live.program)),
            selected: selected.map(String::from),
            routes: same_map.then(|| Routes::from(runs, &inputs, shift)),
        });
        (parting, comparing.map(|comparing| (comparing, agent)))
    }

    /// Whether there is an old route or a new one to show for an agent.
    pub fn has_routes(&self, agent: Option<AgentId>) -> bool {
        self.routes.as_ref().is_some_and(|routes| routes.of(agent).is_some())
    }

    /// The file's own metrics that differ on the present tick.
    pub fn own_metrics(&self, new: &Run) -> Vec<Reading> {
        let own = &new.program.domain.scenario.metrics;
        let changed = changed_metrics(self.old.present(), new).into_iter();
        changed.filter(|reading| own.iter().any(|metric| metric.name == reading.name)).collect()
    }

    /// The new run's world, with both routes in place of the plan.
    pub fn draw(&self, run: &Run, agent: Option<AgentId>, known: Option<u32>) -> Scene {
        let runs = [self.old.present(), run];
        (self.routes.as_ref().and_then(|routes| routes.draw(runs, agent, known)))
            .unwrap_or_else(|| run.world.presentation().draw(&view::focus(run, agent), known))
    }
}

fn parted(tick: u32, summary: String) -> Parting {
    Parting { parts: true, tick, summary }
}

/// Runs both until they differ, and returns the agent that differs. Both stop after deciding.
fn follow(
    runs: &mut [Run; 2],
    differences: &mut Differences,
    inputs: &[Input],
    horizon: u32,
) -> (Parting, Option<String>) {
    loop {
        for run in runs.iter_mut() {
            arrive(run, inputs);
            run.decide();
        }
        let ([old, new], tick) = (&*runs, runs[0].tick);
        if let Some((summary, agent)) = differences.next(old, new) {
            return (parted(tick, summary), agent);
        }
        let work = old.steps_spent() + new.steps_spent();
        let looked_at = new.agents.len() + new.program.domain.scenario.metrics.len();
        let work = work + 20 * u64::from(tick) * looked_at as u64;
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
