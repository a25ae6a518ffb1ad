//! The values of a fact with arguments.

use skulk_model::{FactId, Situation, Slot, Tuple, Type};
use skulk_run::Naming;

/// The most values in a list.
pub(super) const MAX_LISTED: usize = 24;
const MAX_GRID_ROWS: usize = 12;
const MAX_GRID_COLUMNS: usize = 6;

skulk_run::data! {
    #[serde(rename_all = "camelCase")]
    pub struct TableView {
        /// All of them, row by row. If that is too many, the first that differ from the default.
        pub entries: Vec<EntryView>,
        /// How many are in a row, if they make a grid.
        pub columns: Option<u32>,
        /// A float, since a few large types have more tuples than an integer holds.
        pub left_out: f64,
        /// The default, if all that are left out have it.
        pub rest: Option<String>,
    }

    pub struct EntryView {
        pub args: Vec<String>,
        pub value: String,
    }
}

pub(super) fn of(now: Situation, naming: Naming, id: FactId) -> TableView {
    let fact = &now.domain[id];
    let kinds = fact.params.iter().filter_map(|ty| match ty {
        Type::Object(kind) => Some(*kind),
        _ => None,
    });
    let size = |kind| match now.domain.is_world_type(kind) {
        true => now.objects(kind).len(),
        false => now.domain[kind].objects.len(),
    };
    let sizes: Vec<usize> = kinds.clone().map(size).collect();
    let total: f64 = sizes.iter().map(|size| *size as f64).product();
    let columns = match sizes[..] {
        [1..=MAX_GRID_ROWS, columns @ 1..=MAX_GRID_COLUMNS] => Some(columns as u32),
        _ => None,
    };
    let read = |tuple: &Tuple| now.read(&Slot::Entry(id, tuple.clone()));
    let (mut tuples, mut rest) = (Vec::new(), None);
    if columns.is_none() && total > MAX_LISTED as f64 {
        let stored = now.memory_of(fact.shared).entries(id).iter().map(|entry| entry.0);
        let mut differing = stored.filter(|tuple| read(tuple) != fact.initial);
        tuples.extend(differing.by_ref().take(MAX_LISTED).cloned());
        rest = differing.next().is_none().then(|| naming.brief(fact.initial));
    } else if total > 0.0 {
        tuples = kinds.fold(vec![Tuple::new()], |heads, kind| {
            let objects = now.objects(kind);
            let longer = heads.iter().flat_map(|head| {
                objects.iter().map(move |last| head.iter().chain([last]).copied().collect())
            });
            longer.collect()
        });
    }
    let entry = |tuple: &Tuple| EntryView {
        args: tuple.iter().map(|object| naming.object(*object)).collect(),
        value: naming.brief(read(tuple)),
    };
    let left_out = (total - tuples.len() as f64).max(0.0);
    TableView { entries: tuples.iter().map(entry).collect(), columns, left_out, rest }
}
