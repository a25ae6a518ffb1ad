//! Random domains, against planners that try every binding and prune nothing.

mod partial;
mod total;

use skulk_hddl::Plan;
use skulk_model::Random;

use crate::best;

/// The last object is of a subtype. A term below `VARIABLES` is a variable, and the rest are
/// objects.
const OBJECTS: u32 = 2;
const VARIABLES: u32 = 3;
const ARITIES: [usize; 4] = [0, 0, 1, 2];
/// Tasks and then actions. Each has two parameters.
const TASKS: u32 = 3;
const ACTIONS: u32 = 4;
/// The values of a function, for each object.
const TOLLS: [u32; 2] = [3, 1];

type Call = (u32, [u32; 2]);
/// A bit for each predicate and pair of objects.
type State = u32;

/// With predicate 4 it is an equality.
struct Literal(Call, bool);

struct Rule {
    head: Call,
    /// Which variables are of the subtype.
    narrow: [bool; 3],
    tests: Vec<Literal>,
    subtasks: Vec<Call>,
    /// Pairs of subtasks, if they are not simply in turn.
    order: Option<Vec<(usize, usize)>>,
    cost: u32,
    /// When it also pays the toll of its first argument.
    surcharge: Option<Literal>,
    /// Each with its condition.
    effects: Vec<(Option<Literal>, Literal)>,
}

fn call(random: &mut Random, names: u32, variables: u32) -> Call {
    let name = random.below(names);
    let mut term = || match variables == 0 || random.below(6) == 0 {
        true => VARIABLES + random.below(OBJECTS),
        false => random.below(variables),
    };
    (name, [term(), term()])
}

fn literal(random: &mut Random, names: u32, variables: u32) -> Literal {
    Literal(call(random, names, variables), random.below(3) > 0)
}

fn some<T>(random: &mut Random, most: u32, make: impl Fn(&mut Random) -> T) -> Vec<T> {
    (0..random.below(most + 1)).map(|_| make(random)).collect()
}

fn rule(random: &mut Random, action: Option<u32>) -> Rule {
    let variables = if action.is_some() { 2 } else { VARIABLES };
    let effect =
        |it: &mut Random| ((it.below(5) == 0).then(|| literal(it, 5, 2)), literal(it, 4, 2));
    Rule {
        head: action.map_or(call(random, TASKS, variables), |name| (name, [0, 1])),
        narrow: [0; 3].map(|_| random.below(8) == 0),
        tests: some(random, 2, |it| literal(it, 5, variables)),
        subtasks: some(random, 3 * u32::from(action.is_none()), |it| {
            call(it, TASKS + ACTIONS, variables)
        }),
        order: None,
        cost: action.map_or(0, |_| random.below(4)),
        surcharge: action.filter(|_| random.below(3) == 0).map(|_| literal(random, 5, 2)),
        effects: some(random, 4 * u32::from(action.is_some()), effect),
    }
}

fn words(name: &str, terms: &[u32]) -> String {
    let term = |it: &u32| {
        if *it < VARIABLES { format!(" ?v{it}") } else { format!(" o{}", it - VARIABLES) }
    };
    format!("({name}{})", String::from_iter(terms.iter().map(term)))
}

impl Literal {
    fn text(&self) -> String {
        let Self((name, terms), wanted) = self;
        let atom = ARITIES
            .get(*name as usize)
            .map_or(words("=", terms), |arity| words(&format!("p{name}"), &terms[..*arity]));
        if *wanted { atom } else { format!("(not {atom})") }
    }

    fn bit(&self, values: &[u32]) -> State {
        let (name, terms) = self.0;
        let own = terms[..ARITIES[name as usize]]
            .iter()
            .fold(0, |sum, it| sum * OBJECTS + values[*it as usize]);
        1 << (name * OBJECTS * OBJECTS + own)
    }

    fn holds(&self, values: &[u32], state: State) -> bool {
        match self.0 {
            (4, [a, b]) => (values[a as usize] == values[b as usize]) == self.1,
            _ => (state & self.bit(values) != 0) == self.1,
        }
    }
}

fn task((name, terms): &Call) -> String {
    words(&format!("t{name}"), terms)
}

impl Rule {
    fn network(&self, first: &str) -> String {
        let labelled =
            self.subtasks.iter().enumerate().map(|(at, it)| format!("(s{at} {})", task(it)));
        let subtasks = format!("(and {first} {})", String::from_iter(labelled));
        let pair = |(a, b): &(usize, usize)| format!("(< s{a} s{b})");
        match &self.order {
            None => format!(":ordered-tasks {subtasks}"),
            Some(pairs) => format!(
                ":tasks {subtasks} :ordering (and {})",
                String::from_iter(pairs.iter().map(pair))
            ),
        }
    }

    fn text(&self, id: usize) -> String {
        let typed =
            |count: usize| {
                String::from_iter((0..count).map(|it| {
                    format!("?v{it} - {} ", if self.narrow[it] { "sub" } else { "object" })
                }))
            };
        let effect = |(when, then): &(Option<Literal>, Literal)| {
            when.as_ref().map_or(then.text(), |it| format!("(when {} {})", it.text(), then.text()))
        };
        let tests = String::from_iter(self.tests.iter().map(Literal::text));
        let toll = self
            .surcharge
            .iter()
            .map(|it| format!("(when {} (increase (total-cost) (toll ?v0)))", it.text()));
        let effects = String::from_iter(self.effects.iter().map(effect).chain(toll))
            + &format!("(increase (total-cost) {})", self.cost);
        match self.head.0 < TASKS {
            true => format!(
                "(:method m{id} :parameters ({}) :task {} :precondition (and {tests}) {})\n",
                typed(3),
                task(&self.head),
                self.network("")
            ),
            false => format!(
                "(:action t{} :parameters ({}) :precondition (and {tests}) :effect (and {effects}))\n",
                self.head.0,
                typed(2)
            ),
        }
    }
}

