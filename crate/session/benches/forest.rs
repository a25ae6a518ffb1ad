//! What a tick of the forest costs as it grows, and with each kind of brain.

use std::time::Instant;

use peak_alloc::PeakAlloc;
use skulk_examples::EXAMPLES;
use skulk_model::TICKS_PER_SECOND;
use skulk_run::{Program, Run};
use skulk_session::Session;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// The first minute goes untimed: until then no animal is hungry, and few are adult.
const WARM_UP: u32 = 60 * TICKS_PER_SECOND;

fn source(example: &str, animals: u32) -> String {
    let named = |name| EXAMPLES.iter().find(|it| it.name == name).expect("it is an example").source;
    let brain = |name| named(name).split_once("\nagent").expect("it has an agent").1;
    let source = match example {
        "learners" => {
            format!("world forest agent{} agent{}", brain("learn-survive"), brain("learn-fox"))
        }
        _ => named(example).into(),
    };
    let (foxes, rabbits) = (animals / 6, animals - animals / 6);
    format!("{source}\nrules {{ fixed_population = true rabbits = {rabbits} foxes = {foxes} }}")
}

struct Cost {
    /// In seconds.
    mean: f64,
    worst: f64,
    megabytes: f64,
}

/// `make` gives something that runs one tick on each call.
fn measure<T: FnMut()>(ticks: u32, make: impl FnOnce() -> T) -> Cost {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    let mut tick = make();
    (0..WARM_UP).for_each(|_| tick());
    let timed = |_| {
        let start = Instant::now();
        tick();
        start.elapsed().as_secs_f64()
    };
    let (total, worst) =
        (0..ticks).map(timed).fold((0.0, 0.0), |(sum, most), it| (sum + it, it.max(most)));
    Cost {
        mean: total / f64::from(ticks),
        worst,
        megabytes: (HEAP.peak_usage() - before) as f64 / 1e6,
    }
}

fn of_run(example: &str, animals: u32, seconds: u32) -> Cost {
    measure(seconds * TICKS_PER_SECOND, || {
        let program = Program::compile(&source(example, animals)).expect("it compiles");
        let mut run = Run::new(&program, 1);
        move || run.run_until(run.tick() + 1)
    })
}

fn print_row(title: &str, animals: u32, cost: &Cost, baseline: &Cost, of_baseline: u32) {
    let each = |cost: &Cost, animals: u32| cost.mean / f64::from(animals);
    println!(
        "| {title} | {:.3} ms | {:.2} ms | {:.1}× | {:.0} ns | {:.2} | {:.1} MB |",
        cost.mean * 1e3,
        cost.worst * 1e3,
        1.0 / cost.mean / f64::from(TICKS_PER_SECOND),
        each(cost, animals) * 1e9,
        each(cost, animals) / each(baseline, of_baseline),
        cost.megabytes
    );
}

fn main() {
    let head =
        "mean tick | worst tick | real time | for each animal | against the first row | peak heap";
    let rule = "| --- | --- | --- | --- | --- | --- | --- |";
    println!("\nThe forest, natively on one core.\n\n| animals | {head} |\n{rule}");
    let baseline = of_run("forest", 120, 600);
    print_row("120", 120, &baseline, &baseline, 120);
    for (animals, seconds) in [(1_000, 120), (10_000, 60), (100_000, 10)] {
        print_row(
            &animals.to_string(),
            animals,
            &of_run("forest", animals, seconds),
            &baseline,
            120,
        );
    }
    // Exactly ten times the work of 10,000, so any more time than that is the cache's.
    let apart = measure(10 * TICKS_PER_SECOND, || {
        let program = Program::compile(&source("forest", 10_000)).expect("it compiles");
        let mut runs = [(); 10].map(|()| Run::new(&program, 1));
        move || runs.iter_mut().for_each(|run| run.run_until(run.tick() + 1))
    });
    print_row("ten runs of 10000, in turn", 100_000, &apart, &baseline, 120);
    let with_history = measure(60 * TICKS_PER_SECOND, || {
        let mut session = Session::new(1);
        session.load(&source("forest", 10_000));
        move || _ = session.advance(1)
    });
    print_row("10000, with a timeline", 10_000, &with_history, &baseline, 120);

    println!("\n100 rabbits and 20 foxes.\n\n| brains | {head} |\n{rule}");
    for example in ["forest", "forest-htn", "forest-lookahead", "learners"] {
        print_row(example, 120, &of_run(example, 120, 600), &baseline, 120);
    }
}
