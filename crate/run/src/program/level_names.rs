//! Names such as `door_A`: those that a file's level has, and warnings about those that it lacks.

use std::sync::Arc;

use skulk_diagnostic::{Diagnostic, Span};
use skulk_lang::{Symbol, Unit};
use skulk_model::{Level, Setup};
use skulk_worlds::{Cast, kind_of};

/// More would only bury the first.
const MOST_REPORTED: usize = 20;

/// A generated level may have any name, so a file with one gets no warning.
pub fn check(source: &str, unit: &Unit) -> Vec<Diagnostic> {
    let things = unit.references.iter().filter(|it| it.symbol == Symbol::Thing);
    let mut missing: Vec<Span> = things.map(|it| it.span).collect();
    let of_tests = unit.tests.iter().flat_map(|test| &test.level).map(|(level, _)| level);
    let levels = [&unit.level].into_iter().chain(of_tests);
    if missing.is_empty() || levels.clone().any(|level| matches!(level, Level::Generated(_))) {
        return Vec::new();
    }
    let domain = &Arc::new(unit.domain.clone());
    let mut worlds = levels.map(|level| {
        let setup = Setup { level: level.clone(), rules: unit.rules.clone(), seed: 0 };
        (kind_of(domain.vocabulary).create)(&setup, &Cast { domain, agents: &[] })
    });
    let Some(own) = worlds.next() else { return Vec::new() };
    let has = |name: &str| own.object_named(name).is_some();
    missing.retain(|span| !has(&source[span.range()]));
    while let Some(world) = if missing.is_empty() { None } else { worlds.next() } {
        missing.retain(|span| world.object_named(&source[span.range()]).is_none());
    }
    missing.into_iter().take(MOST_REPORTED).map(|span| lacking(source, span, unit, has)).collect()
}

/// The names on a file's own drawn level, for an editor to offer. The file may have errors.
pub fn level_names(unit: &Unit) -> Vec<String> {
    let (vocabulary, legend) = (unit.domain.vocabulary, &unit.domain.scenario.legend);
    let (Level::Drawn(grid), kind) = (&unit.level, kind_of(vocabulary)) else { return Vec::new() };
    let is_flawed = || (kind.check_level)(grid, legend).iter().any(Diagnostic::is_error);
    if vocabulary.level_names.is_none() || is_flawed() {
        return Vec::new();
    }
    let setup = Setup { level: unit.level.clone(), rules: unit.rules.clone(), seed: 0 };
    let world =
        (kind.create)(&setup, &Cast { domain: &Arc::new(unit.domain.clone()), agents: &[] });
    let names = world.level_objects().into_iter().map(|object| world.name(object));
    names.filter(|name| vocabulary.level_type(name).is_some()).collect()
}

fn lacking(source: &str, span: Span, unit: &Unit, has: impl Fn(&str) -> bool) -> Diagnostic {
    let name = &source[span.range()];
    let is_of_brain = unit.agents.iter().any(|agent| agent.body == Some(span));
    let result = if is_of_brain { "this brain is not used" } else { "this is `none`" };
    let problem = Diagnostic::warning(span, format!("the level has no `{name}`, so {result}"));
    match name.strip_suffix("_1") {
        Some(lone) if has(lone) => {
            problem.help(format!("it has only one, which is `{lone}`")).replace_with(lone)
        }
        _ if has(&format!("{name}_1")) => {
            problem.help(format!("it has several, from `{name}_1` on, in reading order"))
        }
        _ => problem,
    }
}
