//! Lets one agent decide or act, with the storage that all agents share.

use std::sync::Arc;

use skulk_brains::{
    ActContext, Brain, Crew, Decisions, Event as Raised, Observer, Unobserved, Workspace,
};
use skulk_model::{AgentId, Budget, PlanningState, Shared, Situation, Slot, Status, Value};

use crate::agent::{Agent, Agents};
use crate::deciding::Scene;
use crate::host::{Game, Host, Line};
use crate::recorder::digest;
use crate::sensing::Sensed;
use crate::translate::Translator;
use crate::{Domain, Event, Operators};

/// The agents that a thread takes at a time, and how many are worth starting one for.
const BATCH: usize = 64;
const AGENTS_PER_THREAD: usize = 512;

/// All that agents share as they decide and act.
pub(crate) struct Runtime {
    pub line: Line,
    pub work: Workspace,
    /// It holds the tick.
    pub shared: Shared,
    /// For the game, while it wants them.
    pub keeps_events: bool,
    pub events: Vec<Event>,
    /// For a replay.
    pub tapped: Option<Vec<(AgentId, Raised)>>,
    pub crew: Crew,
    raised: Vec<Raised>,
    news: Vec<(Slot, Value)>,
    /// Storage for [`Runtime::decide_all`].
    awake: Vec<AgentId>,
}

impl Runtime {
    pub fn new(translator: Translator, shared: Shared) -> Self {
        Self {
            line: Line { translator, started: 0, errors: Vec::new(), recorder: None },
            work: Workspace::default(),
            shared,
            keeps_events: false,
            events: Vec::new(),
            tapped: None,
            crew: Crew::new(None),
            raised: Vec::new(),
            news: Vec::new(),
            awake: Vec::new(),
        }
    }

    /// A copy of the shared state, for the agents that decide on it to tell later what is news.
    /// `None` if the domain reads neither that state nor the time.
    pub fn snapshot(&self) -> Option<Arc<Shared>> {
        let uses = self.line.translator.domain.0.model.uses;
        (uses.admission() || uses.now).then(|| Arc::new(self.shared.clone()))
    }

    /// Lets an agent decide, and returns the search steps that it took.
    #[inline]
    pub fn decide(
        &mut self,
        agent: &mut Agent,
        domain: &Domain,
        snapshot: Option<&Arc<Shared>>,
        operators: &mut dyn Operators,
        observer: &mut impl Observer,
    ) -> u64 {
        let scene =
            Scene { domain: &domain.0, shared: &self.shared, snapshot, is_heard: self.is_heard() };
        if !observer.is_listening() && scene.sleeps_on(agent) {
            return 0;
        }
        let game = Some((&mut self.line, operators as _));
        let steps =
            scene.decide(agent, game, (&mut self.work, &mut self.raised, &mut self.news), observer);
        self.collect_events(agent);
        steps
    }

    /// Lets every agent decide, on all the threads, in a domain that asks the game no questions.
    pub fn decide_all(
        &mut self,
        agents: &mut Agents,
        domain: &Domain,
        snapshot: Option<&Arc<Shared>>,
    ) -> u64 {
        let (scene, mut awake) = (
            Scene { domain: &domain.0, shared: &self.shared, snapshot, is_heard: self.is_heard() },
            std::mem::take(&mut self.awake),
        );
        awake.clear();
        agents.take_turns(false, |agent| {
            if !scene.sleeps_on(agent) {
                awake.push(agent.index);
            }
            true
        });
        let (mut steps, threads) = (0, awake.len() / AGENTS_PER_THREAD);
        if threads < 2 {
            for &index in &awake {
                let Some(agent) = agents.at_mut(index) else { continue };
                let scene = Scene {
                    domain: &domain.0,
                    shared: &self.shared,
                    snapshot,
                    is_heard: self.is_heard(),
                };
                steps += scene.decide(
                    agent,
                    None,
                    (&mut self.work, &mut self.raised, &mut self.news),
                    &mut Unobserved,
                );
                self.collect_events(agent);
            }
        } else {
            let mut chosen = agents.pick_mut(&awake);
            let decide = |agents: &mut [&mut Agent], work: &mut Workspace| {
                let (mut news, mut batch) = (Vec::new(), Decisions::default());
                for agent in agents {
                    let desk = (&mut *work, &mut batch.events, &mut news);
                    let steps = scene.decide(agent, None, desk, &mut Unobserved);
                    batch.push(steps);
                }
                batch
            };
            let batches =
                self.crew.share((chosen.chunks_mut(BATCH), threads), &mut self.work, decide);
            for (agents, batch) in chosen.chunks(BATCH).zip(batches) {
                let mut agents = agents.iter();
                batch.for_each(|own_steps, events| {
                    steps += own_steps;
                    self.raised.extend(events);
                    agents.next().inspect(|agent| self.collect_events(agent));
                });
            }
        }
        self.awake = awake;
        steps
    }

