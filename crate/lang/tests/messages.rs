//! What a beginner is told after a slip, and that no text can make the checker panic.

use skulk_editor::highlight;
use skulk_examples::EXAMPLES;
use skulk_model::Random;
use skulk_run::{PlanRequest, Problem, Program, check};
use skulk_session::Session;

const PRELUDE: &str = "type Place = home | park\nfact at: Place = home\nfact ammo = 3\nfact lit = false\n\
                       relation near(Place, Place)\naction rest {}\naction go(to: Place) {}\n";

/// A slip, a part of its one message, and whether its quick fix mends it.
const SLIPS: &[(&str, &str, bool)] = &[
    ("action a { when lit && lit }", "write `and`", true),
    ("action a { when lit || lit }", "write `or`", true),
    ("action a { when !lit }", "write `not`", true),
    ("action a { set !lit }", "write `not`", true),
    ("action a { when ammo = 0 }", "write `==`", true),
    ("action a { when ammo => 0 }", "write `>=`", true),
    ("action a { set ammo == 0 }", "write `=`", true),
    ("action a { set ammo++ }", "+= 1", true),
    ("action a { when lit == True }", "`true`", true),
    ("action a { if lit }", "`when`", true),
    ("action a { wehn lit }", "`when`", true),
    ("action a { do wait(.5) }", "0.5", true),
    ("action a { when lit, ammo > 0 }", "with `and`", false),
    ("action a { when 1 < ammo < 3 }", "cannot be chained", false),
    ("action a { when at }", "!= none", false),
    ("action a { when at == 3 }", "a Place with a number", false),
    ("action a { when near(at) }", "near(Place, Place)", false),
    ("action a { when near(at, home }", "`)`", false),
    ("action a { when ammo > }", "expected a value", false),
    ("action a { when exists(near(at, home)) }", "a variable and a condition", false),
    ("action a { set ammo }", "needs a value", false),
    ("action a { set lit += 1 }", "needs a number", false),
    ("action a(p: Place) { set p = home }", "a parameter", false),
    ("action a { do rest }", "is a task", false),
    ("action a { do wait(1) do wait(2) }", "only one `do`", false),
    ("action a { do ammo = wait(1) }", "no result", false),
    ("action a when lit {}", "inside its braces", false),
    ("action a(p) {}", "to: Place", false),
    ("action a(p: Plaec) {}", "`Place`", true),
    ("action a(n: int) {}", "`number`", true),
    ("action pause {}", "word of the language", false),
    ("action a {\n  when lit", "never closed", true),
    ("acton a {}\nsequence s { a }", "`action`", true),
    ("sequence s { rets }", "`rest`", true),
    ("sequence s { go(hoem) }", "`home`", true),
    ("sequence s { go(to: home) }", "just a value", false),
    ("sequence s { go(home park) }", "`,` or `)`", false),
    ("sequence s { rest if lit }", "`when`", true),
    ("sequence s { set lit }", "belongs in an `action`", false),
    ("sequence s { go(p) for p in Place }", "to: Place", false),
    ("sequence s { go(home) for n: number }", "goes through objects", false),
    ("sequence s { rest while lit when lit }", "in the order", false),
    ("sequence s {\n  sequnce inner {\n    rest\n  }\n}", "`sequence`", true),
    ("sequence s {\n  sequence inner { rest }\n  inner\n}", "top level", false),
    ("sequence s {\n  rest\nsequence t { s }\nsequence u { t }", "never closed", true),
    ("sequence s { rest } }", "closes nothing", true),
    ("sequence { rest }", "needs a name", false),
    ("fact target = none", "needs a type", false),
    ("fact more = ammo", "not a plain value", false),
    ("fact name = “Ada”", "straight double quotes", true),
    ("fact name = \"Ada", "never closed", false),
    ("fact home = 1", "declared twice", false),
    ("fact late", "starting value", false),
    ("type Door = front, back", "`|`", true),
    ("# a note", "`//`", true),
    ("agent other = rest", "`htn rest`", true),
    ("agent other = tre rest", "`tree`", true),
    ("agent other = fsm rest", "needs a `machine`", true),
    ("machine m { state s {} }\nagent other = tree m", "write `fsm`", true),
    ("goals g {}\nagent other = goals g", "`goap`", true),
    ("sequence s { inverter { rest } }\nagent other = htn s", "write `tree`", false),
    ("sequence s { cooldown { rest } }", "cooldown(2.5)", false),
    ("sequence s { inverter(2) { rest } }", "no arguments", false),
    ("sequence s { timeout(lit) { rest } }", "a number", false),
    ("sequence s {\n  paralel {\n    rest\n  }\n}", "`parallel`", true),
    ("sequence s { condition ammo }", "a number", false),
    ("machine m {}", "no states", false),
    ("machine m { state s {} rest }", "holds `state`s", false),
    ("machine m { state idle { goto idel } }", "`idle`", true),
    ("machine m { state s { goto s on } }", "`success` or `failure`", false),
    ("machine m { state s { sequence { goto s } } }", "directly inside a `state`", false),
    ("machine m { state s {} state s {} }", "declared twice", false),
    ("machine m { state s(p: Place) {} }", "first state", false),
    ("machine m { state s when lit {} }", "on a `goto`", false),
    ("machine m { state s { rest state t {} } }", "no steps of its own", false),
    ("machine m { state s { enter {} enter {} } }", "only one `enter`", false),
    ("machine m { state s { t } state t {} }", "`goto t`", false),
    ("machine m { state s {} state t {} }", "never entered", false),
    ("machine m { state s { goto u } state t(p: Place) { state u {} } }", "`t(…)`", false),
    ("machine m { state s {} }\nsequence s { m }", "whole brain", false),
    ("goals g { goal light when lit }", "`want`", false),
    ("goals g { goal light want lit }", "no action of this brain", false),
    ("utility goals g { goal want lit }", "needs a `score`", false),
    ("action a(n: number) { set lit }\ngoals g { using a goal want lit }", "every `n`", false),
    ("sequence s {}\ngoals g { using s }", "not an action", false),
    ("lookahead l { depth 2 }", "needs a `score`", false),
    ("lookahead l { score ammo depth 2.5 }", "whole number", false),
    ("lookahead l { score ammo dpeth 2 }", "`depth`", true),
    ("fact price(Place)", "with milk = 2", false),
    ("fact price(p: Place) = 0", "only the type", false),
    ("fact price() = 0", "at least one type", false),
    ("fact price(number) = 0", "arguments are objects", false),
    ("fact price(home) = 3", "an object, and a type goes here", false),
    ("fact price(Place) = { home: 1 }", "with milk = 2", false),
    ("fact price(Place) = 0 with { home = 1 }", "with milk = 2", false),
    ("fact price(Place) = 0 with home: 2", "`=` and a value", false),
    ("fact price(Place) = 0 with home = 2 park = 3", "`,` between", false),
    ("fact price(Place) = 0 with home = 2, home = 3", "declared twice", false),
    ("fact price(Place) = 0 with home = true", "a number is needed", false),
    ("fact price(Place) = 0 with hoem = 1", "`home`", true),
    ("fact price(Place) = 0 with shop = 1", "add it to the type `Place`", false),
    ("fact price(Place, Place) = 0 with home = 1", "length 2", false),
    ("fact price = 0 with home = 1", "takes no `with`", false),
    ("fact price(Place) = 0\naction a { when price > 0 }", "price(Place)", false),
    ("fact price(Place) = 0\naction a { when price[home] > 0 }", "arguments in `( )`", false),
    ("fact price(Place) = 0\naction a { set price[home] = 1 }", "arguments in `( )`", false),
    ("fact price(Place) = 0\naction a { when home.price > 0 }", "only a point has fields", false),
    ("fact price(Place) = 0\naction a { set home.price = 1 }", "only a point has fields", false),
    (
        "fact price(Place) = 0\naction a { do price(home) = roll(1, 6) }",
        "a fact with one value",
        false,
    ),
    ("action a { when price(home) > 0 }", "`fact price(Place) = 0`", false),
    ("shared logs = 3", "`fact` or `relation`", false),
    ("shared sense fact logs = 3", "without `sense`", false),
    ("global fact logs = 3", "`shared`", true),
    ("define x { ammo > 1 }", "define tired =", false),
    ("define x(p) = p == home", "`:` and a type", false),
    ("define x = x + 1", "in terms of itself", false),
    ("define x = y\ndefine y = x", "in terms of itself", false),
    ("define x = ammo\nfact y = x", "not a constant", false),
    ("define most = 3\nfact y = mots", "`most`", true),
    ("define x = 1\naction a { set x = 2 }", "cannot change", false),
    ("define x = lit\nsequence s { x }", "put it after `when`", false),
    ("define x = near(p, at)", "give `x` the parameter `p: Place`", false),
    ("const x = 1", "`define`", true),
    ("sequence s {\n  define x = lit\n  rest when x\n}", "top level", false),
    ("sense function far(p: Place) -> number", "type of its answer", false),
    ("sense function far(p: Place): number = true", "a number is needed", false),
    ("agent each number = htn rest", "goes through objects", false),
    ("agent each p: Place = htn rest", "only a type", false),
    ("agent each p in Place = htn go(p)", "only a type", false),
    ("agent every Place = htn rest", "agent each Villager", false),
    ("agent each home = htn rest", "such as `Place`", false),
    ("action a { when me == home }\nagent b = htn a", "is no object", false),
    ("action a { when self == home }\nagent each Place = htn a", "`me`", true),
    ("action a { set me = home }\nagent each Place = htn a", "cannot change", false),
    ("type V = v\naction a { when near(me, at) }\nagent each V = htn a", "is a V", false),
    ("action a { cost if lit then 1 }", "both parts", false),
    ("action a { cost if lit { 1 } else { 2 } }", "`then`", false),
    ("action a { cost lit ? 1 : 2 }", "if … then … else", false),
    ("action a { cost 1 if lit else 2 }", "if … then … else", false),
    ("action a { cost 1 + if lit then 1 else 2 }", "needs brackets", false),
    ("action a { cost if lit then 1 elif lit then 2 else 3 }", "`else if`", false),
    ("define x = if lit then 1 else home", "of one type", false),
    ("action a { set if lit then ammo = 1 }", "in the value", false),
    ("sequence s { if lit then rest else go(home) }", "`selector`", false),
    ("action a { cost ammo ^ 2 }", "pow(x, 2)", false),
    ("action a { cost ammo ** 2 }", "pow(x, 2)", false),
    ("action a { cost ammo mod 2 }", "`%`", false),
    ("action a { cost mod(ammo, 2) }", "`%`", false),
    ("action a { set ammo %= 2 }", "x = x % 2", false),
    ("action a { cost Math.floor(ammo) }", "`.`", false),
    ("action a { cost clamp(ammo, 1) }", "low: number", false),
    ("action a { cost count(Place) }", "a variable and a condition", false),
    ("action a { cost count(p in Place, true) }", "`:` and a type", false),
    ("action a { cost sum(1, 2) }", "a variable and a number", false),
    ("action a { cost at.x }", "a point is needed", false),
    ("action a { set now = 1 }", "the time", false),
    ("action a { cost random(1, 6) }", "roll(1, 6)", false),
    ("action a { do ammo = random(1, 6) }", "roll(1, 6)", false),
    ("action a { set ammo = roll(1, 6) }", "is an operator", false),
    ("action a { do ammo = roll(6) }", "low: number, high", false),
    ("action a { set forall(p: Place, lit, ammo = 1) }", "one effect", false),
    ("action a { set forall(p in Place, near(p, p)) }", "`:` and a type", false),
    ("action a { set near(p, p) for p: Place }", "forall(g: Good", false),
    ("action a { finally { set lit } }", "`finally not aiming`", false),
    ("action a { finally set lit }", "`finally not aiming`", false),
    ("sequence s { rest finally { rest } }", "runs no steps", false),
    ("sequence s { rest finally lit }", "finally { set", false),
    ("sequence s { finally { set lit } rest }", "after the last step", false),
    ("sequence s { rest } finally { set lit }", "inside the block", false),
    ("sequence s {\n  try { rest }\n  finally { set lit }\n}", "inside the block", false),
    ("sequence s { claim home { rest } }", "claim(bench)", false),
    ("sequence s {\n  claim(home)\n  go(home)\n}", "in braces", false),
    ("sequence s { claim(ammo) { rest } }", "only an object", false),
    ("sequence s {\n  lock(home) { rest }\n}", "`claim`", true),
    ("action a { claim(home) }", "around steps", false),
    ("action a { do claim(home) }", "around steps", false),
    ("sequence s { retry { rest } }", "retry(3)", false),
    ("sequence s { retry 3 { rest } }", "in brackets", false),
    ("sequence s { race { rest } }\nagent b = htn s", "write `tree`", false),
    ("sequence s { uninterruptible rest }", "in braces", false),
    ("uninterruptible action a {}", "around the call", false),
    ("reactive selector s { rest }", "only a `sequence`", false),
    ("reactive s { rest }", "`reactive sequence", false),
    ("utility(1, 2) selector s { rest score 1 }", "one margin", false),
    ("utility selector(1) s { rest score 1 }", "utility(2) selector", false),
    ("random selector s { rest weight 2  go(home) }", "`score`", false),
    ("world infiltraton", "`infiltration`", false),
    ("rules { speed = 1 }", "no rules", false),
    ("action a { when health > 3 }", "world infiltration", false),
];

