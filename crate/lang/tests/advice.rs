//! If a newcomer does what a message says, the file is right.

use skulk_run::{Problem, Replacement, check};

const SHOP: &str =
    "type Place = home | park\nfact at: Place = home\nfact ammo = 3\nfact full = false
relation near(Place, Place)\noperator look: Place\naction rest {}\naction go(to: Place) {}
action pick { do at = look() }\nagent npc = htn rest\n";
const SPY: &str = "world infiltration\naction rest {}\naction go(to: Thing) { do move_to(to) }
agent spy = htn rest\n";

fn said(problem: &Problem) -> String {
    format!("{}: {}", problem.message, problem.help.as_deref().unwrap_or_default())
}

/// These sources are ASCII.
fn changed(source: &str, Replacement { from, to, text }: &Replacement) -> String {
    [&source[..*from as usize], text, &source[*to as usize..]].concat()
}

/// The source after each quick fix for a problem, and with each whole declaration in its help.
fn followings(source: &str, problem: &Problem) -> Vec<String> {
    let fixes =
        skulk_editor::quick_fixes(source).into_iter().filter(|it| it.problem.from == problem.from);
    let fixes = problem.fix.clone().into_iter().chain(fixes.map(|fix| fix.change));
    let is_declaration = |code: &&str| {
        let words =
            ["fact", "relation", "type", "operator", "action", "machine", "goals", "lookahead"];
        code.split_once(' ').is_some_and(|(word, _)| words.contains(&word)) && !code.contains('…')
    };
    let quoted = problem.help.as_deref().unwrap_or_default().split('`').skip(1).step_by(2);
    let declared = quoted.filter(is_declaration).map(|line| format!("{source}\n{line}"));
    fixes.map(|fix| changed(source, &fix)).chain(declared).collect()
}

/// Each has one slip, perhaps in several places.
const WRONG: &[(&str, &[&str])] = &[
    (
        SHOP,
        &[
            "action a { when tired }",
            "action a { when done }",
            "action a { when fuel > 0 }",
            "action a { when amo }",
            "action a { set man = 2 }",
            "action a { set gone }",
            "action a { set hone = park }",
            "action a { do wait(delay) }",
            "action a { when mood == \"glad\" }",
            "action a { when hunger > 3 }",
            "action a { set target = none }",
            "action a { when target != none  set target = at }",
            "action a { when locked(at) }",
            "action a { set road(at, home) }",
            "action a { when at == shop }",
            "action a { do target = look() }",
            "action a { do say(\"hi\", ammo) }",
            "action a { do ammo = count_up() }",
            "action walk { do walk() }",
            "action a { when full&&full }",
            "action a { when!full }",
            "action a { when full||!full }",
            "action a(d: Door) {}",
            "fact gate: Door = front",
            "fact goal: Place = shop",
            "sequence s { go(next) }",
            "sequence s { go(next) when near(at, next) }",
            "sequence s for p: Place when near(p, next) {}",
            "sequence s { store }",
            "sequence s { store  rest }",
            "sequence s { go_to(home, 2) }",
            "sequence s { wait(1) }",
            "sequence s { full }",
            "sequence s { ammo }",
            "sequence s { rest wen full }",
            "goals g { using hop }",
            "agent b = fsm brain",
            "agent b = goap brain",
            "agent b = lookahead brain",
            "machine m { state s {} }  agent b = m",
            "goals g {}  agent b = gaop g",
            "goals g {}  agent b = planner g",
            "sequence s { inverter { rest } }  agent b = fsm s",
            "test \"t\" { expect always(calm) }",
            "test \"t\" { expect mean(fuel) > 1 }",
            "test \"t\" { expect done(hop) }",
            "test \"t\" { given cash = 3  plan == [rest] }",
            "selector s { rest  go(home) when full  go(park) when ammo > 0 }",
            "sequence s { pick  rest when at == park }",
            "sequence s { pick when full  go(p) for p: Place when near(at, p) }",
            "selector choose { pick }  sequence s { choose  go(at) }",
        ],
    ),
    (
        SPY,
        &[
            "action a { when smells(me) }",
            "action a { when hunger > 3 }",
            "action a { when load > 3 }",
            "action a { do move_to(spot) }",
            "action a { do cross(way) }",
            "action a { do move_to(spot) }  action b { do spot = closest_cover() }",
            "action a { do spot = closest_medkit() }  action b { do spot = closest_cover() }",
            "action a { do access = select_access() }  action b { do cross(access) }",
            "action a(d: Door, c: Cover) { set tried(d), tried(c) }",
            "sequence s { go(medkit) }",
            "sequence s { go(door) when open(door) }",
            "sequence s { rest when distance(guard) < 3 }",
            "sequence s { move_to(tile(1, 2)) }",
            "sequence s for d: Door, c: Cover { visit(d)  visit(c) }",
            "fact out = false  action a { set out }  goals g { goal when reachable(me, cover) want out }",
        ],
    ),
    (
        "",
        &[
            "action a { do move_to(tile(1, 2)) }  agent spy = htn a",
            "action a { when hunger > 3 }  agent rabbit = htn a",
            "action a { do move_to(1, 2) }  agent npc = htn a",
            "machine m { state s {} }",
            "repeater r { a }  action a {}",
        ],
    ),
];

