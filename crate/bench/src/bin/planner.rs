//! Prints how fast the HTN planner is, compared with GTPyhop, plain Rust and itself in wasm. No
//! speed makes it fail, but it does check that all give the same plans.
//!
//! Usage: planner [--python PROGRAM] [--wasm FOLDER], or planner --profile DOMAIN TIMES

use std::process::Command;
use std::time::Instant;

use skulk_bench::planner::peer::Peer;
use skulk_bench::planner::{CASES, Case, Entrant, Skulk};

const ROUNDS: usize = 31;
/// The least that one turn lasts, in seconds.
const TURN: f64 = 0.02;

/// An entrant, and how many times in a turn it plans from every state.
struct Timed(Box<dyn Entrant>, u32);

/// Seconds for one plan, in each entrant's best round. They take turns, so that a machine that
/// slows down does so for all.
fn race<const N: usize>(case: &Case, entrants: [Option<Box<dyn Entrant>>; N]) -> [Option<f64>; N] {
    let plans = Skulk::new(case).plans();
    let mut entrants = entrants.map(|entrant| {
        let (mut entrant, mut times) = (entrant?, 1);
        assert_eq!(entrant.plans(), plans, "two planners disagree on `{}`", case.name);
        while entrant.time(times) < TURN {
            times *= 2;
        }
        Some(Timed(entrant, times))
    });
    let turn = |timed: &mut Option<Timed>| {
        let Timed(entrant, times) = timed.as_mut()?;
        Some(entrant.time(*times) / f64::from(*times << case.flags))
    };
    let rounds = [(); ROUNDS].map(|()| entrants.each_mut().map(turn));
    std::array::from_fn(|index| rounds.iter().filter_map(|round| round[index]).reduce(f64::min))
}

fn print_row(case: &Case, python: Option<&str>, wasm: Option<&str>) {
    let peer = |program: &str, script: &str, folder: &str| -> Box<dyn Entrant> {
        let script = format!("{}/planner/{script}", env!("CARGO_MANIFEST_DIR"));
        Box::new(Peer::start(Command::new(program).arg(script).args([folder, case.name])))
    };
    let entrants = [
        Some(Box::new(Skulk::new(case)) as _),
        python.map(|python| peer(python, "gtpyhop_peer.py", env!("OUT_DIR"))),
        Some((case.plain)()),
        wasm.map(|folder| peer("node", "wasm_peer.mjs", folder)),
    ];
    let [ours, gtpyhop, plain, wasm] = race(case, entrants);
    let ours = ours.expect("it took part");
    let cell = |seconds: Option<f64>, ratio: &dyn Fn(f64) -> f64| match seconds {
        Some(seconds) => format!("{} ({:.1}×)", duration(seconds), ratio(seconds)),
        None => "not run".into(),
    };
    let slower = |seconds| seconds / ours;
    let cells = [cell(gtpyhop, &slower), cell(plain, &|it| ours / it), cell(wasm, &slower)];
    println!("| {} | {} | {} |", case.name, duration(ours), cells.join(" | "));
}

/// What any plan costs before the search takes a step: setting the facts, and starting.
fn print_floor(case: &Case) {
    let (source, _) = case.source.rsplit_once("agent npc").expect("it has an agent");
    let source = format!("{source} sequence idle {{}} agent npc = htn idle").leak();
    let mut entrants = [Box::new(Skulk::new(&Case { source, ..*case })) as _, (case.plain)()];
    let times = 1 << 14 >> case.flags;
    let rounds =
        [(); ROUNDS].map(|()| entrants.each_mut().map(|it: &mut Box<dyn Entrant>| it.time(times)));
    let [idle, plain] =
        [0, 1].map(|it| rounds.iter().map(|round| round[it]).fold(f64::MAX, f64::min));
    println!(
        "\nWith nothing to plan, `{}` takes {:.1} times as long as plain Rust's whole plan.",
        case.name,
        idle / plain
    );
}

/// What compiling to code adds to checking a source, which is all that an interpreter needs.
fn print_compiling(case: &Case) {
    let round = || {
        let start = Instant::now();
        let unit = skulk_lang::compile(case.source, &[skulk_worlds::WORLDS[0].vocabulary]);
        let checked = start.elapsed();
        std::hint::black_box(unit.domain.code());
        [checked, start.elapsed()].map(|time| time.as_secs_f64())
    };
    let rounds = [(); ROUNDS].map(|()| round());
    let [checked, whole] =
        [0, 1].map(|it| rounds.iter().map(|round| round[it]).fold(f64::MAX, f64::min));
    println!(
        "| {} | {} | {} ({:.2}×) |",
        case.name,
        duration(checked),
        duration(whole),
        whole / checked
    );
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..1e-6 => format!("{:.0} ns", seconds * 1e9),
        ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        _ => format!("{:.1} ms", seconds * 1e3),
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let after = |flag| arguments.iter().skip_while(move |word| *word != flag).skip(1);
    if let [name, times] = after("--profile").collect::<Vec<_>>()[..] {
        let case = CASES.iter().find(|case| case.name == name).expect("it is a domain");
        return Skulk::new(case).repeat(times.parse().expect("it is a whole number"));
    }
    let option = |flag| after(flag).next().map(String::as_str);
    println!("\nThe time for one plan, in the best of {ROUNDS} rounds.\n");
    println!("| domain | Skulk | GTPyhop | plain Rust | Skulk in wasm |");
    println!("| --- | --- | --- | --- | --- |");
    CASES.iter().for_each(|case| print_row(case, option("--python"), option("--wasm")));
    print_floor(&CASES[0]);
    println!(
        "\n| domain | parsing and checking (baseline) | with compiling to code |\n| --- | --- | --- |"
    );
    CASES.iter().for_each(print_compiling);
}
