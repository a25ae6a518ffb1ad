//! People's own text, which a viewer draws from the system's fonts.

use std::fmt::{self, Display, Write};

/// In code points, of which one emoji may take ten.
const LONGEST: usize = 64;

/// Text inside a list of shapes: a number for each code point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Text<'a>(pub &'a [f32]);

impl Display for Text<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0
            .iter()
            .filter_map(|&it| char::from_u32(it as u32))
            .try_for_each(|it| out.write_char(it))
    }
}

/// Any text as one short line, which cannot turn the direction of what follows it.
pub fn one_line(text: &str) -> impl Iterator<Item = char> {
    let shown = |(place, symbol): (usize, char)| match symbol {
        _ if place == LONGEST => Some('…'),
        '\0'..' ' | '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}' => Some(' '),
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
        _ => Some(symbol),
    };
    text.chars().take(LONGEST + 1).enumerate().filter_map(shown)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(text: &str) -> String {
        one_line(text).collect()
    }

    #[test]
    fn emoji_and_every_script_are_kept_whole() {
        for text in ["👩🏽‍🚒", "🇳🇴", "🏴󠁧󠁢󠁷󠁬󠁳󠁿", "שומר", "木こり", "<b>&"]
        {
            assert_eq!(line(text), text);
        }
    }

    #[test]
    fn controls_become_spaces_and_overrides_of_direction_go() {
        assert_eq!(line("a\nb\0c\u{202e}d\u{2069}"), "a b cd");
    }

    #[test]
    fn a_long_text_is_cut() {
        assert_eq!(line(&"é".repeat(LONGEST)), "é".repeat(LONGEST));
        assert_eq!(line(&"é".repeat(100_000)), "é".repeat(LONGEST) + "…");
    }
}
