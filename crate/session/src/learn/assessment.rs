//! How a policy does on maps that it has not seen.

use super::paddock::{Grounds, means};

const MOST_MAPS: usize = 100;

crate::data! {
    /// Means over the first animals of seeds 1 and up, each followed to its end.
    #[derive(Copy)]
    pub struct Assessment {
        /// In seconds.
        pub lifetime: f64,
        /// For a whole life.
        pub reward: f64,
    }
}

pub(super) fn assess(
    grounds: &Grounds,
    least: usize,
    goes_on: &dyn Fn() -> bool,
) -> Result<Option<Assessment>, String> {
    let mut lives = Vec::new();
    for seed in 1..=least.div_ceil(grounds.pupils).min(MOST_MAPS) {
        let (mut run, wanted) = (grounds.open(seed as u64), seed * grounds.pupils);
        while lives.len() < wanted {
            if !goes_on() {
                return Ok(None);
            }
            let until = run.tick + crate::TICKS_PER_SECOND;
            grounds.run(&mut run, until)?;
            if run.tick > grounds.lifespan {
                run.cut_lives_short();
            }
            let diary = run.diary();
            lives.extend(diary.lives.drain(..).filter(|life| life.born == 0));
            diary.clear();
        }
    }
    Ok(means(lives.iter()).map(|[lifetime, reward]| Assessment { lifetime, reward }))
}
