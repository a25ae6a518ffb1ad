//! What the word under a cursor means, and where it is declared.

use skulk_diagnostic::Span;

use super::entry::{Entry, settings};
use crate::semantics::observations::measure_named;
use crate::semantics::scope::{item_kind, owner, reference_at, variable, word_at};
use crate::syntax::{Kind, Parts, span};
use crate::unit::{Definition, Namespace};
use crate::{Reference, Symbol, Unit, normalize};

pub fn hover(source: &str, unit: &Unit, offset: u32) -> Option<(Span, Entry)> {
    let word = word_at(unit, offset)?;
    let (place, name) = (span(word.text_range()), normalize(word.text()));
    if word.kind() == Kind::Keyword {
        let entry = match (name.as_str(), word.parent()?.kind()) {
            ("for", Kind::Who) => {
                Entry::new("keyword", "for AGENT".into(), "The agent that the line is about.")
            }
            ("for", Kind::Time) => {
                Entry::new("keyword", "for TIME".into(), "How long a run may last.")
            }
            ("tick" | "second" | "minute", _) => Entry::of_word(&format!("{name}s"))?,
            _ => Entry::of_word_in(item_kind(&word.parent()?), &name)?,
        };
        return Some((place, entry));
    }
    let reference = reference_at(unit, place.start)?;
    let (node, world) = (owner(unit, place)?, unit.domain.vocabulary);
    let entry = match (reference.symbol, node.kind()) {
        (Symbol::Variable, _) => Entry::declared(source, unit, "variable", &variable(&node)?),
        (Symbol::Setting, Kind::World) => Entry::of_world(world),
        (Symbol::Setting, Kind::Level) => Entry::of_word(&name)?,
        (Symbol::Setting, _) => {
            Entry::of_setting(settings(unit, &node).iter().find(|spec| spec.name == name)?)
        }
        (Symbol::Ray, _) => Entry::of_word(&name).or_else(|| Entry::of_sight(unit, &name))?,
        (Symbol::Observation, _) => match declaration(source, unit, reference) {
            Some(_) => Entry::of_measure(source, unit, &name)?,
            None => Entry::of_observation(unit, &name)?,
        },
        (Symbol::Thing, _) => Entry::of_thing(unit, &name)?,
        (Symbol::Label, Kind::Who | Kind::Look) if !world.roles.is_empty() => {
            Entry::of_role(world.roles.iter().find(|role| name.starts_with(role.name))?)
        }
        (Symbol::Label, Kind::Who | Kind::Look) => {
            let agent = owner(unit, declaration(source, unit, reference)?)?;
            Entry::declared(source, unit, "label", &agent)
        }
        (Symbol::Label, Kind::Agent) if !world.roles.is_empty() => {
            Entry::of_role(world.roles.iter().find(|role| role.name == name)?)
        }
        (Symbol::Label, _) => Entry::declared(source, unit, "label", &node),
        (symbol, _) => {
            let span = declaration(source, unit, reference);
            Entry::of_name(source, unit, &name, Definition { symbol, span })?
        }
    };
    Some((place, entry))
}

/// Where the file declares the name at `offset`. That of `tree_1` is the type `Tree`.
pub fn definition(source: &str, unit: &Unit, offset: u32) -> Option<Span> {
    declaration(source, unit, reference_at(unit, offset)?)
}

pub(super) fn declaration(source: &str, unit: &Unit, reference: Reference) -> Option<Span> {
    let Reference { span, symbol } = reference;
    match symbol {
        Symbol::Variable => Some(variable(&owner(unit, span)?)?.name()?.1),
        Symbol::Object(object) if unit.domain[object.kind].of_level => {
            unit.names[Namespace::Types as usize].get(&unit.domain[object.kind].name)?.span
        }
        Symbol::Object(object) if unit.line_of_plain_agent(object).is_some() => {
            unit.line_of_plain_agent(object)
        }
        // A metric may be called `rate`, and `rate(…)` is still the function.
        Symbol::Observation if owner(unit, span)?.part(Kind::Args).is_none() => {
            measure_named(unit, &normalize(&source[span.range()]))
        }
        Symbol::Label if matches!(owner(unit, span)?.kind(), Kind::Who | Kind::Look) => {
            let name = normalize(&source[span.range()]);
            let mut agents = unit.tree.as_ref()?.all(Kind::Agent).filter_map(|agent| agent.name());
            let is_own = unit.domain.vocabulary.roles.is_empty();
            agents.find(|agent| agent.0 == name && is_own).map(|agent| agent.1)
        }
        Symbol::State(id) => {
            let start = unit.domain[id].span.start;
            let name = unit.references.partition_point(|other| other.span.start < start);
            Some(unit.references.get(name)?.span)
        }
        Symbol::Label => {
            let is_role = owner(unit, span)?.kind() == Kind::Agent
                && !unit.domain.vocabulary.roles.is_empty();
            (!is_role).then_some(span)
        }
        _ => unit.names[namespace(symbol)? as usize].get(&normalize(&source[span.range()]))?.span,
    }
}

pub(super) fn namespace(symbol: Symbol) -> Option<Namespace> {
    match symbol {
        Symbol::Variable | Symbol::Label | Symbol::Setting | Symbol::State(_) => None,
        Symbol::Thing | Symbol::Observation | Symbol::Ray => None,
        Symbol::Type(_) => Some(Namespace::Types),
        Symbol::Task(_) => Some(Namespace::Tasks),
        Symbol::Operator(_) => Some(Namespace::Operators),
        _ => Some(Namespace::Values),
    }
}
