//! What a machine's figures mean, for our layout and for the formats that have their own.

use crate::figure::{Figure, Medium, Placed, Shape, parent_of};
use crate::shape::{CAPTION_LINE, caption_pixels, measure, outline, rounded};
use crate::text::wrap;

/// Past this, a diagram is a tangle and slow to lay out.
const MOST_STATES: usize = 40;
const MOST_GOTOS: usize = 120;
/// With more arrows than this, the page shows a dot in place of each guard.
const MOST_WORDED: usize = 24;
const DOT: i32 = 20;

/// Whether the figures are a machine, its states and their `goto`s, and few enough to draw.
pub fn is_diagram(figures: &[Figure]) -> bool {
    let is = |index: usize, kind| figures.get(index).is_some_and(|it| it.kind == kind);
    let count = |kind| figures.iter().filter(|it| it.kind == kind).count();
    let belongs = |index| {
        let (parent, target) = (parent_of(figures, index), figures[index].target);
        let leads_on = target.is_some_and(|target| is(target as usize, "state"));
        (parent == 0 || is(parent, "state"))
            && (is(index, "state") || is(index, "goto") && leads_on)
    };
    is(0, "machine")
        && (1..=MOST_STATES).contains(&count("state"))
        && count("goto") <= MOST_GOTOS
        && (1..figures.len()).all(belongs)
}

pub(crate) struct Diagram<'a> {
    pub figures: &'a [Figure],
    /// They have sizes, and no places.
    pub boxes: Vec<Placed>,
    /// The states directly inside each figure.
    pub inner: Vec<Vec<usize>>,
    /// Each `goto`, with the figures that it leads from and to.
    pub gotos: Vec<(usize, usize, usize)>,
}

impl<'a> Diagram<'a> {
    pub fn of(figures: &'a [Figure], medium: Medium) -> Option<Self> {
        if !is_diagram(figures) {
            return None;
        }
        let (mut inner, mut gotos) = (vec![Vec::new(); figures.len()], Vec::new());
        for (index, figure) in figures.iter().enumerate().skip(1) {
            match figure.target.filter(|_| figure.kind == "goto") {
                Some(to) => gotos.push((index, parent_of(figures, index), to as usize)),
                None => inner[parent_of(figures, index)].push(index),
            }
        }
        let is_worded = medium == Medium::File || gotos.len() <= MOST_WORDED;
        let size = |figure: &Figure| match figure.kind.as_str() {
            "state" => measure(figure, medium),
            "goto" => guard(if is_worded { &figure.caption } else { "" }, medium),
            _ if gotos.iter().any(|goto| goto.1 == 0) => {
                let (kind, label) = ("state".into(), "any state".into());
                measure(&Figure { kind, label, ..Figure::default() }, medium)
            }
            _ => Placed { shape: Shape::State, ..Placed::default() },
        };
        Some(Self { figures, boxes: figures.iter().map(size).collect(), inner, gotos })
    }

    /// Makes room along the top and bottom of each state for the heads of its arrows.
    pub fn widen(&mut self) {
        for (index, placed) in self.boxes.iter_mut().enumerate() {
            let arrows = self.gotos.iter().filter(|it| it.1 == index || it.2 == index).count();
            if 10 * arrows as i32 > placed.width {
                placed.width = 10 * arrows as i32;
                placed.outline = outline(placed.shape, placed.width, placed.height);
            }
        }
    }
}

/// The box on an arrow.
fn guard(caption: &str, medium: Medium) -> Placed {
    let lines = match medium {
        Medium::Page => wrap(caption, 18, 2),
        Medium::File => wrap(caption, 26, usize::MAX),
    };
    let width = DOT.max(caption_pixels(&lines) as i32 + 8);
    let height = DOT.max(lines.len() as i32 * CAPTION_LINE + 4);
    let radius = if lines.is_empty() { DOT / 2 } else { 4 };
    let outline = rounded(width, height, radius, radius);
    Placed { width, height, shape: Shape::Goto, outline, lines, ..Placed::default() }
}
