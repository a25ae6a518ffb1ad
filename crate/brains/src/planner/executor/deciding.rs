//! Keeping a plan, dropping it, or changing it for a better one.

use std::sync::Arc;

use skulk_model::{Budget, Call, Draft, DraftBuffers, Kind, Reads, Task};

use super::Planner;
use crate::planner::rivals::Contest;
use crate::trace::Audience;
use crate::{ALL_BRAINS, Event, Observer, Perception, Search, Unobserved, Verdict, Workspace};

/// A remainder with more compounds open than this is dropped, so that a loop cannot grow for ever.
const MAX_OPEN_COMPOUNDS: u32 = 1_000;

/// One tick's deciding.
struct Turn<'a> {
    root: &'a Call,
    perception: &'a Perception<'a>,
    work: &'a mut Workspace,
    events: &'a mut Vec<Event>,
    observer: Audience<'a>,
}

impl Planner {
    /// Rules 1 to 3: settles on a plan, and touches nothing but the brain.
    #[inline]
    pub(crate) fn decide(
        &mut self,
        root: &Call,
        perception: &Perception,
        work: &mut Workspace,
        events: &mut Vec<Event>,
        observer: &mut impl Observer,
    ) {
        self.take_turn(&mut Turn {
            root,
            perception,
            work,
            events,
            observer: Audience::of(observer),
        });
    }

    fn take_turn(&mut self, turn: &mut Turn) {
        let tick = turn.perception.tick;
        if self.rest.take_due() {
            self.drop_plan();
            self.rest(turn);
        }
        if self.current().is_none() && self.rest.is_over(tick) {
            self.plan_remainder(turn);
        }
        if self.current().is_some() && self.is_broken(turn) {
            self.drop_plan();
        }
        if self.rest.is_over(tick) {
            if self.current().is_none() {
                if !self.idle.is_known() || turn.is_on_beat(self.made_at) {
                    self.plan_root(turn);
                }
            } else if turn.beat().is_some() {
                self.look_again(turn);
            } else if turn.perception.may_have_news() {
                self.heed_news(turn);
            }
        }
        self.just_predicted.clear();
    }

    fn plan_remainder(&mut self, turn: &mut Turn) {
        let Some((plan, pause)) = self.plan().and_then(|(plan, _)| Some((plan, plan.pause?)))
        else {
            return;
        };
        if pause.frame.is_some_and(|frame| plan[frame].depth >= MAX_OPEN_COMPOUNDS) {
            return self.drop_plan();
        }
        turn.work.search.begin_after(plan, pause, turn.perception.now.domain, &self.random);
        match turn.search() {
            Verdict::Found if !turn.work.search.plan().steps.is_empty() => self.take_plan(turn),
            Verdict::Unfinished => self.rest(turn),
            _ => self.drop_plan(),
        }
    }

    fn plan_root(&mut self, turn: &mut Turn) {
        if self.idle.hold(&turn.perception.now) {
            return;
        }
        if let Some((reads, steps)) = self.stuck.as_deref_mut()
            && !turn.observer.is_listening()
            && reads.hold(&turn.perception.now)
        {
            turn.work.spent += *steps;
            return self.rest(turn);
        }
        turn.work.search.begin(&self.random);
        let spent = turn.work.spent;
        let (verdict, now) = (turn.search(), &turn.perception.now);
        match verdict {
            Verdict::Found => {
                // An empty plan that drew from the stream may turn out otherwise next time.
                let repeats = *turn.work.search.random() == self.random;
                self.take_plan(turn);
                if repeats && self.current().is_none() {
                    turn.work.buffers.record(now, &mut self.idle);
                }
            }
            Verdict::NoPlan => {
                if self.verdict.replace(verdict) != Some(verdict) {
                    turn.events.push(Event::NoPlan);
                    self.made_at = turn.perception.tick;
                }
                self.drop_plan();
                turn.work.buffers.record(now, &mut self.idle);
                self.rest.forgive();
            }
            Verdict::Unfinished => {
                self.drop_plan();
                let stuck =
                    self.stuck.insert(Box::new((Reads::default(), turn.work.spent - spent)));
                turn.work.buffers.record(now, &mut stuck.0);
                self.rest(turn);
            }
        }
    }

    fn is_broken(&mut self, turn: &mut Turn) -> bool {
        let now = turn.perception.now;
        if self.unbroken.hold(&now) {
            return false;
        }
        let mut draft = Draft::new(now, &mut turn.work.buffers, Budget::default());
        let unbroken = self.plays_out(&mut draft, &mut Unobserved);
        turn.work.spent += draft.budget.spent_since(&Budget::default());
        if unbroken {
            draft.record(&mut self.unbroken);
        }
        !unbroken
    }

    /// Rule 2's test: whether the steps that are left would meet all their conditions.
    pub fn plays_out(&self, draft: &mut Draft, observer: &mut impl Observer) -> bool {
        self.hide_own_success(draft);
        let started = self.running.is_some();
        self.plan().is_none_or(|(plan, next)| plan.plays_out(next, started, draft, observer))
    }

