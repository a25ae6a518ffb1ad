//! What the canvas shows, as sentences.

use skulk_model::{ObjectId, Point};

use super::state::Map;
use crate::telling::{self, list, tile};
use crate::{Doing, Focus};

const MOST_AGENTS: usize = 24;
const MOST_TYPES: usize = 24;
/// Of one type's things, or of what one agent holds.
const MOST_NAMED: usize = 8;

impl Map {
    pub(super) fn description(&self, focus: &Focus) -> Vec<String> {
        let stage = &self.stage;
        let mut lines = vec![format!("A map of {} by {} tiles.", stage.width, stage.height)];
        let mut told: Vec<&Doing> = focus.doings.iter().take(MOST_AGENTS).collect();
        skulk_model::sort_by_number(&mut told, |doing| doing.agent.0.into());
        lines.extend(told.iter().map(|doing| self.tell_of_agent(focus, doing)));
        if self.walkers.len() > told.len() {
            lines.push(format!("Agents further away: {}.", self.walkers.len() - told.len()));
        }

        let is_seen = |it: &(ObjectId, Point)| focus.looks.of_thing(it.0) != Some("");
        let things: Vec<_> = self.things().filter(is_seen).collect();
        let is_solid = self.solidity(focus.agent);
        let mut types = things.chunk_by(|a, b| a.0.kind == b.0.kind);
        for all in types.by_ref().take(MOST_TYPES) {
            let tell = |&(thing, at): &(ObjectId, Point)| {
                let name = telling::dressed(stage.name(thing), focus.looks.of_thing(thing));
                format!(
                    "{name} at {}{}",
                    tile(at),
                    if is_solid(thing, at) { " (solid)" } else { "" }
                )
            };
            let named: Vec<String> = all.iter().take(MOST_NAMED).map(tell).collect();
            let (kind, count) = (&stage.domain[all[0].0.kind].name, all.len());
            lines.push(format!(
                "{kind}, {count} on the map: {}.",
                list(&named, count - named.len())
            ));
        }
        match types.flatten().count() {
            0 => {}
            more => lines.push(format!("Things of other types: {more}.")),
        }
        let contested = focus.claims.iter().filter(|claim| !claim.waiting.is_empty());
        lines.extend(contested.map(|claim| telling::claim(claim, &stage.bodies)));
        lines
    }

    fn tell_of_agent(&self, focus: &Focus, &Doing { agent, ref step, .. }: &Doing) -> String {
        let (walker, name) = (self.walker(agent), &self.stage.bodies[agent.0 as usize].name);
        let mut line = telling::dressed(name, focus.looks.of_agent(agent));
        line += &walker.at.map_or(" is off the map".into(), |at| format!(" is at {}", tile(at)));
        line += &match step {
            Some(step) => format!(", doing {}", String::from_iter(skulk_scene::one_line(step))),
            None if walker.steering.is_some() => ", played by you".into(),
            None => ", doing nothing".into(),
        };
        let mut held = focus.holdings_of(agent).map(|object| self.stage.name(object));
        let named: Vec<&str> = held.by_ref().take(MOST_NAMED).collect();
        if !named.is_empty() {
            line += &format!(", and holds {}", list(&named, held.count()));
        }
        line + "."
    }
}
