use std::time::Duration;

/// Reading the clock costs as much as a few quiet decisions, so it is read only once in this many.
const QUIET_DECISIONS_PER_READING: u32 = 32;

/// How much deciding one call of [`Brains::update`] or [`Brains::tick`] may do.
///
/// Agents decide in turn until it is spent, and the next tick starts with those that had to wait,
/// so none starves. At least one decides on every tick. While an agent waits, its running operators
/// still tick and it starts nothing new. Changes to its facts are kept as news for its turn.
///
/// A decision is never split, so the last one may exceed the budget. Limit that with
/// [`Brains::set_search_limit`]. Running the operators is not counted.
///
/// [`Brains::update`]: crate::Brains::update
/// [`Brains::tick`]: crate::Brains::tick
/// [`Brains::set_search_limit`]: crate::Brains::set_search_limit
#[derive(Clone, Copy, Debug)]
pub struct Budget(Limit);

#[derive(Clone, Copy, Debug)]
enum Limit {
    Steps(u64),
    Time(Duration, fn() -> Duration),
}

impl Budget {
    /// Every agent decides on every tick, as in the playground.
    pub const UNLIMITED: Self = Self::steps(u64::MAX);

    /// A number of search steps. They are counted, never timed, so the same inputs give the same
    /// game on every machine. An agent that has nothing to reconsider takes none.
    pub const fn steps(steps: u64) -> Self {
        Self(Limit::Steps(steps))
    }

    /// An amount of time. It is not available on `wasm32-unknown-unknown`, where Rust has no clock.
    #[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
    pub const fn time(limit: Duration) -> Self {
        static START: std::sync::LazyLock<std::time::Instant> =
            std::sync::LazyLock::new(std::time::Instant::now);
        Self::time_by(limit, || START.elapsed())
    }

    /// An amount of time by your own clock, which returns the time since any fixed moment.
    pub const fn time_by(limit: Duration, clock: fn() -> Duration) -> Self {
        Self(Limit::Time(limit, clock))
    }
}

/// A budget that is being spent.
pub(crate) struct Meter {
    left: Limit,
    last_reading: Duration,
    unread: u32,
}

impl Meter {
    pub fn new(Budget(left): Budget) -> Self {
        Self { left, last_reading: Duration::ZERO, unread: 0 }
    }

    /// Call this when deciding begins, so that the time spent in operators is not counted.
    pub fn resume(&mut self) {
        if let Limit::Time(_, clock) = self.left {
            self.last_reading = clock();
        }
    }

    pub fn is_unlimited(&self) -> bool {
        matches!(self.left, Limit::Steps(u64::MAX))
    }

    /// Charges for a decision, and returns whether any budget is left for another.
    pub fn charge(&mut self, steps: u64) -> bool {
        match &mut self.left {
            Limit::Steps(left) => {
                *left = left.saturating_sub(steps);
                *left > 0
            }
            Limit::Time(left, clock) => {
                self.unread += 1;
                if steps > 0 || self.unread == QUIET_DECISIONS_PER_READING {
                    let now = clock();
                    *left = left.saturating_sub(now.saturating_sub(self.last_reading));
                    (self.last_reading, self.unread) = (now, 0);
                }
                !left.is_zero()
            }
        }
    }
}
