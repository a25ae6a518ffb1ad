use skulk_model::{Call, Domain, Draft, Random};

use super::Cooldowns;
use crate::{Activity, Note, Observer, Plan};

/// One tick's deciding, which all the strands of a brain share.
pub struct Turn<'a, 'd> {
    pub root: &'a Call,
    pub tick: u32,
    pub domain: &'d Domain,
    pub draft: &'a mut Draft<'d>,
    observer: &'a mut dyn Observer,
    pub random: &'a mut Random,
    pub cooldowns: &'a mut Cooldowns,
    /// Where halted steps go, to be aborted when the agent acts.
    pub halted: &'a mut Vec<Activity>,
    /// While a selector only asks whether a child could run: the tick on which it was opened. Such
    /// a trial draws nothing, starts no cooldown and tells the observer nothing.
    pub trial: Option<u32>,
    pub progress: Progress,
}

/// What a tick has come to.
#[derive(Clone, Copy)]
pub struct Progress {
    /// Whether it left the brain otherwise than it found it.
    pub changed: bool,
    /// Whether the running steps or the states are among what changed.
    pub shows: bool,
    /// Whether it picked a step, or went to a state.
    pub picked: bool,
    /// The first tick on which a timer that was read will run out.
    pub wake: u32,
}

impl<'a, 'd> Turn<'a, 'd> {
    pub fn new(
        root: &'a Call,
        tick: u32,
        draft: &'a mut Draft<'d>,
        observer: &'a mut dyn Observer,
        random: &'a mut Random,
        cooldowns: &'a mut Cooldowns,
        halted: &'a mut Vec<Activity>,
    ) -> Self {
        let progress = Progress { changed: false, shows: false, picked: false, wake: u32::MAX };
        let (domain, trial) = (draft.domain(), None);
        Self { root, tick, domain, draft, observer, random, cooldowns, halted, trial, progress }
    }

    #[inline]
    pub fn note(&mut self, note: Note, stack: &Plan) {
        if self.trial.is_none() {
            self.observer.note(note, stack, self.draft);
        }
    }

    pub fn change(&mut self) {
        self.progress.changed |= self.trial.is_none();
    }

    pub fn show(&mut self) {
        self.change();
        self.progress.shows |= self.trial.is_none();
    }

    pub fn pick(&mut self) {
        self.show();
        self.progress.picked |= self.trial.is_none();
    }

    pub fn wake_at(&mut self, tick: u32) {
        self.progress.wake = self.progress.wake.min(tick);
    }
}