    /// Whether anything reads the agents' events.
    fn is_heard(&self) -> bool {
        self.keeps_events || self.tapped.is_some() || self.line.recorder.is_some()
    }

    fn has_decided(&self, agent: &Agent) -> bool {
        agent.undecided_from == self.shared.tick.wrapping_add(1)
    }

    /// Between deciding and acting: awards the claims that the agents' steps are about to take.
    pub fn begin_turns(
        &mut self,
        agents: &mut Agents,
        domain: &Domain,
        operators: &mut dyn Operators,
    ) {
        let mut bids = Vec::new();
        for agent in agents.iter_mut().take_while(|_| domain.0.model.uses.claims) {
            // A step that is running has its claims.
            if self.has_decided(agent) && agent.brain.lull.is_none() {
                self.with_context(agent, domain, operators, |brain, context| {
                    let ActContext { domain, memory, shared, world, agent, buffers, .. } = context;
                    let situation =
                        Situation { domain, memory, shared, world: *world, agent: *agent };
                    brain.bid(
                        &mut PlanningState::new(situation, buffers, Budget::default()),
                        &mut bids,
                    );
                });
            }
        }
        self.shared.begin_turns(bids);
    }

    #[inline]
    pub fn act(&mut self, agent: &mut Agent, domain: &Domain, operators: &mut dyn Operators) {
        let has_decided = self.has_decided(agent);
        let may_coast = !domain.0.model.uses.admission() || has_decided && !self.shared.has_moved();
        if let Some((lull, _)) = agent.brain.lull.as_mut().filter(|_| may_coast) {
            let (line, calls) = (&mut self.line, &mut agent.calls);
            let status = lull.coast(|ticket| {
                let mut game =
                    Game { agent: agent.id, line, calls, operators, answers: None, ticked: 0 };
                if let Some(ticket) = ticket { game.run(ticket) } else { game.run_on_map() }
            });
            if matches!(status, Status::Running) {
                return;
            }
            agent.brain.wake(status);
        }
        self.with_context(agent, domain, operators, |brain, context| {
            if has_decided { brain.act(context) } else { brain.carry_on(context) }
        });
    }

    pub fn end_tick(&mut self) {
        self.shared.tick = self.shared.tick.wrapping_add(1);
    }

    #[inline(never)]
    pub fn with_context(
        &mut self,
        agent: &mut Agent,
        domain: &Domain,
        operators: &mut dyn Operators,
        work: impl FnOnce(&mut Brain, &mut ActContext),
    ) {
        let has_decided = self.has_decided(agent);
        let Self { line, shared, work: Workspace { buffers, spent, .. }, raised, .. } = self;
        let Agent { id, index, brain, memory, known, calls, answers: kept, .. } = agent;
        let answers = kept.take_if(|_| has_decided);
        let game = Game { agent: *id, line, calls, operators, answers, ticked: 0 }.into();
        let mut world = Sensed(Host { known, me: memory.me, answers_before: None, game });
        work(
            brain,
            &mut ActContext {
                domain: &domain.0.model,
                memory,
                shared,
                world: &mut world,
                agent: *index,
                buffers,
                events: raised,
                spent,
            },
        );
        let answers = world.0.game.into_inner().answers;
        if has_decided {
            *kept = answers;
        }
        self.collect_events(agent);
    }

    #[inline]
    fn collect_events(&mut self, agent: &Agent) {
        if !self.raised.is_empty() {
            self.collect_raised(agent);
        }
    }

    /// Translates the new events now, while their names can still be looked up.
    fn collect_raised(&mut self, agent: &Agent) {
        if self.keeps_events {
            let event = |raised| self.line.translator.event(raised, self.shared.tick, agent.id);
            self.events.extend(self.raised.iter().map(event));
        }
        if let Some(recorder) = &mut self.line.recorder {
            recorder.digest =
                self.raised.iter().fold(recorder.digest, |sum, it| digest(sum, agent.index, it));
        }
        match &mut self.tapped {
            Some(tapped) => tapped.extend(self.raised.drain(..).map(|it| (agent.index, it))),
            None => self.raised.clear(),
        }
    }
}
