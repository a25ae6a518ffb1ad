//! Setting up a run, and moving it on.

use std::hash::Hash;
use std::sync::Arc;

use skulk_model::{
    AgentId, Body, Domain, Happening, IS_FULL, LegendEntry, OperatorId, Random, SenseId, Setup,
    StableHasher, Status, TICKS_PER_SECOND, Value, World,
};

use super::generator;
use super::knowledge::Thing;
use super::level::Level;
use super::props::bare_grid;
use super::rules::{Blueprint, Rules, ticks};
use super::state::{Angle, Figure, Guard, Infiltration, Operation, Spy};
use super::vocabulary::{GUARD, Operator, SPY, Sense};
use crate::grid::{self, Cell};
use crate::marks::Marks;

impl Infiltration {
    #[cfg(test)]
    pub fn new(setup: &Setup) -> Self {
        Self::with_legend(setup, &[])
    }

    /// With the things of a file's legend, which a generated level has no tiles for.
    pub fn furnished(setup: &Setup, domain: &Arc<Domain>) -> Self {
        let scenario = &domain.scenario;
        let has_props = IS_FULL && !scenario.layout.placements().is_empty();
        let props = has_props.then(|| domain.clone());
        Self { props, ..Self::with_legend(setup, &scenario.legend) }
    }

    fn with_legend(setup: &Setup, legend: &[LegendEntry]) -> Self {
        let level = Level::new(&match &setup.level {
            skulk_model::Level::Drawn(text) => bare_grid(text, legend),
            skulk_model::Level::Generated(args) => {
                generator::generate(Blueprint::new(args), setup.seed)
            }
        });
        let rules = Rules::new(&setup.rules);
        let known: Marks = (0..level.zones.len() as u32).filter(|_| rules.map_known).collect();
        let spy = |(number, cell): (u32, &Cell)| Spy {
            figure: figure(&level, *cell, None),
            health: rules.spy_health,
            escaped: false,
            visited: Marks::default(),
            known: known.clone(),
            sightings: Vec::new(),
            detected: 0,
            filmed: None,
            random: Random::new(setup.seed, &format!("spy {number}'s choice of access")),
            damage: 0.0,
            detections: 0,
            walked: 0.0,
        };
        let guards = level.routes.iter().map(|route| Guard {
            figure: figure(&level, route.posts[0], route.posts.get(1)),
            suspicion: 0,
            intruder: None,
            lead: None,
            noise: None,
            down: 0,
        });
        let mut world = Self {
            bodies: bodies(&level),
            props: None,
            memo: Arc::default(),
            rules,
            tick: 0,
            spies: (1..).zip(&level.spies).map(spy).collect(),
            guards: guards.collect(),
            shut: level.doors.iter().flatten().copied().collect(),
            pressed: Marks::default(),
            used: Marks::default(),
            shots: Vec::new(),
            noises: Vec::new(),
            happenings: Vec::new(),
            revision: 0,
            level: Arc::new(level),
        };
        for spy in 0..world.spies.len() {
            world.visit(spy as u32, world.spies[spy].figure.room);
            world.spot_guards(spy);
        }
        world
    }

    pub(super) fn announce(&mut self, agent: AgentId, name: &'static str, other: Option<Thing>) {
        let object = other.map(|thing| self.object(thing));
        self.happenings.push(Happening { agent, name, object });
    }

    fn agents(&self) -> impl Iterator<Item = AgentId> + use<> {
        (0..self.bodies.len() as u32).map(AgentId)
    }
}

fn figure(level: &Level, cell: Cell, towards: Option<&Cell>) -> Figure {
    let at = cell.centre();
    let facing = towards.map_or_else(|| level.outlook(cell), |to| grid::bearing(at, to.centre()));
    let room = level.zone_at(cell).unwrap_or_default();
    Figure { at, facing: Angle(facing), room, operation: None, steering: None }
}

fn bodies(level: &Level) -> Arc<[Body]> {
    let spies = (1..=level.spies.len()).map(|number| Body {
        name: if level.spies.len() == 1 { "spy".into() } else { format!("spy_{number}").into() },
        role: SPY,
    });
    let guard = |digit| Body { name: format!("guard_{digit}").into(), role: GUARD };
    spies.chain(level.routes.iter().map(|route| guard(route.digit))).collect()
}

impl World for Infiltration {
    fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    fn is_active(&self, agent: AgentId) -> bool {
        self.is_present(agent) && !self.guard(agent).is_some_and(Guard::is_down)
    }

    fn start(&mut self, agent: AgentId, operator: OperatorId, args: &[Value]) {
        let target = args.first().copied().unwrap_or(Value::None);
        self.figure_mut(agent).operation = Operator::from_index(operator.0)
            .map(|operator| Operation { operator, target, ticks: 0, walk: None });
    }

