//! Finding the submissions in what the command is given.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use skulk_session::link;

use super::{Args, class_list};
use crate::diagnostics::warn;
use crate::input::Input;
use crate::test::plain;

/// Room for a class of many thousands.
const MAX_LIST_BYTES: u64 = 256 << 20;
/// How far down a student's folder is searched.
const MAX_DEPTH: usize = 8;

pub struct Entry {
    pub name: String,
    /// An e-mail address or a student number, from a class list.
    pub id: Option<String>,
    pub work: Work,
}

pub enum Work {
    /// Anything that [`Input::read`] takes.
    File(PathBuf),
    /// A cell of a class list. A student wrote it, so it is never taken for a path.
    Link(String),
    /// With the reason.
    Missing(String),
}

impl Entry {
    fn new(name: impl ToString, work: Work) -> Self {
        Self { name: name.to_string(), id: None, work }
    }

    pub fn source(&self) -> Result<String, String> {
        match &self.work {
            Work::File(path) => Input::read(path).map(|input| input.text),
            Work::Link(text) => {
                link::decode(text).map(|it| it.link.source).map_err(|why| why.to_string())
            }
            Work::Missing(reason) => Err(reason.clone()),
        }
    }
}

/// In the order given. With `--gradescope` there is exactly one.
pub fn entries(args: &Args) -> Result<Vec<Entry>, String> {
    let is_stdin = |path: &&PathBuf| path.as_os_str() == "-";
    if args.submissions.iter().chain([&args.exercise]).filter(is_stdin).count() > 1 {
        return Err("only one file can come from standard input".into());
    }
    let mut entries = Vec::new();
    for (number, path) in (1..).zip(&args.submissions) {
        let name = path.display().to_string();
        match extension(path).as_str() {
            _ if path.is_dir() && args.gradescope => entries.push(upload(path)),
            _ if path.is_dir() => entries.extend(folder(path, &args.exercise)?),
            _ if link::is_link(&name) && !path.exists() => {
                entries.push(Entry::new(format!("link {number}"), Work::Link(name)));
            }
            "csv" | "tsv" => entries.extend(list(path, args.link_column.as_deref())?),
            "xlsx" | "xls" | "ods" | "numbers" => {
                return Err(format!("cannot read {name}: save the class list as CSV"));
            }
            "zip" => return Err(format!("cannot read {name}: unpack it, and give the folder")),
            // What a spreadsheet saves as text.
            "txt" if read_list(path).is_ok_and(|text| class_list::is_one(&text)) => {
                entries.extend(list(path, args.link_column.as_deref())?);
            }
            _ => entries.push(Entry::new(name, Work::File(path.clone()))),
        }
    }
    if args.gradescope && entries.len() != 1 {
        let count = entries.len();
        return Err(format!("--gradescope reports on one submission, but there are {count}"));
    }
    let mut seen = BTreeSet::new();
    for entry in entries.iter().filter(|entry| !seen.insert((&entry.name, &entry.id))) {
        warn(&format!("{} comes more than once, and each is graded", plain(&entry.name)));
    }
    Ok(entries)
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn read_list(path: &Path) -> Result<String, String> {
    if fs::metadata(path).is_ok_and(|file| file.len() > MAX_LIST_BYTES) {
        return Err("it is larger than the limit of 256 MiB".into());
    }
    skulk_session::decode(&fs::read(path).map_err(|error| error.to_string())?)
}

fn list(path: &Path, link_column: Option<&str>) -> Result<Vec<Entry>, String> {
    let entries = read_list(path).and_then(|text| class_list::read(&text, link_column));
    entries.map_err(|why| format!("cannot read {}: {why}", path.display()))
}

/// Each file is a student's, and so is each folder, as course sites pack them.
fn folder(path: &Path, exercise: &Path) -> Result<Vec<Entry>, String> {
    let exercise = fs::canonicalize(exercise).ok();
    let relative = |inner: &Path| inner.strip_prefix(path).unwrap_or(inner).display().to_string();
    let file = |inner: PathBuf| Entry::new(relative(&inner), Work::File(inner));
    let mut entries = Vec::new();
    for inner in
        contents(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?
    {
        if fs::canonicalize(&inner).ok() == exercise {
            continue;
        } else if !inner.is_dir() {
            match is_source(&inner) || extension(&inner) == "txt" {
                true => entries.push(file(inner)),
                false => warn(&format!(
                    "{} is not a .skulk file, and is left out",
                    plain(&relative(&inner))
                )),
            }
        } else if let found @ [_, _, ..] = &sources(&inner, MAX_DEPTH)[..] {
            entries.extend(found.iter().cloned().map(file));
        } else {
            entries.push(Entry { name: relative(&inner), ..upload(&inner) });
        }
    }
    match entries.is_empty() {
        true => Err(format!("there are no .skulk files in {}", path.display())),
        false => Ok(entries),
    }
}

/// One student's folder.
fn upload(path: &Path) -> Entry {
    let work = match &sources(path, MAX_DEPTH)[..] {
        [] => Work::Missing("there is no .skulk file in it".into()),
        [only] => Work::File(only.clone()),
        several => Work::Missing(format!("it has {} .skulk files: hand in one", several.len())),
    };
    Entry::new(path.display(), work)
}

/// Some editors add `.txt` to every name.
fn is_source(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    name.ends_with(".skulk") || name.ends_with(".skulk.txt")
}

fn sources(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let within = |inner: PathBuf| match inner.is_dir() {
        true if depth > 0 => sources(&inner, depth - 1),
        _ => Vec::from_iter(Some(inner).filter(|inner| is_source(inner))),
    };
    contents(folder).unwrap_or_default().into_iter().flat_map(within).collect()
}

/// Plain files and folders, by name. A symbolic link from an archive could lead to the solution.
fn contents(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (kind, name) = (entry.file_type()?, entry.file_name().to_string_lossy().into_owned());
        if !kind.is_file() && !kind.is_dir() {
            warn(&format!("{} is not a plain file, and is left out", plain(&name)));
        } else if !name.starts_with('.') && name != "__MACOSX" {
            found.push(entry.path());
        }
    }
    found.sort();
    Ok(found)
}
