use skulk_scene::{Colour, Layer, Scene, Shapes, Text};

use super::*;
use crate::lettering::{Order, Stamp};

/// Each symbol is an em square.
fn print(order: Order) -> Option<Stamp> {
    let size = vec2(order.text.0.len() as f32, 1.0) * order.size;
    Some(Stamp { size, min: Vec2::ZERO, max: Vec2::ONE })
}

fn quads(scale: f32, form: Form, paint: impl Into<Paint>) -> Vec<Quad> {
    all_quads(scale, &[form], paint.into(), &Glide::default())
}

fn all_quads(scale: f32, forms: &[Form], paint: Paint, glide: &Glide) -> Vec<Quad> {
    let mut quads = Vec::new();
    let view = View { scale, density: 2.0, ..View::default() };
    let mut mesher = Mesher::new(view, vec2(800.0, 600.0), glide, print, |quad| quads.push(quad));
    forms.iter().for_each(|&form| mesher.add(Shape { form, paint }));
    quads
}

#[test]
fn only_what_reaches_the_screen_is_drawn() {
    let disc = |x| Form::Disc { centre: [x, 5.0], radius: 1.0 };
    let counts = [-2.0, -0.5, 40.0, 80.5, 82.0].map(|x| quads(10.0, disc(x), Colour::Ink).len());
    assert_eq!(counts, [0, 1, 1, 1, 0]);
}

#[test]
fn a_line_across_the_screen_is_drawn_though_its_ends_are_off_it() {
    let line = Form::Line { from: [-50.0, 90.0], to: [150.0, -40.0], width: 0.2 };
    assert_eq!(quads(10.0, line, Colour::Ink).len(), 1);
}

#[test]
fn from_far_away_a_speck_is_dropped_unless_it_asks_to_stay() {
    let speck = Form::Disc { centre: [100.0, 100.0], radius: 0.2 };
    assert!(quads(0.5, speck, Colour::Ink).is_empty());
    let kept = quads(0.5, speck, Colour::Ink.with(Finish::AtLeast(6.0)));
    assert_eq!(kept[0][0].normal.x, 6.0);
}

#[test]
fn a_lens_magnifies_in_place_and_only_from_afar() {
    for (scale, magnified) in [(10.0, 15.0), (50.0, 54.0), (90.0, 90.0)] {
        let view = View { scale, density: 2.0, ..View::default() };
        let lens = view.through_lens([4.0, 2.0], 1.5);
        assert_eq!((lens.scale, lens.pixel([4.0, 2.0])), (magnified, view.pixel([4.0, 2.0])));
        assert_eq!(view.through_lens([4.0, 2.0], 1.0), view);
    }
}

#[test]
fn blocks_that_touch_meet_on_a_whole_pixel() {
    let edges = |left: f32, right: f32| {
        let block = Form::Block { min: [left, 0.0], max: [right, 1.0], rounding: 0.0 };
        let [first, second, ..] = quads(13.37, block, Colour::Ink)[0];
        (first.position.x + FRINGE, second.position.x - FRINGE)
    };
    assert_eq!((edges(1.0, 4.0).1, edges(4.0, 6.0).0), (53.0, 53.0));
}

#[test]
fn a_triangle_is_the_same_whichever_way_it_winds() {
    let [a, b, c] = [[1.0, 1.0], [9.0, 1.0], [1.0, 7.0]];
    for corners in [[a, b, c], [a, c, b]] {
        let corner = quads(10.0, Form::Triangle { corners }, Colour::Ink)[0][0];
        assert_eq!(corner.normal.truncate().min_element(), -FRINGE);
    }
}

#[test]
fn a_shape_at_no_real_place_is_dropped() {
    assert!(quads(10.0, Form::Disc { centre: [f32::NAN; 2], radius: 1.0 }, Colour::Ink).is_empty());
}

#[test]
fn text_is_printed_at_the_size_shown_and_lies_on_whole_pixels() {
    let text = Form::Text { centre: [2.03, 1.51], height: 0.8, width: 1.0, text: Text(&[84.0]) };
    for (scale, size) in [(13.37, 11.0), (250.0, 200.0)] {
        let [min, _, max, _] = quads(scale, text, Colour::Ink)[0].map(|it| it.position.truncate());
        assert_eq!((min, max - min), (min.round(), Vec2::splat(size)));
    }
    assert!(quads(1.0, text, Colour::Ink).is_empty());
    assert!(quads(900.0, text, Colour::Ink).is_empty());
}

fn tag(x: f32) -> Form<'static> {
    Form::Tag { at: [x, 5.0], gap: 0.5, ink: Colour::Ink, text: Text(&[103.0, 111.0]) }
}

/// The top of the words of each tag that is drawn.
fn tops(tags: &[Form], glide: &Glide) -> Vec<f32> {
    let corners =
        all_quads(40.0, tags, Colour::Paper.into(), glide).into_iter().map(|it| it[0].position);
    corners.filter(|at| at.z == Mode::Text as u8 as f32).map(|at| at.y).collect()
}

#[test]
fn a_tag_tries_the_other_side_and_a_second_row_and_then_gives_way() {
    let tags = [5.0, 5.1, 5.2, 5.3, 9.0].map(tag);
    assert_eq!(tops(&tags, &Glide::default()), [226.0, 153.0, 260.0, 226.0]);
}

#[test]
fn a_tag_keeps_off_a_mover() {
    let (mut layer, mut glide) = (Layer::default(), Glide::default());
    layer.moving(0, [5.0, 6.0], |_| {});
    glide.arrive(Shapes::read(&Scene::new([0.0; 2], 0, None, |_| {}, layer).shapes));
    assert_eq!(tops(&[tag(5.0)], &glide), [153.0]);
    let mut layer = Layer::default();
    (0..4).for_each(|id| layer.moving(id, [5.0, 4.0 + id as f32], |_| {}));
    glide.arrive(Shapes::read(&Scene::new([0.0; 2], 0, None, |_| {}, layer).shapes));
    assert_eq!(tops(&[tag(5.0)], &glide), []);
}

#[test]
fn from_far_away_a_tag_is_dropped_unless_it_asks_to_stay() {
    assert!(quads(10.0, tag(5.0), Colour::Paper).is_empty());
    assert_eq!(quads(10.0, tag(5.0), Colour::Paper.with(Finish::AtLeast(0.0))).len(), 3);
}

#[test]
fn a_stamp_is_a_figure_on_screen_and_a_dot_from_far_away() {
    let mut layer = Layer::default();
    layer.disc([0.0, 0.0], 0.5, Colour::Hare);
    layer.disc([0.5, 0.0], 0.5, Colour::Hare);
    let figure = Scene::new([0.0; 2], 0, None, |_| {}, layer).shapes;
    let draw = |scale, x| {
        let forms = [Form::Stamp(&figure), Form::Stamped { stamp: 0, id: Some(0), at: [x, 5.0] }];
        all_quads(scale, &forms, Colour::White.into(), &Glide::default())
    };
    assert_eq!(
        [(10.0, 40.0), (10.0, 900.0), (3.0, 40.0)].map(|(scale, x)| draw(scale, x).len()),
        [2, 0, 1]
    );
    let [corner, _, opposite, _] = draw(10.0, 40.0)[1];
    assert_eq!((corner.position + opposite.position).truncate() / 2.0, vec2(405.0, 50.0));
}
