//! The tabled searches, which take turns. They keep to the written order of subtasks.

use skulk_model::Random;

use super::Shared;
use super::search::{Outcome, Search};
use super::strategy::{Pruning, Strategy};

/// The work that a search does before the next has its turn, and memory is counted.
pub(super) const TURN: u64 = 20_000;
/// The least work that a search is given before it is started again.
const SHORTEST_RUN: u64 = 200_000;

pub(super) struct Portfolio {
    /// The steady ones, and then one that restarts.
    searches: Vec<Search>,
    turn: usize,
    restarts: u64,
    random: Random,
    pub work: u64,
    /// The most initial tasks that any branch has finished.
    pub furthest: u32,
}

/// The Luby sequence, 1, 1, 2, 1, 1, 2, 4, 1, …, from `index` 1. As a restart schedule, it is
/// within a logarithmic factor of the best.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

impl Portfolio {
    pub fn new(steady: Vec<Strategy>, shared: &mut Shared) -> Self {
        let (searches, turn, restarts, work, furthest) = Default::default();
        let random = Random::new(0, "strategies");
        let mut this = Self { searches, turn, restarts, random, work, furthest };
        steady.into_iter().for_each(|strategy| this.launch(strategy, shared));
        this.restart(shared);
        this
    }

    /// Gives a search that has ended. If it is exhausted, no plan keeps to the written order.
    pub fn take_turn(&mut self, shared: &mut Shared) -> Option<(Search, Outcome)> {
        self.turn %= self.searches.len();
        let share = self.share(&self.searches[self.turn]);
        let search = &mut self.searches[self.turn];
        let before = search.meter.spent();
        let outcome = search.advance(before + TURN * share, &shared.rules, &mut shared.known);
        self.work += search.meter.spent() - before;
        self.furthest = self.furthest.max(search.furthest);

        let search = &self.searches[self.turn];
        let run = SHORTEST_RUN * luby(self.restarts) * self.share(search);
        if outcome.is_none() && !(search.strategy.shuffles && search.meter.spent() >= run) {
            self.turn += 1;
            return None;
        }
        let search = self.searches.remove(self.turn);
        if search.strategy.shuffles {
            self.restart(shared);
            self.turn = 0;
        }
        let may_miss = search.strategy.pruning == Pruning::Aggressive;
        Some((search, outcome.filter(|it| !(may_miss && matches!(it, Outcome::Exhausted)))?))
    }

    /// A search that is making progress gets more of the time.
    fn share(&self, search: &Search) -> u64 {
        let is_ahead = self.searches.iter().all(|other| other.record.score <= search.record.score);
        match () {
            _ if search.is_forced() => 32,
            _ if search.is_gaining() && is_ahead || search.is_working_through() => 6,
            _ => 1,
        }
    }

    fn restart(&mut self, shared: &mut Shared) {
        let strategy = Strategy::random(&mut self.random);
        self.restarts += 1;
        self.launch(strategy, shared);
    }

    fn launch(&mut self, strategy: Strategy, shared: &mut Shared) {
        let search = Search::new(strategy, self.restarts, shared);
        self.work += search.meter.spent();
        self.searches.push(search);
    }

    /// Drops a search to free memory, unless there is only one. The first is complete, so it stays.
    pub fn shrink(&mut self) -> bool {
        let length = self.searches.len();
        (length > 1).then(|| self.searches.remove((length - 2).max(1))).is_some()
    }

    pub fn bytes(&self) -> usize {
        self.searches.iter().map(Search::bytes).sum()
    }
}
