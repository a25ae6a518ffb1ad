//! What a frame costs a game with a crowd of guards, with no budget and with one.

use std::time::{Duration, Instant};

use skulk_htn::{Brains, Budget, Call, Domain, Error, Status};

const SOURCE: &str = include_str!("../examples/guards.skulk");
const TICKS: u64 = 600;
/// Each guard sees the thief for a second in every ten, at a moment of its own.
const CYCLE: u64 = 300;

fn game(call: &Call) -> Status {
    match call.operator() {
        "pick_post" => Status::SuccessWith([call.id() as f32, 0.0].into()),
        _ if u64::from(call.ticks()) < 30 + call.id() % 60 => Status::Running,
        _ => Status::Success,
    }
}

fn row(guards: u64, label: &str, budget: Budget) -> Result<(), Error> {
    let mut brains = Brains::new(&Domain::from_source(SOURCE)?);
    (0..guards).try_for_each(|id| brains.spawn(id, "guard"))?;
    let (stamina, thieves) = (brains.key("stamina")?, brains.key("Thief")?);
    let (mut feeding, mut ticks, mut waiting) = (Duration::ZERO, Vec::new(), 0);
    for tick in 0..TICKS {
        let start = Instant::now();
        for id in 0..guards {
            let sees = (tick + id) % CYCLE < 30;
            brains.set(id, stamina, if sees { 80 } else { 100 })?;
            brains.set_entities(id, thieves, sees.then_some(guards))?;
        }
        let fed = Instant::now();
        waiting += brains.tick(budget, &mut game).waiting as u64;
        feeding += fed - start;
        ticks.push(fed.elapsed());
    }
    let ms = |time: Duration| time.as_secs_f64() * 1e3;
    let (first, mean) = (ms(ticks[0]), ms(ticks.iter().sum()) / TICKS as f64);
    let (feeding, share) = (ms(feeding) / TICKS as f64, waiting * 100 / (guards * TICKS));
    println!("| {guards} | {label} | {feeding:.2} ms | {mean:.2} ms | {first:.1} ms | {share}% |");
    Ok(())
}

fn main() -> Result<(), Error> {
    println!("| guards | budget | feeding two senses | mean tick | first tick | waiting |");
    println!("| --- | --- | --- | --- | --- | --- |");
    row(1_000, "none (baseline)", Budget::UNLIMITED)?;
    row(10_000, "none", Budget::UNLIMITED)?;
    row(10_000, "1 ms", Budget::time(Duration::from_millis(1)))
}
