//! `skulk grade`.

mod folder;
pub mod gather;
mod similar;
mod text;

use std::io::Write;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use skulk_grading::class::{Base, Options, Row, Worksheet, reports, shared_base};
use skulk_grading::exercise::Exercise;

use self::gather::{Entry, Gathered, Sources};
use crate::input::Input;
use crate::json::json_line;
use crate::{Answer, Failure, Outcome, diagnostics, parallel, test};

#[derive(clap::Args)]
#[command(
    after_help = "Ctrl-C prints the marks so far, and says which submissions are not graded."
)]
#[command(group = clap::ArgGroup::new("format").args(["json", "csv", "moodle", "gradescope"]))]
pub struct Args {
    #[command(flatten)]
    sources: Sources,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Print a row for each submission, with its points and its feedback
    #[arg(long)]
    csv: bool,
    /// Print Moodle's grading worksheet, which is one of the submissions, filled in
    #[arg(long)]
    moodle: bool,
    /// Print Gradescope's results.json for one student's file or folder
    #[arg(long)]
    gradescope: bool,
    /// Give replay links for hidden tests too. They show the test's level, seed and givens
    #[arg(long, conflicts_with_all = ["csv", "moodle", "gradescope"])]
    hidden_links: bool,
    /// List the pairs of submissions that are alike in structure, and grade nothing
    #[arg(long, conflicts_with_all = ["csv", "moodle", "gradescope"])]
    similar: bool,
    /// The address of the playground that replay links open [default: that of most of the links]
    #[arg(long, value_name = "URL")]
    base: Option<String>,
    /// Stop a test that takes longer than this
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..))]
    time_limit: u64,
    /// How many submissions to grade at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = crate::flags::threads)]
    threads: Option<NonZeroUsize>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let exercise =
        read_exercise(&args.sources)?.1.with_time_limit(Duration::from_secs(args.time_limit));
    let tests = exercise.tests().to_vec();
    let Gathered { entries, worksheet } = gather::all(&args.sources, args.gradescope)?;
    if args.similar {
        return similar::print(&exercise, &entries, args, out);
    }
    check_format(args, entries.len(), worksheet.as_ref())?;
    if let Some(base) = args.base.as_ref().filter(|it| !it.contains("://")) {
        diagnostics::warn(&format!("--base has no `https://`, so links to {base} may not open"));
    }
    let base = args.base.clone().or_else(|| class_base(&entries));
    let options = Options {
        base: base.clone(),
        hidden_links: args.hidden_links,
        is_instant: args.gradescope,
    };

    let entries = Arc::new(entries);
    let queue = entries.clone();
    let work =
        move |index: usize| skulk_grading::class::grade(&exercise, &queue[index].read(), &options);
    let all = parallel::map_until_interrupted(entries.len(), args.threads, "submissions", work)?;
    let rows =
        entries.iter().zip(all).map(|(entry, graded)| Row { hand_in: &entry.hand_in, graded });
    let rows = Vec::from_iter(rows);

    if let Some(worksheet) = worksheet.filter(|_| args.moodle) {
        let filled = worksheet.fill(&rows, &tests);
        filled.warnings.iter().for_each(|warning| diagnostics::warn(&test::plain(warning)));
        out.write_all(filled.csv.as_bytes())?;
    } else if args.json {
        json_line(out, &reports::json(&rows, &tests, base.as_deref()))?;
    } else if args.csv {
        out.write_all(reports::csv(&rows, &tests).as_bytes())?;
    } else if args.gradescope {
        json_line(out, &reports::gradescope(&rows[0], &tests))?;
    } else {
        text::print(&rows, out)?;
    }
    out.flush()?;
    warn(&rows, args, base.is_some());
    Ok(if rows.iter().all(|row| row.graded.is_some()) { Answer::Yes } else { Answer::No })
}

fn check_format(args: &Args, count: usize, worksheet: Option<&Worksheet>) -> Result<(), String> {
    match worksheet {
        _ if args.gradescope && count != 1 => {
            Err(format!("--gradescope reports on one submission, but there are {count}"))
        }
        None if args.moodle => Err("--moodle needs the worksheet among the submissions: in \
                                    Moodle, choose Download grading worksheet"
            .into()),
        Some(worksheet) if args.moodle => worksheet.check_maximum(),
        Some(_) => {
            diagnostics::note("--moodle prints the worksheet filled in, to upload");
            Ok(())
        }
        _ => Ok(()),
    }
}

fn class_base(entries: &[Entry]) -> Option<String> {
    let Base { address, students, out_of } = shared_base(entries.iter().map(|it| &it.hand_in))?;
    diagnostics::note(&format!(
        "replay links open {address}, as do the links of {students} of {out_of} students; \
         --base gives another address"
    ));
    Some(address)
}

/// Warnings that the teacher must see even if the marks go to a file.
fn warn(rows: &[Row], args: &Args, has_base: bool) {
    let mut has_replays = false;
    for row in rows {
        let Some(graded) = &row.graded else { continue };
        let (name, tests) = (test::plain(&row.hand_in.title()), &graded.marks.tests);
        has_replays |= tests.iter().flat_map(|test| &test.failure).any(|it| it.replay.is_some());
        if tests.iter().any(|test| test.is_timed_out) {
            diagnostics::warn(&format!(
                "a test of {name} was stopped: --time-limit allows it longer"
            ));
        }
        // The table lists these itself.
        if let (Err(reason), true) = (row.marked(), args.json || args.csv || args.moodle) {
            diagnostics::warn(&format!("{name} has no mark: {}", test::plain(reason)));
        }
    }
    if has_replays && !has_base {
        diagnostics::warn("there are no replay links: give the playground's address with --base");
    }
    let (left, all) = (rows.iter().filter(|row| row.graded.is_none()).count(), rows.len());
    if left > 0 {
        diagnostics::warn(&format!("interrupted, with {left} of {all} submissions not graded"));
    }
}

/// With its text.
pub fn read_exercise(sources: &Sources) -> Result<(String, Exercise), Failure> {
    let input = Input::read(&sources.exercise)?;
    test::compile(&input)?;
    let exercise = Exercise::new(&input.text).map_err(|_| Failure::Reported)?;
    match exercise.lack() {
        Some(lack) => Err(format!("{} {lack}", input.name).into()),
        None => Ok((input.text, exercise)),
    }
}

/// The source that each would be graded on, or why there is none.
pub fn answers(
    exercise: &Exercise,
    entries: &[Entry],
    threads: Option<NonZeroUsize>,
) -> Result<Vec<Result<String, String>>, String> {
    let answer = |index: usize| skulk_grading::class::answer(exercise, &entries[index].read());
    parallel::map(entries.len(), threads, "submissions", answer)
}
