//! What a file adds to a building: names for its objects, brains for single bodies, a legend and laws.

use skulk_model::TICKS_PER_SECOND;
use skulk_run::{InputKind, PlanRequest, Program, Run, Severity, check};
use skulk_session::Session;
use skulk_worlds::Focus;

const TWO_ROOMS: &str = "###########|#@.a.A..%>#|###########|#1..#2..#|#########";
const BASE: &str = "world infiltration
    action go(to: place) { do move_to(to) }  action rest { do wait(100) }";

/// Rows are split at `|`.
fn source(level: &str, items: &str) -> String {
    format!("{BASE}\n{items}\nlevel \"\"\"\n{}\n\"\"\"\n", level.replace('|', "\n"))
}

fn compile(level: &str, items: &str) -> Program {
    Program::compile(&source(level, items)).unwrap()
}

fn plan_of(program: &Program, agent: &str, task: Option<&str>) -> Vec<String> {
    let (agent, task) = (Some(agent.into()), task.map(String::from));
    program.plan(&PlanRequest { agent, task, ..PlanRequest::default() }).unwrap().steps
}

fn play(program: &Program, seconds: u32) -> Run {
    let mut run = Run::new(program, 1);
    run.run_until(seconds * TICKS_PER_SECOND);
    run
}

fn step_of(run: &mut Run, agent: &str) -> String {
    run.decide();
    let id = run.find_agent(agent).unwrap();
    let (plan, step) = run.agent(id).brain.current().unwrap();
    run.naming(id).step(step.action, plan.args(step))
}

/// Each as its severity, its message and its help.
fn problems(level: &str, items: &str) -> Vec<(Severity, String, String)> {
    let found = check(&source(level, items)).into_iter();
    found.map(|it| (it.severity, it.message, it.help.unwrap_or_default())).collect()
}

#[test]
fn a_spy_walks_to_objects_by_their_names() {
    let items = "rules { map_known = true }  define way_out = exit  agent spy = htn job(button_a)
        sequence job(b: Button) when opens(b, door_A) { go(b)  go(cover_1)  go(way_out) }";
    let program = compile(TWO_ROOMS, items);
    assert_eq!(program.warnings(), []);
    assert_eq!(plan_of(&program, "spy", None), ["go(button_a)", "go(cover_1)", "go(exit)"]);
    assert_eq!(play(&program, 5).outcome(), Some("escaped"));
}

#[test]
fn a_name_is_none_on_a_level_that_lacks_it() {
    let items = "agent spy = htn job  selector job { rest when guard_2 == none  go(guard_2) }";
    let program = compile(TWO_ROOMS, items);
    assert_eq!(plan_of(&program, "spy", None), ["go(guard_2)"]);
    for (level, step) in [
        ("@>#1", "rest"),
        ("generated(guards: 1)", "rest"),
        ("generated(guards: 2)", "go(guard_2)"),
    ] {
        assert_eq!(plan_of(&program.with_level(level).unwrap(), "spy", None), [step], "{level}");
    }
}

#[test]
fn a_name_that_no_level_of_the_file_has_gets_a_warning() {
    let warned = |level, more: &str| {
        let found = problems(level, &format!("agent spy = htn rest  {more}"));
        assert!(found.iter().all(|it| it.0 == Severity::Warning), "{found:?}");
        found.into_iter().map(|it| format!("{}. {}", it.1, it.2)).collect::<Vec<_>>()
    };
    let several = "the level has no `exit`, so this is `none`. \
        it has several, from `exit_1` on, in reading order";
    assert_eq!(warned(">@>", "define goal = exit"), [several]);
    let lone = "the level has no `exit_1`, so this is `none`. it has only one, which is `exit`";
    assert_eq!(warned("@>", "define goal = exit_1"), [lone]);
    let unused = "the level has no `guard_7`, so this brain is not used. ";
    assert_eq!(warned("@>", "agent guard_7 = htn rest"), [unused]);
    let test = "test \"t\" { level \"\"\"\n@>7\n\"\"\"  expect guard_7 != none }";
    assert_eq!(warned("@>", test), [""; 0]);
}

