//! A planner in another process.
//!
//! Its last argument names the domain, and its first line of output is that domain's plans. Then,
//! for each line of input, it plans from every state that many times, and prints the seconds.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use super::Entrant;

pub struct Peer {
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
    plans: String,
}

impl Peer {
    pub fn start(command: &mut Command) -> Self {
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
        let output = BufReader::new(child.stdout.take().expect("it is piped")).lines();
        let mut peer = Self { child, output, plans: String::new() };
        peer.plans = peer.answer();
        peer
    }

    fn answer(&mut self) -> String {
        self.output.next().and_then(Result::ok).expect("the peer answers")
    }
}

impl Entrant for Peer {
    fn plans(&mut self) -> String {
        self.plans.clone()
    }

    fn time(&mut self, times: u32) -> f64 {
        let input = self.child.stdin.as_mut().expect("it is piped");
        input.write_all(format!("{times}\n").as_bytes()).expect("the peer listens");
        self.answer().parse().expect("the peer prints seconds")
    }
}

impl Drop for Peer {
    /// Waiting closes its input, which ends it.
    fn drop(&mut self) {
        _ = self.child.wait();
    }
}
