//! What an animal can do. Eating, drinking and mating have their effect as they start, since prey
//! would not wait, and then take their time.

use skulk_model::{AgentId, Happening, ObjectId, Point, Status, TICKS_PER_SECOND, Value, ticks_in};

use super::animal::{Activity, Death, Refusal, Task};
use super::route::Route;
use super::species::Species;
use super::state::{Forest, Found};
use super::vocabulary::Operator;
use super::walking::Progress;
use crate::grid::{Cell, distance};

/// In tiles: how near a walk comes to an animal or a carrot, and from how far it can be touched.
const CLOSE: f32 = 0.6;
const TOUCH: f32 = 1.2;
/// From the middle of a pond to a little past the middle of a tile on its shore.
const SHORE: f32 = 2.0;
/// How many places are tried for a walk with no target.
const TRIES: u32 = 8;

impl Forest {
    /// The task that an operator starts.
    pub(super) fn begin(
        &mut self,
        agent: AgentId,
        operator: Operator,
        args: &[Value],
    ) -> Result<Task, Refusal> {
        let (me, rules) = (*self.animal(agent), self.rules);
        let busy = |activity, seconds: f32| Task::Busy(activity, ticks_in(seconds.into()) as u16);
        match operator {
            Operator::MoveTo => self.set_out(agent, args[0]),
            Operator::Wander => self.stroll(agent, None, rules.stroll).map(|()| Task::Wander),
            Operator::Explore => {
                self.stroll(agent, None, 3.0 * rules.stroll).map(|()| Task::Walk { carrot: None })
            }
            Operator::Flee => {
                let from = self.locate(&me, args[0]).ok_or(Refusal::Unknown)?;
                self.stroll(agent, Some(from), rules.dash).map(|()| Task::Flee)
            }
            Operator::Backflip => Ok(busy(Activity::Backflip, rules.backflip_time)),
            Operator::Eat => {
                self.eat(agent, args[0]).map(|()| busy(Activity::Eat, rules.meal_time))
            }
            Operator::Drink => {
                let pond = self.locate(&me, args[0]).ok_or(Refusal::Unknown)?;
                require(me.thirst <= rules.eat_below, Refusal::NotThirsty)?;
                require(distance(me.at, pond) <= SHORE, Refusal::TooFar)?;
                self.animals[agent.0 as usize].faces_left = pond.x < me.at.x;
                self.sip(agent);
                Ok(busy(Activity::Drink, rules.meal_time))
            }
            Operator::Mate => {
                self.mate(agent, args[0]).map(|()| busy(Activity::Mate, rules.meal_time))
            }
        }
    }

    fn set_out(&mut self, agent: AgentId, place: Value) -> Result<Task, Refusal> {
        let me = self.animal(agent);
        let (goal, task) = match (place, self.known(me, place)) {
            (Value::Point(point, _), _) => (point, Task::Walk { carrot: None }),
            (_, Some(Found::Animal(slot, other))) => {
                (other.at, Task::Follow { slot, serial: other.serial })
            }
            (_, Some(found @ Found::Carrot(carrot))) => {
                (self.place(found), Task::Walk { carrot: Some(carrot) })
            }
            (_, Some(Found::Pond(pond))) => {
                let nearer = |a: Point, b: Point| {
                    if distance(me.at, b) < distance(me.at, a) { b } else { a }
                };
                (
                    self.land.shore(pond).into_iter().reduce(nearer).ok_or(Refusal::NoWay)?,
                    Task::Walk { carrot: None },
                )
            }
            (_, None) => return Err(Refusal::Unknown),
        };
        self.animals[agent.0 as usize].route =
            Route::new(me.at, goal, &self.land).ok_or(Refusal::NoWay)?;
        Ok(task)
    }

    /// Heads for some open place about this far off, and if it can, away from `danger`.
    fn stroll(
        &mut self,
        agent: AgentId,
        danger: Option<Point>,
        length: f32,
    ) -> Result<(), Refusal> {
        let at = self.animal(agent).at;
        for attempt in 0..TRIES {
            let [mut x, mut y] = [(); 2].map(|()| 2.0 * self.random.fraction() - 1.0);
            if let Some(danger) = danger.filter(|danger| *danger != at) {
                // With its back to a wall, it turns further and further aside.
                let pull = 4.0 / (1 + attempt * attempt) as f32 / distance(danger, at);
                (x, y) = (x + (at.x - danger.x) * pull, y + (at.y - danger.y) * pull);
            }
            let share = if danger.is_some() { 1.0 } else { 0.5 + 0.5 * self.random.fraction() };
            let scale = share * length / (x * x + y * y).sqrt() / (1 + attempt / 4) as f32;
            let goal = Point { x: at.x + x * scale, y: at.y + y * scale };
            if let Some(route) = Route::new(at, goal, &self.land) {
                self.animals[agent.0 as usize].route = route;
                return Ok(());
            }
        }
        let side = Cell::at(at)
            .sides()
            .into_iter()
            .find(|side| self.land.is_open(*side))
            .ok_or(Refusal::NoWay)?;
        self.animals[agent.0 as usize].route = Route::straight(side.centre());
        Ok(())
    }

