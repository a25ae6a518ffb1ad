//! Sight, noise and knock-outs, as a file uses them.

use skulk_model::TICKS_PER_SECOND;
use skulk_run::{Event, PlanRequest, Program, Run};
use skulk_worlds::Focus;

/// The guard stands at (9, 1) and faces west, where the spy is on its way to cover.
const FACING: &str = "#############|#@%......1.>#|#...........#|#############";
/// The guard stands at (4, 1) and faces east, with the spy behind it.
const BACK_TURNED: &str = "#############|#@..1......>#|#...........#|#############";
/// A wall parts the guard from the spy, but for a way round at the bottom.
const WALLED: &str = "###########|#@..#1...>#|#...#.....#|#.........#|###########";
const SENTRY: &str = "agent guard = htn rest";

/// The spy takes each of the operators in turn, and then rests. Rows are split at `|`.
fn source(level: &str, operators: &[&str], more: &str) -> String {
    let actions = operators.iter().enumerate().map(|(n, operator)| {
        let (params, call) = match operator.contains("(g)") {
            true => ("(g: Guard)", format!("op_{n}(g) for g: Guard")),
            false => ("", format!("op_{n}")),
        };
        let effects = "set step += 1  failed step += 1";
        let action = format!("action op_{n}{params} {{ do {operator}  {effects} }}\n");
        (action, format!("{call} when step == {n}\n"))
    });
    let (actions, calls): (String, String) = actions.unzip();
    format!(
        "world infiltration  agent spy = htn script  fact step = 0\n{more}\n{actions}
        selector script {{ {calls} rest }}  action rest {{ do wait(100) }}
        level \"\"\"\n{}\n\"\"\"",
        level.replace('|', "\n")
    )
}

fn play(source: &str, seconds: u32) -> (Run, Vec<Event>) {
    let mut run = Run::new(&Program::compile(source).unwrap(), 1);
    run.record_events();
    run.run_until(seconds * TICKS_PER_SECOND);
    let events = run.take_events();
    (run, events)
}

fn ticks_of(events: &[Event], agent: &str, event: &str) -> Vec<u32> {
    events.iter().filter(|it| it.agent == agent && it.event == event).map(|it| it.tick).collect()
}

fn failures(source: &str) -> Vec<String> {
    play(source, 4)
        .1
        .into_iter()
        .filter(|it| it.agent == "spy")
        .filter_map(|it| it.reason)
        .collect()
}

fn guard_starts(events: &[Event]) -> Vec<&str> {
    let starts = events.iter().filter(|it| it.agent == "guard_1" && it.event == "start");
    starts.filter_map(|it| it.step.as_deref()).collect()
}

fn description(run: &Run) -> String {
    run.world.presentation().describe(&Focus::default()).join(" ")
}

/// Whether a condition holds for an agent at the start.
fn holds(level: &str, rules: &str, agent: &str, condition: &str) -> bool {
    let more = format!("rules {{ {rules} }}  action ask {{ when {condition} }}");
    let program = Program::compile(&source(level, &[], &more)).unwrap();
    let (agent, task) = (Some(agent.into()), Some("ask".into()));
    !program.plan(&PlanRequest { agent, task, ..PlanRequest::default() }).unwrap().steps.is_empty()
}

#[test]
fn a_spy_sees_all_round_as_far_as_walls_and_its_sight_allow() {
    let sees = |rules, what: &str| holds(WALLED, rules, "spy", what);
    assert!(sees("", "sees(tile(1, 3)) and sees(tile(3, 1)) and sees(me)"));
    assert!(sees("", "sees(tile(4, 1)) and not sees(tile(5, 1))"), "a wall, but not beyond it");
    assert!(sees("spy_sight = 1.5", "sees(tile(2, 2)) and not sees(tile(3, 1))"));
    assert!(sees("", "not sees(none) and not sees(tile(99, 1))"));
    assert!(holds(FACING, "", "spy", "exists(g: Guard, sees(g))"));
    assert!(holds("#@.A.a>#", "", "spy", "exists(d: Door, sees(d)) and not sees(tile(4, 0))"));
}

#[test]
fn a_guard_sees_what_is_in_its_cone() {
    let condition = "sees(tile(11, 1)) and not sees(tile(2, 1)) and not sees(tile(4, 2))";
    assert!(holds(BACK_TURNED, "", "guard_1", condition));
    assert!(holds(BACK_TURNED, "guard_sight = 3", "guard_1", "not sees(tile(11, 1))"));
}

