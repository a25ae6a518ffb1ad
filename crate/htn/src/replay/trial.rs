//! Where an edit would first have decided otherwise.
//!
//! A recording may begin in the middle of plans, which an edited file cannot take over: it plans afresh. So two
//! copies follow the recorded brains, and take each agent over as a reload would. One has the edit, and the
//! *control* has none. Where the control differs from the recording, the takeover is to blame. That agent is set
//! aside, and is tried again when its step ends. Where only the edited copy differs, the edit is to blame.

use std::collections::BTreeSet;

use skulk_brains::{Brain, Event as Raised};
use skulk_model::{AgentId, Compound, Kind, Memory, Renaming, Shared, Slot};

use super::comparing::{Accounts, Parting};
use super::side::{Script, Side};
use super::tape::{Asked, Tape};
use crate::agent::{Agent, Calls, renamed};
use crate::domain::Compiled;
use crate::recorder::Entry;
use crate::runtime::Runtime;
use crate::{Brains, Call, Domain, Error, Status};

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Aside,
    /// To be taken over on its next turn.
    Due,
    /// Taken over on this tick.
    Joining,
    InStep,
}

#[derive(Clone)]
pub(super) struct Trial {
    pub recorded: Side,
    control: Side,
    /// By index.
    standings: Vec<Standing>,
    /// Whether the copies' shared state may lack what an agent that is aside has done.
    needs_repair: bool,
    /// Of the recorded brains, the control and the edited ones, on this tick.
    accounts: [Accounts; 3],
    pub parting: Option<Parting>,
    /// How many ticks of agents were compared, and how many there were.
    pub coverage: (u64, u64),
}

impl Trial {
    /// `recorded` has had this tick's inputs. Also gives the edited brains, which the caller keeps.
    pub fn new(recorded: Side, edited: &Domain, tape: &Tape) -> Result<(Self, Side), Error> {
        let old = recorded.brains.domain();
        for name in tape.spawned.iter().filter_map(|kind| old.kinds().nth(*kind)) {
            edited.kind(name)?;
        }
        let copy = |domain: &Domain| {
            let mut side = Side::of(&recorded.brains);
            side.brains.agents.iter_mut().for_each(|agent| set_aside(agent, &old.0));
            side.brains.runtime.shared.claims = Default::default();
            side.brains.reload(domain, &mut |_: &Call| Status::Failure)?;
            let (from, to) = (&recorded.brains.runtime.shared, &mut side.brains.runtime.shared);
            keep_fed((&from.memory, &old.0), (&mut to.memory, &domain.0), tape);
            Ok(side)
        };
        let (control, edited) = (copy(old)?, copy(edited)?);
        let standings = vec![Standing::Due; recorded.turns.len()];
        let (accounts, parting, coverage) = Default::default();
        Ok((
            Self { recorded, control, standings, needs_repair: true, accounts, parting, coverage },
            edited,
        ))
    }

    pub fn apply(&mut self, edited: &mut Side, input: &Entry, asked: &Asked, script: Script) {
        self.recorded.apply(input, asked, None, Script { unanswered: None, ..script });
        let recorded = &self.recorded.brains;
        let script = Script { recorded: Some(recorded), ..script };
        self.control.apply(input, asked, None, Script { unanswered: None, ..script });
        let (old, new) = (recorded.domain(), edited.brains.domain().clone());
        if let Some(input) = translated(input, old, &new) {
            edited.apply(&input, asked, None, script);
        }
        if let Entry::Spawn(id, ..) = input
            && let (Some(from), Ok(to)) =
                (recorded.agents.find(*id), edited.brains.agents.get_mut(*id))
        {
            keep_fed((&from.memory, &old.0), (&mut to.memory, &new.0), script.tape);
            self.standings.resize(recorded.agents.places(), Standing::InStep);
            self.standings[from.index.0 as usize] = Standing::InStep;
        }
        self.needs_repair |= matches!(input, Entry::Remove(_));
    }