#[test]
fn every_fix_and_declaration_that_is_advised_mends_the_file() {
    let mut wrong = Vec::new();
    for (prelude, slips) in WRONG {
        for slip in *slips {
            let source = format!("{prelude}{slip}");
            let before = check(&source);
            let ways = followings(&source, before.first().expect(slip));
            if ways.is_empty() {
                wrong.push(format!("{slip}\n  has no advice to follow: {}", said(&before[0])));
            }
            for way in ways {
                let after = check(&way);
                let is_old = |it: &Problem| before.iter().any(|old| old.message == it.message);
                if after.len() >= before.len() || !after.iter().all(is_old) {
                    let after = Vec::from_iter(after.iter().map(said));
                    wrong.push(format!("{slip}\n  {}\n{way}\n  {after:?}", said(&before[0])));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn advice_in_words_leads_to_a_right_file() {
    for (prelude, slip, advice, followed) in [
        (
            SPY,
            "action hide { do move_to(cover) }",
            "give `hide` the parameter `cover: Cover`, and call it in a `sequence` as `hide(cover) for cover: Cover`",
            "action hide(cover: Cover) { do move_to(cover) }  sequence s { hide(cover) for cover: Cover }",
        ),
        (
            SPY,
            "action a { when smells(me) }",
            "are `detected`, `hidden`,",
            "action a { when detected }",
        ),
        (
            SPY,
            "action a { do dance() }",
            "`make_noise`, `move_to`, `roll`, `select_access`",
            "action a { do fail() }",
        ),
        (SPY, "fact way: Door = door", "start it as `none`", "fact way: Door = none"),
        (SPY, "fact way = none", "`fact way: Thing = none`", "fact way: Thing = none"),
        (SHOP, "fact n: Count = 3", "write `number`", "fact n: number = 3"),
        (SHOP, "fact name = Ada", "put it in quotes", "fact name = \"Ada\""),
        (SHOP, "fact a = b  fact b = 1", "a plain value", "fact a = 1  fact b = 1"),
        (SHOP, "action a { set full = 1 }", "write `true`", "action a { set full = true }"),
        (SHOP, "action a { set not ammo = 1 }", "remove the `not`", "action a { set ammo = 1 }"),
        (
            SHOP,
            "action a { set cost_of(2) = 1 }",
            "with a value for each object",
            "fact cost_of(Place) = 0  action a { set cost_of(at) = 1 }",
        ),
        (
            SHOP,
            "action a { set full }  utility goals g { goal want full }",
            "before its `want`",
            "action a { set full }  utility goals g { goal score 1 want full }",
        ),
        (
            SHOP,
            "action try { do fail() }  selector s { try  rest }",
            "can always be planned: give that one a `when`. If it fails as it runs",
            "action try { when not full  do fail()  failed full }  selector s { try  rest }",
        ),
    ] {
        let source = format!("{prelude}{slip}");
        let problems = check(&source);
        assert!(matches!(&problems[..], [only] if said(only).contains(advice)), "{problems:?}");
        assert_eq!(
            skulk_editor::quick_fixes(&source).len(),
            usize::from(slip.contains("smells")),
            "{slip}"
        );
        assert_eq!(check(&format!("{prelude}{followed}")), []);
    }
}

#[test]
fn an_unknown_name_beside_an_object_may_be_a_fact() {
    let source = "type Place = home | shop  action a { when at == home }  agent npc = htn a";
    let problem = &check(source)[0];
    assert!(said(problem).contains("declare `fact at: Place = home`"), "{problem:?}");
    for followed in followings(source, problem) {
        assert_eq!(check(&followed), [], "{followed}");
    }
}

#[test]
fn a_result_that_the_plan_reads_too_early_is_warned_of() {
    for (text, place) in [
        ("action a { when at == park }  sequence s { pick $ a }", "at == park"),
        ("action a { while at == park }  sequence s { pick $ a }", "at == park"),
        ("sequence s { pick $ sequence while at == park { rest } }", "at == park"),
        (
            "sequence s { go(p) for p: Place by n }  action b { do n = count() }  sequence t { b $ s }",
            "n }",
        ),
        (
            "action b { do n = count() }  sequence t score n {}  sequence s { b $ utility selector { t } }",
            "n {}",
        ),
        ("sequence t { sequence { pick } }  sequence u { go(at) }  sequence s { t $ u }", "at) }"),
        ("selector s { sequence when at == park {}  sequence { pick $ s } }", "at == park"),
        ("action a { set last = at }  sequence s { pick $ a  go(last) }", "at }"),
        (
            "action a { set near(at, home) }  sequence s { pick $ a  rest when near(park, home) }",
            "at, home",
        ),
        ("action b { do n = count()  set n += 1 }  sequence s { b $ rest when n > 1 }", "n > 1"),
    ] {
        let source =
            format!("{SHOP}fact n = 0  fact last: Place = home  operator count: number\n{text}");
        let early = source.replace('$', "");
        let problems = check(&early);
        let is_it = |it: &Problem| {
            early[it.from as usize..].starts_with(place) && said(it).contains("put a `pause` after")
        };
        assert!(matches!(&problems[..], [only] if is_it(only)), "{text}: {problems:?}");
        assert_eq!(check(&source.replace('$', "pause")), [], "{text}");
    }
}

#[test]
fn a_result_that_is_read_in_time_is_not() {
    for text in [
        "operator walk(to: Place)  action a { do walk(at) }  sequence s { pick  a }",
        "fact last: Place = home  action a { set last = at }  sequence s { pick  a  pause  go(last) }",
        "action guess { do at = look()  predict at = park }  sequence s { guess  go(at) }",
        "action reset { set at = home }  sequence s { pick  reset  go(at) }",
        "sequence s while at != none { go(at)  pick  rest }",
        "selector s { pick when at == none  go(at) }",
        "sequence s { selector { sequence when full { pick  pause }  rest }  go(at) }",
        "sequence s { pick  go(at) }  agent other = tree s",
    ] {
        assert_eq!(check(&format!("{SHOP}{text}")), [], "{text}");
    }
}