    pub(super) fn sip(&mut self, agent: AgentId) {
        let me = &mut self.animals[agent.0 as usize];
        me.thirst = (me.thirst + self.rules.sip).min(100.0);
        me.refresh(&self.rules);
    }

    pub(super) fn eat(&mut self, agent: AgentId, food: Value) -> Result<(), Refusal> {
        let me = *self.animal(agent);
        let found = self.known(&me, food).ok_or(Refusal::Unknown)?;
        require(me.hunger <= self.rules.eat_below, Refusal::NotHungry)?;
        match (me.species, found) {
            _ if distance(me.at, self.place(found)) > TOUCH => return Err(Refusal::TooFar),
            (Species::Rabbit, Found::Carrot(carrot)) => {
                self.ripe_from[carrot as usize] =
                    self.tick + ticks_in(self.rules.regrow_time.into()).max(1);
            }
            (Species::Fox, Found::Animal(slot, prey)) if prey.species == Species::Rabbit => {
                self.kill(slot, Death::Eaten, Some(me.object(agent.0)));
            }
            _ => return Err(Refusal::NotFood),
        }
        let me = &mut self.animals[agent.0 as usize];
        me.hunger = (me.hunger + self.rules.meal).min(100.0);
        me.refresh(&self.rules);
        Ok(())
    }

    pub(super) fn mate(&mut self, agent: AgentId, partner: Value) -> Result<(), Refusal> {
        let (me, other) =
            (*self.animal(agent), self.willing(agent, partner).ok_or(Refusal::Unwilling)?);
        require(me.is_ready, Refusal::NotReady)?;
        require(distance(me.at, self.animals[other as usize].at) <= TOUCH, Refusal::TooFar)?;
        let nature = self.rules.nature(me.species);
        let rest = if me.is_learner { self.rules.learner_rest } else { nature.rest };
        for slot in [agent.0, other] {
            // At least a second, or a pair could mate on every tick.
            self.animals[slot as usize].rest = rest.max(1);
            self.animals[slot as usize].refresh(&self.rules);
        }
        if !self.rules.fixed_population {
            self.expected.extend((0..nature.litter).map(|_| (me.species, Some(agent.0))));
        }
        self.tell(agent.0, "mated", partner.object());
        Ok(())
    }

    pub(super) fn tell(&mut self, slot: u32, name: &'static str, object: Option<ObjectId>) {
        self.happenings.push(Happening { agent: AgentId(slot), name, object });
    }

    /// One tick of an animal's task.
    #[inline(always)]
    pub(super) fn work(&mut self, agent: AgentId) -> Status {
        // Most animals just walk. One test for all those is easier to predict than a jump for each task.
        match self.animal(agent).task {
            Task::Wander | Task::Flee | Task::Walk { carrot: None } => self.stride(agent, 0.0),
            _ => self.work_at_any(agent),
        }
    }

    #[inline(never)]
    fn work_at_any(&mut self, agent: AgentId) -> Status {
        let slot = agent.0 as usize;
        let nature = self.rules.nature(self.animals[slot].species);
        let reach = match self.animals[slot].task {
            Task::Wander | Task::Flee | Task::Walk { carrot: None } => 0.0,
            Task::Walk { carrot: Some(carrot) } if self.is_ripe(carrot) => CLOSE,
            Task::Follow { slot: other, serial } => {
                let (me, other) = (&self.animals[slot], &self.animals[other as usize]);
                let gap = distance(me.at, other.at);
                if other.serial != serial || !other.is_alive() || gap > nature.sight {
                    return Status::Failure("its target has died or is out of sight");
                } else if gap <= CLOSE {
                    return Status::Success(Value::None);
                }
                self.animals[slot].route.goal = other.at;
                CLOSE
            }
            Task::Busy(activity, left) => return self.pass_time(slot, activity, left),
            Task::Failing(refusal) => return Status::Failure(refusal.reason()),
            Task::Walk { .. } => return Status::Failure("its carrot has been eaten"),
            Task::Idle => return Status::Failure("the animal was taken off its errand"),
        };
        self.stride(agent, reach)
    }

    #[inline(always)]
    fn stride(&mut self, agent: AgentId, reach: f32) -> Status {
        let me = &mut self.animals[agent.0 as usize];
        let speed = self.rules.nature(me.species).speed;
        match me.walk(speed / TICKS_PER_SECOND as f32, reach, &self.land) {
            Progress::Going => Status::Running,
            Progress::Arrived => Status::Success(Value::None),
            Progress::Stuck => Status::Failure(Refusal::NoWay.reason()),
        }
    }

    fn pass_time(&mut self, slot: usize, activity: Activity, left: u16) -> Status {
        let me = &mut self.animals[slot];
        if left > 1 {
            me.task = Task::Busy(activity, left - 1);
            return Status::Running;
        }
        if activity == Activity::Backflip {
            me.happiness = (me.happiness + self.rules.backflip_joy).min(100.0);
            me.refresh(&self.rules);
        }
        Status::Success(Value::None)
    }
}

fn require(condition: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(otherwise) }
}