    /// After the inputs, and once the recorded brains have been dealt their turns.
    pub fn begin_deciding(&mut self, edited: &mut Side, script: Script) {
        if std::mem::take(&mut self.needs_repair) {
            self.repair(edited);
        }
        let recorded = &self.recorded.brains;
        self.standings.resize(recorded.agents.places(), Standing::Aside);
        for agent in recorded.agents.iter() {
            let index = agent.index.0 as usize;
            // A takeover would end its claims and apply its `finally`s.
            if self.standings[index] == Standing::Due
                && self.recorded.turns[index]
                && agent.brain.scopes().is_empty()
            {
                let [usual, lost] = [&mut self.control, edited]
                    .map(|side| take_over(agent, recorded, side, script.tape));
                self.standings[index] = Standing::Joining;
                // With the edit from the start, it would not have begun that step or state again now.
                if lost > usual {
                    self.standings[index] = Standing::Aside;
                    set_both_aside([&mut self.control, edited], agent.index);
                }
            }
        }
        let is_followed = |it: &Standing| matches!(it, Standing::Joining | Standing::InStep);
        let turns = self
            .recorded
            .turns
            .iter()
            .zip(&self.standings)
            .map(|(turn, it)| *turn && is_followed(it));
        for side in [&mut self.control, edited] {
            (side.turns, side.snapshot) = (turns.clone().collect(), side.brains.runtime.snapshot());
        }
        self.recorded.decide_all(Script { unanswered: None, ..script });
        self.control.decide_all(Script {
            recorded: Some(&self.recorded.brains),
            unanswered: None,
            ..script
        });
    }

    /// Lets all three act, and compares them. `decided` are the agents of the edited brains that raised events as
    /// they decided. Returns the events of the edited brains.
    pub fn act(
        &mut self,
        edited: &mut Side,
        decided: &[AgentId],
        script: Script,
    ) -> Vec<(AgentId, Raised)> {
        let (tick, quiet) =
            (edited.brains.runtime.shared.tick, Script { unanswered: None, ..script });
        let raised =
            [&mut self.recorded, &mut self.control].into_iter().flat_map(Side::take_events);
        let joining =
            (0..).map(AgentId).zip(&self.standings).filter(|it| *it.1 == Standing::Joining);
        let changed: BTreeSet<AgentId> = raised
            .map(|it| it.0)
            .chain(joining.map(|it| it.0))
            .chain(decided.iter().copied())
            .collect();
        self.accounts = Default::default();
        for (side, accounts) in
            [&self.recorded, &self.control, edited].into_iter().zip(&mut self.accounts)
        {
            changed.iter().for_each(|agent| accounts.note_plan(&side.brains, *agent));
        }
        let act = |side: &mut Side, script, accounts: &mut Accounts| {
            let (calls, events) = (side.act(script, true), side.take_events());
            accounts.note_deeds(&side.brains, &events, calls);
            events
        };
        let [of_recorded, of_control, of_edited] = &mut self.accounts;
        act(&mut self.recorded, quiet, of_recorded);
        let recorded = Some(&self.recorded.brains);
        act(&mut self.control, Script { recorded, ..quiet }, of_control);
        let events = act(edited, Script { recorded, ..script }, of_edited);
        self.judge(edited, tick);
        events
    }

    fn judge(&mut self, edited: &mut Side, tick: u32) {
        let [recorded, control, of_edited] = &self.accounts;
        for agent in self.accounts.iter().flat_map(Accounts::agents).collect::<BTreeSet<_>>() {
            let Some(standing) = self.standings.get_mut(agent.0 as usize) else { continue };
            if matches!(standing, Standing::Aside | Standing::Due) {
                *standing = Standing::Due;
            } else if control.of(agent) != recorded.of(agent) {
                let has_ended_a_step =
                    *standing == Standing::InStep || recorded.of(agent).has_deeds();
                *standing = if has_ended_a_step { Standing::Due } else { Standing::Aside };
                set_both_aside([&mut self.control, edited], agent);
            } else {
                *standing = Standing::InStep;
                let what = of_edited.of(agent).difference_from(control.of(agent));
                self.parting =
                    self.parting.take().or(what.map(|what| Parting { tick, agent, what }));
            }
        }
        let agents = &self.recorded.brains.agents;
        let is_in_step = |it: &Agent| self.standings[it.index.0 as usize] == Standing::InStep;
        self.needs_repair = !agents.iter().all(is_in_step);
        // One that still waits for its first turn has done nothing to compare.
        let compared =
            agents.iter().filter(|it| is_in_step(it) || it.brain.verdict().is_none()).count();
        self.coverage = (self.coverage.0 + compared as u64, self.coverage.1 + agents.len() as u64);
    }

    /// Wherever the control's shared state differs from the recorded one, both copies take the recorded.
    fn repair(&mut self, edited: &mut Side) {
        let (old, new) = (self.recorded.brains.domain(), edited.brains.domain().clone());
        let (truth, control) =
            (&self.recorded.brains.runtime.shared, &self.control.brains.runtime.shared);
        let slots = [truth, control].into_iter().flat_map(|it| it.memory.slots(&old.0.model));
        let slots =
            Vec::from_iter(slots.filter(|it| truth.memory.get(it) != control.memory.get(it)));
        let claimed = truth.claims.iter().chain(control.claims.iter()).map(|it| it.0);
        let claimed = BTreeSet::from_iter(
            claimed.filter(|it| truth.claims.holder(*it) != control.claims.holder(*it)),
        );
        for (side, domain) in [(&mut self.control, old), (edited, &new)] {
            let Shared { memory, claims, .. } = &mut side.brains.runtime.shared;
            copy(slots.iter().cloned(), (&truth.memory, &old.0), (memory, &domain.0));
            let renaming = Renaming::new(&old.0.model, &domain.0.model);
            for object in &claimed {
                let same = renamed(&[*object], &renaming).pop();
                same.into_iter()
                    .for_each(|same| claims.overrule(same, truth.claims.holder(*object)));
            }
        }
    }
}

