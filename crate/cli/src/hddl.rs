//! `skulk solve` and `skulk verify`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use serde_json::json;
use skulk_run::PlanResult;
use skulk_session::hddl::{self, HddlMeasure, HddlPart, HddlProblems, Solver};

use crate::input::{Input, is_stdin, name_of, read_bytes};
use crate::{Answer, Failure, Outcome, interrupt, memory};

/// How long after its deadline the solver may take to say where it got to.
const GRACE: Duration = Duration::from_millis(400);
/// How many characters of each better plan `--shortest` shows as it goes.
const GLIMPSED: usize = 60;

#[derive(Clone, clap::Args)]
#[command(override_usage = "skulk solve [OPTIONS] <DOMAIN> <PROBLEM>")]
pub struct SolveArgs {
    /// An HDDL domain, or - for standard input
    domain: PathBuf,
    /// An HDDL problem, or - for standard input
    // Optional only so that a lone file can be told what it is.
    problem: Option<PathBuf>,
    /// Give up after this long, reading included [default: never]
    #[arg(long, value_name = "SECONDS", value_parser = crate::flags::seconds, allow_negative_numbers = true)]
    timeout: Option<f64>,
    /// The most memory that the search may take [default: 3072, or less if the system has less]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..=8192))]
    memory: Option<u64>,
    /// Search on for the shortest plan, or under a :metric the cheapest, until that is proved
    #[arg(long)]
    shortest: bool,
    /// Say why each method was chosen or rejected
    #[arg(long)]
    explain: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct VerifyArgs {
    /// An HDDL domain, or - for standard input
    domain: PathBuf,
    /// An HDDL problem, or - for standard input
    problem: PathBuf,
    /// A plan in the format of the planning competitions, or - for standard input
    plan: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn read_one(path: &Path) -> Result<Input, String> {
    let (name, limit) = (name_of(path), hddl::MAX_BYTES as u64);
    let too_large = || format!("{name} is too large: the limit is 256 MiB");
    if !is_stdin(path) && path.metadata().is_ok_and(|it| it.len() > limit) {
        return Err(too_large());
    }
    let bytes = read_bytes(path, limit).map_err(|error| format!("cannot read {name}: {error}"))?;
    if bytes.len() > hddl::MAX_BYTES {
        return Err(too_large());
    }
    Input::decode(name, &bytes)
}

pub fn read(paths: &[&Path]) -> Result<Vec<Input>, String> {
    if paths.iter().filter(|path| is_stdin(path)).count() > 1 {
        return Err("only one file can come from standard input".into());
    }
    paths.iter().map(|path| read_one(path)).collect()
}

fn show(inputs: &[Input], problems: &HddlProblems) {
    let each = inputs.iter().zip([&problems.domain, &problems.problem]);
    each.filter(|it| !it.1.is_empty()).for_each(|(input, found)| input.show(found));
}

fn refuse(inputs: &[Input], problems: &HddlProblems) -> Failure {
    show(inputs, problems);
    Failure::Reported
}

fn refuse_alone(input: &Input) -> Failure {
    if HddlPart::of(&input.text).is_some() {
        return String::from("`solve` takes two files: a domain, and then its problem").into();
    }
    input.show(&hddl::check_domain(&input.text));
    Failure::Reported
}

/// What `solve` prints.
struct Report {
    answer: Answer,
    result: String,
    remark: Option<String>,
}

enum News {
    /// There is a plan, which must be printed however late it is.
    Found,
    Done(Result<Report, Failure>),
}

/// The work is done on another thread, so that the time limit holds whatever that is doing.
pub fn solve(args: &SolveArgs, out: &mut impl Write) -> Outcome {
    let mut deadline = args.timeout.map(|it| Instant::now() + Duration::from_secs_f64(it));
    let ((sender, news), own, bar) = (mpsc::channel(), args.clone(), ProgressBar::new_spinner());
    let progress = bar.clone();
    let worker = std::thread::Builder::new().spawn(move || {
        let report = search(&own, deadline, &progress, || drop(sender.send(News::Found)));
        drop(sender.send(News::Done(report)));
    });
    worker.map_err(|error| format!("cannot start the search: {error}"))?;
    let report = loop {
        let left = deadline.map(|it| (it + GRACE).saturating_duration_since(Instant::now()));
        match news.recv_timeout(left.unwrap_or(Duration::MAX)) {
            Ok(News::Found) => deadline = None,
            Ok(News::Done(report)) => break report,
            Err(RecvTimeoutError::Timeout) => {
                break Ok(report(args, None, PlanResult::Unfinished, Some(late(args)), None));
            }
            Err(RecvTimeoutError::Disconnected) => {
                break Err(Failure::Input("the search broke down".into()));
            }
        }
    };
    bar.finish_and_clear();
    let Report { answer, result, remark } = report?;
    out.write_all(result.as_bytes())?;
    out.flush()?;
    if let Some(remark) = remark {
        let _ = writeln!(io::stderr(), "{remark}");
    }
    Ok(answer)
}

fn search(
    args: &SolveArgs,
    deadline: Option<Instant>,
    bar: &ProgressBar,
    found: impl Fn(),
) -> Result<Report, Failure> {
    let Some(problem) = &args.problem else { return Err(refuse_alone(&read_one(&args.domain)?)) };
    let inputs = read(&[&args.domain, problem])?;
    let memory = args.memory.map_or_else(memory::available, |mib| mib << 20);
    let mut solver =
        Solver::new(&inputs[0].text, &inputs[1].text, memory).map_err(|it| refuse(&inputs, &it))?;
    show(&inputs, solver.warnings());
    drop(inputs);
    if args.shortest {
        solver.search_on();
    }
    let mut shown = None;
    let progress = loop {
        let progress = solver.advance(hddl::SLICE);
        let best = progress.plan.map(|plan| (plan.actions, plan.cost));
        if shown.is_none() && best.is_some() {
            found();
            interrupt::catch();
        }
        if std::mem::replace(&mut shown, best) != best && args.shortest {
            bar.suspend(|| drop(writeln!(io::stderr(), "{}", glimpse(&solver))));
        }
        let is_late = deadline.is_some_and(|it| Instant::now() >= it);
        if progress.result.is_some() || is_late || interrupt::has_come() {
            break progress;
        }
        let aim = match progress.plan {
            Some(plan) => format!("for a {} plan", comparative(plan)),
            None => format!("{} of {} initial tasks", progress.tasks_done, progress.tasks),
        };
        bar.set_message(format!("searching: {aim}, {} MiB", progress.memory as u64 >> 20));
    };
    let result = progress.result_so_far();
    let is_stopped = progress.result.is_none();
    let reason = progress.reason.or_else(|| {
        is_stopped
            .then(|| if interrupt::has_come() { "it was interrupted".into() } else { late(args) })
    });
    let report = report(args, Some(&mut solver), result, reason, progress.plan);
    // Freeing gigabytes takes time, and the program is about to end.
    std::mem::forget(solver);
    Ok(report)
}

fn comparative(plan: HddlMeasure) -> &'static str {
    if plan.has_metric { "cheaper" } else { "shorter" }
}

fn glimpse(solver: &Solver) -> String {
    let steps = solver.steps(0, GLIMPSED as u32).into_iter().map(|step| step.text);
    let mut steps = Vec::from_iter(steps).join(", ");
    if let Some((end, _)) = steps.char_indices().nth(GLIMPSED) {
        steps.replace_range(end.., "…");
    }
    let colon = if steps.is_empty() { "" } else { ": " };
    format!("found a plan of {}{colon}{steps}", solver.plan_measure().unwrap_or_default())
}

fn late(args: &SolveArgs) -> String {
    format!("the time limit of {} s ran out", args.timeout.unwrap_or_default())
}

/// `reason` is what cut the search short.
fn report(
    args: &SolveArgs,
    mut solver: Option<&mut Solver>,
    result: PlanResult,
    reason: Option<String>,
    measure: Option<HddlMeasure>,
) -> Report {
    let is_best = measure.is_some_and(|it| it.is_best);
    let reason = reason.filter(|_| result == PlanResult::Unfinished || args.shortest && !is_best);
    let wanted = args.explain || (result == PlanResult::NoPlan && !args.json);
    let explanation = solver.as_mut().filter(|_| wanted).map(|solver| solver.explain());
    let plan = solver.as_ref().and_then(|solver| solver.plan_text());
    let answer = if result == PlanResult::Found { Answer::Yes } else { Answer::No };
    if args.json {
        let steps = solver.map_or(Vec::new(), |solver| solver.steps(0, u32::MAX));
        let steps = Vec::from_iter(steps.into_iter().map(|step| step.text));
        let mut object = json!({"result": result, "steps": steps, "plan": plan, "reason": reason});
        (object["cost"], object["optimal"]) =
            (json!(measure.and_then(|it| it.cost)), json!(is_best));
        if args.explain {
            object["explanation"] = json!(explanation);
        }
        return Report { answer, result: format!("{object}\n"), remark: None };
    }
    let remark = match result {
        PlanResult::Found => measure.filter(|it| args.shortest || it.cost.is_some()).map(|it| {
            let size = solver.and_then(|solver| solver.plan_measure()).unwrap_or_default();
            let best = if it.has_metric { "cheapest" } else { "shortest" };
            match reason {
                _ if is_best => format!("the plan has {size}, and is proved the {best}"),
                Some(reason) => {
                    format!("the plan has {size}, but is not proved the {best}: {reason}")
                }
                None => format!("the plan has {size}"),
            }
        }),
        PlanResult::Unfinished => reason.map(|reason| format!("unfinished: {reason}")),
        PlanResult::NoPlan => {
            let cause =
                explanation.as_ref().and_then(|it| it.findings.first()).filter(|_| !args.explain);
            let cause = cause.map(|it| format!("\n{}", it.text)).unwrap_or_default();
            Some(format!("no plan: every decomposition has been ruled out{cause}"))
        }
    };
    // Text outside its markers is no part of a plan, so this can still be verified.
    let explained = explanation.filter(|_| args.explain).map(|it| format!("{it}\n"));
    Report { answer, result: explained.unwrap_or_default() + &plan.unwrap_or_default(), remark }
}

pub fn verify(args: &VerifyArgs, out: &mut impl Write) -> Outcome {
    let inputs = read(&[&args.domain, &args.problem, &args.plan])?;
    let verdict = hddl::verify(&inputs[0].text, &inputs[1].text, &inputs[2].text)
        .map_err(|it| refuse(&inputs, &it))?;
    let counted = |number, noun| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
    match verdict.diagnostics.first() {
        _ if args.json => writeln!(out, "{}", json!(verdict))?,
        Some(fault) if !verdict.valid => {
            let help = fault.help.as_ref().map(|help| format!(": {help}")).unwrap_or_default();
            writeln!(out, "invalid: {}:{}: {}{help}", inputs[2].name, fault.line, fault.message)?
        }
        warning => {
            warning.into_iter().for_each(|_| inputs[2].show(&verdict.diagnostics));
            let cost = verdict.cost.map(|cost| format!(", costing {cost}")).unwrap_or_default();
            writeln!(
                out,
                "valid: {} and {}{cost}",
                counted(verdict.actions, "action"),
                counted(verdict.methods, "method")
            )?
        }
    }
    Ok(if verdict.valid { Answer::Yes } else { Answer::No })
}
