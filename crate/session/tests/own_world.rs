//! The tools of a session on a file's own map: dragging, playing, breakpoints and comparing.

use skulk_run::InputKind;
use skulk_session::timeline::{Breakpoint, BreakpointKind, Parting};
use skulk_session::{Session, View};

const ORCHARD: &str = r#"
type Tree
type Thing = hut | key
shared fact picked(Tree) = false
shared fact apples = 0
level """
  ##########
  #a...T..T#
  #k......H#
  ##########
"""
legend { "a" = ana  "T" = Tree  "H" = hut  "k" = key }
look key = if apples > 0 then "" else "🔑"
outcome home when distance(ana, hut) < 0.5
metric fruit = apples
action pick(t: Tree) { do move_to(t)  set picked(t), apples += 1 }
sequence work for t: Tree when not picked(t) by distance(t) { pick(t) }
agent ana = htn work
"#;

const MAZE: &str = r#"
type Rat
level """
  #########
  #p......#
  ####.##.#
  #r......#
  #########
"""
legend { "p" = pip  "r" = Rat }
action rest { do wait(9) }
agent absent = htn rest
agent each Rat = htn rest
agent pip = htn rest
"#;

fn open(source: &str) -> Session {
    let mut session = Session::new(1);
    let problems = session.load(source);
    assert!(session.view().is_some(), "{problems:?}");
    session
}

fn view(session: &Session) -> View {
    session.view().unwrap()
}

fn first_step(session: &Session) -> String {
    view(session).plan.steps[0].text.clone()
}

fn moved(name: &str, x: f32, y: f32) -> InputKind {
    InputKind::Move { agent: name.into(), x, y }
}

#[test]
fn a_spot_offers_the_agent_or_the_thing_but_not_what_a_look_hides() {
    let mut session = open(ORCHARD);
    let at = |session: &Session, x, y| {
        let spot = session.spot(x, y).unwrap();
        (spot.words, spot.agent, spot.thing)
    };
    assert_eq!(at(&session, 1.5, 1.5), ("ana".into(), Some("ana".into()), None));
    assert_eq!(at(&session, 1.5, 2.1), ("key".into(), None, Some("key".into())));
    assert_eq!(session.landmark(-1), Some([1.5, 2.5]));
    session.set_fact("apples", &[], "1").unwrap();
    assert_eq!(at(&session, 1.5, 2.5), ("floor".into(), None, None));
    assert_eq!(session.landmark(-1), Some([8.5, 2.5]));
}

#[test]
fn a_dragged_thing_is_previewed_recorded_and_rewound() {
    let mut session = open(ORCHARD);
    session.advance(5);
    session.carry("tree_2", 2.5, 2.5).unwrap();
    assert_eq!(session.spot(2.5, 2.5).unwrap().thing.unwrap(), "tree_2");
    assert_eq!(session.journal().inputs, []);
    session.put_back();
    assert_eq!(session.spot(8.5, 1.5).unwrap().thing.unwrap(), "tree_2");

    let refusal = session.touch(moved("tree_2", 40.0, 40.0)).unwrap_err();
    assert_eq!(refusal, "there is no free floor near there for tree_2");
    session.touch(moved("tree_2", 2.5, 2.5)).unwrap();
    assert!(session.describe_tick(5).contains(&"You move tree_2 to tile(2, 2)".to_string()));
    session.advance(60);
    session.seek(65);
    let mut restored = Session::restore(&session.journal(), 65).unwrap();
    assert_eq!(view(&restored).checksum, view(&session).checksum);
    restored.seek(4);
    assert_eq!(restored.spot(8.5, 1.5).unwrap().thing.unwrap(), "tree_2");
}

#[test]
fn carrying_over_an_outcome_ends_the_run_only_when_let_go() {
    let mut session = open(ORCHARD);
    for x in [8.5, 7.5] {
        session.carry("ana", x, 2.5).unwrap();
    }
    session.touch(moved("ana", 7.5, 2.5)).unwrap();
    session.advance(1);
    assert_eq!(view(&session).outcome, None);
    session.touch(moved("ana", 8.5, 2.5)).unwrap();
    session.advance(1);
    assert_eq!(view(&session).outcome.as_deref(), Some("home"));
}

#[test]
fn the_player_is_the_one_played_or_selected_or_else_one_of_a_kind() {
    let player = |session: &Session| session.abilities().player.unwrap().name;
    let mut session = open(MAZE);
    assert_eq!(player(&session), "pip");
    session.select_named("absent");
    assert_eq!(player(&session), "pip", "the selected one is off the map");
    session.select_named("rat_1");
    assert_eq!(player(&session), "rat_1");
    session.touch(InputKind::Steer { agent: "rat_1".into(), x: 0, y: 0 }).unwrap();
    session.select_named("pip");
    assert_eq!(player(&session), "rat_1");

    let two = MAZE.replace("#r.", "#rq").replace("\"r\" =", "\"q\" = player  \"r\" =");
    assert_eq!(player(&open(&format!("{two}agent player = htn rest"))), "player");
}

#[test]
fn the_engine_says_what_a_world_allows() {
    let told = |source: &str| {
        let (session, abilities) = (open(source), open(source).abilities());
        let role = abilities.player.map(|player| player.role);
        (view(&session).can_paint, view(&session).is_tunable, abilities.has_doors, role)
    };
    let rest = "action rest { do wait(1) }\nagent spy = htn rest";
    assert_eq!(told(MAZE), (true, true, false, Some(None)));
    assert_eq!(told(rest), (false, false, false, None));
    let building = format!("world infiltration\n{rest}");
    assert_eq!(told(&building), (true, false, true, Some(Some("spy".into()))));
}

