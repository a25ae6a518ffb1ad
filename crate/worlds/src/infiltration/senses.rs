//! The values of the senses and functions that a brain reads.

use skulk_model::{AgentId, Assumption, ObjectId, SenseId, Senses, TypeId, Value};

use super::knowledge::Thing;
use super::known_map::KnownMap;
use super::level::{Letter, Tile};
use super::state::{Infiltration, Sighting};
use super::threat::Exposure;
use super::vocabulary::{Kind, Sense};
use crate::grid::{self, Cell};
use crate::path;

impl Senses for Infiltration {
    fn sense(&self, agent: AgentId, id: SenseId, args: &[Value], assumed: &[Assumption]) -> Value {
        let Some(sense) = Sense::from_index(id.0) else { return Value::None };
        let (figure, spy, guard) = (self.figure(agent), self.spy(agent), self.guard(agent));
        let arg = |at: usize| args.get(at).copied().unwrap_or(Value::None);
        let thing = |at| self.known_thing(agent, arg(at));
        let place = |at| self.place(agent, arg(at));
        let journey = || place(0).map(Cell::at).zip(self.goal(agent, arg(1)));
        match sense {
            Sense::Me => self.object(self.thing_of_agent(agent)).into(),
            Sense::Position => figure.at.into(),
            Sense::Room => Kind::Room.object(figure.room).into(),
            Sense::Health => spy.map_or(0.0, |spy| spy.health).into(),
            Sense::Detected => spy.is_some_and(|spy| spy.detected > 0).into(),
            Sense::Hidden => spy.is_some_and(|spy| self.is_hidden(spy)).into(),
            Sense::Escaped => spy.is_some_and(|spy| spy.escaped).into(),
            Sense::PartnerStuck => {
                let mut others = (0..).map(AgentId).zip(&self.spies).filter(|(id, _)| *id != agent);
                others.any(|(id, other)| other.is_active() && !self.knows_way_out(id)).into()
            }
            Sense::Intruder => guard.and_then(|g| g.intruder).map(|s| Kind::Spy.object(s)).into(),
            Sense::Lead => guard.and_then(|guard| guard.lead).into(),
            Sense::Joins | Sense::Inside => match (thing(0), thing(1)) {
                (Some(Thing::Zone(access)), Some(Thing::Zone(room))) => {
                    sense == Sense::Joins && self.level.zone(access).neighbours.contains(&room)
                }
                (Some(_), Some(Thing::Zone(room))) => {
                    place(0).and_then(|point| self.level.zone_at(Cell::at(point))) == Some(room)
                }
                _ => false,
            }
            .into(),
            Sense::Open => match thing(0) {
                Some(Thing::Zone(access)) => !self.shut.has(access),
                other => other.is_some(),
            }
            .into(),
            Sense::Opens => match (self.letter(thing(0)), thing(1)) {
                (Some(letter), Some(Thing::Zone(door))) => {
                    self.level.zone(door).tile == Tile::Door(letter)
                }
                _ => false,
            }
            .into(),
            Sense::Pressed => {
                self.letter(thing(0)).is_some_and(|letter| self.pressed.has(letter.into())).into()
            }
            Sense::Useful => {
                let known_map = self.foreseen_chart(agent, assumed);
                let doors = self.letter(thing(0)).map(|it| &self.level.doors[usize::from(it)]);
                let is_shut = |door: &u32| known_map.knows(*door) && !known_map.is_open(*door);
                doors.into_iter().flatten().any(is_shut).into()
            }
            Sense::Visited => match (spy, thing(0)) {
                (Some(spy), Some(Thing::Zone(room))) => spy.visited.has(room),
                _ => false,
            }
            .into(),
            Sense::Explored => match (spy, thing(0)) {
                (Some(spy), Some(Thing::Zone(access))) => self.is_explored(spy, access),
                (_, other) => other.is_some(),
            }
            .into(),
            Sense::Alert => match (spy, thing(0)) {
                (Some(spy), Some(Thing::Guard(seen))) => {
                    spy.sighting(seen).is_some_and(|s| s.alert)
                }
                (None, Some(Thing::Guard(other))) => self.guards[other as usize].lead.is_some(),
                _ => false,
            }
            .into(),
            Sense::Down => match (spy, thing(0)) {
                (Some(spy), Some(Thing::Guard(seen))) => spy.sighting(seen).is_some_and(|s| s.down),
                (None, Some(Thing::Guard(other))) => self.guards[other as usize].is_down(),
                _ => false,
            }
            .into(),
            Sense::Behind => match (spy, thing(0)) {
                (Some(spy), Some(Thing::Guard(seen))) => {
                    spy.sighting(seen).is_some_and(|s| self.is_behind(figure.at, s.at, s.facing.0))
                }
                _ => false,
            }
            .into(),
            Sense::Noise => guard.and_then(|guard| guard.noise).into(),
            Sense::Sees => self.sees(agent, arg(0)).into(),
            Sense::Named => match arg(0) {
                Value::Text(name) => self.find_named(name).into(),
                _ => Value::None,
            },
            Sense::Distance => {
                place(0).map_or(f64::INFINITY, |to| grid::distance(figure.at, to).into()).into()
            }
            Sense::Reachable => {
                let known_map = self.foreseen_chart(agent, assumed);
                journey().is_some_and(|(from, to)| known_map.connects(from, to)).into()
            }
            Sense::Route => {
                let known_map = self.foreseen_chart(agent, assumed);
                let found = journey().and_then(|(from, to)| known_map.path(from, to));
                found.map_or(f64::INFINITY, |found| path::length(&found)).into()
            }
            Sense::Watched => {
                let exposure =
                    |cell| self.threats(agent, self.known_map(agent), cell, assumed).exposure(cell);
                (place(0).map(Cell::at).map(exposure) == Some(Exposure::Watched)).into()
            }
            Sense::Risk => {
                let risk = |to| self.threats_ahead(agent, assumed).risk(to) as f64;
                self.goal(agent, arg(0)).map_or(0.0, risk).into()
            }
            Sense::Shelter => self.threats_ahead(agent, assumed).shelter().centre().into(),
            Sense::Tile => {
                let (x, y) = (arg(0).number() as f32, arg(1).number() as f32);
                let cell = Cell::at(skulk_model::Point { x, y });
                self.level.index(cell).map(|_| cell.centre()).into()
            }
            Sense::Post => match self.thing_of_agent(agent) {
                Thing::Guard(guard) => {
                    let posts = &self.level.routes[guard as usize].posts;
                    let number = (arg(0).number().floor() as i64).rem_euclid(posts.len() as i64);
                    posts[number as usize].centre().into()
                }
                _ => Value::None,
            },
        }
    }

