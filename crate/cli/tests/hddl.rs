//! `skulk solve` and `skulk verify`, on real files.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use skulk_examples::HEIST;
use tempfile::TempDir;

/// It switches on lamps two at a time, in any order, and so can never light all 41.
const ENDLESS: [&str; 2] = [
    "(define (domain d) (:predicates (on ?a)) (:task t)
      (:method more :parameters (?a ?b) :task (t) :ordered-tasks (and (set ?a) (set ?b) (t)))
      (:method stop :task (t)) (:action set :parameters (?a) :precondition (not (on ?a)) :effect (on ?a)))",
    "(define (problem p) (:htn :tasks (t)) (:goal (forall (?a) (on ?a))) (:objects
      a b c d e f g h i j k l m n o p q r s t aa bb cc dd ee ff gg hh ii jj kk ll mm nn oo pp qq rr ss tt odd))",
];

struct Files(TempDir);

impl Files {
    fn of([domain, problem]: [&str; 2]) -> Self {
        let files = Self(TempDir::new().unwrap());
        files.write("d.hddl", domain);
        files.write("p.hddl", problem);
        files
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    /// The exit status, standard output and standard error.
    fn skulk(&self, line: &str) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_skulk"));
        let output = command.args(line.split(' ')).current_dir(self.0.path()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    fn json(&self, line: &str) -> (i32, Value) {
        let (status, out, _) = self.skulk(&format!("{line} --json"));
        (status, serde_json::from_str(&out).unwrap())
    }
}

#[test]
fn what_solve_prints_is_a_plan_that_verify_accepts() {
    let files = Files::of([HEIST.domain, HEIST.problem]);
    let (status, result) = files.json("solve d.hddl p.hddl");
    assert_eq!((status, &result["steps"][0]), (0, &json!("walk(street, office)")));
    for flags in ["", " --explain", " --timeout 60"] {
        let (_, plan, _) = files.skulk(&format!("solve d.hddl p.hddl{flags}"));
        assert!(plan.ends_with(result["plan"].as_str().unwrap()), "{plan}");
        files.write("plan.txt", plan);
        let (status, verdict) = files.json("verify d.hddl p.hddl plan.txt");
        assert_eq!((status, &verdict["valid"]), (0, &json!(true)));
        assert_eq!(verdict["actions"], result["steps"].as_array().unwrap().len());
    }
}

#[test]
fn a_spoiled_plan_is_a_no_that_names_its_line() {
    let files = Files::of([HEIST.domain, HEIST.problem]);
    let plan = files.skulk("solve d.hddl p.hddl").1;
    files.write("plan.txt", plan.replacen("walk street office", "walk street lobby", 1));
    let (status, out, _) = files.skulk("verify d.hddl p.hddl plan.txt");
    assert_eq!(status, 1);
    assert!(out.starts_with("invalid: plan.txt:2: ") && out.contains("lobby"), "{out}");
    files.write("plan.txt", "");
    assert_eq!(files.skulk("verify d.hddl p.hddl plan.txt").0, 1);
}

#[test]
fn no_plan_is_told_apart_from_running_out() {
    let guarded = HEIST.problem.replace("(guarded lobby)", "(guarded lobby) (guarded office)");
    let (status, result) = Files::of([HEIST.domain, &guarded]).json("solve d.hddl p.hddl");
    assert_eq!((status, &result["result"]), (1, &json!("no_plan")));

    let files = Files::of(ENDLESS);
    for (flag, cause) in [("--timeout 0.2", "time limit of 0.2 s"), ("--memory 4", "memory")] {
        let (status, result) = files.json(&format!("solve d.hddl p.hddl {flag}"));
        assert_eq!((status, &result["result"]), (1, &json!("unfinished")));
        assert!(result["reason"].as_str().unwrap().contains(cause), "{result}");
    }
}

/// The shortest plan is not the cheapest.
const TOLLS: [&str; 2] = [
    "(define (domain d) (:functions (total-cost)) (:task go)
      (:method fast :task (go) :tasks (fly)) (:method slow :task (go) :tasks (and (walk) (walk)))
      (:action fly :effect (increase (total-cost) 7)) (:action walk :effect (increase (total-cost) 1.25)))",
    "(define (problem p) (:htn :tasks (go)) (:metric minimize (total-cost)))",
];

#[test]
fn a_cost_is_reported_by_solve_and_by_verify() {
    let files = Files::of(TOLLS);
    let (_, result) = files.json("solve d.hddl p.hddl");
    assert_eq!(
        [&result["steps"], &result["cost"], &result["optimal"]],
        [&json!(["walk", "walk"]), &json!(2.5), &json!(true)]
    );
    let (status, plan, err) = files.skulk("solve d.hddl p.hddl");
    assert_eq!(
        (status, err.as_str()),
        (0, "the plan has 2 actions, costing 2.5, and is proved the cheapest\n")
    );
    files.write("plan.txt", plan);
    assert_eq!(
        files.skulk("verify d.hddl p.hddl plan.txt").1,
        "valid: 2 actions and 1 method, costing 2.5\n"
    );
}

#[test]
fn shortest_says_whether_its_plan_is_proved_and_keeps_it_at_a_limit() {
    let (status, _, err) =
        Files::of([HEIST.domain, HEIST.problem]).skulk("solve d.hddl p.hddl --shortest");
    assert!(
        status == 0
            && err.starts_with("found a plan of ")
            && err.ends_with("proved the shortest\n"),
        "{err}"
    );

    let files = Files::of([ENDLESS[0], &ENDLESS[1].replace("odd", "")]);
    let (status, result) = files.json("solve d.hddl p.hddl --shortest --memory 8");
    assert_eq!(
        (status, &result["result"], &result["optimal"]),
        (0, &json!("found"), &json!(false))
    );
    assert_eq!(result["steps"].as_array().unwrap().len(), 40);
    assert!(result["reason"].as_str().unwrap().contains("memory"), "{result}");
}

#[test]
fn an_error_names_its_file_and_line() {
    let files = Files::of([HEIST.domain, "(define (problem p)\n(:htn :tasks (stael a b)))"]);
    let (status, out, err) = files.skulk("solve d.hddl p.hddl");
    assert_eq!((status, out.as_str()), (2, ""));
    assert!(err.contains("p.hddl:2:") && err.contains("did you mean `steal`?"), "{err}");
    let (status, _, err) = files.skulk("solve d.hddl missing.hddl");
    assert!(status == 2 && err.contains("cannot read missing.hddl"), "{err}");
}

#[test]
fn a_file_from_notepad_gives_the_same_plan() {
    let files = Files::of([HEIST.domain, HEIST.problem]);
    let plan = files.skulk("solve d.hddl p.hddl");
    let text = format!("\u{feff}{}", HEIST.domain.replace('\n', "\r\n").replace("  ", "\u{a0} "));
    files.write("d.hddl", Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    assert_eq!(files.skulk("solve d.hddl p.hddl"), plan);
}

#[test]
fn check_reads_a_domain_alone_or_with_its_problem() {
    let files = Files::of([HEIST.domain, HEIST.problem]);
    files.write("no-extension", HEIST.domain);
    for line in ["check d.hddl", "check no-extension", "check d.hddl p.hddl"] {
        assert_eq!(files.json(line), (0, json!({"diagnostics": []})), "{line}");
    }
    files.write("p.hddl", HEIST.problem.replace("(steal", "(stael"));
    let (status, found) = files.json("check d.hddl p.hddl");
    assert_eq!((status, &found["diagnostics"][0]["file"]), (2, &json!("p.hddl")));
    files.write("d.hddl", HEIST.domain.replace(":predicates", ":predicate"));
    let (status, found) = files.json("check d.hddl");
    assert_eq!(
        (status, &found["diagnostics"][0]["help"]),
        (2, &json!("did you mean `:predicates`?"))
    );
}

#[test]
fn a_file_of_another_kind_gets_one_message_that_says_what_it_is() {
    let files = Files::of([HEIST.domain, HEIST.problem]);
    files.write("a.skulk", "// Mine.\naction wave {}\nagent npc = htn wave");
    files.write("level.txt", "#####\n#@.>#\n#####\n");
    for (line, said) in [
        ("plan d.hddl", "an HDDL domain, not a Skulk source"),
        ("run p.hddl", "an HDDL problem, not a Skulk source"),
        ("test d.hddl", "`skulk solve`"),
        ("arena d.hddl", "`skulk solve`"),
        ("handout d.hddl", "`skulk solve`"),
        ("train d.hddl --out a.st", "`skulk solve`"),
        ("check p.hddl", "`skulk check DOMAIN p.hddl`"),
        ("check level.txt", "this is a level"),
        ("solve a.skulk", "a Skulk source, not HDDL"),
        ("solve a.skulk p.hddl", "`skulk plan`"),
        ("verify d.hddl a.skulk p.hddl", "a Skulk source, not HDDL"),
        ("solve d.hddl", "takes two files"),
    ] {
        let (status, _, error) = files.skulk(line);
        assert!(error.contains(said) && error.matches("error:").count() == 1, "{line}: {error}");
        assert_eq!(status, 2, "{line}");
    }
}
