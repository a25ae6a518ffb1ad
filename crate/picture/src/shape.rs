//! Each kind of node's shape, and the size that its words need.

use crate::figure::{Figure, Medium, Placed, Shape};
use crate::text::{cells, wrap};

/// The height of a label's first line, of each further one, and of a line of a caption.
pub(crate) const HEADING: i32 = 24;
pub(crate) const LABEL_LINE: i32 = 14;
pub(crate) const CAPTION_LINE: i32 = 13;
/// The width of a cell in a label and in a caption, in hundredths of a pixel.
const LABEL_CELL: usize = 725;
const CAPTION_CELL: usize = 665;
const NARROWEST: i32 = 56;

/// A kind's shape and sign.
fn shape_of(kind: &str) -> (Shape, &'static str) {
    match kind {
        "action" | "call" => (Shape::Action, ""),
        "condition" => (Shape::Condition, ""),
        "machine" | "state" => (Shape::State, ""),
        "goal" => (Shape::Goal, ""),
        "goto" => (Shape::Goto, ""),
        "group" | "using" | "pause" | "learner" => (Shape::Group, ""),
        "parallel" | "parallel any" | "race" => (Shape::Parallel, "⇉"),
        "method" | "network" | "steps" | "enter" | "exit" => (Shape::Sequence, "→"),
        "partial order" => (Shape::Sequence, "⇉"),
        "task" | "for" | "lookahead" => (Shape::Selector, "?"),
        _ if kind.ends_with("selector") || kind.ends_with("goals") => (Shape::Selector, "?"),
        _ if kind.ends_with("sequence") => (Shape::Sequence, "→"),
        _ => (Shape::Decorator, ""),
    }
}

/// A figure's box, which has no place yet.
pub(crate) fn measure(figure: &Figure, medium: Medium) -> Placed {
    let (shape, sign) = shape_of(&figure.kind);
    let (longest, label_lines, caption_width, caption_lines) = match medium {
        Medium::Page => (24, 1, 19, 3),
        Medium::File => (30, usize::MAX, 26, usize::MAX),
    };
    let mut overflow = wrap(&figure.label, longest, label_lines);
    let label = if overflow.is_empty() { String::new() } else { overflow.remove(0) };
    let heading = (cells(&label) + if sign.is_empty() { 0 } else { 2 }).max(widest(&overflow));
    let lines = wrap(&figure.caption, caption_width.max(heading), caption_lines);
    let words = (heading * LABEL_CELL).div_ceil(100).max(caption_pixels(&lines)) as i32;
    let below = overflow.len() as i32 * LABEL_LINE + lines.len() as i32 * CAPTION_LINE;
    let height = HEADING + below + if below > 0 { 4 } else { 0 };
    let padding = match shape {
        Shape::Condition => 7 + words / if below > 0 { 8 } else { 28 },
        Shape::Sequence | Shape::Action | Shape::Group => 6,
        Shape::State | Shape::Selector => 9,
        _ => 11,
    };
    // An even width puts its middle on a whole pixel.
    let width = NARROWEST.max(words + words % 2 + 2 * padding);
    let outline = outline(shape, width, height);
    Placed { width, height, shape, outline, sign, label, overflow, lines, ..Placed::default() }
}

fn widest(lines: &[String]) -> usize {
    lines.iter().fold(0, |most, line| most.max(cells(line)))
}

pub(crate) fn caption_pixels(lines: &[String]) -> usize {
    (widest(lines) * CAPTION_CELL).div_ceil(100)
}

pub(crate) fn outline(shape: Shape, w: i32, h: i32) -> String {
    let (mid, half) = (w / 2, h / 2);
    match shape {
        Shape::Sequence | Shape::Action | Shape::Group => path("M0 0H#V#H0Z", &[w, h]),
        Shape::Selector => rounded(w, h, 12, half),
        Shape::State => rounded(w, h, 7, 7),
        Shape::Parallel => path("M7 0H#L# #H0Z", &[w, w - 7, h]),
        Shape::Decorator => path("M9 0H#L# # # #H9L0 #Z", &[w - 9, w, half, w - 9, h, half]),
        Shape::Goal => path("M0 0H#L# # # #H0L6 #Z", &[w, w - 6, half, w, h, half]),
        Shape::Goto => path("M0 0H#L# # # #H0Z", &[w - 9, w, half, w - 9, h]),
        // Fuller than an ellipse, so that it needs less room around its words.
        Shape::Condition => {
            let (x, y) = (w / 8, h / 8);
            path(
                "M0 #C0 # # 0 # 0S# # # # # # # # 0 # 0 #Z",
                &[half, y, x, mid, w, y, w, half, w - x, h, mid, h, h - y, half],
            )
        }
    }
}

/// A box whose corners have the radii `x` and `y`.
pub(crate) fn rounded(w: i32, h: i32, x: i32, y: i32) -> String {
    path(
        "M# 0H#A# # 0 0 1 # #V#A# # 0 0 1 # #H#A# # 0 0 1 0 #V#A# # 0 0 1 # 0Z",
        &[x, w - x, x, y, w, y, h - y, x, y, w - x, h, x, x, y, h - y, y, x, y, x],
    )
}

/// Puts the next number in place of each `#`. That takes far less code than `format!` does.
pub(crate) fn path(pattern: &str, numbers: &[i32]) -> String {
    let (mut text, mut numbers) = (String::new(), numbers.iter());
    for character in pattern.chars() {
        match if character == '#' { numbers.next() } else { None } {
            Some(number) => text.push_str(&format!("{number}")),
            None => text.push(character),
        }
    }
    text
}
