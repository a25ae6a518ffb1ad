//! The state of the forest, and how animals are added to it.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use skulk_model::{
    AgentId, Body, Happening, ObjectId, Point, Random, Setup, Sparing, TICKS_PER_SECOND,
};

use super::animal::{Animal, Task};
use super::census::Crowd;
use super::land::Land;
use super::pilot::Pilot;
use super::route::Route;
use super::rules::Rules;
use super::species::Species;
use super::vocabulary::Kind;

/// How long dead animals keep their slots, in ticks, so that their deaths can be drawn.
pub(super) const DEAD_TICKS: u32 = TICKS_PER_SECOND;

#[derive(Clone)]
pub(super) struct Forest {
    pub rules: Rules,
    pub land: Arc<Land>,
    pub tick: u32,
    pub random: Random,
    /// By slot, which is an agent's id. The slots of the dead are used again.
    pub animals: Vec<Animal>,
    pub bodies: Vec<Body>,
    /// By species.
    pub learns: [bool; 2],
    /// By slot, as far as the last learner.
    pub pilots: Vec<Pilot>,
    /// The total reward of all learners.
    pub paid: f64,
    /// The slots of the dead, each with its tick of death, oldest first.
    pub graves: VecDeque<(u32, u32)>,
    /// For each carrot, the tick from which it is ripe.
    pub ripe_from: Vec<u32>,
    crowd: Arc<OnceLock<Crowd>>,
    /// The animals to add at the end of the tick: a species, and a mother's slot.
    pub expected: Vec<(Species, Option<u32>)>,
    pub arrivals: Vec<AgentId>,
    /// What operators have done on this tick.
    pub happenings: Vec<Happening>,
    pub tally: Tally,
}

#[derive(Clone, Copy, Default, Hash)]
pub(super) struct Tally {
    /// By species, as is how many there have ever been.
    pub alive: [u32; 2],
    pub ever: [u32; 2],
    pub births: u32,
    /// By cause.
    pub deaths: [u32; 5],
    pub ticks_lived: u64,
}

/// An object that exists.
#[derive(Clone, Copy)]
pub(super) enum Found<'a> {
    Animal(u32, &'a Animal),
    Carrot(u32),
    Pond(u32),
}

impl Forest {
    pub fn new(setup: &Setup) -> Self {
        let rules = Rules::new(&setup.rules);
        let land = Arc::new(Land::new(&rules, setup.seed));
        let room = (rules.rabbits + rules.foxes) as usize;
        let mut forest = Self {
            rules,
            tick: 0,
            random: Random::new(setup.seed, "forest"),
            animals: Vec::with_capacity(room),
            bodies: Vec::with_capacity(room),
            learns: [false; 2],
            pilots: Vec::new(),
            paid: 0.0,
            graves: VecDeque::new(),
            ripe_from: vec![0; land.carrots.len()],
            land,
            crowd: Arc::default(),
            expected: Vec::new(),
            arrivals: Vec::new(),
            happenings: Vec::new(),
            tally: Tally::default(),
        };
        for (species, count) in Species::BOTH.into_iter().zip([rules.rabbits, rules.foxes]) {
            (0..count).for_each(|_| _ = forest.add(species, None));
        }
        forest
    }

    /// A newborn starts beside its mother, and any other animal anywhere. Gives its slot.
    pub fn add(&mut self, species: Species, mother: Option<u32>) -> u32 {
        let mother = mother.map(|slot| self.animals[slot as usize]);
        let at = mother.map_or_else(|| self.land.any_open_point(&mut self.random), |it| it.at);
        let needs =
            if mother.is_some() { self.rules.newborn_needs } else { self.rules.start_needs };
        self.tally.alive[species as usize] += 1;
        self.tally.ever[species as usize] += 1;
        let mut animal = Animal {
            at,
            species,
            death: None,
            is_ready: false,
            is_learner: false,
            faces_left: self.random.below(2) == 0,
            beat: self.random.below(TICKS_PER_SECOND) as u8,
            revision: 0,
            serial: self.tally.ever[species as usize],
            task: Task::Idle,
            route: Route::default(),
            hunger: needs,
            thirst: needs,
            happiness: needs,
            age: 0,
            rest: 0,
            pond: mother.and_then(|mother| mother.pond),
        };
        self.look_for_water(&mut animal);
        animal.refresh(&self.rules);

        let name = smol_str::format_smolstr!("{}_{}", species.word(), animal.serial);
        let body = Body { name, role: species.role() };
        let grave = self.graves.front().filter(|(_, died)| died + DEAD_TICKS <= self.tick);
        let Some(&(slot, _)) = grave else {
            self.animals.push_gently(animal);
            self.bodies.push_gently(body);
            return self.animals.len() as u32 - 1;
        };
        self.graves.pop_front();
        (self.animals[slot as usize], self.bodies[slot as usize]) = (animal, body);
        slot
    }

    pub fn look_for_water(&self, animal: &mut Animal) {
        let sight = self.rules.nature(animal.species).sight;
        animal.pond = self.land.ponds_near.nearest(animal.at, sight, |_| true).or(animal.pond);
    }

    /// Where the animals were as this tick began. It is worked out when first asked for, so it
    /// must be asked for before any of them acts.
    #[inline]
    pub fn crowd(&self) -> &Crowd {
        self.crowd.get_or_init(|| Crowd::new(&self.animals, self.tally.alive, self.land.side))
    }

    /// To be called when a tick has ended, or an input has changed where or how ready an animal is.
    pub fn forget_crowd(&mut self) {
        self.crowd = Arc::default();
    }

    #[inline]
    pub fn animal(&self, agent: AgentId) -> &Animal {
        &self.animals[agent.0 as usize]
    }

    #[inline]
    pub fn is_ripe(&self, carrot: u32) -> bool {
        self.ripe_from[carrot as usize] <= self.tick
    }

    #[inline]
    pub fn find(&self, object: ObjectId) -> Option<Found<'_>> {
        let index = object.index as usize;
        match Kind::from_index(object.kind.0)? {
            Kind::Carrot => (index < self.ripe_from.len() && self.is_ripe(object.index))
                .then_some(Found::Carrot(object.index)),
            Kind::Pond => (index < self.land.ponds.len()).then_some(Found::Pond(object.index)),
            _ => {
                let animal = self.animals.get(index).filter(|it| it.is_alive())?;
                (animal.object(object.index) == object)
                    .then_some(Found::Animal(object.index, animal))
            }
        }
    }

    #[inline]
    pub fn place(&self, found: Found) -> Point {
        match found {
            Found::Animal(_, animal) => animal.at,
            Found::Carrot(carrot) => self.land.carrots[carrot as usize],
            Found::Pond(pond) => self.land.ponds[pond as usize],
        }
    }
}

impl Animal {
    /// To be called whenever its needs, its age or the rules have changed.
    pub fn refresh(&mut self, rules: &Rules) {
        let is_adult = self.age >= rules.nature(self.species).adult;
        let is_fit = match self.is_learner {
            true => self.hunger.min(self.thirst) > rules.learner_mate_above,
            false => is_adult && self.happiness > rules.mate_above,
        };
        self.is_ready = is_fit && self.rest == 0;
        self.revision = self.revision.wrapping_add(1);
    }
}
