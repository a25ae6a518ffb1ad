//! Telling whether two files describe the same world.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};

use skulk_model::StableHasher;

use crate::syntax::{Kind, Node, Parts};
use crate::{Unit, normalize};

/// For each part of a world that a file can describe, its name and a hash, or `None` if the file has
/// none of it. A hash covers the part's tokens, and those of the facts and definitions that it uses.
/// Looks are left out, as they change no run.
pub fn world_fingerprints(unit: &Unit) -> [(&'static str, Option<u64>); 6] {
    let items: Vec<Node> = unit.tree.iter().flat_map(Node::children).collect();
    let declarations: BTreeMap<String, &Node> = items
        .iter()
        .filter(|item| matches!(item.kind(), Kind::Fact | Kind::Relation | Kind::Definition))
        .filter_map(|item| Some((item.name()?.0, item)))
        .collect();
    let all = |kind| items.iter().filter(move |item| item.kind() == kind).cloned();
    let led_by = |kind, word| all(kind).filter(|it| it.keyword(word).is_some()).collect();
    let tiles = all(Kind::Legend).flat_map(|it| it.descendants());
    let bodies = all(Kind::Operator).filter(|it| it.part(Kind::Block).is_some());
    // With whether their order matters.
    let parts: [(_, Vec<Node>, _); 6] = [
        ("legends", tiles.filter(|it| it.kind() == Kind::Tile).collect(), false),
        ("solid things", led_by(Kind::Look, "solid"), false),
        ("laws", all(Kind::Law).collect(), true),
        ("outcomes", led_by(Kind::Measure, "outcome"), true),
        ("metrics", led_by(Kind::Measure, "metric"), false),
        ("operator bodies", bodies.collect(), false),
    ];
    parts.map(|(name, items, is_ordered)| {
        let mut hashes: Vec<u64> = items.iter().map(hash).collect();
        if !is_ordered {
            hashes.sort_unstable();
        }
        hashes.extend(used_by(&items, &declarations));
        let mut hasher = StableHasher::default();
        hashes.iter().for_each(|hash| hash.hash(&mut hasher));
        (name, (!items.is_empty()).then(|| hasher.finish()))
    })
}

/// The hashes of the declarations that items name, directly or through others.
fn used_by(items: &[Node], declarations: &BTreeMap<String, &Node>) -> BTreeSet<u64> {
    let (mut unused, mut hashes) = (declarations.clone(), BTreeSet::new());
    let mut pending: Vec<&Node> = items.iter().collect();
    while let Some(item) = pending.pop() {
        for used in item.all_tokens().filter_map(|it| unused.remove(&*normalize(it.text()))) {
            hashes.insert(hash(used));
            pending.push(used);
        }
    }
    hashes
}

fn hash(item: &Node) -> u64 {
    let mut hasher = StableHasher::default();
    // An exercise's marks change no run.
    let is_mark = |text: &str| matches!(text, "editable" | "hidden");
    for token in item.all_tokens().skip_while(|token| is_mark(token.text())) {
        token.text().hash(&mut hasher);
    }
    hasher.finish()
}
