//! A world as SVG.

use skulk_picture::world_svg;
use skulk_scene::{Colour, Finish, Layer, Scene, Xy};

fn svg(size: Xy, draw: impl FnOnce(&mut Layer)) -> String {
    let mut layer = Layer::default();
    draw(&mut layer);
    world_svg(&Scene::new(size, 1, None, |_| {}, layer), "<A & B>")
}

/// Of a world at 64 pixels to a tile.
fn close_up(draw: impl FnOnce(&mut Layer)) -> String {
    svg([10.0, 5.0], draw)
}

fn texts(svg: &str) -> Vec<&str> {
    svg.lines().filter_map(|line| Some(line.strip_suffix("</text>")?.split_once('>')?.1)).collect()
}

#[track_caller]
fn assert_has(svg: &str, part: &str) {
    assert!(svg.contains(part), "no {part} in\n{svg}");
}

#[test]
fn a_world_is_fitted_and_has_the_light_palette() {
    let svg = svg([40.0, 10.0], |layer| layer.disc([2.0, 1.0], 0.5, Colour::Floor));
    assert_has(&svg, r#"width="988" height="268""#);
    assert_has(&svg, r##"<circle cx="48" cy="24" r="12" fill="#fdf9f0"/>"##);
    assert_has(&svg, "<title>&lt;A &amp; B&gt;</title>");
}

#[test]
fn each_finish_has_its_own_look() {
    let line = |finish| {
        close_up(|layer| layer.line([1.0, 1.0], [1.0, 3.0], 0.25, Colour::Red.with(finish)))
    };
    let turned =
        r#"<rect x="-8" y="120" width="144" height="16" rx="8" transform="rotate(90.00 64 128)""#;
    assert_has(&line(Finish::Solid), turned);
    assert_has(&line(Finish::AtLeast(20.0)), r#"width="144" height="20""#);
    assert_has(&line(Finish::Outline(0.0625)), r#"width="140" height="12" rx="6""#);
    assert_has(&line(Finish::Dashed(0.5)), r#"<path d="M64 56l0 144""#);
    assert_has(&line(Finish::Dashed(0.5)), r#"stroke-dasharray="17.3 14.7""#);
    assert_has(&line(Finish::Soft(0.25)), r#"stdDeviation="7.2""#);
    assert_has(&line(Finish::Paved(1.0)), r#"width="128" height="128" viewBox="0 0 2 2""#);
    assert_has(&line(Finish::Striped(0.5)), r#"width="32" height="32" viewBox="0 0 1 1""#);
}

#[test]
fn a_lens_magnifies_around_its_centre_until_it_ends() {
    let svg = svg([96.0, 72.0], |layer| {
        layer.magnified([5.0, 5.0], 2.0, |layer| layer.disc([6.0, 5.0], 1.0, Colour::Red));
        layer.disc([6.0, 5.0], 1.0, Colour::Red);
    });
    assert_has(&svg, r#"cx="70" cy="50" r="20""#);
    assert_has(&svg, r#"cx="60" cy="50" r="10""#);
}

#[test]
fn the_slices_of_a_beam_are_one_path() {
    let svg = close_up(|layer| {
        for y in [0.0, 1.0] {
            layer.beam([0.0, 1.0], [[2.0, y], [2.0, y + 1.0]], 3.0, Colour::Glow.into());
        }
    });
    assert_has(&svg, r#"<path d="M0 64 128 0 128 64zM0 64 128 64 128 128z" fill="url(#w0)"/>"#);
    assert_eq!(svg.matches("<radialGradient").count(), 1);
}

#[test]
fn texts_stay_text_and_only_long_ones_are_cut() {
    let svg = close_up(|layer| {
        layer.text([1.0, 1.0], [9.0, 0.5], "</text><script>&\u{ffff}", Colour::Ink);
        layer.text([1.0, 1.0], [1.0, 0.8], "👩🏽‍🚒", Colour::Ink);
        layer.text([1.0, 1.0], [1.0, 0.8], "a very long name", Colour::Ink);
        layer.label([1.0, 1.0], 0.5, "A<", Colour::Ink);
    });
    assert_eq!(texts(&svg), ["&lt;/text&gt;&lt;script&gt;&amp;\u{fffd}", "👩🏽‍🚒", "a ve…", "A"]);
    // An emoji of several parts is not taken for a long word.
    assert_has(&svg, r#"font-size="51.2""#);
}

#[test]
fn tags_give_way_to_each_other() {
    let svg = close_up(|layer| {
        for name in ["below", "above", "further", "lost"] {
            layer.tag([5.0, 2.0], 0.5, name, Colour::Ink, Colour::Paper);
        }
    });
    assert_eq!(texts(&svg), ["below", "above", "further"]);
}

#[test]
fn a_crowd_loses_its_smallest_shapes_and_stays_small() {
    let svg = svg([720.0, 720.0], |layer| {
        for at in 0..100_000 {
            layer.disc([(at % 700) as f32 + 0.3, (at / 700) as f32 + 0.3], 0.5, Colour::White);
        }
        layer.disc([9.0, 9.0], 3.0, Colour::Fur);
    });
    assert!(svg.len() < 1_000_000, "{} bytes", svg.len());
    assert_has(&svg, r#"cx="9" cy="9" r="3""#);
}
