//! The program, run as a script would run it.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

const SHOP: &str = include_str!("../../../examples/sandbox.skulk");

fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_skulk"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// The exit status, standard output and standard error.
fn skulk(args: &[&str], input: &str) -> (i32, String, String) {
    let mut child = command(args).spawn().unwrap();
    // A program that refuses its arguments may be gone before it reads.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn answer(args: &[&str], input: &str) -> (i32, Value) {
    let (status, out, _) = skulk(args, input);
    (status, serde_json::from_str(&out).unwrap())
}

#[test]
fn check_gives_places_in_characters() {
    let expected = json!({"diagnostics": [{"severity": "error", "message": "Skulk has no `&&`",
        "help": "write `and` instead", "line": 2, "column": 22}]});
    let source = "agent npc = htn é\r\naction é { when true && true }";
    assert_eq!(answer(&["check", "-", "--json"], source), (2, expected));
    let (status, out, error) = skulk(&["check", "-"], source);
    assert_eq!((status, out.as_str()), (2, ""));
    assert!(error.contains("<stdin>:2:22"), "{error}");
}

#[test]
fn plan_answers_yes_no_and_unfinished() {
    let plan = |more: &[&str]| {
        answer(&[&["plan", "-", "--json", "--task", "travel(shop)"], more].concat(), SHOP)
    };
    let found = json!({"result": "found", "steps": ["walk(park)", "walk(shop)"], "record": [1, 1, 0], "paused": false});
    let (status, walk) = plan(&["--set", "near(park,home)=false"]);
    assert_eq!((status, walk), (0, found));
    let (status, none) = plan(&["--set", "near(park, shop)=false", "--set", "cash=3"]);
    assert_eq!((status, &none["result"]), (1, &json!("no_plan")));
    let (status, cut) = plan(&["--budget", "2"]);
    assert_eq!((status, &cut["result"]), (1, &json!("unfinished")));
}

#[test]
fn a_task_can_be_planned_with_no_agent() {
    let (status, out, _) =
        skulk(&["plan", "-", "--task", "say(\"hi\")"], "action say(what: text) {}");
    assert_eq!((status, out.as_str()), (0, "1. say(\"hi\")\n"));
}

#[test]
fn run_prints_events_as_lines() {
    let source = "fact go = false  action a { when go }  agent npc = htn a";
    let (status, out, _) =
        skulk(&["run", "-", "--ticks", "3", "--set", "go=true@2", "--events"], source);
    let events: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((status, events.len()), (0, 4));
    assert_eq!(events[0], json!({"tick": 0, "agent": "npc", "event": "no_plan", "step": null}));
    assert_eq!(events[3], json!({"tick": 2, "agent": "npc", "event": "success", "step": "a"}));
}

#[test]
fn the_default_example_is_the_careful_spy_and_runs_to_its_end() {
    assert_eq!(skulk(&["new"], ""), skulk(&["new", "infiltration"], ""));
    let (status, report) = answer(&["run", "-", "--json"], &skulk(&["new"], "").1);
    assert_eq!(
        (status, &report["outcome"], &report["metrics"]["escaped"]),
        (0, &json!("escaped"), &json!(1))
    );
}

#[test]
fn a_new_world_has_agents_on_a_map() {
    let (status, out, _) = skulk(&["plan", "-"], &skulk(&["new", "world"], "").1);
    assert_eq!((status, out.as_str()), (0, "1. chase\n"));
    assert!(skulk(&["new", "--list"], "").1.contains("\nworld "));
}