    fn run(&mut self, agent: AgentId) -> Status {
        let operation = self.figure_mut(agent).operation.clone().filter(|_| self.is_active(agent));
        let Some(mut operation) = operation else {
            return Status::Failure("the agent was taken off its errand");
        };
        let status = self.carry_out(agent, &mut operation);
        self.figure_mut(agent).operation = (status == Status::Running).then_some(operation);
        status
    }

    fn abort(&mut self, agent: AgentId) {
        self.figure_mut(agent).operation = None;
        self.tread(agent);
    }

    fn advance(&mut self, happenings: &mut Vec<Happening>) {
        for agent in self.agents() {
            match self.figure(agent) {
                _ if !self.is_active(agent) => {}
                &Figure { steering: Some((x, y)), .. } => self.steer(agent, x.into(), y.into()),
                Figure { operation: None, .. } => self.tread(agent),
                _ => {}
            }
        }
        self.listen();
        self.recover();
        self.tick += 1;
        self.watch();
        self.shots.retain(|shot| self.tick - shot.tick < TICKS_PER_SECOND);
        self.noises.retain(|noise| self.tick - noise.tick < TICKS_PER_SECOND);
        happenings.append(&mut self.happenings);
    }

    fn set_rules(&mut self, rules: &[Value]) {
        let old = std::mem::replace(&mut self.rules, Rules::new(rules));
        for spy in &mut self.spies {
            let unhurt = spy.health == old.spy_health;
            let most = self.rules.spy_health;
            spy.health = if unhurt { most } else { spy.health.min(most) };
        }
    }

    fn force(&mut self, agent: AgentId, sense: SenseId, args: &[Value], value: Value) -> bool {
        let Some(sense) = Sense::from_index(sense.0).filter(|_| self.is_present(agent)) else {
            return false;
        };
        let subject = args.first().and_then(|arg| self.thing(arg.object()?));
        let (rules, is_spy) = (self.rules, self.spy(agent).is_some());
        match (sense, subject, value) {
            (Sense::Health, _, Value::Number(health)) if is_spy && !health.is_nan() => {
                self.spies[agent.0 as usize].health = health.clamp(0.0, rules.spy_health);
            }
            (Sense::Detected, _, Value::Bool(detected)) if is_spy => {
                let time = u32::from(detected) * (ticks(rules.detected_time) + 1);
                self.spies[agent.0 as usize].detected = time;
            }
            (Sense::Position | Sense::Room, _, to) => {
                return self.place(agent, to).is_some_and(|to| self.carry(agent, to));
            }
            (Sense::Lead | Sense::Noise, _, place) => {
                let place = self.place(agent, place);
                let guard = self.guard_mut(agent).filter(|guard| !guard.is_down());
                let Some(Guard { lead, noise, .. }) = guard else { return false };
                *(if sense == Sense::Lead { lead } else { noise }) = place;
                return true;
            }
            (Sense::Down, Some(Thing::Guard(guard)), Value::Bool(down)) => {
                match (self.guards[guard as usize].is_down(), down) {
                    (false, true) => self.fell(guard, None),
                    (true, false) => self.wake(guard),
                    _ => {}
                }
                // Whoever sets it should read it back on the same tick.
                let alert = self.guards[guard as usize].lead.is_some();
                let sightings = self.spies.iter_mut().flat_map(|spy| &mut spy.sightings);
                for seen in sightings.filter(|seen| seen.guard == guard) {
                    (seen.down, seen.alert) = (down, alert);
                }
            }
            (Sense::Open, Some(Thing::Zone(door)), Value::Bool(open)) => {
                return self.set_door(door, open);
            }
            (Sense::Pressed, _, Value::Bool(true)) => {
                return self.letter(subject).map(|letter| self.press(letter)).is_some();
            }
            (Sense::Visited, Some(Thing::Zone(room)), Value::Bool(true)) if is_spy => {
                self.visit(agent.0, room);
            }
            _ => return false,
        }
        self.revision += 1;
        true
    }

    fn outcome(&self) -> Option<&'static str> {
        if self.spies.iter().any(|spy| spy.health <= 0.0) {
            Some("dead")
        } else {
            self.spies.iter().all(|spy| spy.escaped).then_some("escaped")
        }
    }

    fn metrics(&self) -> Vec<f64> {
        let total = |part: fn(&Spy) -> f64| self.spies.iter().map(part).sum::<f64>();
        vec![
            f64::from(self.outcome() == Some("escaped")),
            total(|spy| spy.damage),
            total(|spy| spy.detections.into()),
            (total(|spy| spy.walked) * 100.0).round() / 100.0,
        ]
    }

    fn hash_state(&self, hasher: &mut StableHasher) {
        (self.level.digest, self.rules, self.tick, &self.spies, &self.guards).hash(hasher);
        (&self.shut, &self.pressed, &self.used, &self.shots).hash(hasher);
        self.props().for_each(|prop| prop.hash(hasher));
    }
}