/// Leaves an agent with a brain that does nothing, for as long as it gets no turn.
fn set_aside(agent: &mut Agent, domain: &Compiled) {
    *agent.brain = Brain::new(domain.kinds[agent.kind].brain_kind, agent.brain.random().clone());
    agent.calls = Calls::default();
}

fn set_both_aside(sides: [&mut Side; 2], agent: AgentId) {
    for Side { brains, .. } in sides {
        let domain = brains.domain().clone();
        brains.agents.at_mut(agent).into_iter().for_each(|it| set_aside(it, &domain.0));
    }
}

/// Puts a copy of a recorded agent among other brains, as a reload would leave it. Returns how many of its running
/// steps and active states that loses.
fn take_over(agent: &Agent, recorded: &Brains, side: &mut Side, tape: &Tape) -> usize {
    let (old, new) = (recorded.domain(), side.brains.domain().clone());
    let snapshot = side.brains.runtime.snapshot();
    let Some(seat) = side.brains.agents.at_mut(agent.index) else { return 0 };
    let (cast, mut copy) = ((seat.kind, seat.memory.me), agent.clone());
    let line = &new.0.kinds[seat.kind];
    let mut aside =
        Runtime::new(recorded.runtime.line.translator.clone(), recorded.runtime.shared.clone());
    aside.tapped = Some(Vec::new());
    aside.with_context(&mut copy, old, &mut |_: &Call| Status::Failure, |brain, context| {
        brain.edit(line.brain_kind, &line.root, &new.0.model, context);
    });
    copy.carry_over(cast, &old.0, &new.0);
    keep_fed((&agent.memory, &old.0), (&mut copy.memory, &new.0), tape);
    *seat = Agent { shared_before: snapshot, ..copy };

    let is_gone = |it: &&Compound| {
        let is_same = |other: &Compound| other.kind == Kind::State && other.name == it.name;
        it.kind == Kind::State && !new.0.model.compounds.iter().any(is_same)
    };
    let frames = agent.brain.plan().into_iter().flat_map(|it| it.0.frames());
    frames.map(|it| &old.0.model[it.compound]).filter(is_gone).count()
        + aside.tapped.iter().flatten().filter(|it| matches!(it.1, Raised::Abort(_))).count()
}

/// What the game sets has the game's value, whatever initial value an edit gives it.
fn keep_fed(from: (&Memory, &Compiled), to: (&mut Memory, &Compiled), tape: &Tape) {
    let back = Renaming::new(&to.1.model, &from.1.model);
    let initial = Vec::from_iter(to.0.slots(&to.1.model).filter_map(|slot| back.slot(&slot)));
    let slots = from.0.slots(&from.1.model).chain(initial);
    copy(slots.filter(|slot| tape.fed.get(from.1.place_of(slot)) == Some(&true)), from, to);
}

fn copy(
    slots: impl Iterator<Item = Slot>,
    from: (&Memory, &Compiled),
    to: (&mut Memory, &Compiled),
) {
    let renaming = Renaming::new(&from.1.model, &to.1.model);
    for slot in slots {
        if let Some((slot, value)) = renaming.slot(&slot).zip(renaming.value(from.0.get(&slot))) {
            to.0.write(&slot, value);
        }
    }
}

/// `None` for an input that means nothing to the edited file.
fn translated(input: &Entry, old: &Domain, new: &Domain) -> Option<Entry<'static>> {
    let renaming = Renaming::new(&old.0.model, &new.0.model);
    Some(match input {
        Entry::Spawn(agent, kind, seed) => {
            Entry::Spawn(*agent, new.find_kind(old.kinds().nth(*kind)?)?, *seed)
        }
        Entry::Write(owner, slot, value) => {
            Entry::Write(*owner, renaming.slot(slot)?, renaming.value(*value)?)
        }
        Entry::Knows(agent, entities) => Entry::Knows(*agent, renamed(entities, &renaming).into()),
        Entry::Position(agent, position) => Entry::Position(*agent, *position),
        Entry::Remove(agent) => Entry::Remove(*agent),
        Entry::Forget(entities) => Entry::Forget(entities.clone()),
        Entry::SearchLimit(steps) => Entry::SearchLimit(*steps),
        _ => return None,
    })
}
