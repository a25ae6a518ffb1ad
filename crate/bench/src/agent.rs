use skulk_brains::{
    ActContext, Brain, Event, Perception, Plan, PlannedStep, Unobserved, Verdict, Workspace,
};
use skulk_lang::Unit;
use skulk_model::{
    AgentId, Budget, FactId, Lull, Memory, PlanningState, Random, RelationId, Setup, Shared,
    Situation, Slot, Status, Value,
};
use skulk_worlds::{Simulation, WORLDS};

/// A brain in the sandbox with no run around it, as a game would hold one.
pub struct Agent {
    unit: Unit,
    world: Box<dyn Simulation>,
    memory: Memory,
    shared: Shared,
    random: Random,
    brain: Brain,
    /// With the memory's revision as it began.
    lull: Option<(Lull, u64)>,
    overwritten: Vec<(Slot, Value)>,
    pub work: Workspace,
    pub events: Vec<Event>,
}

impl Agent {
    pub fn new(source: &str) -> Self {
        let unit = skulk_lang::compile(source, &[WORLDS[0].vocabulary]);
        assert!(!unit.has_errors(), "{:?}", unit.diagnostics);
        let setup = Setup { level: unit.level.clone(), rules: Vec::new(), seed: 1 };
        let random = Random::new(1, "bench");
        Self {
            world: (WORLDS[0].create)(
                &setup,
                &skulk_worlds::Cast {
                    domain: &unit.domain.clone().into(),
                    agents: &[("npc", skulk_model::Value::None)],
                },
            ),
            memory: Memory::new(&unit.domain),
            shared: Shared::new(&unit.domain),
            brain: Brain::new(unit.agents[0].brain_kind, random.clone()),
            lull: None,
            random,
            overwritten: Vec::new(),
            unit,
            // As in a game that does not ask for events.
            work: Workspace { skips_plans: true, ..Workspace::default() },
            events: Vec::new(),
        }
    }

    /// Sets the first facts, in the order that they are declared, to the bits of a number.
    pub fn set_flags(&mut self, count: u32, bits: u32) {
        for fact in 0..count {
            self.memory.write(&Slot::Fact(FactId(fact)), (bits >> fact & 1 == 1).into());
        }
    }

    /// The same, as news for the next tick.
    pub fn announce_flags(&mut self, count: u32, bits: u32) {
        let news = (0..count).map(|fact| (FactId(fact), Value::Bool(bits >> fact & 1 == 0)));
        let news = news.filter(|(fact, old)| self.memory.fact(*fact) == *old);
        self.overwritten.extend(news.map(|(fact, old)| (Slot::Fact(fact), old)));
        self.set_flags(count, bits);
    }

    /// Puts back what the agent has done, but for the tuples that it has removed.
    pub fn reset_facts(&mut self) {
        for (id, fact) in (0..).zip(&self.unit.domain.facts) {
            self.memory.write(&Slot::Fact(FactId(id)), fact.initial);
        }
        for (id, relation) in (0..).map(RelationId).zip(&self.unit.domain.relations) {
            let added =
                |memory: &Memory| memory.tuples(id).difference(&relation.initial).next().cloned();
            while let Some(tuple) = added(&self.memory) {
                self.memory.write(&Slot::Tuple(id, tuple), false.into());
            }
        }
    }

    pub fn fact(&self, name: &str) -> f64 {
        let index = self.unit.domain.facts.iter().position(|fact| fact.name == name);
        self.memory.fact(FactId(index.expect("the fact is declared") as u32)).number()
    }

    pub fn tick(&mut self, tick: u32) {
        let Self { unit, world, memory, shared, brain, lull, work, events, overwritten, .. } = self;
        let (domain, agent) = (&unit.domain, AgentId(0));
        let now = Situation { domain, memory, shared, world: &**world, agent };
        let perception = Perception {
            tick,
            now,
            world_before: now.world,
            shared_before: now.shared,
            overwritten,
        };
        let lasts = |(lull, since): &mut (Lull, u64)| {
            *since == memory.revision() && lull.lasts(tick, domain.code(), now.world, agent)
        };
        if !lull.as_mut().is_some_and(lasts) {
            lull.iter().for_each(|(lull, _)| brain.wake(lull, Status::Running));
            let new =
                brain.decide(&unit.agents[0].root, &perception, work, events, &mut Unobserved);
            *lull = new.map(|lull| (lull, memory.revision()));
        }
        overwritten.clear();
        if let Some((coasting, _)) = lull {
            match coasting.coast(|_| world.run(agent)) {
                Status::Running => return,
                status => brain.wake(coasting, status),
            }
            *lull = None;
        }
        let Workspace { buffers, spent, .. } = work;
        let world = &mut **world;
        brain.act(&mut ActContext { domain, memory, shared, world, agent, buffers, events, spent });
    }

    /// One search from the root, which remembers nothing of those before it.
    pub fn plan(&mut self) -> Option<&Plan> {
        let Self { unit, world, memory, shared, work, random, .. } = self;
        let now =
            Situation { domain: &unit.domain, memory, shared, world: &**world, agent: AgentId(0) };
        let mut state = PlanningState::new(now, &mut work.buffers, Budget::default());
        work.search.begin(random);
        let verdict = work.search.run(&unit.agents[0].root, &mut state, &mut Unobserved);
        work.spent = state.budget.spent_since(&Budget::default());
        (verdict == Verdict::Found).then(|| work.search.plan())
    }

    /// The steps of [`Agent::plan`], whose arguments must be objects or numbers.
    pub fn plan_in_words(&mut self) -> Vec<String> {
        self.plan().expect("there is a plan");
        let (plan, domain) = (self.work.search.plan(), &self.unit.domain);
        let word = |arg: &Value| match arg.object().and_then(|object| domain.object_name(object)) {
            Some(name) => name.to_owned(),
            None => arg.number().to_string(),
        };
        let words = |step: &PlannedStep| {
            let args: Vec<String> = plan.args(step).iter().map(word).collect();
            format!("{}({})", domain[step.action].name, args.join(", ")).replace("()", "")
        };
        plan.steps.iter().map(words).collect()
    }
}
