//! Where the things of a map are.

use std::collections::BTreeSet;

use skulk_model::{AgentId, MapSense, ObjectId, Situation, Type, TypeId, Value};
use skulk_run::Run;

use super::table::{EntryView, MAX_LISTED, TableView};

/// The objects that a `place` can be. On a map, those are the ones that are on it, or started there.
pub(crate) fn places(now: Situation) -> Vec<ObjectId> {
    let (domain, mut seen) = (now.domain, BTreeSet::new());
    let kinds = (0..domain.types.len() as u32).map(TypeId);
    let kinds = kinds.filter(|kind| domain.fits(Type::Object(*kind), Type::Place));
    let is_placed = |thing: &ObjectId| {
        !domain.vocabulary.is_map()
            || domain.scenario.layout.tile_of(*thing).is_some()
            || place_of(now, *thing) != Value::None
    };
    // A world's type lists the objects of its subtypes too.
    kinds
        .flat_map(|kind| now.objects(kind))
        .filter(is_placed)
        .filter(|it| seen.insert(*it))
        .collect()
}

/// The place of each thing that is no agent, if there is a map with any.
pub(super) fn of(run: &Run, id: AgentId) -> Option<TableView> {
    let (now, naming) = (run.situation(id), run.naming(id));
    if !now.domain.vocabulary.is_map() {
        return None;
    }
    let agents: BTreeSet<_> = run.agents.iter().filter_map(|it| it.memory.me.object()).collect();
    let mut things = places(now);
    things.retain(|thing| !agents.contains(thing));
    // A forest of trees must not crowd out the one hut.
    things.sort_by_key(|thing| now.domain[thing.kind].of_level);
    let entry = |thing: &ObjectId| EntryView {
        args: vec![naming.object(*thing)],
        value: naming.brief(place_of(now, *thing)),
    };
    (!things.is_empty()).then(|| TableView {
        entries: things.iter().take(MAX_LISTED).map(entry).collect(),
        columns: None,
        left_out: things.len().saturating_sub(MAX_LISTED) as f64,
        rest: None,
    })
}

fn place_of(now: Situation, thing: ObjectId) -> Value {
    now.world.sense(now.agent, MapSense::PlaceOf.id(), &[thing.into()], &[])
}
