/// How much work a search may still do. It is counted and never timed, so that runs repeat exactly.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    steps: i64,
    /// Small units of work, such as one term of a sum. Steps vary in size, so without this limit a
    /// huge expression or a deep stack could make a budget last much longer.
    work: i64,
}

impl Budget {
    /// Search steps for one plan, unless the user says otherwise.
    pub const DEFAULT_STEPS: u64 = 1_000_000;
    const WORK_PER_STEP: i64 = 64;
    /// The minimum, so that a tiny budget is limited by its steps alone.
    const LEAST_WORK: i64 = 1 << 20;

    #[inline]
    pub fn new(steps: u64) -> Self {
        let steps = i64::try_from(steps).unwrap_or(i64::MAX);
        Self { steps, work: steps.saturating_mul(Self::WORK_PER_STEP).max(Self::LEAST_WORK) }
    }

    /// For repeating work that has already fitted in a budget.
    pub fn unlimited() -> Self {
        Self::new(u64::MAX)
    }

    pub fn at_most(self, steps: u64) -> Self {
        Self::new(self.steps_left().min(steps))
    }

    pub fn spent() -> Self {
        Self { steps: -1, work: -1 }
    }

    pub fn less(self, steps: u64) -> Self {
        Self { steps: self.steps - steps as i64, ..self }
    }

    pub fn doubled(self) -> Self {
        Self::new(2 * self.steps_left())
    }

    #[inline]
    pub fn steps_left(&self) -> u64 {
        self.steps.max(0) as u64
    }

    /// A counter that falls as steps and work are spent. It wraps around, so only the difference
    /// between two readings has a meaning.
    #[inline]
    pub fn gauge(&self) -> u32 {
        (self.steps as u32).wrapping_add((self.work >> Self::WORK_PER_STEP.ilog2()) as u32)
    }

    /// Spends one step, on trying a task or a binding. `false` if the budget has run out.
    #[inline]
    pub fn step(&mut self) -> bool {
        self.steps -= 1;
        !self.is_spent()
    }

    #[inline(always)]
    pub fn steps(&mut self, steps: u8) {
        self.steps -= i64::from(steps);
    }

    /// Spends so many steps at once, if that leaves it unspent.
    #[inline]
    pub fn skip(&mut self, steps: u32) -> bool {
        let is_covered = self.steps >= steps.into();
        self.steps -= if is_covered { steps.into() } else { 0 };
        is_covered
    }

    #[inline]
    pub fn work(&mut self, units: usize) {
        self.work -= units as i64;
    }

    /// Whether it is far from spent: it has a few steps left, and their work many times over.
    #[inline]
    pub fn is_ample(&self) -> bool {
        self.steps > 2 && self.work > 1 << 12
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        (self.steps | self.work) < 0
    }

    /// What has been spent since `earlier`, in steps.
    #[inline]
    pub fn spent_since(&self, earlier: &Budget) -> u64 {
        let work = (earlier.work - self.work) / Self::WORK_PER_STEP;
        (earlier.steps - self.steps.max(0)).max(work) as u64
    }
}

impl Default for Budget {
    #[inline]
    fn default() -> Self {
        Self::new(Self::DEFAULT_STEPS)
    }
}
