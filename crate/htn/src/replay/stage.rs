//! A replay as the debugger drives it, and what its agents sense there.

use std::sync::Arc;

use skulk_brains::{Brain, Event as Raised, Observer};
use skulk_model::{AgentId, Memory, Senses, Shared, Slot, Value};

use super::comparing::Parting;
use super::player::Unanswered;
use super::side::{Script, Side};
use super::tape::{Frame, Tape};
use super::trial::Trial;
use crate::agent::{Agent, Known};
use crate::function::Function;
use crate::recorder::{Entry, digest};
use crate::sensing::{Informant, Sensed};
use crate::{Domain, Error};

/// A tick is [`Replay::begin_tick`], then [`Replay::decide`] for each agent, and then [`Replay::act`].
///
/// Its layers let it lend out both what the agents sense now, and what they sensed at their last decisions.
#[derive(Clone)]
pub struct Replay(Sensed<Now>);

#[derive(Clone)]
struct Now(Sensed<Stage>);

/// As an informant, it tells of each agent's last decision.
#[derive(Clone)]
struct Stage {
    tape: Arc<Tape>,
    frame: Arc<Frame>,
    /// The brains that are shown: the recorded ones, or in a trial the edited ones.
    side: Side,
    trial: Option<Box<Trial>>,
    /// Whether this tick's inputs have arrived.
    has_inputs: bool,
    /// The agents that have raised events as they decided on this tick.
    decided: Vec<AgentId>,
    digest: u32,
    drift: Option<u32>,
    /// Shared with its copies, on which explanations do their work.
    unanswered: Unanswered,
}

impl Replay {
    pub fn new(tape: Arc<Tape>) -> Self {
        let (side, frame) = (Side::of(&tape.start), Arc::default());
        let (trial, decided, digest, drift, unanswered) = Default::default();
        Self::of(Stage {
            tape,
            frame,
            side,
            trial,
            has_inputs: false,
            decided,
            digest,
            drift,
            unanswered,
        })
    }

    fn of(stage: Stage) -> Self {
        Self(Sensed(Now(Sensed(stage))))
    }

    fn stage(&self) -> &Stage {
        &self.0.0.0.0
    }

    fn stage_mut(&mut self) -> &mut Stage {
        &mut self.0.0.0.0
    }

    /// A replay under an edited file, from this tick, which has begun. No reload may follow on the tape. It is
    /// refused if the edit removes an `agent` line that the game uses.
    pub fn with_edit(&self, edited: &Domain) -> Result<Self, Error> {
        let stage = self.stage().clone();
        let (trial, side) = Trial::new(stage.side, edited, &stage.tape)?;
        Ok(Self::of(Stage {
            side,
            trial: Some(Box::new(trial)),
            unanswered: Arc::default(),
            ..stage
        }))
    }

    /// Applies all that the game did before this tick.
    pub fn begin_tick(&mut self) {
        let is_heeded = self.stage().is_heeded();
        let Stage { tape, frame, side, trial, has_inputs, unanswered, .. } = self.stage_mut();
        let is_new = !std::mem::replace(has_inputs, true);
        if is_new {
            *frame = tape.frame(side.brains.runtime.shared.tick);
        }
        let script =
            Script { tape, frame, recorded: None, unanswered: is_heeded.then_some(unanswered) };
        if is_new {
            let mut reloaded = frame.reloaded.iter();
            for (input, asked) in &frame.inputs {
                let file = if let Entry::Reload(_) = input { reloaded.next() } else { None };
                match trial {
                    Some(trial) => trial.apply(side, input, asked, script),
                    None => side.apply(input, asked, file, script),
                }
            }
            trial.as_mut().map_or(&mut *side, |trial| &mut trial.recorded).deal_turns(frame.turns);
        }
        if let Some(trial) = trial {
            trial.begin_deciding(side, script);
        }
    }

    /// If it is the agent's turn. Returns the search steps that it took, and its events.
    pub fn decide(
        &mut self,
        agent: AgentId,
        observer: &mut impl Observer,
    ) -> (u64, Vec<(AgentId, Raised)>) {
        let stage = self.stage_mut();
        let recorded = stage.trial.as_ref().map(|trial| &trial.recorded.brains);
        let script = Script {
            tape: &stage.tape,
            frame: &stage.frame,
            recorded,
            unanswered: stage.is_heeded().then_some(&stage.unanswered),
        };
        let (steps, events) =
            (stage.side.decide(agent, script, observer), stage.side.take_events());
        stage.decided.extend(events.first().map(|it| it.0));
        stage.add_to_digest(&events);
        (steps, events)
    }

    /// Ends the tick, and returns the events of its second half.
    pub fn act(&mut self) -> Vec<(AgentId, Raised)> {
        let (tick, stage) = (self.tick(), self.stage_mut());
        let script = Script {
            tape: &stage.tape,
            frame: &stage.frame,
            recorded: None,
            unanswered: stage.is_heeded().then_some(&stage.unanswered),
        };
        let events = match &mut stage.trial {
            Some(trial) => trial.act(&mut stage.side, &stage.decided, script),
            None => {
                stage.side.act(script, false);
                stage.side.take_events()
            }
        };
        stage.add_to_digest(&events);
        if std::mem::take(&mut stage.digest) != stage.frame.digest && stage.trial.is_none() {
            stage.drift.get_or_insert(tick);
        }
        stage.decided.clear();
        stage.has_inputs = false;
        events
    }

