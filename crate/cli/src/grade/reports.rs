//! The marks in each format. Gradescope's and the CSV's feedback are for students, and so say of
//! a hidden test only what it earned.

use std::io::{self, Write};

use serde_json::{Value, json};
use skulk_session::csv_cell;
use skulk_session::exercise::Marks;
use skulk_session::testing::TestInfo;

use super::gather::Entry;
use crate::commands::json_line;
use crate::table;
use crate::test::{number, plain, print_failure, to_json};

const NOT_GRADED: &str = "not graded: grading was interrupted";

pub struct Row<'a> {
    pub entry: &'a Entry,
    /// `None` if grading was interrupted before it was done. That is never shown as a zero.
    pub graded: Option<Graded>,
}

pub struct Graded {
    pub marks: Marks,
    /// One for each test.
    pub links: Vec<Option<String>>,
}

/// The table comes last, where it stays in sight.
pub fn text(rows: &[Row], out: &mut impl Write) -> io::Result<()> {
    let mut lines = vec![["submission", "points", "passed", ""].map(String::from).to_vec()];
    for Row { entry, graded } in rows {
        let Some(Graded { marks, links }) = graded else {
            lines.push([&plain(&entry.name), "-", "-", NOT_GRADED].map(String::from).to_vec());
            continue;
        };
        let failed: Vec<_> = marks.tests.iter().zip(links).filter(|test| !test.0.passed).collect();
        let (name, points) =
            (plain(&entry.name), format!("{} / {}", number(marks.points), number(marks.out_of)));
        if !failed.is_empty() || !marks.notes.is_empty() {
            writeln!(out, "{name}: {points}")?;
            for note in marks.refusal.iter().chain(&marks.notes) {
                writeln!(out, "      {}", plain(note))?;
            }
            for (result, link) in failed.iter().filter(|_| marks.refusal.is_none()) {
                writeln!(out, "FAIL  {}", plain(&result.name))?;
                print_failure(result, "", (*link).clone(), out)?;
            }
            writeln!(out)?;
        }
        let passed = format!("{} of {}", marks.tests.len() - failed.len(), marks.tests.len());
        lines.push(vec![name, points, passed, plain(marks.refusal.as_deref().unwrap_or_default())]);
    }
    table::print(&lines, out)
}

pub fn json(rows: &[Row], tests: &[TestInfo], out: &mut impl Write) -> io::Result<()> {
    let (mut graded, mut ungraded) = (Vec::new(), Vec::new());
    for Row { entry, graded: row } in rows {
        let Some(Graded { marks, links }) = row else {
            ungraded.push(json!({"submission": entry.name, "id": entry.id}));
            continue;
        };
        let results = marks.tests.iter().zip(links).zip(tests).map(|((result, link), test)| {
            let mut json = to_json(result, link.clone());
            json["hidden"] = test.hidden.into();
            json
        });
        graded.push(json!({
            "submission": entry.name,
            "id": entry.id,
            "points": number(marks.points),
            "out_of": number(marks.out_of),
            "refusal": marks.refusal,
            "notes": marks.notes,
            "tests": results.collect::<Vec<_>>(),
        }));
    }
    json_line(out, &json!({"rows": graded, "ungraded": ungraded}))
}

pub fn csv(rows: &[Row], tests: &[TestInfo], out: &mut impl Write) -> io::Result<()> {
    let has_ids = rows.iter().any(|row| row.entry.id.is_some());
    let mut line = |name: &str, id: &str, rest: Vec<String>| {
        let cells =
            [name].into_iter().chain(has_ids.then_some(id)).chain(rest.iter().map(String::as_str));
        writeln!(out, "{}", cells.map(csv_cell).collect::<Vec<_>>().join(","))
    };
    let names = public_names(tests);
    line(
        "submission",
        "id",
        [&["points".into(), "out_of".into()], &names[..], &["feedback".into()]].concat(),
    )?;
    for Row { entry, graded } in rows {
        let id = entry.id.as_deref().unwrap_or_default();
        let Some(row) = graded else {
            let blanks = vec![String::new(); 2 + tests.len()];
            line(&entry.name, id, [blanks, vec![NOT_GRADED.into()]].concat())?;
            continue;
        };
        let Marks { points, out_of, .. } = row.marks;
        let points =
            [points, out_of].into_iter().chain(row.marks.tests.iter().map(|test| test.points));
        let mut cells: Vec<String> = points.map(|points| number(points).to_string()).collect();
        let mut feedback = remarks(&row.marks);
        for (index, name) in names.iter().enumerate().filter(|_| row.marks.refusal.is_none()) {
            feedback.extend(public_reason(row, tests, index).map(|why| format!("{name}: {why}")));
        }
        cells.push(feedback.join("\n"));
        line(&entry.name, id, cells)?;
    }
    Ok(())
}

/// Plain text throughout, since Gradescope would otherwise read a student's words as HTML.
pub fn gradescope(row: &Row, tests: &[TestInfo], out: &mut impl Write) -> io::Result<()> {
    let Some(row) = &row.graded else { return json_line(out, &json!({"output": NOT_GRADED})) };
    let test = |(index, name): (usize, String)| {
        let result = &row.marks.tests[index];
        json!({
            "name": name,
            "score": number(result.points),
            "max_score": number(result.out_of),
            "status": if result.passed { "passed" } else { "failed" },
            "output": public_reason(row, tests, index).unwrap_or_default(),
            "visibility": if tests[index].hidden { "after_published" } else { "visible" },
        })
    };
    let results: Vec<Value> = public_names(tests).into_iter().enumerate().map(test).collect();
    let report = json!({
        "score": number(row.marks.points),
        "output": remarks(&row.marks).join("\n"),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": results,
    });
    json_line(out, &report)
}

fn remarks(marks: &Marks) -> Vec<String> {
    marks.refusal.iter().chain(&marks.notes).cloned().collect()
}

fn public_names(tests: &[TestInfo]) -> Vec<String> {
    let mut hidden = 0;
    let name = |test: &TestInfo| {
        hidden += usize::from(test.hidden);
        if test.hidden { format!("Hidden test {hidden}") } else { test.name.clone() }
    };
    tests.iter().map(name).collect()
}

/// `None` if the test passed.
fn public_reason(row: &Graded, tests: &[TestInfo], index: usize) -> Option<String> {
    let result = Some(&row.marks.tests[index]).filter(|result| !result.passed)?;
    if tests[index].hidden {
        return Some("failed".into());
    }
    let hint = result.hint.iter().map(|hint| format!("\nHint: {hint}"));
    let replay = row.links[index].iter().map(|link| format!("\nReplay: {link}"));
    Some(hint.chain(replay).fold(result.message.clone(), |text, line| text + &line))
}
