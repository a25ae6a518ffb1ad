//! The orders in which a search can take its jobs. Each is complete, as none drops a job.

use skulk_model::Random;

/// The job with the lowest cost is next. With every weight at 0 the search is depth-first.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Strategy {
    /// No lifted tests, no pruning and methods in written order: the search as it is taught.
    pub is_plain: bool,
    /// Tries a task's smallest method first.
    pub by_size: bool,
    /// Starts each list of methods and of bindings at a random place.
    pub shuffles: bool,
    /// Protects the preconditions of later subtasks as well as the goal.
    pub is_keen: bool,
    /// The cost of each method and action.
    pub step: i64,
    /// The cost of each method and action that is still to come, at the least.
    pub rest: i64,
    /// The cost of a turn of a loop that has made no fact true for the first time.
    pub staleness: i64,
    /// The most that is added to a method's cost at random.
    pub noise: u32,
    /// The reward for finishing one of the initial tasks.
    pub progress: i64,
    /// The reward for each goal that is met.
    pub goal: i64,
}

impl Strategy {
    pub fn plain() -> Self {
        Self { is_plain: true, ..Self::default() }
    }

    /// Those that run side by side until they end.
    pub fn steady() -> Vec<Self> {
        let deep = Self { by_size: true, is_keen: true, ..Self::default() };
        vec![deep, Self { step: 1, rest: 2, staleness: 100, progress: 1_000, goal: 30, ..deep }]
    }

    /// For a search that is given up and started again if it takes long.
    pub fn random(random: &mut Random) -> Self {
        let mut pick = |options: &[i64]| options[random.below(options.len() as u32) as usize];
        Self {
            is_plain: false,
            by_size: true,
            shuffles: true,
            is_keen: pick(&[0, 1]) > 0,
            step: pick(&[0, 0, 1, 2]),
            rest: pick(&[0, 1, 2, 5]),
            staleness: pick(&[0, 100]),
            noise: pick(&[0, 4]) as u32,
            progress: pick(&[30, 1_000]),
            goal: pick(&[0, 30]),
        }
    }
}
