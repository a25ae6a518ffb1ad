//! What a plan weighs: its length, or under a metric its cost and then its length.

use super::Rule;
use crate::model::{Amount, Effect};
use crate::{Cost, Map, Problem};

/// Sums stop here, so that they cannot overflow.
pub(in crate::solve) const HEAVIEST: i64 = 1 << 60;
/// The low bits count actions, so that free ones are not taken for nothing.
const LENGTH_BITS: u32 = 20;
/// Costs of more units than this leave no room for those bits.
const MOST_UNITS: u128 = 1 << 24;

pub(in crate::solve) fn sum(a: i64, b: i64) -> i64 {
    (a + b).min(HEAVIEST)
}

#[derive(Clone)]
pub(in crate::solve) struct Scale {
    /// What divides every cost. It is 0 if costs do not count.
    unit: u128,
    counts_actions: bool,
    /// Each function's least value.
    least: Map<u32, Cost>,
}

fn gcd(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn fixed_costs(effects: &[Effect], found: &mut Vec<u128>) {
    for effect in effects {
        match effect {
            Effect::Cost(Amount::Fixed(cost)) => found.push(cost.0),
            Effect::When(_, inner) | Effect::Forall(_, inner) => fixed_costs(inner, found),
            Effect::Cost(_) | Effect::Set(..) => {}
        }
    }
}

impl Scale {
    pub fn of(problem: &Problem) -> Self {
        let (mut costs, mut least) = (Vec::new(), Map::default());
        if problem.has_metric {
            problem
                .domain
                .tasks
                .values()
                .for_each(|it| fixed_costs(&it.schema.effects, &mut costs));
            for ((function, _), cost) in &problem.amounts {
                costs.push(cost.0);
                let least = least.entry(*function).or_insert(*cost);
                *least = *cost.min(least);
            }
        }
        let unit = costs.iter().copied().fold(0, gcd);
        Self { unit, counts_actions: costs.iter().all(|it| *it <= unit * MOST_UNITS), least }
    }

    /// Of a cost, apart from the action that has it.
    pub fn extra(&self, cost: Cost) -> i64 {
        let units = cost.0.checked_div(self.unit).unwrap_or(0);
        (units << if self.counts_actions { LENGTH_BITS } else { 0 }).min(HEAVIEST as u128) as i64
    }

    pub fn action(&self, cost: Cost) -> i64 {
        sum(self.extra(cost), self.counts_actions.into())
    }

    /// The least that an action can weigh.
    pub(super) fn least(&self, action: &Rule) -> i64 {
        let certain = action.effects.iter().filter_map(|effect| match effect {
            Effect::Cost(Amount::Fixed(cost)) => Some(*cost),
            Effect::Cost(Amount::Of(atom)) => self.least.get(&atom.predicate).copied(),
            _ => None,
        });
        self.action(certain.fold(Cost::default(), |sum, cost| sum + cost))
    }
}
