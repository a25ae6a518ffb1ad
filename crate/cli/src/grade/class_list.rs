//! A list of names and links, as spreadsheets and forms save it. The links are found by how they
//! look, so only the names depend on the headings.

use skulk_htn::link::{self, LinkError};

use super::gather::{Entry, Work};

const DELIMITERS: [u8; 4] = *b",;\t|";

/// What a heading says of its column.
#[derive(Clone, Copy, PartialEq)]
enum Column {
    Name,
    FirstName,
    LastName,
    Id,
    Link,
}

/// Words of a heading, in lower case. The first row that fits counts.
const HEADINGS: &[(Column, &[&str])] = &[
    (Column::Link, &["link", "url", "enlace", "lien", "submission", "answer"]),
    (Column::Id, &["email", "mail", "id", "sid", "number", "no", "username", "login", "correo"]),
    (Column::FirstName, &["first", "firstname", "given", "forename", "vorname", "prénom"]),
    (
        Column::LastName,
        &["last", "lastname", "family", "surname", "nachname", "apellido", "apellidos"],
    ),
    (
        Column::Name,
        &["name", "fullname", "student", "pupil", "learner", "nombre", "nom", "nome", "naam"],
    ),
];

/// What a spreadsheet's last rows say in place of a name.
const FOOTERS: &[&str] = &["total", "totals", "grand total", "sum", "count", "average"];

#[derive(PartialEq)]
struct Record {
    line: u64,
    cells: Vec<String>,
}

/// Whether a text is a list, and not one student's source or link.
pub fn is_one(text: &str) -> bool {
    let is_row = |record: &Record| record.cells.len() > 1 && !record.cells[0].contains("//");
    table(text).iter().any(|record| is_row(record) && record.links().next().is_some())
}

pub fn read(text: &str, link_column: Option<&str>) -> Result<Vec<Entry>, String> {
    let records = table(text);
    let first_link = records.iter().position(|record| record.links().next().is_some());
    let most_links = |column: &usize| records.iter().filter(|r| is_link(r.cell(*column))).count();
    let width = records.iter().map(|record| record.cells.len()).max().unwrap_or(0);
    let by_looks = first_link.and_then(|_| (0..width).rev().max_by_key(most_links));
    let header = header(&records[..first_link.unwrap_or(records.len())], by_looks);
    let headings = header.map_or(&[][..], |index| &records[index].cells);
    let links = match link_column {
        Some(wanted) => (headings.iter().position(|heading| words(heading) == words(wanted)))
            .ok_or(format!(
                "no column has the heading `{wanted}`: they are {}",
                headings.join(", ")
            ))?,
        None => (by_looks.or(find(headings, Column::Link)))
            .ok_or("it has no links: it needs a column of names, and one of links from Share")?,
    };
    let rows = &records[header.map_or(0, |index| index + 1)..];
    let (names, id) = (name_columns(headings, rows, links), find(headings, Column::Id));

    let mut entries = Vec::new();
    for row in rows.iter().filter(|row| row.cells != headings) {
        let found: Vec<usize> = row.links().collect();
        let cell = match found[..] {
            _ if link_column.is_some() => row.cell(links),
            // An unquoted comma in a name moves the link along.
            [only] => row.cell(only),
            [] => row.cell(links),
            _ => {
                let help = "say which to grade with --link-column HEADING";
                return Err(format!("line {} has {} links: {help}", row.line, found.len()));
            }
        };
        let parts = names.iter().map(|column| row.cell(*column)).filter(|part| !is_link(part));
        let name = parts.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
        let id = id.filter(|id| !names.contains(id)).map(|id| row.cell(id).to_string());
        let label =
            row.cells.iter().find(|cell| !cell.is_empty()).map(|cell| words(cell).join(" "));
        let is_footer = label.is_some_and(|label| FOOTERS.contains(&label.as_str()));
        let is_nobody = name.is_empty() && id.as_ref().is_none_or(String::is_empty);
        if found.is_empty() && (is_footer || is_nobody || row.cell(0).starts_with('#')) {
            continue;
        }
        let work = match cell {
            "" => Work::Missing("no link was handed in".into()),
            _ => Work::Link(cell.into()),
        };
        let name = if name.is_empty() { format!("line {}", row.line) } else { name };
        entries.push(Entry { name, id, work });
    }
    if entries.is_empty() { Err("it lists nobody".into()) } else { Ok(entries) }
}