    /// An action is never aborted by its own success.
    fn hide_own_success(&self, draft: &mut Draft) {
        for prediction in self.running.iter().flat_map(|activity| &activity.predictions) {
            if draft.get(prediction.slot.clone()) == prediction.value {
                draft.write(prediction.slot.clone(), prediction.was);
            }
        }
    }

    /// The state that rule 3 compares the present with.
    pub fn without_news<'a>(
        &'a self,
        perception: &'a Perception,
        buffers: &'a mut DraftBuffers,
    ) -> Draft<'a> {
        let running = self.running.iter().flat_map(|activity| &activity.predictions);
        perception.without_news(
            self.just_predicted.iter().chain(running),
            buffers,
            Budget::default(),
        )
    }

    fn heed_news(&mut self, turn: &mut Turn) {
        let Some(plan) = &self.plan else { return };
        self.rivals.follow(plan, plan.steps[self.next].at, turn.perception.now.domain);
        let predicted = self.running.as_ref().map_or(&[][..], |activity| &activity.predictions);
        let mut contest = Contest {
            plan,
            root: turn.root,
            random: &self.random,
            perception: turn.perception,
            expected: [&self.just_predicted, predicted],
            budget: turn.work.limit,
        };
        let verdict = self.rivals.challenge(&mut contest, turn.work, &mut turn.observer);
        turn.work.spent += contest.budget.spent_since(&turn.work.limit);
        match verdict {
            Some(Verdict::Found) => self.take_plan(turn),
            Some(Verdict::Unfinished) => self.rest(turn),
            Some(Verdict::NoPlan) => self.succeed(),
            None => {}
        }
    }

    /// A lookahead's rule 3: it changes course only for a plan that ends on a higher score.
    fn look_again(&mut self, turn: &mut Turn) {
        let now = turn.perception.now;
        if !turn.is_on_beat(self.made_at) || self.idle.hold(&now) {
            return;
        }
        let Workspace { search, buffers, spent, limit } = &mut *turn.work;
        let mut draft = Draft::new(now, buffers, *limit);
        let start = draft.mark();
        let held = self.held_score(search, &mut draft);
        draft.undo_to(start);
        self.hide_own_success(&mut draft);
        search.begin(&self.random);
        let verdict = search.run(turn.root, &mut draft, &mut turn.observer);
        *spent += draft.budget.spent_since(limit);
        match verdict {
            Verdict::Unfinished => return self.rest(turn),
            Verdict::Found if search.outscores(held) => self.take_plan(turn),
            _ => self.succeed(),
        }
        turn.work.buffers.record(&now, &mut self.idle);
    }

    /// The highest score that a lookahead can reach within its depth, if it first takes the steps
    /// that are left. Measured by those steps alone, a plan would always lose to itself put off by
    /// one step that pays, and the agent would never set out.
    pub fn held_score(&self, search: &mut Search, draft: &mut Draft) -> f64 {
        let Some((plan, next)) = self.plan() else { return f64::NAN };
        self.plays_out(draft, &mut Unobserved);
        search.best_score_after(plan, (plan.steps.len() - next) as u32, draft)
    }

    fn succeed(&mut self) {
        self.verdict = Some(Verdict::Found);
        self.rest.forgive();
    }

    fn take_plan(&mut self, turn: &mut Turn) {
        let found = turn.work.search.plan();
        // Like `no_plan`, having nothing to do is reported once.
        let still_empty =
            found.steps.is_empty() && self.plan.as_ref().is_some_and(|old| old.steps.is_empty());
        self.drop_plan();
        let mut plan =
            self.spare.take().filter(|it| Arc::strong_count(it) == 1).unwrap_or_default();
        Arc::make_mut(&mut plan).copy(found);
        if !still_empty {
            turn.events.push(Event::Plan(plan.clone()));
            self.made_at = turn.perception.tick;
        }
        self.random = turn.work.search.random().clone();
        self.succeed();
        self.plan = Some(plan);
    }

    fn rest(&mut self, turn: &mut Turn) {
        turn.events.push(Event::Unfinished);
        if self.current().is_none() {
            self.made_at = turn.perception.tick;
        }
        self.verdict = Some(Verdict::Unfinished);
        self.rest.begin(turn.perception.tick);
    }
}

impl Turn<'_> {
    /// If the root is a lookahead, the ticks from one of its looks to the next.
    fn beat(&self) -> Option<u32> {
        let Task::Compound(root) = self.root.task else { return None };
        match self.perception.now.domain[root].kind {
            Kind::Lookahead { every, .. } if ALL_BRAINS => Some(every.max(1)),
            _ => None,
        }
    }

    fn is_on_beat(&self, first: u32) -> bool {
        self.beat().is_none_or(|beat| (self.perception.tick - first).is_multiple_of(beat))
    }

    /// Runs the search that has been begun. What it read stays in the workspace's buffers.
    fn search(&mut self) -> Verdict {
        let Workspace { search, buffers, spent, limit } = &mut *self.work;
        let mut draft = Draft::new(self.perception.now, buffers, *limit);
        let verdict = search.run(self.root, &mut draft, &mut self.observer);
        *spent += draft.budget.spent_since(limit);
        verdict
    }
}
