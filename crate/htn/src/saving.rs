//! Saved games: all the brains, exactly as they are, with the source that they think with.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use skulk_model::stored::{self, MOST_COUNTED};
use skulk_model::{Shared, Task, TextId};

use crate::agent::{Agent, Agents};
use crate::envelope::Envelope;
use crate::{
    Brains, Call, DeclarationKind, Domain, Error, Map, Operators, Question, Status, Value,
};

/// What follows the source. Then come the agents, each with the index of its snapshot.
#[derive(Serialize, Deserialize)]
struct Head<'a> {
    owed: f64,
    seed: u64,
    started: u64,
    fed: Cow<'a, [bool]>,
    texts: Vec<Arc<str>>,
    shared: Cow<'a, Shared>,
    snapshots: Vec<Arc<Shared>>,
    turns: Cow<'a, Agents>,
}

/// The game, spared the calls of operators that an edit has changed or dropped. It could not read their arguments.
struct Patched<'a> {
    changed: BTreeSet<String>,
    operators: &'a mut dyn Operators,
}

impl Operators for Patched<'_> {
    fn tick(&mut self, call: &Call) -> Status {
        self.operators.tick(call)
    }

    fn abort(&mut self, call: &Call) {
        if !self.changed.contains(call.operator()) {
            self.operators.abort(call);
        }
    }

    fn resume(&mut self, call: &Call) {
        if !self.changed.contains(call.operator()) {
            self.operators.resume(call);
        }
    }

    fn answer(&mut self, question: &Question) -> Option<Value> {
        self.operators.answer(question)
    }
}

fn changed_operators(old: &Domain, new: &Domain) -> BTreeSet<String> {
    let [old, new] =
        [old, new].map(|domain| {
            let operators =
                domain.declarations().into_iter().filter(|it| it.kind == DeclarationKind::Operator);
            BTreeSet::from_iter(operators.map(|it| {
                (it.name, Vec::from_iter(it.parameters.into_iter().map(|it| it.value_type)))
            }))
        });
    old.difference(&new).map(|it| it.0.clone()).collect()
}

impl Brains {
    /// All the brains as bytes, for a saved game: plans, running steps, facts, claims, timers and random
    /// streams. They also hold the file's source. It fails only past the limit of 512 MiB, unpacked.
    ///
    /// ```
    /// # use skulk_htn::{Brains, Budget, Call, Domain, Status};
    /// let domain = Domain::from_source(
    ///     "action nap { do wait(60) }  action wake {}  sequence night { nap  wake }  agent cat = htn night",
    /// )?;
    /// let (mut brains, mut game) = (Brains::new(&domain), |_: &Call| Status::Running);
    /// brains.spawn(1, "cat")?;
    /// brains.tick(Budget::UNLIMITED, &mut game);
    /// let bytes = brains.save()?;
    ///
    /// let mut later = Brains::new(&domain);
    /// later.restore(&bytes, &mut game)?;
    /// assert_eq!(later.plan(1)?, brains.plan(1)?);
    /// # Ok::<(), skulk_htn::Error>(())
    /// ```
    pub fn save(&self) -> Result<Vec<u8>, Error> {
        Envelope::Save.seal(&self.state())
    }

    /// Replaces all the agents, the shared values, the seed and the time with those of a save. The same calls
    /// then give the same events as they would have after [`Brains::save`]. Keys stay valid.
    ///
    /// The operators that are running now are aborted, and then those of the save are
    /// [resumed](Operators::resume). If the file has been edited since the save, a
    /// [reload](Brains::reload) follows, and the game hears nothing of a call that the edit ends if its operator's
    /// parameters have changed. A recording starts again.
    ///
    /// It is refused if the save is damaged, or if the `agent` line of one of its agents is gone.
    pub fn restore(&mut self, save: &[u8], operators: &mut dyn Operators) -> Result<(), Error> {
        let (state, domain) = (Envelope::Save.open(save)?, self.domain().clone());
        let read = Self::from_state(&mut state.as_slice(), Some(&domain));
        let mut saved = read.ok_or_else(|| Envelope::Save.damaged())?;
        let is_edited = !Arc::ptr_eq(&saved.domain().0, &domain.0);
        let cast = saved.recast(&domain)?;

        self.calls().for_each(|call| operators.abort(call));
        let mut patched =
            Patched { changed: changed_operators(saved.domain(), &domain), operators };
        saved.calls().for_each(|call| patched.resume(call));
        saved.runtime.keeps_events = self.runtime.keeps_events;
        saved.runtime.crew = std::mem::take(&mut self.runtime.crew);
        saved.runtime.events = std::mem::take(&mut self.runtime.events);
        saved.runtime.work = std::mem::take(&mut self.runtime.work);
        if is_edited {
            saved.switch_to(&domain, cast, &mut patched);
            // These go on, as their `do` still suits the new declaration.
            let kept = saved.calls().filter(|call| patched.changed.contains(call.operator()));
            kept.for_each(|call| patched.operators.resume(call));
        }
        saved.keys = std::mem::take(&mut self.keys);
        let recorder = std::mem::replace(self, saved).runtime.line.recorder;
        if let Some(mut recorder) = recorder {
            recorder.start_again(self.state());
            self.begin_stretch(recorder);
        }
        Ok(())
    }

