//! All that happens by itself: needs, age, death and birth.

use std::hash::Hash;

use skulk_model::{
    AgentId, Body, Happening, ObjectId, OperatorId, SenseId, StableHasher, Status,
    TICKS_PER_SECOND, Value, World,
};

use super::animal::{Death, Task};
use super::rules::Rules;
use super::state::Forest;
use super::vocabulary::{Operator, Sense};

impl World for Forest {
    fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    fn arrivals(&self) -> &[AgentId] {
        &self.arrivals
    }

    #[inline]
    fn is_active(&self, agent: AgentId) -> bool {
        self.animal(agent).is_alive()
    }

    fn start(&mut self, agent: AgentId, operator: OperatorId, args: &[Value]) {
        self.crowd();
        let task = Operator::from_index(operator.0)
            .map(|it| self.begin(agent, it, args).unwrap_or_else(Task::Failing));
        self.animals[agent.0 as usize].task = task.unwrap_or(Task::Idle);
    }

    #[inline(always)]
    fn run(&mut self, agent: AgentId) -> Status {
        self.crowd();
        let status = self.work(agent);
        if !matches!(status, Status::Running) {
            self.abort(agent);
        }
        status
    }

    fn abort(&mut self, agent: AgentId) {
        self.animals[agent.0 as usize].task = Task::Idle;
    }

    fn advance(&mut self, happenings: &mut Vec<Happening>) {
        if self.learns != [false; 2] {
            self.move_learners();
        }
        let beat = (self.tick % TICKS_PER_SECOND) as u8;
        let mut slot = 0;
        while let Some(skipped) = self.animals[slot..].iter().position(|it| it.beat == beat) {
            slot += skipped;
            if self.animals[slot].is_alive() {
                self.live_a_second(slot as u32);
            }
            slot += 1;
        }
        self.arrivals.clear();
        for (species, mother) in std::mem::take(&mut self.expected) {
            let slot = self.add(species, mother);
            if self.learns[species as usize] {
                self.update_body(slot as usize);
            }
            self.tally.births += 1;
            self.arrivals.push(AgentId(slot));
            self.tell(
                slot,
                "born",
                mother.map(|mother| self.animals[mother as usize].object(mother)),
            );
        }
        self.tick += 1;
        self.forget_crowd();
        happenings.append(&mut self.happenings);
    }

    fn set_rules(&mut self, rules: &[Value]) {
        self.rules = Rules::new(rules);
        let living = self.animals.iter_mut().filter(|animal| animal.is_alive());
        living.for_each(|animal| animal.refresh(&self.rules));
        self.forget_crowd();
    }

    fn force(&mut self, agent: AgentId, sense: SenseId, _: &[Value], value: Value) -> bool {
        let (me, number) = (&mut self.animals[agent.0 as usize], value.number());
        let is_need = (0.0..=100.0).contains(&number);
        match (Sense::from_index(sense.0), value) {
            _ if !me.is_alive() => return false,
            (Some(Sense::Position), Value::Point(to, _)) => return self.put(agent, to),
            (Some(Sense::Hunger), _) if is_need => me.hunger = number as f32,
            (Some(Sense::Thirst), _) if is_need => me.thirst = number as f32,
            (Some(Sense::Happiness), _) if is_need => me.happiness = number as f32,
            (Some(Sense::Age), _) if (0.0..1e6).contains(&number) => me.age = number as u32,
            _ => return false,
        }
        me.refresh(&self.rules);
        self.forget_crowd();
        true
    }

    fn outcome(&self) -> Option<&'static str> {
        let [rabbits, foxes] = self.tally.alive;
        let is_gone = |now: u32, at_first: u32| now == 0 && at_first > 0;
        if rabbits + foxes > crate::MOST_AGENTS {
            return Some("overrun");
        }
        (is_gone(rabbits, self.rules.rabbits) || is_gone(foxes, self.rules.foxes))
            .then_some("extinct")
    }

    fn metrics(&self) -> Vec<f64> {
        let tally = &self.tally;
        let dead = f64::from(tally.deaths.iter().sum::<u32>().max(1));
        let counts = tally.alive.into_iter().chain([tally.births]).chain(tally.deaths);
        let lifetime = tally.ticks_lived as f64 / f64::from(TICKS_PER_SECOND) / dead;
        counts.map(f64::from).chain([lifetime, self.paid]).collect()
    }

    fn hash_state(&self, hasher: &mut StableHasher) {
        (self.rules, self.land.digest, self.tick, &self.random, self.tally).hash(hasher);
        (&self.animals, &self.graves, &self.ripe_from, &self.pilots).hash(hasher);
    }
}

impl Forest {
    #[inline(never)]
    fn live_a_second(&mut self, slot: u32) {
        let (mut me, rules) = (self.animals[slot as usize], &self.rules);
        let joy = if me.task == Task::Wander { rules.wander_joy } else { 0.0 };
        me.hunger = (me.hunger - rules.hunger).max(0.0);
        me.thirst = (me.thirst - rules.thirst).max(0.0);
        if !me.is_learner {
            me.happiness = (me.happiness - rules.happiness + joy).clamp(0.0, 100.0);
        }
        (me.age, me.rest) = (me.age + 1, me.rest.saturating_sub(1));
        self.look_for_water(&mut me);
        me.refresh(rules);
        let ends = [
            (me.hunger <= 0.0, Death::Starved),
            (me.thirst <= 0.0, Death::Dehydrated),
            (me.happiness <= 0.0 && !me.is_learner, Death::Unhappy),
            (me.age >= rules.lifespan, Death::OldAge),
        ];
        self.animals[slot as usize] = me;
        if let Some((_, death)) = ends.into_iter().find(|end| end.0) {
            self.kill(slot, death, None);
        }
    }

    /// The animal must be alive.
    pub(super) fn kill(&mut self, slot: u32, death: Death, by: Option<ObjectId>) {
        let animal = &mut self.animals[slot as usize];
        (animal.death, animal.is_ready) = (Some(death), false);
        let since_beat = (self.tick + TICKS_PER_SECOND - u32::from(animal.beat)) % TICKS_PER_SECOND;
        self.tally.ticks_lived += u64::from(animal.age * TICKS_PER_SECOND + since_beat);
        self.tally.alive[animal.species as usize] -= 1;
        self.tally.deaths[death as usize] += 1;
        self.graves.push_back((slot, self.tick));
        if self.rules.fixed_population {
            self.expected.push((animal.species, None));
        }
        self.tell(slot, death.word(), by);
    }
}
