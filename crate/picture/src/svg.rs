//! A picture as SVG. It has only shapes, texts and their attributes, which every program reads.

use crate::figure::{Figure, Frame, Medium, Placed, Shape};
use crate::ink::{CAPTION, FRAME, INK, LINE, fill};
use crate::machine::lay_out_machine;
use crate::shape::{CAPTION_LINE, HEADING, LABEL_LINE};
use crate::tree::lay_out;
use crate::xml::escape;

/// It holds the badges and marks that stand out from a box.
const MARGIN: i32 = 16;
/// A diagram is turned to fit the text of a page, which has about this size.
const PAPER: (f64, f64) = (640.0, 720.0);
const FONTS: &str = "'DejaVu Sans Mono', Menlo, Consolas, monospace";

pub(crate) fn write(title: &str, figures: &[Figure]) -> String {
    let diagram = lay_out_machine(figures, PAPER, Medium::File);
    let is_diagram = diagram.is_some();
    let layout = diagram.unwrap_or_else(|| lay_out(figures, Medium::File));
    let (width, height) = (layout.width + 2 * MARGIN, layout.height + 2 * MARGIN);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<title>{}</title>
<rect width="{width}" height="{height}" fill="#ffffff"/>
<g transform="translate({MARGIN} {MARGIN})" font-family="{FONTS}" text-anchor="middle" stroke-linejoin="round">
"##,
        escape(title)
    );
    for Frame { x, y, width, height } in layout.boxes.iter().filter_map(|it| it.frame) {
        svg += &format!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"10\" fill=\"{FRAME}\" stroke=\"{LINE}\"/>\n"
        );
    }
    // In one path, the parts that edges share are no darker than the rest.
    let edges = String::from_iter(layout.boxes.iter().map(|it| it.edge.as_str()));
    svg += &format!("<path d=\"{edges}\" fill=\"none\" stroke=\"{LINE}\" stroke-width=\"1.2\"/>\n");
    for (figure, placed) in figures.iter().zip(&layout.boxes) {
        let is_guard = is_diagram && placed.shape == Shape::Goto;
        let inside = match is_guard {
            true if !placed.lines.is_empty() => guard(placed, &layout.boxes),
            false if placed.width > 0 => node(figure, placed),
            _ => continue,
        };
        svg += &format!("<g transform=\"translate({} {})\">{inside}</g>\n", placed.x, placed.y);
    }
    svg + "</g>\n</svg>\n"
}

fn node(figure: &Figure, placed: &Placed) -> String {
    let Placed { width, height, outline, shape, .. } = placed;
    let dashes = if *shape == Shape::Group { r#" stroke-dasharray="4 3""# } else { "" };
    let mut svg = format!(
        r#"<path d="{outline}" fill="{}" stroke="{INK}" stroke-width="1.2"{dashes}/>"#,
        fill(*shape)
    );
    let (middle, heading) = (width / 2, placed.heading());
    for (row, line) in (0..).zip(&heading) {
        svg += &text(line, middle, 16 + row * LABEL_LINE, 12, INK);
    }
    svg += &caption(placed, HEADING - 2 + placed.overflow.len() as i32 * LABEL_LINE);
    if figure.is_folded {
        // The textbooks' sign for a subtree that is left out.
        svg +=
            &format!(r##"<path d="M{middle} {height}l7 11h-14Z" fill="#ffffff" stroke="{INK}"/>"##);
    }
    if let Some(step) = figure.step {
        let number = step.to_string();
        let width = 10 + 6 * number.len() as i32;
        svg +=
            &format!(r#"<rect x="-4" y="-12" width="{width}" height="16" rx="8" fill="{INK}"/>"#);
        svg += &text(&number, width / 2 - 4, 0, 10, "#ffffff");
    }
    svg
}

/// The words on an arrow, which hide the part of it that is behind them.
fn guard(placed: &Placed, all: &[Placed]) -> String {
    let (x, y) = (placed.x + placed.width / 2, placed.y + placed.height / 2);
    let is_around =
        |it: Frame| (it.x..it.x + it.width).contains(&x) && (it.y..it.y + it.height).contains(&y);
    let behind =
        if all.iter().filter_map(|it| it.frame).any(is_around) { FRAME } else { "#ffffff" };
    let top = (placed.height - placed.lines.len() as i32 * CAPTION_LINE) / 2;
    format!(r#"<path d="{}" fill="{behind}"/>{}"#, placed.outline, caption(placed, top))
}

fn caption(placed: &Placed, top: i32) -> String {
    let line = |(row, line): (i32, &String)| {
        text(line, placed.width / 2, top + 10 + row * CAPTION_LINE, 11, CAPTION)
    };
    (0..).zip(&placed.lines).map(line).collect()
}

fn text(line: &str, x: i32, y: i32, size: i32, colour: &str) -> String {
    let spaces = if line.contains("  ") { r#" xml:space="preserve""# } else { "" };
    format!(
        r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}"{spaces}>{}</text>"#,
        escape(line)
    )
}
