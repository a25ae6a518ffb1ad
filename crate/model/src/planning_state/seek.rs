//! Finds a variable's candidates from the relations in its condition, as in `for next: Stop when
//! near(at, next)`. The objects that it skips would all have failed.

use std::collections::{BTreeMap, BTreeSet};

use super::{FIRST_LOOKUP_WORK, Place, PlanningState, Storage, Write};
use crate::situation::Query;
use crate::tuples::{MOST_COLUMNS, moved_last, next_last};
use crate::{Expr, ExprKind, ObjectId, RelationId, Slot, Tuple, TypeId, Value};

/// Up to this many objects, it is quicker to try them one by one.
pub const FEW_OBJECTS: usize = 64;

/// The variable that is being bound. Those before it have their values.
#[derive(Clone, Copy)]
pub enum Unknown {
    Local(u32),
    Quantified(u32),
}

/// The tuples that a planning state has made true, brought up to date only when a search asks.
#[derive(Debug, Default)]
pub(super) struct Additions {
    /// By relation and column, with that column moved last.
    indexes: BTreeMap<(RelationId, usize), BTreeSet<Tuple>>,
    /// The writes of cells that are in the indexes: each one's place on the trail, and its cell.
    indexed: Vec<(usize, u32)>,
    /// How many writes at the start of the trail are unchanged since the last update.
    pub trusted: usize,
}

struct PartialBinding<'a> {
    unknown: Unknown,
    env: &'a [Value],
}

impl PlanningState<'_> {
    /// The index of the first object of a type, starting at `from`, for which a condition may give
    /// `wanted`. Returns the number of objects if there is none.
    #[inline(never)]
    pub fn seek(
        &mut self,
        (condition, wanted): (&Expr, bool),
        (unknown, kind): (Unknown, TypeId),
        from: usize,
        env: &[Value],
    ) -> usize {
        let count = self.count(kind);
        if from >= count || !self.is_in_order(kind) {
            return from;
        }
        let first = self.object(kind, from);
        match self.next_candidate(condition, wanted, first, &PartialBinding { unknown, env }) {
            None => count,
            Some(next) if next == first => from,
            Some(next) if self.domain().is_world_type(kind) => {
                let known = self.known(kind);
                self.buffers.objects[known].partition_point(|object| *object < next)
            }
            Some(next) => next.index as usize,
        }
    }

    fn next_candidate(
        &mut self,
        expr: &Expr,
        wanted: bool,
        from: ObjectId,
        binding: &PartialBinding,
    ) -> Option<ObjectId> {
        self.budget.work(1);
        match (&expr.kind, wanted) {
            (ExprKind::Not(inner), _) => self.next_candidate(inner, !wanted, from, binding),
            (ExprKind::All(parts), true) | (ExprKind::Any(parts), false) => parts
                .iter()
                .try_fold(from, |from, part| self.next_candidate(part, wanted, from, binding)),
            (ExprKind::All(parts) | ExprKind::Any(parts), _) => parts
                .iter()
                .filter_map(|part| self.next_candidate(part, wanted, from, binding))
                .min(),
            (ExprKind::Related(relation, args), true) => {
                self.next_related(*relation, args, from, binding)
            }
            _ => Some(from),
        }
    }

    fn next_related(
        &mut self,
        relation: RelationId,
        args: &[Expr],
        from: ObjectId,
        binding: &PartialBinding,
    ) -> Option<ObjectId> {
        let mut open = args.iter().enumerate().filter(|(_, arg)| !binding.knows(arg));
        let column = match (open.next(), open.next()) {
            (Some((column, arg)), None) if binding.is(arg) && args.len() <= MOST_COLUMNS => column,
            _ => return Some(from),
        };
        let object =
            |arg| if binding.is(arg) { Some(from) } else { self.eval(arg, binding.env).object() };
        let tuple: Tuple = args.iter().map(object).collect::<Option<_>>()?;
        self.cell(Query::Relation(relation), FIRST_LOOKUP_WORK);
        self.budget.work(FIRST_LOOKUP_WORK);
        self.buffers.index_additions();
        let added = self.buffers.additions.indexes.get(&(relation, column));
        let added = added.and_then(|set| next_last(set, &moved_last(&tuple, column)));
        self.situation.tuples(relation).next_in(column, &tuple).into_iter().chain(added).min()
    }

    fn is_in_order(&self, kind: TypeId) -> bool {
        !self.buffers.unordered.contains(&kind)
    }
}

impl PartialBinding<'_> {
    fn is(&self, arg: &Expr) -> bool {
        match (&arg.kind, self.unknown) {
            (ExprKind::Local(a), Unknown::Local(b))
            | (ExprKind::Quantified(a), Unknown::Quantified(b)) => *a == b,
            _ => false,
        }
    }

    fn knows(&self, arg: &Expr) -> bool {
        match (&arg.kind, self.unknown) {
            (ExprKind::Local(a), Unknown::Local(b))
            | (ExprKind::Quantified(a), Unknown::Quantified(b)) => *a < b,
            (ExprKind::Sense(_, args), _) => args.iter().all(|arg| self.knows(arg)),
            (kind, _) => {
                matches!(
                    kind,
                    ExprKind::Constant(_) | ExprKind::Fact(_) | ExprKind::Local(_) | ExprKind::Me
                )
            }
        }
    }
}

impl Additions {
    pub fn clear(&mut self) {
        self.trusted = 0;
        self.indexed.clear();
        self.indexes.clear();
    }
}

impl Storage {
    fn index_additions(&mut self) {
        let Additions { indexes, indexed, trusted } = &mut self.additions;
        let undone = indexed.split_off(indexed.partition_point(|write| write.0 < *trusted));
        let kept = indexed.len();
        for (place, write) in self.trail.iter().enumerate().skip(*trusted) {
            if let Write::Value { place: Place::Cell(cell), .. } = *write {
                indexed.push((place, cell));
            }
        }
        *trusted = self.trail.len();
        for cell in undone.iter().chain(&indexed[kept..]).map(|write| write.1 as usize) {
            let (Query::Slot(Slot::Tuple(relation, tuple)), _) = &self.cells.fetched[cell] else {
                continue;
            };
            for column in (0..tuple.len()).filter(|_| tuple.len() <= MOST_COLUMNS) {
                let (set, key) =
                    (indexes.entry((*relation, column)).or_default(), moved_last(tuple, column));
                match self.cells.values[cell].is_true() {
                    true => set.insert(key),
                    false => set.remove(&key),
                };
            }
        }
        if indexed.is_empty() {
            indexes.clear();
        }
    }
}
