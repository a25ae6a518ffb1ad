//! A compiled source.

mod built_in;
mod headcount;
mod level;
mod level_names;
mod mind;
mod policies;
mod size;
mod source;

use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

use skulk_lang::Unit;
use skulk_model::{
    Body, BrainKind, Call, Domain, Level, RoleId, Setup, StableHasher, Type, Value, Vocabulary,
};
use skulk_worlds::{Cast, Simulation, WorldKind, kind_of};

use self::built_in::built_in;
pub use self::level_names::level_names;
pub use self::mind::Mind;
pub(crate) use self::policies::NO_LEARNER;
pub use self::source::check;
pub use self::source::{analyse, read};
use crate::assignment::plain_value;
use crate::policy::Policy;
use crate::problem::{Problem, problems};
use crate::words::unknown;

/// A source that has compiled: a world, its level and rules, and a brain for each role.
#[derive(Clone)]
pub struct Program {
    pub source: Arc<str>,
    pub world: &'static WorldKind,
    pub level: Arc<Level>,
    pub rules: Arc<[Value]>,
    /// The file's own, which the shared state belongs to. A stock brain has another.
    pub domain: Arc<Domain>,
    /// By role, and then those of single bodies.
    pub minds: Arc<[Mind]>,
    /// Those that it has been given: at most one for each role.
    pub policies: Arc<[Policy]>,
    warnings: Arc<[Problem]>,
}

impl Program {
    /// Fails with every problem, warnings included, if any is an error.
    pub fn compile(source: &str) -> Result<Self, Vec<Problem>> {
        Self::of(source.into(), analyse(source))
    }

    fn of(source: Arc<str>, unit: Unit) -> Result<Self, Vec<Problem>> {
        let found = problems(&source, &unit.diagnostics);
        if unit.has_errors() {
            return Err(found);
        }
        Ok(Self::assemble(source, unit, found))
    }

    fn assemble(source: Arc<str>, unit: Unit, found: Vec<Problem>) -> Self {
        let vocabulary = unit.domain.vocabulary;

        let minds = minds_of(&unit, &source, None);
        let domain =
            minds.first().map_or_else(|| unit.domain.clone().into(), |it| it.1.domain.clone());
        let (mut of_bodies, mut minds): (Vec<_>, Vec<_>) =
            minds.into_iter().partition(|mind| mind.1.body.is_some());
        for (role, spec) in (0..).zip(vocabulary.roles) {
            if let Some(stock) = spec.stock.filter(|_| minds.iter().all(|mind| mind.0 != role)) {
                minds.extend(stock_minds(stock, vocabulary));
            }
        }
        skulk_model::sort_by_number(&mut minds, |mind| mind.0.into());
        skulk_model::sort_by_number(&mut of_bodies, |mind| order_of(mind.1.body.as_deref()));
        minds.append(&mut of_bodies);
        Self {
            source,
            world: kind_of(vocabulary),
            level: unit.level.into(),
            rules: unit.rules.into(),
            domain,
            minds: minds.into_iter().map(|mind| mind.1).collect(),
            policies: Arc::default(),
            warnings: found.into(),
        }
    }

