/// In ticks. It doubles with each `unfinished` in a row.
const FIRST_REST: u32 = 30;

/// The time for which a brain that has run out of search steps does not think.
#[derive(Clone, Debug, Hash)]
pub struct Rest {
    until: u32,
    next: u32,
}

impl Default for Rest {
    fn default() -> Self {
        Self { until: 0, next: FIRST_REST }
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

    /// A search has finished, so the next rest is a short one again.
    pub fn forgive(&mut self) {
        self.next = FIRST_REST;
    }
}
