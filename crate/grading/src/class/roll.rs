//! Gathering a class's hand-ins from folders, zips and sheets.

use std::collections::BTreeSet;
use std::io::{self, Read, Seek};

use super::archive::{self, Inflated};
use super::file::{File, Kind, extension};
use super::work::Work;
use super::worksheet::Worksheet;
use super::{HandIn, class_list, sites};

/// Room for a class of many thousands.
const MAX_SHEET_BYTES: u64 = 256 << 20;

/// The hand-ins so far. Each error ends a sentence that says what could not be read.
#[derive(Default)]
pub struct Class {
    /// The heading of the column to grade, in a class list with links in several.
    link_column: Option<String>,
    roll: Roll,
    inflated: Inflated,
}

/// Everyone who is to be graded.
#[derive(Default)]
pub struct Roll {
    /// In the order given, but a worksheet's come first: one for each of its rows.
    pub hand_ins: Vec<HandIn>,
    pub worksheet: Option<Worksheet>,
    pub warnings: Vec<String>,
}

impl Class {
    pub fn with_link_column(link_column: Option<String>) -> Self {
        Self { link_column, ..Self::default() }
    }

    /// How many have been added, apart from a worksheet's.
    pub fn count(&self) -> usize {
        self.roll.hand_ins.len()
    }

    pub fn add(&mut self, hand_in: HandIn) {
        self.roll.hand_ins.push(hand_in);
    }

    /// Files that are all one student's, whatever their names.
    pub fn add_upload(&mut self, name: &str, files: &[File]) {
        let mut work = Work::default();
        for file in files.iter().filter(|file| !file.is_system_file() && !file.is_hidden()) {
            work.add_file(&file.path, file, Some(&self.inflated));
        }
        self.add(HandIn::new(name, work));
    }

    /// A file that was chosen by itself: a class list, a zip, or one student's answer. With
    /// `is_upload`, a zip is one student's too.
    pub fn add_named<R: Read + Seek>(
        &mut self,
        name: &str,
        is_upload: bool,
        open: impl Fn() -> io::Result<R>,
    ) -> Result<(), String> {
        let sheet = || {
            let mut bytes = Vec::new();
            let read = open().and_then(|it| it.take(MAX_SHEET_BYTES + 1).read_to_end(&mut bytes));
            match read.map_err(|error| error.to_string())? as u64 > MAX_SHEET_BYTES {
                true => Err("it is larger than the limit of 256 MiB".into()),
                false => skulk_diagnostic::decode(&bytes),
            }
        };
        match extension(name).as_str() {
            "csv" | "tsv" => self.add_sheet(&sheet()?),
            "xlsx" | "xls" | "ods" | "numbers" => Err("save the class list as CSV".into()),
            "zip" if !is_upload => self.add_zip(open().map_err(|error| error.to_string())?),
            // What a spreadsheet saves as text.
            "txt" if sheet().is_ok_and(|it| class_list::is_class_list(&it)) => {
                self.add_sheet(&sheet()?)
            }
            _ => {
                self.add(HandIn::new(name, Work::of_file(&File::read_submission(name, open))));
                Ok(())
            }
        }
    }

