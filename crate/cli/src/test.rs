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
use crate::{Answer, Failure, Outcome, diagnostics, parallel, sources};

#[derive(clap::Args)]
pub struct TestArgs {
    /// .skulk files, folders of them, links, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Test an exercise's hidden solution, and not its starter
    #[arg(long)]
    solution: bool,
    /// The address of the playground that replay links open
    #[arg(long, value_name = "URL", default_value = DEFAULT_BASE)]
    base: String,
    /// How many tests to run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = crate::flags::threads)]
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
    let are_many = sources::are_many(&args.files);
    let (mut listed, mut tally, mut broken) = (Vec::new(), Tally::default(), Vec::new());
    let outcome = sources::each(&args.files, |path| {
        broken.push(crate::input::name_of(path));
        let input = Input::read(path)?;
        let suite = compile(&input)?;
        broken.pop();
        // Among many, such a file has still been checked.
        if are_many && suite.tests().is_empty() {
            return Ok(Answer::Yes);
        } else if suite.tests().is_empty() {
            diagnostics::warn(&format!("{} has no tests", input.name));
        }
        let is_exercise = || !skulk_editor::outline(&input.text).editable.is_empty();
        let is_solution = args.solution && (!are_many || is_exercise());
        let results =
            if is_solution { test_solution(&input)? } else { run_all(&suite, args.threads)? };
        if are_many && !args.json {
            writeln!(out, "{}", plain(&input.name))?;
        }
        for (result, test) in results.iter().zip(suite.tests()) {
            tally.add(result);
            let link = replay_url(result, &args.base);
            if args.json {
                let mut object = to_json(result, link);
                if are_many {
                    object["file"] = input.name.as_str().into();
                }
                listed.push(object);
                continue;
            }
            writeln!(out, "{}  {}", verdict(result), plain(&result.name))?;
            if result.passed {
                print_warning(result, out)?;
            } else {
                // The solution runs in a merged file, whose line numbers are different.
                let own = result.failure.as_ref().filter(|_| !is_solution);
                let place = format!("{}:{}: ", input.name, own.map_or(test.line, |it| it.line));
                print_failure(result, &place, link, out)?;
            }
        }
        if !args.json {
            writeln!(out)?;
        }
        Ok(if results.iter().all(|result| result.passed) { Answer::Yes } else { Answer::No })
    });
    let Tally { tests, passed, points, out_of } = tally;
    if !are_many && outcome.is_err() {
        return outcome;
    } else if are_many && tests == 0 && outcome.is_ok() {
        diagnostics::warn("none of these files has a test");
    }
    let (points, out_of) = (rounded(points), rounded(out_of));
    if args.json {
        let whole = if are_many {
            json!({"tests": listed, "broken": broken})
        } else {
            json!({"tests": listed})
        };
        json_line(out, &whole)?;
    } else {
        writeln!(out, "{passed} of {tests} passed, for {points} of {out_of} points")?;
        broken
            .iter()
            .try_for_each(|name| writeln!(out, "{} has errors, and was not tested", plain(name)))?;
    }
    outcome
}

#[derive(Default)]
struct Tally {
    tests: u32,
    passed: u32,
    points: f64,
    out_of: f64,
}

impl Tally {
    fn add(&mut self, result: &TestResult) {
        self.tests += 1;
        self.passed += u32::from(result.passed);
        self.points += result.points;
        self.out_of += result.out_of;
    }
}

fn test_solution(input: &Input) -> Result<Vec<TestResult>, Failure> {
    let exercise = Exercise::new(&input.text).map_err(|_| Failure::Reported)?;
    let missing = "there is no solution: give an `editable` item a `hidden` one of the same name";
    Ok(exercise.grade(exercise.solution().ok_or(format!("in {}, {missing}", input.name))?).tests)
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
