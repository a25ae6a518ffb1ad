//! The searches over a ground model. They can interleave tasks, and are guided by a relaxed problem.

mod building;
mod formulas;
mod loosening;
mod model;
mod networks;
mod progression;
mod reaching;
mod reading;
mod relaxation;

use self::building::Builder;
pub(super) use self::loosening::Loose;
use self::model::Model;
use self::progression::{Progression, Weights};
pub(super) use self::reaching::Reach;
use self::relaxation::Relaxation;
use super::plan::Event;
use super::portfolio::TURN;
use super::rules::weights::HEAVIEST;
use super::states::Meter;
use super::{Limit, Shared};

/// Pruning is repeated while it removes at least one operator in this many.
const WORTH_PRUNING: usize = 20;
/// A model that takes more work than this is likely too large to search.
const SLOW_GROUNDING: u64 = 15_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Any,
    LighterThan(i64),
}

pub(super) enum Verdict {
    Found(Vec<Event>),
    /// No plan meets the goal.
    Exhausted,
}

enum Stage {
    New,
    Reaching(Box<(Loose, Reach)>),
    Building(Box<(Loose, Builder)>),
    Pruning(Box<(Model, Relaxation)>),
    Searching(Box<(Model, Relaxation)>),
    Failed(Limit),
}

pub(super) struct Ground {
    stage: Stage,
    goal: Goal,
    searches: Vec<Progression>,
    meter: Meter,
}

impl Ground {
    pub fn new() -> Self {
        Self { stage: Stage::New, goal: Goal::Any, searches: Vec::new(), meter: Meter::default() }
    }

    pub fn aim_below(&mut self, weight: i64) {
        if std::mem::replace(&mut self.goal, Goal::LighterThan(weight)) == Goal::Any {
            self.searches.clear();
        }
    }

    pub fn take_turn(&mut self, shared: &Shared) -> Option<Verdict> {
        let (meter, rules) = (&self.meter, &shared.rules);
        let until = meter.spent() + TURN;
        meter.spend(1);
        self.stage = match std::mem::replace(&mut self.stage, Stage::New) {
            Stage::New => {
                let mut loose = Loose::new(shared, meter);
                let reach = Reach::new(&mut loose, meter);
                Stage::Reaching((loose, reach).into())
            }
            Stage::Reaching(mut it) => match it.1.advance(&mut it.0, meter, until) {
                true => {
                    let builder = Builder::new(rules, &it.0, meter);
                    Stage::Building((it.0, builder).into())
                }
                false => Stage::Reaching(it),
            },
            Stage::Building(mut it) => match it.1.advance(rules, &mut it.0, meter, until) {
                Ok(true) => {
                    let model = it.1.finish(it.0);
                    let relaxation = Relaxation::new(&model, meter);
                    Stage::Pruning((model, relaxation).into())
                }
                Ok(false) => Stage::Building(it),
                Err(limit) => Stage::Failed(limit),
            },
            Stage::Pruning(mut it) => {
                let (model, relaxation) = &mut *it;
                let before = model.live().len();
                relaxation.solve(model, &model.start, &[model::ROOT], meter);
                model.keep(|operator| relaxation.is_possible(operator));
                *relaxation = Relaxation::new(model, meter);
                if (before - model.live().len()) * WORTH_PRUNING > before {
                    Stage::Pruning(it)
                } else {
                    model.complete(meter);
                    Stage::Searching(it)
                }
            }
            other => {
                self.stage = other;
                return self.search(shared, until);
            }
        };
        if meter.overflowed.get() {
            self.stage = Stage::Failed(Limit::Quantifier);
        }
        None
    }

    fn search(&mut self, shared: &Shared, until: u64) -> Option<Verdict> {
        let Stage::Searching(it) = &mut self.stage else { return None };
        let (model, relaxation) = &mut **it;
        let (bound, weights) = match self.goal {
            Goal::Any => (HEAVIEST + 1, Weights::FOR_ANY),
            Goal::LighterThan(weight) => (weight, Weights::FOR_BEST),
        };
        if self.searches.is_empty() {
            self.searches.extend(weights.iter().map(|it| Progression::new(*it, model)));
        }
        // One evaluation can take many turns' work, so the search that has done least is next.
        let turn = (0..self.searches.len()).min_by_key(|at| self.searches[*at].clock)?;
        let search = &mut self.searches[turn];
        Some(
            match search.advance((model, &shared.rules), relaxation, bound, &self.meter, until)? {
                Some(last) => {
                    Verdict::Found(reading::events(search.way_to(last), model, &shared.rules))
                }
                None => Verdict::Exhausted,
            },
        )
    }

    pub fn is_gaining(&self) -> bool {
        self.searches.iter().any(Progression::is_gaining)
    }

    /// How much of the time it deserves, where the tabled searches have 8.
    pub fn share(&self, is_partial: bool) -> u64 {
        // Under a total order it adds only a heuristic.
        let share = if is_partial { 8 } else { 4 };
        match self.stage {
            _ if self.is_gaining() => 12,
            Stage::Searching(_) => share,
            _ if self.work() > SLOW_GROUNDING => share / 4,
            _ => share,
        }
    }

    /// Why it can do no more.
    pub fn failure(&self) -> Option<Limit> {
        match self.stage {
            Stage::Failed(limit) => Some(limit),
            _ => None,
        }
    }

    /// Drops the largest search to free memory, or else everything.
    pub fn shrink(&mut self) {
        let largest = (0..self.searches.len()).max_by_key(|at| self.searches[*at].bytes());
        largest.map(|at| self.searches.remove(at));
        if self.searches.is_empty() {
            self.stage = Stage::Failed(Limit::Memory);
        }
    }

    pub fn work(&self) -> u64 {
        self.meter.spent()
    }

    pub fn bytes(&self) -> usize {
        let searches = self.searches.iter().map(Progression::bytes).sum::<usize>();
        searches
            + match &self.stage {
                Stage::Reaching(it) => it.0.bytes() + it.1.bytes(),
                Stage::Building(it) => it.0.bytes() + it.1.bytes(),
                Stage::Pruning(it) | Stage::Searching(it) => it.0.bytes() + it.1.bytes(),
                Stage::New | Stage::Failed(_) => 0,
            }
    }
}
