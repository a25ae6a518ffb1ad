//! `skulk test` and `skulk handout`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde_json::json;
use skulk_grading::class::results::{replay_url, to_json};
use skulk_grading::exercise::{self, Exercise};
use skulk_grading::testing::{Suite, TestResult};

use crate::input::Input;
use crate::json::json_line;
use crate::link::DEFAULT_BASE;
use crate::table::rounded;
use crate::{Answer, Failure, Outcome, diagnostics, parallel};

#[derive(clap::Args)]
pub struct TestArgs {
    /// A .skulk file, a link, or - for standard input
    file: PathBuf,
    /// Test an exercise's hidden solution, and not its starter
    #[arg(long)]
    solution: bool,
    /// The address of the playground that replay links open
    #[arg(long, value_name = "URL", default_value = DEFAULT_BASE)]
    base: String,
    /// How many tests to run at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct HandoutArgs {
    /// The teacher's .skulk file, or - for standard input
    exercise: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn test(args: &TestArgs, out: &mut impl Write) -> Outcome {
    let input = Input::read(&args.file)?;
    let suite = compile(&input)?;
    if suite.tests().is_empty() {
        diagnostics::warn(&format!("{} has no tests", input.name));
    }
    let results = match args.solution {
        true => test_solution(&input)?,
        false => run_all(&suite, args.threads)?,
    };
    let link = |result| replay_url(result, &args.base);
    if args.json {
        let tests = results.iter().map(|result| to_json(result, link(result)));
        json_line(out, &json!({"tests": tests.collect::<Vec<_>>()}))?;
    } else {
        for (result, test) in results.iter().zip(suite.tests()) {
            writeln!(out, "{}  {}", verdict(result), plain(&result.name))?;
            if !result.passed {
                // The solution runs in a merged file, whose line numbers are different.
                let own = result.failure.as_ref().filter(|_| !args.solution);
                let place = format!("{}:{}: ", input.name, own.map_or(test.line, |it| it.line));
                print_failure(result, &place, link(result), out)?;
            } else {
                print_warning(result, out)?;
            }
        }
        let passed = results.iter().filter(|result| result.passed).count();
        let sum = |part: fn(&TestResult) -> f64| rounded(results.iter().map(part).sum());
        let (points, out_of) = (sum(|result| result.points), sum(|result| result.out_of));
        writeln!(out, "\n{passed} of {} passed, for {points} of {out_of} points", results.len())?;
    }
    Ok(if results.iter().all(|result| result.passed) { Answer::Yes } else { Answer::No })
}

fn test_solution(input: &Input) -> Result<Vec<TestResult>, Failure> {
    let exercise = Exercise::new(&input.text).map_err(|_| Failure::Reported)?;
    let missing = "there is no solution: give an `editable` item a `hidden` one of the same name";
    Ok(exercise.grade(exercise.solution().ok_or(missing.to_string())?).tests)
}

/// A file with errors is refused, since a misspelt `hidden` would give a test away.
pub fn handout(args: &HandoutArgs, out: &mut impl Write) -> Outcome {
    let input = Input::read(&args.exercise)?;
    let suite = compile(&input)?;
    let source =
        exercise::handout(&input.text).map_err(|why| format!("there is no handout: {why}"))?;
    if skulk_editor::outline(&input.text).editable.is_empty() {
        diagnostics::warn("nothing is `editable`, so a student's changes would not count");
    }
    for free in run_all(&suite, None)?.iter().filter(|result| result.points > 0.0) {
        let does = if free.passed { "passes" } else { "earns part of" };
        diagnostics::warn(&format!("the starter already {does} \"{}\"", plain(&free.name)));
    }
    match args.json {
        true => json_line(out, &json!({"source": source}))?,
        false => write!(out, "{source}")?,
    }
    Ok(Answer::Yes)
}

pub fn compile(input: &Input) -> Result<Suite, Failure> {
    let compiled = Suite::compile(&input.text);
    input.show(compiled.as_ref().map_or_else(Vec::as_slice, Suite::warnings));
    compiled.map_err(|_| Failure::Reported)
}

fn run_all(suite: &Suite, threads: Option<NonZeroUsize>) -> Result<Vec<TestResult>, String> {
    parallel::map(suite.tests().len(), threads, "tests", |index| suite.run(index))
}

pub fn verdict(result: &TestResult) -> &'static str {
    match (result.passed, result.points > 0.0) {
        (true, _) => "pass",
        (_, true) => "PART",
        _ => "FAIL",
    }
}

pub fn print_failure(
    result: &TestResult,
    place: &str,
    link: Option<String>,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "      {place}{}", plain(&result.message))?;
    print_warning(result, out)?;
    if let Some(hint) = &result.hint {
        writeln!(out, "      hint: {}", plain(hint))?;
    }
    link.map_or(Ok(()), |link| writeln!(out, "      replay: {link}"))
}

fn print_warning(result: &TestResult, out: &mut impl Write) -> io::Result<()> {
    result.warning.iter().try_for_each(|warning| writeln!(out, "      warning: {}", plain(warning)))
}

/// Someone else's text on one line, without terminal control characters.
pub fn plain(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
}
