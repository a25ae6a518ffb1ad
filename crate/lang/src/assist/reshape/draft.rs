//! A text that is edited in several steps, which end as one list of changes to the original.

use std::ops::Range;

use skulk_diagnostic::{Fix, Span};

pub struct Draft<'a> {
    original: &'a str,
    pub text: String,
    /// Where the node to select starts. Later steps keep it up to date.
    pub focus: Option<usize>,
    /// The stretches that differ, in order: each in the original, and in the text.
    changed: Vec<(Range<usize>, Range<usize>)>,
    /// What each step replaced, and with how many bytes.
    steps: Vec<(Range<usize>, usize)>,
}

impl<'a> Draft<'a> {
    pub fn new(original: &'a str) -> Self {
        let text = original.into();
        Self { original, text, focus: None, changed: Vec::new(), steps: Vec::new() }
    }

    pub fn insert(&mut self, at: usize, text: &str) {
        self.replace(at..at, text);
    }

    /// Adds to what ended at a place in the original, which then ends after the addition.
    pub fn extend(&mut self, end: u32, text: &str) {
        let end = self.end(end);
        let last = self.text[..end].char_indices().next_back().map_or(0, |(at, _)| at);
        self.replace(last..end, &[&self.text[last..end], text].concat());
    }

    pub fn replace(&mut self, range: Range<usize>, text: &str) {
        let first = self.changed.partition_point(|(_, now)| now.end < range.start);
        let last = self.changed.partition_point(|(_, now)| now.start <= range.end);
        let met = &self.changed[first..last];
        let start = met.first().map_or(range.start, |(_, now)| now.start.min(range.start));
        let end = met.last().map_or(range.end, |(_, now)| now.end.max(range.end));
        let in_original = |at: usize, passed: usize| {
            self.changed[..passed].last().map_or(at, |(was, now)| was.end + at - now.end)
        };
        let was = in_original(start, first)..in_original(end, last);
        let shift = |at: usize| at + text.len() - range.len();
        for (_, now) in &mut self.changed[last..] {
            *now = shift(now.start)..shift(now.end);
        }
        self.changed.splice(first..last, [(was, start..shift(end))]);
        self.text.replace_range(range.clone(), text);
        let step = (range, text.len());
        self.focus = self.focus.map(|at| start_after(at, &step));
        self.steps.push(step);
    }

    /// Where something that started at a place in the original starts now.
    pub fn start(&self, at: u32) -> usize {
        self.steps.iter().fold(at as usize, start_after)
    }

    /// Where something that ended at a place in the original ends now.
    pub fn end(&self, at: u32) -> usize {
        let after = |at, step: &(Range<usize>, usize)| {
            if at <= step.0.start { at } else { start_after(at, step) }
        };
        self.steps.iter().fold(at as usize, after)
    }

    pub fn range(&self, span: Span) -> Range<usize> {
        self.start(span.start)..self.end(span.end)
    }

    /// In order, and each without what it would leave the same at its ends.
    pub fn changes(&self) -> Vec<Fix> {
        let narrowed = |(was, now): &(Range<usize>, Range<usize>)| {
            let (old, new) = (&self.original[was.clone()], &self.text[now.clone()]);
            let same = shared(old.chars().zip(new.chars()));
            // An editor has no place between the two halves of a CRLF.
            let head = same - usize::from(old[..same].ends_with('\r'));
            let (old, new) = (&old[head..], &new[head..]);
            let same = shared(old.chars().rev().zip(new.chars().rev()));
            let is_split = |text: &str| text[..text.len() - same].ends_with('\r');
            let splits =
                (is_split(old) || is_split(new)) && old[old.len() - same..].starts_with('\n');
            let tail = same - usize::from(splits);
            let span = Span::new(was.start + head, was.end - tail);
            (old != new).then(|| Fix { span, text: new[..new.len() - tail].into() })
        };
        self.changed.iter().filter_map(narrowed).collect()
    }
}

fn start_after(at: usize, (range, length): &(Range<usize>, usize)) -> usize {
    if at >= range.end { at + length - range.len() } else { at.min(range.start) }
}

fn shared(pairs: impl Iterator<Item = (char, char)>) -> usize {
    pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
}
