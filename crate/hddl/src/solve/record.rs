/// A search's best score, which shows whether it is getting anywhere.
#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    pub score: i64,
    /// The work that it took to get there.
    work: u64,
}

impl Record {
    pub fn note(&mut self, score: i64, work: u64) {
        if score > self.score {
            *self = Self { score, work };
        }
    }

    /// The longer a search has gone on well, the longer it may stall.
    pub fn is_recent(&self, work: u64, patience: u64) -> bool {
        self.score > 0 && work - self.work < patience.max(self.work / 3)
    }
}
