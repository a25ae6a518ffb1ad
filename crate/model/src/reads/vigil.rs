use super::Reads;
use crate::probe::Readings;
use crate::situation::Query;
use crate::{AgentId, Code, ObjectId, SenseId, Senses, Situation, Slot, Value};

/// A summary of some [`Reads`], small enough to check for a whole crowd on every tick. While it holds and
/// no fact changes, they all hold.
#[derive(Clone, Copy, Debug)]
pub struct Vigil {
    probes: Readings,
    /// Their one other volatile read, if it is whether a sense is true of an object, as in `sees(target)`.
    watched: Option<(SenseId, ObjectId, bool)>,
    world_revision: u64,
    /// Whether any change of the world's revision ends it.
    is_touchy: bool,
}

impl Vigil {
    pub fn new(now: &Situation, is_touchy: bool) -> Self {
        Self {
            probes: Readings::default(),
            watched: None,
            world_revision: now.world.revision(now.agent),
            is_touchy,
        }
    }

    /// Adds reads that hold now. `None` if they are unknown, or have more to check on every tick than it can.
    pub fn and(mut self, reads: &Reads) -> Option<Self> {
        self.probes.read |= reads.probes.read;
        self.probes.results |= reads.probes.results;
        self.is_touchy |= reads.lists.as_ref().is_some_and(|it| !it.steady.is_empty());
        for (query, value) in reads.lists.iter().flat_map(|it| &it.volatile) {
            let (sense, object) = match query {
                Query::Slot(Slot::Sense(sense, tuple)) if tuple.len() == 1 => (sense, tuple[0]),
                Query::Function(sense, args, None) if args.len() == 1 => (sense, args[0].object()?),
                _ => return None,
            };
            let Value::Bool(truth) = *value else { return None };
            (*self.watched.get_or_insert((*sense, object, truth)) == (*sense, object, truth))
                .then_some(())?;
        }
        reads.is_known.then_some(self)
    }

    /// For more than its revision.
    pub fn asks_the_world(&self) -> bool {
        self.probes.read != 0 || self.watched.is_some()
    }

    #[inline(always)]
    pub fn holds(&mut self, code: &Code, world: &(impl Senses + ?Sized), agent: AgentId) -> bool {
        let revision = world.revision(agent);
        let has_moved = std::mem::replace(&mut self.world_revision, revision) != revision;
        !(has_moved && self.is_touchy)
            && code.probes.hold(self.probes, has_moved, world, agent)
            && self.watched.is_none_or(|(sense, object, truth)| {
                world.sense(agent, sense, &[object.into()], &[]).is_true() == truth
            })
    }
}
