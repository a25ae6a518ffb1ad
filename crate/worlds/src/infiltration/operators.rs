//! One tick of each operator.

use std::collections::BTreeSet;

use skulk_model::{AgentId, Gather, Status, Value};

use super::knowledge::Thing;
use super::level::Tile;
use super::memo::Goal;
use super::rules::{per_tick, ticks};
use super::state::{Infiltration, Operation, Shot};
use super::vocabulary::Operator;
use crate::grid;
use crate::marks::Marks;

const DONE: Status = Status::Success(Value::None);

impl Infiltration {
    pub(super) fn carry_out(&mut self, agent: AgentId, operation: &mut Operation) -> Status {
        operation.ticks += 1;
        let chosen = match operation.operator {
            Operator::MoveTo | Operator::SneakTo | Operator::RunTo | Operator::Cross => {
                return self.walk(agent, operation);
            }
            Operator::Shoot => return self.shoot(agent, operation),
            Operator::MakeNoise => return self.make_noise(agent, operation, self.figure(agent).at),
            Operator::ThrowTo => return self.throw(agent, operation),
            Operator::KnockOut => return self.knock_out(agent, operation),
            Operator::Turn => return self.turn(agent, operation),
            Operator::StandDown => {
                if let Some(guard) = self.guard_mut(agent) {
                    (guard.lead, guard.noise) = (None, None);
                }
                return DONE;
            }
            Operator::SelectAccess => {
                self.closest(agent, Tile::Exit).or_else(|| self.unexplored_access(agent))
            }
            Operator::SelectButton => match self.known_thing(agent, operation.target) {
                Some(Thing::Zone(door)) => match self.level.zone(door).tile {
                    Tile::Door(letter) => self.closest(agent, Tile::Button(letter)),
                    _ => None,
                },
                _ => None,
            },
            Operator::ClosestCover => self.closest(agent, Tile::Cover),
            Operator::ClosestMedkit => self.closest(agent, Tile::Medkit),
        };
        chosen.map_or(Status::Failure("the agent knows of none that it can reach"), |thing| {
            Status::Success(self.object(thing).into())
        })
    }

    fn closest(&self, agent: AgentId, tile: Tile) -> Option<Thing> {
        let wanted = |item, its_tile| its_tile == tile && !self.used.has(item);
        self.known_map(agent).closest(self.figure(agent).cell(), wanted).map(Thing::Item)
    }

    /// One of the accesses worth trying that are fewest zones away, at random.
    fn unexplored_access(&mut self, agent: AgentId) -> Option<Thing> {
        let (spy, known_map, level) = (self.spy(agent)?, self.known_map(agent), &self.level);
        let from = spy.figure.cell();
        let in_reach = |zone| known_map.connects(from, Goal::Zone(zone));
        let items = (spy.known.iter().filter(|zone| in_reach(*zone)))
            .flat_map(|zone| &level.zone(zone).items);
        let letters: Marks =
            items.filter_map(|item| self.letter(Some(Thing::Item(*item)))).map(u32::from).collect();
        let is_worth_trying = |zone: &u32| match level.zone(*zone).tile {
            Tile::Floor => false,
            // A door that was shut again may hide rooms that the spy has been in.
            Tile::Door(letter) if self.shut.has(*zone) => {
                let cuts_off = level.zone(*zone).neighbours.iter().any(|side| !in_reach(*side));
                letters.has(letter.into()) && (cuts_off || !self.is_explored(spy, *zone))
            }
            _ => !self.is_explored(spy, *zone),
        };
        let mut ring = vec![level.zone_at(from)?];
        let mut met: BTreeSet<_> = ring.iter().copied().gather();
        while !ring.is_empty() {
            let choices: Vec<u32> = ring.iter().copied().filter(is_worth_trying).collect();
            if !choices.is_empty() {
                return self.spies[agent.0 as usize]
                    .random
                    .pick(&choices)
                    .copied()
                    .map(Thing::Zone);
            }
            let sides = (ring.iter().filter(|zone| known_map.is_open(**zone)))
                .flat_map(|zone| &level.zone(*zone).neighbours);
            ring =
                sides.copied().filter(|side| known_map.knows(*side) && met.insert(*side)).collect();
        }
        None
    }

    fn shoot(&mut self, agent: AgentId, operation: &Operation) -> Status {
        let Some(Thing::Spy(target)) = self.known_thing(agent, operation.target) else {
            return Status::Failure("its target is no spy in sight");
        };
        let (from, to) = (self.figure(agent).at, self.spies[target as usize].figure.at);
        self.turn_towards(agent, grid::bearing(from, to));
        if operation.ticks < ticks(self.rules.aim_time) {
            return Status::Running;
        }
        let spy = &mut self.spies[target as usize];
        let damage = self.rules.hit_damage.min(spy.health);
        spy.health -= damage;
        spy.damage += damage;
        self.shots.push(Shot { from, to, tick: self.tick });
        self.announce(AgentId(target), "hit", Some(self.thing_of_agent(agent)));
        if !self.spies[target as usize].is_active() {
            self.announce(AgentId(target), "died", Some(self.thing_of_agent(agent)));
            self.revision += 1;
        }
        DONE
    }

    /// Keeps the degrees still to turn as the operation's target.
    fn turn(&mut self, agent: AgentId, operation: &mut Operation) -> Status {
        let left = operation.target.number();
        if left.is_nan() {
            return Status::Failure("the angle is not a number");
        }
        let most = f64::from(self.turn_per_tick(agent).to_degrees());
        let turn = left.clamp(-most, most);
        let facing = &mut self.figure_mut(agent).facing.0;
        *facing = grid::turn_between(0.0, *facing + turn.to_radians() as f32);
        operation.target = Value::Number(left - turn);
        if turn == left { DONE } else { Status::Running }
    }

    /// Turns for one tick, and gives the angle that is still left.
    pub(super) fn turn_towards(&mut self, agent: AgentId, angle: f32) -> f32 {
        let most = self.turn_per_tick(agent);
        let facing = &mut self.figure_mut(agent).facing.0;
        let wanted = grid::turn_between(*facing, angle);
        *facing = grid::turn_between(0.0, *facing + wanted.clamp(-most, most));
        (wanted.abs() - most).max(0.0)
    }

    fn turn_per_tick(&self, agent: AgentId) -> f32 {
        // A spy sees all round, so which way it faces is only for show.
        const SPY_DEGREES: f32 = 900.0;
        let degrees = match self.guard(agent) {
            Some(guard) if guard.lead.is_some() => self.rules.guard_turn_speed * 3.0,
            Some(_) => self.rules.guard_turn_speed,
            None => SPY_DEGREES,
        };
        per_tick(degrees).to_radians()
    }
}
