//! Which things are solid, as the plan has left them.

use std::sync::Arc;

use super::PlanningState;
use crate::situation::digest;
use crate::{Assumption, MapSense, Tuple};

impl PlanningState<'_> {
    /// What the functions of a map are told: any predicted `position`, and then the things that are
    /// solid, as the tuple of an assumption about `reachable` whose value is its digest.
    pub fn surroundings(&mut self) -> Arc<[Assumption]> {
        let hash = self.state_hash();
        if let Some((_, known)) = self.buffers.surroundings.as_ref().filter(|it| it.0 == hash) {
            return known.clone();
        }
        // A condition numbers its quantifiers from 0, wherever the function was called.
        let (outer, mut things) = (std::mem::take(&mut self.buffers.quantified), Tuple::new());
        for solid in &self.domain().scenario.solids {
            for thing in &solid.things {
                if self.budget.step() && self.eval(&solid.condition, &[(*thing).into()]).is_true() {
                    things.push(*thing);
                }
            }
        }
        self.buffers.quantified = outer;
        let solid =
            Assumption { sense: MapSense::Reachable.id(), value: digest(&things), tuple: things };
        let predicted = self.assumptions(&[MapSense::Position.id()]).unwrap_or_default();
        let all: Arc<[Assumption]> = predicted.iter().cloned().chain([solid]).collect();
        self.buffers.surroundings = (!self.budget.is_spent()).then(|| (hash, all.clone()));
        all
    }
}
