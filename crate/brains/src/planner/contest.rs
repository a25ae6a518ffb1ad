//! Whether another child of a selector takes over from the one that a plan chose.

use serde::{Deserialize, Serialize};
use skulk_model::{Budget, Order, Past, PlanningState, Random, Reads, Situation};

use super::Turn;
use crate::activity::Prediction;
use crate::guard::rising;
use crate::rest::{Branch, Rests, SMALL_BUDGET};
use crate::search::Effort;
use crate::trace::AnyObserver;
use crate::{Cursor, FrameId, Plan, Start, Unobserved, Verdict};

/// How many of the frames around a child are copied for a first, quick search of it.
const NEAR: usize = 16;

/// A child of one of a plan's selectors, other than the chosen one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Rival {
    pub selector: FrameId,
    pub child: u32,
}

/// The state in which a rival is planned.
#[derive(Clone, Copy)]
pub(super) enum When<'a> {
    Now,
    /// The state without this tick's news. These predictions do not count as news.
    WithoutNews([&'a [Prediction]; 2]),
    /// The state that the plan's search expected after this many of its steps.
    Foreseen(&'a Past, usize),
}

/// Plans the rivals of one plan, and keeps the best.
pub(super) struct Contest<'a, 't> {
    pub plan: &'a Plan,
    pub random: &'a Random,
    pub rests: &'a mut Rests,
    pub turn: &'a mut Turn<'t>,
    /// Whether the chosen children have begun, so that a margin protects them.
    pub is_running: bool,
    /// The frame down to which the workspace's search has inherited the plan's.
    inherited: Option<FrameId>,
    /// The best rival so far, with the rank of its plan among its siblings. Lower is better.
    winner: Option<(Rival, f64)>,
}

impl Rival {
    /// The children of a selector that could take priority over its chosen one, in written order.
    pub fn all_of(
        selector: FrameId,
        plan: &Plan,
        domain: &skulk_model::Domain,
    ) -> impl Iterator<Item = Self> + use<> {
        let (taken, compound) = (plan[selector].taken, &domain[plan[selector].compound]);
        let children = match (compound.kind.picks_one(), compound.order) {
            (true, Order::Written) => taken,
            (true, Order::Utility) => compound.steps.len() as u32,
            _ => 0,
        };
        (0..children)
            .filter(move |child| *child != taken)
            .map(move |child| Self { selector, child })
    }

    pub fn place(self) -> Cursor {
        Cursor::new(self.selector, self.child)
    }
}

impl<'a, 't> Contest<'a, 't> {
    pub fn new(
        plan: &'a Plan,
        random: &'a Random,
        rests: &'a mut Rests,
        turn: &'a mut Turn<'t>,
    ) -> Self {
        Self { plan, random, rests, turn, is_running: true, inherited: None, winner: None }
    }

    /// Whether this rival and all later ones can be skipped. Under `utility`, a later sibling of
    /// the winner may still rank higher.
    #[inline]
    pub fn is_over_before(&self, rival: Rival) -> bool {
        self.turn.is_exhausted()
            || self.winner.is_some_and(|(winner, _)| {
                winner.selector != rival.selector || !self.goes_by_score(rival)
            })
    }

    pub fn enter(&mut self, rival: Rival, rank: f64) {
        if self.winner.is_none_or(|best| rising(rank, best.1).is_lt()) {
            self.winner = Some((rival, rank));
        }
    }

    /// Lets the rivals of all the selectors around this frame share one copy of those frames.
    pub fn inherit(&mut self, innermost: FrameId) {
        if self.inherited.replace(innermost) != Some(innermost) {
            let domain = self.turn.perception.now.domain;
            self.turn.work.search.inherit_around(self.plan, Some(innermost), usize::MAX, domain);
        }
    }

    /// The innermost frame that a rival's search must inherit: its selector or, under `utility`,
    /// the child that it has to outscore.
    pub fn frame_to_inherit(&self, rival: Rival) -> FrameId {
        match self.goes_by_score(rival) {
            true => self.plan.chosen_child(rival.selector),
            false => rival.selector,
        }
    }

    /// Whether a rival fails with only the nearest frames around it. Deep in a recursion most
    /// rivals do, and copying all the frames for each would take time quadratic in the plan's
    /// length.
    pub fn fails_nearby(&mut self, rival: Rival) -> bool {
        let (innermost, now) = (self.frame_to_inherit(rival), self.turn.perception.now);
        let Some(left_out) = (self.plan[innermost].depth + 1).checked_sub(NEAR as u32) else {
            return false;
        };
        self.inherited = None;
        let (root, work) = (self.turn.root, &mut *self.turn.work);
        work.search.inherit_around(self.plan, Some(innermost), NEAR, now.domain);
        let depth = self.plan[rival.selector].depth - left_out;
        work.search.begin_rival((depth, rival.child), self.is_running, now.domain, self.random);
        let small_budget = work.limit.at_most(SMALL_BUDGET);
        let mut state = PlanningState::new(now, &mut work.buffers, small_budget);
        let verdict = work.search.run(root, &mut state, &mut Unobserved);
        work.spent += state.budget.spent_since(&small_budget);
        verdict == Verdict::NoPlan
    }

    /// Plans a rival, and returns the rank of its plan if it has one. Its selector must have been
    /// inherited.
    pub fn ask(&mut self, rival: Rival, when: When) -> Option<f64> {
        self.begin(rival);
        let Turn { root, perception, work, events, cutoff, woken, .. } = &mut *self.turn;
        let (limit, cutoff, spent) = (work.limit, *cutoff, &mut work.spent);
        let (past_world, mut imagined_rests, mut unheard);
        let mut effort = Effort { rests: self.rests, events, limit, spent, cutoff, barred: &[] };
        let mut state = match when {
            When::Now => PlanningState::new(perception.now, &mut work.buffers, limit),
            When::WithoutNews(expected) => {
                perception.without_news(expected.into_iter().flatten(), &mut work.buffers, limit)
            }
            When::Foreseen(past, steps) => {
                past_world = past.world(perception.now);
                let then = Situation { world: &past_world, ..perception.now };
                let mut state = PlanningState::new(then, &mut work.buffers, Budget::unlimited());
                past.restore(&mut state);
                self.plan.apply_first(steps, &mut state);
                *effort.spent += state.budget.spent_since(&Budget::unlimited());
                state
            }
        };
        // Running out of steps in an imagined state raises no event. The end of a rest counts as
        // news, so branches whose rest has just ended stay barred there.
        if !matches!(when, When::Now) {
            (imagined_rests, unheard) = (effort.rests.clone(), Vec::new());
            effort = Effort {
                rests: &mut imagined_rests,
                events: &mut unheard,
                barred: woken,
                ..effort
            };
        }
        let verdict =
            work.search.run_within(root, &mut state, &mut effort, &mut AnyObserver::default());
        (verdict == Verdict::Found).then(|| work.search.rival_rank())
    }

    /// Puts into `reads` what the last search read.
    pub fn record(&mut self, reads: &mut Reads) {
        self.turn.work.buffers.record(&self.turn.perception.now, reads);
    }

    /// Plans the winner again, with the observer and on a fresh copy of the frames. If this returns
    /// `true`, the workspace's search holds its plan.
    pub fn conclude(mut self, start: impl FnOnce(Cursor, FrameId) -> Start) -> bool {
        let Some((winner, _)) = self.winner else { return false };
        self.inherited = None;
        self.inherit(self.frame_to_inherit(winner));
        let at = self.begin(winner);
        self.turn.work.search.label(start(at, winner.selector));
        self.turn.search(self.rests) == Verdict::Found
    }

    /// Whether an earlier decision ran out before it reached some rivals, so that their news is
    /// unknown.
    pub fn has_unasked_rivals(&self) -> bool {
        self.turn.woken.contains(&Branch::decision(self.turn.root))
    }

    fn begin(&mut self, rival: Rival) -> Cursor {
        let (depth, domain) = (self.plan[rival.selector].depth, self.turn.perception.now.domain);
        self.turn.work.search.begin_rival(
            (depth, rival.child),
            self.is_running,
            domain,
            self.random,
        );
        Cursor::new(FrameId(depth), rival.child)
    }

    fn goes_by_score(&self, rival: Rival) -> bool {
        self.turn.perception.now.domain[self.plan[rival.selector].compound].order == Order::Utility
    }
}
