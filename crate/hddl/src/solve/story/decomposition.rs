//! Marks the beats that are in the plan, and adds those that the record lacks.

use super::{Beat, Fate, StoryBuilder};
use crate::solve::Plan;
use crate::solve::plan::Passage;
use crate::solve::states::START;

/// The most facts that are listed after one step.
const MOST_FACTS: usize = 40;

impl StoryBuilder<'_> {
    pub(super) fn decomposition(&mut self, plan: &Plan, passages: &[Passage], is_best: bool) {
        let (is_silent, mut standing) = (self.moves.is_empty(), 1);
        if is_silent {
            self.say_entered(0, standing);
        }
        let told = self.moves.len();
        let tasks = "Each of these tasks is done in the plan.";
        self.choose(0, self.beats[0].clone(), tasks.into());

        let mut costs = Vec::from_iter(passages.iter().map(|passage| passage.cost));
        for (at, event) in plan.events.iter().enumerate().skip(1).rev() {
            costs[event.parent as usize] = costs[event.parent as usize] + costs[at];
        }
        let unused = match (is_best, self.rules.problem.has_metric) {
            (false, _) if is_silent => "It could begin here, but the plan uses another method.",
            (false, _) => "Another method gave a plan first.",
            (true, false) => "It could begin here, but no plan that uses it is shorter.",
            (true, true) => "It could begin here, but no plan that uses it is cheaper.",
        };

        // For each event that is a method, its beat.
        let (mut methods, mut step) = (vec![Some(0)], 0);
        for ((event, passage), cost) in plan.events.iter().zip(passages).zip(costs).skip(1) {
            let (around, is_action) =
                (&plan.events[event.parent as usize], self.rules.is_action(event.rule));
            step += u32::from(is_action);
            methods.push(None);
            let Some(method) =
                methods[event.parent as usize].filter(|_| !is_silent || self.has_room())
            else {
                continue;
            };
            let cost = self.rules.problem.domain.has_costs.then_some(cost);
            let own = Beat { cost, ..self.call_beat(around.rule, event.position, &around.values) };
            let recorded = self.calls.get(&if is_action { !event.item } else { event.caller });
            let Some(beat) = self.find_or_add(recorded.copied(), method, &own) else { continue };
            standing += 1;
            self.say_entered_as(beat, &own, standing);
            if is_action {
                let state = self.changes(passage.before, passage.after);
                let why = format!("It is step {step} of the plan: its precondition holds there.");
                self.choose(beat, Beat { step: Some(step), state, ..own }, why);
                continue;
            }

            let (args, mut inner) = (event.args(self.rules), None);
            for &rule in &self.rules.task(event.task).rules {
                if rule == event.rule {
                    let chosen = self.method_beat(rule, &event.values);
                    inner = self.find_or_add(self.methods.get(&event.item).copied(), beat, &chosen);
                    let why = "Its precondition holds, and the plan carries out all its subtasks.";
                    inner
                        .into_iter()
                        .for_each(|inner| self.choose(inner, chosen.clone(), why.into()));
                } else if !self.shown.contains(&(beat, rule)) {
                    self.passed_over(
                        beat,
                        rule,
                        &args,
                        passage.before,
                        (is_silent.then_some(standing), unused),
                    );
                }
            }
            let by = &self.rules.problem.domain.methods[event.rule as usize].name;
            self.choose(beat, own, format!("It is done by the method `{by}`."));
            if let Some(inner) = inner {
                standing += 1;
                self.say_entered(inner, standing);
            }
            methods.pop();
            methods.push(inner);
        }
        if !is_silent {
            self.moves.truncate(told);
        }
    }

    fn say_entered_as(&mut self, id: u32, own: &Beat, standing: usize) {
        self.beat(id).label.clone_from(&own.label);
        self.say_entered(id, standing);
    }

    /// What the search worked out once may be used at several places, and is recorded at the first.
    fn find_or_add(&mut self, recorded: Option<u32>, parent: u32, beat: &Beat) -> Option<u32> {
        let is_here = |id: &u32| self.beats[*id as usize].parent == Some(parent);
        recorded.filter(is_here).or_else(|| self.add(parent, beat.clone()))
    }

    fn choose(&mut self, id: u32, beat: Beat, why: String) {
        let parent = self.beat(id).parent;
        *self.beat(id) = Beat {
            parent,
            fate: Fate::Chosen,
            why: vec![why],
            cause: None,
            objection: None,
            ..beat
        };
    }

    /// Adds a method that the plan does not use. `standing` is given if a rejection should be shown
    /// as a move. Otherwise the search never tried the method. `unused` is why, if it is possible.
    fn passed_over(
        &mut self,
        task: u32,
        rule: u32,
        args: &[u32],
        state: u32,
        (standing, unused): (Option<usize>, &str),
    ) {
        let Some(id) = self.add(task, self.method_beat(rule, &[])) else { return };
        let why = match (self.objection(rule, args, state), standing) {
            (Some(objection), Some(standing)) => return self.reject(id, objection.text, standing),
            (Some(objection), None) => {
                format!("It was not needed, and would be rejected, as {}.", objection.text)
            }
            (None, _) => unused.into(),
        };
        self.beat(id).why = vec![why];
    }

    /// What one step changed, and then what those before it did.
    fn changes(&self, before: u32, after: u32) -> Vec<(String, bool, bool)> {
        let (states, problem) = (&self.search.states, &self.rules.problem);
        let mut found = crate::Map::default();
        for (since, is_fresh) in [(before, true), (START, false)] {
            for predicate in 0..problem.domain.predicates.len() as u32 {
                let Some(slot) = self.rules.slot(predicate) else { continue };
                let now = states.slots(after)[slot];
                states.sets.each_difference(states.slots(since)[slot], now, 0, &mut |number| {
                    found
                        .entry((predicate, number))
                        .or_insert((states.sets.contains(now, number), is_fresh));
                    found.len() < MOST_FACTS
                });
            }
        }
        let word = |((predicate, number), (truth, is_fresh))| {
            let args = self.known.facts.args(predicate, number).iter();
            let name = problem.domain.predicates.name(predicate);
            let text =
                args.fold(format!("({name}"), |text, arg| text + " " + problem.objects.name(*arg));
            (text + ")", truth, is_fresh)
        };
        found.into_iter().take(MOST_FACTS).map(word).collect()
    }
}
