use std::cell::RefCell;
use std::rc::Rc;

use crate::art::patches::{self, Patch};
use crate::art::walls::Walls;
use crate::infiltration::level::{Level, Tile};

/// Data for drawing a level, cached because finding it takes a pass over every tile.
pub struct Survey {
    /// The level's.
    digest: u64,
    /// Each with its zone.
    pub floors: Vec<(u32, Patch)>,
    pub walls: Walls,
}

thread_local! {
    /// Kept here rather than in the level, so that a run which nobody watches pays nothing.
    static LATEST: RefCell<Option<Rc<Survey>>> = const { RefCell::new(None) };
}

impl Survey {
    pub fn of(level: &Level) -> Rc<Self> {
        LATEST.with_borrow_mut(|latest| {
            latest.take_if(|survey| survey.digest != level.digest);
            latest.get_or_insert_with(|| Rc::new(Self::new(level))).clone()
        })
    }

    fn new(level: &Level) -> Self {
        let size = (level.width, level.height);
        let is_wall = |cell| level.tile(cell) == Tile::Wall;
        Self {
            digest: level.digest,
            floors: patches::merge(size, |cell| level.zone_at(cell)),
            walls: Walls::new(size, is_wall, level.items.len() + level.zones.len()),
        }
    }
}
