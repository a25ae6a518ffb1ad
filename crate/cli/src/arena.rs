//! `skulk arena`: several files over the same seeds and levels.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};
use skulk_arena::{
    Arena, Caveat, Column, Contest, Figures, Interval, Named, Refusal, Standings, Topic, Trial,
};
use skulk_run::{Program, check};

use crate::input::Input;
use crate::json::{json_line, json_number};
use crate::table::rounded;
use crate::{Answer, Failure, Outcome, diagnostics, parallel, policies, table};

#[derive(clap::Args)]
pub struct Args {
    /// .skulk files or links, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A range that includes both ends, or a list such as 3,7,10..12
    #[arg(long, value_name = "FIRST..LAST", default_value_t = Contest::default().seeds, allow_hyphen_values = true)]
    seeds: String,
    /// A level for every file: a bare grid, a .skulk file's level, or 'generated(…)'.
    /// May be repeated
    #[arg(long, value_name = "FILE")]
    level: Vec<PathBuf>,
    /// Change one of the world's rules, for every file
    #[arg(long, value_name = "NAME=VALUE")]
    rule: Vec<String>,
    /// A policy, for each file with a learner that it fits best. May be repeated
    #[arg(long, value_name = "POLICY")]
    policy: Vec<PathBuf>,
    /// Stop each run after this many simulated seconds
    #[arg(long, value_name = "N", default_value_t = Contest::default().seconds, value_parser = crate::flags::seconds, allow_negative_numbers = true)]
    seconds: f64,
    /// How many runs to do at once. The results do not depend on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = crate::flags::threads)]
    threads: Option<NonZeroUsize>,
    /// Give separate figures for each level
    #[arg(long, requires = "level", conflicts_with = "runs")]
    by_level: bool,
    /// List every run, and not their means
    #[arg(long)]
    runs: bool,
    /// Print the result as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let contest = contest(args)?;
    let arena = Arena::new(&contest).map_err(refuse)?;
    for file in &contest.files {
        input_of(file).show(&check(&file.text));
    }
    // Before the wait, as they may be a reason to stop.
    let known = arena.caveats();
    known.iter().for_each(warn);
    let runs = arena.runs() as usize;
    let trials = parallel::map(runs, args.threads, "runs", |index| arena.run(index as u32))?;
    let standings = arena.standings(&trials);
    standings.caveats.iter().filter(|caveat| !known.contains(caveat)).for_each(warn);

    match (args.runs, args.csv, args.json) {
        (true, true, _) => write!(out, "{}", arena.trials_to_csv(&trials))?,
        (true, _, true) => json_line(out, &runs_json(&contest, &standings.columns, &trials))?,
        (true, ..) => print_runs(&contest, &standings.columns, &trials, out)?,
        (_, true, _) => write!(out, "{}", standings.to_csv(args.by_level))?,
        (_, _, true) => json_line(out, &standings_json(&standings, args.by_level))?,
        _ => print_standings(&standings, args.by_level, out)?,
    }
    Ok(Answer::Yes)
}

fn contest(args: &Args) -> Result<Contest, String> {
    if args.files.iter().chain(&args.level).filter(|path| *path == Path::new("-")).count() > 1 {
        return Err("only one file can come from standard input".into());
    }
    let inputs = args.files.iter().map(|path| Input::read(path)).collect::<Result<Vec<_>, _>>()?;
    let policies = policies_for(&inputs, &args.policy)?;
    let files = (1..).zip(inputs.into_iter().map(Ok));
    let levels = (1..).zip(args.level.iter().map(|path| Input::read_level(path)));
    Ok(Contest {
        files: files.map(named).collect::<Result<_, _>>()?,
        levels: levels.map(named).collect::<Result<_, _>>()?,
        rules: args.rule.clone(),
        seeds: args.seeds.clone(),
        seconds: args.seconds,
        policies,
    })
}

pub fn named((number, input): (u32, Result<Input, String>)) -> Result<Named, String> {
    let Input { name, text, .. } = input?;
    // A link is too long to stand in a table.
    let name = if name == "<link>" { format!("<link {number}>") } else { name };
    Ok(Named { name, text })
}

/// For each file, those that its link carries and then those of the flags.
fn policies_for(inputs: &[Input], paths: &[PathBuf]) -> Result<Vec<Vec<String>>, String> {
    let carried = |input: &Input| input.link.as_ref().map(|link| link.policies.clone());
    let mut texts: Vec<_> = inputs.iter().map(|input| carried(input).unwrap_or_default()).collect();
    if paths.is_empty() {
        return Ok(texts);
    }
    // The arena reports a file's errors.
    if let Ok(programs) =
        inputs.iter().map(|it| Program::compile(&it.text)).collect::<Result<Vec<_>, _>>()
    {
        let named: Vec<_> = inputs.iter().map(|input| input.name.as_str()).zip(&programs).collect();
        for (texts, share) in texts.iter_mut().zip(policies::share_out(&named, paths)?) {
            texts.extend(share.iter().map(|policy| policy.to_text()));
        }
    }
    Ok(texts)
}

fn input_of(Named { name, text }: &Named) -> Input {
    Input::of_text(name, text)
}

pub fn refuse(refusals: Vec<Refusal>) -> Failure {
    for Refusal { message, culprit, problems } in refusals {
        match culprit {
            Some(culprit) => input_of(&culprit).show(&problems),
            None => diagnostics::say(&message),
        }
    }
    Failure::Reported
}

