//! An observer that records one search, within limits on size.

use skulk_brains::{Cause, Cursor, FrameId, Note, Observer, Plan, Start};
use skulk_model::{Domain, Order, PlanningState, StableHasher, Task, Value};

use super::exploration::Exploration;
use super::record::{DeadEnd, Moved, Record};
use crate::MoveKind;
use crate::reason::{Played, Reason, ReasonFinder};
use crate::subject::{Subject, aside};

/// The most frames and steps of the final plan that are added to the record.
const MOST_CHOSEN: usize = 600;
/// The most bindings of one `for` that are kept without having been entered.
const MOST_BINDINGS: usize = 8;
/// How many of a step's changes are kept. A `forall` can make any number.
const MOST_CHANGES: usize = 256;
/// How many explored states are listed as moves.
const MOST_EXPLORED: u32 = 400;

pub(super) struct Recorder<'a> {
    subject: Subject<'a>,
    record: Record,
    /// What has been entered and not undone, each with the furthest dead end met since.
    standing: Vec<(usize, Option<usize>)>,
    played: Vec<Played>,
    inherited: usize,
    given: usize,
}

impl Observer for Recorder<'_> {
    fn note(&mut self, note: Note, plan: &Plan, planning: &mut PlanningState) {
        if let Note::Explored { .. }
        | Note::Reached { .. }
        | Note::Barred { .. }
        | Note::Counting
        | Note::Hopeless(_) = note
        {
            return self.explore(note, planning);
        }
        self.count(note, plan);
        if let Note::Began(start) = note {
            self.begin(start, plan, planning);
        } else if !self.record.is_cut() {
            self.keep(note, plan, planning);
        }
    }
}

impl<'a> Recorder<'a> {
    pub fn new(subject: Subject<'a>) -> Self {
        Self {
            subject,
            record: Record::default(),
            standing: Vec::new(),
            played: Vec::new(),
            inherited: 0,
            given: 0,
        }
    }

    /// Completes the record, with the plan if one was found.
    pub fn finish(mut self, plan: Option<&Plan>) -> Record {
        let Some(plan) = plan else {
            // If the record was cut short, what is still open may not have failed at all.
            let unsettled = if self.record.is_cut() { self.standing.clone() } else { Vec::new() };
            self.undo_to(0);
            for (id, _) in unsettled {
                self.record.visits.get_mut(id).into_iter().for_each(|visit| visit.blame = None);
            }
            return self.record;
        };
        let domain = &*self.subject.mind.domain;
        self.record.frames.clear();
        // With every goal met, the plan does not even hold the root.
        if plan.frames().is_empty() && !self.record.visits.is_empty() {
            self.record.choose(Some(0));
        }
        for (id, frame) in (0..).map(FrameId).zip(plan.frames()).take(MOST_CHOSEN) {
            // A plan that interrupted a utility selector's child still holds that child's frame.
            let displaced = frame.at.frame.is_some_and(|parent| {
                domain[plan[parent].compound].kind.picks_one()
                    && plan[parent].taken != plan.index_of(frame.at)
            });
            let visit = self.frame_visit(plan, id).filter(|_| !displaced);
            self.record.frames.push(visit);
            self.record.choose(visit);
        }
        for (number, step) in (1..).zip(&plan.steps).take(MOST_CHOSEN) {
            let visit =
                self.visit(plan, step.at, Some(Task::Action(step.action)), plan.args(step), true);
            self.record.choose(visit);
            visit.into_iter().for_each(|visit| self.record.visits[visit].step = Some(number));
        }
        let pause = plan.pause.and_then(|at| self.visit(plan, at, None, &[], true));
        self.record.choose(pause);
        self.record
    }

    fn count(&mut self, note: Note, plan: &Plan) {
        let record = &mut self.record;
        match note {
            Note::Began(_) | Note::Ranked { .. } => return,
            Note::Opened(frame) => {
                record.tallies.entry(Task::Compound(plan[frame].compound)).or_default().0 += 1;
                record.deepest = record.deepest.max(plan[frame].depth + 1);
            }
            Note::Rejected { task, .. } => record.tallies.entry(task).or_default().1 += 1,
            _ => {}
        }
        record.move_count += 1;
    }

    fn begin(&mut self, start: Start, plan: &Plan, planning: &PlanningState) {
        let mut earlier = std::mem::replace(self, Self::new(self.subject)).finish(None);
        self.record.starts = std::mem::take(&mut earlier.starts);
        if self.record.start() == Some(start) {
            self.record.failed_remainder = earlier.failed_remainder.take();
            let before = earlier.ran_out.take().filter(|it| it.move_count > earlier.move_count);
            self.record.ran_out = before.or(Some(earlier.into()));
        } else {
            self.record.failed_remainder =
                earlier.blame.map(|blame| earlier.dead_ends[blame].reason.clone());
            self.record.starts.push(start);
        }
        (self.inherited, self.given) = (plan.frames().len(), planning.change_count());
        for id in 0..self.inherited {
            let visit =
                (id < MOST_CHOSEN).then(|| self.frame_visit(plan, FrameId(id as u32))).flatten();
            visit.into_iter().for_each(|visit| self.record.visits[visit].inherited = true);
            self.record.frames.push(visit);
        }
    }