    /// For a replay of a game, in which each of the file's `agent` lines is a role.
    pub fn of_game<'a>(
        (source, domain): (&Arc<str>, &Domain),
        world: &'static WorldKind,
        kinds: impl Iterator<Item = (&'a str, BrainKind, &'a Call)>,
    ) -> Self {
        let mut minds: Vec<Mind> = Vec::new();
        for (role, brain_kind, root) in kinds {
            let new = || Mind::new(role, brain_kind, domain.clone(), root.clone(), source.clone());
            let shared = minds.first().cloned().unwrap_or_else(new);
            minds.push(Mind { role: role.into(), brain_kind, root: root.clone(), ..shared });
        }
        Self {
            source: source.clone(),
            world,
            level: Level::Generated(Vec::new()).into(),
            rules: Arc::default(),
            domain: minds.first().map_or_else(|| domain.clone().into(), |it| it.domain.clone()),
            minds: minds.into(),
            policies: Arc::default(),
            warnings: Arc::default(),
        }
    }

    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// The same program with one rule changed, given as `name=value`.
    pub fn with_rule(&self, assignment: &str) -> Result<Self, String> {
        self.with_rules(&[assignment])
    }

    /// The same for several, which need only be within the limits together.
    pub fn with_rules(&self, assignments: &[impl AsRef<str>]) -> Result<Self, String> {
        let mut rules = self.rules.to_vec();
        for text in assignments.iter().map(AsRef::as_ref) {
            let refusal = |why| format!("cannot use the rule `{text}`: {why}");
            let (index, value) = self.read_rule(text).map_err(refusal)?;
            rules[index] = value;
        }
        let program = Self { rules: rules.into(), ..self.clone() };
        program.check_headcount().map(|()| program)
    }

    fn read_rule(&self, assignment: &str) -> Result<(usize, Value), String> {
        let (name, value) = assignment.split_once('=').ok_or("write it as NAME=VALUE")?;
        let (name, specs) = (name.trim(), self.world.vocabulary.rules);
        let Some(index) = specs.iter().position(|spec| spec.name == name) else {
            return Err(unknown("rule", name, specs.iter().map(|spec| spec.name)));
        };
        let value =
            [Type::Bool, Type::Number].into_iter().find_map(|ty| plain_value(value.trim(), ty));
        let value = value.unwrap_or(Value::None);
        specs[index].check(value)?;
        Ok((index, value))
    }

    /// Whether there is anyone to run. Only a sandbox can be empty.
    pub fn has_agents(&self) -> bool {
        !self.minds.is_empty()
    }

    /// Whether this build can run it, as the full engine always can.
    pub fn is_runnable(&self) -> bool {
        let has_brain = |mind: &Mind| skulk_model::IS_FULL || mind.brain_kind == BrainKind::Htn;
        self.world.is_runnable
            && self.minds.iter().all(has_brain)
            && (skulk_model::IS_FULL || !self.domain.needs_full_engine())
    }

    /// Whether a run is about this role: it has no stock brain or, where every role has one, the
    /// file gives it another.
    pub fn is_lead(&self, role: RoleId) -> bool {
        let roles = self.world.vocabulary.roles;
        match roles.iter().any(|spec| spec.stock.is_none()) {
            true => roles[role.0 as usize].stock.is_none(),
            false => self.mind(role).stock.is_none(),
        }
    }

    pub fn mind(&self, role: RoleId) -> &Mind {
        &self.minds[role.0 as usize]
    }

    /// Where in [`Program::minds`] a body's brain is: its own if it has one, or else its role's.
    pub fn place_of_mind(&self, body: &Body) -> RoleId {
        let roles = self.world.vocabulary.roles.len();
        let of_bodies = if roles == 0 { &[] } else { &self.minds[roles..] };
        let order = |mind: &Mind| order_of(mind.body.as_deref());
        match of_bodies.binary_search_by_key(&order_of(Some(&body.name)), order) {
            Ok(at) => RoleId((roles + at) as u32),
            Err(_) => body.role,
        }
    }

    pub fn mind_for(&self, body: &Body) -> &Mind {
        self.mind(self.place_of_mind(body))
    }

    /// The brains that a role's bodies may have: the role's, and then those of single bodies.
    pub fn minds_of_role(&self, role: RoleId) -> impl Iterator<Item = &Mind> {
        let (own, roles) = (self.mind(role), self.world.vocabulary.roles.len());
        let of_bodies = if roles == 0 { &[] } else { &self.minds[roles..] };
        [own].into_iter().chain(of_bodies.iter().filter(|mind| mind.role == own.role))
    }

    /// The names of the file's metrics and then its world's, each with whether it is 0 or 1.
    pub fn metrics(&self) -> impl Iterator<Item = (&str, bool)> {
        let own = self.domain.scenario.metrics.iter().map(|it| (it.name.as_str(), it.yes_or_no));
        own.chain(self.world.vocabulary.metrics.iter().map(|it| (it.name, it.yes_or_no)))
    }

    /// Whether it has anything worth plotting as a run goes on.
    pub fn has_charts(&self) -> bool {
        !self.world.charts.is_empty() || !self.domain.scenario.metrics.is_empty()
    }

    pub(crate) fn create_world(&self, seed: u64) -> Box<dyn Simulation> {
        self.with_cast(seed, self.world.create)
    }

    pub(crate) fn with_cast<T>(&self, seed: u64, make: impl FnOnce(&Setup, &Cast) -> T) -> T {
        let setup = Setup { level: (*self.level).clone(), rules: self.rules.to_vec(), seed };
        let agents: Vec<_> = self.minds.iter().map(|mind| (mind.role.as_str(), mind.me)).collect();
        make(&setup, &Cast { domain: &self.domain, agents: &agents })
    }

    /// Whether a run of `old` can go on under this program, in the world as it stands. Only the
    /// sandbox can take another level as it runs.
    pub fn can_take_over(&self, old: &Program) -> bool {
        let rules = self.world.vocabulary.rules.iter().zip(self.rules.iter().zip(&*old.rules));
        let has_same_things =
            self.domain.scenario.layout.placements() == old.domain.scenario.layout.placements();
        std::ptr::eq(self.world, old.world)
            && (self.world.vocabulary.is_map() || (self.has_level_of(old) && has_same_things))
            && self.domain.scenario.openings_wording == old.domain.scenario.openings_wording
            && rules.into_iter().all(|(spec, (new, old))| !spec.restarts || new == old)
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Program in the {} world", self.world.vocabulary.name)
    }
}

