//! One agent's decision, which needs nothing of the others.

use std::sync::Arc;

use skulk_brains::{Event as Raised, Observer, Perception, Workspace};
use skulk_model::{Kind, Shared, Situation, Slot, Task, Value};

use crate::Operators;
use crate::agent::Agent;
use crate::domain::Compiled;
use crate::host::{Before, Game, Host, Line, Unasked};
use crate::sensing::{Informant, Sensed};

/// All that agents decide on, besides themselves and the game's answers.
pub(crate) struct Scene<'a> {
    pub domain: &'a Compiled,
    pub shared: &'a Shared,
    /// See [`Runtime::snapshot`](crate::runtime::Runtime::snapshot).
    pub snapshot: Option<&'a Arc<Shared>>,
    pub is_heard: bool,
}

/// One thread's storage for decisions: the last is for an agent's news.
type Desk<'a> = (&'a mut Workspace, &'a mut Vec<Raised>, &'a mut Vec<(Slot, Value)>);

impl Scene<'_> {
    /// Takes the agent's turn for it, if its brain has nothing to decide.
    #[inline]
    pub fn sleeps_on(&self, agent: &mut Agent) -> bool {
        let (now, known) =
            (self.revision(agent), Unasked { known: &agent.known, me: agent.memory.me });
        let sleeps_on = agent.brain.lull.as_mut().is_some_and(|(lull, revision)| {
            *revision == now
                && lull.lasts(
                    self.shared.tick,
                    self.domain.model.code(),
                    &Sensed(known),
                    agent.index,
                )
        });
        if sleeps_on {
            agent.position_before = agent.known.position;
            if let Some(snapshot) = self.snapshot {
                agent.shared_before = Some(snapshot.clone());
            }
            agent.undecided_from = self.shared.tick.wrapping_add(1);
        }
        sleeps_on
    }

    #[inline]
    fn revision(&self, agent: &Agent) -> u64 {
        agent.memory.revision() + agent.known.revision + self.shared.revision()
    }

    /// Returns the search steps that it took. Only a domain that asks no questions can do without the `game`.
    pub fn decide(
        &self,
        agent: &mut Agent,
        game: Option<(&mut Line, &mut dyn Operators)>,
        (work, raised, news): Desk,
        observer: &mut impl Observer,
    ) -> u64 {
        let (domain, tick) = (self.domain, self.tick_to_decide_on(agent));
        news.clear();
        if !agent.overwritten.is_empty() {
            news.extend(agent.overwritten.drain(..));
        }
        let (known_before, answers_before) = (agent.known_before.take(), agent.answers.take());
        let position = std::mem::replace(&mut agent.position_before, agent.known.position);
        let shared_before = std::mem::replace(&mut agent.shared_before, self.snapshot.cloned());
        let (known, me, answers_before) =
            (&agent.known, agent.memory.me, answers_before.as_deref());
        let host = game.map(|(line, operators)| {
            let game = Game {
                agent: agent.id,
                line,
                calls: &mut agent.calls,
                operators,
                answers: None,
                ticked: 0,
            };
            Host { known, me, answers_before, game: game.into() }
        });
        let unasked = Unasked { known, me };
        let now: &dyn Informant = host.as_ref().map_or(&unasked, |host| host);
        let known = known_before.as_deref().unwrap_or(known);
        let perception = Perception {
            tick,
            now: Situation {
                domain: &domain.model,
                memory: &agent.memory,
                shared: self.shared,
                world: &Sensed(now),
                agent: agent.index,
            },
            shared_before: shared_before.as_deref().unwrap_or(self.shared),
            world_before: &Sensed(Before { known, position, answers: answers_before, now }),
            overwritten: news,
        };
        (work.spent, work.skips_plans) = (0, !self.is_heard);
        let lull =
            agent.brain.decide(&domain.kinds[agent.kind].root, &perception, work, raised, observer);
        agent.answers = host.and_then(|host| host.game.into_inner().answers);
        // A question must be asked, and recorded, on every tick.
        let lull = lull.filter(|lull| agent.answers.is_none() && !lull.asks_the_world());
        agent.brain.lull = lull.map(|lull| (lull, self.revision(agent)));
        agent.undecided_from = self.shared.tick.wrapping_add(1);
        work.spent
    }

    /// A lookahead with `every` searches only on certain ticks, and its turns might never fall on
    /// one. If it waited through such a tick, it decides on that one.
    fn tick_to_decide_on(&self, agent: &Agent) -> u32 {
        let (tick, domain) = (self.shared.tick, self.domain);
        let missed_look = || {
            let Task::Compound(root) = domain.kinds[agent.kind].root.task else { return None };
            let Kind::Lookahead { every, .. } = domain.model[root].kind else { return None };
            let due = tick - tick.checked_sub(agent.brain.made_at())? % every.max(1);
            (due >= agent.undecided_from).then_some(due)
        };
        if agent.undecided_from == tick { tick } else { missed_look().unwrap_or(tick) }
    }
}