#[test]
fn the_stock_guard_comes_to_a_noise_looks_round_and_goes_back_to_its_post() {
    let (_, events) =
        play(&source(WALLED, &["throw_to(tile(1, 3))"], "rules { guard_sight = 0 }"), 25);
    assert_eq!(ticks_of(&events, "spy", "noise"), [14]);
    assert_eq!(ticks_of(&events, "guard_1", "heard"), [14]);
    let starts = guard_starts(&events);
    let from = starts.iter().position(|it| *it == "guard_approach((1.5, 3.5))").unwrap();
    let rest = ["guard_stand(2)", "guard_look(120)", "guard_look(-240)", "guard_give_up"];
    assert_eq!(starts[from + 1..][..4], rest);
    assert_eq!(starts[from + 5], "guard_walk");
}

#[test]
fn a_noise_carries_as_far_as_its_rule() {
    for (range, heard) in [(4.0, 1), (3.9, 0)] {
        let rules = format!("rules {{ noise_range = {range} }}");
        let (_, events) = play(&source(WALLED, &["make_noise()"], &rules), 1);
        assert_eq!(ticks_of(&events, "guard_1", "heard").len(), heard);
    }
}

#[test]
fn a_second_noise_turns_the_guard_and_one_out_of_reach_is_given_up() {
    let throws = ["throw_to(tile(1, 3))", "throw_to(tile(3, 2))"];
    let (_, events) = play(&source(WALLED, &throws, ""), 2);
    let walks = ["guard_approach((1.5, 3.5))", "guard_approach((3.5, 2.5))"];
    assert!(guard_starts(&events).ends_with(&walks), "{:?}", guard_starts(&events));

    let (run, events) = play(&source("#@>#1.#", &["make_noise()"], ""), 1);
    assert!(guard_starts(&events).contains(&"guard_give_up"));
    assert!(description(&run).contains("is calm"));
}

#[test]
fn a_throw_needs_floor_in_sight_and_range() {
    let why = |target: &str| {
        failures(&source(WALLED, &[&format!("throw_to({target})")], "rules { throw_range = 4 }"))
    };
    assert_eq!(why("tile(3, 3)"), [""; 0]);
    assert_eq!(why("tile(5, 3)"), ["its target is further away than `throw_range`"]);
    assert_eq!(why("tile(5, 1)"), ["its target is out of sight"]);
    assert_eq!(why("tile(4, 1)"), ["its target is a wall or a shut door"]);
    assert_eq!(why("none"), ["its target is `none`, has gone, or is not known to the agent"]);
}

#[test]
fn the_text_view_tells_of_a_noise_for_a_second() {
    let source = source(WALLED, &["throw_to(tile(3, 2))"], SENTRY);
    let [soon, later] = [1, 2].map(|seconds| description(&play(&source, seconds).0));
    assert!(soon.contains("spy has just made a noise at tile(3, 2)."), "{soon}");
    assert!(!later.contains("just made") && later.contains("has heard a noise at tile(3, 2)."));
}

#[test]
fn a_guard_that_is_down_does_nothing_until_it_wakes_alert() {
    let steps = ["knock_out(g)", "make_noise()", "move_to(tile(7, 1))"];
    let source = source(BACK_TURNED, &steps, "rules { knockout_time = 3 }");
    let (_, events) = play(&source, 4);
    let [fell] = ticks_of(&events, "guard_1", "knocked_out")[..] else { panic!("{events:?}") };
    let (woke, of_guard) = (fell + 89, events.iter().filter(|it| it.agent == "guard_1"));
    let meanwhile = of_guard.filter(|it| (fell..=woke).contains(&it.tick)).map(|it| it.event);
    assert_eq!(meanwhile.collect::<Vec<_>>(), ["abort", "knocked_out", "woke"]);
    assert_eq!(ticks_of(&events, "spy", "detected"), [woke], "it had stood in full view");
    let told = description(&play(&source, 2).0);
    assert!(
        told.contains("guard_1 lies knocked out in room_1 at tile(4, 1), and wakes in 2 seconds.")
    );
}

#[test]
fn a_camera_does_not_call_a_guard_that_is_down() {
    let level = "#############|#@.1.......>#|#!..........#|#############";
    let rules = "rules { camera_cone = 360 }";
    let (run, events) = play(&source(level, &["knock_out(g)"], rules), 3);
    assert_eq!(ticks_of(&events, "spy", "detected").len(), 1);
    assert!(description(&run).contains("lies knocked out"));
    assert!(events.iter().all(|it| it.agent != "guard_1" || it.tick < 15));
}