#[test]
fn a_misspelt_name_is_an_error_that_offers_the_right_one() {
    let typos =
        [("exitt", "exit"), ("gaurd_2", "guard_2"), ("guard2", "guard_2"), ("door_a", "door_A")];
    for (typo, meant) in typos.into_iter().chain([("button_A", "button_a")]) {
        let [(severity, _, help)] =
            &problems(TWO_ROOMS, &format!("agent spy = htn go({typo})"))[..]
        else {
            panic!("{typo}")
        };
        assert!(*severity == Severity::Error && help.contains(&format!("`{meant}`?")), "{help}");
    }
    for typo in ["guard_leg", "guard_10", "cover", "room_0"] {
        let found = problems(TWO_ROOMS, &format!("agent spy = htn go({typo})"));
        assert_eq!(found[0].1, format!("there is no fact, relation or object called `{typo}`"));
    }
    let found = problems(TWO_ROOMS, "agent spy = htn rest  agent gaurd_2 = htn rest");
    assert!(found[0].2.contains("`guard_2`?"), "{found:?}");
}

#[test]
fn a_files_own_names_go_before_the_levels() {
    let items = "agent spy = htn job  fact door_A = 3  type Goal = exit_1
        sequence job for exit: Button when door_A == 3 { go(exit)  mark(exit_1) }
        action mark(g: Goal) {}";
    let program = compile(TWO_ROOMS, items);
    assert_eq!(plan_of(&program, "spy", None), ["go(button_a)", "mark(exit_1)"]);
}

#[test]
fn starting_values_may_name_objects() {
    let items = "agent spy = htn job  fact goal = button_a  shared fact lost: Thing = door_Z
        fact rank(Guard) = 0 with guard_2 = 5, guard_9 = 1
        shared relation pal(Guard, Guard) = (guard_1, guard_2)
        sequence job when rank(guard_2) == 5 and rank(guard_1) == 0 and lost == none
            and pal(guard_1, guard_2) and not pal(guard_2, guard_1) { go(goal) }";
    let program = compile(TWO_ROOMS, items);
    assert_eq!(plan_of(&program, "spy", None), ["go(button_a)"]);

    // A guard that leaves the stock brain starts with them too.
    let edited = compile(TWO_ROOMS, &format!("{items}  agent guard_1 = htn job"));
    let mut run = play(&program, 1);
    run.apply(&InputKind::Edit(edited.source.to_string())).unwrap();
    assert_eq!(step_of(&mut run, "guard_1"), "go(button_a)");
    assert!(!compile(TWO_ROOMS, &items.replace("= 5,", "= 6,")).can_take_over(&program));
}

#[test]
fn one_body_has_a_brain_of_its_own_and_the_others_keep_their_roles() {
    let items =
        "agent spy = htn rest  agent spy_2 = tree go(exit)  agent guard_2 = htn go(post(0))";
    let program = compile("@@>#1#2", items);
    assert_eq!(plan_of(&program, "spy_1", None), ["rest"]);
    assert_eq!(plan_of(&program, "spy_2", None), ["go(exit)"]);
    assert_eq!(plan_of(&program, "guard_1", None)[0], "guard_walk");
    assert_eq!(plan_of(&program, "guard_2", None), ["go((6.5, 0.5))"]);
    assert_eq!(plan_of(&program, "guard_2", Some("rest")), ["rest"]);

    let run = play(&program, 0);
    let leads = run.agent_ids().filter(|id| run.is_lead(*id)).map(|id| run.name_of(id));
    assert_eq!(leads.collect::<Vec<_>>(), ["spy_1", "spy_2"]);
    let elsewhere = |items| play(&compile("@>#1", items), 2).checksum();
    assert_eq!(elsewhere(items), elsewhere("agent spy = htn rest"));
}

#[test]
fn a_bodys_brain_is_checked_against_its_role() {
    let found = problems(TWO_ROOMS, "agent spy = htn rest  agent guard_1 = htn go(shelter())");
    assert_eq!(found[0].1, "the guard_1 has no `shelter`, but the guard_1's tasks use it");
    let found = problems("@@>", "agent spy_1 = htn rest");
    assert_eq!(found[0].1, "the spy has no brain");
    assert!(found[0].2.ends_with("for any that has no line of its own"));
}

