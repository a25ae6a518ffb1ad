//! Four domains, each planned from every state that its first few facts make.

mod courier;
mod guard;
mod knight;
pub mod peer;

/// The build script writes it.
#[allow(unused, clippy::all, reason = "a drawn domain has parts that nothing calls")]
mod large {
    use super::attempt;

    include!(concat!(env!("OUT_DIR"), "/large.rs"));
}

use std::fmt::Debug;
use std::hint::black_box;
use std::time::Instant;

use crate::agent::Agent;

pub struct Case {
    pub name: &'static str,
    pub source: &'static str,
    /// How many of the facts vary.
    pub flags: u32,
    /// The same domain as plain functions.
    pub plain: fn() -> Box<dyn Entrant>,
}

pub const CASES: [Case; 4] = [
    Case {
        name: "guard",
        source: include_str!("../../planner/guard.skulk"),
        flags: guard::FLAGS,
        plain: || Plain::boxed(guard::FLAGS, guard::plan),
    },
    Case {
        name: "courier",
        source: include_str!("../../planner/courier.skulk"),
        flags: courier::FLAGS,
        plain: || Plain::boxed(courier::FLAGS, courier::plan),
    },
    Case {
        name: "knight",
        source: include_str!("../../planner/knight.skulk"),
        flags: knight::FLAGS,
        plain: || Plain::boxed(knight::FLAGS, knight::plan),
    },
    Case {
        name: "large",
        source: include_str!(concat!(env!("OUT_DIR"), "/large.skulk")),
        flags: large::FLAGS,
        plain: || Plain::boxed(large::FLAGS, large::plan),
    },
];

/// One planner, with one domain.
pub trait Entrant {
    /// The plan from each state, as in `go(post) rest; shoot`.
    fn plans(&mut self) -> String;

    /// The seconds that it takes to plan from every state, so many times.
    fn time(&mut self, times: u32) -> f64;
}

pub struct Skulk {
    agent: Agent,
    flags: u32,
}

impl Skulk {
    pub fn new(case: &Case) -> Self {
        Self { agent: Agent::new(case.source), flags: case.flags }
    }

    pub fn plans(&mut self) -> String {
        join(self.flags, |bits| {
            self.agent.set_flags(self.flags, bits);
            self.agent.plan_in_words()
        })
    }

    pub fn repeat(&mut self, times: u32) {
        for bits in (0..times).flat_map(|_| 0..1 << self.flags) {
            self.agent.set_flags(self.flags, bits);
            black_box(self.agent.plan());
        }
    }
}

impl Entrant for Skulk {
    fn plans(&mut self) -> String {
        Skulk::plans(self)
    }

    fn time(&mut self, times: u32) -> f64 {
        timed(|| self.repeat(times))
    }
}

/// Like Skulk, it keeps its list of steps from one plan to the next.
struct Plain<S> {
    flags: u32,
    plan: fn(u32, &mut Vec<S>) -> bool,
    steps: Vec<S>,
}

impl<S: Debug + 'static> Plain<S> {
    fn boxed(flags: u32, plan: fn(u32, &mut Vec<S>) -> bool) -> Box<dyn Entrant> {
        Box::new(Self { flags, plan, steps: Vec::new() })
    }

    fn plan(&mut self, bits: u32) -> &[S] {
        self.steps.clear();
        assert!((self.plan)(black_box(bits), &mut self.steps), "there is a plan");
        &self.steps
    }
}

impl<S: Debug + 'static> Entrant for Plain<S> {
    fn plans(&mut self) -> String {
        join(self.flags, |bits| self.plan(bits).iter().map(in_words).collect())
    }

    fn time(&mut self, times: u32) -> f64 {
        let starts = 0..1 << self.flags;
        let all = (0..times).flat_map(|_| starts.clone());
        timed(|| all.for_each(|bits| _ = black_box(self.plan(bits))))
    }
}

/// `Go(AlarmBox)` as `go(alarm_box)`.
fn in_words(step: &impl Debug) -> String {
    let mut words = String::new();
    for letter in format!("{step:?}").replace(".0", "").chars() {
        if letter.is_uppercase() && words.ends_with(char::is_alphabetic) {
            words.push('_');
        }
        words.push(letter.to_ascii_lowercase());
    }
    words
}

fn join(flags: u32, mut plan: impl FnMut(u32) -> Vec<String>) -> String {
    (0..1 << flags).map(|bits| plan(bits).join(" ")).collect::<Vec<_>>().join("; ")
}

fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// Tries a method, and takes back its steps if it fails. It works on a copy of the state.
#[inline]
fn attempt<S>(steps: &mut Vec<S>, method: impl FnOnce(&mut Vec<S>) -> bool) -> bool {
    let length = steps.len();
    let found = method(steps);
    if !found {
        steps.truncate(length);
    }
    found
}