#[test]
fn a_knock_out_fails_from_the_front_or_on_an_alert_guard() {
    let why = |level, steps: &[&str], rules: &str| {
        failures(&source(level, steps, &format!("{SENTRY}  rules {{ {rules} }}")))
    };
    let strike = ["knock_out(g)"];
    assert_eq!(why(FACING, &strike, ""), ["the guard is alert"]);
    assert_eq!(why(FACING, &strike, "notice_time = 9"), ["the spy is not behind the guard"]);
    let all_round = "notice_time = 9  guard_cone = 360";
    assert_eq!(why(BACK_TURNED, &strike, all_round), ["the spy is not behind the guard"]);
    assert_eq!(why(BACK_TURNED, &[strike[0]; 2], ""), ["the guard is already down"]);
    assert_eq!(
        why(FACING, &["knock_out(none)"], ""),
        ["its target is no guard that the spy knows of"]
    );
}

#[test]
fn a_spy_catches_up_with_a_guard_that_walks_away() {
    let level = "################|#@....1.......1#|#>.............#|################";
    let (_, events) = play(&source(level, &["knock_out(g)"], ""), 3);
    assert_eq!(ticks_of(&events, "guard_1", "knocked_out").len(), 1);
    assert_eq!(ticks_of(&events, "spy", "failure"), [0; 0]);
}

#[test]
fn a_plan_reads_and_predicts_down_and_behind() {
    assert!(holds(BACK_TURNED, "", "spy", "exists(g: Guard, behind(g) and not down(g))"));
    assert!(holds(FACING, "", "spy", "exists(g: Guard, not behind(g))"));
    let tasks = "action circle(g: Guard) { predict behind(g) }
        action strike(g: Guard) { when behind(g)  do knock_out(g)  predict down(g) }
        action pass { when not watched(tile(5, 1)) and risk(tile(8, 1)) == 0 }
        selector job { pass  sequence for g: Guard { circle(g)  strike(g)  pass } }";
    let program = Program::compile(&source(FACING, &[], tasks)).unwrap();
    let plan = program.plan(&PlanRequest { task: Some("job".into()), ..PlanRequest::default() });
    assert_eq!(plan.unwrap().steps, ["circle(guard_1)", "strike(guard_1)", "pass"]);
}

#[test]
fn a_spy_remembers_a_guard_that_is_down_until_it_wakes() {
    let level = "############|#@.1.....#>#|#........+.#|############";
    let steps = ["knock_out(g)", "move_to(tile(10, 2))", "move_to(tile(10, 1))"];
    let more = format!("{SENTRY}  rules {{ knockout_time = 10  spy_memory = 1 }}");
    let source = source(&level.replace("#>#", "#.#").replace("#@", ">@"), &steps, &more);
    let knows = |seconds| play(&source, seconds).0.set("spy.down(guard_1)=true").is_ok();
    assert_eq!([9, 12].map(knows), [true, false]);
}

#[test]
fn a_person_can_set_down_and_noise() {
    let (mut run, _) = play(&source(BACK_TURNED, &[], SENTRY), 0);
    run.set("guard_1.noise=(8.5, 2.5)").unwrap();
    assert!(description(&run).contains("has heard a noise at tile(8, 2)"));
    run.set("down(guard_1)=true").unwrap();
    assert!(description(&run).contains("wakes in 20 seconds"));
    assert!(run.set("guard_1.noise=(8.5, 2.5)").is_err());
    run.set("down(guard_1)=false").unwrap();
    assert!(description(&run).contains("is alert"));
}

#[test]
fn the_checksum_covers_stealth_only_where_it_is_used() {
    let checksum = |steps: &[&str], more: &str| play(&source(WALLED, steps, more), 2).0.checksum();
    // What this file gave before guards could hear, and so what links hold.
    assert_eq!(checksum(&["wait(1)"], ""), "1002e7503a7239dd");
    let rules = ["", "noise_range = 9", "throw_range = 9", "knockout_time = 9"];
    let mut all = rules.map(|rule| checksum(&[], &format!("rules {{ {rule} }}"))).to_vec();
    all.sort();
    all.dedup();
    assert_eq!(all.len(), 4);
    assert_ne!(checksum(&["make_noise()"], SENTRY), checksum(&["wait(0.5)"], SENTRY));
}

#[test]
fn a_files_own_names_shadow_the_stealth_words() {
    let own = "fact noise = 1  fact down = false  relation behind(Guard)  define sees = noise > 0
        action knock_out { when sees and not down  set noise += 1 }";
    let program = Program::compile(&source(WALLED, &[], own)).unwrap();
    let request = PlanRequest { task: Some("knock_out".into()), ..PlanRequest::default() };
    assert_eq!(program.plan(&request).unwrap().steps, ["knock_out"]);
}