#[test]
fn an_edit_gives_a_body_its_own_brain_and_takes_it_back() {
    let [stock, own] = ["", "agent guard_1 = htn rest"]
        .map(|line| source(TWO_ROOMS, &format!("agent spy = htn rest  {line}")));
    let mut run = play(&Program::compile(&stock).unwrap(), 1);
    run.apply(&InputKind::Edit(own.clone())).unwrap();
    assert_eq!(step_of(&mut run, "guard_1"), "rest");
    assert!(step_of(&mut run, "guard_2").starts_with("guard_"));
    run.act();
    run.apply(&InputKind::Edit(stock)).unwrap();
    assert_eq!(step_of(&mut run, "guard_1"), "guard_walk");

    let mut session = Session::new(1);
    session.edit(&own);
    let offered = [1, 2].map(|agent| {
        session.select(agent);
        session.view().unwrap().stock_brain.is_some()
    });
    assert_eq!(offered, [false, true]);
}

const VAULT: &str = "##########|#@.$+..T>#|#...#.$..#|##########";
const LOOT: &str =
    "type Coin  type Prize = trophy | unplaced  legend { \"$\" = Coin  \"T\" = trophy }
    action ask(yes: bool) { when yes }";

#[test]
fn a_spy_knows_the_legends_things_in_the_rooms_that_it_knows() {
    let program = compile(VAULT, &format!("{LOOT}  agent spy = htn rest"));
    assert_eq!(program.warnings(), [], "`T` is no door");
    let holds = |it: &str| !plan_of(&program, "spy", Some(&format!("ask({it})"))).is_empty();
    assert!(holds("distance(coin_1) == 2 and route(me, coin_1) == 2 and sees(coin_1)"));
    assert!(holds("reachable(coin_1, me) and not reachable(me, trophy) and not sees(trophy)"));
    assert!(holds("distance(trophy) > 1000 and distance(unplaced) > 1000"));
    let known = program.with_rule("map_known=true").unwrap();
    assert_eq!(
        plan_of(&known, "spy", Some("ask(route(me, trophy) == 6 and sees(trophy))")).len(),
        1
    );
}

#[test]
fn the_legends_things_are_described_under_their_present_names() {
    let text = source(VAULT, &format!("{LOOT}  agent spy = htn rest"));
    let mut run = play(&Program::compile(&text).unwrap(), 1);
    let told = |run: &Run| {
        let focus = Focus { agent: run.first_lead(), ..Focus::default() };
        run.world.presentation().describe(&focus).join(" ")
    };
    assert!(told(&run).contains("In its room: coin_1. coin_1 is in room_1 at tile(3, 1)."));
    run.apply(&InputKind::Edit(text.replace("trophy", "cup"))).unwrap();
    assert!(told(&run).contains("cup is in room_2 at tile(7, 1)."), "{}", told(&run));
}

#[test]
fn a_tile_that_is_in_neither_the_world_nor_the_legend_is_an_error() {
    let found = problems("@$&>", &format!("{LOOT}  agent spy = htn rest"));
    assert_eq!(found.iter().map(|it| it.1.as_str()).collect::<Vec<_>>(), ["unknown tile `&`"]);
}

#[test]
fn laws_outcomes_and_metrics_make_a_game_of_it() {
    let items = format!(
        "{LOOT}  rules {{ map_known = true }}  agent spy = htn job
        shared fact taken(Coin) = false  shared fact clock = 0
        sequence job for c: Coin when not taken(c) by distance(c) {{ sneak(c) }}
        action sneak(c: Coin) {{ do sneak_to(c) }}
        whenever distance(c) < 0.1 for c: Coin {{ set taken(c) = true }}
        every 0.5 seconds {{ set clock += 1 }}
        metric coins = count(c: Coin, taken(c))  metric halves = clock
        outcome rich when forall(c: Coin, taken(c))"
    );
    let program = compile(VAULT, &items);
    let run = play(&program, 10);
    assert_eq!(run.outcome(), Some("rich"));
    assert_eq!(["coins", "halves", "escaped"].map(|it| run.metric(it)), [2.0, 1.0, 0.0].map(Some));
    assert_eq!(play(&program.with_level("@$$$.>").unwrap(), 10).metric("coins"), Some(3.0));
}

#[test]
fn an_outcome_over_a_guards_senses_counts_stock_guards_beside_one_with_its_own_brain() {
    let items =
        "agent spy = htn rest  agent guard_1 = htn rest  outcome seen when intruder != none";
    assert_eq!(play(&compile("1#2.@.>", items), 2).outcome(), Some("seen"));
}
