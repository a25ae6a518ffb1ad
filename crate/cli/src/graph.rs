//! `skulk graph`.

use std::io::Write;
use std::path::PathBuf;

use skulk_picture::network_file;
use skulk_run::Run;

use crate::input::Input;
use crate::{Answer, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// A .skulk file, a link, or - for standard input
    pub file: PathBuf,
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Svg)]
    pub format: Format,
    /// Draw this agent's network, and not the first's
    #[arg(long, value_name = "NAME")]
    pub agent: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Svg,
    Dot,
    Mermaid,
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let input = Input::read(&args.file)?;
    let run = Run::new(&input.compile()?, input.seed());
    let id = match &args.agent {
        Some(name) => run.agent_named(name)?,
        None => run.first_lead().ok_or("there is no agent to draw: add one".to_string())?,
    };
    let format = match args.format {
        Format::Svg => skulk_picture::Format::Svg,
        Format::Dot => skulk_picture::Format::Dot,
        Format::Mermaid => skulk_picture::Format::Mermaid,
    };
    let mind = run.mind_of(id);
    let agent = mind.body.as_ref().unwrap_or(&mind.role);
    let picture = network_file(agent, &mind.source, &mind.domain, mind.root.task, format)
        .ok_or_else(|| format!("`{agent}` has no network to draw"))?;
    out.write_all(picture.as_bytes())?;
    Ok(Answer::Yes)
}
