//! Adapts a game to the `World` interface that a brain expects.

use std::cell::RefCell;
use std::sync::Arc;

use skulk_model::{
    AgentId, Assumption, DefinitionId, MapSense, ObjectId, OperatorId, Point, SenseId, Senses,
    Status as Inner, TypeId, Value, World,
};

use crate::agent::{Answers, Function, Known};
use crate::translate::Translator;
use crate::{Call, Error, Map, Operators, Question, Status, map};

const REFUSED: Inner = Inner::Failure("the game's operator failed");

/// The operators that are running. A ticket is an index.
#[derive(Default)]
pub(crate) struct Calls {
    running: Vec<Option<Call>>,
    /// By agent, the ticket of the map's operator that it is running. It has one at a time.
    on_map: Map<u64, u32>,
    free: Vec<u32>,
    started: u64,
    pub errors: Vec<Error>,
}

/// The game, as one agent calls it.
pub(crate) struct Game<'a> {
    pub agent: u64,
    pub me: Value,
    pub calls: &'a mut Calls,
    pub translator: &'a mut Translator,
    pub operators: &'a mut dyn Operators,
}

/// The game as it is now.
pub(crate) struct Host<'a> {
    known: &'a Known,
    /// A brain asks its questions through a shared reference.
    game: RefCell<Game<'a>>,
    /// Whether answers are kept, as they are during a decision. Acting may change them.
    keeps_answers: bool,
    answers: RefCell<Option<Box<Answers>>>,
}

/// The game as it was at an agent's last decision.
pub(crate) struct Before<'a, 'b> {
    pub known: &'a Known,
    pub position: Option<Point>,
    pub answers: Option<&'a Answers>,
    pub now: &'a Host<'b>,
}

impl<'a> Host<'a> {
    pub fn for_acting(known: &'a Known, game: Game<'a>) -> Self {
        Self { known, game: game.into(), keeps_answers: false, answers: None.into() }
    }

    pub fn for_deciding(known: &'a Known, game: Game<'a>) -> Self {
        Self { keeps_answers: true, ..Self::for_acting(known, game) }
    }

    pub fn into_answers(self) -> Option<Box<Answers>> {
        self.answers.into_inner()
    }

    fn position(&self) -> Option<Point> {
        self.known.position
    }

    fn me(&self) -> Value {
        self.game.borrow().me
    }

    fn answer(&self, function: Function, args: &[Value]) -> Option<Value> {
        let ask = || self.game.borrow_mut().ask(function, args);
        if !self.keeps_answers {
            return ask();
        }
        let mut answers = self.answers.borrow_mut();
        *answers.get_or_insert_default().entry((function, args.into())).or_insert_with(ask)
    }
}

impl Before<'_, '_> {
    fn position(&self) -> Option<Point> {
        self.position
    }

    fn me(&self) -> Value {
        self.now.me()
    }

    /// An answer that the agent did not ask for then is not known to have changed.
    fn answer(&self, function: Function, args: &[Value]) -> Option<Value> {
        let given = self.answers.and_then(|answers| answers.get(&(function, args.into())));
        given.copied().unwrap_or_else(|| self.now.answer(function, args))
    }
}

impl Game<'_> {
    fn ask(&mut self, function: Function, args: &[Value]) -> Option<Value> {
        let (agent, model) = (self.agent, &self.translator.domain.0.model);
        let (function, ty) = match function {
            Function::Declared(id) => (model[id].name.as_str(), model[id].ty),
            Function::OfMap(id) => (model[id].name, model[id].result),
        };
        let args: Vec<_> = args.iter().map(|arg| self.translator.outward(*arg)).collect();
        let given = self.operators.answer(&Question { agent, function, args: &args })?;
        match self.translator.inward(&given, ty, function) {
            Ok(inner) => {
                self.translator.keep(&given, inner);
                Some(inner)
            }
            Err(error) => {
                let message = format!("agent {agent} got a bad answer: {error}");
                self.calls.errors.push(Error::new(error.kind(), message));
                None
            }
        }
    }

    /// Gives the call's ticket.
    fn start(&mut self, operator: Arc<str>, args: &[Value]) -> u32 {
        let Calls { running, free, started, .. } = self.calls;
        let args = args.iter().map(|arg| self.translator.outward(*arg)).collect();
        let call = Call { id: *started, agent: self.agent, operator, args, ticks: 0 };
        *started += 1;
        let ticket = free.pop().unwrap_or_else(|| {
            running.push(None);
            running.len() as u32 - 1
        });
        self.operators.start(running[ticket as usize].insert(call));
        ticket
    }

    fn end(&mut self, ticket: u32) -> Option<Call> {
        self.calls.free.push(ticket);
        self.calls.running[ticket as usize].take()
    }

    /// Finds the operator by name, because a reload may have changed its declaration.
    fn succeed(&mut self, operator: &str, result: &crate::Value) -> Inner {
        let mut declared = self.translator.domain.0.model.operators.iter();
        let ty = declared.find(|it| it.name == operator).and_then(|it| it.result);
        match ty.map_or(Ok(Value::None), |ty| self.translator.inward(result, ty, operator)) {
            Ok(inner) => {
                self.translator.keep(result, inner);
                Inner::Success(inner)
            }
            Err(error) => {
                let message = format!("agent {} got a bad result: {error}", self.agent);
                self.calls.errors.push(Error::new(error.kind(), message));
                Inner::Failure("the game gave a result of the wrong type")
            }
        }
    }
}

