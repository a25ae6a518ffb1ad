//! A picture in Graphviz's DOT language, for Graphviz to lay out.

use crate::figure::{Figure, Medium, Placed, Shape, parent_of};
use crate::ink::{CAPTION, FRAME, INK, LINE, fill};
use crate::machine::Diagram;
use crate::shape::measure;
use crate::text::visible;
use crate::xml;

pub(crate) fn write(title: &str, figures: &[Figure]) -> String {
    let body = match Diagram::of(figures, Medium::File) {
        Some(diagram) => machine(&diagram),
        None => tree(figures),
    };
    let title = String::from_iter(title.chars().map(visible));
    let title = title.replace('\\', "\\\\").replace('"', "\\\"");
    format!(
        r#"digraph "{title}" {{
  graph [nodesep=0.2, ranksep=0.4]
  node [fontname="Courier", fontsize=11, fontcolor="{INK}", color="{INK}", height=0.3, margin="0.1,0.05"]
  edge [fontname="Courier", fontsize=10, color="{LINE}", arrowsize=0.7]
{body}}}
"#
    )
}

fn tree(figures: &[Figure]) -> String {
    let mut dot = String::from("  ordering=out\n  edge [arrowhead=none, headport=n]\n");
    for (index, figure) in figures.iter().enumerate() {
        dot += &format!("  {}\n", node(index, figure, &measure(figure, Medium::File)));
        if index > 0 {
            dot += &format!("  n{} -> n{index}\n", parent_of(figures, index));
        }
    }
    dot
}

fn machine(diagram: &Diagram) -> String {
    let mut dot = format!("  start [shape=point, height=0.1]\n{}", state(diagram, 0, 1));
    for &(goto, from, to) in &diagram.gotos {
        // The table keeps the words clear of the arrow.
        let guard = caption(&diagram.boxes[goto]).map(|words| {
            format!(" [label=<<table border=\"0\"><tr><td>{words}</td></tr></table>>]")
        });
        dot += &format!("  n{from} -> n{to}{}\n", guard.unwrap_or_default());
    }
    dot
}

/// A state's box, and the states inside it.
fn state(diagram: &Diagram, index: usize, depth: usize) -> String {
    let (indent, placed) = ("  ".repeat(depth), &diagram.boxes[index]);
    let mut dot = String::new();
    if placed.width > 0 {
        dot += &format!("{indent}{}\n", node(index, &diagram.figures[index], placed));
    }
    for &inner in &diagram.inner[index] {
        dot += &match diagram.inner[inner].is_empty() {
            true => state(diagram, inner, depth),
            false => format!(
                "{indent}subgraph cluster_{inner} {{\n{indent}  graph [style=\"rounded,filled\", color=\"{LINE}\", fillcolor=\"{FRAME}\"]\n{}{indent}}}\n",
                state(diagram, inner, depth + 1)
            ),
        };
    }
    match diagram.inner[index].first() {
        Some(first) if index == 0 => dot + &format!("{indent}start -> n{first}\n"),
        Some(first) => dot + &format!("{indent}n{index} -> n{first} [dir=both, arrowtail=dot]\n"),
        None => dot,
    }
}

fn node(index: usize, figure: &Figure, placed: &Placed) -> String {
    let (shape, style) = match placed.shape {
        Shape::Selector | Shape::State => ("box", "filled,rounded"),
        Shape::Sequence | Shape::Action => ("box", "filled"),
        Shape::Parallel => ("parallelogram", "filled"),
        Shape::Decorator => ("hexagon", "filled"),
        Shape::Condition => ("ellipse", "filled"),
        Shape::Goal => ("box", "filled,diagonals"),
        Shape::Goto => ("note", "filled"),
        Shape::Group => ("box", "filled,dashed"),
    };
    let heading = Some(lines(&placed.heading())).filter(|it| !it.is_empty());
    let folded = figure.is_folded.then(|| "△".into());
    let label =
        Vec::from_iter([heading, caption(placed), folded].into_iter().flatten()).join("<br/>");
    let label = if label.is_empty() { "\"\"".into() } else { format!("<{label}>") };
    let step = figure.step.map(|step| format!(", xlabel=<<b>{step}</b>>")).unwrap_or_default();
    // A shape that is not a box leaves room enough in its corners.
    let margin = if matches!(shape, "box" | "note") { "" } else { ", margin=0.02" };
    let fill = fill(placed.shape);
    format!(
        "n{index} [label={label}, shape={shape}, style=\"{style}\", fillcolor=\"{fill}\"{margin}{step}]"
    )
}

fn caption(placed: &Placed) -> Option<String> {
    let words = Some(lines(&placed.lines)).filter(|it| !it.is_empty())?;
    Some(format!("<font point-size=\"10\" color=\"{CAPTION}\">{words}</font>"))
}

/// Graphviz reads `\N` as the node's name, even in a label that is markup.
fn lines(lines: &[String]) -> String {
    let escaped = lines.iter().map(|line| xml::escape(line).replace('\\', "\\\\"));
    Vec::from_iter(escaped).join("<br/>")
}
