//! What a layout is given, and what it gives back.

use serde::{Deserialize, Serialize};

/// One node to draw. Each comes after its parent and its earlier siblings, and the first is the root.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Figure {
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub parent: Option<u32>,
    /// That of a written node, or of a node in an explanation.
    pub kind: String,
    pub label: String,
    /// A line break in it starts a new line.
    pub caption: String,
    /// The figure that a `goto` leads to.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub target: Option<u32>,
    /// Whether it has children that are not in the list.
    pub is_folded: bool,
    /// Its number in a plan, which never changes its size.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub step: Option<u32>,
}

/// A figure's parent. One that names no earlier figure hangs from the root.
pub(crate) fn parent_of(figures: &[Figure], index: usize) -> usize {
    figures[index].parent.map(|parent| parent as usize).filter(|it| *it < index).unwrap_or(0)
}

/// What a picture is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Medium {
    /// Room is short, and the source is at hand, so long texts are cut.
    Page,
    /// Nothing is cut.
    File,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Layout {
    pub width: i32,
    pub height: i32,
    /// One for each figure, in the same order.
    pub boxes: Vec<Placed>,
}

/// Where and how a figure is drawn, in pixels.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Placed {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    pub shape: Shape,
    /// The SVG path of its shape, from its own top left corner.
    pub outline: String,
    /// It goes before the label, with a space between.
    pub sign: &'static str,
    pub label: String,
    /// The further lines of a long label, which only a file has.
    #[serde(skip)]
    pub overflow: Vec<String>,
    /// The caption, wrapped.
    pub lines: Vec<String>,
    /// An SVG path in the picture's coordinates, to be stroked. In a tree it comes from the parent.
    /// In a diagram it is an arrow with its head: a `goto`'s, or the one that marks a first state.
    pub edge: String,
    /// In a diagram, what surrounds a state that holds states.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub frame: Option<Frame>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Frame {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Shape {
    Selector,
    Sequence,
    Parallel,
    Decorator,
    Action,
    Condition,
    State,
    Goal,
    Goto,
    #[default]
    Group,
}

impl Placed {
    /// The lines of its label, with its sign.
    pub(crate) fn heading(&self) -> Vec<String> {
        let space = if self.sign.is_empty() { "" } else { " " };
        let first = Some(format!("{}{space}{}", self.sign, self.label)).filter(|it| !it.is_empty());
        first.into_iter().chain(self.overflow.iter().cloned()).collect()
    }
}