/// The values of all terms, for every binding of the variables.
fn bindings() -> impl Iterator<Item = [u32; 5]> {
    (0..8).map(|bits| [bits & 1, bits >> 1 & 1, bits >> 2, 0, 1])
}

impl Rule {
    fn fits(&self, call: Call, values: &[u32]) -> bool {
        ground(self.head, values) == call && (0..3).all(|it| !self.narrow[it] || values[it] == 1)
    }

    /// The state after its own effects and their cost, if its precondition holds.
    fn apply(&self, values: &[u32], state: State) -> Option<(State, u32)> {
        let holds = |it: &Literal| it.holds(values, state);
        let live = self.effects.iter().filter(|it| it.0.iter().all(holds));
        let bits = |truth| {
            live.clone().filter(|it| it.1.1 == truth).fold(0, |bits, it| bits | it.1.bit(values))
        };
        let cost = self.cost
            + self
                .surcharge
                .as_ref()
                .map_or(0, |it| u32::from(holds(it)) * TOLLS[values[0] as usize]);
        self.tests.iter().all(holds).then(|| (state & !bits(false) | bits(true), cost))
    }
}

fn ground((name, terms): Call, values: &[u32]) -> Call {
    (name, terms.map(|it| values[it as usize]))
}

/// Keeps the plain search busy until the others have taken over.
const DETOUR: &str = "(:task top) (:task maze) (:action wall :precondition (never))
  (:action turn :parameters (?a ?b ?c ?d) :effect (mark ?a ?b ?c ?d))
  (:method in :parameters (?a ?b ?c ?d) :task (maze) :ordered-tasks (and (turn ?a ?b ?c ?d) (maze)))
  (:method out :task (maze))
  (:method lost :task (top) :ordered-tasks (and (maze) (wall))) (:method straight :task (top))";

struct Case {
    rules: Vec<Rule>,
    /// It has no head, and two variables.
    root: Rule,
    init: Vec<Literal>,
    goal: Vec<Literal>,
    has_metric: bool,
}

impl Case {
    fn new(random: &mut Random) -> Self {
        let mut rules =
            Vec::from_iter((TASKS..TASKS + ACTIONS).map(|name| rule(random, Some(name))));
        rules.extend((0..9).map(|_| rule(random, None)));
        let subtasks = [0; 2].map(|_| call(random, TASKS, 2)).into();
        let root = Rule { subtasks, tests: Vec::new(), ..rule(random, None) };
        let init = some(random, 5, |it| Literal(call(it, 4, 0), true));
        let goal = some(random, 2, |it| literal(it, 4, 0));
        Self { rules, root, init, goal, has_metric: random.below(2) == 0 }
    }

    fn start(&self) -> State {
        self.init.iter().fold(0, |bits, it| bits | it.bit(&[0, 0, 0, 0, 1]))
    }

    fn is_goal(&self, state: State) -> bool {
        self.goal.iter().all(|it| it.holds(&[0, 0, 0, 0, 1], state))
    }

    /// What is to be least, after a rule.
    fn apply(&self, rule: &Rule, values: &[u32], state: State) -> Option<(State, u32)> {
        let (state, cost) = rule.apply(values, state)?;
        Some((state, if self.has_metric { cost } else { u32::from(rule.head.0 >= TASKS) }))
    }

    fn domain(&self) -> String {
        format!(
            "(define (domain d) (:types sub) (:constants o1 - sub o0) {DETOUR}
              (:functions (total-cost) (toll ?a) - number)
              (:predicates (p0) (p1) (p2 ?a) (p3 ?a ?b) (never) (mark ?a ?b ?c ?d)) {}\n{})",
            String::from_iter((0..TASKS).map(|it| format!("(:task t{it} :parameters (?a ?b))"))),
            String::from_iter(self.rules.iter().enumerate().map(|(id, rule)| rule.text(id))),
        )
    }

    fn problem(&self, first: &str) -> String {
        let [init, goal] =
            [&self.init, &self.goal].map(|it| String::from_iter(it.iter().map(Literal::text)));
        format!(
            "(define (problem p) (:htn :parameters (?v0 ?v1) {})
              (:init (= (toll o0) {}) (= (toll o1) {}) {init}) (:goal (and {goal})) {})",
            self.root.network(first),
            TOLLS[0],
            TOLLS[1],
            if self.has_metric { "(:metric minimize (total-cost))" } else { "" },
        )
    }

    fn measure(&self, plan: &Plan) -> u32 {
        if self.has_metric { plan.cost().unwrap().as_f64() as u32 } else { plan.length() as u32 }
    }

    /// The least of a plan that is proved the best.
    fn best(&self, first: &str) -> Option<u32> {
        best(&self.domain(), &self.problem(first)).map(|plan| self.measure(&plan))
    }
}

fn cases(usual: u64) -> u64 {
    std::env::var("PROPTEST_CASES").map_or(usual, |it| it.parse().unwrap())
}
