//! Facts that are about the world, and yet are each agent's own.

use std::collections::BTreeSet;

use skulk_diagnostic::{Diagnostic, Span};
use skulk_model::{Domain, ExprKind, Gather, Subject, Target};

use crate::Agent;

pub fn find(domain: &Domain, agents: &[Agent]) -> Vec<Diagnostic> {
    if !domain.vocabulary.is_map() || agents.len() < 2 {
        return Vec::new();
    }
    let (mut warnings, mut told) = (Vec::new(), BTreeSet::new());
    let mut warn = |name: &str, span: Span, so: &str| {
        if told.insert(name.to_string()) {
            let warning =
                Diagnostic::warning(span, format!("each agent has its own `{name}`, so {so}"));
            warnings.push(
                warning.help("for one that all agents see, write `shared` before its declaration"),
            );
        }
    };
    let of_laws = domain.scenario.laws.iter().flat_map(|law| &law.effects);
    for effect in domain.actions.iter().flat_map(|action| &action.effects).chain(of_laws) {
        if let Target::Entry(fact, args) = &effect.target
            && !domain[*fact].shared
            && matches!(&**args, [only] if matches!(only.kind, ExprKind::Me))
        {
            warn(&domain[*fact].name, effect.span, "no other will see this change");
        }
    }
    let selves: BTreeSet<_> = agents.iter().filter_map(|agent| Some(agent.me?.kind)).gather();
    for look in &domain.scenario.looks {
        let (Subject::Each(kind) | Subject::Object(skulk_model::ObjectId { kind, .. })) =
            &look.subject
        else {
            continue;
        };
        look.text.walk(&mut |part| match part.kind {
            ExprKind::Fact(fact) | ExprKind::Entry(fact, _)
                if !domain[fact].shared && !selves.contains(kind) =>
            {
                warn(&domain[fact].name, part.span, "this look depends on which is selected");
            }
            _ => {}
        });
    }
    warnings
}
