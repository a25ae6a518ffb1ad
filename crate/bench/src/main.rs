//! Prints how fast the brains are, compared with other libraries. No speed makes it fail, but it
//! does check that each library gives the same answers.

mod goap;
mod lookahead;
mod tree;

use std::time::Instant;

const ROUNDS: usize = 9;

/// How many times a second each piece of work is done, in its median round. A call does it `count`
/// times. They take turns, so that a machine that slows down does so for all.
fn rates<T, const N: usize>(count: u32, mut works: [&mut dyn FnMut() -> T; N]) -> [f64; N] {
    let rounds = [(); ROUNDS].map(|()| {
        works.each_mut().map(|work| {
            let start = Instant::now();
            std::hint::black_box(work());
            f64::from(count) / start.elapsed().as_secs_f64()
        })
    });
    std::array::from_fn(|work| {
        let mut rates = rounds.map(|round| round[work]);
        rates.sort_by(f64::total_cmp);
        rates[ROUNDS / 2]
    })
}

fn compare(what: &str, peer: &str, [ours, theirs]: [f64; 2], target: u32) {
    let [ours_k, theirs_k] = [ours, theirs].map(|rate| (rate / 1000.0).round());
    println!("| {what} | {ours_k} | `{peer}`: {theirs_k} | {:.1}× | {target}× |", ours / theirs);
}

fn main() {
    println!("\nNative, one core, in thousands a second. The median of {ROUNDS} rounds.\n");
    println!("| work | Skulk | peer | ratio | target |\n| --- | --- | --- | --- | --- |");
    compare("tree ticks: steps of 10 ticks, news every 20", "bonsai-bt", tree::rates(10, 20), 2);
    compare("tree ticks: a new step and news on every one", "bonsai-bt", tree::rates(1, 1), 4);
    compare("GOAP plans", "dogoap", goap::rates(), 5);
    lookahead::print_table();
}
