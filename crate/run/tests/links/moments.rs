use proptest::prelude::*;
use skulk_examples::CAREFUL_SPY;
use skulk_grading::exercise::{link_for_students, link_has_hidden};
use skulk_run::link::{Link, Moment, decode};
use skulk_run::{Input, InputKind};
use skulk_session::Session;

use crate::{FOX, SITE, packed};

fn moment_of(session: &Session, source: &str) -> Link {
    let (seed, moment) = (session.journal().seed, session.moment().unwrap());
    Link { seed: Some(seed), moment: Some(moment), ..Link::new(source) }
}

fn sample() -> Link {
    let agent = || String::from("fox");
    let inputs = [
        (3, InputKind::Edit(FOX.replace("60", "6"))),
        (3, InputKind::Set("cash=3".into())),
        (10, InputKind::Move { agent: agent(), x: 2.1, y: 7.5 }),
        (12, InputKind::Toggle { x: 4.5, y: 0.5 }),
        (20, InputKind::Steer { agent: agent(), x: -1, y: 0 }),
        (25, InputKind::Release { agent: agent() }),
        (40, InputKind::Edit(FOX.replace("60", "6").replace('🦊', "🦉"))),
    ];
    let moment = Moment {
        tick: 30,
        checksum: Some("0123456789abcdef".into()),
        start: Some(FOX.into()),
        inputs: inputs.map(|(tick, kind)| Input { tick, kind }).into(),
        agent: Some(agent()),
    };
    let source = FOX.replace("60", "6").replace('🦊', "🦉");
    Link { seed: Some(7), moment: Some(moment), ..Link::new(source) }
}

/// The samples are frozen: links like them are out there.
#[test]
fn a_version_1_moment_opens_and_is_written_the_same() {
    let frozen = include_str!("moment-v1.json");
    // Their `checksum` is of an engine's insides, which no other version has.
    let mut unchecked = sample();
    unchecked.moment.as_mut().unwrap().checksum = None;
    assert_eq!(decode(include_str!("moment-v1.txt")).unwrap().link, unchecked);
    assert_eq!(decode(&packed(frozen)).unwrap().link, unchecked);

    let json = frozen.replace("checksum", "state");
    assert_eq!(decode(&packed(&json)).unwrap().link, sample());
    let fragment = sample().to_fragment().unwrap();
    let bytes = base64::Engine::decode(&crate::URL_SAFE_NO_PAD, &fragment[3..]).unwrap();
    let written = miniz_oxide::inflate::decompress_to_vec(&bytes).unwrap();
    let value = |json: &[u8]| serde_json::from_slice::<serde_json::Value>(json).unwrap();
    assert_eq!(value(&written), value(json.as_bytes()));
}

#[test]
fn a_minute_of_typing_makes_a_usable_link_that_replays() {
    let mut source = format!("{}\n// ", CAREFUL_SPY.source);
    let mut session = Session::new(1);
    session.load(&source);
    let words = "Wait behind the crates until the guard has turned, then run for the door. ";
    for (number, key) in (0..300).zip(words.chars().cycle()) {
        session.advance(1 + number % 2);
        source.push(key);
        session.edit(&source);
    }
    let shared = moment_of(&session, &source);
    assert_eq!(shared.journal().inputs.len(), 300);
    let url = shared.to_url(SITE).unwrap();
    assert!(url.len() < 3_000, "{}", url.len());

    let link = decode(&url).unwrap().link;
    let Moment { tick, checksum, .. } = link.moment.clone().unwrap();
    let replayed = Session::restore(&link.journal(), tick).unwrap().view().unwrap();
    assert_eq!((replayed.tick, Some(replayed.checksum)), (450, checksum));
}

#[test]
fn a_moment_before_a_later_edit_replays_and_then_meets_that_edit() {
    let edited = FOX.replace("60", "0.1");
    let mut session = Session::new(5);
    session.load(FOX);
    session.advance(20);
    session.edit(&edited);
    session.advance(20);
    let end = session.view().unwrap().checksum;
    session.seek(10);

    let link = decode(&moment_of(&session, &edited).to_url(SITE).unwrap()).unwrap().link;
    let mut replayed = Session::restore(&link.journal(), 10).unwrap();
    assert_eq!(replayed.moment(), session.moment());
    replayed.seek(40);
    assert_eq!(replayed.view().unwrap().checksum, end);
}

#[test]
fn a_link_for_students_holds_no_version_of_a_hidden_test() {
    let plain = format!("{FOX}test \"secret\" {{ plan == [nap] }}\n");
    let exercise = plain.replace("test", "hidden test");
    let mut session = Session::new(1);
    session.load(&plain);
    session.advance(5);
    assert!(!link_has_hidden(&moment_of(&session, &plain)));
    session.edit(&exercise);
    assert!(link_for_students(&moment_of(&session, &exercise)).is_err());
    assert!(link_has_hidden(&moment_of(&session, FOX)));

    session.restart();
    session.advance(5);
    let link = link_for_students(&moment_of(&session, &exercise)).unwrap();
    assert!(!format!("{link:?}").contains("secret"));
    let replayed = Session::restore(&link.journal(), 5).unwrap();
    assert_eq!(replayed.view().unwrap().checksum, session.view().unwrap().checksum);
}

