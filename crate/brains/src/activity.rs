//! The life of one action, the same for every kind of brain: a start, and then exactly one
//! success, failure or abort.

use skulk_model::{
    ActionId, AgentId, Args, Budget, Domain, Draft, DraftBuffers, Effect, Memory, Operator,
    Renaming, Situation, Slot, Status, TICKS_PER_SECOND, Value, World, ticks_in,
};

use crate::Event;

/// An action with its arguments.
#[derive(Debug, PartialEq, Hash)]
pub struct Act {
    pub action: ActionId,
    pub args: Args,
}

/// Every start and ending copies one, and the derived clone goes element by element.
impl Clone for Act {
    #[inline]
    fn clone(&self) -> Self {
        Self { action: self.action, args: Args::from_slice(&self.args) }
    }
}

/// What an agent acts with.
pub struct Hands<'a> {
    pub domain: &'a Domain,
    pub memory: &'a mut Memory,
    pub world: &'a mut dyn World,
    pub agent: AgentId,
    pub buffers: &'a mut DraftBuffers,
    pub events: &'a mut Vec<Event>,
    /// Search steps so far. A quantifier in an effect or an argument takes some too.
    pub spent: &'a mut u64,
}

impl Hands<'_> {
    pub(crate) fn situation(&self) -> Situation<'_> {
        Situation { domain: self.domain, memory: self.memory, world: self.world, agent: self.agent }
    }

    fn draft(&mut self) -> Draft<'_> {
        let Self { domain, memory, world, agent, buffers, .. } = self;
        let situation = Situation { domain, memory, world: *world, agent: *agent };
        Draft::new(situation, buffers, Budget::default())
    }

    /// Applies effects for real, each seeing those before it. Predictions are for planning alone.
    fn apply(&mut self, effects: &[Effect], env: &[Value]) {
        self.buffers.writes.clear();
        if effects.is_empty() {
            return;
        }
        let mut writes = std::mem::take(&mut self.buffers.writes);
        let mut draft = self.draft();
        for effect in effects.iter().filter(|effect| !effect.predicted) {
            if let Some((slot, value)) =
                draft.resolve(effect, env).filter(|_| !draft.budget.is_spent())
            {
                draft.write(slot.clone(), value);
                writes.push((slot, value));
            }
        }
        *self.spent += draft.budget.spent_since(&Budget::default());
        writes.iter().for_each(|(slot, value)| self.memory.write(slot, *value));
        self.buffers.writes = writes;
    }
}

/// An action that has started and not yet ended.
#[derive(Clone, Debug)]
pub struct Activity {
    pub act: Act,
    progress: Progress,
    pub(crate) predictions: Vec<Prediction>,
    /// How many it has run for.
    ticks: u32,
}

#[derive(Clone, Copy, Debug)]
enum Progress {
    /// Ticks to go, the present one included.
    Counting(u32),
    Failing,
    /// The world keeps the state of its own operators.
    InWorld,
    /// A declared operator, with the ticket that an attached game gave for it.
    InGame(u32),
}

/// What an action, as it started, expected the world to do.
#[derive(Clone, Debug)]
pub(crate) struct Prediction {
    pub slot: Slot,
    pub was: Value,
    pub value: Value,
}

impl Activity {
    pub fn start(act: Act, hands: &mut Hands) -> Self {
        Self::start_with(act, Vec::new(), hands)
    }

