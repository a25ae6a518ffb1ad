//! Evaluating the items of a scenario: once for the whole run, or for each agent that they are about.

use skulk_model::{
    AgentId, Assumption, Audience, Budget, ObjectId, PlanningBuffers, PlanningState, SenseId,
    Senses, Situation, TypeId, Value,
};

use super::Run;

/// Holds no claim, so that `claimed` means held by anyone.
const NOBODY: AgentId = AgentId(u32::MAX);

/// A world as nobody in it senses it. It is asked only what all agents would answer alike.
struct Onlooker<'a>(&'a dyn Senses);

impl Senses for Onlooker<'_> {
    fn sense(&self, _: AgentId, sense: SenseId, args: &[Value], assumed: &[Assumption]) -> Value {
        self.0.sense(AgentId(0), sense, args, assumed)
    }

    fn objects(&self, _: AgentId, _: TypeId, _: &mut Vec<ObjectId>) {}

    fn exists(&self, object: ObjectId) -> bool {
        self.0.exists(object)
    }

    fn revision(&self, _: AgentId) -> u64 {
        0
    }

    fn name(&self, object: ObjectId) -> String {
        self.0.name(object)
    }
}

impl Run {
    /// Whom an item is evaluated for: each agent that it is about, or else nobody, once. Stock brains
    /// count only if none of the file's own does, or if it is about the senses of their role alone.
    pub fn audience(&self, audience: Audience) -> Vec<Option<AgentId>> {
        if !audience.is_personal {
            return vec![None];
        }
        let is_there = |id: &AgentId| !self.program.world.has_crowds || self.world.is_active(*id);
        let fits = |id: &AgentId| {
            audience.includes(self.agent(*id).memory.me, self.world.bodies()[id.0 as usize].role)
        };
        let all = self.agent_ids().filter(is_there).filter(fits);
        if audience.barred_roles != 0 && !audience.reads_facts {
            return all.map(Some).collect();
        }
        let (own, stock): (Vec<_>, Vec<_>) = all.partition(|id| self.mind_of(*id).stock.is_none());
        if own.is_empty() { stock } else { own }.into_iter().map(Some).collect()
    }

    /// Does some work on the present state, in the file's own domain, as an agent or as nobody has it.
    /// An agent with a stock brain has the file's facts as they started.
    pub fn evaluate<T>(
        &self,
        who: Option<AgentId>,
        (buffers, budget): (&mut PlanningBuffers, &mut Budget),
        work: impl FnOnce(&mut PlanningState) -> T,
    ) -> T {
        let (onlooker, own) =
            (Onlooker(&*self.world), who.filter(|id| self.mind_of(*id).stock.is_none()));
        let now = Situation {
            domain: &self.program.domain,
            memory: own.map_or(&self.shared.memory, |id| &self.agent(id).memory),
            shared: &self.shared,
            world: if who.is_some() { &*self.world } else { &onlooker },
            agent: who.unwrap_or(NOBODY),
        };
        let mut state = PlanningState::new(now, buffers, *budget);
        state.budget.step();
        let result = work(&mut state);
        *budget = state.budget;
        result
    }

    /// What all of a scenario's laws may spend on one tick. Its solids, its outcomes and each metric
    /// have as much again.
    pub fn scenario_budget(&self) -> Budget {
        Budget::new(Budget::DEFAULT_STEPS + 1_000 * self.agents.len() as u64)
    }
}
