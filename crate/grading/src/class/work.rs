//! All that one student handed in, sorted into what may be an answer and what cannot.

use std::io::Cursor;

use serde::{Deserialize, Serialize};
use skulk_run::link;

use super::archive::{self, Inflated};
use super::file::{File, Kind};
use super::html;
use super::links::{self, Found};

/// A link in a page comes up to three times: as a redirection, a target and a text.
const MOST_LINKS: usize = 30;

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Work {
    pub(crate) pieces: Vec<Piece>,
    /// What to say if there are none.
    pub(crate) lack: Lack,
}

#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct Piece {
    /// The file that it is in. Empty if that goes without saying.
    pub place: String,
    pub content: Content,
}

#[derive(Clone, Deserialize, Serialize)]
pub(crate) enum Content {
    Source(String),
    Link(Found),
    /// A pasted source, or ordinary text.
    Text(String),
    /// It was meant as an answer. With the reason.
    Unreadable(String),
    /// A picture, an essay or the like.
    Other,
}

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub(crate) enum Lack {
    #[default]
    Empty,
    /// A class list has an empty cell. Only this kind of missing work earns 0.
    NoLink,
    NothingSubmitted,
    /// A worksheet mentions a submission, but does not contain it.
    NotInWorksheet,
}

impl Work {
    /// What was typed or pasted into a box, as plain text or as HTML.
    pub fn of_text(text: &str) -> Self {
        let mut work = Self::default();
        work.add_text("", text);
        work
    }

    /// One file that is the whole submission, so that no message need name it.
    pub fn of_file(file: &File) -> Self {
        let mut work = Self::default();
        work.add_file("", file, Some(&Inflated::default()));
        work
    }

    pub(crate) fn links(&self) -> impl Iterator<Item = &Found> {
        self.pieces.iter().filter_map(|piece| match &piece.content {
            Content::Link(link) => Some(link),
            _ => None,
        })
    }

    pub(crate) fn add(&mut self, place: &str, content: Content) {
        self.pieces.push(Piece { place: place.into(), content });
    }

    pub(crate) fn add_text(&mut self, place: &str, text: &str) {
        let text = self.add_links(place, text);
        if !text.trim().is_empty() {
            self.add(place, Content::Text(text));
        }
    }

    /// Gives the text as a reader sees it.
    pub(crate) fn add_links(&mut self, place: &str, text: &str) -> String {
        let page = match html::is_html(text) {
            true => html::read(text),
            false => html::Page { text: text.into(), asides: Vec::new() },
        };
        let texts = Vec::from_iter(page.asides.iter().chain([&page.text]).map(String::as_str));
        match links::find(&texts, MOST_LINKS + 1) {
            found if found.len() > MOST_LINKS => {
                self.add(place, Content::Unreadable(format!("it has over {MOST_LINKS} links")));
            }
            found => found.into_iter().for_each(|link| self.add(place, Content::Link(link))),
        }
        page.text
    }

    /// A zip is opened only if a byte count is given. None is given inside another zip.
    pub(crate) fn add_file(&mut self, place: &str, file: &File, inflated: Option<&Inflated>) {
        let added = match (file.kind, inflated) {
            (Kind::Folder, _) => Ok(()),
            (Kind::Source, _) => file.text().and_then(|text| self.add_source(place, text)),
            (Kind::Zip, Some(inflated)) => self.add_zip(place, file, inflated),
            (Kind::Zip, None) => Err("it is a zip within a zip".into()),
            (Kind::Text, _) => file.text().map(|text| self.add_text(place, &text)),
            (Kind::Sheet | Kind::Other, _) => return self.add(place, Content::Other),
        };
        if let Err(reason) = added {
            self.add(place, Content::Unreadable(reason));
        }
    }

    fn add_source(&mut self, place: &str, text: String) -> Result<(), String> {
        if regex!(r"^(\{\\rtf|%PDF)").is_match(&text) {
            return Err("it was saved as rich text or as a PDF, and not as plain text".into());
        } else if link::is_link(&text) || regex!(r"(?i)^\s*<(!doctype|html)").is_match(&text) {
            self.add_text(place, &text);
        } else {
            self.add(place, Content::Source(text));
        }
        Ok(())
    }

    fn add_zip(&mut self, place: &str, zip: &File, inflated: &Inflated) -> Result<(), String> {
        let files = archive::unzip(Cursor::new(zip.bytes.as_ref()?), archive::STUDENT, inflated)?;
        for file in files.iter().filter(|file| !file.is_hidden()) {
            let path = format!("{place}/{}", file.path);
            self.add_file(path.trim_start_matches('/'), file, None);
        }
        Ok(())
    }
}
