//! The feedback for a student. For a hidden test, it gives only the points.

use skulk_editor::TestInfo;

use super::Graded;

pub fn public_names(tests: &[TestInfo]) -> Vec<String> {
    let mut hidden = 0;
    let name = |test: &TestInfo| {
        hidden += usize::from(test.hidden);
        if test.hidden { format!("Hidden test {hidden}") } else { test.name.clone() }
    };
    tests.iter().map(name).collect()
}

/// What is said of the submission as a whole.
pub fn remarks(graded: &Graded) -> Vec<String> {
    graded.marks.refusal.iter().chain(&graded.marks.notes).cloned().collect()
}

/// Why a test failed, with its hint. `None` if it passed.
fn reason(graded: &Graded, tests: &[TestInfo], index: usize) -> Option<String> {
    let result = Some(&graded.marks.tests[index]).filter(|result| !result.passed)?;
    Some(match &result.hint {
        _ if tests[index].hidden && result.points > 0.0 => "passed in part".into(),
        _ if tests[index].hidden => "failed".into(),
        Some(hint) => format!("{}\nHint: {hint}", result.message),
        None => result.message.clone(),
    })
}

fn replay<'a>(graded: &'a Graded, tests: &[TestInfo], index: usize) -> Option<&'a String> {
    graded.links[index].as_ref().filter(|_| !tests[index].hidden)
}

/// `None` if the test passed.
pub fn of_test(graded: &Graded, tests: &[TestInfo], index: usize) -> Option<String> {
    let replay = replay(graded, tests, index).map(|link| format!("\nReplay: {link}"));
    Some(reason(graded, tests, index)? + &replay.unwrap_or_default())
}

/// The names of the tests, with their indices. Empty if the submission was refused.
fn tests_that_ran(graded: &Graded, tests: &[TestInfo]) -> Vec<(usize, String)> {
    public_names(tests).into_iter().enumerate().filter(|_| graded.marks.refusal.is_none()).collect()
}

pub fn as_text(graded: &Graded, tests: &[TestInfo]) -> String {
    let failure = |(index, name)| Some(format!("{name}: {}", of_test(graded, tests, index)?));
    let failures = tests_that_ran(graded, tests).into_iter().filter_map(failure);
    Vec::from_iter(remarks(graded).into_iter().chain(failures)).join("\n")
}

pub fn as_html(graded: &Graded, tests: &[TestInfo]) -> String {
    let escape = |text: &str| html_escape::encode_text(text).replace('\n', "<br>");
    let failure = |(index, name)| {
        let reason = escape(&format!("{name}: {}", reason(graded, tests, index)?));
        let link = replay(graded, tests, index).map(html_escape::encode_double_quoted_attribute);
        Some(reason + &link.map_or(String::new(), |it| format!("<br><a href=\"{it}\">Replay</a>")))
    };
    let passed = graded.marks.tests.iter().filter(|test| test.passed).count();
    let mut paragraphs = vec![format!("{passed} of {} tests passed.", tests.len())];
    paragraphs.extend(remarks(graded).iter().map(|remark| escape(remark)));
    paragraphs.extend(tests_that_ran(graded, tests).into_iter().filter_map(failure));
    format!("<p>{}</p>", paragraphs.join("</p><p>"))
}
