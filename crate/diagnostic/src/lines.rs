/// Converts between byte offsets and the positions that people and editors use.
#[derive(Clone, Debug)]
pub struct Lines<'a> {
    text: &'a str,
    /// Where each line starts, in bytes and in UTF-16 units.
    starts: Vec<(u32, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// From 1.
    pub line: u32,
    /// In characters, from 1.
    pub column: u32,
    /// UTF-16 units from the start of the text, as JavaScript counts.
    pub utf16: u32,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut starts = vec![(0, 0)];
        let mut utf16 = 0;
        for (at, c) in text.char_indices() {
            utf16 += c.len_utf16() as u32;
            if c == '\n' || (c == '\r' && !text[at + 1..].starts_with('\n')) {
                starts.push((at as u32 + 1, utf16));
            }
        }
        Self { text, starts }
    }

    pub fn position(&self, byte: u32) -> Position {
        let line = self.starts.partition_point(|start| start.0 <= byte) - 1;
        let (start, mut utf16) = self.starts[line];
        let mut column = 1;
        for (at, c) in self.text[start as usize..].char_indices() {
            if start + at as u32 >= byte {
                break;
            }
            column += 1;
            utf16 += c.len_utf16() as u32;
        }
        Position { line: line as u32 + 1, column, utf16 }
    }

    /// The byte offset of a UTF-16 offset, kept inside the text.
    pub fn byte(&self, utf16: u32) -> u32 {
        let line = self.starts.partition_point(|start| start.1 <= utf16) - 1;
        let (start, mut seen) = self.starts[line];
        for (at, c) in self.text[start as usize..].char_indices() {
            if seen >= utf16 {
                return start + at as u32;
            }
            seen += c.len_utf16() as u32;
        }
        self.text.len() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_characters_and_every_line_end() {
        let text = "a\r\nb\rc\n庭😀x";
        let lines = Lines::new(text);
        let x = text.find('x').unwrap() as u32;
        assert_eq!(lines.position(x), Position { line: 4, column: 3, utf16: 10 });
        assert_eq!(lines.byte(10), x);
        assert_eq!(lines.byte(99), text.len() as u32);
    }
}
