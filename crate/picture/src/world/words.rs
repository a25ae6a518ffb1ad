//! Glyphs, texts and tags. They stay text, so their widths are estimates: the reader's font sets them.

use skulk_scene::fitting::{LEAST_SHARE, Placed, SMALLEST_TEXT, Tag, WIDEST_TAG, is_tag_wanted};
use skulk_scene::{Colour, Finish, Form, Paint, Shapes, Xy};

use super::sheet::{Fill, Px, Sheet};
use super::tablet::Tablet;
use crate::text::cells;
use crate::xml::escape;

pub(super) const FONTS: &str = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif";
/// A text font may have an emoji of its own, with no colour.
const EMOJI_FONTS: &str = "'Apple Color Emoji', 'Segoe UI Emoji', 'Noto Color Emoji', sans-serif";

/// In ems: the width of a narrow character, and the height of a capital.
const CELL: f32 = 0.6;
const CAPITAL: f32 = 0.72;
/// In pixels: the smallest glyph that can be read.
const SMALLEST_GLYPH: f32 = 4.0;

pub(super) fn glyph(sheet: &mut Sheet, centre: Xy, height: f32, symbol: char, paint: Paint) {
    if height >= SMALLEST_GLYPH && matches!(symbol, '0'..='9' | 'A'..='Z' | '?' | '!') {
        write(sheet, centre, height / CAPITAL, &symbol.to_string(), paint);
    }
}

pub(super) fn text(sheet: &mut Sheet, centre: Xy, [width, size]: Xy, text: &str, paint: Paint) {
    if size >= SMALLEST_TEXT {
        let size = size.min(width / ems(text)).max(size * LEAST_SHARE);
        write(sheet, centre, size, &cut(text, width / size), paint);
    }
}

fn write(sheet: &mut Sheet, [x, y]: Xy, size: f32, text: &str, paint: Paint) {
    let is_pictorial = |it: char| matches!(it, '\u{FE0F}' | '\u{1F000}'..='\u{1FAFF}');
    // An emoji font has poor digits and spaces.
    let is_emoji = text.chars().any(is_pictorial) && !text.chars().any(|it| it.is_ascii());
    let font = if is_emoji { format!(r#" font-family="{EMOJI_FONTS}""#) } else { String::new() };
    let [x, y, size] = [x, y + size * CAPITAL / 2.0, size].map(Px);
    let (fill, text) = (Fill(paint), escape(text));
    sheet
        .add(format_args!(r#"<text x="{x}" y="{y}" font-size="{size}"{font}{fill}>{text}</text>"#));
}

/// Each character's place, and its width in ems. The later parts of one emoji have none.
fn widths(text: &str) -> impl Iterator<Item = (usize, f32)> {
    text.char_indices().scan(' ', |last, (at, character)| {
        let count = match (std::mem::replace(last, character), character) {
            ('\u{200D}', _) | (_, '\u{1F3FB}'..='\u{1F3FF}' | '\u{E0020}'..='\u{E007F}') => 0,
            // Two of these make a flag.
            (_, '\u{1F1E6}'..='\u{1F1FF}') => 1,
            _ => cells(character.encode_utf8(&mut [0; 4])),
        };
        Some((at, count as f32 * CELL))
    })
}

fn ems(text: &str) -> f32 {
    widths(text).map(|(_, width)| width).sum()
}

/// As much as fits in `room` ems, and at least one character.
fn cut(text: &str, room: f32) -> String {
    let mut used = CELL;
    let end = widths(text).find(|(at, width)| {
        used += width;
        *at > 0 && *width > 0.0 && used > room
    });
    match end {
        Some((end, _)) if ems(text) > room + 0.01 => format!("{}…", &text[..end]),
        _ => text.into(),
    }
}

/// Finds each tag a place that is clear of the earlier ones, and if it can, of the movers.
pub(super) struct Tags {
    scale: f32,
    /// The world's, in pixels.
    size: Xy,
    movers: Vec<Xy>,
    placed: Vec<Placed>,
}

impl Tags {
    pub fn new(scale: f32, size: Xy, shapes: &[f32]) -> Self {
        let movers = Shapes::read(shapes).filter_map(|shape| match shape.form {
            Form::Mover { id: Some(_), at } => Some(at.map(|it| it * scale)),
            _ => None,
        });
        Self { scale, size, movers: movers.collect(), placed: Vec::new() }
    }

    pub fn add(
        &mut self,
        sheet: &mut Sheet,
        at: Xy,
        gap: f32,
        text: &str,
        ink: Colour,
        plate: Paint,
    ) {
        if !is_tag_wanted(plate, self.scale, &self.placed) {
            return;
        }
        // Larger than on the canvas, as a picture is usually shrunk to fit its page.
        let (size, text) = ((0.3 * self.scale).clamp(12.0, 16.0).round(), cut(text, WIDEST_TAG));
        let half = [(ems(&text) / 2.0 + 0.4) * size, 0.75 * size];
        let tag = Tag { at, gap, half, plate };
        let rows = tag.rows(self.size[0]).map(|[x, y]| [x, y.min(self.size[1]).max(0.0)]);
        let movers = || self.movers.iter().copied();
        let Some(centre) = tag.choose(rows, &self.placed, movers, self.scale) else { return };
        self.placed.push((centre, half));

        let tablet = Tablet::upright(centre, half, 0.5 * size);
        tablet.grown(1.0).draw(sheet, ink.faded(0.2), 1.0);
        tablet.draw(sheet, plate.with(Finish::Solid), 1.0);
        write(sheet, centre, size, &text, ink.into());
    }
}
