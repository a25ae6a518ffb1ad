//! Poking a run: facts, bodies and doors, and that all of it replays.

use proptest::prelude::*;
use skulk_run::InputKind;
use skulk_session::{Control, Session};

const BUILDING: &str = r#"
world infiltration
action rest { do wait(1) }
agent spy = htn rest
fact nerve = 0
level """
  ###########
  #@.a.A..>.#
  #....###+##
  ######1...#
       ######
"""
"#;

const SANDBOX: &str = r#"
type Town = home | park
fact at: Town = home
fact cash = 0.125
fact note = "hi"
fact awake = false
relation road(Town, Town)
action rest { do wait(1) }
agent ann = htn rest
agent bob = htn rest
"#;

fn open(source: &str) -> Session {
    let mut session = Session::new(1);
    let problems = session.load(source);
    assert!(session.view().is_some(), "{problems:?}");
    session
}

fn fact(session: &Session, name: &str) -> String {
    session.view().unwrap().facts.into_iter().find(|fact| fact.name == name).unwrap().value
}

fn steer(x: i8, y: i8) -> InputKind {
    InputKind::Steer { agent: "spy".into(), x, y }
}

#[test]
fn each_type_of_fact_has_its_control() {
    let session = open(SANDBOX);
    let form = |name| session.fact_form(name, &[]).unwrap();
    assert_eq!(form("awake").control, Control::Switch);
    assert_eq!((form("cash").control, form("cash").value), (Control::Number, "0.125".into()));
    assert_eq!((form("note").control, form("note").value), (Control::Text, "hi".into()));
    assert_eq!(form("at").parameters[0].options, ["home", "park", "none"]);
    assert_eq!((form("road").control, form("road").parameters.len()), (Control::Relation, 2));
    assert_eq!(session.fact_form("nothing", &[]), None);
}

#[test]
fn a_change_is_to_the_selected_agent_alone() {
    let mut session = open(SANDBOX);
    session.select(1);
    session.set_fact("at", &[], "park").unwrap();
    session.set_fact("road", &["park".into(), "home".into()], "true").unwrap();
    assert_eq!(fact(&session, "at"), "park");
    assert_eq!(session.fact_form("road", &[]).unwrap().tuples, [["park", "home"]]);
    session.select(0);
    assert_eq!([fact(&session, "at"), fact(&session, "road")], ["home", "empty"]);
}

#[test]
fn a_text_is_taken_as_typed() {
    let mut session = open(SANDBOX);
    for text in ["", " a = \"b\". \\n ", "\"\"", "two\nlines"] {
        session.set_fact("note", &[], text).unwrap();
        assert_eq!(session.fact_form("note", &[]).unwrap().value, text);
    }
}

#[test]
fn a_refused_value_says_why_and_leaves_no_input() {
    let mut session = open(BUILDING);
    assert!(session.set_fact("nerve", &[], "lots").unwrap_err().contains("takes a number"));
    assert!(session.set_fact("hidden", &[], "true").unwrap_err().contains("for itself"));
    assert_eq!(session.journal().inputs, []);
}

#[test]
fn senses_are_open_to_change_where_the_world_allows() {
    let mut session = open(BUILDING);
    let locked = session.locked_senses();
    let is_locked = |name: &str| locked.iter().any(|it| it == name);
    assert!(["hidden", "me", "joins"].map(is_locked) == [true; 3], "{locked:?}");
    assert!(["health", "open", "pressed", "position"].map(is_locked) == [false; 4], "{locked:?}");
    assert_eq!(session.fact_form("room", &[]).unwrap().parameters[0].options, ["room_1"]);
    session.set_fact("open", &["door_A".into()], "true").unwrap();
    assert_eq!(session.spot(5.5, 1.5).unwrap().words, "door_A, open");
}

#[test]
fn a_spot_says_what_is_there_and_what_can_be_done() {
    let session = open(BUILDING);
    let spot = |x, y| session.spot(x, y).unwrap();
    assert_eq!(
        (spot(1.9, 1.2).agent, spot(1.5, 1.5).words),
        (Some("spy".into()), "spy at room_1".into())
    );
    assert_eq!(spot(5.5, 1.5).toggle, Some("open"));
    let words = [(3.5, 1.5), (0.5, 0.5), (-9.0, f32::NAN)].map(|(x, y)| spot(x, y).words);
    assert_eq!(words, ["button_a in room_1", "wall", "outside"]);
    assert_eq!(
        [0, 2, -1].map(|n| session.landmark(n).unwrap()),
        [[1.5, 1.5], [5.5, 1.5], [5.5, 1.5]]
    );

    let sandbox = open(SANDBOX);
    assert_eq!((sandbox.spot(1.0, 1.0), sandbox.landmark(0), sandbox.player()), (None, None, None));
}

