//! `skulk run`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};
use skulk_model::TICKS_PER_SECOND;
use skulk_run::{Program, Report, Run};
use unicode_width::UnicodeWidthStr;

use crate::flags::seconds;
use crate::input::Input;
use crate::json::{json_line, json_number};
use crate::output::Output;
use crate::{Answer, Failure, Outcome, diagnostics, policies, table};

#[derive(clap::Args)]
pub struct Args {
    /// A .skulk file, a link, or - for standard input
    pub file: PathBuf,
    /// The seed for random choices and generated levels [default: a link's, or 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Stop after this many ticks, at 30 a second
    #[arg(long, value_name = "N", conflicts_with = "seconds")]
    pub ticks: Option<u32>,
    /// Stop after this many simulated seconds
    #[arg(long, value_name = "N", default_value_t = 300.0, value_parser = seconds, allow_negative_numbers = true)]
    pub seconds: f64,
    /// Use another level: a bare grid, a .skulk file's level, or 'generated(…)'
    #[arg(long, value_name = "FILE")]
    pub level: Option<PathBuf>,
    /// Change one of the world's rules
    #[arg(long, value_name = "NAME=VALUE")]
    pub rule: Vec<String>,
    /// A policy for a learner, from `skulk train` or the playground
    #[arg(long, value_name = "POLICY")]
    pub policy: Vec<PathBuf>,
    /// Change a fact on a tick, for every agent or, as in npc.cash=3@10, for one
    #[arg(long, value_name = "NAME=VALUE@TICK", value_parser = timed)]
    pub set: Vec<(u32, String)>,
    /// Print every event as a line of JSON, and nothing else
    #[arg(long)]
    pub events: bool,
    /// Print the file's and the world's metrics at every second as CSV, and nothing else
    #[arg(long, conflicts_with_all = ["events", "json"])]
    pub csv: bool,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    /// Let a crowd decide on this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = crate::flags::threads)]
    pub threads: Option<NonZeroUsize>,
}

/// With no tick, the change comes on tick 0.
fn timed(text: &str) -> Result<(u32, String), String> {
    match text.rsplit_once('@').filter(|(_, tick)| !tick.contains('"')) {
        Some((assignment, tick)) => match tick.trim().parse() {
            Ok(tick) => Ok((tick, assignment.into())),
            Err(_) => Err(format!("after `@` comes a tick, a whole number from 0, not `{tick}`")),
        },
        None => Ok((0, text.into())),
    }
}

pub fn run(args: &Args, out: &mut Output) -> Outcome {
    if args.file == Path::new("-") && args.level.as_ref() == Some(&args.file) {
        return Err(
            String::from("the source and the level cannot both come from standard input").into()
        );
    }
    let mut input = Input::read(&args.file)?;
    let seed = args.seed.unwrap_or(input.seed());
    // A link's inputs belong to its own run, and would mean nothing in another.
    let is_same_run = seed == input.seed()
        && args.level.is_none()
        && args.rule.is_empty()
        && args.policy.is_empty();
    let moment = input.link.as_mut().and_then(|link| link.moment.take()).filter(|_| is_same_run);
    let moment = moment.unwrap_or_default();
    input.text = moment.start.clone().unwrap_or(input.text);
    let program = configure(&input, args)?;
    if moment.inputs.is_empty() {
        policies::warn_of_untrained(&input.name, &program);
    }
    let mut run = Run::new(&program, seed);
    run.use_threads(args.threads);
    let refused = |assignment: &str, why: String| format!("cannot set `{assignment}`: {why}");
    for (_, assignment) in &args.set {
        run.check_set(assignment).map_err(|why| refused(assignment, why))?;
    }
    let last = args.ticks.unwrap_or((args.seconds * f64::from(TICKS_PER_SECOND)).round() as u32);
    if args.csv {
        writeln!(out, "{}\n{}", program.series_heading(), run.series_line())?;
    }
    // To its end even if nobody is reading, as the exit status depends on that.
    while run.tick() < last && !run.has_ended() {
        let tick = run.tick();
        moment.replay_tick(&mut run);
        for (_, assignment) in args.set.iter().filter(|set| set.0 == tick) {
            run.set(assignment)
                .map_err(|why| refused(assignment, format!("on tick {tick}, {why}")))?;
        }
        if args.events {
            let mut written = Ok(());
            run.tell_tick(|event| {
                if written.is_ok() && !out.is_closed() {
                    written = json_line(out, &event);
                }
            })?;
            written?;
        } else {
            run.run_until(tick + 1);
        }
        if args.csv && (run.tick().is_multiple_of(TICKS_PER_SECOND) || run.has_ended()) {
            writeln!(out, "{}", run.series_line())?;
        }
    }
    if !args.events && !args.csv {
        print_report(&run.report(), args.json, out)?;
    }
    out.flush()?;
    run.overruns().for_each(diagnostics::warn);
    run.repeated_failures().for_each(|message| diagnostics::warn(&message));
    run.overflow().into_iter().for_each(diagnostics::warn);
    Ok(if run.overflow().is_some() { Answer::No } else { Answer::Yes })
}

/// The file's program, with the level and the rules that the flags give.
fn configure(input: &Input, args: &Args) -> Result<Program, Failure> {
    let mut program = policies::give(input.compile()?, input, &args.policy)?;
    if !program.has_agents() {
        return Err(String::from("there is no agent to run").into());
    }
    if let Some(path) = &args.level {
        let level = Input::read_level(path)?;
        level.show(&program.check_level(&level.text));
        program = program.with_level(&level.text).map_err(|_| Failure::Reported)?;
        if !program.has_agents() {
            return Err(format!("there is no agent to run on {}", level.name).into());
        }
    }
    Ok(program.with_rules(&args.rule)?)
}

fn print_report(report: &Report, json: bool, out: &mut impl Write) -> io::Result<()> {
    let Report { outcome, ticks, checksum, metrics } = report;
    if json {
        let metrics: Map<String, Value> =
            metrics.iter().map(|m| (m.name.as_str().into(), json_number(m.value))).collect();
        return json_line(
            out,
            &json!({"outcome": outcome, "ticks": ticks, "checksum": checksum, "metrics": metrics}),
        );
    }
    writeln!(out, "{outcome} after {ticks} ticks")?;
    let width = metrics.iter().map(|metric| metric.name.width() + 2).fold(16, usize::max);
    let figures = metrics.iter().map(|metric| (&*metric.name, table::rounded(metric.value)));
    for (name, figure) in figures.chain([("checksum", checksum.clone())]) {
        writeln!(out, "  {name}{}{figure}", " ".repeat(width - name.width()))?;
    }
    Ok(())
}
