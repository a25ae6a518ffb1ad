//! The marks, for the teacher's terminal.

use std::io::{self, Write};

use skulk_grading::class::{Graded, Row};

use crate::table;
use crate::test::{plain, print_failure, verdict};

/// The tables come last, where they stay in sight.
pub fn print(rows: &[Row], out: &mut impl Write) -> io::Result<()> {
    let has_ids = rows.iter().any(|row| row.hand_in.id.is_some());
    let line = |name: &str, id: &str, rest: &[&str]| {
        let cells = [name].into_iter().chain(has_ids.then_some(id)).chain(rest.iter().copied());
        Vec::from_iter(cells.map(plain))
    };
    let (mut marked, mut unread) = (vec![line("submission", "id", &["points", "passed"])], vec![]);
    for row in rows {
        let (name, id) = (&row.hand_in.name, row.hand_in.id.as_deref().unwrap_or_default());
        match row.marked() {
            Ok(graded @ Graded { marks, .. }) => {
                let points =
                    format!("{} / {}", table::rounded(marks.points), table::rounded(marks.out_of));
                print_details(&format!("{}: {points}", row.hand_in.title()), graded, out)?;
                let passed = marks.tests.iter().filter(|test| test.passed).count();
                let passed = format!("{passed} of {}", marks.tests.len());
                let refusal = marks.refusal.as_deref().unwrap_or_default();
                marked.push(line(name, id, &[&points, &passed, refusal]));
            }
            Err(reason) if row.graded.is_some() => unread.push(line(name, id, &[reason])),
            Err(reason) => {
                marked.push(line(name, id, &["-", "-", &format!("not graded: {reason}")]))
            }
        }
    }
    if marked.len() > 1 {
        table::print(&marked, out)?;
    }
    if !unread.is_empty() {
        let gap = if marked.len() > 1 { "\n" } else { "" };
        writeln!(
            out,
            "{gap}No mark for {} of {}, which could not be read:",
            unread.len(),
            rows.len()
        )?;
    }
    table::print(&unread, out)
}

fn print_details(title: &str, graded: &Graded, out: &mut impl Write) -> io::Result<()> {
    let Graded { marks, links, .. } = graded;
    let failed: Vec<_> = marks.tests.iter().zip(links).filter(|test| !test.0.passed).collect();
    if failed.is_empty() && marks.notes.is_empty() {
        return Ok(());
    }
    writeln!(out, "{}", plain(title))?;
    for note in marks.refusal.iter().chain(&marks.notes) {
        writeln!(out, "      {}", plain(note))?;
    }
    for (result, link) in failed.iter().filter(|_| marks.refusal.is_none()) {
        writeln!(out, "{}  {}", verdict(result), plain(&result.name))?;
        print_failure(result, "", (*link).clone(), out)?;
    }
    writeln!(out)
}
