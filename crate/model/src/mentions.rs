use std::collections::BTreeSet;

use crate::{
    Change, Compound, Domain, Effect, Expr, ExprKind, FactId, RelationId, SenseId, SenseKind, Slot,
    Step, Target,
};

/// The facts, relations and senses that a domain's tasks read or write anywhere.
#[derive(Clone, Debug, Default)]
pub struct Mentions {
    pub facts: BTreeSet<FactId>,
    pub relations: BTreeSet<RelationId>,
    pub senses: BTreeSet<SenseId>,
}

impl Mentions {
    pub fn of(domain: &Domain) -> Self {
        let mut mentions = Self::default();
        for action in &domain.actions {
            mentions.note([&action.when, &action.holds, &action.cost].into_iter().flatten());
            if let Some(operation) = &action.operation {
                mentions.note(&operation.args);
                mentions.facts.extend(operation.result);
            }
            action.effects.iter().chain(&action.failed).for_each(|it| mentions.note_effect(it));
        }
        if domain.uses().scenario {
            mentions.note(domain.scenario.solid_conditions());
            for body in domain.operators.iter().flat_map(|operator| &operator.body) {
                mentions.note([&body.takes, &body.fails_when, &body.gives].into_iter().flatten());
            }
        }
        let functions = domain.definitions.iter().filter(|definition| definition.sense);
        mentions.note(functions.flat_map(|function| &function.body));
        for Compound { guard, steps, argument, repertoire, learner, finally, .. } in
            &domain.compounds
        {
            finally.iter().for_each(|effect| mentions.note_effect(effect));
            mentions.note(argument);
            mentions.note(learner.iter().flat_map(|learner| learner.exprs()));
            mentions.note(repertoire.iter().flat_map(|usable| usable.args.iter().flatten()));
            mentions
                .note([&guard.when, &guard.holds, &guard.by, &guard.score].into_iter().flatten());
            for step in steps {
                if let Step::Call(call) = step {
                    mentions.note(&call.args);
                }
            }
        }
        mentions
    }

    /// All that these conditions depend on: what they read, what the effects on that read, and so
    /// on.
    pub fn behind<'a>(
        conditions: impl IntoIterator<Item = &'a Expr>,
        mut effects: Vec<&Effect>,
        domain: &Domain,
    ) -> Self {
        /// Chains of effects are short. After this many rounds, all remaining effects are included.
        const MOST_ROUNDS: u32 = 8;
        let mut mentions = Self::default();
        mentions.note(conditions);
        for round in 0.. {
            if mentions.senses.iter().any(|sense| domain.depends_on_solids(*sense)) {
                mentions.note(domain.scenario.solid_conditions());
            }
            let followed = (mentions.senses.iter()).flat_map(|sense| match domain[*sense].kind {
                SenseKind::Function { follows } => follows,
                _ => &[],
            });
            mentions.senses.extend(followed.copied().collect::<Vec<_>>());
            let before = effects.len();
            effects.retain(|effect| {
                let matters = round >= MOST_ROUNDS || mentions.has_target(&effect.target);
                if matters {
                    mentions.note_effect(effect);
                }
                !matters
            });
            if effects.len() == before {
                break;
            }
        }
        mentions
    }

    pub fn has_target(&self, target: &Target) -> bool {
        match target {
            Target::Fact(fact) | Target::Entry(fact, _) => self.facts.contains(fact),
            Target::Tuple(relation, _) => self.relations.contains(relation),
            Target::Sense(sense, _) => self.senses.contains(sense),
        }
    }

    pub fn has(&self, slot: &Slot) -> bool {
        match slot {
            Slot::Fact(fact) | Slot::Entry(fact, _) => self.facts.contains(fact),
            Slot::Tuple(relation, _) => self.relations.contains(relation),
            Slot::Sense(sense, _) => self.senses.contains(sense),
        }
    }

    pub fn note<'a>(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        for expr in exprs {
            expr.walk(&mut |part| match part.kind {
                ExprKind::Fact(fact) | ExprKind::Entry(fact, _) => self.facts.extend([fact]),
                ExprKind::Related(relation, _) => self.relations.extend([relation]),
                ExprKind::Sense(sense, _) => self.senses.extend([sense]),
                _ => {}
            });
        }
    }

    pub fn note_effect(&mut self, effect: &Effect) {
        self.note(effect.exprs());
        match effect.target {
            Target::Fact(fact) | Target::Entry(fact, _) => self.facts.extend([fact]),
            Target::Tuple(relation, _) => self.relations.extend([relation]),
            Target::Sense(sense, _) => self.senses.extend([sense]),
        }
    }
}

impl Effect {
    /// Whether what it writes, or where, depends on more than facts and relations.
    pub fn reads_world(&self, domain: &Domain) -> bool {
        let mut reads = matches!(self.target, Target::Sense(..)) && self.change != Change::Assign;
        reads |= self.over.iter().any(|kind| domain.is_world_type(*kind));
        for expr in self.exprs() {
            expr.walk(&mut |part| {
                reads |=
                    matches!(part.kind, ExprKind::Sense(..) | ExprKind::Ask(..) | ExprKind::Now)
                        || part.quantified_type().is_some_and(|kind| domain.is_world_type(kind));
            });
        }
        reads
    }
}
