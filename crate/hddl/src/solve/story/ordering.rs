//! A partial order in words.

use crate::model::Schema;

/// The most earlier subtasks that are named.
const MOST_NAMED: usize = 4;

pub(super) fn of_network(schema: &Schema) -> Option<String> {
    let is_free = schema.order.as_ref()?.iter().all(|before| before.is_empty());
    Some(if is_free { "in any order" } else { "partly ordered" }.into())
}

/// Its label, and those of the subtasks that it comes after.
pub(super) fn of_subtask(schema: &Schema, position: usize) -> Option<String> {
    schema.order.as_ref().filter(|order| order.iter().any(|before| !before.is_empty()))?;
    let label = |position: usize| schema.labels[position].as_deref();
    let before = Vec::from_iter(schema.before(position).filter_map(label).take(MOST_NAMED + 1));
    let own = label(position)?;
    Some(match before.len() {
        0 => own.into(),
        1..=MOST_NAMED => format!("{own}: after {}", before.join(", ")),
        _ => format!("{own}: after {}, …", before[..MOST_NAMED].join(", ")),
    })
}
