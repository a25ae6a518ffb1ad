//! The limits on how many agents a run starts with, and on how many facts they hold in total.

use std::collections::BTreeSet;

use skulk_diagnostic::{Diagnostic, Span};
use skulk_lang::{Symbol, Unit};
use skulk_model::{Domain, Gather, Level, Target, Value};
use skulk_worlds::{MOST_AGENTS, WorldKind, kind_of};

use crate::Program;

/// Each agent has its own copy, so a source of a few pages could otherwise ask for gigabytes.
const MOST_FACTS: u64 = 10_000_000;

/// How many values an agent holds: its facts, and the tuples and entries that it can change.
pub(crate) fn facts_of(domain: &Domain) -> usize {
    let of_actions =
        domain.actions.iter().flat_map(|action| action.effects.iter().chain(&action.failed));
    let effects = of_actions.chain(domain.compounds.iter().flat_map(|compound| &compound.finally));
    let own = effects.map(|effect| &effect.target).filter(|it| !domain.is_shared_target(it));
    let changed = own.filter_map(|target| match *target {
        Target::Tuple(relation, _) => {
            Some((&domain[relation].name, domain[relation].initial.len()))
        }
        Target::Entry(fact, _) => Some((&domain[fact].name, domain[fact].entries.iter().len())),
        _ => None,
    });
    let tuples = changed.gather::<BTreeSet<_>>().into_iter().map(|(_, count)| count);
    domain.facts.len()
        + domain.relations.len()
        + tuples.sum::<usize>()
        + domain.scenario.openings.len()
}

struct Crowd {
    world: &'static WorldKind,
    /// In a world with no roles, each is an agent.
    agent_lines: usize,
    facts_each: usize,
}

impl Crowd {
    fn check(&self, level: &Level, rules: &[Value]) -> Result<(), String> {
        let Self { world, agent_lines, facts_each } = *self;
        let agents = (world.headcount)(level, rules).max(agent_lines);
        if agents > MOST_AGENTS as usize {
            Err(format!("this would start {agents} agents, and the limit is 100,000"))
        } else if agents as u64 * facts_each as u64 > MOST_FACTS {
            Err(format!(
                "{agents} agents would hold {facts_each} facts each, and the limit is 10,000,000 in all"
            ))
        } else {
            Ok(())
        }
    }
}

impl Program {
    pub(crate) fn check_headcount(&self) -> Result<(), String> {
        let own = self.minds.iter().find(|mind| mind.stock.is_none());
        let facts_each = own.map_or(0, |mind| mind.facts);
        let crowd = Crowd { world: self.world, agent_lines: self.minds.len(), facts_each };
        crowd.check(&self.level, &self.rules)
    }
}

/// The problem of a file, or else of one of its tests, that is past a limit.
pub fn check(source: &str, unit: &Unit) -> Option<Diagnostic> {
    let (world, facts_each) = (kind_of(unit.domain.vocabulary), facts_of(&unit.domain));
    let crowd = Crowd { world, agent_lines: unit.agents.len(), facts_each };
    let Err(why) = crowd.check(&unit.level, &unit.rules) else {
        let mut staged =
            unit.tests.iter().filter(|it| it.level.is_some() || it.rules != unit.rules);
        return staged.find_map(|test| {
            let level = test.level.as_ref().map_or(&unit.level, |(level, _)| level);
            Some(Diagnostic::error(test.heading, crowd.check(level, &test.rules).err()?))
        });
    };
    // The first rule that shapes the run is the likeliest cause, and else the last agent.
    let shapes_the_run = |span: &Span| {
        world.vocabulary.rules.iter().any(|it| it.restarts && it.name == &source[span.range()])
    };
    let settings = unit.references.iter().filter(|it| it.symbol == Symbol::Setting);
    let rule = settings.map(|it| it.span).find(shapes_the_run).filter(|_| world.has_crowds);
    let place = rule.or(unit.agents.last().map(|agent| agent.root.span));
    Some(Diagnostic::error(place.unwrap_or_default(), why))
}
