//! The orders in which a search can take its jobs. No order drops a job.

use skulk_model::Random;

/// The job with the lowest cost is next. With every weight at 0 the search is depth-first.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Strategy {
    /// No lifted tests, no pruning and methods in written order: the search as it is taught.
    pub is_plain: bool,
    /// A*: a job's cost is the least weight of a plan through it, so the first plan is the lightest.
    pub is_exact: bool,
    /// Tries a task's smallest method first.
    pub by_size: bool,
    /// Starts each list of methods and of bindings at a random place.
    pub shuffles: bool,
    pub pruning: Pruning,
    /// The cost of each method and action.
    pub step: i64,
    /// The cost of each method and action that is still to come, at the least.
    pub rest: i64,
    /// The cost of an iteration of a loop that makes no fact true for the first time.
    pub staleness: i64,
    /// The cost of one that does, but has the arguments of an earlier one.
    pub revisit: i64,
    /// The most that is added to a method's cost at random.
    pub noise: u32,
    /// The reward for finishing one of the initial tasks.
    pub progress: i64,
    /// The reward for beginning a recursive task, which makes a search try hard at it before it tries
    /// other arguments.
    pub entry: i64,
    /// The reward for finishing a recursive task, which stops a search from looking for other ways
    /// to finish it.
    pub finish: i64,
    /// The reward for each goal that is met.
    pub goal: i64,
}

/// Which facts a search protects. It prunes a branch that undoes one, if nothing later can restore
/// it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Pruning {
    #[default]
    None,
    Goal,
    /// The preconditions of later subtasks too.
    Preconditions,
    /// Like `Preconditions`, but it ignores a task's side effects. This can miss a plan, so finding
    /// none proves nothing.
    Aggressive,
}

impl Strategy {
    pub fn plain() -> Self {
        Self { is_plain: true, ..Self::default() }
    }

    pub fn exact() -> Self {
        Self { is_exact: true, by_size: true, pruning: Pruning::Preconditions, ..Self::default() }
    }

    /// Those that look for other plans than the first.
    pub fn rivals() -> Vec<Self> {
        let written = Self { pruning: Pruning::Preconditions, ..Self::default() };
        let frugal =
            Self { by_size: true, step: 1, rest: 1, progress: 100_000, goal: 1_000, ..written };
        [vec![frugal, written], Self::steady()].concat()
    }

    /// The strategies that take turns until they end, and are never restarted.
    pub fn steady() -> Vec<Self> {
        let deep = Self { by_size: true, pruning: Pruning::Aggressive, ..Self::default() };
        let greedy = Self { rest: 1, staleness: 20, progress: 100_000, goal: 1_000, ..deep };
        let broad = Self {
            pruning: Pruning::Preconditions,
            step: 1,
            rest: 2,
            staleness: 100,
            finish: 30,
            ..greedy
        };
        // Breadth first inside each loop, and depth first over the loops.
        let committed =
            Self { rest: 0, staleness: 1_000, revisit: 1_000, entry: 500, finish: 1_000, ..broad };
        vec![broad, greedy, deep, committed]
    }

    /// For a search that is given up and started again if it takes long.
    pub fn random(random: &mut Random) -> Self {
        fn pick<T: Copy, const N: usize>(random: &mut Random, options: [T; N]) -> T {
            options[random.below(N as u32) as usize]
        }
        Self {
            is_plain: false,
            is_exact: false,
            by_size: true,
            shuffles: true,
            pruning: pick(
                random,
                [
                    Pruning::Goal,
                    Pruning::Preconditions,
                    Pruning::Preconditions,
                    Pruning::Aggressive,
                ],
            ),
            step: pick(random, [0, 0, 1, 1]),
            rest: pick(random, [0, 1, 2, 5]),
            staleness: pick(random, [0, 20, 100]),
            revisit: 0,
            noise: pick(random, [0, 4]),
            progress: pick(random, [30, 1_000]),
            entry: 0,
            finish: pick(random, [0, 0, 30]),
            goal: pick(random, [10, 100, 1_000]),
        }
    }
}