#[test]
fn bad_input_is_named_and_gives_status_two() {
    for (args, named) in [
        (&["run", "missing.skulk"][..], "missing.skulk"),
        (&["run", "-", "--set", "csah=1@9999999"], "`cash`"),
        (&["run", "-", "--set", "cash=lots@1"], "a number"),
        (&["run", "-", "--set", "cash=1@soon"], "`soon`"),
        (&["run", "-", "--rule", "speed=1"], "`speed`"),
        (&["run", "-", "--seconds", "-1"], "from 0"),
        (&["plan", "-", "--task", "travel(shpo)"], "`shop`"),
        (&["plan", "-", "--set", "at=moon"], "home, park, shop"),
        (&["new", "hiest"], "`heist`"),
    ] {
        let (status, out, error) = skulk(args, SHOP);
        assert_eq!((status, out.as_str()), (2, ""), "{args:?}");
        assert!(error.contains(named), "{args:?}: {error}");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = command(&["run", "-", "--events", "--seconds", "1000"]).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"action a {}  agent npc = htn a").unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_run_prints_its_series_as_csv() {
    let (status, out, _) = skulk(&["run", "-", "--seconds", "2", "--csv"], "world forest");
    let lines: Vec<&str> = out.lines().collect();
    assert_eq!((status, lines.len()), (0, 4));
    assert!(lines[0].starts_with("seconds,rabbits,foxes,births,"));
    assert!(lines[3].starts_with("2,100,20,0,"));
}

#[test]
fn a_closed_pipe_changes_no_exit_status() {
    // Each prints more than a buffer holds.
    let tests = |holds: bool| -> String {
        let test = |n| format!("test \"{n:0200}\" {{ run for 1 tick  expect {holds} }}\n");
        (0..100).map(test).chain([SHOP.into()]).collect()
    };
    let greedy = "fact k = 0  fact n = 0  action t { set k += 1 }  action inc { set n += 1 }
        selector all { sequence when n >= 150000 {}  sequence { inc  inc  all } }
        selector late { all when k >= 20  t }";
    let agents = (0..100).map(|n| format!(" agent a{n} = htn late"));
    let greedy: String = [greedy.to_string()].into_iter().chain(agents).collect();
    let late = "world infiltration  action a {}  agent spy = htn a";
    for (line, source, status) in [
        ("test -", tests(false), 1),
        ("run - --events --ticks 25", greedy, 1),
        ("test - --json", tests(false), 1),
        ("test -", tests(true), 0),
        ("check - --json", "action a { when a_name_that_is_unknown }\n".repeat(100), 2),
        ("run - --events --set open(door_Z)=true@900", late.into(), 2),
    ] {
        let mut child = command(&Vec::from_iter(line.split(' '))).spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{line}");
        assert!(!String::from_utf8_lossy(&output.stderr).contains("cannot write"), "{line}");
    }
}

#[test]
fn events_keep_to_the_limit_on_a_printed_plan() {
    let source = format!(
        "fact n = 0  action say(it: text) {{ set n += 1 }}  agent npc = htn all
        selector all {{ sequence when n >= 70000 {{}}  sequence {{ say(\"{}\")  all }} }}",
        "x".repeat(1_000)
    );
    let (status, out, error) = skulk(&["run", "-", "--events"], &source);
    assert_eq!((status, out.as_str()), (2, ""));
    assert!(error.contains("on tick 0, for `npc`, the plan is too long to print"), "{error}");
    assert_eq!(skulk(&["run", "-", "--ticks", "2"], &source).0, 0);
}

#[test]
fn a_search_that_runs_out_is_mentioned_by_run_and_test() {
    let source = r#"fact n = 0  action add { set n += 1 }  agent npc = goap life
        goals life { goal root want n * n == 2 }
        test "idles" { run for 1 seconds  expect n == 0 }
        test "adds" { run for 1 seconds  expect n > 0 }
        test "plans" { plan != none }"#;
    let why = "for `npc` on tick 0, the goal `root` on line 2 ran out of search steps: it has too many states";
    let (status, _, error) = skulk(&["run", "-"], source);
    assert!(status == 0 && error.matches(why).count() == 1, "{error}");
    let (_, out, _) = skulk(&["test", "-"], source);
    assert_eq!((out.matches(why).count(), out.matches("too many states").count()), (2, 3), "{out}");
    assert!(!out.contains("recursion"), "{out}");
    let (_, results) = answer(&["test", "-", "--json"], source);
    assert!(results["tests"][0]["warning"].as_str().unwrap().starts_with(why));
}

#[test]
fn a_run_that_holds_too_much_fails_with_the_reason() {
    let source = r#"world forest  agent rabbit = htn all  fact n = 0  action count { set n += 1 }
        selector all { sequence when n >= 150000 {}  sequence { count  all } }
        test "lives" { run for 1 seconds  expect true }"#;
    let (status, out, error) = skulk(&["run", "-"], source);
    assert!(status == 1 && out.starts_with("out_of_memory after 1 ticks"), "{out}");
    assert!(error.contains("the agents hold over 384 MiB on tick 0"), "{error}");
    let (status, out, _) = skulk(&["test", "-"], source);
    assert!(status == 1 && out.contains("the agents hold over 384 MiB on tick 0"), "{out}");
}

#[test]
fn set_takes_entries_and_shared_values() {
    let source = "type Villager = ana | bo  type Good = wood | plank
        shared fact stock(Good) = 0  fact skill(Good) = 0
        action take(g: Good) { when stock(g) > 0 and skill(g) > 0  set stock(g) -= 1 }
        sequence live for g: Good { take(g) }
        agent each Villager = htn live";
    let sets = ["--set", "stock(plank)=1", "--set", "bo.skill(plank)=1"];
    let plan = |agent| skulk(&[&["plan", "-", "--agent", agent], &sets[..]].concat(), source).1;
    assert_eq!([plan("ana"), plan("bo")], ["no plan\n", "1. take(plank)\n"]);

    let sets = ["--set", "stock(wood)=1@2", "--set", "skill(wood)=1"];
    let (_, out, _) =
        skulk(&[&["run", "-", "--ticks", "9", "--events"], &sets[..]].concat(), source);
    let events = out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let taken: Vec<Value> = events.filter(|it| it["event"] == "success").collect();
    assert_eq!(
        taken,
        [json!({"tick": 2, "agent": "ana", "event": "success", "step": "take(wood)"})]
    );

    for (set, reason) in [("stock=1", "in brackets"), ("stock(ana)=1", "wood, plank")] {
        let (status, _, error) = skulk(&["run", "-", "--set", set], source);
        assert!(status == 2 && error.contains(reason), "{error}");
    }
}

#[test]
fn graph_draws_the_first_agent_or_the_one_named() {
    let source = "agent ann = htn day  agent bob = htn nap
        selector day { nap when false  nap }  action nap { do wait(1) }";
    let graph = |more: &[&str]| skulk(&[&["graph", "-"], more].concat(), source);
    let (status, svg, error) = graph(&[]);
    assert_eq!((status, error.as_str()), (0, ""));
    assert!(svg.starts_with("<svg ") && svg.contains(">? day</text>"), "{svg}");
    assert_eq!(graph(&["--format", "dot"]).1.matches(" -> ").count(), 2);
    let bob = graph(&["--format", "mermaid", "--agent", "bob"]).1;
    assert!(bob.contains("of bob\n  n0[\"<b>nap</b>\"]") && !bob.contains("day"), "{bob}");
}

#[test]
fn graph_prints_nothing_for_bad_input() {
    for (more, source, reason) in [
        (&["--agent", "nobody"][..], SHOP, "`nobody`"),
        (&["--format", "png"], SHOP, "svg, dot, mermaid"),
        (&[], "action nap { do wait(1) }", "no agent"),
        (&[], "agent a = htn nap", "<stdin>:1:15"),
    ] {
        let (status, out, error) = skulk(&[&["graph", "-"], more].concat(), source);
        assert_eq!((status, out.as_str()), (2, ""));
        assert!(error.contains(reason), "{error}");
    }
}
