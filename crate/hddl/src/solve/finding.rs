//! The search for a first plan, once the plain search has not given one.

use super::ground::{Ground, Verdict};
use super::plan::Event;
use super::portfolio::{Portfolio, TURN};
use super::search::Outcome;
use super::strategy::Strategy;
use super::{Limit, Shared};

/// `Ok(None)` is a proof that there is no plan.
pub(super) type Finding = Result<Option<Vec<Event>>, Limit>;

pub(super) struct Finder {
    /// There is none once the written order is ruled out, or out of memory.
    tabled: Option<Portfolio>,
    is_ruled_out: bool,
    pub ground: Ground,
    tabled_work: u64,
    /// The tabled work at which it is the ground searches' turn.
    ground_clock: u64,
    pub furthest: u32,
}

impl Finder {
    pub fn new(may_keep_order: bool, shared: &mut Shared) -> Self {
        let tabled = may_keep_order.then(|| Portfolio::new(Strategy::steady(), shared));
        Self {
            tabled,
            is_ruled_out: !may_keep_order,
            ground: Ground::new(),
            tabled_work: 0,
            ground_clock: 8 * TURN,
            furthest: 0,
        }
    }

    pub fn take_turn(&mut self, shared: &mut Shared) -> Option<Finding> {
        let is_tabled = self.ground.failure().is_some() || self.tabled_work <= self.ground_clock;
        match self.tabled.as_mut().filter(|_| is_tabled) {
            Some(tabled) => {
                let ended = tabled.take_turn(shared);
                (self.tabled_work, self.furthest) = (tabled.work, tabled.furthest);
                match ended {
                    Some((_, Outcome::Exhausted)) if shared.rules.is_partial => {
                        (self.tabled, self.is_ruled_out) = (None, true)
                    }
                    Some((search, outcome)) => return Some(shared.read(&search, outcome)),
                    None => {}
                }
            }
            None => {
                let (before, share) =
                    (self.ground.work(), self.ground.share(shared.rules.is_partial));
                match self.ground.take_turn(shared) {
                    Some(Verdict::Found(events)) => return Some(Ok(Some(events))),
                    Some(Verdict::Exhausted) => return Some(Ok(None)),
                    None => self.ground_clock += (self.ground.work() - before) * 8 / share + 1,
                }
            }
        }
        while self.bytes() + shared.bytes() > shared.room {
            let tabled = self.tabled.as_ref().map_or(0, Portfolio::bytes);
            if self.ground.bytes() > tabled {
                self.ground.shrink();
            } else if self.tabled.take_if(|it| !it.shrink()).is_none() && tabled == 0 {
                return Some(Err(Limit::Memory));
            }
        }
        let limit = self.ground.failure().filter(|_| self.tabled.is_none())?;
        Some(Err(if self.is_ruled_out { limit } else { Limit::Memory }))
    }

    pub fn work(&self) -> u64 {
        self.tabled_work + self.ground.work()
    }

    pub fn bytes(&self) -> usize {
        self.tabled.as_ref().map_or(0, Portfolio::bytes) + self.ground.bytes()
    }
}
