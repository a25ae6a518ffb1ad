//! Starting operators, and moving the world on.

use skulk_model::{
    AgentId, Body, Happening, MapOperator, MapSense, OperatorId, SenseId, StableHasher, Status,
    Value, World,
};

use super::stage::Ground;
use super::state::{Errand, Map};
use crate::grid::Cell;

impl World for Map {
    fn bodies(&self) -> &[Body] {
        &self.stage.bodies
    }

    fn start(&mut self, agent: AgentId, operator: OperatorId, args: &[Value]) {
        self.walker_mut(agent).errand = MapOperator::of(operator).map(|operator| {
            let mut args = args.iter().copied();
            let target =
                if operator == MapOperator::Wander { Value::None } else { args.next().into() };
            Errand { operator, target, detail: args.next(), walk: None, has_set_off: false }
        });
    }

    fn run(&mut self, agent: AgentId) -> Status {
        let Some(mut errand) = self.walker_mut(agent).errand.take() else {
            return Status::Failure("the agent was taken off its errand");
        };
        let done = match errand.operator {
            MapOperator::Put => self.put_down(errand.target, errand.detail.into()),
            _ => self.walk(agent, &mut errand),
        };
        match done {
            Ok(true) => Status::Success(Value::None),
            Ok(false) => {
                self.walker_mut(agent).errand = Some(errand);
                Status::Running
            }
            Err(reason) => Status::Failure(reason),
        }
    }

    fn abort(&mut self, agent: AgentId) {
        self.walker_mut(agent).errand = None;
    }

    fn advance(&mut self, _: &mut Vec<Happening>) {
        (0..self.walkers.len() as u32).for_each(|agent| self.steer(AgentId(agent)));
    }

    fn set_rules(&mut self, rules: &[Value]) {
        self.take_rules(rules);
    }

    fn force(&mut self, agent: AgentId, sense: SenseId, args: &[Value], value: Value) -> bool {
        let thing = match MapSense::of(sense) {
            Some(MapSense::Position) => self.stage.selves[agent.0 as usize].object(),
            Some(MapSense::PlaceOf) => args.first().and_then(|thing| thing.object()),
            _ => None,
        };
        match (thing, self.place(value)) {
            (Some(thing), Some(to)) => self.carry(thing, to),
            (Some(thing), None) if value == Value::None => {
                self.put(thing, None);
                true
            }
            _ => false,
        }
    }

    fn hash_state(&self, hasher: &mut StableHasher) {
        self.hash_into(hasher);
    }
}

impl Map {
    fn put_down(&mut self, thing: Value, place: Value) -> Result<bool, &'static str> {
        let thing =
            thing.object().ok_or("what it should put is `none` or a point, and not a thing")?;
        let to = match place {
            Value::None => None,
            _ => Some(self.place(place).ok_or("the place to put it is off the map")?),
        };
        if to.is_some_and(|to| self.stage.ground(Cell::at(to)) != Ground::Floor) {
            return Err("the place to put it is in a wall, or outside the level");
        }
        self.put(thing, to);
        Ok(true)
    }
}
