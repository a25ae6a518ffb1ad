//! The crate, used as a game uses it.

mod budgets;
mod declarations;
mod entities;
mod maps;
mod mistakes;
mod playground;
mod points;
mod questions;
mod running;
mod sharing;
mod threads;

use skulk_htn::{Brains, Budget, Call, Domain, Operators, Status, Value};

/// Writes down each start and abort. An operator runs until it is given an ending.
#[derive(Default)]
struct Game {
    log: Vec<String>,
    ticks: usize,
    endings: Vec<(&'static str, Status)>,
}

impl Game {
    fn note(&mut self, what: &str, call: &Call) {
        let args: Vec<String> = call.args().iter().map(Value::to_string).collect();
        self.log.push(format!("{} {what} {}({})", call.agent(), call.operator(), args.join(", ")));
    }

    /// Runs one tick with no budget, and gives what has been written down since the last.
    fn step(&mut self, brains: &mut Brains) -> Vec<String> {
        assert_eq!(brains.tick(Budget::UNLIMITED, self).errors, []);
        std::mem::take(&mut self.log)
    }
}

impl Operators for Game {
    fn start(&mut self, call: &Call) {
        self.note("start", call);
    }

    fn tick(&mut self, call: &Call) -> Status {
        self.ticks += 1;
        let ending = self.endings.iter().find(|(name, _)| *name == call.operator());
        ending.map_or(Status::Running, |(_, status)| status.clone())
    }

    fn abort(&mut self, call: &Call) {
        self.note("abort", call);
    }
}

const NOTHING: [&str; 0] = [];

fn compile(source: &str) -> Domain {
    Domain::from_source(source).unwrap_or_else(|error| panic!("{source}\n{error}"))
}

/// With this many of the file's `npc`, numbered from 0.
fn crowd(source: &str, count: u64) -> (Brains, Game) {
    let mut brains = Brains::new(&compile(source));
    (0..count).for_each(|id| brains.spawn(id, "npc").unwrap());
    (brains, Game::default())
}
