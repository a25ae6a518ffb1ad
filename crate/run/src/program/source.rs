//! Checking a source against the worlds.

use skulk_lang::Unit;
use skulk_model::{IS_FULL, Level, Vocabulary};
use skulk_worlds::{WORLDS, kind_of};

use super::{built_in, headcount, level_names};
use crate::problem::{Problem, problems};

/// Every error and warning in a source, in order of place.
pub fn check(source: &str) -> Vec<Problem> {
    problems(source, &analyse(source).diagnostics)
}

/// Checks all of a source but its level.
pub fn read(source: &str) -> Unit {
    skulk_lang::compile(source, &vocabularies())
}

pub(super) fn vocabularies() -> Vec<&'static Vocabulary> {
    WORLDS.iter().map(|kind| kind.vocabulary).collect()
}

/// Checks all of a source, with its levels, its limits and the policies that it names.
pub fn analyse(source: &str) -> Unit {
    let mut unit = read(source);
    // The lean engine has not checked such a file, and its levels may have tiles of the file's own.
    if !IS_FULL && unit.domain.uses.scenario {
        return unit;
    }
    let of_tests = unit.tests.iter().flat_map(|test| &test.level).map(|(level, at)| (level, *at));
    for (level, offset) in of_tests.chain([(&unit.level, unit.level_offset)]) {
        if let Level::Drawn(grid) = level {
            let legend = &unit.domain.scenario.legend;
            let found = (kind_of(unit.domain.vocabulary).check_level)(grid, legend);
            unit.diagnostics.extend(found.into_iter().map(|problem| problem.shifted(offset)));
        }
    }
    if !unit.has_errors() {
        unit.diagnostics.extend(headcount::check(source, &unit));
    }
    if IS_FULL && !unit.has_errors() {
        unit.diagnostics.extend(built_in::check_names(&unit));
        unit.diagnostics.extend(level_names::check(source, &unit));
    }
    skulk_model::sort_by_number(&mut unit.diagnostics, |problem| problem.span.start.into());
    unit
}
