//! `skulk fmt`: formats sources in place.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use skulk_diagnostic::encode_like;
use skulk_run::Severity;

use crate::input::Input;
use crate::{Answer, Outcome, sources};

#[derive(clap::Args)]
pub struct Args {
    /// The sources to rewrite, or folders of them. A link, or `-` for standard input, is formatted to standard output.
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Change nothing: list the files that are not formatted, and exit with 1 if there are any.
    #[arg(long)]
    check: bool,
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    sources::each(&args.files, |path| format(path, args.check, out))
}

fn format(path: &Path, check: bool, out: &mut impl Write) -> Outcome {
    let input = Input::read(path)?;
    let formatted = skulk_editor::format(&input.text).map_err(|reason| {
        let mut errors = skulk_run::check(&input.text);
        errors.retain(|problem| problem.severity == Severity::Error);
        input.show(&errors);
        format!("{} is left alone: {reason}", input.name)
    })?;
    let differs = formatted != input.text;
    if check && differs {
        writeln!(out, "{}", input.name)?;
        return Ok(Answer::No);
    }
    if (path == Path::new("-") || input.link.is_some()) && !check {
        out.write_all(formatted.as_bytes())?;
    } else if differs {
        replace(path, &input.text, &formatted)
            .map_err(|error| format!("cannot rewrite {}: {error}", input.name))?;
    }
    Ok(Answer::Yes)
}

fn replace(path: &Path, old: &str, new: &str) -> io::Result<()> {
    if !path.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let original = fs::read(path)?;
    if encode_like(&original, old) != original {
        return Err(io::Error::other(
            "it has changed since it was read, or is in an unusual encoding",
        ));
    }
    crate::save::replace(path, &encode_like(&original, new))
}
