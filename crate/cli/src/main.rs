//! The `skulk` program: a thin layer over the other crates.

mod arena;
mod check;
mod command_line;
mod diagnostics;
mod flags;
mod fmt;
mod grade;
mod graph;
mod hddl;
mod help;
mod input;
mod interrupt;
mod json;
mod link;
mod memory;
mod new;
mod output;
mod parallel;
mod plan;
mod policies;
mod run;
mod save;
mod sources;
mod table;
mod test;
mod tournament;
mod train;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::FromArgMatches;

use crate::command_line::{Cli, Command};
use crate::output::Output;

/// A well-formed answer: exit status 0 or 1.
enum Answer {
    Yes,
    No,
}

enum Failure {
    /// Bad input, with the reason.
    Input(String),
    /// Bad input whose problems have been shown.
    Reported,
    Output(io::Error),
}

impl From<String> for Failure {
    fn from(reason: String) -> Self {
        Failure::Input(reason)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Failure::Output(error)
    }
}

type Outcome = Result<Answer, Failure>;

fn main() -> ExitCode {
    let mut out = Output::new();
    let cli = Cli::from_arg_matches(&help::command().get_matches()).unwrap_or_else(|it| it.exit());
    let outcome = match cli.command {
        Command::Check(args) => check::run(&args, &mut out),
        Command::Plan(args) => plan::run(&args, &mut out),
        Command::Run(args) => run::run(&args, &mut out),
        Command::Graph(args) => graph::run(&args, &mut out),
        Command::Arena(args) => arena::run(&args, &mut out),
        Command::Train(args) => train::run(&args, &mut out),
        Command::Test(args) => test::test(&args, &mut out),
        Command::Handout(args) => test::handout(&args, &mut out),
        Command::Grade(args) => grade::run(&args, &mut out),
        Command::Tournament(args) => tournament::run(&args, &mut out),
        Command::Fmt(args) => fmt::run(&args, &mut out),
        Command::Link(args) => link::link(&args, &mut out),
        Command::Unlink(args) => link::unlink(&args, &mut out),
        Command::Solve(args) => hddl::solve(&args, &mut out),
        Command::Verify(args) => hddl::verify(&args, &mut out),
        Command::New(args) => new::run(&args, &mut out),
        Command::Lsp(_) => {
            // The server writes from a thread of its own, which needs the lock.
            drop(out);
            let outcome =
                skulk_lsp::serve().map(|is_clean| if is_clean { Answer::Yes } else { Answer::No });
            return exit_code(outcome.map_err(Failure::Input));
        }
        Command::Completions(args) => help::completions(&args, &mut out),
    };
    exit_code(match (out.flush(), outcome) {
        (Err(error), Ok(_)) => Err(error.into()),
        (_, outcome) => outcome,
    })
}

fn exit_code(outcome: Outcome) -> ExitCode {
    match outcome {
        Ok(Answer::Yes) => return ExitCode::SUCCESS,
        Ok(Answer::No) => return ExitCode::from(1),
        Err(Failure::Output(error)) => {
            diagnostics::say(&format!("cannot write the result: {error}"))
        }
        Err(Failure::Input(reason)) => diagnostics::say(&reason),
        Err(Failure::Reported) => {}
    }
    ExitCode::from(2)
}
