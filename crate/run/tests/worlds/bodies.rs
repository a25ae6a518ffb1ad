use super::*;

fn using(operator: &str) -> String {
    format!(
        "sense fact s = 1  fact got = 0\noperator op(n: number): number {operator}\naction act {{ do got = op(s + 1) }}  agent npc = htn act"
    )
}

#[test]
fn a_body_takes_its_time_and_gives_its_result() {
    let cases = [
        ("{ gives 5 }", "29 success", "5"),
        ("{ takes n  gives n * 10 }", "59 success", "20"),
        ("{ takes 0  gives s  set s = 7 }", "0 success", "1"),
        ("{ do roll(n, n) }", "0 success", "2"),
        ("{ do wait(0.1)  gives 4 }", "2 success", "4"),
        ("{ do fail()  gives 4  set s = 7 }", "0 failure it does `fail()`", "0"),
        ("{ fails when n == 2  gives 4 }", "0 failure its operator's `fails when` is true", "0"),
    ];
    for (body, ending, got) in cases {
        assert_eq!(first_ending(&using(body)), ending, "{body}");
        let tick: u32 = ending.split(' ').next().unwrap().parse().unwrap();
        assert_eq!(value(&after(&using(body), tick + 1), "npc", "got"), got, "{body}");
    }
}

#[test]
fn a_body_keeps_the_arguments_that_it_started_with() {
    let source = using("{ gives n }") + "  every 1 tick { set s += 1 }";
    assert_eq!(value(&after(&source, 30), "npc", "got"), "2");
}

#[test]
fn what_a_body_sets_is_news_unless_it_was_predicted() {
    let steps = |fact: &str, predict: &str| {
        let source = format!("{fact} loud = false  operator bang {{ takes 0  set loud }}  action hit {{ do bang  {predict} }}
            action hide {{ do wait(9) }}  {IDLE}  selector r {{ hide when loud  sequence {{ hit  idle }} }}  agent npc = htn r");
        Vec::from_iter(
            events(&source, 5).into_iter().filter(|it| it.event == "start").flat_map(|it| it.step),
        )
    };
    assert_eq!(steps("sense fact", ""), ["hit", "hide"]);
    assert_eq!(steps("shared fact", ""), ["hit", "hide"]);
    assert_eq!(steps("sense fact", "predict loud"), ["hit", "idle"]);
}

#[test]
fn what_a_body_sets_can_break_the_plan() {
    let source = "sense fact fuel = 1  operator burn { takes 0  set fuel = 0 }  action a { do burn }  action b {}  action c { when fuel > 0 }
        sequence r { b  a  b  c }  agent npc = htn r";
    assert_eq!(
        events(source, 9).iter().find(|it| it.event == "no_plan").map(|it| it.tick),
        Some(2)
    );
}

#[test]
fn a_body_may_do_an_operator_of_the_world() {
    let source = level("a..x")
        + r#"legend { "a" = a  "x" = x }  type T = x  sense fact there = false
        operator walk(to: place) { do move_to(to, 10)  set there }  action go { do walk(x) }  agent a = htn go"#;
    let run = after(&source, 10);
    assert_eq!((position(&run, "a"), &*value(&run, "a", "there")), (Some((3.5, 0.5)), "true"));
}

#[test]
fn each_mistake_in_a_body_is_named() {
    let spy =
        |rest: &str| format!("world infiltration\n{rest}\naction a {{ do op }}  agent spy = htn a");
    let cases = [
        (using("{ takes 1  do wait(1) }"), "2:43 a body has one `takes` or one `do`"),
        (using("{ takes 2 seconds }"), "2:42 `takes` is always in seconds"),
        (using("{ do op(1) }"), "2:34 a body cannot do another of the file's operators"),
        (using("{ fails s > 0 }"), "2:40 expected `when` and a condition"),
        (using("{ gives true }"), "2:40 `true` is true or false (a bool), but a number is needed"),
        ("operator op { gives 1 }".into(), "1:15 `op` has no type of result"),
        (
            spy("operator op"),
            "2:10 `op` has no body, so it would do nothing in the infiltration world",
        ),
        (spy("operator op { do turn(90) }"), "2:18 the spy has no `turn`"),
    ];
    for (source, wanted) in cases {
        let found = error(&source);
        assert!(found.starts_with(wanted), "{found}");
    }
}
