//! The plain search's notes as beats and moves.

use super::{Beat, Fate, MoveKind, StoryBuilder};
use crate::Map;
use crate::solve::NONE;
use crate::solve::search::Note;

const MOST_UNTRIED: usize = 20;

pub(super) struct DeadEnd {
    pub beat: u32,
    /// The greater, the further the search had come: the initial task that it was at, whether a
    /// condition was to blame and not a repeat, and the subtask that it was at on each level.
    pub rank: (u32, bool, Vec<u32>),
    pub fixed: Option<u32>,
}

/// A move that entered or added something. It *stands* until backtracking undoes it.
struct TrailEntry {
    before: Option<usize>,
    beat: u32,
}

#[derive(Default)]
struct Trail {
    entries: Vec<TrailEntry>,
    standing: Vec<usize>,
    /// What stood when an item was made, and once its subtask had been taken up.
    of_item: Map<u32, usize>,
    of_call: Map<u32, usize>,
    /// For the beat of a subtask, its position in its method.
    positions: Map<u32, u32>,
    dead_ends: Vec<DeadEnd>,
    /// For each beat, the furthest dead end that was met while it stood.
    causes: Map<u32, usize>,
}

impl StoryBuilder<'_> {
    pub(super) fn record(&mut self, has_plan: bool, has_none: bool) -> Vec<DeadEnd> {
        let (search, mut trail) = (self.search, Trail::default());
        self.enter(&mut trail, 0);
        if search.tables.items.is_empty()
            && let Some(objection) = self.objection(self.rules.root, &[], 0)
        {
            self.dead_end(&mut trail, 0, objection.text, Some(objection.fixed));
        }
        let told = search.notes.iter().try_for_each(|note| self.tell(*note, &mut trail));
        self.is_cut |= told.is_none() || !search.has_all_notes();

        for (id, cause) in trail.causes {
            let cause = trail.dead_ends[cause].beat;
            let objection = self.beats[cause as usize].objection.clone().unwrap_or_default();
            if self.beats[id as usize].fate == Fate::Abandoned {
                let failure =
                    format!("led to a dead end at {}, as {objection}.", self.named(cause));
                self.explain_failure(id, failure);
                self.beat(id).cause = Some(cause);
            }
        }
        for entry in trail.standing.iter().filter(|_| !has_plan && !has_none) {
            let beat = self.beat(trail.entries[*entry].beat);
            (beat.fate, beat.cause) = (Fate::Chosen, None);
            beat.why = vec!["The search was inside this when the record ends.".into()];
        }
        trail.dead_ends
    }

    /// The initial tasks that the search never came to.
    pub(super) fn add_untried_tasks(&mut self) {
        let tried = self.beats.iter().filter(|it| it.parent == Some(0) && it.role != "goal");
        let first = tried.map(|it| it.position + 1).max().unwrap_or(0);
        let (root, why) = (self.rules.root, vec!["The search did not get this far.".to_string()]);
        for position in (first..self.schema(root).subtasks.len() as u32).take(MOST_UNTRIED) {
            if !self.is_cut {
                self.add(0, Beat { why: why.clone(), ..self.call_beat(root, position, &[]) });
            }
        }
    }

    /// Adds one note to the story. `None` once the story is full.
    fn tell(&mut self, note: Note, trail: &mut Trail) -> Option<()> {
        let (tables, rules) = (&self.search.tables, self.rules);
        match note {
            Note::Tried { caller, rule } => {
                let (task, item) = (self.take_up(caller, trail)?, tables.item(caller));
                let Some(objection) =
                    self.objection(rule, &tables.call(rules, &item).1, item.state)
                else {
                    return Some(());
                };
                let beat = match self.beats[task as usize].role {
                    "action" => task,
                    _ => self.add(task, self.method_beat(rule, &[]))?,
                };
                self.shown.insert((task, rule));
                self.dead_end(trail, beat, objection.text, Some(objection.fixed));
            }
            Note::Made(id) => {
                let item = tables.item(id);
                let (method, entry) = match item.position {
                    0 if item.before == NONE => (0, 0),
                    0 => {
                        let task = self.take_up(item.before, trail)?;
                        let beat = self.method_beat(item.rule, tables.values(rules, &item));
                        let method = self.add(task, beat)?;
                        self.shown.insert((task, item.rule));
                        (method, self.enter(trail, method))
                    }
                    _ if item.answer == NONE => {
                        let action = self.take_up(item.before, trail)?;
                        let own = self.call_beat(
                            item.rule,
                            item.position - 1,
                            tables.values(rules, &item),
                        );
                        // Each binding of an action's open parameters is a beat of its own.
                        let action = match self.beats[action as usize].fate {
                            Fate::Untried => action,
                            _ => self.add(self.methods[&item.before], own.clone())?,
                        };
                        self.beat(action).label = own.label;
                        self.calls.insert(!id, action);
                        (self.methods[&item.before], self.enter(trail, action))
                    }
                    _ => {
                        let call = *trail.of_call.get(&item.before)?;
                        let mut way =
                            std::iter::successors(trail.of_item.get(&item.answer).copied(), |it| {
                                trail.entries[*it].before
                            });
                        let is_own = way.any(|entry| entry == call);
                        (
                            self.methods[&item.before],
                            if is_own { trail.of_item[&item.answer] } else { call },
                        )
                    }
                };
                self.methods.insert(id, method);
                trail.of_item.insert(id, entry);
            }
            Note::Repeated { caller, has_answers } => {
                let task = self.take_up(caller, trail)?;
                if !has_answers {
                    let text = "the same task has been taken up before in the same state";
                    self.dead_end(trail, task, text.into(), None);
                }
            }
            Note::Missed(id) => {
                self.stand_on(trail, trail.of_item[&id]);
                let objection = self.objection(rules.goal, &[], tables.item(id).state)?;
                let goal = self.add(
                    0,
                    Beat { label: "goal".into(), role: "goal", position: NONE, ..Beat::default() },
                )?;
                self.dead_end(trail, goal, objection.text, Some(objection.fixed));
            }
        }
        Some(())
    }

    /// The beat of the subtask that an item has come to. The search then stands there.
    fn take_up(&mut self, caller: u32, trail: &mut Trail) -> Option<u32> {
        let (item, before) = (self.search.tables.item(caller), *trail.of_item.get(&caller)?);
        if let Some(&beat) = self.calls.get(&caller) {
            self.stand_on(trail, trail.of_call[&caller]);
            return Some(beat);
        }
        let beat =
            self.call_beat(item.rule, item.position, self.search.tables.values(self.rules, &item));
        let is_action = beat.role == "action";
        let beat = self.add(self.methods[&caller], beat)?;
        self.calls.insert(caller, beat);
        trail.positions.insert(beat, item.position);
        self.stand_on(trail, before);
        let entry = if is_action { before } else { self.enter(trail, beat) };
        trail.of_call.insert(caller, entry);
        Some(beat)
    }

    fn enter(&mut self, trail: &mut Trail, beat: u32) -> usize {
        trail.entries.push(TrailEntry { before: trail.standing.last().copied(), beat });
        self.beat(beat).fate = Fate::Abandoned;
        self.stand_on(trail, trail.entries.len() - 1);
        trail.entries.len() - 1
    }

    /// Undoes and redoes moves until this entry is the latest one that stands.
    fn stand_on(&mut self, trail: &mut Trail, entry: usize) {
        let mut way =
            Vec::from_iter(std::iter::successors(Some(entry), |it| trail.entries[*it].before));
        way.reverse();
        let shared = way.iter().zip(&trail.standing).take_while(|pair| pair.0 == pair.1).count();
        if let Some(undone) = trail.standing.get(shared) {
            let beat = trail.entries[*undone].beat;
            let text = format!("Backtrack: undo {}, and all that came after it.", self.named(beat));
            self.say(MoveKind::Backtrack, Some(beat), text, shared);
        }
        for (index, entry) in way.iter().enumerate().skip(shared) {
            self.say_entered(trail.entries[*entry].beat, index + 1);
        }
        trail.standing = way;
    }

    /// With no `blame`, no condition was false.
    fn dead_end(
        &mut self,
        trail: &mut Trail,
        beat: u32,
        objection: String,
        blame: Option<Option<u32>>,
    ) {
        self.reject(beat, objection, trail.standing.len());
        let lineage = std::iter::successors(Some(beat), |it| self.beats[*it as usize].parent);
        let mut path = Vec::from_iter(lineage.filter_map(|it| trail.positions.get(&it).copied()));
        path.reverse();
        // The goal comes after every task.
        let rank = (path.first().copied().unwrap_or(NONE), blame.is_some(), path);
        let index = trail.dead_ends.len();
        trail.dead_ends.push(DeadEnd { beat, rank, fixed: blame.flatten() });
        for entry in &trail.standing {
            let cause = trail.causes.entry(trail.entries[*entry].beat).or_insert(index);
            if trail.dead_ends[*cause].rank <= trail.dead_ends[index].rank {
                *cause = index;
            }
        }
    }
}
