//! Finding a level's object by its name, such as `door_A`.

use skulk_model::{AgentId, ObjectId, Senses, StableHasher, TextId};

use super::knowledge::Thing;
use super::state::Infiltration;

impl Infiltration {
    /// The level's object with this name, whether or not anyone knows it, and even if it is gone.
    pub(super) fn find_named(&self, name: TextId) -> Option<ObjectId> {
        let index = self.memo.names.get_or_init(|| {
            let mut index: Vec<_> =
                self.all_named().map(|it| (key(TextId::of(&self.name(it))), it)).collect();
            skulk_model::sort_by_number(&mut index, |entry| entry.0);
            index
        });
        index.binary_search_by_key(&key(name), |entry| entry.0).ok().map(|at| index[at].1)
    }

    pub(super) fn all_named(&self) -> impl Iterator<Item = ObjectId> {
        let zones = (0..self.level.zones.len() as u32).map(Thing::Zone);
        let items = (0..self.level.items.len() as u32).map(Thing::Item);
        let agents = (0..self.bodies.len() as u32).map(|id| self.thing_of_agent(AgentId(id)));
        items.chain(agents).chain(zones).map(|thing| self.object(thing))
    }
}

fn key(name: TextId) -> i64 {
    StableHasher::of(&name) as i64
}
