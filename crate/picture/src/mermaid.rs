//! A picture as a Mermaid flowchart. So is a machine, since only a flowchart can quote any text.

use crate::figure::{Figure, Medium, Placed, Shape, parent_of};
use crate::ink::{FRAME, INK, LINE, fill};
use crate::machine::Diagram;
use crate::shape::measure;
use crate::text::visible;

/// What Mermaid draws by default. Only the page that runs it can raise these, and no file can.
const MOST_EDGES: usize = 500;
const MOST_CHARACTERS: usize = 50_000;
/// The lines of a label are wrapped already.
const HEAD: &str = "---\nconfig:\n  flowchart:\n    wrappingWidth: 400\n---\nflowchart TD\n";

pub(crate) fn write(title: &str, figures: &[Figure]) -> String {
    let body = match Diagram::of(figures, Medium::File) {
        Some(diagram) => machine(&diagram),
        None => tree(figures),
    };
    let class = |name, shape, more| {
        format!("  classDef {name} fill:{},stroke:{INK},color:{INK}{more}\n", fill(shape))
    };
    let mut chart = format!("{HEAD}  accTitle: {}\n{body}", escape(title));
    chart += &class("default", Shape::Sequence, "");
    for shape in [Shape::Action, Shape::Condition, Shape::Goal, Shape::State, Shape::Group] {
        let name = notation(shape).2;
        if body.contains(name) {
            let dashes = if shape == Shape::Group { ",stroke-dasharray:4 3" } else { "" };
            chart += &class(name.trim_start_matches(':'), shape, dashes);
        }
    }
    if figures.len() > MOST_EDGES + 1 || chart.encode_utf16().count() > MOST_CHARACTERS {
        let advice = "  %% This is large: raise maxEdges and maxTextSize in mermaid.initialize.\n";
        chart.insert_str(HEAD.len(), advice);
    }
    chart
}

fn tree(figures: &[Figure]) -> String {
    let line = |(index, figure)| {
        let node = node(index, figure, &measure(figure, Medium::File));
        match index {
            0 => format!("  {node}\n"),
            _ => format!("  n{} --- {node}\n", parent_of(figures, index)),
        }
    };
    figures.iter().enumerate().map(line).collect()
}

fn machine(diagram: &Diagram) -> String {
    let mut chart = format!("  start((\" \"))\n{}", state(diagram, 0, 1));
    for (outer, inner) in diagram.inner.iter().enumerate() {
        match inner.first() {
            Some(first) if outer == 0 => chart += &format!("  start --> n{first}\n"),
            Some(first) => chart += &format!("  n{outer} -.-> n{first}\n"),
            None => {}
        }
    }
    for &(goto, from, to) in &diagram.gotos {
        let guard = lines(&diagram.boxes[goto].lines);
        let guard = if guard.is_empty() { guard } else { format!("|\"{guard}\"|") };
        chart += &format!("  n{from} -->{guard} n{to}\n");
    }
    chart + &format!("  style start fill:{INK}\n")
}

/// A state's box, and the states inside it.
fn state(diagram: &Diagram, index: usize, depth: usize) -> String {
    let (indent, placed) = ("  ".repeat(depth), &diagram.boxes[index]);
    let mut chart = String::new();
    if placed.width > 0 {
        chart += &format!("{indent}{}\n", node(index, &diagram.figures[index], placed));
    }
    for &inner in &diagram.inner[index] {
        chart += &match diagram.inner[inner].is_empty() {
            true => state(diagram, inner, depth),
            false => format!(
                "{indent}subgraph f{inner} [\" \"]\n{}{indent}end\n{indent}style f{inner} fill:{FRAME},stroke:{LINE}\n",
                state(diagram, inner, depth + 1)
            ),
        };
    }
    chart
}

/// What opens a shape, what closes it, and its class.
fn notation(shape: Shape) -> (&'static str, &'static str, &'static str) {
    match shape {
        Shape::Selector => ("([", "])", ""),
        Shape::Sequence => ("[", "]", ""),
        Shape::Parallel => ("[/", "/]", ""),
        Shape::Decorator => ("{{", "}}", ""),
        Shape::Action => ("[", "]", ":::action"),
        Shape::Condition => ("([", "])", ":::condition"),
        Shape::State => ("(", ")", ":::state"),
        Shape::Goal => (">", "]", ":::goal"),
        Shape::Goto => (">", "]", ""),
        Shape::Group => ("[", "]", ":::group"),
    }
}

fn node(index: usize, figure: &Figure, placed: &Placed) -> String {
    let (open, close, class) = notation(placed.shape);
    let step = figure.step.map(|step| format!("({step}) ")).unwrap_or_default();
    let mut label = format!("<b>{step}{}</b>", lines(&placed.heading()));
    if !placed.lines.is_empty() {
        label += &format!("<br>{}", lines(&placed.lines));
    }
    if figure.is_folded {
        label += "<br>△";
    }
    format!("n{index}{open}\"{label}\"{close}{class}")
}

fn lines(lines: &[String]) -> String {
    Vec::from_iter(lines.iter().map(|line| escape(line))).join("<br>")
}

/// A label is read as HTML, Markdown and more. So all that is not known to be safe is an entity.
fn escape(text: &str) -> String {
    let characters = Vec::from_iter(text.chars().map(visible));
    let mut escaped = String::new();
    for (index, &character) in characters.iter().enumerate() {
        let (before, after) = (characters[..index].last(), characters.get(index + 1));
        let is_word = |it: Option<&char>| it.is_some_and(|it| it.is_alphanumeric());
        let is_safe = match character {
            // Any line with `direction TB` in it is taken for that statement.
            ' ' => before.is_some() && !escaped.ends_with("direction"),
            '_' => is_word(before) && is_word(after),
            // At the start, or after a number there, these would begin a list or a heading.
            '-' | '+' | '=' => before.is_some(),
            '.' | ')' => !escaped.bytes().all(|it| it.is_ascii_digit()),
            ':' => after == Some(&' '),
            '(' | ',' | '?' | '!' | '/' | '\'' => true,
            // Mermaid stands these in for the ends of an entity.
            'ﬂ' | '¶' => false,
            _ => {
                character.is_ascii_alphanumeric()
                    || !character.is_ascii() && !character.is_whitespace()
            }
        };
        match is_safe {
            true => escaped.push(character),
            false => escaped += &format!("#{};", character as u32),
        }
    }
    escaped
}
