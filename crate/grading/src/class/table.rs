//! The rows of a sheet, however a spreadsheet has saved it.

use skulk_run::link::{self, LinkError};

pub const DELIMITERS: [u8; 4] = *b",;\t|";

#[derive(Clone, serde::Deserialize, serde::Serialize)]
pub struct Record {
    pub line: u64,
    pub cells: Vec<String>,
}

/// The rows that hold something, split at the delimiter that sets the most links apart.
pub fn read(text: &str) -> Vec<Record> {
    let fitness = |records: &Vec<Record>| {
        let is_apart = |cell: &&String| !cell.bytes().any(|byte| DELIMITERS.contains(&byte));
        let rows = records.iter().filter(|record| record.cells.len() > 1);
        let links = rows.clone().flat_map(|row| &row.cells).filter(is_apart).filter(|c| is_link(c));
        (links.count(), rows.count())
    };
    DELIMITERS.into_iter().rev().map(|it| split(text, it)).max_by_key(fitness).unwrap_or_default()
}

pub fn split(text: &str, delimiter: u8) -> Vec<Record> {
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
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn links(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|column| is_link(self.cell(*column)))
    }
}

/// Whether a cell holds a link to a source, valid or not.
pub fn is_link(cell: &str) -> bool {
    cell.contains("#v1=")
        || (cell.contains("://") && link::decode(cell) != Err(LinkError::NotALink))
}

/// A quote that is never closed would take the rows below it into one cell, and lose them.
pub fn check_quotes(text: &str, records: &[Record]) -> Result<(), String> {
    let swallows = |cell: &String| cell.contains(['\n', '\r']) && is_link(cell);
    match records.iter().find(|record| record.cells.iter().any(swallows)) {
        Some(record) if text.matches('"').count() % 2 == 1 => {
            Err(format!("line {} has a `\"` that is never closed", record.line))
        }
        _ => Ok(()),
    }
}
