//! Going on under an edited file.

use std::collections::BTreeMap;
use std::sync::Arc;

use skulk_model::{AgentId, Gather, Renaming};

use super::{Agent, Run};
use crate::Program;
use crate::program::Mind;

impl Run {
    /// Goes on under an edited program, which [`Program::can_take_over`] from the present one.
    pub fn edit(&mut self, program: &Program) {
        let program = &program.holding(&*self.program.policies);
        // In a world without roles the agents are the file's, and so may come and go.
        let is_recast = program.world.vocabulary.roles.is_empty();
        let old_domain = self.program.domain.clone();
        let renaming = Renaming::new(&old_domain, &program.domain);
        let bodies = match is_recast {
            true => program.with_cast(self.seed, |_, cast| cast.bodies().to_vec()),
            false => self.world.bodies().to_vec(),
        };
        let minds: BTreeMap<_, _> = (0..)
            .zip(&bodies)
            .map(|(id, b)| (b.name.as_str(), (AgentId(id), program.mind_for(b))))
            .gather();

        let stock_agents: Vec<AgentId> = (self.agent_ids())
            .filter(|id| program.domain.has_openings() && self.mind_of(*id).stock.is_some())
            .collect();
        let (mut kept, mut successors) = (BTreeMap::new(), Vec::new());
        for id in self.agent_ids() {
            let old = self.mind_of(id).domain.clone();
            let name = renaming.agent(self.name_of(id), self.agent(id).memory.me);
            let successor = name.and_then(|name| minds.get_key_value(name));
            successors.push(successor.map(|it| it.1.0));
            let Some((name, (_, Mind { domain: new, brain_kind, root, .. }))) = successor else {
                self.with_context(id, |brain, context| brain.halt(context));
                continue;
            };
            if *brain_kind == skulk_model::BrainKind::Ppo {
                self.with_context(id, |brain, context| brain.halt(context));
            }
            self.with_context(id, |brain, context| brain.edit(*brain_kind, root, new, context));
            let Agent { memory, brain, .. } = self.agent(id);
            let (memory, brain) = (memory.carried_over(&old, new), brain.clone());
            kept.insert(*name, (memory, brain));
        }
        let stock =
            self.program.minds.iter().filter(|mind| mind.stock.is_some()).map(|mind| &mind.domain);
        for domain in stock.chain([&self.program.domain]) {
            Arc::make_mut(&mut self.texts).extend(domain.texts.clone());
        }
        self.shared = self.shared.carried_over(&self.program.domain, &program.domain);
        self.shared_before = self.shared.clone();
        let agent = |body: &skulk_model::Body| {
            let fresh = Agent::new(program, body, self.seed, self.tick);
            match kept.remove(body.name.as_str()) {
                Some((mut memory, brain)) => {
                    memory.me = fresh.memory.me;
                    Agent { memory, brain, ..fresh }
                }
                None => fresh,
            }
        };
        self.agents = bodies.iter().map(agent).collect();
        self.agents_bytes = 0;
        if skulk_model::IS_FULL {
            self.held = self.held.carried_over(&old_domain, &program.domain, &successors);
        }
        // This comes after the brains have aborted what they do not keep.
        let edited =
            program.with_cast(self.seed, |setup, cast| self.world.edited(setup, cast, &renaming));
        if let Some(world) = edited.or_else(|| is_recast.then(|| program.create_world(self.seed))) {
            (self.world_before, self.world) = (world.clone(), world);
        }
        if program.rules != self.program.rules {
            self.world.set_rules(&program.rules);
        }
        self.program = program.clone();
        self.open(stock_agents.into_iter(), false);
        self.register_learners();
    }
}
