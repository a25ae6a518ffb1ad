use skulk_model::Budget;

/// In ticks. It doubles with each `unfinished` in a row.
const FIRST_REST: u32 = 30;

/// The time for which a brain that has run out of search steps does not think.
#[derive(Clone, Debug)]
pub struct Rest {
    until: u32,
    next: u32,
    /// Whether acting ran out of steps, so that a rest begins on the next tick.
    is_due: bool,
}

impl Default for Rest {
    fn default() -> Self {
        Self { until: 0, next: FIRST_REST, is_due: false }
    }
}

impl Rest {
    pub fn is_over(&self, tick: u32) -> bool {
        tick >= self.until
    }

    pub fn begin(&mut self, tick: u32) {
        self.until = tick.saturating_add(self.next);
        self.next = self.next.saturating_mul(2);
    }

    /// Hears how many steps one tick's effects and operators' arguments took.
    pub fn acted(&mut self, steps: u64) {
        self.is_due |= steps >= Budget::DEFAULT_STEPS;
    }

    pub fn take_due(&mut self) -> bool {
        std::mem::take(&mut self.is_due)
    }

    /// A search has finished, so the next rest is a short one again.
    pub fn forgive(&mut self) {
        self.next = FIRST_REST;
    }
}
