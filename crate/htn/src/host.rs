//! Adapts a game to the `World` interface that a brain expects.

use std::cell::RefCell;
use std::sync::Arc;

use skulk_model::{AgentId, OperatorId, Status as Inner, Value, World};
use smallvec::SmallVec;

use crate::agent::{Calls, Known};
use crate::function::{Answers, Function};
use crate::recorder::{Entry, Recorder};
use crate::sensing::{Informant, Sensed};
use crate::translate::Translator;
use crate::{Call, Error, Operators, Question, Status};

const REFUSED: Inner = Inner::Failure("the game's operator failed");

/// What all agents share as they call the game.
pub(crate) struct Line {
    pub translator: Translator,
    /// How many calls have started.
    pub started: u64,
    pub errors: Vec<Error>,
    pub recorder: Option<Box<Recorder>>,
}

/// The game, as one agent calls it in one turn.
pub(crate) struct Game<'a> {
    pub agent: u64,
    pub line: &'a mut Line,
    pub calls: &'a mut Calls,
    pub operators: &'a mut dyn Operators,
    /// Those of this tick so far, so that nothing is asked twice.
    pub answers: Option<Arc<Answers>>,
    /// How many operators have ticked in this turn.
    pub ticked: u32,
}

/// The game as it is now.
pub(crate) struct Host<'a> {
    pub known: &'a Known,
    pub me: Value,
    /// Those of the agent's last decision, while it makes the next.
    pub answers_before: Option<&'a Answers>,
    /// A brain asks its questions through a shared reference.
    pub game: RefCell<Game<'a>>,
}

/// The same, for an agent that asks no questions.
pub(crate) struct Unasked<'a> {
    pub known: &'a Known,
    pub me: Value,
}

/// The game as it was at an agent's last decision.
pub(crate) struct Before<'a> {
    pub known: &'a Known,
    pub position: Value,
    pub answers: Option<&'a Answers>,
    pub now: &'a dyn Informant,
}

fn look_up(answers: Option<&Answers>, function: Function, args: &[Value]) -> Option<Option<Value>> {
    answers?.get(&(function, args.into())).copied()
}

impl Informant for Unasked<'_> {
    fn known(&self, _: AgentId) -> Option<&Known> {
        Some(self.known)
    }

    fn position(&self, _: AgentId) -> Value {
        self.known.position
    }

    fn me(&self, _: AgentId) -> Value {
        self.me
    }

    fn answer(&self, _: AgentId, _: Function, _: &[Value]) -> Option<Value> {
        None
    }
}

impl Informant for Host<'_> {
    fn known(&self, _: AgentId) -> Option<&Known> {
        Some(self.known)
    }

    fn position(&self, _: AgentId) -> Value {
        self.known.position
    }

    fn me(&self, _: AgentId) -> Value {
        self.me
    }

    fn answer(&self, _: AgentId, function: Function, args: &[Value]) -> Option<Value> {
        let (game, question) = (&mut *self.game.borrow_mut(), (function, args.into()));
        if let Some(known) = game.answers.as_ref().and_then(|answers| answers.get(&question)) {
            return *known;
        }
        let answer = game.ask(function, args);
        let Line { recorder, translator, .. } = game.line;
        // A replay has the agent's last answers too.
        if let Some(recorder) = recorder
            && look_up(self.answers_before, function, args) != Some(answer)
        {
            recorder.note_text(answer.into(), translator);
            recorder.note(&Entry::Answer(game.agent, function, args.into(), answer));
        }
        Arc::make_mut(game.answers.get_or_insert_default()).insert(question, answer);
        answer
    }
}

impl Informant for Before<'_> {
    fn known(&self, _: AgentId) -> Option<&Known> {
        Some(self.known)
    }

    fn position(&self, _: AgentId) -> Value {
        self.position
    }

    fn me(&self, agent: AgentId) -> Value {
        self.now.me(agent)
    }

    /// An answer that the agent did not ask for then is not known to have changed.
    fn answer(&self, agent: AgentId, function: Function, args: &[Value]) -> Option<Value> {
        look_up(self.answers, function, args)
            .unwrap_or_else(|| self.now.answer(agent, function, args))
    }
}

