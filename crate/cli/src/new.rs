//! `skulk new`.

use std::io::Write;

use serde_json::json;
use skulk_diagnostic::nearest;
use skulk_examples::{CAREFUL_SPY, EXAMPLES, HDDL_FILES, STARTERS};

use crate::json::json_line;
use crate::{Answer, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// Which one [default: infiltration]
    pub example: Option<String>,
    /// List the examples
    #[arg(long, conflicts_with = "example")]
    pub list: bool,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let examples = [EXAMPLES, HDDL_FILES, STARTERS].concat();
    let names: Vec<&str> = examples.iter().map(|example| example.name).collect();
    if args.list && args.json {
        json_line(out, &json!({"examples": names}))?;
    } else if args.list {
        examples
            .iter()
            .try_for_each(|example| writeln!(out, "{:18}{}", example.name, example.summary))?;
    } else {
        let name = args.example.as_deref().map_or(CAREFUL_SPY.name, |name| {
            name.trim_end_matches(".skulk").trim_end_matches(".hddl")
        });
        let example = examples.iter().find(|example| example.name == name).ok_or_else(|| {
            let meant = nearest(name, names.iter().copied())
                .map(|meant| format!("did you mean `{meant}`? "));
            let (meant, all) = (meant.unwrap_or_default(), names.join(", "));
            format!("there is no example called `{name}`: {meant}the examples are {all}")
        })?;
        match args.json {
            true => json_line(out, &json!({"name": example.name, "source": example.source}))?,
            false => write!(out, "{}", example.source)?,
        }
    }
    Ok(Answer::Yes)
}
