//! Whose state an item reads, which decides whether it is evaluated once or for each agent.

use skulk_model::{Audience, DefinitionId, ExprKind, TypeId};

use super::Checker;

/// What the expressions that have been checked since it was reset depend on.
#[derive(Clone, Copy, Default)]
pub(super) struct Footing {
    pub audience: Audience,
    /// Another type that `me` is used as.
    pub second_me: Option<TypeId>,
    pub minds_solids: bool,
}

impl Footing {
    pub fn add_me(&mut self, kind: Option<TypeId>) {
        self.audience.is_personal = true;
        match (self.audience.me, kind) {
            (None, _) => self.audience.me = kind,
            (first, Some(_)) if first != kind => self.second_me = kind,
            _ => {}
        }
    }

    fn add(&mut self, other: Self) {
        if other.audience.is_personal {
            self.add_me(other.audience.me);
            self.add_me(other.second_me);
        }
        self.audience.barred_roles |= other.audience.barred_roles;
        self.audience.reads_facts |= other.audience.reads_facts;
        self.minds_solids |= other.minds_solids;
    }
}

impl Checker<'_> {
    /// Notes one expression, without its parts.
    pub(super) fn note_footing(&mut self, kind: &ExprKind) {
        let (domain, Footing { audience, minds_solids, .. }) =
            (&self.unit.domain, &mut self.footing);
        let is_own_fact = match kind {
            ExprKind::Fact(fact) | ExprKind::Entry(fact, _) => !domain[*fact].shared,
            ExprKind::Related(relation, _) => !domain[*relation].shared,
            _ => false,
        };
        audience.reads_facts |= is_own_fact;
        audience.is_personal |= match kind {
            ExprKind::Sense(id, args) => {
                let sense = &domain[*id];
                *minds_solids |= domain.vocabulary.minds_solids(*id);
                if !sense.roles.is_empty() {
                    audience.barred_roles |=
                        !sense.roles.iter().fold(0, |bits, role| bits | 1 << role.0);
                }
                sense.personal && (sense.optional == 0 || args.len() < sense.params.len())
            }
            _ => is_own_fact,
        };
    }

    /// Of a world's type, an agent goes through only the objects that it knows.
    pub(super) fn note_going_through(&mut self, kind: TypeId) {
        self.footing.audience.is_personal |= self.unit.domain.is_world_type(kind);
    }

    pub(super) fn note_definition(&mut self, id: DefinitionId) {
        self.footing.add(self.footings.get(id.0 as usize).copied().unwrap_or_default());
    }
}
