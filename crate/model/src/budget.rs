/// What a search may still spend. It is counted, never timed, so that a run repeats exactly.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    steps: i64,
    /// Small change, such as one term of a sum. A step has no fixed size, so without this a huge
    /// expression or a deep stack would multiply the time that a budget stands for.
    work: i64,
}

impl Budget {
    /// Search steps for one plan, unless the user says otherwise.
    pub const DEFAULT_STEPS: u64 = 1_000_000;
    const WORK_PER_STEP: i64 = 64;
    /// So that a tiny budget is limited by its steps alone.
    const LEAST_WORK: i64 = 1 << 20;

    #[inline]
    pub fn new(steps: u64) -> Self {
        let steps = i64::try_from(steps).unwrap_or(i64::MAX);
        Self { steps, work: steps.saturating_mul(Self::WORK_PER_STEP).max(Self::LEAST_WORK) }
    }

    /// For work that has been done within a budget before.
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

    /// Falls with all that is spent, and wraps around. Only the difference of two readings counts.
    #[inline]
    pub fn gauge(&self) -> u32 {
        (self.steps as u32).wrapping_add((self.work >> Self::WORK_PER_STEP.ilog2()) as u32)
    }

    /// Pays for a task or a binding that is tried. `false` if it cannot.
    #[inline]
    pub fn step(&mut self) -> bool {
        self.steps -= 1;
        !self.is_spent()
    }

    /// Whether there is enough for so many steps, with this much work in each.
    #[inline]
    pub(crate) fn covers(&self, steps: usize, work: usize) -> bool {
        self.steps >= steps as i64 && self.work >= steps as i64 * work as i64
    }

    #[inline]
    pub(crate) fn steps(&mut self, steps: usize, work: usize) {
        self.steps -= steps as i64;
        self.work -= steps as i64 * work as i64;
    }

    #[inline]
    pub fn work(&mut self, units: usize) {
        self.work -= units as i64;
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
