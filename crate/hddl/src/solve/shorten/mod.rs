//! Looks for better plans than the first, and for a proof that there are none.

mod polishing;

use std::sync::Arc;

use self::polishing::Polisher;
use super::ground::{Ground, Verdict};
use super::plan::{Event, Plan};
use super::portfolio::{Portfolio, TURN};
use super::rules::weights::HEAVIEST;
use super::search::{Outcome, Search};
use super::strategy::Strategy;
use super::{Limit, Shared};

/// Unless the best is asked for, shortening has this much work, and more for each action of the first
/// plan. It also has a part of the work that finding that took.
const LEAST_EFFORT: u64 = 600_000;
const EFFORT_PER_ACTION: u64 = 25_000;
const MOST_EFFORT: u64 = 24_000_000;

#[derive(Clone, Copy)]
enum Means {
    Polish,
    Exact,
    Ground,
    Rivals,
}

pub(super) struct Shortener {
    polisher: Polisher,
    /// A* over the written order.
    exact: Option<Search>,
    /// What ended it before its time.
    exact_limit: Option<Limit>,
    ground: Ground,
    /// Other first plans may be better, or polish better.
    rivals: Option<Portfolio>,
    /// The work of each means, which counts for more if it is less promising.
    clocks: [u64; 4],
    spent: u64,
    effort: u64,
    pub is_proved: bool,
    pub limit: Option<Limit>,
}

impl Shortener {
    pub fn new(events: Vec<Event>, mut ground: Ground, work: u64, shared: &mut Shared) -> Self {
        let polisher = Polisher::new(events, shared);
        let plan = &polisher.plan;
        let effort =
            LEAST_EFFORT + (EFFORT_PER_ACTION * plan.length() as u64 + work / 4).min(MOST_EFFORT);
        let is_proved =
            plan.weight < HEAVIEST && plan.weight <= shared.rules.rule(shared.rules.root).least;
        ground.aim_below(plan.weight);
        let exact = (!is_proved).then(|| Search::new(Strategy::exact(), 0, shared));
        let rivals = (!is_proved).then(|| Portfolio::new(Strategy::rivals(), shared));
        Self {
            polisher,
            exact,
            exact_limit: None,
            ground,
            rivals,
            clocks: [0; 4],
            spent: 0,
            effort,
            is_proved,
            limit: None,
        }
    }

    pub fn best(&self) -> &Arc<Plan> {
        &self.polisher.plan
    }

    pub fn is_over(&self) -> bool {
        self.is_proved || self.limit.is_some()
    }

    pub fn has_had_its_share(&self) -> bool {
        self.work() >= self.effort
    }

    pub fn take_turn(&mut self, shared: &mut Shared) {
        // Each with the inverse of its share.
        let means = [
            Some((Means::Exact, 4)).filter(|_| self.exact.is_some()),
            Some((Means::Polish, if self.polisher.is_thorough() { 4 } else { 1 }))
                .filter(|_| !self.polisher.is_idle()),
            Some((Means::Ground, if self.ground.is_gaining() { 1 } else { 3 }))
                .filter(|_| self.ground.failure().is_none()),
            Some((Means::Rivals, 2)).filter(|_| self.rivals.is_some()),
        ];
        let next = means.into_iter().flatten().min_by_key(|it| self.clocks[it.0 as usize]);
        let Some((means, slowness)) = next else { return };
        let work = match means {
            Means::Polish => self.polisher.take_turn(shared),
            Means::Exact => self.search_exactly(shared),
            Means::Ground => self.search_ground(shared),
            Means::Rivals => self.search_rivals(shared),
        };
        self.spent += work;
        self.clocks[means as usize] += work * slowness;
        self.ground.aim_below(self.best().weight);
        while self.bytes() + shared.bytes() > shared.room && self.shrink() {}
        if self.exact.is_none() && !self.is_proved {
            self.limit =
                self.limit.or(self.ground.failure().map(|own| self.exact_limit.unwrap_or(own)));
        }
    }

    /// Nothing is known to be lighter than the best plan.
    fn conclude(&mut self) {
        self.is_proved = self.best().weight < HEAVIEST;
        self.limit = (!self.is_proved).then_some(Limit::Weight);
    }

    fn search_exactly(&mut self, shared: &mut Shared) -> u64 {
        let Some(mut search) = self.exact.take() else { return 0 };
        let before = search.meter.spent();
        search.bound = self.best().weight;
        let outcome = search.advance(before + TURN, &shared.rules, &mut shared.known);
        let work = search.meter.spent() - before;
        match outcome.map(|outcome| shared.read(&search, outcome)) {
            None => self.exact = Some(search),
            Some(Err(limit)) => self.exact_limit = Some(limit),
            Some(Ok(events)) => {
                events.into_iter().for_each(|events| self.polisher.offer(events, shared));
                // The best in the written order is known, so only other orders are left.
                self.rivals = None;
                if !shared.rules.is_partial {
                    self.conclude();
                }
            }
        }
        work
    }

    fn search_ground(&mut self, shared: &mut Shared) -> u64 {
        let before = self.ground.work();
        match self.ground.take_turn(shared) {
            Some(Verdict::Found(events)) => self.polisher.offer(events, shared),
            Some(Verdict::Exhausted) => self.conclude(),
            None => {}
        }
        self.ground.work() - before
    }

    fn search_rivals(&mut self, shared: &mut Shared) -> u64 {
        let Some(rivals) = &mut self.rivals else { return 0 };
        let before = rivals.work;
        let (ended, mut work) = (rivals.take_turn(shared), rivals.work - before);
        match ended {
            Some((_, Outcome::Exhausted | Outcome::Overflowed)) => self.rivals = None,
            Some((search, found)) => {
                if let Ok(Some(events)) = shared.read(&search, found) {
                    work += 16 * events.len() as u64;
                    self.polisher.offer(events, shared);
                }
            }
            None => {}
        }
        work
    }

    /// Drops the largest search to free memory, if there is one.
    fn shrink(&mut self) -> bool {
        let exact = self.exact.as_ref().map_or(0, Search::bytes);
        let rivals = self.rivals.as_ref().map_or(0, Portfolio::bytes);
        match exact.max(rivals).max(self.ground.bytes()) {
            0 => self.limit = Some(Limit::Memory),
            most if most == rivals => self.rivals = None,
            most if most == exact => (self.exact, self.exact_limit) = (None, Some(Limit::Memory)),
            _ => self.ground.shrink(),
        }
        self.limit.is_none()
    }

    pub fn work(&self) -> u64 {
        self.spent
    }

    pub fn bytes(&self) -> usize {
        let tabled = self.exact.as_ref().map_or(0, Search::bytes)
            + self.rivals.as_ref().map_or(0, Portfolio::bytes);
        tabled + self.ground.bytes() + self.polisher.bytes()
    }
}
