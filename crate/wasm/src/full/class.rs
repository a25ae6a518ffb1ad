//! The grading page's jobs. A hand-in crosses as JSON that only these read, so that any Worker can
//! grade it, and one that fails takes no other with it.

use std::cell::RefCell;
use std::io::Cursor;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::from_value;
use skulk_editor::TestInfo;
use skulk_grading::class::{
    self, Class, File, Graded, HandIn, Options, Roll, Row, Worksheet, reports,
};
use skulk_grading::exercise::Exercise;
use skulk_run::Severity;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::running::does_not_compile;
use crate::convert::{JsResult, to_js};

/// For one test, as in `skulk grade`.
const TIME_LIMIT: Duration = Duration::from_secs(60);

thread_local! {
    /// A Worker is given one exercise many times in a row, and compiles it once.
    static LATEST: RefCell<Option<(String, Exercise)>> = const { RefCell::new(None) };
}

#[derive(Serialize, Tsify)]
struct ExerciseFile {
    source: String,
    tests: Vec<TestInfo>,
    /// What a tournament can rank by.
    figures: Vec<String>,
    /// The names on its `agent` lines.
    agents: Vec<String>,
}

#[derive(Deserialize, Tsify)]
struct Upload {
    /// With its folders, if it came in one.
    path: String,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8Array")]
    bytes: js_sys::Uint8Array,
}

#[derive(Serialize, Tsify)]
struct ClassRoll {
    students: Vec<Student>,
    /// Moodle's, if one was given.
    worksheet: Option<String>,
    warnings: Vec<String>,
}

#[derive(Deserialize, Serialize, Tsify)]
struct Student {
    name: String,
    id: Option<String>,
    work: String,
}

#[derive(Serialize, Tsify)]
struct MarkSheet {
    csv: String,
    warnings: Vec<String>,
}

fn with_exercise<T>(source: &str, work: impl FnOnce(&Exercise) -> T) -> JsResult<T> {
    let known = match LATEST.take().filter(|(known, _)| known == source) {
        Some(known) => known,
        None => (
            source.into(),
            Exercise::new(source).map_err(does_not_compile)?.with_time_limit(TIME_LIMIT),
        ),
    };
    let result = work(&known.1);
    LATEST.set(Some(known));
    Ok(result)
}

/// The reason for a refusal ends a sentence that starts with the file's name.
#[wasm_bindgen(js_name = readExercise, unchecked_return_type = "Refusable<ExerciseFile>")]
pub fn read_exercise(bytes: &[u8]) -> JsResult {
    let read = || {
        let source =
            skulk_editor::read_source(bytes).map_err(|why| format!("cannot be read: {why}"))?;
        let exercise = Exercise::new(&source).map_err(|problems| {
            let error = problems.iter().find(|problem| problem.severity == Severity::Error);
            error
                .map(|it| format!("has an error on line {}: {}", it.line, it.message))
                .unwrap_or_default()
        })?;
        exercise.lack().map_or(Ok(()), Err)?;
        let figures = skulk_arena::tournament::figures(&source);
        let agents = exercise.agent_lines();
        Ok::<_, String>(ExerciseFile { tests: exercise.tests().into(), figures, agents, source })
    };
    to_js(&read())
}

/// A level's file, as text.
#[wasm_bindgen(js_name = readLevel, unchecked_return_type = "Refusable<string>")]
pub fn read_level(bytes: &[u8]) -> JsResult {
    to_js(&skulk_diagnostic::decode(bytes))
}

/// Reads files as `skulk grade` reads its arguments, and then the pasted links.
#[wasm_bindgen(js_name = readClass, unchecked_return_type = "Refusable<ClassRoll>")]
pub fn read_class(
    #[wasm_bindgen(unchecked_param_type = "Upload[]")] uploads: JsValue,
    pasted: &str,
    link_column: Option<String>,
) -> JsResult {
    let uploads: Vec<Upload> = from_value(uploads)?;
    let roll = match gather(uploads, pasted, Class::with_link_column(link_column)) {
        Ok(roll) => roll,
        Err(why) => return to_js(&Err::<(), _>(why)),
    };
    let student = |it: &HandIn| {
        Ok(Student { name: it.name.clone(), id: it.id.clone(), work: serde_json::to_string(it)? })
    };
    to_js(&Ok::<_, ()>(ClassRoll {
        students: roll.hand_ins.iter().map(student).collect::<JsResult<_>>()?,
        worksheet: roll.worksheet.as_ref().map(serde_json::to_string).transpose()?,
        warnings: roll.warnings,
    }))
}

