//! One tick's turns to act, run again to see what the agents did to each other.

use skulk_brains::{Plan, Refusal};
use skulk_model::{AgentId, Budget, ObjectId, PlanningBuffers, PlanningState, Situation};
use skulk_run::history::History;
use skulk_run::history::chronicle::events_of;
use skulk_run::{Event, Run};

use crate::origins::Traced;
use crate::reason::ReasonFinder;
use crate::subject::Subject;
use crate::writers::Writers;

pub(crate) struct Turns {
    decided: Run,
    after: Run,
    events: Vec<Event>,
}

impl Turns {
    /// Those that led to a tick, which is not the first.
    pub fn before(history: &History, tick: u32) -> Self {
        Self::of(history.run_before_deciding(tick - 1))
    }

    pub fn of(mut decided: Run) -> Self {
        decided.decide();
        let mut after = decided.clone();
        let events = events_of(&mut after, 0, Run::act);
        Self { decided, after, events }
    }

    fn writers(&self) -> Writers<'_> {
        Writers { run: &self.after, events: &self.events }
    }

    /// A sentence on how these turns changed something that agents share, if they did.
    pub fn change(&self, traced: &Traced, asker: AgentId) -> Option<String> {
        let naming = self.after.naming(asker);
        match traced {
            Traced::Slot(slot) if naming.domain.is_shared(slot) => {
                let how = self.writers().of_shared(slot, asker, AgentId(u32::MAX))?;
                let value = naming.brief(self.after.situation(asker).read(slot));
                Some(format!("`{}` became {value} {how}.", naming.slot(slot)))
            }
            Traced::Slot(_) => None,
            Traced::Claim(object) => {
                let (holder, verb) =
                    match [&self.decided, &self.after].map(|it| it.shared.claims.holder(*object)) {
                        [Some(holder), None] => (holder, "released"),
                        [None, Some(holder)] => (holder, "claimed"),
                        _ => return None,
                    };
                let (holder, object) = (self.after.name_of(holder), naming.object(*object));
                Some(format!("`{holder}` {verb} `{object}` on tick {}.", self.decided.tick))
            }
        }
    }

    /// The end of a sentence that begins "It was refused, because", and any that follow it.
    pub fn why_refused(&self, id: AgentId, refusal: &Refusal) -> String {
        match refusal.claim {
            Some(object) => self.lost_claim(id, object),
            None => self
                .false_guard(id, refusal)
                .unwrap_or_else(|| "it could no longer run when its turn came.".into()),
        }
    }

    fn lost_claim(&self, id: AgentId, object: ObjectId) -> String {
        let (run, mut buffers, mut bids) = (&self.decided, PlanningBuffers::default(), Vec::new());
        let name = run.naming(id).object(object);
        if let Some(holder) = run.shared.claims.holder(object).filter(|holder| *holder != id) {
            return format!("`{}` held `{name}`.", run.name_of(holder));
        }
        for agent in run.agent_ids().filter(|agent| run.thinks(*agent)) {
            let state =
                &mut PlanningState::new(run.situation(agent), &mut buffers, Budget::default());
            run.agent(agent).brain.bid(state, &mut bids);
        }
        let mut awarded = run.shared.clone();
        awarded.begin_turns(bids.clone());
        let mut bidders = bids.iter().filter(|bid| bid.objects.contains(&object));
        let own = bidders.clone().find(|bid| bid.agent == id);
        let won = bidders.find(|it| it.agent != id && awarded.claims.is_open_to(object, it.agent));
        let Some(won) = won else { return format!("another agent took `{name}` first.") };
        let winner = run.name_of(won.agent);
        let rule = match own.map(|own| won.empty_handed_since.cmp(&own.empty_handed_since)) {
            Some(std::cmp::Ordering::Less) => "had gone longer without a claim",
            Some(std::cmp::Ordering::Equal) => "had waited just as long, and acts first",
            _ => "could take all the claims that it needed",
        };
        format!("`{name}` went to `{winner}`, which wanted it on the same tick and {rule}.")
    }

    fn false_guard(&self, id: AgentId, refusal: &Refusal) -> Option<String> {
        // The shared state of the agent's own turn: all that was written from then on is undone.
        let mut shared = self.after.shared.clone();
        let then = self.decided.situation(id);
        shared.tick = refusal.tick;
        for agent in self.writers().actors().rev().take_while(|agent| agent.0 >= id.0) {
            let writes = self.after.agent(agent).memory.own_writes.iter().rev();
            for write in writes.filter(|write| then.domain.is_shared(&write.slot)) {
                shared.memory.write(&write.slot, write.old);
            }
        }
        // Or else the `finally` of what it had just left made the guard false.
        let own =
            Situation { shared: &self.after.shared, memory: &self.after.agent(id).memory, ..then };
        [Situation { shared: &shared, ..then }, own]
            .into_iter()
            .find_map(|situation| self.false_guard_in(situation, refusal))
    }

    fn false_guard_in(&self, situation: Situation, refusal: &Refusal) -> Option<String> {
        let (id, domain, mut buffers) =
            (situation.agent, situation.domain, PlanningBuffers::default());
        let brain = &self.decided.agent(id).brain;
        let survey = brain.reactive().map(|brain| brain.survey().plan);
        let (plan, next): (&Plan, usize) = survey.as_ref().map(|it| (it, 0)).or(brain.plan())?;
        let step = plan.steps[next..].iter().find(|step| plan.act(step) == refusal.act)?;
        let (action, args) = (&domain[step.action], plan.args(step));
        let around = plan
            .around(step.at)
            .map(|it| (&domain[plan[it].compound].guard.holds, plan.variables(it)));
        // The `when` comes last, as that of a step that had started was not asked.
        let guards =
            [(&action.holds, args)].into_iter().chain(around).chain([(&action.when, args)]);
        let state = &mut PlanningState::new(situation, &mut buffers, Budget::default());
        let (guard, env) = { guards }.find(|(guard, env)| !state.allows(guard, env))?;

        let subject = Subject::of(&self.decided, id);
        let reason =
            ReasonFinder { subject, played: &[], given: 0 }.condition(guard.as_ref()?, env, state);
        let mut text = format!("a condition no longer held when its turn came: {}.", reason.past());
        for traced in reason.traced() {
            let change = match &traced {
                Traced::Slot(slot) if domain.is_shared(slot) => {
                    let (name, how) =
                        (subject.naming.slot(slot), self.writers().of_shared(slot, id, id));
                    let how = how.or_else(|| self.writers().of_body(slot, id));
                    how.map(|how| format!("`{name}` got this value earlier on that tick, {how}."))
                }
                traced => self.change(traced, id),
            };
            text.extend(change.map(|change| format!(" {change}")));
        }
        Some(text)
    }
}

/// The agent's steps that were refused in the turns that led to a run's tick.
pub(crate) fn refusals(run: &Run, id: AgentId) -> impl Iterator<Item = &Refusal> {
    let all = run.agents.get(id.0 as usize).map_or(&[][..], |agent| agent.brain.refusals());
    all.iter().filter(|refusal| refusal.tick + 1 == run.tick)
}
