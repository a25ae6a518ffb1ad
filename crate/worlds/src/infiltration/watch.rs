//! What guards, cameras and spies see at the end of a tick.

use skulk_model::AgentId;

use super::knowledge::Thing;
use super::rules::ticks;
use super::state::{Infiltration, Sighting};
use crate::grid::{self, Cell};

impl Infiltration {
    pub(super) fn watch(&mut self) {
        for guard in 0..self.guards.len() {
            if !self.guards[guard].is_down() {
                self.look_out(guard);
            }
        }
        for spy in 0..self.spies.len() {
            if self.spies[spy].is_active() {
                let camera = self.film(spy);
                self.feel_detected(spy, camera);
                self.spot_guards(spy);
            }
        }
    }

    fn notice_ticks(&self) -> u32 {
        ticks(self.rules.notice_time).max(1)
    }

    fn look_out(&mut self, index: usize) {
        let guard = &self.guards[index];
        let cone = self.guard_cone(guard.figure.at, guard.figure.facing.0);
        // It keeps to the spy that it has, or else takes the nearest.
        let claim = |spy: &u32| {
            let gap = grid::distance(cone.from, self.spies[*spy as usize].figure.at);
            (guard.intruder != Some(*spy), gap.to_bits())
        };
        let in_view = (0..)
            .zip(&self.spies)
            .filter(|(_, spy)| spy.is_active() && self.shows(&cone, spy.figure.at));
        let seen = in_view.map(|(spy, _)| spy).min_by_key(claim);
        let full = self.notice_ticks();
        let guard = &mut self.guards[index];
        guard.suspicion = match seen {
            _ if guard.lead.is_some() => full,
            Some(_) => (guard.suspicion + 1).min(full),
            None => guard.suspicion.saturating_sub(1),
        };
        let intruder = seen.filter(|_| guard.suspicion == full);
        self.revision += u64::from(intruder != guard.intruder);
        guard.intruder = intruder;
        if let Some(spy) = intruder {
            guard.take_lead(self.spies[spy as usize].figure.at);
        }
    }

    /// Gives the camera that has noticed the spy, if one has.
    fn film(&mut self, index: usize) -> Option<Thing> {
        let (at, filmed) = (self.spies[index].figure.at, self.spies[index].filmed);
        let camera = (self.cameras_near(at, self.rules.camera_sight))
            .find(|camera| self.shows(&self.camera_cone(camera), at))
            .map(|camera| (camera.item, camera.cell.centre()));
        let so_far = (filmed.map_or(0, |(_, ticks)| ticks) + 1).min(self.notice_ticks());
        self.spies[index].filmed = camera.map(|(item, _)| (item, so_far));
        let (item, from) = camera.filter(|_| so_far == self.notice_ticks())?;
        for guard in &mut self.guards {
            let in_earshot = grid::distance(guard.figure.at, from) <= self.rules.alarm_range;
            if in_earshot && guard.can_be_called() {
                guard.take_lead(at);
            }
        }
        Some(Thing::Item(item))
    }

    fn feel_detected(&mut self, index: usize, camera: Option<Thing>) {
        let guard = self.guards.iter().position(|guard| guard.intruder == Some(index as u32));
        let watcher = guard.map(|guard| Thing::Guard(guard as u32)).or(camera);
        let spy = &mut self.spies[index];
        let was_detected = spy.detected > 0;
        spy.detected = match watcher {
            Some(_) => ticks(self.rules.detected_time) + 1,
            None => spy.detected.saturating_sub(1),
        };
        if watcher.is_some() && !was_detected {
            spy.detections += 1;
            self.announce(AgentId(index as u32), "detected", watcher);
        }
    }

    pub(super) fn spot_guards(&mut self, index: usize) {
        let spy = &self.spies[index];
        let sees = |at| {
            grid::distance(spy.figure.at, at) <= self.rules.spy_sight
                && self.is_clear(at, spy.figure.at)
        };
        let sightings = (0..).zip(&self.guards).filter_map(|(guard, it)| {
            let (at, facing, alert) = (it.figure.at, it.figure.facing, it.lead.is_some());
            if sees(at) {
                return Some(Sighting { guard, at, facing, alert, down: it.is_down(), age: 0 });
            }
            let last = spy.sighting(guard)?;
            // A guard that is down stays put, so the spy starts to forget it only as it wakes.
            if last.down && it.is_down() {
                return Some(Sighting { age: 1, ..*last });
            }
            let is_fresh = last.age < ticks(self.rules.spy_memory);
            is_fresh.then_some(Sighting { age: last.age + 1, down: false, ..*last })
        });
        let sightings: Vec<Sighting> = sightings.collect();
        let whereabouts = |it: &Sighting| (it.guard, self.level.zone_at(Cell::at(it.at)));
        if !sightings.iter().map(whereabouts).eq(spy.sightings.iter().map(whereabouts)) {
            self.revision += 1;
        }
        self.spies[index].sightings = sightings;
    }
}
