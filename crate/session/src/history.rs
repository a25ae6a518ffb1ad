//! A run that remembers its inputs, and so can go back to any tick.

use std::sync::Arc;

use crate::timeline::Chronicle;
use crate::{Deed, Input, Journal, Program, Run, TICKS_PER_SECOND};

/// A run that reaches no outcome ends in `timeout` after an hour.
pub(crate) const LAST_TICK: u32 = 3_600 * TICKS_PER_SECOND;
/// Ticks between copies of the run, at first. A seek replays at most one such stretch.
const FIRST_SPACING: u32 = 64;
/// Past this many copies of an agent, every other copy of the run is dropped.
const MAX_SAVED_AGENTS: usize = 8_192;
/// The same goes past this much source among the edited programs, which take many times as much.
const MAX_SAVED_SOURCE: usize = 1 << 20;
/// Search steps after which a stretch is cut short, to keep both seeks and advances quick.
pub(crate) const HEAVY: u64 = 200_000;

pub(crate) struct History {
    pub journal: Journal,
    /// Copies of the run at the starts of ticks, in order. The first is at tick 0.
    saved: Vec<Run>,
    spacing: u32,
    /// The run at the start of the present tick, before its inputs.
    start: Run,
    /// The same tick, once its inputs have arrived and its agents have decided.
    present: Run,
    /// The furthest tick that the run has reached.
    pub last_tick: u32,
    /// What the agents did, as far as that tick.
    pub chronicle: Chronicle,
}

impl History {
    pub fn new(program: &Program, seed: u32) -> Self {
        Self::replaying(program, seed, Vec::new())
    }

    /// Starts a run that will meet these inputs, which are in order.
    pub fn replaying(program: &Program, seed: u32, inputs: Vec<Input>) -> Self {
        let run = Run::new(program, seed.into());
        let mut history = Self {
            journal: Journal { source: program.source.to_string(), seed, inputs },
            saved: vec![run.clone()],
            spacing: FIRST_SPACING,
            present: run.clone(),
            start: run,
            last_tick: 0,
            chronicle: Chronicle::default(),
        };
        arrive(&mut history.present, &history.journal.inputs);
        history.chronicle.decide(&mut history.present);
        history
    }

    /// Replays a journal as far as `tick`.
    pub fn restore(journal: &Journal, tick: u32) -> Result<Self, String> {
        let program = Program::compile(&journal.source).map_err(|_| "the source has errors")?;
        if !journal.inputs.is_sorted_by_key(|input| input.tick) {
            return Err("the inputs are out of order".into());
        }
        let mut history = Self::replaying(&program, journal.seed, journal.inputs.clone());
        history.seek(tick);
        Ok(history)
    }

    pub fn present(&self) -> &Run {
        &self.present
    }

    pub fn start(&self) -> &Run {
        &self.start
    }

    /// A copy of the run at a tick that it has reached, with its inputs arrived and its agents yet
    /// to decide.
    pub fn run_before_deciding(&self, tick: u32) -> Run {
        let tick = tick.min(self.last_tick);
        let nearest = &self.saved[self.saved.partition_point(|run| run.tick <= tick) - 1];
        let mut run = if tick == self.start.tick { &self.start } else { nearest }.clone();
        arrive(&mut run, &self.journal.inputs);
        while run.tick < tick {
            run.decide();
            run.act();
            arrive(&mut run, &self.journal.inputs);
        }
        run
    }

    pub fn has_ended(&self) -> bool {
        self.present.has_ended() || self.present.tick >= LAST_TICK
    }

