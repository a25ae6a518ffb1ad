//! Grades a class of 200 on the example exercise, and holds a tournament of 20: on every core, and
//! on one as the baseline. It leaves its class and its marks for the page's benchmark.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use skulk_grading::exercise::{Exercise, handout};
use skulk_run::link::Link;

const EXERCISE: &str = include_str!("../../../examples/exercise.skulk");
const GUARD: &str = include_str!("../../worlds/src/infiltration/guard.skulk");
const STUDENTS: usize = 200;
const PLAYERS: usize = 20;

/// No two are alike. Most work, and the rest are what a class also hands in.
fn submission(student: usize, solution: &str) -> String {
    let threshold = format!("health < {}", 4.0 + student as f64 / 40.0);
    let own = solution.replace("health < 7", &threshold);
    match student % 50 {
        0 => format!(
            "sequence infiltrate {{ deeper({student}) }} sequence deeper(n: number) {{ deeper(n + 1) }}"
        ),
        1 => own.replace("selector", "selecter"),
        2 => format!("{}// {student}", handout(EXERCISE).unwrap()),
        // These stay in the first room, so their runs go on until the spy is found or time is up.
        3..10 => format!(
            "selector infiltrate {{ go(way) for way: Exit  listen when {threshold} or true }}"
        ),
        _ => own,
    }
}

/// Prints the two times, and gives what the program printed.
fn time(folder: &Path, title: &str, arguments: &[&str]) -> Vec<u8> {
    let run = |threads: usize| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_skulk"));
        command.args(arguments).args(["--csv", "--threads", &threads.to_string()]);
        let start = Instant::now();
        let output = command.current_dir(folder).stderr(Stdio::inherit()).output().unwrap();
        assert!(output.status.success());
        (start.elapsed().as_secs_f64(), output.stdout)
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let ((alone, expected), (together, printed)) = (run(1), run(cores));
    assert!(printed == expected, "the result depends on the number of threads");
    println!("\n| {title} | seconds | target |\n|---|---|---|");
    println!("| on {cores} threads | {together:.1} | 60 |");
    println!("| on one thread, the baseline | {alone:.1} | |");
    printed
}

fn class_list(sources: impl Iterator<Item = String>) -> String {
    let row = |(student, source)| {
        format!("student {student},{}\n", Link::new(source).to_url("https://example.org/").unwrap())
    };
    format!("name,link\n{}", String::from_iter(sources.enumerate().map(row)))
}

fn main() {
    let folder = &Path::new(env!("CARGO_TARGET_TMPDIR")).join("grading");
    fs::create_dir_all(folder).unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.join(name), bytes).unwrap();
    let exercise = Exercise::new(EXERCISE).unwrap();
    let solution = exercise.solution().unwrap();
    write("exercise.skulk", EXERCISE.as_bytes());
    write("class.csv", class_list((0..STUDENTS).map(|it| submission(it, solution))).as_bytes());
    let title = format!("grading {STUDENTS} submissions of 22 runs");
    write("marks.csv", &time(folder, &title, &["grade", "exercise.skulk", "class.csv"]));

    let guards = "agent guard = htn guard_duty\neditable selector guard_duty { listen }\n";
    write("duel.skulk", format!("{EXERCISE}{guards}").as_bytes());
    // Of the spies, one never stops thinking and two never leave the first room.
    let player = |at: usize| {
        let student = [0, 3, 4].get(at).copied().unwrap_or(10 + at);
        submission(student, solution) + "\n" + &GUARD.replace("< 7", &format!("< {}", 2 + at))
    };
    write("players.csv", class_list((0..PLAYERS).map(player)).as_bytes());
    let title = format!("a tournament of {PLAYERS} spies, {PLAYERS} guards and 5 seeds");
    let ranking =
        time(folder, &title, &["tournament", "duel.skulk", "players.csv", "--seeds", "1..5"]);
    assert_eq!(ranking.iter().filter(|byte| **byte == b'\n').count(), 1 + 2 * PLAYERS);
}