    fn calls(&self) -> impl Iterator<Item = &Call> {
        self.agents.iter().flat_map(|agent| agent.calls.running.iter().flatten())
    }

    /// What a save holds, unpacked.
    pub(crate) fn state(&self) -> Vec<u8> {
        let (domain, line) = (&self.domain().0, &self.runtime.line);
        let snapshots = self.agents.iter().filter_map(|agent| agent.shared_before.as_ref());
        let snapshots: Map<_, _> = snapshots.map(|it| (Arc::as_ptr(it), it)).collect();
        let head = Head {
            owed: self.owed,
            seed: self.seed,
            started: line.started,
            fed: Cow::Borrowed(&self.fed),
            texts: line.translator.texts().map(|it| it.1.clone()).collect(),
            shared: Cow::Borrowed(&self.runtime.shared),
            snapshots: snapshots.values().copied().cloned().collect(),
            turns: Cow::Borrowed(&self.agents),
        };
        let written = stored::within(&domain.model, || {
            let start = postcard::to_allocvec(&(&domain.source, head))?;
            self.agents.iter().try_fold(start, |bytes, agent| {
                let snapshot = agent.shared_before.as_ref().map(Arc::as_ptr);
                postcard::to_extend(
                    &(agent, snapshot.and_then(|it| snapshots.get_index_of(&it))),
                    bytes,
                )
            })
        });
        written.expect("between ticks, all state can be written")
    }

    /// Takes a state off the start of `bytes`. Its source is compiled, unless it is that of `known`.
    pub(crate) fn from_state(bytes: &mut &[u8], known: Option<&Domain>) -> Option<Self> {
        let source: String = take(bytes)?;
        // A checkout on another system may end its lines otherwise.
        let known = known.filter(|it| it.0.source.lines().eq(source.lines()));
        let domain = known.cloned().or_else(|| Domain::from_source(&source).ok())?;
        let mut brains = Self::new(&domain);
        stored::within(&domain.0.model, || {
            let Head { owed, seed, started, fed, texts, shared, snapshots, turns } = take(bytes)?;
            brains.agents = turns.into_owned().filled(|| {
                let (agent, snapshot): (Agent, Option<usize>) = take(bytes)?;
                let shared_before = snapshot.and_then(|index| snapshots.get(index).cloned());
                Some(Agent { shared_before, ..agent })
            })?;
            let is_sound =
                owed.abs() <= 1.0 && started < MOST_COUNTED && fed.len() == brains.fed.len();
            (brains.owed, brains.seed, brains.fed) = (owed, seed, fed.into_owned());
            (brains.runtime.line.started, brains.runtime.shared) = (started, shared.into_owned());
            texts
                .iter()
                .for_each(|text| brains.runtime.line.translator.learn(TextId::of(text), text));
            is_sound.then_some(())
        })?;
        brains.agents_fit().then_some(brains)
    }

    /// What the agents' own parts cannot check as they are read.
    fn agents_fit(&self) -> bool {
        let (domain, shared) = (&self.domain().0, &self.runtime.shared);
        let fits = |agent: &Agent| {
            let Some((_, kind)) = domain.kinds.get_index(agent.kind) else { return false };
            let frames = agent.brain.plan().into_iter().flat_map(|it| it.0.frames());
            kind.brain_kind.is_reactive() == agent.brain.reactive().is_some()
                && frames
                    .filter(|it| it.at.frame.is_none())
                    .all(|it| Task::Compound(it.compound) == kind.root.task)
                && domain.me(agent.kind, agent.id) == Ok(agent.memory.me)
                && agent.known.revision < MOST_COUNTED
                && agent.undecided_from.max(agent.brain.made_at()) <= shared.tick
                && agent.brain.scopes().iter().all(|scope| scope.opened <= shared.tick)
                && agent.calls.running.iter().flatten().all(|call| call.agent == agent.id)
        };
        let held = self.agents.iter().flat_map(|agent| {
            agent.brain.scopes().iter().filter_map(|scope| Some((scope.claim?, agent.index)))
        });
        let held: Vec<_> = held.collect();
        self.agents.iter().all(fits)
            && held.iter().all(|(object, holder)| shared.claims.holder(*object) == Some(*holder))
            && BTreeMap::from_iter(held).len() == shared.claims.iter().count()
    }
}

pub(crate) fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Option<T> {
    let (read, rest) = postcard::take_from_bytes(bytes).ok()?;
    *bytes = rest;
    Some(read)
}
