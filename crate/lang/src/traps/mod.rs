//! Warnings about sources that compile but will not do what their author hopes.

mod stale;
mod unreachable;

use skulk_diagnostic::{Diagnostic, Span};
use skulk_model::{Domain, Kind, Order, Step};

use crate::unit::Slip;

pub fn find(domain: &Domain, slips: &mut Vec<(Span, Slip)>) -> Vec<Diagnostic> {
    let mut warnings = idle_guards(domain);
    warnings.extend(stale::find(domain, slips));
    warnings.extend(unreachable::find(domain, slips));
    warnings
}

/// Parts that have no effect where they stand.
fn idle_guards(domain: &Domain) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for compound in &domain.compounds {
        if let Some(by) = compound.guard.by.as_ref().filter(|_| compound.bound().is_empty()) {
            let warning =
                Diagnostic::warning(by.span, "`by` orders a `for`, and there is none here");
            warnings.push(warning.help("to order children, use a `utility selector` and `score`"));
        }
        if compound.kind == Kind::Selector && compound.steps.is_empty() {
            let warning = Diagnostic::warning(compound.span, "an empty selector always fails");
            warnings.push(warning.help("to do nothing and succeed, write `sequence {}`"));
        }
        for step in compound.steps.iter().filter(|_| compound.order != Order::Utility) {
            if let Step::Nested(child) = step
                && let Some(score) = &domain[*child].guard.score
            {
                let warning = Diagnostic::warning(score.span, "this `score` is never read");
                warnings
                    .push(warning.help("only a `utility selector` goes by its children's scores"));
            }
        }
    }
    warnings
}
