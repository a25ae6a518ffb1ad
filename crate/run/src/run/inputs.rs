//! What a person can do to a run. Inputs arrive on a tick before its agents decide.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use skulk_model::{AgentId, Args, IS_FULL, Point, Slot, Value};
use skulk_worlds::Poke;

use super::Run;
use crate::Policy;
use crate::assignment::{Assignment, Refusal};

use crate::{InputKind, Program};

impl Run {
    /// Changes a fact on the present tick: `cash=3` or `open(front)=true` for every agent that has
    /// it, `npc.cash=3` for one.
    pub fn set(&mut self, assignment: &str) -> Result<(), String> {
        Ok(self.try_set(assignment)?)
    }

    /// Whether [`Run::set`] could take this on some later tick.
    pub fn check_set(&self, assignment: &str) -> Result<(), String> {
        match self.clone().try_set(assignment) {
            Ok(()) | Err(Refusal::UnknownObject(_)) => Ok(()),
            Err(refusal) => Err(refusal.into()),
        }
    }

    fn try_set(&mut self, text: &str) -> Result<(), Refusal> {
        let assignment = Assignment::parse(text)?;
        let mut agents: Vec<AgentId> = match &assignment.agent {
            Some(name) => vec![self.agent_named(name).map_err(Refusal::Invalid)?],
            None => self.agent_ids().collect(),
        };
        // If no agent takes it, the reason that matters is the lead's.
        skulk_model::sort_by_number(&mut agents, |id| (!self.is_lead(*id)).into());
        // One write serves all agents.
        let domain = &self.program.domain;
        let facts = domain.facts.iter().map(|it| (&it.name, it.shared));
        if facts
            .chain(domain.relations.iter().map(|it| (&it.name, it.shared)))
            .any(|it| it == (&assignment.name, true))
        {
            let own = agents.iter().copied().find(|id| self.mind_of(*id).stock.is_none());
            agents = Vec::from_iter(
                own.or(self.agent_ids().find(|id| self.mind_of(*id).stock.is_none())),
            );
        }
        let results: Vec<_> = agents.into_iter().map(|id| self.assign(id, &assignment)).collect();
        if results.iter().any(Result::is_ok) {
            return Ok(());
        }
        results.into_iter().next().unwrap_or(Err(Refusal::Invalid("there is no agent".into())))
    }

    pub fn resolve(
        &mut self,
        id: AgentId,
        assignment: &Assignment,
    ) -> Result<(Slot, Value), Refusal> {
        let mut texts = BTreeMap::new();
        let resolved = assignment.resolve(&self.situation(id), &mut texts)?;
        Arc::make_mut(&mut self.texts).extend(texts);
        Ok(resolved)
    }

    fn assign(&mut self, id: AgentId, assignment: &Assignment) -> Result<(), Refusal> {
        let (slot, value) = self.resolve(id, assignment)?;
        if let Slot::Sense(sense, tuple) = &slot {
            let args: Args = tuple.iter().map(|object| Value::Object(*object)).collect();
            if self.world.force(id, *sense, &args, value) {
                return Ok(());
            }
            let name = self.naming(id).slot(&slot);
            return Err(Refusal::Invalid(match Assignment::puts(&self.program.domain, *sense) {
                true => "that place is off the map, or has no free tile within two".into(),
                false => {
                    format!("the world works out `{name}` for itself, and will not take this value")
                }
            }));
        }
        if self.mind_of(id).domain.is_shared(&slot) {
            self.shared.memory.write(&slot, value);
            return Ok(());
        }
        let old = self.situation(id).read(&slot);
        self.agents[id.0 as usize].memory.write(&slot, value);
        self.note_news(id, Vec::from_iter((old != value).then_some((slot, old))));
        Ok(())
    }

    /// Tells an agent of its own slots that something else has changed, each with its old value.
    pub(super) fn note_news(&mut self, id: AgentId, mut changed: Vec<(Slot, Value)>) {
        changed.retain(|(slot, _)| self.mind_of(id).mentions.has(slot));
        let overwritten = &mut self.agents[id.0 as usize].overwritten;
        // Only the oldest value of a slot counts, and a law may write thousands.
        if IS_FULL && changed.len() > 1 {
            let mut known: FxHashSet<Slot> = overwritten.iter().map(|it| it.0.clone()).collect();
            changed.retain(|(slot, _)| known.insert(slot.clone()));
        } else {
            changed.retain(|(slot, _)| overwritten.iter().all(|(known, _)| known != slot));
        }
        overwritten.extend(changed);
    }

    /// Applies an input on the present tick, or says why not and changes nothing.
    pub fn apply(&mut self, kind: &InputKind) -> Result<(), String> {
        (self.takes_input)(self, kind)
    }

    pub(super) fn take_input(&mut self, kind: &InputKind) -> Result<(), String> {
        let poke = match kind {
            InputKind::Edit(source) => {
                let program =
                    Program::compile(source).ok().filter(|p| p.can_take_over(&self.program));
                self.edit(&program.ok_or("the edit does not compile, or changes the level")?);
                return Ok(());
            }
            InputKind::Policy(text) => {
                self.program = self.program.holding([&Policy::from_text(text)?]);
                return Ok(());
            }
            InputKind::Set(assignment) => return self.set(assignment),
            InputKind::Move { agent, x, y } => self.move_of(agent, point(*x, *y)?)?,
            InputKind::Toggle { x, y } => Poke::Toggle { at: point(*x, *y)? },
            InputKind::Steer { agent, x, y } => {
                Poke::Steer { agent: self.agent_named(agent)?, x: x.signum(), y: y.signum() }
            }
            InputKind::Release { agent } => Poke::Release { agent: self.agent_named(agent)? },
        };
        if self.world.poke(poke) { Ok(()) } else { Err("the world does not allow that".into()) }
    }

    /// The poke that puts the agent of this name somewhere else, or else the file's thing of that name.
    pub fn move_of(&self, name: &str, to: Point) -> Result<Poke, String> {
        self.agent_named(name).map(|agent| Poke::Move { agent, to }).or_else(|why| {
            let thing = self
                .world
                .object_named(name)
                .filter(|it| !self.program.domain.is_world_type(it.kind));
            thing.map(|thing| Poke::Put { thing, to }).ok_or(why)
        })
    }
}

fn point(x: f32, y: f32) -> Result<Point, String> {
    if x.is_finite() && y.is_finite() {
        Ok(Point { x, y })
    } else {
        Err("that is not a valid position".into())
    }
}