    /// A class list with its header, or else links. Any words before a link are its student's name.
    pub fn add_pasted(&mut self, text: &str) -> Result<(), String> {
        let has_header = text.trim_start().lines().next().is_some_and(|line| !line.contains("#v"));
        if (has_header && class_list::is_class_list(text)) || Worksheet::read(text)?.is_some() {
            return self.add_sheet(text);
        }
        let links =
            Vec::from_iter(regex!(r#"[^\s,;"]*#v\d+="#).find_iter(text).map(|it| it.start()));
        for (at, &start) in links.iter().enumerate() {
            // A name is on its link's line, unless the link before is there too.
            let line = text[..start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
            let name = if at > 0 && links[at - 1] >= line { "" } else { &text[line..start] };
            let name = name.trim_matches(|c: char| c.is_whitespace() || ":,;-\"".contains(c));
            let name =
                if name.is_empty() { format!("link {}", at + 1) } else { name.replace('\t', " ") };
            let end = links.get(at + 1).copied().unwrap_or(text.len());
            self.add(HandIn::new(&name, Work::of_text(&text[start..end])));
        }
        if links.is_empty() { Err("there is no link from Share in it".into()) } else { Ok(()) }
    }

    /// A class list, or Moodle's grading worksheet.
    pub fn add_sheet(&mut self, text: &str) -> Result<(), String> {
        match Worksheet::read(text)? {
            Some(_) if self.roll.worksheet.is_some() => {
                return Err("it is a second worksheet of Moodle's: give one at a time".into());
            }
            Some(worksheet) => self.roll.worksheet = Some(worksheet),
            None => {
                let Roll { hand_ins, warnings, .. } = &mut self.roll;
                hand_ins.extend(class_list::read(text, self.link_column.as_deref(), warnings)?);
            }
        }
        Ok(())
    }

    /// As the folder that it would unpack to.
    pub fn add_zip(&mut self, zip: impl Read + Seek) -> Result<(), String> {
        let files = archive::unzip(zip, archive::CLASS, &self.inflated)?;
        // This is how Google Forms gives its sheet.
        if let [sheet @ File { kind: Kind::Sheet, .. }] = &files[..]
            && !sites::are_site_names(&[&sheet.path])
        {
            return self.add_sheet(&sheet.text()?);
        }
        self.add_unpacked(files)
    }

    /// As [`Class::add_folder`], but the paths may all start with that folder's own name.
    pub fn add_unpacked(&mut self, mut files: Vec<File>) -> Result<(), String> {
        if let Some(top) = top_folder(&files) {
            files.iter_mut().for_each(|file| drop(file.path.drain(..top.len())));
            files.retain(|file| !file.path.is_empty());
        }
        self.add_folder(files)
    }

    /// A course site's download, or else a file or a folder for each student. The paths are from
    /// within the folder.
    pub fn add_folder(&mut self, mut files: Vec<File>) -> Result<(), String> {
        let before = self.roll.hand_ins.len();
        files.retain(|file| !file.is_system_file());
        let (claimed, mut files) = sites::claim(files, &self.inflated);
        // Those around a site's download are nobody's.
        files.retain(|it| !it.is_hidden() && (claimed.is_empty() || it.kind != Kind::Folder));
        self.roll.hand_ins.extend(claimed);
        files.sort_by(|a, b| a.path.split('/').cmp(b.path.split('/')));
        for files in files.chunk_by_mut(|a, b| first_part(a) == first_part(b)) {
            match files {
                [file] if !file.path.contains('/') => self.add_loose(file, None),
                _ => self.add_inner_folder(files),
            }
        }
        match self.roll.hand_ins.len() > before {
            true => Ok(()),
            false => Err("there are no .skulk files or links in it".into()),
        }
    }

    fn add_loose(&mut self, file: &File, folder: Option<&str>) {
        let is_remark = matches!(extension(&file.path).as_str(), "" | "md");
        if is_remark || matches!(file.kind, Kind::Sheet | Kind::Other) {
            let warning = format!("{} is not a .skulk file, and is left out", file.path);
            return self.roll.warnings.push(warning);
        }
        let mut work = Work::default();
        work.add_file("", file, Some(&self.inflated));
        self.add(HandIn { folder: folder.map(String::from), ..HandIn::new(&file.path, work) });
    }

    /// One with several sources may be a whole section of the class, so each is graded.
    fn add_inner_folder(&mut self, files: &mut [File]) {
        let name = first_part(&files[0]).to_string();
        if files.iter().filter(|file| file.kind == Kind::Source).count() > 1 {
            let files = files.iter().filter(|file| file.kind != Kind::Folder);
            return files.for_each(|file| self.add_loose(file, Some(&name)));
        }
        files.iter_mut().for_each(|file| file.path = file.name().into());
        self.add_upload(&name, files);
    }

    pub fn into_roll(self) -> Roll {
        let mut roll = self.roll;
        if let Some(worksheet) = &roll.worksheet {
            let strangers;
            (roll.hand_ins, strangers) = worksheet.join(roll.hand_ins);
            let warn = |it: &HandIn| format!("{} has no row in the worksheet", it.title());
            roll.warnings.extend(strangers.iter().map(warn));
            roll.hand_ins.extend(strangers);
        }
        let mut seen = BTreeSet::new();
        let again =
            roll.hand_ins.iter().filter(|it| !seen.insert((it.name.to_lowercase(), &it.id)));
        let warn = |it: &HandIn| format!("{} appears more than once, and each is graded", it.name);
        roll.warnings.extend(again.map(warn));
        roll
    }
}

fn first_part(file: &File) -> &str {
    file.path.split('/').next().unwrap_or_default()
}

/// The one folder that all of a zip is in, with its `/`, unless that is a student's.
fn top_folder(files: &[File]) -> Option<String> {
    let top = format!("{}/", first_part(files.first()?));
    let holds_all = files.iter().all(|file| file.path.starts_with(&top));
    (holds_all && !sites::are_site_names(&[&top])).then_some(top)
}