fn warn(Caveat { topic, text }: &Caveat) {
    diagnostics::warn(&match topic {
        Topic::Levels => format!("{text}\n`--level` gives them all the same"),
        Topic::Rules => format!("{text}\n`--rule NAME=VALUE` gives them all the same"),
        Topic::Untrained => format!("{text}\n`--policy` gives it one that `skulk train` has made"),
        _ => text.clone(),
    });
}

/// The values that there are, under their columns' names.
fn by_column<T>(columns: &[Column], values: &[Option<T>], write: impl Fn(&T) -> Value) -> Value {
    let entry = |(column, value): (&Column, &Option<T>)| {
        Some((column.name.as_str().into(), write(value.as_ref()?)))
    };
    columns.iter().zip(values).filter_map(entry).collect::<Map<_, _>>().into()
}

fn standings_json(standings: &Standings, by_level: bool) -> Value {
    let metrics = |figures: &Figures| by_column(&standings.columns, &figures.metrics, |m| json!(m));
    let rows = standings.rows.iter().map(|row| {
        let (all, nodes) = (&row.overall, row.nodes);
        let mut json = json!({"file": row.file, "runs": all.runs, "metrics": metrics(all), "nodes": nodes, "steps_per_decision": all.steps_per_decision, "peak_steps": all.peak_steps});
        if by_level {
            let level = |part: &Figures| json!({"level": part.level, "runs": part.runs, "metrics": metrics(part), "steps_per_decision": part.steps_per_decision, "peak_steps": part.peak_steps});
            json["levels"] = row.levels.iter().map(level).collect();
        }
        json
    });
    let warnings = standings.caveats.iter().map(|caveat| caveat.text.as_str());
    json!({"rows": rows.collect::<Value>(), "warnings": warnings.collect::<Value>()})
}

fn runs_json(contest: &Contest, columns: &[Column], trials: &[Trial]) -> Value {
    let run = |trial: &Trial| {
        json!({
            "file": contest.files[trial.file as usize].name,
            "level": contest.levels.get(trial.level as usize).map(|level| &level.name),
            "seed": trial.seed,
            "outcome": trial.outcome,
            "ticks": trial.ticks,
            "checksum": trial.checksum,
            "metrics": by_column(columns, &trial.metrics, |value| json_number(*value)),
            "decisions": trial.effort.decisions,
            "search_steps": trial.effort.search_steps,
            "peak_steps": trial.effort.peak_steps,
        })
    };
    json!({"runs": trials.iter().map(run).collect::<Value>()})
}

/// A column for each file, as there are more metrics than fit across a terminal.
fn print_standings(standings: &Standings, by_level: bool, out: &mut impl Write) -> io::Result<()> {
    let rows = &standings.rows;
    let levels = if by_level { rows[0].levels.len() } else { 0 };
    let mut lines = Vec::new();
    for level in (0..levels).map(Some).chain([None]) {
        let parts: Vec<&Figures> =
            rows.iter().map(|row| level.map_or(&row.overall, |level| &row.levels[level])).collect();
        let mut line = |head: &str, cell: &dyn Fn(usize) -> String| {
            lines.push([head.into()].into_iter().chain((0..rows.len()).map(cell)).collect());
        };
        let title = parts[0].level.as_deref().unwrap_or(if by_level { "all levels" } else { "" });
        line(title, &|file| rows[file].file.clone());
        line("runs", &|file| parts[file].runs.to_string());
        for (index, column) in standings.columns.iter().enumerate() {
            let text = |part: &Figures| {
                Some(interval_text(part.metrics[index]?, column.yes_or_no, part.runs))
            };
            line(&column.name, &|file| text(parts[file]).unwrap_or("-".into()));
        }
        line("steps_per_decision", &|file| rounded(parts[file].steps_per_decision));
        line("peak_steps", &|file| parts[file].peak_steps.to_string());
        if level.is_none() {
            line("nodes", &|file| rows[file].nodes.to_string());
        }
        lines.push(Vec::new());
    }
    table::print(&lines, out)?;
    writeln!(out, "Means, with 95% confidence intervals.")
}

pub fn interval_text(Interval { mean, low, high }: Interval, is_share: bool, runs: u32) -> String {
    if is_share {
        format!("{:.1}% ({:.1}–{:.1})", mean * 100.0, low * 100.0, high * 100.0)
    } else if runs == 1 {
        rounded(mean)
    } else {
        format!("{mean:.2} ± {:.2}", high - mean)
    }
}

fn print_runs(
    contest: &Contest,
    columns: &[Column],
    trials: &[Trial],
    out: &mut impl Write,
) -> io::Result<()> {
    let head = ["file", "level", "seed", "outcome"]
        .into_iter()
        .chain(columns.iter().map(|c| c.name.as_str()));
    let mut lines = vec![head.map(String::from).collect()];
    for trial in trials {
        let file = contest.files[trial.file as usize].name.clone();
        let level = contest.levels.get(trial.level as usize).map_or("its own", |level| &level.name);
        let head = [file, level.into(), trial.seed.to_string(), trial.outcome.clone()];
        let metrics = trial.metrics.iter().map(|metric| metric.map_or("-".into(), rounded));
        lines.push(head.into_iter().chain(metrics).collect());
    }
    table::print(&lines, out)
}
