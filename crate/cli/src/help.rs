//! The examples in `--help`, and completions for shells.

use std::io::Write;

use clap::{Command, CommandFactory};

use crate::command_line::{Cli, Completions};
use crate::{Answer, Outcome};

/// Each is shown under the command that it calls, with what it does.
const EXAMPLES: &[(&str, &str)] = &[
    ("skulk check spy.skulk", "show each problem under its line"),
    ("skulk check spy.skulk --json", "the same, for an editor or a script"),
    ("skulk check domain.hddl problem.hddl", "check HDDL without solving it"),
    ("skulk plan spy.skulk --explain", "see the plan, and why"),
    (
        "skulk plan shop.skulk --task 'travel(shop)' --set cash=3",
        "plan another task, or from another state",
    ),
    ("skulk run spy.skulk --seed 7", "see how it ends"),
    ("skulk run shop.skulk --set cash=3@10 --events", "change a fact on tick 10, and watch"),
    ("skulk run forest.skulk --seconds 60 --csv", "get each second's metrics"),
    ("skulk run rabbit.skulk --policy rabbit.safetensors", "run what `train` saved"),
    ("skulk graph spy.skulk > spy.svg", "draw its network"),
    ("skulk graph spy.skulk --agent guard_1 > guard.svg", "draw another agent's"),
    ("skulk graph spy.skulk --format dot > spy.dot", "for Graphviz to lay out"),
    ("skulk graph spy.skulk --format mermaid", "to paste into Markdown"),
    ("skulk arena spy.skulk reckless.skulk", "see which does better"),
    ("skulk arena spy.skulk --level 'generated(rooms: 8, guards: 3)'", "try other levels"),
    ("skulk train rabbit.skulk --out rabbit.safetensors", "train a policy"),
    ("skulk train rabbit.skulk --out rabbit.safetensors --resume", "continue training it"),
    ("skulk test spy.skulk", "run its tests"),
    ("skulk test exercise.skulk --solution", "try an exercise with its solution"),
    ("skulk handout exercise.skulk > student.skulk", "leave out the hidden tests"),
    ("skulk grade exercise.skulk ada.skulk", "mark one submission"),
    ("skulk grade exercise.skulk class/ --csv > marks.csv", "mark a folder of them"),
    ("skulk grade exercise.skulk download.zip", "mark what a course site exports"),
    ("skulk grade exercise.skulk sheet.csv --moodle", "fill in Moodle's worksheet"),
    ("skulk grade exercise.skulk class/ --similar", "show the pairs that are alike"),
    ("skulk tournament exercise.skulk class/", "rank them on the hidden tests' levels"),
    ("skulk tournament exercise.skulk class/ --seeds 1..5 --matches", "with replay links"),
    ("skulk test brains/", "every .skulk file in a folder"),
    ("skulk check brains/ more/spy.skulk", "several files and folders"),
    ("skulk lsp", "give this command to your editor"),
    ("skulk fmt spy.skulk", "rewrite it in place"),
    ("skulk fmt --check *.skulk", "only say which would change"),
    ("skulk link spy.skulk", "for a playground on this machine"),
    ("skulk link spy.skulk --base https://example.org/skulk/", "for one that you host"),
    ("skulk link week3.skulk --whole", "with an exercise's hidden tests and solution"),
    ("skulk unlink 'https://example.org/skulk/#v1=…' > spy.skulk", "save its source"),
    ("skulk new > spy.skulk", "start from a spy among guards"),
    ("skulk new --list", "see what else there is"),
    ("skulk new world > mine.skulk", "start a world of your own"),
    ("skulk new sandbox > shop.skulk", "start from a small one"),
    ("skulk new learn-survive > rabbit.skulk", "start from a learner"),
    ("skulk solve domain.hddl problem.hddl > plan.txt", "find a plan"),
    ("skulk solve domain.hddl problem.hddl --timeout 10", "give up after ten seconds"),
    ("skulk solve domain.hddl problem.hddl --shortest", "search on for the best plan"),
    ("skulk verify domain.hddl problem.hddl plan.txt", "check any planner's plan"),
    ("skulk completions bash > ~/.local/share/bash-completion/completions/skulk", ""),
    ("skulk completions fish > ~/.config/fish/completions/skulk.fish", ""),
    ("skulk completions zsh > ~/.zfunc/_skulk", "with ~/.zfunc in fpath"),
    ("skulk completions powershell >> $PROFILE", ""),
];

pub fn command() -> Command {
    Cli::command().mut_subcommands(|command| {
        let examples: Vec<_> = examples_of(command.get_name()).collect();
        let explained = examples.iter().filter(|(_, does)| !does.is_empty());
        let width = explained.map(|(line, _)| line.chars().count()).max().unwrap_or(0);
        let row = |(line, does): &(&str, &str)| format!("\n  {line:width$}   {does}");
        let rows: String = examples.iter().map(|it| row(it).trim_end().to_owned()).collect();
        let note = command.get_after_help().map(|note| format!("\n\n{note}")).unwrap_or_default();
        command.after_help(format!("Examples:{rows}{note}"))
    })
}

fn examples_of(name: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    EXAMPLES.iter().copied().filter(move |(line, _)| line.split(' ').nth(1) == Some(name))
}

pub fn completions(args: &Completions, out: &mut impl Write) -> Outcome {
    // The generator would panic if a write failed.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command(), "skulk", &mut script);
    out.write_all(&script)?;
    Ok(Answer::Yes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_shows_examples_that_it_accepts() {
        for subcommand in command().get_subcommands_mut() {
            let help = subcommand.render_help().to_string();
            assert!(help.contains("Examples:\n  skulk "), "{help}");
            for (line, _) in examples_of(subcommand.get_name()) {
                let words = line.split(' ').take_while(|word| !word.starts_with('>'));
                let parsed = command().try_get_matches_from(words.map(|it| it.trim_matches('\'')));
                assert!(parsed.is_ok(), "{line}: {parsed:?}");
            }
        }
    }

    #[test]
    fn every_shell_gets_the_commands_and_their_flags() {
        for &shell in <clap_complete::Shell as clap::ValueEnum>::value_variants() {
            let mut script = Vec::new();
            assert!(completions(&Completions { shell }, &mut script).is_ok());
            let script = String::from_utf8(script).unwrap();
            assert!(script.contains("handout") && script.contains("gradescope"), "{shell}");
        }
    }
}
