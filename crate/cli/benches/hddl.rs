//! Runs `skulk solve` on each problem in a folder's `problems.tsv`, and `skulk verify` on the
//! plans. The program that `BASELINE` names gets the same problems.
//!
//! The file has a heading, and then a line for each problem: its domain's file, its own file, and
//! optionally `solved` if the peer solved it, and the peer's seconds. It needs a POSIX shell.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

const SKULK: &str = env!("CARGO_BIN_EXE_skulk");
/// With 4 GB. The last line that `times` prints is the child's user and system time.
const SCRIPT: &str = r#"ulimit -t "$4"; ulimit -v 3906250; "$0" solve "$1" "$2" > "$3"; times"#;

#[derive(Clone, Copy)]
enum Ending {
    /// With the seconds of CPU that it took, and the plan's length if that is known.
    Solved(f64, Option<u64>),
    NoPlan,
    Refused,
    Unfinished,
}

fn solve(program: &str, files: [&Path; 3], seconds: &str) -> Ending {
    let mut shell = Command::new("sh");
    let output =
        shell.args(["-c", SCRIPT, program]).args(files).arg(seconds).output().expect("a shell");
    let says =
        |word| String::from_utf8_lossy(&output.stderr).lines().any(|it| it.starts_with(word));
    if says("no plan") {
        return Ending::NoPlan;
    } else if says("error") {
        return Ending::Refused;
    } else if !std::fs::read_to_string(files[2]).expect("the plan's file").ends_with("<==\n") {
        return Ending::Unfinished;
    }
    let verdict =
        Command::new(SKULK).args(["verify", "--json"]).args(files).output().expect("skulk");
    let verdict: serde_json::Value = serde_json::from_slice(&verdict.stdout).expect("JSON");
    assert!(verdict["valid"] == true, "{}: {verdict}", files[1].display());
    let seconds = |time: &str| {
        let (minutes, seconds) = time.trim_end_matches('s').split_once('m')?;
        Some(60.0 * minutes.parse::<f64>().ok()? + seconds.parse::<f64>().ok()?)
    };
    let times = String::from_utf8_lossy(&output.stdout);
    let time = times.split_whitespace().skip(2).map(|time| seconds(time).expect("a time")).sum();
    Ending::Solved(time, verdict["actions"].as_u64())
}

fn cell(endings: impl Iterator<Item = Ending>) -> String {
    let words = endings.map(|ending| match ending {
        Ending::Solved(seconds, Some(length)) => format!("{seconds:.2} ({length})"),
        Ending::Solved(seconds, None) => format!("{seconds:.2}"),
        Ending::NoPlan => "no plan".into(),
        Ending::Refused => "refused".into(),
        Ending::Unfinished => "unfinished".into(),
    });
    words.collect::<Vec<_>>().join(", ")
}

#[allow(clippy::disallowed_methods, reason = "the mean is only printed, to two places")]
fn main() {
    let mut arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let (Some(folder), Ok(baseline)) = (arguments.next(), std::env::var("BASELINE")) else {
        return eprintln!("This benchmark needs a folder: cargo xtask bench hddl FOLDER [SECONDS]");
    };
    let seconds = arguments.next().unwrap_or("5".into());
    let (folder, plan) =
        (Path::new(&folder), tempfile::NamedTempFile::new().expect("a scratch file"));
    let Ok(list) = std::fs::read_to_string(folder.join("problems.tsv")) else {
        eprintln!("error: {} has no problems.tsv", folder.display());
        std::process::exit(2);
    };
    let mut rows: BTreeMap<String, Vec<[Ending; 3]>> = BTreeMap::new();
    for line in list.lines().skip(1).filter(|line| !line.trim().is_empty()) {
        let cells: Vec<&str> = line.split('\t').chain([""; 3]).collect();
        let family = Path::new(cells[1]).parent().and_then(Path::file_name).unwrap_or_default();
        let (domain, problem) = (folder.join(cells[0]), folder.join(cells[1]));
        let [own, earlier] =
            [SKULK, &baseline].map(|it| solve(it, [&domain, &problem, plan.path()], &seconds));
        let peer = cells[3].trim().parse().ok().filter(|_| cells[2] == "solved");
        let peer = peer.map_or(Ending::Unfinished, |seconds| Ending::Solved(seconds, None));
        rows.entry(family.to_string_lossy().into()).or_default().push([own, earlier, peer]);
    }

    let has_peer = list.lines().next().is_some_and(|heading| heading.split('\t').count() > 2);
    let print = |first: &str, cell: &dyn Fn(usize) -> String| {
        println!(
            "| {first} | {} |",
            Vec::from_iter((0..2 + usize::from(has_peer)).map(cell)).join(" | ")
        )
    };
    print("domain", &|side| ["Skulk", "earlier Skulk (baseline)", "HyperTensioN"][side].into());
    print("---", &|_| "---".into());
    for (family, row) in &rows {
        print(family, &|side| cell(row.iter().map(|endings| endings[side])));
    }
    let all = Vec::from_iter(rows.values().flatten());
    let solved =
        |side: usize| all.iter().filter(|it| matches!(it[side], Ending::Solved(..))).count();
    print(&format!("**solved, of {}**", all.len()), &|side| format!("**{}**", solved(side)));
    let ratios = Vec::from_iter(all.iter().filter_map(|endings| match endings {
        [Ending::Solved(_, Some(own @ 1..)), Ending::Solved(_, Some(earlier)), _] => {
            Some((*own as f64 / *earlier as f64).ln())
        }
        _ => None,
    }));
    let mean = (ratios.iter().sum::<f64>() / ratios.len() as f64).exp();
    println!(
        "\nPlans are {mean:.2} times as long as the baseline's, as a geometric mean of {}.",
        ratios.len()
    );
}
