//! What the canvas shows, as sentences.

use super::state::Map;
use crate::Focus;

impl Map {
    pub(super) fn description(&self, _: &Focus) -> Vec<String> {
        vec![format!("A map of {} by {} tiles.", self.stage.width, self.stage.height)]
    }
}
