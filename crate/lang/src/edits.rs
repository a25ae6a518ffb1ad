//! Changes to a text.

use skulk_diagnostic::Fix;

/// A source after edits that are in order and do not overlap.
pub fn apply(source: &str, edits: &[Fix]) -> String {
    let (mut edited, mut done) = (String::new(), 0);
    for edit in edits {
        edited.push_str(&source[done..edit.span.start as usize]);
        edited.push_str(&edit.text);
        done = edit.span.end as usize;
    }
    edited + &source[done..]
}
