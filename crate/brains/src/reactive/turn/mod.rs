mod effort;

use skulk_model::{Call, Cooldowns, Domain, PlanningBuffers, PlanningState, Random, Rare, Task};

pub use self::effort::{Effort, Extent};
use crate::activity::Prediction;
use crate::scopes::Scopes;
use crate::{Activity, Note, Observer, Perception, Plan, Unobserved};

/// The context of one tick's decision, which all the paths of a brain share.
pub struct Turn<'a, 'd> {
    pub root: &'a Call,
    pub tick: u32,
    pub domain: &'d Domain,
    pub planning: &'a mut PlanningState<'d>,
    observer: &'a mut dyn Observer,
    is_listening: bool,
    pub random: &'a mut Random,
    pub cooldowns: &'a mut Cooldowns,
    /// Where halted steps go, to be aborted when the agent acts.
    pub halted: &'a mut Rare<Activity>,
    /// Distinguishes news from the agent's own effects. A first tick has none.
    pub perception: Option<&'a Perception<'a>>,
    pub just_predicted: &'a [Prediction],
    pub scopes: &'a Scopes,
    /// How many nodes have been opened on this tick.
    pub opened: u32,
    /// Set during a trial, which only checks whether a step could run. It is the tick from which an
    /// open call counts as a cycle. A trial uses no random numbers, starts no cooldown and tells
    /// the observer nothing.
    pub trial: Option<u32>,
    /// Whether this trial is reported to the observer.
    is_for_observer: bool,
    /// Whether a step has failed that a selector may come to wait on.
    pub has_new_failure: bool,
    pub effort: &'a mut Effort,
    /// The search steps that had been used when the latest step was entered.
    pub began: u64,
    pub progress: Progress,
}

/// What a tick has done so far.
#[derive(Clone, Copy)]
pub struct Progress {
    /// Whether it changed the brain.
    pub changed: bool,
    /// Whether the running steps or the states are among what changed.
    pub shows: bool,
    /// Whether it picked a step, or went to a state.
    pub picked: bool,
    /// The first tick on which a timer that was read will run out.
    pub wake: u32,
    /// In search steps.
    pub used: u64,
}

impl<'a, 'd> Turn<'a, 'd> {
    #[inline]
    pub fn new(
        (root, tick): (&'a Call, u32),
        (planning, effort): (&'a mut PlanningState<'d>, &'a mut Effort),
        observer: &'a mut dyn Observer,
        random: &'a mut Random,
        cooldowns: &'a mut Cooldowns,
        halted: &'a mut Rare<Activity>,
    ) -> Self {
        let progress =
            Progress { changed: false, shows: false, picked: false, wake: u32::MAX, used: 0 };
        Self {
            root,
            tick,
            domain: planning.domain(),
            effort,
            began: 0,
            planning,
            is_listening: observer.is_listening(),
            observer,
            random,
            cooldowns,
            halted,
            perception: None,
            just_predicted: &[],
            scopes: Scopes::NONE,
            opened: 0,
            trial: None,
            is_for_observer: false,
            has_new_failure: false,
            progress,
        }
    }

    #[inline(always)]
    pub fn is_observed(&self) -> bool {
        self.is_listening
    }

    #[inline(always)]
    pub fn note(&mut self, note: Note, stack: &Plan) {
        if self.is_listening {
            self.pass_on(note, stack);
        }
    }

    fn pass_on(&mut self, note: Note, stack: &Plan) {
        if self.trial.is_none() {
            self.observer.note(note, stack, self.planning);
        } else if self.is_for_observer
            && let Some(tried) = as_tried(note, stack)
        {
            self.tell(tried, stack);
        }
    }

    /// Sends a note to the observer, even during a trial.
    pub fn tell(&mut self, note: Note, stack: &Plan) {
        self.observer.note(note, stack, self.planning);
    }

    /// Makes a trial for the observer's sake alone, so it costs the brain nothing.
    pub fn for_observer(&mut self, trial: impl FnOnce(&mut Self)) {
        if self.is_listening {
            let (budget, effort) = (self.planning.budget, self.effort.clone());
            self.is_for_observer = true;
            trial(self);
            (self.is_for_observer, self.planning.budget, *self.effort) = (false, budget, effort);
        }
    }

    /// Makes a trial in the state as it would be without this tick's news, if there may be any.
    pub fn without_news<T>(&mut self, trial: impl FnOnce(&mut Turn) -> T) -> Option<T> {
        self.without_news_expecting(&[], trial)
    }

    /// The same, where these predictions are not news.
    pub fn without_news_expecting<T>(
        &mut self,
        expected: &[Prediction],
        trial: impl FnOnce(&mut Turn) -> T,
    ) -> Option<T> {
        let perception = self.perception.filter(|it| it.may_have_news())?;
        let buffers = &mut PlanningBuffers::default();
        let planning = &mut perception.without_news(expected.iter(), buffers, self.planning.budget);
        let Self { root, tick, random, cooldowns, halted, effort, .. } = self;
        let observer = &mut Unobserved;
        let mut turn =
            Turn::new((root, *tick), (planning, effort), observer, random, cooldowns, halted);
        turn.trial = Some(*tick);
        let answer = trial(&mut turn);
        self.planning.budget = planning.budget;
        Some(answer)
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

/// Turns a trial's note into a [`Note::Tried`], if it is about a guard.
fn as_tried<'a>(note: Note<'a>, stack: &'a Plan) -> Option<Note<'a>> {
    let (at, task, env) = match note {
        Note::Rejected { at, task, env, .. } => (at, task, env),
        Note::Opened(id) => (stack[id].at, Task::Compound(stack[id].compound), stack.variables(id)),
        Note::Added => {
            let step = stack.steps.last()?;
            (step.at, Task::Action(step.action), stack.args(step))
        }
        _ => return None,
    };
    Some(Note::Tried { at, task, env, passes: !matches!(note, Note::Rejected { .. }) })
}