/// Any fixed order will do to find a body's brain by.
fn order_of(body: Option<&str>) -> i64 {
    StableHasher::of(&body) as i64
}

/// A stock brain is compiled only once, and not on every keystroke.
fn stock_minds(stock: &'static str, vocabulary: &Vocabulary) -> Vec<(u32, Mind)> {
    type Minds = Vec<(u32, Mind)>;
    thread_local! {
        static KNOWN: RefCell<Vec<(&'static str, Minds)>> = const { RefCell::new(Vec::new()) };
    }
    KNOWN.with_borrow_mut(|known| {
        if let Some((_, minds)) = known.iter().find(|it| it.0 == stock) {
            return minds.clone();
        }
        // The world's line goes last, so that places in the text are the stock brain's own.
        let unit = read(&format!("{stock}\nworld {}", vocabulary.name));
        let minds = minds_of(&unit, &stock.into(), Some(stock));
        known.push((stock, minds.clone()));
        minds
    })
}

/// The brains of a unit's `agent` lines, each with its role. They share one domain.
fn minds_of(unit: &Unit, source: &Arc<str>, stock: Option<&'static str>) -> Vec<(u32, Mind)> {
    let Some(first) = unit.agents.first() else { return Vec::new() };
    let shared =
        Mind::new("", first.brain_kind, unit.domain.clone(), first.root.clone(), source.clone());
    let mind = |agent: &skulk_lang::Agent| {
        let role = unit.domain.vocabulary.roles.get(agent.role.0 as usize);
        let root = agent.root.clone();
        let mind = Mind {
            role: role.map_or(agent.name.as_str(), |role| role.name).into(),
            body: agent.body.map(|_| agent.name.clone()),
            brain_kind: agent.brain_kind,
            root,
            me: agent.me.into(),
            stock,
            ..shared.clone()
        };
        (agent.role.0, Mind { policy: built_in(&mind), ..mind })
    };
    unit.agents.iter().map(mind).collect()
}