impl World for Host<'_> {
    fn start(&mut self, _: AgentId, operator: OperatorId, args: &[Value]) {
        let game = self.game.get_mut();
        let spec = &game.translator.domain.0.model.vocabulary.operators[operator.0 as usize];
        let ticket = game.start(spec.name.into(), args);
        game.calls.on_map.insert(game.agent, ticket);
    }

    fn run(&mut self, _: AgentId) -> Inner {
        let game = self.game.get_mut();
        let Some(&ticket) = game.calls.on_map.get(&game.agent) else { return REFUSED };
        let status = self.run_declared(ticket);
        if status != Inner::Running {
            let game = self.game.get_mut();
            game.calls.on_map.swap_remove(&game.agent);
        }
        status
    }

    fn abort(&mut self, _: AgentId) {
        let game = self.game.get_mut();
        if let Some(ticket) = game.calls.on_map.swap_remove(&game.agent) {
            self.abort_declared(ticket);
        }
    }

    fn start_declared(&mut self, operator: u32, args: &[Value]) -> Option<u32> {
        let game = self.game.get_mut();
        Some(game.start(game.translator.domain.0.operators[operator as usize].clone(), args))
    }

    fn run_declared(&mut self, ticket: u32) -> Inner {
        let game = self.game.get_mut();
        let Some(call) = &mut game.calls.running[ticket as usize] else { return REFUSED };
        let result = match game.operators.tick(call) {
            Status::Running => {
                call.ticks = call.ticks.saturating_add(1);
                return Inner::Running;
            }
            Status::Success => Some(crate::Value::None),
            Status::SuccessWith(result) => Some(result),
            Status::Failure => None,
        };
        let ended = game.end(ticket).zip(result);
        ended.map_or(REFUSED, |(call, result)| game.succeed(&call.operator, &result))
    }

    fn abort_declared(&mut self, ticket: u32) {
        let game = self.game.get_mut();
        if let Some(call) = game.end(ticket) {
            game.operators.abort(&call);
        }
    }
}

/// A game's senses are in each agent's memory, so the world only has to answer questions, and say
/// where the agent is and which entities it knows.
/// An entity that is gone has been removed from every memory.
macro_rules! senses_for {
    ($($owner:ty),*) => {$(
        impl Senses for $owner {
            fn objects(&self, _: AgentId, kind: TypeId, out: &mut Vec<ObjectId>) {
                out.extend(self.known.of(kind));
            }

            fn revision(&self, _: AgentId) -> u64 {
                self.known.revision
            }

            fn ask(&self, _: AgentId, function: DefinitionId, args: &[Value]) -> Option<Value> {
                self.answer(Function::Declared(function), args)
            }

            fn sense(&self, _: AgentId, id: SenseId, args: &[Value], plan: &[Assumption]) -> Value {
                if id == MapSense::Position.id() {
                    return self.position().into();
                }
                let args = map::as_planned(id, args, self.me(), plan);
                self.answer(Function::OfMap(id), &args).unwrap_or_else(|| map::default_answer(id))
            }

            fn exists(&self, _: ObjectId) -> bool {
                true
            }

            fn name(&self, _: ObjectId) -> String {
                String::new()
            }
        }
    )*};
}

senses_for! { Host<'_>, Before<'_, '_> }
