//! Moodle's offline grading worksheet. Its headings are in the teacher's language, so where they
//! are not English its columns are known by their order, which is fixed.

use std::collections::BTreeSet;

use skulk_editor::TestInfo;
use skulk_run::csv_cell;

use super::reports::BYTE_ORDER_MARK;
use super::table::{self, Record};
use super::work::{Lack, Work};
use super::{HandIn, Row, columns, feedback};

#[derive(serde::Deserialize, serde::Serialize)]
pub struct Worksheet {
    headings: Record,
    rows: Vec<Record>,
    columns: Columns,
}

/// A worksheet to upload.
pub struct Filled {
    pub csv: String,
    pub warnings: Vec<String>,
}

#[derive(serde::Deserialize, serde::Serialize)]
struct Columns {
    /// There is none in anonymous marking.
    name: Option<usize>,
    /// The maximum comes next. There is none if the assignment is graded on a scale.
    grade: Option<usize>,
    /// When the submission was last modified.
    submitted: Option<usize>,
    online_text: Option<usize>,
    feedback: Option<usize>,
}

impl Worksheet {
    /// `None` if it is some other sheet.
    pub(crate) fn read(text: &str) -> Result<Option<Self>, String> {
        let sheet = |delimiter| {
            let records = table::split(text, delimiter);
            let (headings, rows) = records.split_first()?;
            let is_moodles = |row: &Record| participant(row).is_some();
            let columns = Columns::find(headings, rows).filter(|_| rows.iter().any(is_moodles))?;
            Some(Self { headings: headings.clone(), rows: rows.to_vec(), columns })
        };
        let Some(sheet) = table::DELIMITERS.into_iter().find_map(sheet) else { return Ok(None) };
        table::check_quotes(text, &sheet.rows)?;
        match sheet.rows.iter().find(|row| participant(row).is_none()) {
            Some(row) => Err(format!("line {} has no participant's number", row.line)),
            None => Ok(Some(sheet)),
        }
    }

    /// One hand-in for each row, with its online text and the student's other files. Then the
    /// hand-ins that match no row.
    pub(crate) fn join(&self, others: Vec<HandIn>) -> (Vec<HandIn>, Vec<HandIn>) {
        let mut own: Vec<HandIn> = self.rows.iter().map(|row| self.hand_in(row)).collect();
        let mut strangers = Vec::new();
        for other in others {
            let rows = self.rows_of(&other);
            for &index in &rows {
                own[index].work.pieces.extend(other.work.pieces.iter().cloned());
                own[index].notes.extend(other.notes.iter().cloned());
            }
            strangers.extend(rows.is_empty().then_some(other));
        }
        (own, strangers)
    }

    fn hand_in(&self, row: &Record) -> HandIn {
        let cell = |column: Option<usize>| column.map(|column| row.cell(column));
        let mut work = Work::default();
        work.add_text("the online text", cell(self.columns.online_text).unwrap_or_default());
        work.lack = match cell(self.columns.submitted) {
            Some("" | "-") => Lack::NothingSubmitted,
            _ => Lack::NotInWorksheet,
        };
        let id = participant(row).map(|(_, number)| number.into());
        HandIn { id, ..HandIn::new(cell(self.columns.name).unwrap_or(row.cell(0)), work) }
    }

    /// A group's work is that of all of its members.
    fn rows_of(&self, hand_in: &HandIn) -> Vec<usize> {
        let rows_where = |test: &dyn Fn(&Record) -> bool| {
            Vec::from_iter((0..self.rows.len()).filter(|index| test(&self.rows[*index])))
        };
        // Those that say who a student is: an e-mail address, an ID number, a group.
        let details = 1 + self.columns.name.unwrap_or(0)
            ..self.columns.grade.or(self.columns.submitted).unwrap_or(0);
        let has = |row: &Record, test: &dyn Fn(&str) -> bool| {
            details.clone().any(|column| !row.cell(column).is_empty() && test(row.cell(column)))
        };
        let id = hand_in.id.as_deref().unwrap_or_default();
        if !hand_in.is_from_moodle {
            let rows = rows_where(&|row| has(row, &|cell| cell.eq_ignore_ascii_case(id)));
            return if rows.len() == 1 { rows } else { Vec::new() };
        }
        let name = || letters(&hand_in.name);
        let members = rows_where(&|row| has(row, &|cell| letters(cell).eq(name())));
        if !members.is_empty() {
            return members;
        }
        // The number alone could be a group's, or from another assignment's download.
        rows_where(&|row| {
            participant(row).is_some_and(|(word, number)| {
                let is_own = |column| agree(row.cell(column), &hand_in.name);
                number == id && (self.columns.name.is_none_or(is_own) || letters(word).eq(name()))
            })
        })
    }

    /// Fails if it takes the words of a scale, and not points.
    pub fn check_maximum(&self) -> Result<(), String> {
        let why = "the worksheet has no maximum grade: in Moodle, set the type of grade to Point";
        self.columns.grade.map(drop).ok_or(why.into())
    }

