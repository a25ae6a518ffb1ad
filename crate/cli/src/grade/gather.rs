//! Finding the submissions in what the command is given.

use std::borrow::Cow;
use std::fs;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use skulk_grading::class::{Class, File, HandIn, Roll, Work, Worksheet, are_site_names};
use skulk_run::link;

use super::folder;
use crate::diagnostics::warn;
use crate::input::is_stdin;
use crate::test::plain;

/// The exercise, and where the class's work is.
#[derive(clap::Args)]
pub struct Sources {
    /// The teacher's .skulk file
    pub exercise: PathBuf,
    /// Files, links, folders, a course site's zip, or CSV files of names and links
    #[arg(required = true, value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,
    /// The heading of the column to grade, if a class list has links in several
    #[arg(long, value_name = "HEADING")]
    link_column: Option<String>,
}

pub struct Gathered {
    /// In the order given.
    pub entries: Vec<Entry>,
    pub worksheet: Option<Worksheet>,
}

pub struct Entry {
    pub hand_in: HandIn,
    /// A pipe may never end, so it is read only when it is graded. Ctrl-C then still prints the
    /// other marks.
    pipe: Option<PathBuf>,
}

impl Entry {
    pub fn read(&self) -> Cow<'_, HandIn> {
        self.pipe.as_deref().map_or(Cow::Borrowed(&self.hand_in), |pipe| Cow::Owned(single(pipe)))
    }
}

/// With `is_upload`, each folder and zip is one student's.
pub fn all(args: &Sources, is_upload: bool) -> Result<Gathered, String> {
    if args.submissions.iter().chain([&args.exercise]).filter(|path| is_stdin(path)).count() > 1 {
        return Err("only one file can come from standard input".into());
    }
    let (mut class, mut pipes) = (Class::with_link_column(args.link_column.clone()), Vec::new());
    let exported = if is_upload { Vec::new() } else { exported(args) };
    for (number, path) in (1..).zip(&args.submissions) {
        let name = path.display().to_string();
        let added = if link::is_link(&name) && !path.exists() {
            class.add(HandIn::new(&format!("link {number}"), Work::of_text(&name)));
            Ok(())
        } else if is_pipe(path) {
            pipes.push((class.count() + pipes.len(), path));
            Ok(())
        } else if exported.first() == Some(&path) {
            add_exported(&mut class, &exported, &args.exercise)
        } else if exported.contains(&path) {
            Ok(())
        } else {
            add(&mut class, path, &args.exercise, is_upload)
        };
        added.map_err(|why| format!("cannot read {name}: {}", plain(&why)))?;
    }

    let Roll { hand_ins, worksheet, warnings } = class.into_roll();
    warnings.iter().for_each(|warning| warn(&plain(warning)));
    let mut entries =
        Vec::from_iter(hand_ins.into_iter().map(|it| Entry { hand_in: it, pipe: None }));
    for (place, pipe) in pipes {
        let hand_in = HandIn::new(&pipe.display().to_string(), Work::default());
        let place = if worksheet.is_some() { entries.len() } else { place };
        entries.insert(place, Entry { hand_in, pipe: Some(pipe.clone()) });
    }
    Ok(Gathered { entries, worksheet })
}

fn add(class: &mut Class, path: &Path, exercise: &Path, is_upload: bool) -> Result<(), String> {
    let files = || folder::files(path, "", exercise).map_err(|error| error.to_string());
    match path.is_dir() {
        true if is_upload => {
            class.add_upload(&path.display().to_string(), &files()?);
        }
        true => class.add_folder(files()?)?,
        false => {
            let open = || fs::File::open(path).map(BufReader::new);
            class.add_named(&path.display().to_string(), is_upload, open)?;
        }
    }
    Ok(())
}

/// Those that a course site has named, as `download/*` gives them. They belong together.
fn exported(args: &Sources) -> Vec<&PathBuf> {
    let is_named = |path: &&PathBuf| path.exists() && are_site_names(&[&file_name(path)]);
    let paths = Vec::from_iter(args.submissions.iter().filter(is_named));
    let names = Vec::from_iter(paths.iter().map(|path| file_name(path)));
    match are_site_names(&Vec::from_iter(names.iter().map(String::as_str))) {
        true => paths,
        false => Vec::new(),
    }
}

fn add_exported(class: &mut Class, paths: &[&PathBuf], exercise: &Path) -> Result<(), String> {
    let mut files = Vec::new();
    for path in paths {
        let name = file_name(path);
        if path.is_dir() {
            files.push(File::folder(&name));
            let within = folder::files(path, &format!("{name}/"), exercise);
            files.extend(within.map_err(|error| format!("{name}: {error}"))?);
        } else {
            files.push(File::read(&name, || fs::File::open(path)));
        }
    }
    class.add_folder(files)
}

fn single(path: &Path) -> HandIn {
    let open = || -> io::Result<Box<dyn Read>> {
        Ok(if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(fs::File::open(path)?) })
    };
    let name = path.display().to_string();
    HandIn::new(&name, Work::of_file(&File::read_submission(&name, open)))
}

fn is_pipe(path: &Path) -> bool {
    let is_sheet = matches!(extension(path).as_str(), "csv" | "tsv");
    is_stdin(path) || (path.exists() && !path.is_file() && !path.is_dir() && !is_sheet)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
