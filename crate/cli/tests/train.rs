//! `skulk train`, and the policies that it saves.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

/// Lives are short, so that measuring them is quick.
const SOURCE: &str =
    "world forest  rules { rabbits = 10 foxes = 0 lifespan = 4 }  agent rabbit = ppo a
    learner a { observe rays(obstacle)  reward velocity  width = 8 }";

fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_skulk"));
    command.args(line.split(' ')).current_dir(folder);
    command
}

fn skulk(folder: &Path, line: &str) -> (i32, Value, String) {
    let output = command(folder, line).output().unwrap();
    let json = serde_json::from_slice(&output.stdout).unwrap_or_default();
    (output.status.code().unwrap(), json, String::from_utf8(output.stderr).unwrap())
}

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.skulk"), SOURCE).unwrap();
    folder
}

#[test]
fn a_trained_policy_is_used_by_run_arena_and_a_link() {
    let folder = folder();
    let skulk = |line: &str| skulk(folder.path(), line);
    let (status, untrained, _) = skulk("train a.skulk --steps 0 --out none.st --json");
    assert_eq!((status, &untrained["lifetime_after"]), (0, &untrained["lifetime_before"]));
    let (_, trained, _) = skulk("train a.skulk --steps 30000 --out fast.st --curves c.csv --json");
    assert_eq!(trained["steps"], 30_000);
    let curves = fs::read_to_string(folder.path().join("c.csv")).unwrap();
    assert!(
        curves.starts_with("steps,reward,lifetime,entropy")
            && curves.lines().last().unwrap().starts_with("30000,")
    );

    let run = |flags: &str| skulk(&format!("run a.skulk --json {flags}")).1;
    let reward =
        |policy: &str| run(&format!("--policy {policy}"))["metrics"]["reward"].as_f64().unwrap();
    assert!(reward("fast.st") > reward("none.st") + 30.0);
    let arena = skulk("arena a.skulk --seeds 1 --policy fast.st --runs --json").1;
    let link = command(folder.path(), "link a.skulk --policy fast.st").output().unwrap().stdout;
    let linked = skulk(&format!("run --json {}", String::from_utf8(link).unwrap().trim())).1;
    let checksum = &run("--policy fast.st")["checksum"];
    assert_eq!([&arena["runs"][0]["checksum"], &linked["checksum"]], [checksum; 2]);
    assert!(skulk("run a.skulk").2.contains("untrained"));
}

#[test]
fn bad_input_is_refused_and_costs_no_file() {
    let folder = folder();
    let skulk = |line: &str| skulk(folder.path(), line);
    skulk("train a.skulk --steps 0 --out a.st");
    let saved = fs::read(folder.path().join("a.st")).unwrap();
    fs::write(folder.path().join("b.skulk"), SOURCE.replace("obstacle", "water")).unwrap();
    fs::write(folder.path().join("nan.skulk"), SOURCE.replace("velocity", "0 / 0")).unwrap();
    fs::write(folder.path().join("cut.st"), &saved[..saved.len() - 1]).unwrap();
    for (line, message) in [
        (
            "run b.skulk --policy a.st",
            "it observes `rays(obstacle)`, where the learner has `rays(water)`",
        ),
        ("arena b.skulk --policy a.st", "a.st does not fit b.skulk"),
        ("run a.skulk --policy cut.st", "cut short"),
        ("run a.skulk --policy a.skulk", "not a safetensors file"),
        ("train nan.skulk --out a.st", "NaN"),
        ("train a.skulk --out a.skulk", "different files"),
        ("train a.skulk --out nowhere/a.st", "its folder does not exist"),
        ("train a.skulk --out b.skulk", "b.skulk is not a policy"),
        ("train a.skulk --out cut.st", "cut.st is not a policy"),
        ("train a.skulk --out new.st --curves b.skulk", "b.skulk is not a file of learning curves"),
        ("train a.skulk --out new.st --curves a.st", "a.st is not a file of learning curves"),
        ("train a.skulk --out new.st --curves ./new.st", "different files"),
        ("train a.skulk --out .", "not a regular file"),
        ("plan a.skulk", "a learner makes no plan"),
    ] {
        let (status, _, error) = skulk(line);
        assert!(status == 2 && error.contains(message), "{line}: {error}");
    }
    assert_eq!(fs::read(folder.path().join("a.st")).unwrap(), saved);
    assert!(fs::read_to_string(folder.path().join("b.skulk")).unwrap().contains("water"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 5);
}

#[test]
fn a_policy_its_curves_and_an_empty_file_are_replaced() {
    let folder = folder();
    fs::write(folder.path().join("a.st"), "").unwrap();
    let saved = [1, 2].map(|seed| {
        let line = format!("train a.skulk --steps 0 --seed {seed} --out a.st --curves c.csv");
        assert_eq!(skulk(folder.path(), &line).0, 0);
        fs::read(folder.path().join("a.st")).unwrap()
    });
    assert_ne!(saved[0], saved[1]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_all_that_was_learnt_and_training_goes_on_from_there() {
    let folder = folder();
    // The warning comes with the first update, so by then there is something to lose.
    fs::write(folder.path().join("a.skulk"), SOURCE.replace("observe", "observe hunger,")).unwrap();
    let mut train =
        command(folder.path(), "train a.skulk --steps 1000000000 --out a.st --curves c.csv --json");
    let mut child = train.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    std::io::Read::read_exact(child.stderr.as_mut().unwrap(), &mut [0]).unwrap();
    Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    let steps = serde_json::from_slice::<Value>(&output.stdout).unwrap()["steps"].as_u64().unwrap();
    assert!(output.status.code() == Some(1) && steps > 0);

    let line =
        format!("train a.skulk --steps {} --out a.st --curves c.csv --resume --json", steps + 100);
    assert_eq!(skulk(folder.path(), &line).1["steps"], steps + 100);
    let curves = fs::read_to_string(folder.path().join("c.csv")).unwrap();
    assert!(curves.lines().rev().nth(1).unwrap().starts_with(&format!("{steps},")));
}