    fn keep(&mut self, note: Note, plan: &Plan, planning: &mut PlanningState) {
        let domain = planning.domain();
        let finder =
            ReasonFinder { subject: self.subject, played: &self.played, given: self.given };
        match note {
            Note::Ranked { at, task, env, key, is_score } => {
                if let Some(visit) = self.visit(plan, at, Some(task), env, false) {
                    let (id, visit) = (visit, &mut self.record.visits[visit]);
                    *(if is_score { &mut visit.score } else { &mut visit.by }) = Some(key);
                    (visit.blame, visit.entered) = (None, None);
                    let order = at.frame.map(|frame| domain[plan[frame].compound].order);
                    if is_score && order == Some(Order::Weighted) && (key <= 0.0 || key.is_nan()) {
                        let finder = ReasonFinder { subject: self.subject, played: &[], given: 0 };
                        self.dead_end(id, self.subject.label(task, env), finder.weightless(), None);
                    }
                }
            }
            Note::Opened(frame) => {
                let guard = &domain[plan[frame].compound].guard;
                let conditions = [&guard.when, &guard.holds].into_iter().flatten();
                let passed = conditions
                    .map(|c| finder.condition(c, plan.variables(frame), planning))
                    .collect();
                let visit = self.frame_visit(plan, frame);
                self.record.frames.push(visit);
                let compound = plan[frame].compound;
                let words = super::wording(self.subject).state_search();
                if words.is_some_and(|words| words.fills(domain[compound].kind)) {
                    let search = Some(self.record.explorations.len());
                    visit.into_iter().for_each(|it| self.record.visits[it].exploration = search);
                    self.record.explorations.push(Exploration::new(compound));
                }
                self.stand(MoveKind::Enter, visit, passed);
            }
            Note::Added => self.add(plan, planning),
            Note::Rejected { at, task, env, cause } => {
                let reason = finder.rejection(task, cause, env, plan, planning);
                let visit = self.visit(plan, at, Some(task), env, false);
                let label = self.subject.label(task, env);
                self.moved(
                    MoveKind::Reject,
                    visit,
                    format!("Reject `{label}`: {}.", reason.brief()),
                );
                if let Some(visit) = visit {
                    self.dead_end(visit, label, reason, Some(cause));
                }
            }
            Note::Backtracked => {
                let undone = self.undo_to(plan.frames().len() - self.inherited + plan.steps.len());
                self.record.frames.truncate(plan.frames().len());
                self.played.truncate(plan.steps.len());
                let text = match undone
                    .map(|visit| self.subject.label_of(&self.record.visits[visit]))
                {
                    Some(label) => format!(
                        "Go back to the last open choice, undoing `{label}` and everything after it."
                    ),
                    None => "Try the next choice.".into(),
                };
                self.moved(MoveKind::Backtrack, undone, text);
            }
            Note::Paused(at) => {
                let visit = self.visit(plan, at, None, &[], true);
                self.moved(
                    MoveKind::Pause,
                    visit,
                    "Stop at `pause`. The rest is planned later.".into(),
                );
            }
            _ => {}
        }
    }

    fn dead_end(&mut self, visit: usize, label: String, reason: Reason, cause: Option<Cause>) {
        let dead_end = Some(self.record.dead_ends.len());
        self.record.dead_ends.push(DeadEnd {
            visit,
            label,
            reason,
            progress: self.standing.len(),
            is_met: matches!(cause, Some(Cause::Met(_))),
            is_timed_out: matches!(cause, Some(Cause::TimedOut)),
        });
        (self.record.visits[visit].blame, self.record.visits[visit].entered) = (dead_end, None);
        self.pass_blame(dead_end);
    }

    fn explore(&mut self, note: Note, planning: &mut PlanningState) {
        let finder = ReasonFinder { subject: self.subject, played: &[], given: self.given };
        let (search, is_cut) =
            (self.record.explorations.len().wrapping_sub(1), self.record.is_cut());
        let Some(exploration) = self.record.explorations.last_mut().filter(|_| !is_cut) else {
            return;
        };
        let Some(id) = exploration.hear(note, &finder, planning) else { return };
        let (state, naming) = (&exploration.states[id], self.subject.naming);
        let Some((_, act)) = state.from.as_ref().filter(|_| self.record.move_count < MOST_EXPLORED)
        else {
            return;
        };
        let [cost, value] =
            [state.cost, state.value.unwrap_or(0.0)].map(|it| naming.brief(Value::Number(it)));
        let step = naming.step(act.action, &act.args);
        let Some(words) = super::wording(self.subject).state_search() else { return };
        let text = words.exploring(&step, &cost, &value);
        self.record.move_count += 1;
        let (kind, standing) = (MoveKind::Explore, self.standing.len());
        self.record.moves.push(Moved {
            kind,
            visit: None,
            text,
            standing,
            state: Some((search, id)),
        });
    }

