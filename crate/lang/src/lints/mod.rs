//! Lints: warnings about sources that compile, but will not do what their author intends.

mod stale;
mod unreachable;
mod unshared;
mod unused;

use skulk_diagnostic::{Diagnostic, Span};
use skulk_model::{BrainKind, CompoundId, Domain, Kind, Step, Task};

use crate::Agent;
use crate::unit::Mistake;

pub fn find(
    domain: &Domain,
    agents: &[Agent],
    mistakes: &mut Vec<(Span, Mistake)>,
) -> Vec<Diagnostic> {
    let (mut warnings, planned) = (useless_guards(domain), planned(domain, agents));
    warnings.extend(stale::find(domain, &planned, mistakes));
    warnings.extend(unreachable::find(domain, &planned, mistakes));
    warnings.extend(unused::find(domain));
    warnings.extend(unshared::find(domain, agents));
    warnings
}

/// For each compound, whether it may be planned. The planner's lints do not apply to a tree, which
/// reads arguments when it reaches them, and tries a later child when an operator fails.
fn planned(domain: &Domain, agents: &[Agent]) -> Vec<bool> {
    let roots =
        |brain_kind| agents.iter().filter(move |a| a.brain_kind == brain_kind).map(|a| a.root.task);
    let compounds = (0..).map(CompoundId).zip(&domain.compounds);
    let ticked = compounds
        .filter(|(_, c)| c.kind == Kind::Machine || c.kind.needs_ticks() || c.kind.is_timer());
    let ticked = ticked.map(|(id, _)| Task::Compound(id)).chain(roots(BrainKind::Tree));
    let mut planned = vec![true; domain.compounds.len()];
    domain.reach(ticked).into_iter().for_each(|id| planned[id.0 as usize] = false);
    domain.reach(roots(BrainKind::Htn)).into_iter().for_each(|id| planned[id.0 as usize] = true);
    planned
}

/// Warns of parts that have no effect where they are.
fn useless_guards(domain: &Domain) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for compound in &domain.compounds {
        if let Some(by) = compound.guard.by.as_ref().filter(|_| compound.bound().is_empty()) {
            let warning =
                Diagnostic::warning(by.span, "`by` orders a `for`, and there is none here");
            warnings.push(warning.help("to order children, use a `utility selector` and `score`"));
        }
        if compound.kind == Kind::Selector && compound.steps.is_empty() {
            let warning = Diagnostic::warning(compound.span, "an empty selector always fails");
            warnings.push(
                warning.help("to do nothing and succeed, write `sequence` in place of `selector`"),
            );
        }
        for step in compound.steps.iter().filter(|_| !compound.order.goes_by_score()) {
            if let Step::Nested(child) = step
                && let Some(score) = &domain[*child].guard.score
            {
                let warning = Diagnostic::warning(score.span, "this `score` is never read");
                warnings.push(warning.help(
                    "only a `utility selector` or a `random selector` uses its children's scores",
                ));
            }
        }
    }
    warnings
}
