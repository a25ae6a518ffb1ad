//! Measuring and wrapping text in a monospaced font.

/// How many cells a character takes. Unicode's whole table is too large for the first load.
fn cells_of(character: char) -> usize {
    match character as u32 {
        0x300..=0x36F | 0x200B..=0x200F | 0xFE00..=0xFE0F => 0,
        0x1100..=0x115F
        | 0x231A..=0x23FF
        | 0x2600..=0x27BF
        | 0x2B00..=0xA4CF
        | 0xAC00..=0xD7A3
        | 0xF900..=0xFAFF
        | 0xFE30..=0xFF60
        | 0x1F000..=0x3FFFF => 2,
        _ => 1,
    }
}

pub(crate) fn cells(text: &str) -> usize {
    text.chars().map(cells_of).sum()
}

/// What stands for a character that cannot be seen, or that XML does not allow.
pub(crate) fn visible(character: char) -> char {
    match character {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\0'..' ' => char::from_u32(0x2400 + character as u32).unwrap_or(' '),
        '\u{7F}'..='\u{9F}' | '\u{FFFE}' | '\u{FFFF}' => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

/// Breaks a text into lines of at most `width` cells, between words where it can.
/// The line numbered `most` takes all that fits, and ends with `…` if there is more.
pub(crate) fn wrap(text: &str, width: usize, most: usize) -> Vec<String> {
    let (mut lines, mut rest) = (Vec::new(), text);
    while !rest.is_empty() && lines.len() < most {
        let is_last = lines.len() + 1 == most;
        let (mut end, mut next) = line_end(rest, width, !is_last);
        let is_cut = is_last && next < rest.len();
        if is_cut {
            (end, next) = line_end(rest, width - 1, false);
        }
        let mut line = String::new();
        rest[..end].chars().for_each(|character| line.push(visible(character)));
        if is_cut {
            line.push('…');
        }
        lines.push(line);
        rest = &rest[next..];
    }
    lines
}

/// Where a text's first line ends, and where its second starts.
fn line_end(text: &str, width: usize, keeps_words: bool) -> (usize, usize) {
    let (mut used, mut space, mut joint) = (0, None, None);
    for (at, character) in text.char_indices() {
        used += cells_of(character);
        match character {
            '\n' => return (at, at + 1),
            ' ' if keeps_words && at > 0 => space = Some((at, at + 1)),
            _ => {}
        }
        if used > width {
            return space.or(joint).unwrap_or((at, at));
        }
        if keeps_words && matches!(character, '(' | '_') {
            joint = Some((at + 1, at + 1));
        }
    }
    (text.len(), text.len())
}
