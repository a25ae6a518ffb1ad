use skulk_model::{Budget, CompoundId, StableHasher, Value};

/// Past this many, the oldest is forgotten, so that an agent's memory has a bound.
const MOST: usize = 1024;

/// The `cooldown` nodes that are cooling. Each set of variables that a node has cools on its own.
#[derive(Clone, Debug, Default)]
pub struct Cooldowns(Vec<(u64, u32)>);

impl Cooldowns {
    /// The first tick on which the node may run again, if that is after `tick`.
    pub fn until(
        &self,
        node: CompoundId,
        env: &[Value],
        tick: u32,
        budget: &mut Budget,
    ) -> Option<u32> {
        let key = StableHasher::of(&(node, env));
        budget.work(self.0.len() / 8);
        self.0.iter().find(|(known, until)| *known == key && tick < *until).map(|found| found.1)
    }

    pub fn begin(&mut self, node: CompoundId, env: &[Value], tick: u32, ticks: u32) {
        self.0.retain(|(_, until)| tick < *until);
        if self.0.len() == MOST {
            self.0.remove(0);
        }
        self.0.push((StableHasher::of(&(node, env)), tick.saturating_add(ticks)));
    }
}
