use std::sync::Arc;

use skulk_model::{Body, Domain, RoleId, Value};

/// What a file itself brings to a world.
pub struct Cast<'a> {
    pub domain: &'a Arc<Domain>,
    /// For a world with no roles of its own: the name of each of the file's agents, and its `me`.
    pub agents: &'a [(&'a str, Value)],
}

impl Cast<'_> {
    /// Each is a role of its own, numbered as the file's agents are.
    pub fn bodies(&self) -> Arc<[Body]> {
        (0..)
            .zip(self.agents)
            .map(|(role, agent)| Body { name: agent.0.into(), role: RoleId(role) })
            .collect()
    }
}
