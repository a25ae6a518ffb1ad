//! The brain that a source gives to one role.

use std::collections::BTreeSet;
use std::sync::Arc;

use skulk_diagnostic::Lines;
use skulk_learn::Fit;
use skulk_model::{
    BrainKind, Call, CompoundId, Domain, Gather, IS_FULL, Kind, Learner, Mentions, Step, Task,
    Value,
};

use super::headcount::facts_of;
use crate::policy::{Policy, fit_of};

/// The brain that all agents of one role share, or that one has to itself: its kind, domain and root.
#[derive(Clone, Debug)]
pub struct Mind {
    pub role: String,
    /// The one agent that it is for, such as `guard_1`.
    pub body: Option<String>,
    pub domain: Arc<Domain>,
    pub mentions: Arc<Mentions>,
    /// How many values each of its agents holds.
    pub facts: usize,
    pub brain_kind: BrainKind,
    pub root: Call,
    /// The object that has the agent's name, or `none`.
    pub me: Value,
    /// The compound tasks that are nested in others, and so cannot be called.
    pub nested: Arc<BTreeSet<CompoundId>>,
    /// The text that the domain's spans are in.
    pub source: Arc<str>,
    /// The world's own brain, if that is what this is.
    pub stock: Option<&'static str>,
    /// What a learner runs on. With none it acts at random.
    pub policy: Option<Policy>,
}

impl Mind {
    /// The line on which a task is defined.
    pub fn line_of(&self, task: Task) -> u32 {
        Lines::new(&self.source).position(self.domain.definition(task).start).line
    }

    /// A branch and its line, as the subject of a sentence.
    pub(crate) fn branch_label(&self, task: Task) -> String {
        skulk_brains::branch_label(task, &self.domain, self.line_of(task))
    }

    /// Which branch ran out of search steps, and what may help.
    pub fn why_unfinished(&self, task: Task) -> String {
        skulk_brains::why_unfinished(task, &self.domain, self.line_of(task))
    }

    /// Its kind of brain is the nearest to the given one that can run the root.
    pub fn new(
        role: &str,
        brain_kind: BrainKind,
        domain: Domain,
        root: Call,
        source: Arc<str>,
    ) -> Self {
        let mentions = Mentions::of(&domain).into();
        let steps = domain.compounds.iter().flat_map(|compound| &compound.steps);
        let nested =
            steps.filter(|step| matches!(step, Step::Nested(_))).filter_map(Step::compound);
        let nested = Arc::new(nested.gather());
        Self {
            role: role.into(),
            body: None,
            brain_kind: brain_kind.for_task(root.task, &domain),
            facts: facts_of(&domain),
            domain: domain.into(),
            mentions,
            nested,
            root,
            me: Value::None,
            source,
            stock: None,
            policy: None,
        }
    }

    /// The same role with another task. An HTN that has timers of its own also plans through the task's.
    pub(crate) fn with_root(&self, domain: Domain, root: Call, source: Arc<str>) -> Self {
        let mind = Self::new(&self.role, self.brain_kind, domain, root, source);
        let mind = Self { me: self.me, body: self.body.clone(), ..mind };
        let reaches = |mind: &Self, test: fn(Kind) -> bool| {
            mind.domain.reach([mind.root.task]).iter().any(|id| test(mind.domain[*id].kind))
        };
        let stays_htn = (self.brain_kind, mind.brain_kind) == (BrainKind::Htn, BrainKind::Tree)
            && reaches(self, Kind::is_timer)
            && !reaches(&mind, Kind::needs_ticks);
        if stays_htn { Self { brain_kind: BrainKind::Htn, ..mind } } else { mind }
    }

    pub fn fit(&self) -> Option<Fit> {
        Some(fit_of(self.learner()?, self.domain.vocabulary, &self.role))
    }

    pub fn learner(&self) -> Option<&Learner> {
        let Task::Compound(root) = self.root.task else { return None };
        self.domain[root].learner.as_deref().filter(|_| IS_FULL)
    }

    pub fn learner_name(&self) -> &str {
        let Task::Compound(root) = self.root.task else { return "" };
        self.domain[root].name.as_deref().unwrap_or_default()
    }
}
