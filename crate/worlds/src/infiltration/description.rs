//! What the canvas shows, as sentences.

use skulk_model::{AgentId, TICKS_PER_SECOND};

use super::level::Tile;
use super::state::{Figure, Guard, Infiltration, Spy};
use crate::Focus;
use crate::telling::{dressed, tile};

/// A list names no more than this many things.
const MOST_NAMED: usize = 12;

impl Infiltration {
    pub(super) fn description(&self, focus: &Focus) -> Vec<String> {
        let (looks, focus) = (&focus.looks, focus.agent);
        let level = &self.level;
        let rooms = level.zones.iter().filter(|zone| zone.is_room()).count();
        let plural = if rooms == 1 { "" } else { "s" };
        let mut lines = vec![format!(
            "A building of {} by {} tiles, with {rooms} room{plural}.",
            level.width, level.height
        )];
        for (agent, body) in (0..).map(AgentId).zip(self.bodies.iter()) {
            let shown = (agent.0 as usize) < MOST_NAMED || Some(agent) == focus;
            let name = || dressed(&body.name, looks.of_agent(agent));
            match (self.spy(agent), self.guard(agent)) {
                (Some(spy), _) if shown => lines.push(self.tell_of_spy(&name(), spy)),
                (_, Some(guard)) => lines.push(self.tell_of_guard(&name(), guard)),
                _ => {}
            }
        }
        for noise in self.noises.iter().rev().take(MOST_NAMED) {
            let (name, place) = (&self.bodies[noise.spy as usize].name, tile(noise.at));
            lines.push(format!("{name} has just made a noise at {place}."));
        }
        if let Some((agent, spy)) = focus.and_then(|agent| Some((agent, self.spy(agent)?))) {
            let found = spy.known.iter().filter(|zone| level.zone(*zone).is_room()).count();
            lines.push(format!(
                "{} knows {found} of the rooms.",
                self.bodies[agent.0 as usize].name
            ));
            let items = level.zone(spy.figure.room).items.iter().filter(|it| !self.used.has(**it));
            let props = self.props().filter(|it| {
                level.zone_at(it.1) == Some(spy.figure.room) && looks.of_thing(it.0) != Some("")
            });
            let items = items.map(|item| level.item(*item).name.as_str());
            lines.extend(list("In its room", items.chain(props.map(|it| self.name_of_prop(it.0)))));
        }
        for (prop, cell) in
            self.props().filter(|it| looks.of_thing(it.0) != Some("")).take(MOST_NAMED)
        {
            let room = &level.zone(level.zone_at(cell).unwrap_or_default()).name;
            lines.push(format!(
                "{} is in {room} at {}.",
                dressed(self.name_of_prop(prop), looks.of_thing(prop)),
                tile(cell.centre())
            ));
        }
        for (title, shut) in [("Shut", true), ("Open", false)] {
            let doors = level.doors.iter().flatten().filter(|door| self.shut.has(**door) == shut);
            lines.extend(list(title, doors.map(|door| level.zone(*door).name.as_str())));
        }
        lines
    }

    fn whereabouts(&self, figure: &Figure) -> String {
        let cell = figure.cell();
        let zone = self.level.zone(self.level.zone_at(cell).unwrap_or(figure.room));
        format!("in {} at {}", zone.name, tile(figure.at))
    }

    fn tell_of_spy(&self, name: &str, spy: &Spy) -> String {
        let place = self.whereabouts(&spy.figure);
        if spy.escaped {
            return format!("{name} has escaped.");
        } else if !spy.is_active() {
            return format!("{name} lies dead {place}.");
        }
        let state = match self.level.tile(spy.figure.cell()) {
            Tile::Cover => "hidden",
            _ if spy.detected > 0 => "detected",
            _ => "unnoticed",
        };
        let health = (spy.health * 10.0).round() / 10.0;
        format!("{name} is {place}, {state}, with {health} of {} health.", self.rules.spy_health)
    }

    fn tell_of_guard(&self, name: &str, guard: &Guard) -> String {
        const COMPASS: [&str; 4] = ["east", "south", "west", "north"];
        if guard.is_down() {
            let (place, seconds) =
                (self.whereabouts(&guard.figure), guard.down.div_ceil(TICKS_PER_SECOND));
            let plural = if seconds == 1 { "" } else { "s" };
            return format!(
                "{name} lies knocked out {place}, and wakes in {seconds} second{plural}."
            );
        }
        let quarter = (guard.figure.facing.0 / std::f32::consts::FRAC_PI_2).round() as i32;
        let state = match (guard.intruder, guard.lead, guard.noise) {
            (Some(spy), ..) => format!("sees {}", self.bodies[spy as usize].name),
            (None, Some(_), _) => "is alert".into(),
            (None, None, Some(noise)) => format!("has heard a noise at {}", tile(noise)),
            (None, None, None) => "is calm".into(),
        };
        let facing = COMPASS[quarter.rem_euclid(4) as usize];
        format!("{name} is {}, faces {facing} and {state}.", self.whereabouts(&guard.figure))
    }
}

fn list<'a>(title: &str, mut names: impl Iterator<Item = &'a str>) -> Option<String> {
    let named: Vec<&str> = names.by_ref().take(MOST_NAMED).collect();
    let more = match names.count() {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    (!named.is_empty()).then(|| format!("{title}: {}{more}.", named.join(", ")))
}
