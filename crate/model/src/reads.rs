use std::sync::Arc;

use crate::finder::Finder;
use crate::situation::Query;
use crate::{Domain, ObjectId, Situation, Slot, Value};

/// A list this short is quicker to read again than to look anything up in.
const FEW: usize = 16;

/// What an answer read, and the values that it saw. While these hold, so does the answer. The
/// default stands for no answer, and never holds.
#[derive(Clone, Debug, Default)]
pub struct Reads {
    is_known: bool,
    /// The first of what must be asked on every tick. Most answers have no other, and for a crowd
    /// it is following the pointer to a list that costs.
    foremost: Option<(Query, Value)>,
    has_more_restless: bool,
    /// Shared with the copies of a run, and otherwise filled again for each answer.
    lists: Option<Arc<Lists>>,
    /// The revisions of the memory and of the world at which the lists last held.
    checked: (u64, u64),
}

/// Sorted by what can change them, so that a quiet tick asks only the last list.
#[derive(Clone, Debug, Default)]
struct Lists {
    stored: Vec<(Query, Value)>,
    steady: Vec<(Query, Value)>,
    restless: Vec<(Query, Value)>,
    /// Of `stored`. It is empty until it is needed.
    finder: Finder,
}

impl Reads {
    pub fn is_known(&self) -> bool {
        self.is_known
    }

    /// Lets go of the answer, and keeps the storage.
    pub fn forget(&mut self) {
        self.is_known = false;
    }

    pub(crate) fn refill(&mut self, now: &Situation, seen: impl Iterator<Item = (Query, Value)>) {
        self.lists.take_if(|lists| Arc::strong_count(lists) > 1);
        let (domain, lists) = (now.domain, Arc::make_mut(self.lists.get_or_insert_default()));
        lists.finder.clear(&lists.stored);
        lists.stored.clear();
        lists.steady.clear();
        lists.restless.clear();
        self.foremost = None;
        seen.for_each(|read| {
            let is_steady = match &read.0 {
                Query::Slot(Slot::Sense(sense, _)) | Query::Function(sense, ..) => {
                    domain[*sense].steady
                }
                Query::Objects(kind) => {
                    domain[*kind].sense || domain.vocabulary.types[kind.0 as usize].steady
                }
                Query::Slot(_) if may_vanish(&read, domain) => false,
                Query::Slot(_) => return lists.stored.push(read),
            };
            match (is_steady, &self.foremost) {
                (true, _) => lists.steady.push(read),
                (false, None) => self.foremost = Some(read),
                (false, Some(_)) => lists.restless.push(read),
            }
        });
        self.has_more_restless = !lists.restless.is_empty();
        (self.is_known, self.checked) = (true, revisions(now));
    }

    /// Whether everything would read the same now.
    pub fn hold(&mut self, now: &Situation) -> bool {
        let (true, Some(lists)) = (self.is_known, &self.lists) else { return false };
        let same = |list: &[(Query, Value)]| list.iter().all(|(q, value)| now.answer(q) == *value);
        let revisions = revisions(now);
        let hold = same(self.foremost.as_slice())
            && (!self.has_more_restless || same(&lists.restless))
            && (revisions.0 == self.checked.0 || same(&lists.stored))
            && (revisions.1 == self.checked.1 || same(&lists.steady));
        if hold {
            self.checked = revisions;
        }
        hold
    }

    /// Takes the memory's present values as the ones that were seen, for an answer that foresaw
    /// the `writes` since the revision `before`. Forgets one that read the world, since that may
    /// have moved on.
    pub fn follow_memory(&mut self, now: &Situation, before: u64, writes: &[(Slot, Value)]) {
        self.is_known &= self.foremost.is_none();
        let lists = self.lists.as_mut().filter(|lists| self.is_known && lists.steady.is_empty());
        let Some(Lists { stored, finder, .. }) = lists.map(Arc::make_mut) else {
            return self.forget();
        };
        let mut is_restless = false;
        let mut read_again = |read: &mut (Query, Value)| {
            read.1 = now.answer(&read.0);
            is_restless |= may_vanish(read, now.domain);
        };
        if stored.len() <= FEW || before != self.checked.0 {
            stored.iter_mut().for_each(read_again);
        } else {
            // Or each step of a long plan would cost as much as the whole.
            if finder.is_empty() {
                (0..stored.len()).for_each(|place| finder.add(place, stored));
            }
            for (slot, _) in writes {
                if let Some(place) = finder.find(&Query::Slot(slot.clone()), stored) {
                    read_again(&mut stored[place]);
                }
            }
        }
        self.checked = revisions(now);
        if is_restless {
            let seen = stored.clone();
            self.refill(now, seen.into_iter());
        }
    }
}

/// The world's objects may go at any time, and take these values of the memory with them.
fn may_vanish((query, value): &(Query, Value), domain: &Domain) -> bool {
    let is_of_world = |object: &ObjectId| domain.is_world_type(object.kind);
    match query {
        Query::Slot(Slot::Tuple(_, tuple)) => value.is_true() && tuple.iter().any(is_of_world),
        _ => value.object().as_ref().is_some_and(is_of_world),
    }
}

fn revisions(now: &Situation) -> (u64, u64) {
    (now.memory.revision(), now.world.revision(now.agent))
}