#[test]
fn a_moment_for_students_replays_without_the_solution_s_facts() {
    let exercise = format!("{FOX}fact mood = \"calm\"\nhidden fact secret = \"swordfish\"\n");
    let mut session = Session::new(1);
    session.load(&exercise);
    for assignment in ["secret=\"marlin\"", "mood=\"keen\""] {
        session.advance(5);
        session.perform(InputKind::Set(assignment.into())).unwrap();
    }
    session.advance(5);
    let link = link_for_students(&moment_of(&session, &exercise)).unwrap();
    assert!(!format!("{link:?}").contains("secret") && format!("{link:?}").contains("keen"));
    let replayed = Session::restore(&link.journal(), 15).unwrap();
    assert_eq!(Some(replayed.view().unwrap().checksum), link.moment.unwrap().checksum);
}

#[test]
fn a_moment_holds_no_deleted_comment_and_replays_all_the_same() {
    let mut session = Session::new(1);
    session.load(&format!("// private\n{FOX}// kept"));
    session.advance(5);
    session.edit(&format!("{}// private too\n// kept", FOX.replace("60", "6")));
    session.advance(5);
    let link = moment_of(&session, "// kept\naction {").without_deleted_comments();
    assert!(!format!("{link:?}").contains("private") && link.journal().source.contains("// kept"));
    let replayed = Session::restore(&link.journal(), 10).unwrap();
    assert_eq!(replayed.view().unwrap().checksum, session.view().unwrap().checksum);
}

#[test]
fn an_absurd_part_is_named_and_the_source_is_kept() {
    let crowd = format!(r#""inputs": [{}]"#, vec![r#"[0, "set", "a=1"]"#; 1_001].join(","));
    let (long, keys) = ("a".repeat(500_000), vec![r#"[1, "edit", 0, 0, "a"]"#; 20_000].join(","));
    let bomb = format!(r#""inputs": [[0, "edit", 0, 0, "{long}"], {keys}]"#);
    let deep = format!(r#""inputs": {}{}"#, "[".repeat(100_000), "]".repeat(100_000));
    for (fields, named) in [
        (r#""seed": -1"#, "seed"),
        (r#""seed": 1.5"#, "seed"),
        (r#""seed": "7""#, "seed"),
        (r#""seed": 1e999"#, "seed"),
        (r#""seed": 4294967296, "tick": 5"#, "seed"),
        (r#""tick": 4000000000"#, "108,000"),
        (r#""tick": -1"#, "tick"),
        (r#""tick": 1, "state": 7"#, "checksum"),
        (r#""tick": 1, "start": [999, 0, ""]"#, "starts with"),
        (r#""inputs": 7"#, "not a list"),
        (r#""inputs": [null]"#, "input 1 is malformed"),
        (r#""inputs": [[5, "set", "a=1"], [-1, "set", "a=2"]]"#, "input 2 is out of order"),
        (r#""inputs": [[4000000000, "set", "a=1"]]"#, "after the hour"),
        (r#""inputs": [[1, "explode"]]"#, "does not know"),
        (r#""inputs": [[1, "toggle", 1e300, 0]]"#, "malformed"),
        (r#""inputs": [[1, "edit", -1, 0, ""]]"#, "does not have"),
        (r#""inputs": [[1, "edit", 10, 0, ""]]"#, "does not have"),
        (r#""inputs": [[1, "edit", 0, 9223372036854775807, ""]]"#, "does not have"),
        (&crowd, "1,000 on one tick"),
        (&bomb, "32 MiB"),
        (&deep, "not a list"),
    ] {
        let source = serde_json::to_string(FOX).unwrap();
        let opened = decode(&packed(format!(r#"{{"source": {source}, {fields}}}"#))).unwrap();
        assert_eq!(opened.link, Link::new(FOX));
        let warning = opened.warning.unwrap();
        assert!(warning.contains(named), "{fields:.80}: {warning}");
    }
}

proptest! {
    #[test]
    fn any_edits_and_places_come_back(
        versions in prop::collection::vec("[aé🦊🦉\n]{0,6}", 2..8),
        x in any::<f32>().prop_filter("finite", |x| x.is_finite()),
    ) {
        let edits = versions[2..].iter().cloned().map(InputKind::Edit);
        let inputs = edits.chain([InputKind::Toggle { x, y: -x }]);
        let inputs = (0..).zip(inputs).map(|(tick, kind)| Input { tick, kind }).collect();
        let moment = Moment { start: Some(versions[1].clone()), inputs, ..Moment::default() };
        let link = Link { moment: Some(moment), ..Link::new(versions[0].clone()) };
        let opened = decode(&link.to_fragment().unwrap()).unwrap().link;
        prop_assert_eq!((opened.journal(), opened.source), (link.journal(), link.source));
    }
}