    fn add(&mut self, plan: &Plan, planning: &mut PlanningState) {
        let Some(step) = plan.steps.last() else { return };
        let (naming, env) = (self.subject.naming, plan.args(step));
        let before = self.played.last().map_or(self.given, |step| step.changes);
        self.played.push(Played {
            action: step.action,
            text: naming.step(step.action, env),
            changes: planning.change_count(),
        });
        if let Some(exploration) = self.record.explorations.last_mut() {
            let (subject, played, given) = (self.subject, &self.played, self.given);
            exploration.follow(&plan.act(step), &ReasonFinder { subject, played, given }, planning);
        }
        let slots: Vec<_> = (before..planning.change_count())
            .flat_map(|c| planning.changed_slots(c))
            .take(MOST_CHANGES)
            .collect();
        let value = |slot: skulk_model::Slot| {
            (naming.slot(&slot), naming.brief(aside(planning, |d| d.get(slot))))
        };
        let changes = slots.into_iter().map(value).collect();
        let visit = self.visit(plan, step.at, Some(Task::Action(step.action)), env, true);
        visit
            .into_iter()
            .zip([changes])
            .for_each(|(visit, changes)| self.record.visits[visit].changes = changes);
        self.stand(MoveKind::Add, visit, Vec::new());
    }

    fn stand(&mut self, kind: MoveKind, visit: Option<usize>, passed: Vec<Reason>) {
        // Only a search under a chain too deep to draw has no visit.
        let id = visit.unwrap_or(usize::MAX);
        self.standing.push((id, None));
        let Some(entered) = self.record.visits.get_mut(id) else { return };
        (entered.entered, entered.blame, entered.passed) = (Some(entered.met), None, passed);
        let label = self.subject.label_of(entered);
        let text = if kind == MoveKind::Add {
            format!("Add `{label}` to the plan.")
        } else {
            format!("Enter `{label}`.")
        };
        self.moved(kind, visit, text);
    }

    fn moved(&mut self, kind: MoveKind, visit: Option<usize>, text: String) {
        let standing = self.standing.len();
        self.record.moves.push(Moved { kind, visit, text, standing, state: None });
    }

    /// Undoes all but the first `count` open entries. Returns the earliest that was undone.
    fn undo_to(&mut self, count: usize) -> Option<usize> {
        let mut earliest = None;
        while self.standing.len() > count
            && let Some((id, blame)) = self.standing.pop()
        {
            if let Some(visit) = self.record.visits.get_mut(id) {
                visit.blame = blame;
                earliest = Some(id);
            }
            self.pass_blame(blame);
        }
        earliest
    }

    fn pass_blame(&mut self, dead_end: Option<usize>) {
        let Record { dead_ends, blame, .. } = &mut self.record;
        let held = self.standing.last_mut().map_or(blame, |top| &mut top.1);
        let progress = |dead_end: Option<usize>| dead_end.map(|id| dead_ends[id].progress);
        if progress(dead_end) > progress(*held) {
            *held = dead_end;
        }
    }

    fn frame_visit(&mut self, plan: &Plan, id: FrameId) -> Option<usize> {
        self.visit(
            plan,
            plan[id].at,
            Some(Task::Compound(plan[id].compound)),
            plan.variables(id),
            true,
        )
    }

    /// Finds or makes the visit for a place, and under a `for`, for its binding.
    fn visit(
        &mut self,
        plan: &Plan,
        at: Cursor,
        task: Option<Task>,
        env: &[Value],
        entered: bool,
    ) -> Option<usize> {
        let parent = match at.frame {
            Some(frame) => Some((*self.record.frames.get(frame.0 as usize)?)?),
            None => None,
        };
        // A branch that has run out is rejected before it has any values.
        let given =
            given_count(&self.subject.mind.domain, task).unwrap_or(usize::MAX).min(env.len());
        let place = self.record.meet((parent, plan.index_of(at), None), task, &env[..given]);
        if env.len() == given {
            return Some(place);
        }
        let key = (Some(place), 0, Some(StableHasher::of(&env[given..])));
        let group = &mut self.record.visits[place];
        if !entered
            && group.children.len() >= MOST_BINDINGS
            && !self.record.index.contains_key(&key)
        {
            group.hidden_bindings += 1;
            return None;
        }
        Some(self.record.meet(key, task, env))
    }
}

fn given_count(domain: &Domain, task: Option<Task>) -> Option<usize> {
    match task? {
        Task::Compound(id) => Some(domain[id].given),
        Task::Action(_) => None,
    }
}
