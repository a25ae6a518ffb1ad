//! A file's own metrics and outcomes, and the facts of a map, as the page is given them.

use skulk_session::Session;

const COUNTER: &str = "shared fact n = 0
    every 1 second { set n += 1 }
    action idle { do wait(100) }  agent npc = htn idle\n";

const YARD: &str = r#"type Tree  type Thing = well | bucket
    level """
      ########
      #g..T.T#
      #w.....#
      ########
    """
    legend { "g" = gardener  "T" = Tree  "w" = well }
    fact goal: place = none  sense fact thirst = 0  fact unused = 0
    every 1 second { set thirst += 1 }
    action idle { do wait(100) }  agent gardener = htn idle"#;

fn session(source: &str) -> Session {
    let mut session = Session::new(1);
    session.load(source);
    session
}

/// Each chart's title, kind and values.
fn plotted(session: &Session) -> Vec<String> {
    let charts = session.charts().unwrap().charts;
    charts.iter().map(|it| format!("{} {} {:?}", it.title, it.kind, it.series[0].values)).collect()
}

fn fact(session: &Session, name: &str) -> String {
    let fact = session.view().unwrap().facts.into_iter().find(|it| it.name == name).unwrap();
    let Some(table) = fact.table else { return fact.value };
    Vec::from_iter(table.entries.iter().map(|it| format!("{} {}", it.args[0], it.value))).join("; ")
}

#[test]
fn metrics_keep_their_own_past_as_edits_add_and_remove_others() {
    let mut session = session(COUNTER);
    session.seek(45);
    assert!(!session.view().unwrap().has_charts);
    session.edit(&format!("{COUNTER} metric count = n"));
    assert_eq!(plotted(&session), ["count number []"]);
    session.seek(100);
    session.edit(&format!("{COUNTER} metric many = n > 2  metric count = n"));
    session.seek(130);
    assert_eq!(session.charts().unwrap().seconds, [2.0, 3.0, 4.0]);
    assert_eq!(plotted(&session), ["many share [NaN, NaN, 1.0]", "count number [1.0, 2.0, 3.0]"]);
    assert_eq!(session.series_csv(), "seconds,many,count\n2,,1\n3,,2\n4,1,3\n");

    session.seek(10);
    assert!(session.view().unwrap().has_charts);
    assert!(session.charts().unwrap().charts[1].series[0].now.is_nan());
    session.seek(130);
    session.edit(&format!("{COUNTER} metric many = n > 2"));
    assert_eq!(session.series_csv(), "seconds,many\n2,\n3,\n4,1\n");
}

#[test]
fn a_run_is_charted_up_to_its_own_outcome() {
    let mut session = session(&format!("{COUNTER} metric count = n  outcome dead when n == 2"));
    session.seek(300);
    let view = session.view().unwrap();
    assert_eq!((view.outcome.as_deref(), view.has_own_outcome), (Some("dead"), true));
    assert_eq!((view.own_metrics, view.readings[0].value), (1, 2.0));
    assert_eq!(session.series_csv(), "seconds,count\n0,0\n1,0\n2,1\n2.033,2\n");
}

#[test]
fn only_the_first_of_many_metrics_are_plotted_and_all_are_saved() {
    let metrics: String = (0..30).map(|at| format!("metric m{at} = {at}\n")).collect();
    let session = session(&format!("{COUNTER}{metrics}"));
    let charts = session.charts().unwrap();
    assert_eq!((charts.charts.len(), charts.left_out), (24, 6));
    assert!(session.series_csv().ends_with(",28,29\n"));
}

#[test]
fn a_place_is_set_to_a_thing_or_a_point() {
    let mut session = session(YARD);
    let options = &session.fact_form("goal", &[]).unwrap().parameters[0].options;
    assert_eq!(options, &["tree_1", "tree_2", "well", "gardener", "none"]);
    for value in ["tree_2", "(2.5, 1.5)", "none"] {
        session.set_fact("goal", &[], value).unwrap();
        assert_eq!(fact(&session, "goal"), value);
    }
    session.set_fact("position", &[], "tree_1").unwrap();
    assert_eq!(fact(&session, "position"), "(4.5, 1.5)");
    for nowhere in ["(90, 90)", "bucket"] {
        let refusal = session.set_fact("position", &[], nowhere).unwrap_err();
        assert_eq!(refusal, "that place is off the map, or has no free tile within two");
    }
}

#[test]
fn things_are_listed_and_moved() {
    let mut session = session(YARD);
    assert_eq!(fact(&session, "place_of"), "well (1.5, 2.5); tree_1 (4.5, 1.5); tree_2 (6.5, 1.5)");
    assert_eq!(session.fact_form("place_of", &["well".into()]).unwrap().value, "(1.5, 2.5)");
    session.set_fact("place_of", &["bucket".into()], "well").unwrap();
    session.set_fact("place_of", &["tree_1".into()], "none").unwrap();
    assert_eq!(
        fact(&session, "place_of"),
        "well (1.5, 2.5); bucket (1.5, 2.5); tree_1 none; tree_2 (6.5, 1.5)"
    );
}

#[test]
fn a_fact_that_only_a_law_writes_is_in_use() {
    let mut session = session(YARD);
    session.seek(60);
    assert_eq!(fact(&session, "thirst"), "2");
    let unread = session.view().unwrap().facts.into_iter().filter(|it| !it.read);
    assert_eq!(Vec::from_iter(unread.map(|it| it.name)), ["goal", "unused"]);
}