fn gather(uploads: Vec<Upload>, pasted: &str, mut class: Class) -> Result<Roll, String> {
    let is_exported = |it: &Upload| class::are_site_names(&[&it.path]);
    let names =
        Vec::from_iter(uploads.iter().filter(|it| is_exported(it)).map(|it| it.path.as_str()));
    let is_export = class::are_site_names(&names);
    let is_in_folder = |it: &Upload| it.path.contains('/') || (is_export && is_exported(it));
    let (folder, named): (Vec<_>, Vec<_>) = uploads.into_iter().partition(is_in_folder);
    if !folder.is_empty() {
        let files =
            folder.iter().map(|it| File::read(&it.path, || Ok(Cursor::new(it.bytes.to_vec()))));
        class
            .add_unpacked(files.collect())
            .map_err(|why| format!("The folder cannot be read: {why}."))?;
    }
    for Upload { path, bytes } in named {
        let bytes = bytes.to_vec();
        let added = class.add_named(&path, false, || Ok(Cursor::new(&bytes)));
        added.map_err(|why| format!("{path} cannot be read: {why}."))?;
    }
    if !pasted.trim().is_empty() {
        class
            .add_pasted(pasted)
            .map_err(|why| format!("The pasted text cannot be read: {why}."))?;
    }
    Ok(class.into_roll())
}

/// Hidden tests get replay links too, which the sheets leave out.
#[wasm_bindgen(js_name = gradeStudent, unchecked_return_type = "Graded")]
pub fn grade_student(exercise: &str, work: &str, base: String) -> JsResult {
    let options = Options { base: Some(base), hidden_links: true, is_instant: false };
    let hand_in = serde_json::from_str(work)?;
    to_js(&with_exercise(exercise, |exercise| class::grade(exercise, &hand_in, &options))?)
}

/// What a hand-in gets if its Worker fails.
#[wasm_bindgen(js_name = ungraded, unchecked_return_type = "Graded")]
pub fn ungraded(exercise: &str, reason: &str) -> JsResult {
    to_js(&with_exercise(exercise, |exercise| Graded::unread(exercise, reason))?)
}

/// The CSV, or with a worksheet, that filled in.
#[wasm_bindgen(js_name = markSheet, unchecked_return_type = "MarkSheet")]
pub fn mark_sheet(
    #[wasm_bindgen(unchecked_param_type = "TestInfo[]")] tests: JsValue,
    works: Vec<String>,
    #[wasm_bindgen(unchecked_param_type = "(Graded | undefined)[]")] graded: JsValue,
    worksheet: Option<String>,
) -> JsResult {
    let (tests, graded): (Vec<TestInfo>, Vec<Option<Graded>>) =
        (from_value(tests)?, from_value(graded)?);
    let hand_ins =
        works.iter().map(|it| serde_json::from_str(it)).collect::<Result<Vec<HandIn>, _>>()?;
    let rows = Vec::from_iter(
        hand_ins.iter().zip(graded).map(|(hand_in, graded)| Row { hand_in, graded }),
    );
    let Some(worksheet) = worksheet else {
        return to_js(&MarkSheet { csv: reports::csv(&rows, &tests), warnings: Vec::new() });
    };
    let worksheet: Worksheet = serde_json::from_str(&worksheet)?;
    worksheet.check_maximum().map_err(|why| JsError::new(&why))?;
    let filled = worksheet.fill(&rows, &tests);
    to_js(&MarkSheet { csv: filled.csv, warnings: filled.warnings })
}

#[wasm_bindgen(unchecked_return_type = "Similarity")]
pub fn similarity(
    exercise: &str,
    #[wasm_bindgen(unchecked_param_type = "(string | undefined)[]")] answers: JsValue,
) -> JsResult {
    let answers: Vec<Option<String>> = from_value(answers)?;
    let answers = Vec::from_iter(answers.iter().map(Option::as_deref));
    to_js(&with_exercise(exercise, |exercise| exercise.similarity(&answers))?)
}
