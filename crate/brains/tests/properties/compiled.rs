//! Compiled guards and effects give what the evaluator gives, also for the numbers that are easy to get wrong.

use skulk_model::{
    ActionId, Budget, Clause, FactId, Memory, ObjectId, PlanningBuffers, PlanningState, Random,
    Reads, RelationId, Situation, Slot, Type, Value,
};
use skulk_run::Run;

use crate::compile;

const NUMBERS: [f64; 11] =
    [0.0, -0.0, 1.0, 2.0, 2.5, -1.0, -2.5, 5e-324, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
const LIMITS: [&str; 8] = ["0", "-0", "1", "2", "2.5", "-1", "(1 / 0)", "(0 / 0)"];
const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

/// `unused` facts come first, so that with enough of them the others are no longer packed.
fn declarations(unused: u32) -> String {
    let unused: String = (0..unused).map(|it| format!("fact unused{it} = 0 ")).collect();
    format!(
        "type T = x | y | z  {unused}
        fact b0 = false  fact b1 = true  fact o0: T = x  fact b2 = false  fact o1: T = none
        fact n0 = 0  fact n1 = 1  fact t0 = \"a\"  relation r(T, T) = (x, y)  relation s(T)\n"
    )
}

fn pick(random: &mut Random, among: &[&str]) -> String {
    random.pick(among).unwrap().to_string()
}

fn object(random: &mut Random) -> String {
    pick(random, &["x", "y", "z", "o0", "o1", "o0", "p"])
}

fn number(random: &mut Random, depth: u32) -> String {
    match random.below(if depth == 0 { 3 } else { 7 }) {
        0 => pick(random, &LIMITS),
        1 | 2 => pick(random, &["n0", "n1", "n0", "k"]),
        3 => format!("(-{})", number(random, depth - 1)),
        4 => format!(
            "{}({}, {})",
            pick(random, &["min", "max"]),
            number(random, depth - 1),
            number(random, depth - 1)
        ),
        _ => {
            let (a, operator) =
                (number(random, depth - 1), pick(random, &["+", "-", "*", "/", "%"]));
            format!("({a} {operator} {})", number(random, depth - 1))
        }
    }
}

fn condition(random: &mut Random, depth: u32) -> String {
    match random.below(if depth == 0 { 8 } else { 14 }) {
        0..=2 => pick(
            random,
            &[
                "b0",
                "b1",
                "b2",
                "not b0",
                "not b2",
                "true",
                "t0 == \"b\"",
                "b0 == b1",
                "b1 != false",
            ],
        ),
        3 => format!(
            "{} {} {}",
            pick(random, &["n0", "n1"]),
            pick(random, &COMPARISONS),
            pick(random, &LIMITS)
        ),
        4 => format!(
            "{} {} {}",
            number(random, depth),
            pick(random, &COMPARISONS),
            number(random, 0)
        ),
        5 => format!(
            "{} {} {}",
            object(random),
            pick(random, &["==", "!="]),
            pick(random, &["x", "z", "none", "o1", "p"])
        ),
        6 => format!("r({}, {})", object(random), object(random)),
        7 => format!("s({})", object(random)),
        8 => format!("not ({})", condition(random, depth - 1)),
        _ => {
            let parts: Vec<_> =
                (0..2 + random.below(3)).map(|_| condition(random, depth - 1)).collect();
            format!("({})", parts.join(&pick(random, &[" and ", " or "])))
        }
    }
}

fn effect(random: &mut Random) -> String {
    match random.below(7) {
        0 | 1 => pick(random, &["b0", "not b1", "b2", "not b0", "t0 = \"b\"", "o1 = none"]),
        2 => format!("b1 = {}", condition(random, 1)),
        3 => format!("{} = {}", pick(random, &["o0", "o1"]), object(random)),
        4 => format!("{}r({}, {})", pick(random, &["", "not "]), object(random), object(random)),
        _ => format!(
            "{} {} {}",
            pick(random, &["n0", "n1"]),
            pick(random, &["=", "+=", "-="]),
            number(random, 1)
        ),
    }
}

fn value(random: &mut Random, ty: Type) -> Value {
    match ty {
        Type::Bool => (random.below(2) == 0).into(),
        Type::Object(kind) => {
            Some(random.below(4)).filter(|it| *it < 3).map(|it| ObjectId::new(kind, it)).into()
        }
        Type::Text => Value::Text(skulk_model::TextId::of(random.pick(&["a", "b"]).unwrap())),
        _ => (*random.pick(&NUMBERS).unwrap()).into(),
    }
}

/// Every slot that the actions may read or write, with its type.
fn slots(domain: &skulk_model::Domain) -> Vec<(Slot, Type)> {
    let facts = (0..).map(FactId).zip(&domain.facts).filter(|it| !it.1.name.starts_with("unused"));
    let object = |index| ObjectId::new(skulk_model::TypeId(0), index);
    let pairs = (0..9).map(|it| {
        Slot::Tuple(RelationId(0), [object(it / 3), object(it % 3)].into_iter().collect())
    });
    let singles = (0..3).map(|it| Slot::Tuple(RelationId(1), [object(it)].into_iter().collect()));
    facts
        .map(|(id, fact)| (Slot::Fact(id), fact.ty))
        .chain(pairs.chain(singles).map(|it| (it, Type::Bool)))
        .collect()
}

#[test]
fn compiled_code_agrees_with_the_evaluator_and_its_reads_are_enough() {
    let (mut passed, mut kept, buffers) = (0, 0, &mut PlanningBuffers::default());
    for seed in 0..1_500 {
        let random = &mut Random::new(seed, "compiled");
        let effects: Vec<_> = (0..1 + random.below(4)).map(|_| effect(random)).collect();
        let source = format!(
            "{} action a(p: T, k: number) {{ when {}  while {}  set {} }}
            sequence root {{ a({}, {}) }}  agent npc = htn root",
            declarations([0, 0, 0, 254, 256][seed as usize % 5]),
            condition(random, 2),
            condition(random, 0),
            effects.join(", "),
            pick(random, &["y", "none", "o1"]),
            pick(random, &["2", "-1", "n1"]),
        );
        let run = Run::new(&compile(&source), 1);
        let now = run.situation(run.first_lead().unwrap());
        let (domain, slots, mut memory) = (now.domain, slots(now.domain), Memory::new(now.domain));
        let (action, inlined) = (&domain[ActionId(0)], &domain.code().compounds[0].sites[0]);
        let (mut reads, mut last) = (Reads::default(), None);
        for _ in 0..40 {
            let (slot, ty) = random.pick(&slots).unwrap();
            memory.write(slot, value(random, *ty));
            let now = Situation { memory: &memory, ..now };
            let contents = |state: &mut PlanningState| {
                Vec::from_iter(slots.iter().map(|it| state.get(it.0.clone())))
            };

            let state = &mut PlanningState::new(now, buffers, Budget::default());
            let env = state.values(&inlined.args, &[]);
            let expected =
                match (state.allows(&action.when, &env), state.allows(&action.holds, &env)) {
                    (false, _) => Some(Clause::When),
                    (_, holds) => (!holds).then_some(Clause::While),
                };
            state.apply(&action.effects, &env);
            let after = contents(state);
            if reads.hold(&now) {
                assert_eq!(
                    Some(expected),
                    last,
                    "the reads held, but the answer changed: {source}\n{memory:?}"
                );
                kept += 1;
            }
            for site in [&domain.code()[ActionId(0)].call, inlined] {
                let state = &mut PlanningState::new(now, buffers, Budget::default());
                state.values(&inlined.args, &[]);
                assert_eq!(state.check(&site.guard, &env), expected, "{source}\n{memory:?}");
                state.record(&mut reads);
                state.run(&site.effects, &env);
                assert_eq!(contents(state), after, "{source}\n{memory:?}");
            }
            (last, passed) = (Some(expected), passed + u32::from(expected.is_none()));
        }
    }
    assert!(
        passed > 5_000 && kept > 20_000,
        "{passed} guards passed, and {kept} answers were kept"
    );
}

#[test]
fn a_number_is_news_only_when_it_crosses_a_constant_that_it_is_compared_with() {
    for brain in ["htn", "tree"] {
        let source = format!(
            "sense fact health = 100  action flee {{ do wait(99) }}  action fight {{ do wait(99) }}
            selector live {{ flee when health < 30  fight }}  agent npc = {brain} live"
        );
        let mut run = Run::new(&compile(&source), 1);
        let mut steps_for = |health: u32| {
            let before = run.steps_spent();
            run.set(&format!("health={health}")).unwrap();
            run.run_until(run.tick() + 1);
            run.steps_spent() - before
        };
        (98..100).for_each(|health| _ = steps_for(health));
        assert_eq!((30..98).rev().map(&mut steps_for).sum::<u64>(), 0, "{brain}");
        assert!(steps_for(29) > 0, "{brain}");
    }
}
