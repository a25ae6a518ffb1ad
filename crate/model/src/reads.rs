use std::sync::Arc;

use crate::situation::Query;
use crate::{Situation, Slot, Value};

/// What an answer read, and the values that it saw. While these hold, so does the answer.
#[derive(Clone, Debug)]
pub struct Reads {
    /// The first of what must be asked on every tick. Most answers have no other, and for a crowd
    /// it is following the pointer to a list that costs.
    foremost: Option<(Query, Value)>,
    has_more_restless: bool,
    lists: Arc<Lists>,
    /// The revisions of the memory and of the world at which the lists last held.
    checked: (u64, u64),
}

/// Sorted by what can change them, so that a quiet tick asks only the last list.
#[derive(Clone, Debug, Default)]
struct Lists {
    stored: Vec<(Query, Value)>,
    steady: Vec<(Query, Value)>,
    restless: Vec<(Query, Value)>,
}

impl Reads {
    pub(crate) fn new(now: &Situation, seen: impl Iterator<Item = (Query, Value)>) -> Self {
        let domain = now.domain;
        let (mut lists, mut foremost) = (Lists::default(), None);
        for (query, value) in seen {
            let list = match &query {
                Query::Slot(Slot::Sense(sense, _)) | Query::Function(sense, ..) => {
                    if domain[*sense].steady { &mut lists.steady } else { &mut lists.restless }
                }
                Query::Objects(kind)
                    if domain[*kind].sense || domain.vocabulary.types[kind.0 as usize].steady =>
                {
                    &mut lists.steady
                }
                Query::Objects(_) => &mut lists.restless,
                // The world's objects may go at any time, and take these values with them.
                Query::Slot(Slot::Fact(_))
                    if value.object().is_some_and(|o| domain.is_world_type(o.kind)) =>
                {
                    &mut lists.restless
                }
                Query::Slot(Slot::Tuple(_, tuple))
                    if value.is_true() && tuple.iter().any(|o| domain.is_world_type(o.kind)) =>
                {
                    &mut lists.restless
                }
                Query::Slot(_) => &mut lists.stored,
            };
            list.push((query, value));
            foremost = foremost.or_else(|| lists.restless.pop());
        }
        let has_more_restless = !lists.restless.is_empty();
        Self { foremost, has_more_restless, lists: Arc::new(lists), checked: revisions(now) }
    }

    /// Whether everything would read the same now.
    pub fn hold(&mut self, now: &Situation) -> bool {
        let same = |list: &[(Query, Value)]| list.iter().all(|(q, value)| now.answer(q) == *value);
        let revisions = revisions(now);
        let hold = same(self.foremost.as_slice())
            && (!self.has_more_restless || same(&self.lists.restless))
            && (revisions.0 == self.checked.0 || same(&self.lists.stored))
            && (revisions.1 == self.checked.1 || same(&self.lists.steady));
        if hold {
            self.checked = revisions;
        }
        hold
    }

    /// Takes the memory's present values as the ones that were seen, for an answer that foresaw
    /// the change. Refuses if the world was read, since that may have moved on.
    pub fn follow_memory(&mut self, now: &Situation) -> bool {
        if !self.lists.steady.is_empty() || self.foremost.is_some() {
            return false;
        }
        let stored = self.lists.stored.iter();
        *self = Self::new(now, stored.map(|(query, _)| (query.clone(), now.answer(query))));
        true
    }
}

fn revisions(now: &Situation) -> (u64, u64) {
    (now.memory.revision(), now.world.revision(now.agent))
}