    /// `rows` begin with one for each of its own. One with no mark is left as it came.
    pub fn fill(&self, rows: &[Row], tests: &[TestInfo]) -> Filled {
        let mut warnings = Vec::new();
        if self.columns.feedback.is_none() {
            let advice = "turn on Feedback comments in the assignment's settings";
            warnings.push(format!("the worksheet has no column for feedback: {advice}"));
        }
        let mut csv = BYTE_ORDER_MARK.to_string() + &line(&self.headings.cells);
        for (record, row) in self.rows.iter().zip(rows) {
            let mut cells = record.cells.clone();
            cells.resize(self.headings.cells.len().max(cells.len()), String::new());
            if let (Ok(graded), Some(grade)) = (row.marked(), self.columns.grade) {
                let new = scaled(graded.marks.points, graded.marks.out_of, &cells[grade + 1]);
                let old = std::mem::replace(&mut cells[grade], new);
                if !old.is_empty() && amount(&old) != amount(&cells[grade]) {
                    let (who, new) = (row.hand_in.title(), &cells[grade]);
                    warnings.push(format!("the grade of {who} was {old}, and is now {new}"));
                }
                if let Some(column) = self.columns.feedback {
                    cells[column] = feedback::as_html(graded, tests);
                }
            }
            csv += &line(&cells);
        }
        Filled { csv, warnings }
    }
}

impl Columns {
    /// Identifier, name, …, grade, maximum, workflow state, whether the grade can be changed,
    /// "Last modified (submission)", online text, "Last modified (grade)", feedback.
    fn find(headings: &Record, rows: &[Record]) -> Option<Self> {
        let count = headings.cells.len();
        let named = |name: &str| headings.cells.iter().position(|it| it.eq_ignore_ascii_case(name));
        let stem = |column: &usize| Some(headings.cell(*column).split_once(['(', '（'])?.0);
        let dates = match Vec::from_iter((0..count).filter(|column| stem(column).is_some()))[..] {
            [.., submitted, marked] if stem(&submitted) == stem(&marked) => {
                Some((submitted, marked))
            }
            _ => None,
        };
        let is_maximum =
            |column: &usize| rows.iter().all(|row| amount(row.cell(*column)).is_some());
        let is_english = named("Identifier") == Some(0)
            && named("Grade").is_some()
            && named("Maximum grade").or(named("Scale")).is_some();
        Some(if is_english {
            Self {
                name: named("Full name"),
                grade: named("Grade").filter(|grade| is_maximum(&(grade + 1))),
                submitted: named("Last modified (submission)"),
                online_text: named("Online text"),
                feedback: named("Feedback comments"),
            }
        } else {
            let (submitted, marked) = dates.filter(|(submitted, _)| *submitted > 4)?;
            let grade = (submitted - 3..submitted - 1).find(is_maximum)? - 1;
            let names = BTreeSet::from_iter(rows.iter().map(|row| row.cell(1)));
            // In anonymous marking that column holds the status, which is much the same for all.
            let has_names =
                columns::heads_names(headings.cell(1)) || 2 * names.len() > rows.len() + 3;
            Self {
                name: (grade > 2 && has_names).then_some(1),
                grade: Some(grade),
                submitted: Some(submitted),
                online_text: (submitted + 1..marked).next(),
                feedback: (marked + 1..count).next(),
            }
        })
    }
}

/// The two parts of `Participant 101`.
fn participant(row: &Record) -> Option<(&str, &str)> {
    let word = row.cell(0).trim_end_matches(|c: char| c.is_ascii_digit());
    Some((word, &row.cell(0)[word.len()..])).filter(|(a, b)| !a.is_empty() && !b.is_empty())
}

/// A name as it is in both a sheet and a file's name, from which Moodle drops some signs.
fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// Loosely: unpacking may have spoilt the accents, and some sites add a user name or a group.
fn agree(name: &str, file: &str) -> bool {
    let plain = |name: &str| String::from_iter(letters(name).filter(char::is_ascii));
    let file = plain(file);
    name.split(|c: char| !c.is_ascii_alphanumeric()).all(|part| file.contains(&plain(part)))
}

fn amount(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok().filter(|amount: &f64| amount.is_finite())
}

/// Out of the worksheet's maximum, and written as that is.
fn scaled(points: f64, out_of: f64, maximum: &str) -> String {
    let share = if out_of > 0.0 { points / out_of } else { 0.0 };
    let decimals = maximum.split_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len()).max(2);
    let grade = format!("{:.decimals$}", share * amount(maximum).unwrap_or(out_of));
    if maximum.contains(',') { grade.replace('.', ",") } else { grade }
}

/// Moodle writes `-` for no date, and reads it back.
fn line(cells: &[String]) -> String {
    let cell = |cell: &String| if cell == "-" { cell.clone() } else { csv_cell(cell) };
    Vec::from_iter(cells.iter().map(cell)).join(",") + "\n"
}
