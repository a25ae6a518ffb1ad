//! The lifecycle of one action, the same for every kind of brain: a start, and then exactly one
//! success, failure or abort.

use serde::{Deserialize, Serialize};
use skulk_model::stored::MOST_TICKS;
use skulk_model::{
    ActionId, Args, Coast, Domain, IS_FULL, Operator, OperatorBody, PlanningState, Random, Rare,
    Renaming, Slot, Status, TICKS_PER_SECOND, Task, Value, ticks_in,
};

use crate::context::allowance;
use crate::rest::{Branch, Rests};
use crate::{Act, ActContext, Event};

/// An action that has started and not yet ended.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Activity {
    pub act: Act,
    progress: Progress,
    pub(crate) predictions: Rare<Prediction>,
    /// How many ticks it has run for.
    ticks: u32,
    /// The arguments of a declared operator whose body stands in for a game.
    stand_in: Option<Box<Args>>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Progress {
    /// Ticks to go, the present one included.
    Counting(u32),
    /// The world keeps the state of its own operators.
    InWorld,
    /// A declared operator, with the ticket that an attached game gave for it.
    InGame(u32),
    /// It ends on this tick, so no saved game holds it.
    #[serde(skip)]
    Ending(Status),
}

skulk_model::checked!(Activity, |it, _| it.stand_in.is_none() && it.ticks < MOST_TICKS);

/// What an action, as it started, expected the world to do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Prediction {
    pub slot: Slot,
    pub was: Value,
    pub value: Value,
}

impl Prediction {
    /// Undoes it in a planning state, if it has come true.
    pub fn hide(&self, state: &mut PlanningState) {
        if state.get(self.slot.clone()) == self.value {
            state.write(self.slot.clone(), self.was);
        }
    }
}

impl Activity {
    /// `predictions` is only storage, to be reused.
    #[inline]
    pub(crate) fn start(
        act: Act,
        mut predictions: Rare<Prediction>,
        random: &mut Random,
        rests: &mut Rests,
        context: &mut ActContext,
    ) -> Self {
        let (domain, mut args) = (context.domain, Args::new());
        let (code, operation) = (&domain.code()[act.action], domain[act.action].operation.as_ref());
        predictions.clear();
        code.operands.iter().map_while(|it| it.given(&act.args)).for_each(|arg| args.push(arg));
        let is_given = IS_FULL && args.len() == code.operands.len() && !code.predicts;
        let is_ready = is_given || prepare(&act, (&mut args, &mut predictions), rests, context);

        let mut stand_in = None;
        let progress = match operation.map(|operation| operation.operator) {
            // The arguments are invalid, so the operator is not started.
            _ if !is_ready => failing(
                "its operator's arguments or its effects ran out of search steps, so it never began",
            ),
            None => Progress::Counting(1),
            Some(Operator::Declared(operator)) => {
                match (
                    context.world.start_declared(operator, &args),
                    body_of(act.action, context.domain),
                ) {
                    (Some(ticket), _) => Progress::InGame(ticket),
                    (None, Some(body)) => {
                        begin_body(body, stand_in.insert(Box::new(args)), random, context)
                    }
                    (None, None) => Progress::Counting(TICKS_PER_SECOND),
                }
            }
            Some(operator) => begin(operator, &args, random, context),
        };
        context.events.push(Event::Start(act.clone()));
        Self { act, progress, predictions, ticks: 0, stand_in }
    }

    /// Runs it for one tick. If it ends, its effects are applied.
    #[inline]
    pub(crate) fn run(&mut self, rests: &mut Rests, context: &mut ActContext) -> Status {
        self.ticks += 1;
        let status = match &mut self.progress {
            Progress::Counting(0 | 1) => Status::Success(Value::None),
            Progress::Counting(left) => {
                *left -= 1;
                Status::Running
            }
            Progress::Ending(status) => *status,
            Progress::InWorld => context.world.run(context.agent),
            Progress::InGame(ticket) => context.world.run_declared(*ticket),
        };
        match status {
            Status::Running => status,
            Status::Success(result) if self.has_body() => {
                self.end_with_body(result, rests, context)
            }
            // With neither a game nor a body behind it, a declared operator has no result.
            _ => self.end(status, !matches!(self.progress, Progress::Counting(_)), rests, context),
        }
    }

