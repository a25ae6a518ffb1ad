//! Works out a goal's [`Relevance`] from the names that each action reads and writes.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::{
    Action, CompoundId, Domain, Effect, Expr, ExprKind, FactId, Gather, RelationId, Relevance,
    Relevant, SenseId, SenseKind, Target, Type,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Name {
    Fact(FactId),
    Relation(RelationId),
    Sense(SenseId),
}

impl Relevance {
    pub fn of(goal: CompoundId, domain: &Domain) -> &Self {
        domain[goal].relevance.get_or_init(|| Self::work_out(goal, domain))
    }

    /// Whether its actions change numbers, so that there may be no end to the states.
    pub fn has_amounts(&self, domain: &Domain) -> bool {
        let mut effects = self.actions.iter().flat_map(|action| &action.effects);
        effects.any(|effect| match effect.target {
            Target::Fact(fact) | Target::Entry(fact, _) => domain[fact].ty == Type::Number,
            Target::Tuple(..) => false,
            Target::Sense(sense, _) => domain[sense].result == Type::Number,
        })
    }

    fn work_out(goal: CompoundId, domain: &Domain) -> Self {
        let goal = &domain[goal];
        let (Some(goals), Some(want)) = (goal.outer, &goal.argument) else {
            return Self::default();
        };
        let goals = &domain[goals];
        let action = |usable: usize| &domain[goals.repertoire[usable].action];
        let mut writers: BTreeMap<Name, Vec<(usize, &Effect)>> = BTreeMap::new();
        for usable in 0..goals.repertoire.len() {
            for effect in &action(usable).effects {
                writers.entry(written(effect)).or_default().push((usable, effect));
            }
        }
        let writers = |name: Name| writers.get(&name).into_iter().flatten().copied();

        let (mut needed, mut used) = (BTreeSet::new(), BTreeMap::new());
        let watched = [&goal.guard.holds, &goals.guard.holds].into_iter().flatten();
        let mut pending = VecDeque::from(read([want].into_iter().chain(watched), domain));
        while let Some(name) = pending.pop_front() {
            for (usable, effect) in needed.insert(name).then(|| writers(name)).into_iter().flatten()
            {
                pending.extend(read(effect.exprs(), domain));
                if !used.contains_key(&usable) {
                    used.insert(usable, used.len());
                    let Action { when, holds, cost, .. } = action(usable);
                    let args = goals.repertoire[usable].args.iter().flatten();
                    pending.extend(read([when, holds, cost].into_iter().flatten(), domain));
                    pending.extend(read(args, domain));
                }
            }
        }

        let achievers = |conjunct| -> BTreeSet<usize> {
            read([conjunct], domain).into_iter().flat_map(writers).map(|it| it.0).gather()
        };
        let achievers: Vec<_> = want.conjuncts().iter().map(achievers).collect();
        let mut shares = vec![0.0; goals.repertoire.len()];
        achievers.iter().flatten().for_each(|usable| shares[*usable] += 1.0);
        let least = |usables: &BTreeSet<usize>| {
            let costs = usables.iter().map(|usable| least_cost(action(*usable)) / shares[*usable]);
            costs.fold(f64::INFINITY, f64::min)
        };
        let relevant = |(usable, nearness)| {
            let effects = action(usable).effects.iter().filter(|e| needed.contains(&written(e)));
            Relevant { usable, nearness, effects: effects.cloned().collect() }
        };
        Self {
            actions: used.into_iter().map(relevant).collect(),
            least_costs: achievers.iter().map(least).collect(),
        }
    }
}

fn least_cost(action: &Action) -> f64 {
    match action.cost.as_ref().map(|cost| &cost.kind) {
        None => Action::DEFAULT_COST,
        Some(ExprKind::Constant(cost)) => cost.number().max(0.0),
        Some(_) => 0.0,
    }
}

pub(super) fn written(effect: &Effect) -> Name {
    match effect.target {
        Target::Fact(fact) | Target::Entry(fact, _) => Name::Fact(fact),
        Target::Tuple(relation, _) => Name::Relation(relation),
        Target::Sense(sense, _) => Name::Sense(sense),
    }
}

pub(super) fn read<'a>(exprs: impl IntoIterator<Item = &'a Expr>, domain: &Domain) -> Vec<Name> {
    let mut names = Vec::new();
    for expr in exprs {
        expr.walk(&mut |part| match part.kind {
            ExprKind::Fact(fact) | ExprKind::Entry(fact, _) => names.push(Name::Fact(fact)),
            ExprKind::Related(relation, _) => names.push(Name::Relation(relation)),
            ExprKind::Sense(sense, _) => match domain[sense].kind {
                SenseKind::Function { follows } => {
                    names.extend(follows.iter().copied().map(Name::Sense));
                    if domain.depends_on_solids(sense) {
                        names.extend(read_by_solids(domain));
                    }
                }
                _ => names.push(Name::Sense(sense)),
            },
            _ => {}
        });
    }
    names
}

/// No `solid` calls a function that depends on solids, so this ends.
pub(super) fn read_by_solids(domain: &Domain) -> Vec<Name> {
    read(Vec::from_iter(domain.scenario.solid_conditions()), domain)
}