    /// The same, with storage for its `predictions`.
    pub(crate) fn start_with(
        act: Act,
        mut predictions: Vec<Prediction>,
        hands: &mut Hands,
    ) -> Self {
        let action = &hands.domain[act.action];
        let mut draft = hands.draft();
        let operation = action.operation.as_ref();
        let args = draft.eval_all(operation.map_or(&[], |operation| &operation.args), &act.args);
        predictions.clear();
        if action.effects.iter().any(|effect| effect.predicted) {
            let start = draft.mark();
            for effect in &action.effects {
                if let Some((slot, value)) = draft.resolve(effect, &act.args) {
                    draft.write(slot.clone(), value);
                    predictions.extend(effect.predicted.then_some(Prediction {
                        slot,
                        was: value,
                        value,
                    }));
                }
            }
            draft.undo_to(start);
            for prediction in &mut predictions {
                prediction.was = draft.get(prediction.slot.clone());
            }
        }
        let budget = draft.budget;
        *hands.spent += budget.spent_since(&Budget::default());

        let progress = match operation.map(|operation| operation.operator) {
            // The arguments mean nothing, so no operator is given them.
            _ if budget.is_spent() => Progress::Failing,
            None => Progress::Counting(1),
            Some(Operator::Wait) => Progress::Counting(ticks_in(args[0].number())),
            Some(Operator::Fail) => Progress::Failing,
            Some(Operator::Declared(operator)) => (hands.world.start_declared(operator, &args))
                .map_or(Progress::Counting(TICKS_PER_SECOND), Progress::InGame),
            Some(Operator::World(operator)) => {
                hands.world.start(hands.agent, operator, &args);
                Progress::InWorld
            }
        };
        hands.events.push(Event::Start(act.clone()));
        Self { act, progress, predictions, ticks: 0 }
    }

    /// One tick. When it ends, its effects have been applied.
    pub fn run(&mut self, hands: &mut Hands) -> Status {
        let action = &hands.domain[self.act.action];
        self.ticks += 1;
        let status = match &mut self.progress {
            Progress::Counting(0 | 1) => Status::Success(Value::None),
            Progress::Counting(left) => {
                *left -= 1;
                Status::Running
            }
            Progress::Failing => Status::Failure,
            Progress::InWorld => hands.world.run(hands.agent),
            Progress::InGame(ticket) => hands.world.run_declared(*ticket),
        };
        match status {
            Status::Running => {}
            Status::Success(result) => {
                // With no game behind it, a declared operator has no result.
                if let Progress::InWorld | Progress::InGame(_) = self.progress
                    && let Some(fact) = action.operation.as_ref().and_then(|o| o.result)
                {
                    hands.memory.write(&Slot::Fact(fact), result);
                }
                hands.apply(&action.effects, &self.act.args);
                hands.events.push(Event::Success(self.act.clone()));
            }
            Status::Failure => {
                hands.apply(&action.failed, &self.act.args);
                hands.events.push(Event::Failure(self.act.clone(), self.ticks));
            }
        }
        status
    }

    pub fn abort(self, hands: &mut Hands) {
        match self.progress {
            Progress::InWorld => hands.world.abort(hands.agent),
            Progress::InGame(ticket) => hands.world.abort_declared(ticket),
            Progress::Counting(_) | Progress::Failing => {}
        }
        hands.events.push(Event::Abort(self.act));
    }

    /// The same activity after an edit, unless the edit removed its action or changed its `do`.
    pub fn carried_over(&self, old: &Domain, new: &Domain) -> Option<Self> {
        let was = &old[self.act.action];
        let (id, action) = (0..).zip(&new.actions).find(|(_, action)| action.name == was.name)?;
        let [before, after] = [was, action]
            .map(|a| a.operation.as_ref().map(|o| (o.wording, o.operator.is_of_world())));
        if before != after || was.params.len() != action.params.len() {
            return None;
        }
        let renaming = Renaming::new(old, new);
        let args = self.act.args.iter().map(|arg| renaming.value(*arg)).collect::<Option<_>>()?;
        let rename = |prediction: &Prediction| {
            Some(Prediction {
                slot: renaming.slot(&prediction.slot)?,
                was: renaming.value(prediction.was)?,
                value: renaming.value(prediction.value)?,
            })
        };
        let predictions = self.predictions.iter().filter_map(rename).collect();
        Some(Self { act: Act { action: ActionId(id), args }, predictions, ..*self })
    }
}