    /// How it runs while its brain sleeps.
    pub(crate) fn coast(&self) -> Option<Coast> {
        match self.progress {
            Progress::Counting(left) => Some(Coast::Counting(left)),
            Progress::InWorld => Some(Coast::InWorld),
            Progress::InGame(ticket) => Some(Coast::InGame(ticket)),
            Progress::Ending(_) => None,
        }
    }

    /// Catches up with the ticks for which it has coasted. On this one, its operator may have given a `status` already.
    pub(crate) fn catch_up(&mut self, ticks: u32, status: Status) {
        self.ticks += ticks;
        match &mut self.progress {
            Progress::Counting(left) => *left -= ticks,
            progress if status != Status::Running => *progress = Progress::Ending(status),
            _ => {}
        }
    }

    /// Whether an operator's body stands in for a game.
    #[inline]
    pub(crate) fn has_body(&self) -> bool {
        IS_FULL && self.stand_in.is_some()
    }

    fn end_with_body(
        &mut self,
        result: Value,
        rests: &mut Rests,
        context: &mut ActContext,
    ) -> Status {
        let (body, mut writes) = (body_of(self.act.action, context.domain), Vec::new());
        let call = body.zip(self.stand_in.as_deref().map(Args::as_slice));
        let result = call.and_then(|call| context.finish_body(call, result, &mut writes));
        let status = result.map_or(Status::Failure(BODY_RAN_OUT), Status::Success);
        let status = self.end(status, body.is_some_and(|body| body.has_result), rests, context);
        context.buffers.overwritten.splice(..0, writes);
        status
    }

    fn end(
        &mut self,
        mut status: Status,
        has_result: bool,
        rests: &mut Rests,
        context: &mut ActContext,
    ) -> Status {
        let (action, task) = (&context.domain[self.act.action], Task::Action(self.act.action));
        if let Status::Success(result) = status {
            let fact = action.operation.as_ref().and_then(|it| it.result).filter(|_| has_result);
            let result = fact.map(|fact| (Slot::Fact(fact), result));
            if context.apply(result, &action.effects, (task, &self.act.args), rests) {
                if !rests.is_empty() {
                    rests.finished(Branch::anywhere(task).key);
                }
                context.events.push(Event::Success(self.act.clone()));
                return status;
            }
            status = Status::Failure("its effects ran out of search steps, so none was applied");
        }
        if let Status::Failure(reason) = status {
            let reason = match context.apply(None, &action.failed, (task, &self.act.args), rests) {
                true => reason,
                false => "its `failed` effects ran out of search steps, so none was applied",
            };
            context.events.push(Event::Failure {
                act: self.act.clone(),
                ticks: self.ticks,
                reason,
            });
        }
        status
    }

    /// Stops it, and applies its `finally`.
    pub fn abort(self, context: &mut ActContext) {
        match self.progress {
            Progress::InWorld => context.world.abort(context.agent),
            Progress::InGame(ticket) => context.world.abort_declared(ticket),
            Progress::Counting(_) | Progress::Ending(_) => {}
        }
        let (finally, task) =
            (&context.domain[self.act.action].finally, Task::Action(self.act.action));
        context.apply(None, finally, (task, &self.act.args), &mut Rests::default());
        context.events.push(Event::Abort(self.act));
    }

    /// The same activity after an edit, unless the edit removed its action or changed its `do` or
    /// its `finally`.
    pub fn carried_over(&self, old: &Domain, new: &Domain) -> Option<Self> {
        let was = &old[self.act.action];
        let (id, action) = (0..).zip(&new.actions).find(|(_, action)| action.name == was.name)?;
        let [before, after] = [was, action]
            .map(|a| a.operation.as_ref().map(|o| (o.wording, o.operator.is_of_world())));
        let bodies =
            [(self.act.action, old), (ActionId(id), new)].map(|(id, domain)| body_of(id, domain));
        let [body_before, body_after] = bodies.map(|body| body.map(|body| body.wording));
        if before != after
            || (self.stand_in.is_some() && body_before != body_after)
            || was.finally_wording != action.finally_wording
            || was.params.len() != action.params.len()
        {
            return None;
        }
        let renaming = Renaming::new(old, new);
        let renamed =
            |args: &Args| args.iter().map(|arg| renaming.value(*arg)).collect::<Option<Args>>();
        let args = renamed(&self.act.args)?;
        let stand_in = match &self.stand_in {
            Some(args) => Some(Box::new(renamed(args)?)),
            None => None,
        };
        let rename = |prediction: &Prediction| {
            Some(Prediction {
                slot: renaming.slot(&prediction.slot)?,
                was: renaming.value(prediction.was)?,
                value: renaming.value(prediction.value)?,
            })
        };
        let predictions = self.predictions.iter().filter_map(rename).collect();
        Some(Self { act: Act { action: ActionId(id), args }, predictions, stand_in, ..*self })
    }
}

