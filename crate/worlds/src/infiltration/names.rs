//! The names of a level's objects, such as `door_A`, as a file writes them.

use skulk_model::{AgentId, ObjectId, Senses, StableHasher, TextId, TypeId};

use super::knowledge::Thing;
use super::state::Infiltration;
use super::vocabulary::Kind;

/// The type of the object that would have this name, if any level could have one.
pub(super) fn type_of(name: &str) -> Option<TypeId> {
    let is_number = |it: &str| {
        it.starts_with(|digit| digit != '0') && it.bytes().all(|byte| byte.is_ascii_digit())
    };
    let (stem, number) = match name.rsplit_once('_') {
        Some((stem, number)) if is_number(number) => (stem, Some(number)),
        _ => (name, None),
    };
    let kind = match (stem.as_bytes(), number) {
        (b"exit", _) => Kind::Exit,
        (b"spy", _) => Kind::Spy,
        ([noun @ .., b'A'..=b'Z'], _) if noun == b"door_" => Kind::Door,
        ([noun @ .., b'a'..=b'z'], _) if noun == b"button_" => Kind::Button,
        (b"guard", Some(digit)) if digit.len() == 1 => Kind::Guard,
        (b"room", Some(_)) => Kind::Room,
        (b"doorway", Some(_)) => Kind::Doorway,
        (b"cover", Some(_)) => Kind::Cover,
        (b"medkit", Some(_)) => Kind::Medkit,
        (b"camera", Some(_)) => Kind::Camera,
        _ => return None,
    };
    Some(kind.id())
}

impl Infiltration {
    /// The level's object with this name, whether or not anyone knows it, and even if it is gone.
    pub(super) fn find_named(&self, name: TextId) -> Option<ObjectId> {
        let index = self.memo.names.get_or_init(|| {
            let zones = (0..self.level.zones.len() as u32).map(Thing::Zone);
            let items = (0..self.level.items.len() as u32).map(Thing::Item);
            let agents = (0..self.bodies.len() as u32).map(|id| self.thing_of_agent(AgentId(id)));
            let objects = zones.chain(items).chain(agents).map(|thing| self.object(thing));
            let mut index: Vec<_> =
                objects.map(|it| (key(TextId::of(&self.name(it))), it)).collect();
            skulk_model::sort_by_number(&mut index, |entry| entry.0);
            index
        });
        index.binary_search_by_key(&key(name), |entry| entry.0).ok().map(|at| index[at].1)
    }
}

fn key(name: TextId) -> i64 {
    StableHasher::of(&name) as i64
}
