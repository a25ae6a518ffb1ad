//! A run that replays a recording of a game. The game's own code takes the turns, through a [`Director`], and the
//! run only holds the brains, so that all that reads a run can read this one.

use std::sync::Arc;

use skulk_brains::{Event as Raised, Observer, Perception};
use skulk_model::{AgentId, IS_FULL, Texts};
use skulk_worlds::{Presentation, Simulation};

use super::{Agent, Run};
use crate::Program;

pub trait Director: Sync {
    /// Applies all that the game did before this tick.
    fn begin_tick(&self, run: &mut Run);

    /// If the agent had a turn in the game. Returns the search steps that it took.
    fn decide(&self, run: &mut Run, id: AgentId, observer: &mut dyn Observer) -> u64;

    fn act(&self, run: &mut Run);

    /// Whether the agent decides on this tick, and does not wait for the game's budget.
    fn has_turn(&self, run: &Run, id: AgentId) -> bool;

    fn perception<'a>(&self, run: &'a Run, id: AgentId) -> Perception<'a>;

    /// A map of the agents' points.
    fn presentation<'a>(&self, run: &'a Run) -> Box<dyn Presentation + 'a>;

    /// The first question, since this was last called, that the run or a copy had no recorded answer to.
    fn take_unanswered(&self, run: &Run) -> Option<String>;

    /// A run of an edited source, from the tick that this one has begun. The game reloads nothing after that.
    fn with_edit(&self, run: &Run, source: &str) -> Result<Run, String>;

    fn findings(&self, run: &Run) -> Findings;
}

/// What a replay has found out so far.
pub struct Findings {
    /// The first tick on which it decided otherwise than the game, though it has the game's source.
    pub drift: Option<u32>,
    /// Under an edit: the first tick on which that decided otherwise, for whom, and the rest of a sentence.
    pub parting: Option<(u32, AgentId, String)>,
    /// Under an edit: the share of the agents' ticks that could be compared.
    pub coverage: f64,
}

impl Run {
    /// With no agents yet: see [`Run::seat`].
    pub fn of_game(
        director: &'static dyn Director,
        program: &Program,
        world: Box<dyn Simulation>,
        (tick, texts): (u32, Arc<Texts>),
    ) -> Self {
        let refuse = |_: &mut Self, _: &_| Err("a recording cannot be changed".into());
        Self { tick, texts, director: Some(director), ..Self::empty(program, 0, world, refuse) }
    }

    #[inline]
    pub fn director(&self) -> Option<&'static dyn Director> {
        self.director.filter(|_| IS_FULL)
    }

    #[inline]
    pub fn is_game(&self) -> bool {
        self.director().is_some()
    }

    /// Whether an agent that thinks gets to decide on this tick.
    pub fn has_turn(&self, id: AgentId) -> bool {
        self.director().is_none_or(|director| director.has_turn(self, id))
    }

    /// Gives a body a new agent. Bodies past the last agent must be seated in order.
    pub fn seat(&mut self, id: AgentId) {
        let agent =
            Agent::new(&self.program, &self.world.bodies()[id.0 as usize], self.seed, self.tick);
        self.agents.seat(id.0 as usize, agent);
    }

    pub fn raise(&mut self, events: Vec<(AgentId, Raised)>) {
        for (id, event) in events {
            self.scratch.raised.push(event);
            self.collect_events(id);
        }
    }

    /// Looks at how the run is shown.
    pub fn present<T>(&self, look: impl FnOnce(&dyn Presentation) -> T) -> T {
        let of_game = self.director().map(|director| director.presentation(self));
        look(of_game.as_deref().unwrap_or_else(|| self.world.presentation()))
    }
}
