//! Which agent and which step changed a value, in the turns to act that a run has just had.

use skulk_model::{Action, AgentId, Domain, Effect, Operator, Slot, Target};
use skulk_run::words::join;
use skulk_run::{Event, Run};

/// How many other writers are named.
const MOST: usize = 3;

/// A run that has just acted, with the events of that.
#[derive(Clone, Copy)]
pub(crate) struct Writers<'a> {
    pub run: &'a Run,
    pub events: &'a [Event],
}

impl Writers<'_> {
    /// The agents whose `own_writes` are of these turns, in the order that they acted.
    pub fn actors(self) -> impl DoubleEndedIterator<Item = AgentId> {
        let has_event = move |id| self.events.iter().any(|it| it.agent == self.run.name_of(id));
        self.run.agent_ids().filter(move |id| {
            !self.run.agent(*id).memory.own_writes.is_empty()
                && (self.run.thinks(*id) || has_event(*id))
        })
    }

    /// A clause such as "when `bo`'s step `take` succeeded", for the last of the agents before `end`
    /// to change a shared slot.
    pub fn of_shared(self, slot: &Slot, asker: AgentId, end: AgentId) -> Option<String> {
        let has_changed = |id: &AgentId| {
            let mut writes = self.run.agent(*id).memory.own_writes.iter();
            id.0 < end.0 && writes.any(|it| it.slot == *slot && it.old != it.new)
        };
        let mut writers: Vec<AgentId> = self.actors().filter(has_changed).collect();
        let (last, name) = (writers.pop()?, |id: &AgentId| format!("`{}`", self.run.name_of(*id)));
        let whose = if last == asker { "its own".into() } else { format!("{}'s", name(&last)) };
        let how = match self.ending(last, slot) {
            Some(ending) => format!("when {whose} step {ending}"),
            None => format!("when {whose} `finally` applied"),
        };
        let mut others: Vec<String> = writers.iter().take(MOST).map(name).collect();
        others.extend((writers.len() > MOST).then(|| format!("{} more", writers.len() - MOST)));
        Some(match others.is_empty() {
            true => how,
            false => format!("{how}, just after {} had changed it too", join(others)),
        })
    }

    /// The same, for a slot of the agent's own.
    pub fn of_own(self, slot: &Slot, id: AgentId) -> Option<String> {
        let is_cleaned_up = || is_cleaned_up(&self.run.mind_of(id).domain, slot);
        let ending = self.ending(id, slot).map(|ending| format!("when {ending}"));
        ending
            .or_else(|| self.of_body(slot, id))
            .or_else(|| is_cleaned_up().then(|| "when a `finally` applied".into()))
    }

    /// The same, where the body of a step's operator can have written a slot. Of several such steps,
    /// it is the last that was given the slot's objects.
    pub fn of_body(self, slot: &Slot, asker: AgentId) -> Option<String> {
        let (domain, own) = (&self.run.mind_of(asker).domain, self.run.name_of(asker));
        let is_near =
            |it: &&Event| it.event == "success" && (it.agent == own || domain.is_shared(slot));
        let mut writers = self.events.iter().rev().filter(is_near).filter_map(|event| {
            let step = event.step.as_deref()?;
            let Operator::Declared(index) = action_of(step, domain)?.operation.as_ref()?.operator
            else {
                return None;
            };
            let operator = &domain.operators[index as usize];
            writes(&operator.body.as_ref()?.effects, slot).then_some((&event.agent, step, operator))
        });
        let entry = self.run.naming(asker).slot(slot);
        let (agent, step, operator) = (writers.clone())
            .find(|(agent, step, _)| {
                arguments(&entry).all(|it| it == *agent || arguments(step).any(|arg| arg == it))
            })
            .or_else(|| writers.next())?;
        let whose = if agent == own { "its own".into() } else { format!("`{agent}`'s") };
        Some(format!("when the operator `{}` ended {whose} step `{step}`", operator.name))
    }

    /// Such as "`take` succeeded", for the agent's last step whose end can have written a slot.
    fn ending(self, id: AgentId, slot: &Slot) -> Option<String> {
        let (agent, domain) = (self.run.name_of(id), &self.run.mind_of(id).domain);
        self.events.iter().rev().filter(|event| event.agent == agent).find_map(|event| {
            let step = event.step.as_deref()?;
            let action = action_of(step, domain)?;
            let (how, can_write) = match event.event {
                "success" => ("succeeded", action_writes(action, slot)),
                "failure" => ("failed", writes(&action.failed, slot)),
                "abort" => ("was aborted", writes(&action.finally, slot)),
                _ => return None,
            };
            can_write.then(|| format!("`{step}` {how}"))
        })
    }
}

/// The action of a step as it prints.
fn action_of<'a>(step: &str, domain: &'a Domain) -> Option<&'a Action> {
    domain.actions.iter().find(|it| step.split('(').next() == Some(&it.name))
}

/// The objects of a step or an entry as it prints.
fn arguments(call: &str) -> impl Iterator<Item = &str> {
    call.split(['(', ',', ' ', ')']).skip(1).filter(|it| !it.is_empty())
}

/// Whether its success can write the fact or the relation of a slot.
pub(crate) fn action_writes(action: &Action, slot: &Slot) -> bool {
    let result = action.operation.as_ref().and_then(|operation| operation.result);
    writes(&action.effects, slot) || result.is_some_and(|fact| *slot == Slot::Fact(fact))
}

/// Whether a compound's `finally` can.
pub(crate) fn is_cleaned_up(domain: &Domain, slot: &Slot) -> bool {
    domain.compounds.iter().any(|compound| writes(&compound.finally, slot))
}

fn writes(effects: &[Effect], slot: &Slot) -> bool {
    effects.iter().any(|effect| match (&effect.target, slot) {
        (Target::Fact(a), Slot::Fact(b)) | (Target::Entry(a, _), Slot::Entry(b, _)) => a == b,
        (Target::Tuple(a, _), Slot::Tuple(b, _)) => a == b,
        _ => false,
    })
}
