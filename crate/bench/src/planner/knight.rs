//! `knight.skulk` as plain functions.

use std::fmt;
use std::sync::LazyLock;

use super::attempt;

pub const FLAGS: u32 = 1;
const FILES: usize = 5;
const SQUARES: usize = 20;

type Apart = [[bool; SQUARES]; SQUARES];

/// Made as the program runs, as a level's data would be.
static APART: LazyLock<Apart> = LazyLock::new(|| {
    let gaps =
        |a: usize, b: usize| (a % FILES).abs_diff(b % FILES) * (a / FILES).abs_diff(b / FILES);
    std::array::from_fn(|a| std::array::from_fn(|b| gaps(a, b) == 2))
});

pub struct Land(usize);

impl fmt::Debug for Land {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "land({}{})", &"abcde"[self.0 % FILES..][..1], self.0 / FILES + 1)
    }
}

#[derive(Clone, Copy)]
struct State {
    at: usize,
    visited: [bool; SQUARES],
    left: f64,
}

pub fn plan(bits: u32, steps: &mut Vec<Land>) -> bool {
    let start = State { at: 0, visited: [false; SQUARES], left: 20.0 };
    bits == 1 && land(FILES - 1, start, &APART, steps) || land(0, start, &APART, steps)
}

fn land(to: usize, mut s: State, apart: &Apart, steps: &mut Vec<Land>) -> bool {
    (s.at, s.visited[to], s.left) = (to, true, s.left - 1.0);
    attempt(steps, |steps| {
        steps.push(Land(to));
        roam(s, apart, steps)
    })
}

fn roam(s: State, apart: &Apart, steps: &mut Vec<Land>) -> bool {
    s.left == 0.0
        || (0..SQUARES).any(|to| apart[s.at][to] && !s.visited[to] && land(to, s, apart, steps))
}
