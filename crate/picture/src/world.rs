//! A world as SVG, in the light palette. It draws what `viewer` draws of a fitted world, so the two
//! share their measures.

mod sheet;
mod tablet;
mod words;

use skulk_scene::{Backdrop, Form, Scene, Shape, Shapes, Xy};

use crate::xml::escape;
use sheet::Sheet;
use tablet::Tablet;
use words::Tags;

/// In pixels: the room that a world is fitted into, and what is left around it.
const ROOM: Xy = [960.0, 720.0];
const MARGIN: f32 = 14.0;
/// In pixels to a tile: the most that fitting gives, and the scale below which a lens magnifies.
const LARGEST_SCALE: f32 = 64.0;
const LEGIBLE_SCALE: f32 = 27.0;
/// The most shapes of a layer. A crowd has more, and loses its smallest, so that the file stays small.
const MOST_SHAPES: usize = 14_000;
/// In square pixels. Anything smaller would not show.
const LEAST_AREA: f32 = 0.2;

/// The scene must have its backdrop, which gives the world's size.
pub fn world_svg(scene: &Scene, title: &str) -> String {
    let backdrop = Backdrop::read(scene.backdrop.as_deref().unwrap_or_default());
    let [across, down] = backdrop.size.map(|side| side.max(1.0));
    let fitted = (ROOM[0] / across).min(ROOM[1] / down).min(LARGEST_SCALE);
    // On whole pixels, tiles are sharp and all of one size.
    let scale = if fitted < 4.0 { fitted } else { fitted.floor() };
    let size = [across, down].map(|side| (side * scale).ceil());

    let (mut sheet, mut tags) = (Sheet::default(), Tags::new(scale, size, &scene.shapes));
    draw(&mut sheet, &mut tags, backdrop.shapes, scale);
    draw(&mut sheet, &mut tags, Shapes::read(&scene.shapes), scale);

    let [width, height] = size.map(|side| side + 2.0 * MARGIN);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"-{MARGIN} -{MARGIN} {width} {height}\" role=\"img\" text-anchor=\"middle\" \
         font-family=\"{}\" font-weight=\"600\">\n<title>{}</title>\n\
         <rect x=\"-{MARGIN}\" y=\"-{MARGIN}\" width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n\
         {}</svg>\n",
        words::FONTS,
        escape(title),
        sheet.finish(),
    )
}

/// From tiles to pixels.
#[derive(Clone, Copy)]
struct View {
    origin: Xy,
    scale: f32,
}

impl View {
    fn pixel(self, [x, y]: Xy) -> Xy {
        [self.origin[0] + x * self.scale, self.origin[1] + y * self.scale]
    }
}

/// Each shape, with the view that the latest lens gives it.
fn viewed(shapes: Shapes<'_>, plain: f32) -> impl Iterator<Item = (Shape<'_>, View)> {
    shapes.scan(View { origin: [0.0; 2], scale: plain }, move |view, shape| {
        if let Form::Lens { centre, most } = shape.form {
            let scale = LEGIBLE_SCALE.min(plain * most).max(plain);
            *view = View { origin: centre.map(|it| it * (plain - scale)), scale };
        }
        Some((shape, *view))
    })
}

fn draw(sheet: &mut Sheet, tags: &mut Tags, shapes: Shapes, scale: f32) {
    let kept = largest(viewed(shapes.clone(), scale).map(|(shape, view)| area(shape, view)));
    for ((shape, view), _) in viewed(shapes, scale).zip(kept).filter(|(_, is_kept)| *is_kept) {
        let Shape { form, paint } = shape;
        match form {
            Form::Triangle { corners } => sheet.triangle(corners.map(|it| view.pixel(it)), paint),
            Form::Beam { source, ends: [a, b], reach } => {
                sheet.beam([source, a, b].map(|it| view.pixel(it)), reach * view.scale, paint);
            }
            Form::Glyph { centre, height, symbol } => {
                words::glyph(sheet, view.pixel(centre), height * view.scale, symbol, paint);
            }
            Form::Text { centre, height, width, text } => {
                let space = [width, height].map(|it| it * view.scale);
                words::text(sheet, view.pixel(centre), space, &text.to_string(), paint);
            }
            Form::Tag { at, gap, ink, text } => {
                tags.add(sheet, view.pixel(at), gap * view.scale, &text.to_string(), ink, paint);
            }
            _ => {
                Tablet::of(shape, view).into_iter().for_each(|it| it.draw(sheet, paint, view.scale))
            }
        }
    }
}

/// In square pixels, roughly.
fn area(shape: Shape, view: View) -> f32 {
    let tiles = match shape.form {
        Form::Triangle { corners } => sheet::signed_area(corners).abs(),
        Form::Glyph { height, .. } | Form::Text { height, .. } => height * height,
        // A thin slice of light is still a part of its cone, and tags have a limit of their own.
        Form::Beam { .. } | Form::Tag { .. } => return f32::INFINITY,
        _ => return Tablet::of(shape, view).map_or(0.0, |tablet| tablet.area()),
    };
    tiles * view.scale * view.scale
}

/// Whether each is large enough to show, and among the largest that a layer has room for.
fn largest(areas: impl Iterator<Item = f32>) -> Vec<bool> {
    let areas: Vec<f32> = areas.collect();
    let mut shown: Vec<usize> = (0..areas.len()).filter(|it| areas[*it] >= LEAST_AREA).collect();
    // The bits of positive floats are in the floats' order.
    skulk_model::sort_by_number(&mut shown, |it| -i64::from(areas[*it].to_bits()));
    let mut kept = vec![false; areas.len()];
    shown.iter().take(MOST_SHAPES).for_each(|it| kept[*it] = true);
    kept
}