impl Game<'_> {
    fn ask(&mut self, function: Function, inner: &[Value]) -> Option<Value> {
        let (agent, Line { translator, errors, .. }) = (self.agent, &mut *self.line);
        let (name, ty) = function.signature(&translator.domain.0.model);
        let args: SmallVec<[_; 3]> = inner.iter().map(|arg| translator.outward(*arg)).collect();
        let question = Question { agent, function: name, args: &args, inner: (function, inner) };
        let given = self.operators.answer(&question)?;
        match translator.inward(&given, ty, name) {
            Ok(inner) => {
                translator.keep(&given, inner);
                Some(inner)
            }
            Err(error) => {
                let message = format!("agent {agent} got a bad answer: {error}");
                errors.push(Error::new(error.kind(), message));
                None
            }
        }
    }

    /// Gives the call's ticket.
    fn start(&mut self, operator: Arc<str>, args: &[Value]) -> u32 {
        let (line, running) = (&mut *self.line, &mut self.calls.running);
        let args = args.iter().map(|arg| line.translator.outward(*arg)).collect();
        let call = Call { id: line.started, agent: self.agent, operator, args, ticks: 0 };
        line.started += 1;
        let ticket = running.iter().position(Option::is_none).unwrap_or_else(|| {
            running.push(None);
            running.len() - 1
        });
        self.operators.start(running[ticket].insert(call));
        ticket as u32
    }

    pub fn run_on_map(&mut self) -> Inner {
        let status = self.calls.on_map.map_or(REFUSED, |ticket| self.run(ticket));
        if status != Inner::Running {
            self.calls.on_map = None;
        }
        status
    }

    #[inline]
    pub fn run(&mut self, ticket: u32) -> Inner {
        let Some(Some(call)) = self.calls.running.get_mut(ticket as usize) else { return REFUSED };
        let status = self.operators.tick(call);
        self.ticked += 1;
        let result = match &status {
            Status::Running => {
                call.ticks = call.ticks.saturating_add(1);
                return Inner::Running;
            }
            Status::Success => Some(None),
            Status::SuccessWith(result) => Some(Some(result)),
            Status::Failure => None,
        };
        if let Some(recorder) = &mut self.line.recorder {
            recorder.note(&Entry::Ending(self.agent, self.ticked, status.clone()));
        }
        let ended = self.end(ticket).zip(result);
        ended.map_or(REFUSED, |(call, result)| self.succeed(&call.operator, result))
    }

    fn end(&mut self, ticket: u32) -> Option<Call> {
        self.calls.running.get_mut(ticket as usize)?.take()
    }

    /// Finds the operator by name, because a reload may have changed its declaration.
    fn succeed(&mut self, operator: &str, result: Option<&crate::Value>) -> Inner {
        let Line { translator, errors, .. } = self.line;
        let mut declared = translator.domain.0.model.operators.iter();
        let ty = declared.find(|it| it.name == operator).and_then(|it| it.result);
        let read = match (ty, result) {
            (None, _) => Ok(Value::None),
            (Some(ty), Some(result)) => translator
                .inward(result, ty, operator)
                .inspect(|inner| translator.keep(result, *inner)),
            (Some(ty), None) => {
                let ty = translator.domain.0.model.type_name(ty);
                let why =
                    format!("`{operator}` must give a result of the type `{ty}`, and gave none");
                Err(Error::new(crate::ErrorKind::Type, why))
            }
        };
        match read {
            Ok(inner) => Inner::Success(inner),
            Err(error) => {
                let message = format!("agent {} got a bad result: {error}", self.agent);
                errors.push(Error::new(error.kind(), message));
                Inner::Failure("the game gave a result of the wrong type")
            }
        }
    }
}

impl<'a> Sensed<Host<'a>> {
    fn game(&mut self) -> &mut Game<'a> {
        self.0.game.get_mut()
    }
}

impl World for Sensed<Host<'_>> {
    fn start(&mut self, _: AgentId, operator: OperatorId, args: &[Value]) {
        let game = self.game();
        let spec = &game.line.translator.domain.0.model.vocabulary.operators[operator.0 as usize];
        game.calls.on_map = Some(game.start(spec.name.into(), args));
    }

    fn run(&mut self, _: AgentId) -> Inner {
        self.game().run_on_map()
    }

    fn abort(&mut self, _: AgentId) {
        if let Some(ticket) = self.game().calls.on_map.take() {
            self.abort_declared(ticket);
        }
    }

    fn start_declared(&mut self, operator: u32, args: &[Value]) -> Option<u32> {
        let game = self.game();
        Some(game.start(game.line.translator.domain.0.operators[operator as usize].clone(), args))
    }

    fn run_declared(&mut self, ticket: u32) -> Inner {
        self.game().run(ticket)
    }

    fn abort_declared(&mut self, ticket: u32) {
        let game = self.game();
        if let Some(call) = game.end(ticket) {
            game.operators.abort(&call);
        }
    }
}