    /// Runs up to `ticks` ticks, and says how many. It stops early at the end, and after a heavy
    /// search, so that its caller can see to other things.
    pub fn advance(&mut self, ticks: u32) -> u32 {
        let spent = self.present.scratch.work.spent;
        let mut done = 0;
        while done < ticks && !self.has_ended() {
            let is_new = self.present.tick == self.last_tick;
            if is_new {
                self.chronicle.act(&mut self.present);
                self.last_tick += 1;
            } else {
                self.present.act();
            }
            done += 1;
            let heavy = self.present.scratch.work.spent - spent > HEAVY;
            if heavy || self.present.tick.is_multiple_of(self.spacing) {
                self.save(self.present.clone());
            }
            let last = heavy || done == ticks || self.has_ended();
            // An input can end the run too.
            if last || !inputs_at(&self.journal.inputs, self.present.tick).is_empty() {
                self.start = self.present.clone();
            }
            arrive(&mut self.present, &self.journal.inputs);
            if is_new {
                self.chronicle.decide(&mut self.present);
            } else {
                self.present.decide();
            }
            if last {
                break;
            }
        }
        done
    }

    /// Goes to a tick, or to the end if that comes first.
    pub fn seek(&mut self, tick: u32) {
        let nearest = &self.saved[self.saved.partition_point(|run| run.tick <= tick) - 1];
        if !(nearest.tick..=tick).contains(&self.present.tick) {
            self.start = nearest.clone();
            self.redo_tick();
        }
        while self.present.tick < tick && self.advance(tick - self.present.tick) > 0 {}
    }

    /// Does a deed on the present tick. That makes a new future, so the old one is forgotten.
    pub fn perform(&mut self, deed: Deed) -> Result<(), String> {
        let tick = self.present.tick;
        let mut inputs: Vec<Input> = inputs_at(&self.journal.inputs, tick).to_vec();
        inputs.pop_if(|last| supersedes(&deed, &last.deed));
        let mut run = self.start.clone();
        arrive(&mut run, &inputs);
        run.apply(&deed)?;
        self.chronicle.forget_from(tick);
        self.chronicle.decide(&mut run);
        self.present = run;

        inputs.push(Input { tick, deed });
        self.journal.inputs.retain(|input| input.tick < tick);
        self.journal.inputs.extend(inputs);
        self.saved.retain(|run| run.tick <= tick);
        self.last_tick = tick;
        Ok(())
    }

    fn redo_tick(&mut self) {
        self.present = self.start.clone();
        arrive(&mut self.present, &self.journal.inputs);
        self.present.decide();
    }

    fn save(&mut self, run: Run) {
        if self.saved.last().is_some_and(|last| last.tick >= run.tick) {
            return;
        }
        let programs = self.saved.chunk_by(|a, b| Arc::ptr_eq(&a.program.minds, &b.program.minds));
        let source: usize = programs.skip(1).map(|runs| weight(&runs[0].program)).sum();
        let agents = self.saved.len() * run.agents.len().max(4);
        let full = self.saved.len() > 8 && (agents > MAX_SAVED_AGENTS || source > MAX_SAVED_SOURCE);
        self.saved.push(run);
        if full {
            self.saved = std::mem::take(&mut self.saved).into_iter().step_by(2).collect();
            self.spacing = self.spacing.saturating_mul(2);
        }
    }
}

/// The length of the text that a program was compiled from, stock brains included.
fn weight(program: &Program) -> usize {
    let stock = program.minds.iter().filter_map(|mind| mind.stock);
    program.source.len() + stock.map(str::len).sum::<usize>()
}

pub(crate) fn inputs_at(inputs: &[Input], tick: u32) -> &[Input] {
    let from = |tick| inputs.partition_point(|input| input.tick < tick);
    &inputs[from(tick)..from(tick + 1)]
}

pub(crate) fn arrive(run: &mut Run, inputs: &[Input]) {
    for input in inputs_at(inputs, run.tick) {
        // Only a journal from elsewhere can hold a deed that fails. It fails alike on each replay.
        let _ = run.apply(&input.deed);
    }
}

/// Typing or dragging while paused leaves one input, not one for each key or pixel.
fn supersedes(new: &Deed, old: &Deed) -> bool {
    match (new, old) {
        (Deed::Edit(_), Deed::Edit(_)) => true,
        (Deed::Move { agent, .. }, Deed::Move { agent: other, .. }) => agent == other,
        _ => false,
    }
}
