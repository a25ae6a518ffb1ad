//! An open file. Skulk's help counts UTF-16 units from its start, and a client from a line's.

use lsp_types::{Position, Range, TextEdit, Uri};
use skulk_run::Replacement;

pub struct Document {
    pub uri: Uri,
    pub version: i32,
    pub text: String,
    /// Where each line starts, and where it ends before its line end. The protocol knows only
    /// CR, LF and CRLF, though Skulk ends a line at more.
    lines: Vec<(u32, u32)>,
}

impl Document {
    pub fn new(uri: Uri, version: i32, text: String) -> Self {
        let (mut lines, mut start, mut previous) = (Vec::new(), 0, 0);
        let mut at = 0;
        for unit in text.encode_utf16() {
            let is_rest_of_crlf = (previous, unit) == (13, 10);
            if matches!(unit, 10 | 13) {
                lines.extend((!is_rest_of_crlf).then_some((start, at)));
                start = at + 1;
            }
            (previous, at) = (unit, at + 1);
        }
        lines.push((start, at));
        Self { uri, version, text, lines }
    }

    /// A place past the end of its line, or of the file, is that end.
    pub fn offset(&self, Position { line, character }: Position) -> u32 {
        match self.lines.get(line as usize) {
            Some(&(start, end)) => start.saturating_add(character).min(end),
            None => self.lines[self.lines.len() - 1].1,
        }
    }

    pub fn position(&self, offset: u32) -> Position {
        let line = self.lines.partition_point(|line| line.0 <= offset) - 1;
        let (start, end) = self.lines[line];
        Position::new(line as u32, offset.min(end) - start)
    }

    pub fn range(&self, from: u32, to: u32) -> Range {
        Range::new(self.position(from), self.position(to))
    }

    /// The part of a stretch that is on each of its lines.
    pub fn by_line(&self, from: u32, to: u32) -> impl Iterator<Item = Range> {
        let lines =
            &self.lines[self.position(from).line as usize..=self.position(to).line as usize];
        let parts = lines.iter().map(move |&(start, end)| (start.max(from), end.min(to)));
        parts.filter(|(start, end)| start < end).map(|(start, end)| self.range(start, end))
    }

    pub fn edit(&self, Replacement { from, to, text }: Replacement) -> TextEdit {
        TextEdit::new(self.range(from, to), text)
    }
}
