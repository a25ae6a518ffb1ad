//! What a person can do in the world of a run, so that no page has to know any world.

use skulk_model::AgentId;
use skulk_worlds::Poke;

use super::Session;

/// On a map, the agent of this name is played unless a person has selected another.
const PLAYER: &str = "player";

skulk_run::data! {
    #[derive(Default)]
    #[serde(rename_all = "camelCase")]
    pub struct Abilities {
        pub player: Option<Player>,
        /// What can be dragged, such as "a guard or the spy".
        pub movable: Option<&'static str>,
        pub has_doors: bool,
        /// What a person who plays should try to do, as a sentence.
        pub aim: Option<&'static str>,
    }

    /// The agent that a person plays, or would play.
    pub struct Player {
        pub name: String,
        /// In a world that has roles.
        pub role: Option<String>,
    }
}

impl Session {
    pub fn abilities(&self) -> Abilities {
        let Some(live) = &self.live else { return Abilities::default() };
        let handling = live.history.present().world.presentation().handling();
        Abilities {
            player: self.player(),
            movable: handling.movable,
            has_doors: handling.has_doors,
            aim: handling.aim,
        }
    }

    /// One that the run is about, and the selected one if it is such. `None` where nobody can be
    /// steered.
    pub fn player(&self) -> Option<Player> {
        let run = self.live.as_ref()?.history.present();
        let steered = run.agent_ids().find(|id| run.world.is_steered(*id));
        let named = [self.selected.as_deref(), Some(PLAYER)].into_iter().flatten();
        let mut world = run.world.clone();
        let steers =
            |&agent: &AgentId| run.is_lead(agent) && world.poke(Poke::Steer { agent, x: 0, y: 0 });
        // A hero is more often one of a kind than one of a level's many.
        let is_unique = |id: &AgentId| {
            let me = run.agent(*id).memory.me.object();
            me.is_none_or(|me| !run.program.domain[me.kind].of_level)
        };
        let agent = (steered.into_iter())
            .chain(named.filter_map(|name| run.find_agent(name)))
            .chain(run.agent_ids().filter(is_unique))
            .chain(run.agent_ids())
            .find(steers)?;
        let has_roles = !run.program.world.vocabulary.roles.is_empty();
        let role = has_roles.then(|| run.mind_of(agent).role.clone());
        Some(Player { name: run.name_of(agent).into(), role })
    }
}
