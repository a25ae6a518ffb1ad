//! The program on a file with metrics and outcomes of its own.

use std::io::Write;
use std::process::{Command, Stdio};

const HUNT: &str = r#"type Thing = gold
    level """
      h....$
    """
    legend { "h" = hunter  "$" = gold }
    metric tiles_from_the_gold = distance(gold)
    outcome rich when distance(gold) < 0.5
    action idle { do wait(9) }  action grab {}
    selector hunt { grab when distance(gold) < 1  idle }  agent hunter = htn hunt"#;

fn skulk(args: &str) -> String {
    let mut child = Command::new(env!("CARGO_BIN_EXE_skulk"))
        .args(args.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(HUNT.as_bytes()).unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn an_infinite_metric_is_a_word_an_empty_cell_or_null() {
    let lost = |flag| skulk(&format!("run - --seconds 2 --set place_of(gold)=none@40{flag}"));
    assert_eq!(lost(" --csv"), "seconds,tiles_from_the_gold\n0,5\n1,5\n2,\n");
    assert!(lost("").contains("\n  tiles_from_the_gold  infinity\n  seconds              2\n"));
    assert!(lost(" --json").contains(r#""tiles_from_the_gold":null"#));
}

#[test]
fn an_agent_is_set_down_at_a_thing() {
    assert!(skulk("run - --set hunter.position=gold@9").starts_with("rich after 10 ticks\n"));
    assert_eq!(skulk("plan - --set place_of(gold)=hunter"), "1. grab\n");
}

#[test]
fn the_arena_gives_the_share_of_each_outcome() {
    let table = skulk("arena - --seeds 1..20 --seconds 1");
    let line = |at| table.lines().nth(at).unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!([line(2), line(3)], ["rich 0.0% (0.0–16.1)", "timeout 100.0% (83.9–100.0)"]);
}
