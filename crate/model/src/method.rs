use crate::{Domain, Kind, Task};

/// A kind of brain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Method {
    #[default]
    Htn,
    Tree,
    Fsm,
    Goap,
    Lookahead,
    Ppo,
}

impl Method {
    pub const ALL: [Method; 6] =
        [Method::Htn, Method::Tree, Method::Fsm, Method::Goap, Method::Lookahead, Method::Ppo];

    /// As it is written in an `agent` line.
    pub fn word(self) -> &'static str {
        match self {
            Method::Htn => "htn",
            Method::Tree => "tree",
            Method::Fsm => "fsm",
            Method::Goap => "goap",
            Method::Lookahead => "lookahead",
            Method::Ppo => "ppo",
        }
    }

    /// Whether it picks what to do now, and makes no plan for later.
    pub fn is_reactive(self) -> bool {
        matches!(self, Method::Tree | Method::Fsm)
    }

    /// The method that a task is the whole brain of, if it is no mere step.
    pub fn owning(task: Task, domain: &Domain) -> Option<Self> {
        let Task::Compound(id) = task else { return None };
        match domain[id].kind {
            Kind::Machine => Some(Method::Fsm),
            Kind::Goals => Some(Method::Goap),
            Kind::Lookahead { .. } => Some(Method::Lookahead),
            Kind::Learner => Some(Method::Ppo),
            _ => None,
        }
    }

    /// The nearest method to this one that can run a task.
    pub fn for_task(self, task: Task, domain: &Domain) -> Self {
        let needs_ticks = || domain.reach([task]).iter().any(|id| domain[*id].kind.needs_ticks());
        match Self::owning(task, domain) {
            Some(owner) => owner,
            None if self.is_reactive() || needs_ticks() => Method::Tree,
            None => Method::Htn,
        }
    }
}
