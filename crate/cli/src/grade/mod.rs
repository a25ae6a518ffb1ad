//! `skulk grade`.

mod class_list;
mod gather;
mod reports;

use std::io::Write;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use skulk_session::exercise::{Exercise, Marks};

use self::gather::Entry;
use self::reports::{Graded, Row};
use crate::input::Input;
use crate::link::DEFAULT_BASE;
use crate::{Answer, Failure, Outcome, diagnostics, parallel, test};

#[derive(Clone, clap::Args)]
#[command(
    after_help = "Ctrl-C prints the marks so far, and says which submissions are not graded."
)]
#[command(group = clap::ArgGroup::new("format").args(["json", "csv", "gradescope"]))]
pub struct Args {
    /// The teacher's .skulk file
    exercise: PathBuf,
    /// Files, links, folders, or class lists: CSV files of names and links
    #[arg(required = true, value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Print a row for each submission, with its points and its feedback
    #[arg(long)]
    csv: bool,
    /// Print Gradescope's results.json for one student's file or folder
    #[arg(long)]
    gradescope: bool,
    /// Give replay links for hidden tests too. They show the test's level, seed and givens
    #[arg(long, conflicts_with_all = ["csv", "gradescope"])]
    hidden_links: bool,
    /// The heading of the column to grade, if a class list has links in several
    #[arg(long, value_name = "HEADING")]
    link_column: Option<String>,
    /// The address of the playground that replay links open
    #[arg(long, value_name = "URL", default_value = DEFAULT_BASE)]
    base: String,
    /// Stop a test that takes longer than this
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..))]
    time_limit: u64,
    /// How many submissions to grade at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let exercise = read_exercise(args)?.with_time_limit(Duration::from_secs(args.time_limit));
    let (tests, entries) = (exercise.tests().to_vec(), Arc::new(gather::entries(args)?));
    let (own, queue) = (args.clone(), entries.clone());
    let work = move |index: usize| grade(&exercise, &queue[index], &own);
    let all = parallel::map_until_interrupted(entries.len(), args.threads, "submissions", work)?;
    let rows = Vec::from_iter(entries.iter().zip(all).map(|(entry, graded)| Row { entry, graded }));
    let is_late = |row: &&Row| {
        let mut results = row.graded.iter().flat_map(|graded| &graded.marks.tests);
        results.any(|test| test.message.contains("grader's time limit"))
    };
    for row in rows.iter().filter(is_late) {
        let name = test::plain(&row.entry.name);
        diagnostics::warn(&format!("a test of {name} was stopped: --time-limit allows it longer"));
    }
    let left = rows.iter().filter(|row| row.graded.is_none()).count();
    if left > 0 {
        let all = rows.len();
        diagnostics::warn(&format!("interrupted, with {left} of {all} submissions not graded"));
    }
    match args {
        Args { json: true, .. } => reports::json(&rows, &tests, out)?,
        Args { csv: true, .. } => reports::csv(&rows, &tests, out)?,
        Args { gradescope: true, .. } => reports::gradescope(&rows[0], &tests, out)?,
        _ => reports::text(&rows, out)?,
    }
    Ok(if left == 0 { Answer::Yes } else { Answer::No })
}

fn grade(exercise: &Exercise, entry: &Entry, args: &Args) -> Graded {
    let (mut marks, mut links) = (marks(exercise, entry), Vec::new());
    for (result, test) in marks.tests.iter_mut().zip(exercise.tests()) {
        let is_allowed = args.hidden_links || !test.hidden;
        links.push(is_allowed.then(|| test::replay_url(result, &args.base)).flatten());
        // Each holds a copy or two of the source, which a large class has no room for.
        if let Some(replay) = result.failure.as_mut().and_then(|it| it.replay.as_mut()) {
            replay.source = String::new();
            replay.moment.iter_mut().for_each(|moment| moment.start = None);
        }
    }
    Graded { marks, links }
}

fn read_exercise(args: &Args) -> Result<Exercise, Failure> {
    let input = Input::read(&args.exercise)?;
    let lacks = if test::compile(&input)?.tests().is_empty() {
        "no `test`, so there are no points to earn"
    } else if skulk_session::testing::outline(&input.text).editable.is_empty() {
        "nothing `editable`: put that word before each task that students may change"
    } else {
        return Exercise::new(&input.text).map_err(|_| Failure::Reported);
    };
    Err(format!("{} has {lacks}", input.name).into())
}

/// Whatever goes wrong costs this submission's marks alone.
fn marks(exercise: &Exercise, entry: &Entry) -> Marks {
    let graded =
        catch_unwind(AssertUnwindSafe(|| entry.source().map(|text| exercise.grade(&text))));
    let graded =
        graded.unwrap_or_else(|_| Err("Skulk itself failed on it: grade it by hand".into()));
    graded.unwrap_or_else(|reason| exercise.refuse(&reason))
}
