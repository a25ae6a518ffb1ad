//! Keeping a plan, dropping it, or changing it for a better one.

use std::sync::Arc;

use skulk_model::{Budget, Call, IS_FULL, PlanningBuffers, PlanningState, Rare, Task};

use super::contest::Contest;
use super::folding::without_spent_rounds;
use super::turn::look_period;
use super::{Planner, Turn};
use crate::rest::Branch;
use crate::trace::AnyObserver;
use crate::{Cursor, Event, FrameId, Observer, Perception, Plan, Start, Verdict, Workspace};

impl Planner {
    /// Decides on a plan, and changes nothing but the brain. Returns whether it had nothing to search for.
    #[inline]
    pub(crate) fn decide(
        &mut self,
        root: &Call,
        perception: &Perception,
        work: &mut Workspace,
        events: &mut Vec<Event>,
        observer: &mut impl Observer,
    ) -> bool {
        let (spent, is_looking) = (work.spent, look_period(root, perception.now.domain).is_some());
        let woken = self.rests.wake(perception.tick);
        let cutoff = work.spent.saturating_add(self.rests.decision_steps(work.limit));
        let observer = AnyObserver::of(observer);
        self.take_turn(&mut Turn {
            root,
            perception,
            work,
            events,
            observer,
            cutoff,
            woken,
            expired: Rare::new(),
            timed_out: Vec::new(),
        });
        work.spent == spent && !is_looking
    }

    fn take_turn(&mut self, turn: &mut Turn) {
        let has_step_ended = std::mem::take(&mut self.has_step_ended);
        if !turn.woken.is_empty() {
            self.idle.forget();
            self.rivals.clear();
        }
        let mut is_shielded = false;
        if IS_FULL && self.attachment.count > 0 {
            self.check_timeouts(turn);
            is_shielded = self.is_shielded(turn.perception.now.domain);
        }
        if self.foresight.is_needed() {
            self.foresight
                .record_writes(turn.perception.overwritten, turn.perception.may_have_news());
            if has_step_ended && !is_shielded {
                self.ask_again(turn);
            }
        }
        if self.current().is_none() {
            self.plan_remainder(turn);
        }
        if self.current().is_some() && self.is_broken(turn) {
            self.drop_plan();
        }
        if self.current().is_some() || IS_FULL && self.plan_same_goal(turn) {
            if turn.look_period().is_some() {
                self.look_again(turn);
            } else if turn.perception.may_have_news()
                || !turn.woken.is_empty()
                || !self.attachment.deferred.is_empty()
            {
                self.react_to_news(turn);
            }
            if IS_FULL && has_step_ended {
                self.switch_to_raised_goal(turn);
            }
        } else if !self.idle.is_known() || turn.is_due_to_look(self.made_at) {
            self.plan_root(turn);
        }
        if turn.is_exhausted() {
            self.idle.forget();
            self.rests.ran_out(Branch::decision(turn.root), turn.events);
        }
        if !turn.expired.is_empty() {
            self.idle.forget();
        }
        if !self.attachment.deferred.is_empty() && !self.is_shielded(turn.perception.now.domain) {
            self.attachment.deferred.clear();
        }
        self.just_predicted.clear();
    }

    fn plan_remainder(&mut self, turn: &mut Turn) {
        let Some((plan, pause)) = self.plan().and_then(|(plan, _)| Some((plan, plan.pause?)))
        else {
            return;
        };
        let domain = turn.perception.now.domain;
        let open = |plan: &Plan, at: Cursor| at.frame.map_or(0, |frame| plan[frame].depth + 1);
        let folded =
            (open(plan, pause) > MANY_OPEN).then(|| without_spent_rounds(plan, pause, domain));
        let (plan, pause) = folded.as_ref().map_or((plan, pause), |(plan, pause)| (plan, *pause));
        if let Some(frame) = pause.frame.filter(|_| open(plan, pause) > MOST_OPEN) {
            turn.events.push(Event::Unfinished(Task::Compound(plan[frame].compound)));
            return self.drop_plan();
        }
        turn.work.spent += u64::from(open(plan, pause).saturating_sub(MANY_OPEN)) / 8;
        turn.work.search.begin_after(plan, pause, domain, &self.random);
        let shield = self.shield_in(plan, pause.frame, domain).map(|it| FrameId(plan[it].depth));
        let inside = shield.filter(|_| IS_FULL).map(|shield| (plan.clone(), shield));
        let mut verdict = turn.search(&mut self.rests);
        // What lies outside an `uninterruptible` must not stop it.
        if let Some((plan, shield)) = inside.filter(|_| verdict != Verdict::Found) {
            turn.work.search.begin_after(&plan, pause, domain, &self.random);
            turn.work.search.stay_inside(shield);
            verdict = turn.search(&mut self.rests);
        }
        self.attachment.have_ended = true;
        match verdict {
            Verdict::Found if !turn.work.search.plan().steps.is_empty() => self.take_plan(turn),
            // Only the `uninterruptible` has ended.
            Verdict::Found if IS_FULL && turn.work.search.plan().pause.is_some() => {
                self.attachment.count = self.scopes_kept_in(turn.work.search.plan(), domain);
                self.plan = Some(Arc::new(turn.work.search.plan().clone()));
                self.next = 0;
                self.plan_remainder(turn);
            }
            _ => self.drop_plan(),
        }
    }

