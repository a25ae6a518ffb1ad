//! How a search ended and, for a large one, where its work went.

use skulk_brains::{Plan, Verdict};
use skulk_model::Task;

use super::alternatives::quote_steps;
use super::record::Record;
use super::{Subject, join};

pub(super) fn of(
    subject: Subject,
    verdict: Verdict,
    plan: Option<&Plan>,
    record: &Record,
) -> Vec<String> {
    let mut lines = vec![match (verdict, plan) {
        (Verdict::Found, Some(plan)) if plan.steps.is_empty() => {
            "The plan is empty: there is nothing to do.".into()
        }
        (Verdict::Found, Some(plan)) => {
            let end = if plan.pause.is_some() { ", up to a `pause`" } else { "" };
            format!("The plan is {}{end}.", quote_steps(subject, plan, 0))
        }
        (Verdict::Unfinished, _) => {
            "The search ran out of steps before it had an answer. There may or may not be a plan."
                .into()
        }
        _ => "There is no plan: every way ends in a dead end.".into(),
    }];
    if record.is_cut() {
        let (moves, depth) = (grouped(record.move_count), grouped(record.deepest));
        lines.push(format!(
            "It made {moves} moves, at most {depth} compounds deep. The first {} are shown.",
            grouped(record.moves.len() as u32)
        ));
        lines.extend(
            busiest(subject, record, |tally| tally.0)
                .map(|tasks| format!("Entered most: {tasks}.")),
        );
        lines.extend(
            busiest(subject, record, |tally| tally.1)
                .map(|tasks| format!("Turned away most: {tasks}.")),
        );
    }
    if verdict == Verdict::Unfinished {
        let help = if record.deepest > 1_000 {
            "It kept going deeper: give the recursion a way to end, or put a `pause` in it."
        } else {
            "Each choice before a dead end multiplies the work: test what fails earlier, in a `when` above the choices."
        };
        lines.push(help.into());
    }
    lines
}

fn busiest(subject: Subject, record: &Record, count: fn(&(u32, u32)) -> u32) -> Option<String> {
    let mut tasks: Vec<(Task, u32)> =
        record.tallies.iter().map(|(task, tally)| (*task, count(tally))).collect();
    skulk_model::sort_by_number(&mut tasks, |task| -i64::from(task.1));
    let lines = skulk_diagnostic::Lines::new(&subject.mind.source);
    let describe = |(task, count): &(Task, u32)| {
        let span = subject.mind.domain.definition(*task);
        format!(
            "`{}` on line {} ({}×)",
            subject.label(*task, &[]),
            lines.position(span.start).line,
            grouped(*count)
        )
    };
    Some(join(tasks.iter().filter(|task| task.1 > 0).take(3).map(describe).collect()))
        .filter(|text| !text.is_empty())
}

/// 1,000,000.
fn grouped(number: u32) -> String {
    if number < 1_000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1_000), number % 1_000)
    }
}
