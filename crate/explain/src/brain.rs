//! What each kind of brain must be able to explain.

use skulk_brains::{Plan, Verdict};
use skulk_model::{AgentId, PlanningState};
use skulk_run::Run;
use skulk_run::history::History;

use crate::Explanation;

/// Why does this agent do what it does, on the history's present tick?
pub struct Question<'a> {
    pub history: &'a History,
    /// Must change whenever the history's inputs do, since replays are cached between questions.
    pub revision: u32,
    pub agent: AgentId,
    /// Also replays the recent past, to find what gave each fact its value. That is too slow for
    /// every frame.
    pub thorough: bool,
}

pub(crate) trait BrainExplainer: Send + Sync {
    /// For an agent whose brain has decided. It may keep its replay for the next question.
    fn explain(&mut self, question: &Question) -> Option<Explanation>;

    /// Decides once in the given state, as a new brain would, and explains that.
    fn explain_once(
        &self,
        run: &Run,
        id: AgentId,
        state: &mut PlanningState,
    ) -> (Verdict, Plan, Explanation);
}
