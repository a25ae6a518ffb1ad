//! Grades one hand-in: picks which of its files or links is the answer, and marks that.

use std::panic::{AssertUnwindSafe, catch_unwind};

use skulk_run::link;

use super::HandIn;
use super::results::replay_url;
use super::work::{Content, Lack, Piece, Work};
use crate::exercise::{Exercise, Marks};

/// How many different pieces from one student are tried. Plain texts come last.
const MOST_ANSWERS: usize = 10;

#[derive(Clone, Default)]
pub struct Options {
    /// The playground that replay links open. Without one there are none.
    pub base: Option<String>,
    /// Whether hidden tests get replay links too.
    pub hidden_links: bool,
    /// Whether the student sees the result at once. Then only one answer is taken, since saying
    /// that two earn the same would reveal something about the hidden tests.
    pub is_instant: bool,
}

skulk_run::data! {
    #[derive(serde::Deserialize)]
    pub struct Graded {
        pub marks: Marks,
        /// Nothing in it could be graded, for the reason in `marks.refusal`. That is not a zero.
        pub is_unread: bool,
        /// One for each test.
        pub links: Vec<Option<String>>,
        /// The source that was graded.
        pub answer: Option<String>,
    }
}

impl Graded {
    /// For a hand-in that a person must look at.
    pub fn unread(exercise: &Exercise, reason: &str) -> Self {
        let links = vec![None; exercise.tests().len()];
        Self { marks: exercise.refuse(reason), is_unread: true, links, answer: None }
    }
}

pub struct Row<'a> {
    pub hand_in: &'a HandIn,
    /// `None` if grading was interrupted before it was done.
    pub graded: Option<Graded>,
}

impl Row<'_> {
    /// Its marks, or why it has none.
    pub fn marked(&self) -> Result<&Graded, &str> {
        let graded = self.graded.as_ref().ok_or("grading was interrupted")?;
        let reason = graded.marks.refusal.as_deref().filter(|_| graded.is_unread);
        reason.map_or(Ok(graded), Err)
    }
}

/// Any failure affects only this hand-in.
pub fn grade(exercise: &Exercise, hand_in: &HandIn, options: &Options) -> Graded {
    let marks = catch_unwind(AssertUnwindSafe(|| mark(exercise, &hand_in.work, options)));
    let marks = marks.unwrap_or_else(|_| Err("Skulk itself failed on it: grade it by hand".into()));
    let is_unread = marks.is_err();
    let (mut marks, answer) = marks.unwrap_or_else(|reason| (exercise.refuse(&reason), None));
    marks.notes.extend(hand_in.notes.iter().cloned());

    let mut links = Vec::new();
    for (result, test) in marks.tests.iter_mut().zip(exercise.tests()) {
        let base = options.base.as_ref().filter(|_| options.hidden_links || !test.hidden);
        links.push(base.and_then(|base| replay_url(result, base)));
        // Each holds a copy or two of the source, which a large class has no room for.
        if let Some(replay) = result.failure.as_mut().and_then(|it| it.replay.as_mut()) {
            replay.source = String::new();
            replay.moment.iter_mut().for_each(|moment| moment.start = None);
        }
    }
    Graded { marks, is_unread, links, answer }
}

/// The source that [`grade`] takes, or why there is none. It runs tests only to choose among several.
pub fn answer(exercise: &Exercise, hand_in: &HandIn) -> Result<String, String> {
    match sources(&hand_in.work)? {
        (mut sources, _) if sources.len() == 1 => Ok(sources.remove(0).1),
        _ => {
            let (marks, answer) = mark(exercise, &hand_in.work, &Options::default())?;
            answer.ok_or(marks.refusal.unwrap_or_default())
        }
    }
}

/// A piece that has been graded.
struct Tried<'a> {
    piece: &'a Piece,
    source: &'a str,
    marks: Marks,
}

impl Tried<'_> {
    fn is_text(&self) -> bool {
        matches!(self.piece.content, Content::Text(_))
    }

    fn name(&self) -> String {
        match (&self.piece.content, self.piece.place.as_str()) {
            (Content::Link(_), "") => "a link".into(),
            (Content::Link(_), place) => format!("a link in {place}"),
            (_, "") => "the text".into(),
            (_, place) => place.into(),
        }
    }

    fn refusal(&self) -> &str {
        self.marks.refusal.as_deref().unwrap_or_default()
    }

    fn results(&self) -> Vec<(bool, f64)> {
        self.marks.tests.iter().map(|test| (test.passed, test.points)).collect()
    }
}