/// The rows that hold something, split at the delimiter that sets the most links apart.
fn table(text: &str) -> Vec<Record> {
    let fitness = |records: &Vec<Record>| {
        let is_apart = |cell: &&String| !cell.bytes().any(|byte| DELIMITERS.contains(&byte));
        let rows = records.iter().filter(|record| record.cells.len() > 1);
        let links = rows.clone().flat_map(|row| &row.cells).filter(is_apart).filter(|c| is_link(c));
        (links.count(), rows.count())
    };
    DELIMITERS.into_iter().rev().map(|it| split(text, it)).max_by_key(fitness).unwrap_or_default()
}

fn split(text: &str, delimiter: u8) -> Vec<Record> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    let record = |record: csv::StringRecord| Record {
        line: record.position().map_or(0, csv::Position::line),
        cells: record.iter().map(tidy).collect(),
    };
    let records = builder.from_reader(text.as_bytes()).into_records().flatten().map(record);
    let counts = |record: &Record| {
        record.cells.iter().any(|cell| !cell.is_empty()) && !record.cell(0).starts_with("sep=")
    };
    records.filter(counts).collect()
}

/// A space after the delimiter keeps a CSV reader from seeing a cell's quotes.
fn tidy(cell: &str) -> String {
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}');
    let trimmed = cell.trim_matches(is_blank);
    let unquoted = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    unquoted.filter(|_| cell.starts_with(is_blank)).unwrap_or(trimmed).into()
}

impl Record {
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn links(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|column| is_link(self.cell(*column)))
    }
}

/// Whether a cell holds a link to a source, sound or not.
fn is_link(cell: &str) -> bool {
    cell.contains("#v1=")
        || (cell.contains("://") && link::decode(cell) != Err(LinkError::NotALink))
}

/// Which of the rows above the first link is most like a header. Those above it are titles.
fn header(above: &[Record], links: Option<usize>) -> Option<usize> {
    let likeness = |record: &Record| {
        let filled = record.cells.iter().filter(|cell| !cell.is_empty());
        let known = filled.clone().filter(|cell| column(cell).is_some()).count();
        let heads_links = links.is_some_and(|links| !record.cell(links).is_empty());
        let is_wide = filled.count() > 1;
        (is_wide && (known > 0 || heads_links) || (known > 0 && heads_links))
            .then_some((is_wide, known))
    };
    let likely = above.iter().enumerate().filter_map(|(index, row)| Some((likeness(row)?, index)));
    likely.rev().max_by_key(|(likeness, _)| *likeness).map(|(_, index)| index)
}

/// In lower case. `studentName` and `student_name` both have two.
fn words(heading: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (c, previous) in heading.chars().zip(" ".chars().chain(heading.chars())) {
        spaced.extend((c.is_uppercase() && previous.is_lowercase()).then_some(' '));
        spaced.extend(c.to_lowercase());
    }
    spaced
        .split(|c: char| !c.is_alphanumeric())
        .filter(|w| !w.is_empty())
        .map(String::from)
        .collect()
}

fn column(heading: &str) -> Option<Column> {
    let words = words(heading);
    let fits = |known: &[&str]| words.iter().any(|word| known.contains(&word.as_str()));
    let is_name = |column| matches!(column, Column::FirstName | Column::LastName);
    // "Last modified" and "First attempt" are not names, and "Full name (first and last)" is whole.
    let is_part = words.len() == 1 || (words.len() == 2 && fits(&["name", "names"]));
    let mut found =
        HEADINGS.iter().filter(|(column, known)| fits(known) && (is_part || !is_name(*column)));
    found.next().map(|found| found.0)
}

fn find(headings: &[String], wanted: Column) -> Option<usize> {
    headings.iter().position(|heading| column(heading) == Some(wanted))
}

fn name_columns(headings: &[String], rows: &[Record], links: usize) -> Vec<usize> {
    let find = |wanted| find(headings, wanted).filter(|column| *column != links);
    let (first, whole, last) =
        (find(Column::FirstName), find(Column::Name), find(Column::LastName));
    let named = match (first, whole, last) {
        (Some(_), _, Some(_)) => [first, last],
        // Beside "Vorname", "Name" is the last name. Beside "Surname", it is the first.
        _ => [first.or(whole), last.or(whole.filter(|_| first.is_some()))],
    };
    if named != [None, None] {
        return named.into_iter().flatten().collect();
    }
    let with_letters = |column: &usize| {
        let is_name =
            |cell: &str| cell.contains(char::is_alphabetic) && !cell.contains(char::is_numeric);
        let count =
            |test: &dyn Fn(&str) -> bool| rows.iter().filter(|r| test(r.cell(*column))).count();
        (2 * count(&is_name) > rows.len(), 2 * count(&|cell| !cell.is_empty()) > rows.len())
    };
    let others =
        (0..rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)).filter(|c| *c != links);
    Vec::from_iter(find(Column::Id).or(others.rev().max_by_key(with_letters)))
}