fn mended(source: &str, problem: &Problem) -> String {
    let (fix, units) = (problem.fix.as_ref().unwrap(), source.encode_utf16().collect::<Vec<_>>());
    let text = |units| String::from_utf16(units).unwrap();
    text(&units[..fix.from as usize]) + &fix.text + &text(&units[fix.to as usize..])
}

#[test]
fn one_slip_gets_one_message_that_names_it() {
    let mut wrong = Vec::new();
    for (slip, hint, fixable) in SLIPS {
        let source = format!("{PRELUDE}{slip}\nagent npc = htn rest\n");
        let problems = check(&source);
        let lines = 8..8 + slip.lines().count() as u32;
        let fine = matches!(&problems[..], [only] if lines.contains(&only.line)
            && format!("{} {}", only.message, only.help.as_deref().unwrap_or("")).contains(hint)
            && (!fixable || check(&mended(&source, only)).is_empty()));
        if !fine {
            wrong.push(format!("{slip}\n{problems:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn later_errors_are_found_past_earlier_ones() {
    let source =
        format!("{PRELUDE}action a {{ when }}\nfact = 3\nsequence s {{ gone }}\nagent npc = htn s");
    assert_eq!(check(&source).iter().map(|problem| problem.line).collect::<Vec<_>>(), [8, 9, 10]);
}

#[test]
fn the_examples_have_no_problems() {
    for example in EXAMPLES {
        assert_eq!(check(example.source), [], "{}", example.name);
    }
}

#[test]
fn the_stock_brain_can_be_added_to_each_example() {
    for example in EXAMPLES.iter().filter(|example| example.source.contains("world infiltration")) {
        let mut session = Session::new(1);
        session.load(example.source);
        let has_own = |name: &str| example.source.contains(&format!("agent {name} "));
        let agents = session.view().unwrap().agents;
        for guard in agents.iter().filter(|a| a.role == "guard" && !has_own(&a.name)).take(1) {
            session.select(guard.id);
            let stock = session.view().unwrap().stock_brain.unwrap();
            assert_eq!(session.edit(&format!("{}\n{stock}", example.source)), []);
            assert_eq!(session.view().unwrap().stock_brain, None);
        }
    }
}

#[test]
fn names_are_compared_in_nfc() {
    let program = Program::compile("action sen\u{303}al {}  agent npc = htn señal").unwrap();
    assert_eq!(program.plan(&PlanRequest::default()).unwrap().steps, ["señal"]);
}

#[test]
fn a_mangled_source_is_refused_or_runs() {
    let scraps = [
        "{", "}", "(", ")", "\"", "\"\"\"", ",", "=", ":", "\n", "é", "😀", "'", "/*", " for ",
        " not ", "-", "\0",
    ];
    let mut random = Random::new(1, "mangle");
    let mut refused = 0;
    for round in 0..2_000 {
        let mut chars: Vec<char> = EXAMPLES[round % EXAMPLES.len()].source.chars().collect();
        for _ in 0..=random.below(3) {
            let start = random.below(chars.len() as u32) as usize;
            let end = (start + random.below(12) as usize).min(chars.len());
            chars.splice(
                start..end,
                random.pick(&scraps).unwrap().chars().take(random.below(6) as usize),
            );
        }
        let source: String = chars.into_iter().collect();
        let length = source.encode_utf16().count() as u32;
        assert!(
            highlight(&source)
                .chunks(3)
                .all(|stretch| stretch[0] < stretch[1] && stretch[1] <= length)
        );
        let mut session = Session::new(1);
        assert!(session.load(&source).iter().all(|p| p.from <= p.to && p.to <= length), "{source}");
        refused += usize::from(session.advance(3) == 0);
    }
    assert!((500..1_950).contains(&refused), "{refused}");
}
