//! What an animal can find out. It sees all that is within its sight, over any obstacle.

use skulk_model::{AgentId, Assumption, ObjectId, Point, SenseId, Senses, TypeId, Value};

use super::animal::Animal;
use super::buckets::Buckets;
use super::species::Species;
use super::state::{Forest, Found};
use super::vocabulary::{Kind, Sense};
use crate::grid::distance;

impl Senses for Forest {
    #[inline(always)]
    fn sense(&self, agent: AgentId, sense: SenseId, args: &[Value], _: &[Assumption]) -> Value {
        let (Some(me), Some(sense)) =
            (self.animals.get(agent.0 as usize), Sense::from_index(sense.0))
        else {
            return Value::None;
        };
        // Those that a crowd asks for on every tick come first, and stay out of the others' way.
        match sense {
            Sense::Threat if self.crowd().near_foxes.rules_out(me.at, args[0].number()) => {
                Value::None
            }
            Sense::Threat => self.threat(agent, args[0]),
            Sense::Willing => self.willing(agent, args[0]).is_some().into(),
            _ => self.sense_any(agent, sense, args),
        }
    }

    fn objects(&self, agent: AgentId, kind: TypeId, out: &mut Vec<ObjectId>) {
        let (Some(me), Some(wanted)) =
            (self.animals.get(agent.0 as usize), Kind::from_index(kind.0))
        else {
            return;
        };
        let (first, sight) = (out.len(), self.rules.nature(me.species).sight);
        for species in Species::BOTH.into_iter().filter(|species| species.kind().is_a(wanted)) {
            self.crowd().all[species as usize].visit(me.at, sight, |slot, _| {
                out.extend((slot != agent.0).then(|| self.animals[slot as usize].object(slot)));
            });
        }
        if Kind::Carrot.is_a(wanted) {
            self.land.carrots_near.visit(me.at, sight, |carrot, _| {
                out.extend(self.is_ripe(carrot).then(|| ObjectId::new(Kind::Carrot.id(), carrot)));
            });
        }
        if Kind::Pond.is_a(wanted) {
            let object = |pond| ObjectId::new(Kind::Pond.id(), pond);
            out.extend(me.pond.map(object));
            self.land.ponds_near.visit(me.at, sight, |pond, _| {
                out.extend((Some(pond) != me.pond).then(|| object(pond)));
            });
        }
        // In the buckets' order, a list would change whenever an animal crossed into another.
        skulk_model::sort_by_number(&mut out[first..], |it| {
            i64::from(it.kind.0) << 32 | i64::from(it.index)
        });
    }

    fn exists(&self, object: ObjectId) -> bool {
        self.find(object).is_some()
    }

    #[inline]
    fn revision(&self, agent: AgentId) -> u64 {
        self.animals.get(agent.0 as usize).map_or(0, |animal| animal.revision.into())
    }

    fn name(&self, object: ObjectId) -> String {
        match Kind::from_index(object.kind.0) {
            Some(Kind::Carrot) => format!("carrot_{}", object.index + 1),
            Some(Kind::Pond) => format!("pond_{}", object.index + 1),
            Some(Kind::Fox) => format!("fox_{}", object.generation),
            _ => format!("rabbit_{}", object.generation),
        }
    }
}

impl Forest {
    #[inline(never)]
    fn threat(&self, agent: AgentId, radius: Value) -> Value {
        let [_, foxes] = &self.crowd().all;
        self.nearest_other(foxes, agent, self.reach(self.animal(agent), radius))
    }

    #[inline(never)]
    fn sense_any(&self, agent: AgentId, sense: Sense, args: &[Value]) -> Value {
        let me = self.animal(agent);
        let (own, sight) = (me.species as usize, self.rules.nature(me.species).sight);
        let thing = |kind: Kind, index: Option<u32>| {
            index.map_or(Value::None, |index| ObjectId::new(kind.id(), index).into())
        };
        match sense {
            Sense::Me => me.object(agent.0).into(),
            Sense::Position => me.at.into(),
            Sense::Hunger => Value::Number(me.hunger.into()),
            Sense::Thirst => Value::Number(me.thirst.into()),
            Sense::Happiness => Value::Number(me.happiness.into()),
            Sense::Age => Value::Number(me.age.into()),
            Sense::Ready => me.is_ready.into(),
            Sense::Food if me.species == Species::Fox => {
                self.nearest_other(&self.crowd().all[Species::Rabbit as usize], agent, sight)
            }
            Sense::Food => thing(
                Kind::Carrot,
                self.land.carrots_near.nearest(me.at, sight, |it| self.is_ripe(it)),
            ),
            Sense::Water => thing(Kind::Pond, me.pond),
            Sense::Partner => self.nearest_other(&self.crowd().ready[own], agent, sight),
            Sense::Kin => {
                let (mut count, reach) = (0, self.reach(me, args[0]));
                self.crowd().all[own]
                    .visit(me.at, reach, |slot, _| count += u32::from(slot != agent.0));
                Value::Number(count.into())
            }
            Sense::Distance => {
                let place = self.locate(me, args[0]);
                Value::Number(place.map_or(f64::INFINITY, |at| distance(me.at, at).into()))
            }
            Sense::Tile => {
                let [x, y] = [args[0], args[1]].map(|part| part.number().floor() as f32 + 0.5);
                Point { x, y }.into()
            }
            of_a_learner => self.feel(agent, of_a_learner),
        }
    }

    /// A radius that a file has asked for, as far as the animal sees.
    #[inline]
    fn reach(&self, me: &Animal, radius: Value) -> f32 {
        let sight = self.rules.nature(me.species).sight;
        if radius.number() > sight.into() { sight } else { radius.number() as f32 }
    }

    #[inline(always)]
    fn nearest_other(&self, among: &Buckets, agent: AgentId, radius: f32) -> Value {
        let slot = among.nearest(self.animal(agent).at, radius, |slot| slot != agent.0);
        slot.map_or(Value::None, |slot| self.animals[slot as usize].object(slot).into())
    }

    /// Ponds and carrots stay put, so one that has been seen can be found again from anywhere.
    #[inline]
    pub(super) fn known(&self, me: &Animal, value: Value) -> Option<Found<'_>> {
        self.find(value.object()?).filter(|found| match found {
            Found::Animal(_, other) => {
                distance(me.at, other.at) <= self.rules.nature(me.species).sight
            }
            _ => true,
        })
    }

    #[inline]
    pub(super) fn locate(&self, me: &Animal, place: Value) -> Option<Point> {
        match place {
            Value::Point(point, _) => Some(point),
            object => self.known(me, object).map(|found| self.place(found)),
        }
    }

    /// The slot of an animal that would mate with this one.
    #[inline]
    pub(super) fn willing(&self, agent: AgentId, other: Value) -> Option<u32> {
        let me = self.animal(agent);
        let Found::Animal(slot, other) = self.known(me, other)? else { return None };
        (slot != agent.0 && other.species == me.species && other.is_ready).then_some(slot)
    }
}