/// Works out the arguments of an action's operator, and its predictions. Returns whether there were steps enough.
#[inline(never)]
fn prepare(
    act: &Act,
    (args, predictions): (&mut Args, &mut Rare<Prediction>),
    rests: &mut Rests,
    context: &mut ActContext,
) -> bool {
    let (task, domain) = (Task::Action(act.action), context.domain);
    let (code, budget) = (&domain.code()[act.action], allowance(task, rests));
    let mut state = context.planning_state(budget);
    *args = state.values(&code.operands, &act.args);
    if code.predicts {
        let start = state.mark();
        for effect in &domain[act.action].effects {
            state.apply_and_tell(effect, &act.args, &mut |slot, value| {
                predictions.extend(effect.predicted.then_some(Prediction {
                    slot,
                    was: value,
                    value,
                }));
            });
        }
        state.undo_to(start);
        for prediction in predictions {
            prediction.was = state.get(prediction.slot.clone());
        }
    }
    let left = state.budget;
    context.pay(task, budget, left, rests)
}

fn failing(reason: &'static str) -> Progress {
    Progress::Ending(Status::Failure(reason))
}

const BODY_RAN_OUT: &str = "its operator's body ran out of search steps, so it changed nothing";

/// The body of the declared operator that an action does.
fn body_of(action: ActionId, domain: &Domain) -> Option<&OperatorBody> {
    match domain[action].operation.as_ref()?.operator {
        Operator::Declared(index) if IS_FULL => domain.operators[index as usize].body.as_deref(),
        _ => None,
    }
}

/// Starts an operator of the language or of the world.
#[inline]
fn begin(
    operator: Operator,
    args: &[Value],
    random: &mut Random,
    context: &mut ActContext,
) -> Progress {
    match operator {
        Operator::Wait => Progress::Counting(ticks_in(seconds(args, random))),
        Operator::Roll => roll(args[0].number(), args[1].number(), random),
        Operator::Fail | Operator::Declared(_) => failing("it does `fail()`"),
        Operator::World(operator) => {
            context.world.start(context.agent, operator, args);
            Progress::InWorld
        }
    }
}

fn begin_body(
    body: &OperatorBody,
    env: &[Value],
    random: &mut Random,
    context: &mut ActContext,
) -> Progress {
    let asked = context.ask(|state| {
        let fails = body.fails_when.as_ref().is_some_and(|it| state.eval(it, env).is_true());
        let args = body.operation.as_ref().map_or(body.takes.as_slice(), |it| &it.args);
        (fails, state.eval_all(args, env))
    });
    match (asked, &body.operation) {
        (None, _) => failing(BODY_RAN_OUT),
        (Some((true, _)), _) => failing("its operator's `fails when` is true"),
        (Some((_, args)), Some(operation)) => begin(operation.operator, &args, random, context),
        (Some((_, takes)), None) => {
            Progress::Counting(ticks_in(takes.first().map_or(1.0, |it| it.number())))
        }
    }
}

/// The time of a `wait`, which draws a random number only if it is given two.
fn seconds(args: &[Value], random: &mut Random) -> f64 {
    let first = args[0].number();
    args.get(1).map_or(first, |last| first + (last.number() - first) * random.fine_fraction())
}

fn roll(a: f64, b: f64, random: &mut Random) -> Progress {
    let (low, high) = (a.min(b).ceil(), a.max(b).floor());
    match (b - a).is_finite() && low <= high {
        true => {
            let number = high.min(low + ((high - low + 1.0) * random.fine_fraction()).floor());
            Progress::Ending(Status::Success(number.into()))
        }
        false => failing("`roll` needs two finite numbers with a whole number between them"),
    }
}