    fn plan_root(&mut self, turn: &mut Turn) {
        if self.idle.hold(&turn.perception.now) {
            return;
        }
        self.attachment.expired.clone_from(&turn.expired);
        self.rests.pass_over_none();
        turn.work.search.begin(&self.random);
        let (verdict, now) = (turn.search(&mut self.rests), &turn.perception.now);
        if verdict == Verdict::Found {
            // An empty plan that used random numbers may be different next time.
            let repeats = *turn.work.search.random() == self.random;
            self.take_plan(turn);
            if repeats && self.current().is_none() {
                turn.work.buffers.record(now, &mut self.idle);
            }
            return;
        }
        if self.verdict.replace(verdict) != Some(verdict) {
            turn.events.extend((verdict == Verdict::NoPlan).then_some(Event::NoPlan));
            self.made_at = turn.perception.tick;
        }
        self.drop_plan();
        turn.work.buffers.record(now, &mut self.idle);
    }

    /// The state as it would be without this tick's news.
    pub fn without_news<'a>(
        &'a self,
        perception: &'a Perception,
        buffers: &'a mut PlanningBuffers,
    ) -> PlanningState<'a> {
        let running = self.running.iter().flat_map(|activity| &activity.predictions);
        perception.without_news(
            self.just_predicted.iter().chain(running),
            buffers,
            Budget::default(),
        )
    }

    fn react_to_news(&mut self, turn: &mut Turn) {
        let Some(plan) = &self.plan else { return };
        self.rivals.follow(plan, plan.steps[self.next].at, turn.perception.now.domain);
        let predicted = self.running.as_ref().map_or(&[][..], |activity| &activity.predictions);
        let is_shielded = self.is_shielded(turn.perception.now.domain);
        let mut contest = Contest::new(plan, &self.random, &mut self.rests, turn);
        self.rivals.challenge(
            &mut contest,
            [&self.just_predicted, predicted],
            &mut self.attachment.deferred,
            is_shielded,
        );
        if contest.conclude(|at, _| Start::Instead(at)) {
            self.take_plan(turn);
        }
    }

    /// Takes the plan that the workspace's search has found.
    pub(super) fn take_plan(&mut self, turn: &mut Turn) {
        let found = turn.work.search.plan();
        // Like `no_plan`, having nothing to do is reported once.
        let still_empty =
            found.steps.is_empty() && self.plan.as_ref().is_some_and(|old| old.steps.is_empty());
        let attached = self.scopes_kept_in(found, turn.perception.now.domain);
        self.active_goal = None;
        self.drop_plan();
        self.attachment.count = attached;
        let mut plan =
            self.spare.take().filter(|it| Arc::strong_count(it) == 1).unwrap_or_default();
        Arc::make_mut(&mut plan).copy(found);
        if !still_empty {
            turn.events.push(Event::Plan(plan.clone()));
            self.made_at = turn.perception.tick;
        }
        self.random = turn.work.search.random().clone();
        (self.plan, self.verdict) = (Some(plan), Some(Verdict::Found));
        self.remember_state(turn);
        if IS_FULL {
            self.take_goal(turn);
        }
    }
}

/// With more open compounds than this, planning after a `pause` first drops the rounds of a
/// recursion that have no step left.
const MANY_OPEN: u32 = 1_000;
/// With more than this still open, the search is unfinished, as it is for an endless recursion.
const MOST_OPEN: u32 = 20_000;
