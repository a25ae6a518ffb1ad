//! Prints what ten times the source, the level, the plan or the crowd costs. No result makes it fail.

use std::fmt::Write;
use std::time::Instant;

use peak_alloc::PeakAlloc;
use skulk_examples::CAREFUL_SPY;
use skulk_run::{PlanRequest, Program, Run};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const ROUNDS: usize = 7;

/// Makes what is not measured for a size, and gives the work that is.
type Setup<'a> = &'a dyn Fn(usize) -> Box<dyn Fn()>;

fn compile(source: &str) -> Program {
    Program::compile(source).expect("it compiles")
}

/// Each job has a fact, an object, a tuple, an action and two compounds.
fn many_jobs(jobs: usize) -> String {
    let mut source = format!("{} agent npc = htn job0\n", places(jobs));
    for n in 0..jobs {
        let next = (n + 1) % jobs;
        writeln!(
            source,
            "fact f{n} = 0  action a{n}(p: Place) {{ when f{n} < 3 and road(p, p{n}) set f{n} += 1 }}
selector job{n} {{ sequence when f{next} > 1 {{ a{n}(p{next}) job{next} }} a{n}(p0) }}"
        )
        .unwrap();
    }
    source
}

/// A road through so many places.
fn places(count: usize) -> String {
    let names: Vec<String> = (0..=count).map(|n| format!("p{n}")).collect();
    let roads: Vec<String> = names.windows(2).map(|it| format!("({}, {})", it[0], it[1])).collect();
    format!("type Place = {}\nrelation road(Place, Place) = {}", names.join(" | "), roads.join(","))
}

/// The careful spy, on a level of rooms in rows, with a camera in every eighth.
fn level(rooms: usize) -> String {
    let across = rooms.isqrt();
    let (columns, rows) = (10 * across, 10 * rooms.div_ceil(across));
    let tile = |x: usize, y: usize| match (x % 10, y % 10) {
        _ if x == 0 || y == 0 || x == columns || y == rows => '#',
        (0, 5) | (5, 0) => '+',
        (0, _) | (_, 0) => '#',
        _ if (x, y) == (2, 2) => '@',
        _ if (x, y) == (columns - 2, rows - 2) => '>',
        (3, 7) => '%',
        (9, 1) if (x / 10 + y / 10 * across) % 8 == 7 => '!',
        _ if y == 5 && (x == 25 || x == 45) => '1',
        _ => '.',
    };
    let row = |y| (0..=columns).map(|x| tile(x, y)).chain(['\n']).collect::<String>();
    let brain = CAREFUL_SPY.source.split("\nlevel ").next().unwrap_or_default();
    format!("{brain}\nlevel \"\"\"\n{}\"\"\"", (0..=rows).map(row).collect::<String>())
}

/// A plan that recurs once for each step.
fn countdown(steps: usize, effect: &str) -> String {
    format!(
        "fact left = {steps}  action step {{ when left > 0  {effect} left -= 1 }}  agent npc = htn all
        selector all {{ sequence when left == 0 {{}}  sequence {{ step  all }} }}"
    )
}

/// A plan whose every step reads and writes tuples of its own.
fn journey(steps: usize) -> String {
    let walks: String = (0..steps).map(|n| format!("walk(p{n}, p{}) ", n + 1)).collect();
    format!(
        "{}  relation seen(Place)  sequence all {{ {walks} }}  agent npc = htn all
        action walk(a: Place, b: Place) {{ when road(a, b) and not seen(b)  set seen(b) }}",
        places(steps)
    )
}

/// Agents that share a store, a tally for each, and one workbench.
fn village(agents: usize) -> String {
    let names: Vec<String> = (0..agents).map(|n| format!("v{n}")).collect();
    format!(
        "type Villager = {}  type Station = bench  agent each Villager = htn live
        shared fact logs = 0  shared fact chopped(Villager) = 0
        selector live {{ claim(bench) when logs >= 2 {{ saw }}  chop }}
        action saw {{ while logs >= 2  do wait(0.5)  set logs -= 2 }}
        action chop {{ do wait(0.2, 1)  set logs += 1, chopped(me) += 1 }}",
        names.join(" | ")
    )
}

fn compiling(source: String) -> Box<dyn Fn()> {
    Box::new(move || drop(compile(&source)))
}

fn planning(source: &str, steps: usize) -> Box<dyn Fn()> {
    let (program, request) = (compile(source), PlanRequest::default());
    Box::new(move || assert_eq!(program.plan(&request).expect("it plans").steps.len(), steps))
}

fn running(source: &str, ticks: usize) -> Box<dyn Fn()> {
    let program = compile(source);
    Box::new(move || {
        let mut run = Run::new(&program, 1);
        run.run_until(ticks as u32);
        assert!(!run.has_ended());
    })
}

/// The best round's milliseconds, and the most kilobytes that the work holds.
fn measure(work: &dyn Fn()) -> [f64; 2] {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64() * 1e3
    };
    let best = (0..ROUNDS).map(time).fold(f64::INFINITY, f64::min);
    [best, (HEAP.peak_usage() - before) as f64 / 1e3]
}

fn main() {
    let rows: [(&str, usize, Setup); 8] = [
        ("compile a source of N jobs", 45, &|n| compiling(many_jobs(n))),
        ("load a level of N rooms", 90, &|n| {
            let source = level(n);
            Box::new(move || drop(Run::new(&compile(&source), 1)))
        }),
        ("run ten seconds in N rooms", 90, &|n| running(&level(n), 300)),
        ("plan N steps, N deep", 1_000, &|n| planning(&countdown(n, "set"), n)),
        ("plan and run them", 1_000, &|n| running(&countdown(n, "set"), n)),
        ("plan N steps over N tuples", 200, &|n| planning(&journey(n), n)),
        ("plan and run those", 200, &|n| running(&journey(n), n)),
        ("run five seconds of N agents that share", 100, &|n| running(&village(n), 150)),
    ];
    let only = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    println!("\nThe best of {ROUNDS} rounds, and the peak heap. \n");
    println!("| work | N | at N | at 10 N | at 100 N |\n| --- | --- | --- | --- | --- |");
    for (title, size, setup) in rows.iter().filter(|row| row.0.contains(&only)) {
        let costs = [1, 10, 100].map(|times| measure(&setup(size * times)));
        let [first, second, third] = costs;
        let step = |[time, heap]: [f64; 2], before: [f64; 2]| {
            format!("{:.1}× time, {:.1}× heap", time / before[0], heap / before[1])
        };
        let (start, steps) = (first, [step(second, first), step(third, second)].join(" | "));
        println!("| {title} | {size} | {:.2} ms, {:.0} KB | {steps} |", start[0], start[1]);
    }
}
