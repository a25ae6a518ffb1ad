//! The memory that a run's agents hold. It is counted, as steps are, so that a run that takes too
//! much ends on the same tick on every machine.

use skulk_model::AgentId;

use super::{Agent, Run};
use crate::program::Mind;

pub(super) const MOST_BYTES: u64 = 384 << 20;

pub(super) fn weight(agent: &Agent, mind: &Mind) -> u64 {
    (agent.brain.bytes() + agent.memory.bytes(&mind.domain)) as u64
}

impl Run {
    pub(crate) fn bytes_held(&self) -> u64 {
        debug_assert_eq!(self.agents_bytes, self.agents.iter().map(|it| it.bytes).sum::<u64>());
        self.agents_bytes + self.shared_bytes()
    }

    /// The run holds it twice: as it is, and as the agents last saw it.
    fn shared_bytes(&self) -> u64 {
        let domain = &self.program.domain;
        if domain.uses().shared { 2 * self.shared.memory.bytes(domain) as u64 } else { 0 }
    }

    /// Counts an agent again, after it may have grown.
    pub(super) fn weigh(&mut self, id: AgentId) {
        let bytes = weight(self.agent(id), self.mind_of(id));
        let before = std::mem::replace(&mut self.agents[id.0 as usize].bytes, bytes);
        self.count_bytes(before, bytes);
    }

    pub(super) fn count_bytes(&mut self, before: u64, now: u64) {
        self.agents_bytes = self.agents_bytes + now - before;
        if self.agents_bytes + self.shared_bytes() > MOST_BYTES && self.ending.is_none() {
            self.end("out_of_memory", Some(self.blame()));
        }
    }

    fn blame(&self) -> String {
        if self.shared_bytes() > self.agents_bytes {
            return format!(
                "the shared facts and relations hold over half of a run's 384 MiB on tick {}: give values to fewer tuples",
                self.tick
            );
        }
        let id =
            self.agent_ids().rev().max_by_key(|id| self.agent(*id).bytes).unwrap_or(AgentId(0));
        let (agent, name) = (self.agent(id), self.name_of(id));
        let steps = agent.brain.plan().map_or(0, |(plan, _)| plan.steps.len());
        let cause = match agent.memory.bytes(&self.mind_of(id).domain) as u64 {
            tuples if 2 * tuples > agent.bytes => {
                "in its relations and its facts with arguments: add fewer tuples, or have fewer agents".into()
            }
            _ if agent.brain.planner().is_some() && steps >= 1_000 => format!(
                "with a plan of {} steps: put a `pause` in its recursion, or have fewer agents",
                crate::words::grouped(steps as u32)
            ),
            _ => {
                "in what its searches have read and bound: try fewer objects, or have fewer agents"
                    .into()
            }
        };
        let size = match agent.bytes {
            bytes @ ..0x10_0000 => format!("{} KiB", bytes >> 10),
            bytes => format!("{} MiB", bytes >> 20),
        };
        format!(
            "the agents hold over 384 MiB on tick {}, which is a run's limit. `{name}` holds the most, {size}, {cause}",
            self.tick
        )
    }
}
