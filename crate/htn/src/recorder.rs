//! A game's last minutes, as stretches: a save, and a log of all that the game did and said after it.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skulk_brains::Event as Raised;
use skulk_model::{AgentId, Args, ObjectId, Slot, StableHasher, Value};

use crate::function::Function;
use crate::translate::Translator;
use crate::{Status, TICKS_PER_SECOND};

/// A recording is cut into this many stretches, and drops the oldest one whole.
const STRETCHES: usize = 4;
const MOST_BYTES: usize = 256 << 20;

/// How much a recording keeps. It drops its oldest part to stay within both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RecordingLimits {
    /// Of game time, by default 120. It holds at least this much, and up to a quarter more.
    pub seconds: f64,
    /// Of memory: by default 64 MiB, and at most 256. It may pass this if a save of the brains takes more than a quarter.
    pub bytes: usize,
}

impl Default for RecordingLimits {
    fn default() -> Self {
        Self { seconds: 120.0, bytes: 64 << 20 }
    }
}

/// One line of the log. The order of the variants is its format. An agent is given by its id.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Entry<'a> {
    /// Ends a tick: how many agents decided if the budget ran out, and a [`digest`] of the events.
    Tick(Option<usize>, u32),
    /// With its kind and the seed.
    Spawn(u64, usize, u64),
    Remove(u64),
    /// Only a change is logged. A shared value has no agent.
    Write(Option<u64>, Slot, Value),
    Position(u64, Value),
    /// All the entities that the agent knows now.
    Knows(u64, Cow<'a, [ObjectId]>),
    Forget(Vec<u64>),
    Reload(Arc<str>),
    SearchLimit(u64),
    /// The game has set this fact or relation for the first time, perhaps to the value that it had.
    Feeds(usize),
    /// The next entry knows it only by its hash.
    Text(Arc<str>),
    /// Only one that differs from that of the agent's last decision is logged.
    Answer(u64, Function, Args, Option<Value>),
    /// Of the operator that ticked in this place, from 1, in the agent's turn. Any other is still running.
    Ending(u64, u32, Status),
}

pub(crate) struct Stretch {
    pub start: Vec<u8>,
    pub log: Vec<u8>,
    pub ticks: u32,
}

pub(crate) struct Recorder {
    most_ticks: u32,
    most_bytes: usize,
    earlier: VecDeque<Stretch>,
    latest: Stretch,
    /// Of this tick's events so far.
    pub digest: u32,
}

/// Adds an event to a sum, so that the order of the agents' turns does not matter.
pub(crate) fn digest(sum: u32, agent: AgentId, event: &Raised) -> u32 {
    let hash = match event {
        Raised::Plan(plan) => StableHasher::of(&(agent, 0_u32, plan.steps.len())),
        Raised::SkippedPlan | Raised::NoPlan | Raised::Unfinished(_) => StableHasher::of(&agent),
        Raised::Start(act) => StableHasher::of(&(agent, 1_u32, act)),
        Raised::Success(act) => StableHasher::of(&(agent, 2_u32, act.action)),
        Raised::Failure { act, .. } => StableHasher::of(&(agent, 3_u32, act.action)),
        Raised::Abort(act) => StableHasher::of(&(agent, 4_u32, act.action)),
    };
    sum.wrapping_add(hash as u32)
}

impl Stretch {
    fn new(start: Vec<u8>) -> Self {
        Self { start, log: Vec::new(), ticks: 0 }
    }

    fn bytes(&self) -> usize {
        self.start.len() + self.log.len()
    }
}

impl Recorder {
    pub fn new(limits: RecordingLimits, start: Vec<u8>) -> Self {
        Self {
            most_ticks: (limits.seconds * f64::from(TICKS_PER_SECOND)).ceil() as u32,
            most_bytes: limits.bytes.min(MOST_BYTES),
            earlier: VecDeque::new(),
            latest: Stretch::new(start),
            digest: 0,
        }
    }

    /// Forgets all that it holds.
    pub fn start_again(&mut self, start: Vec<u8>) {
        self.earlier.clear();
        self.latest = Stretch::new(start);
    }

    #[inline]
    pub fn note(&mut self, entry: &Entry) {
        let log = std::mem::take(&mut self.latest.log);
        self.latest.log = postcard::to_extend(entry, log).expect("every entry can be written");
    }

    pub fn note_text(&mut self, value: Value, translator: &Translator) {
        if let Value::Text(id) = value
            && let Some(text) = translator.text(id)
        {
            self.note(&Entry::Text(text.clone()));
        }
    }

    pub fn end_tick(&mut self, turns: Option<usize>) {
        self.note(&Entry::Tick(turns, self.digest));
        self.latest.ticks += 1;
    }

    /// A stretch is at least as long as its save, or else a small limit would make a save on every tick.
    pub fn is_due_a_cut(&self) -> bool {
        let Stretch { start, log, ticks } = &self.latest;
        *ticks >= (self.most_ticks / STRETCHES as u32).max(TICKS_PER_SECOND)
            || log.len() > (self.most_bytes / STRETCHES).max(start.len())
    }

    pub fn cut(&mut self, start: Vec<u8>) {
        self.latest.log.shrink_to_fit();
        self.earlier.push_back(std::mem::replace(&mut self.latest, Stretch::new(start)));
        // The new stretch needs room to grow. The one before it stays, or nothing might be left.
        let room = self.most_bytes - self.most_bytes / STRETCHES;
        while self.stretches().skip(1).map(|it| it.ticks).sum::<u32>() >= self.most_ticks.max(1)
            || self.earlier.len() > 1 && self.stretches().map(Stretch::bytes).sum::<usize>() > room
        {
            self.earlier.pop_front();
        }
    }

    /// The oldest first.
    pub fn stretches(&self) -> impl DoubleEndedIterator<Item = &Stretch> + Clone {
        self.earlier.iter().chain([&self.latest])
    }
}
