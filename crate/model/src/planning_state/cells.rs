//! Where a planning state keeps the tuples that no register holds, the senses, and the answers of
//! functions.

use crate::query_index::QueryIndex;
use crate::situation::Query;
use crate::{Domain, ObjectId, RelationId, Type, TypeId, Value};

/// Limits on the total size of all tables, and on the columns of one.
const MAX_PLACES: usize = 1 << 18;
const MAX_COLUMNS: usize = 4;

/// Cells are numbered in the order that they were first touched. The cell of a tuple of declared
/// objects is found by arithmetic, in a table for its relation. Any other is found by its hash.
#[derive(Debug, Default)]
pub(super) struct Cells {
    /// What each cell stands for, and its real value.
    pub fetched: Vec<(Query, Value)>,
    pub values: Vec<Value>,
    index: QueryIndex,
    /// By relation.
    tables: Vec<Table>,
    laid_out: Vec<RelationId>,
    /// The tables, end to end. Each place holds its tuple's cell, or else `UNTOUCHED`.
    places: Vec<u32>,
    places_given: usize,
    places_touched: Vec<usize>,
}

const UNTOUCHED: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Table {
    is_laid_out: bool,
    start: usize,
    columns: [Column; MAX_COLUMNS],
}

#[derive(Clone, Copy, Debug)]
struct Column {
    kind: TypeId,
    count: u32,
    /// How many places lie between one object and the next.
    stride: u32,
}

impl Column {
    /// The object's offset in the table. `None` if the object is not in this column.
    #[inline]
    fn offset(&self, object: ObjectId) -> Option<usize> {
        let fits = object.kind == self.kind && object.index < self.count;
        fits.then(|| (object.index * self.stride) as usize)
    }
}

impl Table {
    /// The table of a relation that has none: no object fits its columns.
    const NONE: Self = Self {
        is_laid_out: false,
        start: 0,
        columns: [Column { kind: TypeId(u32::MAX), count: 0, stride: 0 }; MAX_COLUMNS],
    };
}

impl Cells {
    pub fn clear(&mut self) {
        self.laid_out.drain(..).for_each(|id| self.tables[id.0 as usize] = Table::NONE);
        self.places_touched.drain(..).for_each(|place| self.places[place] = UNTOUCHED);
        self.places_given = 0;
        self.index.clear(&self.fetched);
        self.fetched.clear();
        self.values.clear();
    }

    /// Where a tuple is among the tables, if its relation has one by now.
    #[inline]
    pub fn place(&self, relation: RelationId, tuple: &[ObjectId]) -> Option<usize> {
        let table = self.tables.get(relation.0 as usize)?;
        let mut place = table.start;
        for (object, column) in tuple.iter().zip(&table.columns) {
            place += column.offset(*object)?;
        }
        (!tuple.is_empty()).then_some(place)
    }

    #[inline]
    pub fn at(&self, place: usize) -> Option<usize> {
        Some(self.places[place]).filter(|cell| *cell != UNTOUCHED).map(|cell| cell as usize)
    }

    pub fn find(&self, query: &Query) -> Option<usize> {
        self.index.find(query, &self.fetched)
    }

    /// Adds a cell, to be found at its `place` if it has one.
    pub fn add(&mut self, query: Query, real: Value, place: Option<usize>) -> usize {
        let cell = self.values.len();
        self.fetched.push((query, real));
        self.values.push(real);
        match place {
            Some(place) => {
                self.places[place] = cell as u32;
                self.places_touched.push(place);
            }
            None => self.index.add(cell, &self.fetched),
        }
        cell
    }

    /// Gives a relation its table, if it is among declared objects and there is room.
    pub fn lay_out(&mut self, relation: RelationId, domain: &Domain) {
        self.tables.resize(self.tables.len().max(domain.relations.len()), Table::NONE);
        let (table, params) = (&mut self.tables[relation.0 as usize], &domain[relation].params);
        if std::mem::replace(&mut table.is_laid_out, true) {
            return;
        }
        self.laid_out.push(relation);
        let (mut columns, mut size) = (table.columns, 1_usize);
        for (index, param) in params.iter().enumerate().rev() {
            match (*param, columns.get_mut(index)) {
                (Type::Object(kind), Some(column)) if !domain.is_world_type(kind) => {
                    let count = domain[kind].objects.len();
                    *column = Column { kind, count: count as u32, stride: size as u32 };
                    size = size.saturating_mul(count);
                }
                _ => return,
            }
        }
        if (1..=MAX_PLACES - self.places_given).contains(&size) {
            (table.start, table.columns) = (self.places_given, columns);
            self.places_given += size;
            self.places.resize(self.places.len().max(self.places_given), UNTOUCHED);
        }
    }
}