/// Where `pip` is after each way has been held for its ticks. A tile takes 7.5.
fn after(keys: &[((i8, i8), u32)]) -> [f32; 2] {
    let mut session = open(MAZE);
    for &((x, y), ticks) in keys {
        session.touch(InputKind::Steer { agent: "pip".into(), x, y }).unwrap();
        session.advance(ticks);
    }
    session.landmark(1).unwrap()
}

const STILL: (i8, i8) = (0, 0);
const RIGHT: (i8, i8) = (1, 0);
const DOWN: (i8, i8) = (0, 1);

#[test]
fn a_tap_is_one_tile_however_short() {
    assert_eq!(after(&[(RIGHT, 0), (STILL, 30)]), [2.5, 1.5]);
    assert_eq!(after(&[(RIGHT, 2), (STILL, 1), (RIGHT, 2), (STILL, 30)]), [3.5, 1.5]);
}

#[test]
fn a_held_key_walks_at_the_rules_speed_and_turns_back_at_once() {
    let [x, _] = after(&[(RIGHT, 30)]);
    assert!((x - 5.5).abs() < 0.01, "{x}");
    let [x, _] = after(&[(RIGHT, 10), ((-1, 0), 1)]);
    assert!((x - 2.7).abs() < 0.01, "{x}");
}

#[test]
fn a_turn_is_taken_though_the_key_is_early_or_late() {
    // It passes the turn after 22.5 ticks.
    for ticks in 8..=29 {
        assert_eq!(after(&[(RIGHT, ticks), (DOWN, 60)]), [4.5, 3.5], "{ticks}");
    }
    assert_eq!(after(&[(RIGHT, 3), (DOWN, 60)]), [2.5, 1.5], "too far from any turn");
}

#[test]
fn with_two_keys_down_the_first_turn_is_taken() {
    let [x, y] = after(&[(RIGHT, 3), ((1, 1), 27)]);
    assert!(x == 4.5 && y > 2.0, "{x} {y}");
}

#[test]
fn a_breakpoint_can_use_the_map_and_the_levels_names() {
    let mut session = open(ORCHARD);
    let text = "distance(tree_2) < 2 and sees(hut) and reachable(me, key)".into();
    let hit = session.play(300, &[Breakpoint { kind: BreakpointKind::Expression, text }]).unwrap();
    assert_eq!(hit.tick, 38);
    assert_eq!(first_step(&session), "pick(tree_2)");
}

fn compared(new: &str) -> (Session, Parting) {
    let mut session = open(ORCHARD);
    assert_eq!(session.edit(new), []);
    let parting = session.compare(ORCHARD).unwrap();
    (session, parting)
}

#[test]
fn an_edit_of_the_map_is_compared_by_what_agents_do() {
    let (session, parting) = compared(&ORCHARD.replace("#a...T..T#", "#a...T#.T#"));
    assert_eq!(parting.summary, "ana has the same plan, but moves differently.");
    assert!(parting.tick > 30 && session.comparison().unwrap().has_routes);
    let (_, parting) = compared(&ORCHARD.replace("#a...T", "#.a..T"));
    assert_eq!((parting.tick, parting.summary.as_str()), (0, "ana starts somewhere else."));
    let (_, parting) = compared(&ORCHARD.replace("#a...T", "#a.T.T"));
    assert_eq!(parting.summary, "ana plans `pick(tree_1)` for another tile.");
}

#[test]
fn a_shifted_map_and_renumbered_things_are_no_difference() {
    let far = ORCHARD.replacen("  ##########\n", "  #.........T\n  ##########\n", 1);
    let (_, parting) = compared(&far);
    assert_eq!(parting.summary, "ana now plans `pick(tree_1)` too.", "once the others are picked");
}

#[test]
fn the_files_metrics_are_compared_by_name() {
    let edited =
        ORCHARD.replace("apples += 1", "apples += 2").replace("metric ", "metric new = 1\nmetric ");
    let (mut session, parting) = compared(&edited);
    assert_eq!(parting.summary, "`fruit` is now 2, not 1.");
    session.seek(200);
    let metrics = session.comparison().unwrap().metrics;
    let listed: Vec<_> = metrics.iter().map(|it| [&it.name, &it.old, &it.new]).collect();
    assert_eq!(listed, [["fruit", "2", "4"]]);
}

#[test]
fn a_metric_that_is_undefined_in_both_runs_is_the_same() {
    let old = format!("{ORCHARD}metric odd = distance(none) - distance(none)\n");
    let mut session = open(&old);
    session.edit(&format!("{old}// a comment"));
    assert!(!session.compare(&old).unwrap().parts);
}

#[test]
fn routes_follow_an_agent_by_name_past_those_off_the_map() {
    let new =
        format!("agent absent = htn work\n{}", ORCHARD.replace("by distance", "by -distance"));
    let mut session = open(&new);
    session.compare(ORCHARD).unwrap();
    assert!(!session.comparison().unwrap().has_routes, "`absent` is selected, as it is new");
    session.select_named("ana");
    assert!(session.comparison().unwrap().has_routes);
}
