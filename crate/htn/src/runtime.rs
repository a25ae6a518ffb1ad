//! Lets one agent decide or act, with the storage that all agents share.

use std::sync::Arc;

use skulk_brains::{ActContext, Brain, Perception, Unobserved, Workspace};
use skulk_model::{Bid, Budget, Kind, PlanningState, Shared, Situation, Slot, Task, Value};

use crate::agent::Agent;
use crate::host::{Before, Calls, Game, Host};
use crate::translate::Translator;
use crate::{Domain, Event, Operators};

/// All that agents share as they decide and act.
pub(crate) struct Runtime {
    pub translator: Translator,
    pub work: Workspace,
    pub shared: Shared,
    pub tick: u32,
    pub is_recording: bool,
    pub events: Vec<Event>,
    pub calls: Calls,
    raised: Vec<skulk_brains::Event>,
    news: Vec<(Slot, Value)>,
}

impl Runtime {
    pub fn new(domain: &Domain) -> Self {
        Self {
            translator: Translator::new(domain.clone()),
            work: Workspace::default(),
            shared: Shared::new(&domain.0.model),
            tick: 0,
            is_recording: false,
            events: Vec::new(),
            calls: Calls::default(),
            raised: Vec::new(),
            news: Vec::new(),
        }
    }

    /// A copy of the shared state, for the agents that decide on it to tell later what is news.
    /// `None` if the domain reads neither that state nor the time.
    pub fn snapshot(&self) -> Option<Arc<Shared>> {
        let uses = self.translator.domain.0.model.uses;
        (uses.admission() || uses.now).then(|| Arc::new(self.shared.clone()))
    }

    /// Lets an agent decide, and returns the search steps that it took.
    pub fn decide(
        &mut self,
        agent: &mut Agent,
        domain: &Domain,
        snapshot: Option<&Arc<Shared>>,
        operators: &mut dyn Operators,
    ) -> u64 {
        let (domain, tick) = (&*domain.0, self.missed_look(agent).unwrap_or(self.tick));
        self.news.clear();
        if !agent.overwritten.is_empty() {
            self.news.extend(agent.overwritten.drain(..));
        }
        let known_before = agent.known_before.take();
        let position = std::mem::replace(&mut agent.position_before, agent.known.position);
        let shared_before = std::mem::replace(&mut agent.shared_before, snapshot.cloned());
        let (calls, translator) = (&mut self.calls, &mut self.translator);
        let game = Game { agent: agent.id, me: agent.memory.me, calls, translator, operators };
        let world = Host::for_deciding(&agent.known, game);
        let perception = Perception {
            tick,
            now: Situation {
                domain: &domain.model,
                memory: &agent.memory,
                shared: &self.shared,
                world: &world,
                agent: agent.index,
            },
            shared_before: shared_before.as_deref().unwrap_or(&self.shared),
            world_before: &Before {
                known: known_before.as_ref().unwrap_or(&agent.known),
                position,
                answers: agent.answers.as_deref(),
                now: &world,
            },
            overwritten: &self.news,
        };
        self.work.spent = 0;
        let root = &domain.kinds[agent.kind].root;
        agent.brain.decide(root, &perception, &mut self.work, &mut self.raised, &mut Unobserved);
        agent.answers = world.into_answers();
        agent.undecided_from = self.tick.wrapping_add(1);
        self.collect_events(agent.id);
        self.work.spent
    }

    pub fn has_decided(&self, agent: &Agent) -> bool {
        agent.undecided_from == self.tick.wrapping_add(1)
    }

    /// Adds the claims that an agent's steps are about to take.
    pub fn bid(
        &mut self,
        agent: &mut Agent,
        domain: &Domain,
        operators: &mut dyn Operators,
        bids: &mut Vec<Bid>,
    ) {
        self.with_context(agent, domain, operators, |brain, context| {
            let ActContext { domain, memory, shared, world, agent, buffers, .. } = context;
            let situation = Situation { domain, memory, shared, world: *world, agent: *agent };
            brain.bid(&mut PlanningState::new(situation, buffers, Budget::default()), bids);
        });
    }

    pub fn end_tick(&mut self) {
        self.tick = self.tick.wrapping_add(1);
        self.shared.tick = self.tick;
    }

    /// A lookahead with `every` searches only on certain ticks, and its turns might never fall on
    /// one. If it waited through such a tick, this returns that tick for it to decide on.
    fn missed_look(&self, agent: &Agent) -> Option<u32> {
        if agent.undecided_from == self.tick {
            return None;
        }
        let domain = &*self.translator.domain.0;
        let Task::Compound(root) = domain.kinds[agent.kind].root.task else { return None };
        let Kind::Lookahead { every, .. } = domain.model[root].kind else { return None };
        let due = self.tick - self.tick.checked_sub(agent.brain.made_at())? % every.max(1);
        (due >= agent.undecided_from).then_some(due)
    }

    pub fn with_context(
        &mut self,
        agent: &mut Agent,
        domain: &Domain,
        operators: &mut dyn Operators,
        work: impl FnOnce(&mut Brain, &mut ActContext),
    ) {
        let Self {
            translator, shared, calls, work: Workspace { buffers, spent, .. }, raised, ..
        } = self;
        let Agent { id, index, brain, memory, known, .. } = agent;
        let world = &mut Host::for_acting(
            known,
            Game { agent: *id, me: memory.me, calls, translator, operators },
        );
        let domain = &domain.0.model;
        work(
            brain,
            &mut ActContext {
                domain,
                memory,
                shared,
                world,
                agent: *index,
                buffers,
                events: raised,
                spent,
            },
        );
        self.collect_events(agent.id);
    }

    /// Translates the new events now, while their names can still be looked up.
    #[inline]
    fn collect_events(&mut self, agent: u64) {
        if self.is_recording {
            let event = |raised| self.translator.event(raised, self.tick, agent);
            self.events.extend(self.raised.iter().map(event));
        }
        self.raised.clear();
    }
}
