use super::*;

/// `a` does one operator again and again. `b` stands still.
fn doing(rows: &str, operator: &str) -> String {
    let rest = r#"legend { "a" = a  "b" = b  "x" = x  "G" = gate }  type Thing = x | gate"#;
    format!(
        "{}{rest}  agent a = htn act  agent b = htn idle  action act {{ do {operator} }}  {IDLE}\n",
        level(rows)
    )
}

#[test]
fn a_walk_takes_its_length_over_its_speed() {
    let row = "a......x";
    assert_eq!(first_ending(&doing(row, "move_to(x)")), "52 success");
    assert_eq!(first_ending(&doing(row, "move_to(x, 60)")), "3 success");
    assert_eq!(first_ending(&(doing(row, "move_to(x)") + "rules { speed = 8 }")), "26 success");
    assert_eq!(
        position(&after(&doing(row, "move_to(point(3.25, 0.75))"), 40), "a"),
        Some((3.25, 0.75))
    );
}

#[test]
fn a_walk_that_cannot_be_made_fails_at_once_and_says_why() {
    let cases = [
        ("a#x", "move_to(x)", "there is no open way there"),
        ("a#/#x", "move_to(x)", "there is no open way there"),
        ("a#x", "move_to(tile(1, 0))", "there is no open way there"),
        ("a.", "move_to(point(1e30, 0))", "there is no open way there"),
        ("a.", "move_to(x)", "its target is `none`, or is not on the map"),
        (".x", "move_to(x)", "the agent is not on the map"),
        ("ax", "move_to(x, 0 / 0)", "its speed is not above 0"),
        ("a#.", "wander()", "there is no free tile to step to"),
        ("ax.", "flee_from(x)", "it is cornered: no tile nearby is further away"),
        ("a#x", "put(x, tile(1, 0))", "the place to put it is in a wall, or outside the level"),
        ("a.x", "put(x, gate)", "the place to put it is off the map"),
    ];
    for (rows, operator, reason) in cases {
        assert_eq!(
            first_ending(&doing(rows, operator)),
            format!("0 failure {reason}"),
            "{operator}"
        );
    }
}

#[test]
fn a_walker_catches_up_with_a_slower_one() {
    let source = doing("a..b................x", "move_to(b)")
        .replace("b = htn idle", "b = htn off")
        + "action off { do move_to(x, 2) }";
    // It gains two tiles a second on a start of three, and moves first on each tick.
    assert_eq!(first_ending(&source), "43 success");
}

#[test]
fn one_who_flees_goes_away_until_the_threat_is_out_of_range() {
    let source = doing("...xa...............", "flee_from(x)") + "rules { sight = 5 }";
    assert_eq!(first_ending(&source), "30 success");
    assert_eq!(value(&after(&source, 31), "a", "position.x > 8.5"), "true");
    assert_eq!(position(&after(&doing("......xa..", "flee_from(x)"), 60), "a"), Some((9.5, 0.5)));
}

#[test]
fn wandering_follows_the_seed() {
    let program = compile(&doing("......./...a.../.......", "wander()"));
    let end = |seed| {
        let mut run = Run::new(&program, seed);
        run.run_until(200);
        position(&run, "a")
    };
    assert_eq!(end(1), end(1));
    assert_ne!(end(1), end(2));
}

#[test]
fn put_moves_a_thing_or_takes_it_off_the_map() {
    assert_eq!(value(&after(&doing("a..x", "put(gate, x)"), 1), "a", "distance(gate)"), "3");
    let gone = after(&doing("a..x", "put(x, none)"), 1);
    assert_eq!(
        ["distance(x)", "count(t: Thing, true)"].map(|it| value(&gone, "a", it)),
        ["infinity", "2"]
    );
    assert_eq!(position(&after(&doing("a..x", "put(me, x)"), 1), "a"), Some((3.5, 0.5)));
}

#[test]
fn a_solid_thing_stops_feet_and_sight_and_is_reached_from_beside() {
    let source = doing("a.G.x", "move_to(gate)") + "solid gate = true";
    let asked = [
        "reachable(a, x)",
        "route(a, x)",
        "sees(x)",
        "reachable(a, gate)",
        "route(a, gate)",
        "sees(gate)",
        "sees(x, gate)",
    ];
    assert_eq!(
        asked.map(|it| value(&start(&source), "a", it)),
        ["false", "infinity", "false", "true", "1", "true", "true"]
    );
    assert_eq!(position(&after(&source, 60), "a"), Some((1.5, 0.5)));
}

