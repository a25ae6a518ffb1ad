//! The things that a file's legend puts in the building. Each stands on a tile of floor.

use std::collections::BTreeSet;

use skulk_model::{IS_FULL, Layout, LegendEntry, ObjectId, rows};

use super::state::Infiltration;
use crate::grid::Cell;

/// Gives what a character is to the building. The legend goes before the world's own tiles.
pub(super) fn without_props(legend: &[LegendEntry]) -> impl Fn(char) -> char + use<> {
    let own: Option<BTreeSet<char>> = IS_FULL.then(|| legend.iter().map(|it| it.symbol).collect());
    move |symbol| if own.as_ref().is_some_and(|own| own.contains(&symbol)) { '.' } else { symbol }
}

/// The rows of a level, with floor for the legend's tiles.
pub(super) fn bare_grid(text: &str, legend: &[LegendEntry]) -> Vec<Vec<char>> {
    let (mut grid, bare) = (rows::grid(text), without_props(legend));
    grid.iter_mut().flatten().for_each(|symbol| *symbol = bare(*symbol));
    grid
}

impl Infiltration {
    fn layout(&self) -> Option<&Layout> {
        Some(&self.props.as_ref().filter(|_| IS_FULL)?.scenario.layout)
    }

    /// In reading order.
    pub(super) fn props(&self) -> impl Iterator<Item = (ObjectId, Cell)> {
        let placements = self.layout().map_or(&[][..], Layout::placements);
        placements.iter().map(|it| (it.object, Cell::new(it.tile[0], it.tile[1])))
    }

    pub(super) fn cell_of_prop(&self, prop: ObjectId) -> Option<Cell> {
        self.layout()?.tile_of(prop).map(|[x, y]| Cell::new(x, y))
    }

    pub(super) fn prop_at(&self, cell: Cell) -> Option<ObjectId> {
        self.layout()?.object_at([cell.x, cell.y])
    }

    pub(super) fn name_of_prop(&self, prop: ObjectId) -> &str {
        self.props.as_ref().and_then(|domain| domain.object_name(prop)).unwrap_or_default()
    }
}
