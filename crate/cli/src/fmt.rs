//! `skulk fmt`: lays sources out, in place.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use skulk_session::{Severity, assist};

use crate::input::Input;
use crate::{Answer, Failure, Outcome, diagnostics};

#[derive(clap::Args)]
pub struct Args {
    /// The sources to rewrite. A link, or `-` for standard input, is formatted to standard output.
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Change nothing: list the files that are not formatted, and exit with 1 if there are any.
    #[arg(long)]
    check: bool,
}

/// Goes through every file, whatever became of those before it.
pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let (mut unformatted, mut failed) = (false, false);
    for path in &args.files {
        match format(path, args.check, out) {
            Ok(answer) => unformatted |= matches!(answer, Answer::No),
            Err(Failure::Input(reason)) => {
                diagnostics::say(&reason);
                failed = true;
            }
            Err(failure) => return Err(failure),
        }
    }
    match (failed, unformatted) {
        (true, _) => Err(Failure::Reported),
        (false, true) => Ok(Answer::No),
        (false, false) => Ok(Answer::Yes),
    }
}

fn format(path: &Path, check: bool, out: &mut impl Write) -> Outcome {
    let input = Input::read(path)?;
    let formatted = assist::format(&input.text).map_err(|reason| {
        let mut errors = skulk_session::check(&input.text);
        errors.retain(|problem| problem.severity == Severity::Error);
        diagnostics::show(&input, &errors);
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
    let bytes = encode_like(&fs::read(path)?, old, new)
        .ok_or_else(|| io::Error::other("it has changed since it was read"))?;
    crate::save::replace(path, &bytes)
}

type Encoding<'a> = &'a dyn Fn(&str) -> Vec<u8>;

/// Encodes `new` in whichever way turns `old` into `original`, byte-order marks included.
fn encode_like(original: &[u8], old: &str, new: &str) -> Option<Vec<u8>> {
    // With one byte to a character, the file is its own table: formatting adds only ASCII.
    let table: BTreeMap<char, u8> = old.chars().zip(original.iter().copied()).collect();
    let byte = |c: char| if c.is_ascii() { c as u8 } else { table.get(&c).copied().unwrap_or(0) };
    let encodings: [Encoding; 4] = [
        &|text| text.into(),
        &|text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        &|text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        &|text| text.chars().map(byte).collect(),
    ];
    encodings.iter().find_map(|encode| {
        let (marks, mark) = (original.strip_suffix(&encode(old)[..])?, encode("\u{feff}"));
        marks.chunks(mark.len()).all(|chunk| chunk == mark).then(|| [marks, &encode(new)].concat())
    })
}