#[test]
fn a_gate_that_shuts_turns_a_walker_aside_or_stops_it() {
    let shutting = "solid gate = now >= 0.2  outcome there when distance(a, x) == 0";
    assert_eq!(
        first_ending(&(doing("a..G.x", "move_to(x)") + shutting)),
        "6 failure there is no open way there"
    );
    let round = after(&(doing("a..G.x/.###../......", "move_to(x)") + shutting), 600);
    assert!(round.outcome() == Some("there") && round.tick > 60, "{}", round.tick);
}

#[test]
fn a_gate_may_open_for_one_agent_alone() {
    let source = doing("ab.G.x", "move_to(x)").replace("b = htn idle", "b = htn act")
        + "fact has_key = false  solid gate = not has_key";
    let mut run = start(&source);
    run.set("b.has_key=true").unwrap();
    run.run_until(90);
    assert_eq!([position(&run, "a"), position(&run, "b")], [Some((0.5, 0.5)), Some((5.5, 0.5))]);
}

#[test]
fn a_solid_agent_is_not_in_its_own_way() {
    let source = doing("a.b.x/.....", "move_to(x)") + "solid a = true  solid b = true";
    let mut run = start(&source);
    while run.tick < 60 {
        run.run_until(run.tick + 1);
        assert_eq!(value(&run, "a", "distance(b) >= 0.5"), "true");
    }
    assert_eq!(position(&run, "a"), Some((4.5, 0.5)));
}

const VAULT: &str = "shared fact raised = false  fact rich = false  solid gate = not raised
    action pull { set raised }  action loot { when reachable(me, x)  do move_to(x)  set rich }";

#[test]
fn every_planner_sees_that_its_own_steps_open_a_gate() {
    let brains = [
        "htn r  selector r { loot  sequence { pull  loot } }",
        "htn r  sequence r { pull  selector { loot when exists(t: Thing, t == x and reachable(me, t))  idle } }",
        "goap r  goals r { goal wealth want rich }",
        "lookahead r  lookahead r { depth 2  using pull, loot  score if rich then 1 else 0 }",
    ];
    for brain in brains {
        let source = doing("a.G.x", "wait(1)").replace("htn act", brain) + VAULT;
        assert_eq!(plan(&source), "pull; loot", "{brain}");
        assert_eq!(value(&after(&source, 60), "a", "rich"), "true", "{brain}");
    }
}

#[test]
fn a_gate_that_a_law_opens_is_news() {
    for brain in ["htn", "tree"] {
        let source = doing("a.G.x", "wait(1)").replace("htn act", &format!("{brain} r"))
            + VAULT
            + "selector r { loot  idle }  every 10 ticks { set raised }";
        assert_eq!(first_ending(&source), "10 abort", "{brain}");
    }
}

#[test]
fn later_steps_measure_from_a_predicted_position() {
    let source = |predict: &str| {
        let go = format!("action go(t: Thing) {{ do move_to(t)  {predict} }}");
        doing("G.a...x", "wait(1)").replace("htn act", "htn r")
            + &go
            + "sequence r { go(x)  go(t) for t: Thing by distance(t) }"
    };
    assert_eq!(plan(&source("")), "go(x); go(gate)");
    assert_eq!(plan(&source("predict position = place_of(t)")), "go(x); go(x)");
}

#[test]
fn a_goal_that_stays_out_of_reach_is_reported_once() {
    let told =
        |ticks| Vec::from_iter(after(&doing("a#x", "move_to(x)"), ticks).repeated_failures());
    assert_eq!(
        told(100),
        [
            "`act` failed 100 times, because there is no open way there. The first was `act` for `a` on tick 0"
        ]
    );
    assert_eq!(told(5), [""; 0]);
    let mut run = after(&doing("a#x", "move_to(x)"), 5);
    let id = run.find_agent("a").unwrap();
    assert_eq!(run.keeps_failing(id).unwrap(), "`act`, because there is no open way there");
    run.set("a.position=tile(2, 0)").unwrap();
    run.run_until(40);
    assert_eq!(run.keeps_failing(id), None);
}

#[test]
fn a_position_can_be_set_to_a_tile() {
    let mut run = start(&doing("a..x", "wait(1)"));
    run.set("a.position=tile(2, 0)").unwrap();
    assert_eq!(position(&run, "a"), Some((2.5, 0.5)));
}

#[test]
fn a_goal_out_of_reach_is_reported_from_an_operators_body_too() {
    let run = after(&(doing("a#x", "go(x)") + "operator go(to: Thing) { do move_to(to) }"), 100);
    assert_eq!(
        Vec::from_iter(run.repeated_failures()),
        [
            "`act` failed 100 times, because there is no open way there. The first was `act` for `a` on tick 0"
        ]
    );
}
