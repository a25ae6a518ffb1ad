//! `skulk arena`, run as a script would run it.

use std::process::Command;

use serde_json::Value;

const SPIES: [&str; 2] = ["infiltration.skulk", "reckless.skulk"];
const SMALL: [&str; 4] = ["--level", "generated(rooms: 3, guards: 1)", "--seconds", "20"];

/// The exit status, standard output and standard error.
fn skulk(args: &[&[&str]]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_skulk"));
    let output = command.args(args.concat()).current_dir("../../examples").output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn arena(flags: &[&str]) -> String {
    let (status, out, error) = skulk(&[&["arena", "--seeds", "1..6"], &SPIES, &SMALL, flags]);
    assert_eq!((status, error.as_str()), (0, ""));
    out
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn results_are_the_same_for_any_number_of_threads() {
    for flags in [&["--json"][..], &["--runs", "--csv"]] {
        let on = |threads| arena(&[flags, &["--threads", threads]].concat());
        assert_eq!([on("2"), on("7")], [on("1"), on("1")]);
    }
}

#[test]
fn a_row_is_the_mean_of_what_run_gives() {
    let distance = |seed: u32| {
        let out = skulk(&[&["run", SPIES[1], "--json", "--seed", &seed.to_string()], &SMALL]).1;
        json(&out)["metrics"]["distance"].as_f64().unwrap()
    };
    let mean = (1..=6).map(distance).sum::<f64>() / 6.0;
    let row = &json(&arena(&["--json"]))["rows"][1];
    assert_eq!((row["file"].as_str(), row["runs"].as_u64()), (Some(SPIES[1]), Some(6)));
    let [low, found, high] =
        ["low", "mean", "high"].map(|end| row["metrics"]["distance"][end].as_f64().unwrap());
    assert!((found - mean).abs() < 1e-9 && low < mean && mean < high, "{row}");
}

#[test]
fn csv_is_rectangular_and_keeps_a_name_as_text() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy("../../examples/sandbox.skulk", folder.path().join("=1+1")).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_skulk"));
    command.args(["arena", "=1+1", "--seeds", "1..2", "--csv"]).current_dir(&folder);
    let csv = String::from_utf8(command.output().unwrap().stdout).unwrap();
    let lines: Vec<Vec<&str>> = csv.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!((lines.len(), lines[0].len()), (2, lines[1].len()));
    assert_eq!([&lines[0][..2], &lines[1][..2]], [["file", "runs"], ["'=1+1", "2"]]);
}

#[test]
fn bad_input_is_named_and_nothing_runs() {
    for (flags, named) in [
        (&["missing.skulk"][..], "cannot read missing.skulk"),
        (&["--seeds", "9..1"], "1..9"),
        (&["--level", "generated(romos: 3)"], "romos"),
        (&["--level", "sandbox.skulk"], "has no infiltration level"),
        (&["--rule", "map_knwon=true"], "map_known"),
        (&["--threads", "0"], "give a whole number, 1 or more"),
    ] {
        let (status, out, error) = skulk(&[&["arena"], &SPIES, flags]);
        assert_eq!((status, out.as_str()), (2, ""), "{flags:?}");
        assert!(error.contains(named), "{error}");
    }
}
