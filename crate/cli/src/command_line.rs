//! The list of commands. Each command's flags are defined beside its code.

use clap::{Parser, Subcommand};

/// Check, plan and run game AI written in the Skulk language.
#[derive(Parser)]
#[command(
    name = "skulk",
    version,
    after_help = "\
Examples:
  skulk new > spy.skulk          start from a spy among guards
  skulk run spy.skulk --seed 7   see how it ends
  skulk new sandbox | skulk plan -
  skulk plan --help              see one command's flags and examples

Exit status: 0 for success, 1 for failure (no plan, unfinished, a failed test), 2 for bad input."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Report files' errors and warnings
    Check(crate::check::Args),
    /// Plan once from the starting state, and print the steps
    Plan(crate::plan::Args),
    /// Run a file's world, and print how it ended
    Run(crate::run::Args),
    /// Draw an agent's network as SVG, DOT or Mermaid
    Graph(crate::graph::Args),
    /// Compare files over the same seeds and levels
    Arena(crate::arena::Args),
    /// Train a learner, and save its policy
    Train(crate::train::Args),
    /// Run files' tests
    Test(crate::test::TestArgs),
    /// Print the student's copy of an exercise
    Handout(crate::test::HandoutArgs),
    /// Mark submissions to an exercise
    Grade(crate::grade::Args),
    /// Rank submissions on the same unseen levels, or play their spies against their guards
    Tournament(crate::tournament::Args),
    /// Format files in the standard style, keeping their comments
    Fmt(crate::fmt::Args),
    /// Print a link that opens a file in the playground
    Link(crate::link::LinkArgs),
    /// Print the source that a link holds
    Unlink(crate::link::UnlinkArgs),
    /// Find a plan for an HDDL problem
    Solve(crate::hddl::SolveArgs),
    /// Check a plan for an HDDL problem, and report its first error
    Verify(crate::hddl::VerifyArgs),
    /// Print one of the built-in examples
    New(crate::new::Args),
    /// Serve an editor with errors, completion and the rest, over standard input and output
    Lsp(Lsp),
    /// Print a script that completes skulk's commands in a shell
    Completions(Completions),
}

#[derive(clap::Args)]
pub struct Completions {
    /// The shell to complete for
    pub shell: clap_complete::Shell,
}

#[derive(clap::Args)]
pub struct Lsp {
    /// Changes nothing. Some editors pass it to every server
    #[arg(long)]
    stdio: bool,
}