/// Gives the source that it graded too. Fails if a person must look at it.
fn mark(
    exercise: &Exercise,
    work: &Work,
    options: &Options,
) -> Result<(Marks, Option<String>), String> {
    let (sources, faults) = sources(work)?;
    let tried = sources.iter().map(|(piece, source)| Tried {
        piece,
        source,
        marks: exercise.grade(source),
    });
    let (answers, refused): (Vec<_>, Vec<_>) = tried.partition(|it| it.marks.refusal.is_none());
    let (texts, mut wrong): (Vec<_>, Vec<_>) = refused.into_iter().partition(Tried::is_text);

    let differ = |pair: &[Tried]| options.is_instant || pair[0].results() != pair[1].results();
    if answers.windows(2).any(differ) {
        let names = Vec::from_iter(answers.iter().map(Tried::name)).join(", ");
        return Err(format!(
            "it has {} different answers, and only one can count: {names}",
            answers.len()
        ));
    }
    let others = others(work);
    let chosen = match answers.into_iter().next() {
        Some(answer) => answer,
        // The real answer may be in what could not be read.
        None if !faults.is_empty() => return Err(faults.join("; ")),
        None if !others.is_empty() && wrong.iter().any(|it| it.marks.is_unchanged) => {
            return Err(format!("the handout is unchanged, and {others} cannot be read"));
        }
        None if !wrong.is_empty() => wrong.remove(0),
        None => return without_answer(exercise, work, texts.first()).map(|it| (it, None)),
    };
    let mut notes =
        Vec::from_iter((!wrong.is_empty()).then(|| format!("{} was graded", chosen.name())));
    notes.extend(wrong.iter().map(|it| format!("{} was skipped: {}", it.name(), it.refusal())));
    notes.extend(faults.iter().map(|fault| format!("not all of it could be read: {fault}")));
    let mut marks = chosen.marks;
    // If the student sees it at once, a note that depends on the marks could reveal hidden tests.
    if !others.is_empty() && (options.is_instant || marks.points < marks.out_of) {
        notes.push(format!("only .skulk files and links are read, and not {others}"));
    }
    marks.notes.extend(notes);
    Ok((marks, Some(chosen.source.into())))
}

type Sources<'a> = Vec<(&'a Piece, String)>;

/// Each different text that may be the answer, and why the rest cannot be read.
fn sources(work: &Work) -> Result<(Sources<'_>, Vec<String>), String> {
    let (mut sources, mut faults) = (Sources::new(), Vec::new());
    let is_text = |piece: &&Piece| matches!(piece.content, Content::Text(_));
    let (texts, firm): (Vec<_>, Vec<_>) = work.pieces.iter().partition(is_text);
    for piece in firm.into_iter().chain(texts) {
        let source = match &piece.content {
            Content::Source(text) | Content::Text(text) => Ok(text.clone()),
            Content::Link(link) => {
                link::decode(&link.text).map(|it| it.link.source).map_err(|why| why.to_string())
            }
            Content::Unreadable(reason) => Err(reason.clone()),
            Content::Other => continue,
        };
        let is_same = |a: &str, b: &str| a.trim().lines().eq(b.trim().lines());
        match source {
            Ok(source) if sources.iter().any(|(_, other)| is_same(other, &source)) => {}
            Ok(source) if sources.len() < MOST_ANSWERS => sources.push((piece, source)),
            Ok(_) if is_text(&piece) => break,
            Ok(_) => return Err(format!("it has over {MOST_ANSWERS} different files and links")),
            Err(reason) if piece.place.is_empty() => faults.push(reason),
            Err(reason) => faults.push(format!("{}: {reason}", piece.place)),
        }
    }
    faults.dedup();
    faults.truncate(MOST_ANSWERS);
    Ok((sources, faults))
}

/// The names of the files that are no source and hold no link.
fn others(work: &Work) -> String {
    let others = work.pieces.iter().filter(|piece| matches!(piece.content, Content::Other));
    Vec::from_iter(others.map(|piece| piece.place.as_str()).take(MOST_ANSWERS)).join(", ")
}

fn without_answer(exercise: &Exercise, work: &Work, text: Option<&Tried>) -> Result<Marks, String> {
    let others = others(work);
    Err(match (text, work.lack) {
        _ if !others.is_empty() => format!("it has no .skulk file and no link, only {others}"),
        (Some(text @ Tried { piece: Piece { content: Content::Text(words), .. }, .. }), _) => {
            match words.contains('{') {
                true => format!("{} has no link, and as a source: {}", text.name(), text.refusal()),
                false => format!("{} has no link from Share, and no source", text.name()),
            }
        }
        (_, Lack::NoLink) => return Ok(exercise.refuse("no link was handed in")),
        (_, Lack::Empty) => "there is no .skulk file or link in it".into(),
        (_, Lack::NothingSubmitted) => "nothing was handed in".into(),
        (_, Lack::NotInWorksheet) => {
            "it is not in the worksheet: give Moodle's download of all submissions too".into()
        }
    })
}