    pub fn tick(&self) -> u32 {
        self.stage().side.brains.runtime.shared.tick
    }

    pub fn domain(&self) -> &Domain {
        self.stage().side.brains.domain()
    }

    /// How many indexes there are, vacant ones included.
    pub fn places(&self) -> usize {
        self.stage().side.brains.agents.places()
    }

    /// The game's id and the kind of the agent at an index, unless it is vacant.
    pub fn occupant(&self, agent: AgentId) -> Option<(u64, usize)> {
        self.stage().agent(agent).map(|agent| (agent.id, agent.kind))
    }

    pub fn has_turn(&self, agent: AgentId) -> bool {
        self.stage().side.turns.get(agent.0 as usize) == Some(&true)
    }

    /// The first tick on which the replay's events differed from the game's.
    pub fn drift(&self) -> Option<u32> {
        self.stage().drift
    }

    pub fn parting(&self) -> Option<&Parting> {
        self.stage().trial.as_ref()?.parting.as_ref()
    }

    /// Under an edit: how many ticks of agents were compared, and how many there were.
    pub fn coverage(&self) -> Option<(u64, u64)> {
        self.stage().trial.as_ref().map(|trial| trial.coverage)
    }

    /// The first question, since this was last called, that it or a copy had no recorded answer to.
    pub fn take_unanswered(&self) -> Option<String> {
        self.stage().unanswered.lock().ok()?.take()
    }

    /// For a caller that keeps these elsewhere between calls. They must be back in place for each call that
    /// concerns them.
    pub fn seat(&mut self, agent: AgentId) -> Option<(&mut Brain, &mut Memory)> {
        let agent = self.stage_mut().side.brains.agents.at_mut(agent)?;
        Some((&mut *agent.brain, &mut agent.memory))
    }

    /// The same.
    pub fn shared(&mut self) -> &mut Shared {
        &mut self.stage_mut().side.brains.runtime.shared
    }

    pub fn senses(&self) -> &dyn Senses {
        &self.0
    }

    pub fn senses_before(&self) -> &dyn Senses {
        &self.0.0.0
    }

    pub fn shared_before(&self, agent: AgentId) -> Option<&Shared> {
        self.stage().agent(agent)?.shared_before.as_deref()
    }

    /// What the game has changed since the agent last decided, with the old values.
    pub fn overwritten(&self, agent: AgentId) -> impl Iterator<Item = (Slot, Value)> {
        let all = self.stage().agent(agent).into_iter().flat_map(|agent| &agent.overwritten);
        all.map(|(slot, old)| (slot.clone(), *old))
    }
}

impl Stage {
    /// A trial runs one tick past its parting or the tape's end. What has no answer there does not matter.
    fn is_heeded(&self) -> bool {
        self.side.brains.runtime.shared.tick <= self.tape.last_tick()
            && self.trial.as_ref().is_none_or(|trial| trial.parting.is_none())
    }

    fn agent(&self, agent: AgentId) -> Option<&Agent> {
        self.side.brains.agents.at(agent)
    }

    fn add_to_digest(&mut self, events: &[(AgentId, Raised)]) {
        self.digest =
            events.iter().fold(self.digest, |sum, (agent, event)| digest(sum, *agent, event));
    }

    fn answer_now(&self, agent: AgentId, function: Function, args: &[Value]) -> Option<Value> {
        let recorded = self.trial.as_ref().map(|trial| &trial.recorded.brains);
        let asker = recorded.unwrap_or(&self.side.brains).agents.at(agent)?;
        let script = Script {
            tape: &self.tape,
            frame: &self.frame,
            recorded,
            unanswered: self.is_heeded().then_some(&self.unanswered),
        };
        let oracle = script.oracle(&self.frame.answers, &self.side.brains.runtime.line.translator);
        oracle.answer(asker.id, asker.answers.as_deref(), function, args)
    }
}

impl Informant for Stage {
    fn known(&self, agent: AgentId) -> Option<&Known> {
        self.agent(agent).map(|agent| agent.known_before.as_deref().unwrap_or(&agent.known))
    }

    fn position(&self, agent: AgentId) -> Value {
        self.agent(agent).map(|agent| agent.position_before).into()
    }

    fn me(&self, agent: AgentId) -> Value {
        let domain = &self.side.brains.domain().0;
        self.agent(agent).and_then(|agent| domain.me(agent.kind, agent.id).ok()).into()
    }

    fn answer(&self, agent: AgentId, function: Function, args: &[Value]) -> Option<Value> {
        let last =
            self.agent(agent).and_then(|it| it.answers.as_ref()?.get(&(function, args.into())));
        last.copied().unwrap_or_else(|| self.answer_now(agent, function, args))
    }
}

impl Informant for Now {
    fn known(&self, agent: AgentId) -> Option<&Known> {
        self.0.0.agent(agent).map(|agent| &agent.known)
    }

    fn position(&self, agent: AgentId) -> Value {
        self.known(agent).map(|known| known.position).into()
    }

    fn me(&self, agent: AgentId) -> Value {
        self.0.0.me(agent)
    }

    fn answer(&self, agent: AgentId, function: Function, args: &[Value]) -> Option<Value> {
        self.0.0.answer_now(agent, function, args)
    }
}