#[test]
fn a_refused_poke_gives_the_worlds_reason() {
    let mut session = open(BUILDING);
    let door = || InputKind::Toggle { x: 5.5, y: 1.5 };
    session.touch(door()).unwrap();
    session.touch(InputKind::Move { agent: "guard_1".into(), x: 5.5, y: 1.5 }).unwrap();
    assert_eq!(session.touch(door()).unwrap_err(), "door_A cannot shut on guard_1");
    assert!(session.carry("spy", 40.0, 40.0).unwrap_err().contains("no floor near"));
}

#[test]
fn a_spy_carried_over_the_exit_leaves_only_when_let_go() {
    let mut session = open(BUILDING);
    for x in [3.5, 7.5, 8.5, 9.5] {
        session.carry("spy", x, 1.5).unwrap();
    }
    assert_eq!(session.spot(9.5, 1.5).unwrap().agent.unwrap(), "spy");
    assert_eq!(fact(&session, "pressed"), "empty", "it only passed over the button");
    session.touch(InputKind::Move { agent: "spy".into(), x: 8.5, y: 1.5 }).unwrap();
    assert_eq!(session.view().unwrap().outcome.as_deref(), Some("escaped"));
    assert!(session.touch(steer(0, 0)).unwrap_err().contains("has ended"));
}

#[test]
fn a_carry_that_is_not_let_go_loses_nothing() {
    let ends: [fn(&mut Session); 5] = [
        Session::put_back,
        |session| session.seek(20),
        |session| assert_eq!(session.advance(0), 0),
        |session| assert_eq!(session.edit(BUILDING), []),
        |session| {
            assert!(
                session.touch(InputKind::Move { agent: "spy".into(), x: 40.0, y: 9.0 }).is_err()
            )
        },
    ];
    for end in ends {
        let mut session = open(BUILDING);
        session.seek(50);
        session.set_fact("nerve", &[], "3").unwrap();
        session.seek(90);
        session.seek(20);
        let (view, journal, marks) =
            (session.view().unwrap(), session.journal(), session.timeline(1));
        for x in [2.5, 4.5] {
            session.carry("spy", x, 2.5).unwrap();
            assert_eq!((session.view().unwrap().last_tick, &session.journal()), (90, &journal));
        }
        end(&mut session);
        let after = skulk_session::View { revision: view.revision, ..session.view().unwrap() };
        assert_eq!((after, session.journal(), session.timeline(1)), (view, journal, marks));
    }
}

#[test]
fn a_replay_refuses_every_poke_as_a_replay() {
    let mut session = open(BUILDING);
    assert!(session.compare(&BUILDING.replace("wait(1)", "wait(2)")).unwrap().parts);
    for refusal in [
        session.carry("spy", 2.5, 1.5),
        session.touch(InputKind::Move { agent: "spy".into(), x: 2.5, y: 1.5 }),
        session.touch(InputKind::Toggle { x: 5.5, y: 1.5 }),
        session.touch(steer(1, 0)),
        session.set_fact("nerve", &[], "1"),
    ] {
        assert_eq!(refusal.unwrap_err(), "this is a replay: close the comparison first");
    }
}

#[test]
fn a_person_plays_the_spy_even_with_a_guard_selected() {
    let mut session = open(BUILDING);
    session.select(1);
    assert_eq!(session.player().unwrap().name, "spy");
    session.touch(steer(1, 0)).unwrap();
    session.advance(120);
    assert_eq!(session.view().unwrap().outcome.as_deref(), Some("escaped"));
}

fn pokes() -> impl Strategy<Value = InputKind> {
    let agent = || prop_oneof![Just("spy".to_string()), Just("guard_1".to_string())];
    prop_oneof![
        (agent(), 0.0..11.0f32, 0.0..5.0f32).prop_map(|(agent, x, y)| InputKind::Move {
            agent,
            x,
            y
        }),
        Just(InputKind::Toggle { x: 5.5, y: 1.5 }),
        (-1..=1i8, -1..=1i8).prop_map(|(x, y)| steer(x, y)),
        Just(InputKind::Release { agent: "spy".into() }),
        (1..10).prop_map(|health| InputKind::Set(format!("spy.health={health}"))),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn pokes_replay_to_the_same_checksums(pokes in prop::collection::vec((pokes(), 0..25u32), 1..12)) {
        let mut session = open(BUILDING);
        let mut seen = Vec::new();
        for (kind, wait) in pokes {
            let _refusal = session.touch(kind);
            for _ in 0..wait {
                session.advance(1);
                seen.push(session.view().map(|view| (view.tick, view.checksum)).unwrap());
            }
        }
        let mut restored = Session::restore(&session.journal(), 0).unwrap();
        for (tick, checksum) in seen.iter().rev().step_by(7).chain(seen.last()) {
            for session in [&mut session, &mut restored] {
                session.seek(*tick);
                prop_assert_eq!(&session.view().unwrap().checksum, checksum);
            }
        }
    }
}