    fn objects(&self, agent: AgentId, kind: TypeId, out: &mut Vec<ObjectId>) {
        if let Some(kind) = Kind::from_index(kind.0) {
            self.known_objects(agent, kind, out);
        }
    }

    fn exists(&self, object: ObjectId) -> bool {
        self.thing(object).is_some_and(|thing| self.is_there(thing))
    }

    fn revision(&self, _: AgentId) -> u64 {
        self.revision
    }

    fn name(&self, object: ObjectId) -> String {
        match self.thing(object) {
            Some(Thing::Zone(zone)) => &self.level.zone(zone).name,
            Some(Thing::Item(item)) => &self.level.item(item).name,
            Some(Thing::Guard(guard)) => {
                self.bodies[self.agent_of_guard(guard).0 as usize].name.as_str()
            }
            Some(Thing::Spy(spy)) => self.bodies[spy as usize].name.as_str(),
            Some(Thing::Prop(prop)) => self.name_of_prop(prop),
            None => "none",
        }
        .to_string()
    }
}

impl Infiltration {
    /// The letter of a thing that is a button.
    pub fn letter(&self, thing: Option<Thing>) -> Option<Letter> {
        let Thing::Item(item) = thing? else { return None };
        let Tile::Button(letter) = self.level.item(item).tile else { return None };
        Some(letter)
    }

    fn subject(&self, assumption: &Assumption, sense: Sense) -> Option<Thing> {
        self.thing(*assumption.tuple.first().filter(|_| assumption.sense.0 == sense as u32)?)
    }

    fn presses(&self, assumption: &Assumption) -> Option<Letter> {
        self.letter(self.subject(assumption, Sense::Pressed)).filter(|_| assumption.value.is_true())
    }

    /// Whether a guard is down at this point of the spy's plan.
    pub(super) fn will_be_down(&self, seen: &Sighting, assumed: &[Assumption]) -> bool {
        let guard = Some(Thing::Guard(seen.guard));
        let predicted = assumed.iter().find(|it| self.subject(it, Sense::Down) == guard);
        predicted.map_or(seen.down, |assumption| assumption.value.is_true())
    }

    /// The agent's known map with the doors as its plan will have left them.
    fn foreseen_chart(&self, agent: AgentId, assumed: &[Assumption]) -> KnownMap<'_> {
        let mut known_map = self.known_map(agent);
        for letter in assumed.iter().filter_map(|assumption| self.presses(assumption)) {
            known_map.open_doors(letter);
        }
        for assumption in assumed {
            if let Some(Thing::Zone(access)) = self.subject(assumption, Sense::Open) {
                known_map.shut.set(access, !assumption.value.is_true());
            }
        }
        known_map
    }
}
